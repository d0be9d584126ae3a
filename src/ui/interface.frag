#version 450

// The values of Shading in paint.c.
const uint SHADING_ATLAS = 0;
const uint SHADING_SRGB_IMAGE = 2;
layout(constant_id = 0) const uint shading = SHADING_ATLAS;

layout(push_constant) uniform Constants {
    layout(offset = 16) float channel;
};

layout(binding = 12) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 out_color;

void main() {
    vec4 texel = texture(picture, uv);
    if (shading == SHADING_ATLAS) {
        texel = vec4(1, 1, 1, texel.r);
    } else if (shading == SHADING_SRGB_IMAGE) {
        // Sampling made it linear, and the target stores what it is given.
        vec3 curve = 1.055 * pow(texel.rgb, vec3(1 / 2.4)) - 0.055;
        texel.rgb = mix(curve, 12.92 * texel.rgb, lessThan(texel.rgb, vec3(0.0031308)));
    }
    if (shading != SHADING_ATLAS) {
        // No branch: lavapipe recompiles a shader that branches on a constant, as that changes.
        float grey = dot(texel, vec4(equal(vec4(channel), vec4(0, 1, 2, 3))));
        texel = mix(texel, vec4(vec3(grey), 1), step(0, channel));
    }
    out_color = color * texel;
}
