/// Assertions, error context and the few macros and types that every file wants.
#pragma once

#include <orrery/base.h>

#define BASE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BASE_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BASE_CLAMP(value, low, high) BASE_MIN(BASE_MAX(value, low), high)

/// For our own mistakes, never for bad input. On in every build.
#define BASE_ASSERT(condition)                                                                     \
    ((condition) ? (void)0 : base_panic("%s:%d: failed: %s", __FILE__, __LINE__, #condition))

/// Prints the message and aborts.
__attribute__((noreturn)) void base_panic(const char *format, ...) ORR_PRINTF(1, 2);

/// Puts "context: " in front of the error's message, and returns false.
bool base_error_prefix(OrrError *error, const char *format, ...) ORR_PRINTF(2, 3);

/// `alignment` is a power of two.
static inline size_t base_align(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

/// A pool of worker threads. Wherever one is asked for, NULL means the calling thread.
typedef struct Jobs Jobs;

/// `threads` counts the caller, and zero means one for each core.
Jobs *base_jobs_create(unsigned threads);
void base_jobs_destroy(Jobs *jobs);
