// How much light arrives at a surface. brdf.glsl, which comes first, says how it answers.
#include "render/passes/lighting_common.glsl"

#include "render/passes/fog.glsl"
#include "render/passes/shadows.glsl"

layout(binding = BIND_IRRADIANCE) uniform sampler2D irradiance;
layout(binding = BIND_PROBES) uniform sampler2DArray probes;
layout(binding = BIND_AMBIENT_OCCLUSION) uniform sampler2D ambient_occlusion;
layout(binding = BIND_LAMPS) readonly buffer Lamps { ShaderLamp lamps[]; };
layout(binding = BIND_CLUSTERS) readonly buffer Clusters { uint clusters[]; };

// Where a ray from a point in a probe's box leaves it, as seen from the probe.
vec3 seen_from_probe(ShaderProbe probe, vec3 point, vec3 direction) {
    mat3 axes = mat3(probe.rows[0].xyz, probe.rows[1].xyz, probe.rows[2].xyz);
    vec3 half_size = probe.half_size.xyz;
    vec3 ray = direction * axes;
    point = clamp(point, -half_size, half_size);
    vec3 spans = (half_size - sign(ray) * point) / max(abs(ray), 1e-9);
    return normalize(axes * (point + ray * min(spans.x, min(spans.y, spans.z))));
}

// Mixes the probes round a point with what the sky gives. A probe's roughest level is the
// irradiance, since that lobe is a cosine.
vec3 blend_probes(vec3 sky, vec3 from_eye, vec3 direction, float roughness, bool matte) {
    vec3 sum = vec3(0);
    float left = 1;
    for (uint i = 0; i < unfolded(lighting.probe_count, uint(gl_FragCoord.x)) && left > 0; i++) {
        ShaderProbe probe = lighting.probes[i];
        vec3 point = vec4(from_eye, 1) * mat3x4(probe.rows[0], probe.rows[1], probe.rows[2]);
        float outside = length(max(abs(point) - probe.half_size.xyz, 0));
        float share = (1 - smoothstep(0, probe.half_size.w, outside)) * (matte ? probe.interior : 1);
        if (share > 0) {
            vec3 aim = mix(direction, seen_from_probe(probe, point, direction),
                           probe.parallax * (1 - roughness));
            vec3 at = vec3(panorama_uv(aim / max(length(aim), 1e-9)), probe.layer);
            float level = reflection_level(roughness, PROBE_LEVELS - 1);
            sum += left * share * probe.brightness * textureLod(probes, at, level).rgb;
            left *= 1 - share;
        }
    }
    return sum + left * sky;
}

// What a white matte surface would reflect of the light from all round it.
vec3 ambient_irradiance(vec3 from_eye, vec3 normal) {
    vec3 sky = textureLod(irradiance, sky_uv(normal), 0).rgb * lighting.sky.rgb * lighting.ambient;
    return LIGHTING(LIGHTING_PROBES) ? blend_probes(sky, from_eye, normal, 1, true) : sky;
}

// The radiance from a direction, blurred by a lobe of that roughness.
vec3 ambient_reflection(vec3 from_eye, vec3 direction, float roughness) {
    float level = reflection_level(roughness, lighting.roughest_level);
    vec3 sky =
        textureLod(reflections, sky_uv(direction), level).rgb * lighting.sky.rgb * lighting.ambient;
    return LIGHTING(LIGHTING_PROBES) ? blend_probes(sky, from_eye, direction, roughness, false) : sky;
}

// The share of ambient light that neighbouring surfaces let through to this pixel. Of the four
// nearest texels, those at its own depth count. Glass is at the depth of none, and gets it all.
float screen_occlusion() {
    if (!LIGHTING(LIGHTING_OCCLUSION)) {
        return 1;
    }
    ivec2 size = textureSize(ambient_occlusion, 0);
    vec2 at = gl_FragCoord.xy * vec2(frame.pixel_width, frame.pixel_height) * size - 0.5;
    float depth = depth_ahead(gl_FragCoord.z);
    float slack = lighting.occlusion_radius / 8 + 4 * view_extent(depth).y / size.y;
    vec2 sum = vec2(1e-5);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = ivec2(floor(at)) + ivec2(i & 1, i >> 1);
        vec2 found = texelFetch(ambient_occlusion, clamp(texel, ivec2(0), size - 1), 0).xy;
        vec2 nearness = 1.05 - abs(at - texel);
        float apart = (found.y * frame.forward.w - depth) / slack;
        sum += vec2(found.x, 1) * nearness.x * nearness.y * exp2(-apart * apart);
    }
    return sum.x / sum.y;
}

vec3 lamp_light(Surface surface, uint index) {
    vec4 position = lamps[index].position;
    bool distant = position.w < 0;
    vec3 offset = distant ? lamps[index].direction.xyz : surface.from_eye - position.xyz;
    float square = max(dot(offset, offset), 1e-6);
    float reach = distant ? 0.0 : square / (position.w * position.w);
    if (reach >= 1 || (!LIT_FROM_BEHIND && dot(offset, surface.normal) >= 0 &&
                       dot(offset, surface.facing) >= 0)) {
        return vec3(0);
    }
    vec4 direction = lamps[index].direction;
    vec4 color = lamps[index].color;
    float nearness = inversesqrt(square);
    vec3 to_light = -offset * nearness;
    float cone = clamp(color.w - dot(to_light, direction.xyz) * direction.w, 0, 1) * nearness;
    float strength = (1 - reach * reach) * cone * cone;
    if (LIGHTING(LIGHTING_LAMP_SHADOWS) && strength * lamps[index].shadow_strength > 0) {
        strength *= lamp_shadow(lamps[index], offset, lit_side(surface, to_light), to_light);
    }
    return strength > 0 ? color.rgb * strength * reflect_light(surface, to_light) : vec3(0);
}

vec3 clustered_light(Surface surface) {
    uvec3 counts = uvec3(lighting.columns, lighting.rows, lighting.slices);
    vec2 tile = gl_FragCoord.xy * vec2(frame.pixel_width, frame.pixel_height) * counts.xy;
    float slice = cluster_slice(dot(surface.from_eye, frame.forward.xyz));
    uvec3 cell = min(uvec3(max(vec3(tile, slice), 0)), counts - 1);
    uint first = (cell.x + counts.x * (cell.y + counts.y * cell.z)) * lighting.cluster_words;
    vec3 sum = vec3(0);
    for (uint group = 0; group < unfolded(lighting.lamp_groups, first); group++) {
        for (uint words = clusters[first + group]; words != 0; words &= words - 1) {
            uint word = group * 32 + findLSB(words);
            uint bits = clusters[first + lighting.lamp_groups + word];
            for (; bits != 0; bits &= bits - 1) {
                sum += lamp_light(surface, word * 32 + findLSB(bits));
            }
        }
    }
    return sum;
}

// What the surface sends to the eye of the sun and of every lamp.
vec3 direct_light(Surface surface) {
    vec3 sum = LIGHTING(LIGHTING_LAMPS) ? clustered_light(surface) : vec3(0);
    if (LIGHTING(LIGHTING_SUN)) {
        vec3 light = lighting.sun_color.rgb * reflect_light(surface, lighting.to_sun.xyz);
        if (LIGHTING(LIGHTING_SUN_SHADOWS) && light != vec3(0)) {
            light *= sun_shadow(surface.from_eye, lit_side(surface, lighting.to_sun.xyz));
        }
        sum += light;
    }
    return sum;
}
