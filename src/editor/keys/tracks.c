/// The clip's channels as the panel lists them, and which of their keys are selected.
#include "base/math.h"
#include "editor/inspector/euler.h"
#include "editor/keys/sheet.h"
#include "scene/animation.h"

#include <stdlib.h>
#include <string.h>

void keys_tracks_free(KeysSheet *sheet) {
    BASE_EACH (track, &sheet->tracks) {
        animation_curve_free(&track->curve);
        base_array_free(&track->turns);
    }
    base_array_free(&sheet->tracks);
}

static int compare_tracks(const void *first, const void *second) {
    const KeysTrack *a = first, *b = second;
    return a->group != b->group ? (a->group > b->group) - (a->group < b->group)
                                : (a->order > b->order) - (a->order < b->order);
}

static void load(KeysSheet *sheet) {
    const OrrWorld *world = sheet->panel->world;
    keys_tracks_free(sheet);
    Map groups = {0};
    for (OrrEntity each = orr_entity_first_child(world, sheet->listed); each.index;
         each = orr_entity_next_sibling(world, each)) {
        KeysTrack track = {each, animation_track_of(world, each), animation_curve_load(world, each),
                           .order = sheet->tracks.count};
        const OrrField *field = animation_track_schema(world, track.track);
        track.elements =
            track.curve.is_rotation ? 3 : BASE_MIN(track.curve.width, KEYS_MOST_ELEMENTS);
        track.unit = field && field->hint == ORR_HINT_ANGLE ? 180 / GLM_PIf : 1;
        const uint64_t *group = base_map_find(&groups, track.track.target.index + 1);
        track.group = group ? *group : track.order;
        base_map_put(&groups, track.track.target.index + 1, track.group);
        base_array_push(&sheet->tracks, track);
    }
    if (sheet->tracks.count) {
        qsort(sheet->tracks.items, sheet->tracks.count, sizeof(KeysTrack), compare_tracks);
    }
    base_map_free(&groups);
}

static bool is_toggled(const KeysSheet *sheet, OrrEntity entity) {
    return base_map_find(&sheet->toggled, entity.index + 1);
}

static void list_rows(KeysSheet *sheet) {
    const KeysTrack *tracks = sheet->tracks.items;
    sheet->rows.count = 0;
    base_array_push(&sheet->rows, (KeysRow){KEYS_SUMMARY, 0, sheet->tracks.count});
    for (size_t first = 0, end = 0; first < sheet->tracks.count; first = end) {
        while (end < sheet->tracks.count && tracks[end].group == tracks[first].group) {
            end++;
        }
        base_array_push(&sheet->rows, (KeysRow){KEYS_TARGET, first, end});
        for (size_t i = first; i < end && !is_toggled(sheet, tracks[first].track.target); i++) {
            base_array_push(&sheet->rows, (KeysRow){KEYS_FIELD, i, i + 1});
            for (uint32_t j = 0; j < tracks[i].elements && is_toggled(sheet, tracks[i].channel);
                 j++) {
                base_array_push(&sheet->rows, (KeysRow){KEYS_ELEMENT, i, i + 1, j});
            }
        }
    }
}

void keys_tracks_update(KeysSheet *sheet) {
    bool is_another = !orr_entity_equal(sheet->listed, sheet->playhead.clip);
    if (is_another) {
        sheet->listed = sheet->playhead.clip;
        sheet->wants_framing = true;
        base_map_free(&sheet->selected);
    }
    if (world_watch_take(sheet->watch).count || is_another) {
        size_t before = sheet->tracks.count;
        load(sheet);
        if (is_another || sheet->tracks.count != before) {
            base_map_free(&sheet->picked);
        }
    }
    list_rows(sheet);
}

uint64_t keys_id(OrrEntity channel, float time) {
    uint32_t bits;
    memcpy(&bits, &time, sizeof bits);
    return (uint64_t)channel.index << 32 | bits;
}

uint64_t keys_selected(const KeysSheet *sheet, const KeysTrack *track, size_t key) {
    const uint64_t *elements =
        base_map_find(&sheet->selected, keys_id(track->channel, track->curve.keys.items[key].time));
    return elements ? *elements : 0;
}

void keys_select(KeysSheet *sheet, const KeysTrack *track, size_t key, uint64_t elements, bool on) {
    uint64_t old = keys_selected(sheet, track, key);
    base_map_put(&sheet->selected, keys_id(track->channel, track->curve.keys.items[key].time),
                 on ? old | elements : old & ~elements);
}

void keys_select_tracks(KeysSheet *sheet, size_t first, size_t end) {
    base_map_free(&sheet->selected);
    for (size_t i = first; i < end; i++) {
        const KeysTrack *track = &sheet->tracks.items[i];
        uint64_t elements = sheet->shows_curves ? keys_plotted(sheet, track) : UINT64_MAX;
        for (size_t key = 0; key < track->curve.keys.count; key++) {
            keys_select(sheet, track, key, elements, true);
        }
    }
}

uint64_t keys_plotted(const KeysSheet *sheet, const KeysTrack *track) {
    const uint64_t *elements = base_map_find(&sheet->picked, track->channel.index);
    return elements ? *elements : sheet->picked.count ? 0 : UINT64_MAX;
}

/// The angles of a rotation that lie nearest to others, by however many turns.
static vec3s angles_near(const float rotation[4], vec3s near) {
    vec3s angles = inspector_euler_from(rotation, near.raw);
    for (int axis = 0; axis < 3; axis++) {
        angles.raw[axis] += 360 * roundf((near.raw[axis] - angles.raw[axis]) / 360);
    }
    return angles;
}

static vec3s angles_at(KeysTrack *track, size_t key) {
    while (track->turns.count <= key) {
        vec3s near = track->turns.count ? base_array_last(&track->turns) : glms_vec3_zero();
        const float *rotation =
            animation_curve_part(&track->curve, track->turns.count, ANIMATION_VALUE);
        base_array_push(&track->turns, angles_near(rotation, near));
    }
    return track->turns.items[key];
}

float keys_shown(KeysTrack *track, size_t key, AnimationPart part, uint32_t element) {
    const float *numbers = animation_curve_part(&track->curve, key, part);
    if (!track->curve.is_rotation) {
        return numbers[element] * track->unit;
    }
    vec3s angles = angles_at(track, key);
    if (part == ANIMATION_VALUE) {
        return angles.raw[element];
    }
    const float moment = 0.002f,
                *rotation = animation_curve_part(&track->curve, key, ANIMATION_VALUE);
    float later[4];
    for (int i = 0; i < 4; i++) {
        later[i] = rotation[i] + moment * numbers[i];
    }
    return (angles_near(later, angles).raw[element] - angles.raw[element]) / moment;
}

void keys_sample(const KeysSheet *sheet, KeysTrack *track, float time, float *values) {
    if (!track->curve.keys.count) {
        return;
    }
    SceneChannel channel =
        *(const SceneChannel *)orr_entity_get(sheet->panel->world, track->channel, SCENE_CHANNEL);
    channel.property = track->curve.is_rotation ? SCENE_ROTATION : SCENE_OTHER_PROPERTY;
    float few[KEYS_MOST_ELEMENTS];
    float *numbers = track->curve.width <= KEYS_MOST_ELEMENTS
                         ? few
                         : BASE_ARENA_NEW(ui_arena(sheet->ui), float, track->curve.width);
    scene_channel_sample(&channel, time, numbers);
    if (track->curve.is_rotation) {
        size_t key;
        bool is_key = animation_curve_find(&track->curve, time, &key);
        vec3s before = angles_at(track, key - (key && !is_key));
        vec3s after = angles_at(track, BASE_MIN(key, track->curve.keys.count - 1));
        memcpy(numbers, angles_near(numbers, glms_vec3_center(before, after)).raw, sizeof(vec3s));
    }
    for (uint32_t i = 0; i < track->elements; i++) {
        values[i] = numbers[i] * track->unit;
    }
}

UiColor keys_element_color(const KeysTrack *track, uint32_t element) {
    static const UiColor colors[] = {UI_COLOR_AXIS_X, UI_COLOR_AXIS_Y, UI_COLOR_AXIS_Z,
                                     0xc792eaffu,     0x56c8d8ffu,     0xf5a25dffu};
    return colors[track->elements == 1 ? 3 + track->order % 3 : element % ORR_COUNT(colors)];
}
