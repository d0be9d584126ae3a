#version 450
#include "render/passes/vertex.glsl"

layout(location = 5) in vec4 in_normal;
layout(location = 6) in vec4 in_tangent;

layout(location = 0) out vec3 from_eye; // Small near the camera, where precision shows.
layout(location = 1) out vec4 normal;  // w is the scale in that direction.
layout(location = 2) out vec4 tangent;
layout(location = 3) out vec4 uvs;
layout(location = 4) out vec4 color;

void main() {
    Vertex vertex = Vertex(in_position, in_normal.xyz, in_tangent.xyz);
    mat3 rows = mat3(place(vertex));
    mat3 cofactors = cofactors_of(rows);
    float handedness = dot(rows[0], cofactors[0]) < 0 ? -1 : 1;

    from_eye = vertex.position - frame.eye.xyz;
    normal = vec4(unit_or_zero(vertex.normal * cofactors) * handedness, 1);
    if (FEATURE(FEATURE_VOLUME)) {
        float volume = abs(dot(rows[0], cofactors[0]));
        float area = length(unit_or_zero(vertex.normal) * cofactors);
        normal.w = area > 0 ? volume / area : pow(volume, 1.0 / 3);
    }
    tangent = vec4(unit_or_zero(vertex.tangent * rows), in_tangent.w * handedness);
    uvs = vec4(in_uv0, in_uv1);
    vec3 tint = 1 - unpackUnorm4x8(instances[instance].flags >> INSTANCE_TINT_SHIFT).rgb;
    color = in_color * vec4(tint * tint, 1);
    if (HAS(VARIANT_TERRAIN)) {
        uvs = ground_uv.xyxy;
        color = ground_weights;
    }
}
