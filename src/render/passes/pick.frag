#version 450
#include "render/passes/coverage.glsl"

layout(location = 0) in vec4 coverage;
layout(location = 1) in vec3 from_eye;
layout(location = 2) flat in uint entity;
layout(location = 0) out uvec4 hit; // A PickedPixel.

void main() {
    vec3 face = cross(dFdy(from_eye), dFdx(from_eye));
    vec3 normal = dot(face, face) > 0 ? normalize(face) : -frame.forward.xyz;
    hit = uvec4(entity, floatBitsToUint(coverage.w), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, 0)));
    discard_if_clear(coverage.xyz);
}
