/// A drag lays dabs along the pointer's way over the ground, and goes on laying them while it
/// rests. Each is a command, and a gesture makes them one step.
#include "base/math.h"
#include "edit/terrain.h"
#include "editor/terrain/tools.h"
#include "import/import.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/widgets.h"
#include "world/field.h"

enum { MOST_DABS = 24, RING_SEGMENTS = 64, FIELD_WIDTH = 68, CHOICE_WIDTH = 124 };

#define LEAST_RADIUS 0.1f
#define MOST_RADIUS 2000.0f
/// As shares of the radius: the way between dabs, and how far one raises at full strength.
#define DAB_SPACING 0.25f
#define DAB_RISE 0.1f
#define DABS_A_SECOND 10.0f

typedef enum Mode { RAISE, SMOOTH, FLATTEN, PAINT, HOLES, SCATTER, MODE_COUNT } Mode;

static const struct {
    LevelTerrainTool tool, with_shift;
    const char *hint;
} modes[MODE_COUNT] = {
    {LEVEL_TERRAIN_RAISE, LEVEL_TERRAIN_RAISE, "Drag to raise the ground. Shift lowers it"},
    {LEVEL_TERRAIN_SMOOTH, LEVEL_TERRAIN_SMOOTH, "Drag to smooth the ground"},
    {LEVEL_TERRAIN_FLATTEN, LEVEL_TERRAIN_FLATTEN, "Drag to level the ground with where you start"},
    {LEVEL_TERRAIN_PAINT, LEVEL_TERRAIN_PAINT, "Drag to paint. Shift paints the first layer"},
    {LEVEL_TERRAIN_CUT, LEVEL_TERRAIN_FILL, "Drag to cut holes. Shift fills them"},
    {LEVEL_TERRAIN_SCATTER, LEVEL_TERRAIN_CLEAR, "Drag to scatter the prefab. Shift clears"},
};

typedef struct Brush {
    bool has_defaults;
    int mode, layer;
    float radius, strength, spacing;
    TerrainFile prefab;

    OrrEntity terrain; ///< The one that the pointer was last on.
    bool is_on_ground;
    vec3s at; ///< In the terrain's space.

    bool is_stroking, has_dabbed;
    ViewportRay ray; ///< That found `at`, during a stroke.
    vec2s last_dab;
    float level; ///< The height at which the stroke began.
} Brush;

static Brush *brush_of(void *state) {
    Brush *brush = state;
    if (!brush->has_defaults) {
        *brush = (Brush){true, .layer = 2, .radius = 8, .strength = 0.5f, .spacing = 5};
    }
    return brush;
}

static bool cast(const OrrWorld *world, OrrEntity terrain, ViewportRay ray, vec3s *hit) {
    mat4s inverse = glms_mat4_inv(scene_world_matrix(world, terrain));
    SceneGround ground = scene_ground(world, terrain);
    return scene_ground_cast(&ground, glms_mat4_mulv3(inverse, ray.origin, 1),
                             glms_mat4_mulv3(inverse, ray.direction, 0), hit);
}

/// Looks for the nearest ground along the ray. With none, any terrain will do to name the layers.
static void aim(OrrWorld *world, Brush *brush, const ViewportRay *ray) {
    float nearest = INFINITY;
    OrrQuery query = {{{SCENE_TERRAIN}, {SCENE_SHOWN}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            OrrEntity terrain = rows.entities[i];
            vec3s hit;
            if (!((const SceneShown *)rows.columns[1])[i].shown ||
                orr_entity_get(world, terrain, SCENE_LOCKED)) {
                continue;
            }
            brush->terrain = orr_entity_alive(world, brush->terrain) ? brush->terrain : terrain;
            if (!ray || !cast(world, terrain, *ray, &hit)) {
                continue;
            }
            float distance = glms_vec3_distance(
                glms_mat4_mulv3(scene_world_matrix(world, terrain), hit, 1), ray->origin);
            if (distance < nearest) {
                nearest = distance;
                brush->terrain = terrain;
                brush->at = hit;
            }
        }
    }
    brush->is_on_ground = nearest < INFINITY;
}

/// Why a drag would do nothing, or NULL.
static const char *hindrance(const Viewport *view, const Brush *brush) {
    if (brush->mode == SCATTER) {
        bool clears = ui_modifiers(view->panel->ui) & MOD_SHIFT;
        return clears || brush->prefab.path ? NULL : "Choose a prefab above";
    }
    return orr_entity_get(view->panel->world, brush->terrain, SCENE_PREFAB_PART)
               ? "Open its prefab, or unpack it"
               : NULL;
}

/// Posts a stroke from one point to another, with the effect of `share` dabs.
static void post(Viewport *view, const Brush *brush, vec2s from, vec2s to, float share) {
    bool shift = ui_modifiers(view->panel->ui) & MOD_SHIFT;
    LevelStroke stroke = {
        .tool = shift ? modes[brush->mode].with_shift : modes[brush->mode].tool,
        .radius = brush->radius,
        .amount = brush->mode == SCATTER ? brush->spacing : 1 - powf(1 - brush->strength, share),
        .height = brush->level,
        .layer = shift ? 0 : (uint32_t)brush->layer,
        .point_count = glms_vec2_eqv(from, to) ? 1 : 2,
        .points = {from, to},
    };
    if (brush->mode == RAISE) {
        stroke.amount = brush->strength * share * brush->radius * (shift ? -DAB_RISE : DAB_RISE);
    }
    EditCommand command =
        edit_terrain_stroke(&brush->terrain, &stroke, orr_name_text(brush->prefab.path));
    command.gesture = (uintptr_t)brush;
    edit_post(view->panel->document, &command);
}

static void dab(Viewport *view, Brush *brush) {
    vec2s at = {{brush->at.x, brush->at.z}}, from = brush->has_dabbed ? brush->last_dab : at;
    float way = glms_vec2_distance(from, at);
    if (brush->mode == HOLES || brush->mode == SCATTER) {
        if (way > 0 || !brush->has_dabbed) {
            post(view, brush, from, at, 1);
        }
        brush->last_dab = at;
        return;
    }
    float dabs = way / (brush->radius * DAB_SPACING);
    int count = (int)fminf(dabs, MOST_DABS);
    for (int i = 1; i <= count; i++) {
        vec2s point = glms_vec2_lerp(from, at, (float)i / (float)count);
        // Dabs that are too few to overlap are drawn out, so that they still make a line.
        vec2s start =
            count < MOST_DABS ? point : glms_vec2_lerp(from, at, (float)(i - 1) / (float)count);
        post(view, brush, start, point, fminf(dabs / (float)count, 1 / DAB_SPACING));
    }
    if (!count) {
        float share = ui_delta_time(view->panel->ui) * DABS_A_SECOND;
        post(view, brush, at, at, brush->has_dabbed ? fminf(share, 1) : 1);
    }
    brush->last_dab = count ? at : from;
    editor_request_redraw(view->panel->editor);
}

static void continue_stroke(Viewport *view, Brush *brush, ViewportRay ray) {
    // Looking again from a pointer at rest would have rising ground creep towards the eye.
    if (!glms_vec3_eqv(ray.origin, brush->ray.origin) ||
        !glms_vec3_eqv(ray.direction, brush->ray.direction)) {
        brush->ray = ray;
        brush->is_on_ground = cast(view->panel->world, brush->terrain, ray, &brush->at);
    }
    if (brush->is_on_ground && !hindrance(view, brush)) {
        dab(view, brush);
    }
    brush->has_dabbed = brush->is_on_ground;
}

static void take_keys(Ui *ui, Brush *brush) {
    Chord key = ui_pending_key(ui);
    if (!ui_is_typing(ui) && (key == '[' || key == ']')) {
        brush->radius =
            glm_clamp(brush->radius * (key == ']' ? 1.25f : 0.8f), LEAST_RADIUS, MOST_RADIUS);
        ui_consume_key(ui);
    }
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Brush *brush = brush_of(state);
    bool is_here = pointer->hovered || pointer->pressed || pointer->held;
    if (is_here) {
        take_keys(view->panel->ui, brush);
    }
    if (!brush->is_stroking) {
        aim(view->panel->world, brush, is_here ? &pointer->ray : NULL);
    }
    if (!brush->is_stroking && (pointer->pressed || pointer->held) && brush->is_on_ground) {
        brush->is_stroking = true;
        brush->has_dabbed = false;
        brush->ray = pointer->ray;
        brush->level = brush->at.y;
    }
    if (brush->is_stroking && (pointer->pressed || pointer->held || pointer->released)) {
        continue_stroke(view, brush, pointer->ray);
    }
    if (brush->is_stroking && (pointer->released || pointer->cancelled)) {
        brush->is_stroking = false;
        edit_post(view->panel->document,
                  &(EditCommand){pointer->cancelled ? EDIT_CANCEL_GESTURE : EDIT_END_GESTURE,
                                 .gesture = (uintptr_t)brush});
    }
}

/// In the world. Off the terrain's edge it is level with the brush.
static vec3s on_ground(const OrrWorld *world, const Brush *brush, float angle, float radius) {
    SceneGround ground = scene_ground(world, brush->terrain);
    vec2s point = {{brush->at.x + radius * cosf(angle), brush->at.z + radius * sinf(angle)}};
    const SceneTile *tile = scene_tile(world, scene_ground_tile_at(&ground, point));
    vec3s position = {{point.x, tile ? scene_tile_spot(tile, point).height : brush->at.y, point.y}};
    return glms_mat4_mulv3(scene_world_matrix(world, brush->terrain), position, 1);
}

static void draw_ring(const Viewport *view, const Brush *brush, float radius, UiColor color,
                      float thickness) {
    vec3s from = on_ground(view->panel->world, brush, 0, radius);
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        vec3s to =
            on_ground(view->panel->world, brush, 2 * GLM_PIf * (float)i / RING_SEGMENTS, radius);
        viewport_draw_line(view, from, to, color, thickness);
        from = to;
    }
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Brush *brush = state;
    Ui *ui = view->panel->ui;
    if (!pointer->hovered && !pointer->held) {
        return;
    }
    editor_set_hint(view->panel->editor,
                    ui_format(ui, "%s. [ and ] resize the brush", modes[brush->mode].hint));
    if (!brush->is_on_ground) {
        return;
    }
    bool shift = ui_modifiers(ui) & MOD_SHIFT;
    bool reverses = shift && brush->mode != SMOOTH && brush->mode != FLATTEN;
    UiColor color = reverses ? UI_COLOR_WARNING : UI_COLOR_WHITE;
    draw_ring(view, brush, brush->radius, UI_COLOR_OVERLAY, 4);
    draw_ring(view, brush, brush->radius, color, 2);
    if (brush->mode < HOLES) {
        draw_ring(view, brush, brush->radius / 2, ui_color_fade(color, 0.5f), 1);
    }
    ui_report(ui, "Brush Cursor", view->rect, NULL, UI_STATE_STATIC);
    if (hindrance(view, brush)) {
        viewport_draw_readout(view, hindrance(view, brush));
    } else if (brush->mode == FLATTEN) {
        viewport_draw_readout(
            view, ui_format(ui, "%.2f m", brush->is_stroking ? brush->level : brush->at.y));
    }
}

static void number_option(Ui *ui, const char *label, float *value, UiNumber number) {
    ui_same_line(ui);
    ui_text_styled(ui, label, (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    ui_same_line(ui);
    ui_next_width(ui, FIELD_WIDTH);
    ui_float(ui, label, value, number);
}

static void layer_option(const Panel *panel, Brush *brush, const SceneTerrain *terrain) {
    Ui *ui = panel->ui;
    const char *names[SCENE_TERRAIN_LAYERS + 1] = {0};
    for (int i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        SceneLabel storage;
        bool is_set = orr_entity_alive(panel->world, terrain->layers[i]);
        names[i] = ui_format(ui, "%d  %s", i + 1,
                             is_set ? scene_label(panel->world, terrain->layers[i], &storage)
                                    : "no material");
    }
    ui_same_line(ui);
    ui_next_width(ui, CHOICE_WIDTH);
    ui_combo(ui, "Layer", &brush->layer, names);
}

static void options(Viewport *view, void *state) {
    static const char *const names[] = {"Raise", "Smooth",  "Flatten", "Paint",
                                        "Holes", "Scatter", NULL};
    static const char *const icons[] = {
        "elevation-rise", "blur",          "format-vertical-align-center",
        "brush",          "vector-circle", "pine-tree"};
    Brush *brush = brush_of(state);
    Panel *panel = view->panel;
    Ui *ui = panel->ui;
    const SceneTerrain *terrain = orr_entity_get(panel->world, brush->terrain, SCENE_TERRAIN);
    ui_same_line(ui);
    if (!terrain) {
        if (ui_button(ui, "New Terrain…")) {
            viewport_tool_choose(view, &terrain_create_tool);
        }
        ui_same_line(ui);
        ui_text_styled(ui, "There is no terrain to work on",
                       (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
        return;
    }
    ui_next_width(ui, MODE_COUNT * (UI_ROW_HEIGHT + UI_GAP));
    ui_segments(ui, "Mode", &brush->mode, names, icons);
    number_option(ui, "Radius", &brush->radius,
                  (UiNumber){LEAST_RADIUS, MOST_RADIUS, .speed = 0.1, .decimals = 1, .unit = "m"});
    if (brush->mode < HOLES) {
        number_option(ui, "Strength", &brush->strength,
                      (UiNumber){0.01, 1, .decimals = 2, .slider = true});
    }
    if (brush->mode == PAINT) {
        layer_option(panel, brush, terrain);
    } else if (brush->mode == SCATTER) {
        number_option(ui, "Spacing", &brush->spacing,
                      (UiNumber){0.1, 1000, .speed = 0.05, .decimals = 1, .unit = "m"});
        ui_same_line(ui);
        ui_next_width(ui, CHOICE_WIDTH);
        terrain_file_button(panel, &brush->prefab, "Prefab", "package-variant-closed",
                            ".gltf .glb " IMPORT_EXTENSIONS);
    }
}

/// A material goes to the layer that is being painted with, or else to the first.
static bool drop(Viewport *view, void *state, OrrEntity entity) {
    const Brush *brush = brush_of(state);
    const Panel *panel = view->panel;
    if (!orr_entity_get(panel->world, entity, SCENE_MATERIAL)) {
        return false;
    }
    OrrEntity node = viewport_picture_pick(&view->picture, ui_mouse(panel->ui)->position, 0).entity;
    if (!orr_entity_get(panel->world, node, SCENE_TERRAIN)) {
        return false;
    }
    bool is_painting = viewport_tool(view) == &terrain_brush_tool && brush->mode == PAINT;
    const char *name = ui_format(panel->ui, "layer_%d", is_painting ? brush->layer + 1 : 1);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(panel->world), SCENE_TERRAIN);
    if (ui_drop_accept(panel->ui, view->rect)) {
        edit_post(panel->document,
                  &(EditCommand){EDIT_SET, &node, 1, .component = SCENE_TERRAIN,
                                 .field = world_field_find(desc, name), .value = &entity});
    }
    return true;
}

static void forget(void *state) {
    terrain_file_forget(&((Brush *)state)->prefab);
}

const ViewportToolDesc terrain_brush_tool = {
    .row = {"tool-terrain", "Terrain Tool", "View/Tools", 240, "terrain", "T",
            .help = "Sculpts, paints and scatters on terrain"},
    .state_size = sizeof(Brush),
    .options = options,
    .use = use,
    .draw = draw,
    .drop = drop,
    .close = forget,
};
