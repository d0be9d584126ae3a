/// Makes parts the same as what they mirror, in place: what is already right isn't touched, and
/// a part that stays keeps its handle.
#pragma once

#include "base/map.h"
#include "prefab/shelf.h"

/// Whether the component is one that a part takes from its original, and may override.
bool prefab_component_mirrors(const OrrWorld *world, OrrComponent component);
/// What a reference in an instance's original stands for in the instance.
OrrEntity prefab_counterpart(const OrrWorld *world, OrrEntity instance, OrrEntity target);

/// Fills a source from the world of its file, which has no instances. `keys` is by entity index.
void prefab_mirror_source(OrrWorld *world, OrrEntity source, const OrrWorld *from, const Map *keys);
/// Takes away an instance's overrides. Nodes that were added go to the end of the nearest
/// ancestor that is no part, which is where a file has them.
void prefab_mirror_instance(OrrWorld *world, OrrEntity instance);
/// Moves the added nodes below a part to the end of its instance, and destroys the rest.
void prefab_destroy_part(OrrWorld *world, OrrEntity part);
/// The entity after `each` in a walk of an instance that stays out of other instances.
OrrEntity prefab_walk(const OrrWorld *world, OrrEntity each, OrrEntity instance);
