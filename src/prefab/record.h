/// What capturing and restoring share. For prefab/ alone.
///
///     {"overrides": {"3": {"transform": {"scale": [2,2,2]}, "+light": {...}, "mesh": null},
///                    "4": null},
///      "places": {"#9f2c": {"parent": "3", "after": null}}}
///
/// An entity is a key if it is a part of the instance, "0" if it is the instance, or else "#id".
#pragma once

#include "prefab/overrides.h"

/// Appends a member without looking for another of its name. `key` must last.
JsonValue *prefab_json_append(Arena *arena, JsonValue *object, const char *key, JsonValue *value);
/// What the instance keeps as lost, or NULL.
JsonValue *prefab_lost_json(Arena *arena, const OrrWorld *world, OrrEntity instance);
/// Zero if the text is no key.
uint32_t prefab_read_key(const char *text);
