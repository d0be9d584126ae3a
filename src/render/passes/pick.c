/// Picking draws a few pixels of the view again, with entities in place of colours. The shaders
/// place vertices as the picture's do, and culling leaves only what touches those pixels.
#include "base/math.h"
#include "render/effects/passes.h"
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(pick_vert);
GPU_DECLARE_SHADER(pick_frag);

typedef struct PickedPixel {
    uint32_t entity; ///< An index, or zero.
    float depth;
    int16_t normal[4];
} PickedPixel;

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(pick_vert),
                     .fragment = GPU_SHADER(pick_frag),
                     .depth = GPU_DEPTH_WRITE,
                     .color_format = GPU_RGBA32U,
                     .depth_format = GPU_DEPTH32},
        .masked_fragment = GPU_SHADER(pick_frag),
        .blend_cutoff = RENDER_FAINTEST_ALPHA,
    };
    render_meshes_cover(frame, &frame->camera, &coverage);
    render_billboards_pick(frame, coverage.pipeline);
}

/// Stretches clip space so that the rectangle fills it.
static mat4s crop(const RenderSettings *settings, GpuRect rect) {
    mat4s matrix = glms_mat4_identity();
    matrix.m00 = (float)settings->width / (float)rect.width;
    matrix.m11 = (float)settings->height / (float)rect.height;
    matrix.m30 = ((float)settings->width - (float)(2 * rect.x + rect.width)) / (float)rect.width;
    matrix.m31 = ((float)settings->height - (float)(2 * rect.y + rect.height)) / (float)rect.height;
    return matrix;
}

static void pick(RenderFrame *frame, GpuRect rect, RenderPickFlags flags, PickedPixel *pixels) {
    Gpu *gpu = frame->gpu;
    uint32_t refused = (flags & RENDER_PICK_LOCKED ? 0 : INSTANCE_LOCKED) |
                       (flags & RENDER_PICK_SKIP_HIGHLIGHTED ? INSTANCE_HIGHLIGHTED : 0);
    mat4s matrix = glms_mat4_mul(crop(&frame->settings, rect), frame->camera.view_projection);
    frame->camera = render_cull_list(frame, matrix, 0, refused);
    RenderPass pass = {
        .desc.name = "pick", .uses = {RENDER_MESH_USES(frame->renderer)}, .run = run};
    render_target_fit(gpu, &pass.desc.color,
                      (GpuTextureDesc){rect.width, rect.height, GPU_RGBA32U});
    render_target_fit(gpu, &pass.desc.depth,
                      (GpuTextureDesc){rect.width, rect.height, GPU_DEPTH32});
    render_graph_add(&frame->graph, &pass);
    render_frame_run(frame, pass.desc.color);
    gpu_texture_read(gpu, pass.desc.color, (GpuRect){0, 0, rect.width, rect.height}, pixels);
    gpu_texture_destroy(gpu, pass.desc.color);
    gpu_texture_destroy(gpu, pass.desc.depth);
}

/// The part of the view between two corners. Returns false if there is none.
static bool clip(const RenderView *view, int x0, int y0, int x1, int y1, GpuRect *rect) {
    GpuTextureDesc size = gpu_texture_desc(view->renderer->gpu, view->targets.output);
    int left = BASE_MAX(BASE_MIN(x0, x1), 0);
    int top = BASE_MAX(BASE_MIN(y0, y1), 0);
    int right = BASE_MIN(BASE_MAX(x0, x1), (int)size.width - 1);
    int bottom = BASE_MIN(BASE_MAX(y0, y1), (int)size.height - 1);
    if (left > right || top > bottom) {
        return false;
    }
    *rect = (GpuRect){left, top, right - left + 1, bottom - top + 1};
    return true;
}

static vec3s position_at(const ShaderFrame *view, GpuRect pixel, float depth) {
    float spread = view->eye.w > 0 ? depth : 1;
    float x = ((float)(2 * pixel.x + 1) * view->pixel_width - 1) * view->right.w * spread;
    float y = (1 - (float)(2 * pixel.y + 1) * view->pixel_height) * view->up.w * spread;
    mat4s axes = {.col = {view->right, view->up, view->forward, view->eye}};
    return glms_vec3(glms_mat4_mulv(axes, (vec4s){{x, y, depth, 1}}));
}

RenderHit render_view_pick(RenderView *view, int x, int y, RenderPickFlags flags) {
    GpuRect rect;
    if (!clip(view, x, y, x, y, &rect)) {
        return (RenderHit){0};
    }
    RenderFrame frame = render_frame_begin(view->renderer, &view->settings);
    PickedPixel pixel;
    pick(&frame, rect, flags, &pixel);
    if (!pixel.entity) {
        return (RenderHit){0};
    }
    return (RenderHit){
        .entity = world_entity_at(view->renderer->world, pixel.entity),
        .position = position_at(&frame.uniforms, rect, pixel.depth),
        .normal = glms_vec3_normalize((vec3s){{pixel.normal[0], pixel.normal[1], pixel.normal[2]}}),
    };
}

void render_view_pick_rect(RenderView *view, int x0, int y0, int x1, int y1, RenderPickFlags flags,
                           EntityArray *entities) {
    GpuRect rect;
    if (!clip(view, x0, y0, x1, y1, &rect)) {
        return;
    }
    RenderFrame frame = render_frame_begin(view->renderer, &view->settings);
    size_t count = (size_t)rect.width * rect.height;
    PickedPixel *pixels = base_alloc(MEMORY_RENDER, count * sizeof *pixels);
    pick(&frame, rect, flags, pixels);
    Map seen = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t index = pixels[i].entity;
        if (index && !base_map_find(&seen, index)) {
            base_map_put(&seen, index, 1);
            OrrEntity entity = world_entity_at(view->renderer->world, index);
            if (entity.index) {
                base_array_push(entities, entity);
            }
        }
    }
    base_map_free(&seen);
    base_free(pixels);
}
