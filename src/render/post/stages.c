/// Tone mapping, then FXAA, then scaling and the lens. A stage runs only if it has something to
/// do, and whichever is last also draws the grain and the outline. They are compute shaders,
/// since some GPUs give fragment shaders only a few of their processors.
#include "render/frame.h"

GPU_DECLARE_SHADER(tone_comp);
GPU_DECLARE_SHADER(tone_samples_comp);
GPU_DECLARE_SHADER(fxaa_comp);
GPU_DECLARE_SHADER(lens_comp);

void render_dispatch_over(Gpu *gpu, GpuTexture result, uint32_t level) {
    GpuTextureDesc desc = gpu_texture_desc(gpu, result);
    gpu_set_image(gpu, BIND_POST_RESULT, result, level);
    gpu_dispatch(gpu, (BASE_MAX(desc.width >> level, 1) + POST_TILE - 1) / POST_TILE,
                 (BASE_MAX(desc.height >> level, 1) + POST_TILE - 1) / POST_TILE);
}

GpuUse render_coverage_use(const RenderFrame *frame) {
    GpuTexture coverage = frame->targets->coverage;
    return (GpuUse){coverage.id ? GPU_READ : GPU_ACCESS_NONE, .texture = coverage};
}

uint32_t render_coverage_variant(const RenderFrame *frame) {
    return frame->targets->coverage.id ? POST_COVERAGE : 0;
}

/// Something with the same number of samples must be bound, even if it isn't read.
void render_coverage_bind(const RenderFrame *frame) {
    const RenderTargets *targets = frame->targets;
    gpu_set_texture(frame->gpu, BIND_POST_COVERAGE,
                    targets->coverage.id ? targets->coverage : targets->color, (GpuSampler){0});
}

static bool has_fxaa(const RenderPost *post) {
    return post->look.antialiasing == SCENE_FXAA || post->look.antialiasing == SCENE_MSAA_AND_FXAA;
}

static bool has_lens(const RenderFrame *frame) {
    const RenderPost *post = frame->post;
    return post->look.aberration > 0 || post->width != frame->settings.width ||
           post->height != frame->settings.height;
}

// Where each stage leaves its result. One that doesn't run leaves what it was given.

static GpuTexture toned(const RenderFrame *frame) {
    return has_fxaa(frame->post) || has_lens(frame) ? frame->post->toned : frame->targets->output;
}

static GpuTexture smoothed(const RenderFrame *frame) {
    if (!has_fxaa(frame->post)) {
        return toned(frame);
    }
    return has_lens(frame) ? frame->post->smoothed : frame->targets->output;
}

static GpuTexture outline(const RenderFrame *frame) {
    return frame->outlined ? frame->targets->outline : (GpuTexture){0};
}

static void run_stage(const RenderFrame *frame, GpuPipelineDesc pipeline, GpuTexture source,
                      GpuTexture result) {
    Gpu *gpu = frame->gpu;
    const RenderPost *post = frame->post;
    if (result.id == frame->targets->output.id) {
        pipeline.variant |= POST_LAST | (frame->outlined ? POST_OUTLINE : 0) |
                            (post->look.grain > 0 ? POST_GRAIN : 0);
    }
    const GpuSampler sampler = {.first_level_only = true};
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_constants(gpu, &post->constants, sizeof post->constants);
    gpu_set_texture(gpu, BIND_POST_SOURCE, source, sampler);
    gpu_set_texture(gpu, BIND_POST_OUTLINE, outline(frame), sampler);
    gpu_set_texture(gpu, BIND_POST_BLOOM, post->bloom, sampler);
    render_dispatch_over(gpu, result, 0);
}

static void tone(void *user) {
    const RenderFrame *frame = user;
    const ScenePost *look = &frame->post->look;
    bool graded = look->contrast != 1 || look->saturation != 1 || look->vignette > 0;
    const GpuPipelineDesc pipeline = {
        .compute =
            frame->settings.no_antialiasing ? GPU_SHADER(tone_comp) : GPU_SHADER(tone_samples_comp),
        .variants = {(look->bloom > 0 ? POST_BLOOM : 0) | (graded ? POST_GRADE : 0) |
                         render_coverage_variant(frame),
                     look->tone_map},
    };
    render_coverage_bind(frame);
    run_stage(frame, pipeline, frame->targets->color, toned(frame));
}

static void fxaa(void *user) {
    const RenderFrame *frame = user;
    run_stage(frame, (GpuPipelineDesc){.compute = GPU_SHADER(fxaa_comp)}, toned(frame),
              smoothed(frame));
}

static void lens(void *user) {
    const RenderFrame *frame = user;
    const GpuPipelineDesc pipeline = {
        .compute = GPU_SHADER(lens_comp),
        .variant = frame->post->look.aberration > 0 ? POST_ABERRATION : 0,
    };
    run_stage(frame, pipeline, smoothed(frame), frame->targets->output);
}

static void add_stage(RenderFrame *frame, const char *name, void (*run)(void *), GpuTexture source,
                      GpuTexture result) {
    GpuTexture bloom = frame->post->bloom;
    const RenderPass pass = {
        .desc.name = name,
        .uses = {{GPU_READ, .texture = source},
                 {GPU_WRITE, .texture = result},
                 {bloom.id ? GPU_READ : GPU_ACCESS_NONE, .texture = bloom},
                 {frame->outlined ? GPU_READ : GPU_ACCESS_NONE, .texture = outline(frame)},
                 render_coverage_use(frame)},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}

/// Keeps a texture of the scene's size for as long as it is needed.
static void fit_between(const RenderFrame *frame, GpuTexture *texture, bool needed) {
    if (needed) {
        render_storage_fit(frame->gpu, texture,
                           (GpuTextureDesc){frame->settings.width, frame->settings.height});
    } else {
        gpu_texture_destroy(frame->gpu, *texture);
        *texture = (GpuTexture){0};
    }
}

void render_add_post(RenderFrame *frame, RenderPost *post, uint32_t seed) {
    const ScenePost *look = &post->look;
    frame->post = post;
    post->constants = (ShaderPost){
        .bloom = look->bloom,
        .bloom_threshold = look->bloom_threshold,
        .bloom_spread = look->bloom_spread,
        .contrast = look->contrast,
        .saturation = look->saturation,
        .vignette = look->vignette,
        .dither = look->dither,
        .grain = look->grain,
        .aberration = look->aberration,
        // Each sample blends two pixels, so it sees half a pixel past where it lies.
        .outline_reach = fmaxf(frame->settings.outline_width - 0.5f, 0.5f),
        .seed = seed,
    };
    render_storage_fit(frame->gpu, &frame->targets->output,
                       (GpuTextureDesc){post->width, post->height});
    fit_between(frame, &post->toned, has_fxaa(post) || has_lens(frame));
    fit_between(frame, &post->smoothed, has_fxaa(post) && has_lens(frame));

    render_add_bloom(frame, post);
    add_stage(frame, "tone map", tone, frame->targets->color, toned(frame));
    if (has_fxaa(post)) {
        add_stage(frame, "fxaa", fxaa, toned(frame), smoothed(frame));
    }
    if (has_lens(frame)) {
        add_stage(frame, "scale and lens", lens, smoothed(frame), frame->targets->output);
    }
}

void render_post_free(RenderPost *post, Gpu *gpu) {
    gpu_texture_destroy(gpu, post->bloom);
    gpu_texture_destroy(gpu, post->toned);
    gpu_texture_destroy(gpu, post->smoothed);
}
