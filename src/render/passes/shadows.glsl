// The share of the sun, or of a lamp, that reaches a point.

layout(binding = BIND_SUN_SHADOWS) uniform sampler2DArrayShadow sun_shadows;
layout(binding = BIND_SUN_DEPTHS) uniform sampler2DArray sun_depths;
layout(binding = BIND_LAMP_SHADOWS) uniform sampler2DArrayShadow lamp_shadows;

const uint SHADOW_TAPS = lighting_variant & LIGHTING_TAPS;

// `at` is a coordinate, a layer and a depth. Callers branch, so there are no implicit derivatives.
float compare(sampler2DArrayShadow map, vec4 at, vec2 offset) {
    return textureGrad(map, vec4(at.xy + offset, at.zw), vec2(0), vec2(0));
}

// A square of samples a texel apart, each of which blends four comparisons.
float compare_square(sampler2DArrayShadow map, vec4 at, vec2 texel) {
    if (SHADOW_TAPS == 1) {
        return compare(map, at, vec2(0));
    }
    vec2 corner = texel * (SHADOW_TAPS == 2 ? 0.5 : 1.0);
    vec2 other = vec2(corner.x, -corner.y);
    float sum = compare(map, at, corner) + compare(map, at, -corner) + compare(map, at, other) +
                compare(map, at, -other);
    if (SHADOW_TAPS == 2) {
        return sum / 4;
    }
    float sides = compare(map, at, vec2(texel.x, 0)) + compare(map, at, vec2(-texel.x, 0)) +
                  compare(map, at, vec2(0, texel.y)) + compare(map, at, vec2(0, -texel.y));
    return (sum + 2 * sides + 4 * compare(map, at, vec2(0))) / 16;
}

// A step, in texels, that keeps a face from shading itself: off the face by as much as it rises
// within the filter's reach, and a little towards the light.
vec3 step_off(vec3 normal, vec3 to_light) {
    float cosine = dot(normal, to_light);
    float rise = sqrt(max(1 - cosine * cosine, 0)) * (SHADOW_TAPS + 1) * 0.71;
    rise = LIT_FROM_BEHIND && cosine < 0 ? -rise : rise;
    return (normal * rise + to_light * 0.6) * lighting.shadow_bias;
}

// Percentage-closer soft shadows: the filter widens with the distance to what blocks the sun.
// `normal` is in the sun's view, and tilts the filter to lie on the face.
float compare_penumbra(vec4 at, vec3 normal) {
    const uint SEARCHES = 16;
    const uint SAMPLES = SHADOW_TAPS * 12;
    const mat2 golden_turn = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);
    float angle = 2 * PI * fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.067111, 0.005837))));
    vec2 spoke = vec2(cos(angle), sin(angle));
    vec2 slope = -normal.xy * sign(normal.z) / max(abs(normal.z), 0.1) / CASCADE_DEPTH;
    float texel = lighting.cascade_texel;
    float narrowest = texel * (SHADOW_TAPS + 1) / 2;
    float widest = max(min(lighting.to_sun.w / 2, 0.5 / CASCADE_PAGES - 3 * texel), narrowest);

    vec2 blockers = vec2(0); // Their total height, and their number.
    for (uint i = 0; i < SEARCHES; i++, spoke = golden_turn * spoke) {
        vec2 offset = spoke * widest * i / (SEARCHES - 1);
        float height = textureLod(sun_depths, vec3(at.xy + offset, at.z), 0).r - at.w -
                       dot(slope, offset);
        blockers += height > 0 ? vec2(height, 1) : vec2(0);
    }
    float spread = blockers.x / max(blockers.y, 1) * CASCADE_DEPTH * lighting.to_sun.w;
    float radius = clamp(spread, narrowest, widest);
    float sum = 0;
    for (uint i = 0; i < SAMPLES; i++, spoke = golden_turn * spoke) {
        vec2 offset = spoke * radius * sqrt((i + 0.5) / SAMPLES);
        sum += compare(sun_shadows, vec4(at.xyz, at.w + dot(slope, offset)), offset);
    }
    return sum / SAMPLES;
}

float sun_shadow(vec3 from_eye, vec3 normal) {
    float depth = abs(dot(from_eye, frame.forward.xyz) - lighting.cascade_origin);
    vec3 point = mat3(lighting.sun_view) * from_eye;
    vec3 facing = mat3(lighting.sun_view) * normal;
    vec3 nudge = step_off(facing, vec3(0, 0, 1)) * lighting.cascade_texel;

    // Each cascade takes its share of what the nearer ones leave, so at most two are read.
    float left = 1 - smoothstep(lighting.fade_start, lighting.fade_end, depth);
    float shade = 0;
    uint index = uint(dot(step(lighting.cascade_ends.xyz, vec3(depth)), vec3(1)));
    for (; left > 0 && index < MOST_CASCADES; index++) {
        vec4 cascade = lighting.cascades[index];
        vec3 at = cascade.xyz + (point * cascade.w + nudge) * vec3(1, 1, 1 / CASCADE_DEPTH);
        vec4 where = vec4(at.xy, index, at.z);
        float lit = LIGHTING(LIGHTING_PENUMBRAS)
                        ? compare_penumbra(where, facing)
                        : compare_square(sun_shadows, where, vec2(lighting.cascade_texel));
        float share = clamp((1 - depth / lighting.cascade_ends[index]) / CASCADE_OVERLAP, 0, 1);
        shade += left * share * (1 - lit);
        left *= 1 - share;
    }
    return 1 - shade;
}

// `offset` is from the lamp to the point.
float lamp_shadow(ShaderLamp lamp, vec3 offset, vec3 normal, vec3 to_light) {
    bool is_cube = lamp.shadow_focal == 0;
    float span = is_cube ? 1.0 : 2.0;
    float focal = is_cube ? 1 - 2 * LAMP_BORDER * lighting.lamp_texel : lamp.shadow_focal;
    vec3 size = abs(offset);
    float depth = is_cube ? max(size.x, max(size.y, size.z)) : dot(offset, lamp.direction.xyz);
    offset += step_off(normal, to_light) * depth * 2 * lighting.lamp_texel / (focal * span);

    size = abs(offset);
    vec3 major = size.x >= max(size.y, size.z) ? vec3(1, 0, 0)
                 : size.y >= size.z            ? vec3(0, 1, 0)
                                               : vec3(0, 0, 1);
    bool negative = dot(offset, major) < 0;
    vec3 axis = !is_cube ? lamp.direction.xyz : negative ? -major : major;
    vec2 corner = is_cube ? vec2(major.y + 2 * major.z, negative) : vec2(0);
    vec3 right = normalize(cross(axis, abs(axis.y) > 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    vec3 seen = offset * mat3(right, cross(right, axis), axis);
    seen.z = max(seen.z, 1e-6);

    float edge = 2 * lighting.lamp_texel;
    vec2 uv = clamp((seen.xy / seen.z * focal + 1) / 2 * span, edge, span - edge);
    const vec2 faces = vec2(3, 2);
    vec4 at = vec4((corner + uv) / faces, lamp.shadow_layer, min(lamp.shadow_near / seen.z, 1));
    float lit = compare_square(lamp_shadows, at, lighting.lamp_texel / faces);
    return mix(1, lit, lamp.shadow_strength);
}
