#version 450
#include "render/shader_data.h"

layout(binding = BIND_SOURCE) uniform sampler2D scene;
layout(location = 0) out vec4 result;

void main() {
    result = min(texelFetch(scene, ivec2(gl_FragCoord.xy), 0), vec4(6e4, 6e4, 6e4, 1));
}
