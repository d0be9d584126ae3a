#version 450
// Adds each instance to the draws of its model's parts, in every list that can see them.
#include "render/compute.glsl"

struct Draw {
    uint index_count, instance_count, first_index, first_vertex, first_instance;
};

layout(binding = BIND_CULL) uniform Cull { ShaderCull cull; };
layout(binding = BIND_INSTANCES) readonly buffer Instances { ShaderInstance instances[]; };
layout(binding = BIND_POSES) readonly buffer Poses { vec4 poses[]; };
layout(binding = BIND_MODELS) readonly buffer Models { ShaderModel models[]; };
layout(binding = BIND_PARTS) readonly buffer Parts { ShaderPart parts[]; };
layout(binding = BIND_DRAWS) buffer Draws { Draw draws[]; };
layout(binding = BIND_VISIBLE) writeonly buffer Visible { uint visible[]; };

bool outside(ShaderList list, vec4 center, vec4 extent) {
    mat4 spans = mat4(abs(list.sides[0]), abs(list.sides[1]), abs(list.sides[2]), abs(list.sides[3]));
    return any(lessThan(center * list.sides + extent * spans, vec4(0))) ||
           dot(center, list.far) + dot(extent, abs(list.far)) < 0;
}

void main() {
    uint index = invocation_index();
    if (index >= cull.instance_count || instances[index].model == SHADER_NONE) {
        return;
    }
    ShaderInstance instance = instances[index];
    ShaderModel model = models[instance.model];
    mat3x4 matrix = mat3x4(instance.rows[0], instance.rows[1], instance.rows[2]);
    mat3x4 spans = mat3x4(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]));

    for (uint i = 0; i < model.part_count; i++) {
        ShaderPart part = parts[model.first_part + i];
        uint draw = (instance.flags & INSTANCE_MIRRORED) != 0 ? part.draws[1] : part.draws[0];
        vec4 center = vec4(vec4(part.center.xyz, 1) * matrix, 1);
        vec4 extent = vec4(vec4(part.extent.xyz, 0) * spans, 0);
        if ((part.flags & PART_SKINNED) != 0 && instance.pose != SHADER_NONE &&
            poses[instance.pose].w > 0) {
            center.xyz = poses[instance.pose].xyz;
            extent.xyz = poses[instance.pose + 1].xyz;
        }
        // Weights are unbounded, so a morph can put its vertices anywhere.
        bool bounded = (part.flags & PART_MORPHED) == 0;

        for (uint j = 0; j < unfolded(cull.list_count, index); j++) {
            ShaderList list = cull.lists[j];
            bool wanted = (instance.flags & (list.needed_flags | list.refused_flags)) == list.needed_flags;
            if (draw != SHADER_NONE && wanted && !(bounded && outside(list, center, extent))) {
                uint entry = j * cull.draw_count + draw;
                uint place = draws[entry].first_instance + atomicAdd(draws[entry].instance_count, 1);
                visible[j * cull.visible_count + place] = index;
            }
        }
    }
}
