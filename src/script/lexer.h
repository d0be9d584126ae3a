/// Splits script text into commands, and commands into words.
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef struct ScriptLexer {
    const char *text;
    size_t size;
    size_t offset;
    size_t line; ///< Of the command last read, from 1.
    size_t newlines;

    Arena arena;
    BASE_ARRAY(const char *) words; ///< Of the command last read, without their quotes.
    size_t last_word_start, last_word_end;
    size_t second_word_start;
    bool ended_in_word; ///< The text ran out with no space after the last word.
    bool ended_command; ///< A newline or semicolon closed the command.
    bool unclosed_quote;
} ScriptLexer;

ScriptLexer script_lexer_start(const char *text, size_t size);
/// Reads the next command, which may have no words. Returns false at the end of the text.
bool script_lexer_next(ScriptLexer *lexer);
void script_lexer_free(ScriptLexer *lexer);

/// Returns text that the lexer reads as exactly that word.
const char *script_quote(Arena *arena, const char *word);
