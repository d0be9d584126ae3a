// glTF's metallic-roughness model, lit by the environment, the sun and clustered lights.

layout(binding = BIND_ENVIRONMENT) uniform sampler2D reflections;
layout(binding = BIND_IRRADIANCE) uniform sampler2D irradiance;
layout(binding = BIND_SHADOWS) uniform sampler2DShadow shadows;
layout(binding = BIND_LIGHTS) readonly buffer Lights { ShaderLight lights[]; };
layout(binding = BIND_CLUSTERS) readonly buffer Clusters { uint clusters[]; };

struct Surface {
    vec3 from_eye, to_eye, normal;
    vec3 diffuse, specular; // Reflectances, the second seen head on.
    float roughness;
};

float pow5(float x) {
    return x * x * x * x * x;
}

// What reaches the eye from a distant light of one lux.
vec3 reflect_light(Surface surface, vec3 to_light) {
    vec3 halfway = normalize(to_light + surface.to_eye);
    float n_l = clamp(dot(surface.normal, to_light), 0, 1);
    float n_v = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1);
    float n_h = clamp(dot(surface.normal, halfway), 0, 1);
    float alpha = surface.roughness * surface.roughness;
    float alpha2 = alpha * alpha;

    float spread = n_h * n_h * (alpha2 - 1) + 1;
    float distribution = alpha2 / (PI * spread * spread);
    float visibility = 0.5 / (n_l * sqrt(n_v * n_v * (1 - alpha2) + alpha2) +
                              n_v * sqrt(n_l * n_l * (1 - alpha2) + alpha2));
    vec3 fresnel = mix(surface.specular, vec3(1), pow5(1 - clamp(dot(to_light, halfway), 0, 1)));
    return n_l * mix(surface.diffuse / PI, vec3(distribution * visibility), fresnel);
}

float reflection_level(float roughness) {
    return roughness * (2 - roughness) * frame.roughest_level;
}

vec3 environment_light(Surface surface) {
    // Karis's fit of the specular lobe's integral, as a scale and a bias on the reflectance.
    float n_v = clamp(dot(surface.normal, surface.to_eye), 0, 1);
    vec4 fit = surface.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y;
    vec2 lobe = vec2(-1.04, 1.04) * grazing + fit.zw;
    vec3 once = surface.specular * lobe.x + lobe.y;

    // Fdez-Aguera's estimate of the light that leaves after several bounces.
    float lost = 1 - lobe.x - lobe.y;
    vec3 average = surface.specular + (1 - surface.specular) / 21;
    vec3 often = lost * once * average / (1 - lost * average);

    // A rough lobe leans from the mirror direction towards the normal.
    vec3 mirror = reflect(-surface.to_eye, surface.normal);
    vec3 peak = normalize(mix(mirror, surface.normal, surface.roughness * surface.roughness));
    float level = reflection_level(surface.roughness);
    vec3 reflected = textureLod(reflections, panorama_uv(peak), level).rgb;
    vec3 ambient = textureLod(irradiance, panorama_uv(surface.normal), 0).rgb;
    return once * reflected + (often + surface.diffuse * (1 - once - often)) * ambient;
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
