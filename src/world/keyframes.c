#include "world/keyframes.h"

#include "base/jobs.h"
#include "world/field.h"
#include "world/patch.h"
#include "world/state.h"

enum { LOOK_AHEAD = 8, STATES_TO_A_JOB = 4096 };

/// A difference owns its state on the far side from the current keyframe.
typedef struct Difference {
    uint32_t index;
    bool moved;
    const State *before, *after;
} Difference;

typedef BASE_ARRAY(Difference) Keyframe;

struct WorldKeyframes {
    OrrWorld *world;
    StateStore store;
    BASE_ARRAY(Keyframe) list; ///< Each leads on from the one before, so the first is empty.
    size_t current;
    size_t list_bytes;
    /// By index, as of the current keyframe. NULL if it never changed.
    BASE_ARRAY(const State *) states;
    Bitset touched; ///< Since then.
    Bitset moved;   ///< Those of them that changed place, or were created or destroyed.
    IndexArray listed;
};

// Touching

/// Kept out of line, since most touches are not the first.
__attribute__((noinline)) static void touch_first(WorldKeyframes *keyframes, uint32_t word,
                                                  uint64_t bits) {
    if (word >= keyframes->states.count / 64) {
        base_array_resize(&keyframes->states, keyframes->world->capacity);
    }
    base_bitset_add_word(&keyframes->touched, word, bits);
    for (; bits; bits &= bits - 1) {
        uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
        if (!keyframes->states.items[index]) {
            keyframes->states.items[index] = world_state_capture(&keyframes->store, index);
        }
    }
}

void world_keyframes_touch_word(WorldKeyframes *keyframes, uint32_t word, uint64_t bits) {
    bits &= ~base_bitset_word(&keyframes->touched, word);
    if (bits) {
        touch_first(keyframes, word, bits);
    }
}

void world_keyframes_touch(WorldKeyframes *keyframes, uint32_t index, bool moves) {
    world_keyframes_touch_word(keyframes, index / 64, (uint64_t)1 << index % 64);
    if (moves) {
        base_bitset_add(&keyframes->moved, index);
    }
}

void world_keyframes_prefetch(const WorldKeyframes *keyframes, uint32_t index) {
    if (index < keyframes->states.count) {
        __builtin_prefetch(&keyframes->states.items[index]);
    }
}

/// Ascending, so that memory is visited in order.
static const IndexArray *list_members(WorldKeyframes *keyframes, const Bitset *set) {
    keyframes->listed.count = 0;
    base_bitset_list(set, &keyframes->listed);
    return &keyframes->listed;
}

static void forget_touches(WorldKeyframes *keyframes) {
    base_bitset_clear(&keyframes->touched);
    base_bitset_clear(&keyframes->moved);
}

/// For a loop over the listed, which are scattered. It has got as far as `at`.
WORLD_PREFETCHER look_ahead(const WorldKeyframes *keyframes, const uint32_t *at,
                            const uint32_t *end) {
    const OrrWorld *world = keyframes->world;
    if (end - at > 2 * (ptrdiff_t)LOOK_AHEAD) {
        uint32_t near = at[LOOK_AHEAD], far = at[LOOK_AHEAD + LOOK_AHEAD];
        __builtin_prefetch(&world->slots[far]);
        __builtin_prefetch(&world->ids[far]);
        __builtin_prefetch(&world->links[far]);
        __builtin_prefetch(&keyframes->states.items[far]);
        if (near - *at > 2 * LOOK_AHEAD) { // Or the processor foresees it unaided.
            world_prefetch_row(world, world->slots[near]);
        }
    }
}

// The list

WorldKeyframes *world_keyframes_create(OrrWorld *world) {
    BASE_ASSERT(!world->keyframes);
    WorldKeyframes *keyframes = world->keyframes = BASE_NEW(MEMORY_DELTAS, WorldKeyframes);
    keyframes->world = world;
    keyframes->store = (StateStore){world};
    keyframes->states.tag = keyframes->listed.tag = MEMORY_DELTAS;
    base_array_push(&keyframes->list, (Keyframe){0});
    return keyframes;
}

static void empty(WorldKeyframes *keyframes, size_t number) {
    Keyframe *keyframe = &keyframes->list.items[number];
    BASE_EACH (difference, keyframe) {
        if (keyframe->items + keyframe->count - difference > LOOK_AHEAD) {
            world_state_prefetch(difference[LOOK_AHEAD].before);
        }
        world_state_release(&keyframes->store,
                            number > keyframes->current ? difference->after : difference->before);
    }
    keyframes->list_bytes -= keyframe->capacity * sizeof(Difference);
    base_array_free(keyframe);
}

void world_keyframes_destroy(WorldKeyframes *keyframes) {
    for (size_t number = 0; number < keyframes->list.count; number++) {
        empty(keyframes, number);
    }
    BASE_EACH (state, &keyframes->states) {
        world_state_release(&keyframes->store, *state);
    }
    keyframes->world->keyframes = NULL;
    base_array_free(&keyframes->list);
    base_array_free(&keyframes->states);
    base_array_free(&keyframes->listed);
    base_bitset_free(&keyframes->touched);
    base_bitset_free(&keyframes->moved);
    world_state_store_free(&keyframes->store);
    base_free(keyframes);
}

size_t world_keyframes_current(const WorldKeyframes *keyframes) {
    return keyframes->current;
}

size_t world_keyframes_bytes(const WorldKeyframes *keyframes) {
    return keyframes->list_bytes + keyframes->store.bytes;
}

void world_keyframes_add(WorldKeyframes *keyframes) {
    BASE_ASSERT(keyframes->current + 1 == keyframes->list.count);
    Keyframe keyframe = {.tag = MEMORY_DELTAS};
    const IndexArray *touched = list_members(keyframes, &keyframes->touched);
    base_array_reserve(&keyframe, touched->count);
    BASE_EACH (index, touched) {
        look_ahead(keyframes, index, touched->items + touched->count);
        const State **state = &keyframes->states.items[*index];
        const State *now = world_state_capture(&keyframes->store, *index);
        bool moved = base_bitset_has(&keyframes->moved, *index);
        if (now != *state) {
            base_array_push(&keyframe, (Difference){*index, moved, *state, now});
        }
        *state = now;
    }
    forget_touches(keyframes);
    keyframes->list_bytes += keyframe.capacity * sizeof(Difference);
    base_array_push(&keyframes->list, keyframe);
    keyframes->current++;
}

void world_keyframes_drop_first(WorldKeyframes *keyframes) {
    BASE_ASSERT(keyframes->current > 0);
    empty(keyframes, 1);
    base_array_remove(&keyframes->list, 0);
    keyframes->current--;
}

void world_keyframes_drop_later(WorldKeyframes *keyframes) {
    for (; keyframes->list.count > keyframes->current + 1; keyframes->list.count--) {
        empty(keyframes, keyframes->list.count - 1);
    }
}

// Restoring. It copies links as they were, so the hierarchy is sound only once all is done.

static void report(OrrWorld *world, WorldChangeKind kind, uint32_t index, OrrComponent component) {
    world_report(world, &(WorldChange){kind, world_handle(world, index), .component = component});
}

static const ComponentInfo *info_at(const OrrWorld *world, const Table *table, uint32_t column) {
    return world_info(world->registry, table->components[column]);
}

/// Gives up a row, and those of its values that `next` has no column for.
static void leave_row(OrrWorld *world, uint32_t index, Slot row, Chunk *next) {
    const Table *table = row.chunk->table;
    for (uint32_t i = 0; i < table->component_count; i++) {
        if (next && world_column(next, table->components[i])) {
            continue;
        }
        const ComponentInfo *info = info_at(world, table, i);
        report(world, WORLD_REMOVE, index, table->components[i]);
        if (info->has_blobs) {
            world_value_release(&info->desc, world_cell(&row.chunk->columns[i], row.row));
        }
    }
    world_table_remove(world, row.chunk, row.row);
}

/// Moves an entity, which may have no row yet, to a table. What it gains is at its default.
static void change_table(OrrWorld *world, uint32_t index, Table *table) {
    Slot from = world->slots[index];
    world_table_append(world, table, world_handle(world, index));
    Slot to = world->slots[index];
    for (uint32_t i = 0; i < table->component_count; i++) {
        const Column *column = &to.chunk->columns[i];
        const Column *old = from.chunk ? world_column(from.chunk, table->components[i]) : NULL;
        memcpy(world_cell(column, to.row),
               old ? world_cell(old, from.row) : info_at(world, table, i)->desc.defaults,
               column->size);
        if (!old) {
            report(world, WORLD_ADD, index, table->components[i]);
        }
    }
    if (from.chunk) {
        leave_row(world, index, from, to.chunk);
    }
}

static void restore_entity(OrrWorld *world, uint32_t index, const State *state, bool moved) {
    const Slot *slot = &world->slots[index];
    Table *table = state->layout->table;
    if (!slot->generation) {
        world_slot_claim(world, (OrrEntity){index, state->generation}, state->id);
        report(world, WORLD_CREATE, index, 0);
    } else if (moved) {
        report(world, WORLD_MOVE, index, 0);
    }
    if (!slot->chunk || slot->chunk->table != table) {
        change_table(world, index, table);
    }
    BASE_EACH (part, &state->layout->parts) {
        if (world_state_restore_part(state, part, *slot)) {
            world_mark(world, table->components[part->column], &index, 1);
        }
    }
    world->links[index] = state->links;
    world_summarise_links(world, index);
}

/// Changes only which states are current, and notes where.
static void travel(WorldKeyframes *keyframes, size_t number) {
    while (keyframes->current != number) {
        bool forwards = keyframes->current < number;
        size_t crossed = forwards ? ++keyframes->current : keyframes->current--;
        BASE_EACH (difference, &keyframes->list.items[crossed]) {
            keyframes->states.items[difference->index] =
                forwards ? difference->after : difference->before;
            base_bitset_add(&keyframes->touched, difference->index);
            if (difference->moved) {
                base_bitset_add(&keyframes->moved, difference->index);
            }
        }
    }
}

/// All that must go goes first, since an id may come back at another index.
static void destroy_leavers(WorldKeyframes *keyframes) {
    OrrWorld *world = keyframes->world;
    const IndexArray *moved = list_members(keyframes, &keyframes->moved);
    BASE_EACH (index, moved) {
        Slot slot = world->slots[*index];
        if (slot.generation && slot.generation != keyframes->states.items[*index]->generation) {
            leave_row(world, *index, slot, NULL);
            report(world, WORLD_DESTROY, *index, 0);
            world_slot_release(world, *index);
        }
    }
}

/// Most entities have only other values. Those are put back on all threads, as that waits mostly
/// for memory, and the rest on one.
typedef struct Restoring {
    WorldKeyframes *keyframes;
    uint32_t *columns; ///< For each of the listed: a bit for each column that changed, or NOT_DONE.
} Restoring;

enum { MOST_COLUMNS = 31 };
#define NOT_DONE UINT32_MAX

static void restore_in_place(void *user, size_t begin, size_t end) {
    const Restoring *restoring = user;
    const WorldKeyframes *keyframes = restoring->keyframes;
    const uint32_t *indices = keyframes->listed.items;
    for (size_t i = begin; i < end; i++) {
        look_ahead(keyframes, indices + i, indices + end);
        world_state_prefetch(keyframes->states.items[indices[BASE_MIN(i + LOOK_AHEAD, end - 1)]]);
        const State *state = keyframes->states.items[indices[i]];
        Slot slot = keyframes->world->slots[indices[i]];
        const Links *links = &keyframes->world->links[indices[i]];
        if (!state->layout || base_bitset_has(&keyframes->moved, indices[i]) ||
            slot.chunk->table != state->layout->table ||
            slot.chunk->table->component_count > MOST_COLUMNS ||
            memcmp(links, &state->links, sizeof *links) != 0) {
            restoring->columns[i] = NOT_DONE;
            continue;
        }
        uint32_t columns = 0;
        BASE_EACH (part, &state->layout->parts) {
            columns |= (uint32_t)world_state_restore_part(state, part, slot) << part->column;
        }
        restoring->columns[i] = columns;
    }
}

static void restore_touched(WorldKeyframes *keyframes) {
    OrrWorld *world = keyframes->world;
    const IndexArray *touched = list_members(keyframes, &keyframes->touched);
    Restoring restoring = {keyframes, base_alloc(MEMORY_DELTAS, touched->count * sizeof(uint32_t))};
    base_jobs_for(world->jobs, touched->count, STATES_TO_A_JOB, restore_in_place, &restoring);
    for (size_t i = 0; i < touched->count; i++) {
        uint32_t index = touched->items[i], columns = restoring.columns[i];
        if (columns != NOT_DONE) {
            for (; columns; columns &= columns - 1) {
                const Table *table = world->slots[index].chunk->table;
                world_mark(world, table->components[__builtin_ctz(columns)], &index, 1);
            }
        } else if (keyframes->states.items[index]->layout) {
            restore_entity(world, index, keyframes->states.items[index],
                           base_bitset_has(&keyframes->moved, index));
        }
    }
    base_free(restoring.columns);
}

void world_keyframes_restore(WorldKeyframes *keyframes, size_t number) {
    OrrWorld *world = keyframes->world;
    BASE_ASSERT(number < keyframes->list.count && !world->recording);
    world_settle(world);
    travel(keyframes, number);
    world->keyframes = NULL; // These are no changes to keep track of.
    destroy_leavers(keyframes);
    restore_touched(keyframes);
    forget_touches(keyframes);
    world->keyframes = keyframes;
}

// Keyframe 0

static const State *first_state(WorldKeyframes *keyframes, uint32_t index) {
    if (index == 0 || index >= keyframes->world->limit) {
        return world_state_capture(&keyframes->store, 0); // Which is vacant.
    }
    BASE_EACH (keyframe, &keyframes->list) {
        BASE_EACH (difference, keyframe) {
            if (difference->index == index) {
                return difference->before;
            }
        }
    }
    world_keyframes_touch(keyframes, index, false);
    return keyframes->states.items[index];
}

/// The earliest index that the id is known at, or zero.
static uint32_t first_index(WorldKeyframes *keyframes, OrrId id) {
    BASE_EACH (keyframe, &keyframes->list) {
        BASE_EACH (difference, keyframe) {
            if (difference->before->id == id) {
                return difference->index;
            }
        }
    }
    const IndexArray *touched = list_members(keyframes, &keyframes->touched);
    BASE_EACH (index, touched) {
        if (keyframes->states.items[*index]->id == id) {
            return *index;
        }
    }
    return orr_entity_find(keyframes->world, id).index;
}

const void *world_keyframes_first_value(WorldKeyframes *keyframes, OrrId id,
                                        OrrComponent component) {
    const State *state = first_state(keyframes, first_index(keyframes, id));
    return id && state->id == id ? world_state_value(state, component) : NULL;
}

OrrId world_keyframes_first_id(WorldKeyframes *keyframes, OrrEntity entity) {
    const State *state = first_state(keyframes, entity.index);
    return state->generation == entity.generation ? state->id : 0;
}
