#include "render/common.glsl"

layout(push_constant) uniform Constants {
    mat4 view_projection;
    vec4 first_axis, second_axis;
    vec4 disc; // The centre along those axes, and the radius at which the grid has faded out.
};
