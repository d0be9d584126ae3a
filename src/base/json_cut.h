/// Finds the items of a long JSON array without parsing them.
#pragma once

#include "base/json.h"

/// Adds the offsets of the brackets and commas round the items of the array that opens at `open`.
/// Returns false if it never closes.
bool base_json_cut(const char *text, size_t open, size_t size, Jobs *jobs, IndexArray *cuts);

/// base_json_parse_except, with the cutting shared among threads.
JsonValue *base_json_parse_except_with(Arena *arena, const char *text, size_t size, const char *key,
                                       Jobs *jobs, JsonLongArray *array, OrrError *error);
