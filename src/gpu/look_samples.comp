#version 450
#include "gpu/look.glsl"

layout(binding = 12) uniform sampler2DMS source;

// The mean of four reads, which are all of one sample or one of each.
uvec4 fetch(ivec2 texel) {
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++) {
        sum += texelFetch(source, texel, first_sample + min(i, sample_count - 1));
    }
    return floatBitsToUint(sum / 4);
}

vec4 value_of(uvec4 bits) {
    return uintBitsToFloat(bits);
}
