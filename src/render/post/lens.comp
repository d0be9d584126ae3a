#version 450
// Scales the picture to the view's size. With aberration, each wavelength has a scale of its own.
#include "render/post/post.glsl"
#include "render/post/store.glsl"

layout(binding = BIND_POST_SOURCE) uniform sampler2D picture;

// How much of red, green and blue each of five wavelengths gives.
const vec3 spectrum[] = {{0.6, 0, 0}, {0.4, 0.25, 0}, {0, 0.5, 0}, {0, 0.25, 0.4}, {0, 0, 0.6}};

void main() {
    vec2 uv = pixel_uv();
    vec4 color = vec4(0);
    if (HAS(POST_ABERRATION)) {
        vec2 outwards = uv - 0.5;
        vec2 parting = outwards * length(outwards) * post.aberration * 0.02;
        vec3 alphas = vec3(0);
        for (int i = 0; i < spectrum.length(); i++) {
            vec4 seen = textureLod(picture, uv + parting * (i - 2), 0);
            color.rgb += seen.rgb * spectrum[i];
            alphas += seen.a * spectrum[i];
        }
        color.a = brightest(alphas);
    } else {
        color = textureLod(picture, uv, 0);
    }
    store(color);
}
