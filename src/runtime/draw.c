/// Debug drawing.
#include "runtime/state.h"

enum { CIRCLE_SEGMENTS = 32 };

static void add_line(OrrGame *game, vec3s from, vec3s to, uint32_t color) {
    uint32_t red = color >> 16 & 0xff, green = color >> 8 & 0xff, blue = color & 0xff;
    base_array_push(&game->lines,
                    (RenderLine){from, to, 0xff000000u | blue << 16 | green << 8 | red});
}

static vec3s vector(const float numbers[3]) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

void orr_draw_line(OrrGame *game, const float from[3], const float to[3], uint32_t color) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_FINITE(game, from, 3) &&
        RUNTIME_IS_FINITE(game, to, 3)) {
        add_line(game, vector(from), vector(to), color);
    }
}

void orr_draw_box(OrrGame *game, const float center[3], const float size[3], uint32_t color) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_FINITE(game, center, 3) ||
        !RUNTIME_IS_FINITE(game, size, 3)) {
        return;
    }
    // A corner's bits say which way it lies on each axis, so an edge joins two that differ in one.
    vec3s corners[8];
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            corners[corner].raw[axis] =
                center[axis] + size[axis] * (corner >> axis & 1 ? 0.5f : -0.5f);
        }
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) {
                add_line(game, corners[corner - bit], corners[corner], color);
            }
        }
    }
}

static vec3s point_of_circle(vec3s center, float radius, int axis, int segment) {
    float angle = 2 * GLM_PIf * (float)segment / CIRCLE_SEGMENTS;
    center.raw[(axis + 1) % 3] += radius * cosf(angle);
    center.raw[(axis + 2) % 3] += radius * sinf(angle);
    return center;
}

void orr_draw_sphere(OrrGame *game, const float center[3], float radius, uint32_t color) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_FINITE(game, center, 3) ||
        !RUNTIME_IS_FINITE(game, &radius, 1)) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < CIRCLE_SEGMENTS; i++) {
            add_line(game, point_of_circle(vector(center), radius, axis, i),
                     point_of_circle(vector(center), radius, axis, i + 1), color);
        }
    }
}

const RenderLine *runtime_lines(const OrrGame *game, size_t *count) {
    *count = game->lines.count;
    return game->lines.items;
}
