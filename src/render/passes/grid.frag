#version 450
#include "render/passes/grid.glsl"

layout(location = 0) in vec2 from_center;
layout(location = 0) out vec4 color;

// X, Y and Z are red, green and blue.
const mat3 axis_colors = mat3(0.79, 0.08, 0.10, 0.21, 0.55, 0.06, 0.07, 0.26, 0.89);

// How much of the pixel lies on the nearest line of each direction. `pixel` is its size each way.
vec2 on_lines(vec2 point, vec2 pixel, float spacing) {
    vec2 apart = abs(point - round(point / spacing) * spacing);
    vec2 crowding = smoothstep(2, 10, spacing / pixel);
    return clamp(1 - apart / pixel, 0, 1) * crowding;
}

void main() {
    vec2 point = disc.xy + from_center;
    vec2 across = dFdx(from_center);
    vec2 down = dFdy(from_center);
    vec2 pixel = max(sqrt(across * across + down * down), 1e-20);

    // Three spacings show at once. The finest fades in as the next takes its place.
    float level = log2(length(across) * 12) / log2(10.0);
    float spacing = pow(10, ceil(level));
    float growth = ceil(level) - level;
    vec2 lines = max(on_lines(point, pixel, spacing) * mix(0.0, 0.24, sqrt(growth)),
                     max(on_lines(point, pixel, spacing * 10) * mix(0.24, 0.4, growth),
                         on_lines(point, pixel, spacing * 100) * 0.4));
    color = vec4(vec3(0.24), max(lines.x, lines.y));

    vec2 on_axes = clamp(1.3 - abs(point) / pixel, 0, 1);
    color = mix(color, vec4(axis_colors * second_axis.xyz, 0.9), on_axes.x);
    color = mix(color, vec4(axis_colors * first_axis.xyz, 0.9), on_axes.y);
    color.a *= 1 - smoothstep(0.15, 1, length(from_center) / disc.z);
}
