#include "scene/level.h"

#include "scene/brush.h"
#include "scene/effects.h"
#include "scene/keys.h"
#include "scene/pieces.h"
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

void scene_level_add(OrrRegistry *registry, OrrComponent first, const OrrComponentDesc *descs,
                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        OrrError error = {"it is out of order"};
        if (world_registry_add(registry, &descs[i], &error) != first + i) {
            base_panic("%s: %s", descs[i].name, error.message);
        }
    }
}

void scene_level_register(OrrRegistry *registry) {
    scene_level_add(registry, SCENE_GENERATED, &generated, 1);
    scene_keys_register(registry);

    // Brushes
    scene_brush_register(registry);

    // Terrain
    scene_terrain_register(registry);

    // Zones and gameplay pieces
    scene_pieces_register(registry);

    // Water, billboards and particles
    scene_effects_register(registry);

    BASE_ASSERT(world_registry_count(registry) + 1 == SCENE_LEVEL_END);
}
