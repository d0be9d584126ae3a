#include "base/array.h"

#include <string.h>

void *base_array_grow(void *items, size_t *capacity, size_t wanted, size_t size, MemoryTag tag) {
    *capacity = BASE_MAX(BASE_MAX(wanted, *capacity * 2), 8);
    BASE_ASSERT(*capacity <= SIZE_MAX / size);
    return base_realloc(tag, items, *capacity * size);
}

void base_array_set_count(void *items, size_t *count, size_t wanted, size_t size) {
    if (wanted > *count) {
        memset((char *)items + *count * size, 0, (wanted - *count) * size);
    }
    *count = wanted;
}

void base_array_open(void *items, size_t *count, size_t index, size_t size) {
    BASE_ASSERT(index <= *count);
    char *gap = (char *)items + index * size;
    memmove(gap + size, gap, (*count - index) * size);
    ++*count;
}

void base_array_close(void *items, size_t *count, size_t index, size_t size) {
    BASE_ASSERT(index < *count);
    char *gap = (char *)items + index * size;
    --*count;
    memmove(gap, gap + size, (*count - index) * size);
}
