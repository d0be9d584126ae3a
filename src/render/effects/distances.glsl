// Turns the depth buffer, of SAMPLES samples, into metres ahead. The farthest sample counts, since
// the depth test sees to the nearer ones.
#include "render/shader_data.h"

#if SAMPLES > 1
layout(binding = BIND_SOURCE) uniform sampler2DMS depths;
#else
layout(binding = BIND_SOURCE) uniform sampler2D depths;
#endif
// The last two rows of the projection's last two columns.
layout(push_constant) uniform Constants { vec4 terms; };
layout(location = 0) out float ahead;

void main() {
    float stored = 1;
    for (int i = 0; i < SAMPLES; i++) {
        stored = min(stored, texelFetch(depths, ivec2(gl_FragCoord.xy), i).x);
    }
    ahead = min((terms.z - stored * terms.w) / max(terms.x - stored * terms.y, 1e-20), 1e9);
}
