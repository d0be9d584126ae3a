// Resolves the samples, adds the glow, and maps, grades and encodes the colour.
#include "render/post/post.glsl"
#include "render/display.glsl"
#include "render/post/curves.glsl"
#include "render/post/scene.glsl"
#include "render/post/store.glsl"

layout(binding = BIND_POST_BLOOM) uniform sampler2D bloom;

// Half of the way from black to white on a display.
const float MIDDLE_GREY = 0.214;

// Contrast bends the values between black, middle grey and white, so it clips none.
vec3 grade(vec3 color) {
    color = clamp(mix(vec3(dot(color, LUMINANCE)), color, post.saturation), 1e-9, 1);
    vec3 dark = pow(color / MIDDLE_GREY, vec3(post.contrast)) * MIDDLE_GREY;
    vec3 light = pow(max(1 - color, 1e-9) / (1 - MIDDLE_GREY), vec3(post.contrast));
    color = dark / (dark + light * (1 - MIDDLE_GREY));
    float to_corner = length(pixel_uv() * 2 - 1) / sqrt(2.0);
    return color * (1 - post.vignette * smoothstep(0.3, 1, to_corner));
}

vec3 encode(vec3 color) {
    return encode_srgb(HAS(POST_GRADE) ? grade(color) : color);
}

void main() {
    Pixel pixel = read_scene(min(PIXEL, SCENE_SIZE - 1));
    vec4 halo = vec4(0); // The glow, where nothing covers the pixel.
    if (HAS(POST_BLOOM)) {
        vec2 uv = (PIXEL + 0.5) / (2 * textureSize(bloom, 0));
        vec3 glow = textureLod(bloom, uv, 0).rgb * post.bloom;
        pixel.light += glow;
        glow = tone_map(glow);
        pixel.plain += glow * (1 - pixel.plain);
        halo.rgb = encode(glow);
        halo.a = brightest(halo.rgb);
    }
    vec3 color = encode(mix(tone_map(pixel.light), pixel.plain, pixel.unlit));

    // Noise of less than one step hides the bands of a slow gradient. An unlit colour is exact.
    float noise = fract(dot(vec2(PIXEL), vec2(0.7548777, 0.5698403))) - 0.5;
    noise *= HAS(POST_GRADE | POST_BLOOM) ? post.dither : post.dither * (1 - pixel.unlit);
    color += noise * (0.98 / 255);
    store(mix(halo, vec4(color, 1), pixel.coverage));
}
