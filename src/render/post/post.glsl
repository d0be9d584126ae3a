// What every shader here starts with.
#include "render/common.glsl"
#include "render/post/post_data.h"

layout(local_size_x = POST_TILE, local_size_y = POST_TILE) in;
layout(push_constant) uniform Constants { ShaderPost post; };

#define PIXEL ivec2(gl_GlobalInvocationID.xy)

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}
