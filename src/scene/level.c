#include "scene/level.h"

#include "scene/brush.h"
#include "scene/effects.h"
#include "scene/keys.h"
#include "scene/pieces.h"
#include "scene/schema.h"
#include "scene/terrain.h"

static const OrrField generated_fields[] = {
    ORR_FIELD(SceneGenerated, source, ORR_ENTITY),
    ORR_FIELD(SceneGenerated, slot, ORR_U32),
    ORR_FIELD(SceneGenerated, stamp_low, ORR_U32, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneGenerated, stamp_high, ORR_U32, .hint = ORR_HINT_DATA),
};

static const OrrComponentDesc generated = {
    "generated",
    ORR_FIELDS(SceneGenerated, generated_fields),
    .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN,
    .icon = "auto-fix",
    .group = "Level",
};

void scene_level_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_GENERATED, &generated, 1);
    scene_keys_register(registry);
    scene_brush_register(registry);
    scene_terrain_register(registry);
    scene_pieces_register(registry);
    scene_effects_register(registry);

    BASE_ASSERT(world_registry_count(registry) + 1 == SCENE_LEVEL_END);
}
