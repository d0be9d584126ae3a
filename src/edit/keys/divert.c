/// Edits to fields, made while a clip is previewed.
///
/// Such a command means what it does to the pose that the user sees, so it is tried on that and
/// taken back. Then each field that it changed is keyed, held, or set on the world at rest.
#include "edit/keys/keyer.h"
#include "world/field.h"

typedef bool Run(EditAction *action);

static Run *run_of(const EditCommand *command) {
    static Run *const runs[EDIT_KIND_COUNT] = {
        [EDIT_SET] = edit_run_set,
        [EDIT_SET_ITEM] = edit_run_change_item,
        [EDIT_TRANSFORM] = edit_run_transform,
        [EDIT_RESET] = edit_run_reset,
        [EDIT_SET_VISIBLE] = edit_run_set_visible,
    };
    return command->kind < EDIT_KIND_COUNT ? runs[command->kind] : NULL;
}

bool edit_keyer_diverts(const EditCommand *command) {
    return run_of(command) && command->target_count;
}

static void hold(EditAction *action, AnimationTrack track, const EditNumbers *numbers) {
    EditKeyer *keyer = action->document->keyer;
    uint64_t gesture = action->command->gesture;
    for (size_t i = keyer->held.count; i-- > 0;) {
        EditHeld *held = &keyer->held.items[i];
        if (held->gesture == gesture && held->track.field == track.field &&
            orr_entity_equal(held->track.target, track.target)) {
            orr_blob_release(held->numbers);
            base_array_remove(&keyer->held, i);
        }
    }
    OrrBlob *blob = orr_blob_create(numbers->items, numbers->count * sizeof(float));
    base_array_push(&keyer->held, (EditHeld){track, blob, gesture});
}

static bool replay_field(EditAction *action, const WorldChange *change, const OrrField *field) {
    OrrWorld *world = action->world;
    EditPlayhead playhead = edit_playhead(action->document);
    AnimationTrack track = animation_track_for(world, change->entity, change->component, field);
    // What decides how clips play is set up while recording, and is hardly ever meant as a key.
    bool steers_clips = change->component >= SCENE_ANIMATOR && change->component <= SCENE_TWEEN;
    bool is_caught = animation_track_channel(world, playhead.clip, track).index ||
                     (playhead.auto_key && !steers_clips);
    AnimationField found;
    if (!is_caught || !animation_track_field(world, track, &found, NULL)) {
        world_field_set(world, change->entity, change->component, field,
                        (const char *)change->new_value + field->offset);
        return true;
    }
    EditNumbers numbers = {0};
    base_array_resize(&numbers, found.width);
    animation_field_read(&found, change->new_value, numbers.items);
    bool done = true;
    if (playhead.auto_key) {
        EditKeying keying = {playhead.clip, playhead.time, track.field};
        done = edit_keyer_put(action, keying, change->entity, numbers.items, numbers.count, true);
    } else {
        hold(action, track, &numbers);
    }
    base_array_free(&numbers);
    return done;
}

static bool replay(EditAction *action) {
    const WorldDelta *tried = action->command->value;
    for (size_t i = 0; i < world_delta_count(tried); i++) {
        WorldChange change = world_delta_change(tried, i, WORLD_FORWARDS);
        const OrrComponentDesc *desc =
            orr_registry_get(orr_world_registry(action->world), change.component);
        if (change.kind == WORLD_ADD) {
            orr_entity_set(action->world, change.entity, change.component, NULL);
            change.old_value = desc->defaults;
        }
        for (uint32_t j = 0; j < desc->field_count; j++) {
            if (!world_field_equal(&desc->fields[j], change.old_value, change.new_value) &&
                !replay_field(action, &change, &desc->fields[j])) {
                return false;
            }
        }
    }
    return true;
}

static bool try_on_pose(EditDocument *document, const EditCommand *command, WorldDelta **tried,
                        OrrError *error) {
    EditAction action = {document, document->world, command, .error = error};
    for (size_t i = 0; i < command->target_count; i++) {
        if (orr_entity_alive(document->world, command->targets[i])) {
            base_array_push(&action.targets, command->targets[i]);
        }
    }
    world_record_begin(document->world, orr_name("Try"));
    bool done = action.targets.count ? run_of(command)(&action)
                                     : orr_fail(error, "its target no longer exists");
    *tried = world_record_end(document->world);
    if (*tried) {
        world_delta_apply(document->world, *tried, WORLD_BACKWARDS);
    }
    base_array_free(&action.targets);
    return done;
}

bool edit_keyer_divert(EditDocument *document, const EditCommand *command, OrrError *error) {
    WorldDelta *tried;
    bool done = try_on_pose(document, command, &tried, error);
    edit_keyer_lift(document);
    if (done && tried) {
        EditOperation operation = {edit_playhead(document).auto_key ? "Key" : "Set", replay,
                                   .needs_targets = true};
        EditCommand replayed = *command;
        replayed.value = tried;
        done = edit_perform(document, &replayed, &operation, error);
    }
    edit_keyer_lay(document);
    world_delta_destroy(tried);
    return done;
}
