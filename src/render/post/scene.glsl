// Reads the forward target, of SAMPLES samples. post.h says what its alpha means.

#if SAMPLES > 1
layout(binding = BIND_POST_SOURCE) uniform sampler2DMS scene;
layout(binding = BIND_POST_COVERAGE) uniform sampler2DMS covered;
#define SCENE_SIZE textureSize(scene)
#else
layout(binding = BIND_POST_SOURCE) uniform sampler2D scene;
layout(binding = BIND_POST_COVERAGE) uniform sampler2D covered;
#define SCENE_SIZE textureSize(scene, 0)
#endif

// Its colours are not premultiplied.
struct Pixel {
    vec3 light;
    vec3 plain; // Skips tone mapping.
    float coverage;
    float unlit; // The share of what is covered that is plain.
};

// A bright sample counts for less, by about as much as tone mapping will compress it. Otherwise
// one sample of a lamp would turn its whole pixel white, and the lamp's edge would be jagged.
Pixel read_scene(ivec2 pixel) {
    vec4 light = vec4(0);
    vec4 plain = vec4(0);
    float coverage = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec4 value = texelFetch(scene, pixel, i);
        // One pixel that isn't a number would blacken all that its glow reaches.
        value.rgb = mix(clamp(value.rgb, 0, 65000), vec3(0), isnan(value.rgb));
        // Particles aren't in the coverage, and show as alpha beyond what it accounts for.
        float alpha = HAS(POST_COVERAGE) ? texelFetch(covered, pixel, i).a : value.a;
        alpha = clamp(max(alpha, value.a - alpha), 0, 1);
        float unlit = clamp((value.a - alpha) / max(alpha, 1e-6), 0, 1);
        value.a = alpha;
        light += value * ((1 - unlit) / (1 + brightest(value.rgb)));
        plain += min(value, 1) * unlit;
        coverage += value.a;
    }
    return Pixel(light.rgb * (1 / max(light.a, 1e-12)), plain.rgb * (1 / max(plain.a, 1e-12)),
                 coverage / SAMPLES, plain.a / max(coverage, 1e-12));
}
