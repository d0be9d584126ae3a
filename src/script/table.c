#include "script/table.h"

#include "base/hash.h"
#include "base/map.h"
#include "script/script.h"

#include <string.h>

struct ScriptTable {
    Arena arena;
    BASE_ARRAY(ScriptRow *) rows;
    Map by_name; ///< From a name's hash to an index. Each frame's buttons look their rows up.
};

static void describe_row(const ScriptRow *row, Buffer *output) {
    base_buffer_format(output, "%s%s%s: %s\n", row->name, row->usage ? " " : "",
                       row->usage ? row->usage : "", row->help);
}

static bool run_help(const ScriptCall *call) {
    if (call->argument_count == 0) {
        BASE_EACH (row, &call->table->rows) {
            describe_row(*row, call->output);
        }
        return true;
    }
    const ScriptRow *row = script_table_find(call->table, call->arguments[0]);
    if (!row) {
        return orr_fail(call->error, "there is no command \"%s\"", call->arguments[0]);
    }
    describe_row(row, call->output);
    return true;
}

static void complete_help(const ScriptCall *call, ScriptCompletions *completions) {
    BASE_EACH (row, &call->table->rows) {
        script_offer(completions, (*row)->name);
    }
}

ScriptTable *script_table_create(void) {
    static const ScriptRow help = {"help", .usage = "[COMMAND]",
                                   .help = "Describes one command, or all of them.",
                                   .run = run_help, .complete = complete_help};
    ScriptTable *table = BASE_NEW(MEMORY_EDITOR, ScriptTable);
    script_table_add(table, &help, 1, NULL);
    return table;
}

void script_table_destroy(ScriptTable *table) {
    if (table) {
        base_array_free(&table->rows);
        base_map_free(&table->by_name);
        base_arena_free(&table->arena);
        base_free(table);
    }
}

static uint64_t key_of(const char *name) {
    return base_hash(name, strlen(name), 0) | 1;
}

static ScriptRow *find_row(const ScriptTable *table, const char *name) {
    const uint64_t *index = base_map_find(&table->by_name, key_of(name));
    return index ? table->rows.items[*index] : NULL;
}

void script_table_add(ScriptTable *table, const ScriptRow *rows, size_t count, void *user) {
    for (size_t i = 0; i < count; i++) {
        ScriptRow *row = find_row(table, rows[i].name);
        if (!row) {
            row = BASE_ARENA_NEW(&table->arena, ScriptRow, 1);
            base_map_put(&table->by_name, key_of(rows[i].name), table->rows.count);
            base_array_push(&table->rows, row);
        }
        *row = rows[i];
        row->user = user;
    }
}

size_t script_table_count(const ScriptTable *table) {
    return table->rows.count;
}

const ScriptRow *script_table_row(const ScriptTable *table, size_t index) {
    BASE_ASSERT(index < table->rows.count);
    return table->rows.items[index];
}

const ScriptRow *script_table_find(const ScriptTable *table, const char *name) {
    return find_row(table, name);
}

bool script_table_check(const ScriptTable *table, OrrError *error) {
    for (size_t i = 0; i < table->rows.count; i++) {
        const ScriptRow *row = table->rows.items[i];
        if (!row->run || !row->help) {
            return orr_fail(error, "%s has no %s", row->name, row->run ? "help" : "handler");
        }
        if (row->menu && !row->title) {
            return orr_fail(error, "%s is in a menu but has no title", row->name);
        }
        for (size_t j = 0; j < i && row->shortcut; j++) {
            const ScriptRow *other = table->rows.items[j];
            if (other->shortcut && strcmp(other->shortcut, row->shortcut) == 0) {
                return orr_fail(error, "%s and %s both have the shortcut %s", other->name,
                                row->name, row->shortcut);
            }
        }
    }
    return true;
}

bool script_row_enabled(const ScriptRow *row, void *context) {
    return !row->enabled ||
           row->enabled(&(ScriptCall){.row = row, .context = context, .interactive = true});
}

bool script_row_checked(const ScriptRow *row, void *context) {
    return row->checked &&
           row->checked(&(ScriptCall){.row = row, .context = context, .interactive = true});
}

bool script_row_invoke(const ScriptTable *table, const ScriptRow *row, void *context,
                       OrrError *error) {
    if (!script_row_enabled(row, context)) {
        return true;
    }
    if (!row->title && row->usage && row->usage[0] != '[') {
        return orr_fail(error, "usage: %s %s", row->name, row->usage);
    }
    Buffer output = {0};
    bool done = row->run(
        &(ScriptCall){table, row, context, .interactive = true, .output = &output, .error = error});
    base_buffer_free(&output);
    return done;
}
