// Tone maps: from exposed light to a linear colour that a display can show.

layout(constant_id = 1) const uint tone_map_choice = TONE_ACES;

// Stephen Hill's fit of the ACES reference rendering and output transforms.
vec3 aces(vec3 light) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840,
                              0.35458, 0.90834, 0.13383,
                              0.04823, 0.01566, 0.83777);
    const mat3 to_srgb = mat3(1.60475, -0.10208, -0.00327,
                              -0.53108, 1.10813, -0.07276,
                              -0.07367, -0.00605, 1.07602);
    // The curve is made for dark rooms. The gain keeps mid grey near where it was.
    vec3 v = to_aces * (light / 0.6);
    return to_srgb * ((v * (v + 0.0245786) - 0.000090537) /
                      (v * (0.983729 * v + 0.4329510) + 0.238081));
}

// John Hable's filmic curve, with the constants and the gain of 2 that he published.
vec3 hable(vec3 x) {
    const float shoulder = 0.15, slope = 0.5, angle = 0.1, toe = 0.2, above = 0.02, below = 0.3;
    return (x * (shoulder * x + angle * slope) + toe * above) /
           (x * (shoulder * x + slope) + toe * below) - above / below;
}

vec3 uncharted2(vec3 light) {
    const vec3 white = vec3(11.2);
    return hable(2 * light) / hable(white);
}

// Troy Sobotka's AgX: primaries drawn towards white, so that bright colours fade without changing
// hue, and a sigmoid over 16.5 stops. The polynomial is Benjamin Wrensch's fit of it.
vec3 agx(vec3 light) {
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757,
                            0.0784336, 0.8784686, 0.0784336,
                            0.0792237, 0.0791661, 0.8791430);
    const mat3 outset = mat3(1.1968790, -0.0528969, -0.0529716,
                             -0.0980209, 1.1519031, -0.0980435,
                             -0.0990297, -0.0989612, 1.1510737);
    const float lowest = -12.47393, stops = 16.5;
    vec3 x = clamp((log2(max(inset * light, 1e-10)) - lowest) / stops, 0, 1);
    vec3 shown = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x;
    return pow(max(outset * (shown - 0.00232), 1e-10), vec3(2.2));
}

// Khronos PBR Neutral, which shows a base colour under even white light as itself.
vec3 neutral(vec3 light) {
    const float fresnel = 0.04, knee = 0.8 - fresnel, desaturation = 0.15;
    float least = min(min(light.r, light.g), min(light.b, 2 * fresnel));
    light -= least - least * least / (4 * fresnel);
    float peak = max(brightest(light), knee);
    float compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float kept = 1 / (desaturation * (peak - compressed) + 1);
    return mix(vec3(compressed), light * (compressed / peak), kept);
}

vec3 tone_map(vec3 light) {
    switch (tone_map_choice) {
    case TONE_ACES: light = aces(light); break;
    case TONE_REINHARD: light /= 1 + light; break;
    case TONE_UNCHARTED2: light = uncharted2(light); break;
    case TONE_AGX: light = agx(light); break;
    case TONE_NEUTRAL: light = neutral(light); break;
    }
    return clamp(light, 0, 1);
}
