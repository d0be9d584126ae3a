/// Handles and stable ids: which indices are in use, and by whom.
#include "world/store.h"

/// Ids mostly come in runs of consecutive numbers. Unlike a good hash, this sends a run to
/// neighbouring buckets, so loading a scene fills the table in order and misses no cache.
static uint32_t *bucket_of(const OrrWorld *world, OrrId id) {
    uint64_t run = ((id >> 16) * 0x9e3779b97f4a7c15u) >> 32;
    return &world->id_buckets[(run + id) & (world->capacity - 1)];
}

static void file_id(OrrWorld *world, uint32_t index) {
    uint32_t *bucket = bucket_of(world, world->ids[index]);
    world->id_chains[index] = *bucket;
    *bucket = index;
}

void world_reserve(OrrWorld *world, size_t count) {
    size_t capacity = BASE_MAX(world->capacity, 64);
    while (capacity <= world->entity_count + count) {
        capacity *= 2;
    }
    if (capacity == world->capacity) {
        return;
    }
    BASE_ASSERT(capacity <= UINT32_MAX);
    world->capacity = (uint32_t)capacity;
    world->slots = base_realloc(MEMORY_WORLD, world->slots, capacity * sizeof(Slot));
    Links *links = base_alloc(MEMORY_WORLD, capacity * sizeof(Links));
    if (world->link_limit) {
        memcpy(links, world->links, world->link_limit * sizeof(Links));
    }
    base_free(world->links);
    world->links = links;
    world->ids = base_realloc(MEMORY_WORLD, world->ids, capacity * sizeof(OrrId));
    world->id_chains = base_realloc(MEMORY_WORLD, world->id_chains, capacity * sizeof(uint32_t));
    base_free(world->id_buckets);
    world->id_buckets = base_alloc(MEMORY_WORLD, capacity * sizeof(uint32_t));
    for (uint32_t index = 1; index < world->limit; index++) {
        if (world->slots[index].generation) {
            file_id(world, index);
        }
    }
}

static inline uint32_t take_index(OrrWorld *world, uint32_t wanted) {
    uint32_t index = wanted ? wanted : world->first_free;
    if (!index) {
        if (world->limit == world->capacity) {
            world_reserve(world, 1);
        }
        world->slots[world->limit] = (Slot){0};
        return world->limit++;
    }
    uint32_t next = world->slots[index].row;
    if (index == world->first_free) { // The first needs no previous, which saves touching it.
        world->first_free = next;
    } else {
        world->slots[world->id_chains[index]].row = next;
        world->id_chains[next] = world->id_chains[index];
    }
    return index;
}

static inline uint32_t index_of(const OrrWorld *world, OrrId id) {
    uint32_t index = *bucket_of(world, id);
    while (index && world->ids[index] != id) {
        index = world->id_chains[index];
    }
    return index;
}

static inline OrrEntity claim(OrrWorld *world, OrrEntity wanted, OrrId id) {
    while (!id || index_of(world, id)) {
        id = ++world->last_id;
    }
    OrrEntity entity = {take_index(world, wanted.index), wanted.generation};
    world_touch_place(world, entity.index);
    while (!entity.generation) {
        entity.generation = ++world->last_generation;
    }
    world->slots[entity.index] = (Slot){.generation = entity.generation};
    world->ids[entity.index] = id;
    file_id(world, entity.index);
    world->entity_count++;
    return entity;
}

OrrEntity world_slot_claim(OrrWorld *world, OrrEntity wanted, OrrId id) {
    return claim(world, wanted, id);
}

void world_slots_claim(OrrWorld *world, const OrrId *ids, size_t count, OrrEntity *entities) {
    world_reserve(world, count);
    for (size_t i = 0; i < count; i++) {
        entities[i] = claim(world, ORR_NO_ENTITY, ids ? ids[i] : 0);
    }
}

void world_slot_release(OrrWorld *world, uint32_t index) {
    uint32_t *link = bucket_of(world, world->ids[index]);
    while (*link != index) {
        link = &world->id_chains[*link];
    }
    *link = world->id_chains[index];

    if (index < world->link_limit) {
        world->links[index] = (Links){0};
    }
    world->slots[index] = (Slot){.row = world->first_free};
    world->id_chains[world->first_free] = index;
    world->first_free = index;
    world->entity_count--;
}

bool orr_entity_alive(const OrrWorld *world, OrrEntity entity) {
    return world_slot(world, entity);
}

OrrId orr_entity_id(const OrrWorld *world, OrrEntity entity) {
    return world_slot(world, entity) ? world->ids[entity.index] : 0;
}

OrrEntity orr_entity_find(const OrrWorld *world, OrrId id) {
    return world_handle(world, id ? index_of(world, id) : 0);
}

void world_prefetch(const OrrWorld *world, OrrId id, unsigned step) {
    const uint32_t *bucket = bucket_of(world, id);
    if (step == 0) {
        __builtin_prefetch(bucket);
    } else if (step == 1) {
        __builtin_prefetch(&world->ids[*bucket]);
        __builtin_prefetch(&world->slots[*bucket]);
        if (world->keyframes) {
            world_keyframes_prefetch(world->keyframes, *bucket);
        }
    } else {
        world_prefetch_row(world, world->slots[*bucket]);
    }
}

uint32_t world_index_limit(const OrrWorld *world) {
    return world->limit;
}

OrrEntity world_entity_at(const OrrWorld *world, uint32_t index) {
    bool alive = index < world->limit && world->slots[index].generation;
    return world_handle(world, alive ? index : 0);
}
