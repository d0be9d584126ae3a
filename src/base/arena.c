#include "base/arena.h"

#include "base/number.h"

#include <stdalign.h>
#include <stdarg.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 4 << 10, LARGEST_BLOCK_SIZE = 4 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t size;
    alignas(16) char bytes[];
} ArenaBlock;

/// Not zeroed.
static char *take(Arena *arena, size_t size, size_t alignment) {
    BASE_ASSERT(size < PTRDIFF_MAX);
    size_t start = base_align(arena->used, alignment);
    if (!arena->block || start + size > arena->block->size) {
        size_t usual = arena->block ? arena->block->size * 2 : FIRST_BLOCK_SIZE;
        size_t block_size = BASE_MAX(size, BASE_MIN(usual, LARGEST_BLOCK_SIZE));
        ArenaBlock *block = base_realloc(arena->tag, NULL, sizeof *block + block_size);
        block->previous = arena->block;
        block->size = block_size;
        arena->block = block;
        start = 0;
    }
    arena->used = start + size;
    return arena->block->bytes + start;
}

void *base_arena_alloc(Arena *arena, size_t size) {
    return memset(take(arena, size, 16), 0, size);
}

void *base_arena_copy(Arena *arena, const void *data, size_t size) {
    char *copy = take(arena, size + 1, 16);
    if (size) {
        memcpy(copy, data, size);
    }
    copy[size] = '\0';
    return copy;
}

char *base_arena_format(Arena *arena, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int length = base_format_list(NULL, 0, format, list);
    va_end(list);
    BASE_ASSERT(length >= 0);

    char *text = take(arena, (size_t)length + 1, 1);
    va_start(list, format);
    base_format_list(text, (size_t)length + 1, format, list);
    va_end(list);
    return text;
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *previous = block->previous;
        base_free(block);
        block = previous;
    }
}

void base_arena_reset(Arena *arena) {
    if (arena->block) {
        free_blocks(arena->block->previous);
        arena->block->previous = NULL;
    }
    arena->used = 0;
}

void base_arena_free(Arena *arena) {
    free_blocks(arena->block);
    *arena = (Arena){.tag = arena->tag};
}
