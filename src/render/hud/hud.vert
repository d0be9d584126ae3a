#version 450
// Clipping moves the corners, so quads with different clips share a draw.
#include "render/hud/hud_data.h"

layout(push_constant) uniform Constants { ShaderHudDraw draw; };
layout(binding = BIND_HUD_QUADS) readonly buffer Quads { ShaderHudQuad quads[]; };
layout(location = 0) out vec4 place; // From the centre in pixels, and then in the source.
layout(location = 1) flat out vec2 half_size;
layout(location = 2) flat out vec4 shape;
layout(location = 3) flat out vec4 color;
layout(location = 4) flat out vec4 border_color;

vec4 premultiplied(uint bits) {
    vec4 straight = unpackUnorm4x8(bits);
    return vec4(straight.rgb * straight.a, straight.a);
}

void main() {
    ShaderHudQuad quad = quads[draw.first + gl_VertexIndex / 6];
    uint bit = gl_VertexIndex % 6;
    bvec2 is_far = bvec2(0x32u >> bit & 1u, 0x2cu >> bit & 1u);
    float fringe = quad.shape.x > 0 ? 0.5 : 0; // A smoothed edge reaches this far out.
    vec2 corner = mix(quad.rect.xy - fringe, quad.rect.zw + fringe, is_far);
    vec2 pixel = clamp(corner, quad.clip.xy, quad.clip.zw);
    vec2 size = quad.rect.zw - quad.rect.xy;
    half_size = size / 2;
    place.xy = pixel - quad.rect.xy - half_size;
    place.zw = mix(quad.region.xy, quad.region.zw, (pixel - quad.rect.xy) / size);
    shape = quad.shape;
    color = premultiplied(quad.color);
    border_color = premultiplied(quad.border_color);
    gl_Position = vec4(pixel / vec2(draw.width, draw.height) * 2 - 1, 0, 1);
}
