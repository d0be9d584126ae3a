/// A source's table of parts: what each key stands for, and how it is found in a new version.
#pragma once

#include "base/json.h"
#include "base/map.h"
#include "scene/library.h"

typedef struct PrefabPart {
    uint32_t key;
    OrrName kind; ///< The name of the component that makes it what it is.
    OrrName name;
    uint32_t path; ///< A hash of its ancestors' names and its own.
    uint32_t mark; ///< A hash of its values, which tells twins apart.
    OrrId id;      ///< In the source.
    bool gone;     ///< The source no longer has it.
    bool unclear;  ///< It is gone, but several parts could be it.
} PrefabPart;

typedef BASE_ARRAY(PrefabPart) PrefabParts;

/// Passes over entries that are malformed or repeat a key.
void prefab_parts_read(const JsonValue *json, PrefabParts *parts);
JsonValue *prefab_parts_write(Arena *arena, const PrefabParts *parts, bool with_gone);
/// The table that a source holds, in order of key.
void prefab_parts_of(const OrrWorld *world, OrrEntity source, PrefabParts *parts);
/// NULL if there is none.
const PrefabPart *prefab_parts_find(const PrefabParts *parts, uint32_t key);

/// The parent of the nodes that a file gives to its instances.
OrrEntity prefab_top_of(const OrrWorld *from);
/// Brings the table up to date with `from`, and maps the index of each of its parts to a key.
/// `keeps_ids` says that what wrote the file leaves an object's id alone.
void prefab_parts_match(PrefabParts *parts, const OrrWorld *from, bool keeps_ids, Map *keys);
