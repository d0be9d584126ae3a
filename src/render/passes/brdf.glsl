// How a surface answers light: glTF's metallic-roughness model and the lobes of its extensions.
// It follows material.glsl, and comes before lighting.glsl, which says how much light arrives.

struct Surface {
    vec3 from_eye, to_eye;
    vec3 normal, facing; // With its normal map, and without. Both are on the viewer's side.
    float roughness;
    vec4 specular;   // Its reflectance head on, and in w at a grazing angle.
    vec2 dielectric; // The same for its non-metal part alone, which hides what is below.

    // The shares of the light that gets in which are scattered back, scattered onwards, and
    // let straight through.
    vec3 diffuse, translucent, transmitted;

    // Each of the rest is set only with its feature.
    vec3 stretch; // Along the surface.
    float anisotropy;
    vec3 film_reflectance;
    float film;
    vec3 sheen;
    float sheen_roughness;
    vec3 coat_normal;
    float coat, coat_roughness;
};

// Whether reflect_light can give anything for a light that is behind the surface.
#define LIT_FROM_BEHIND FEATURE(FEATURE_TRANSLUCENCY | FEATURE_TRANSMISSION)

const float COAT_REFLECTANCE = 0.04;
const float LEAST_ROUGHNESS = 0.045; // A perfect mirror would show no point of light at all.

vec3 ambient_irradiance(vec3 from_eye, vec3 normal);
vec3 ambient_reflection(vec3 from_eye, vec3 direction, float roughness);

float pow5(float x) {
    return x * x * x * x * x;
}

float largest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float cosine_between(vec3 a, vec3 b) {
    return clamp(dot(a, b), 1e-4, 1);
}

vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

float bicubic(mat4 terms, float x, float y) {
    return dot(vec4(1, x, x * x, x * x * x), terms * vec4(1, y, y * y, y * y * y));
}

// The normal to step along in looking up a shadow, so that a leaf doesn't shade itself.
vec3 lit_side(Surface surface, vec3 to_light) {
    return LIT_FROM_BEHIND && dot(surface.facing, to_light) < 0 ? -surface.facing : surface.facing;
}

// Lobes. Each is a distribution times its visibility, without Fresnel.

float ggx(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    float n_l = cosine_between(normal, to_light), n_v = cosine_between(normal, to_eye);
    float n_h = cosine_between(normal, unit(to_light + to_eye));
    float alpha2 = roughness * roughness * roughness * roughness;
    float spread = n_h * n_h * (alpha2 - 1) + 1;
    float hidden = n_l * sqrt(n_v * n_v * (1 - alpha2) + alpha2) +
                   n_v * sqrt(n_l * n_l * (1 - alpha2) + alpha2);
    return alpha2 / (2 * PI * spread * spread * hidden);
}

float stretched_ggx(Surface surface, vec3 to_light) {
    mat3 axes = mat3(surface.stretch, cross(surface.normal, surface.stretch), surface.normal);
    vec3 l = to_light * axes, v = surface.to_eye * axes, h = unit(l + v);
    float alpha = surface.roughness * surface.roughness;
    vec3 alphas = vec3(mix(alpha, 1, surface.anisotropy * surface.anisotropy), alpha, 1);
    float spread = max(dot(h / alphas, h / alphas), 1e-6);
    float hidden = max(l.z, 1e-4) * length(v * alphas) + max(v.z, 1e-4) * length(l * alphas);
    return 1 / (2 * PI * alphas.x * alphas.y * spread * spread * hidden);
}

// Estevez and Kulla's fit of how much fibres hide each other.
float fibre_shadowing(float cosine, float alpha) {
    float t = (1 - alpha) * (1 - alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760),
                   vec4(25.3245, 3.32435, 0.16801, -1.27393), t);
    vec2 x = vec2(max(min(cosine, 1 - cosine), 1e-6), 0.5);
    vec2 curve = fit.x / (1 + fit.y * pow(x, fit.zz)) + fit.w * x + mix(-4.32054, -4.85967, t);
    return exp(cosine < 0.5 ? curve.x : 2 * curve.y - curve.x);
}

float fibres(Surface surface, vec3 to_light) {
    float n_l = cosine_between(surface.normal, to_light);
    float n_v = cosine_between(surface.normal, surface.to_eye);
    float n_h = cosine_between(surface.normal, unit(to_light + surface.to_eye));
    float alpha = surface.sheen_roughness * surface.sheen_roughness;
    float density = (2 + 1 / alpha) * pow(max(1 - n_h * n_h, 1e-6), 0.5 / alpha) / (2 * PI);
    float hidden = 1 + fibre_shadowing(n_v, alpha) + fibre_shadowing(n_l, alpha);
    // The lobe peaks as the light grazes, and would end in a hard edge at the terminator.
    float softened = min(2.5 * n_l, 1);
    return density * min(1 / (4 * n_v * n_l * hidden), 1) * softened * (2 - softened);
}

// The lobes' integrals, as least-squares fits in the cosine of the view and the roughness.

// A scale for the reflectance head on, and another for that at a grazing angle.
vec2 ggx_albedo(float n_v, float roughness) {
    const mat4 whole = mat4(1.0103, 0.2590, -0.8939, 0.5856,
                            -0.9087, 2.0636, 2.0853, -2.6588,
                            2.2101, -10.7440, 6.6280, 0.2826,
                            -1.4152, 6.9075, -6.2454, 1.1047);
    const mat4 root_of_grazing = mat4(1.1164, -3.1203, 2.8394, -0.8348,
                                      -1.7256, 10.6553, -17.5503, 8.7073,
                                      0.7286, -14.5002, 31.4684, -17.8915,
                                      0.0952, 6.4979, -16.4177, 9.9384);
    float total = min(bicubic(whole, n_v, roughness), 1);
    float root = bicubic(root_of_grazing, n_v, roughness);
    float grazing = min(root * root, total);
    return vec2(total - grazing, grazing);
}

float sheen_albedo(Surface surface) {
    const mat4 root_of_whole = mat4(1.248, -6.299, 9.173, -4.164,
                                    -1.496, 19.249, -32.581, 14.644,
                                    2.081, -24.550, 44.240, -20.144,
                                    -0.848, 10.368, -19.631, 9.098);
    float n_v = cosine_between(surface.normal, surface.to_eye);
    float root = clamp(bicubic(root_of_whole, n_v, surface.sheen_roughness), 0, 1);
    return root * root;
}

// Layers. Each dims what is below it by what it reflects.

float below_sheen(Surface surface) {
    return FEATURE(FEATURE_SHEEN) ? 1 - largest(surface.sheen) * sheen_albedo(surface) : 1.0;
}

float coat_albedo(Surface surface) {
    float n_v = cosine_between(surface.coat_normal, surface.to_eye);
    return surface.coat * dot(ggx_albedo(n_v, surface.coat_roughness), vec2(COAT_REFLECTANCE, 1));
}

float below_coat(Surface surface) {
    return FEATURE(FEATURE_COAT) ? 1 - coat_albedo(surface) : 1.0;
}

// The share that gets past the non-metal's reflection, which would be `reflected` without a film.
float entering(Surface surface, float reflected) {
    return 1 - (FEATURE(FEATURE_FILM)
                    ? mix(reflected, largest(surface.film_reflectance), surface.film)
                    : reflected);
}

// Roughness blurs what is seen through a surface only as far as the surface bends light.
float transmitted_roughness(Surface surface) {
    return surface.roughness * clamp(2 * material.ior - 2, 0, 1);
}

vec3 phong_light(Surface surface, vec3 to_light) {
    float shininess = material.specular.w;
    float n_h = cosine_between(surface.normal, unit(to_light + surface.to_eye));
    vec3 highlight = surface.specular.rgb * (shininess + 8) / 8 * pow(n_h, shininess);
    return max(dot(surface.normal, to_light), 0) * (surface.diffuse + highlight) / PI;
}

vec3 light_from_behind(Surface surface, vec3 to_light) {
    float n_l = dot(surface.normal, to_light);
    vec3 mirrored = to_light - 2 * n_l * surface.normal;
    vec3 through = FEATURE(FEATURE_TRANSLUCENCY) ? surface.translucent / PI : vec3(0);
    if (FEATURE(FEATURE_TRANSMISSION)) {
        float roughness = max(transmitted_roughness(surface), LEAST_ROUGHNESS);
        through += surface.transmitted * ggx(surface.normal, surface.to_eye, mirrored, roughness);
    }
    float slant = pow5(1 - cosine_between(surface.to_eye, unit(mirrored + surface.to_eye)));
    float reflected = mix(surface.dielectric.x, surface.dielectric.y, slant);
    return max(-n_l, 0) * entering(surface, reflected) * through;
}

// What reaches the eye from a distant light of one lux.
vec3 reflect_light(Surface surface, vec3 to_light) {
    if (FEATURE(FEATURE_PHONG)) {
        return phong_light(surface, to_light);
    }
    float n_l = max(dot(surface.normal, to_light), 0);
    float slant = pow5(1 - cosine_between(to_light, unit(to_light + surface.to_eye)));
    vec3 fresnel = mix(surface.specular.rgb, surface.specular.www, slant);
    if (FEATURE(FEATURE_FILM)) {
        fresnel = mix(fresnel, surface.film_reflectance, surface.film);
    }
    float lobe = FEATURE(FEATURE_ANISOTROPY)
                     ? stretched_ggx(surface, to_light)
                     : ggx(surface.normal, surface.to_eye, to_light, surface.roughness);
    float enters = entering(surface, mix(surface.dielectric.x, surface.dielectric.y, slant));
    vec3 light = n_l * (fresnel * lobe + enters * surface.diffuse / PI);
    if (LIT_FROM_BEHIND) {
        light += light_from_behind(surface, to_light);
    }
    if (FEATURE(FEATURE_SHEEN)) {
        light = light * below_sheen(surface) + n_l * surface.sheen * fibres(surface, to_light);
    }
    if (FEATURE(FEATURE_COAT)) {
        vec3 normal = surface.coat_normal;
        float coat = surface.coat * mix(COAT_REFLECTANCE, 1, slant) * max(dot(normal, to_light), 0);
        light = light * below_coat(surface) +
                coat * ggx(normal, surface.to_eye, to_light, surface.coat_roughness);
    }
    return light;
}

// A rough lobe leans from the mirror direction towards the normal.
vec3 blurred_reflection(Surface surface, vec3 normal, float roughness) {
    vec3 peak = mix(reflect(-surface.to_eye, normal), normal, roughness * roughness);
    return ambient_reflection(surface.from_eye, unit(peak), roughness);
}

// A stretched lobe sees the environment much as a cylinder round the grain would.
vec3 mirror_normal(Surface surface) {
    if (!FEATURE(FEATURE_ANISOTROPY)) {
        return surface.normal;
    }
    vec3 grain = cross(surface.normal, surface.stretch);
    vec3 of_cylinder = surface.to_eye - grain * dot(grain, surface.to_eye);
    float kept = 1 - surface.anisotropy * (1 - surface.roughness);
    return unit(mix(of_cylinder, surface.normal, kept * kept * kept * kept));
}

// With Fdez-Aguera's estimate of the light that leaves after several bounces.
vec3 later_bounces(vec3 once, vec3 average, vec2 albedo) {
    float lost = 1 - albedo.x - albedo.y;
    return lost * once * average / (1 - lost * average);
}

// What reaches the eye of the light from all round, and of the light `behind` the surface.
// Occlusion dims only the first.
vec3 environment_light(Surface surface, float occlusion, vec3 behind) {
    vec3 ambient = ambient_irradiance(surface.from_eye, surface.normal);
    vec3 reflected = blurred_reflection(surface, mirror_normal(surface), surface.roughness);
    if (FEATURE(FEATURE_PHONG)) {
        return occlusion * (surface.diffuse * ambient + surface.specular.rgb * reflected);
    }
    vec2 albedo = ggx_albedo(cosine_between(surface.normal, surface.to_eye), surface.roughness);
    vec3 once = surface.specular.rgb * albedo.x + surface.specular.w * albedo.y;
    vec3 average = mix(surface.specular.rgb, surface.specular.www, 1.0 / 21);
    if (FEATURE(FEATURE_FILM)) {
        once = mix(once, surface.film_reflectance * (albedo.x + albedo.y), surface.film);
        average = mix(average, surface.film_reflectance, surface.film);
    }
    float enters = entering(surface, dot(surface.dielectric, albedo));
    vec3 light = once * reflected +
                 (later_bounces(once, average, albedo) + enters * surface.diffuse) * ambient;
    if (FEATURE(FEATURE_TRANSLUCENCY)) {
        light +=
            enters * surface.translucent * ambient_irradiance(surface.from_eye, -surface.normal);
    }
    light *= occlusion;
    if (FEATURE(FEATURE_TRANSMISSION)) {
        light += enters * surface.transmitted * behind;
    }
    if (FEATURE(FEATURE_SHEEN)) {
        light = light * below_sheen(surface) +
                occlusion * surface.sheen * sheen_albedo(surface) * ambient;
    }
    if (FEATURE(FEATURE_COAT)) {
        vec3 gloss = blurred_reflection(surface, surface.coat_normal, surface.coat_roughness);
        light = mix(light, occlusion * gloss, coat_albedo(surface));
    }
    return light;
}
