#version 450
// Copies one of a decal's maps into a level of the array that holds them all.
#include "render/shader_data.h"

layout(binding = BIND_SOURCE) uniform sampler2D source;
layout(push_constant) uniform Constants { vec4 u_row, v_row; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = texture(source, vec2(dot(u_row.xyz, vec3(uv, 1)), dot(v_row.xyz, vec3(uv, 1))));
}
