// The depth pyramid's first level, from every sample of a block of pixels. Depth is reversed, so
// the farthest is the least.
#include "render/passes/cull_data.h"
#include "render/post/post_data.h"

layout(local_size_x = POST_TILE, local_size_y = POST_TILE) in;
layout(binding = BIND_POST_RESULT, r32f) writeonly uniform image2D result;

#if SAMPLES > 1
layout(binding = BIND_POST_SOURCE) uniform sampler2DMS depth;
#define DEPTH_SIZE textureSize(depth)
#else
layout(binding = BIND_POST_SOURCE) uniform sampler2D depth;
#define DEPTH_SIZE textureSize(depth, 0)
#endif

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 end = min((texel + 1) * PYRAMID_BLOCK, DEPTH_SIZE);
    float farthest = 1; // Nothing shows beyond the view's edge.
    for (int y = texel.y * PYRAMID_BLOCK; y < end.y; y++) {
        for (int x = texel.x * PYRAMID_BLOCK; x < end.x; x++) {
            for (int i = 0; i < SAMPLES; i++) {
                farthest = min(farthest, texelFetch(depth, ivec2(x, y), i).r);
            }
        }
    }
    if (all(lessThan(texel, imageSize(result)))) {
        imageStore(result, texel, vec4(farthest));
    }
}
