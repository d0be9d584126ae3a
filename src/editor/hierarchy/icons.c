/// Which icon stands for a node.
#include "edit/hud.h"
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

NodeIcon editor_hierarchy_icon(const Panel *panel, OrrEntity entity) {
    const Hierarchy *hierarchy = panel->state;
    uint32_t number = inspect_archetype_of(hierarchy->model, entity);
    const InspectArchetype *archetype = number ? inspect_archetype(hierarchy->model, number) : NULL;
    bool has_own = edit_hud_is_node(panel->world, entity) ||
                   orr_entity_get(panel->world, entity, SCENE_MESH) ||
                   orr_entity_get(panel->world, entity, SCENE_LIGHT) ||
                   orr_entity_get(panel->world, entity, SCENE_CAMERA) ||
                   orr_entity_get(panel->world, entity, SCENE_PREFAB_INSTANCE);
    if (archetype && (archetype->declared || (!has_own && archetype->set->feature_count))) {
        return editor_kind_icon(archetype->icon, archetype->color);
    }
    return editor_node_icon(panel->world, entity,
                            base_map_find(&hierarchy->joints, world_entity_key(entity)));
}
