/// From what is done in the panel to commands.
#include "base/math.h"
#include "editor/inspector/euler.h"
#include "editor/keys/sheet.h"

#include <string.h>

void keys_post(Panel *panel, EditCommand command, const OrrEntity *targets, size_t count) {
    command.targets = targets;
    command.target_count = count;
    edit_post(panel->document, &command);
    editor_request_redraw(panel->editor);
}

void keys_scrub(KeysSheet *sheet, float time) {
    EditPlayhead playhead = {.time = glm_clamp(time, 0, 3600)};
    keys_post(sheet->panel, edit_playhead_move(ui_arena(sheet->ui), playhead, EDIT_PLAYHEAD_TIME),
              NULL, 0);
}

OrrEntity keys_clip_for_key(const Panel *panel, OrrEntity entity) {
    const OrrWorld *world = panel->world;
    OrrEntity clip = edit_playhead(panel->document).clip;
    bool is_taken = false;
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        OrrEntity target = animation_track_of(world, each).target;
        OrrEntity player = animation_animator_above(world, target);
        if (orr_entity_equal(target, entity) ||
            (player.index && world_is_within(world, entity, player))) {
            return clip;
        }
        is_taken |= player.index != 0;
    }
    return is_taken && orr_entity_get(world, entity, SCENE_TRANSFORM) ? ORR_NO_ENTITY : clip;
}

void keys_show_playhead(Panel *panel) {
    EditPlayhead playhead = {.previewing = true};
    keys_post(panel, edit_playhead_move(ui_arena(panel->ui), playhead, EDIT_PLAYHEAD_PREVIEW), NULL,
              0);
    ScriptCall call = {.row = script_table_find(editor_commands(panel->editor), "insert-key")};
    if (call.row && !editor_call_panel(&call)->visible) {
        editor_show_panel(panel->editor, KEYS_PANEL_NAME);
    }
}

KeysGrip keys_grip(KeysTrack *track, size_t key, uint32_t element, AnimationPart part) {
    AnimationKey at = track->curve.keys.items[key];
    KeysGrip grip = {{track->channel, at.time, false, part, element},
                     (uint64_t)1 << element,
                     track->curve.is_rotation,
                     track->unit,
                     .mode = at.mode};
    grip.shown[0] = keys_shown(track, key, ANIMATION_VALUE, element);
    for (uint32_t axis = 0; grip.is_rotation && axis < 3; axis++) {
        grip.shown[axis] = keys_shown(track, key, ANIMATION_VALUE, axis);
        grip.slopes[axis] = part == ANIMATION_VALUE ? 0 : keys_shown(track, key, part, axis);
    }
    if (grip.is_rotation) {
        memcpy(grip.rotation, animation_curve_part(&track->curve, key, ANIMATION_VALUE),
               sizeof grip.rotation);
    }
    return grip;
}

void keys_grip_selection(KeysSheet *sheet) {
    sheet->grips.count = 0;
    BASE_EACH (track, &sheet->tracks) {
        for (size_t key = 0; sheet->selected.count && key < track->curve.keys.count; key++) {
            uint64_t elements = keys_selected(sheet, track, key);
            for (uint32_t i = 0; elements && i < track->elements; i++) {
                if (elements >> i & 1) {
                    KeysGrip grip = keys_grip(track, key, i, ANIMATION_VALUE);
                    grip.elements = elements;
                    base_array_push(&sheet->grips, grip);
                    // A rotation's angles change together, and the dope sheet changes no value.
                    elements = grip.is_rotation || !sheet->shows_curves ? 0 : elements;
                }
            }
        }
    }
}

/// The quaternion for those angles that is on the same side as the grip's own.
static versors rotation_like(const KeysGrip *grip, const float angles[3]) {
    versors rotation = inspector_euler_rotation(angles);
    float agreement = 0;
    for (int i = 0; i < 4; i++) {
        agreement += rotation.raw[i] * grip->rotation[i];
    }
    for (int i = 0; agreement < 0 && i < 4; i++) {
        rotation.raw[i] = -rotation.raw[i];
    }
    return rotation;
}

static void push_number(EditKeyArray *keys, EditKey key, uint32_t element, float number) {
    key.has_number = true;
    key.element = element;
    key.number = number;
    base_array_push(keys, key);
}

static void push_raised(EditKeyArray *keys, const KeysGrip *grip, float rise) {
    if (rise == 0) {
        base_array_push(keys, grip->key);
    } else if (!grip->is_rotation) {
        push_number(keys, grip->key, grip->key.element, (grip->shown[0] + rise) / grip->unit);
    } else {
        float angles[3];
        for (int axis = 0; axis < 3; axis++) {
            angles[axis] = grip->shown[axis] + (grip->elements >> axis & 1 ? rise : 0);
        }
        versors rotation = rotation_like(grip, angles);
        for (uint32_t i = 0; i < 4; i++) {
            push_number(keys, grip->key, i, rotation.raw[i]);
        }
    }
}

/// Each frame of a drag starts again from where it began, so a key that is passed over survives.
static void post_change(KeysSheet *sheet, EditKeysChange change, EditKeyArray *keys,
                        bool in_gesture) {
    EditCommand command = edit_keys_change(ui_arena(sheet->ui), change, keys->items, keys->count);
    if (in_gesture) {
        command.gesture = (uintptr_t)sheet;
        edit_post(sheet->panel->document,
                  &(EditCommand){EDIT_CANCEL_GESTURE, .gesture = command.gesture});
        sheet->has_posted = true;
    }
    if (keys->count) {
        keys_post(sheet->panel, command, NULL, 0);
    }
    base_array_free(keys);
}

static void select_grips(KeysSheet *sheet, const EditKeysChange *change) {
    base_map_free(&sheet->selected);
    BASE_EACH (grip, &sheet->grips) {
        float time = edit_keys_moved_time(change, grip->key.time, sheet->settings.rate);
        base_map_put(&sheet->selected, keys_id(grip->key.channel, time), grip->elements);
    }
}

void keys_change_grips(KeysSheet *sheet, EditKeysChange change, float rise, bool in_gesture) {
    EditKeyArray keys = {0};
    bool is_idle = in_gesture && change.shift == 0 && change.stretch == 0 && rise == 0;
    for (size_t i = 0; !is_idle && i < sheet->grips.count; i++) {
        push_raised(&keys, &sheet->grips.items[i], rise);
    }
    post_change(sheet, change, &keys, in_gesture);
    select_grips(sheet, &change);
}

void keys_change_selection(KeysSheet *sheet, EditKeysChange change) {
    keys_grip_selection(sheet);
    keys_change_grips(sheet, change, 0, false);
}

static void push_slope(EditKeyArray *keys, const KeysGrip *grip, AnimationPart part, float slope) {
    EditKey key = grip->key;
    key.part = part;
    if (!grip->is_rotation) {
        push_number(keys, key, key.element, slope / grip->unit);
        return;
    }
    const float moment = 0.002f;
    float later[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        later[axis] =
            grip->shown[axis] + moment * (axis == key.element ? slope : grip->slopes[axis]);
    }
    versors from = rotation_like(grip, grip->shown), to = rotation_like(grip, later);
    for (uint32_t i = 0; i < 4; i++) {
        push_number(keys, key, i, (to.raw[i] - from.raw[i]) / moment);
    }
}

void keys_bend(KeysSheet *sheet, float slope, bool breaks) {
    const KeysGrip *grip = &sheet->grips.items[0];
    breaks |= grip->mode == SCENE_KEY_BROKEN;
    EditKeyArray keys = {0};
    push_slope(&keys, grip, grip->key.part, slope);
    if (!breaks) {
        bool is_in = grip->key.part == ANIMATION_SLOPE_IN;
        push_slope(&keys, grip, is_in ? ANIMATION_SLOPE_OUT : ANIMATION_SLOPE_IN, slope);
    }
    EditKeysChange change = {.has_mode = true, .mode = breaks ? SCENE_KEY_BROKEN : SCENE_KEY_FREE};
    post_change(sheet, change, &keys, true);
}

void keys_end_gesture(KeysSheet *sheet, bool keep) {
    if (sheet->has_posted) {
        EditCommand command = {keep ? EDIT_END_GESTURE : EDIT_CANCEL_GESTURE,
                               .gesture = (uintptr_t)sheet};
        keys_post(sheet->panel, command, NULL, 0);
    }
    if (!keep && sheet->gesture == KEYS_MOVING) {
        select_grips(sheet, &(EditKeysChange){0});
    }
    sheet->has_posted = false;
    sheet->gesture = KEYS_IDLE;
}

void keys_insert_at(KeysSheet *sheet, size_t first, size_t end, float time) {
    Panel *panel = sheet->panel;
    keys_scrub(sheet, time);
    base_map_free(&sheet->selected);
    keys_post(panel, (EditCommand){EDIT_BEGIN_STEP, .label = "Insert keys"}, NULL, 0);
    for (size_t i = first; i < end; i++) {
        const KeysTrack *track = &sheet->tracks.items[i];
        if (animation_track_field(panel->world, track->track, &(AnimationField){0}, NULL) &&
            (!sheet->shows_curves || keys_plotted(sheet, track))) {
            EditKeying keying = {sheet->playhead.clip, time, track->track.field};
            keys_post(panel, edit_keys_insert(ui_arena(sheet->ui), keying, NULL, 0),
                      &track->track.target, 1);
            base_map_put(&sheet->selected, keys_id(track->channel, time), UINT64_MAX);
        }
    }
    keys_post(panel, (EditCommand){EDIT_END_STEP}, NULL, 0);
}
