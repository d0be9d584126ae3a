// How much light arrives at a surface. brdf.glsl, which comes first, says how it answers.

layout(binding = BIND_ENVIRONMENT) uniform sampler2D reflections;
layout(binding = BIND_IRRADIANCE) uniform sampler2D irradiance;
layout(binding = BIND_SHADOWS) uniform sampler2DShadow shadows;
layout(binding = BIND_LIGHTS) readonly buffer Lights { ShaderLight lights[]; };
layout(binding = BIND_CLUSTERS) readonly buffer Clusters { uint clusters[]; };

// What a white matte surface would reflect of the light from all round it.
vec3 ambient_irradiance(vec3 from_eye, vec3 normal) {
    return textureLod(irradiance, panorama_uv(normal), 0).rgb;
}

// The radiance from a direction, blurred by a lobe of that roughness.
vec3 ambient_reflection(vec3 from_eye, vec3 direction, float roughness) {
    float level = roughness * (2 - roughness) * frame.roughest_level;
    return textureLod(reflections, panorama_uv(direction), level).rgb;
}

// The share of ambient light that neighbouring surfaces let through to this pixel.
float screen_occlusion() {
    return 1;
}

vec3 apply_fog(vec3 radiance, vec3 from_eye) {
    return radiance;
}

// Below 1 inside the cascade.
float cascade_distance(vec3 point, vec4 cascade) {
    vec3 offset = abs(point - cascade.xyz);
    return max(offset.x, max(offset.y, offset.z)) / cascade.w;
}

// The share of the sun that reaches a point of a face.
float sunlight(vec3 from_eye, vec3 normal) {
    vec3 point = mat3(frame.sun_view) * (frame.eye.xyz + from_eye);
    float texel = frame.to_sun.w;
    float margin = 1 - 2 * CASCADE_BORDER * texel;
    float index = CASCADE_COUNT - 1;
    vec4 cascade = frame.cascades[CASCADE_COUNT - 1];
    for (int i = CASCADE_COUNT - 2; i >= 0; i--) {
        bool inside = cascade_distance(point, frame.cascades[i]) < margin;
        index = inside ? i : index;
        cascade = inside ? frame.cascades[i] : cascade;
    }

    // Stepping off the face by the filter's reach keeps it from shading itself.
    vec3 facing = mat3(frame.sun_view) * normal;
    vec3 at = (point - cascade.xyz) / cascade.w * 0.5;
    at += (facing * 2 * length(facing.xy) + vec3(0, 0, 0.6)) * texel;
    at = vec3((at.x + 0.5 + index) / CASCADE_COUNT, 0.5 - at.y, at.z + 0.5);
    vec3 apart = vec3(0.5 * texel / CASCADE_COUNT, 0.5 * texel, 0);
    float lit = textureLod(shadows, at + apart, 0) + textureLod(shadows, at - apart, 0);
    apart.x = -apart.x;
    lit += textureLod(shadows, at + apart, 0) + textureLod(shadows, at - apart, 0);
    float faded = smoothstep(0.7, 1, dot(from_eye, frame.forward.xyz) / frame.sun_color.w);
    return cascade_distance(point, cascade) < margin ? mix(lit / 4, 1, faded) : 1.0;
}

vec3 punctual_light(Surface surface, ShaderLight light) {
    if (light.position.w < 0) {
        return light.color.rgb * reflect_light(surface, -light.direction.xyz);
    }
    vec3 offset = light.position.xyz - frame.eye.xyz - surface.from_eye;
    float square = max(dot(offset, offset), 1e-6);
    vec3 to_light = offset * inversesqrt(square);
    float reach = square / (light.position.w * light.position.w);
    float cosine = -dot(to_light, light.direction.xyz);
    float cone = clamp(cosine * light.direction.w + light.color.w, 0, 1);
    float strength = clamp(1 - reach * reach, 0, 1) / square * cone * cone;
    return light.color.rgb * strength * reflect_light(surface, to_light);
}

vec3 clustered_light(Surface surface) {
    const vec3 counts = vec3(CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z);
    vec2 tile = gl_FragCoord.xy * vec2(frame.pixel_width, frame.pixel_height) * counts.xy;
    float slice = slice_at(dot(surface.from_eye, frame.forward.xyz));
    uvec3 cell = uvec3(clamp(vec3(tile, slice), vec3(0), counts - 1));
    uint first = (cell.x + CLUSTERS_X * (cell.y + CLUSTERS_Y * cell.z)) * frame.light_words;
    vec3 sum = vec3(0);
    for (uint word = 0; word < unfolded(frame.light_words, first); word++) {
        for (uint bits = clusters[first + word]; bits != 0; bits &= bits - 1) {
            sum += punctual_light(surface, lights[word * 32 + findLSB(bits)]);
        }
    }
    return sum;
}

// What the surface sends to the eye of the sun and of every lamp.
vec3 direct_light(Surface surface) {
    vec3 sum = HAS(VARIANT_LIGHTS) ? clustered_light(surface) : vec3(0);
    if (HAS(VARIANT_SUN)) {
        sum += frame.sun_color.rgb * reflect_light(surface, frame.to_sun.xyz) *
               sunlight(surface.from_eye, surface.facing);
    }
    return sum;
}
