/// Assimp 5.2 silently drops a blend shape that has no normals, which is how Maya writes them.
/// So each such shape is given normals that change nothing.
#include "importer/state.h"

#include <stdlib.h>

static const char binary_signature[] = "Kaydara FBX Binary  ";
enum { VERSION_OFFSET = 23, FIRST_RECORD = 27, FIRST_WIDE_VERSION = 7500 };

/// A binary file is a tree of records. Each starts with three numbers: the offset of its end, the
/// count of its values, and their size. Then come its name, its values and the records inside it.
typedef struct Rewrite {
    const char *bytes;
    size_t size;
    size_t word; ///< The size of each of those numbers.
    Buffer *out;
} Rewrite;

typedef struct Record {
    size_t start, values, children, end; ///< Offsets. `end` is zero past the last of a list.
} Record;

static size_t number_at(const Rewrite *rewrite, size_t offset, size_t size) {
    uint64_t number = 0;
    if (offset <= rewrite->size && size <= rewrite->size - offset) {
        memcpy(&number, rewrite->bytes + offset, size);
    }
    return BASE_MIN(number, UINT32_MAX);
}

static Record record_at(const Rewrite *rewrite, size_t start, size_t limit) {
    size_t word = rewrite->word;
    Record record = {start, start + 3 * word + 1 + number_at(rewrite, start + 3 * word, 1)};
    record.children = record.values + number_at(rewrite, start + 2 * word, word);
    record.end = number_at(rewrite, start, word);
    return record.children <= record.end && record.end <= limit ? record : (Record){start};
}

static bool is_named(const Rewrite *rewrite, Record record, const char *name) {
    size_t start = record.start + 3 * rewrite->word + 1;
    return record.values - start == strlen(name) &&
           memcmp(rewrite->bytes + start, name, strlen(name)) == 0;
}

static void append_normals(const Rewrite *rewrite, size_t count) {
    Buffer *out = rewrite->out;
    uint32_t array[] = {(uint32_t)count, 0, (uint32_t)(count * sizeof(float))};
    size_t values_size = 1 + sizeof array + array[2];
    uint64_t numbers[] = {out->size + 3 * rewrite->word + strlen("\7Normals") + values_size, 1,
                          values_size};
    for (size_t i = 0; i < ORR_COUNT(numbers); i++) {
        base_buffer_append(out, &numbers[i], rewrite->word);
    }
    base_buffer_append_text(out, "\7Normalsf");
    base_buffer_append(out, array, sizeof array);
    memset(base_buffer_extend(out, array[2]), 0, array[2]);
}

/// A record that has been started in the output, and what has been seen inside it.
typedef struct OpenRecord {
    size_t end, copy;
    size_t index_count;
    bool is_geometry, has_normals;
} OpenRecord;

static void repair_binary(const Rewrite *rewrite) {
    Buffer *out = rewrite->out;
    BASE_ARRAY(OpenRecord) open = {0};
    base_array_push(&open, (OpenRecord){rewrite->size});
    base_buffer_append(out, rewrite->bytes, FIRST_RECORD);
    for (size_t at = FIRST_RECORD; open.count;) {
        OpenRecord *parent = &base_array_last(&open);
        Record record = record_at(rewrite, at, parent->end);
        if (record.end) {
            parent->has_normals |= is_named(rewrite, record, "Normals");
            if (is_named(rewrite, record, "Indexes")) {
                parent->index_count = number_at(rewrite, record.values + 1, 4);
            }
            base_array_push(&open,
                            (OpenRecord){record.end, out->size,
                                         .is_geometry = is_named(rewrite, record, "Geometry")});
            base_buffer_append(out, rewrite->bytes + at, record.children - at);
            at = record.children;
            continue;
        }
        if (parent->is_geometry && parent->index_count && !parent->has_normals) {
            append_normals(rewrite, 3 * parent->index_count);
        }
        base_buffer_append(out, rewrite->bytes + at, parent->end - at);
        at = parent->end;
        if (--open.count) {
            memcpy(out->data + parent->copy, &(uint64_t){out->size}, rewrite->word);
        }
    }
    base_array_free(&open);
}

static const char *end_of_block(const char *text) {
    for (int depth = 1; *text && (depth += (*text == '{') - (*text == '}')) > 0;) {
        text++;
    }
    return text;
}

static void repair_text(const char *text, Buffer *out) {
    for (const char *shape; (shape = strstr(text, "\"Shape\" {"));) {
        const char *end = end_of_block(strchr(shape, '{') + 1);
        size_t start = out->size + (size_t)(shape - text);
        base_buffer_append(out, text, (size_t)(end - text));
        text = end;
        const char *block = base_buffer_text(out) + start, *indexes = strstr(block, "Indexes: *");
        size_t count = indexes ? strtoul(strchr(indexes, '*') + 1, NULL, 10) : 0;
        if (count && count < strlen(block) && !strstr(block, "Normals:")) {
            base_buffer_format(out, "Normals: *%zu {\na: 0,0,0", 3 * count);
            while (--count) {
                base_buffer_append_text(out, ",0,0,0");
            }
            base_buffer_append_text(out, "\n}\n");
        }
    }
    base_buffer_append_text(out, text);
}

void importer_repair_shapes(const char *bytes, size_t size, Buffer *repaired) {
    if (size < FIRST_RECORD || memcmp(bytes, binary_signature, sizeof binary_signature) != 0) {
        repair_text(bytes, repaired);
        return;
    }
    Rewrite rewrite = {bytes, size, .out = repaired};
    rewrite.word = number_at(&rewrite, VERSION_OFFSET, 4) < FIRST_WIDE_VERSION ? 4 : 8;
    repair_binary(&rewrite);
}
