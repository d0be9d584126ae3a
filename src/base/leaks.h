/// What a program has failed to free by the time it ends.
#pragma once

#include "base/core.h"

/// For memory that the heap doesn't count, such as the GPU's. `kind` must last.
void base_leaks_note(const char *kind, size_t bytes);

/// Call it last of all. Returns a list such as "96 bytes of blobs", for base_free, or NULL if all
/// is freed. Names are meant to last, and aren't counted.
char *base_leaks_find(void);
