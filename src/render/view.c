#include "render/effects/passes.h"

#include "base/hash.h"
#include "base/profile.h"

RenderView *render_view_create(Renderer *renderer) {
    RenderView *view = BASE_NEW(MEMORY_RENDER, RenderView);
    view->renderer = renderer;
    view->lighting = render_lighting_create();
    view->scenery = render_scenery_create();
    return view;
}

void render_view_destroy(RenderView *view) {
    if (!view) {
        return;
    }
    render_targets_free(view->renderer->gpu, &view->targets);
    render_lighting_destroy(view->renderer->gpu, view->lighting);
    render_scenery_destroy(view->renderer->gpu, view->scenery);
    render_post_free(&view->post, view->renderer->gpu);
    render_occlusion_free(&view->occlusion, view->renderer->gpu);
    base_free(view);
}

/// A hash of all that decides the picture.
static uint64_t fingerprint(const RenderView *view, const RenderSettings *settings) {
    const RenderCamera *camera = &settings->camera;
    const uint64_t choices[] = {
        view->renderer->version,
        view->renderer->device->shader_version,
        settings->environment ? settings->environment->panorama.id : 0,
        settings->width,
        settings->height,
        camera->projection,
        settings->mode,
        settings->background,
        settings->tone_map,
        settings->grid,
        settings->no_shadows,
        settings->no_antialiasing,
        settings->no_culling,
        settings->no_effects,
        settings->quality,
    };
    const float numbers[] = {
        camera->fov,   camera->half_height, camera->near,           camera->far,
        camera->focus, settings->exposure,  settings->outline_width};
    uint64_t hash = base_hash(choices, sizeof choices, 0);
    hash = render_post_hash(scene_post(view->renderer->world), hash);
    hash = base_hash(numbers, sizeof numbers, hash);
    hash = base_hash(&camera->placement, sizeof camera->placement, hash);
    hash = base_hash(settings->background_color, sizeof settings->background_color, hash);
    return base_hash(settings->lines, settings->line_count * sizeof(RenderLine), hash);
}

bool render_view_is_current(const RenderView *view, const RenderSettings *settings) {
    return view->targets.output.id && view->fingerprint == fingerprint(view, settings);
}

/// Picking doesn't call this, and so sees every triangle.
static void allow_levels(RenderFrame *frame) {
    const ShaderFrame *view = &frame->uniforms;
    float pixel = 2 * view->up.w / (float)frame->settings.height;
    // In the corner of a perspective view, a thing is at less depth than distance, and stretched.
    float corner = 1 + view->up.w * view->up.w + view->right.w * view->right.w;
    frame->cull.eye = view->eye;
    frame->cull.pixel = view->eye.w != 0 ? (vec4s){.y = pixel / corner} : (vec4s){.x = pixel};
}

bool render_view_draw(RenderView *view, const RenderSettings *settings) {
    if (render_view_is_current(view, settings)) {
        return false;
    }
    Zone zone = base_zone_begin("render view");
    view->settings = *settings;
    view->fingerprint = fingerprint(view, settings);
    RenderSettings scaled = render_post_begin(&view->post, view->renderer, settings);
    RenderFrame frame = render_frame_begin(view->renderer, &scaled);
    frame.targets = &view->targets;
    frame.camera = render_cull_list(&frame, frame.camera.view_projection, 0, 0);
    render_add_occlusion(&frame, &view->occlusion);
    if (settings->mode != RENDER_WIREFRAME) {
        allow_levels(&frame);
    }
    render_add_lighting(&frame, view->lighting);
    render_add_scenery(&frame, view->scenery);
    render_add_forward(&frame);
    render_add_outline(&frame);
    render_add_post(&frame, &view->post, (uint32_t)view->fingerprint);
    render_frame_run(&frame, view->targets.output);
    base_zone_end(zone);
    return true;
}

GpuTexture render_view_texture(const RenderView *view) {
    return view->targets.output;
}

AssetImage render_view_read(RenderView *view) {
    Gpu *gpu = view->renderer->gpu;
    GpuTextureDesc desc = gpu_texture_desc(gpu, view->targets.output);
    AssetImage image = {desc.width, desc.height,
                        base_alloc(MEMORY_FILES, (size_t)desc.width * desc.height * 4)};
    gpu_texture_read(gpu, view->targets.output, (GpuRect){0, 0, desc.width, desc.height},
                     image.pixels);
    return image;
}

size_t render_view_count_drawn(RenderView *view) {
    const Renderer *renderer = view->renderer;
    size_t count = renderer->batches.draws.count, drawn = 0;
    if (count) {
        // The camera's list is the first.
        GpuDraw *draws = base_alloc(MEMORY_RENDER, count * sizeof *draws);
        gpu_buffer_read(renderer->gpu, (GpuSlice){renderer->draws, 0, count * sizeof *draws},
                        draws);
        for (size_t i = 0; i < count; i++) {
            drawn += draws[i].instance_count;
        }
        base_free(draws);
    }
    return drawn;
}
