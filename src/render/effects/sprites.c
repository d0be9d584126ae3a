/// Billboards, which the CPU turns to the camera, and particles, which a compute pass does. They
/// are drawn last, in one order, and neighbouring billboards that look alike share a draw.
#include "render/effects/passes.h"

#include "base/hash.h"
#include "base/math.h"
#include "render/passes/lighting.h"

#include <stdlib.h>

GPU_DECLARE_SHADER(particles_comp);
GPU_DECLARE_SHADER(sprite_vert);
GPU_DECLARE_SHADER(sprite_frag);
GPU_DECLARE_SHADER(sprite_pick_frag);
GPU_DECLARE_SHADER(sprite_outline_frag);

/// An emitter that would take a picture past this many is left out.
enum { MOST_PARTICLES = 2000000 };

// Listing

static vec3s from_eye(const RenderFrame *frame, const RenderEffect *effect) {
    return glms_vec3(glms_vec4_sub(effect->matrix.col[3], frame->uniforms.eye));
}

/// Completes what both kinds have. Returns false while the texture is loading.
static bool dress(const RenderFrame *frame, const RenderEffect *effect, OrrEntity texture, bool lit,
                  RenderSprites *sprites) {
    RenderImageState state =
        render_materials_request(frame->renderer, texture, ASSET_TEXTURE_COLOR, &sprites->map);
    if (state == RENDER_IMAGE_BROKEN) {
        sprites->map.texture = frame->renderer->device->placeholder;
    }
    // A reflection's depths are skewed by its near plane.
    bool is_soft = sprites->draw.softness > 0 && frame->scenery && !frame->scenery->is_reflection;
    sprites->variant = sprites->map.texture.id ? SPRITE_TEXTURED : sprites->variant;
    sprites->variant |=
        (lit && frame->settings.mode == RENDER_LIT ? SPRITE_LIT : 0) | (is_soft ? SPRITE_SOFT : 0);
    sprites->depth = glms_vec3_dot(from_eye(frame, effect), glms_vec3(frame->uniforms.forward));
    sprites->node = effect->node.index;
    sprites->draw.columns = BASE_MAX(sprites->draw.columns, 1);
    sprites->draw.rows = BASE_MAX(sprites->draw.rows, 1);
    return state != RENDER_IMAGE_LOADING;
}

static ShaderSprite face_camera(const RenderFrame *frame, const RenderEffect *effect,
                                const SceneBillboard *it) {
    vec3s right = glms_vec3(frame->uniforms.right), up = glms_vec3(frame->uniforms.up);
    if (it->facing == SCENE_FACE_UPRIGHT) {
        up = glms_vec3_normalize(glms_vec3(effect->matrix.col[1]));
        vec3s level = glms_vec3_muladds(up, -glms_vec3_dot(right, up), right);
        right = glms_vec3_normalize(level);
    }
    vec3s scale = glms_decompose_scalev(effect->matrix);
    right = glms_vec3_scale(right, it->size[0] * scale.x / 2);
    up = glms_vec3_scale(up, it->size[1] * scale.y / 2);
    vec3s center = glms_vec3_muladds(right, 1 - 2 * it->pivot[0], from_eye(frame, effect));
    double played = fmax(frame->renderer->effects.time * it->frame_rate, 0);
    return (ShaderSprite){
        glms_vec4(glms_vec3_muladds(up, 1 - 2 * it->pivot[1], center),
                  (float)floor(fmod(played, BASE_MAX(it->columns * it->rows, 1)))),
        glms_vec4(right, (float)effect->node.index),
        glms_vec4(up, 0),
        {{it->color[0] * it->brightness, it->color[1] * it->brightness,
          it->color[2] * it->brightness, it->color[3]}},
    };
}

/// Returns whether it shows.
static bool make_billboard(const RenderFrame *frame, const RenderEffect *effect,
                           const SceneBillboard *it, RenderSprites *sprites) {
    ShaderSprite sprite = face_camera(frame, effect, it);
    *sprites = (RenderSprites){
        .draw = {.columns = it->columns,
                 .rows = it->rows,
                 .additive = it->additive,
                 .softness = it->softness},
        .count = 1,
        .sprite = sprite,
    };
    float radius = glms_vec3_norm(glms_vec3(glms_vec4_add(sprite.right, sprite.up)));
    vec3s center = glms_vec3(glms_vec4_add(sprite.center, frame->uniforms.eye));
    return render_frame_sees(frame, center, radius) &&
           dress(frame, effect, it->texture, it->lit, sprites);
}

void render_list_billboard(RenderFrame *frame, const RenderEffect *effect,
                           const SceneBillboard *billboard) {
    RenderSprites sprites;
    if (make_billboard(frame, effect, billboard, &sprites)) {
        base_array_push(&frame->scenery->sprites, sprites);
        frame->renderer->effects.is_moving |=
            billboard->columns * billboard->rows > 1 && billboard->frame_rate > 0;
    }
}

void render_list_particles(RenderFrame *frame, RenderEffect *effect, const OrrParticles *it) {
    RenderEffects *effects = &frame->renderer->effects;
    RenderScenery *scenery = frame->scenery;
    RenderEmissions emissions =
        render_emitter_advance(effects, effect, it, glms_vec3(frame->uniforms.eye));
    RenderSprites sprites = {
        .variant = SPRITE_GLOW << it->sprite,
        .draw = {.first = scenery->particle_count,
                 .columns = it->columns,
                 .rows = it->rows,
                 .additive = it->additive,
                 .softness = it->softness},
        .count = emissions.count,
    };
    bool is_seen = render_frame_sees(frame, glms_vec3(effect->matrix.col[3]), emissions.reach);
    effects->is_moving |= is_seen && emissions.is_active;
    if (is_seen && sprites.count && scenery->particle_count + sprites.count <= MOST_PARTICLES &&
        dress(frame, effect, it->texture, it->lit, &sprites)) {
        ShaderEmitter values = render_emitter_values(it, effects->time);
        values.first_sprite = sprites.draw.first;
        values.count = sprites.count;
        values.emission_count = (uint32_t)emissions.list.count;
        values.seed = (uint32_t)base_hash_mix(orr_entity_id(frame->renderer->world, effect->node));
        sprites.emitter = gpu_transient_copy(frame->gpu, &values, sizeof values);
        sprites.emissions = gpu_transient_copy(frame->gpu, emissions.list.items,
                                               emissions.list.count * sizeof(ShaderEmission));
        scenery->particle_count += sprites.count;
        base_array_push(&scenery->sprites, sprites);
    }
    base_array_free(&emissions.list);
}

// Drawing

static bool is_billboard(const RenderSprites *sprites) {
    return !sprites->emitter.buffer.id;
}

static bool share_a_draw(const RenderSprites *a, const RenderSprites *b) {
    const GpuSampler *first = &a->map.sampler, *second = &b->map.sampler;
    return is_billboard(a) && is_billboard(b) && a->variant == b->variant &&
           a->map.texture.id == b->map.texture.id && first->magnify == second->magnify &&
           first->minify == second->minify && a->draw.columns == b->draw.columns &&
           a->draw.rows == b->draw.rows && a->draw.additive == b->draw.additive &&
           a->draw.softness == b->draw.softness;
}

static void draw_all(const RenderFrame *frame, const RenderSpritesArray *all,
                     GpuPipelineDesc pipeline) {
    if (!all->count) {
        return;
    }
    Gpu *gpu = frame->gpu;
    GpuSlice slice;
    ShaderSprite *billboards = gpu_transient(gpu, all->count * sizeof *billboards, &slice);
    gpu_set_faces(gpu, false, false);
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    pipeline.vertex = GPU_SHADER(sprite_vert);
    uint32_t lighting = pipeline.variants[LIGHTING_WORD];
    for (uint32_t first = 0, end = 0; first < all->count; first = end) {
        const RenderSprites *sprites = &all->items[first];
        do {
            billboards[end] = all->items[end].sprite;
            end++;
        } while (end < all->count && share_a_draw(sprites, &all->items[end]));
        ShaderSpriteDraw draw = sprites->draw;
        draw.eye_projection = render_eye_projection(frame);
        draw.first = is_billboard(sprites) ? first : draw.first;
        draw.over_nothing = frame->settings.background == RENDER_BACKGROUND_TRANSPARENT;
        GpuSampler sampler = sprites->map.sampler;
        sampler.wrap_u = sampler.wrap_v = GPU_CLAMP;
        pipeline.variant = sprites->variant;
        pipeline.variants[LIGHTING_WORD] =
            sprites->variant & SPRITE_LIT ? lighting : lighting & LIGHTING_FOG;
        render_set_pipeline(frame->renderer->device, &pipeline);
        gpu_set_constants(gpu, &draw, sizeof draw);
        gpu_set_buffer(gpu, BIND_SPRITES,
                       is_billboard(sprites) ? slice : (GpuSlice){frame->scenery->particles});
        gpu_set_texture(gpu, BIND_SPRITE_TEXTURE, sprites->map.texture, sampler);
        gpu_draw(gpu, 6 * sprites->count * (end - first));
    }
}

static void simulate(void *user) {
    const RenderFrame *frame = user;
    Gpu *gpu = frame->gpu;
    render_set_pipeline(frame->renderer->device,
                        &(GpuPipelineDesc){.compute = GPU_SHADER(particles_comp)});
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_buffer(gpu, BIND_SPRITES, (GpuSlice){frame->scenery->particles});
    BASE_EACH (sprites, &frame->scenery->sprites) {
        if (!is_billboard(sprites)) {
            gpu_set_buffer(gpu, BIND_EFFECT, sprites->emitter);
            gpu_set_buffer(gpu, BIND_EMISSIONS, sprites->emissions);
            render_dispatch(gpu, sprites->count);
        }
    }
}

static void run(void *user) {
    const RenderFrame *frame = user;
    GpuPipelineDesc pipeline = render_scene_pipeline(frame);
    pipeline.fragment = GPU_SHADER(sprite_frag);
    pipeline.blend = GPU_BLEND_PREMULTIPLIED;
    pipeline.variants[LIGHTING_WORD] = render_lighting_variant(frame);
    render_lighting_bind(frame);
    gpu_set_texture(frame->gpu, BIND_DISTANCES, frame->scenery->distances, RENDER_UNFILTERED);
    draw_all(frame, &frame->scenery->sprites, pipeline);
}

static int farthest_first(const void *left, const void *right) {
    const RenderSprites *a = left, *b = right;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return (a->node > b->node) - (a->node < b->node);
}

void render_add_sprites(RenderFrame *frame) {
    RenderScenery *scenery = frame->scenery;
    if (!scenery || !scenery->sprites.count) {
        return;
    }
    qsort(scenery->sprites.items, scenery->sprites.count, sizeof(RenderSprites), farthest_first);
    const RenderTargets *targets = frame->targets;
    RenderPass pass = {{"sprites", targets->color, targets->depth, .keep = true}, .run = run};
    uint32_t variants = 0;
    BASE_EACH (sprites, &scenery->sprites) {
        variants |= sprites->variant;
    }
    if (variants & SPRITE_SOFT) {
        render_add_distances(frame);
        pass.uses[0] = (GpuUse){GPU_READ, .texture = scenery->distances};
    }
    if (scenery->particle_count) {
        size_t size = scenery->particle_count * sizeof(ShaderSprite);
        if (gpu_buffer_size(frame->gpu, scenery->particles) < size) {
            size_t roomy = BASE_MIN(2 * size, MOST_PARTICLES * sizeof(ShaderSprite));
            render_buffer_fit(frame->gpu, &scenery->particles, roomy);
        }
        render_graph_add(&frame->graph,
                         &(RenderPass){{"particles"}, {{GPU_WRITE, scenery->particles}}, simulate});
        pass.uses[1] = (GpuUse){GPU_READ, scenery->particles};
    }
    render_lighting_declare(frame, &pass);
    render_graph_add(&frame->graph, &pass);
}

// Picking and outlines

/// Draws the billboards that culling would put in the list if they were meshes.
static void cover(const RenderFrame *frame, const RenderList *list, const GpuPipelineDesc *meshes,
                  GpuShader fragment) {
    const Renderer *renderer = frame->renderer;
    const ShaderList *wanted = &frame->cull.lists[list->index];
    RenderSpritesArray all = {0};
    BASE_EACH (effect, &renderer->effects.shown) {
        const SceneBillboard *it = orr_entity_get(renderer->world, effect->node, SCENE_BILLBOARD);
        RenderHighlight highlight = renderer->instances.nodes.items[effect->node.index].highlight;
        bool is_locked = orr_entity_get(renderer->world, effect->node, SCENE_LOCKED);
        uint32_t flags = (highlight ? INSTANCE_HIGHLIGHTED : 0) | (is_locked ? INSTANCE_LOCKED : 0);
        RenderSprites sprites;
        if (it && !(wanted->needed_flags & ~flags) && !(wanted->refused_flags & flags) &&
            make_billboard(frame, effect, it, &sprites)) {
            sprites.variant &= SPRITE_TEXTURED;
            sprites.sprite.up.w = highlight == RENDER_ACTIVE;
            base_array_push(&all, sprites);
        }
    }
    GpuPipelineDesc pipeline = *meshes;
    pipeline.fragment = fragment;
    draw_all(frame, &all, pipeline);
    base_array_free(&all);
}

void render_billboards_pick(const RenderFrame *frame, GpuPipelineDesc pipeline) {
    cover(frame, &frame->camera, &pipeline, GPU_SHADER(sprite_pick_frag));
}

void render_billboards_outline(const RenderFrame *frame, GpuPipelineDesc pipeline) {
    cover(frame, &frame->highlights, &pipeline, GPU_SHADER(sprite_outline_frag));
}
