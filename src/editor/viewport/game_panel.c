/// The Game panel: what one of the scene's cameras sees, letterboxed. While picking, a click
/// selects in place of going to the game.
#include "editor/viewport/game.h"

#include "base/math.h"
#include "edit/hud.h"
#include "edit/hud_arrange.h"
#include "editor/focus/card.h"
#include "editor/play/play.h"
#include "editor/viewport/icons.h"
#include "scene/library.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#define WIDE_SCREEN (16.0f / 9)

typedef struct Game {
    ViewportPicture picture;
    ViewportRoster cameras, canvases;
    OrrEntity chosen; ///< By the user. It counts again if its deletion is undone.
    OrrEntity camera; ///< The one in use, or none.
    uint64_t searched_version;
    RenderCamera overview; ///< In place of a camera. Its focus is zero until it is needed.
    EntityArray choices;   ///< Listed when the chooser opens.
    UiList list;
    bool picking;
    ViewportIcons icons;
    FocusCard card;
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

static ViewportLens lens_of(RenderCamera seen, UiRect rect) {
    // Its first two rows are the camera's right and down, over half the picture's height.
    mat4s rows = glms_mat4_transpose(render_camera_matrix(&seen, 1));
    vec3s right = glms_vec3(rows.col[0]), up = glms_vec3_negate(glms_vec3(rows.col[1]));
    UiPoint center = ui_rect_center(rect);
    return (ViewportLens){.center = {{center.x, center.y}},
                          .size = {{rect.width, rect.height}},
                          .eye = glms_vec3(seen.placement.col[3]),
                          .right = glms_vec3_normalize(right),
                          .up = glms_vec3_normalize(up),
                          .back = glms_vec3_crossn(right, up),
                          .orthographic = seen.projection == SCENE_ORTHOGRAPHIC,
                          .point_size = 2 / (glms_vec3_norm(up) * rect.height),
                          .near = seen.near};
}

ViewportLens viewport_game_lens(const OrrWorld *world, OrrEntity camera, UiRect rect) {
    return lens_of(render_camera_of_node(world, camera), rect);
}

float viewport_game_picture_aspect(const Editor *editor) {
    const Panel *panel = editor_find_panel(editor, VIEWPORT_GAME_PANEL_NAME);
    const Game *game = panel->state;
    const SceneCamera *camera = orr_entity_get(panel->world, game->camera, SCENE_CAMERA);
    UiRect rect = game->picture.rect;
    return rect.height > 0 ? rect.width / rect.height
           : camera        ? viewport_game_aspect(camera)
                           : WIDE_SCREEN;
}

static void open_document(Panel *panel) {
    Game *game = panel->state;
    viewport_picture_open(&game->picture, panel->renderer);
    viewport_picture_add_hud(&game->picture, panel);
    viewport_roster_open(&game->canvases, panel->world,
                         &(WorldWatchDesc){.components = {SCENE_HUD_CANVAS}});
    viewport_roster_open(&game->cameras, panel->world,
                         &(WorldWatchDesc){.components = {SCENE_CAMERA}});
}

static void close_document(Panel *panel) {
    Game *game = panel->state;
    viewport_picture_close(&game->picture);
    viewport_roster_close(&game->cameras);
    viewport_roster_close(&game->canvases);
    base_array_free(&game->choices);
    viewport_icons_free(&game->icons);
    // A seek replaces one mirror with another, but each play starts with the game's own input.
    bool goes_on = play_is_switching(panel->editor) && edit_mirror_origin(panel->document);
    focus_card_close(&game->card, play_is_switching(panel->editor));
    *game = (Game){.picking = game->picking && goes_on, .card = game->card};
}

/// Hiding a camera doesn't blind it, but it must be in the active scene.
static bool is_usable(const OrrWorld *world, OrrEntity node) {
    const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
    return shown && orr_entity_get(world, node, SCENE_CAMERA) &&
           (shown->shown || world_is_within(world, node, scene_active(world)));
}

static bool has_card(const Panel *panel) {
    const Game *game = panel->state;
    return base_cvar_bool(panel->settings, "card") &&
           (game->picking || edit_mirror_origin(panel->document));
}

/// The user's choice, or else the playing game's, or else the one in use, or else the first in the
/// hierarchy.
static void update(Panel *panel) {
    Game *game = panel->state;
    const OrrWorld *world = panel->world;
    viewport_roster_update(&game->cameras);
    viewport_roster_update(&game->canvases);
    focus_card_update(&game->card, panel, has_card(panel));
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

static void camera_chooser(const Panel *panel, float width) {
    Game *game = panel->state;
    Ui *ui = panel->ui;
    SceneLabel storage;
    ui_next_width(ui, fminf(180, width * 0.5f));
    const char *name =
        game->camera.index ? scene_label(panel->world, game->camera, &storage) : "No camera";
    if (ui_combo_button(ui, "Camera", "video", name)) {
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
    float width = ui_available(ui).width - 4 * (UI_ROW_HEIGHT + UI_GAP);
    camera_chooser(panel, width);
    ui_same_line(ui);
    int aspect = base_cvar_int(panel->settings, "aspect");
    ui_next_width(ui, fminf(150, width * 0.45f));
    if (ui_combo(ui, "Aspect", &aspect, aspect_names)) {
        base_cvar_set(panel->settings, "aspect", aspect);
    }
    ui_same_line(ui);
    editor_tool_button(panel->editor, "align-camera-to-view");
    ui_same_line_right(ui, 3 * UI_ROW_HEIGHT + 2 * UI_GAP);
    editor_tool_button(panel->editor, "pick-in-game");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "pick-meshes-first");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "show-focus-card");
    ui_end_region(ui);
}

static UiRect letterbox(const Panel *panel, UiRect room, const SceneCamera *camera) {
    static const float aspects[] = {WIDE_SCREEN, WIDE_SCREEN, 21.0f / 9,
                                    4.0f / 3,    1,           1 / WIDE_SCREEN};
    int choice = base_cvar_int(panel->settings, "aspect");
    if (choice == ASPECT_FILL) {
        return room;
    }
    float aspect =
        choice == ASPECT_OF_CAMERA && camera ? viewport_game_aspect(camera) : aspects[choice];
    float width = fmaxf(floorf(fminf(room.width, room.height * aspect)), 1);
    float height = fmaxf(floorf(fminf(room.height, room.width / aspect)), 1);
    return (UiRect){room.x + floorf((room.width - width) / 2),
                    room.y + floorf((room.height - height) / 2), width, height};
}

/// The game's interface is in front of the scene.
static void select_at(const Panel *panel, UiPoint point) {
    Game *game = panel->state;
    ViewportPicture *picture = &game->picture;
    float scale = (float)picture->wanted.width / picture->rect.width;
    const float pixel[] = {(point.x - picture->rect.x) * scale,
                           (point.y - picture->rect.y) * scale};
    const HudBox *box = edit_hud_pick(panel->world, picture->hud, pixel);
    if (box && edit_hud_draws(panel->world, box->entity)) {
        edit_post(panel->document,
                  &(EditCommand){EDIT_SELECT, .targets = &box->entity, .target_count = 1});
        editor_reveal(panel->editor, box->entity);
    } else {
        viewport_select_at(panel, picture, &game->icons, point);
    }
}

/// A scene with an interface and no camera looks as it does in the player.
static RenderCamera camera_in_use(const Panel *panel) {
    Game *game = panel->state;
    if (game->camera.index) {
        return render_camera_of_node(panel->world, game->camera);
    }
    if (game->overview.focus == 0) {
        game->overview = render_camera_overview(panel->world);
    }
    return game->overview;
}

static void pick(Panel *panel, UiRect rect) {
    Game *game = panel->state;
    Ui *ui = panel->ui;
    UiItem item = ui_area(ui, "View", rect);
    UiPoint mouse = ui_mouse(ui)->position;
    ui_push_clip(ui, rect);
    viewport_icons_draw(&game->icons,
                        item.hovered ? viewport_icon_at(&game->icons, mouse) : ORR_NO_ENTITY);
    ui_pop_clip(ui);
    ui_draw_outline(ui, rect, ui_color_fade(UI_COLOR_ACCENT, 0.7f), 0, 1);
    if (item.pressed) { // Not the release, by which time a moving thing has gone.
        select_at(panel, mouse);
    }
    if (item.hovered) {
        editor_set_hint(panel->editor,
                        "Click: select    F: go to it in the Scene view    Esc: stop picking");
    }
    if (ui_take_key(ui, KEY_ESCAPE)) {
        game->picking = false;
        editor_request_redraw(panel->editor);
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Game *game = panel->state;
    Ui *ui = panel->ui;
    const SceneCamera *camera = orr_entity_get(panel->world, game->camera, SCENE_CAMERA);
    if (!camera && !game->canvases.entities.count) {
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
        RenderSettings settings = {.camera = camera_in_use(panel)};
        const UiMouse *mouse = ui_mouse(ui);
        ui_draw_rect(ui, room, 0x000000ffu, 0);
        UiRect rect = letterbox(panel, room, camera);
        bool is_dragging = mouse->down[MOUSE_LEFT] && mouse->dragged[MOUSE_LEFT];
        settings.outline_width = game->picking ? roundf(2 * ui_scale(ui)) : 0;
        play_show_lines(panel->editor, &settings);
        viewport_picture_show(&game->picture, panel, rect, &settings,
                              is_dragging || play_is_ticking(panel->editor));
        ViewportLens lens = lens_of(settings.camera, rect);
        viewport_icons_update(&game->icons,
                              &(ViewportIconsDesc){panel, lens, rect, .markers = game->picking});
        if (game->picking) {
            pick(panel, rect);
        } else {
            play_offer_input(panel, rect);
        }
        focus_card_draw(&game->card, panel, room);
    }
    return true;
}

static bool is_picking(const ScriptCall *call) {
    return ((const Game *)editor_call_panel(call)->state)->picking;
}

static bool toggle_picking(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    ((Game *)panel->state)->picking = !is_picking(call);
    editor_show_panel(panel->editor, panel->name);
    return true;
}

static bool shows_card(const ScriptCall *call) {
    return base_cvar_bool(editor_call_panel(call)->settings, "card");
}

static bool toggle_card(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    base_cvar_set(panel->settings, "card", !shows_card(call));
    editor_request_redraw(panel->editor);
    return true;
}

static const ScriptRow commands[] = {
    {"pick-in-game", "Pick in Game", "View", 110, "cursor-default-outline", "F4",
     .help = "Clicks on the Game view select, in place of going to the game", .run = toggle_picking,
     .checked = is_picking},
    {"show-focus-card", "Focus Card", "View", 111, "clipboard-text",
     .help = "Shows the selected entity's fields over a game, or while picking", .run = toggle_card,
     .checked = shows_card},
};

static const CvarDesc settings[] = {
    {"aspect", CVAR_CHOICE, .title = "Aspect", .help = "The shape of the picture",
     .choices = aspect_names},
    {"card", CVAR_BOOL, .value = 1},
    {FOCUS_FILTER_SETTING, CVAR_TEXT},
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
    .commands = commands,
    .command_count = ORR_COUNT(commands),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
