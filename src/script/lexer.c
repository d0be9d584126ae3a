#include "script/lexer.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <string.h>

ScriptLexer script_lexer_start(const char *text, size_t size) {
    return (ScriptLexer){text, size, .offset = size >= 3 ? base_utf8_mark_size(text) : 0};
}

/// The end of the text reads as a line feed, as does a lone carriage return outside quotes.
static char peek(const ScriptLexer *lexer, size_t ahead) {
    size_t at = lexer->offset + ahead;
    if (at >= lexer->size) {
        return '\n';
    }
    bool feeds = at + 1 < lexer->size && lexer->text[at + 1] == '\n';
    return lexer->text[at] == '\r' && !feeds && !lexer->unclosed_quote ? '\n' : lexer->text[at];
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static void read_word(ScriptLexer *lexer) {
    Buffer word = {0};
    lexer->last_word_start = lexer->offset;
    if (lexer->words.count == 1) {
        lexer->second_word_start = lexer->offset;
    }
    for (char c; (c = peek(lexer, 0)) != '\n'; lexer->offset++) {
        if (c == '"') {
            lexer->unclosed_quote = !lexer->unclosed_quote;
            continue;
        }
        if (!lexer->unclosed_quote && (is_space(c) || c == ';')) {
            break;
        }
        if (lexer->unclosed_quote && c == '\\' &&
            (peek(lexer, 1) == '"' || peek(lexer, 1) == '\\')) {
            c = lexer->text[++lexer->offset];
        }
        base_buffer_append(&word, &c, 1);
    }
    lexer->last_word_end = lexer->offset;
    lexer->ended_in_word = lexer->offset == lexer->size;
    base_array_push(&lexer->words,
                    base_arena_copy(&lexer->arena, base_buffer_text(&word), word.size));
    base_buffer_free(&word);
}

bool script_lexer_next(ScriptLexer *lexer) {
    if (lexer->offset >= lexer->size) {
        return false;
    }
    base_arena_reset(&lexer->arena);
    lexer->words.count = 0;
    lexer->line = lexer->newlines + 1;
    lexer->unclosed_quote = false;
    bool in_comment = false;
    for (char c; (c = peek(lexer, 0)) != '\n' && (c != ';' || in_comment);) {
        // Further on in a command, # starts an id.
        in_comment = in_comment || (c == '#' && lexer->words.count == 0);
        if (in_comment || is_space(c)) {
            lexer->offset++;
        } else {
            read_word(lexer);
        }
    }
    lexer->ended_command = lexer->offset < lexer->size;
    lexer->newlines += peek(lexer, 0) == '\n';
    lexer->offset++;
    return true;
}

void script_lexer_free(ScriptLexer *lexer) {
    base_array_free(&lexer->words);
    base_arena_free(&lexer->arena);
}

const char *script_quote(Arena *arena, const char *word) {
    if (*word && !strpbrk(word, " \t\r;\"")) {
        return base_arena_format(arena, "%s", word);
    }
    char *quoted = base_arena_alloc(arena, 2 * strlen(word) + 3);
    char *end = quoted;
    *end++ = '"';
    for (; *word; word++) {
        if (*word == '"' || *word == '\\') {
            *end++ = '\\';
        }
        *end++ = *word;
    }
    *end = '"';
    return quoted;
}
