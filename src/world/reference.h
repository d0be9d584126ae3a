/// Finding and rewriting the entity references in an entity's components.
#pragma once

#include "world/world.h"

/// Whether the component has an ORR_ENTITY field.
bool world_component_refers(const OrrComponentDesc *component);

/// Appends what one component of `entity` refers to, the dead included.
void world_component_references(const OrrWorld *world, OrrEntity entity, OrrComponent component,
                                EntityArray *targets);
/// The same for all of its components.
void world_entity_references(const OrrWorld *world, OrrEntity entity, EntityArray *targets);

/// Appends every entity that has the component.
void world_collect(OrrWorld *world, OrrComponent component, EntityArray *entities);

/// Gives what should stand in place of `target`. It may create entities.
typedef OrrEntity WorldRemap(void *user, OrrEntity target);

/// Passes each of the entity's references through `remap`, and writes those that change.
void world_remap_references(OrrWorld *world, OrrEntity entity, WorldRemap *remap, void *user);
