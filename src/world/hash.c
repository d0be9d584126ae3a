#include "base/hash.h"
#include "base/blob.h"
#include "world/field.h"
#include "world/store.h"

#include <string.h>

typedef struct Hasher {
    const OrrWorld *world;
    uint32_t *ordinals; ///< By index: the place in the walk, from 1. This stands for a reference.
    Buffer bytes;
} Hasher;

static uint64_t hash_components(Hasher *hasher, Slot slot);

static void add_number(Hasher *hasher, uint64_t number) {
    base_buffer_append(&hasher->bytes, &number, sizeof number);
}

/// An entity outside the tree is known by its values alone, without those that it refers to.
static uint64_t hash_reference(const Hasher *hasher, OrrEntity target) {
    const Slot *slot = hasher->ordinals ? world_slot(hasher->world, target) : NULL;
    if (!slot || hasher->ordinals[target.index]) {
        return slot ? hasher->ordinals[target.index] : 0;
    }
    Hasher outside = {hasher->world};
    uint64_t hash = hash_components(&outside, *slot);
    base_buffer_free(&outside.bytes);
    return hash;
}

static void add_element(Hasher *hasher, OrrType type, const void *element) {
    if (type == ORR_ENTITY) {
        add_number(hasher, hash_reference(hasher, *(const OrrEntity *)element));
    } else if (type == ORR_NAME) {
        OrrName name = *(const OrrName *)element;
        add_number(hasher, name ? base_hash(orr_name_text(name), orr_name_length(name), 0) : 0);
    } else if (world_type_floats(type)) {
        for (uint32_t i = 0; i < world_type_floats(type); i++) {
            float value = ((const float *)element)[i] + 0.0f; // Makes the two zeros one.
            base_buffer_append(&hasher->bytes, &value, sizeof value);
        }
    } else {
        base_buffer_append(&hasher->bytes, element, world_type_size(type));
    }
}

static void add_field(Hasher *hasher, const OrrField *field, const char *value) {
    bool holds_handles = field->type == ORR_ENTITY || field->type == ORR_NAME;
    if (world_field_is_blob(field) && !holds_handles) {
        add_number(hasher, base_blob_hash(*(OrrBlob *const *)(value + field->offset)));
        return;
    }
    size_t count;
    const char *elements = world_field_elements(field, value, &count);
    add_number(hasher, count);
    for (size_t i = 0; i < count; i++) {
        add_element(hasher, field->type, elements + i * world_type_size(field->type));
    }
}

/// Zero at its default, so that a struct can gain a field without changing any hash.
static uint64_t hash_field(Hasher *hasher, const OrrField *field, const char *value,
                           const char *defaults) {
    if (memcmp(value + field->offset, defaults + field->offset, field->size) == 0) {
        return 0;
    }
    // Other bytes may still mean the same: a negative zero, or a dead entity.
    Buffer *bytes = &hasher->bytes;
    bytes->size = 0;
    add_field(hasher, field, defaults);
    size_t size = bytes->size;
    add_field(hasher, field, value);
    if (bytes->size == 2 * size && memcmp(bytes->data, bytes->data + size, size) == 0) {
        return 0;
    }
    base_buffer_append_text(bytes, field->name);
    return base_hash(bytes->data + size, bytes->size - size, 0);
}

/// Sums, so that the order of components and of their fields doesn't matter.
static uint64_t hash_components(Hasher *hasher, Slot slot) {
    const Table *table = slot.chunk->table;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < table->component_count; i++) {
        const OrrComponentDesc *desc =
            orr_registry_get(hasher->world->registry, table->components[i]);
        if (desc->derived_from || desc->flags & ORR_COMPONENT_LOCAL) {
            continue;
        }
        const char *value = world_cell(&slot.chunk->columns[i], slot.row);
        uint64_t fields = 0;
        for (uint32_t field = 0; field < desc->field_count; field++) {
            fields += hash_field(hasher, &desc->fields[field], value, desc->defaults);
        }
        sum += base_hash(desc->name, strlen(desc->name), fields);
    }
    return sum;
}

uint64_t world_hash(const OrrWorld *world, OrrEntity root) {
    if (!world_slot(world, root)) {
        return 0;
    }
    Hasher hasher = {world, base_alloc(MEMORY_WORLD, world->limit * sizeof(uint32_t))};
    uint32_t count = 0;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        hasher.ordinals[each.index] = ++count;
    }
    uint64_t hash = count;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        hash = base_hash_mix(hash + world->links[each.index].child_count);
        hash = base_hash_mix(hash + hash_components(&hasher, world->slots[each.index]));
    }
    base_free(hasher.ordinals);
    base_buffer_free(&hasher.bytes);
    return hash;
}
