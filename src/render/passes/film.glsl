// Interference in a thin film, after Belcour and Barla's "A Practical Extension to Microfacet
// Theory for the Modeling of Varying Iridescence".

// The colour of light whose spectrum ripples as it does for a difference in path, in nanometres.
// The eye's three curves are Gaussians in frequency, so their Fourier transforms are known.
vec3 ripple_color(float path, vec3 shift) {
    const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const vec4 peak = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6); // X has a second, in w.
    const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 from_xyz = mat3(3.2404542, -0.9692660, 0.0556434,
                               -1.5371385, 1.8760108, -0.2040259,
                               -0.4985314, 0.0415560, 1.0572252);
    float phase = 2e-9 * PI * path;
    vec4 response = height * sqrt(2 * PI * variance) / 1.0685e-7 * cos(peak * phase + shift.xyzx) *
                    exp(-variance * phase * phase);
    return from_xyz * (response.xyz + vec3(response.w, 0, 0));
}

vec3 interface_reflectance(vec3 ior_ratio, float cosine) {
    vec3 head_on = (ior_ratio - 1) / (ior_ratio + 1);
    return mix(head_on * head_on, vec3(1), pow5(1 - cosine));
}

// Of a film in air, over a base that reflects `base` head on.
vec3 film_reflectance(float ior, float thickness, vec3 base, float cosine) {
    float inner_cosine = sqrt(max(1 - (1 - cosine * cosine) / (ior * ior), 0));
    vec3 root = sqrt(clamp(base, 0, 0.9999));
    vec3 base_ior = (1 + root) / (1 - root);
    vec3 top = interface_reflectance(vec3(ior), cosine);
    vec3 bottom = interface_reflectance(base_ior / ior, inner_cosine);

    // A reflection off something less dense, as the air above is, lags by half a wave.
    vec3 shift = PI + PI * vec3(lessThan(base_ior, vec3(ior)));
    float path = 2 * ior * thickness * inner_cosine;
    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 inner = (1 - top) * (1 - top) * bottom / (1 - round_trip);

    vec3 sum = top + inner;
    vec3 strength = inner - (1 - top);
    for (int order = 1; order <= 2; order++) {
        strength *= sqrt(round_trip);
        sum += 2 * strength * ripple_color(order * path, order * shift);
    }
    return clamp(sum, 0, 1);
}
