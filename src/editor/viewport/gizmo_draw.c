/// The gizmo's looks. It is drawn flat on the interface, so hovering never redraws the scene.
#include "base/math.h"
#include "editor/viewport/view.h"

#define THICKNESS 2.5f
#define CONE_LENGTH 20.0f
#define CONE_RADIUS 6.0f
#define CUBE_RADIUS 5.0f
#define SHADOW 0x00000050u
#define NEUTRAL 0xe8eaf0ffu

typedef struct Pen {
    Ui *ui;
    const ViewportLens *lens;
    const ViewportGizmo *gizmo;
    vec2s center;
    UiColor color;
    float opacity;
    bool lit;
} Pen;

/// A vector of the world as an offset on the screen: a unit one facing the viewer is `length`.
static vec2s flatten(const Pen *pen, vec3s vector, float length) {
    return glms_vec2_scale(viewport_lens_direction(pen->lens, pen->gizmo->origin, vector), length);
}

static UiColor shaded(const Pen *pen, float brightness) {
    return ui_color_fade(ui_color_mix(0x000000ffu, pen->color, brightness), pen->opacity);
}

/// A dark edge keeps a line clear against any scene.
static void stroke(const Pen *pen, const vec2s *points, size_t count, bool closed, float width) {
    UiPoint line[VIEWPORT_RING_SEGMENTS + 1];
    for (size_t i = 0; i < count; i++) {
        line[i] = viewport_point(points[i]);
    }
    ui_draw_polyline(pen->ui, line, count, closed, ui_color_fade(SHADOW, pen->opacity), width + 2);
    ui_draw_polyline(pen->ui, line, count, closed, shaded(pen, 1), width);
}

static float line_width(const Pen *pen) {
    return THICKNESS + (pen->lit ? 1.0f : 0.0f);
}

static void draw_cone(const Pen *pen, vec2s tip, vec3s axis) {
    vec2s length = flatten(pen, axis, CONE_LENGTH), base = glms_vec2_sub(tip, length);
    vec2s along = glms_vec2_normalize(length), across = {{-along.y, along.x}};
    float facing = glms_vec3_dot(axis, viewport_lens_toward(pen->lens, pen->gizmo->origin));
    // The base is an ellipse, and the outline leaves it where a line to the tip is a tangent.
    float depth = CONE_RADIUS * fabsf(facing);
    float start = acosf(fminf(depth / glms_vec2_norm(length), 1));
    UiPoint outline[14] = {viewport_point(tip)}, disc[16];
    for (size_t i = 1; i < ORR_COUNT(outline); i++) {
        float angle = glm_lerp(start, 2 * GLM_PIf - start, (float)(i - 1) / 12);
        outline[i] = viewport_point(
            glms_vec2_muladds(along, depth * cosf(angle),
                              glms_vec2_muladds(across, CONE_RADIUS * sinf(angle), base)));
    }
    for (size_t i = 0; i < ORR_COUNT(disc); i++) {
        float angle = 2 * GLM_PIf * (float)i / 16;
        disc[i] = viewport_point(
            glms_vec2_muladds(along, depth * cosf(angle),
                              glms_vec2_muladds(across, CONE_RADIUS * sinf(angle), base)));
    }
    ui_draw_polyline(pen->ui, outline, ORR_COUNT(outline), true,
                     ui_color_fade(SHADOW, pen->opacity), 2);
    ui_draw_polygon(pen->ui, outline, ORR_COUNT(outline), shaded(pen, 1));
    if (facing < -0.1f) {
        ui_draw_polygon(pen->ui, disc, ORR_COUNT(disc), shaded(pen, 0.72f));
    }
}

static void draw_cube(const Pen *pen, vec2s center, float radius) {
    static const float brightness[] = {0.84f, 1, 0.7f};
    vec3s toward = viewport_lens_toward(pen->lens, pen->gizmo->origin);
    vec2s edges[3];
    for (int i = 0; i < 3; i++) {
        vec3s axis = pen->gizmo->axes.col[i];
        edges[i] = flatten(pen, axis, copysignf(radius, glms_vec3_dot(axis, toward)));
    }
    UiPoint faces[3][4];
    for (int face = 0; face < 3; face++) {
        for (int i = 0; i < 4; i++) {
            vec2s corner = glms_vec2_add(center, edges[face]);
            corner = glms_vec2_muladds(edges[(face + 1) % 3], i == 1 || i == 2 ? 1 : -1, corner);
            corner = glms_vec2_muladds(edges[(face + 2) % 3], i >= 2 ? 1 : -1, corner);
            faces[face][i] = viewport_point(corner);
        }
        ui_draw_polyline(pen->ui, faces[face], 4, true, shaded(pen, 0.55f), 1.5f);
    }
    for (int face = 0; face < 3; face++) {
        ui_draw_polygon(pen->ui, faces[face], 4, shaded(pen, brightness[face]));
    }
}

static void draw_arm(const Pen *pen, const ViewportShape *shape, int axis, float stretch) {
    vec3s direction = pen->gizmo->axes.col[axis];
    vec2s tip = glms_vec2_add(pen->center, flatten(pen, direction, VIEWPORT_ARM_LENGTH * stretch));
    if (pen->gizmo->tool == VIEWPORT_SCALE) {
        vec2s line[] = {stretch == 1 ? shape->points[0] : pen->center, tip};
        stroke(pen, line, 2, false, line_width(pen));
        draw_cube(pen, tip, CUBE_RADIUS);
    } else {
        vec2s line[] = {shape->points[0], glms_vec2_sub(tip, flatten(pen, direction, CONE_LENGTH))};
        stroke(pen, line, 2, false, line_width(pen));
        draw_cone(pen, tip, direction);
    }
}

static void draw_plane(const Pen *pen, const ViewportShape *shape) {
    UiPoint corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = viewport_point(shape->points[i]);
    }
    ui_draw_polygon(pen->ui, corners, 4, ui_color_fade(shaded(pen, 1), pen->lit ? 0.85f : 0.45f));
    ui_draw_polyline(pen->ui, corners, 4, true, shaded(pen, 1), 1.5f);
}

static void draw_center(const Pen *pen) {
    if (pen->gizmo->tool == VIEWPORT_SCALE) {
        draw_cube(pen, pen->center, CUBE_RADIUS + (pen->lit ? 2.5f : 1.5f));
        return;
    }
    UiPoint center = viewport_point(pen->center);
    ui_draw_disc(pen->ui, center, VIEWPORT_CENTER_RADIUS,
                 ui_color_fade(pen->color, pen->lit ? 0.6f : 0.15f));
    ui_draw_circle(pen->ui, center, VIEWPORT_CENTER_RADIUS, SHADOW, 3.5f);
    ui_draw_circle(pen->ui, center, VIEWPORT_CENTER_RADIUS, pen->color, 1.5f);
}

static Pen pen_for(Pen pen, ViewportHandle handle, const ViewportShape *shape, bool lit) {
    pen.color = handle == VIEWPORT_HANDLE_VIEW ? NEUTRAL : viewport_axis_color((int)handle % 3);
    pen.color = lit ? ui_color_mix(pen.color, UI_COLOR_WHITE, 0.45f) : pen.color;
    pen.opacity = lit ? 1 : shape->opacity;
    pen.lit = lit;
    return pen;
}

static void draw_handle(const Pen *pen, ViewportHandle handle, const ViewportShape *shape,
                        float stretch) {
    if (pen->gizmo->tool == VIEWPORT_ROTATE) {
        float thinning = handle == VIEWPORT_HANDLE_VIEW ? 1 : 0;
        stroke(pen, shape->points, shape->count, false, line_width(pen) - thinning);
    } else if (handle <= VIEWPORT_HANDLE_Z) {
        draw_arm(pen, shape, (int)handle, stretch);
    } else if (handle == VIEWPORT_HANDLE_VIEW) {
        draw_center(pen);
    } else {
        draw_plane(pen, shape);
    }
}

static void draw_at_rest(const Pen *pen, ViewportHandle hovered) {
    static const char *const names[] = {"X", "Y", "Z", "YZ", "XZ", "XY", "View"};
    // Later ones cover earlier ones.
    static const ViewportHandle order[] = {
        VIEWPORT_HANDLE_YZ, VIEWPORT_HANDLE_XZ, VIEWPORT_HANDLE_XY,  VIEWPORT_HANDLE_X,
        VIEWPORT_HANDLE_Z,  VIEWPORT_HANDLE_Y,  VIEWPORT_HANDLE_VIEW};
    if (pen->gizmo->tool == VIEWPORT_ROTATE) {
        ui_draw_disc(pen->ui, viewport_point(pen->center), VIEWPORT_RING_RADIUS, 0x00000018u);
        ui_draw_circle(pen->ui, viewport_point(pen->center), VIEWPORT_RING_RADIUS, 0xffffff30u, 1);
        ui_draw_disc(pen->ui, viewport_point(pen->center), 2, NEUTRAL);
    }
    for (size_t i = 0; i < ORR_COUNT(order); i++) {
        ViewportHandle handle = order[i];
        ViewportShape shape = viewport_handle_shape(pen->gizmo, pen->lens, handle);
        if (shape.count) {
            Pen own = pen_for(*pen, handle, &shape, handle == hovered);
            draw_handle(&own, handle, &shape, 1);
            bool uniform = handle == VIEWPORT_HANDLE_VIEW && pen->gizmo->tool == VIEWPORT_SCALE;
            ui_report(pen->ui, uniform ? "Uniform" : names[handle],
                      viewport_square(viewport_point(shape.grip), 4), NULL,
                      own.lit ? UI_STATE_FOCUSED : 0);
        }
    }
}

/// The whole ring, and the slice of it that has been turned through.
static void draw_sweep(const Pen *pen, const ViewportDrag *drag) {
    ViewportRing ring = viewport_handle_ring(pen->gizmo, pen->lens, drag->handle);
    vec2s points[VIEWPORT_RING_SEGMENTS];
    for (int i = 0; i < VIEWPORT_RING_SEGMENTS; i++) {
        points[i] = viewport_ring_point(&ring, 2 * GLM_PIf * (float)i / VIEWPORT_RING_SEGMENTS);
    }
    // A polygon must be convex, so the slice is drawn in halves.
    float half = fmodf(drag->motion.angle, 2 * GLM_PIf) / 2;
    for (int part = 0; part < 2 && fabsf(half) > 0.002f; part++) {
        UiPoint slice[26] = {viewport_point(ring.center)};
        for (size_t i = 1; i < ORR_COUNT(slice); i++) {
            float angle = drag->start_angle + half * ((float)part + (float)(i - 1) / 24);
            slice[i] = viewport_point(viewport_ring_point(&ring, angle));
        }
        ui_draw_polygon(pen->ui, slice, ORR_COUNT(slice), ui_color_fade(pen->color, 0.3f));
    }
    vec2s hands[] = {viewport_ring_point(&ring, drag->start_angle), ring.center,
                     viewport_ring_point(&ring, drag->start_angle + drag->motion.angle)};
    stroke(pen, hands, 2, false, 1);
    stroke(pen, hands + 1, 2, false, 2);
    stroke(pen, points, VIEWPORT_RING_SEGMENTS, true, THICKNESS);
}

/// The lines that a move runs along, across the whole view, and a mark where it began.
static void draw_rails(const Pen *pen, const ViewportDrag *drag) {
    float reach = glms_vec2_norm(pen->lens->size);
    for (int axis = 0; axis < 3 && drag->handle != VIEWPORT_HANDLE_VIEW; axis++) {
        if (viewport_handle_has_axis(drag->handle, axis)) {
            vec2s way = glms_vec2_normalize(flatten(pen, pen->gizmo->axes.col[axis], 1));
            ui_draw_line(pen->ui, viewport_point(glms_vec2_muladds(way, -reach, pen->center)),
                         viewport_point(glms_vec2_muladds(way, reach, pen->center)),
                         ui_color_fade(viewport_axis_color(axis), 0.7f), 1);
        }
    }
    vec2s start;
    if (viewport_lens_project(pen->lens, drag->gizmo.origin, &start)) {
        ui_draw_disc(pen->ui, viewport_point(start), 4, SHADOW);
        ui_draw_disc(pen->ui, viewport_point(start), 2.5f, NEUTRAL);
    }
}

static void draw_in_use(const Pen *pen, const ViewportDrag *drag) {
    ViewportShape shape = viewport_handle_shape(pen->gizmo, pen->lens, drag->handle);
    if (drag->gizmo.tool == VIEWPORT_ROTATE) {
        Pen own = pen_for(*pen, drag->handle, &shape, false);
        draw_sweep(&own, drag);
        return;
    }
    if (drag->gizmo.tool == VIEWPORT_MOVE) {
        draw_rails(pen, drag);
    }
    for (ViewportHandle handle = 0; handle < VIEWPORT_NO_HANDLE; handle++) {
        bool is_arm = handle <= VIEWPORT_HANDLE_Z;
        bool involved = is_arm && viewport_handle_has_axis(drag->handle, (int)handle);
        shape = viewport_handle_shape(pen->gizmo, pen->lens, handle);
        if (shape.count && (involved || handle == drag->handle)) {
            Pen own = pen_for(*pen, handle, &shape, handle == drag->handle);
            float stretch = is_arm ? glm_clamp(drag->motion.factors.raw[handle], -50, 50) : 1;
            draw_handle(&own, handle, &shape, stretch);
        }
    }
}

static void draw_readout(const Viewport *view) {
    Ui *ui = view->panel->ui;
    ViewportReadout readout = viewport_drag_readout(&view->edit.drag);
    UiPoint pointer = ui_mouse(ui)->position;
    UiRect room = ui_rect_inset(view->rect, UI_GAP, UI_GAP);
    UiRect rect = {.width = ui_text_width(ui, readout.text, UI_FONT_MONO) + 2 * UI_PADDING,
                   .height = UI_ROW_HEIGHT};
    rect.x = glm_clamp(roundf(pointer.x) + 18, room.x, room.x + room.width - rect.width);
    rect.y = glm_clamp(roundf(pointer.y) + 18, room.y, room.y + room.height - rect.height);
    ui_draw_rect(ui, rect, UI_COLOR_OVERLAY, UI_RADIUS);
    ui_draw_text(ui, rect, readout.text, (UiTextStyle){UI_FONT_MONO, .align = UI_ALIGN_CENTER});
    ui_report(ui, "Readout", rect, readout.text, UI_STATE_STATIC);
}

void viewport_gizmo_draw(Viewport *view, ViewportHandle hovered) {
    const ViewportDrag *drag = &view->edit.drag;
    bool held = view->gesture == VIEWPORT_TRANSFORMING, in_use = held && view->edit.started;
    ViewportGizmo gizmo = viewport_gizmo(view);
    if (in_use && gizmo.tool != VIEWPORT_MOVE) {
        gizmo = drag->gizmo;
    }
    Pen pen = {.ui = view->panel->ui, .lens = &view->lens, .gizmo = &gizmo};
    UiRect near_view = ui_rect_inset(view->rect, -VIEWPORT_ARM_LENGTH, -VIEWPORT_ARM_LENGTH);
    bool shows = gizmo.tool != VIEWPORT_SELECT &&
                 viewport_lens_project(pen.lens, gizmo.origin, &pen.center) &&
                 ui_rect_contains(near_view, viewport_point(pen.center));
    ui_push_name(pen.ui, "Gizmo");
    if (shows && in_use) {
        draw_in_use(&pen, drag);
    } else if (shows) {
        draw_at_rest(&pen, held ? drag->handle : hovered);
    }
    if (in_use) {
        draw_readout(view);
    }
    ui_pop_id(pen.ui);
}
