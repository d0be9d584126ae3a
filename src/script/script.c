#include "script/script.h"

#include "base/utf8.h"
#include "script/lexer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 500 };

/// In a usage, [brackets] make a word optional and dots let it repeat.
static bool fits_usage(const char *usage, size_t count) {
    size_t least = 0;
    size_t most = 0;
    int depth = 0;
    for (const char *c = usage; c && *c; c++) {
        depth += (*c == '[') - (*c == ']');
        if (c == usage || c[-1] == ' ') {
            least += depth == 0;
            most++;
        }
    }
    return count >= least && (count <= most || (usage && strstr(usage, "...")));
}

static ScriptCall make_call(const ScriptTable *table, void *context, const ScriptLexer *lexer) {
    return (ScriptCall){
        .table = table,
        .row = script_table_find(table, lexer->words.items[0]),
        .context = context,
        .arguments = lexer->words.items + 1,
        .argument_count = lexer->words.count - 1,
    };
}

void script_flush(const ScriptCall *call) {
    if (call->output->size && call->script && call->script->print) {
        call->script->print(call->script->user, base_buffer_text(call->output), call->output->size);
    }
    call->output->size = 0;
}

static bool has_more(const ScriptLexer *lexer) {
    size_t at = lexer->offset;
    while (at < lexer->size && strchr(" \t\r\n;", lexer->text[at])) {
        at++;
    }
    return at < lexer->size;
}

static bool run_command(const ScriptDesc *desc, const ScriptLexer *lexer, OrrError *error) {
    if (lexer->unclosed_quote) {
        return orr_fail(error, "a quote is not closed, in the word at column %zu",
                        base_utf8_place(lexer->text, lexer->text + lexer->last_word_start).column);
    }
    ScriptCall call = make_call(desc->table, desc->context, lexer);
    const ScriptRow *row = call.row;
    if (!row) {
        return orr_fail(error, "there is no command \"%s\"; \"help\" lists them",
                        lexer->words.items[0]);
    }
    if (!fits_usage(row->usage, call.argument_count)) {
        return row->usage ? orr_fail(error, "usage: %s %s", row->name, row->usage)
                          : orr_fail(error, "%s takes no arguments", row->name);
    }
    Buffer output = {0};
    call.output = &output;
    call.error = error;
    call.script = desc;
    call.text = lexer->text + lexer->second_word_start;
    call.text_size = call.argument_count ? lexer->last_word_end - lexer->second_word_start : 0;
    call.is_followed = has_more(lexer);
    bool done = row->run(&call) || base_error_prefix(error, "%s", row->name);
    script_flush(&call);
    base_buffer_free(&output);
    return done;
}

bool script_run(const ScriptDesc *desc, const char *text, size_t size, OrrError *error) {
    if (!base_utf8_refuse_zeros(text, size, error)) {
        return base_error_prefix(error, "%s", desc->name ? desc->name : "the script");
    }
    ScriptLexer lexer = script_lexer_start(text, size);
    bool done = true;
    while (done && script_lexer_next(&lexer)) {
        done = lexer.words.count == 0 || run_command(desc, &lexer, error);
    }
    if (!done && desc->name) {
        base_error_prefix(error, "%s:%zu", desc->name, lexer.line);
    }
    script_lexer_free(&lexer);
    return done;
}

bool script_offer(ScriptCompletions *completions, const char *word) {
    if (strncmp(word, completions->prefix, strlen(completions->prefix)) == 0) {
        base_array_push(&completions->candidates, script_quote(&completions->arena, word));
    }
    return completions->candidates.count < MOST_CANDIDATES;
}

static int compare_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void script_complete(const ScriptTable *table, void *context, const char *text,
                     ScriptCompletions *completions) {
    script_completions_free(completions);
    completions->prefix = "";
    completions->start = strlen(text);

    ScriptLexer lexer = script_lexer_start(text, strlen(text));
    while (script_lexer_next(&lexer)) {
        if (lexer.ended_command) {
            lexer.words.count = 0;
        }
    }
    if (lexer.ended_in_word) {
        const char *word = base_array_pop(&lexer.words);
        completions->prefix = base_arena_format(&completions->arena, "%s", word);
        completions->start = lexer.last_word_start;
    }
    if (lexer.words.count == 0) {
        for (size_t i = 0; i < script_table_count(table); i++) {
            script_offer(completions, script_table_row(table, i)->name);
        }
    } else {
        ScriptCall call = make_call(table, context, &lexer);
        if (call.row && call.row->complete) {
            call.row->complete(&call, completions);
        }
    }
    script_lexer_free(&lexer);
    if (completions->candidates.count) {
        qsort((void *)completions->candidates.items, completions->candidates.count,
              sizeof(const char *), compare_text);
    }
}

void script_completions_free(ScriptCompletions *completions) {
    base_array_free(&completions->candidates);
    base_arena_free(&completions->arena);
}

size_t script_completions_shared(const ScriptCompletions *completions) {
    const char *first = completions->candidates.count ? completions->candidates.items[0] : "";
    size_t length = strlen(first);
    BASE_EACH (candidate, &completions->candidates) {
        while (length &&
               (strncmp(first, *candidate, length) != 0 || base_utf8_continues(first[length]))) {
            length--;
        }
    }
    return length;
}
