// What the forward pass writes: linear values, which post/ turns into a picture.

vec3 encode_srgb(vec3 color) {
    color = clamp(color, 0, 1);
    return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, color * 12.92,
               lessThan(color, vec3(0.0031308)));
}

// What to write, unlit, for the display to show this colour.
vec3 decode_srgb(vec3 color) {
    color = clamp(color, 0, 1);
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92,
               lessThan(color, vec3(0.04045)));
}

// What to write for light. It stays within a half float, where infinity would spoil blending.
vec3 display(vec3 radiance) {
    return clamp(radiance * frame.exposure, 0, 32000);
}
