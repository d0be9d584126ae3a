#version 450
#include "render/passes/vertex.glsl"

layout(location = 0) out vec4 coverage; // w is the depth.
layout(location = 1) out vec3 from_eye;
layout(location = 2) flat out uint entity;

void main() {
    Vertex vertex = Vertex(in_position, vec3(0), vec3(0));
    place(vertex);
    from_eye = vertex.position - frame.eye.xyz;
    coverage = vec4(coverage_input(), dot(from_eye, frame.forward.xyz));
    entity = instances[instance].entity;
}
