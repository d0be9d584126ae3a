/// A hash map between 64-bit numbers. Key other things by their name, hash or address.
#pragma once

#include "base/memory.h"

typedef struct MapEntry {
    uint64_t key; ///< Zero marks a free entry, so it is never a key.
    uint64_t value;
} MapEntry;

/// A zeroed map is empty and ready to use.
typedef struct Map {
    MapEntry *entries;
    size_t count;
    size_t capacity;
    MemoryTag tag;
} Map;

/// Returns NULL if the key is absent. Valid until the next put or remove.
uint64_t *base_map_find(const Map *map, uint64_t key);
void base_map_put(Map *map, uint64_t key, uint64_t value);
bool base_map_remove(Map *map, uint64_t key);
void base_map_free(Map *map);
