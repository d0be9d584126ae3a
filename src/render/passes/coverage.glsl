#include "render/common.glsl"
#include "render/passes/material.glsl"

layout(binding = BIND_MAPS) uniform sampler2D base_color_map;

// Takes a UV and an alpha.
void discard_if_clear(vec3 coverage) {
    if (HAS(VARIANT_MASK)) {
        bool mapped = HAS_MAP(MAP_BASE_COLOR);
        float alpha = mapped ? texture(base_color_map, coverage.xy).a : 1.0;
        if (alpha * coverage.z < material.alpha_cutoff) {
            discard;
        }
    }
}
