/// The default environment: a clear day over dark ground, on which a grid shows well.
#include "render/device.h"

#define SKY_WIDTH 256
#define SKY_HEIGHT 256

/// `height` is the sine of the angle above the horizon.
static vec3s sky_color(float height) {
    const vec3s zenith = {{0.21f, 0.32f, 0.56f}};
    const vec3s horizon = {{0.58f, 0.62f, 0.68f}};
    const vec3s haze = {{0.17f, 0.18f, 0.20f}};
    const vec3s ground = {{0.078f, 0.075f, 0.073f}};
    vec3s above = glms_vec3_lerp(zenith, horizon, expf(-4.5f * fmaxf(height, 0)));
    vec3s below = glms_vec3_lerp(ground, haze, expf(9 * fminf(height, 0)));
    return glms_vec3_lerp(below, above, glm_smoothstep(-0.045f, 0.015f, height));
}

const RenderEnvironment *render_sky(RenderDevice *device) {
    if (!device->sky) {
        vec4s *pixels = base_alloc(MEMORY_RENDER, sizeof(vec4s) * SKY_WIDTH * SKY_HEIGHT);
        for (size_t y = 0; y < SKY_HEIGHT; y++) {
            vec4s color = glms_vec4(sky_color(cosf(((float)y + 0.5f) * GLM_PIf / SKY_HEIGHT)), 1);
            for (size_t x = 0; x < SKY_WIDTH; x++) {
                pixels[y * SKY_WIDTH + x] = color;
            }
        }
        AssetImage panorama = {SKY_WIDTH, SKY_HEIGHT, .radiance = (float *)pixels};
        device->sky = render_environment_create(device, &panorama);
        base_free(pixels);
    }
    return device->sky;
}

ShaderLight render_sky_sun(void) {
    return (ShaderLight){
        .direction = glms_vec4(glms_vec3_normalize((vec3s){{0.35f, -0.75f, -0.56f}}), 0),
        .color = {{2.3f, 2.1f, 1.8f}},
    };
}
