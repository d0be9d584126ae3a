/// Heap memory, counted by what it is for.
#pragma once

#include "base/core.h"

typedef enum MemoryTag {
    MEMORY_GENERAL,
    MEMORY_NAMES,
    MEMORY_BLOBS,
    MEMORY_WORLD,
    MEMORY_DELTAS,
    MEMORY_FILES,
    MEMORY_RENDER,
    MEMORY_EDITOR,
    MEMORY_TAG_COUNT,
} MemoryTag;

/// Zeroed and aligned to 16. Running out of memory ends the program, so a size that comes from
/// a file is checked first or given to base_try_alloc, which returns NULL.
void *base_alloc(MemoryTag tag, size_t size);
void *base_try_alloc(MemoryTag tag, size_t size);
/// `memory` may be NULL. Added bytes are not zeroed.
void *base_realloc(MemoryTag tag, void *memory, size_t size);
void base_free(void *memory);

#define BASE_NEW(tag, Type) ((Type *)base_alloc(tag, sizeof(Type)))

/// A copy of `text`, for base_free.
char *base_string_copy(const char *text);

typedef struct MemoryUse {
    const char *name;
    size_t bytes;
    size_t peak_bytes;
} MemoryUse;

MemoryUse base_memory_use(MemoryTag tag);
