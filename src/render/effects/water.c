/// Water is drawn after all that is opaque, over copies of that colour and depth.
#include "render/effects/passes.h"

#include "base/math.h"
#include "render/passes/lighting.h"
#include "render/passes/surfaces.h"

GPU_DECLARE_SHADER(water_vert);
GPU_DECLARE_SHADER(water_frag);

bool render_replaces_water(const RenderFrame *frame) {
    return frame->scenery && frame->settings.mode == RENDER_LIT;
}

bool render_has_water(const RenderFrame *frame) {
    return frame->scenery && frame->scenery->waters.count;
}

/// From its centre to an edge: 0 is along X, and 1 along Z.
static vec3s side_of(const RenderWater *water, size_t index) {
    return glms_vec3_scale(glms_vec3(water->matrix.col[2 * index]),
                           water->settings.size[index] / 2);
}

void render_list_water(RenderFrame *frame, const RenderEffect *effect, const SceneWater *settings) {
    RenderWater water = {*settings, effect->matrix};
    vec3s x = side_of(&water, 0), z = side_of(&water, 1), normal = glms_vec3_cross(z, x);
    float area = glms_vec3_norm(normal);
    float radius = hypotf(glms_vec3_norm(x), glms_vec3_norm(z)) + settings->wave_height;
    if (area > 1e-9f && render_frame_sees(frame, glms_vec3(effect->matrix.col[3]), radius)) {
        water.normal =
            glms_vec3_divs(normal, render_matrix_mirrors(&effect->matrix) ? -area : area);
        base_array_push(&frame->scenery->waters, water);
        frame->renderer->effects.is_moving |= settings->wave_height * settings->wave_speed > 0;
    }
}

/// Each is shorter than the last and about as steep, and strays further from the direction.
static void set_waves(ShaderWater *values, const SceneWater *water, double time) {
    vec3s way = {{cosf(water->wave_direction), 0, -sinf(water->wave_direction)}};
    float heading = atan2f(glms_vec3_dot(way, glms_vec3_normalize(glms_vec3(values->side_z))),
                           glms_vec3_dot(way, glms_vec3_normalize(glms_vec3(values->side_x))));
    float number = 2 * GLM_PIf / water->wave_length, height = water->wave_height * 0.45f;
    for (size_t i = 0; i < WAVE_COUNT; i++) {
        float order = (float)i;
        float angle = heading + (fmodf(0.5f + order * 0.618f, 1) - 0.5f) * (2 + 0.3f * order);
        double phase = 2.4 * order * order - sqrt(9.8 * number) * water->wave_speed * time;
        values->waves[i] = (vec4s){
            {number * cosf(angle), number * sinf(angle), (float)fmod(phase, 2 * GLM_PI), height}};
        number *= 1.29f;
        height *= 0.74f;
    }
}

static ShaderWater values_of(const RenderFrame *frame, const RenderWater *water) {
    const SceneWater *it = &water->settings;
    ShaderWater values = {
        .eye_projection = render_eye_projection(frame),
        .center = glms_vec4_sub(water->matrix.col[3], frame->uniforms.eye),
        .normal = glms_vec4(water->normal, it->wave_height),
        .color = {{it->color[0], it->color[1], it->color[2], 1 / it->clarity}},
        .tint = {{it->tint[0], it->tint[1], it->tint[2], it->foam}},
        .refraction = it->refraction,
        .caustics = it->caustics,
    };
    float most_cells = frame->settings.quality == RENDER_QUALITY_LOW ? 48 : 256;
    vec4s *sides[] = {&values.side_x, &values.side_z};
    values.center.w = 0;
    for (size_t i = 0; i < 2; i++) {
        float length = 2 * glms_vec3_norm(side_of(water, i));
        float cells = glm_clamp(ceilf(16 * length / it->wave_length), 1, most_cells);
        *sides[i] = glms_vec4(side_of(water, i), cells);
        values.center.w = fmaxf(values.center.w, length / cells);
    }
    // A grid that is too coarse for the longest wave would stay flat.
    if (values.center.w > it->wave_length / GLM_PIf || !(it->wave_height > 0)) {
        values.side_x.w = values.side_z.w = 1;
    }
    set_waves(&values, it, frame->renderer->effects.time);
    return values;
}

static uint32_t variant_of(const RenderFrame *frame, const RenderWater *water, vec3s center) {
    vec3s ray = frame->uniforms.eye.w > 0 ? center : glms_vec3(frame->uniforms.forward);
    if (glms_vec3_dot(ray, water->normal) > 0) {
        return WATER_FROM_BELOW;
    }
    bool has_caustics = water->settings.caustics * water->settings.wave_height > 0;
    return (water->is_mirrored ? WATER_MIRROR : 0) | (has_caustics ? WATER_CAUSTICS : 0);
}

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderScenery *scenery = frame->scenery;
    Gpu *gpu = frame->gpu;
    render_lighting_bind(frame);
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_texture(gpu, BIND_DISTANCES, scenery->distances, RENDER_UNFILTERED);
    gpu_set_texture(gpu, BIND_BELOW_WATER, frame->targets->backdrop, (GpuSampler){0});
    gpu_set_texture(gpu, BIND_MIRROR, scenery->reflection_targets.color, (GpuSampler){0});
    GpuPipelineDesc pipeline = render_scene_pipeline(frame);
    pipeline.vertex = GPU_SHADER(water_vert);
    pipeline.fragment = GPU_SHADER(water_frag);
    pipeline.depth = GPU_DEPTH_WRITE;
    pipeline.variants[LIGHTING_WORD] = render_lighting_variant(frame);
    BASE_EACH (water, &scenery->waters) {
        ShaderWater values = values_of(frame, water);
        pipeline.variant = variant_of(frame, water, glms_vec3(values.center));
        render_set_pipeline(frame->renderer->device, &pipeline);
        gpu_set_buffer(gpu, BIND_EFFECT, gpu_transient_copy(gpu, &values, sizeof values));
        gpu_draw(gpu, (uint32_t)(6 * values.side_x.w * values.side_z.w));
    }
}

void render_add_water(RenderFrame *frame) {
    if (!render_has_water(frame)) {
        return;
    }
    render_add_backdrop(frame);
    render_add_distances(frame);
    const RenderTargets *targets = frame->targets;
    RenderPass pass = {
        .desc = {"water", targets->color, targets->depth, .keep = true},
        .uses = {{GPU_READ, .texture = targets->backdrop},
                 {GPU_READ, .texture = frame->scenery->distances}},
        .run = run,
        .midway = true,
    };
    render_lighting_declare(frame, &pass);
    render_graph_add(&frame->graph, &pass);
}
