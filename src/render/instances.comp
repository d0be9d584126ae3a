#version 450
// Scatters changed instances to their slots.
#include "render/compute.glsl"

layout(binding = BIND_INSTANCES) writeonly buffer Instances { ShaderInstance instances[]; };
layout(binding = BIND_PATCH_SLOTS) readonly buffer Slots { uint slots[]; };
layout(binding = BIND_PATCHES) readonly buffer Patches { ShaderInstance patches[]; };
layout(push_constant) uniform Constants { uint count; };

void main() {
    uint i = invocation_index();
    if (i < count) {
        instances[slots[i]] = patches[i];
    }
}
