// From a mesh's vertex to the world's space, through its morphs, its skin or its instance.
#include "render/common.glsl"
#include "render/passes/material.glsl"

layout(binding = BIND_INSTANCES) readonly buffer Instances { ShaderInstance instances[]; };
layout(binding = BIND_POSES) readonly buffer Poses { vec4 poses[]; };
layout(binding = BIND_DEFORM) readonly buffer Deform { float deform[]; };
layout(push_constant) uniform Constants { ShaderDraw draw; };

layout(location = 0) in uint instance;
layout(location = 1) in vec3 in_position;
layout(location = 2) in vec2 in_uv0;
layout(location = 3) in vec2 in_uv1;
layout(location = 4) in vec4 in_color;

// Passes test their depth against one another's, so all must round it alike.
invariant gl_Position;

struct Vertex {
    vec3 position, normal, tangent;
};

vec3 morph_offset(uint list, uint element) {
    if (unfolded(list, element) == SHADER_NONE) {
        return vec3(0);
    }
    uint at = list + element * 3;
    return vec3(deform[at], deform[at + 1], deform[at + 2]);
}

// `weights` is the place of the node's own weights among the poses, if `weight_count` isn't zero.
void morph(inout Vertex vertex, uint index, uint weights, uint weight_count) {
    for (uint i = 0; i < unfolded(draw.deform.morph_count, index); i++) {
        float weight = weight_count == 0 ? deform[draw.deform.morph_weights + i]
                       : i < weight_count ? poses[weights + i / 4][i % 4]
                                          : 0.0;
        if (weight != 0) {
            uint element = i * draw.deform.vertex_count + index;
            vertex.position += weight * morph_offset(draw.deform.morph_positions, element);
            vertex.normal += weight * morph_offset(draw.deform.morph_normals, element);
            vertex.tangent += weight * morph_offset(draw.deform.morph_tangents, element);
        }
    }
}

// `unskinned` stands for a joint that the skin lacks, and for a vertex with no weight.
mat3x4 skin(uint index, uint joints, uint joint_count, mat3x4 unskinned) {
    mat3x4 sum = mat3x4(0);
    float total = 0;
    for (uint i = 0; i < 4; i++) {
        float joint = deform[draw.deform.joints + index * 4 + i];
        float weight = deform[draw.deform.weights + index * 4 + i];
        if (weight > 0) {
            uint at = joints + 3 * uint(joint);
            bool known = joint >= 0 && joint < joint_count;
            sum += weight * (known ? mat3x4(poses[at], poses[at + 1], poses[at + 2]) : unskinned);
            total += weight;
        }
    }
    return total > 0 ? sum / total : unskinned;
}

// Applies the morphs, sets gl_Position, and returns the rows of the matrix that was used.
mat3x4 place(inout Vertex vertex) {
    mat3x4 rows = mat3x4(instances[instance].rows[0], instances[instance].rows[1],
                         instances[instance].rows[2]);
    if (HAS(VARIANT_DEFORM)) {
        uint index = gl_VertexIndex - draw.deform.first_vertex;
        uint pose = instances[instance].pose;
        uint joint_count = pose == SHADER_NONE ? 0 : uint(poses[pose].w);
        uint weight_count = pose == SHADER_NONE ? 0 : uint(poses[pose + 1].w);
        morph(vertex, index, pose + POSE_HEADER + 3 * joint_count, weight_count);
        if (joint_count > 0 && unfolded(draw.deform.joints, index) != SHADER_NONE) {
            rows = skin(index, pose + POSE_HEADER, joint_count, rows);
        }
    }
    vertex.position = vec4(vertex.position, 1) * rows;
    gl_Position = draw.view_projection * vec4(vertex.position, 1);
    gl_PointSize = 1;
    return rows;
}

// What the alpha test in coverage.glsl needs.
vec3 coverage_input() {
    return vec3(map_uv(MAP_BASE_COLOR, vec4(in_uv0, in_uv1)), in_color.a * material.base_color.a);
}
