/// The scene as a camera under the water sees it, for one level of water in each picture.
#include "render/effects/passes.h"

#include "base/math.h"
#include "render/passes/lighting.h"

static vec3s offset_from(const RenderWater *water, vec4s point) {
    return glms_vec3(glms_vec4_sub(point, water->matrix.col[3]));
}

static float height_above(const RenderWater *water, vec4s point) {
    return glms_vec3_dot(offset_from(water, point), water->normal);
}

/// The one that is largest for its distance, of those that the eye is above.
static const RenderWater *choose(const RenderFrame *frame) {
    const RenderWater *chosen = NULL;
    float best = 0;
    BASE_EACH (water, &frame->scenery->waters) {
        vec3s scale = glms_decompose_scalev(water->matrix);
        float area = water->settings.size[0] * scale.x * water->settings.size[1] * scale.z;
        float share = area / (area + glms_vec3_norm2(offset_from(water, frame->uniforms.eye)));
        if (water->settings.mirror && height_above(water, frame->uniforms.eye) > 1e-3f &&
            share > best) {
            chosen = water;
            best = share;
        }
    }
    return chosen;
}

/// Turning its Y over keeps it right-handed, so that faces wind as ever.
static RenderCamera reflect_camera(RenderCamera camera, const RenderWater *water) {
    vec4s *axes = camera.placement.col, normal = glms_vec4(water->normal, 0);
    for (size_t i = 0; i < 4; i++) {
        float above = i == 3 ? height_above(water, axes[i]) : glms_vec4_dot(axes[i], normal);
        axes[i] = glms_vec4_muladds(normal, -2 * above, axes[i]);
    }
    axes[1] = glms_vec4_negate(axes[1]);
    return camera;
}

/// Makes the water the near plane. Depth is then 1 - height / (ahead * corner), which stays above
/// zero since nothing in view is further from the eye than its depth times `corner`.
static mat4s clip_below(const RenderFrame *mirror, const RenderWater *water) {
    const ShaderFrame *view = &mirror->uniforms;
    float corner = sqrtf(1 + view->right.w * view->right.w + view->up.w * view->up.w);
    float slack = fminf(water->settings.wave_height / 2, -height_above(water, view->eye) / 2);
    vec4s plane = glms_vec4(water->normal, height_above(water, glms_vec4_zero()) + slack);
    mat4s rows = glms_mat4_transpose(mirror->camera.view_projection);
    rows.col[2] = glms_vec4_muladds(plane, -1 / corner, rows.col[3]);
    return glms_mat4_transpose(rows);
}

static void draw(const RenderFrame *frame, const RenderWater *water) {
    RenderScenery *scenery = frame->scenery;
    if (!scenery->reflection) {
        scenery->reflection = render_scenery_create();
        scenery->reflection->is_reflection = true;
        scenery->reflection_lighting = render_lighting_create();
        scenery->reflection_lighting->is_for_probe = true;
    }
    const RenderSettings *own = &frame->settings;
    uint32_t shrink = own->quality == RENDER_QUALITY_HIGH ? 1 : 2;
    const RenderSettings settings = {
        .width = (own->width + shrink - 1) / shrink,
        .height = (own->height + shrink - 1) / shrink,
        .camera = reflect_camera(own->camera, water),
        .environment = own->environment,
        .quality = RENDER_QUALITY_LOW,
        .no_shadows = own->no_shadows,
        .no_antialiasing = true,
    };
    RenderFrame mirror = render_frame_begin(frame->renderer, &settings);
    mirror.targets = &scenery->reflection_targets;
    mirror.camera = render_cull_list(&mirror, clip_below(&mirror, water), 0, 0);
    mirror.cull.eye = mirror.uniforms.eye;
    mirror.cull.pixel = glms_vec4_scale(frame->cull.pixel, 3);
    render_add_lighting(&mirror, scenery->reflection_lighting);
    render_add_scenery(&mirror, scenery->reflection);
    render_add_forward(&mirror);
    render_frame_run(&mirror, mirror.targets->color);
}

void render_draw_mirror(RenderFrame *frame) {
    const RenderWater *chosen = frame->uniforms.eye.w > 0 ? choose(frame) : NULL;
    if (!chosen) {
        return;
    }
    draw(frame, chosen);
    BASE_EACH (water, &frame->scenery->waters) {
        water->is_mirrored = water->settings.mirror &&
                             glms_vec3_dot(water->normal, chosen->normal) > 0.9999f &&
                             fabsf(height_above(chosen, water->matrix.col[3])) < 0.02f;
    }
}
