/// What presses, releases and keys mean on the board.
#include "editor/hud/board.h"

/// The zoom grows by this factor for a notch of the wheel.
#define ZOOM_A_NOTCH 1.2f

static void select_nodes(Board *board, EditSelectMode mode, const OrrEntity *nodes, size_t count) {
    const Panel *panel = board->panel;
    edit_selection_change(panel->selection, mode, nodes, count);
    editor_reveal(panel->editor, count == 1 ? nodes[0] : ORR_NO_ENTITY);
    board_lay_out(board);
}

static void begin(Board *board, BoardAction action) {
    BoardGesture *gesture = &board->gesture;
    gesture->action = action;
    gesture->pieces.count = 0;
    BASE_EACH (piece, &board->selected) {
        base_array_push(&gesture->pieces, *piece);
    }
}

static void finish(Board *board, EditKind how) {
    BoardGesture *gesture = &board->gesture;
    if (gesture->number) {
        edit_post(board->panel->document, &(EditCommand){how, .gesture = gesture->number});
    }
    *gesture = (BoardGesture){.pieces = gesture->pieces};
}

void board_end_gesture(Board *board) {
    finish(board, EDIT_END_GESTURE);
}

// The pointer

/// Whether they are all siblings in one row or column.
static bool share_a_line(const Board *board, const BoardPieces *pieces) {
    const OrrWorld *world = board->panel->world;
    OrrEntity parent = orr_entity_parent(world, board_member(board, pieces->items[0].entity));
    bool share = true;
    BASE_EACH (piece, pieces) {
        share =
            share && piece->line >= 0 &&
            orr_entity_equal(orr_entity_parent(world, board_member(board, piece->entity)), parent);
    }
    return share;
}

/// Whether a drag from there takes the selection: the point is in it, and nothing else is in front.
static bool is_on_selection(const Board *board, UiPoint point) {
    const HudBox *front = hud_find(board->hud, board->hovered);
    bool is_on = false;
    BASE_EACH (piece, &board->selected) {
        const HudBox *box = hud_find(board->hud, piece->entity);
        is_on = is_on || (ui_rect_contains(board_place(board, piece->rect, piece->scale), point) &&
                          (!front || front < hud_boxes(board->hud)->items + box->end));
    }
    return is_on;
}

static void press(Board *board, UiPoint point) {
    const Panel *panel = board->panel;
    BoardGesture *gesture = &board->gesture;
    board_end_gesture(board);
    if (ui_key_down(panel->ui, KEY_SPACE)) {
        gesture->action = BOARD_PAN;
        return;
    }
    gesture->pressed = board->hovered;
    if (board_handle_at(board, point, &gesture->handle)) {
        begin(board, BOARD_RESIZE);
        return;
    }
    if (board_anchor_is_at(board, point)) {
        begin(board, BOARD_ANCHOR);
        return;
    }
    bool holds = is_on_selection(board, point);
    if (!holds && editor_select_mode(board->panel->ui) == EDIT_SELECT_REPLACE &&
        edit_hud_draws(panel->world, board->hovered)) {
        select_nodes(board, EDIT_SELECT_REPLACE, &gesture->pressed, 1);
        holds = board->selected.count;
    }
    begin(board, !holds                                  ? BOARD_MARQUEE
                 : share_a_line(board, &board->selected) ? BOARD_REORDER
                                                         : BOARD_MOVE);
}

UiRect board_marquee(const Board *board) {
    const UiMouse *mouse = ui_mouse(board->panel->ui);
    UiPoint a = mouse->pressed_at[MOUSE_LEFT], b = mouse->position;
    return (UiRect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

/// Takes the topmost of the elements that lie wholly inside.
static void select_within(Board *board, UiRect marquee) {
    const HudBoxes *boxes = hud_boxes(board->hud);
    EntityArray nodes = {0};
    for (size_t i = 0; i < boxes->count;) {
        const HudBox *box = &boxes->items[i];
        UiRect rect = board_place(board, box->rect, box->scale);
        if (box->canvas != i && ui_rect_contains(marquee, (UiPoint){rect.x, rect.y}) &&
            ui_rect_contains(marquee, (UiPoint){rect.x + rect.width, rect.y + rect.height}) &&
            !orr_entity_get(board->panel->world, box->entity, SCENE_LOCKED)) {
            base_array_push(&nodes, box->entity);
            i = box->end;
        } else {
            i++;
        }
    }
    select_nodes(board, editor_select_mode(board->panel->ui), nodes.items, nodes.count);
    base_array_free(&nodes);
}

static void release(Board *board, bool dragged) {
    const BoardGesture *gesture = &board->gesture;
    BoardAction action = gesture->action;
    if (dragged && action == BOARD_MARQUEE) {
        select_within(board, board_marquee(board));
    } else if (dragged && action == BOARD_REORDER && gesture->place.parent.index) {
        board_post_order(board, &gesture->pieces, gesture->place);
    } else if (!dragged && action != BOARD_PAN && action != BOARD_IDLE && action != BOARD_RESIZE) {
        select_nodes(board, editor_select_mode(board->panel->ui), &gesture->pressed,
                     gesture->pressed.index != 0);
    }
    board_end_gesture(board);
}

static Cursor cursor_for(BoardHandle handle) {
    int slope = handle.side[0] * handle.side[1];
    return slope ? (slope > 0 ? CURSOR_RESIZE_FALLING : CURSOR_RESIZE_RISING)
                 : (handle.side[0] ? CURSOR_RESIZE_X : CURSOR_RESIZE_Y);
}

static void advise(const Board *board, UiPoint point) {
    const Panel *panel = board->panel;
    BoardAction action = board->gesture.action;
    BoardHandle handle = board->gesture.handle;
    const char *hint = "Click: select    Drag: move    Double-click: edit text    Wheel: zoom    "
                       "Middle drag: pan    Esc: select parent";
    if (action == BOARD_RESIZE || (!action && board_handle_at(board, point, &handle))) {
        ui_set_mouse_cursor(panel->ui, cursor_for(handle));
        hint = "Drag: resize    Shift: keep the shape    Ctrl: toggle snapping    Esc: cancel";
    } else if (action == BOARD_ANCHOR || (!action && board_anchor_is_at(board, point))) {
        ui_set_mouse_cursor(panel->ui, CURSOR_CROSSHAIR);
        hint = "Drag: choose the point of its parent that it follows    Ctrl: don't snap";
    } else if (action == BOARD_MOVE) {
        hint = "Shift: along one axis    Ctrl: toggle snapping    Esc: cancel";
    } else if (action == BOARD_REORDER) {
        hint = "Its row or column places it, so dragging changes the order, or takes it to another "
               "   Esc: cancel";
    }
    editor_set_hint(panel->editor, hint);
}

static void take_pointer(Board *board, UiItem item) {
    Ui *ui = board->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    BoardGesture *gesture = &board->gesture;
    bool is_left = item.button == MOUSE_LEFT;
    if (item.double_clicked &&
        orr_entity_get(board->panel->world, board->hovered, SCENE_HUD_LABEL)) {
        board_edit_caption(board, board->hovered);
    } else if (item.pressed) {
        press(board, mouse->position);
    } else if (item.held && (!is_left || gesture->action == BOARD_PAN)) {
        board->pan = (UiPoint){board->pan.x + mouse->delta.x, board->pan.y + mouse->delta.y};
        board->is_free = board->is_free || mouse->dragged[item.button];
    } else if (item.held && mouse->dragged[MOUSE_LEFT] &&
               (mouse->delta.x != 0 || mouse->delta.y != 0)) {
        board_drag(board);
    }
    if (item.released && is_left) {
        release(board, mouse->dragged[MOUSE_LEFT]);
    } else if (item.right_clicked && board->hovered.index &&
               !is_on_selection(board, mouse->position)) {
        select_nodes(board, EDIT_SELECT_REPLACE, &board->hovered, 1);
    }
    float notches = ui_take_wheel(ui);
    if (notches != 0 && !gesture->action) {
        board_zoom(board, board->zoom * powf(ZOOM_A_NOTCH, notches), mouse->position);
    }
    if (item.hovered || item.held) {
        advise(board, mouse->position);
    }
}

// Keys

/// Along its row or column, an element changes places with its neighbour.
static void step_in_line(Board *board, float way) {
    const OrrWorld *world = board->panel->world;
    const BoardPieces *pieces = &board->selected;
    OrrEntity first = board_member(board, pieces->items[0].entity);
    OrrEntity last = board_member(board, base_array_last(pieces).entity);
    OrrEntity neighbour =
        way < 0 ? orr_entity_previous_sibling(world, first) : orr_entity_next_sibling(world, last);
    if (neighbour.index) {
        OrrEntity before = way < 0 ? neighbour : orr_entity_next_sibling(world, neighbour);
        board_post_order(board, pieces, (WorldPlace){orr_entity_parent(world, neighbour), before});
    }
}

static void nudge(Board *board, int axis, float way) {
    if (!ui_key_is_repeat(board->panel->ui)) {
        board_end_gesture(board);
    }
    if (axis == board->selected.items[0].line && share_a_line(board, &board->selected)) {
        step_in_line(board, way);
        return;
    }
    float by[2] = {0};
    by[axis] = way;
    board->gesture.action = BOARD_NUDGE;
    board_post_move(board, &board->selected, by, board_gesture_number(board));
}

/// A key that is held down makes one step.
static void take_arrows(Board *board) {
    Ui *ui = board->panel->ui;
    bool any_down = false;
    for (Key key = KEY_LEFT; key <= KEY_DOWN; key++) {
        float far = ui_take_key(ui, key) ? 1 : ui_take_key(ui, MOD_SHIFT | key) ? 10 : 0;
        if (far > 0 && board->selected.count) {
            nudge(board, key >= KEY_UP, key == KEY_LEFT || key == KEY_UP ? -far : far);
        }
        any_down = any_down || ui_key_down(ui, key);
    }
    if (board->gesture.action == BOARD_NUDGE && !any_down) {
        board_end_gesture(board);
    }
}

/// The Scene view's shortcuts mean the same here.
static void take_framing_keys(Board *board) {
    const Panel *panel = board->panel;
    Chord all = editor_shortcut(panel->editor, "frame-all");
    Chord selection = editor_shortcut(panel->editor, "frame-selection");
    if (all && ui_take_key(panel->ui, all)) {
        board->is_free = false;
    } else if (selection && ui_take_key(panel->ui, selection)) {
        board_frame_selection(board);
    }
}

static void select_parent(Board *board) {
    const Panel *panel = board->panel;
    OrrEntity member = board_member(board, edit_selection_active(panel->selection));
    OrrEntity parent = orr_entity_parent(panel->world, member);
    select_nodes(board, EDIT_SELECT_REPLACE, &parent, parent.index != 0);
}

void board_take_input(Board *board, UiItem item) {
    Ui *ui = board->panel->ui;
    BoardAction action = board->gesture.action;
    bool is_dragging = action != BOARD_IDLE && action != BOARD_NUDGE;
    board->hovered =
        item.hovered && !is_dragging ? board_pick(board, ui_mouse(ui)->position) : ORR_NO_ENTITY;
    if (ui_take_key(ui, KEY_ESCAPE) ||
        (is_dragging && ui_take_key(ui, KEY_ESCAPE | ui_modifiers(ui)))) {
        if (is_dragging) {
            finish(board, EDIT_CANCEL_GESTURE);
        } else {
            select_parent(board);
        }
    } else if (!is_dragging) {
        take_arrows(board);
        take_framing_keys(board);
    } else if (!item.held && !item.released) {
        board_end_gesture(board); // Something else took the mouse.
    }
    take_pointer(board, item);
}
