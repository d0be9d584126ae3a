/// What the engine may ask of a registry, beyond the public API.
#pragma once

#include <orrery/schema.h>

/// Grows when a component is added or migrated, and when the archetypes change.
uint32_t world_registry_revision(const OrrRegistry *registry);

/// The archetypes that the game's code declares, as a JSON array that inspect/ reads, or zero.
/// They are kept here so that they go wherever the game's schemas do.
OrrName world_registry_archetypes(const OrrRegistry *registry);
void world_registry_set_archetypes(OrrRegistry *registry, OrrName json);
