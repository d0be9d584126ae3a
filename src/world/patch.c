#include "world/patch.h"

#include "world/wire_format.h"

#include <string.h>

/// Rows are compared a block at a time. Whatever their size, a block is whole vectors.
enum { BLOCK_ROWS = 16, LARGEST_PATCHED = 512, LOOK_AHEAD = 16 };

typedef uint64_t Vector __attribute__((vector_size(BLOCK_ROWS), aligned(1), may_alias));

typedef struct Comparison {
    const OrrId *ids; ///< The world's.
    const char *old, *values;
    size_t size;
    uint32_t count;
    IndexArray blocks; ///< The first row of each that differs.
} Comparison;

static uint32_t end_of_block(const Comparison *comparison, uint32_t first) {
    return BASE_MIN(first + BLOCK_ROWS, comparison->count);
}

/// ORs the bits that differ into `bits`.
static void gather_differences(char *bits, const char *old, const char *values, size_t size) {
    size_t at = 0;
#pragma GCC unroll 4
    for (; at + sizeof(Vector) <= size; at += sizeof(Vector)) {
        *(Vector *)(bits + at) |= *(const Vector *)(old + at) ^ *(const Vector *)(values + at);
    }
    for (; at < size; at++) {
        bits[at] = (char)(bits[at] | (old[at] ^ values[at]));
    }
}

/// Lists the blocks that differ. `bits` may be NULL, or else gathers how they do.
static void find_blocks(Comparison *comparison, char *bits) {
    for (uint32_t first = 0; first < comparison->count; first += BLOCK_ROWS) {
        size_t at = first * comparison->size;
        size_t size = end_of_block(comparison, first) * comparison->size - at;
        if (memcmp(comparison->old + at, comparison->values + at, size) != 0) {
            base_array_reserve(&comparison->blocks, comparison->count / BLOCK_ROWS + 1);
            base_array_push(&comparison->blocks, first);
            gather_differences(bits, comparison->old + at, comparison->values + at,
                               bits ? size : 0);
        }
    }
}

static void find_rows(const Comparison *comparison, ColumnWrites *writes) {
    size_t size = comparison->size;
    BASE_EACH (first, &comparison->blocks) {
        for (uint32_t row = *first; row < end_of_block(comparison, *first); row++) {
            const char *old = comparison->old + row * size;
            if (memcmp(old, comparison->values + row * size, size) != 0) {
                base_array_push(&writes->rows, row);
                base_buffer_append(&writes->old_values, old, size);
            }
        }
    }
}

/// Packs the members that differ, and lists their entities' indices. Returns how many.
__attribute__((always_inline)) static inline uint32_t pack_members(const Comparison *comparison,
                                                                   const OrrEntity *entities,
                                                                   size_t offset, char *packed,
                                                                   uint32_t *indices, size_t size) {
    const char *old = comparison->old + offset, *values = comparison->values + offset;
    size_t stride = comparison->size;
    uint32_t *next = indices;
    BASE_EACH (first, &comparison->blocks) {
        for (size_t row = *first, end = end_of_block(comparison, *first); row < end; row++) {
            if (memcmp(old + row * stride, values + row * stride, size) != 0) {
                memcpy(packed, values + row * stride, size);
                packed += size;
                *next = entities[row].index;
                __builtin_prefetch(&comparison->ids[*next++]);
            }
        }
    }
    return (uint32_t)(next - indices);
}

/// Writes the steps to those entities, and lists their marks. Returns the end of the steps.
/// Entities that were made together follow on in both index and id, which saves most of the work.
static uint8_t *pack_ids(const OrrId *ids, const uint32_t *index, size_t total, uint8_t *next,
                         ColumnWrites *writes) {
    OrrId last = 0;
    for (const uint32_t *end = index + total; index < end;) {
        MarkWord mark = {*index / 64};
        while (index < end && *index / 64 == mark.word) {
            uint32_t first = *index, count = 1;
            size_t most = BASE_MIN((size_t)(end - index), 64 - first % 64);
            OrrId id = ids[first];
            next = world_wire_write_step(next, id - last);
            for (;
                 count < most && index[count] == first + count && ids[first + count] == id + count;
                 count++) {
                *next++ = WIRE_STEP_TO_NEXT;
            }
            last = id + count - 1;
            mark.bits |= world_index_bits(first, count);
            index += count;
        }
        base_array_push(&writes->marks, mark);
    }
    return next;
}

static void make_patch(const OrrWorld *world, const Comparison *comparison, ColumnWrites *writes,
                       uint32_t number) {
    const OrrField *field = &world_info(world->registry, writes->component)->desc.fields[number];
    size_t most = comparison->blocks.count * BLOCK_ROWS;
    Patch patch = {writes->component, number, .bytes.tag = MEMORY_DELTAS};
    char *packed = base_buffer_extend(&patch.bytes, most * (field->size + WIRE_LONGEST_NUMBER));
    uint32_t *indices = base_realloc(MEMORY_DELTAS, NULL, most * sizeof *indices);
    patch.count = WIRE_BY_SIZE(field->size, pack_members, comparison, writes->entities,
                               field->offset, packed, indices);
    uint8_t *steps = (uint8_t *)packed + (size_t)patch.count * field->size;
    uint8_t *next = pack_ids(comparison->ids, indices, patch.count, steps, writes);
    base_free(indices);
    patch.bytes.size = (size_t)((char *)next - packed);
    base_array_push(&writes->patches, patch);
}

static bool is_zero(const char *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/// Whether all that differs lies in fields that a patch can hold.
static bool is_patchable(const OrrComponentDesc *desc, const char *bits) {
    char rest[LARGEST_PATCHED];
    memcpy(rest, bits, desc->size);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (world_wire_goes_as_it_lies(&desc->fields[i])) {
            memset(rest + desc->fields[i].offset, 0, desc->fields[i].size);
        }
    }
    return is_zero(rest, desc->size);
}

static bool find_patches(const OrrWorld *world, Comparison *comparison, ColumnWrites *writes) {
    const OrrComponentDesc *desc = &world_info(world->registry, writes->component)->desc;
    char bits[BLOCK_ROWS * LARGEST_PATCHED];
    memset(bits, 0, BLOCK_ROWS * comparison->size);
    find_blocks(comparison, bits);
    for (size_t row = 1; row < BLOCK_ROWS && comparison->blocks.count; row++) {
        for (size_t i = 0; i < desc->size; i++) {
            bits[i] = (char)(bits[i] | bits[row * desc->size + i]);
        }
    }
    if (!is_patchable(desc, bits)) {
        return false;
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (!is_zero(bits + desc->fields[i].offset, desc->fields[i].size)) {
            make_patch(world, comparison, writes, i);
        }
    }
    return true;
}

static bool suits_patches(const OrrComponentDesc *desc) {
    return desc->size <= LARGEST_PATCHED && !(desc->flags & ORR_COMPONENT_LOCAL);
}

bool world_writes_find(const OrrWorld *world, ColumnWrites *writes, const char *old) {
    const OrrComponentDesc *desc = &world_info(world->registry, writes->component)->desc;
    Comparison comparison = {world->ids, old, writes->values, desc->size, writes->count};
    if (!world->recording || !world_delta_takes_patches(world->recording) ||
        writes->count < BLOCK_ROWS || !suits_patches(desc)) {
        find_blocks(&comparison, NULL);
        find_rows(&comparison, writes);
    } else if (!find_patches(world, &comparison, writes)) {
        find_rows(&comparison, writes);
    }
    base_array_free(&comparison.blocks);
    return writes->rows.count || writes->patches.count;
}

void world_writes_report(OrrWorld *world, ColumnWrites *writes) {
    size_t size = world_info(world->registry, writes->component)->desc.size;
    for (size_t i = 0; i < writes->rows.count; i++) {
        uint32_t row = writes->rows.items[i];
        world_report_write(world, writes->entities[row], writes->component,
                           writes->old_values.data + i * size, writes->values + row * size);
    }
    BASE_EACH (patch, &writes->patches) {
        world_delta_add_patch(world, *patch);
    }
    BASE_EACH (mark, &writes->marks) {
        world_mark_word(world, writes->component, mark->word, mark->bits);
    }
    base_array_free(&writes->patches);
    base_array_free(&writes->marks);
    base_array_free(&writes->rows);
    base_buffer_free(&writes->old_values);
}

/// Laid side by side, the writes are a column like any other.
PatchArray world_patches_of_writes(const OrrWorld *world, const WorldDelta *delta, size_t first,
                                   uint32_t count) {
    OrrComponent component = world_delta_change(delta, first, WORLD_FORWARDS).component;
    const OrrComponentDesc *desc = &world_info(world->registry, component)->desc;
    size_t size = desc->size;
    OrrEntity *entities = base_realloc(MEMORY_DELTAS, NULL, count * (sizeof *entities + 2 * size));
    char *old = (char *)(entities + count), *values = old + count * size;
    bool fits = suits_patches(desc);
    for (size_t i = 0; fits && i < count; i++) {
        world_delta_prefetch(world, delta, first + i + LOOK_AHEAD);
        WorldChange change = world_delta_change(delta, first + i, WORLD_FORWARDS);
        entities[i] = change.entity;
        world_copy(old + i * size, change.old_value, size);
        world_copy(values + i * size, change.new_value, size);
        fits = world_slot(world, change.entity); // Or the world no longer has its id.
    }
    ColumnWrites writes = {component, count, entities, values};
    Comparison comparison = {world->ids, old, values, size, count};
    if (fits) {
        find_patches(world, &comparison, &writes);
    }
    base_array_free(&comparison.blocks);
    base_array_free(&writes.marks);
    base_free(entities);
    return writes.patches;
}
