/// A game's components as JSON, for processes that must know them and never load its code.
#pragma once

#include "base/json.h"

#include <orrery/schema.h>

/// Appends the components from `first` on.
void link_schemas_write(const OrrRegistry *registry, OrrComponent first, Buffer *out);

typedef struct LinkSchemas {
    OrrComponentDesc *items; ///< Laid out afresh: their offsets are not the game's.
    size_t count;
    OrrName archetypes; ///< See world/registry.h.
} LinkSchemas;

/// Checks all that it reads. The result is in the arena.
bool link_schemas_read(Arena *arena, const char *text, LinkSchemas *schemas, OrrError *error);
/// Reads them, and adds those that the registry lacks. The arena must outlive it.
bool link_schemas_register(Arena *arena, const char *text, OrrRegistry *registry, OrrError *error);
/// Whether two components are described alike in every way but their layout.
bool link_schemas_same(const OrrComponentDesc *a, const OrrComponentDesc *b);

/// Where a project keeps those of its last build.
char *link_schemas_path(Arena *arena, const char *root);
