#version 450
#include "render/hud/hud_data.h"

layout(constant_id = 0) const bool is_opaque = false;
layout(binding = BIND_HUD_SOURCE) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = texture(picture, uv);
    result = is_opaque ? vec4(texel.rgb, 1) : vec4(texel.rgb * texel.a, texel.a);
}
