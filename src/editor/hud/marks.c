/// What is drawn over the interface: outlines, handles, the anchor and guides.
#include "editor/hud/board.h"

#include "scene/library.h"
#include "ui/draw.h"

#define GUIDE_COLOR 0xff5fb0ffu
#define ANCHOR_COLOR UI_COLOR_WARNING
/// From a handle's centre to its edge, and to the farthest point that takes hold of it.
#define HANDLE_RADIUS 3.5f
#define HANDLE_REACH 5.0f
#define ANCHOR_RADIUS 7.0f

const EditHudPiece *board_handled(const Board *board) {
    return board->selected.count == 1 ? board->selected.items : NULL;
}

static UiPoint point_in(UiRect rect, float across, float down) {
    return (UiPoint){rect.x + rect.width * across, rect.y + rect.height * down};
}

/// A whole edge is a handle. Inside a small element the reach shrinks, to leave room to move it.
static int side_at(float start, float size, float place) {
    float inside = fminf(HANDLE_REACH, size / 5);
    return place > start + size - inside ? 1 : place < start + inside ? -1 : 0;
}

bool board_handle_at(const Board *board, UiPoint point, BoardHandle *handle) {
    const EditHudPiece *piece = board_handled(board);
    if (!piece) {
        return false;
    }
    UiRect rect = board_place(board, piece->rect, piece->scale);
    *handle = (BoardHandle){
        {side_at(rect.x, rect.width, point.x), side_at(rect.y, rect.height, point.y)}};
    return ui_rect_contains(ui_rect_inset(rect, -HANDLE_REACH, -HANDLE_REACH), point) &&
           (handle->side[0] || handle->side[1]);
}

/// Fails for an element that its row or column places.
static bool find_anchor(const Board *board, UiPoint *point) {
    const EditHudPiece *piece = board_handled(board);
    if (!piece || piece->line >= 0) {
        return false;
    }
    const float *anchor = piece->element.anchor;
    *point = point_in(board_place(board, piece->room, piece->scale), anchor[0], anchor[1]);
    return true;
}

/// Over its own element the anchor gives way, unless Alt is held, since a drag there is for moving.
bool board_anchor_is_at(const Board *board, UiPoint point) {
    const EditHudPiece *piece = board_handled(board);
    UiPoint anchor;
    return find_anchor(board, &anchor) &&
           hypotf(point.x - anchor.x, point.y - anchor.y) <= ANCHOR_RADIUS + 2 &&
           (ui_modifiers(board->panel->ui) & MOD_ALT ||
            !ui_rect_contains(board_place(board, piece->rect, piece->scale), point));
}

static UiRect whole(UiRect rect) {
    float x = roundf(rect.x), y = roundf(rect.y);
    return (UiRect){x, y, roundf(rect.x + rect.width) - x, roundf(rect.y + rect.height) - y};
}

static void outline(Ui *ui, UiRect rect, UiColor color) {
    ui_draw_outline(ui, ui_rect_inset(whole(rect), -1, -1), color, 0, 1);
}

static void dashed_line(Ui *ui, UiPoint from, UiPoint to, UiColor color) {
    enum { MOST_DASHES = 200 };
    int dashes = (int)fminf(ceilf(hypotf(to.x - from.x, to.y - from.y) / 7), MOST_DASHES);
    UiRect span = {from.x, from.y, to.x - from.x, to.y - from.y};
    for (int i = 0; i < dashes; i++) {
        float start = (float)i / (float)dashes, end = start + 0.55f / (float)dashes;
        ui_draw_line(ui, point_in(span, start, start), point_in(span, end, end), color, 1);
    }
}

/// Text on a coloured ground, `pivot` of the way along it from `at`, which is at its top.
static void badge(Ui *ui, UiPoint at, float pivot, const char *text, UiColor ground) {
    float width = ceilf(ui_text_width(ui, text, UI_FONT_SMALL)) + 10;
    UiRect rect = whole((UiRect){at.x - width * pivot, at.y, width, 16});
    ui_draw_rect(ui, rect, ground, 3);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_WHITE, UI_ALIGN_CENTER});
}

/// Containers are otherwise invisible, and so is whatever has strayed off the screen.
static void draw_outlines(const Board *board) {
    const Panel *panel = board->panel;
    const HudBoxes *boxes = hud_boxes(board->hud);
    UiRect screen = board_screen_rect(board);
    bool shows_all = base_cvar_bool(panel->settings, "outlines");
    for (size_t i = 0; i < boxes->count; i++) {
        const HudBox *box = &boxes->items[i];
        UiRect rect = board_place(board, box->rect, box->scale);
        bool strays = !box->in_line && !ui_rect_contains(screen, ui_rect_center(rect));
        if (edit_selection_has(panel->selection, box->entity)) {
            outline(panel->ui, rect, UI_COLOR_ACCENT);
        } else if (box->canvas != i &&
                   (strays || (shows_all && !edit_hud_draws(panel->world, box->entity)))) {
            outline(panel->ui, rect, ui_color_fade(UI_COLOR_WHITE, 0.18f));
        }
    }
}

static void draw_hovered(const Board *board) {
    const Panel *panel = board->panel;
    const HudBox *box = hud_find(board->hud, board->hovered);
    if (box && !edit_selection_has(panel->selection, box->entity)) {
        UiRect rect = board_place(board, box->rect, box->scale);
        SceneLabel storage;
        outline(panel->ui, rect, ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WHITE, 0.4f));
        badge(panel->ui, (UiPoint){rect.x - 1, rect.y - 19}, 0,
              scene_label(panel->world, box->entity, &storage), UI_COLOR_OVERLAY);
    }
}

static void draw_anchor(const Board *board, const EditHudPiece *piece, UiRect rect) {
    Ui *ui = board->panel->ui;
    UiPoint anchor;
    if (!find_anchor(board, &anchor)) {
        return;
    }
    UiPoint own = point_in(rect, piece->element.anchor[0], piece->element.anchor[1]);
    UiPoint corner = {own.x, anchor.y};
    dashed_line(ui, anchor, corner, ANCHOR_COLOR);
    dashed_line(ui, corner, own, ANCHOR_COLOR);
    ui_draw_disc(ui, own, 2, ANCHOR_COLOR);
    ui_draw_circle(ui, anchor, ANCHOR_RADIUS - 1, UI_COLOR_OVERLAY, 4);
    ui_draw_circle(ui, anchor, ANCHOR_RADIUS - 1, ANCHOR_COLOR, 2);
    ui_report(ui, "Anchor", ui_rect_inset((UiRect){anchor.x, anchor.y}, -1, -1), NULL, 0);
}

static void draw_handles(Ui *ui, UiRect rect) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            bool is_crowded = (column == 1 && rect.width < 28) || (row == 1 && rect.height < 28);
            if (is_crowded || (row == 1 && column == 1)) {
                continue;
            }
            UiPoint at = point_in(rect, (float)column / 2, (float)row / 2);
            UiRect knob =
                whole(ui_rect_inset((UiRect){at.x, at.y}, -HANDLE_RADIUS, -HANDLE_RADIUS));
            ui_draw_rect(ui, knob, UI_COLOR_WHITE, 1.5f);
            ui_draw_outline(ui, knob, UI_COLOR_ACCENT, 1.5f, 1);
        }
    }
}

static void draw_handled(const Board *board, const EditHudPiece *piece) {
    Ui *ui = board->panel->ui;
    const OrrHudElement *element = &piece->element;
    UiRect rect = board_place(board, piece->rect, piece->scale);
    BoardAction action = board->gesture.action;
    const float *numbers = action == BOARD_ANCHOR ? element->anchor : element->offset;
    bool tells_place = board->gesture.number && action != BOARD_RESIZE;
    const char *text = tells_place
                           ? ui_format(ui, "%g, %g", numbers[0], numbers[1])
                           : ui_format(ui, "%.0f × %.0f", piece->rect.size[0], piece->rect.size[1]);
    outline(ui, board_place(board, piece->room, piece->scale), ui_color_fade(ANCHOR_COLOR, 0.3f));
    draw_anchor(board, piece, rect);
    draw_handles(ui, rect);
    badge(ui, (UiPoint){rect.x + rect.width / 2, rect.y + rect.height + 8}, 0.5f, text,
          ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WINDOW, 0.25f));
    ui_report(ui, "Selection", rect, text, UI_STATE_STATIC);
}

static void draw_gesture(const Board *board) {
    Ui *ui = board->panel->ui;
    const BoardGesture *gesture = &board->gesture;
    for (int axis = 0; axis < 2; axis++) {
        const BoardGuide *guide = &gesture->guides[axis];
        if (guide->shows) {
            HudRect line = {0};
            line.at[axis] = guide->at;
            line.at[!axis] = guide->from;
            line.size[!axis] = guide->to - guide->from;
            UiRect rect = board_place(board, line, gesture->pieces.items[0].scale);
            ui_draw_rect(ui, whole(ui_rect_inset(rect, -0.5f, -0.5f)), GUIDE_COLOR, 0);
        }
    }
    if (gesture->action == BOARD_REORDER) {
        ui_draw_rect(ui, gesture->slot, GUIDE_COLOR, 1.5f);
    } else if (gesture->action == BOARD_MARQUEE && ui_mouse(ui)->dragged[MOUSE_LEFT]) {
        ui_draw_rect(ui, board_marquee(board), ui_color_fade(UI_COLOR_ACCENT, 0.15f), 0);
        ui_draw_outline(ui, board_marquee(board), UI_COLOR_ACCENT, 0, 1);
    }
}

static void draw_caption(const Board *board) {
    const Panel *panel = board->panel;
    UiRect screen = board_screen_rect(board);
    UiRect line = {screen.x, screen.y - 20, fmaxf(screen.width, 200), 18};
    OrrEntity active = edit_selection_active(panel->selection);
    const SceneShown *shown = orr_entity_get(panel->world, active, SCENE_SHOWN);
    outline(panel->ui, screen, UI_COLOR_BORDER);
    ui_draw_text(panel->ui, line,
                 ui_format(panel->ui, "%.0f × %.0f", board->screen[0], board->screen[1]),
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    if (shown && !shown->shown && hud_find(board->hud, active)) {
        ui_draw_text(panel->ui, line, "Hidden: it shows here while selected",
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_WARNING, UI_ALIGN_RIGHT});
    }
}

void board_draw_marks(const Board *board) {
    Ui *ui = board->panel->ui;
    ui_push_clip(ui, board->rect);
    draw_caption(board);
    draw_outlines(board);
    draw_hovered(board);
    if (board_handled(board)) {
        draw_handled(board, board_handled(board));
    }
    draw_gesture(board);
    ui_pop_clip(ui);
}
