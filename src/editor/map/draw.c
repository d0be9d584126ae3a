/// The picture: dots while they are few enough to tell apart, and otherwise how dense they are.
#include "base/math.h"
#include "edit/inspect.h"
#include "editor/hierarchy/terms.h"
#include "editor/map/map.h"
#include "editor/ruler.h"
#include "editor/shell/wording.h"
#include "editor/viewport/game.h"
#include "editor/viewport/icons.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <string.h>

enum { MOST_DOTS = 2500, MOST_FOOTPRINTS = 1000, MOST_MATCHES_READ = 20000, MOST_RINGS = 16 };
/// Blocks are made large enough that there are at most about this many.
#define MOST_BLOCKS 2500.0f
#define LEAST_GRID_STEP 48.0f
#define GRID_COLOR 0xffffff0au
#define LEAST_FOOTPRINT 7.0f
#define DIMMED_OPACITY 0.18f

static MapArea area_in_view(const MapView *view) {
    UiRect rect = view->rect;
    return (MapArea){map_to_world(view, (UiPoint){rect.x, rect.y}),
                     map_to_world(view, (UiPoint){rect.x + rect.width, rect.y + rect.height})};
}

/// In metres.
static float grid_step(const MapView *view) {
    return (float)editor_round_step(LEAST_GRID_STEP / view->scale);
}

static void draw_ground(Ui *ui, const MapView *view) {
    UiRect rect = view->rect;
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, 0);
    float step = grid_step(view) * view->scale;
    UiPoint origin = map_to_screen(view, (vec2s){{0}});
    float left = fmodf(origin.x - rect.x, step), top = fmodf(origin.y - rect.y, step);
    for (int i = 0; left + (float)i * step < rect.width; i++) {
        ui_draw_rect(ui, (UiRect){floorf(rect.x + left + (float)i * step), rect.y, 1, rect.height},
                     GRID_COLOR, 0);
    }
    for (int i = 0; top + (float)i * step < rect.height; i++) {
        ui_draw_rect(ui, (UiRect){rect.x, floorf(rect.y + top + (float)i * step), rect.width, 1},
                     GRID_COLOR, 0);
    }
}

// Nodes

static void draw_density(Ui *ui, MapView *view, float opacity) {
    float size = fmaxf(sqrtf(view->rect.width * view->rect.height / MOST_BLOCKS), 4);
    view->blocks.count = 0;
    map_grid_blocks(view->grid, area_in_view(view), size / view->scale, &view->blocks);
    uint32_t most = 1;
    BASE_EACH (block, &view->blocks) {
        most = BASE_MAX(most, block->count);
    }
    BASE_EACH (block, &view->blocks) {
        UiPoint min = map_to_screen(view, block->area.min),
                max = map_to_screen(view, block->area.max);
        UiRect rect = {roundf(min.x), roundf(min.y), roundf(max.x) - roundf(min.x),
                       roundf(max.y) - roundf(min.y)};
        float share = sqrtf((float)block->count / (float)most);
        ui_draw_rect(ui, rect, ui_color_fade(UI_COLOR_ACCENT, opacity * (0.12f + 0.5f * share)), 0);
    }
}

/// Where there are too many nodes for dots, a query's matches may still have them. Returns
/// whether those in view all do.
static bool gather_matches(MapView *view, const InspectSearch *search) {
    size_t count;
    const bool *flags = inspect_search_flags(search, &count);
    if (inspect_search_count(search) > MOST_MATCHES_READ) {
        return false;
    }
    for (const bool *match = flags; (match = memchr(match, true, count - (size_t)(match - flags)));
         match++) {
        vec2s position;
        if (map_grid_position(view->grid, (uint32_t)(match - flags), &position) &&
            ui_rect_contains(view->rect, map_to_screen(view, position))) {
            if (view->dots.count == MOST_DOTS) {
                return false;
            }
            base_array_push(&view->dots, (uint32_t)(match - flags));
        }
    }
    return true;
}

/// An upright mesh's box as it is turned, and otherwise the box round it, unless that is small.
static void draw_footprint(const Panel *panel, OrrEntity node, UiColor color) {
    const MapView *view = panel->state;
    const SceneMesh *mesh = orr_entity_get(panel->world, node, SCENE_MESH);
    if (!mesh) {
        return;
    }
    mat4s matrix = scene_world_matrix(panel->world, node);
    SceneBounds bounds = scene_model_bounds(panel->world, mesh->model);
    if (scene_bounds_empty(bounds)) {
        return;
    }
    if (hypotf(matrix.m10, matrix.m12) > 0.05f * fabsf(matrix.m11)) {
        bounds = scene_bounds_transform(bounds, matrix);
        matrix = glms_mat4_identity();
    }
    UiPoint corners[4];
    for (int i = 0; i < 4; i++) {
        vec3s corner = {{i == 1 || i == 2 ? bounds.max.x : bounds.min.x, 0,
                         i >= 2 ? bounds.max.z : bounds.min.z}};
        corners[i] = map_to_screen(view, map_from_above(glms_mat4_mulv3(matrix, corner, 1)));
    }
    float size = hypotf(corners[2].x - corners[0].x, corners[2].y - corners[0].y);
    if (!(size >= 2 * LEAST_FOOTPRINT && size < 1e6f)) {
        return;
    }
    ui_draw_polygon(panel->ui, corners, 4, ui_color_fade(color, 0.04f));
    ui_draw_polyline(panel->ui, corners, 4, true, ui_color_fade(color, 0.3f), 1);
}

/// Leaves out of `dots` what the Filter hides, and nodes that only hold others.
static void sift_dots(const Panel *panel, const InspectModel *model, const InspectSearch *filter) {
    MapView *view = panel->state;
    size_t kept = 0;
    BASE_EACH (index, &view->dots) {
        OrrEntity node = world_entity_at(panel->world, *index);
        bool stays = filter ? inspect_search_matches(filter, node)
                            : inspect_own(model, node)->feature_count ||
                                  !orr_entity_child_count(panel->world, node);
        if (stays) {
            view->dots.items[kept++] = *index;
        }
    }
    view->dots.count = kept;
}

/// Scenery, which has only what a model brings, is grey, so that the game's own things stand out.
static UiColor color_of(const InspectModel *model, OrrEntity node) {
    uint32_t number = inspect_archetype_of(model, node);
    const InspectArchetype *archetype = number ? inspect_archetype(model, number) : NULL;
    bool is_plain = !archetype ||
                    (!archetype->declared &&
                     archetype->set->feature_count <= inspect_set_has(archetype->set, SCENE_MESH));
    return is_plain ? UI_COLOR_TEXT_FAINT : archetype->color << 8 | 0xff;
}

static void draw_dots(const Panel *panel, const InspectModel *model,
                      const InspectSearch *highlight) {
    const MapView *view = panel->state;
    float size = view->dots.count > MOST_FOOTPRINTS ? 3 : 4;
    BASE_EACH (index, &view->dots) {
        OrrEntity node = world_entity_at(panel->world, *index);
        bool dimmed = highlight && !inspect_search_matches(highlight, node);
        UiColor color = ui_color_fade(color_of(model, node), dimmed ? DIMMED_OPACITY : 1);
        color = edit_selection_has(panel->selection, node) ? VIEWPORT_SELECTED_COLOR : color;
        if (view->dots.count <= MOST_FOOTPRINTS) {
            draw_footprint(panel, node, ui_color_fade(UI_COLOR_TEXT_DIM, dimmed ? 0.5f : 1));
        }
        vec2s position = {{0}};
        map_grid_position(view->grid, *index, &position);
        UiPoint point = map_to_screen(view, position);
        ui_draw_rect(panel->ui,
                     (UiRect){roundf(point.x - size / 2), roundf(point.y - size / 2), size, size},
                     color, 0);
    }
}

/// Returns what to say of them.
static const char *draw_nodes(Panel *panel) {
    MapView *view = panel->state;
    const InspectModel *model = edit_document_model(panel->document);
    const InspectSearch *filter = editor_filter(panel->editor);
    const InspectSearch *highlight = editor_highlight(panel->editor);
    // A small scene is taken whole, for the sake of large meshes whose middles are out of view.
    bool is_small = map_grid_count(view->grid) <= MOST_FOOTPRINTS;
    MapArea area =
        is_small ? (MapArea){{{-INFINITY, -INFINITY}}, {{INFINITY, INFINITY}}} : area_in_view(view);
    view->dots.count = 0;
    bool has_dots = map_grid_gather(view->grid, area, MOST_DOTS, &view->dots);
    if (!has_dots) {
        const InspectSearch *search = highlight ? highlight : filter;
        view->dots.count = 0;
        has_dots = search && gather_matches(view, search);
        view->dots.count = has_dots ? view->dots.count : 0;
        draw_density(panel->ui, view, has_dots ? 0.3f : 1);
    }
    sift_dots(panel, model, filter);
    draw_dots(panel, model, highlight);
    return has_dots ? shell_count_text(panel->ui, view->dots.count, " node", " nodes")
                    : "Zoom in to see single nodes";
}

// What lies over them

static void ring(const Panel *panel, OrrEntity node, UiColor color) {
    const MapView *view = panel->state;
    vec2s position;
    if (map_grid_position(view->grid, node.index, &position)) {
        ui_draw_circle(panel->ui, map_to_screen(view, position), 6, color, 1.5f);
    }
}

/// Of many, only the active one has a ring.
static void draw_selection(const Panel *panel) {
    const OrrEntity *selected = edit_selection_entities(panel->selection);
    size_t count = edit_selection_count(panel->selection);
    for (size_t i = count > MOST_RINGS ? count - 1 : 0; i < count; i++) {
        ring(panel, selected[i], VIEWPORT_SELECTED_COLOR);
    }
}

void map_draw_hover(const Panel *panel, OrrEntity node) {
    const MapView *view = panel->state;
    Ui *ui = panel->ui;
    vec2s position;
    if (!map_grid_position(view->grid, node.index, &position)) {
        return;
    }
    ring(panel, node, UI_COLOR_TEXT);
    SceneLabel storage;
    const char *name = scene_label(panel->world, node, &storage);
    UiPoint point = map_to_screen(view, position);
    float width = fminf(ui_text_width(ui, name, UI_FONT_SMALL) + 2 * UI_PADDING, view->rect.width);
    float left =
        glm_clamp(point.x - width / 2, view->rect.x, view->rect.x + view->rect.width - width);
    UiRect tag = {roundf(left), roundf(point.y - 30 < view->rect.y ? point.y + 18 : point.y - 30),
                  width, 20};
    ui_draw_rect(ui, tag, UI_COLOR_POPUP, UI_RADIUS);
    ui_draw_text(ui, tag, name, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
}

/// The four edges of what the camera sees, each as far as the ground or else a fixed way, so that
/// one that looks down shows the patch that it covers.
static void draw_camera(const Panel *panel) {
    const MapView *view = panel->state;
    Ui *ui = panel->ui;
    OrrEntity camera = viewport_game_camera(panel->editor);
    if (!orr_entity_alive(panel->world, camera)) {
        return;
    }
    float aspect = viewport_game_picture_aspect(panel->editor);
    ViewportLens lens = viewport_game_lens(panel->world, camera, (UiRect){0, 0, aspect, 1});
    float reach =
        fmaxf(0.3f * fminf(view->rect.width, view->rect.height) / view->scale, 2 * lens.eye.y);
    UiPoint eye = map_to_screen(view, map_from_above(lens.eye)), corners[4];
    for (int i = 0; i < 4; i++) {
        ViewportRay ray =
            viewport_lens_ray(&lens, (vec2s){{i == 1 || i == 2 ? aspect : 0, i >= 2 ? 1.0f : 0}});
        float ground =
            ray.origin.y > 0 && ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : reach;
        vec3s end = glms_vec3_muladds(ray.direction, fminf(ground, reach), ray.origin);
        corners[i] = map_to_screen(view, map_from_above(end));
        UiPoint start = map_to_screen(view, map_from_above(ray.origin));
        ui_draw_line(ui, start, corners[i], ui_color_fade(UI_COLOR_SUCCESS, 0.25f), 1);
    }
    ui_draw_polygon(ui, corners, 4, ui_color_fade(UI_COLOR_SUCCESS, 0.1f));
    ui_draw_polyline(ui, corners, 4, true, ui_color_fade(UI_COLOR_SUCCESS, 0.55f), 1);
    ui_draw_disc(ui, eye, 8, UI_COLOR_OVERLAY);
    ui_draw_icon(ui, eye, "video", 12, UI_COLOR_SUCCESS);
    ui_report(ui, "Camera", (UiRect){eye.x - 8, eye.y - 8, 16, 16},
              scene_label(panel->world, camera, &(SceneLabel){0}), UI_STATE_STATIC);
}

static void draw_player(const Panel *panel) {
    Ui *ui = panel->ui;
    OrrEntity player = map_player(panel);
    if (!player.index) {
        return;
    }
    mat4s matrix = scene_world_matrix(panel->world, player);
    UiPoint at = map_to_screen(panel->state, (vec2s){{matrix.m30, matrix.m32}});
    float heading = atan2f(-matrix.m22, -matrix.m20), x = cosf(heading), y = sinf(heading);
    UiPoint arrow[] = {{at.x + 9 * x, at.y + 9 * y},
                       {at.x - 5 * x - 5.5f * y, at.y - 5 * y + 5.5f * x},
                       {at.x - 5 * x + 5.5f * y, at.y - 5 * y - 5.5f * x}};
    ui_draw_polyline(ui, arrow, 3, true, UI_COLOR_WINDOW, 3);
    ui_draw_polygon(ui, arrow, 3, UI_COLOR_WHITE);
    ui_report(ui, "Player", (UiRect){at.x - 8, at.y - 8, 16, 16},
              scene_label(panel->world, player, &(SceneLabel){0}), UI_STATE_STATIC);
}

static void draw_legend(Ui *ui, const MapView *view, const char *nodes) {
    UiRect rect = view->rect, line = ui_cut_bottom(&rect, UI_LINE_HEIGHT + 2);
    UiTextStyle style = {UI_FONT_SMALL, UI_COLOR_TEXT_DIM};
    ui_draw_rect(ui, line, UI_COLOR_OVERLAY, 0);
    line = ui_rect_inset(line, UI_PADDING, 0);
    const char *step = ui_format(ui, "%g m grid", grid_step(view));
    ui_draw_text(ui, ui_cut_right(&line, ui_text_width(ui, step, style.font) + 1), step, style);
    ui_draw_text(ui, line, nodes, style);
    ui_report(ui, "Nodes", line, nodes, UI_STATE_STATIC | UI_STATE_VALUE);
}

void map_draw(Panel *panel) {
    draw_ground(panel->ui, panel->state);
    const char *nodes = draw_nodes(panel);
    draw_camera(panel);
    draw_player(panel);
    draw_selection(panel);
    draw_legend(panel->ui, panel->state, nodes);
}
