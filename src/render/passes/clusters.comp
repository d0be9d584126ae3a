#version 450
// Each invocation tests a group of lamps against one cell of the view. A cell starts with a word
// for each group, whose bits say which of that group's 32 words of lamps have any bit set.
#include "render/compute.glsl"
#include "render/passes/lighting_common.glsl"

layout(binding = BIND_LAMPS) readonly buffer Lamps { ShaderLamp lamps[]; };
layout(binding = BIND_CLUSTERS) writeonly buffer Clusters { uint clusters[]; };

// In the view's space, where +Y is down and +Z is ahead.
struct Cell {
    vec3 low, high;
    vec4 bases, slopes; // Where its left, top, right and bottom sides are at each depth.
};

Cell find_cell(uint index) {
    vec2 counts = vec2(lighting.columns, lighting.rows);
    vec2 tile = vec2(index % lighting.columns, index / lighting.columns % lighting.rows);
    uint slice = index / (lighting.columns * lighting.rows);
    const float endless = 1e15;
    float near = slice > 0 ? cluster_start(slice) : (frame.eye.w - 1) * endless;
    float far = slice + 1 < lighting.slices ? cluster_start(slice + 1) : endless;
    vec4 sides = (vec4(tile, tile + 1) / counts.xyxy * 2 - 1) * view_extent(1).xyxy;

    Cell cell;
    cell.slopes = sides * frame.eye.w;
    cell.bases = sides - cell.slopes;
    vec4 front = cell.bases + cell.slopes * near;
    vec4 back = cell.bases + cell.slopes * far;
    cell.low = vec3(min(front.xy, back.xy), near);
    cell.high = vec3(max(front.zw, back.zw), far);
    return cell;
}

bool cone_reaches(Cell cell, vec3 apex, vec3 axis, float cosine) {
    vec3 offset = (cell.low + cell.high) / 2 - apex;
    float along = dot(offset, axis);
    float aside = length(offset - along * axis);
    float outside = cosine * aside - sqrt(max(1 - cosine * cosine, 0)) * along;
    return outside <= distance(cell.low, cell.high) / 2;
}

bool reaches(Cell cell, uint lamp) {
    mat3 axes = mat3(frame.right.xyz, -frame.up.xyz, frame.forward.xyz);
    vec3 center = lamps[lamp].position.xyz * axes;
    float range = lamps[lamp].position.w;
    vec4 outside = (cell.bases + cell.slopes * center.z - center.xyxy) * vec4(1, 1, -1, -1) *
                   inversesqrt(1 + cell.slopes * cell.slopes);
    if (any(greaterThan(outside, vec4(range))) ||
        distance(center, clamp(center, cell.low, cell.high)) > range) {
        return range < 0;
    }
    vec4 direction = lamps[lamp].direction;
    return direction.w == 0 ||
           cone_reaches(cell, center, direction.xyz * axes, -lamps[lamp].color.w / direction.w);
}

void main() {
    uint cell_count = lighting.columns * lighting.rows * lighting.slices;
    uint index = invocation_index() % cell_count;
    uint group = invocation_index() / cell_count;
    if (group >= lighting.lamp_groups) {
        return;
    }
    Cell cell = find_cell(index);
    uint first = index * lighting.cluster_words;
    uint end = min((group + 1) * LAMPS_IN_GROUP, lighting.lamp_count);
    uint words = 0;
    for (uint word = group * 32; word * 32 < end; word++) {
        uint bits = 0;
        for (uint lamp = word * 32; lamp < min(word * 32 + 32, end); lamp++) {
            bits |= uint(reaches(cell, lamp)) << (lamp % 32);
        }
        if (bits != 0) {
            clusters[first + lighting.lamp_groups + word] = bits;
            words |= 1u << (word % 32);
        }
    }
    clusters[first + group] = words;
}
