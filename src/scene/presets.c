/// Emitters to start from.
#include "base/math.h"
#include "scene/effects.h"

#define KEYS(...)                                                                                  \
    orr_blob_create((const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

static void set_vector(float *to, vec3s value) {
    glm_vec3_copy(value.raw, to);
}

static void fire(OrrParticles *it) {
    it->rate = 60;
    it->lifetime = 0.9f;
    it->variation = 0.45f;
    it->source = ORR_FROM_DISC;
    it->radius = 0.25f;
    it->spread = 0.15f;
    it->speed = 0.5f;
    it->gravity = -2.2f;
    it->turbulence = 0.07f;
    it->size = 0.42f;
    it->size_curve = KEYS(0, 0.6f, 0.2f, 1, 1, 0.2f);
    it->stretch = 0.35f;
    it->color_gradient = KEYS(0, 1, 0.42f, 0.06f, 0.35f, 1, 0.2f, 0.015f, 1, 0.7f, 0.07f, 0.004f);
    it->opacity_curve = KEYS(0, 0, 0.15f, 0.45f, 0.6f, 0.45f, 1, 0);
    it->brightness = 2;
    it->additive = 0.5f;
    it->sprite = ORR_SPRITE_PUFF;
}

static void smoke(OrrParticles *it) {
    it->rate = 9;
    it->lifetime = 5;
    it->source = ORR_FROM_SPHERE;
    it->radius = 0.15f;
    it->spread = 0.25f;
    it->speed = 0.9f;
    it->gravity = -0.4f;
    it->drag = 0.6f;
    it->wind[0] = 0.15f;
    it->turbulence = 0.25f;
    it->size = 2.2f;
    it->size_curve = KEYS(0, 0.2f, 0.4f, 0.6f, 1, 1);
    it->spin = 0.5f;
    it->color_gradient = KEYS(0, 0.12f, 0.11f, 0.1f, 0.7f, 0.5f, 0.5f, 0.52f);
    it->opacity_curve = KEYS(0, 0, 0.15f, 0.45f, 0.5f, 0.22f, 1, 0);
    it->lit = true;
    it->softness = 0.4f;
    it->sprite = ORR_SPRITE_PUFF;
}

static void sparks(OrrParticles *it) {
    it->rate = 60;
    it->lifetime = 1.1f;
    it->variation = 0.6f;
    it->spread = 0.6f;
    it->speed = 6;
    it->gravity = 9.8f;
    it->drag = 0.6f;
    it->size = 0.03f;
    it->stretch = 0.035f;
    it->color_gradient = KEYS(0, 1, 0.7f, 0.3f, 0.4f, 1, 0.3f, 0.04f, 1, 0.6f, 0.05f, 0.005f);
    it->opacity_curve = KEYS(0, 1, 0.7f, 1, 1, 0);
    it->brightness = 5;
    it->additive = 0.5f;
    it->softness = 0;
}

static void weather(OrrParticles *it) {
    it->source = ORR_FROM_BOX;
    set_vector(it->box, (vec3s){{24, 0, 24}});
    set_vector(it->direction, (vec3s){{0, -1, 0}});
    it->opacity_curve = KEYS(0, 0, 0.1f, 1, 0.9f, 1, 1, 0);
    it->lit = true;
    it->softness = 0;
}

static void rain(OrrParticles *it) {
    weather(it);
    it->rate = 6000;
    it->lifetime = 1.4f;
    it->variation = 0.2f;
    it->spread = 0.02f;
    it->speed = 11;
    it->wind[0] = 1;
    it->size = 0.014f;
    it->stretch = 0.04f;
    set_vector(it->color, (vec3s){{0.8f, 0.87f, 1}});
    it->color[3] = 0.7f;
}

static void snow(OrrParticles *it) {
    weather(it);
    it->rate = 1200;
    it->lifetime = 13;
    it->spread = 0.25f;
    it->speed = 1.4f;
    it->turbulence = 0.35f;
    it->size = 0.05f;
    it->brightness = 1.4f;
    it->sprite = ORR_SPRITE_DOT;
}

static void plain(OrrParticles *it) {
    it->opacity_curve = KEYS(0, 1, 0.6f, 1, 1, 0);
}

void scene_set_particles(OrrWorld *world, OrrEntity node, ScenePreset preset) {
    static void (*const presets[])(OrrParticles *) = {
        [SCENE_PRESET_PLAIN] = plain,   [SCENE_PRESET_FIRE] = fire, [SCENE_PRESET_SMOKE] = smoke,
        [SCENE_PRESET_SPARKS] = sparks, [SCENE_PRESET_RAIN] = rain, [SCENE_PRESET_SNOW] = snow};
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_PARTICLES);
    OrrParticles particles = *(const OrrParticles *)desc->defaults;
    presets[preset](&particles);
    orr_entity_set(world, node, SCENE_PARTICLES, &particles);
    orr_blob_release(particles.size_curve);
    orr_blob_release(particles.color_gradient);
    orr_blob_release(particles.opacity_curve);
}
