#version 450
// One step down the levels of bloom, or back up them. Neither changes the total of light.
#include "render/post/post.glsl"

layout(binding = BIND_POST_SOURCE) uniform sampler2D levels;
layout(binding = BIND_POST_RESULT, rgba16f) uniform image2D result;

vec3 corners(vec2 uv, vec2 reach) {
    return (textureLod(levels, uv + reach, post.source_level).rgb +
            textureLod(levels, uv - reach, post.source_level).rgb +
            textureLod(levels, uv + vec2(reach.x, -reach.y), post.source_level).rgb +
            textureLod(levels, uv - vec2(reach.x, -reach.y), post.source_level).rgb) / 4;
}

void main() {
    ivec2 size = imageSize(result);
    if (any(greaterThanEqual(PIXEL, size))) {
        return;
    }
    vec2 texel = 1.0 / size;
    vec2 uv = (PIXEL + 0.5) * texel;
    vec3 light;
    if (HAS(POST_GROW)) {
        // Two rings of taps, which are round where one would show as a square.
        vec3 blurred = mix(corners(uv, texel), corners(uv, 2 * texel), 0.25);
        light = mix(imageLoad(result, PIXEL).rgb, blurred, mix(0.3, 0.95, post.bloom_spread));
    } else {
        light = mix(corners(uv, texel * 0.375), corners(uv, texel), 0.25);
    }
    imageStore(result, PIXEL, vec4(light, 1));
}
