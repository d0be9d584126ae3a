#version 450
// Averages each 4x4 block of directions, over the texels that lie on the same plane. The result
// holds the share of light that gets through, and the depth in multiples of the focus.
#include "render/passes/ambient_occlusion.glsl"

layout(binding = BIND_AMBIENT_OCCLUSION) uniform sampler2D noisy;
layout(binding = BIND_AMBIENT_RESULT, rgba16f) uniform writeonly image2D result;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel != within_view(texel)) {
        return;
    }
    float stored = stored_depth(texel);
    float depth = depth_ahead(stored);
    vec2 slope = vec2(depth_slope(texel, ivec2(1, 0)), depth_slope(texel, ivec2(0, 1)));
    float slack = 12 * view_extent(depth).y / textureSize(depths, 0).y;
    vec2 sum = vec2(0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            ivec2 other = within_view(texel + ivec2(x, y));
            float expected = depth_ahead(stored + dot(slope, other - texel));
            float apart = abs(depth_ahead(stored_depth(other)) - expected);
            // The outer rows and columns repeat each other's directions.
            float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
            weight *= other == texel ? 1.0 : clamp(2 - 2 * apart / slack, 0, 1);
            sum += vec2(texelFetch(noisy, other, 0).r, 1) * weight;
        }
    }
    // The screen shows only the near side of what is round a point, and so about half of it.
    float open = pow(max(sum.x / sum.y, 1e-3), 2 * lighting.occlusion_strength);
    imageStore(result, texel, vec4(open, clamp(depth / frame.forward.w, -6e4, 6e4), 0, 0));
}
