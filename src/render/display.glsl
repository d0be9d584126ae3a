// From light to what a display shows.

// Stephen Hill's fit of the ACES reference rendering and output transforms.
vec3 aces(vec3 color) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840,
                              0.35458, 0.90834, 0.13383,
                              0.04823, 0.01566, 0.83777);
    const mat3 to_srgb = mat3(1.60475, -0.10208, -0.00327,
                              -0.53108, 1.10813, -0.07276,
                              -0.07367, -0.00605, 1.07602);
    // The curve is made for dark rooms. The gain keeps mid grey near where it was.
    vec3 v = to_aces * min(color / 0.6, 1e6);
    return to_srgb * ((v * (v + 0.0245786) - 0.000090537) /
                      (v * (0.983729 * v + 0.4329510) + 0.238081));
}

vec3 encode_srgb(vec3 color) {
    color = clamp(color, 0, 1);
    return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, color * 12.92,
               lessThan(color, vec3(0.0031308)));
}

vec3 display(vec3 radiance) {
    radiance *= frame.exposure;
    return encode_srgb(mix(radiance, aces(radiance), bvec3(frame.aces)));
}
