/// What tools share for finding surfaces and showing what they are about to do.
#include "base/math.h"
#include "editor/viewport/tool.h"

bool viewport_tool_surface(Viewport *view, UiPoint point, RenderHit *hit) {
    if (!viewport_find_surface(view, point, 0, hit)) {
        return false;
    }
    hit->position = viewport_snap_on_surface(*hit, viewport_steps(view).distance);
    return true;
}

void viewport_tool_line(Viewport *view, vec3s from, vec3s to, UiColor color) {
    base_array_push(&view->lines, (RenderLine){from, to, __builtin_bswap32(color)});
}

void viewport_draw_line(const Viewport *view, vec3s from, vec3s to, UiColor color,
                        float thickness) {
    vec2s ends[2];
    if (viewport_lens_project_line(&view->lens, from, to, ends)) {
        ui_draw_line(view->panel->ui, viewport_point(ends[0]), viewport_point(ends[1]), color,
                     thickness);
    }
}

void viewport_draw_polygon(const Viewport *view, const vec3s *corners, size_t count,
                           UiColor color) {
    Ui *ui = view->panel->ui;
    UiPoint *points = BASE_ARENA_NEW(ui_arena(ui), UiPoint, 2 * count);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        vec2s ends[2], whole;
        vec3s next = corners[(i + 1) % count];
        if (viewport_lens_project_line(&view->lens, corners[i], next, ends)) {
            points[used++] = viewport_point(ends[0]);
            if (!viewport_lens_project(&view->lens, next, &whole)) {
                points[used++] = viewport_point(ends[1]);
            }
        }
    }
    if (used >= 3) {
        ui_draw_polygon(ui, points, used, ui_color_fade(color, 0.16f));
    }
    for (size_t i = 0; i < count; i++) {
        viewport_draw_line(view, corners[i], corners[(i + 1) % count], color, 1.5f);
    }
}

void viewport_draw_ghost(const Viewport *view, SceneBounds bounds, mat4s matrix, UiColor color) {
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    for (int face = 0; face < 6; face++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = glms_mat4_mulv3(matrix, viewport_corner(bounds, faces[face][i]), 1);
        }
        viewport_draw_polygon(view, corners, 4, color);
    }
    ui_report(view->panel->ui, "Ghost", view->rect, NULL, UI_STATE_STATIC);
}

void viewport_draw_readout(const Viewport *view, const char *text) {
    Ui *ui = view->panel->ui;
    UiPoint at = ui_mouse(ui)->position;
    float width = ui_text_width(ui, text, UI_FONT_BODY) + 2 * UI_PADDING;
    UiRect rect = {fminf(at.x + 16, view->rect.x + view->rect.width - width),
                   fminf(at.y + 16, view->rect.y + view->rect.height - UI_ROW_HEIGHT), width,
                   UI_ROW_HEIGHT};
    ui_draw_rect(ui, rect, UI_COLOR_OVERLAY, UI_RADIUS);
    ui_draw_text(ui, rect, text, (UiTextStyle){.align = UI_ALIGN_CENTER});
    ui_report(ui, "Tool Readout", rect, text, UI_STATE_STATIC);
}
