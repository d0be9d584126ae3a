#version 450
// Copies a square picture to the part of a panorama that it shows.
#include "render/common.glsl"

layout(binding = BIND_SOURCE) uniform sampler2D face;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float around = (uv.x - 0.5) * 2 * PI;
    float ring = sin(uv.y * PI);
    vec3 direction = vec3(ring * cos(around), cos(uv.y * PI), ring * sin(around));
    vec3 seen = direction * mat3(frame.right.xyz, -frame.up.xyz, frame.forward.xyz);
    if (max(abs(seen.x), abs(seen.y)) > seen.z * 1.001) {
        discard;
    }
    color = vec4(textureLod(face, (seen.xy / seen.z + 1) / 2, 0).rgb, 1);
}
