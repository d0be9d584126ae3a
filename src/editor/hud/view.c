/// Where the game's screen lies on the board, and its picture.
#include "editor/hud/board.h"

#include "base/math.h"
#include "editor/effects/preview.h"
#include "editor/viewport/game.h"
#include "editor/viewport/picture.h"
#include "ui/paint.h"

#define LEAST_ZOOM 0.03f
#define MOST_ZOOM 8.0f
/// Points left round what is fitted.
#define MARGIN 28.0f
/// The longer side of the scene's picture, which is only there to judge the interface against.
#define SCENERY_PIXELS 960.0f

const char *const board_screen_names[] = {"1280 × 720",  "1920 × 1080", "3840 × 2160",
                                          "2560 × 1080", "1280 × 800",  "1024 × 768",
                                          "1080 × 1920", "Custom",      NULL};

static void read_screen(Board *board) {
    static const float sizes[BOARD_CUSTOM_SCREEN][2] = {{1280, 720},  {1920, 1080}, {3840, 2160},
                                                        {2560, 1080}, {1280, 800},  {1024, 768},
                                                        {1080, 1920}};
    const Cvars *settings = board->panel->settings;
    int choice = base_cvar_int(settings, "screen");
    for (int axis = 0; axis < 2; axis++) {
        float size = choice < BOARD_CUSTOM_SCREEN
                         ? sizes[choice][axis]
                         : base_cvar_float(settings, axis ? "height" : "width");
        board->is_free = board->is_free && size == board->screen[axis];
        board->screen[axis] = size;
    }
}

/// `part` is in the game's pixels.
static void fit(Board *board, HudRect part, float most_zoom) {
    float zoom = fminf((board->rect.width - 2 * MARGIN) / fmaxf(part.size[0], 1),
                       (board->rect.height - 2 * MARGIN) / fmaxf(part.size[1], 1));
    board->zoom = glm_clamp(zoom, LEAST_ZOOM, most_zoom);
    board->pan = (UiPoint){board->rect.width / 2 - (part.at[0] + part.size[0] / 2) * board->zoom,
                           board->rect.height / 2 - (part.at[1] + part.size[1] / 2) * board->zoom};
}

void board_frame_selection(Board *board) {
    board->is_free = board->selected.count;
    if (board->is_free) {
        float scale = board_points_per_unit(board, board->selected.items[0].scale) / board->zoom;
        fit(board, hud_rect_scale(board_bounds(&board->selected), scale), 2);
    }
}

void board_zoom(Board *board, float zoom, UiPoint point) {
    float factor = glm_clamp(zoom, LEAST_ZOOM, MOST_ZOOM) / board->zoom;
    UiPoint still = {point.x - board->rect.x, point.y - board->rect.y};
    board->pan = (UiPoint){still.x + (board->pan.x - still.x) * factor,
                           still.y + (board->pan.y - still.y) * factor};
    board->zoom *= factor;
    board->is_free = true;
}

/// It starts on a pixel, so that text is sharp.
UiRect board_screen_rect(const Board *board) {
    float scale = ui_scale(board->panel->ui);
    return (UiRect){board->rect.x + roundf(board->pan.x * scale) / scale,
                    board->rect.y + roundf(board->pan.y * scale) / scale,
                    board->screen[0] * board->zoom, board->screen[1] * board->zoom};
}

float board_points_per_unit(const Board *board, float scale) {
    return scale / ui_scale(board->panel->ui);
}

UiRect board_place(const Board *board, HudRect rect, float scale) {
    UiRect screen = board_screen_rect(board);
    rect = hud_rect_scale(rect, board_points_per_unit(board, scale));
    return (UiRect){screen.x + rect.at[0], screen.y + rect.at[1], rect.size[0], rect.size[1]};
}

OrrEntity board_pick(const Board *board, UiPoint point) {
    UiRect screen = board_screen_rect(board);
    float scale = ui_scale(board->panel->ui);
    const float pixel[] = {(point.x - screen.x) * scale, (point.y - screen.y) * scale};
    const HudBox *box = edit_hud_pick(board->panel->world, board->hud, pixel);
    return box ? box->entity : ORR_NO_ENTITY;
}

/// It goes by the boxes, so a million selected nodes cost nothing.
static void gather_selected(Board *board) {
    const Panel *panel = board->panel;
    const HudBoxes *boxes = hud_boxes(board->hud);
    board->selected.count = 0;
    for (size_t i = 0; i < boxes->count;) {
        const HudBox *box = &boxes->items[i];
        EditHudPiece piece;
        if (edit_selection_has(panel->selection, box->entity) &&
            edit_hud_piece(panel->world, board->hud, box->entity, &piece)) {
            base_array_push(&board->selected, piece);
            i = box->end;
        } else {
            i++;
        }
    }
}

void board_lay_out(Board *board) {
    const Panel *panel = board->panel;
    read_screen(board);
    if (!board->is_free) {
        fit(board, (HudRect){.size = {board->screen[0], board->screen[1]}}, MOST_ZOOM);
    }
    hud_preview(board->hud, board->zoom * ui_scale(panel->ui),
                edit_selection_active(panel->selection));
    hud_update(board->hud, board->screen[0], board->screen[1]);
    gather_selected(board);
}

/// What the game's camera sees. It stands still while effects are previewed, or every edit would
/// draw the scene again.
static GpuTexture scenery(Board *board) {
    const Panel *panel = board->panel;
    OrrEntity camera = viewport_game_camera(panel->editor);
    if (!camera.index || !base_cvar_bool(panel->settings, "scene") ||
        viewport_scene_is_too_heavy(panel)) {
        return (GpuTexture){0};
    }
    board->scenery = board->scenery ? board->scenery : render_view_create(panel->renderer);
    float share = SCENERY_PIXELS / fmaxf(board->screen[0], board->screen[1]);
    RenderSettings settings = {.width = (uint32_t)ceilf(board->screen[0] * share),
                               .height = (uint32_t)ceilf(board->screen[1] * share),
                               .camera = render_camera_of_node(panel->world, camera),
                               .no_antialiasing = gpu_info(panel->gpu)->software};
    GpuTextureDesc held = gpu_texture_desc(panel->gpu, render_view_texture(board->scenery));
    if (held.width != settings.width || held.height != settings.height ||
        !effects_preview_is_running(panel->editor)) {
        render_view_draw(board->scenery, &settings);
    }
    return render_view_texture(board->scenery);
}

void board_show(Board *board) {
    const Panel *panel = board->panel;
    float scale = ui_scale(panel->ui);
    UiRect rect = board->rect, screen = board_screen_rect(board);
    HudRect frame = hud_rect_scale(
        (HudRect){{screen.x - rect.x, screen.y - rect.y}, {screen.width, screen.height}}, scale);
    HudRect all = {{-frame.at[0], -frame.at[1]},
                   {roundf(rect.width * scale), roundf(rect.height * scale)}};
    HudQuad ground[] = {
        {all, all, .color = 0xff1f1b1a},
        {{.size = {frame.size[0], frame.size[1]}}, all, .color = 0xff4a403a},
    };
    RenderHudDesc desc = {.hud = board->hud,
                          .width = (uint32_t)all.size[0],
                          .height = (uint32_t)all.size[1],
                          .behind = scenery(board),
                          .under = &(HudQuads){ground, ORR_COUNT(ground)},
                          .frame = frame};
    ui_draw_image(panel->ui, rect, render_hud_draw(board->overlay, &desc));
    ui_report(panel->ui, "Screen", screen, NULL, UI_STATE_STATIC);
}
