#include "render/shader_material.h"

layout(constant_id = WORD_MAPS) const uint map_bits = 0;
layout(constant_id = WORD_FEATURES) const uint feature_bits = 0;
#define HAS_MAP(map) ((map_bits & MAP_BIT(map)) != 0u)
#define FEATURE(bits) ((feature_bits & (bits)) != 0u)

layout(binding = BIND_MATERIAL) uniform Material { ShaderMaterial material; };

// Where a slot is read, given both UV sets. A base colour map is always in the first.
vec2 map_uv(int slot, vec4 uvs) {
    vec4 u = material.uv_rows[2 * slot];
    vec4 v = material.uv_rows[2 * slot + 1];
    vec3 uv = vec3(mix(uvs.xy, uvs.zw, bvec2(u.w)), 1);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
