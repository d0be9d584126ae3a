// How a surface answers light. Include it before lighting.glsl, which says how much light arrives.

struct Surface {
    vec3 from_eye, to_eye;
    vec3 normal, facing;    // With its normal map, and without. Both are on the viewer's side.
    vec3 diffuse, specular; // Reflectances, the second seen head on.
    float roughness;
};

// Whether reflect_light can give anything for a light that is behind the surface.
#define LIT_FROM_BEHIND false

vec3 ambient_irradiance(vec3 from_eye, vec3 normal);
vec3 ambient_reflection(vec3 from_eye, vec3 direction, float roughness);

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
    vec3 reflected = ambient_reflection(surface.from_eye, peak, surface.roughness);
    vec3 ambient = ambient_irradiance(surface.from_eye, surface.normal);
    return once * reflected + (often + surface.diffuse * (1 - once - often)) * ambient;
}
