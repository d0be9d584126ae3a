// Tests of a box against the view and the depth pyramid. See cull.h.

layout(binding = BIND_PYRAMID) uniform sampler2D pyramid;
layout(push_constant) uniform Constants { ShaderOcclusion view; };

// A smaller mesh hides too little to be worth drawing twice.
const float LEAST_OCCLUDER_PIXELS = 12;
// A box is tested at the level where it spans at most this many texels each way.
const int TEST_SPAN = 4;

struct Footprint {
    vec2 low, high; // In pixels.
    float nearest;  // The greatest depth.
    bool is_known;  // Not so for a box that reaches the near plane, or has no bounds.
};

// The box is its centre and three half edges, in the world.
Footprint footprint_of(vec3 center, mat3 edges) {
    mat4 matrix = view.view_projection;
    vec4 middle = matrix * vec4(center, 1);
    mat3x4 spans = mat3x4(matrix) * edges;
    // Vertices are rounded otherwise than the box is, and more so far from the origin.
    vec3 reach = abs(center) + abs(edges[0]) + abs(edges[1]) + abs(edges[2]);
    vec4 slack = 2e-6 * mat4(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]), abs(matrix[3])) *
                 vec4(reach, 1);

    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    bool is_known = true;
    for (int i = 0; i < 8; i++) {
        vec4 corner = middle + spans * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2 - 1);
        corner.zw += vec2(slack.z, -slack.w);
        is_known = is_known && corner.w > max(corner.z, 0);
        vec3 margin = vec3(slack.xy + slack.w, 0);
        low = min(low, (corner.xyz - margin) / corner.w);
        high = max(high, (corner.xyz + margin) / corner.w);
    }
    // A line or a point reaches beyond its vertices.
    vec2 size = vec2(view.width, view.height);
    return Footprint(clamp((low.xy + 1) / 2 * size - 1, vec2(0), size - 1),
                     clamp((high.xy + 1) / 2 * size + 1, vec2(0), size - 1), high.z, is_known);
}

bool is_worth_occluding(Footprint box) {
    vec2 size = box.high - box.low;
    return !box.is_known || size.x * size.y >= LEAST_OCCLUDER_PIXELS * LEAST_OCCLUDER_PIXELS;
}

bool is_hidden(Footprint box) {
    if (!box.is_known) {
        return false;
    }
    ivec2 low = ivec2(box.low) / PYRAMID_BLOCK;
    ivec2 high = ivec2(box.high) / PYRAMID_BLOCK;
    int span = max(high.x - low.x, high.y - low.y);
    int level = findMSB(max(span - 1, 0) / (TEST_SPAN - 1)) + 1;
    low >>= level;
    high >>= level;
    float farthest = 1;
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            farthest = min(farthest, texelFetch(pyramid, ivec2(x, y), level).r);
        }
    }
    return box.nearest < farthest && farthest > 0;
}
