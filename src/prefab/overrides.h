/// Overrides: how an instance differs from its original. Nothing tracks them. They are found when
/// they are wanted, so editing, undoing and copying an instance are as for any other entities.
#pragma once

#include "base/json.h"
#include "prefab/shelf.h"

typedef enum PrefabOverrideKind {
    PREFAB_CHANGED_FIELD,
    PREFAB_ADDED_COMPONENT,
    PREFAB_REMOVED_COMPONENT,
    PREFAB_ADDED_NODE,
    PREFAB_MOVED_NODE,
    PREFAB_REMOVED_NODE, ///< Its `entity` is the original.
} PrefabOverrideKind;

typedef struct PrefabOverride {
    PrefabOverrideKind kind;
    OrrEntity entity;
    OrrComponent component;
    const OrrField *field;
} PrefabOverride;

typedef BASE_ARRAY(PrefabOverride) PrefabOverrides;

/// Appends those of one part's components.
void prefab_list_part_overrides(const OrrWorld *world, OrrEntity part, PrefabOverrides *overrides);
/// Appends all of an instance's. Added and moved nodes come last, in tree order.
void prefab_list_overrides(const OrrWorld *world, OrrEntity instance, PrefabOverrides *overrides);
/// Whether a part overrides the field or, with NULL, anything about the component.
bool prefab_is_overridden(const OrrWorld *world, OrrEntity part, OrrComponent component,
                          const OrrField *field);

/// An object with the "overrides" and "places" that an instance has, those that are lost included.
JsonValue *prefab_capture(Arena *arena, const OrrWorld *world, OrrEntity instance);
/// Applies such an object to an instance that has none, and keeps what is left over as lost.
void prefab_restore(OrrWorld *world, OrrEntity instance, const JsonValue *json);

/// Which overrides of an instance are meant. Zeroed is all of them.
typedef struct PrefabScope {
    uint32_t key;           ///< Just those of this part, which may be removed or gone.
    OrrComponent component; ///< Just those of this component of it.
    const OrrField *field;
    bool keeps_values; ///< Just its place in the tree, or its removal.
} PrefabScope;

/// With the whole instance in scope, this destroys the nodes that were added to it.
void prefab_revert(OrrWorld *world, OrrEntity instance, PrefabScope scope);

/// An override with nothing to apply to.
typedef struct PrefabLost {
    uint32_t key;
    const char *text; ///< "\"lid\" is no longer in the prefab: transform.rotation"
    bool awaits_code; ///< Its part is there, and only the game's components are unknown.
} PrefabLost;

/// Returns how many there are.
size_t prefab_list_lost(Arena *arena, const OrrWorld *world, OrrEntity instance, PrefabLost **lost);
