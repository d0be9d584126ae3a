/// The Game panel: what one of the scene's cameras sees, letterboxed, with nothing drawn over it.
#include "editor/viewport/game.h"

#include "editor/play/play.h"
#include "editor/viewport/picture.h"
#include "editor/viewport/roster.h"
#include "scene/library.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#define WIDE_SCREEN (16.0f / 9)

typedef struct Game {
    ViewportPicture picture;
    ViewportRoster cameras;
    OrrEntity chosen; ///< By the user. It counts again if its deletion is undone.
    OrrEntity camera; ///< The one in use, or none.
    uint64_t searched_version;
    EntityArray choices; ///< Listed when the chooser opens.
    UiList list;
} Game;

static const char *const aspect_names[] = {
    "Camera's aspect", "16:9", "21:9", "4:3", "1:1", "9:16", "Fill", NULL};
enum { ASPECT_OF_CAMERA = 0, ASPECT_FILL = 6 };

float viewport_game_aspect(const SceneCamera *camera) {
    float aspect = camera->projection == SCENE_ORTHOGRAPHIC
                       ? fabsf(camera->half_size[0] / camera->half_size[1])
                       : camera->aspect;
    return aspect > 0 && isfinite(aspect) ? aspect : WIDE_SCREEN;
}

OrrEntity viewport_game_camera(const Editor *editor) {
    const Panel *panel = editor_find_panel(editor, VIEWPORT_GAME_PANEL_NAME);
    return panel ? ((const Game *)panel->state)->camera : ORR_NO_ENTITY;
}

static void open_document(Panel *panel) {
    Game *game = panel->state;
    viewport_picture_open(&game->picture, panel->renderer);
    viewport_roster_open(&game->cameras, panel->world,
                         &(WorldWatchDesc){.components = {SCENE_CAMERA}});
}

static void close_document(Panel *panel) {
    Game *game = panel->state;
    viewport_picture_close(&game->picture);
    viewport_roster_close(&game->cameras);
    base_array_free(&game->choices);
    *game = (Game){0};
}

/// Hiding a camera doesn't blind it, but it must be in the active scene.
static bool is_usable(const OrrWorld *world, OrrEntity node) {
    const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
    return shown && orr_entity_get(world, node, SCENE_CAMERA) &&
           (shown->shown || world_is_within(world, node, scene_active(world)));
}

/// The user's choice, or else the playing game's, or else the one in use, or else the first in the
/// hierarchy.
static void update(Panel *panel) {
    Game *game = panel->state;
    const OrrWorld *world = panel->world;
    viewport_roster_update(&game->cameras);
    if (is_usable(world, game->chosen)) {
        game->camera = game->chosen;
    } else if (is_usable(world, play_camera(panel->editor))) {
        game->camera = play_camera(panel->editor);
    } else if (!is_usable(world, game->camera) && game->searched_version != world_version(world)) {
        game->searched_version = world_version(world);
        game->camera = ORR_NO_ENTITY;
        BASE_EACH (node, &game->cameras.entities) {
            if (is_usable(world, *node) &&
                (!game->camera.index || world_compare_order(world, *node, game->camera) < 0)) {
                game->camera = *node;
            }
        }
    }
}

/// In the order of the hierarchy.
static void list_choices(const Panel *panel) {
    Game *game = panel->state;
    game->choices.count = 0;
    BASE_EACH (node, &game->cameras.entities) {
        size_t low = 0, high = game->choices.count;
        if (!is_usable(panel->world, *node)) {
            continue;
        }
        while (low < high) {
            size_t middle = (low + high) / 2;
            bool after = world_compare_order(panel->world, game->choices.items[middle], *node) < 0;
            low = after ? middle + 1 : low;
            high = after ? high : middle;
        }
        base_array_insert(&game->choices, low, *node);
    }
}

static void camera_chooser(const Panel *panel) {
    Game *game = panel->state;
    Ui *ui = panel->ui;
    SceneLabel storage;
    ui_next_width(ui, fminf(180, ui_available(ui).width * 0.4f));
    if (ui_combo_button(ui, "Camera", "video", scene_label(panel->world, game->camera, &storage))) {
        list_choices(panel);
        ui_open_popup(ui, "Cameras");
    }
    if (!ui_begin_popup(ui, "Cameras", 240)) {
        return;
    }
    ui_next_rect(ui,
                 ui_allocate(ui, 0, (float)BASE_CLAMP(game->choices.count, 1, 12) * UI_ROW_HEIGHT));
    ui_begin_list(ui, "List", &game->list, game->choices.count);
    bool picked = false;
    for (size_t i = game->list.first; i < game->list.end; i++) {
        OrrEntity node = game->choices.items[i];
        UiRow row = {.id = world_entity_key(node),
                     .icon = "video",
                     .selected = orr_entity_equal(node, game->camera)};
        ui_next_rect(ui, ui_list_row_rect(ui, &game->list, i));
        if (ui_row(ui, scene_label(panel->world, node, &storage), row).item.clicked) {
            game->chosen = node;
            picked = true;
        }
    }
    ui_end_list(ui);
    if (picked) {
        ui_close_popup(ui);
        editor_request_redraw(panel->editor);
    }
    ui_end_popup(ui);
}

static void toolbar(const Panel *panel) {
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    float width = ui_available(ui).width;
    camera_chooser(panel);
    ui_same_line(ui);
    int aspect = base_cvar_int(panel->settings, "aspect");
    ui_next_width(ui, fminf(150, width * 0.4f));
    if (ui_combo(ui, "Aspect", &aspect, aspect_names)) {
        base_cvar_set(panel->settings, "aspect", aspect);
    }
    ui_same_line(ui);
    editor_tool_button(panel->editor, "align-camera-to-view");
    ui_end_region(ui);
}

static UiRect letterbox(const Panel *panel, UiRect room, const SceneCamera *camera) {
    static const float aspects[] = {0, WIDE_SCREEN, 21.0f / 9, 4.0f / 3, 1, 1 / WIDE_SCREEN};
    int choice = base_cvar_int(panel->settings, "aspect");
    if (choice == ASPECT_FILL) {
        return room;
    }
    float aspect = choice == ASPECT_OF_CAMERA ? viewport_game_aspect(camera) : aspects[choice];
    float width = fmaxf(floorf(fminf(room.width, room.height * aspect)), 1);
    float height = fmaxf(floorf(fminf(room.height, room.width / aspect)), 1);
    return (UiRect){room.x + floorf((room.width - width) / 2),
                    room.y + floorf((room.height - height) / 2), width, height};
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Game *game = panel->state;
    Ui *ui = panel->ui;
    const SceneCamera *camera = orr_entity_get(panel->world, game->camera, SCENE_CAMERA);
    if (!camera) {
        if (ui_empty_state(ui, "video-off", "No camera",
                           "This panel shows the scene through one of its own cameras.",
                           "Create Camera at View")) {
            editor_invoke(panel->editor, "create-camera-at-view");
        }
        return true;
    }
    UiRect room = ui_available(ui);
    ui_next_rect(ui, ui_cut_top(&room, UI_BAR_HEIGHT));
    toolbar(panel);
    if (room.width >= 1 && room.height >= 1) {
        RenderSettings settings = {.camera = render_camera_of_node(panel->world, game->camera)};
        const UiMouse *mouse = ui_mouse(ui);
        ui_draw_rect(ui, room, 0x000000ffu, 0);
        UiRect rect = letterbox(panel, room, camera);
        bool is_dragging = mouse->down[MOUSE_LEFT] && mouse->dragged[MOUSE_LEFT];
        play_show_lines(panel->editor, &settings);
        viewport_picture_show(&game->picture, panel, rect, &settings,
                              is_dragging || play_is_ticking(panel->editor));
        play_offer_input(panel, rect);
    }
    return true;
}

static const CvarDesc settings[] = {
    {"aspect", CVAR_CHOICE, .title = "Aspect", .help = "The shape of the picture",
     .choices = aspect_names},
};

const PanelDesc editor_game_panel = {
    .name = VIEWPORT_GAME_PANEL_NAME,
    .icon = "gamepad-variant",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Game),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
