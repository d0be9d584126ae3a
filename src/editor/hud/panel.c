/// The Game UI panel's life and settings.
#include "editor/hud/board.h"

#include "edit/mirror.h"
#include "editor/play/play.h"
#include "scene/library.h"
#include "ui/dock.h"
#include "ui/widgets.h"

static void create(Panel *panel) {
    *(Board *)panel->state = (Board){.panel = panel, .zoom = 1};
}

static void open_document(Panel *panel) {
    Board *board = panel->state;
    board->hud = hud_create(panel->world, panel->project);
    board->overlay = render_hud_create(panel->renderer);
    board->followed = edit_selection_active(panel->selection);
    board->is_new = !play_is_switching(panel->editor);
}

static void close_document(Panel *panel) {
    Board *board = panel->state;
    render_view_destroy(board->scenery);
    render_hud_destroy(board->overlay);
    hud_destroy(board->hud);
    base_array_free(&board->selected);
    base_array_free(&board->gesture.pieces);
    base_buffer_free(&board->caption);
    *board = (Board){.panel = panel,
                     .screen = {board->screen[0], board->screen[1]},
                     .pan = board->pan,
                     .zoom = board->zoom,
                     .is_free = board->is_free && play_is_switching(panel->editor),
                     .gesture_count = board->gesture_count,
                     .came_forward = board->came_forward};
}

/// The board comes in front of a Scene panel, which has nothing to show of an interface, and
/// gives way to it again.
static void take_turn(Board *board, bool is_wanted) {
    const Panel *panel = board->panel;
    const Dock *dock = editor_dock(panel->editor);
    if (!is_wanted && board->came_forward) {
        editor_raise_panel(panel->editor, "Scene");
    } else if (is_wanted && !ui_dock_is_visible(dock, panel->name) &&
               ui_dock_is_visible(dock, "Scene")) {
        editor_raise_panel(panel->editor, panel->name);
        board->came_forward = true;
    }
}

/// A canvas, an element, or an instance of a prefab of those.
static bool is_interface(const OrrWorld *world, OrrEntity node) {
    bool is_instance = orr_entity_get(world, node, SCENE_PREFAB_INSTANCE);
    return edit_hud_is_node(world, is_instance ? orr_entity_first_child(world, node) : node);
}

static bool is_all_interface(const OrrWorld *world) {
    OrrEntity first = orr_entity_first_child(world, scene_active(world)), node = first;
    while (is_interface(world, node)) {
        node = orr_entity_next_sibling(world, node);
    }
    return first.index && !node.index;
}

static void follow_user(Board *board) {
    const Panel *panel = board->panel;
    OrrEntity active = edit_selection_active(panel->selection);
    board->came_forward =
        board->came_forward && ui_dock_is_visible(editor_dock(panel->editor), panel->name);
    if (board->is_new) {
        take_turn(board, is_all_interface(panel->world));
    } else if (!orr_entity_equal(active, board->followed) && !edit_mirror_origin(panel->document) &&
               orr_entity_get(panel->world, active, SCENE_TRANSFORM)) {
        take_turn(board, is_interface(panel->world, active));
    }
    board->followed = active;
    board->is_new = false;
}

static void update(Panel *panel) {
    Board *board = panel->state;
    follow_user(board);
    if (!panel->visible) {
        board_end_gesture(board);
    }
}

static void offer_canvas(const Panel *panel) {
    bool has_hidden =
        orr_query_next(panel->world, &(OrrQuery){{{SCENE_HUD_CANVAS}}}, &(OrrRows){0});
    const char *hint = has_hidden ? "Select a hidden canvas in the Hierarchy to work on it here."
                                  : "A canvas holds a game's menus, labels and buttons.";
    if (ui_empty_state(panel->ui, "monitor", has_hidden ? "No canvas shows" : "No interface", hint,
                       "Create Canvas")) {
        editor_invoke(panel->editor, "create-ui-canvas");
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Board *board = panel->state;
    Ui *ui = panel->ui;
    board->rect = ui_available(ui);
    UiRect bar = ui_cut_top(&board->rect, UI_BAR_HEIGHT);
    board_lay_out(board);
    if (!hud_boxes(board->hud)->count) {
        offer_canvas(panel);
        return true;
    }
    ui_next_rect(ui, bar);
    board_toolbar(board);
    if (board->rect.width >= 1 && board->rect.height >= 1) {
        board_take_input(board, ui_area(ui, "Board", board->rect));
        board_lay_out(board);
        board_show(board);
        board_draw_marks(board);
        board_accept_drops(board);
        board_popups(board);
    }
    return true;
}

static const CvarDesc preferences[] = {
    {"ui_board.grid", CVAR_INTEGER, "Viewport/Snapping", "UI grid",
     "The step that the offsets and sizes of interface elements snap to", .value = 4, .min = 1,
     .max = 256},
};

static const CvarDesc settings[] = {
    {"screen", CVAR_CHOICE, .choices = board_screen_names},
    {"width", CVAR_INTEGER, .value = 1280, .min = 16, .max = 16384},
    {"height", CVAR_INTEGER, .value = 720, .min = 16, .max = 16384},
    {"snap", CVAR_BOOL, .value = 1},
    {"scene", CVAR_BOOL, .value = 1},
    {"outlines", CVAR_BOOL, .value = 1},
};

const PanelDesc editor_hud_panel = {
    .name = BOARD_PANEL_NAME,
    .icon = "monitor",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Board),
    .create = create,
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
    .preferences = preferences,
    .preference_count = ORR_COUNT(preferences),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
