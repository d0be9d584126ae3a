/// Makes the sides agree on what the keys of a prefab's parts stand for.
///
/// Each side numbers the parts that it meets, so one key may mean two parts, and one part may have
/// two keys. Ours keep theirs. The other side's overrides are renumbered, and all three versions
/// get the joined table, which leaves nothing in it to conflict.
#include "base/hash.h"
#include "gltf/merge/merger.h"

#include <stdlib.h>

/// The columns of a table. See prefab/parts.h.
enum { KEY, KIND, NAME, ID, HASHES };

typedef struct Table {
    JsonValue *entry;                ///< The source's, or NULL.
    const JsonValue *rows;           ///< In order of key.
    BASE_ARRAY(JsonValue *) records; ///< Of overrides: the entry, and each instance's.
    Map by_key, used;
} Table;

typedef struct Joiner {
    Merger *merger;
    Table tables[MERGE_SIDES];
    Map to_ours, to_theirs; ///< Between keys.
} Joiner;

static uint64_t key_of(const JsonValue *row) {
    return (uint32_t)base_json_integer(base_json_at(row, KEY), 0);
}

static const char *text_of(const JsonValue *row, uint32_t column) {
    return base_json_string(base_json_at(row, column), "");
}

/// Key zero is the instance itself, which no map holds.
static const uint64_t *look_up(const Map *map, uint64_t key) {
    return key ? base_map_find(map, key) : NULL;
}

static JsonValue *row_of(const Table *table, uint64_t key) {
    const uint64_t *index = look_up(&table->by_key, key);
    return index ? table->rows->items[*index] : NULL;
}

/// Whether a side's row is the base's, and not a new part that took a key which had come free.
static bool is_inherited(const Joiner *joiner, const JsonValue *row) {
    const JsonValue *old = row_of(&joiner->tables[MERGE_BASE], key_of(row));
    return old && strcmp(text_of(old, KIND), text_of(row, KIND)) == 0 &&
           (strcmp(text_of(old, NAME), text_of(row, NAME)) == 0 ||
            strcmp(text_of(old, ID), text_of(row, ID)) == 0);
}

typedef void KeyVisitor(void *user, const char **text, uint32_t *length);

static void visit_members(JsonValue *object, KeyVisitor *visit, void *user) {
    for (uint32_t i = 0; base_json_is(object, JSON_OBJECT) && i < object->count; i++) {
        visit(user, &object->items[i]->key, &object->items[i]->key_length);
    }
}

static void visit_keys(const Table *table, KeyVisitor *visit, void *user) {
    BASE_EACH (record, &table->records) {
        JsonValue *places = base_json_get(*record, "places");
        visit_members(base_json_get(*record, "overrides"), visit, user);
        visit_members(places, visit, user);
        for (uint32_t i = 0; i < base_json_count(places); i++) {
            for (uint32_t j = 0; j < base_json_count(places->items[i]); j++) {
                JsonValue *neighbour = places->items[i]->items[j];
                if (neighbour->type == JSON_STRING) {
                    visit(user, &neighbour->text, &neighbour->count);
                }
            }
        }
    }
}

static void note_use(void *user, const char **text, uint32_t *length) {
    uint64_t key = *length ? strtoull(*text, NULL, 10) : 0;
    if (key) {
        base_map_put(user, key, true);
    }
}

static void renumber(void *user, const char **text, uint32_t *length) {
    Joiner *joiner = user;
    const uint64_t *key = look_up(&joiner->to_ours, strtoull(*text, NULL, 10));
    if (key) {
        *text = base_arena_format(&joiner->merger->arena, "%u", (uint32_t)*key);
        *length = (uint32_t)strlen(*text);
    }
}

static JsonValue *entry_of(const MergeFile *file, const char *source) {
    return base_json_get(base_json_find(file->root, MERGE_PREFAB "/sources"), source);
}

static void read_table(Table *table, const MergeFile *file, const char *source) {
    table->entry = entry_of(file, source);
    table->rows = base_json_get(table->entry, "parts");
    for (uint32_t i = 0; i < base_json_count(table->rows); i++) {
        if (key_of(table->rows->items[i])) {
            base_map_put(&table->by_key, key_of(table->rows->items[i]), i);
        }
    }
    base_array_push(&table->records, table->entry);
    for (uint32_t i = 0; i < base_json_count(file->arrays[GLTF_NODE]); i++) {
        JsonValue *record = base_json_find(file->arrays[GLTF_NODE]->items[i], MERGE_PREFAB);
        if (strcmp(base_json_string(base_json_get(record, "source"), ""), source) == 0) {
            base_array_push(&table->records, record);
        }
    }
    visit_keys(table, note_use, &table->used);
}

/// The columns that two rows must share, from the surest evidence to the least.
static const uint32_t passes[] = {
    1 << KEY,
    1 << KIND | 1 << NAME | 1 << ID | 1 << HASHES,
    1 << KIND | 1 << NAME | 1 << HASHES,
    1 << KIND | 1 << NAME | 1 << ID,
};

/// Zero if the row has none of this sort.
static uint64_t evidence(const Joiner *joiner, const JsonValue *row, uint32_t columns) {
    if (!key_of(row) || columns == 1 << KEY) {
        return is_inherited(joiner, row) ? key_of(row) : 0;
    }
    uint64_t hash = 0;
    for (uint32_t column = KIND; column <= HASHES; column++) {
        const char *text = columns & 1u << column ? text_of(row, column) : "";
        hash = base_hash(text, strlen(text), hash);
    }
    return hash | 1;
}

static void pair_rows(Joiner *joiner, uint32_t columns) {
    const JsonValue *ours = joiner->tables[MERGE_OURS].rows;
    const JsonValue *theirs = joiner->tables[MERGE_THEIRS].rows;
    Map offered = {0};
    for (uint32_t i = 0; i < ours->count; i++) {
        uint64_t found = evidence(joiner, ours->items[i], columns);
        if (found && !look_up(&joiner->to_theirs, key_of(ours->items[i]))) {
            base_map_put(&offered, found, key_of(ours->items[i]));
        }
    }
    for (uint32_t i = 0; i < theirs->count; i++) {
        uint64_t key = key_of(theirs->items[i]);
        const uint64_t *match = look_up(&offered, evidence(joiner, theirs->items[i], columns));
        if (match && !look_up(&joiner->to_ours, key) && !look_up(&joiner->to_theirs, *match)) {
            base_map_put(&joiner->to_ours, key, *match);
            base_map_put(&joiner->to_theirs, *match, key);
        }
    }
    base_map_free(&offered);
}

/// A part that the other side has dropped stays for as long as an override needs its meaning.
static bool is_wanted(const Joiner *joiner, MergeSide side, const JsonValue *row) {
    return !is_inherited(joiner, row) || look_up(&joiner->tables[side].used, key_of(row));
}

static void add_row(Joiner *joiner, JsonValue *rows, const JsonValue *row, uint64_t key) {
    Arena *arena = &joiner->merger->arena;
    base_json_push(arena, rows, base_json_copy(arena, row))->items[KEY] =
        gltf_merge_integer(joiner->merger, key);
}

static void add_ours(Joiner *joiner, JsonValue *rows, Map *taken) {
    const Table *tables = joiner->tables;
    for (uint32_t i = 0; i < tables[MERGE_OURS].rows->count; i++) {
        const JsonValue *row = tables[MERGE_OURS].rows->items[i];
        uint64_t key = key_of(row);
        const uint64_t *theirs = look_up(&joiner->to_theirs, key);
        if (key && (theirs || is_wanted(joiner, MERGE_OURS, row))) {
            bool is_stale =
                theirs && gltf_merge_same(joiner->merger, row, row_of(&tables[MERGE_BASE], key));
            add_row(joiner, rows, is_stale ? row_of(&tables[MERGE_THEIRS], *theirs) : row, key);
            base_map_put(taken, key, true);
        }
    }
}

static void add_theirs(Joiner *joiner, JsonValue *rows, const Map *taken) {
    const JsonValue *theirs = joiner->tables[MERGE_THEIRS].rows;
    uint64_t last = 0;
    for (MergeSide side = MERGE_OURS; side <= MERGE_THEIRS; side++) {
        const JsonValue *listed = joiner->tables[side].rows;
        uint64_t key = key_of(base_json_at(listed, listed->count - 1));
        last = key > last ? key : last;
    }
    for (uint32_t i = 0; i < theirs->count; i++) {
        uint64_t key = key_of(theirs->items[i]);
        if (key && !look_up(&joiner->to_ours, key) &&
            is_wanted(joiner, MERGE_THEIRS, theirs->items[i])) {
            uint64_t given = look_up(taken, key) ? ++last : key;
            add_row(joiner, rows, theirs->items[i], given);
            base_map_put(&joiner->to_ours, key, given);
        }
    }
}

static int compare_rows(const void *a, const void *b) {
    uint64_t x = key_of(*(JsonValue *const *)a), y = key_of(*(JsonValue *const *)b);
    return (x > y) - (x < y);
}

static void join_tables(Merger *merger, const char *source) {
    Joiner joiner = {merger};
    for (MergeSide side = MERGE_BASE; side <= MERGE_THEIRS; side++) {
        read_table(&joiner.tables[side], &merger->files[side], source);
    }
    for (size_t i = 0; i < ORR_COUNT(passes); i++) {
        pair_rows(&joiner, passes[i]);
    }
    JsonValue *rows = base_json_new(&merger->arena, JSON_ARRAY);
    Map taken = {0};
    add_ours(&joiner, rows, &taken);
    add_theirs(&joiner, rows, &taken);
    if (rows->count) {
        qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    }
    visit_keys(&joiner.tables[MERGE_THEIRS], renumber, &joiner);
    for (Table *table = joiner.tables; table < joiner.tables + MERGE_SIDES; table++) {
        if (table->rows) {
            base_json_set(&merger->arena, table->entry, "parts",
                          base_json_copy(&merger->arena, rows));
        }
        base_array_free(&table->records);
        base_map_free(&table->by_key);
        base_map_free(&table->used);
    }
    base_map_free(&taken);
    base_map_free(&joiner.to_ours);
    base_map_free(&joiner.to_theirs);
}

/// Saving brings these up to date by itself, which is no edit to conflict with the source's
/// removal.
static void overlook_upkeep(Merger *merger, JsonValue *base) {
    static const char *const upkeep[] = {"uri", "asset", "parts", NULL};
    const JsonValue *ours = entry_of(&merger->files[MERGE_OURS], base->key);
    const JsonValue *theirs = entry_of(&merger->files[MERGE_THEIRS], base->key);
    if (base->type == JSON_OBJECT && !ours != !theirs) {
        gltf_merge_copy_members(merger, base, ours ? ours : theirs, upkeep);
    }
}

void gltf_merge_prefab_parts(Merger *merger) {
    const JsonValue *old = base_json_find(merger->files[MERGE_BASE].root, MERGE_PREFAB "/sources");
    for (uint32_t i = 0; base_json_is(old, JSON_OBJECT) && i < old->count; i++) {
        overlook_upkeep(merger, old->items[i]);
    }
    const JsonValue *sources =
        base_json_find(merger->files[MERGE_OURS].root, MERGE_PREFAB "/sources");
    for (uint32_t i = 0; base_json_is(sources, JSON_OBJECT) && i < sources->count; i++) {
        const char *source = sources->items[i]->key;
        const JsonValue *ours =
            base_json_get(entry_of(&merger->files[MERGE_OURS], source), "parts");
        const JsonValue *theirs =
            base_json_get(entry_of(&merger->files[MERGE_THEIRS], source), "parts");
        if (base_json_is(ours, JSON_ARRAY) && base_json_is(theirs, JSON_ARRAY) &&
            !gltf_merge_same(merger, ours, theirs)) {
            join_tables(merger, source);
        }
    }
}
