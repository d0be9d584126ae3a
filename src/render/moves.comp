#version 450
// Scatters the matrices of instances that have only moved.
#include "render/compute.glsl"

layout(binding = BIND_INSTANCES) writeonly buffer Instances { ShaderInstance instances[]; };
layout(binding = BIND_PATCH_SLOTS) readonly buffer Slots { uint slots[]; };
layout(binding = BIND_PATCHES) readonly buffer Rows { vec4 rows[]; };
layout(push_constant) uniform Constants { uint count; };

void main() {
    uint i = invocation_index();
    if (i < count) {
        for (uint row = 0; row < 3; row++) {
            instances[slots[i]].rows[row] = rows[3 * i + row];
        }
    }
}
