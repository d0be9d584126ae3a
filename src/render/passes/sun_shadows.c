/// The sun's depth, in cascades. Each has a grid of texels that is fixed in the world, so edges
/// hold still as the camera moves, and only the pages that are newly seen or disturbed are drawn.
#include "base/math.h"
#include "render/passes/lighting.h"

/// Shadows reach this many times the camera's focus, unless the scene says how far.
#define USUAL_REACH 14

/// The part of the view that a cascade serves, as depths.
typedef struct Slice {
    float near, far;
} Slice;

static uint32_t resolution(const RenderFrame *frame) {
    size_t side = BASE_MAX(frame->settings.width, frame->settings.height);
    bool high = frame->settings.quality == RENDER_QUALITY_HIGH;
    size_t wanted = frame->settings.quality == RENDER_QUALITY_LOW ? side : 2 * side;
    return (uint32_t)BASE_CLAMP(base_align(wanted, 256), 512, high ? 3072 : 2048);
}

static mat4s sun_view(vec3s to_sun) {
    mat4s axes = render_camera_look_at(to_sun, glms_vec3_zero()).placement;
    axes.col[3] = (vec4s){.w = 1};
    return glms_mat4_transpose(axes);
}

/// Wide enough for the slice however it is turned, and a page more on each side. It takes one of
/// four sizes a doubling, so that shadows hold still during a slow zoom.
static float width_for(const ShaderFrame *view, Slice slice) {
    float slope = hypotf(view->right.w, view->up.w);
    float near = view->eye.w > 0 ? slope * slice.near : slope;
    float far = view->eye.w > 0 ? slope * slice.far : slope;
    float longest = fmaxf(2 * far, hypotf(slice.far - slice.near, near + far));
    return exp2f(ceilf(log2f(longest * CASCADE_PAGES / (CASCADE_PAGES - 2)) * 4) / 4);
}

static vec3s corner_of(const ShaderFrame *view, Slice slice, size_t corner) {
    float depth = corner & 4 ? slice.far : slice.near;
    float spread = view->eye.w > 0 ? depth : 1;
    vec4s seen = {{view->right.w * (corner & 1 ? spread : -spread),
                   view->up.w * (corner & 2 ? spread : -spread), depth, 1}};
    mat4s axes = {.col = {view->right, view->up, view->forward, view->eye}};
    return glms_vec3(glms_mat4_mulv(axes, seen));
}

static vec2s in_pages(const RenderCascade *cascade, vec3s point) {
    return glms_vec2_scale(glms_vec2(point), CASCADE_PAGES / cascade->width);
}

/// Moves the cascade over its slice, and returns the pages that the slice needs.
static RenderPageMask follow(const RenderFrame *frame, RenderCascade *cascade, Slice slice) {
    vec3s points[8];
    SceneBounds box = SCENE_EMPTY_BOUNDS;
    for (size_t i = 0; i < 8; i++) {
        points[i] = glms_mat4_mulv3(frame->lighting->uniforms.sun_view,
                                    corner_of(&frame->uniforms, slice, i), 1);
        box = scene_bounds_union(box, (SceneBounds){points[i], points[i]});
    }
    float width = width_for(&frame->uniforms, slice);
    float middle = (box.min.z + box.max.z) / 2;
    // The slice takes half a width on each side of its middle, and filters a little more.
    if (width != cascade->width ||
        !(fabsf(middle - cascade->depth) < (CASCADE_DEPTH / 2 - 0.6f) * width)) {
        *cascade = (RenderCascade){.width = width, .depth = middle};
    }
    vec2s corners[8];
    for (size_t i = 0; i < 8; i++) {
        corners[i] = in_pages(cascade, points[i]);
    }
    render_pages_cover(&cascade->pages, in_pages(cascade, box.min), in_pages(cascade, box.max));
    return render_pages_under(&cascade->pages, corners);
}

/// From the world to the clip space of some pages, the first of which may be outside the window.
static mat4s pages_matrix(const RenderFrame *frame, const RenderCascade *cascade, int64_t x,
                          int64_t y, uint32_t columns, uint32_t rows) {
    float scale = 2 * CASCADE_PAGES / cascade->width;
    mat4s box = glms_mat4_identity();
    box.m00 = scale / (float)columns;
    box.m11 = scale / (float)rows;
    box.m22 = 1 / (CASCADE_DEPTH * cascade->width);
    box.m30 = -1 - 2 * (float)(cascade->pages.window[0] + x) / (float)columns;
    box.m31 = -1 - 2 * (float)(cascade->pages.window[1] + y) / (float)rows;
    box.m32 = 0.5f - cascade->depth * box.m22;
    return glms_mat4_mul(box, frame->lighting->uniforms.sun_view);
}

static void draw_cascade(const RenderFrame *frame, uint32_t index, RenderPageMask needed) {
    RenderSunShadows *shadows = &frame->lighting->sun_shadows;
    RenderCascade *cascade = &shadows->cascades[index];
    uint32_t size = resolution(frame), page = size / CASCADE_PAGES;
    GpuRect rects[RENDER_MOST_PAGE_RECTS];
    RenderShadowTile tiles[RENDER_MOST_PAGE_RECTS];
    size_t count = render_pages_claim(&cascade->pages, needed, rects);
    for (size_t i = 0; i < count; i++) {
        GpuRect rect = rects[i];
        uint32_t x = render_pages_slot(&cascade->pages, 0, rect.x);
        uint32_t y = render_pages_slot(&cascade->pages, 1, rect.y);
        tiles[i] = (RenderShadowTile){
            .viewport = {0, 0, size, size},
            .scissor = {x * page, y * page, rect.width * page, rect.height * page},
            .view_projection = pages_matrix(frame, cascade, (int64_t)rect.x - x,
                                            (int64_t)rect.y - y, CASCADE_PAGES, CASCADE_PAGES),
            .volume = pages_matrix(frame, cascade, rect.x, rect.y, rect.width, rect.height),
        };
    }
    render_shadows_draw(frame,
                        &(RenderShadowDesc){"sun shadows", shadows->depths, index,
                                            .texel = cascade->width / (float)size, .parallel = true,
                                            .tiles = tiles, .tile_count = count});
}

static vec4s describe(const RenderFrame *frame, const RenderCascade *cascade) {
    vec3s eye =
        glms_mat4_mulv3(frame->lighting->uniforms.sun_view, glms_vec3(frame->uniforms.eye), 1);
    vec4s result = {.z = 0.5f + (eye.z - cascade->depth) / (CASCADE_DEPTH * cascade->width),
                    .w = 1 / cascade->width};
    for (size_t axis = 0; axis < 2; axis++) {
        double turns = (double)eye.raw[axis] / cascade->width -
                       (double)cascade->pages.anchor[axis] / CASCADE_PAGES;
        result.raw[axis] = (float)(turns - floor(turns));
    }
    return result;
}

static void forget_disturbed(const RenderFrame *frame, bool everything) {
    RenderSunShadows *shadows = &frame->lighting->sun_shadows;
    const RenderChanges *changes = &frame->renderer->lights.caster_changes;
    for (size_t i = 0; i < MOST_CASCADES && everything; i++) {
        shadows->cascades[i] = (RenderCascade){0};
        shadows->changes_seen = changes->count;
    }
    for (SceneBounds box; render_changes_next(changes, &shadows->changes_seen, &box);) {
        box = scene_bounds_transform(box, frame->lighting->uniforms.sun_view);
        for (size_t i = 0; i < MOST_CASCADES && shadows->cascades[i].width > 0; i++) {
            RenderCascade *cascade = &shadows->cascades[i];
            render_pages_spoil(&cascade->pages, in_pages(cascade, box.min),
                               in_pages(cascade, box.max));
        }
    }
}

/// In perspective, cascades follow each other from the eye. Otherwise they nest round the focus.
static void set_reach(const RenderFrame *frame, const SceneShadows *settings, uint32_t count) {
    const ShaderFrame *view = &frame->uniforms;
    ShaderLighting *uniforms = &frame->lighting->uniforms;
    bool perspective = view->eye.w > 0;
    float scale = perspective ? view->forward.w : hypotf(view->right.w, view->up.w);
    float distance = settings->distance > 0 ? settings->distance : USUAL_REACH * scale;
    uniforms->cascade_origin = perspective ? 0 : view->forward.w;
    uniforms->fade_end = distance;
    uniforms->fade_start = distance * (1 - glm_clamp(settings->fade, 1e-3f, 1));
    float share = 1e-3f;
    for (uint32_t i = 0; i < MOST_CASCADES; i++) {
        share = i + 1 < count ? glm_clamp(settings->splits[i], share, 1) : 1;
        uniforms->cascade_ends.raw[i] = i + 1 < count ? share * distance : FLT_MAX;
    }
}

void render_add_sun_shadows(RenderFrame *frame) {
    RenderLighting *lighting = frame->lighting;
    const RenderLight *sun = render_lights_sun(&frame->renderer->lights);
    if (!lighting->daylight.has_sun || frame->settings.no_shadows ||
        (sun && !sun->shadow.enabled)) {
        return;
    }
    const SceneShadows *settings = &frame->renderer->lights.surroundings.shadows;
    RenderSunShadows *shadows = &lighting->sun_shadows;
    ShaderLighting *uniforms = &lighting->uniforms;
    uint32_t size = resolution(frame), count = BASE_CLAMP(settings->cascades, 1, MOST_CASCADES);
    lighting->variant |= LIGHTING_SUN_SHADOWS;
    uniforms->sun_view = sun_view(lighting->daylight.to_sun);
    uniforms->cascade_texel = 1 / (float)size;
    set_reach(frame, settings, count);

    bool lost = render_target_fit(frame->gpu, &shadows->depths,
                                  (GpuTextureDesc){size, size, GPU_DEPTH32, .layers = count});
    forget_disturbed(frame, lost || !glms_vec3_eqv(shadows->to_sun, lighting->daylight.to_sun));
    shadows->to_sun = lighting->daylight.to_sun;
    for (uint32_t i = 0; i < count; i++) {
        float end = fminf(uniforms->cascade_ends.raw[i], uniforms->fade_end);
        float start = i ? uniforms->cascade_ends.raw[i - 1] * (1 - CASCADE_OVERLAP) : 0;
        Slice slice = {frame->uniforms.eye.w > 0 ? start : uniforms->cascade_origin - end,
                       uniforms->cascade_origin + end};
        draw_cascade(frame, i, follow(frame, &shadows->cascades[i], slice));
        uniforms->cascades[i] = describe(frame, &shadows->cascades[i]);
    }
}
