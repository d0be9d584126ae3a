#include "render/common.glsl"

layout(local_size_x = SHADER_GROUP_SIZE) in;

uint invocation_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x * SHADER_GROUP_SIZE + gl_GlobalInvocationID.x;
}
