/// Setting keys from the values of fields.
#include "base/math.h"
#include "edit/keys/keyer.h"
#include "world/field.h"

#include <string.h>

/// Beyond an hour or so, a float no longer tells one instant from the next.
enum { LATEST_TIME = 3600 };

typedef struct Request {
    EditKeying keying;
    float values[];
} Request;

bool edit_keyer_check_time(float time, OrrError *error) {
    return (time >= 0 && time <= LATEST_TIME) ||
           orr_fail(error, "a time must be from 0 to %d seconds, not %g", LATEST_TIME, time);
}

static bool check_range(const OrrField *field, const float *values, size_t count, OrrError *error) {
    for (size_t i = 0; field->min != field->max && i < count; i++) {
        if (values[i] < field->min || values[i] > field->max) {
            return orr_fail(error, "%s is from %g to %g, so it can't be %g", field->name,
                            field->min, field->max, values[i]);
        }
    }
    return true;
}

bool edit_keyer_conform(const OrrField *field, AnimationCurve *curve, size_t key, OrrError *error) {
    const float *numbers = animation_curve_part(curve, key, ANIMATION_SLOPE_IN);
    for (size_t i = 0; i < (size_t)ANIMATION_PART_COUNT * curve->width; i++) {
        if (!isfinite(numbers[i])) {
            return orr_fail(error, "a key's numbers must be finite");
        }
    }
    float *value = animation_curve_part(curve, key, ANIMATION_VALUE), squares = 0;
    for (uint32_t i = 0; field && i < curve->width; i++) {
        value[i] =
            field->min == field->max ? value[i] : glm_clamp(value[i], field->min, field->max);
        squares += value[i] * value[i];
    }
    if (field && (field->type == ORR_BOOL || field->type == ORR_ENUM)) {
        uint32_t last = field->type == ORR_BOOL ? 1 : world_field_option_count(field) - 1;
        *value = glm_clamp(roundf(*value), 0, (float)last);
        curve->keys.items[key].mode = SCENE_KEY_CONSTANT;
    }
    if (curve->is_rotation && !isnormal(squares)) {
        return orr_fail(error, "a rotation must be a quaternion that has a length");
    }
    for (uint32_t i = 0; curve->is_rotation && fabsf(squares - 1) > 1e-6f && i < 4; i++) {
        value[i] /= sqrtf(squares);
    }
    return true;
}

static bool fill(EditAction *action, const AnimationField *field, AnimationCurve *curve, float time,
                 const float *values) {
    SceneKeyMode mode =
        world_type_floats(field->field->type) ? SCENE_KEY_SMOOTH : SCENE_KEY_CONSTANT;
    size_t key = animation_curve_ensure(curve, time, mode);
    float *value = animation_curve_part(curve, key, ANIMATION_VALUE);
    if (values) {
        memcpy(value, values, field->width * sizeof(float));
    } else {
        edit_keyer_read(action->document, field, value);
    }
    return edit_keyer_conform(field->field, curve, key, action->error);
}

bool edit_keyer_put(EditAction *action, EditKeying keying, OrrEntity target, const float *values,
                    size_t count, bool from_rest) {
    AnimationTrack track = {target, keying.field};
    AnimationField field;
    OrrEntity channel;
    AnimationCurve curve;
    if (!edit_keyer_open(action, keying.clip, track, &field, &channel, &curve)) {
        return false;
    }
    bool done = !count || count == field.width ||
                orr_fail(action->error, "%s takes %u numbers, not %zu", orr_name_text(keying.field),
                         field.width, count);
    done = done && (from_rest || check_range(field.field, values, count, action->error)) &&
           (curve.keys.count || !from_rest || fill(action, &field, &curve, 0, NULL)) &&
           fill(action, &field, &curve, keying.time, count ? values : NULL);
    if (done) {
        animation_curve_store(&curve, action->world, channel);
        edit_keyer_release(edit_keyer(action->document), track);
    }
    animation_curve_free(&curve);
    return done;
}

typedef BASE_ARRAY(AnimationTrack) Tracks;

static void choose_tracks(const EditAction *action, OrrEntity clip, OrrEntity target,
                          Tracks *tracks) {
    const OrrWorld *world = action->world;
    size_t before = tracks->count;
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        AnimationTrack track = animation_track_of(world, each);
        if (orr_entity_equal(track.target, target) &&
            animation_track_field(world, track, &(AnimationField){0}, NULL)) {
            base_array_push(tracks, track);
        }
    }
    bool takes_transform = tracks->count == before && edit_is_node(world, target);
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_TRANSFORM);
    for (uint32_t i = 0; takes_transform && i < desc->field_count; i++) {
        base_array_push(tracks,
                        animation_track_for(world, target, SCENE_TRANSFORM, &desc->fields[i]));
    }
}

static void list_tracks(const EditAction *action, EditKeying keying, Tracks *tracks) {
    const EditKeyer *keyer = edit_keyer(action->document);
    if (!keying.field && keyer->held.count && orr_entity_equal(keying.clip, keyer->playhead.clip)) {
        BASE_EACH (held, &keyer->held) {
            base_array_push(tracks, held->track);
        }
        return;
    }
    BASE_EACH (target, &action->targets) {
        if (keying.field) {
            base_array_push(tracks, (AnimationTrack){*target, keying.field});
        } else {
            choose_tracks(action, keying.clip, *target, tracks);
        }
    }
}

static bool run_insert(EditAction *action) {
    const Request *request = action->command->value;
    size_t count = (action->command->value_size - sizeof *request) / sizeof(float);
    EditKeying keying = request->keying;
    if (!edit_keyer_check_time(keying.time, action->error) ||
        !edit_keyer_clip(action, &keying.clip)) {
        return false;
    }
    Tracks tracks = {0};
    list_tracks(action, keying, &tracks);
    bool done = tracks.count || orr_fail(action->error, "select a node to key");
    for (size_t i = 0; done && i < tracks.count; i++) {
        keying.field = tracks.items[i].field;
        done =
            edit_keyer_put(action, keying, tracks.items[i].target, request->values, count, false);
    }
    base_array_free(&tracks);
    return done;
}

EditCommand edit_keys_insert(Arena *arena, EditKeying keying, const float *values, size_t count) {
    static const EditOperation operation = {"Key", run_insert};
    EditCommand command =
        edit_keyer_pack(arena, &operation, &keying, sizeof keying, values, count * sizeof *values);
    command.label = keying.field ? base_arena_format(arena, "Key %s", orr_name_text(keying.field))
                                 : "Insert keys";
    return command;
}
