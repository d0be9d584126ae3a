/// Edges and middles draw each other from a few points away, and the grid takes what is left.
#include "editor/hud/board.h"

/// In points, so it is the same at any zoom.
#define REACH 5.0f

typedef struct Search {
    HudRect rect;
    int axis, side;
    float best; ///< The shortest way to a line so far. It starts as the reach.
    BoardGuide guide;
} Search;

/// Lines are numbered -1 for the start, 0 for the middle and 1 for the end.
static float line_of(HudRect rect, int axis, int line) {
    return rect.at[axis] + rect.size[axis] * (float)(line + 1) / 2;
}

static void try_line(Search *search, int own, HudRect other, int theirs) {
    int axis = search->axis, across = !axis;
    float at = line_of(other, axis, theirs), way = at - line_of(search->rect, axis, own);
    if (fabsf(way) < fabsf(search->best)) {
        search->best = way;
        search->guide =
            (BoardGuide){true, at, fminf(other.at[across], search->rect.at[across]),
                         fmaxf(line_of(other, across, 1), line_of(search->rect, across, 1))};
    }
}

/// Something that is moved meets a middle only with its own.
static void try_rect(Search *search, HudRect other) {
    for (int theirs = -1; theirs <= 1; theirs++) {
        for (int own = -1; own <= 1; own++) {
            if (search->side ? own == search->side : !own == !theirs) {
                try_line(search, own, other, theirs);
            }
        }
    }
}

static void try_siblings(const Board *board, Search *search, const HudBox *own) {
    const HudBox *boxes = hud_boxes(board->hud)->items;
    for (uint32_t i = own->parent + 1; i < boxes[own->parent].end; i = boxes[i].end) {
        if (!edit_selection_has(board->panel->selection, boxes[i].entity)) {
            try_rect(search, boxes[i].rect);
        }
    }
}

float board_snap(Board *board, HudRect rect, int axis, int side) {
    const Panel *panel = board->panel;
    const EditHudPiece *piece = &board->gesture.pieces.items[0];
    const HudBox *box = hud_find(board->hud, piece->entity);
    bool snaps = base_cvar_bool(panel->settings, "snap") != !!(ui_modifiers(panel->ui) & MOD_CTRL);
    Search search = {rect, axis, side, REACH / board_points_per_unit(board, piece->scale)};
    // Siblings in a line give way as it grows, so they are nothing to aim for.
    if (snaps && box && axis != piece->line) {
        try_rect(&search, piece->room);
        try_siblings(board, &search, box);
    }
    board->gesture.guides[axis] = search.guide;
    if (search.guide.shows) {
        return search.best;
    }
    float step = snaps ? base_cvar_float(panel->preferences, "ui_board.grid") : 1;
    if (side) {
        return (float)side * (roundf(rect.size[axis] / step) * step - rect.size[axis]);
    }
    // It is the offset that is made round, since that is the number which the user sees.
    float offset =
        piece->element.offset[axis] + rect.at[axis] - board_bounds(&board->gesture.pieces).at[axis];
    return roundf(offset / step) * step - offset;
}
