/// What the engine may ask of a registry, beyond the public API.
#pragma once

#include <orrery/schema.h>

OrrRegistry *world_registry_create(void);
void world_registry_destroy(OrrRegistry *registry);

/// Components are numbered from 1 in the order added. Returns 0 for a faulty description.
/// What the description points to must outlive the registry.
OrrComponent world_registry_add(OrrRegistry *registry, const OrrComponentDesc *desc,
                                OrrError *error);
/// The number of components, which is also the last of them.
uint32_t world_registry_count(const OrrRegistry *registry);

/// Grows when a component is added or migrated, and when the archetypes change.
uint32_t world_registry_revision(const OrrRegistry *registry);

/// The archetypes that the game's code declares, as a JSON array that inspect/ reads, or zero.
/// They are kept here so that they go wherever the game's schemas do.
OrrName world_registry_archetypes(const OrrRegistry *registry);
void world_registry_set_archetypes(OrrRegistry *registry, OrrName json);
