#version 450
// Each invocation tests 32 lights against one cell of the view, and writes a bit for each.
#include "render/compute.glsl"

layout(binding = BIND_LIGHTS) readonly buffer Lights { ShaderLight lights[]; };
layout(binding = BIND_CLUSTERS) writeonly buffer Clusters { uint clusters[]; };

void main() {
    uint cluster = invocation_index() % CLUSTER_COUNT;
    uint word = invocation_index() / CLUSTER_COUNT;
    if (word >= frame.light_words) {
        return;
    }
    vec2 tile = vec2(cluster % CLUSTERS_X, cluster / CLUSTERS_X % CLUSTERS_Y);
    uint slice = cluster / (CLUSTERS_X * CLUSTERS_Y);
    const float endless = 1e15;
    float near = slice > 0 ? slice_start(slice) : (frame.eye.w - 1) * endless;
    float far = slice + 1 < CLUSTERS_Z ? slice_start(slice + 1) : endless;
    vec2 from = tile / vec2(CLUSTERS_X, CLUSTERS_Y) * 2 - 1;
    vec2 to = (tile + 1) / vec2(CLUSTERS_X, CLUSTERS_Y) * 2 - 1;
    vec3 low = vec3(min(from * view_extent(near), from * view_extent(far)), near);
    vec3 high = vec3(max(to * view_extent(near), to * view_extent(far)), far);
    mat3 axes = mat3(frame.right.xyz, -frame.up.xyz, frame.forward.xyz);

    uint bits = 0;
    for (uint i = word * 32; i < min(word * 32 + 32, frame.light_count); i++) {
        vec4 sphere = lights[i].position;
        vec3 center = (sphere.xyz - frame.eye.xyz) * axes;
        bool reaches = sphere.w < 0 || distance(center, clamp(center, low, high)) < sphere.w;
        bits |= uint(reaches && i != frame.sun_light) << (i % 32);
    }
    clusters[cluster * frame.light_words + word] = bits;
}
