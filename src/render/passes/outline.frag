#version 450
#include "render/passes/coverage.glsl"

layout(location = 0) in vec4 coverage;
layout(location = 0) out vec2 mask; // Highlighted, and active.

void main() {
    discard_if_clear(coverage.xyz);
    mask = vec2(1, coverage.w);
}
