#include "editor/node_icon.h"

#include "edit/hud.h"
#include "hud/presets.h"
#include "prefab/shelf.h"
#include "scene/effects.h"
#include "scene/lighting.h"
#include "scene/materials.h"
#include "scene/pieces.h"

#define HUD_COLOR 0xc792eaffu

static const char *light_icon(SceneLightType type) {
    switch (type) {
    case SCENE_SPOT:
        return "spotlight-beam";
    case SCENE_DIRECTIONAL:
        return "white-balance-sunny";
    case SCENE_POINT:
        break;
    }
    return "lightbulb-outline";
}

static NodeIcon instance_icon(const OrrWorld *world, OrrEntity node) {
    const ScenePrefabInstance *instance = orr_entity_get(world, node, SCENE_PREFAB_INSTANCE);
    const ScenePrefabSource *source =
        orr_entity_get(world, prefab_source_of(world, node), SCENE_PREFAB_SOURCE);
    UiColor color = instance->lost ? UI_COLOR_WARNING : UI_COLOR_ACCENT;
    return (NodeIcon){"package", source && source->problem ? UI_COLOR_ERROR : color};
}

NodeIcon editor_node_icon(const OrrWorld *world, OrrEntity node, bool is_joint) {
    const SceneLight *light = orr_entity_get(world, node, SCENE_LIGHT);
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    if (prefab_original_of(world, node).index) {
        return instance_icon(world, node);
    }
    if (edit_hud_is_node(world, node)) {
        return (NodeIcon){hud_preset_info(edit_hud_preset_of(world, node))->icon, HUD_COLOR};
    }
    OrrComponent piece = scene_piece_of(world, node);
    if (piece) {
        return editor_kind_icon(orr_registry_get(orr_world_registry(world), piece)->icon,
                                scene_piece_color(world, piece));
    }
    if (orr_entity_get(world, node, SCENE_CAMERA)) {
        return (NodeIcon){"video", UI_COLOR_SUCCESS};
    }
    if (light) {
        return (NodeIcon){light_icon(light->type), UI_COLOR_WARNING};
    }
    for (OrrComponent each = SCENE_WATER; each <= SCENE_PARTICLES; each++) {
        if (orr_entity_get(world, node, each)) {
            return (NodeIcon){orr_registry_get(orr_world_registry(world), each)->icon,
                              UI_COLOR_ACCENT};
        }
    }
    if (mesh) {
        const char *name = orr_entity_alive(world, mesh->skin) ? "human" : "cube-outline";
        return (NodeIcon){orr_entity_get(world, node, SCENE_INSTANCING) ? "apps" : name,
                          ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WHITE, 0.4f)};
    }
    for (OrrComponent each = SCENE_SKY; each <= SCENE_REFLECTION_PROBE; each++) {
        if (orr_entity_get(world, node, each)) {
            return (NodeIcon){orr_registry_get(orr_world_registry(world), each)->icon,
                              UI_COLOR_WARNING};
        }
    }
    if (orr_entity_get(world, node, SCENE_DECAL)) {
        return (NodeIcon){"sticker", UI_COLOR_ACCENT};
    }
    if (orr_entity_get(world, node, SCENE_TERRAIN)) {
        return (NodeIcon){"terrain", UI_COLOR_SUCCESS};
    }
    if (is_joint) {
        return (NodeIcon){"bone", UI_COLOR_TEXT_DIM};
    }
    const char *name = orr_entity_child_count(world, node) ? "folder-outline" : "crosshairs";
    return (NodeIcon){name, UI_COLOR_TEXT_DIM};
}

NodeIcon editor_kind_icon(const char *name, uint32_t rgb) {
    return (NodeIcon){name && ui_icon_exists(name) ? name : EDITOR_NO_ICON, rgb << 8 | 0xff};
}
