/// Water, billboards and particles.
#pragma once

#include "scene/level.h"

#include <orrery/particles.h>

/// A rectangle across the node's X and Z, round its origin.
typedef struct SceneWater {
    float size[2];
    float color[3]; ///< Where it is too deep to see into.
    float tint[3];  ///< What becomes of white, at the depth of `clarity`.
    float clarity;
    float wave_height, wave_length, wave_speed;
    float wave_direction; ///< About the world's +Y, from +X.
    float refraction;
    float foam; ///< The depth to which the shore has any.
    float caustics;
    bool mirror;
} SceneWater;

// SCENE_WATER_STAND_IN is a tag, on the material of the plane that other tools see as the water.

typedef enum SceneFacing { SCENE_FACE_CAMERA, SCENE_FACE_UPRIGHT } SceneFacing;

typedef struct SceneBillboard {
    OrrEntity texture;
    float color[4];
    float size[2];
    float pivot[2]; ///< The part of it that is at the node, from (0, 0) at the bottom left.
    SceneFacing facing;
    bool lit;
    float brightness, additive, softness;
    uint32_t columns, rows;
    float frame_rate;
} SceneBillboard;

/// An element of OrrParticles.bursts, in world space.
typedef struct SceneBurst {
    float position[3], time;
    float direction[3], count; ///< A zero direction is the emitter's own.
} SceneBurst;

/// That one emitter has in the air.
#define SCENE_MOST_PARTICLES 250000

typedef enum ScenePreset {
    SCENE_PRESET_PLAIN,
    SCENE_PRESET_FIRE,
    SCENE_PRESET_SMOKE,
    SCENE_PRESET_SPARKS,
    SCENE_PRESET_RAIN, ///< This and snow fall about 12 m from a level box round the node.
    SCENE_PRESET_SNOW,
} ScenePreset;

/// Gives the node SCENE_PARTICLES, in place of any that it has.
void scene_set_particles(OrrWorld *world, OrrEntity node, ScenePreset preset);

/// A part of scene_level_register.
void scene_effects_register(OrrRegistry *registry);
