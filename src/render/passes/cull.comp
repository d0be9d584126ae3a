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

bool accepts(ShaderList list, uint flags, vec4 center, vec4 extent) {
    mat4 sides = list.sides;
    mat4 spans = mat4(abs(sides[0]), abs(sides[1]), abs(sides[2]), abs(sides[3]));
    vec4 within = min(center * sides + extent * spans,
                      dot(center, list.far) + dot(extent, abs(list.far)));
    bool wanted = (flags & (list.needed_flags | list.refused_flags)) == list.needed_flags;
    return all(bvec2(wanted, !any(lessThan(within, vec4(0)))));
}

// Every list gets the camera's level, so that a surface, its shadow and its outline agree.
uint choose_level(ShaderPart part, mat3x4 matrix, vec3 center, vec3 extent) {
    vec3 stretches = (matrix[0] * matrix[0] + matrix[1] * matrix[1] + matrix[2] * matrix[2]).xyz;
    float scale = sqrt(max(stretches.x, max(stretches.y, stretches.z)));
    float nearest = length(max(abs(center - cull.eye.xyz) - extent, 0));
    vec3 pixel = vec3(cull.pixel.x + cull.pixel.y * nearest);
    uvec3 passes = uvec3(lessThan(part.pixel_sizes.xyz * scale, pixel));
    return min(passes.x + passes.y + passes.z, part.level_count);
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
        extent.xyz = (part.flags & PART_MORPHED) != 0 ? vec3(1e30) : extent.xyz;

        uint lists = 0;
        for (uint list = 0; list < MAX_LISTS; list++) {
            lists |= uint(accepts(cull.lists[list], instance.flags, center, extent)) << list;
        }
        lists &= draw == SHADER_NONE ? 0 : (1u << cull.list_count) - 1;
        draw += choose_level(part, matrix, center.xyz, extent.xyz);
        for (; lists != 0; lists &= lists - 1) {
            uint list = findLSB(lists);
            uint entry = list * cull.draw_count + draw;
            uint place = draws[entry].first_instance + atomicAdd(draws[entry].instance_count, 1);
            visible[list * cull.visible_count + place] = index;
        }
    }
}
