/// Typed, growable arrays. The macros evaluate their array more than once.
#pragma once

#include "base/memory.h"

/// A zeroed array is empty and ready to use.
#define BASE_ARRAY(Type)                                                                           \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
        MemoryTag tag;                                                                             \
    }

/// Loops with `item` pointing at each element.
#define BASE_EACH(item, array)                                                                     \
    for (__typeof__(*(array)->items) *(item) = (array)->items;                                     \
         (item) && (item) < (array)->items + (array)->count; (item)++)

#define base_array_reserve(array, wanted)                                                          \
    ((wanted) <= (array)->capacity                                                                 \
         ? (void)0                                                                                 \
         : (void)((array)->items = base_array_grow((array)->items, &(array)->capacity, wanted,     \
                                                   sizeof *(array)->items, (array)->tag)))

/// The value must not point into the array, which may move.
#define base_array_push(array, ...)                                                                \
    (base_array_reserve(array, (array)->count + 1),                                                \
     (void)((array)->items[(array)->count] = (__VA_ARGS__)), (void)(array)->count++)

#define base_array_pop(array) ((array)->items[--(array)->count])
#define base_array_last(array) ((array)->items[(array)->count - 1])

/// Added elements are zeroed.
#define base_array_resize(array, wanted)                                                           \
    (base_array_reserve(array, wanted),                                                            \
     base_array_set_count((array)->items, &(array)->count, wanted, sizeof *(array)->items))

#define base_array_insert(array, index, ...)                                                       \
    (base_array_reserve(array, (array)->count + 1),                                                \
     base_array_open((array)->items, &(array)->count, index, sizeof *(array)->items),              \
     (void)((array)->items[index] = (__VA_ARGS__)))

/// Keeps the order of the rest.
#define base_array_remove(array, index)                                                            \
    base_array_close((array)->items, &(array)->count, index, sizeof *(array)->items)

#define base_array_free(array)                                                                     \
    (base_free((void *)(array)->items), (array)->items = NULL,                                     \
     (void)((array)->count = (array)->capacity = 0))

typedef BASE_ARRAY(uint32_t) IndexArray;

// For the macros.
void *base_array_grow(void *items, size_t *capacity, size_t wanted, size_t size, MemoryTag tag);
void base_array_set_count(void *items, size_t *count, size_t wanted, size_t size);
void base_array_open(void *items, size_t *count, size_t index, size_t size);
void base_array_close(void *items, size_t *count, size_t index, size_t size);
