/// The commands that the board posts.
#include "editor/hud/board.h"

#include "scene/library.h"

#include <stdlib.h>

static OrrHudElement *new_elements(const Board *board, const BoardPieces *pieces) {
    return BASE_ARENA_NEW(ui_arena(board->panel->ui), OrrHudElement, pieces->count);
}

static OrrEntity *entities_of(const Board *board, const BoardPieces *pieces) {
    OrrEntity *entities = BASE_ARENA_NEW(ui_arena(board->panel->ui), OrrEntity, pieces->count);
    for (size_t i = 0; i < pieces->count; i++) {
        entities[i] = pieces->items[i].entity;
    }
    return entities;
}

/// Canvases may differ in scale, so pieces are compared in the units of the first.
static HudRect common_rect(const BoardPieces *pieces, const EditHudPiece *piece) {
    return hud_rect_scale(piece->rect, piece->scale / pieces->items[0].scale);
}

static OrrHudElement moved(const BoardPieces *pieces, const EditHudPiece *piece,
                           const float by[2]) {
    HudRect rect = piece->rect;
    for (int axis = 0; axis < 2; axis++) {
        rect.at[axis] += by[axis] * pieces->items[0].scale / piece->scale;
    }
    return edit_hud_placed(piece, rect);
}

HudRect board_bounds(const BoardPieces *pieces) {
    HudRect bounds = pieces->items[0].rect;
    BASE_EACH (piece, pieces) {
        HudRect rect = common_rect(pieces, piece);
        for (int axis = 0; axis < 2; axis++) {
            float end = fmaxf(bounds.at[axis] + bounds.size[axis], rect.at[axis] + rect.size[axis]);
            bounds.at[axis] = fminf(bounds.at[axis], rect.at[axis]);
            bounds.size[axis] = end - bounds.at[axis];
        }
    }
    return bounds;
}

static const char *step_name(const Board *board, const char *verb, const BoardPieces *pieces) {
    const Panel *panel = board->panel;
    SceneLabel storage;
    return pieces->count == 1
               ? ui_format(panel->ui, "%s %s", verb,
                           scene_label(panel->world, pieces->items[0].entity, &storage))
               : ui_format(panel->ui, "%s %zu elements", verb, pieces->count);
}

void board_post(Board *board, const char *verb, const BoardPieces *pieces,
                const OrrHudElement *elements, uint64_t gesture) {
    EditCommand command = edit_hud_command(step_name(board, verb, pieces),
                                           entities_of(board, pieces), elements, pieces->count);
    command.gesture = gesture;
    edit_post(board->panel->document, &command);
}

void board_post_move(Board *board, const BoardPieces *pieces, const float by[2], uint64_t gesture) {
    OrrHudElement *elements = new_elements(board, pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        elements[i] = moved(pieces, &pieces->items[i], by);
    }
    board_post(board, "Move", pieces, elements, gesture);
}

OrrEntity board_member(const Board *board, OrrEntity element) {
    const OrrWorld *world = board->panel->world;
    OrrEntity above = orr_entity_parent(world, element);
    while (above.index && !edit_hud_is_node(world, above)) {
        element = above;
        above = orr_entity_parent(world, above);
    }
    return element;
}

void board_post_order(Board *board, const BoardPieces *pieces, WorldPlace place) {
    const Panel *panel = board->panel;
    OrrEntity *members = entities_of(board, pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        members[i] = board_member(board, members[i]);
    }
    OrrEntity first = members[0];
    if (pieces->count == 1 &&
        orr_entity_equal(place.parent, orr_entity_parent(panel->world, first)) &&
        orr_entity_equal(place.before, orr_entity_next_sibling(panel->world, first))) {
        return;
    }
    edit_post(panel->document,
              &(EditCommand){EDIT_REPARENT, .targets = members, .target_count = pieces->count,
                             .parent = place.parent, .before = place.before,
                             .label = step_name(board, "Reorder", pieces)});
}

void board_pin(Board *board, const EditHudPin pins[2], bool stays) {
    const BoardPieces *pieces = &board->selected;
    OrrHudElement *elements = new_elements(board, pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        elements[i] = edit_hud_pinned(&pieces->items[i], pins, stays);
    }
    board_post(board, "Anchor", pieces, elements, 0);
}

void board_align(Board *board, int axis, float share) {
    const BoardPieces *pieces = &board->selected;
    HudRect goal = pieces->count == 1 ? pieces->items[0].room : board_bounds(pieces);
    OrrHudElement *elements = new_elements(board, pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        HudRect rect = common_rect(pieces, &pieces->items[i]);
        float by[2] = {0};
        by[axis] = goal.at[axis] - rect.at[axis] + share * (goal.size[axis] - rect.size[axis]);
        elements[i] = moved(pieces, &pieces->items[i], by);
    }
    board_post(board, "Align", pieces, elements, 0);
}

typedef struct Span {
    float at, size;
    size_t piece;
} Span;

static int compare_spans(const void *first, const void *second) {
    const Span *a = first, *b = second;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : a->piece < b->piece ? -1 : 1;
}

void board_distribute(Board *board, int axis) {
    const BoardPieces *pieces = &board->selected;
    Span *spans = BASE_ARENA_NEW(ui_arena(board->panel->ui), Span, pieces->count);
    HudRect bounds = board_bounds(pieces);
    float spare = bounds.size[axis], at = bounds.at[axis];
    for (size_t i = 0; i < pieces->count; i++) {
        HudRect rect = common_rect(pieces, &pieces->items[i]);
        spans[i] = (Span){rect.at[axis], rect.size[axis], i};
        spare -= rect.size[axis];
    }
    qsort(spans, pieces->count, sizeof *spans, compare_spans);
    OrrHudElement *elements = new_elements(board, pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        float by[2] = {0};
        by[axis] = at - spans[i].at;
        elements[spans[i].piece] = moved(pieces, &pieces->items[spans[i].piece], by);
        at += spans[i].size + spare / (float)(pieces->count - 1);
    }
    board_post(board, "Distribute", pieces, elements, 0);
}
