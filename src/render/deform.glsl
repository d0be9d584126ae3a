// Morphs and skins a vertex. The file that includes this defines DEFORM_LAYOUT, a ShaderDeform.

layout(binding = BIND_INSTANCES) readonly buffer Instances { ShaderInstance instances[]; };
layout(binding = BIND_POSES) readonly buffer Poses { vec4 poses[]; };
layout(binding = BIND_DEFORM) readonly buffer Deform { float deform[]; };

struct Vertex {
    vec3 position, normal, tangent;
};

vec3 unit_or_zero(vec3 vector) {
    float square = dot(vector, vector);
    return square > 0 ? vector * inversesqrt(square) : vec3(0);
}

// These carry normals as the inverse transpose does, and exist even for a flattened mesh.
mat3 cofactors_of(mat3 rows) {
    return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}

vec3 morph_offset(uint list, uint element) {
    if (unfolded(list, element) == SHADER_NONE) {
        return vec3(0);
    }
    uint at = list + element * 3;
    return vec3(deform[at], deform[at + 1], deform[at + 2]);
}

// `weights` is the place of the node's own weights among the poses, if `weight_count` isn't zero.
void morph(inout Vertex vertex, uint index, uint weights, uint weight_count) {
    for (uint i = 0; i < unfolded(DEFORM_LAYOUT.morph_count, index); i++) {
        float weight = weight_count == 0 ? deform[DEFORM_LAYOUT.morph_weights + i]
                       : i < weight_count ? poses[weights + i / 4][i % 4]
                                          : 0.0;
        if (weight != 0) {
            uint element = i * DEFORM_LAYOUT.vertex_count + index;
            vertex.position += weight * morph_offset(DEFORM_LAYOUT.morph_positions, element);
            vertex.normal += weight * morph_offset(DEFORM_LAYOUT.morph_normals, element);
            vertex.tangent += weight * morph_offset(DEFORM_LAYOUT.morph_tangents, element);
        }
    }
}

// `unskinned` stands for a joint that the skin lacks, and for a vertex with no weight.
mat3x4 skin(uint index, uint joints, uint joint_count, mat3x4 unskinned) {
    mat3x4 sum = mat3x4(0);
    float total = 0;
    for (uint i = 0; i < 4; i++) {
        float joint = deform[DEFORM_LAYOUT.joints + index * 4 + i];
        float weight = deform[DEFORM_LAYOUT.weights + index * 4 + i];
        if (weight > 0) {
            uint at = joints + 3 * uint(joint);
            bool known = joint >= 0 && joint < joint_count;
            sum += weight * (known ? mat3x4(poses[at], poses[at + 1], poses[at + 2]) : unskinned);
            total += weight;
        }
    }
    return total > 0 ? sum / total : unskinned;
}

mat3x4 instance_rows(uint slot) {
    return mat3x4(instances[slot].rows[0], instances[slot].rows[1], instances[slot].rows[2]);
}

// Applies the morphs to a part's vertex, and returns the rows of the matrix that places it.
mat3x4 deform_vertex(inout Vertex vertex, uint slot, uint index) {
    mat3x4 rows = instance_rows(slot);
    uint pose = instances[slot].pose;
    uint joint_count = pose == SHADER_NONE ? 0 : uint(poses[pose].w);
    uint weight_count = pose == SHADER_NONE ? 0 : uint(poses[pose + 1].w);
    morph(vertex, index, pose + POSE_HEADER + 3 * joint_count, weight_count);
    if (joint_count > 0 && unfolded(DEFORM_LAYOUT.joints, index) != SHADER_NONE) {
        rows = skin(index, pose + POSE_HEADER, joint_count, rows);
    }
    return rows;
}

// Where a vertex that is skinned ahead has its two uvec4. The first is its position in the world,
// and its matrix's scale, negative if that mirrors. The second packs its normal and tangent.
uint skinned_place(uint slot, uint index) {
    uint seat = uint(poses[instances[slot].pose + 2].x);
    return 2 * (seat * DEFORM_LAYOUT.vertex_count + index);
}
