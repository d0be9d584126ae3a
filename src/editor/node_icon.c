#include "editor/node_icon.h"

#include "scene/components.h"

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

NodeIcon editor_node_icon(const OrrWorld *world, OrrEntity node, bool is_joint) {
    const SceneLight *light = orr_entity_get(world, node, SCENE_LIGHT);
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    if (orr_entity_get(world, node, SCENE_CAMERA)) {
        return (NodeIcon){"video", UI_COLOR_SUCCESS};
    }
    if (light) {
        return (NodeIcon){light_icon(light->type), UI_COLOR_WARNING};
    }
    if (mesh) {
        const char *name = orr_entity_alive(world, mesh->skin) ? "human" : "cube-outline";
        return (NodeIcon){orr_entity_get(world, node, SCENE_INSTANCING) ? "apps" : name,
                          ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WHITE, 0.4f)};
    }
    if (is_joint) {
        return (NodeIcon){"bone", UI_COLOR_TEXT_DIM};
    }
    const char *name = orr_entity_child_count(world, node) ? "folder-outline" : "crosshairs";
    return (NodeIcon){name, UI_COLOR_TEXT_DIM};
}
