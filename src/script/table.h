/// The one table of commands. Menus, shortcuts, the palette, the console and scripts all read it.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

typedef struct ScriptTable ScriptTable;
typedef struct ScriptRow ScriptRow;

/// What a row's functions are given.
typedef struct ScriptCall {
    const ScriptTable *table;
    const ScriptRow *row;
    void *context;                ///< What is being worked on. In Orrery, the EditDocument.
    const char *const *arguments; ///< The words after the command's name.
    size_t argument_count;
    bool interactive; ///< From a menu, shortcut or the palette: post changes, don't make them.
    Buffer *output;   ///< For results, as whole lines.
    OrrError *error;
    const struct ScriptDesc *script; ///< The one that is running, if any.
    const char *text; ///< In a script: the arguments as they were typed, quotes and all.
    size_t text_size;
    bool is_followed; ///< In a script: it is not the end of the text.
} ScriptCall;

/// Candidates for the word that is being typed. Zeroed is empty.
typedef struct ScriptCompletions {
    Arena arena;
    const char *prefix; ///< The word so far, without its quotes.
    size_t start;       ///< Where it starts in the text. A candidate replaces from here on.
    BASE_ARRAY(const char *) candidates; ///< Sorted, and quoted where they need it.
} ScriptCompletions;

/// Only `name`, `help` and `run` are required. The strings must outlive the table.
struct ScriptRow {
    const char *name;     ///< What scripts call it: "duplicate", "create-cube".
    const char *title;    ///< For menus and the palette. NULL if the row needs arguments.
    const char *menu;     ///< "Edit", or "Create/Light" for a submenu.
    int order;            ///< Within the menu. A separator goes wherever the hundreds change.
    const char *icon;     ///< A Material Design icon name.
    const char *shortcut; ///< The default, such as "Ctrl+Shift+Z".
    const char *usage;    ///< The arguments, as in "PATH [KIND]". Their number is checked by it.
    const char *help;
    bool (*run)(const ScriptCall *call);     ///< Fails through `call->error`.
    bool (*enabled)(const ScriptCall *call); ///< For interactive use. NULL is always.
    bool (*checked)(const ScriptCall *call); ///< Makes a menu item a toggle.
    /// Offers candidates for the word that follows the call's arguments.
    void (*complete)(const ScriptCall *call, ScriptCompletions *completions);
    void *user;
    int variant; ///< Tells apart rows that share a handler.
};

/// A new table has one row, `help`.
ScriptTable *script_table_create(void);
void script_table_destroy(ScriptTable *table);

/// Copies the rows, giving them `user`. A row replaces an earlier one of the same name.
void script_table_add(ScriptTable *table, const ScriptRow *rows, size_t count, void *user);
size_t script_table_count(const ScriptTable *table);
/// In the order added. Rows stay where they are until the table is destroyed.
const ScriptRow *script_table_row(const ScriptTable *table, size_t index);
const ScriptRow *script_table_find(const ScriptTable *table, const char *name);
/// Fails, naming the row, if one lacks a handler or help or has another's shortcut.
bool script_table_check(const ScriptTable *table, OrrError *error);

bool script_row_enabled(const ScriptRow *row, void *context);
bool script_row_checked(const ScriptRow *row, void *context);
/// Runs a row as a menu does, with no arguments. Does nothing if it isn't enabled.
bool script_row_invoke(const ScriptTable *table, const ScriptRow *row, void *context,
                       OrrError *error);
