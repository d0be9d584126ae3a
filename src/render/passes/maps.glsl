// The maps of a material, each read once.

layout(binding = BIND_MAPS + 0) uniform sampler2D slot_0;
layout(binding = BIND_MAPS + 1) uniform sampler2D slot_1;
layout(binding = BIND_MAPS + 2) uniform sampler2D slot_2;
layout(binding = BIND_MAPS + 3) uniform sampler2D slot_3;
layout(binding = BIND_MAPS + 4) uniform sampler2D slot_4;
layout(binding = BIND_MAPS + 5) uniform sampler2D slot_5;
layout(binding = BIND_MAPS + 6) uniform sampler2D slot_6;
layout(binding = BIND_MAPS + 7) uniform sampler2D slot_7;
layout(binding = BIND_MAPS + 8) uniform sampler2D slot_8;
layout(binding = BIND_MAPS + 9) uniform sampler2D slot_9;
layout(binding = BIND_MAPS + 10) uniform sampler2D slot_10;

vec4 texels[SLOT_COUNT];

// Parallax makes UVs jump at an edge, which mustn't be taken for a reason to blur.
vec4 read_slot(sampler2D image, int slot, vec4 seen, vec4 uvs) {
    vec2 uv = map_uv(slot, uvs);
    return FEATURE(FEATURE_PARALLAX) ? textureGrad(image, map_uv(slot, seen), dFdx(uv), dFdy(uv))
                                     : texture(image, uv);
}

#define READ_SLOT(image, slot)                                                                     \
    if ((slot) < bitCount(map_bits)) {                                                             \
        texels[slot] = read_slot(image, slot, seen, uvs);                                          \
    }

// `seen` is where parallax has moved the mesh's `uvs` to.
void read_maps(vec4 seen, vec4 uvs) {
    READ_SLOT(slot_0, 0)
    READ_SLOT(slot_1, 1)
    READ_SLOT(slot_2, 2)
    READ_SLOT(slot_3, 3)
    READ_SLOT(slot_4, 4)
    READ_SLOT(slot_5, 5)
    READ_SLOT(slot_6, 6)
    READ_SLOT(slot_7, 7)
    READ_SLOT(slot_8, 8)
    READ_SLOT(slot_9, 9)
    READ_SLOT(slot_10, 10)
}

#define SLOT_OF(map) bitCount(map_bits & (MAP_BIT(map) - 1u))
// White if the material lacks the map.
#define TEXEL(map) (HAS_MAP(map) ? texels[SLOT_OF(map)] : vec4(1))

// The UVs at which a line of sight meets the heights, by parallax occlusion mapping. It works from
// the pixel's derivatives, so it needs no tangents and moves both sets whatever their layout.
vec4 follow_heights(vec4 uvs, vec3 from_eye, vec3 to_eye, vec3 facing) {
    const int STEPS = 24;
    float rise = dot(to_eye, facing);
    vec3 slide = (facing * rise - to_eye) * material.parallax_depth / max(rise, 0.1);
    vec3 right = dFdx(from_eye), down = dFdy(from_eye);
    vec3 face = cross(right, down);
    float scale = inversesqrt(max(dot(face, face), 1e-36));
    face *= scale;
    vec2 pixels = vec2(dot(cross(slide, down), face), dot(cross(right, slide), face)) * scale;
    vec4 to_floor = pixels.x * dFdx(uvs) + pixels.y * dFdy(uvs);

    vec2 top = map_uv(SLOT_HEIGHT, uvs), bottom = map_uv(SLOT_HEIGHT, uvs + to_floor);
    float level = textureQueryLod(slot_10, top).x;
    float depth = 0, gap = 1 - textureLod(slot_10, top, level).r, last_gap = 1;
    for (int i = 0; i < STEPS && gap > 0; i++) {
        depth += 1.0 / STEPS;
        last_gap = gap;
        gap = 1 - textureLod(slot_10, mix(top, bottom, depth), level).r - depth;
    }
    // Between the last two steps, the heights are taken to be a straight line.
    return uvs + to_floor * max(depth + gap / max(last_gap - gap, 1e-6) / STEPS, 0);
}
