/// From nodes to the skins, channels and other ORR_COMPONENT_DEPENDENT entities that refer to them.
#pragma once

#include "world/world.h"

typedef struct EditDependents EditDependents;

EditDependents *edit_dependents_create(OrrWorld *world);
void edit_dependents_destroy(EditDependents *dependents);

/// Fills `found`, in tree order, with the dependents of anything at or below `roots`.
void edit_dependents_find(EditDependents *dependents, const EntityArray *roots, EntityArray *found);
/// Appends what an entity refers to through its dependent components.
void edit_dependent_targets(const OrrWorld *world, OrrEntity entity, EntityArray *targets);
