/// What each kind of drag does. It starts from the pieces as they were, so no error builds up.
#include "editor/hud/board.h"

#include "base/hash.h"
#include "base/math.h"

#include <string.h>

/// How near an anchor comes to a side or the middle before it jumps there, in points.
#define ANCHOR_REACH 10.0f
#define LINE_RIM 4.0f

uint64_t board_gesture_number(Board *board) {
    if (!board->gesture.number) {
        board->gesture.number = base_hash_mix((uintptr_t)board + ++board->gesture_count) | 1;
    }
    return board->gesture.number;
}

/// Since the press, in the units of the first piece.
static vec2s travel_of(const Board *board) {
    const UiMouse *mouse = ui_mouse(board->panel->ui);
    UiPoint start = mouse->pressed_at[MOUSE_LEFT];
    return glms_vec2_divs((vec2s){{mouse->position.x - start.x, mouse->position.y - start.y}},
                          board_points_per_unit(board, board->gesture.pieces.items[0].scale));
}

static bool is_shift_held(const Board *board) {
    return ui_modifiers(board->panel->ui) & MOD_SHIFT;
}

static void move(Board *board) {
    const BoardPieces *pieces = &board->gesture.pieces;
    vec2s by = travel_of(board);
    int held_axis = is_shift_held(board) ? fabsf(by.x) > fabsf(by.y) : -1;
    HudRect rect = board_bounds(pieces);
    for (int axis = 0; axis < 2; axis++) {
        by.raw[axis] = axis == held_axis ? 0 : by.raw[axis];
        rect.at[axis] += by.raw[axis];
    }
    for (int axis = 0; axis < 2; axis++) {
        by.raw[axis] += axis == held_axis ? 0 : board_snap(board, rect, axis, 0);
    }
    board_post_move(board, pieces, by.raw, board_gesture_number(board));
}

/// The other edge stays, and it never turns inside out.
static void set_size(HudRect *rect, int axis, int side, float size) {
    size = fmaxf(size, 1);
    rect->at[axis] += side < 0 ? rect->size[axis] - size : 0;
    rect->size[axis] = size;
}

static void resize(Board *board) {
    BoardGesture *gesture = &board->gesture;
    const EditHudPiece *piece = &gesture->pieces.items[0];
    const int *sides = gesture->handle.side;
    vec2s by = travel_of(board);
    HudRect rect = piece->rect;
    for (int axis = 0; axis < 2; axis++) {
        int side = sides[axis];
        if (side) {
            set_size(&rect, axis, side, rect.size[axis] + (float)side * by.raw[axis]);
            set_size(&rect, axis, side,
                     rect.size[axis] + (float)side * board_snap(board, rect, axis, side));
        }
    }
    const float *old = piece->rect.size;
    if (is_shift_held(board) && old[0] > 0 && old[1] > 0) {
        int led = !sides[1] || (sides[0] && rect.size[0] / old[0] > rect.size[1] / old[1]);
        set_size(&rect, led, sides[led], old[led] * rect.size[!led] / old[!led]);
        gesture->guides[led].shows = false;
    }
    OrrHudElement element = edit_hud_placed(piece, rect);
    board_post(board, "Resize", &gesture->pieces, &element, board_gesture_number(board));
}

static void move_anchor(Board *board) {
    const EditHudPiece *piece = &board->gesture.pieces.items[0];
    float reach = ANCHOR_REACH / board_points_per_unit(board, piece->scale);
    bool snaps = !(ui_modifiers(board->panel->ui) & MOD_CTRL);
    vec2s anchor = travel_of(board);
    for (int axis = 0; axis < 2; axis++) {
        float room = fmaxf(piece->room.size[axis], 1);
        float free = glm_clamp_zo(piece->element.anchor[axis] + anchor.raw[axis] / room);
        float half = roundf(free * 2) / 2;
        anchor.raw[axis] = snaps && fabsf(half - free) * room < reach ? half : free;
    }
    OrrHudElement element = edit_hud_anchored(piece, anchor.raw);
    board_post(board, "Anchor", &board->gesture.pieces, &element, board_gesture_number(board));
}

/// The axis of a row or a column, or -1.
static int line_of(const Board *board, const HudBox *box) {
    const OrrHudLayout *layout = orr_entity_get(board->panel->world, box->entity, SCENE_HUD_LAYOUT);
    return layout && layout->direction != ORR_HUD_FREE ? layout->direction == ORR_HUD_COLUMN : -1;
}

/// The frontmost row or column under the pointer that isn't being dragged, or else `home`. Near its
/// edges one gives way to its parent, or nothing could be put beside it.
static const HudBox *find_line(const Board *board, const HudBox *home) {
    const Panel *panel = board->panel;
    const HudBoxes *boxes = hud_boxes(board->hud);
    UiPoint mouse = ui_mouse(panel->ui)->position;
    const HudBox *found = home;
    for (size_t i = 0; i < boxes->count;) {
        const HudBox *box = &boxes->items[i];
        float rim = box->in_line && box != home ? LINE_RIM : 0;
        bool is_dragged = box->canvas != i && edit_selection_has(panel->selection, box->entity);
        if (!is_dragged && line_of(board, box) >= 0 &&
            ui_rect_contains(ui_rect_inset(board_place(board, box->rect, box->scale), rim, rim),
                             mouse) &&
            ui_rect_contains(board_place(board, box->clip, box->scale), mouse)) {
            found = box;
        }
        i = is_dragged ? box->end : i + 1;
    }
    return found;
}

/// Only marks the place: the order changes when the button comes up.
static void reorder(Board *board) {
    BoardGesture *gesture = &board->gesture;
    const Panel *panel = board->panel;
    const HudBox *boxes = hud_boxes(board->hud)->items;
    const HudBox *own = hud_find(board->hud, gesture->pieces.items[0].entity);
    if (!own) {
        return;
    }
    const HudBox *line = find_line(board, &boxes[own->parent]);
    int axis = line_of(board, line) == 1;
    UiRect screen = board_screen_rect(board);
    UiPoint mouse = ui_mouse(panel->ui)->position;
    float pointer = (axis ? mouse.y - screen.y : mouse.x - screen.x) /
                    board_points_per_unit(board, line->scale);
    HudRect slot = line->content;
    slot.size[axis] = 0;
    gesture->place = (WorldPlace){line->entity};
    for (size_t i = line - boxes + 1; i < line->end; i = boxes[i].end) {
        HudRect rect = boxes[i].rect;
        if (pointer < rect.at[axis] + rect.size[axis] / 2 &&
            !edit_selection_has(panel->selection, boxes[i].entity)) {
            slot.at[axis] = (slot.at[axis] + rect.at[axis]) / 2;
            gesture->place.before = board_member(board, boxes[i].entity);
            break;
        }
        slot.at[axis] = rect.at[axis] + rect.size[axis];
    }
    gesture->slot = ui_rect_inset(board_place(board, slot, line->scale), -1.5f, -1.5f);
}

void board_drag(Board *board) {
    memset(board->gesture.guides, 0, sizeof board->gesture.guides);
    switch (board->gesture.action) {
    case BOARD_MOVE:
        move(board);
        break;
    case BOARD_RESIZE:
        resize(board);
        break;
    case BOARD_ANCHOR:
        move_anchor(board);
        break;
    case BOARD_REORDER:
        reorder(board);
        break;
    case BOARD_IDLE:
    case BOARD_PAN:
    case BOARD_MARQUEE:
    case BOARD_NUDGE:
        break;
    }
}
