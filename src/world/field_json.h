/// Any field to JSON, and back.
///
/// Vectors, matrices and lists are arrays, an enum is its option's name, and no name or no
/// entity is null. The caller says how an entity is spelled.
#pragma once

#include "base/json.h"
#include "world/field.h"

typedef struct WorldJsonEntities {
    const OrrWorld *world;
    /// Writes one value for a living entity.
    void (*write)(void *user, JsonWriter *writer, OrrEntity entity);
    /// `json` is never null. Finding none is allowed.
    bool (*read)(void *user, const JsonValue *json, OrrEntity *entity, OrrError *error);
    void *user;
} WorldJsonEntities;

/// Writes the field from `value`, a whole value of its component.
void world_field_write_json(JsonWriter *writer, const OrrField *field, const void *value,
                            const WorldJsonEntities *entities);

/// Fills `member`, of `field->size` bytes, ready for world_field_set. Checks type, range,
/// finiteness, `refers_to` and ORR_HINT_JSON, and leaves `member` alone on failure. If the field
/// is a blob, the caller releases it. The error doesn't name the field.
bool world_field_read_json(const OrrField *field, const JsonValue *json, void *member,
                           const WorldJsonEntities *entities, OrrError *error);
