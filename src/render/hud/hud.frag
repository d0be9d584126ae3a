#version 450
#include "render/hud/hud_data.h"

layout(binding = BIND_HUD_SOURCE) uniform sampler2D source;
layout(location = 0) in vec4 place;
layout(location = 1) flat in vec2 half_size;
layout(location = 2) flat in vec4 shape;
layout(location = 3) flat in vec4 color;
layout(location = 4) flat in vec4 border_color;
layout(location = 0) out vec4 result;

// How far inside the rounded rectangle the pixel's centre is.
float depth_inside(float radius) {
    vec2 past = abs(place.xy) - half_size + radius;
    return radius - length(max(past, 0)) - min(max(past.x, past.y), 0);
}

void main() {
    float radius = shape.x, border = shape.y, softness = shape.z;
    vec4 texel = mix(vec4(1), texture(source, place.zw), shape.w);
    vec4 fill = color * vec4(texel.rgb * texel.a, texel.a);
    float depth = depth_inside(radius);
    float on_border = border > 0 ? clamp(border + 0.5 - depth, 0, 1) : 0;
    // Square edges are left to the rasterizer, so that glyphs and slices meet without a seam.
    float coverage = softness > 0 ? smoothstep(0, softness, depth)
                     : radius > 0 ? clamp(depth + 0.5, 0, 1)
                                  : 1;
    result = mix(fill, border_color, on_border) * coverage;
}
