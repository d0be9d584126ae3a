/// Which icon stands for a node.
#include "editor/hierarchy/hierarchy.h"
#include "scene/library.h"

void editor_hierarchy_update_joints(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    const OrrWorld *world = panel->world;
    if (!world_watch_take(hierarchy->skins).count) {
        return;
    }
    base_map_free(&hierarchy->joints);
    for (OrrEntity each = orr_entity_first_child(world, scene_library(world, SCENE_SKINS));
         each.index; each = orr_entity_next_sibling(world, each)) {
        const SceneSkin *skin = orr_entity_get(world, each, SCENE_SKIN);
        const OrrBlob *list = skin ? skin->joints : NULL;
        const OrrEntity *joints = orr_blob_data(list);
        for (size_t i = 0; i < orr_blob_size(list) / sizeof *joints; i++) {
            if (joints[i].index) {
                base_map_put(&hierarchy->joints, world_entity_key(joints[i]), true);
            }
        }
    }
}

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

NodeIcon editor_hierarchy_icon(const Panel *panel, OrrEntity entity) {
    const Hierarchy *hierarchy = panel->state;
    const OrrWorld *world = panel->world;
    const SceneLight *light = orr_entity_get(world, entity, SCENE_LIGHT);
    const SceneMesh *mesh = orr_entity_get(world, entity, SCENE_MESH);
    if (orr_entity_get(world, entity, SCENE_CAMERA)) {
        return (NodeIcon){"video", UI_COLOR_SUCCESS};
    }
    if (light) {
        return (NodeIcon){light_icon(light->type), UI_COLOR_WARNING};
    }
    if (mesh) {
        const char *name = orr_entity_alive(world, mesh->skin) ? "human" : "cube-outline";
        return (NodeIcon){orr_entity_get(world, entity, SCENE_INSTANCING) ? "apps" : name,
                          ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WHITE, 0.4f)};
    }
    if (base_map_find(&hierarchy->joints, world_entity_key(entity))) {
        return (NodeIcon){"bone", UI_COLOR_TEXT_DIM};
    }
    const char *name = orr_entity_child_count(world, entity) ? "folder-outline" : "crosshairs";
    return (NodeIcon){name, UI_COLOR_TEXT_DIM};
}
