// Decals change a fragment before it is lit.

layout(binding = BIND_DECALS) readonly buffer Decals {
    uint decal_tiles[DECAL_TILES_X * DECAL_TILES_Y * DECAL_WORDS];
    ShaderDecal decals[];
};
layout(binding = BIND_DECAL_MAPS) uniform sampler2DArray decal_maps;

vec4 decal_texel(vec2 uv, float layer, float level, vec4 absent) {
    return layer < 0 ? absent : textureLod(decal_maps, vec3(uv, layer), level);
}

// `edges` are the pixel's, since derivatives can't be taken where neighbours may go another way.
void apply_decal(inout Fragment fragment, ShaderDecal decal, vec3 from_eye, mat2x3 edges) {
    mat3x4 rows = mat3x4(decal.rows[0], decal.rows[1], decal.rows[2]);
    vec3 point = vec4(from_eye, 1) * rows;
    if (largest(abs(point)) >= 1) {
        return;
    }
    vec2 uv = point.xz * 0.5 + 0.5;
    vec2 right = (edges[0] * mat3(rows)).xz, down = (edges[1] * mat3(rows)).xz;
    float level = log2(0.5 * textureSize(decal_maps, 0).x * max(length(right), length(down)));

    vec4 color = decal.color * decal_texel(uv, decal.layers.x, level, vec4(1));
    float upright = dot(fragment.facing, unit(rows[1].xyz));
    float cover = color.a < decal.alpha_cutoff ? 0.0 : max(color.a, decal.least_alpha);
    cover *= decal.opacity * (1 - smoothstep(0.7, 1, abs(point.y))) *
             clamp((upright - decal.emissive.w) * 4 / max(1 - decal.emissive.w, 1e-4), 0, 1);

    vec3 normal = fragment.normal, emission = decal.emissive.rgb;
    vec4 mixture = vec4(1);
    if (FEATURE(FEATURE_DECAL_DETAIL)) {
        mixture = decal_texel(uv, decal.layers.z, level, vec4(1));
        emission *= decal_texel(uv, decal.layers.w, level, vec4(1)).rgb;
        if (decal.layers.y >= 0) {
            vec2 bump = textureLod(decal_maps, vec3(uv, decal.layers.y), level).xy * 2 - 1;
            vec3 tilt = bump.x * unit(rows[0].xyz) - bump.y * unit(rows[2].xyz);
            tilt -= fragment.facing * dot(fragment.facing, tilt);
            float rise = sqrt(max(1 - dot(bump, bump), 1e-6));
            normal = unit(tilt * decal.normal_scale + fragment.facing * rise);
        }
    }
    fragment.color = mix(fragment.color, color.rgb, cover);
    fragment.metallic = mix(fragment.metallic, decal.metallic * mixture.b, cover);
    fragment.roughness = mix(fragment.roughness, decal.roughness * mixture.g, cover);
    fragment.emission = mix(fragment.emission, emission, cover);
    fragment.normal = unit(mix(fragment.normal, normal, cover));
}

void apply_decals(inout Fragment fragment, vec3 from_eye) {
    const vec2 counts = vec2(DECAL_TILES_X, DECAL_TILES_Y);
    mat2x3 edges = mat2x3(dFdx(from_eye), dFdy(from_eye));
    vec2 place = gl_FragCoord.xy * vec2(frame.pixel_width, frame.pixel_height);
    uvec2 tile = uvec2(min(place * counts, counts - 1));
    uint first = (tile.x + DECAL_TILES_X * tile.y) * DECAL_WORDS;
    for (uint word = 0; word < unfolded(DECAL_WORDS, first); word++) {
        for (uint bits = decal_tiles[first + word]; bits != 0; bits &= bits - 1) {
            apply_decal(fragment, decals[word * 32 + findLSB(bits)], from_eye, edges);
        }
    }
}
