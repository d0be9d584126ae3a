#include "render/common.glsl"

layout(binding = BIND_OUTLINE) uniform sampler2D outline;
layout(push_constant) uniform Constants {
    vec2 reach; // Of the outline's samples.
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

const vec3 selected_color = vec3(0.95, 0.45, 0.10);
const vec3 active_color = vec3(1.00, 0.68, 0.25);

// A pixel is on the line if it is outside a mask and near some that are inside. How many are near
// tells how far off the edge is, which smooths both sides of the line.
vec4 add_outline(vec4 color) {
    const vec2 ring[] = {{1, 0}, {0.707, 0.707}, {0, 1}, {-0.707, 0.707}};
    vec2 near = vec2(0);
    for (int i = 0; i < ring.length(); i++) {
        near += textureLod(outline, uv + ring[i] * reach, 0).rg;
        near += textureLod(outline, uv - ring[i] * reach, 0).rg;
    }
    vec2 inside = texelFetch(outline, ivec2(gl_FragCoord.xy), 0).rg;
    vec2 line = clamp(mix(near * 0.8, (6.6 - near) / 2.4, inside), 0, 1);
    return mix(mix(color, vec4(selected_color, 1), line.x), vec4(active_color, 1), line.y);
}

void finish(vec4 premultiplied) {
    vec4 color = HAS(VARIANT_OUTLINE) ? add_outline(premultiplied) : premultiplied;
    result = vec4(color.rgb / max(color.a, 1e-6), color.a);
}
