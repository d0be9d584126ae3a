#include "editor/material/groups.h"

#define ALL_THREE(use) use, use, use
#define NORMALS(of) of " X", of " Y", of " Z"
#define LOBE .lit = true, .physical = true

const char material_opacity[] = "Opacity";

const MaterialGroup material_groups[] = {
    {"Base Color",
     SCENE_MATERIAL,
     {{"base_color", "Color"}},
     {{"base_color_map", "Texture", {ALL_THREE("Color"), material_opacity}}}},
    {"Metal and Roughness",
     SCENE_MATERIAL,
     {{"metallic"}, {"roughness"}},
     {{"metallic_roughness_map", "Texture", {NULL, "Roughness", "Metallic"}}},
     LOBE},
    {"Normal", SCENE_MATERIAL,
     .maps = {{"normal_map", "Texture", {NORMALS("Normal")}, {"normal_scale", "Strength"}}},
     .lit = true},
    {"Occlusion", SCENE_MATERIAL,
     .maps = {{"occlusion_map", "Texture", {"Occlusion"}, {"occlusion_strength", "Strength"}}},
     .lit = true},
    {"Emission",
     SCENE_MATERIAL,
     {{"emissive", "Color"}, {"emissive_strength", "Strength"}},
     {{"emissive_map", "Texture", {ALL_THREE("Emission")}}},
     .lit = true,
     .optional = true},
    {"Surface", SCENE_MATERIAL, {{"alpha_mode"}, {"alpha_cutoff"}, {"double_sided"}, {"unlit"}}},

    {"Clearcoat",
     SCENE_CLEARCOAT,
     {{"weight"}, {"roughness"}},
     {{"map", "Weight Map", {"Clearcoat"}},
      {"roughness_map", "Roughness Map", {NULL, "Coat Roughness"}},
      {"normal_map", "Normal Map", {NORMALS("Coat Normal")}, {"normal_scale", "Strength"}}},
     LOBE},
    {"Sheen",
     SCENE_SHEEN,
     {{"color"}, {"roughness"}},
     {{"color_map", "Color Map", {ALL_THREE("Sheen")}},
      {"roughness_map", "Roughness Map", {[3] = "Sheen Roughness"}}},
     LOBE},
    {"Specular",
     SCENE_SPECULAR,
     {{"weight"}, {"color"}},
     {{"map", "Weight Map", {[3] = "Specular"}},
      {"color_map", "Color Map", {ALL_THREE("Specular Color")}}},
     LOBE},
    {"Index of Refraction", SCENE_IOR, {{"index"}}, LOBE},
    {"Transmission",
     SCENE_TRANSMISSION,
     {{"weight"}},
     {{"map", "Weight Map", {"Transmission"}}},
     LOBE},
    {"Volume",
     SCENE_VOLUME,
     {{"thickness"}, {"color"}, {"distance"}},
     {{"thickness_map", "Thickness Map", {NULL, "Thickness"}}},
     LOBE},
    {"Dispersion", SCENE_DISPERSION, {{"strength"}}, LOBE},
    {"Anisotropy",
     SCENE_ANISOTROPY,
     {{"strength"}, {"rotation"}},
     {{"map", "Texture", {"Direction X", "Direction Y", "Anisotropy"}}},
     LOBE},
    {"Iridescence",
     SCENE_IRIDESCENCE,
     {{"weight"}, {"ior"}, {"thinnest"}, {"thickest"}},
     {{"map", "Weight Map", {"Iridescence"}},
      {"thickness_map", "Thickness Map", {NULL, "Film Thickness"}}},
     LOBE},
    {"Diffuse Transmission",
     SCENE_DIFFUSE_TRANSMISSION,
     {{"weight"}, {"color"}},
     {{"map", "Weight Map", {[3] = "Diffuse Transmission"}},
      {"color_map", "Color Map", {ALL_THREE("Transmitted Color")}}},
     LOBE},
    {"Parallax", SCENE_PARALLAX, {{"depth"}}, {{"height_map", "Height Map", {"Height"}}}},
    {"Phong", SCENE_PHONG, {{"specular"}, {"shininess"}}, .lit = true},
    {"Shader", SCENE_SHADER, {{"file"}}},
    {0},
};

const char *material_group_idleness(const OrrWorld *world, OrrEntity material,
                                    const MaterialGroup *group) {
    const SceneMaterial *base = orr_entity_get(world, material, SCENE_MATERIAL);
    if (group->lit && base->unlit) {
        return "An unlit material ignores this.";
    }
    if (group->physical && orr_entity_get(world, material, SCENE_PHONG)) {
        return "A Phong material ignores this.";
    }
    bool glass = orr_entity_get(world, material, SCENE_TRANSMISSION);
    bool leaf = orr_entity_get(world, material, SCENE_DIFFUSE_TRANSMISSION);
    if (group->component == SCENE_VOLUME && !glass && !leaf) {
        return "This needs Transmission or Diffuse Transmission.";
    }
    if (group->component == SCENE_DISPERSION &&
        !(glass && orr_entity_get(world, material, SCENE_VOLUME))) {
        return "This needs Transmission and Volume.";
    }
    bool passes_light =
        group->component == SCENE_TRANSMISSION || group->component == SCENE_DIFFUSE_TRANSMISSION;
    bool is_all_metal =
        base->metallic >= 1 && !orr_entity_alive(world, base->metallic_roughness_map.texture);
    return passes_light && is_all_metal ? "Metal lets no light in, so lower Metallic." : NULL;
}
