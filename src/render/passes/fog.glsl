// Fog that thins exponentially with height, lit by the sky and the sun.

layout(binding = BIND_ENVIRONMENT) uniform sampler2D reflections;

float reflection_level(float roughness, float roughest_level) {
    return roughness * (2 - roughness) * roughest_level;
}

// The share that fog hides of what is at the end of a ray, which starts `height` above the eye.
float fog_cover(float height, vec3 direction, float span) {
    ShaderFog fog = lighting.fog;
    vec2 heights = fog.eye_height + height + direction.y * vec2(min(fog.start, span), span);
    vec2 exponents = -heights * fog.thinning;
    // The mean of an exponential, counted from its denser end so that nothing overflows.
    float drop = max(abs(exponents.x - exponents.y), 1e-3);
    float mean = exp(min(max(exponents.x, exponents.y), 40)) * (1 - exp(-drop)) / drop;
    return fog.glow.w * (1 - exp(-fog.density * mean * max(span - fog.start, 0)));
}

vec3 fog_light(vec3 direction) {
    // The sky just above the horizon, so that distant things melt into it.
    vec3 lifted = normalize(vec3(direction.x, max(direction.y, 0) + 0.08, direction.z));
    float level = reflection_level(0.4, lighting.roughest_level);
    vec3 sky = textureLod(reflections, sky_uv(lifted), level).rgb * lighting.sky.rgb;
    const float g = 0.6;
    float lobe = 1 + g * g - 2 * g * dot(direction, lighting.to_sun.xyz);
    float phase = mix(1, (1 - g * g) / (lobe * sqrt(lobe)), lighting.fog.color.w) / (4 * PI);
    vec3 sun = lighting.sun_color.rgb * phase;
    return lighting.fog.color.rgb * (sky + sun) + lighting.fog.glow.rgb;
}

vec3 apply_fog(vec3 radiance, vec3 from_eye) {
    if (!LIGHTING(LIGHTING_FOG)) {
        return radiance;
    }
    bool perspective = frame.eye.w > 0;
    float span = mix(max(dot(from_eye, frame.forward.xyz), 0), length(from_eye), perspective);
    vec3 direction = mix(frame.forward.xyz, from_eye / max(span, 1e-12), bvec3(perspective));
    float cover = fog_cover(from_eye.y - direction.y * span, direction, span);
    return mix(radiance, fog_light(direction), cover);
}
