#version 450
// Walks away from each pixel over the plane of its surface, and finds how high what is seen there
// rises above that plane. Each pixel of a 4x4 block takes other directions, for the blur to join.
#include "render/passes/ambient_occlusion.glsl"

layout(binding = BIND_AMBIENT_RESULT, rgba8) uniform writeonly image2D result;

const uint DIRECTIONS = variant;
const uint STEPS = 5;

// In the view's space, where +Y is down and +Z is ahead.
vec3 position_at(ivec2 texel, float stored) {
    float depth = depth_ahead(stored);
    return vec3(((texel + 0.5) / textureSize(depths, 0) * 2 - 1) * view_extent(depth), depth);
}

// The sine of the horizon's height, towards the end of `reach`.
float horizon(ivec2 texel, vec3 point, vec3 normal, vec3 reach, float jitter) {
    vec2 size = textureSize(depths, 0);
    float highest = 0;
    for (uint i = 0; i < STEPS; i++) {
        float share = (i + jitter) / STEPS;
        vec3 probe = point + reach * mix(share, share * share, 0.7);
        vec2 seen = probe.xy / view_extent(max(probe.z, point.z / 4));
        ivec2 other = within_view(ivec2(floor((seen + 1) / 2 * size)));
        vec3 offset = position_at(other, stored_depth(other)) - point;
        float apart = max(length(offset), 1e-9);
        // What is far from the point is more likely to be in front of it than over it.
        float nearness = clamp(2 - 1.5 * apart / lighting.occlusion_radius, 0, 1);
        highest = max(highest, other == texel ? 0.0 : dot(normal, offset) / apart * nearness);
    }
    // The facets of a smooth mesh meet at small angles, which aren't creases.
    const float ignored = 0.12;
    return max(highest - ignored, 0) / (1 - ignored);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel != within_view(texel)) {
        return;
    }
    float stored = stored_depth(texel);
    if (stored == 0) {
        imageStore(result, texel, vec4(1));
        return;
    }
    vec3 point = position_at(texel, stored);
    const ivec2 right = ivec2(1, 0), down = ivec2(0, 1);
    vec3 across = normalize(position_at(texel + right, stored + depth_slope(texel, right)) - point);
    vec3 along = normalize(position_at(texel + down, stored + depth_slope(texel, down)) - point);
    vec3 normal = cross(along, across);
    normal /= max(length(normal), 1e-9);
    along = cross(across, normal);

    // A Bayer matrix, so that neighbours differ most.
    uvec2 low = uvec2(texel) & 1, high = uvec2(texel) >> 1 & 1;
    uint order = (low.x ^ low.y) * 8 + low.y * 4 + (high.x ^ high.y) * 2 + high.y;
    float radius = min(lighting.occlusion_radius, view_extent(point.z).y * 0.6);
    float hidden = 0;
    for (uint i = 0; i < DIRECTIONS; i++) {
        float angle = (i + (order + 0.5) / 16) * 2 * PI / DIRECTIONS;
        float jitter = fract((order * 7 % 16 + 0.5) / 16 + i * 0.618034);
        hidden += horizon(texel, point, normal, (across * cos(angle) + along * sin(angle)) * radius,
                          jitter);
    }
    imageStore(result, texel, vec4(1 - hidden / DIRECTIONS));
}
