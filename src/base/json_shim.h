/// The C face of simdjson and std::to_chars, and the calls that it makes back.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    JSON_SHIM_PADDING = 64,     ///< Readable bytes that must follow the text.
    JSON_SHIM_MAX_DEPTH = 512,  ///< Also bounds every recursion over a tree.
    JSON_SHIM_NUMBER_SIZE = 32, ///< Holds any number that is written.
};

typedef enum JsonFault {
    JSON_FAULT_NONE,
    JSON_FAULT_SYNTAX,
    JSON_FAULT_NUMBER,
    JSON_FAULT_STRING,
    JSON_FAULT_DEPTH,
    JSON_FAULT_SIZE,
} JsonFault;

typedef struct JsonBuilder JsonBuilder;

/// Reports each value of `text`, an array, to the builder. `*place` is where a fault was met, or
/// NULL if simdjson doesn't say.
JsonFault base_json_shim_walk(JsonBuilder *builder, const char *text, size_t size,
                              const char **place);
/// The value of a well-formed number, or NaN if it is out of range.
double base_json_shim_number(const char *text, size_t length);
/// Both return the length, and add no zero byte.
size_t base_json_shim_float(char *text, float value);
size_t base_json_shim_double(char *text, double value);

void base_json_on_key(JsonBuilder *builder, const char *key, size_t length);
void base_json_on_null(JsonBuilder *builder);
void base_json_on_bool(JsonBuilder *builder, bool value);
/// `text` may end in white space.
void base_json_on_number(JsonBuilder *builder, double value, const char *text, size_t length);
void base_json_on_string(JsonBuilder *builder, const char *text, size_t length);
/// Returns a mark for base_json_on_close.
size_t base_json_on_open(JsonBuilder *builder, bool is_object);
void base_json_on_close(JsonBuilder *builder, size_t mark);

#ifdef __cplusplus
}
#endif
