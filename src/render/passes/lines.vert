#version 450
#include "render/common.glsl"
#include "render/display.glsl"

layout(push_constant) uniform Constants { mat4 view_projection; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 in_color;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(decode_srgb(in_color.rgb), in_color.a);
    gl_Position = view_projection * vec4(position, 1);
    // A little nearer, so that a line along a face shows on it.
    gl_Position.z *= mix(1.000001, 1.002, frame.eye.w > 0);
}
