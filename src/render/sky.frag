#version 450
// A panorama of sunlight scattered by air and haze, with the sun towards +X. Lengths are in km.
#include "render/common.glsl"
#include "render/lighting_data.h"

layout(push_constant) uniform Constants { ShaderSky sky; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const vec2 HEIGHTS = vec2(AIR_HEIGHT, HAZE_HEIGHT);
const float TOP = 60;
const uint STEPS = 20;
// Nothing bounces sunlight into the shade, so the sky makes up for it.
const float SKY_GAIN = 1.5;

// Kilometres at the ground's density, of air and of haze, from a height to space. Chapman's
// function is exact for a level ray, and a ray that dips is two level ones less its own reverse.
// One that dips under the ground so meets a vast amount, which gives the planet its shadow.
vec2 air_mass(float height, float sine) {
    float radius = AIR_GROUND_RADIUS + height;
    vec2 level = sqrt(PI / 2 * radius / HEIGHTS);
    vec2 rising = level / ((level - 1) * abs(sine) + 1) * exp(-height / HEIGHTS);
    float lowest = radius * sqrt(max(1 - sine * sine, 0)) - AIR_GROUND_RADIUS;
    vec2 dipping = 2 * level * exp(min(-lowest / HEIGHTS, 30)) - rising;
    return HEIGHTS * (sine < 0 ? dipping : rising);
}

vec3 transmittance(vec2 mass) {
    return exp(-vec3(AIR_EXTINCTION) * mass.x - sky.haze * mass.y);
}

// Light that has been scattered before comes from all round, and lingers after sunset.
vec3 skylight() {
    float dusk = exp(min(sky.sun_height, 0) * 16);
    vec3 high_sun = transmittance(air_mass(14, max(sky.sun_height, 0) + 0.05));
    return high_sun * vec3(0.8, 0.88, 1) * dusk * (0.065 + 0.06 * max(sky.sun_height, 0));
}

vec3 scattered(vec3 direction, vec3 to_sun) {
    float cosine = dot(direction, to_sun);
    float air_phase = 3 / (16 * PI) * (1 + cosine * cosine);
    const float g = 0.76;
    float haze_phase = (1 - g * g) / (4 * PI * pow(1 + g * g - 2 * g * cosine, 1.5));
    vec3 ambient = skylight();

    float rise = AIR_GROUND_RADIUS * direction.y;
    float span = sqrt(rise * rise + TOP * (2 * AIR_GROUND_RADIUS + TOP)) - rise;
    vec3 sum = vec3(0);
    vec3 seen = vec3(1);
    for (uint i = 0; i < STEPS; i++) {
        // Steps lengthen as the air thins.
        float share = (i + 0.5) / STEPS;
        float stride = span * 2 * share / STEPS;
        vec3 point = vec3(0, AIR_GROUND_RADIUS, 0) + direction * span * share * share;
        float height = max(length(point) - AIR_GROUND_RADIUS, 0);
        vec2 density = exp(-height / HEIGHTS);
        vec3 sun = transmittance(air_mass(height, dot(normalize(point), to_sun)));
        vec3 source = vec3(AIR_SCATTERING) * density.x * (sun * air_phase + ambient) +
                      0.9 * sky.haze * density.y * (sun * haze_phase + ambient);
        vec3 extinction = vec3(AIR_EXTINCTION) * density.x + sky.haze * density.y;
        vec3 passed = exp(-extinction * stride);
        sum += seen * source * (1 - passed) / extinction;
        seen *= passed;
    }
    return sum * SUN_LUX * SKY_GAIN;
}

void main() {
    float around = (uv.x - 0.5) * 2 * PI;
    float sine = cos(uv.y * PI);
    float up = max(sine, 0.005);
    vec3 direction = vec3(sqrt(1 - up * up) * vec2(cos(around), sin(around)), up).xzy;
    vec3 to_sun = vec3(sqrt(1 - sky.sun_height * sky.sun_height), sky.sun_height, 0);

    vec3 night = vec3(0.009, 0.014, 0.028) * (1 + 1.5 * exp(-6 * up));
    vec3 above = scattered(direction, to_sun) + night;
    vec3 sun = transmittance(air_mass(0, sky.sun_height)) * max(sky.sun_height, 0) / PI;
    vec3 ground = sky.ground.rgb * ((sun + skylight() * vec3(0.4, 0.6, 1)) * SUN_LUX + night);
    // The land is seen through ever more air towards the horizon.
    float veil = 0.75 * exp(min(sine, 0) * 70) + 0.25 * exp(min(sine, 0) * 10);
    color = vec4(mix(ground, above, veil), 1);
}
