/// Turns a custom shader's text into the end of forward.frag. Its uniforms become reads of the
/// material, and whatever it declares gets a prefix, so that no name can clash with the engine's.
/// Lines keep their numbers.
#include "render/shader.h"

#include "base/json.h"
#include "base/map.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "custom_"

typedef struct Token {
    const char *text;
    size_t length; ///< Zero at the end.
    uint32_t line;
    bool in_directive;
} Token;

typedef struct Source {
    RenderShader *shader;
    const char *file;
    BASE_ARRAY(Token) tokens; ///< Without comments. The last two are empty.
    Map declared;             ///< The names at the top level.
} Source;

static bool is(const Token *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

static bool is_one_of(const Token *token, const char *marks) {
    return token->length == 1 && strchr(marks, *token->text);
}

static bool is_word(const Token *token) {
    return token->length && (isalpha((unsigned char)*token->text) || *token->text == '_');
}

static OrrName name_of(const Token *token) {
    return orr_name_sized(token->text, token->length);
}

static bool refuse(const Source *source, const Token *token, const char *why) {
    RenderShader *shader = source->shader;
    shader->problem =
        base_arena_format(&shader->arena, "%s:%u: %s", source->file, token->line, why);
    return false;
}

/// Of a comment or a space. Zero at anything else.
static size_t blank_length(const char *text) {
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    return strncmp(text, "//", 2) == 0 ? strcspn(text, "\n") : isspace((unsigned char)*text) != 0;
}

static size_t token_length(const char *text) {
    bool is_number = isdigit((unsigned char)text[*text == '.']);
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
           (is_number && text[length] == '.') ||
           (is_number && tolower((unsigned char)text[length - 1]) == 'e' && text[length] == '-')) {
        length++;
    }
    return BASE_MAX(length, 1);
}

static void split(Source *source, const char *text) {
    Token token = {.line = 1};
    while (*text) {
        size_t length = blank_length(text);
        if (!length) {
            token.text = text;
            token.length = length = token_length(text);
            token.in_directive |= *text == '#';
            base_array_push(&source->tokens, token);
        }
        for (; length--; text++) {
            token.line += *text == '\n';
            token.in_directive = token.in_directive && (*text != '\n' || text[-1] == '\\');
        }
    }
    base_array_push(&source->tokens, (Token){text, .line = token.line});
    base_array_push(&source->tokens, (Token){text, .line = token.line});
}

/// Reads one as GLSL spells it, in any locale. Returns how many characters it took, or zero.
static size_t read_number(Arena *arena, const char *text, float *number) {
    size_t sign = *text == '-';
    size_t whole = strspn(text + sign, "0123456789");
    const char *rest = text + sign + whole;
    rest += rest[0] == '.' && rest[1] != '.';
    size_t fraction = strspn(rest, "0123456789");
    const char *end = rest + fraction;
    size_t exponent = tolower((unsigned char)*end) == 'e' ? 1 + strspn(end + 1, "-0123456789") : 0;
    const char *json =
        base_arena_format(arena, "%.*s%.*s.%.*s0%.*s", (int)sign, "-", whole ? (int)whole : 1,
                          whole ? text + sign : "0", (int)fraction, rest, (int)exponent, end);
    *number = (float)base_json_number(base_json_parse(arena, json, strlen(json), NULL), NAN);
    return whole + fraction && isfinite(*number) ? (size_t)(end + exponent - text) : 0;
}

/// The comment after a declaration: "// color", "// 0..10", and then any help.
static void read_hints(Arena *arena, const char *text, RenderUniform *uniform) {
    text += strspn(text, " \t");
    if (strncmp(text, "//", 2) != 0) {
        return;
    }
    text += strspn(text, "/ \t");
    float min, max;
    size_t low = read_number(arena, text, &min);
    size_t high =
        low && !strncmp(text + low, "..", 2) ? read_number(arena, text + low + 2, &max) : 0;
    if (high && min < max) {
        uniform->min = min;
        uniform->max = max;
        text += low + 2 + high;
    } else if (strncmp(text, "color", 5) == 0 && !isalnum((unsigned char)text[5])) {
        uniform->is_color = true;
        text += 5;
    }
    text += strspn(text, " \t,:");
    size_t length = strcspn(text, "\r\n");
    uniform->help = length ? base_arena_copy(arena, text, length) : NULL;
}

/// Reads literals up to the semicolon, and returns that. NULL if there is anything else.
static const Token *read_fallback(Arena *arena, const Token *token, const Token *type,
                                  RenderUniform *uniform) {
    uint32_t count = 0;
    for (float sign = 1; !is(token, ";"); token++) {
        float number = is(token, "true");
        if (is(token, "-") && is_one_of(token - 1, "=(,")) {
            sign = -sign;
        } else if (count < 4 && (is(token, "true") || is(token, "false") ||
                                 read_number(arena, token->text, &number))) {
            uniform->fallback.raw[count++] = sign * number;
            sign = 1;
        } else if (!is_one_of(token, "=(,)") && name_of(token) != name_of(type)) {
            return NULL;
        }
    }
    for (uint32_t i = 1; count == 1 && i < uniform->count; i++) {
        uniform->fallback.raw[i] = uniform->fallback.x;
    }
    return count <= 1 || count == uniform->count ? token : NULL;
}

static bool read_type(const Token *token, RenderUniform *uniform) {
    static const RenderUniform types[] = {
        {"bool", .type = RENDER_UNIFORM_BOOL, .count = 1},
        {"int", .type = RENDER_UNIFORM_INT, .count = 1},
        {"float", .type = RENDER_UNIFORM_FLOATS, .count = 1},
        {"vec2", .type = RENDER_UNIFORM_FLOATS, .count = 2},
        {"vec3", .type = RENDER_UNIFORM_FLOATS, .count = 3},
        {"vec4", .type = RENDER_UNIFORM_FLOATS, .count = 4},
        {"sampler2D", .type = RENDER_UNIFORM_SAMPLER},
    };
    for (size_t i = 0; i < ORR_COUNT(types); i++) {
        if (is(token, types[i].name)) {
            *uniform = types[i];
            return true;
        }
    }
    return false;
}

static bool read_uniform(Source *source, const Token *keyword) {
    RenderShader *shader = source->shader;
    const Token *type = keyword + 1, *name = keyword + 2;
    RenderUniform uniform;
    if (!read_type(type, &uniform) || !is_word(name) || !is_one_of(name + 1, "=;")) {
        return refuse(source, keyword,
                      "a uniform is one bool, int, float, vec2, vec3, vec4 or sampler2D");
    }
    const Token *end = read_fallback(&shader->arena, name + 1, type, &uniform);
    if (!end) {
        return refuse(source, keyword,
                      "a uniform's default is one number, or one for each element");
    }
    uniform.name = base_arena_copy(&shader->arena, name->text, name->length);
    read_hints(&shader->arena, end->text + 1, &uniform);
    bool is_sampler = uniform.type == RENDER_UNIFORM_SAMPLER;
    uint32_t *count = is_sampler ? &shader->sampler_count : &shader->parameter_count;
    if (*count == (is_sampler ? SCENE_SHADER_TEXTURES : CUSTOM_PARAMETERS)) {
        return refuse(source, keyword,
                      base_arena_format(&shader->arena, "a shader has at most %u %s", *count,
                                        is_sampler ? "samplers" : "parameters"));
    }
    (is_sampler ? shader->samplers : shader->parameters)[(*count)++] = uniform;
    return true;
}

static bool read_top_level(Source *source, const Token *token) {
    if (is(token, "layout") || is(token, "buffer") || is(token, "in") || is(token, "out")) {
        return refuse(source, token, "a surface shader has no inputs or outputs but its uniforms");
    }
    bool is_declared = token > source->tokens.items && is_word(token) && is_word(token - 1) &&
                       !token[-1].in_directive && is_one_of(token + 1, "(=;[,{");
    if (is_declared) {
        base_map_put(&source->declared, name_of(token), true);
    }
    return !is(token, "uniform") || read_uniform(source, token);
}

static bool read_declarations(Source *source) {
    int depth = 0;
    for (const Token *token = source->tokens.items; token->length; token++) {
        if (is(token, "#") && is(token + 1, "include")) {
            return refuse(source, token, "a surface shader is one file, with no #include");
        }
        source->shader->reads_time |= is(token, "time");
        if (!token->in_directive) {
            depth += is_one_of(token, "({") - is_one_of(token, ")}");
            if (!depth && !read_top_level(source, token)) {
                return false;
            }
        }
    }
    return base_map_find(&source->declared, orr_name("surface")) ||
           refuse(source, source->tokens.items, "it must define void surface(inout Fragment f)");
}

static uint32_t find_uniform(const RenderUniform *uniforms, uint32_t count, const Token *name) {
    uint32_t index = 0;
    while (index < count && !is(name, uniforms[index].name)) {
        index++;
    }
    return index;
}

/// Writes what stands for a declaration that has been read, and returns its last token.
static const Token *write_uniform(const Source *source, const Token *keyword, Buffer *glsl) {
    const RenderShader *shader = source->shader;
    const Token *type = keyword + 1, *end = keyword;
    uint32_t index = find_uniform(shader->parameters, shader->parameter_count, keyword + 2);
    if (index < shader->parameter_count) {
        base_buffer_format(glsl, "%.*s " PREFIX "%s = %.*s(unfolded(material.parameters[%u]));",
                           (int)type->length, type->text, shader->parameters[index].name,
                           (int)type->length, type->text, index);
    }
    for (; !is(end, ";"); end++) {
        base_buffer_format(glsl, "%s", end[1].line > end->line ? "\n" : "");
    }
    return end;
}

static void write_token(const Source *source, const Token *token, bool is_member, Buffer *glsl) {
    const RenderShader *shader = source->shader;
    bool is_own = !is_member && is_word(token) && base_map_find(&source->declared, name_of(token));
    uint32_t sampler = find_uniform(shader->samplers, shader->sampler_count, token);
    if (is_own && sampler < shader->sampler_count) {
        base_buffer_format(glsl, "slot_%u", SLOT_CUSTOM(sampler));
    } else {
        base_buffer_format(glsl, "%s%.*s", is_own ? PREFIX : "", (int)token->length, token->text);
    }
}

static void write_source(const Source *source, const char *text, Buffer *glsl) {
    base_buffer_append_text(glsl, "float time = unfolded(vec4(material.time)).x;\n#line 1\n");
    bool in_struct = false, after_dot = false;
    int depth = 0;
    for (const Token *token = source->tokens.items; token->length; token++) {
        base_buffer_append(glsl, text, (size_t)(token->text - text));
        depth += token->in_directive ? 0 : is_one_of(token, "({") - is_one_of(token, ")}");
        in_struct = is(token, "struct") || (in_struct && !is(token, "}"));
        if (!depth && !token->in_directive && is(token, "uniform")) {
            token = write_uniform(source, token, glsl);
        } else {
            write_token(source, token, after_dot || (in_struct && is_one_of(token + 1, ";,[")),
                        glsl);
        }
        after_dot = is(token, ".");
        text = token->text + token->length;
    }
    base_buffer_append_text(glsl, "\n");
}

bool render_shader_translate(RenderShader *shader, const char *file, const char *text,
                             Buffer *glsl) {
    Source source = {shader, file};
    text += base_utf8_mark_size(text);
    split(&source, text);
    bool understood = read_declarations(&source);
    if (understood) {
        write_source(&source, text, glsl);
    }
    base_array_free(&source.tokens);
    base_map_free(&source.declared);
    return understood;
}

static void append_unprefixed(Buffer *text, const char *from, const char *end) {
    while (from < end) {
        bool is_prefix = strncmp(from, PREFIX, strlen(PREFIX)) == 0;
        base_buffer_append(text, from, !is_prefix);
        from += is_prefix ? strlen(PREFIX) : 1;
    }
}

const char *render_shader_explain(Arena *arena, const char *file, const char *messages) {
    static const char input[] = "<stdin>:";
    Buffer text = {0};
    long last_line = -1;
    for (const char *message = strstr(messages, input); message; message = strstr(message, input)) {
        message += strlen(input);
        // A line's later errors mostly follow from its first.
        long line = strtol(message, NULL, 10);
        if (line != last_line) {
            base_buffer_format(&text, "%s%s:", text.size ? "\n" : "", file);
            append_unprefixed(&text, message, message + strcspn(message, "\n"));
        }
        last_line = line;
    }
    const char *explained = text.size ? base_arena_copy(arena, text.data, text.size)
                                      : base_arena_format(arena, "%s: %s", file, messages);
    base_buffer_free(&text);
    return explained;
}
