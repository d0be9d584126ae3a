#include "editor/effects/guides.h"

#include "base/math.h"
#include "editor/viewport/tool.h"
#include "scene/effects.h"
#include "scene/transform.h"

#define GUIDE_COLOR 0x7fd0ffb0u

static void line(Viewport *view, mat4s matrix, vec3s from, vec3s to) {
    viewport_tool_line(view, glms_mat4_mulv3(matrix, from, 1), glms_mat4_mulv3(matrix, to, 1),
                       GUIDE_COLOR);
}

static void circle(Viewport *view, mat4s matrix, int axis, float radius) {
    enum { SEGMENTS = 32 };
    vec3s previous = glms_vec3_zero();
    for (int i = 0; i <= SEGMENTS; i++) {
        vec3s next = glms_vec3_zero();
        next.raw[(axis + 1) % 3] = radius * cosf(2 * GLM_PIf * (float)i / SEGMENTS);
        next.raw[(axis + 2) % 3] = radius * sinf(2 * GLM_PIf * (float)i / SEGMENTS);
        if (i) {
            line(view, matrix, previous, next);
        }
        previous = next;
    }
}

static void box(Viewport *view, mat4s matrix, const float size[3]) {
    vec3s half = {{size[0] / 2, size[1] / 2, size[2] / 2}};
    SceneBounds bounds = {glms_vec3_negate(half), half};
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                line(view, matrix, viewport_corner(bounds, corner),
                     viewport_corner(bounds, corner | bit));
            }
        }
    }
}

void effects_sketch_emitter(Viewport *view, OrrEntity node) {
    const OrrParticles *it = orr_entity_get(view->panel->world, node, SCENE_PARTICLES);
    if (!it) {
        return;
    }
    mat4s matrix = scene_world_matrix(view->panel->world, node);
    for (int axis = 0; axis < 3; axis++) {
        if (it->source == ORR_FROM_SPHERE || (it->source == ORR_FROM_DISC && axis == 1)) {
            circle(view, matrix, axis, it->radius);
        }
    }
    if (it->source == ORR_FROM_BOX) {
        box(view, matrix, it->box);
    }
    vec3s direction = {{it->direction[0], it->direction[1], it->direction[2]}};
    line(view, matrix, glms_vec3_zero(), glms_vec3_scale_as(direction, fminf(it->speed, 1)));
}
