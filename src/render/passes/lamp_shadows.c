/// Shadows of point and spot lights. The most important few get a layer each, and a face of it is
/// drawn again only when the lamp moves or something changes within its reach, and then not
/// until it shades something in view.
#include "base/math.h"
#include "render/passes/lighting.h"

#include <stdlib.h>

#define ALL_FACES 0x3fu
/// The cosine of the widest cone that one square serves better than a cube.
#define WIDEST_CONE 0.5f
/// A shadow fades as its lamp's importance falls from this many times that of the first without.
#define FADE_FROM 1.25f

typedef struct Candidate {
    float importance;
    RenderLight *light;
} Candidate;

bool render_lamp_casts(const RenderLight *light, const SceneShadows *settings) {
    return light->lamp.position.w > 0 && light->shadow.enabled &&
           (light->marked || settings->lamps == SCENE_LAMPS_ALL);
}

static uint32_t face_size(const RenderFrame *frame) {
    return frame->settings.quality == RENDER_QUALITY_LOW ? 256 : 512;
}

static float cube_focal(const RenderFrame *frame) {
    return 1 - 2 * LAMP_BORDER / (float)face_size(frame);
}

static float spot_focal(const RenderFrame *frame, const ShaderLamp *lamp) {
    float cosine = lamp->direction.w > 0 ? -lamp->color.w / lamp->direction.w : 0;
    cosine = fminf(cosine, 0.9999f);
    return cosine > WIDEST_CONE ? cube_focal(frame) * cosine / sqrtf(1 - cosine * cosine) : 0;
}

/// `far` may be infinite. lamp_shadow in shadows.glsl has the same axes.
static mat4s face_matrix(const ShaderLamp *lamp, uint32_t face, float focal, float far) {
    mat4s view = {.col[3] = glms_vec4(glms_vec3(lamp->position), 1)};
    if (lamp->shadow_focal == 0) {
        view.raw[0][(face + 1) % 3] = view.raw[1][(face + 2) % 3] = 1;
        view.raw[2][face % 3] = face < 3 ? 1 : -1;
    } else {
        vec3s axis = glms_vec3(lamp->direction);
        vec3s right =
            glms_vec3_crossn(axis, fabsf(axis.y) > 0.9f ? (vec3s){.x = 1} : (vec3s){.y = 1});
        view.col[0] = glms_vec4(right, 0);
        view.col[1] = glms_vec4(glms_vec3_cross(right, axis), 0);
        view.col[2] = glms_vec4(axis, 0);
    }
    glm_inv_tr(view.raw);
    mat4s projection = {.m00 = focal, .m11 = focal, .m23 = 1};
    projection.m22 = -lamp->shadow_near / far;
    projection.m32 = lamp->shadow_near;
    return glms_mat4_mul(projection, view);
}

/// Whether any of what a cube's face shades may be in the picture. That is a pyramid, which is
/// taken a little wide for the sake of filtering.
static bool face_shows(const RenderFrame *frame, const ShaderLamp *lamp, uint32_t face) {
    float reach = lamp->position.w, side = 1.1f * reach;
    uint32_t all_beyond = 0xf; // A bit for each edge of the picture.
    for (uint32_t corner = 0; corner <= 4; corner++) {
        vec4s point = glms_vec4(glms_vec3(lamp->position), 1);
        if (corner < 4) {
            point.raw[face % 3] += face < 3 ? reach : -reach;
            point.raw[(face + 1) % 3] += corner & 1 ? side : -side;
            point.raw[(face + 2) % 3] += corner & 2 ? side : -side;
        }
        vec4s clip = glms_mat4_mulv(frame->camera.view_projection, point);
        all_beyond &= (clip.x > clip.w) | (-clip.x > clip.w) << 1 | (clip.y > clip.w) << 2 |
                      (-clip.y > clip.w) << 3;
    }
    return !all_beyond;
}

static void draw_layer(const RenderFrame *frame, uint32_t index) {
    RenderLampShadows *shadows = &frame->lighting->lamp_shadows;
    RenderLampShadow *layer = &shadows->layers.items[index];
    const ShaderLamp *lamp = &layer->lamp;
    bool is_cube = lamp->shadow_focal == 0;
    uint32_t size = face_size(frame) * (is_cube ? 1 : 2);
    float focal = is_cube ? cube_focal(frame) : lamp->shadow_focal;
    RenderShadowTile tiles[6];
    size_t count = 0;
    for (uint32_t face = 0; face < (is_cube ? 6 : 1); face++) {
        GpuRect rect = {face % 3 * size, face / 3 * size, size, size};
        uint32_t bits = is_cube ? 1u << face : ALL_FACES;
        if (layer->stale_faces & bits && (!is_cube || face_shows(frame, lamp, face))) {
            layer->stale_faces &= ~bits;
            tiles[count++] =
                (RenderShadowTile){rect, rect, face_matrix(lamp, face, focal, INFINITY),
                                   face_matrix(lamp, face, focal, lamp->position.w)};
        }
    }
    render_shadows_draw(frame,
                        &(RenderShadowDesc){"lamp shadows", shadows->depths, index,
                                            glms_vec3(lamp->position), 2 / (focal * (float)size),
                                            .tiles = tiles, .tile_count = count});
}

static uint32_t faces_that_see(const ShaderLamp *lamp, SceneBounds box, float focal) {
    vec3s low = glms_vec3_sub(box.min, glms_vec3(lamp->position));
    vec3s high = glms_vec3_sub(box.max, glms_vec3(lamp->position));
    vec3s gap = glms_vec3_maxv(glms_vec3_maxv(low, glms_vec3_negate(high)), glms_vec3_zero());
    if (glms_vec3_norm2(gap) > lamp->position.w * lamp->position.w) {
        return 0;
    }
    uint32_t faces = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float aside = focal * fmaxf(gap.raw[(axis + 1) % 3], gap.raw[(axis + 2) % 3]);
        faces |= (uint32_t)(high.raw[axis] >= aside) << axis;
        faces |= (uint32_t)(-low.raw[axis] >= aside) << (axis + 3);
    }
    return faces;
}

static void forget_disturbed(const RenderFrame *frame) {
    RenderLampShadows *shadows = &frame->lighting->lamp_shadows;
    const RenderChanges *changes = &frame->renderer->lights.caster_changes;
    float focal = cube_focal(frame);
    for (SceneBounds box; render_changes_next(changes, &shadows->changes_seen, &box);) {
        BASE_EACH (layer, &shadows->layers) {
            layer->stale_faces |= faces_that_see(&layer->lamp, box, focal);
        }
    }
}

/// Spare layers keep the shadows of lamps that have only just left the view.
static void fit_layers(const RenderFrame *frame, size_t caster_count, size_t budget) {
    RenderLampShadows *shadows = &frame->lighting->lamp_shadows;
    size_t count = BASE_MIN(base_align(caster_count, caster_count > 2 ? 4 : 1), budget * 3 / 2);
    uint32_t size = face_size(frame);
    const GpuTextureDesc desc = {3 * size, 2 * size, GPU_DEPTH32, .layers = (uint32_t)count};
    if (render_target_fit(frame->gpu, &shadows->depths, desc)) {
        shadows->layers.count = 0;
        base_array_resize(&shadows->layers, count);
    }
}

/// The lamp's own layer if it has one, and otherwise that which has gone longest without use.
static RenderLampShadow *find_layer(const RenderLampShadows *shadows, OrrEntity node) {
    RenderLampShadow *oldest = shadows->layers.items;
    BASE_EACH (layer, &shadows->layers) {
        if (orr_entity_equal(layer->node, node)) {
            return layer;
        }
        oldest = layer->last_used < oldest->last_used ? layer : oldest;
    }
    return oldest;
}

/// A lamp may flicker, and so change its range, without losing its shadow.
static bool serves(const ShaderLamp *drawn, const ShaderLamp *lamp) {
    return glms_vec3_eqv(glms_vec3(drawn->position), glms_vec3(lamp->position)) &&
           drawn->position.w >= lamp->position.w && drawn->shadow_near == lamp->shadow_near &&
           drawn->shadow_focal == lamp->shadow_focal &&
           (lamp->shadow_focal == 0 ||
            glms_vec3_eqv(glms_vec3(drawn->direction), glms_vec3(lamp->direction)));
}

static void give_shadow(const RenderFrame *frame, RenderLight *light, float strength) {
    RenderLampShadows *shadows = &frame->lighting->lamp_shadows;
    RenderLampShadow *layer = find_layer(shadows, light->node);
    uint32_t index = (uint32_t)(layer - shadows->layers.items);
    ShaderLamp *lamp = &light->lamp;
    lamp->shadow_layer = (float)index;
    lamp->shadow_strength = strength;
    lamp->shadow_near = fmaxf(light->shadow.clearance, 1e-4f);
    lamp->shadow_focal = spot_focal(frame, lamp);
    if (!serves(&layer->lamp, lamp)) {
        layer->lamp = *lamp;
        layer->stale_faces = ALL_FACES;
    }
    layer->node = light->node;
    layer->last_used = frame->lighting->picture;
    draw_layer(frame, index);
}

static int most_important_first(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->importance != b->importance) {
        return a->importance > b->importance ? -1 : 1;
    }
    return a->light->node.index < b->light->node.index ? -1 : 1;
}

void render_add_lamp_shadows(RenderFrame *frame, size_t caster_count) {
    RenderLighting *lighting = frame->lighting;
    const SceneShadows *settings = &frame->renderer->lights.surroundings.shadows;
    size_t budget = BASE_MIN(settings->lamp_budget, SCENE_MOST_SHADOWED_LAMPS);
    if (!caster_count || !budget || frame->settings.no_shadows) {
        return;
    }
    lighting->variant |= LIGHTING_LAMP_SHADOWS;
    lighting->uniforms.lamp_texel = 1 / (float)face_size(frame);
    fit_layers(frame, caster_count, budget);
    forget_disturbed(frame);

    BASE_ARRAY(Candidate) candidates = {.tag = MEMORY_RENDER};
    BASE_EACH (light, &lighting->lamps) {
        vec4s sphere = light->lamp.position;
        float distance = glms_vec3_distance(glms_vec3(sphere), glms_vec3(frame->uniforms.eye));
        if (render_lamp_casts(light, settings)) {
            base_array_push(
                &candidates,
                (Candidate){light->shadow.importance * sphere.w / fmaxf(distance, 1e-3f), light});
        }
    }
    if (candidates.count) {
        qsort(candidates.items, candidates.count, sizeof(Candidate), most_important_first);
    }
    size_t count = BASE_MIN(candidates.count, budget);
    for (size_t i = 0; i < count; i++) { // So that none takes the layer of another.
        OrrEntity node = candidates.items[i].light->node;
        RenderLampShadow *layer = find_layer(&lighting->lamp_shadows, node);
        layer->last_used =
            orr_entity_equal(layer->node, node) ? lighting->picture : layer->last_used;
    }
    for (size_t i = 0; i < count; i++) {
        // Only the last quarter fade, or lamps that are all as far away would have no shadows.
        float lead = count < candidates.count && 4 * i >= 3 * count
                         ? candidates.items[i].importance / candidates.items[count].importance
                         : FADE_FROM;
        give_shadow(frame, candidates.items[i].light, glm_smoothstep(1, FADE_FROM, lead));
    }
    base_array_free(&candidates);
}
