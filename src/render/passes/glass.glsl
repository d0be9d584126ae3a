// What shows through a transmissive surface.

layout(binding = BIND_BACKDROP) uniform sampler2D backdrop;

// Where a point shows in the view, from 0 to 1.
vec2 screen_place(vec3 from_eye) {
    vec2 across = vec2(dot(from_eye, frame.right.xyz), -dot(from_eye, frame.up.xyz));
    return across / view_extent(max(dot(from_eye, frame.forward.xyz), 1e-6)) * 0.5 + 0.5;
}

vec4 read_backdrop(vec2 place, float roughness) {
    vec2 size = textureSize(backdrop, 0);
    float level = log2(max(size.x, size.y)) * roughness;
    // Four reads round off the squares that a level's texels would show as.
    vec2 apart = 0.5 * (exp2(level) - 1) / size;
    vec2 crossed = vec2(apart.x, -apart.y);
    level = max(level - 0.5, 0);
    vec4 sum = textureLod(backdrop, place + apart, level);
    sum += textureLod(backdrop, place - apart, level);
    sum += textureLod(backdrop, place + crossed, level);
    return (sum + textureLod(backdrop, place - crossed, level)) / 4;
}

vec4 refracted_backdrop(Surface surface, float ior, float thickness) {
    vec3 path = refract(-surface.to_eye, surface.normal, 1 / ior) * thickness;
    return read_backdrop(screen_place(surface.from_eye + path), transmitted_roughness(surface));
}

vec3 light_behind(Surface surface, float thickness) {
    vec4 seen = refracted_backdrop(surface, material.ior, thickness);
    if (FEATURE(FEATURE_DISPERSION)) {
        float spread = (material.ior - 1) * material.dispersion / 40;
        seen.r = refracted_backdrop(surface, max(material.ior - spread, 1), thickness).r;
        seen.b = refracted_backdrop(surface, material.ior + spread, thickness).b;
    }
    // A picture with no background still has an environment behind its glass.
    vec3 onwards = FEATURE(FEATURE_VOLUME)
                       ? refract(-surface.to_eye, surface.normal, 1 / material.ior)
                       : -surface.to_eye;
    vec3 beyond = ambient_reflection(surface.from_eye, onwards, transmitted_roughness(surface));
    return seen.rgb / display(vec3(1)) + (1 - seen.a) * beyond;
}
