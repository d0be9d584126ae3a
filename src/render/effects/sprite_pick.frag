#version 450
#include "render/effects/sprite.glsl"

layout(location = 0) out uvec4 hit; // As in pick.frag.

void main() {
    vec3 normal = -frame.forward.xyz;
    hit = uvec4(uint(traits.x), floatBitsToUint(dot(from_eye, frame.forward.xyz)),
                packSnorm2x16(normal.xy), packSnorm2x16(vec2(normal.z, 0)));
    if (sprite_color().a < 0.01) {
        discard;
    }
}
