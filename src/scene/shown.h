/// Whether a node is drawn.
#pragma once

#include "scene/components.h"

#include <orrery/world.h>

/// As of the last update of transforms. False for what isn't a node.
static inline bool scene_is_shown(const OrrWorld *world, OrrEntity node) {
    const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
    return shown && shown->shown;
}
