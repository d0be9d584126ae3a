#version 450
#include "render/passes/composite.glsl"

layout(binding = BIND_SOURCE) uniform sampler2D scene;

void main() {
    finish(texelFetch(scene, ivec2(gl_FragCoord.xy), 0));
}
