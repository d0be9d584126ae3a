/// Moving, reshaping, copying and deleting the keys that there are.
#include "edit/keys/keyer.h"

typedef struct Request {
    EditKeysChange change;
    EditKey keys[];
} Request;

float edit_keys_moved_time(const EditKeysChange *change, float time, float rate) {
    if (change->shift == 0 && change->stretch == 0) {
        return time;
    }
    float moved =
        change->stretch != 0 ? change->pivot + (time - change->pivot) * change->stretch : time;
    moved += change->shift;
    float frame = roundf(moved * rate) / rate + 0.0f;
    bool was_on_frame = fabsf(roundf(time * rate) / rate - time) <= ANIMATION_INSTANT;
    bool snaps =
        fabsf(frame - moved) <= ANIMATION_INSTANT || (was_on_frame && change->stretch != 0);
    return snaps ? frame : moved;
}

/// Copies the listed keys of a curve, with their new modes and numbers.
static bool take_keys(EditAction *action, const AnimationCurve *curve, const EditKey *keys,
                      size_t count, AnimationCurve *taken) {
    const EditKeysChange *change = action->command->value;
    for (const EditKey *key = keys; key < keys + count; key++) {
        size_t from, index;
        if (!animation_curve_find(curve, key->time, &from)) {
            return orr_fail(action->error, "there is no key at %g seconds", key->time);
        }
        if (key->has_number && key->element >= curve->width) {
            return orr_fail(action->error, "the key has only %u numbers", curve->width);
        }
        if (!animation_curve_find(taken, curve->keys.items[from].time, &index)) {
            animation_curve_put(taken, curve->keys.items[from].time, curve, from);
        }
        if (change->has_mode) {
            taken->keys.items[index].mode = change->mode;
        }
        if (key->has_number) {
            animation_curve_part(taken, index, key->part)[key->element] = key->number;
        }
    }
    return true;
}

static bool put_back(EditAction *action, OrrEntity channel, AnimationCurve *curve,
                     AnimationCurve *taken) {
    const EditKeysChange *change = action->command->value;
    OrrWorld *world = action->world;
    const OrrField *field = animation_track_schema(world, animation_track_of(world, channel));
    float rate = scene_clip_settings(world, orr_entity_parent(world, channel)).rate;
    for (size_t i = taken->keys.count, key; change->verb != EDIT_KEYS_DUPLICATE && i-- > 0;) {
        if (animation_curve_find(curve, taken->keys.items[i].time, &key)) {
            animation_curve_remove(curve, key);
        }
    }
    for (size_t i = 0; change->verb != EDIT_KEYS_DELETE && i < taken->keys.count; i++) {
        float time = edit_keys_moved_time(change, taken->keys.items[i].time, rate);
        if (!edit_keyer_check_time(time, action->error) ||
            !edit_keyer_conform(field, taken, i, action->error)) {
            return false;
        }
        animation_curve_put(curve, time, taken, i);
    }
    edit_keyer_release(edit_keyer(action->document), animation_track_of(world, channel));
    if (curve->keys.count) {
        animation_curve_store(curve, world, channel);
    } else {
        orr_entity_destroy(world, channel);
    }
    return true;
}

static bool change_channel(EditAction *action, const EditKey *keys, size_t count) {
    const EditKeysChange *change = action->command->value;
    OrrEntity clip = orr_entity_parent(action->world, keys->channel);
    if (!clip.index || !edit_keyer_clip(action, &clip)) {
        return orr_fail(action->error, "the keys are not in one of this scene's clips");
    }
    AnimationCurve curve = animation_curve_load(action->world, keys->channel);
    AnimationCurve taken = {curve.width, curve.is_rotation};
    bool done = take_keys(action, &curve, keys, count, &taken);
    if (done && change->verb == EDIT_KEYS_COPY) {
        EditKeyer *keyer = edit_keyer(action->document);
        AnimationTrack track = animation_track_of(action->world, keys->channel);
        base_array_push(&keyer->copied, (EditCopiedKeys){track, taken});
    } else {
        done = done && put_back(action, keys->channel, &curve, &taken);
        animation_curve_free(&taken);
    }
    animation_curve_free(&curve);
    return done;
}

static bool run_change(EditAction *action) {
    const Request *request = action->command->value;
    size_t count = (action->command->value_size - sizeof *request) / sizeof(EditKey);
    EditKeyer *keyer = edit_keyer(action->document);
    while (count && request->change.verb == EDIT_KEYS_COPY && keyer->copied.count) {
        animation_curve_free(&base_array_pop(&keyer->copied).curve);
    }
    bool done = count || orr_fail(action->error, "there are no such keys");
    for (size_t first = 0, end = 0; done && first < count; first = end) {
        while (end < count &&
               orr_entity_equal(request->keys[end].channel, request->keys[first].channel)) {
            end++;
        }
        done = change_channel(action, request->keys + first, end - first);
    }
    return done;
}

EditCommand edit_keys_change(Arena *arena, EditKeysChange change, const EditKey *keys,
                             size_t count) {
    static const EditOperation operation = {"Change", run_change};
    static const char *const labels[] = {"Change keys", "Duplicate keys", "Delete keys",
                                         "Copy keys"};
    EditCommand command =
        edit_keyer_pack(arena, &operation, &change, sizeof change, keys, count * sizeof *keys);
    bool moves = change.verb == EDIT_KEYS_CHANGE && (change.shift != 0 || change.stretch != 0);
    command.label = moves ? "Move keys" : labels[change.verb];
    return command;
}

bool edit_keys_can_paste(const EditDocument *document) {
    return document->keyer && document->keyer->copied.count;
}

const EditKey *edit_keys_pasted(const EditDocument *document, size_t *count) {
    *count = document->keyer ? document->keyer->pasted.count : 0;
    return *count ? document->keyer->pasted.items : NULL;
}

static bool paste_curve(EditAction *action, OrrEntity clip, AnimationTrack track,
                        const AnimationCurve *copied, float shift) {
    EditKeyer *keyer = edit_keyer(action->document);
    float rate = scene_clip_settings(action->world, clip).rate;
    AnimationField field;
    OrrEntity channel;
    AnimationCurve curve;
    if (!edit_keyer_open(action, clip, track, &field, &channel, &curve)) {
        return false;
    }
    bool done = copied->width == curve.width ||
                (field.field->list && copied->width < curve.width) ||
                edit_refuse(action->world, track.target, action->error,
                            "has %u numbers in %s, and the keys have %u", curve.width,
                            orr_name_text(track.field), copied->width);
    for (size_t i = 0; done && i < copied->keys.count; i++) {
        float time = edit_keys_moved_time(&(EditKeysChange){.shift = shift},
                                          copied->keys.items[i].time, rate);
        done = edit_keyer_check_time(time, action->error);
        animation_curve_put(&curve, time, copied, i);
        base_array_push(&keyer->pasted, (EditKey){channel, time});
    }
    if (done) {
        animation_curve_store(&curve, action->world, channel);
        edit_keyer_release(keyer, track);
    }
    animation_curve_free(&curve);
    return done;
}

static bool run_paste(EditAction *action) {
    EditKeying place = *(const EditKeying *)action->command->value;
    EditKeyer *keyer = edit_keyer(action->document);
    if (!keyer->copied.count) {
        return orr_fail(action->error, "no keys have been copied");
    }
    float earliest = INFINITY;
    bool retargets = action->targets.count == 1;
    BASE_EACH (copied, &keyer->copied) {
        earliest = fminf(earliest, copied->curve.keys.items[0].time);
        retargets &= orr_entity_equal(copied->track.target, keyer->copied.items[0].track.target);
    }
    keyer->pasted.count = 0;
    bool done =
        edit_keyer_check_time(place.time, action->error) && edit_keyer_clip(action, &place.clip);
    for (size_t i = 0; done && i < keyer->copied.count; i++) {
        AnimationTrack track = keyer->copied.items[i].track;
        track.target = retargets ? action->targets.items[0] : track.target;
        done = paste_curve(action, place.clip, track, &keyer->copied.items[i].curve,
                           place.time - earliest);
    }
    return done;
}

EditCommand edit_keys_paste(Arena *arena, OrrEntity clip, float time) {
    static const EditOperation operation = {"Paste", run_paste};
    EditCommand command =
        edit_keyer_pack(arena, &operation, &(EditKeying){clip, time}, sizeof(EditKeying), NULL, 0);
    command.label = "Paste keys";
    return command;
}
