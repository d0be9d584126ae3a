/// Selecting and moving the vertices of a mesh. Each move keys its shape at the playhead.
#include "base/math.h"
#include "edit/mirror.h"
#include "editor/keys/sheet.h"
#include "editor/viewport/tool.h"
#include "scene/transform.h"
#include "ui/widgets.h"

enum { REACH = 9, ARROW_LENGTH = 70, FREE = 3, NO_GRIP = -1, MOST_DOTS = 20000 };

typedef struct VertexTool {
    OrrEntity node;
    uint64_t world_version;
    EditPositions positions; ///< In world space.
    BASE_ARRAY(bool) selected;
    size_t selected_count;
    vec3s center; ///< Of the selected.

    int grip; ///< The axis that a drag is along, FREE, or NO_GRIP for a box.
    UiPoint start;
    vec3s origin, offset;
    EditVertexKeying keying;
} VertexTool;

static bool check_node(const Viewport *view, OrrEntity node, OrrError *why) {
    const SceneMesh *mesh = orr_entity_get(view->panel->world, node, SCENE_MESH);
    if (edit_mirror_origin(view->panel->document)) {
        return orr_fail(why, "Stop the game to key vertices");
    }
    if (!mesh || mesh->skin.index) {
        return orr_fail(why,
                        mesh ? "Pose a skinned mesh by its bones" : "Click a mesh to shape it");
    }
    return edit_keys_can_shape(view->panel->world, node, why);
}

static void measure(VertexTool *tool) {
    vec3s sum = glms_vec3_zero();
    tool->selected_count = 0;
    for (size_t i = 0; i < tool->positions.count; i++) {
        sum = tool->selected.items[i] ? glms_vec3_add(sum, tool->positions.items[i]) : sum;
        tool->selected_count += tool->selected.items[i];
    }
    tool->center = glms_vec3_divs(sum, (float)BASE_MAX(tool->selected_count, 1));
}

static void catch_up(const Viewport *view, VertexTool *tool) {
    const OrrWorld *world = view->panel->world;
    OrrEntity node = edit_selection_active(view->panel->selection);
    node = check_node(view, node, NULL) ? node : ORR_NO_ENTITY;
    if (!orr_entity_equal(node, tool->node)) {
        tool->selected.count = 0;
    } else if (tool->world_version == world_version(world)) {
        return;
    }
    tool->node = node;
    tool->world_version = world_version(world);
    edit_keys_vertex_positions(world, node, &tool->positions);
    mat4s matrix = scene_world_matrix(world, node);
    BASE_EACH (position, &tool->positions) {
        *position = glms_mat4_mulv3(matrix, *position, 1);
    }
    base_array_resize(&tool->selected, tool->positions.count);
    measure(tool);
}

static bool project(const Viewport *view, vec3s position, UiPoint *point) {
    vec2s projected = {0};
    bool shows = viewport_lens_project(&view->lens, position, &projected);
    *point = viewport_point(projected);
    return shows && ui_rect_contains(view->rect, *point);
}

/// An axis on the screen, from the centre of the selection.
static vec2s arrow(const Viewport *view, vec3s center, int axis) {
    vec3s direction = glms_vec3_zero();
    direction.raw[axis] = ARROW_LENGTH;
    return viewport_lens_direction(&view->lens, center, direction);
}

static int arrow_at(const Viewport *view, const VertexTool *tool, UiPoint point) {
    UiPoint root;
    if (!tool->selected_count || !project(view, tool->center, &root)) {
        return NO_GRIP;
    }
    vec2s offset = {{point.x - root.x, point.y - root.y}};
    for (int axis = 0; axis < 3 && glms_vec2_norm(offset) > REACH; axis++) {
        vec2s along = arrow(view, tool->center, axis);
        float share = glm_clamp_zo(glms_vec2_dot(offset, along) / fmaxf(glms_vec2_norm2(along), 1));
        if (glms_vec2_distance(offset, glms_vec2_scale(along, share)) < REACH) {
            return axis;
        }
    }
    return glms_vec2_norm(offset) <= REACH && !(ui_modifiers(view->panel->ui) & MOD_SHIFT)
               ? FREE
               : NO_GRIP;
}

/// Of those in reach, it favours the nearer to the eye. SIZE_MAX if there is none.
static size_t vertex_at(const Viewport *view, const VertexTool *tool, UiPoint point) {
    size_t best = SIZE_MAX;
    float least = INFINITY;
    for (size_t i = 0; i < tool->positions.count; i++) {
        UiPoint at;
        if (project(view, tool->positions.items[i], &at)) {
            float distance = hypotf(at.x - point.x, at.y - point.y);
            float score =
                (distance + REACH) * viewport_lens_depth(&view->lens, tool->positions.items[i]);
            score = view->lens.orthographic ? distance : score;
            if (distance < REACH && score < least) {
                least = score;
                best = i;
            }
        }
    }
    return best;
}

static void press(Viewport *view, VertexTool *tool, UiPoint point) {
    bool adds = ui_modifiers(view->panel->ui) & (MOD_SHIFT | MOD_CTRL);
    tool->grip = arrow_at(view, tool, point);
    size_t vertex = tool->grip == NO_GRIP ? vertex_at(view, tool, point) : SIZE_MAX;
    bool was_selected = vertex != SIZE_MAX && tool->selected.items[vertex];
    for (size_t i = 0; tool->grip == NO_GRIP && i < tool->positions.count; i++) {
        bool is_it = vertex != SIZE_MAX &&
                     glms_vec3_eqv(tool->positions.items[i], tool->positions.items[vertex]);
        tool->selected.items[i] =
            is_it ? !(adds && was_selected) : tool->selected.items[i] && (adds || was_selected);
    }
    measure(tool);
    EditPlayhead playhead = edit_playhead(view->panel->document);
    tool->grip = vertex != SIZE_MAX && tool->selected.items[vertex] ? FREE : tool->grip;
    tool->start = point;
    tool->origin = tool->center;
    tool->offset = glms_vec3_zero();
    tool->keying = (EditVertexKeying){keys_clip_for_key(view->panel, tool->node), playhead.time};
}

static vec3s drag_offset(const Viewport *view, const VertexTool *tool, UiPoint point) {
    const ViewportLens *lens = &view->lens;
    vec2s travel = {{point.x - tool->start.x, point.y - tool->start.y}};
    float size = viewport_lens_point_size(lens, tool->origin), grid = viewport_steps(view).distance;
    vec3s offset = glms_vec3_zero();
    if (tool->grip == FREE) {
        offset = glms_vec3_sub(glms_vec3_scale(lens->right, travel.x * size),
                               glms_vec3_scale(lens->up, travel.y * size));
    } else {
        vec2s along = arrow(view, tool->origin, tool->grip);
        offset.raw[tool->grip] =
            glms_vec2_dot(travel, along) / fmaxf(glms_vec2_norm2(along), 16) * ARROW_LENGTH * size;
    }
    for (int axis = 0; grid > 0 && axis < 3; axis++) {
        offset.raw[axis] = roundf(offset.raw[axis] / grid) * grid;
    }
    return offset;
}

/// Each frame of a drag starts again from where it began.
static void drag(Viewport *view, VertexTool *tool, UiPoint point) {
    Panel *panel = view->panel;
    vec3s offset = drag_offset(view, tool, point);
    tool->keying.offset =
        glms_mat4_mulv3(glms_mat4_inv(scene_world_matrix(panel->world, tool->node)), offset, 0);
    if (glms_vec3_eqv(offset, tool->offset) || !glms_vec3_isvalid(tool->keying.offset)) {
        return;
    }
    tool->offset = offset;
    uint32_t *vertices = BASE_ARENA_NEW(ui_arena(panel->ui), uint32_t, tool->selected_count);
    for (uint32_t i = 0, count = 0; i < tool->selected.count; i++) {
        if (tool->selected.items[i]) {
            vertices[count++] = i;
        }
    }
    EditCommand command =
        edit_keys_move_vertices(ui_arena(panel->ui), tool->keying, vertices, tool->selected_count);
    command.gesture = (uintptr_t)tool;
    edit_post(panel->document, &(EditCommand){EDIT_CANCEL_GESTURE, .gesture = command.gesture});
    keys_post(panel, command, &tool->node, 1);
    keys_post(panel,
              edit_playhead_move(ui_arena(panel->ui), (EditPlayhead){.time = tool->keying.time},
                                 EDIT_PLAYHEAD_TIME),
              NULL, 0);
}

static UiRect box_to(const VertexTool *tool, UiPoint point) {
    return (UiRect){fminf(tool->start.x, point.x), fminf(tool->start.y, point.y),
                    fabsf(tool->start.x - point.x), fabsf(tool->start.y - point.y)};
}

static void select_box(const Viewport *view, VertexTool *tool, UiPoint corner) {
    for (size_t i = 0; i < tool->positions.count; i++) {
        UiPoint at;
        if (project(view, tool->positions.items[i], &at) &&
            ui_rect_contains(box_to(tool, corner), at)) {
            tool->selected.items[i] = !(ui_modifiers(view->panel->ui) & MOD_CTRL);
        }
    }
    measure(tool);
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    VertexTool *tool = state;
    catch_up(view, tool);
    if (pointer->pressed) {
        press(view, tool, pointer->position);
    }
    if ((pointer->held || pointer->released) && pointer->dragged && tool->grip != NO_GRIP &&
        tool->selected_count) {
        drag(view, tool, pointer->position);
    }
    if (pointer->released && tool->grip == NO_GRIP && tool->node.index) {
        select_box(view, tool, pointer->position);
    } else if (pointer->released && !tool->node.index) {
        viewport_select_click(view, pointer->position);
    } else if (pointer->released || pointer->cancelled) {
        EditKind kind = pointer->released ? EDIT_END_GESTURE : EDIT_CANCEL_GESTURE;
        keys_post(view->panel, (EditCommand){kind, .gesture = (uintptr_t)tool}, NULL, 0);
        if (pointer->released && pointer->dragged) {
            keys_show_playhead(view->panel);
        }
    }
}

static void draw_arrows(const Viewport *view, const VertexTool *tool, int lit) {
    static const char *const labels[] = {"Move X", "Move Y", "Move Z"};
    Ui *ui = view->panel->ui;
    UiPoint root;
    for (int axis = 0; axis < 3 && tool->selected_count && project(view, tool->center, &root);
         axis++) {
        vec2s along = arrow(view, tool->center, axis),
              unit = glms_vec2_scale(glms_vec2_normalize(along), 5);
        UiPoint end = {root.x + along.x, root.y + along.y};
        UiPoint head[] = {{end.x + 2 * unit.x, end.y + 2 * unit.y},
                          {end.x - unit.y, end.y + unit.x},
                          {end.x + unit.y, end.y - unit.x}};
        UiColor color = axis == lit ? UI_COLOR_WHITE : viewport_axis_color(axis);
        ui_draw_line(ui, root, end, color, 2);
        ui_draw_polygon(ui, head, ORR_COUNT(head), color);
        ui_report(ui, labels[axis], viewport_square(end, 3), NULL, 0);
    }
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const VertexTool *tool = state;
    Ui *ui = view->panel->ui;
    size_t stride = tool->positions.count / MOST_DOTS + 1;
    for (size_t i = 0; i < tool->positions.count; i += stride) {
        UiPoint at;
        if (project(view, tool->positions.items[i], &at)) {
            bool selected = tool->selected.items[i];
            ui_draw_rect(ui, viewport_square(at, selected ? 4 : 3), UI_COLOR_WINDOW, 0);
            ui_draw_rect(ui, viewport_square(at, selected ? 3 : 2),
                         selected ? UI_COLOR_WARNING : UI_COLOR_TEXT, 0);
        }
    }
    draw_arrows(view, tool,
                pointer->held      ? tool->grip
                : pointer->hovered ? arrow_at(view, tool, pointer->position)
                                   : NO_GRIP);
    if (pointer->held && pointer->dragged && tool->grip == NO_GRIP) {
        ui_draw_outline(ui, box_to(tool, pointer->position), UI_COLOR_ACCENT, 0, 1);
    } else if (pointer->held && pointer->dragged) {
        viewport_draw_readout(view, ui_format(ui, "%.3g m", glms_vec3_norm(tool->offset)));
    }
    if (pointer->hovered) {
        editor_set_hint(
            view->panel->editor,
            "Click or box: select vertices    Shift: add    Drag: move and key    Escape: leave");
    }
}

static void options(Viewport *view, void *state) {
    const VertexTool *tool = state;
    Ui *ui = view->panel->ui;
    EditPlayhead playhead = edit_playhead(view->panel->document);
    float frame =
        roundf(playhead.time * scene_clip_settings(view->panel->world, playhead.clip).rate);
    OrrError why;
    ui_same_line(ui);
    ui_value(ui, "Vertices",
             check_node(view, edit_selection_active(view->panel->selection), &why)
                 ? ui_format(ui, "%zu of %zu vertices. Moving them keys the shape at frame %g",
                             tool->selected_count, tool->positions.count, frame)
                 : ui_format(ui, "%s", why.message));
}

static void leave(Viewport *view, void *state) {
    (void)view;
    VertexTool *tool = state;
    base_array_free(&tool->positions);
    base_array_free(&tool->selected);
    *tool = (VertexTool){0};
}

const ViewportToolDesc keys_vertex_tool = {
    {"tool-vertices", "Key Vertices", "View/Tools", 190, "vector-square", "V",
     .help = "Moves the vertices of the selected mesh, and keys its shape as a morph target."},
    .no_button = true,
    .state_size = sizeof(VertexTool),
    .options = options,
    .use = use,
    .draw = draw,
    .leave = leave,
};
