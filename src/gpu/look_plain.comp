#version 450
#include "gpu/look.glsl"

layout(binding = 12) uniform sampler2D source;

uvec4 fetch(ivec2 texel) {
    return floatBitsToUint(texelFetch(source, texel, level));
}

vec4 value_of(uvec4 bits) {
    return uintBitsToFloat(bits);
}
