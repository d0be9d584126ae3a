#include "edit/effects.h"

#include "scene/effects.h"
#include "scene/library.h"
#include "scene/transform.h"

_Static_assert(EDIT_SNOW - EDIT_PARTICLES == SCENE_PRESET_SNOW, "each preset is an object");

/// Particles light nothing themselves.
static void add_firelight(OrrWorld *world, OrrEntity fire) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_LIGHT);
    SceneLight light = *(const SceneLight *)desc->defaults;
    light.type = SCENE_POINT;
    light.color[1] = 0.42f;
    light.color[2] = 0.12f;
    light.intensity = 5;
    light.range = 10;
    SceneTransform transform = SCENE_IDENTITY;
    transform.translation[1] = 0.7f;
    OrrEntity node = scene_create_node(world, fire, "Firelight");
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    orr_entity_set(world, node, SCENE_LIGHT, &light);
}

void edit_furnish_effect(OrrWorld *world, OrrEntity node, EditObject object) {
    if (object == EDIT_WATER || object == EDIT_BILLBOARD) {
        orr_entity_set(world, node, object == EDIT_WATER ? SCENE_WATER : SCENE_BILLBOARD, NULL);
        return;
    }
    scene_set_particles(world, node, (ScenePreset)(object - EDIT_PARTICLES));
    if (object == EDIT_FIRE) {
        add_firelight(world, node);
    }
}
