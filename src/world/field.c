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

static bool spells(const char *text, size_t length, const char *word) {
    return strncmp(text, word, length) == 0 && !word[length];
}

/// `options` starts at the sign in "type=point|spot".
static bool lists_option(const char *options, const char *option) {
    for (size_t length; *options++; options += length) {
        length = strcspn(options, "|");
        if (spells(options, length, option)) {
            return true;
        }
    }
    return false;
}

bool world_field_applies(const OrrComponentDesc *component, const OrrField *field,
                         const void *value) {
    const char *sign = field->when ? strchr(field->when, '=') : NULL;
    for (uint32_t i = 0; sign && i < component->field_count; i++) {
        const OrrField *choice = &component->fields[i];
        if (choice->type == ORR_ENUM && !choice->list &&
            spells(field->when, (size_t)(sign - field->when), choice->name)) {
            uint32_t chosen = *(const uint32_t *)((const char *)value + choice->offset);
            return chosen < world_field_option_count(choice) &&
                   lists_option(sign, choice->options[chosen]);
        }
    }
    return true;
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
