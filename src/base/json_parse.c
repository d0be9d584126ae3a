/// Builds trees from what simdjson reports, and says where faults are.
#include "base/file.h"
#include "base/json_cut.h"
#include "base/json_scan.h"
#include "base/json_shim.h"
#include "base/json_text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_BLOCK_SIZE = 8 << 10 };

struct JsonBuilder {
    Arena *arena;
    BASE_ARRAY(JsonValue) stack; ///< The open containers, each followed by its items so far.
    const char *key;
    uint32_t key_length;
    char *block; ///< Room for closed containers' items, taken from the arena in bulk.
    size_t block_left, block_size;
    char *strings; ///< Where the next one goes. They take less room than their quoted forms.
};

/// The part of a document to parse: from `begin` to `end`, without the `gap_size` bytes at `gap`.
typedef struct Excerpt {
    const char *document;
    size_t begin, end;
    size_t gap, gap_size;
} Excerpt;

static const char *keep_string(JsonBuilder *builder, const char *text, size_t length) {
    char *copy = memcpy(builder->strings, text, length);
    builder->strings += length + 1;
    return copy;
}

static inline JsonValue *add(JsonBuilder *builder, JsonType type) {
    base_array_push(
        &builder->stack,
        (JsonValue){.type = type, .key = builder->key, .key_length = builder->key_length});
    builder->key = NULL;
    builder->key_length = 0;
    return &base_array_last(&builder->stack);
}

void base_json_on_key(JsonBuilder *builder, const char *key, size_t length) {
    builder->key = keep_string(builder, key, length);
    builder->key_length = (uint32_t)length;
}

void base_json_on_null(JsonBuilder *builder) {
    add(builder, JSON_NULL);
}

void base_json_on_bool(JsonBuilder *builder, bool value) {
    add(builder, JSON_BOOL)->number = value;
}

void base_json_on_number(JsonBuilder *builder, double value, const char *text, size_t length) {
    while (text[length - 1] <= ' ') {
        length--;
    }
    JsonValue *number = add(builder, JSON_NUMBER);
    number->number = value;
    number->text = text;
    number->count = (uint32_t)length;
}

void base_json_on_string(JsonBuilder *builder, const char *text, size_t length) {
    JsonValue *string = add(builder, JSON_STRING);
    string->text = keep_string(builder, text, length);
    string->count = (uint32_t)length;
}

size_t base_json_on_open(JsonBuilder *builder, bool is_object) {
    add(builder, is_object ? JSON_OBJECT : JSON_ARRAY);
    return builder->stack.count;
}

void base_json_on_close(JsonBuilder *builder, size_t mark) {
    size_t count = builder->stack.count - mark;
    JsonValue *container = &builder->stack.items[mark - 1];
    size_t size = count * (sizeof(JsonValue) + sizeof(JsonValue *));
    if (size > builder->block_left) {
        builder->block_left = BASE_MAX(size, builder->block_size);
        builder->block = base_arena_alloc(builder->arena, builder->block_left);
    }
    JsonValue *values = (JsonValue *)builder->block;
    builder->block += size;
    builder->block_left -= size;
    container->items = (JsonValue **)(values + count);
    container->count = container->capacity = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        values[i] = container[i + 1];
        container->items[i] = &values[i];
    }
    builder->stack.count = mark;
}

static void fail_at(const char *document, size_t offset, const char *cause, OrrError *error) {
    Utf8Place place = base_utf8_place(document, document + offset);
    orr_fail(error, "line %zu, column %zu: %s", place.line, place.column, cause);
}

/// simdjson checks strings and encoding ahead of the rest, and doesn't say where they fail.
static const char *find_bad_text(const char *text, const char *end, const char **cause) {
    const char *open_quote = NULL;
    bool escaped = false;
    for (size_t size; text < end; text += size) {
        size = base_json_character_size(text, (size_t)(end - text));
        if (!size) {
            *cause = "the text is not UTF-8";
            return text;
        }
        if (open_quote && (unsigned char)*text < ' ') {
            *cause = "a string holds a line break or another control character";
            return text;
        }
        if (*text == '"' && !escaped) {
            open_quote = open_quote ? NULL : text;
        }
        escaped = *text == '\\' && !escaped;
    }
    *cause = "a string has no closing quote";
    return open_quote ? open_quote : end;
}

static const char *describe(JsonFault fault) {
    switch (fault) {
    case JSON_FAULT_NUMBER:
        return "a number is malformed or too large";
    case JSON_FAULT_STRING:
        return "a string holds a bad escape";
    case JSON_FAULT_DEPTH:
        return "the JSON is nested too deeply";
    case JSON_FAULT_SIZE:
        return "the JSON is too large";
    case JSON_FAULT_NONE:
    case JSON_FAULT_SYNTAX:
        break;
    }
    return "not valid JSON: look for a missing or extra comma, colon, quote or bracket";
}

/// Names the usual slips of people and programs, if one starts at `place`. `text` is in brackets.
static const char *name_slip(const char *text, const char *place, JsonFault fault) {
    static const char *const slips[][2] = {
        {"//", "JSON has no comments"},
        {"/*", "JSON has no comments"},
        {"NaN", "JSON has no NaN or infinity"},
        {"Infinity", "JSON has no NaN or infinity"},
        {"-Infinity", "JSON has no NaN or infinity"},
        {"<<<<<<<", "this is the mark of a merge conflict"},
        {"\xff\xfe", "the text is UTF-16: save it as UTF-8"},
        {"\xfe\xff", "the text is UTF-16: save it as UTF-8"},
    };
    for (size_t i = 0; i < ORR_COUNT(slips); i++) {
        if (strncmp(place, slips[i][0], strlen(slips[i][0])) == 0) {
            return slips[i][1];
        }
    }
    const char *before = place - (place > text);
    while (before > text && isspace((uint8_t)*before)) {
        before--;
    }
    if (*before == ',' && (*place == '}' || *place == ']') && place[1]) {
        return "a comma follows the last item";
    }
    bool in_number = *before == ',' && isdigit((uint8_t)before[-1]) && isdigit((uint8_t)before[1]);
    return in_number && fault == JSON_FAULT_SYNTAX
               ? "a number has a decimal comma, and needs a point"
               : NULL;
}

/// Parses the excerpt as the items of an array. The brackets also spare the shim the special
/// case of a document that is a lone scalar.
static JsonValue *parse_list(Arena *arena, Excerpt excerpt, OrrError *error) {
    size_t size = excerpt.end - excerpt.begin - excerpt.gap_size;
    size_t head = excerpt.gap_size ? excerpt.gap - excerpt.begin : size;
    char *text = base_arena_alloc(arena, size + 2 + JSON_SHIM_PADDING);
    text[0] = '[';
    memcpy(text + 1, excerpt.document + excerpt.begin, head);
    memcpy(text + 1 + head, excerpt.document + excerpt.end - (size - head), size - head);
    text[size + 1] = ']';

    JsonBuilder builder = {
        .arena = arena,
        .block = base_arena_alloc(arena, 0),
        .block_size = BASE_MIN(size * 2, LARGEST_BLOCK_SIZE),
        .strings = base_arena_alloc(arena, size + 1),
    };
    const char *place;
    JsonFault fault = base_json_shim_walk(&builder, text, size + 2, &place);
    JsonValue *list = fault ? NULL : base_arena_copy(arena, builder.stack.items, sizeof *list);
    base_array_free(&builder.stack);
    if (list) {
        return list;
    }
    const char *cause = describe(fault);
    if (!place) {
        place = fault == JSON_FAULT_STRING ? find_bad_text(text, text + size + 1, &cause) : text;
    }
    const char *slip = name_slip(text, place, fault);
    cause = slip ? slip : cause;
    size_t offset = place > text ? (size_t)(place - text) - 1 : 0;
    if (offset >= size && fault == JSON_FAULT_SYNTAX) {
        cause = "the JSON ends too soon";
    }
    offset = BASE_MIN(offset, size);
    offset += excerpt.begin + (offset >= head ? excerpt.gap_size : 0);
    fail_at(excerpt.document, offset, cause, error);
    return NULL;
}

static JsonValue *parse_document(Arena *arena, Excerpt excerpt, OrrError *error) {
    if (excerpt.end >= 3 && memcmp(excerpt.document, "\xef\xbb\xbf", 3) == 0) {
        excerpt.begin = 3;
    }
    JsonValue *list = parse_list(arena, excerpt, error);
    if (list && list->count != 1) {
        const char *cause = list->count ? "more follows the JSON's one value" : "there is no JSON";
        fail_at(excerpt.document, excerpt.end, cause, error);
        return NULL;
    }
    return base_json_at(list, 0);
}

JsonValue *base_json_parse(Arena *arena, const char *text, size_t size, OrrError *error) {
    return parse_document(arena, (Excerpt){.document = size ? text : "", .end = size}, error);
}

JsonValue *base_json_load(Arena *arena, const char *path, OrrError *error) {
    Buffer contents = {0};
    JsonValue *value = NULL;
    if (base_file_read(path, &contents, error)) {
        value = base_json_parse(arena, contents.data, contents.size, error);
        if (!value) {
            base_error_prefix(error, "%s", path);
        }
    }
    base_buffer_free(&contents);
    return value;
}

/// From a string's opening quote to its closing one, or to `size`.
static size_t skip_string(const char *text, size_t at, size_t size) {
    for (at++; at < size && text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return BASE_MIN(at, size);
}

static bool string_equals(Arena *arena, const char *quoted, size_t size, const char *text) {
    return strcmp(base_json_string(base_json_parse(arena, quoted, size, NULL), ""), text) == 0;
}

/// The offset of the bracket that opens the top-level array `key`, or `size`.
static size_t find_array(Arena *arena, const char *text, size_t size, const char *key) {
    size_t depth = 0;
    size_t name = 0;
    size_t name_end = 0;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') {
            name = at;
            at = skip_string(text, at, size);
            name_end = at + 1;
        } else if (text[at] == '[' && depth == 1 &&
                   string_equals(arena, text + name, name_end - name, key)) {
            return at;
        } else {
            depth += text[at] == '[' || text[at] == '{';
            depth -= text[at] == ']' || text[at] == '}';
        }
    }
    return size;
}

JsonValue *base_json_parse_except(Arena *arena, const char *text, size_t size, const char *key,
                                  JsonLongArray *array, OrrError *error) {
    return base_json_parse_except_with(arena, text, size, key, NULL, array, error);
}

JsonValue *base_json_parse_except_with(Arena *arena, const char *text, size_t size, const char *key,
                                       Jobs *jobs, JsonLongArray *array, OrrError *error) {
    *array = (JsonLongArray){.text = text};
    if (size > UINT32_MAX) {
        fail_at(text, 0, describe(JSON_FAULT_SIZE), error);
        return NULL;
    }
    size_t open = find_array(arena, text, size, key);
    if (open == size || !base_json_cut(text, open, size, jobs, &array->cuts)) {
        return base_json_parse(arena, text, size, error);
    }
    size_t first_size;
    base_json_item_text(array, 0, &first_size);
    array->count = array->cuts.count == 2 && !first_size ? 0 : array->cuts.count - 1;
    size_t inside = base_array_last(&array->cuts) - open - 1;
    Excerpt rest = {.document = text, .end = size, .gap = open + 1, .gap_size = inside};
    return parse_document(arena, rest, error);
}

JsonValue *base_json_parse_items(Arena *arena, const JsonLongArray *array, size_t first,
                                 size_t count, OrrError *error) {
    BASE_ASSERT(count > 0 && first + count <= array->count);
    const uint32_t *cuts = array->cuts.items + first;
    Excerpt excerpt = {.document = array->text, .begin = cuts[0] + 1, .end = cuts[count]};
    JsonValue *items = parse_list(arena, excerpt, error);
    if (items && items->count != count) {
        fail_at(array->text, excerpt.end, describe(JSON_FAULT_SYNTAX), error);
        return NULL;
    }
    return items;
}

const char *base_json_item_text(const JsonLongArray *array, size_t index, size_t *size) {
    const char *begin = array->text + array->cuts.items[index] + 1;
    const char *end = array->text + array->cuts.items[index + 1];
    while (begin < end && base_json_is_space(*begin)) {
        begin++;
    }
    while (begin < end && base_json_is_space(end[-1])) {
        end--;
    }
    *size = (size_t)(end - begin);
    return begin;
}
