/// Running and completing text in the script language. docs/scripts.md describes it.
#pragma once

#include "script/table.h"

typedef struct ScriptDesc {
    const ScriptTable *table;
    void *context;
    const char *name; ///< Errors start "name:line: ". NULL leaves that out, as a console wants.
    /// Receives each command's output, as whole lines.
    void (*print)(void *user, const char *text, size_t size);
    void *user;
} ScriptDesc;

/// Stops at the first error.
bool script_run(const ScriptDesc *desc, const char *text, size_t size, OrrError *error);
/// For a row with much to print: passes on the lines in `call->output` and empties it.
void script_flush(const ScriptCall *call);

/// Replaces `completions` with the ways to finish the last word of `text`.
void script_complete(const ScriptTable *table, void *context, const char *text,
                     ScriptCompletions *completions);
/// How many bytes, in whole characters, every candidate starts with.
size_t script_completions_shared(const ScriptCompletions *completions);
void script_completions_free(ScriptCompletions *completions);
/// For a row's `complete`: adds `word` if it starts with the prefix. Returns false once there
/// are more candidates than anyone would read, so that a long search can stop.
bool script_offer(ScriptCompletions *completions, const char *word);
