/// Laying a clip's pose on the world, and lifting it off again.
#include "animation/clips.h"
#include "edit/keys/keyer.h"
#include "scene/animation.h"
#include "world/field.h"

#include <string.h>

typedef struct Move {
    EditPlayhead playhead;
    uint32_t parts;
} Move;

/// It has nothing to run, since edit_keyer_execute keeps it from the history.
static const EditOperation move_operation = {"Scrub"};

EditKeyer *edit_keyer(EditDocument *document) {
    document->keyer = document->keyer ? document->keyer : BASE_NEW(MEMORY_EDITOR, EditKeyer);
    return document->keyer;
}

static void release_all(EditKeyer *keyer) {
    while (keyer->held.count) {
        orr_blob_release(base_array_pop(&keyer->held).numbers);
    }
}

void edit_keyer_destroy(EditKeyer *keyer) {
    if (!keyer) {
        return;
    }
    release_all(keyer);
    BASE_EACH (rest, &keyer->rests) {
        orr_blob_release(rest->is_list ? rest->member.list : NULL);
    }
    BASE_EACH (copied, &keyer->copied) {
        animation_curve_free(&copied->curve);
    }
    base_array_free(&keyer->rests);
    base_array_free(&keyer->held);
    base_array_free(&keyer->copied);
    base_array_free(&keyer->pasted);
    base_free(keyer);
}

EditCommand edit_keyer_pack(Arena *arena, const EditOperation *operation, const void *head,
                            size_t head_size, const void *tail, size_t tail_size) {
    char *value = base_arena_alloc(arena, head_size + tail_size);
    memcpy(value, head, head_size);
    if (tail_size) {
        memcpy(value + head_size, tail, tail_size);
    }
    return (EditCommand){EDIT_OPERATE, .operation = operation, .value = value,
                         .value_size = head_size + tail_size};
}

EditPlayhead edit_playhead(const EditDocument *document) {
    EditPlayhead playhead = document->keyer ? document->keyer->playhead : (EditPlayhead){0};
    return orr_entity_alive(document->world, playhead.clip) ? playhead
                                                            : (EditPlayhead){.time = playhead.time};
}

EditCommand edit_playhead_move(Arena *arena, EditPlayhead playhead, uint32_t parts) {
    return edit_keyer_pack(arena, &move_operation, &(Move){playhead, parts}, sizeof(Move), NULL, 0);
}

static bool is_track(AnimationTrack a, AnimationTrack b) {
    return orr_entity_equal(a.target, b.target) && a.field == b.field;
}

static const EditHeld *find_held(const EditKeyer *keyer, AnimationTrack track) {
    for (size_t i = keyer ? keyer->held.count : 0; i-- > 0;) {
        if (is_track(keyer->held.items[i].track, track)) {
            return &keyer->held.items[i];
        }
    }
    return NULL;
}

bool edit_playhead_holds(const EditDocument *document, AnimationTrack track) {
    return find_held(document->keyer, track);
}

void edit_keyer_release(EditKeyer *keyer, AnimationTrack track) {
    for (const EditHeld *held; (held = find_held(keyer, track));) {
        orr_blob_release(held->numbers);
        base_array_remove(&keyer->held, (size_t)(held - keyer->held.items));
    }
}

/// The numbers that a channel gives its field at the playhead, or false if it moves nothing.
static bool sample(const EditDocument *document, OrrEntity channel, AnimationField *field,
                   EditNumbers *numbers) {
    const EditKeyer *keyer = document->keyer;
    AnimationRig rig = {document->world, scene_root(document->world)};
    SceneChannel keys;
    if (!animation_channel_bind(&rig, &(AnimationClip){keyer->playhead.clip}, channel, &keys,
                                field)) {
        return false;
    }
    base_array_resize(numbers, field->width);
    const EditHeld *held = find_held(keyer, animation_track_of(document->world, channel));
    if (held && orr_blob_size(held->numbers) == field->width * sizeof(float)) {
        memcpy(numbers->items, orr_blob_data(held->numbers), orr_blob_size(held->numbers));
    } else {
        scene_channel_sample(&keys, keyer->playhead.time, numbers->items);
    }
    return true;
}

void edit_keyer_read(const EditDocument *document, const AnimationField *field, float *numbers) {
    const OrrWorld *world = document->world;
    EditPlayhead playhead = edit_playhead(document);
    AnimationTrack track =
        animation_track_for(world, field->entity, field->component, field->field);
    OrrEntity channel =
        playhead.previewing ? animation_track_channel(world, playhead.clip, track) : ORR_NO_ENTITY;
    AnimationField bound;
    EditNumbers posed = {0};
    if (channel.index && sample(document, channel, &bound, &posed) && posed.count == field->width) {
        memcpy(numbers, posed.items, posed.count * sizeof(float));
    } else {
        animation_track_read(world, field, numbers);
    }
    base_array_free(&posed);
}

static void remember(EditKeyer *keyer, const OrrWorld *world, AnimationTrack track,
                     const AnimationField *found) {
    const OrrField *field = found->field;
    EditRest rest = {track, found->component, field->type, field->list};
    const char *value = orr_entity_get(world, found->entity, found->component);
    memcpy(&rest.member, value + field->offset, field->size);
    if (rest.is_list) {
        orr_blob_retain(rest.member.list);
    }
    base_array_push(&keyer->rests, rest);
}

void edit_keyer_lay(EditDocument *document) {
    EditKeyer *keyer = edit_keyer(document);
    OrrWorld *world = document->world;
    if (--keyer->lifts || !edit_playhead(document).previewing) {
        return;
    }
    EditNumbers numbers = {0};
    for (OrrEntity each = orr_entity_first_child(world, keyer->playhead.clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        AnimationField field;
        if (sample(document, each, &field, &numbers)) {
            remember(keyer, world, animation_track_of(world, each), &field);
            animation_field_write(world, &field, numbers.items);
        }
    }
    base_array_free(&numbers);
    scene_transforms_update(document->transforms);
}

void edit_keyer_lift(EditDocument *document) {
    EditKeyer *keyer = edit_keyer(document);
    keyer->lifts++;
    if (!keyer->rests.count) {
        return;
    }
    while (keyer->rests.count) {
        EditRest rest = base_array_pop(&keyer->rests);
        const OrrField *field = animation_track_schema(document->world, rest.track);
        if (field && field->type == rest.type && field->list == rest.is_list) {
            world_field_set(document->world, rest.track.target, rest.component, field,
                            &rest.member);
        }
        orr_blob_release(rest.is_list ? rest.member.list : NULL);
    }
    scene_transforms_update(document->transforms);
}

static void move(EditDocument *document, EditPlayhead to, uint32_t parts) {
    EditKeyer *keyer = edit_keyer(document);
    EditPlayhead from = edit_playhead(document), now = from;
    now.clip = parts & EDIT_PLAYHEAD_CLIP ? to.clip : now.clip;
    now.time = parts & EDIT_PLAYHEAD_TIME ? to.time : now.time;
    now.auto_key = parts & EDIT_PLAYHEAD_AUTO_KEY ? to.auto_key : now.auto_key;
    now.previewing |= now.auto_key || parts & EDIT_PLAYHEAD_TIME;
    now.previewing = parts & EDIT_PLAYHEAD_PREVIEW ? to.previewing : now.previewing;
    now.auto_key &= now.previewing;
    edit_keyer_lift(document);
    if (!now.previewing || now.time != from.time || !orr_entity_equal(now.clip, from.clip)) {
        release_all(keyer);
    }
    keyer->playhead = now;
    edit_keyer_lay(document);
}

void edit_playhead_stop(EditDocument *document) {
    move(document, (EditPlayhead){0}, EDIT_PLAYHEAD_PREVIEW);
}

static bool run_move(EditDocument *document, const Move *wanted, OrrError *error) {
    if (document->mirror) {
        return orr_fail(error, "a clip can't be previewed while the game is playing");
    }
    if (!edit_keyer_check_time(wanted->playhead.time, error)) {
        return false;
    }
    move(document, wanted->playhead, wanted->parts);
    return true;
}

/// A held edit is in no step, so this is where it is taken back. Returns whether one was.
static bool take_back(EditKeyer *keyer, const EditCommand *command) {
    bool cancels = command->kind == EDIT_CANCEL_GESTURE;
    if (!keyer->held.count || (!cancels && command->kind != EDIT_UNDO)) {
        return false;
    }
    if (!cancels) {
        release_all(keyer);
    }
    while (keyer->held.count && command->gesture &&
           base_array_last(&keyer->held).gesture == command->gesture) {
        orr_blob_release(base_array_pop(&keyer->held).numbers);
    }
    return !cancels;
}

static void end_gestures(EditKeyer *keyer) {
    BASE_EACH (held, &keyer->held) {
        held->gesture = 0;
    }
}

bool edit_keyer_execute(EditDocument *document, const EditCommand *command, EditExecute *execute,
                        OrrError *error) {
    EditKeyer *keyer = edit_keyer(document);
    if (command->kind == EDIT_OPERATE && command->operation == &move_operation) {
        return run_move(document, command->value, error);
    }
    // A script's commands each come here in their turn, and between them it sees the pose.
    if (command->kind == EDIT_SCRIPT || command->kind == EDIT_SELECT) {
        return execute(document, command, error);
    }
    if (edit_playhead(document).previewing && !keyer->lifts && edit_keyer_diverts(command)) {
        return edit_keyer_divert(document, command, error);
    }
    if (command->kind == EDIT_END_GESTURE) {
        end_gestures(keyer);
    }
    edit_keyer_lift(document);
    bool done = take_back(keyer, command) || execute(document, command, error);
    edit_keyer_lay(document);
    return done;
}
