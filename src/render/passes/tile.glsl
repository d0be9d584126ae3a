// Lifts a vertex of the flat grid to its tile's sample. Tiles that share a sample work out its
// position from the same whole numbers, so they meet exactly.
#include "render/terrain_data.h"

layout(binding = BIND_DEFORM) readonly buffer Samples { int samples[]; };

vec2 ground_uv; // In metres.
vec4 ground_weights;

void lift_to_ground(inout Vertex vertex, uint pose) {
    vec4 tile = poses[pose + TILE_LAYOUT];
    ivec2 place = ivec2(vertex.position.xz);
    int at = int(tile.w) + (place.y + 1) * TILE_SPAN + place.x + 1;
    ground_uv = (tile.xy + vertex.position.xz) * tile.z;
    ground_weights = unpackUnorm4x8(
        uint(samples[int(tile.w) + TILE_SPAN * TILE_SPAN + place.y * TILE_SIDE + place.x]));
    vertex.position = vec3(ground_uv.x, float(samples[at]) / TILE_HEIGHT_STEPS, ground_uv.y);
    vertex.normal = vec3(samples[at - 1] - samples[at + 1], 2 * tile.z * TILE_HEIGHT_STEPS,
                         samples[at - TILE_SPAN] - samples[at + TILE_SPAN]);
}
