/// Errors, interned names and shared arrays: the values that the rest of the API passes around.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ORR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ORR_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))

/// Why a call failed, in words that a user can act on.
typedef struct OrrError {
    char message[1024];
} OrrError;

/// Fills `error`, unless it is NULL, and returns false.
bool orr_fail(OrrError *error, const char *format, ...) ORR_PRINTF(2, 3);

/// Interned text: equal text has equal names, until the process ends. Zero is no name, which
/// differs from the name of "". These functions are safe on any thread.
typedef uint32_t OrrName;

OrrName orr_name(const char *text);
OrrName orr_name_sized(const char *text, size_t length);
/// Returns "" for no name.
const char *orr_name_text(OrrName name);
size_t orr_name_length(OrrName name);

/// Immutable, reference-counted bytes. NULL is the empty blob, and every function takes it.
/// These functions are safe on any thread.
typedef struct OrrBlob OrrBlob;

/// Copies `size` bytes. The caller holds the one reference.
OrrBlob *orr_blob_create(const void *data, size_t size);
OrrBlob *orr_blob_retain(OrrBlob *blob);
void orr_blob_release(OrrBlob *blob);
/// Aligned to 16 bytes, and followed by a zero byte so that text reads as a C string.
const void *orr_blob_data(const OrrBlob *blob);
size_t orr_blob_size(const OrrBlob *blob);
