/// Open addressing with linear probing. Removal shifts entries back, so there are no tombstones.
#include "base/map.h"

#include "base/hash.h"

static size_t home(const Map *map, uint64_t key) {
    return base_hash_mix(key) & (map->capacity - 1);
}

/// The key's entry, or the free one where it belongs.
static MapEntry *probe(const Map *map, uint64_t key) {
    size_t index = home(map, key);
    while (map->entries[index].key && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = BASE_MAX(old.capacity * 2, 16);
    map->entries = base_alloc(map->tag, map->capacity * sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *probe(map, old.entries[i].key) = old.entries[i];
        }
    }
    base_free(old.entries);
}

uint64_t *base_map_find(const Map *map, uint64_t key) {
    MapEntry *entry = map->count ? probe(map, key) : NULL;
    return entry && entry->key ? &entry->value : NULL;
}

void base_map_put(Map *map, uint64_t key, uint64_t value) {
    BASE_ASSERT(key != 0);
    if ((map->count + 1) * 4 > map->capacity * 3) {
        grow(map);
    }
    MapEntry *entry = probe(map, key);
    map->count += entry->key == 0;
    *entry = (MapEntry){key, value};
}

bool base_map_remove(Map *map, uint64_t key) {
    MapEntry *entry = map->count ? probe(map, key) : NULL;
    if (!entry || !entry->key) {
        return false;
    }
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t i = (hole + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        size_t strayed = (i - home(map, map->entries[i].key)) & mask;
        if (strayed >= ((i - hole) & mask)) {
            map->entries[hole] = map->entries[i];
            hole = i;
        }
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
    return true;
}

void base_map_free(Map *map) {
    base_free(map->entries);
    *map = (Map){.tag = map->tag};
}
