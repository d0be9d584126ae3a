/// The state of the Animation panel, and the parts that work on it. Each section is one file.
#pragma once

#include "base/map.h"
#include "edit/keys/keys.h"
#include "editor/keys/keys.h"
#include "ui/draw.h"

#define KEYS_PANEL_NAME "Animation"

/// A key's selected elements are the bits of one word, so no more than this many are listed.
enum { KEYS_MOST_ELEMENTS = 64, KEYS_ROW_HEIGHT = 22 };

typedef struct KeysTrack {
    OrrEntity channel;
    AnimationTrack track;
    AnimationCurve curve;
    uint32_t elements;       ///< As shown: a rotation has three angles.
    float unit;              ///< Multiplies a number to show it.
    size_t group, order;     ///< Of its target's first channel, and of its own.
    BASE_ARRAY(vec3s) turns; ///< A rotation's angles at each key, once they are wanted.
} KeysTrack;

typedef enum KeysRowKind { KEYS_SUMMARY, KEYS_TARGET, KEYS_FIELD, KEYS_ELEMENT } KeysRowKind;

typedef struct KeysRow {
    KeysRowKind kind;
    size_t first, end; ///< Of the tracks that it stands for.
    uint32_t element;
} KeysRow;

/// A selected key, as it was when a drag began.
typedef struct KeysGrip {
    EditKey key;
    uint64_t elements;
    bool is_rotation;
    float unit;
    float shown[3];    ///< Its angles, or else first the element's value.
    float slopes[3];   ///< Of its angles, for a drag of a handle.
    float rotation[4]; ///< Tells which of a rotation's two quaternions it is stored as.
    SceneKeyMode mode;
} KeysGrip;

typedef enum KeysGesture { KEYS_IDLE, KEYS_BOXING, KEYS_MOVING, KEYS_BENDING } KeysGesture;

typedef struct KeysSheet {
    Panel *panel;
    Ui *ui;
    EditPlayhead playhead; ///< As this frame found it.
    SceneClipSettings settings;
    float duration;
    uint64_t selection_version;
    bool was_visible, playing, awaits_paste;
    double clock; ///< When `played` was last moved on.
    float played; ///< Seconds into the clip.

    WorldWatch *watch;
    OrrEntity listed; ///< The clip that `tracks` are of.
    BASE_ARRAY(KeysTrack) tracks;
    BASE_ARRAY(KeysRow) rows;
    Map toggled;  ///< The targets that are folded, and the channels that are unfolded.
    Map picked;   ///< From a channel to the elements whose curves show.
    Map selected; ///< From keys_id to the key's selected elements.

    bool shows_curves, wants_framing;
    UiRect area; ///< Of the keys.
    float scroll;
    float start, seconds_wide; ///< The stretch of time that shows.
    float bottom, units_high;  ///< Likewise of values.

    KeysGesture gesture;
    BASE_ARRAY(KeysGrip) grips;
    float grip_time, grip_value;
    bool gripped_selected; ///< The key under the press was selected already.
    bool duplicates, stretches, has_posted;
    Buffer text;
} KeysSheet;

static inline float keys_x(const KeysSheet *sheet, float time) {
    return sheet->area.x + (time - sheet->start) / sheet->seconds_wide * sheet->area.width;
}

static inline float keys_time_at(const KeysSheet *sheet, float x) {
    return sheet->start + (x - sheet->area.x) / sheet->area.width * sheet->seconds_wide;
}

static inline float keys_y(const KeysSheet *sheet, float value) {
    return sheet->area.y + (1 - (value - sheet->bottom) / sheet->units_high) * sheet->area.height;
}

static inline float keys_value_at(const KeysSheet *sheet, float y) {
    return sheet->bottom + (1 - (y - sheet->area.y) / sheet->area.height) * sheet->units_high;
}

static inline float keys_snap(const KeysSheet *sheet, float time) {
    return roundf(time * sheet->settings.rate) / sheet->settings.rate;
}

static inline UiRect keys_row_rect(const KeysSheet *sheet, size_t row, UiRect column) {
    return (UiRect){column.x, column.y + (float)row * KEYS_ROW_HEIGHT - sheet->scroll, column.width,
                    KEYS_ROW_HEIGHT};
}

// tracks.c

/// Catches up with the clip, and lists the rows.
void keys_tracks_update(KeysSheet *sheet);
void keys_tracks_free(KeysSheet *sheet);
uint64_t keys_id(OrrEntity channel, float time);
/// The key's selected elements.
uint64_t keys_selected(const KeysSheet *sheet, const KeysTrack *track, size_t key);
void keys_select(KeysSheet *sheet, const KeysTrack *track, size_t key, uint64_t elements, bool on);
/// Replaces the selection with the keys of these tracks.
void keys_select_tracks(KeysSheet *sheet, size_t first, size_t end);
/// The elements of a track that the curves show.
uint64_t keys_plotted(const KeysSheet *sheet, const KeysTrack *track);
/// A value or slope of a key, and a value at any time, as shown.
float keys_shown(KeysTrack *track, size_t key, AnimationPart part, uint32_t element);
/// Gives as many as the track has elements.
void keys_sample(const KeysSheet *sheet, KeysTrack *track, float time, float *values);
UiColor keys_element_color(const KeysTrack *track, uint32_t element);

// edits.c

void keys_post(Panel *panel, EditCommand command, const OrrEntity *targets, size_t count);
void keys_scrub(KeysSheet *sheet, float time);
/// The clip that a key on the entity belongs in: the playhead's, or none if that is another node's.
OrrEntity keys_clip_for_key(const Panel *panel, OrrEntity entity);
/// Makes sure that a clip which has just been keyed is seen.
void keys_show_playhead(Panel *panel);
/// Fills `grips` from the selection.
void keys_grip_selection(KeysSheet *sheet);
KeysGrip keys_grip(KeysTrack *track, size_t key, uint32_t element, AnimationPart part);
/// Posts a change to the gripped keys, which adds `rise` to their selected elements as shown, and
/// has the selection follow them. With `in_gesture` it replaces the last such.
void keys_change_grips(KeysSheet *sheet, EditKeysChange change, float rise, bool in_gesture);
void keys_change_selection(KeysSheet *sheet, EditKeysChange change);
/// Gives the one gripped handle a slope, as shown. It is part of a gesture.
void keys_bend(KeysSheet *sheet, float slope, bool breaks);
void keys_end_gesture(KeysSheet *sheet, bool keep);
/// Keys the tracks at a time, as they show there.
void keys_insert_at(KeysSheet *sheet, size_t first, size_t end, float time);

// canvas.c

void keys_ruler(KeysSheet *sheet, UiRect rect);
void keys_canvas(KeysSheet *sheet);
void keys_draw_diamond(Ui *ui, UiPoint center, float radius, UiColor color, bool filled);

// plot.c

/// A key, where it is drawn.
typedef struct KeysSpot {
    UiPoint point;
    KeysTrack *track;
    size_t key;
    uint64_t elements;
    uint32_t element;
    AnimationPart part; ///< A slope is its handle.
    KeysRowKind kind;
} KeysSpot;

typedef void KeysVisitor(KeysSheet *sheet, const KeysSpot *spot, void *user);
/// Visits what shows, in the dope sheet or the curves.
void keys_visit(KeysSheet *sheet, KeysVisitor *visit, void *user);
void keys_plot(KeysSheet *sheet);
/// Fits the view to the selected keys, or with none to all.
void keys_frame(KeysSheet *sheet, bool selection);

// names.c

void keys_names(KeysSheet *sheet, UiRect rect);
void keys_add_property(KeysSheet *sheet);

// bars.c

void keys_toolbar(KeysSheet *sheet);
void keys_footer(KeysSheet *sheet);
void keys_key_items(KeysSheet *sheet);
