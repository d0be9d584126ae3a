// What the two steps of ambient occlusion share.
#include "render/common.glsl"
#include "render/passes/lighting_common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = BIND_AMBIENT_DEPTH) uniform sampler2D depths;

ivec2 within_view(ivec2 texel) {
    return clamp(texel, ivec2(0), textureSize(depths, 0) - 1);
}

float stored_depth(ivec2 texel) {
    return texelFetch(depths, within_view(texel), 0).r;
}

// How the stored depth changes with one step, which on a plane is the same all over. At an edge
// the plane is that of the side whose next two texels point at this one.
float depth_slope(ivec2 texel, ivec2 stride) {
    float here = stored_depth(texel);
    float ahead = stored_depth(texel + stride), behind = stored_depth(texel - stride);
    bool use_ahead = abs(2 * ahead - stored_depth(texel + 2 * stride) - here) <
                     abs(2 * behind - stored_depth(texel - 2 * stride) - here);
    use_ahead = within_view(texel + stride) == texel + stride &&
                (use_ahead || within_view(texel - stride) != texel - stride);
    return use_ahead ? ahead - here : here - behind;
}
