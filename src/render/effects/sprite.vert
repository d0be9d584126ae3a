#version 450
#include "render/effects/effects_data.h"

layout(push_constant) uniform Constants { ShaderSpriteDraw draw; };
layout(binding = BIND_SPRITES) readonly buffer Sprites { ShaderSprite sprites[]; };
layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec4 corner; // From -1 to 1, and then in the texture.
layout(location = 2) flat out vec4 color;
layout(location = 3) flat out vec2 traits; // The w of `right` and of `up`.

void main() {
    ShaderSprite sprite = sprites[draw.first + gl_VertexIndex / 6];
    uint bit = gl_VertexIndex % 6;
    corner.xy = vec2(0x32u >> bit & 1u, 0x2cu >> bit & 1u) * 2 - 1;
    uint frame = uint(sprite.center.w);
    vec2 cell = vec2(frame % draw.columns, frame / draw.columns);
    corner.zw = (cell + 0.5 + corner.xy * vec2(0.5, -0.5)) / vec2(draw.columns, draw.rows);
    from_eye = sprite.center.xyz + sprite.right.xyz * corner.x + sprite.up.xyz * corner.y;
    color = sprite.color;
    traits = vec2(sprite.right.w, sprite.up.w);
    gl_Position = draw.eye_projection * vec4(from_eye, 1);
}
