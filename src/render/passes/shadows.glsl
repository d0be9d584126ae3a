// The share of the sun, or of a lamp, that reaches a point.

layout(binding = BIND_SUN_SHADOWS) uniform sampler2DArrayShadow sun_shadows;
layout(binding = BIND_SUN_DEPTHS) uniform sampler2DArray sun_depths;
layout(binding = BIND_LAMP_SHADOWS) uniform sampler2DArrayShadow lamp_shadows;

// Gathers need no derivatives, which callers that branch don't have. textureGrad would do too, but
// takes several lookups' time on a shadow array.

// Blends the four nearest comparisons. `at` is a coordinate, a layer and a depth.
float compare_near(sampler2DArrayShadow map, vec4 at, vec2 texel) {
    vec2 place = at.xy / texel + 0.5;
    vec2 corner = floor(place), share = place - corner;
    vec4 lit = textureGather(map, vec3(corner * texel, at.z), at.w);
    vec2 rows = mix(lit.wx, lit.zy, share.x);
    return mix(rows.x, rows.y, share.y);
}

float weigh(vec4 lit, vec2 columns, vec2 rows) {
    return dot(lit.wx * columns.x + lit.zy * columns.y, rows);
}

// The scene's filter. The soft one is a tent over 4x4 texels.
float compare(sampler2DArrayShadow map, vec4 at, vec2 texel) {
    if (!LIGHTING(LIGHTING_SOFT)) {
        return compare_near(map, at, texel);
    }
    vec2 place = at.xy / texel + 0.5;
    vec2 corner = floor(place), share = place - corner;
    vec4 sides = (corner.xyxy + vec4(-1, -1, 1, 1)) * texel.xyxy;
    vec4 columns = vec4(1, 2, 1, 0) + vec4(-1, -1, 1, 1) * share.x;
    vec4 rows = vec4(1, 2, 1, 0) + vec4(-1, -1, 1, 1) * share.y;
    return (weigh(textureGather(map, vec3(sides.xy, at.z), at.w), columns.xy, rows.xy) +
            weigh(textureGather(map, vec3(sides.zy, at.z), at.w), columns.zw, rows.xy) +
            weigh(textureGather(map, vec3(sides.xw, at.z), at.w), columns.xy, rows.zw) +
            weigh(textureGather(map, vec3(sides.zw, at.z), at.w), columns.zw, rows.zw)) / 16;
}

// A step, in texels, that keeps a face from shading itself: off the face by as much as it rises
// within the filter's reach, and a little towards the light.
vec3 step_off(vec3 normal, vec3 to_light) {
    float cosine = dot(normal, to_light);
    float rise = sqrt(max(1 - cosine * cosine, 0)) * (LIGHTING(LIGHTING_SOFT) ? 2.5 : 1.4);
    return (normal * rise + to_light * 0.6) * lighting.shadow_bias;
}

// Percentage-closer soft shadows: the filter widens with the distance to what blocks the sun.
// `normal` is in the sun's view, and tilts the filter to lie on the face.
float compare_penumbra(vec4 at, vec3 normal) {
    const uint SEARCHES = 16;
    const uint SAMPLES = 28;
    const mat2 golden_turn = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);
    float angle = 2 * PI * fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.067111, 0.005837))));
    vec2 spoke = vec2(cos(angle), sin(angle));
    vec2 slope = -normal.xy / max(normal.z, 0.1) / CASCADE_DEPTH;
    float texel = lighting.cascade_texel;
    float narrowest = 1.75 * texel;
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
        sum += compare_near(sun_shadows, at + vec4(offset, 0, dot(slope, offset)), vec2(texel));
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
                        : compare(sun_shadows, where, vec2(lighting.cascade_texel));
        float share = clamp((1 - depth / lighting.cascade_ends[index]) / CASCADE_OVERLAP, 0, 1);
        shade += left * share * (1 - lit);
        left *= 1 - share;
    }
    return 1 - shade;
}

// `offset` is from the lamp to the point. face_matrix in lamp_shadows.c has the same axes.
float lamp_shadow(ShaderLamp lamp, vec3 offset, vec3 normal, vec3 to_light) {
    vec3 nudge = step_off(normal, to_light) * lighting.lamp_texel;
    vec3 seen;   // With xy over z running from -1 to 1.
    vec3 square; // Its centre and half its side, in faces.
    if (lamp.shadow_focal == 0) {
        vec3 size = abs(offset);
        offset += nudge * 2 * max(size.x, max(size.y, size.z));
        size = abs(offset);
        float column = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        seen = column == 0 ? offset.yzx : column == 1 ? offset.zxy : offset;
        square = vec3(column, seen.z < 0, 0) + 0.5;
        seen = vec3(seen.xy * (1 - 2 * LAMP_BORDER * lighting.lamp_texel), abs(seen.z));
    } else {
        vec3 axis = lamp.direction.xyz;
        vec3 right = normalize(cross(axis, abs(axis.y) > 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        offset += nudge * dot(offset, axis) / lamp.shadow_focal;
        seen = offset * mat3(right, cross(right, axis), axis);
        seen.xy = clamp(seen.xy * lamp.shadow_focal, -0.99 * abs(seen.z), 0.99 * abs(seen.z));
        square = vec3(1);
    }
    const vec2 faces = vec2(3, 2);
    float nearness = 1 / max(seen.z, 1e-6);
    vec4 at = vec4((square.xy + seen.xy * nearness * square.z) / faces, lamp.shadow_layer,
                   min(lamp.shadow_near * nearness, 1));
    return mix(1, compare(lamp_shadows, at, lighting.lamp_texel / faces), lamp.shadow_strength);
}
