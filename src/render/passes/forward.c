/// Shades every surface, with the background, the grid and lines in their places among them.
#include "render/effects/passes.h"
#include "render/passes/surfaces.h"

static void bind(const RenderFrame *frame, const RenderBatch *batch) {
    bool lit;
    GpuPipelineDesc pipeline = render_surface_pipeline(frame, batch, &lit);
    pipeline.variants[LIGHTING_WORD] = lit ? render_lighting_variant(frame) : 0;
    render_surface_bind(frame, batch, pipeline);
}

static void draw_stage(const RenderFrame *frame, RenderStage stage) {
    render_lighting_bind(frame);
    render_meshes_begin(frame, &frame->camera);
    BASE_EACH (batch, &frame->renderer->batches.all) {
        if (render_surface_stage(frame, &batch->surface) == stage) {
            bind(frame, batch);
            render_meshes_draw(frame, &frame->camera, batch, batch);
        }
    }
}

static void draw_blended(const RenderFrame *frame) {
    if (frame->settings.mode == RENDER_LIT || frame->settings.mode == RENDER_UNLIT) {
        render_lighting_bind(frame);
        render_meshes_blend(frame, bind);
    }
}

static void run(void *user) {
    RenderFrame *frame = user;
    render_surfaces_begin(frame, (GpuTexture){0});
    draw_stage(frame, RENDER_OPAQUE);
    gpu_set_faces(frame->gpu, false, false);
    render_draw_background(frame, render_scene_pipeline(frame));
    render_draw_grid(frame, render_scene_pipeline(frame));
    render_draw_lines(frame, render_scene_pipeline(frame));
    if (frame->draws_coverage || !(render_has_glass(frame) || render_has_water(frame))) {
        draw_blended(frame);
    }
}

static void run_glass(void *user) {
    const RenderFrame *frame = user;
    render_surfaces_begin(frame, frame->targets->backdrop);
    draw_stage(frame, RENDER_GLASS);
    draw_blended(frame);
}

/// Carries on from `pass`, with all that it reads.
static void add_glass(RenderFrame *frame, RenderPass pass) {
    if (render_has_glass(frame)) {
        render_add_backdrop(frame);
    }
    pass.desc = (GpuPassDesc){"glass", pass.desc.color, pass.desc.depth, .keep = true};
    pass.uses[ORR_COUNT(pass.uses) - 1] = (GpuUse){GPU_READ, .texture = frame->targets->backdrop};
    pass.run = run_glass;
    render_graph_add(&frame->graph, &pass);
}

static bool needs_coverage(const RenderFrame *frame) {
    const RenderSettings *settings = &frame->settings;
    if (settings->background != RENDER_BACKGROUND_TRANSPARENT) {
        return false;
    }
    BASE_EACH (batch, &frame->renderer->batches.all) {
        if (render_surface_stage(frame, &batch->surface) == RENDER_BLENDED &&
            (settings->mode == RENDER_UNLIT || batch->surface.variant & VARIANT_UNLIT)) {
            return true;
        }
    }
    return settings->grid || settings->line_count;
}

static void run_coverage(void *user) {
    RenderFrame plain = *(const RenderFrame *)user;
    plain.draws_coverage = true;
    plain.settings.mode = plain.settings.mode == RENDER_LIT ? RENDER_UNLIT : plain.settings.mode;
    run(&plain);
}

/// Draws all of `pass` again for its alpha alone, if post-processing needs that. See post/post.h.
static void add_coverage(RenderFrame *frame, RenderPass pass) {
    GpuTexture *coverage = &frame->targets->coverage;
    if (!needs_coverage(frame)) {
        gpu_texture_destroy(frame->gpu, *coverage);
        *coverage = (GpuTexture){0};
        return;
    }
    render_target_fit(frame->gpu, coverage, gpu_texture_desc(frame->gpu, pass.desc.color));
    pass.desc = (GpuPassDesc){"coverage", *coverage, pass.desc.depth};
    pass.run = run_coverage;
    render_graph_add(&frame->graph, &pass);
}

void render_add_forward(RenderFrame *frame) {
    Renderer *renderer = frame->renderer;
    RenderTargets *targets = frame->targets;
    const RenderSettings *settings = &frame->settings;
    GpuTextureDesc desc = {settings->width, settings->height, RENDER_SCENE_FORMAT,
                           .samples = render_scene_pipeline(frame).samples};
    render_target_fit(frame->gpu, &targets->color, desc);
    desc.format = GPU_DEPTH32;
    render_target_fit(frame->gpu, &targets->depth, desc);

    RenderPass pass = {
        .desc = {"forward", targets->color, targets->depth, .keep_depth = frame->occlusion != NULL},
        .uses = {RENDER_MESH_USES(renderer)},
        .run = run,
    };
    render_lighting_declare(frame, &pass);
    render_scene_clear(frame, pass.desc.clear);
    render_graph_add(&frame->graph, &pass);
    render_add_water(frame);
    if (render_has_glass(frame) || render_has_water(frame)) {
        add_glass(frame, pass);
    }
    render_add_sprites(frame);
    add_coverage(frame, pass);
}
