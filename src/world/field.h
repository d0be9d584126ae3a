/// Reading and writing values through their schemas.
#pragma once

#include "world/world.h"

/// The size of one element of that type.
size_t world_type_size(OrrType type);
/// How many floats make up the type, or zero if it isn't made of floats.
uint32_t world_type_floats(OrrType type);

/// Returns NULL if the component has no field of that name.
const OrrField *world_field_find(const OrrComponentDesc *component, const char *name);
uint32_t world_field_option_count(const OrrField *field);
/// Whether the field's `when` holds in a value of its component. A faulty one always does.
bool world_field_applies(const OrrComponentDesc *component, const OrrField *field,
                         const void *value);

/// Whether the member is an OrrBlob *.
static inline bool world_field_is_blob(const OrrField *field) {
    return field->list || field->type == ORR_TEXT;
}

/// The field's elements within a component's `value`: those of a list, or else the one member.
const void *world_field_elements(const OrrField *field, const void *value, size_t *count);
/// Compares the field in two values of its component. Blobs compare by content.
bool world_field_equal(const OrrField *field, const void *a, const void *b);
/// Stores one member, of `field->size` bytes. Does nothing if the entity lacks the component.
void world_field_set(OrrWorld *world, OrrEntity entity, OrrComponent component,
                     const OrrField *field, const void *member);

/// Retains or releases the blobs in a value of the component.
void world_value_retain(const OrrComponentDesc *component, const void *value);
void world_value_release(const OrrComponentDesc *component, const void *value);
