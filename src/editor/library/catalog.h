/// The entities of one kind whose names match a search.
#pragma once

#include "base/buffer.h"
#include "world/world.h"

/// A zeroed catalog is empty.
typedef struct LibraryCatalog {
    EntityArray entities; ///< Library objects are in their library's order.
    OrrComponent kind;
    Buffer search;
    uint64_t world_version;
} LibraryCatalog;

/// Lists the entities that have the component. Does nothing if neither they nor the world changed.
void library_catalog_update(LibraryCatalog *catalog, OrrWorld *world, OrrComponent kind,
                            const char *search);
void library_catalog_free(LibraryCatalog *catalog);

/// The library that holds entities with this component, or none.
OrrEntity library_of_kind(const OrrWorld *world, OrrComponent kind);
