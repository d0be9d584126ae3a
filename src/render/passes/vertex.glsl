// From a mesh's vertex to the world's space, through its morphs, its skin or its instance.
#include "render/common.glsl"
#include "render/passes/material.glsl"

layout(push_constant) uniform Constants { ShaderDraw draw; };
#define DEFORM_LAYOUT draw.deform
#include "render/deform.glsl"
#include "render/passes/tile.glsl"

layout(binding = BIND_DEFORM) readonly buffer Skinned { uvec4 skinned[]; };

layout(location = 0) in uint instance;
layout(location = 1) in vec3 in_position;
layout(location = 2) in vec2 in_uv0;
layout(location = 3) in vec2 in_uv1;
layout(location = 4) in vec4 in_color;

// Passes test their depth against one another's, so all must round it alike.
invariant gl_Position;

// Returns a matrix of the right scale and handedness, and leaves the directions ready for it.
mat3x4 fetch_skinned(out Vertex vertex, uint index) {
    uint at = skinned_place(instance, index);
    vec4 position = uintBitsToFloat(skinned[at]);
    uvec4 packed = skinned[at + 1];
    vec2 z = unpackSnorm2x16(packed.z) * (position.w < 0 ? -1 : 1);
    vertex = Vertex(position.xyz, vec3(unpackSnorm2x16(packed.x), z.x),
                    vec3(unpackSnorm2x16(packed.y), z.y));
    mat3x4 rows = mat3x4(abs(position.w));
    rows[2].z = position.w;
    return rows;
}

// Applies the morphs, sets gl_Position, and returns the rows of the matrix that was used.
mat3x4 place(inout Vertex vertex) {
    uint index = gl_VertexIndex - draw.deform.first_vertex;
    if (HAS(VARIANT_TERRAIN)) {
        lift_to_ground(vertex, instances[instance].pose);
    }
    mat3x4 rows;
    if (HAS(VARIANT_SKINNED)) {
        rows = fetch_skinned(vertex, index);
    } else {
        rows = HAS(VARIANT_DEFORM) ? deform_vertex(vertex, instance, index) : instance_rows(instance);
        vertex.position = vec4(vertex.position, 1) * rows;
    }
    gl_Position = draw.view_projection * vec4(vertex.position, 1);
    gl_PointSize = 1;
    return rows;
}

// What the alpha test in coverage.glsl needs.
vec3 coverage_input() {
    return vec3(map_uv(MAP_BASE_COLOR, vec4(in_uv0, in_uv1)), in_color.a * material.base_color.a);
}
