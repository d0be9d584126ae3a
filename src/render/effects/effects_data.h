/// What C and GLSL must agree on about water and sprites. See shader_data.h.
#ifndef RENDER_EFFECTS_DATA_H
#define RENDER_EFFECTS_DATA_H

#include "render/shader_data.h"

#define BIND_EFFECT 1
#define BIND_SPRITES 4
#define BIND_EMISSIONS 5
#define BIND_SPRITE_TEXTURE 19
#define BIND_DISTANCES 20
#define BIND_BELOW_WATER 21
#define BIND_MIRROR 22

// Variants. A sprite with none of the first four is a plain rectangle.
#define SPRITE_GLOW 0x1u
#define SPRITE_PUFF 0x2u
#define SPRITE_DOT 0x4u
#define SPRITE_TEXTURED 0x8u
#define SPRITE_LIT 0x10u
#define SPRITE_SOFT 0x20u
#define WATER_MIRROR 0x1u
#define WATER_FROM_BELOW 0x2u
#define WATER_CAUSTICS 0x4u

#define LIFE_STEPS 64
#define WAVE_COUNT 14

/// A particle or a billboard, already turned to the camera.
SHADER_STRUCT(ShaderSprite) {
    vec4s center; ///< From the eye. w is the frame of its texture.
    vec4s right;  ///< To its edge. w is a particle's seed, or a billboard's entity.
    vec4s up;     ///< w is the share of its life that has passed, or whether it is active.
    vec4s color;
};

/// The push constants of a draw of sprites.
SHADER_STRUCT(ShaderSpriteDraw) {
    mat4s eye_projection; ///< From an offset from the eye to clip space.
    uint32_t first, columns, rows;
    float additive, softness;
    float over_nothing; ///< 1 if the background is transparent.
    float unused_a, unused_b;
};

/// Particles that were born at even intervals along a line, oldest first.
SHADER_STRUCT(ShaderEmission) {
    vec4s rows[3]; ///< Of the node's matrix at the first birth, from the eye.
    vec4s step;    ///< From one birth to the next. w is in seconds.
    vec4s wind;    ///< w is the age of the first.
    uint32_t first_slot, first_number;
    float scale, unused;
};

SHADER_STRUCT(ShaderEmitter) {
    vec4s colors[LIFE_STEPS];
    vec4s sizes[LIFE_STEPS / 4];
    vec4s box;       ///< Half of it. w is the radius of a ball, which is added to that,
    vec4s direction; ///< and this w, 1 or 0, scales the ball's height.
    float lifetime, variation, least_cosine, speed;
    float gravity, drag, turbulence, eddy_phase;
    float spin, stretch, frames, unused;
    uint32_t first_sprite, count, emission_count, seed;
};

SHADER_STRUCT(ShaderWater) {
    mat4s eye_projection;
    vec4s center;            ///< From the eye. w is the width of the grid's cells.
    vec4s side_x, side_z;    ///< From the centre to an edge. w counts the cells that way.
    vec4s normal;            ///< w is the waves' height.
    vec4s color;             ///< w is the inverse of the clarity.
    vec4s tint;              ///< w is the depth of foam.
    vec4s waves[WAVE_COUNT]; ///< Radians for each metre of X and of Z, phase, and height.
    float refraction, caustics, unused_a, unused_b;
};

#endif
