/// How a world is laid out. Private to this folder.
///
/// Entities with the same set of components share a table, which is a list of chunks, each with
/// an array for every component. All chunks but the last are full. What belongs to an entity
/// whatever its table (where it is, its id, its relatives) is in arrays keyed by its index.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "world/delta.h"
#include "world/watch.h"

#include <string.h>

typedef struct ComponentInfo {
    OrrComponentDesc desc;
    bool has_blobs;
} ComponentInfo;

struct OrrRegistry {
    BASE_ARRAY(ComponentInfo *) components; ///< Entry 0 is unused.
    IndexArray derived;                     ///< Those that follow from another.
    Map by_name;
    uint32_t revision;
    OrrName archetypes;
};

typedef struct Column {
    char *values;
    uint32_t size;
    uint16_t lent;  ///< The rows that a query has handed out for writing: see world_settle.
    uint16_t loops; ///< How many queries' loops are still at those rows.
} Column;

/// Kept apart from its rows, so that the chunks of a table lie in a few pages.
typedef struct Chunk {
    struct Table *table;
    OrrEntity *entities;
    uint32_t count, capacity;
    uint32_t ascending; ///< At least this many of the first rows are in order of index.
    bool has_blobs;
    void *memory;
    Column columns[];
} Chunk;

typedef BASE_ARRAY(WorldWatch *) WatchArray;

typedef struct ColumnKey {
    OrrComponent component;
    int32_t column; ///< -1 if the entry is unused.
} ColumnKey;

typedef struct Table {
    uint32_t component_count;
    uint32_t key_mask;        ///< The fewest low bits that tell its components apart.
    ColumnKey *keys;          ///< By those bits.
    OrrComponent *components; ///< Ascending, in the order of a chunk's columns.
    BASE_ARRAY(Chunk *) chunks;
    Chunk *spare; ///< An emptied chunk, kept so that churn at a boundary allocates nothing.
    BASE_ARRAY(void *) slabs;          ///< The memory of the Chunk structs.
    BASE_ARRAY(Chunk *) unused_chunks; ///< Those of them that have no rows.

    Map edges; ///< By component: the table that differs from this one by it.
    OrrComponent last_edge;
    struct Table *last_neighbour;

    WatchArray watches;      ///< Those that see one of its entities come or go.
    uint64_t watch_revision; ///< The world's, when they were listed.
} Table;

typedef struct Slot {
    Chunk *chunk;
    uint32_t row;        ///< While free: the next free index. `id_chains` has the previous.
    uint32_t generation; ///< Zero while free.
} Slot;

/// Relatives, by index. All zero for a free index.
typedef struct Links {
    uint32_t parent, first_child, last_child, previous, next;
    uint32_t child_count;
    uint64_t order; ///< Ascends along siblings, with gaps.
} Links;

/// What the links of 64 neighbouring indices say, a bit for each, so that a walk can take a family
/// that was created in order without reading them.
typedef struct LinkBits {
    uint64_t has_children;
    uint64_t adjoins; ///< Its next sibling has the next index.
} LinkBits;

/// Consecutive ids at consecutive indices. An entity that fits it is in no bucket.
typedef struct IdRun {
    OrrId first_id;
    uint32_t first_index, count;
} IdRun;

/// A column lent to a query.
typedef struct Loan {
    Chunk *chunk;
    uint32_t column;
    const char *writer;
    bool recorded;
    size_t snapshot; ///< If so, where its values beforehand are in the world's snapshots.
} Loan;

/// The entry of OrrWorld.watches for changes to the hierarchy, since no component is zero.
#define WATCH_HIERARCHY 0

struct OrrWorld {
    const OrrRegistry *registry;
    Jobs *jobs;
    uint64_t version;

    // By index. Index 0 is never an entity.
    Slot *slots;
    Links *links;
    LinkBits *link_bits; ///< By index / 64.
    OrrId *ids;
    uint32_t *id_chains; ///< The next index in the same bucket of `id_buckets`.
    uint32_t *id_buckets;
    uint32_t limit, capacity;
    /// No index from here on has had a relative. Their links are left alone, and so take no memory.
    uint32_t link_limit;

    size_t entity_count;
    uint32_t first_free;
    uint32_t last_generation; ///< One counter for all slots, so reviving can't repeat a handle.
    OrrId last_id;
    bool may_collide; ///< An id that was given lies in the way of new ones.
    IdRun id_run;

    BASE_ARRAY(Table *) tables; ///< The first has no components.
    Map tables_by_hash;
    Table *last_table;          ///< Of the entity that was created last, or NULL.
    IndexArray last_components; ///< Those that it was given, in that order.
    /// By component: the indices of the tables that have it. Entry zero lists every table.
    BASE_ARRAY(IndexArray) holders;

    BASE_ARRAY(WatchArray) watches; ///< By component.
    WatchArray structure_watches;
    uint64_t watch_revision; ///< Grows as watches come and go.
    BASE_ARRAY(Loan) loans;
    bool may_have_loops; ///< At any of those.
    Buffer snapshots;
    WorldDelta *recording;
    const char *writer;      ///< See world_set_writer.
    bool in_stage;           ///< See world_is_compared_by_stage.
    WorldDelta *spare_delta; ///< Empty, but with room.
    struct WorldKeyframes *keyframes;

    WorldChecker *checker;
    void *checker_user;

    BASE_ARRAY(OrrSystemDesc) systems;
    Map stage_costs; ///< By the hash of its first system's name: the nanoseconds that it last took.
    OrrComponent skipped; ///< See world_skip.
};

static inline const ComponentInfo *world_info(const OrrRegistry *registry, OrrComponent component) {
    BASE_ASSERT(component != 0 && component < registry->components.count);
    return registry->components.items[component];
}

/// NULL if the entity is dead.
static inline Slot *world_slot(const OrrWorld *world, OrrEntity entity) {
    bool alive = entity.index < world->limit && entity.generation != 0 &&
                 world->slots[entity.index].generation == entity.generation;
    return alive ? &world->slots[entity.index] : NULL;
}

/// `index` is zero or that of a living entity.
static inline OrrEntity world_handle(const OrrWorld *world, uint32_t index) {
    return (OrrEntity){index, world->slots[index].generation};
}

/// -1 if the table lacks the component.
static inline int32_t world_table_column(const Table *table, OrrComponent component) {
    ColumnKey key = table->keys[component & table->key_mask];
    return key.component == component ? key.column : -1;
}

/// NULL if the chunk lacks the component.
static inline Column *world_column(Chunk *chunk, OrrComponent component) {
    int32_t column = world_table_column(chunk->table, component);
    return column < 0 ? NULL : &chunk->columns[column];
}

static inline void *world_cell(const Column *column, uint32_t row) {
    return column->values + (size_t)row * column->size;
}

/// memcpy without the call, which costs more than a small value does. Steps may overlap.
static inline void world_copy(void *target, const void *source, size_t size) {
    char *to = target;
    const char *from = source;
    if (size >= 16) {
        for (size_t at = 0; at < size - 16; at += 16) {
            memcpy(to + at, from + at, 16);
        }
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        size_t middle = size / 8 * 4;
        memcpy(to, from, 4);
        memcpy(to + middle, from + middle, 4);
        memcpy(to + size - 4 - middle, from + size - 4 - middle, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

/// How many of `most` rows, from `row` on, have consecutive indices.
static inline uint32_t world_count_consecutive(const Chunk *chunk, uint32_t row, uint32_t most) {
    const OrrEntity *entities = chunk->entities + row;
    bool ascends = row + most <= chunk->ascending; // Then the ends of a stretch tell.
    if (most == 1 || (ascends && entities[most - 1].index - entities->index < most)) {
        return most;
    }
    uint32_t count = 1;
    while (ascends && count + 8 <= most &&
           entities[count + 7].index - entities->index < count + 8) {
        count += 8;
    }
    while (count < most && entities[count].index == entities->index + count) {
        count++;
    }
    return count;
}

/// Steps over the entities whose indices share a word of a Bitset with the first, and returns
/// their bits.
static inline uint64_t world_gather_word(const OrrEntity **entities, const OrrEntity *end) {
    const OrrEntity *each = *entities;
    uint64_t bits = 0;
    for (uint32_t word = each->index / 64; each < end && each->index / 64 == word; each++) {
        bits |= (uint64_t)1 << each->index % 64;
    }
    *entities = each;
    return bits;
}

/// The bits of `count` indices from `first` on, which share a word.
static inline uint64_t world_index_bits(uint32_t first, uint32_t count) {
    return UINT64_MAX >> (64 - count) << first % 64;
}

/// Declares a function that only prefetches. GCC drops calls to one, as having no effect.
#define WORLD_PREFETCHER static inline __attribute__((always_inline)) void

/// For a pass that is at those rows, and reads too few of them for the processor to see a pattern.
WORLD_PREFETCHER world_prefetch_entities(const Chunk *chunk, uint32_t row, uint32_t count) {
    enum { DISTANCE = 192, A_LINE = 8 };
    uint32_t end = BASE_MIN(row + DISTANCE + count, chunk->count);
    for (row += DISTANCE; row < end; row += A_LINE) {
        __builtin_prefetch(&chunk->entities[row]);
    }
}

/// Starts to fetch the values of a slot that may be free, but not those that are derived.
WORLD_PREFETCHER world_prefetch_row(const OrrWorld *world, Slot slot) {
    for (uint32_t i = 0; slot.chunk && i < slot.chunk->table->component_count; i++) {
        if (!world->registry->components.items[slot.chunk->table->components[i]]
                 ->desc.derived_from) {
            __builtin_prefetch(world_cell(&slot.chunk->columns[i], slot.row));
        }
    }
}

// registry.c

ComponentInfo *world_info_create(const OrrComponentDesc *desc);
__attribute__((noreturn)) void world_refuse_component(const OrrRegistry *registry,
                                                      OrrComponent component, const char *call);

/// Ends the program, with a message that names the public `call`, unless it may add or remove
/// the component.
static inline void world_check_component(const OrrRegistry *registry, OrrComponent component,
                                         const char *call) {
    if (component == 0 || component >= registry->components.count ||
        registry->components.items[component]->desc.derived_from) {
        world_refuse_component(registry, component, call);
    }
}

// slots.c

/// Takes a free slot: the one that `wanted` names, or any if that is none.
OrrEntity world_slot_claim(OrrWorld *world, OrrEntity wanted, OrrId id);
/// Takes many, which must be given rows next. An id that is zero or in use is replaced by a new
/// one, as all are with no `ids`.
void world_slots_claim(OrrWorld *world, const OrrId *ids, size_t count, OrrEntity *entities);
/// Starts to fetch what a write to that entity will need. Each of the steps relies on the one
/// before having been taken a little earlier.
void world_prefetch(const OrrWorld *world, OrrId id, unsigned step);
enum { WORLD_PREFETCH_STEPS = 3 };
void world_slot_release(OrrWorld *world, uint32_t index);

// table.c

/// The table of those components, which are ascending.
Table *world_table_find(OrrWorld *world, const OrrComponent *components, uint32_t count);
/// The table with the component if `table` lacks it, and otherwise the one without. Components
/// derived from it come and go too.
Table *world_table_neighbour(OrrWorld *world, Table *table, OrrComponent component);
/// The table of those values' components. Ends the program, naming `call`, if they are unfit.
Table *world_table_for(OrrWorld *world, const OrrValue *values, uint32_t count, const char *call);
/// An empty chunk, laid out by the registry as it is now.
Chunk *world_chunk_create(const OrrWorld *world, Table *table, uint32_t capacity);
void world_chunk_destroy(Chunk *chunk);
/// Gives the table a new last chunk, for rows that come one by one.
Chunk *world_table_grow(OrrWorld *world, Table *table);

typedef struct Extent {
    Chunk *chunk;
    uint32_t row, count;
} Extent;

/// world_table_append for as many of the entities as fit in one chunk.
Extent world_table_extend(OrrWorld *world, Table *table, const OrrEntity *entities, size_t count);
/// Fills the row with the table's last.
void world_table_remove(OrrWorld *world, Chunk *chunk, uint32_t row);
void world_table_destroy(const OrrWorld *world, Table *table);

/// world_table_neighbour, which is mostly asked what it was asked the last time.
static inline Table *world_table_toggle(OrrWorld *world, Table *table, OrrComponent component) {
    return table->last_edge == component ? table->last_neighbour
                                         : world_table_neighbour(world, table, component);
}

/// The last chunk if it has room for a row, or else NULL.
static inline Chunk *world_table_room(const Table *table) {
    Chunk *last = table->chunks.count ? base_array_last(&table->chunks) : NULL;
    return last && last->count < last->capacity ? last : NULL;
}

/// Adds a row, with its values unset, and points the entity's slot at it.
static inline Slot world_table_append(OrrWorld *world, Table *table, OrrEntity entity) {
    Chunk *chunk = world_table_room(table);
    chunk = chunk ? chunk : world_table_grow(world, table);
    Slot slot = {chunk, chunk->count++, entity.generation};
    chunk->entities[slot.row] = entity;
    chunk->ascending += chunk->ascending == slot.row &&
                        (slot.row == 0 || chunk->entities[slot.row - 1].index < entity.index);
    return world->slots[entity.index] = slot;
}

// hierarchy.c

/// Follows any change to its `first_child` or `next`.
static inline void world_summarise_links(OrrWorld *world, uint32_t index) {
    const Links *links = &world->links[index];
    LinkBits *bits = &world->link_bits[index / 64];
    uint64_t own = (uint64_t)1 << index % 64;
    bits->has_children = (bits->has_children & ~own) | (links->first_child ? own : 0);
    bits->adjoins = (bits->adjoins & ~own) | (links->next == index + 1 ? own : 0);
}

void world_link(OrrWorld *world, uint32_t index, WorldPlace place);
/// Returns the place that it had.
WorldPlace world_unlink(OrrWorld *world, uint32_t index);
/// Whether a living `parent` has `before` as a child, where either may be none.
bool world_place_exists(const OrrWorld *world, WorldPlace place);

// watch.c and delta.c

/// Tells the watches and the recording of a change. Every change comes through here, or through
/// one of its shortcuts.
void world_report(OrrWorld *world, const WorldChange *change);
/// world_report of a WORLD_ADD or a WORLD_REMOVE.
void world_report_component(OrrWorld *world, WorldChangeKind kind, OrrEntity entity,
                            OrrComponent component, const void *value);
/// Marks all that creating or destroying an entity of that table does. It records nothing.
void world_mark_life(OrrWorld *world, Table *table, uint32_t index);
/// The same for many new entities.
void world_mark_added(OrrWorld *world, Table *table, const OrrEntity *entities, size_t count);
/// world_mark for `count` rows from `row` on, which is quicker when they are in order.
void world_mark_rows(OrrWorld *world, OrrComponent component, const Chunk *chunk, uint32_t row,
                     uint32_t count);
/// world_mark for a word of a Bitset.
void world_mark_word(OrrWorld *world, OrrComponent component, uint32_t word, uint64_t bits);
/// Records a WORLD_ADD or a WORLD_REMOVE for each of the entity's components.
void world_record_row(OrrWorld *world, WorldChangeKind kind, OrrEntity entity);
void world_delta_record(OrrWorld *world, const WorldChange *change);
/// The same for a write with no blobs, unless that needs room or begins a run.
bool world_delta_try_write(OrrWorld *world, OrrEntity entity, OrrComponent component,
                           const void *old_value, const void *new_value, size_t size);

/// world_report for the commonest change. A game that writes all over a large world waits for
/// memory, and the fewer instructions lie between two writes, the more their waits overlap.
static inline void world_report_write(OrrWorld *world, OrrEntity entity, OrrComponent component,
                                      const void *old_value, const void *new_value) {
    const ComponentInfo *info = world->registry->components.items[component];
    if (!world->recording ||
        (!info->has_blobs &&
         world_delta_try_write(world, entity, component, old_value, new_value, info->desc.size))) {
        world_mark(world, component, &entity.index, 1);
    } else {
        world_report(world, &(WorldChange){WORLD_WRITE, entity, .component = component,
                                           .old_value = old_value, .new_value = new_value});
    }
}

/// Starts fetching what gives the id of the entity in that change, if there is one.
void world_delta_prefetch(const OrrWorld *world, const WorldDelta *delta, size_t index);
bool world_is_watched(const OrrWorld *world, OrrComponent component);

// keyframes.c

void world_keyframes_touch(struct WorldKeyframes *keyframes, uint32_t index, bool moves);

void world_keyframes_prefetch(const struct WorldKeyframes *keyframes, uint32_t index);

/// Comes before any change to what is at an index: its values or links. Zero is ignored.
static inline void world_touch(OrrWorld *world, uint32_t index) {
    if (world->keyframes && index) {
        world_keyframes_touch(world->keyframes, index, false);
    }
}

/// The same, for a change to its place in the hierarchy or to which entity it is.
static inline void world_touch_place(OrrWorld *world, uint32_t index) {
    if (world->keyframes) {
        world_keyframes_touch(world->keyframes, index, true);
    }
}

// query.c

/// Whether a stage of systems finds the changes to such columns itself, so they are not lent.
static inline bool world_is_compared_by_stage(const OrrWorld *world, const ComponentInfo *info) {
    return world->in_stage && world->recording && !info->has_blobs && !info->desc.derived_from;
}

/// Reports what queries have written. Their columns are only noted as they are lent, so that a
/// loop costs nothing for each row, and this runs before anything moves rows or reads changes.
void world_settle(OrrWorld *world);
/// The same before a structural change, which may come from inside a loop: a sound is an entity.
/// The rows that a loop is at stay lent, unless their table is `shrinking`, which may be NULL.
void world_settle_around_loops(OrrWorld *world, const Table *shrinking);
/// The same before changes are read. The rows that a loop is at are reported, and lent again.
void world_settle_and_renew(OrrWorld *world);
/// Forgets the loops that were left early, for when none can be running.
void world_end_loops(OrrWorld *world);
