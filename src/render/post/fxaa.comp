#version 450
// Timothy Lottes's method: follow an edge to both ends of its step, and from the pixel's place
// along the step tell how much of it the other side would have covered.
#include "render/post/post.glsl"
#include "render/post/store.glsl"

layout(binding = BIND_POST_SOURCE) uniform sampler2D picture;

const int SEARCH_STEPS = 6;

// Alpha counts, so that a dark shape has an edge against a transparent background.
float level_of(vec4 color) {
    return dot(color, vec4(0.299, 0.587, 0.114, 0.5));
}

vec4 neighbour(int x, int y) {
    return texelFetch(picture, clamp(PIXEL + ivec2(x, y), ivec2(0), textureSize(picture, 0) - 1), 0);
}

// Walks along the border between two rows. Returns how far it went, and how the level changed.
vec2 find_end(vec2 uv, vec2 stride, float level, float tolerance) {
    float walked = 0;
    float change = 0;
    for (int i = 0; i < SEARCH_STEPS && abs(change) < tolerance; i++) {
        walked += max(i, 1);
        change = level_of(textureLod(picture, uv + stride * walked, 0)) - level;
    }
    return vec2(walked, change);
}

// `sides` is left, right, up and down.
vec4 smooth_edge(float middle, vec4 sides, float range) {
    vec4 corners = vec4(level_of(neighbour(-1, -1)), level_of(neighbour(1, -1)),
                        level_of(neighbour(-1, 1)), level_of(neighbour(1, 1)));
    float bend_x = 2 * abs(sides.x + sides.y - 2 * middle) +
                   abs(corners.x + corners.y - 2 * sides.z) + abs(corners.z + corners.w - 2 * sides.w);
    float bend_y = 2 * abs(sides.z + sides.w - 2 * middle) +
                   abs(corners.x + corners.z - 2 * sides.x) + abs(corners.y + corners.w - 2 * sides.y);
    bool is_level = bend_y >= bend_x;
    vec2 steps = (is_level ? sides.zw : sides.xy) - middle;
    bool forwards = abs(steps.y) > abs(steps.x);
    float rise = forwards ? steps.y : steps.x;

    vec2 texel = 1.0 / textureSize(picture, 0);
    vec2 along = is_level ? vec2(texel.x, 0) : vec2(0, texel.y);
    vec2 across = (texel - along) * (forwards ? 1 : -1);
    vec2 border = pixel_uv() + across / 2;
    vec2 behind = find_end(border, -along, middle + rise / 2, abs(rise) / 4);
    vec2 ahead = find_end(border, along, middle + rise / 2, abs(rise) / 4);
    vec2 nearer = behind.x < ahead.x ? behind : ahead;
    float covered = nearer.y * rise > 0 ? 0.5 - nearer.x / (behind.x + ahead.x) : 0;

    // A speck has no step to follow, and is softened by how much it stands out.
    float around = dot(2 * sides + corners, vec4(1.0 / 12));
    float speck = smoothstep(0, 1, abs(around - middle) / range);
    return textureLod(picture, pixel_uv() + across * max(covered, 0.5 * speck * speck), 0);
}

void main() {
    vec4 color = neighbour(0, 0);
    float middle = level_of(color);
    vec4 sides = vec4(level_of(neighbour(-1, 0)), level_of(neighbour(1, 0)),
                      level_of(neighbour(0, -1)), level_of(neighbour(0, 1)));
    float highest = max(max(max(sides.x, sides.y), max(sides.z, sides.w)), middle);
    float range = highest - min(min(min(sides.x, sides.y), min(sides.z, sides.w)), middle);
    if (range > 0.06 * max(highest, 0.5)) {
        color = smooth_edge(middle, sides, range);
    }
    store(color);
}
