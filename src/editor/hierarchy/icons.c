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

NodeIcon editor_hierarchy_icon(const Panel *panel, OrrEntity entity) {
    const Hierarchy *hierarchy = panel->state;
    return editor_node_icon(panel->world, entity,
                            base_map_find(&hierarchy->joints, world_entity_key(entity)));
}
