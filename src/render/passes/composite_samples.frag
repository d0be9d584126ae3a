#version 450
#include "render/passes/composite.glsl"

layout(binding = BIND_SOURCE) uniform sampler2DMS scene;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    finish((texelFetch(scene, pixel, 0) + texelFetch(scene, pixel, 1) +
            texelFetch(scene, pixel, 2) + texelFetch(scene, pixel, 3)) / 4);
}
