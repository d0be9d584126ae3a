#version 450
// Adds each instance to the draws of its model's parts, in every list that can see them.
#include "render/compute.glsl"
#include "render/passes/cull_data.h"
#include "render/passes/occlusion.glsl"
#include "render/terrain_data.h"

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
layout(binding = BIND_HISTORY) buffer History { uint showed[]; };

const uint CAMERA_LIST = 1;

// A part where an instance puts it.
struct Box {
    vec3 center;
    mat3 edges;  // Half of each.
    vec3 extent; // Along the world's axes.
    float scale; // How much the part's own lengths grow, at most.
};

Box place(ShaderPart part, ShaderInstance instance) {
    mat3x4 rows = mat3x4(instance.rows[0], instance.rows[1], instance.rows[2]);
    mat3 axes = transpose(mat3(rows));
    vec3 half_size = part.extent.xyz;
    precise Box box;
    box.center = vec4(part.center.xyz, 1) * rows;
    box.scale = sqrt(max(dot(axes[0], axes[0]), max(dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
    if ((part.flags & PART_SKINNED) != 0 && instance.pose != SHADER_NONE &&
        poses[instance.pose].w > 0) {
        axes = mat3(1);
        half_size = poses[instance.pose + 1].xyz;
        box.center = poses[instance.pose].xyz;
        box.scale = length(half_size) / max(length(part.extent.xyz), 1e-20);
    }
    // Weights are unbounded, so a morph can put its vertices anywhere.
    if ((part.flags & PART_MORPHED) != 0) {
        axes = mat3(1);
        half_size = vec3(1e18);
    }
    box.edges = mat3(axes[0] * half_size.x, axes[1] * half_size.y, axes[2] * half_size.z);
    box.extent = abs(box.edges[0]) + abs(box.edges[1]) + abs(box.edges[2]);
    return box;
}

bool accepts(ShaderList list, uint flags, Box box) {
    vec4 center = vec4(box.center, 1);
    vec4 extent = vec4(box.extent, 0);
    mat4 sides = list.sides;
    mat4 spans = mat4(abs(sides[0]), abs(sides[1]), abs(sides[2]), abs(sides[3]));
    vec4 within = min(center * sides + extent * spans,
                      dot(center, list.far) + dot(extent, abs(list.far)));
    bool wanted = (flags & (list.needed_flags | list.refused_flags)) == list.needed_flags;
    bool is_small = 2 * length(box.extent) < list.least_size;
    return all(bvec3(wanted, !is_small, !any(lessThan(within, vec4(0)))));
}

// The bits of the lists that take the box.
uint lists_for(Box box, uint flags) {
    uint lists = 0;
    for (uint list = 0; list < (HAS(CULL_OCCLUDERS) ? 1 : MAX_LISTS); list++) {
        lists |= uint(accepts(cull.lists[list], flags, box)) << list;
    }
    lists &= (1u << cull.list_count) - 1;
    if (HAS(CULL_OCCLUDERS | CULL_HIDDEN) && (lists & CAMERA_LIST) != 0) {
        Footprint footprint = footprint_of(box.center, box.edges);
        if (HAS(CULL_OCCLUDERS)) {
            return uint(is_worth_occluding(footprint)) << view.occluder_list;
        }
        lists ^= is_hidden(footprint) ? CAMERA_LIST : 0;
    }
    return HAS(CULL_HIDDEN) ? lists & ~(1u << view.occluder_list) : lists;
}

// Every list gets the same level, so that a surface, its depth as an occluder and its outline
// agree. The two phases are two shaders, which must round alike.
uint choose_level(ShaderPart part, Box box) {
    precise vec3 apart = max(abs(box.center - cull.eye.xyz) - box.extent, 0);
    precise float pixel = cull.pixel.x + cull.pixel.y * length(apart);
    precise vec3 sizes = part.pixel_sizes.xyz * box.scale;
    uvec3 passes = uvec3(lessThan(sizes, vec3(pixel)));
    return min(passes.x + passes.y + passes.z, part.level_count);
}

void main() {
    uint index = invocation_index();
    if (index >= cull.instance_count) {
        return;
    }
    // With no history, every instance is a candidate.
    if (HAS(CULL_OCCLUDERS) && index < view.remembered && showed[index] == 0) {
        return;
    }
    ShaderInstance instance = instances[index];
    ShaderModel model = ShaderModel(0, 0);
    if (instance.model != SHADER_NONE) {
        model = models[instance.model];
    }
    uint shown = 0;
    for (uint i = 0; i < model.part_count; i++) {
        ShaderPart part = parts[model.first_part + i];
        if ((part.flags & PART_TILE) != 0) {
            part.center = poses[instance.pose + TILE_CENTER];
            part.extent = poses[instance.pose + TILE_EXTENT];
            part.pixel_sizes = poses[instance.pose + TILE_PIXEL_SIZES];
        }
        uint draw = (instance.flags & INSTANCE_MIRRORED) != 0 ? part.draws[1] : part.draws[0];
        Box box = place(part, instance);
        uint lists = draw == SHADER_NONE ? 0 : lists_for(box, instance.flags);
        shown |= lists & CAMERA_LIST;
        draw += choose_level(part, box);
        for (; lists != 0; lists &= lists - 1) {
            uint list = findLSB(lists);
            uint entry = list * cull.draw_count + draw;
            uint slot = draws[entry].first_instance + atomicAdd(draws[entry].instance_count, 1);
            visible[list * cull.visible_count + slot] = index;
        }
    }
    if (HAS(CULL_HIDDEN)) {
        showed[index] = shown;
    }
}
