/// A painted panorama for each level, which also lights its shadows.
#include "art.h"

typedef struct Sky {
    uint32_t ground, horizon, middle, zenith;
    uint32_t glow, cloud, cloud_shade;
    float glow_at; ///< Across the picture, whose middle is east.
    float stars;   ///< The share of pixels that have one.
} Sky;

enum { WIDTH = 2048, HEIGHT = 1024 };

/// Clouds flatten towards the horizon, as if they lay on a ceiling.
static float cloud_at(float u, float up) {
    return noise(u, 0.42f * sqrtf(up + 0.02f) + 0.3f * up, 18, 5);
}

static vec3s sky_color(const void *user, float u, float v) {
    const Sky *sky = user;
    float up = 1 - 2 * v; // From 0 at the horizon to 1 overhead.
    if (up < 0) {
        return blend(rgb(sky->horizon), rgb(sky->ground), -6 * up);
    }
    float glow = 0.5f + 0.5f * cosf(2 * GLM_PIf * (u - sky->glow_at));
    glow *= glow;
    vec3s color = blend(rgb(sky->horizon), rgb(sky->middle), glm_smoothstep(-0.04f, 0.22f, up));
    color = blend(color, rgb(sky->zenith), glm_smoothstep(0.08f, 0.55f, up));
    color = blend(color, rgb(sky->glow), 1.3f * glow * expf(-7 * up));
    float star = chance((int)(u * WIDTH), (int)(v * HEIGHT), 3);
    if (star < sky->stars && up < 0.7f) {
        color = blend(color, GLMS_VEC3_ONE, star / sky->stars * glm_smoothstep(0.1f, 0.4f, up));
    }
    if (up > 0.4f) {
        return color;
    }
    float here = cloud_at(u, up), cover = here - 0.52f - 0.5f * glm_smoothstep(0.2f, 0.6f, up);
    if (cover <= 0) {
        return color;
    }
    float light = 0.55f + 4 * (cloud_at(u + 0.002f, up + 0.012f) - here) - cover + 0.3f * glow;
    return blend(color, blend(rgb(sky->cloud_shade), rgb(sky->cloud), light),
                 0.9f * glm_smoothstep(0, 0.12f, cover) * glm_smoothstep(0, 0.06f, up));
}

bool make_skies(OrrError *error) {
    static const Sky afternoon = {0x8a7f58, 0xf6dcb8, 0x8dbbe0, 0x4a82cc,
                                  0xffe2ac, 0xfff0d8, 0xc9bcd0, 0.91f};
    static const Sky dusk = {0x20283c, 0x8c6c9c, 0x405496, 0x1c3068, 0xffa468,
                             0xf09a8c, 0x45406f, 0.19f,    0.002f};
    return paint_picture("textures/afternoon.png", WIDTH, HEIGHT, sky_color, &afternoon, error) &&
           paint_picture("textures/dusk.png", WIDTH, HEIGHT, sky_color, &dusk, error);
}
