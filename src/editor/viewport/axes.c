/// The widget in the corner that shows the world's axes. A click on one looks from that side, and
/// a drag orbits.
#include "editor/viewport/view.h"

#include "ui/widgets.h"

#define RADIUS 42.0f
#define ARM 30.0f
#define BALL 8.5f

static const char *const side_names[] = {"Right", "Left", "Top", "Bottom", "Front", "Back"};

typedef struct Ball {
    ViewportSide side;
    UiPoint point;
    float nearness; ///< From -1 at the back to 1 at the front.
} Ball;

/// Farthest first.
static void place_balls(const ViewportLens *lens, UiPoint center, Ball balls[VIEWPORT_NO_SIDE]) {
    for (ViewportSide side = 0; side < VIEWPORT_NO_SIDE; side++) {
        float sign = side % 2 ? -1 : 1;
        Ball ball = {side,
                     {center.x + sign * ARM * lens->right.raw[side / 2],
                      center.y - sign * ARM * lens->up.raw[side / 2]},
                     sign * lens->back.raw[side / 2]};
        size_t place = side;
        for (; place > 0 && balls[place - 1].nearness > ball.nearness; place--) {
            balls[place] = balls[place - 1];
        }
        balls[place] = ball;
    }
}

static ViewportSide side_at(const Ball balls[VIEWPORT_NO_SIDE], UiPoint point) {
    for (size_t i = VIEWPORT_NO_SIDE; i-- > 0;) {
        if (hypotf(balls[i].point.x - point.x, balls[i].point.y - point.y) <= BALL + 2) {
            return balls[i].side;
        }
    }
    return VIEWPORT_NO_SIDE;
}

static void draw_ball(Ui *ui, const Ball *ball, UiPoint center, bool hovered) {
    static const char *const letters[] = {"X", "-X", "Y", "-Y", "Z", "-Z"};
    UiColor color = ui_color_mix(UI_COLOR_PANEL, viewport_axis_color((int)ball->side / 2),
                                 0.8f + 0.2f * ball->nearness);
    bool positive = ball->side % 2 == 0;
    if (positive) {
        ui_draw_line(ui, center, ball->point, color, 2);
        ui_draw_disc(ui, ball->point, BALL, color);
    } else {
        ui_draw_disc(ui, ball->point, BALL - 1, ui_color_mix(UI_COLOR_PANEL, color, 0.35f));
        ui_draw_circle(ui, ball->point, BALL - 1, color, 1.25f);
    }
    if (positive || hovered || ball->nearness > 0.999f) {
        UiColor ink = hovered || !positive ? UI_COLOR_WHITE : UI_COLOR_WINDOW;
        ui_draw_text(ui, viewport_square(ball->point, 2 * BALL), letters[ball->side],
                     (UiTextStyle){UI_FONT_SMALL, ink, UI_ALIGN_CENTER});
    }
    ui_report(ui, side_names[ball->side], viewport_square(ball->point, BALL), NULL, 0);
}

static void projection_button(Viewport *view, UiPoint top) {
    Ui *ui = view->panel->ui;
    ViewportCamera goal = viewport_goal(view);
    ViewportSide side = viewport_camera_side(&goal);
    const char *text = goal.orthographic ? "Orthographic" : "Perspective";
    if (side != VIEWPORT_NO_SIDE && goal.orthographic) {
        text = side_names[side];
    }
    float width = roundf(ui_text_width(ui, text, UI_FONT_SMALL)) + 2 * UI_PADDING;
    UiRect rect = {roundf(top.x - width / 2), top.y, width, UI_LINE_HEIGHT};
    UiItem item = ui_area(ui, "Projection", rect);
    ui_describe(ui, text, 0);
    ui_tooltip(ui, "Switch between perspective and orthographic",
               editor_shortcut(view->panel->editor, "view-orthographic"));
    ui_draw_rect(ui, rect, ui_color_fade(UI_COLOR_OVERLAY, item.hovered ? 1 : 0.7f),
                 rect.height / 2);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
    if (item.clicked) {
        viewport_toggle_projection(view);
    }
}

void viewport_axes(Viewport *view) {
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    view->navigation.on_axes = false;
    if (fminf(view->rect.width, view->rect.height) < 4 * RADIUS) {
        return;
    }
    UiPoint center = {view->rect.x + view->rect.width - RADIUS - UI_PADDING,
                      view->rect.y + RADIUS + UI_PADDING};
    Ball balls[VIEWPORT_NO_SIDE];
    place_balls(&view->lens, center, balls);

    ui_push_name(ui, "Axes");
    UiItem item = ui_area(ui, "Orbit", viewport_square(center, RADIUS));
    bool dragged = mouse->dragged[MOUSE_LEFT];
    view->navigation.on_axes = item.held && item.button == MOUSE_LEFT && dragged;
    ViewportSide side = item.hovered && !view->navigation.on_axes ? side_at(balls, mouse->position)
                                                                  : VIEWPORT_NO_SIDE;
    ui_draw_disc(ui, center, RADIUS,
                 ui_color_fade(UI_COLOR_OVERLAY, item.hovered || item.held ? 0.75f : 0.4f));
    for (size_t i = 0; i < VIEWPORT_NO_SIDE; i++) {
        draw_ball(ui, &balls[i], center, balls[i].side == side);
    }
    if (view->navigation.on_axes && (mouse->delta.x != 0 || mouse->delta.y != 0)) {
        viewport_orbit(view, (UiPoint){2 * mouse->delta.x, 2 * mouse->delta.y});
        editor_request_redraw(view->panel->editor);
    } else if (item.clicked && !dragged && side != VIEWPORT_NO_SIDE) {
        // The side that already faces the viewer hides its opposite, so it leads there.
        bool facing = viewport_camera_side(&view->camera) == side && view->camera.orthographic;
        viewport_face(view, facing ? side ^ 1 : side);
    }
    projection_button(view, (UiPoint){center.x, center.y + RADIUS + UI_GAP});
    ui_pop_id(ui);
}
