#version 450
#include "render/common.glsl"
#include "render/display.glsl"
#include "render/passes/material.glsl"

#include "render/passes/brdf.glsl"
#include "render/passes/lighting.glsl"

// A point of a surface before it is lit, in the world's space. Custom shaders use these names.
struct Fragment {
    vec3 position, to_eye;
    vec3 facing, tangent, bitangent; // The mesh's own normal and frame, from the viewer's side.
    vec2 uv, uv1;

    vec3 color, normal, emission;
    float alpha, metallic, roughness, occlusion;
};

#include "render/passes/decals.glsl"
#include "render/passes/film.glsl"
#include "render/passes/glass.glsl"
#include "render/passes/maps.glsl"

#include "render/passes/layers.glsl"
#include "render/passes/terrain.glsl"

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 normal; // w is the node's scale in that direction.
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;
layout(location = 0) out vec4 result;

#ifdef CUSTOM_SURFACE
void custom_surface(inout Fragment fragment); // See shader_source.c.

// A custom shader may branch on any of its uniforms.
vec4 unfolded(vec4 value) {
    return uintBitsToFloat(floatBitsToUint(value) + unfolded(0u, uint(gl_FragCoord.x)));
}
#endif

// The UVs that the tangent frame lies along.
vec2 frame_uv() {
    return HAS_MAP(MAP_NORMAL)        ? map_uv(SLOT_OF(MAP_NORMAL), uvs)
           : HAS_MAP(MAP_COAT_NORMAL) ? map_uv(SLOT_OF(MAP_COAT_NORMAL), uvs)
           : HAS_MAP(MAP_ANISOTROPY)  ? map_uv(SLOT_OF(MAP_ANISOTROPY), uvs)
                                      : uvs.xy;
}

// The directions of a normal map's +X and +Y, on the front of the surface.
mat2x3 tangent_frame(vec3 front) {
    vec2 uv = frame_uv();
    mat2 slopes = mat2(dFdx(uv), dFdy(uv));
    mat2x3 edges = mat2x3(dFdx(from_eye), dFdy(from_eye));
    float winding = determinant(slopes) < 0 ? -1 : 1;
    vec3 along_u = edges * vec2(slopes[1].y, -slopes[0].y) * winding;
    vec3 against_v = edges * vec2(slopes[1].x, -slopes[0].x) * winding;

    bool given =
        abs(tangent.w) > mix((1 + DERIVED_TANGENT) / 2, 0.5, material.takes_derived_tangents);
    vec3 x = given ? tangent.xyz : along_u;
    x = unit(x - front * dot(front, x));
    vec3 y = cross(front, x);
    return mat2x3(x, (given ? tangent.w : dot(y, against_v)) < 0 ? -y : y);
}

// As the material's factors and maps have it.
Fragment read_fragment() {
    Fragment fragment;
    float side = gl_FrontFacing ? 1 : -1;
    vec3 flat_normal = cross(dFdy(from_eye), dFdx(from_eye));
    fragment.position = frame.eye.xyz + from_eye;
    fragment.to_eye = -mix(frame.forward.xyz, normalize(from_eye), bvec3(frame.eye.w));
    fragment.facing = normalize(dot(normal.xyz, normal.xyz) > 0 ? normal.xyz * side : flat_normal);
    mat2x3 axes = tangent_frame(fragment.facing * side) * side;
    fragment.tangent = axes[0];
    fragment.bitangent = axes[1];

    vec4 seen = uvs;
    if (FEATURE(FEATURE_PARALLAX)) {
        seen = follow_heights(uvs, from_eye, fragment.to_eye, fragment.facing);
    }
    fragment.uv = seen.xy;
    fragment.uv1 = seen.zw;
    read_maps(seen, uvs);

    vec4 base = material.base_color * color * TEXEL(MAP_BASE_COLOR);
    fragment.color = base.rgb;
    fragment.alpha = base.a;
    fragment.normal = fragment.facing;
    if (HAS_MAP(MAP_NORMAL)) {
        fragment.normal = bumped(TEXEL(MAP_NORMAL).xyz, material.normal_scale,
                                 material.normal_lacks_z, axes, fragment.facing);
    }
    fragment.emission = material.emissive.rgb * TEXEL(MAP_EMISSIVE).rgb;
    fragment.metallic = material.metallic * TEXEL(MAP_METALLIC_ROUGHNESS).b;
    fragment.roughness = material.roughness * TEXEL(MAP_METALLIC_ROUGHNESS).g;
    fragment.occlusion = mix(1, TEXEL(MAP_OCCLUSION).r, material.occlusion_strength);
    if (HAS(VARIANT_TERRAIN)) {
        read_terrain_layers(fragment, color, axes);
    }
    return fragment;
}

vec3 shade(Fragment fragment) {
    fragment.metallic = clamp(fragment.metallic, 0, 1);
    float thickness =
        FEATURE(FEATURE_VOLUME) ? material.volume.w * TEXEL(MAP_THICKNESS).g * normal.w : 0.0;
    Surface surface = surface_of(fragment, from_eye, thickness);

    // The screen's occlusion is that of what lies behind glass.
    bool glass = FEATURE(FEATURE_TRANSMISSION);
    float occlusion = fragment.occlusion * (glass ? 1.0 : screen_occlusion());
    vec3 behind = glass ? light_behind(surface, thickness) : vec3(0);
    vec3 radiance = environment_light(surface, occlusion, behind) + direct_light(surface) +
                    fragment.emission * below_coat(surface);
    return apply_fog(radiance, from_eye);
}

void main() {
    Fragment fragment = read_fragment();
#ifdef CUSTOM_SURFACE
    custom_surface(fragment);
    fragment.normal = unit(fragment.normal);
#endif
    if (FEATURE(FEATURE_DECALS)) {
        apply_decals(fragment, from_eye);
    }

    if (HAS(VARIANT_WIREFRAME)) {
        result = vec4(decode_srgb(mix(encode_srgb(fragment.color), vec3(0.85), 0.6)), 1);
    } else if (HAS(VARIANT_NORMALS)) {
        result = vec4(decode_srgb(fragment.normal * 0.5 + 0.5), 1);
    } else {
        result.rgb = HAS(VARIANT_UNLIT) ? fragment.color : display(shade(fragment));
        result.a = clamp(fragment.alpha, material.least_alpha, 1);
    }
    // Last, since neighbouring pixels need this one for their derivatives.
    if (HAS(VARIANT_MASK) && fragment.alpha < material.alpha_cutoff) {
        discard;
    }
}
