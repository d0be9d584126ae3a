/// A string table's file: CSV with a key in the first column and a language in each of the others.
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef struct StringTable {
    BASE_ARRAY(OrrName) languages;
    BASE_ARRAY(OrrName) texts; ///< For each key, one for each language. None where it is empty.
    Map rows;                  ///< From a key's hash to its first text.
} StringTable;

/// `text` is followed by a zero byte. An error starts "line:column: ". `table` starts zeroed.
bool hud_table_parse(const char *text, size_t size, StringTable *table, OrrError *error);
void hud_table_free(StringTable *table);
/// The key's texts, or NULL.
const OrrName *hud_table_find(const StringTable *table, const char *key);
