#version 450
#include "render/effects/waves.glsl"

layout(location = 0) out vec3 from_eye;

void main() {
    uint cell = gl_VertexIndex / 6, bit = gl_VertexIndex % 6, columns = uint(water.side_x.w);
    vec2 corner = vec2(cell % columns + (0x32u >> bit & 1u), cell / columns + (0x2cu >> bit & 1u));
    vec2 share = corner / vec2(water.side_x.w, water.side_z.w) * 2 - 1;
    from_eye = water.center.xyz + water.side_x.xyz * share.x + water.side_z.xyz * share.y;
    from_eye += water.normal.xyz * swell_at(place_on_water(from_eye), water.center.w, 6).height;
    gl_Position = water.eye_projection * vec4(from_eye, 1);
}
