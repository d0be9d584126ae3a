// The first level of bloom: the light above the threshold, at half the size.
#include "render/post/post.glsl"
#include "render/post/scene.glsl"

layout(binding = BIND_POST_RESULT, rgba16f) writeonly uniform image2D result;

// A glint may be thousands of times white for one frame, and its glow would flash.
const float BRIGHTEST_GLOW = 64;

// The threshold has a knee, so that a light's glow grows smoothly as the light does.
vec3 glowing(vec3 light) {
    float level = brightest(light);
    float knee = post.bloom_threshold / 2;
    float onset = clamp(level - knee, 0, 2 * knee);
    float excess = max(onset * onset / (4 * knee + 1e-5), level - post.bloom_threshold);
    return light * (min(excess, BRIGHTEST_GLOW) / max(level, 1e-5));
}

void main() {
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        Pixel pixel = read_scene(min(PIXEL * 2 + ivec2(i & 1, i >> 1), SCENE_SIZE - 1));
        sum += glowing(pixel.light) * pixel.coverage * (1 - pixel.unlit);
    }
    if (all(lessThan(PIXEL, imageSize(result)))) {
        imageStore(result, PIXEL, vec4(sum / 4, 1));
    }
}
