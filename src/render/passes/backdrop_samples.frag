#version 450
#include "render/shader_data.h"

layout(binding = BIND_SOURCE) uniform sampler2DMS scene;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    for (int i = 0; i < 4; i++) {
        result += min(texelFetch(scene, ivec2(gl_FragCoord.xy), i), vec4(6e4, 6e4, 6e4, 1)) / 4;
    }
}
