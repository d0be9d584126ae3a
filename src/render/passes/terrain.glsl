// Blends a terrain's layers by their weights.
#include "render/terrain_data.h"

// A macro, since TEXEL needs a constant.
#define ADD_LAYER(layer)                                                                           \
    factors = material.parameters[LAYER_FACTORS + layer];                                          \
    tint += weights[layer] * material.parameters[LAYER_COLOR + layer].rgb *                        \
            TEXEL(MAP_LAYER_COLOR + layer).rgb;                                                    \
    finish += weights[layer] * factors.xy * TEXEL(MAP_LAYER_METALLIC_ROUGHNESS + layer).bg;        \
    bump += weights[layer] * (HAS_MAP(MAP_LAYER_NORMAL + layer)                                    \
                                  ? bumped(TEXEL(MAP_LAYER_NORMAL + layer).xyz, factors.z,         \
                                           factors.w, axes, fragment.facing)                       \
                                  : fragment.facing);

void read_terrain_layers(inout Fragment fragment, vec4 weights, mat2x3 axes) {
    vec3 tint = vec3(0), bump = vec3(0);
    vec2 finish = vec2(0);
    vec4 factors;
    // With multisampling, a sliver is shaded outside itself, where its weights run wild.
    weights = max(weights, 0);
    weights /= max(dot(weights, vec4(1)), 1e-6);
    ADD_LAYER(0)
    ADD_LAYER(1)
    ADD_LAYER(2)
    ADD_LAYER(3)
    fragment.color = tint;
    fragment.alpha = 1;
    fragment.metallic = finish.x;
    fragment.roughness = finish.y;
    fragment.normal = unit(bump);
}
