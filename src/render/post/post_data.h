/// What post-processing's C and GLSL must agree on.
#ifndef RENDER_POST_DATA_H
#define RENDER_POST_DATA_H

#include "render/shader_data.h"

#define POST_TILE 8 // The side of a work group.

#define BIND_POST_SOURCE 12
#define BIND_POST_OUTLINE 13
#define BIND_POST_BLOOM 14
#define BIND_POST_COVERAGE 15
#define BIND_POST_RESULT 24

// Specialization word 0. Word 1 is the tone map.
#define POST_LAST 1u // This stage writes the view's picture.
#define POST_OUTLINE 2u
#define POST_GRAIN 4u
#define POST_BLOOM 8u
#define POST_GRADE 0x10u
#define POST_ABERRATION 0x20u
#define POST_GROW 0x40u // Bloom is on its way back up.
#define POST_COVERAGE 0x80u

// In the order of SceneToneMap.
#define TONE_ACES 0u
#define TONE_LINEAR 1u
#define TONE_REINHARD 2u
#define TONE_UNCHARTED2 3u
#define TONE_AGX 4u
#define TONE_NEUTRAL 5u

/// The push constants of every stage.
SHADER_STRUCT(ShaderPost) {
    float bloom, bloom_threshold, bloom_spread, source_level;
    float contrast, saturation, vignette, dither;
    float grain, aberration, outline_reach;
    uint32_t seed;
};

#endif
