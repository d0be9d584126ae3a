/// Archetypes as they are declared, and the JSON that carries them from a file or a game's code.
#pragma once

#include "base/json.h"

typedef struct InspectDeclared {
    const char *name;
    const char *pattern, *icon, *family; ///< May be NULL.
    uint32_t color;                      ///< 0xRRGGBB, or zero for none.
    int32_t priority;
    const char **features;
    uint32_t feature_count;
} InspectDeclared;

typedef BASE_ARRAY(InspectDeclared) InspectDeclaredArray;

/// Fails unless it may follow those in `earlier`.
bool inspect_declared_check(const InspectDeclared *declared, const InspectDeclaredArray *earlier,
                            OrrError *error);
/// Fills an empty array from a JSON one, which may be NULL. The results point into both the tree
/// and the arena.
bool inspect_declared_read(Arena *arena, const JsonValue *json, InspectDeclaredArray *array,
                           OrrError *error);
void inspect_declared_write(const InspectDeclaredArray *array, Buffer *json);
