#include "world/keyframes.h"

#include "world/field.h"
#include "world/patch.h"

#include <stdalign.h>
#include <string.h>

/// What the allocator adds to each state, roughly.
enum { STATE_OVERHEAD = 24, LOOK_AHEAD = 8 };

/// All that is at one index. The values follow in the table's order, without the derived ones.
typedef struct State {
    Table *table;
    OrrId id;
    uint32_t generation;
    uint32_t size;
    Links links;
    alignas(8) char values[];
} State;

/// Of an index that no entity has.
static const State vacant;

/// A difference owns its state on the far side from the current keyframe.
typedef struct Difference {
    uint32_t index;
    bool moved;
    const State *before, *after;
} Difference;

typedef BASE_ARRAY(Difference) Keyframe;

/// MOVED covers being created and destroyed too.
typedef enum Touch { UNTOUCHED, TOUCHED, MOVED } Touch;

struct WorldKeyframes {
    OrrWorld *world;
    BASE_ARRAY(Keyframe) list; ///< Each leads on from the one before, so the first is empty.
    size_t current;
    size_t bytes;
    // By index.
    BASE_ARRAY(const State *) states; ///< As of the current keyframe. NULL if it never changed.
    BASE_ARRAY(uint8_t) touches;      ///< Since then.
    IndexArray touched;
};

// States

static const ComponentInfo *info_at(const OrrWorld *world, const Table *table, uint32_t column) {
    return world_info(world->registry, table->components[column]);
}

static size_t room_for(const ComponentInfo *info) {
    return info->desc.derived_from ? 0 : base_align(info->desc.size, 8);
}

static const State *capture(WorldKeyframes *keyframes, uint32_t index) {
    const OrrWorld *world = keyframes->world;
    Slot slot = world->slots[index];
    if (!slot.generation) {
        return &vacant;
    }
    Table *table = slot.chunk->table;
    size_t size = sizeof(State);
    for (uint32_t i = 0; i < table->component_count; i++) {
        size += room_for(info_at(world, table, i));
    }
    State *state = base_realloc(MEMORY_DELTAS, NULL, size);
    *state =
        (State){table, world->ids[index], slot.generation, (uint32_t)size, world->links[index]};
    char *value = state->values;
    for (uint32_t i = 0; i < table->component_count; i++) {
        const ComponentInfo *info = info_at(world, table, i);
        if (room_for(info)) {
            memcpy(value, world_cell(&slot.chunk->columns[i], slot.row), info->desc.size);
        }
        if (room_for(info) && info->has_blobs) {
            world_value_retain(&info->desc, value);
        }
        value += room_for(info);
    }
    keyframes->bytes += size + STATE_OVERHEAD;
    return state;
}

static void release(WorldKeyframes *keyframes, const State *state) {
    if (!state || state == &vacant) {
        return;
    }
    const char *value = state->values;
    for (uint32_t i = 0; i < state->table->component_count; i++) {
        const ComponentInfo *info = info_at(keyframes->world, state->table, i);
        if (room_for(info) && info->has_blobs) {
            world_value_release(&info->desc, value);
        }
        value += room_for(info);
    }
    keyframes->bytes -= state->size + STATE_OVERHEAD;
    base_free((void *)state);
}

static void touch(WorldKeyframes *keyframes, uint32_t index, bool moved) {
    uint8_t *known = &keyframes->touches.items[index];
    if (*known == UNTOUCHED) {
        base_array_push(&keyframes->touched, index);
    }
    *known = (uint8_t)BASE_MAX(*known, moved ? MOVED : TOUCHED);
}

/// Kept out of line, since most touches are not the first.
__attribute__((noinline)) static void touch_first(WorldKeyframes *keyframes, uint32_t index,
                                                  bool moves) {
    if (index >= keyframes->states.count) {
        base_array_resize(&keyframes->states, keyframes->world->capacity);
        base_array_resize(&keyframes->touches, keyframes->world->capacity);
    }
    if (!keyframes->states.items[index]) {
        keyframes->states.items[index] = capture(keyframes, index);
    }
    touch(keyframes, index, moves);
}

void world_keyframes_touch(WorldKeyframes *keyframes, uint32_t index, bool moves) {
    if (index >= keyframes->touches.count || keyframes->touches.items[index] == UNTOUCHED) {
        touch_first(keyframes, index, moves);
    } else if (moves) {
        keyframes->touches.items[index] = MOVED;
    }
}

void world_keyframes_touch_all(OrrWorld *world, const uint32_t *indices, size_t count) {
    WorldKeyframes *keyframes = world->keyframes;
    for (size_t i = 0; keyframes && i < count; i++) {
        world_keyframes_touch(keyframes, indices[i], false);
    }
}

void world_keyframes_prefetch(const WorldKeyframes *keyframes, uint32_t index) {
    __builtin_prefetch(&keyframes->world->links[index]);
    if (index < keyframes->states.count) {
        __builtin_prefetch(&keyframes->states.items[index]);
        __builtin_prefetch(&keyframes->touches.items[index]);
    }
}

/// Puts the touched in order when they are many, so that memory is visited in order too.
static void sort_touched(WorldKeyframes *keyframes) {
    if (keyframes->touched.count > keyframes->touches.count / 64) {
        uint32_t *next = keyframes->touched.items;
        for (uint32_t index = 0; index < keyframes->touches.count; index++) {
            if (keyframes->touches.items[index]) {
                *next++ = index;
            }
        }
    }
}

/// For a loop over the touched, which are scattered. It has got as far as `at`.
static void look_ahead(const WorldKeyframes *keyframes, const uint32_t *at) {
    const OrrWorld *world = keyframes->world;
    if (keyframes->touched.items + keyframes->touched.count - at > 2 * (ptrdiff_t)LOOK_AHEAD) {
        uint32_t near = at[LOOK_AHEAD], far = at[LOOK_AHEAD + LOOK_AHEAD];
        __builtin_prefetch(&world->slots[far]);
        __builtin_prefetch(&world->ids[far]);
        world_keyframes_prefetch(keyframes, far);
        world_prefetch_row(world, world->slots[near]);
    }
}

/// States lie all over the heap. This covers a plain node's, however it falls on cache lines.
static void prefetch_state(const WorldKeyframes *keyframes, const uint32_t *at) {
    const uint32_t *end = keyframes->touched.items + keyframes->touched.count;
    uintptr_t state =
        (uintptr_t)keyframes->states.items[at[BASE_MIN(2 * LOOK_AHEAD, end - at - 1)]];
    for (uintptr_t line = 0; line < 3; line++) {
        __builtin_prefetch((const void *)(state + line * sizeof(State)));
    }
}

// The list

WorldKeyframes *world_keyframes_create(OrrWorld *world) {
    BASE_ASSERT(!world->keyframes);
    WorldKeyframes *keyframes = world->keyframes = BASE_NEW(MEMORY_DELTAS, WorldKeyframes);
    keyframes->world = world;
    keyframes->states.tag = keyframes->touches.tag = keyframes->touched.tag = MEMORY_DELTAS;
    base_array_push(&keyframes->list, (Keyframe){0});
    return keyframes;
}

static void empty(WorldKeyframes *keyframes, size_t number) {
    Keyframe *keyframe = &keyframes->list.items[number];
    BASE_EACH (difference, keyframe) {
        if (keyframe->items + keyframe->count - difference > LOOK_AHEAD) {
            __builtin_prefetch(difference[LOOK_AHEAD].before);
        }
        release(keyframes, number > keyframes->current ? difference->after : difference->before);
    }
    keyframes->bytes -= keyframe->capacity * sizeof(Difference);
    base_array_free(keyframe);
}

void world_keyframes_destroy(WorldKeyframes *keyframes) {
    for (size_t number = 0; number < keyframes->list.count; number++) {
        empty(keyframes, number);
    }
    BASE_EACH (state, &keyframes->states) {
        release(keyframes, *state);
    }
    keyframes->world->keyframes = NULL;
    base_array_free(&keyframes->list);
    base_array_free(&keyframes->states);
    base_array_free(&keyframes->touches);
    base_array_free(&keyframes->touched);
    base_free(keyframes);
}

size_t world_keyframes_current(const WorldKeyframes *keyframes) {
    return keyframes->current;
}

size_t world_keyframes_bytes(const WorldKeyframes *keyframes) {
    return keyframes->bytes;
}

void world_keyframes_add(WorldKeyframes *keyframes) {
    BASE_ASSERT(keyframes->current + 1 == keyframes->list.count);
    Keyframe keyframe = {.tag = MEMORY_DELTAS};
    sort_touched(keyframes);
    BASE_EACH (index, &keyframes->touched) {
        look_ahead(keyframes, index);
        const State **state = &keyframes->states.items[*index], *now = capture(keyframes, *index);
        bool moved = keyframes->touches.items[*index] == MOVED;
        if (now != *state) {
            base_array_push(&keyframe, (Difference){*index, moved, *state, now});
        }
        *state = now;
        keyframes->touches.items[*index] = UNTOUCHED;
    }
    keyframes->touched.count = 0;
    keyframes->bytes += keyframe.capacity * sizeof(Difference);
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

static void restore_values(OrrWorld *world, uint32_t index, const State *state) {
    Slot slot = world->slots[index];
    const char *value = state->values;
    for (uint32_t i = 0; i < state->table->component_count; i++) {
        const ComponentInfo *info = info_at(world, state->table, i);
        void *cell = world_cell(&slot.chunk->columns[i], slot.row);
        if (room_for(info) && memcmp(cell, value, info->desc.size) != 0) {
            if (info->has_blobs) {
                world_value_retain(&info->desc, value);
                world_value_release(&info->desc, cell);
            }
            memcpy(cell, value, info->desc.size);
            world_mark(world, state->table->components[i], &index, 1);
        }
        value += room_for(info);
    }
}

static void restore_entity(OrrWorld *world, uint32_t index, const State *state, bool moved) {
    const Slot *slot = &world->slots[index];
    if (!slot->generation) {
        world_slot_claim(world, (OrrEntity){index, state->generation}, state->id);
        report(world, WORLD_CREATE, index, 0);
    } else if (moved) {
        report(world, WORLD_MOVE, index, 0);
    }
    if (!slot->chunk || slot->chunk->table != state->table) {
        change_table(world, index, state->table);
    }
    restore_values(world, index, state);
    world->links[index] = state->links;
}

/// Changes only which states are current, and notes where.
static void travel(WorldKeyframes *keyframes, size_t number) {
    while (keyframes->current != number) {
        bool forwards = keyframes->current < number;
        size_t crossed = forwards ? ++keyframes->current : keyframes->current--;
        BASE_EACH (difference, &keyframes->list.items[crossed]) {
            keyframes->states.items[difference->index] =
                forwards ? difference->after : difference->before;
            touch(keyframes, difference->index, difference->moved);
        }
    }
}

void world_keyframes_restore(WorldKeyframes *keyframes, size_t number) {
    OrrWorld *world = keyframes->world;
    BASE_ASSERT(number < keyframes->list.count && !world->recording);
    world_settle(world);
    travel(keyframes, number);
    sort_touched(keyframes);
    world->keyframes = NULL; // These are no changes to keep track of.
    // All that must go goes first, since an id may come back at another index.
    BASE_EACH (index, &keyframes->touched) {
        if (keyframes->touches.items[*index] != MOVED) {
            continue;
        }
        Slot slot = world->slots[*index];
        if (slot.generation && slot.generation != keyframes->states.items[*index]->generation) {
            leave_row(world, *index, slot, NULL);
            report(world, WORLD_DESTROY, *index, 0);
            world_slot_release(world, *index);
        }
    }
    BASE_EACH (index, &keyframes->touched) {
        look_ahead(keyframes, index);
        prefetch_state(keyframes, index);
        const State *state = keyframes->states.items[*index];
        if (state != &vacant) {
            restore_entity(world, *index, state, keyframes->touches.items[*index] == MOVED);
        }
        keyframes->touches.items[*index] = UNTOUCHED;
    }
    keyframes->touched.count = 0;
    world->keyframes = keyframes;
}

// Keyframe 0

static const State *first_state(WorldKeyframes *keyframes, uint32_t index) {
    if (index == 0 || index >= keyframes->world->limit) {
        return &vacant;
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
static uint32_t first_index(const WorldKeyframes *keyframes, OrrId id) {
    BASE_EACH (keyframe, &keyframes->list) {
        BASE_EACH (difference, keyframe) {
            if (difference->before->id == id) {
                return difference->index;
            }
        }
    }
    BASE_EACH (index, &keyframes->touched) {
        if (keyframes->states.items[*index]->id == id) {
            return *index;
        }
    }
    return orr_entity_find(keyframes->world, id).index;
}

const void *world_keyframes_first_value(WorldKeyframes *keyframes, OrrId id,
                                        OrrComponent component) {
    const State *state = first_state(keyframes, first_index(keyframes, id));
    const char *value = state->values;
    for (uint32_t i = 0; id && state->id == id && i < state->table->component_count; i++) {
        const ComponentInfo *info = info_at(keyframes->world, state->table, i);
        if (state->table->components[i] == component) {
            return info->desc.derived_from ? NULL : value;
        }
        value += room_for(info);
    }
    return NULL;
}

OrrId world_keyframes_first_id(WorldKeyframes *keyframes, OrrEntity entity) {
    const State *state = first_state(keyframes, entity.index);
    return state->generation == entity.generation ? state->id : 0;
}
