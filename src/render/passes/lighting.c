/// Gathers what lights a picture, and binds it for the passes that shade.
#include "render/passes/lighting.h"

#include "base/math.h"

RenderLighting *render_lighting_create(void) {
    return BASE_NEW(MEMORY_RENDER, RenderLighting);
}

void render_lighting_destroy(Gpu *gpu, RenderLighting *lighting) {
    if (!lighting) {
        return;
    }
    const GpuTexture textures[] = {lighting->occlusion_depth, lighting->noisy_occlusion,
                                   lighting->occlusion, lighting->sun_shadows.depths,
                                   lighting->lamp_shadows.depths};
    for (size_t i = 0; i < ORR_COUNT(textures); i++) {
        gpu_texture_destroy(gpu, textures[i]);
    }
    gpu_buffer_destroy(gpu, lighting->lamp_buffer);
    gpu_buffer_destroy(gpu, lighting->clusters);
    render_probes_free(gpu, &lighting->probes);
    base_array_free(&lighting->lamps);
    base_array_free(&lighting->lamp_shadows.layers);
    base_free(lighting);
}

/// Vulkan wants something of the right kind bound even where a variant has compiled the use out.
static void shrink_unused(Gpu *gpu, RenderLighting *lighting) {
    const GpuTextureDesc depths = {1, 1, GPU_DEPTH32, .layers = 1};
    if (!(lighting->variant & LIGHTING_SUN_SHADOWS)) {
        render_target_fit(gpu, &lighting->sun_shadows.depths, depths);
    }
    if (!(lighting->variant & LIGHTING_LAMP_SHADOWS)) {
        render_target_fit(gpu, &lighting->lamp_shadows.depths, depths);
    }
    if (!(lighting->variant & LIGHTING_PROBES)) {
        render_target_fit(gpu, &lighting->probes.layers,
                          (GpuTextureDesc){1, 1, GPU_RGBA16F, .layers = 1});
    }
    render_buffer_fit(gpu, &lighting->lamp_buffer, 0);
    render_buffer_fit(gpu, &lighting->clusters, 0);
}

static void add_daylight(RenderFrame *frame) {
    RenderLighting *lighting = frame->lighting;
    const SceneShadows *shadows = &frame->renderer->lights.surroundings.shadows;
    RenderDaylight daylight = render_sky_daylight(frame->renderer, frame->settings.environment);
    GpuTextureDesc reflections = gpu_texture_desc(frame->gpu, daylight.environment->reflections);
    lighting->daylight = daylight;
    lighting->variant = daylight.has_sun ? LIGHTING_SUN : 0;
    lighting->uniforms = (ShaderLighting){
        .sky = glms_vec4(daylight.tint, daylight.turn),
        .to_sun = glms_vec4(daylight.to_sun, tanf(shadows->sun_size / 2)),
        .sun_color = glms_vec4(daylight.sun_color, 0),
        .ambient = lighting->is_indoors ? 0 : daylight.ambient,
        .roughest_level = (float)(reflections.levels - 1),
        .shadow_bias = shadows->bias,
    };
}

static void add_fog(RenderFrame *frame) {
    const SceneFog *fog = &frame->renderer->lights.surroundings.fog;
    if (fog->density > 0) {
        frame->lighting->variant |= LIGHTING_FOG;
        frame->lighting->uniforms.fog = (ShaderFog){
            .color = {{fog->color[0], fog->color[1], fog->color[2], fog->sun_scatter}},
            .glow = {{fog->glow[0], fog->glow[1], fog->glow[2], fog->opacity}},
            .density = fog->density,
            .start = fog->start,
            .eye_height = frame->uniforms.eye.y - fog->height,
            .thinning = fog->falloff > 0 ? 1 / fmaxf(fog->falloff, 1e-3f) : 0,
        };
    }
}

static uint32_t filter_variant(const RenderFrame *frame) {
    uint32_t variant = frame->lighting->variant;
    if (!(variant & (LIGHTING_SUN_SHADOWS | LIGHTING_LAMP_SHADOWS))) {
        return 0;
    }
    switch (frame->renderer->lights.surroundings.shadows.filter) {
    case SCENE_SHADOWS_HARD:
        return 0;
    case SCENE_SHADOWS_PCF:
        break;
    case SCENE_SHADOWS_PCSS:
        return LIGHTING_SOFT | (variant & LIGHTING_SUN_SHADOWS ? LIGHTING_PENUMBRAS : 0);
    }
    return LIGHTING_SOFT;
}

void render_add_lighting(RenderFrame *frame, RenderLighting *lighting) {
    frame->lighting = lighting;
    lighting->picture++;
    add_daylight(frame);
    if (frame->settings.mode == RENDER_LIT) {
        add_fog(frame);
        render_add_probes(frame);
        render_add_sun_shadows(frame);
        render_add_lamps(frame);
        render_add_ambient_occlusion(frame);
        lighting->variant |= filter_variant(frame);
    }
    shrink_unused(frame->gpu, lighting);
    lighting->uniform_slice =
        gpu_transient_copy(frame->gpu, &lighting->uniforms, sizeof lighting->uniforms);
}

uint32_t render_lighting_variant(const RenderFrame *frame) {
    return frame->lighting->variant;
}

static GpuTexture occlusion_of(const RenderLighting *lighting) {
    return lighting->variant & LIGHTING_OCCLUSION ? lighting->occlusion : (GpuTexture){0};
}

void render_lighting_declare(const RenderFrame *frame, RenderPass *pass) {
    const RenderLighting *lighting = frame->lighting;
    const GpuUse uses[] = {{GPU_READ, lighting->lamp_buffer},
                           {GPU_READ, lighting->clusters},
                           {GPU_READ, .texture = occlusion_of(lighting)}};
    size_t count = lighting->variant & LIGHTING_OCCLUSION ? 3 : 2;
    for (size_t i = 0; count; i++) {
        BASE_ASSERT(i < ORR_COUNT(pass->uses));
        if (pass->uses[i].access == GPU_ACCESS_NONE) {
            pass->uses[i] = uses[--count];
        }
    }
}

void render_lighting_bind(const RenderFrame *frame) {
    const RenderLighting *lighting = frame->lighting;
    const RenderEnvironment *environment = lighting->daylight.environment;
    Gpu *gpu = frame->gpu;
    const GpuSampler panorama = {.wrap_u = GPU_REPEAT};
    GpuSampler cascades = {
        .wrap_u = GPU_REPEAT, .wrap_v = GPU_REPEAT, .first_level_only = true, .shadow = true};
    gpu_set_buffer(gpu, BIND_LIGHTING, lighting->uniform_slice);
    gpu_set_buffer(gpu, BIND_LAMPS, (GpuSlice){lighting->lamp_buffer});
    gpu_set_buffer(gpu, BIND_CLUSTERS, (GpuSlice){lighting->clusters});
    gpu_set_texture(gpu, BIND_ENVIRONMENT, environment->reflections, panorama);
    gpu_set_texture(gpu, BIND_IRRADIANCE, environment->irradiance,
                    (GpuSampler){.wrap_u = GPU_REPEAT, .first_level_only = true});
    gpu_set_texture(gpu, BIND_PROBES, lighting->probes.layers, panorama);
    gpu_set_texture(gpu, BIND_AMBIENT_OCCLUSION, occlusion_of(lighting),
                    (GpuSampler){.first_level_only = true});
    gpu_set_texture(gpu, BIND_LAMP_SHADOWS, lighting->lamp_shadows.depths,
                    (GpuSampler){.first_level_only = true, .shadow = true});
    gpu_set_texture(gpu, BIND_SUN_SHADOWS, lighting->sun_shadows.depths, cascades);
    cascades.magnify = cascades.minify = cascades.between_levels = GPU_NEAREST;
    cascades.shadow = false;
    gpu_set_texture(gpu, BIND_SUN_DEPTHS, lighting->sun_shadows.depths, cascades);
}
