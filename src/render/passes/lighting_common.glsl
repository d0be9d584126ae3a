// What the shaders that prepare light share with those that use it. Include common.glsl first.
#include "render/lighting_data.h"

layout(constant_id = LIGHTING_WORD) const uint lighting_variant = 0;
#define LIGHTING(bits) ((lighting_variant & (bits)) != 0u)

layout(binding = BIND_LIGHTING) uniform Lighting { ShaderLighting lighting; };

// Clusters thicken with depth. They span this many doublings, with the focus in the middle.
const float CLUSTER_DOUBLINGS = 12;

float cluster_slice(float depth) {
    return (log2(max(depth / frame.forward.w, 1e-6)) / CLUSTER_DOUBLINGS + 0.5) * lighting.slices;
}

float cluster_start(uint slice) {
    return frame.forward.w * exp2((float(slice) / lighting.slices - 0.5) * CLUSTER_DOUBLINGS);
}

// From a value of the depth buffer to metres ahead.
float depth_ahead(float stored) {
    float perspective = lighting.depth_scale / max(stored + lighting.depth_offset, 1e-12);
    float parallel = (lighting.depth_scale - stored) / max(lighting.depth_offset, 1e-12);
    return mix(parallel, perspective, frame.eye.w > 0);
}

vec2 sky_uv(vec3 direction) {
    return panorama_uv(direction) + vec2(lighting.sky.w, 0);
}
