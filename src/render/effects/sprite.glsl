// A sprite's colour and shape, for every pass that draws one.
#include "render/common.glsl"
#include "render/effects/effects_data.h"
#include "render/effects/noise.glsl"

layout(binding = BIND_SPRITE_TEXTURE) uniform sampler2D picture;
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 corner;
layout(location = 2) flat in vec4 color;
layout(location = 3) flat in vec2 traits;

// A ball that noise eats into, further as it ages.
vec4 puff(float inside, float seed, float life) {
    vec2 at = corner.xy * 1.8 + seed * vec2(173, 91) - vec2(0, life * 1.5);
    float billow = 0.62 * noise(at) + 0.26 * noise(at * 2.1 + life) + 0.12 * noise(at * 4.3);
    float thickness = inside * (0.15 + 1.7 * billow) - 0.15 - 0.2 * life;
    return vec4(vec3(0.7 + 0.45 * clamp(thickness, 0, 1)), smoothstep(0, 0.6, thickness));
}

vec4 sprite_color() {
    float inside = max(1 - dot(corner.xy, corner.xy), 0);
    return color * (HAS(SPRITE_TEXTURED) ? texture(picture, corner.zw)
                    : HAS(SPRITE_PUFF)   ? puff(inside, traits.x, traits.y)
                    : HAS(SPRITE_GLOW)   ? vec4(1, 1, 1, inside * inside)
                    : HAS(SPRITE_DOT)    ? vec4(1, 1, 1, smoothstep(0, 0.5, inside))
                                         : vec4(1));
}
