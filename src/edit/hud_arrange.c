#include "edit/hud_arrange.h"

#include "edit/action.h"
#include "edit/hud.h"

#include <string.h>

const HudBox *edit_hud_pick(const OrrWorld *world, const Hud *hud, const float pixel[2]) {
    const HudBoxes *boxes = hud_boxes(hud);
    const HudBox *holder = NULL;
    for (size_t i = boxes->count; i-- > 0;) {
        const HudBox *box = &boxes->items[i];
        if (box->canvas == i || !hud_rect_holds(hud_rect_scale(box->rect, box->scale), pixel) ||
            !hud_rect_holds(hud_rect_scale(box->clip, box->scale), pixel) ||
            orr_entity_get(world, box->entity, SCENE_LOCKED)) {
            continue;
        }
        if (edit_hud_draws(world, box->entity)) {
            return box;
        }
        holder = holder ? holder : box;
    }
    return holder;
}

bool edit_hud_piece(const OrrWorld *world, const Hud *hud, OrrEntity entity, EditHudPiece *piece) {
    const HudBox *box = hud_find(hud, entity);
    const OrrHudElement *element = orr_entity_get(world, entity, SCENE_HUD_ELEMENT);
    if (!box || !element || orr_entity_get(world, entity, SCENE_HUD_CANVAS) ||
        orr_entity_get(world, entity, SCENE_LOCKED)) {
        return false;
    }
    const HudBox *parent = &hud_boxes(hud)->items[box->parent];
    const OrrHudLayout *layout = orr_entity_get(world, parent->entity, SCENE_HUD_LAYOUT);
    int line = box->in_line && layout ? layout->direction == ORR_HUD_COLUMN : -1;
    *piece = (EditHudPiece){entity, *element, box->rect, parent->content, box->scale, line};
    return true;
}

/// Keeps the noise of sums out of the file, and gives no negative zero.
static float tidy(float value) {
    return roundf(value * 100) / 100 + 0.0f;
}

/// Works out the size and offset that go with the element's anchor and fill. It goes by
/// differences, so scrolling plays no part.
static void solve(const EditHudPiece *piece, HudRect rect, int axis, OrrHudElement *element) {
    const OrrHudElement *old = &piece->element;
    float room = piece->room.size[axis], was = piece->rect.size[axis], size = rect.size[axis];
    bool is_resized = fabsf(size - was) > 0.001f;
    if (axis == piece->line) {
        element->fill[axis] = is_resized ? 0 : element->fill[axis];
        element->size[axis] = is_resized ? tidy(size) : element->size[axis];
        return;
    }
    if (is_resized || element->fill[axis] != old->fill[axis]) {
        element->size[axis] = tidy(size - element->fill[axis] * room);
    }
    float shift = rect.at[axis] - piece->rect.at[axis] + old->anchor[axis] * (room - was) -
                  element->anchor[axis] * (room - size);
    element->offset[axis] = shift == 0 ? old->offset[axis] : tidy(old->offset[axis] + shift);
}

OrrHudElement edit_hud_placed(const EditHudPiece *piece, HudRect rect) {
    OrrHudElement element = piece->element;
    for (int axis = 0; axis < 2; axis++) {
        solve(piece, rect, axis, &element);
    }
    return element;
}

OrrHudElement edit_hud_anchored(const EditHudPiece *piece, const float anchor[2]) {
    OrrHudElement element = piece->element;
    for (int axis = 0; axis < 2; axis++) {
        element.anchor[axis] = axis == piece->line ? element.anchor[axis] : tidy(anchor[axis]);
        solve(piece, piece->rect, axis, &element);
    }
    return element;
}

EditHudPin edit_hud_pin_of(const OrrHudElement *element, int axis) {
    float halves = 2 * element->anchor[axis];
    if (element->fill[axis] != 0) {
        return element->fill[axis] == 1 ? EDIT_PIN_STRETCH : EDIT_PIN_OTHER;
    }
    return halves == 0 || halves == 1 || halves == 2 ? (EditHudPin)halves : EDIT_PIN_OTHER;
}

OrrHudElement edit_hud_pinned(const EditHudPiece *piece, const EditHudPin pins[2], bool stays) {
    OrrHudElement element = piece->element;
    for (int axis = 0; axis < 2; axis++) {
        bool stretches = pins[axis] == EDIT_PIN_STRETCH;
        if (pins[axis] == EDIT_PIN_OTHER) {
            continue;
        }
        element.anchor[axis] = stretches ? 0.5f : (float)pins[axis] / 2;
        element.fill[axis] = stretches;
        solve(piece, piece->rect, axis, &element);
        if (!stays) {
            element.offset[axis] = 0;
            element.size[axis] = stretches ? 0 : element.size[axis];
        }
    }
    return element;
}

static bool is_finite(const OrrHudElement *element) {
    float sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        sum += element->anchor[axis] + element->offset[axis] + element->size[axis];
    }
    return isfinite(sum);
}

static bool run_arrange(EditAction *action) {
    const EditCommand *command = action->command;
    const OrrHudElement *elements = command->value;
    for (size_t i = 0; i < command->target_count; i++) {
        OrrEntity target = command->targets[i];
        const OrrHudElement *old = orr_entity_get(action->world, target, SCENE_HUD_ELEMENT);
        if (!old) {
            continue;
        }
        if (!is_finite(&elements[i])) {
            return edit_refuse(action->world, target, action->error, "can't go that far");
        }
        // The rest is left as it is now, since a running game may be fading the element.
        OrrHudElement element;
        memcpy(&element, old, sizeof element);
        memcpy(&element, &elements[i], offsetof(OrrHudElement, opacity));
        orr_entity_set(action->world, target, SCENE_HUD_ELEMENT, &element);
    }
    return true;
}

EditCommand edit_hud_command(const char *label, const OrrEntity *targets,
                             const OrrHudElement *elements, size_t count) {
    static const EditOperation arrange = {"Arrange", run_arrange, .needs_targets = true};
    return (EditCommand){EDIT_OPERATE,          .targets = targets,
                         .target_count = count, .operation = &arrange,
                         .value = elements,     .value_size = count * sizeof *elements,
                         .label = label};
}
