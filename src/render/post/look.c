/// Joins what the scene asks for with what the view and the device do.
#include "render/frame.h"

#include "base/hash.h"
#include "base/math.h"
#include "base/srgb.h"

static RenderQuality choose_quality(const Gpu *gpu, RenderQuality asked, SceneQuality scene) {
    RenderQuality quality = asked ? asked : (RenderQuality)scene;
    if (quality == RENDER_QUALITY_AUTO) {
        return gpu_info(gpu)->software ? RENDER_QUALITY_LOW : RENDER_QUALITY_HIGH;
    }
    return quality;
}

static void remove_effects(ScenePost *look) {
    look->bloom = look->vignette = look->grain = look->aberration = 0;
    look->contrast = look->saturation = 1;
}

static uint32_t scaled(uint32_t size, float scale) {
    return (uint32_t)fmaxf(roundf((float)size * scale), 1);
}

RenderSettings render_post_begin(RenderPost *post, const Renderer *renderer,
                                 const RenderSettings *settings) {
    RenderSettings own = *settings;
    ScenePost *look = &post->look;
    *look = *scene_post(renderer->world);
    if (own.no_effects || own.mode != RENDER_LIT) {
        remove_effects(look);
    }
    if (own.tone_map != RENDER_TONE_MAP_AUTO) {
        look->tone_map = (SceneToneMap)(own.tone_map - RENDER_ACES);
    }
    own.exposure += look->exposure;
    own.quality = choose_quality(renderer->gpu, own.quality, look->quality);
    look->quality = (SceneQuality)own.quality;

    float scale = glm_clamp(look->render_scale, SCENE_LEAST_RENDER_SCALE, SCENE_MOST_RENDER_SCALE);
    if (own.no_antialiasing) {
        look->antialiasing = SCENE_ANTIALIASING_OFF;
        scale = fminf(scale, 1);
    } else if (look->antialiasing == SCENE_ANTIALIASING_AUTO) {
        look->antialiasing = own.quality == RENDER_QUALITY_LOW ? SCENE_FXAA : SCENE_MSAA;
    }
    own.no_antialiasing = look->antialiasing < SCENE_MSAA;

    uint32_t most = gpu_info(renderer->gpu)->max_texture_size;
    post->width = BASE_CLAMP(own.width, 1, most);
    post->height = BASE_CLAMP(own.height, 1, most);
    scale = fminf(scale, (float)most / (float)BASE_MAX(post->width, post->height));
    own.width = scaled(post->width, scale);
    own.height = scaled(post->height, scale);
    return own;
}

uint64_t render_post_hash(const ScenePost *look, uint64_t seed) {
    // Padding follows the last field, and may hold anything.
    return base_hash(look, offsetof(ScenePost, dither) + sizeof look->dither, seed);
}

GpuPipelineDesc render_scene_pipeline(const RenderFrame *frame) {
    return (GpuPipelineDesc){
        .depth = GPU_DEPTH_TEST,
        .color_format = RENDER_SCENE_FORMAT,
        .depth_format = GPU_DEPTH32,
        .samples = frame->settings.no_antialiasing ? 1 : 4,
    };
}

GpuBlend render_blend(const RenderFrame *frame, bool lit, bool blended) {
    if (!lit && !frame->draws_coverage) {
        return GPU_BLEND_ALPHA_TO_TWO;
    }
    return blended ? GPU_BLEND_ALPHA : GPU_BLEND_OFF;
}

void render_scene_clear(const RenderFrame *frame, float clear[4]) {
    bool flat = frame->settings.background == RENDER_BACKGROUND_FLAT;
    for (size_t i = 0; i < 3; i++) {
        float shown = flat ? frame->settings.background_color[i] : 0;
        clear[i] = base_srgb_decode(shown);
    }
    clear[3] = flat ? 2 : 0;
}
