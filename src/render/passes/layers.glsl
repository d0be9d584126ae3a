// From a fragment and its material's layers to a Surface.

// A direction from a normal map. `axes` are its +X and +Y, from the viewer's side.
vec3 bumped(vec3 texel, float scale, float lacks_z, mat2x3 axes, vec3 facing) {
    vec3 bump = texel * 2 - 1;
    bump.z = mix(bump.z, sqrt(max(1 - dot(bump.xy, bump.xy), 0)), lacks_z);
    return normalize(axes * bump.xy * scale + facing * max(bump.z, 1e-3));
}

void set_phong(inout Surface surface, Fragment fragment) {
    surface.specular = material.specular;
    surface.diffuse = fragment.color * (1 - largest(material.specular.rgb));
    // That of the GGX lobe which is as wide.
    surface.roughness = sqrt(sqrt(2 / (material.specular.w + 2)));
}

void set_reflection(inout Surface surface, Fragment fragment) {
    float weight = material.specular.w * TEXEL(MAP_SPECULAR).a;
    vec3 head_on = min(material.specular.rgb * TEXEL(MAP_SPECULAR_COLOR).rgb, 1) * weight;
    surface.roughness = clamp(fragment.roughness, LEAST_ROUGHNESS, 1);
    surface.specular = mix(vec4(head_on, weight), vec4(fragment.color, 1), fragment.metallic);
    surface.dielectric = vec2(largest(head_on), weight);

    if (FEATURE(FEATURE_ANISOTROPY)) {
        vec3 texel = HAS_MAP(MAP_ANISOTROPY) ? TEXEL(MAP_ANISOTROPY).rgb : vec3(1, 0.5, 1);
        vec2 turn = material.anisotropy.xy;
        vec2 way = mat2(turn, -turn.y, turn.x) * (texel.xy * 2 - 1 + vec2(1e-6, 0));
        vec3 stretch = way.x * fragment.tangent + way.y * fragment.bitangent;
        surface.stretch = unit(stretch - surface.normal * dot(surface.normal, stretch));
        // A mesh with neither tangents nor UVs has no direction to stretch in.
        bool lost = dot(surface.stretch, surface.stretch) < 0.5;
        vec3 any_way = unit(cross(surface.normal, vec3(0.01, 1, 0.02)));
        surface.stretch = lost ? any_way : surface.stretch;
        surface.anisotropy = material.anisotropy.z * texel.b;
    }
    if (FEATURE(FEATURE_FILM)) {
        float thickness =
            mix(material.film_thinnest, material.film_thickest, TEXEL(MAP_FILM_THICKNESS).g);
        surface.film = material.film * TEXEL(MAP_FILM).r * float(thickness > 0);
        surface.film_reflectance = film_reflectance(material.film_ior, thickness,
            surface.specular.rgb, cosine_between(surface.normal, surface.to_eye));
    }
}

// Shares out the light that gets below the reflection.
void set_body(inout Surface surface, Fragment fragment, float thickness) {
    vec3 unabsorbed = FEATURE(FEATURE_VOLUME) ? exp2(material.volume.rgb * thickness) : vec3(1);
    float left = 1 - fragment.metallic;
    if (FEATURE(FEATURE_TRANSMISSION)) {
        float share = material.transmission * TEXEL(MAP_TRANSMISSION).r;
        surface.transmitted = left * share * fragment.color * unabsorbed;
        left *= 1 - share;
    }
    if (FEATURE(FEATURE_TRANSLUCENCY)) {
        float share = material.translucency.w * TEXEL(MAP_TRANSLUCENCY).a;
        surface.translucent = left * share * material.translucency.rgb *
                              TEXEL(MAP_TRANSLUCENCY_COLOR).rgb * unabsorbed;
        left *= 1 - share;
    }
    surface.diffuse = left * fragment.color;
}

void set_coatings(inout Surface surface, Fragment fragment) {
    if (FEATURE(FEATURE_SHEEN)) {
        surface.sheen = material.sheen.rgb * TEXEL(MAP_SHEEN_COLOR).rgb;
        surface.sheen_roughness = max(material.sheen.w * TEXEL(MAP_SHEEN_ROUGHNESS).a, 0.07);
    }
    if (FEATURE(FEATURE_COAT)) {
        surface.coat = material.coat * TEXEL(MAP_COAT).r;
        surface.coat_roughness =
            max(material.coat_roughness * TEXEL(MAP_COAT_ROUGHNESS).g, LEAST_ROUGHNESS);
        surface.coat_normal = fragment.facing;
        if (HAS_MAP(MAP_COAT_NORMAL)) {
            surface.coat_normal = bumped(TEXEL(MAP_COAT_NORMAL).xyz, material.coat_normal_scale,
                material.coat_lacks_z, mat2x3(fragment.tangent, fragment.bitangent),
                fragment.facing);
        }
    }
}

Surface surface_of(Fragment fragment, vec3 from_eye, float thickness) {
    Surface surface;
    surface.from_eye = from_eye;
    surface.to_eye = fragment.to_eye;
    surface.normal = fragment.normal;
    surface.facing = fragment.facing;
    if (FEATURE(FEATURE_PHONG)) {
        set_phong(surface, fragment);
    } else {
        set_reflection(surface, fragment);
        set_body(surface, fragment, thickness);
        set_coatings(surface, fragment);
    }
    return surface;
}
