/// Reflection probes. The nearest few get a layer each, which is drawn when it is first needed and
/// again, one probe a picture, when what it shows has changed.
#include "render/passes/lighting.h"

#include "base/hash.h"
#include "base/math.h"

#include <stdlib.h>

GPU_DECLARE_SHADER(probe_face_frag);

#define WIDTH (16u << (PROBE_LEVELS - 1))
#define FACE_SIZE (WIDTH * 3 / 8)

typedef struct Candidate {
    float rank; ///< Lowest first.
    const RenderProbe *probe;
    RenderProbeLayer *layer;
} Candidate;

void render_probes_free(Gpu *gpu, RenderProbes *probes) {
    gpu_texture_destroy(gpu, probes->layers);
    gpu_texture_destroy(gpu, probes->panorama);
    render_targets_free(gpu, &probes->targets);
    render_lighting_destroy(gpu, probes->lighting);
}

static void copy_face(void *user) {
    const RenderFrame *face = user;
    render_set_pipeline(face->renderer->device,
                        &(GpuPipelineDesc){.vertex = GPU_SHADER(screen_vert),
                                           .fragment = GPU_SHADER(probe_face_frag),
                                           .color_format = GPU_RGBA16F});
    gpu_set_buffer(face->gpu, BIND_FRAME, face->uniform_slice);
    gpu_set_texture(face->gpu, BIND_SOURCE, face->targets->color,
                    (GpuSampler){.first_level_only = true});
    gpu_draw(face->gpu, 3);
}

static void draw_face(const RenderFrame *frame, const RenderProbe *probe, size_t index) {
    RenderProbes *probes = &frame->lighting->probes;
    vec3s axis = glms_vec3_zero();
    axis.raw[index % 3] = index < 3 ? 1 : -1;
    RenderSettings settings = {
        .width = FACE_SIZE,
        .height = FACE_SIZE,
        .camera = render_camera_look_at(glms_vec3_zero(), axis),
        .environment = frame->settings.environment,
        .quality = RENDER_QUALITY_LOW,
        .no_shadows = frame->settings.no_shadows,
        .no_antialiasing = true,
    };
    settings.camera.placement.col[3] = probe->placement.col[3];
    settings.camera.fov = GLM_PI_2f;
    settings.camera.focus = glms_vec3_max(probe->half_size);
    RenderFrame face = render_frame_begin(frame->renderer, &settings);
    face.targets = &probes->targets;
    face.camera = render_cull_list(&face, face.camera.view_projection, 0, 0);
    render_add_lighting(&face, probes->lighting);
    render_add_forward(&face);
    const RenderPass pass = {
        .desc = {"probe face", probes->panorama, .keep = true},
        .uses = {{GPU_READ, .texture = probes->targets.color}},
        .run = copy_face,
    };
    render_graph_add(&face.graph, &pass);
    render_frame_run(&face, probes->panorama);
}

/// A hash of what decides a probe's picture, but for the meshes and lamps in its box.
static uint64_t key_of(const RenderFrame *frame, const RenderProbe *probe) {
    const Renderer *renderer = frame->renderer;
    const RenderDaylight *daylight = &frame->lighting->daylight;
    const RenderLights *lights = &renderer->lights;
    bool follows = probe->settings.update == SCENE_PROBE_ON_CHANGE;
    const uint64_t choices[] = {
        daylight->environment->panorama.id,
        renderer->device->shader_version,
        renderer->materials.loading.count > 0,
        frame->settings.no_shadows,
        probe->settings.interior,
        follows ? lights->surface_version : 0,
    };
    uint64_t key = base_hash(choices, sizeof choices, 0);
    key = base_hash(&probe->placement.col[3], sizeof(vec4s), key);
    return follows ? base_hash(&lights->surroundings, sizeof lights->surroundings, key) : key;
}

static void draw_probe(const RenderFrame *frame, const Candidate *candidate) {
    RenderProbes *probes = &frame->lighting->probes;
    const RenderProbe *probe = candidate->probe;
    if (!probes->lighting) {
        probes->lighting = render_lighting_create();
        probes->lighting->is_for_probe = true;
        probes->panorama =
            gpu_texture_create(frame->gpu, &(GpuTextureDesc){WIDTH, WIDTH / 2, GPU_RGBA16F,
                                                             GPU_ALL_LEVELS, .target = true});
    }
    probes->lighting->is_indoors = probe->settings.interior;
    for (size_t face = 0; face < 6; face++) {
        draw_face(frame, probe, face);
    }
    gpu_texture_make_levels(frame->gpu, probes->panorama);
    render_panorama_blur(frame->renderer->device, probes->panorama, probes->layers,
                         (uint32_t)(candidate->layer - probes->held));
    uint64_t picture = frame->lighting->picture;
    *candidate->layer = (RenderProbeLayer){probe->node, probe->bounds, key_of(frame, probe),
                                           .last_used = picture, .last_made = picture};
}

static void note_disturbed(RenderProbes *probes, const RenderChanges *changes, uint64_t *seen) {
    for (SceneBounds box; render_changes_next(changes, seen, &box);) {
        for (size_t i = 0; i < MOST_PROBES; i++) {
            probes->held[i].disturbed |= render_boxes_touch(box, probes->held[i].bounds);
        }
    }
}

static RenderProbeLayer *own_layer(RenderProbes *probes, OrrEntity node) {
    for (size_t i = 0; i < MOST_PROBES; i++) {
        if (orr_entity_equal(probes->held[i].node, node)) {
            return &probes->held[i];
        }
    }
    return NULL;
}

static RenderProbeLayer *oldest_layer(RenderProbes *probes, size_t layer_count) {
    RenderProbeLayer *oldest = probes->held;
    for (size_t i = 1; i < layer_count; i++) {
        oldest = probes->held[i].last_used < oldest->last_used ? &probes->held[i] : oldest;
    }
    return oldest;
}

/// Draws the probes that have no layer, and the one that has been out of date longest.
static void refresh(const RenderFrame *frame, Candidate *chosen, size_t count, size_t layer_count) {
    RenderProbes *probes = &frame->lighting->probes;
    const Candidate *stalest = NULL;
    for (Candidate *each = chosen; each < chosen + count; each++) {
        RenderProbeLayer *layer = each->layer = own_layer(probes, each->probe->node);
        if (!layer) {
            continue;
        }
        layer->last_used = frame->lighting->picture;
        layer->bounds = each->probe->bounds;
        if (layer->key != key_of(frame, each->probe) ||
            (layer->disturbed && each->probe->settings.update == SCENE_PROBE_ON_CHANGE)) {
            frame->renderer->lights.unfinished |= stalest != NULL;
            stalest = !stalest || layer->last_made < stalest->layer->last_made ? each : stalest;
        }
    }
    for (Candidate *each = chosen; each < chosen + count; each++) {
        if (each == stalest || !each->layer) {
            each->layer = each->layer ? each->layer : oldest_layer(probes, layer_count);
            draw_probe(frame, each);
        }
    }
}

static ShaderProbe describe(const RenderFrame *frame, const Candidate *candidate) {
    const RenderProbe *probe = candidate->probe;
    const SceneReflectionProbe *settings = &probe->settings;
    ShaderProbe result = {
        // Walls lie on the box itself, and must be inside it whatever the rounding.
        .half_size = glms_vec4(probe->half_size,
                               fmaxf(settings->blend, glms_vec3_max(probe->half_size) / 100)),
        .layer = (float)(candidate->layer - frame->lighting->probes.held),
        .brightness = settings->brightness,
        .parallax = settings->parallax,
        .interior = settings->interior,
    };
    vec3s eye = glms_vec3(glms_vec4_sub(frame->uniforms.eye, probe->placement.col[3]));
    for (size_t axis = 0; axis < 3; axis++) {
        vec3s row = glms_vec3(probe->placement.col[axis]);
        result.rows[axis] = glms_vec4(row, glms_vec3_dot(row, eye));
    }
    return result;
}

static int lowest_first(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return a->probe->node.index < b->probe->node.index ? -1 : 1;
}

/// Leaves the nearest that are in view at the start of `candidates`, smallest first.
static size_t choose(const RenderFrame *frame, Candidate *candidates) {
    vec3s eye = glms_vec3(frame->uniforms.eye);
    size_t count = 0;
    BASE_EACH (probe, &frame->renderer->lights.probes) {
        SceneBounds box = probe->bounds;
        vec3s nearest = glms_vec3_minv(glms_vec3_maxv(eye, box.min), box.max);
        if (render_frame_sees(frame, glms_vec3_center(box.min, box.max),
                              glms_vec3_distance(box.min, box.max) / 2)) {
            candidates[count++] = (Candidate){glms_vec3_distance(eye, nearest), probe};
        }
    }
    qsort(candidates, count, sizeof *candidates, lowest_first);
    count = BASE_MIN(count, MOST_PROBES);
    for (size_t i = 0; i < count; i++) {
        vec3s size = candidates[i].probe->half_size;
        candidates[i].rank = size.x * size.y * size.z;
    }
    qsort(candidates, count, sizeof *candidates, lowest_first);
    return count;
}

void render_add_probes(RenderFrame *frame) {
    const RenderLights *lights = &frame->renderer->lights;
    RenderLighting *lighting = frame->lighting;
    RenderProbes *probes = &lighting->probes;
    if (!lights->probes.count || lighting->is_for_probe) {
        return;
    }
    lighting->variant |= LIGHTING_PROBES;
    uint32_t layer_count = (uint32_t)BASE_MIN(base_align(lights->probes.count, 4), MOST_PROBES);
    const GpuTextureDesc desc = {WIDTH, WIDTH / 2, GPU_RGBA16F, PROBE_LEVELS,
                                 .layers = layer_count};
    bool lost = render_target_fit(frame->gpu, &probes->layers, desc);
    for (size_t i = 0; i < MOST_PROBES && lost; i++) {
        probes->held[i] = (RenderProbeLayer){0};
    }
    note_disturbed(probes, &lights->caster_changes, &probes->casters_seen);
    note_disturbed(probes, &lights->lamp_changes, &probes->lamps_seen);

    Candidate *candidates = base_alloc(MEMORY_RENDER, lights->probes.count * sizeof *candidates);
    size_t count = choose(frame, candidates);
    refresh(frame, candidates, count, layer_count);
    for (size_t i = 0; i < count; i++) {
        lighting->uniforms.probes[i] = describe(frame, &candidates[i]);
    }
    lighting->uniforms.probe_count = (uint32_t)count;
    base_free(candidates);
}
