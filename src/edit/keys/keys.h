/// Editing clips, and the playhead that shows one on the scene. See docs/keyframing.md.
///
/// A preview's pose lies in the world, so that every panel and tool sees it, but in no delta. It is
/// lifted off for each command and each save, and so the history and the file know only the rest
/// pose.
///
/// Each function that returns a command packs its value in `arena`. Post or execute the result.
#pragma once

#include "animation/curve.h"
#include "animation/track.h"
#include "edit/command.h"

// playhead.c

typedef struct EditPlayhead {
    OrrEntity clip; ///< The one being edited, or none.
    float time;
    bool previewing;
    /// An edit to a field becomes a key. Otherwise one to an animated field is held: it shows until
    /// it is keyed or the playhead moves.
    bool auto_key;
} EditPlayhead;

typedef enum EditPlayheadPart {
    EDIT_PLAYHEAD_CLIP = 1 << 0,
    EDIT_PLAYHEAD_TIME = 1 << 1, ///< Also starts the preview.
    EDIT_PLAYHEAD_PREVIEW = 1 << 2,
    EDIT_PLAYHEAD_AUTO_KEY = 1 << 3,
} EditPlayheadPart;

EditPlayhead edit_playhead(const EditDocument *document);
/// Takes those EditPlayheadPart of `playhead`. It is no undo step.
EditCommand edit_playhead_move(Arena *arena, EditPlayhead playhead, uint32_t parts);
/// Puts the world back at rest now, for code that is about to read it as a whole.
void edit_playhead_stop(EditDocument *document);
bool edit_playhead_holds(const EditDocument *document, AnimationTrack track);

// clips.c

/// Makes a clip and moves the playhead to it. A target gets it as edit_clip_assign's does.
EditCommand edit_clip_create(const char *name);
/// These two take the clip as their target, and see to what names it.
EditCommand edit_clip_rename(const char *name);
EditCommand edit_clip_delete(void);
/// Of the target.
EditCommand edit_clip_configure(Arena *arena, SceneClipSettings settings);
/// Has the animator at or above each target play the clip, and adds one where there is none.
EditCommand edit_clip_assign(Arena *arena, OrrEntity clip);
/// Any component's name field that is called "clip", or ends in "_clip", is taken to name one.
bool edit_field_names_clip(const OrrField *field);
/// The node that would play the clips which a component of `user` names.
OrrEntity edit_clip_player(const OrrWorld *world, OrrEntity user, OrrComponent component);

// insert.c

typedef struct EditKeying {
    OrrEntity clip; ///< None makes one.
    float time;
    /// Zero takes what is held, or else the targets' animated fields, or else their transforms.
    OrrName field;
} EditKeying;

/// Keys the targets, with `values` or else as they show.
EditCommand edit_keys_insert(Arena *arena, EditKeying keying, const float *values, size_t count);

// change.c

/// A key, and perhaps one number to put in it. A key may be listed more than once.
typedef struct EditKey {
    OrrEntity channel;
    float time;
    bool has_number;
    AnimationPart part;
    uint32_t element;
    float number;
} EditKey;

typedef BASE_ARRAY(EditKey) EditKeyArray;

typedef enum EditKeysVerb {
    EDIT_KEYS_CHANGE,
    EDIT_KEYS_DUPLICATE, ///< Changes copies, and leaves the keys as they are.
    EDIT_KEYS_DELETE,    ///< A channel goes with its last key.
    EDIT_KEYS_COPY,      ///< For edit_keys_paste.
} EditKeysVerb;

/// Zeroed fields change nothing. A key that lands on another takes its place.
typedef struct EditKeysChange {
    EditKeysVerb verb;
    float shift;          ///< Seconds.
    float stretch, pivot; ///< Multiplies each key's distance from the time `pivot`.
    bool has_mode;
    SceneKeyMode mode;
} EditKeysChange;

/// The keys of one channel must be together.
EditCommand edit_keys_change(Arena *arena, EditKeysChange change, const EditKey *keys,
                             size_t count);
/// Where the change takes a key in a clip of that rate.
float edit_keys_moved_time(const EditKeysChange *change, float time, float rate);
/// The earliest key lands at the time. Keys that were copied from one entity go to the target, if
/// there is one.
EditCommand edit_keys_paste(Arena *arena, OrrEntity clip, float time);
bool edit_keys_can_paste(const EditDocument *document);
/// Where the last paste put its keys.
const EditKey *edit_keys_pasted(const EditDocument *document, size_t *count);

// vertices.c

typedef struct EditVertexKeying {
    OrrEntity clip; ///< None makes one.
    float time;
    vec3s offset; ///< In the model's space.
} EditVertexKeying;

typedef BASE_ARRAY(vec3s) EditPositions;

/// Keys the target's shape at the time, with these vertices and any others at their places moved.
/// Vertices are numbered through the model's primitives.
EditCommand edit_keys_move_vertices(Arena *arena, EditVertexKeying keying, const uint32_t *vertices,
                                    size_t count);
bool edit_keys_can_shape(const OrrWorld *world, OrrEntity node, OrrError *why);
/// Replaces `positions` with the node's vertices as it is morphed now, in its own space.
void edit_keys_vertex_positions(const OrrWorld *world, OrrEntity node, EditPositions *positions);
