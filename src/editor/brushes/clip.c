/// The Clip tool: a line drawn on a surface cuts brushes, straight into that surface.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/transform.h"
#include "ui/widgets.h"

/// Seen along the line, from where it starts.
typedef enum Keep { KEEP_LEFT, KEEP_RIGHT, KEEP_BOTH } Keep;

typedef struct Clipping {
    int keep;
    const Viewport *view; ///< That the plane was found in, or NULL if there is none.
    bool is_held;
    BrushesPlane plane;
    vec3s end;
    EntityArray brushes;
} Clipping;

static bool find_clip(const Clipping *clipping, EditClip *clip) {
    const BrushesPlane *plane = &clipping->plane;
    vec3s line = glms_mat4_mulv3(plane->matrix, glms_vec3_sub(clipping->end, plane->point), 0);
    vec3s up = glms_vec3_scale(glms_vec3(plane->matrix.col[plane->axis]), plane->facing);
    vec3s right = glms_vec3_cross(line, up);
    *clip =
        (EditClip){clipping->keep == KEEP_RIGHT ? glms_vec3_negate(right) : right,
                   glms_mat4_mulv3(plane->matrix, plane->point, 1), clipping->keep == KEEP_BOTH};
    return glms_vec3_norm2(right) > 0;
}

/// The selected brushes, or else the one that the line starts on.
static void find_brushes(const Panel *panel, Clipping *clipping) {
    clipping->brushes.count = 0;
    for (size_t i = 0; i < edit_selection_count(panel->selection); i++) {
        OrrEntity node = edit_selection_entities(panel->selection)[i];
        if (orr_entity_get(panel->world, node, SCENE_BRUSH) &&
            viewport_is_movable(panel->world, node)) {
            base_array_push(&clipping->brushes, node);
        }
    }
    if (!clipping->brushes.count && viewport_is_movable(panel->world, clipping->plane.brush)) {
        base_array_push(&clipping->brushes, clipping->plane.brush);
    }
}

static void finish(Viewport *view, const Clipping *clipping, const ViewportPointer *pointer) {
    EditClip clip;
    if (!pointer->dragged) {
        viewport_select_click(view, pointer->position);
    } else if (!clipping->brushes.count) {
        editor_notify(view->panel->editor, NOTICE_INFO,
                      "Select a brush to clip, or start the line on one");
    } else if (find_clip(clipping, &clip)) {
        EditCommand command =
            edit_brush_clip(clipping->brushes.items, clipping->brushes.count, &clip);
        edit_post(view->panel->document, &command);
    }
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Clipping *clipping = state;
    if (!clipping->is_held && (pointer->hovered || pointer->pressed)) {
        clipping->view =
            brushes_find_plane(view, pointer->position, &clipping->plane) ? view : NULL;
        clipping->end = clipping->plane.point;
        clipping->is_held = clipping->view && pointer->pressed;
        if (clipping->is_held) {
            find_brushes(view->panel, clipping);
        }
    }
    if (!clipping->is_held || clipping->view != view) {
        return;
    }
    if (!pointer->cancelled) {
        brushes_point_on(view, &clipping->plane, pointer->position, &clipping->end);
    }
    if (pointer->released) {
        finish(view, clipping, pointer);
    }
    clipping->is_held = pointer->held;
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Clipping *clipping = state;
    const OrrWorld *world = view->panel->world;
    const BrushesPlane *plane = &clipping->plane;
    EditClip clip;
    brushes_hint(view, pointer,
                 "Drag a line across the selected brushes    Click: select    Esc: leave");
    if (clipping->view == view && (clipping->is_held || pointer->hovered)) {
        brushes_draw_cursor(view, plane, UI_COLOR_WHITE);
    }
    if (!clipping->is_held || !find_clip(clipping, &clip)) {
        return;
    }
    BASE_EACH (brush, &clipping->brushes) {
        BrushSolid offcut = edit_brush_offcut(world, *brush, &clip);
        brushes_draw_solid(view, &offcut,
                           scene_world_matrix(world, orr_entity_parent(world, *brush)),
                           clip.keeps_both ? UI_COLOR_ACCENT : UI_COLOR_ERROR);
        brush_solid_free(&offcut);
    }
    viewport_draw_line(view, clip.point, glms_mat4_mulv3(plane->matrix, clipping->end, 1),
                       UI_COLOR_WHITE, 2);
    ui_report(view->panel->ui, "Ghost", view->rect, NULL, UI_STATE_STATIC);
}

static void options(Viewport *view, void *state) {
    static const char *const keeps[] = {"Left", "Right", "Both", NULL};
    Ui *ui = view->panel->ui;
    ui_same_line(ui);
    ui_text(ui, "Keep");
    ui_same_line(ui);
    ui_next_width(ui, 168);
    ui_segments(ui, "Side", &((Clipping *)state)->keep, keeps, NULL);
    brushes_grid_field(view);
}

static void leave(Viewport *view, void *state) {
    (void)view;
    base_array_free(&((Clipping *)state)->brushes);
}

const ViewportToolDesc brushes_clip_tool = {
    {"tool-clip", "Clip Tool", "View/Tools", 222, "content-cut", "C",
     .help = "Cuts brushes along a line"},
    .state_size = sizeof(Clipping),
    .options = options,
    .use = use,
    .draw = draw,
    .leave = leave,
};
