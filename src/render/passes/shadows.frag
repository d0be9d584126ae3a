#version 450
#include "render/passes/coverage.glsl"

layout(location = 0) in vec4 coverage;

void main() {
    discard_if_clear(coverage.xyz);
}
