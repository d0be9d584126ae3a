#include "hud/text/table.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/utf8.h"

#include <string.h>

typedef struct Cell {
    OrrName text;
    const char *start;
} Cell;

typedef struct Reader {
    const char *start, *at;
    char separator;
    BASE_ARRAY(Cell) cells;    ///< Of the latest row.
    BASE_ARRAY(bool) is_taken; ///< For each column, whether it holds a language.
    Buffer scratch;
    OrrError *error;
} Reader;

/// Puts the place in front of the error's message.
static bool blame(const Reader *reader, const char *place) {
    Utf8Place where = base_utf8_place(reader->start, place);
    return base_error_prefix(reader->error, "%zu:%zu", where.line, where.column);
}

#define FAIL_AT(reader, place, ...) (orr_fail((reader)->error, __VA_ARGS__), blame(reader, place))

static uint64_t key_hash(const char *key) {
    return base_hash(key, strlen(key), 0) | 1;
}

static bool check_encoding(const Reader *reader, const char *end) {
    for (const char *at = reader->start; at < end;) {
        const char *character = at;
        uint32_t code_point = base_utf8_next(&at);
        if (!code_point || (code_point == UTF8_REPLACEMENT && at - character != 3)) {
            return FAIL_AT(reader, character, "this is not UTF-8: save the file as \"CSV UTF-8\"");
        }
    }
    return true;
}

static bool ends_cell(const Reader *reader, char byte) {
    return byte == reader->separator || byte == '\r' || byte == '\n' || !byte;
}

static bool read_quoted(Reader *reader) {
    const char *opening = reader->at++;
    for (; reader->at[0] != '"' || reader->at[1] == '"'; reader->at++) {
        if (!*reader->at) {
            return FAIL_AT(reader, opening, "this quote is never closed");
        }
        reader->at += reader->at[0] == '"' || (reader->at[0] == '\r' && reader->at[1] == '\n');
        base_buffer_append(&reader->scratch, reader->at, 1);
    }
    reader->at++;
    return ends_cell(reader, *reader->at) ||
           FAIL_AT(reader, reader->at, "text follows a closing quote: write a quote as \"\"");
}

static bool read_row(Reader *reader) {
    reader->cells.count = 0;
    for (bool more = true; more;) {
        Cell cell = {.start = reader->at};
        reader->scratch.size = 0;
        if (*reader->at == '"' && !read_quoted(reader)) {
            return false;
        }
        for (; !ends_cell(reader, *reader->at); reader->at++) {
            base_buffer_append(&reader->scratch, reader->at, 1);
        }
        if (reader->scratch.size) {
            cell.text = orr_name_sized(reader->scratch.data, reader->scratch.size);
        }
        base_array_push(&reader->cells, cell);
        more = *reader->at == reader->separator;
        reader->at += more;
    }
    reader->at += *reader->at == '\r';
    reader->at += *reader->at == '\n';
    return true;
}

/// Without the spaces around it, which can't be seen in a spreadsheet.
static OrrName trimmed(const Cell *cell) {
    const char *text = orr_name_text(cell->text);
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') {
        length--;
    }
    return length ? orr_name_sized(text, length) : 0;
}

static bool take_header(Reader *reader, StringTable *table) {
    base_array_resize(&reader->is_taken, reader->cells.count);
    for (size_t i = 1; i < reader->cells.count; i++) {
        OrrName name = trimmed(&reader->cells.items[i]);
        BASE_EACH (language, &table->languages) {
            if (*language == name) {
                return FAIL_AT(reader, reader->cells.items[i].start,
                               "there is already a column for %s", orr_name_text(name));
            }
        }
        reader->is_taken.items[i] = name && orr_name_text(name)[0] != '#';
        if (reader->is_taken.items[i]) {
            base_array_push(&table->languages, name);
        }
    }
    return table->languages.count ||
           FAIL_AT(reader, reader->start, "the first row names no language, as key,en,fr does");
}

static bool take_row(Reader *reader, StringTable *table) {
    const Cell *cells = reader->cells.items;
    const char *key = orr_name_text(trimmed(&cells[0]));
    if (key[0] == '#') {
        return true;
    }
    size_t first = table->texts.count, columns = reader->is_taken.count;
    for (size_t i = 1; i < BASE_MAX(reader->cells.count, columns); i++) {
        OrrName text = i < reader->cells.count ? cells[i].text : 0;
        if (text && i >= columns) {
            return FAIL_AT(reader, cells[i].start,
                           "this is past the last column: put quotes around text that holds a '%c'",
                           reader->separator);
        }
        if (i < columns && reader->is_taken.items[i]) {
            if (text && !key[0]) {
                return FAIL_AT(reader, cells[0].start, "this row has text but no key");
            }
            base_array_push(&table->texts, text);
        }
    }
    if (base_map_find(&table->rows, key_hash(key))) {
        return FAIL_AT(reader, cells[0].start, "there is already a row for %s", key);
    }
    if (key[0]) {
        base_map_put(&table->rows, key_hash(key), first);
    }
    return true;
}

bool hud_table_parse(const char *text, size_t size, StringTable *table, OrrError *error) {
    const char *start = text + base_utf8_mark_size(text);
    // Where the comma is the decimal point, spreadsheets part cells with semicolons.
    const char *separator = start + strcspn(start, ",;\t\r\n");
    Reader reader = {start, start, *separator == ';' || *separator == '\t' ? *separator : ',',
                     .error = error};
    bool sound =
        check_encoding(&reader, text + size) && read_row(&reader) && take_header(&reader, table);
    while (sound && *reader.at) {
        sound = read_row(&reader) && take_row(&reader, table);
    }
    base_array_free(&reader.cells);
    base_array_free(&reader.is_taken);
    base_buffer_free(&reader.scratch);
    if (!sound) {
        hud_table_free(table);
    }
    return sound;
}

void hud_table_free(StringTable *table) {
    base_array_free(&table->languages);
    base_array_free(&table->texts);
    base_map_free(&table->rows);
}

const OrrName *hud_table_find(const StringTable *table, const char *key) {
    const uint64_t *first = base_map_find(&table->rows, key_hash(key));
    return first ? &table->texts.items[*first] : NULL;
}
