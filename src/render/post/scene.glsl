// Reads the forward target, of SAMPLES samples. post.h says what its alpha means.

#if SAMPLES > 1
layout(binding = BIND_POST_SOURCE) uniform sampler2DMS scene;
#define SCENE_SIZE textureSize(scene)
#else
layout(binding = BIND_POST_SOURCE) uniform sampler2D scene;
#define SCENE_SIZE textureSize(scene, 0)
#endif

struct Pixel {
    vec3 color; // Not premultiplied.
    float coverage;
    float unlit; // The share of what is covered that skips tone mapping.
};

// A bright sample counts for less, by about as much as tone mapping will compress it. Otherwise
// one sample of a lamp would turn its whole pixel white, and the lamp's edge would be jagged.
Pixel read_scene(ivec2 pixel) {
    vec4 sum = vec4(0);
    float coverage = 0;
    float unlit = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec4 value = texelFetch(scene, pixel, i);
        // One pixel that isn't a number would blacken all that its glow reaches.
        value.rgb = mix(clamp(value.rgb, 0, 65000), vec3(0), isnan(value.rgb));
        float covered = clamp(value.a, 0, 1);
        sum += vec4(value.rgb, covered) / (1 + brightest(value.rgb));
        coverage += covered;
        unlit += clamp(value.a - 1, 0, 1);
    }
    return Pixel(sum.rgb / max(sum.a, 1e-9), coverage / SAMPLES, unlit / max(coverage, 1e-6));
}
