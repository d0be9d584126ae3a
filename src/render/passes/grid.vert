#version 450
#include "render/passes/grid.glsl"

layout(location = 0) out vec2 from_center;

void main() {
    int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
    from_center = (vec2(corner & 1, corner >> 1) * 2 - 1) * disc.z;
    vec2 point = disc.xy + from_center;
    gl_Position = view_projection * vec4(first_axis.xyz * point.x + second_axis.xyz * point.y, 1);
    // A little farther off, so that a floor in the same plane hides it without flicker.
    gl_Position.z *= mix(0.999999, 0.999, frame.eye.w > 0);
}
