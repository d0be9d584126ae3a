#version 450
#include "render/passes/vertex.glsl"

layout(location = 0) out vec4 coverage; // w is 1 for the active node.

void main() {
    Vertex vertex = Vertex(in_position, vec3(0), vec3(0));
    place(vertex);
    coverage = vec4(coverage_input(), (instances[instance].flags & INSTANCE_ACTIVE) != 0);
}
