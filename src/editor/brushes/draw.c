/// The Brush tool: a drag gives the base, and then a click gives the height.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/transform.h"
#include "ui/widgets.h"

/// The most that a step of new stairs rises, in metres.
#define RISE 0.2f

typedef enum Stage { AIMING, DRAWING_BASE, RAISING, CONFIRMING } Stage;

typedef struct Drawing {
    int shape, operation;
    Stage stage;
    const Viewport *view; ///< That the plane was found in, or NULL if there is none.
    BrushesPlane plane;
    vec3s corner;       ///< Opposite the plane's point.
    float height;       ///< Out of the plane.
    UiPoint raise_from; ///< Where the pointer left the base.
} Drawing;

static vec3s unit(int axis, float sign) {
    vec3s vector = GLMS_VEC3_ZERO;
    vector.raw[axis] = sign < 0 ? -1 : 1;
    return vector;
}

/// The shape's axes in the plane's. Stairs and wedges rise the way that they were dragged, and
/// round and pointed shapes stand on the surface.
static mat3s orientation(const Drawing *drawing, vec3s span) {
    int axis = drawing->plane.axis;
    vec3s up = GLMS_YUP, back = GLMS_ZUP;
    if (drawing->shape == SCENE_BRUSH_STAIRS || drawing->shape == SCENE_BRUSH_WEDGE) {
        int run = axis == 0 || (axis == 1 && fabsf(span.z) >= fabsf(span.x)) ? 2 : 0;
        back = unit(run, -span.raw[run]);
    } else if (drawing->shape != SCENE_BRUSH_BOX) {
        up = unit(axis, span.raw[axis]);
        back = axis == 2 ? GLMS_YUP : GLMS_ZUP;
    }
    return (mat3s){.col = {glms_vec3_cross(up, back), up, back}};
}

static EditNewBrush plan(const Drawing *drawing) {
    const BrushesPlane *plane = &drawing->plane;
    bool is_sheet = drawing->shape == SCENE_BRUSH_PLANE;
    vec3s span = glms_vec3_sub(drawing->corner, plane->point);
    span.raw[plane->axis] =
        plane->facing *
        (is_sheet ? copysignf(SCENE_PLANE_THICKNESS, drawing->height) : drawing->height);
    mat3s axes = orientation(drawing, span);
    vec3s size = glms_vec3_abs(glms_mat3_mulv(glms_mat3_transpose(axes), span));
    vec3s middle = glms_vec3_add(plane->point, glms_vec3_scale(span, 0.5f));
    size.y = is_sheet ? 1 : size.y;

    EditNewBrush made = {SCENE_DEFAULT_BRUSH};
    made.brush.shape = (SceneBrushShape)drawing->shape;
    made.brush.operation = (SceneBrushOperation)drawing->operation;
    if (drawing->shape == SCENE_BRUSH_STAIRS) {
        made.brush.steps = (uint32_t)glm_clamp(ceilf(size.y / RISE - 0.01f), 2, SCENE_MOST_STEPS);
    }
    versors turn = glms_mat3_quat(glms_mat3_mul(plane->axes, axes));
    middle = glms_mat3_mulv(plane->axes, middle);
    made.transform = (SceneTransform){
        {middle.x, middle.y, middle.z}, {turn.x, turn.y, turn.z, turn.w}, {size.x, size.y, size.z}};
    return made;
}

/// One step out of the surface, or for a cut, into it.
static float least_height(const Viewport *view, const Drawing *drawing) {
    bool sinks = drawing->operation != SCENE_ADD && drawing->plane.brush.index;
    return sinks ? -brushes_step(view) : brushes_step(view);
}

static bool has_area(const Drawing *drawing) {
    vec3s span = glms_vec3_sub(drawing->corner, drawing->plane.point);
    return span.raw[(drawing->plane.axis + 1) % 3] != 0 &&
           span.raw[(drawing->plane.axis + 2) % 3] != 0;
}

static void create(const Viewport *view, Drawing *drawing) {
    EditNewBrush made = plan(drawing);
    EditCommand command = edit_brush_create(&made);
    command.parent = drawing->plane.parent;
    edit_post(view->panel->document, &command);
    drawing->stage = AIMING;
    drawing->view = NULL;
}

static void draw_base(Viewport *view, Drawing *drawing, const ViewportPointer *pointer) {
    brushes_point_on(view, &drawing->plane, pointer->position, &drawing->corner);
    drawing->height = least_height(view, drawing);
    if (!pointer->released) {
        return;
    }
    drawing->raise_from = pointer->position;
    drawing->stage = has_area(drawing) ? RAISING : AIMING;
    if (!pointer->dragged) {
        viewport_select_click(view, pointer->position);
    } else if (drawing->stage == RAISING && drawing->shape == SCENE_BRUSH_PLANE) {
        create(view, drawing);
    }
}

static void raise_to(Viewport *view, Drawing *drawing, UiPoint point) {
    const BrushesPlane *plane = &drawing->plane;
    vec3s normal = glms_mat4_mulv3(plane->matrix, unit(plane->axis, plane->facing), 0);
    float height = brushes_along(view, glms_mat4_mulv3(plane->matrix, drawing->corner, 1), normal,
                                 drawing->raise_from, point);
    height = brushes_snap(view, height);
    drawing->height = height != 0 ? height : least_height(view, drawing);
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Drawing *drawing = state;
    if (pointer->cancelled) {
        drawing->stage = AIMING;
    }
    if (drawing->stage == AIMING && (pointer->hovered || pointer->pressed)) {
        drawing->view = brushes_find_plane(view, pointer->position, &drawing->plane) ? view : NULL;
        drawing->corner = drawing->plane.point;
        drawing->stage = drawing->view && pointer->pressed ? DRAWING_BASE : AIMING;
    }
    if (drawing->view != view) {
        return;
    }
    if (drawing->stage == DRAWING_BASE) {
        draw_base(view, drawing, pointer);
    } else if (drawing->stage == RAISING && (pointer->hovered || pointer->pressed)) {
        raise_to(view, drawing, pointer->position);
        drawing->stage = pointer->pressed ? CONFIRMING : RAISING;
    }
    if (drawing->stage == CONFIRMING && pointer->released) {
        create(view, drawing);
    }
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Drawing *drawing = state;
    Ui *ui = view->panel->ui;
    UiColor color = brushes_color((SceneBrushOperation)drawing->operation);
    brushes_hint(
        view, pointer,
        drawing->stage >= RAISING
            ? "Move to set the height, and click    Ctrl: off the grid    Esc: cancel"
            : "Drag out a base on the ground or a surface    Ctrl: off the grid    Esc: leave");
    if (drawing->view == view && (drawing->stage != AIMING || pointer->hovered)) {
        brushes_draw_cursor(view, &drawing->plane, color);
    }
    if (drawing->stage == AIMING || !has_area(drawing)) {
        return;
    }
    EditNewBrush made = plan(drawing);
    BrushSolid ghost = brush_solid_make(&made.brush, &made.transform);
    brushes_draw_solid(view, &ghost, scene_world_matrix(view->panel->world, drawing->plane.parent),
                       color);
    brush_solid_free(&ghost);
    ui_report(ui, "Ghost", view->rect, NULL, UI_STATE_STATIC);
    if (drawing->view == view) {
        const float *size = made.transform.scale;
        float height = size[1] * 2 * scene_brush_half_size(&made.brush).y;
        viewport_draw_readout(view, ui_format(ui, "%g × %g × %g m", (double)size[0], (double)height,
                                              (double)size[2]));
    }
}

static void options(Viewport *view, void *state) {
    static const char *const shapes[] = {"Box",   "Cylinder", "Sphere", "Pyramid",
                                         "Wedge", "Stairs",   "Plane",  NULL};
    static const char *const operations[] = {"Add", "Subtract", "Intersect", NULL};
    Drawing *drawing = state;
    Ui *ui = view->panel->ui;
    ui_same_line(ui);
    ui_next_width(ui, 104);
    ui_combo(ui, "Shape", &drawing->shape, shapes);
    ui_same_line(ui);
    ui_next_width(ui, 228);
    ui_segments(ui, "Operation", &drawing->operation, operations, NULL);
    brushes_grid_field(view);
}

static bool escape(Viewport *view, void *state) {
    (void)view;
    Drawing *drawing = state;
    bool was_drawing = drawing->stage != AIMING;
    drawing->stage = AIMING;
    return was_drawing;
}

static void leave(Viewport *view, void *state) {
    escape(view, state);
}

const ViewportToolDesc brushes_draw_tool = {
    {"tool-brush", "Brush Tool", "View/Tools", 220, "vector-union", "B",
     .help = "Drags out solids that add to or cut into each other"},
    .state_size = sizeof(Drawing),
    .options = options,
    .use = use,
    .draw = draw,
    .escape = escape,
    .leave = leave,
};
