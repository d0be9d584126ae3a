#version 450
#include "render/effects/sprite.glsl"

layout(location = 0) out vec2 mask; // As in outline.frag.

void main() {
    mask = vec2(1, traits.y);
    if (sprite_color().a < 0.01) {
        discard;
    }
}
