layout(binding = BIND_MATERIAL) uniform Material { ShaderMaterial material; };

// Where a map is read, given both UV sets.
vec2 map_uv(int map, vec4 uvs) {
    vec4 u = material.uv_rows[2 * map];
    vec4 v = material.uv_rows[2 * map + 1];
    vec3 uv = vec3(mix(uvs.xy, uvs.zw, bvec2(u.w)), 1);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
