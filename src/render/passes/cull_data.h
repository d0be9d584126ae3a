/// What the C and GLSL of occlusion culling must agree on.
#ifndef RENDER_CULL_DATA_H
#define RENDER_CULL_DATA_H

#include "render/shader_data.h"

#define BIND_HISTORY 10
#define BIND_PYRAMID 12

// Specialization word 0.
#define CULL_OCCLUDERS 1u // The first phase,
#define CULL_HIDDEN 2u    // and the second.

/// The side of the square of pixels under a texel of the pyramid's first level.
#define PYRAMID_BLOCK 4

/// The push constants of both phases. The camera's list is the first.
SHADER_STRUCT(ShaderOcclusion) {
    mat4s view_projection;
    float width, height;
    uint32_t remembered, occluder_list;
};

#endif
