/// The Game UI panel: a board that shows the game's screen, on which its interface is arranged.
/// See docs/game-ui-editing.md.
#pragma once

#include "edit/hud.h"
#include "edit/hud_arrange.h"
#include "editor/panel.h"
#include "render/hud.h"
#include "world/delta.h"

#define BOARD_PANEL_NAME "Game UI"

typedef BASE_ARRAY(EditHudPiece) BoardPieces;

/// Which edges of a rectangle something takes hold of: for each axis -1, 1, or 0 for neither.
typedef struct BoardHandle {
    int side[2];
} BoardHandle;

typedef enum BoardAction {
    BOARD_IDLE,
    BOARD_PAN,
    BOARD_MARQUEE,
    BOARD_MOVE,
    BOARD_REORDER, ///< Within a row or a column, or into another.
    BOARD_RESIZE,
    BOARD_ANCHOR,
    BOARD_NUDGE,
} BoardAction;

/// A line that something has snapped to, in canvas units.
typedef struct BoardGuide {
    bool shows;
    float at, from, to;
} BoardGuide;

typedef struct BoardGesture {
    BoardAction action;
    uint64_t number;    ///< For its commands. Zero until it has posted one.
    BoardPieces pieces; ///< As they were when it began.
    BoardHandle handle;
    OrrEntity pressed; ///< What a click would select.
    BoardGuide guides[2];
    WorldPlace place; ///< Where a reordering would end.
    UiRect slot;      ///< The mark for that.
} BoardGesture;

typedef struct Board {
    Panel *panel;
    Hud *hud;
    RenderHud *overlay;
    RenderView *scenery; ///< NULL until the scene is shown behind.

    UiRect rect;
    float screen[2]; ///< The size of the game's, in its pixels.
    UiPoint pan;     ///< From the top left of `rect` to that of the screen.
    float zoom;      ///< Points to one of the game's pixels.
    bool is_free;    ///< It has been moved by hand, so it no longer keeps the screen fitted.

    BoardPieces selected; ///< The topmost that can be arranged, as of this frame.
    OrrEntity hovered;
    BoardGesture gesture;
    uint64_t gesture_count;

    OrrEntity captioned; ///< Whose text is being typed.
    Buffer caption;
    OrrEntity followed; ///< The active node, as last seen.
    bool came_forward;  ///< By itself, in front of the Scene panel.
    bool is_new;        ///< Its document has only just opened.
} Board;

// view.c

/// The choices of the setting "screen". The last takes "width" and "height".
extern const char *const board_screen_names[];
enum { BOARD_CUSTOM_SCREEN = 7 };

/// Lays the interface out for the present size and zoom, and fills in `selected`.
void board_lay_out(Board *board);
void board_show(Board *board);
/// Keeps `point` where it is.
void board_zoom(Board *board, float zoom, UiPoint point);
void board_frame_selection(Board *board);
UiRect board_screen_rect(const Board *board);
/// From canvas units to the editor's points. `scale` is that of a box or a piece.
UiRect board_place(const Board *board, HudRect rect, float scale);
float board_points_per_unit(const Board *board, float scale);
/// The element that a click there would take, or none.
OrrEntity board_pick(const Board *board, UiPoint point);

// arrange.c

/// The rectangle round them all, in the units of the first.
HudRect board_bounds(const BoardPieces *pieces);
/// Posts one element for each piece. A `gesture` of zero is a step by itself.
void board_post(Board *board, const char *verb, const BoardPieces *pieces,
                const OrrHudElement *elements, uint64_t gesture);
/// `by` is in the units of the first.
void board_post_move(Board *board, const BoardPieces *pieces, const float by[2], uint64_t gesture);
/// The child of the element's container that is it, or holds it as a prefab's instance does.
OrrEntity board_member(const Board *board, OrrEntity element);
void board_post_order(Board *board, const BoardPieces *pieces, WorldPlace place);
void board_pin(Board *board, const EditHudPin pins[2], bool stays);
/// Lines the selection up, or one element with its parent. `share` is 0 for the left or top edges.
void board_align(Board *board, int axis, float share);
/// Evens out the gaps between three or more.
void board_distribute(Board *board, int axis);

// snap.c

/// How much farther the gesture's `rect` should go along an axis, so that one of its lines meets
/// one of its parent's or siblings', or else the grid. `side` is the edge that moves, or 0 for all.
float board_snap(Board *board, HudRect rect, int axis, int side);

// gesture.c

/// Takes the mouse and keys. `item` covers the board.
void board_take_input(Board *board, UiItem item);
/// Keeps what the gesture has done.
void board_end_gesture(Board *board);
UiRect board_marquee(const Board *board);

// drag.c

/// Carries the gesture to the pointer.
void board_drag(Board *board);
/// The gesture's number, which this takes if it has none.
uint64_t board_gesture_number(Board *board);

// drop.c

/// The board must be the last item.
void board_accept_drops(Board *board);

// marks.c

/// The one selected element, which has handles, or NULL.
const EditHudPiece *board_handled(const Board *board);
bool board_handle_at(const Board *board, UiPoint point, BoardHandle *handle);
bool board_anchor_is_at(const Board *board, UiPoint point);
void board_draw_marks(const Board *board);

// toolbar.c

void board_toolbar(Board *board);
/// Opens a field for the text of a label, under the pointer.
void board_edit_caption(Board *board, OrrEntity label);
/// Builds that field and the context menu. The board must be the last item.
void board_popups(Board *board);
