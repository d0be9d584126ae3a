#include "render/shader_data.h"

const float PI = 3.14159265;

layout(constant_id = 0) const uint variant = 0;
#define HAS(bits) ((variant & (bits)) != 0u)

layout(binding = BIND_FRAME) uniform Frame { ShaderFrame frame; };

// Where a branch or a loop's count depends on uniforms alone, lavapipe folds them into the code
// and may compile the shader again for every draw. So choose between values with mix(), and pass
// other such uniforms through this, with any number below 2^31 that varies between invocations.
uint unfolded(uint value, uint varying_number) {
    return value + (varying_number >> 31);
}

vec2 panorama_uv(vec3 direction) {
    // atan(0, 0) is undefined, and straight up is a common direction.
    float around = atan(direction.z, direction.x == 0.0 ? 1e-10 : direction.x);
    return vec2(around / (2 * PI) + 0.5, acos(clamp(direction.y, -1, 1)) / PI);
}

// Half the size of the view at a depth.
vec2 view_extent(float depth) {
    return vec2(frame.right.w, frame.up.w) * mix(1.0, depth, frame.eye.w > 0);
}
