/// Changing a random byte nearly always spoils JSON or a script, and then only the first stage of
/// its parser runs. These mutations change whole values, so that the text stays well formed.
#include "base/hash.h"
#include "fuzz/fuzz.h"

#include <ctype.h>
#include <string.h>

typedef struct Span {
    size_t start, end;
} Span;

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || (character && strchr("+-./_", character));
}

/// Where the word, string, array or object that starts at `at` ends, or `at` if none starts there.
static size_t value_end(const Buffer *text, size_t at) {
    size_t end = at;
    while (end < text->size && is_in_word(text->data[end])) {
        end++;
    }
    if (end > at || !strchr("\"[{", text->data[at])) {
        return end;
    }
    int depth = 0;
    bool in_string = false;
    do {
        char next = text->data[end++];
        end += in_string && next == '\\';
        in_string ^= next == '"';
        depth += in_string ? 0 : (next == '[' || next == '{') - (next == ']' || next == '}');
    } while (end < text->size && (in_string || depth > 0));
    return BASE_MIN(end, text->size);
}

/// Any value or key, or only a key and its value. It is empty if the text has none.
static Span pick(const Buffer *text, bool member, uint64_t *random) {
    Span picked = {0};
    uint32_t count = 0;
    for (size_t at = 0; at < text->size;) {
        bool nests = text->data[at] == '[' || text->data[at] == '{';
        size_t end = nests ? at + 1 : value_end(text, at);
        bool is_key = end + 1 < text->size && text->data[end] == ':';
        if (end > at && is_key == member && base_random_below(random, ++count) == 0) {
            picked = (Span){at, end};
        }
        at = BASE_MAX(end, at + 1);
    }
    if (count) {
        size_t value = member ? picked.end + 1 : picked.start;
        value += value + 1 < text->size && text->data[value] == ' ';
        picked.end = value_end(text, value);
    }
    return picked;
}

static void replace(Buffer *text, Span span, const char *with, size_t size) {
    Buffer changed = {0};
    base_buffer_append(&changed, text->data, span.start);
    base_buffer_append(&changed, with, size);
    base_buffer_append(&changed, text->data + span.end, text->size - span.end);
    base_buffer_free(text);
    *text = changed;
}

static void mutate_text(Buffer *text, uint64_t *random) {
    static const char *const edges[] = {
        "0",    "1",     "2",     "3",          "4",          "-1",   "0.5",  "1e-40", "255",
        "1e30", "-3e38", "65536", "2147483648", "4294967295", "null", "\"\"", "[]",    "{}",
    };
    uint32_t choice = base_random_below(random, 8);
    bool member = choice % 2 && choice > 2;
    Span span = pick(text, member, random), other = pick(text, member, random);
    if (choice < 3) {
        const char *edge = edges[base_random_below(random, ORR_COUNT(edges))];
        replace(text, span, edge, strlen(edge));
    } else if (choice < 5) { // Remove it, and a comma.
        bool is_last = span.end == text->size || text->data[span.end] != ',';
        span.start -= is_last && span.start && text->data[span.start - 1] == ',';
        span.end += !is_last;
        replace(text, span, "", 0);
    } else if (choice == 5) { // Put another ahead of it.
        replace(text, (Span){span.start, span.start}, ",", 1);
        size_t shift = other.start >= span.start;
        replace(text, (Span){span.start, span.start}, text->data + other.start + shift,
                other.end - other.start);
    } else {
        replace(text, span, text->data + other.start, other.end - other.start);
    }
}

/// A GLB's header and that of its first chunk.
typedef struct GlbStart {
    char magic[4];
    uint32_t version, size, json_size, json_type;
} GlbStart;

bool fuzz_mutate_values(Buffer *input, uint64_t *random) {
    if (input->size && !memchr(input->data, 0, input->size)) {
        mutate_text(input, random);
        return true;
    }
    GlbStart start = {0};
    if (input->size >= sizeof start) {
        memcpy(&start, input->data, sizeof start);
    }
    if (memcmp(start.magic, "glTF", 4) != 0 || input->size < sizeof start + start.json_size ||
        !start.json_size) {
        return false;
    }
    Buffer json = {0};
    base_buffer_append(&json, input->data + sizeof start, start.json_size);
    mutate_text(&json, random);
    base_buffer_append(&json, "   ", -json.size % 4);
    replace(input, (Span){sizeof start, sizeof start + start.json_size}, json.data, json.size);
    start.size = (uint32_t)input->size;
    start.json_size = (uint32_t)json.size;
    memcpy(input->data, &start, sizeof start);
    base_buffer_free(&json);
    return true;
}
