#version 450
// Skins one part for each of a list of instances, into their seats.
#include "render/compute.glsl"

layout(push_constant) uniform Constants { ShaderSkinning skinning; };
#define DEFORM_LAYOUT skinning.deform
#include "render/deform.glsl"

layout(binding = BIND_SKIN_SOURCE) readonly buffer Source { uint source[]; };
layout(binding = BIND_SKIN_MOVED) readonly buffer Moved { uint moved[]; };
layout(binding = BIND_SKIN_RESULT) writeonly buffer Result { uvec4 result[]; };

const uint VERTEX_WORDS = 13; // Of a RenderVertex.

vec3 direction_at(uint word) {
    return vec3(unpackSnorm2x16(source[word]), unpackSnorm2x16(source[word + 1]).x);
}

void main() {
    uint number = invocation_index();
    if (number >= skinning.count) {
        return;
    }
    uint slot = moved[number / skinning.deform.vertex_count];
    uint index = number % skinning.deform.vertex_count;
    uint word = skinning.first_word + index * VERTEX_WORDS;
    vec3 position = uintBitsToFloat(uvec3(source[word], source[word + 1], source[word + 2]));
    Vertex vertex = Vertex(position, direction_at(word + 3), direction_at(word + 5));
    mat3x4 rows = deform_vertex(vertex, slot, index);

    mat3 turn = mat3(rows);
    mat3 cofactors = cofactors_of(turn);
    float handedness = dot(turn[0], cofactors[0]) < 0 ? -1 : 1;
    float scale = sqrt((dot(turn[0], turn[0]) + dot(turn[1], turn[1]) + dot(turn[2], turn[2])) / 3);
    vec3 normal = unit_or_zero(vertex.normal * cofactors) * handedness;
    vec3 tangent = unit_or_zero(vertex.tangent * turn);

    uint place = skinned_place(slot, index);
    result[place] = floatBitsToUint(vec4(vec4(vertex.position, 1) * rows, scale * handedness));
    result[place + 1] = uvec4(packSnorm2x16(normal.xy), packSnorm2x16(tangent.xy),
                              packSnorm2x16(vec2(normal.z, tangent.z)), 0);
}
