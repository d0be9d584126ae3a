#include "base/json.h"
#include "base/json_shim.h"
#include "base/json_text.h"

#include <math.h>
#include <string.h>

static void put(JsonWriter *writer, char c) {
    *(char *)base_buffer_extend(writer->out, 1) = c;
}

static void separate(JsonWriter *writer) {
    if (writer->needs_comma) {
        put(writer, ',');
    }
    writer->needs_comma = false;
}

static void begin(JsonWriter *writer, char bracket) {
    separate(writer);
    put(writer, bracket);
}

static void end(JsonWriter *writer, char bracket) {
    put(writer, bracket);
    writer->needs_comma = true;
}

void base_json_begin_object(JsonWriter *writer) {
    begin(writer, '{');
}

void base_json_end_object(JsonWriter *writer) {
    end(writer, '}');
}

void base_json_begin_array(JsonWriter *writer) {
    begin(writer, '[');
}

void base_json_end_array(JsonWriter *writer) {
    end(writer, ']');
}

static void write_key_sized(JsonWriter *writer, const char *key, size_t length) {
    base_json_write_string_sized(writer, key, length);
    put(writer, ':');
    writer->needs_comma = false;
}

void base_json_write_key(JsonWriter *writer, const char *key) {
    write_key_sized(writer, key, strlen(key));
}

void base_json_break_line(JsonWriter *writer, unsigned depth) {
    begin(writer, '\n');
    memset(base_buffer_extend(writer->out, depth * 2), ' ', depth * 2);
}

void base_json_write_raw(JsonWriter *writer, const char *text, size_t size) {
    separate(writer);
    base_buffer_append(writer->out, text, size);
    writer->needs_comma = true;
}

void base_json_write_null(JsonWriter *writer) {
    base_json_write_raw(writer, "null", 4);
}

void base_json_write_bool(JsonWriter *writer, bool value) {
    base_json_write_raw(writer, value ? "true" : "false", value ? 4 : 5);
}

void base_json_write_integer(JsonWriter *writer, int64_t value) {
    char text[JSON_SHIM_NUMBER_SIZE];
    size_t start = sizeof text;
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        text[--start] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (value < 0) {
        text[--start] = '-';
    }
    base_json_write_raw(writer, text + start, sizeof text - start);
}

void base_json_write_float(JsonWriter *writer, float value) {
    char text[JSON_SHIM_NUMBER_SIZE];
    if (isfinite(value)) {
        base_json_write_raw(writer, text, base_json_shim_float(text, value));
    } else {
        base_json_write_null(writer);
    }
}

void base_json_write_double(JsonWriter *writer, double value) {
    char text[JSON_SHIM_NUMBER_SIZE];
    if (!isfinite(value)) {
        base_json_write_null(writer);
    } else if (value != 0 && fabs(value) <= 0x1p53 && trunc(value) == value) {
        base_json_write_integer(writer, (int64_t)value); // 100000, where the shortest is 1e+05.
    } else {
        base_json_write_raw(writer, text, base_json_shim_double(text, value));
    }
}

void base_json_write_floats(JsonWriter *writer, const float *values, size_t count) {
    base_json_begin_array(writer);
    for (size_t i = 0; i < count; i++) {
        base_json_write_float(writer, values[i]);
    }
    base_json_end_array(writer);
}

static void write_escape(Buffer *out, unsigned char c) {
    static const char plain[] = "\"\\\n\r\t";
    const char *found = c ? strchr(plain, c) : NULL;
    if (found) {
        base_buffer_format(out, "\\%c", "\"\\nrt"[found - plain]);
    } else {
        base_buffer_format(out, "\\u%04x", c < ' ' ? c : 0xfffd);
    }
}

void base_json_write_string(JsonWriter *writer, const char *text) {
    base_json_write_string_sized(writer, text, strlen(text));
}

void base_json_write_string_sized(JsonWriter *writer, const char *text, size_t length) {
    begin(writer, '"');
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        unsigned char c = (unsigned char)text[at];
        size_t size = c < 0x80 ? c >= ' ' && c != '"' && c != '\\'
                               : base_json_character_size(text + at, length - at);
        if (!size) {
            base_buffer_append(writer->out, text + written, at - written);
            write_escape(writer->out, c);
            written = ++at;
        }
        at += size;
    }
    base_buffer_append(writer->out, text + written, length - written);
    end(writer, '"');
}

static void write_container(JsonWriter *writer, const JsonValue *value, unsigned depth,
                            unsigned levels) {
    bool is_object = value->type == JSON_OBJECT;
    begin(writer, is_object ? '{' : '[');
    for (uint32_t i = 0; i < value->count; i++) {
        const JsonValue *item = value->items[i];
        if (levels) {
            base_json_break_line(writer, depth + 1);
        }
        if (is_object) {
            write_key_sized(writer, item->key, item->key_length);
        }
        base_json_write_indented(writer, item, depth + 1, levels ? levels - 1 : 0);
    }
    if (levels && value->count) {
        writer->needs_comma = false;
        base_json_break_line(writer, depth);
    }
    end(writer, is_object ? '}' : ']');
}

void base_json_write_indented(JsonWriter *writer, const JsonValue *value, unsigned depth,
                              unsigned levels) {
    switch (value ? value->type : JSON_NULL) {
    case JSON_NULL:
        base_json_write_null(writer);
        break;
    case JSON_BOOL:
        base_json_write_bool(writer, value->number != 0);
        break;
    case JSON_NUMBER:
        if (value->text) {
            base_json_write_raw(writer, value->text, value->count);
        } else {
            base_json_write_double(writer, value->number);
        }
        break;
    case JSON_STRING:
        base_json_write_string_sized(writer, value->text, value->count);
        break;
    case JSON_ARRAY:
    case JSON_OBJECT:
        write_container(writer, value, depth, levels);
        break;
    }
}

void base_json_write_value(JsonWriter *writer, const JsonValue *value) {
    base_json_write_indented(writer, value, 0, 0);
}

char *base_json_format(Arena *arena, const JsonValue *value) {
    Buffer buffer = {0};
    base_json_write_value(&(JsonWriter){.out = &buffer}, value);
    char *text = base_arena_copy(arena, buffer.data, buffer.size);
    base_buffer_free(&buffer);
    return text;
}
