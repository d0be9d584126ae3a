/// Handles and stable ids: which indices are in use, and by whom.
#include "base/pages.h"
#include "world/store.h"

enum {
    /// Pages are asked for this many indices at a time, once a world has as many.
    POPULATED_STEP = 1 << 14,
    /// A shorter run of ids makes way for the next.
    LASTING_RUN = 4096,
    /// No world makes this many ids, as a power of two.
    NEW_ID_BITS = 48,
};

/// Ids mostly come in runs of consecutive numbers. Unlike a good hash, this sends a run to
/// neighbouring buckets, so loading a scene fills the table in order and misses no cache.
static uint32_t *bucket_of(const OrrWorld *world, OrrId id) {
    uint64_t run = ((id >> 16) * 0x9e3779b97f4a7c15u) >> 32;
    return &world->id_buckets[(run + id) & (world->capacity - 1)];
}

static inline bool fits_run(const OrrWorld *world, uint32_t index) {
    uint32_t offset = index - world->id_run.first_index;
    return offset < world->id_run.count && world->ids[index] == world->id_run.first_id + offset;
}

static inline void add_to_bucket(OrrWorld *world, uint32_t index) {
    uint32_t *bucket = bucket_of(world, world->ids[index]);
    world->id_chains[index] = *bucket;
    *bucket = index;
}

static void file_stray_id(OrrWorld *world, uint32_t index) {
    IdRun run = world->id_run;
    if (run.count >= LASTING_RUN) {
        add_to_bucket(world, index);
        return;
    }
    for (uint32_t each = run.first_index; each < run.first_index + run.count; each++) {
        if (world->slots[each].generation && fits_run(world, each)) {
            add_to_bucket(world, each);
        }
    }
    world->id_run = (IdRun){world->ids[index], index, 1};
}

static inline void file_id(OrrWorld *world, uint32_t index) {
    IdRun *run = &world->id_run;
    if (index == run->first_index + run->count && world->ids[index] == run->first_id + run->count) {
        run->count++;
    } else if (!fits_run(world, index)) {
        file_stray_id(world, index);
    }
}

/// The index that the id has if it fits the run, or else zero.
static inline uint32_t index_in_run(const OrrWorld *world, OrrId id) {
    uint64_t offset = id - world->id_run.first_id;
    return offset < world->id_run.count ? world->id_run.first_index + (uint32_t)offset : 0;
}

/// Reallocates with zeros past the `used` bytes, and doesn't touch those.
static void *widen(void *old, size_t used, size_t size) {
    void *wider = base_alloc(MEMORY_WORLD, size);
    if (used) {
        memcpy(wider, old, used);
    }
    base_free(old);
    return wider;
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
    world->links = widen(world->links, world->link_limit * sizeof(Links), capacity * sizeof(Links));
    world->link_bits = widen(world->link_bits, (world->link_limit + 63) / 64 * sizeof(LinkBits),
                             capacity / 64 * sizeof(LinkBits));
    world->ids = base_realloc(MEMORY_WORLD, world->ids, capacity * sizeof(OrrId));
    world->id_chains = base_realloc(MEMORY_WORLD, world->id_chains, capacity * sizeof(uint32_t));
    base_free(world->id_buckets);
    world->id_buckets = base_alloc(MEMORY_WORLD, capacity * sizeof(uint32_t));
    for (uint32_t index = 1; index < world->limit; index++) {
        if (!fits_run(world, index) && world->slots[index].generation) {
            add_to_bucket(world, index);
        }
    }
}

static void populate(OrrWorld *world, size_t count) {
    base_pages_populate(world->slots + world->limit, count * sizeof(Slot));
    base_pages_populate(world->ids + world->limit, count * sizeof(OrrId));
}

/// For when `limit` has reached the capacity or another step.
static void extend(OrrWorld *world) {
    world_reserve(world, 1);
    if (world->limit % POPULATED_STEP == 0) {
        populate(world, POPULATED_STEP);
    }
}

static inline uint32_t take_index(OrrWorld *world, uint32_t wanted) {
    uint32_t index = wanted ? wanted : world->first_free;
    if (!index) {
        if (world->limit == world->capacity || world->limit % POPULATED_STEP == 0) {
            extend(world);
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
    uint32_t index = index_in_run(world, id);
    if (index && world->ids[index] == id && world->slots[index].generation) {
        return index;
    }
    index = *bucket_of(world, id);
    while (index && world->ids[index] != id) {
        index = world->id_chains[index];
    }
    return index;
}

static inline OrrEntity claim(OrrWorld *world, OrrEntity wanted, OrrId id) {
    if (id && !index_of(world, id)) {
        world->may_collide |= (id - world->last_id - 1) >> NEW_ID_BITS == 0;
    } else {
        do {
            id = ++world->last_id;
        } while (world->may_collide && index_of(world, id));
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

/// Whether the next `count` entities would only lengthen the run, with nothing to check.
static bool continues_run(const OrrWorld *world, size_t count) {
    IdRun run = world->id_run;
    return run.first_index + run.count == world->limit &&
           run.first_id + run.count == world->last_id + 1 && !world->may_collide &&
           !world->first_free && !world->keyframes && count <= UINT32_MAX - world->last_generation;
}

static void lengthen_run(OrrWorld *world, uint32_t count, OrrEntity *entities) {
    OrrEntity first = {world->limit, world->last_generation + 1};
    OrrId *ids = world->ids + first.index, first_id = world->last_id + 1;
    populate(world, count);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = (OrrEntity){first.index + i, first.generation + i};
        ids[i] = first_id + i;
    }
    world->limit += count;
    world->last_generation += count;
    world->last_id += count;
    world->id_run.count += count;
    world->entity_count += count;
}

void world_slots_claim(OrrWorld *world, const OrrId *ids, size_t count, OrrEntity *entities) {
    world_reserve(world, count);
    for (size_t i = 0; i < count; i++) {
        if (!ids && continues_run(world, count - i)) {
            lengthen_run(world, (uint32_t)(count - i), entities + i);
            break;
        }
        entities[i] = claim(world, ORR_NO_ENTITY, ids ? ids[i] : 0);
    }
}

void world_slot_release(OrrWorld *world, uint32_t index) {
    if (!fits_run(world, index)) {
        uint32_t *link = bucket_of(world, world->ids[index]);
        while (*link != index) {
            link = &world->id_chains[*link];
        }
        *link = world->id_chains[index];
    }
    if (index < world->link_limit) {
        world->links[index] = (Links){0};
        world_summarise_links(world, index);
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
    const uint32_t in_run = index_in_run(world, id),
                   *index = in_run ? &in_run : bucket_of(world, id);
    if (step == 0) {
        __builtin_prefetch(index);
    } else if (step == 1) {
        __builtin_prefetch(&world->ids[*index]);
        __builtin_prefetch(&world->slots[*index]);
        if (world->keyframes) {
            world_keyframes_prefetch(world->keyframes, *index);
        }
    } else {
        world_prefetch_row(world, world->slots[*index]);
    }
}

uint32_t world_index_limit(const OrrWorld *world) {
    return world->limit;
}

OrrEntity world_entity_at(const OrrWorld *world, uint32_t index) {
    bool alive = index < world->limit && world->slots[index].generation;
    return world_handle(world, alive ? index : 0);
}
