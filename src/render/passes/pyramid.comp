#version 450
// One level of the depth pyramid, from the level below.
#include "render/post/post_data.h"

layout(local_size_x = POST_TILE, local_size_y = POST_TILE) in;
layout(binding = BIND_POST_SOURCE) uniform sampler2D pyramid;
layout(binding = BIND_POST_RESULT, r32f) writeonly uniform image2D result;
layout(push_constant) uniform Constants { int below; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = textureSize(pyramid, below) - 1;
    float farthest = 1;
    for (int i = 0; i < 4; i++) {
        ivec2 under = min(texel * 2 + ivec2(i & 1, i >> 1), last);
        farthest = min(farthest, texelFetch(pyramid, under, below).r);
    }
    if (all(lessThan(texel, imageSize(result)))) {
        imageStore(result, texel, vec4(farthest));
    }
}
