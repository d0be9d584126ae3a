/// The Push tool: drags one face of a brush along its normal.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/transform.h"
#include "ui/widgets.h"

typedef struct Pushing {
    const Viewport *view; ///< That the face was found in, or NULL if there is none.
    BrushHit hit;
    bool is_held;
    uint32_t side;
    vec3s outwards; ///< A unit of the parent's space, in the world's.
    float start; ///< How far out the face was from the parent's origin, if the grid applies to it.
    float depth; ///< How far it can go in before nothing is left.
    float pushed;
    UiPoint from;
} Pushing;

/// A slope or a curve moves with the side of the box that it is most like.
static vec3s find_side(Pushing *pushing, const BrushSolid *solid, mat4s matrix) {
    pushing->side = pushing->hit.face.surface;
    BASE_EACH (side, &solid->sides) {
        if (pushing->side >= SCENE_FIRST_CLIP && side->surface == pushing->side) {
            return brush_side_normal(side);
        }
    }
    if (brush_side_is_round(solid, &(BrushSide){.surface = pushing->side})) {
        vec3s at = glms_mat4_mulv3(glms_mat4_inv(matrix), pushing->hit.position, 1);
        at = glms_mat3_mulv(glms_mat3_transpose(solid->axes), glms_vec3_sub(at, solid->origin));
        at = glms_vec3_div(at, solid->size);
        at.y = solid->brush.shape == SCENE_BRUSH_SPHERE ? at.y : 0;
        vec3s size = glms_vec3_abs(at);
        uint32_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        pushing->side = 2 * axis + (at.raw[axis] < 0);
    }
    uint32_t axis = pushing->side / 2;
    bool backwards = (pushing->side % 2 == 1) != (solid->size.raw[axis] < 0);
    return glms_vec3_scale(solid->axes.col[axis], backwards ? -1 : 1);
}

static void grab(Viewport *view, Pushing *pushing, UiPoint point) {
    const Panel *panel = view->panel;
    OrrEntity brush = pushing->hit.face.brush;
    BrushSolid *solid = brush_solid_of(brushes_level(view), brush);
    mat4s matrix = scene_world_matrix(panel->world, orr_entity_parent(panel->world, brush));
    vec3s normal = find_side(pushing, solid, matrix);
    float nearest = FLT_MAX, farthest = -FLT_MAX;
    brush_solid_outline(solid);
    BASE_EACH (corner, &solid->corners) {
        nearest = fminf(nearest, glms_vec3_dot(*corner, normal));
        farthest = fmaxf(farthest, glms_vec3_dot(*corner, normal));
    }
    pushing->outwards = glms_mat4_mulv3(matrix, normal, 0);
    pushing->start = glms_vec3_max(glms_vec3_abs(normal)) > 0.99999f ? farthest : 0;
    pushing->depth = farthest - nearest;
    pushing->pushed = 0;
    pushing->from = point;
    pushing->is_held = true;
    edit_post(panel->document, &(EditCommand){EDIT_SELECT, &brush, 1});
}

static void drag(Viewport *view, Pushing *pushing, UiPoint point) {
    float wanted =
        brushes_along(view, pushing->hit.position, pushing->outwards, pushing->from, point);
    wanted = brushes_snap(view, pushing->start + wanted) - pushing->start;
    if (wanted == pushing->pushed || wanted < 0.002f - pushing->depth || fabsf(wanted) > 1000) {
        return;
    }
    EditPush push = {pushing->side, wanted - pushing->pushed};
    EditCommand command = edit_brush_push(&pushing->hit.face.brush, &push);
    command.gesture = (uintptr_t)pushing;
    edit_post(view->panel->document, &command);
    pushing->pushed = wanted;
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Pushing *pushing = state;
    if (!pushing->is_held && (pointer->hovered || pointer->pressed)) {
        pushing->hit = brushes_face_at(view, pointer->position, true);
        pushing->view = pushing->hit.face.brush.index ? view : NULL;
        if (pushing->view && pointer->pressed) {
            grab(view, pushing, pointer->position);
        }
    }
    if (!pushing->is_held || pushing->view != view) {
        return;
    }
    if (pointer->dragged && !pointer->cancelled) {
        drag(view, pushing, pointer->position);
    }
    if (pointer->released || pointer->cancelled) {
        EditKind kind = pointer->released ? EDIT_END_GESTURE : EDIT_CANCEL_GESTURE;
        edit_post(view->panel->document, &(EditCommand){kind, .gesture = (uintptr_t)pushing});
        pushing->is_held = false;
    }
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Pushing *pushing = state;
    brushes_hint(view, pointer,
                 "Drag a face in or out    Ctrl: off the grid    Esc: cancel, or leave");
    if (pushing->view == view && (pushing->is_held || pointer->hovered)) {
        brushes_draw_face(view, pushing->hit.face, UI_COLOR_ACCENT);
    }
    if (pushing->view == view && pushing->is_held) {
        viewport_draw_readout(view, ui_format(view->panel->ui, "%+.3g m", (double)pushing->pushed));
    }
}

static void options(Viewport *view, void *state) {
    (void)state;
    ui_same_line(view->panel->ui);
    ui_text(view->panel->ui, "Push faces");
    brushes_grid_field(view);
}

const ViewportToolDesc brushes_push_tool = {
    {"tool-push", "Push Tool", "View/Tools", 221, "cube-send", "Shift+B",
     .help = "Drags one face of a brush in or out"},
    .state_size = sizeof(Pushing),
    .options = options,
    .use = use,
    .draw = draw,
};
