#version 450
#include "render/common.glsl"
#include "render/display.glsl"
#include "render/passes/brdf.glsl"
#include "render/passes/lighting.glsl"
#include "render/passes/material.glsl"

layout(binding = BIND_MAPS + MAP_BASE_COLOR) uniform sampler2D base_color_map;
layout(binding = BIND_MAPS + MAP_METALLIC_ROUGHNESS) uniform sampler2D metallic_roughness_map;
layout(binding = BIND_MAPS + MAP_NORMAL) uniform sampler2D normal_map;
layout(binding = BIND_MAPS + MAP_OCCLUSION) uniform sampler2D occlusion_map;
layout(binding = BIND_MAPS + MAP_EMISSIVE) uniform sampler2D emissive_map;

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;
layout(location = 0) out vec4 result;

#define READ_MAP(image, map) (HAS(VARIANT_MAP(map)) ? texture(image, map_uv(map, uvs)) : vec4(1))

// The directions of the normal map's +X and +Y, on the front of the surface.
mat2x3 tangent_frame(vec3 front) {
    vec2 uv = map_uv(MAP_NORMAL, uvs);
    mat2 slopes = mat2(dFdx(uv), dFdy(uv));
    mat2x3 edges = mat2x3(dFdx(from_eye), dFdy(from_eye));
    float winding = determinant(slopes) < 0 ? -1 : 1;
    vec3 along_u = edges * vec2(slopes[1].y, -slopes[0].y) * winding;
    vec3 against_v = edges * vec2(slopes[1].x, -slopes[0].x) * winding;

    bool given =
        abs(tangent.w) > mix((1 + DERIVED_TANGENT) / 2, 0.5, material.takes_derived_tangents);
    vec3 x = given ? tangent.xyz : along_u;
    x -= front * dot(front, x);
    x *= inversesqrt(max(dot(x, x), 1e-36));
    vec3 y = cross(front, x);
    return mat2x3(x, (given ? tangent.w : dot(y, against_v)) < 0 ? -y : y);
}

vec3 shading_normal(vec3 facing, float side) {
    if (!HAS(VARIANT_MAP(MAP_NORMAL))) {
        return facing;
    }
    vec3 bump = READ_MAP(normal_map, MAP_NORMAL).xyz * 2 - 1;
    bump.z = mix(bump.z, sqrt(max(1 - dot(bump.xy, bump.xy), 0)), material.normal_lacks_z);
    vec3 across = tangent_frame(facing * side) * bump.xy * material.normal_scale;
    return normalize(across * side + facing * max(bump.z, 1e-3));
}

vec3 shade(vec3 base_color, vec3 facing, vec3 bumped) {
    vec4 mixture = READ_MAP(metallic_roughness_map, MAP_METALLIC_ROUGHNESS);
    float metallic = clamp(material.metallic * mixture.b, 0, 1);
    Surface surface;
    surface.from_eye = from_eye;
    surface.to_eye = -mix(frame.forward.xyz, normalize(from_eye), bvec3(frame.eye.w));
    surface.normal = bumped;
    surface.facing = facing;
    surface.diffuse = base_color * (1 - metallic);
    surface.specular = mix(vec3(0.04), base_color, metallic);
    // A perfect mirror would show no point of light at all.
    surface.roughness = clamp(material.roughness * mixture.g, 0.045, 1);

    float occlusion = mix(1, READ_MAP(occlusion_map, MAP_OCCLUSION).r, material.occlusion_strength);
    vec3 radiance = environment_light(surface) * occlusion * screen_occlusion() +
                    material.emissive.rgb * READ_MAP(emissive_map, MAP_EMISSIVE).rgb;
    return apply_fog(radiance + direct_light(surface), from_eye);
}

void main() {
    vec4 base = material.base_color * color * READ_MAP(base_color_map, MAP_BASE_COLOR);
    float side = gl_FrontFacing ? 1 : -1;
    vec3 flat_normal = cross(dFdy(from_eye), dFdx(from_eye));
    vec3 facing = normalize(dot(normal, normal) > 0 ? normal * side : flat_normal);
    vec3 bumped = shading_normal(facing, side);

    if (HAS(VARIANT_WIREFRAME)) {
        result = vec4(decode_srgb(mix(encode_srgb(base.rgb), vec3(0.85), 0.6)), 1);
    } else if (HAS(VARIANT_NORMALS)) {
        result = vec4(decode_srgb(bumped * 0.5 + 0.5), 1);
    } else {
        result.rgb = HAS(VARIANT_UNLIT) ? base.rgb : display(shade(base.rgb, facing, bumped));
        result.a = clamp(base.a, material.least_alpha, 1);
    }
    // Last, since neighbouring pixels need this one for their derivatives.
    if (HAS(VARIANT_MASK) && base.a < material.alpha_cutoff) {
        discard;
    }
}
