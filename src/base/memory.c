#include "base/memory.h"

#include "base/shortage.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/// Precedes every allocation, so that freeing needs neither the size nor the tag.
typedef struct Header {
    alignas(16) size_t size;
    MemoryTag tag;
} Header;

static const char *const tag_names[MEMORY_TAG_COUNT] = {
    [MEMORY_GENERAL] = "general", [MEMORY_NAMES] = "names",   [MEMORY_BLOBS] = "blobs",
    [MEMORY_WORLD] = "world",     [MEMORY_DELTAS] = "deltas", [MEMORY_FILES] = "files",
    [MEMORY_RENDER] = "render",   [MEMORY_EDITOR] = "editor",
};

/// The profiler's memory counts.
static struct { atomic_size_t bytes, peak_bytes; } counts[MEMORY_TAG_COUNT];

static void *count_in(Header *header, MemoryTag tag, size_t size) {
    *header = (Header){.size = size, .tag = tag};
    size_t bytes = atomic_fetch_add_explicit(&counts[tag].bytes, size, memory_order_relaxed) + size;
    size_t peak = atomic_load_explicit(&counts[tag].peak_bytes, memory_order_relaxed);
    while (bytes > peak && !atomic_compare_exchange_weak(&counts[tag].peak_bytes, &peak, bytes)) {
    }
    return header + 1;
}

static Header *count_out(void *memory) {
    Header *header = (Header *)memory - 1;
    atomic_fetch_sub_explicit(&counts[header->tag].bytes, header->size, memory_order_relaxed);
    return header;
}

static bool is_possible(size_t size) {
    return size < PTRDIFF_MAX - sizeof(Header);
}

void *base_try_alloc(MemoryTag tag, size_t size) {
    Header *header = is_possible(size) ? calloc(1, sizeof *header + size) : NULL;
    return header ? count_in(header, tag, size) : NULL;
}

void *base_alloc(MemoryTag tag, size_t size) {
    void *memory = base_try_alloc(tag, size);
    if (!memory) {
        base_shortage("out of memory: wanted %zu bytes for %s", size, tag_names[tag]);
    }
    return memory;
}

void *base_realloc(MemoryTag tag, void *memory, size_t size) {
    Header *old = memory ? count_out(memory) : NULL;
    Header *header = is_possible(size) ? realloc(old, sizeof *header + size) : NULL;
    if (!header) {
        base_shortage("out of memory: wanted %zu bytes for %s", size, tag_names[tag]);
    }
    return count_in(header, tag, size);
}

void base_free(void *memory) {
    if (memory) {
        free(count_out(memory));
    }
}

char *base_string_copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(base_alloc(MEMORY_GENERAL, size), text, size);
}

MemoryUse base_memory_use(MemoryTag tag) {
    return (MemoryUse){tag_names[tag], counts[tag].bytes, counts[tag].peak_bytes};
}
