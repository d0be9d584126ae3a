#include "world/field.h"

#include "base/blob.h"

#include <stdalign.h>
#include <string.h>

static const struct {
    uint8_t size, floats;
} types[] = {
    [ORR_BOOL] = {sizeof(bool)},
    [ORR_U8] = {1},
    [ORR_I32] = {4},
    [ORR_U32] = {4},
    [ORR_ENUM] = {4},
    [ORR_F32] = {4, 1},
    [ORR_VEC2] = {8, 2},
    [ORR_VEC3] = {12, 3},
    [ORR_VEC4] = {16, 4},
    [ORR_QUAT] = {16, 4},
    [ORR_MAT4] = {64, 16},
    [ORR_NAME] = {sizeof(OrrName)},
    [ORR_TEXT] = {sizeof(OrrBlob *)},
    [ORR_ENTITY] = {sizeof(OrrEntity)},
};

size_t world_type_size(OrrType type) {
    return types[type].size;
}

uint32_t world_type_floats(OrrType type) {
    return types[type].floats;
}

const OrrField *world_field_find(const OrrComponentDesc *component, const char *name) {
    for (uint32_t i = 0; i < component->field_count; i++) {
        if (strcmp(component->fields[i].name, name) == 0) {
            return &component->fields[i];
        }
    }
    return NULL;
}

uint32_t world_field_option_count(const OrrField *field) {
    uint32_t count = 0;
    while (field->options && field->options[count]) {
        count++;
    }
    return count;
}

static const void *member_of(const OrrField *field, const void *value) {
    return (const char *)value + field->offset;
}

static OrrBlob *blob_of(const OrrField *field, const void *value) {
    return *(OrrBlob *const *)member_of(field, value);
}

const void *world_field_elements(const OrrField *field, const void *value, size_t *count) {
    if (!field->list) {
        *count = 1;
        return member_of(field, value);
    }
    *count = orr_blob_size(blob_of(field, value)) / world_type_size(field->type);
    return orr_blob_data(blob_of(field, value));
}

bool world_field_equal(const OrrField *field, const void *a, const void *b) {
    if (world_field_is_blob(field)) {
        return base_blob_equal(blob_of(field, a), blob_of(field, b));
    }
    return memcmp(member_of(field, a), member_of(field, b), field->size) == 0;
}

void world_field_set(OrrWorld *world, OrrEntity entity, OrrComponent component,
                     const OrrField *field, const void *member) {
    const void *old = orr_entity_get(world, entity, component);
    if (!old) {
        return;
    }
    size_t size = orr_registry_get(orr_world_registry(world), component)->size;
    alignas(16) char small[512];
    char *value = size <= sizeof small ? small : base_alloc(MEMORY_WORLD, size);
    memcpy(value, old, size);
    memcpy(value + field->offset, member, field->size);
    orr_entity_set(world, entity, component, value);
    if (value != small) {
        base_free(value);
    }
}

void world_value_retain(const OrrComponentDesc *component, const void *value) {
    for (uint32_t i = 0; i < component->field_count; i++) {
        if (world_field_is_blob(&component->fields[i])) {
            orr_blob_retain(blob_of(&component->fields[i], value));
        }
    }
}

void world_value_release(const OrrComponentDesc *component, const void *value) {
    for (uint32_t i = 0; i < component->field_count; i++) {
        if (world_field_is_blob(&component->fields[i])) {
            orr_blob_release(blob_of(&component->fields[i], value));
        }
    }
}
