#version 450
#include "gpu/look.glsl"

layout(binding = 12) uniform usampler2D source;

uvec4 fetch(ivec2 texel) {
    return texelFetch(source, texel, level);
}

vec4 value_of(uvec4 bits) {
    return vec4(bits);
}
