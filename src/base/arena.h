/// Many allocations with one lifetime.
#pragma once

#include "base/memory.h"

/// A zeroed arena is ready to use.
typedef struct Arena {
    MemoryTag tag;
    struct ArenaBlock *block;
    size_t used; ///< Bytes taken from `block`.
} Arena;

/// Zeroed and aligned to 16.
void *base_arena_alloc(Arena *arena, size_t size);
/// Copies `size` bytes and adds a zero byte.
void *base_arena_copy(Arena *arena, const void *data, size_t size);
char *base_arena_format(Arena *arena, const char *format, ...) ORR_PRINTF(2, 3);

#define BASE_ARENA_NEW(arena, Type, count) ((Type *)base_arena_alloc(arena, sizeof(Type) * (count)))

/// Ends every allocation, but keeps a block for the next ones.
void base_arena_reset(Arena *arena);
void base_arena_free(Arena *arena);
