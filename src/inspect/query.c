#include "inspect/query.h"

#include "inspect/state.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#define SPACES " \t\r\n"

bool inspect_starts_with(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool inspect_contains(const char *text, const char *part) {
    while (*text && !inspect_starts_with(text, part)) {
        text++;
    }
    return *text || !*part;
}

bool inspect_word_next(const char *query, Arena *arena, InspectWord *word) {
    size_t at = word->end + strspn(query + word->end, SPACES);
    if (!query[at]) {
        return false;
    }
    *word = (InspectWord){.start = at, .negated = query[at] == '-'};
    Buffer text = {0};
    for (at += word->negated; query[at] && (word->unclosed || !strchr(SPACES, query[at])); at++) {
        if (query[at] == '"') {
            word->quoted = true;
            word->unclosed = !word->unclosed;
            continue;
        }
        at +=
            word->unclosed && query[at] == '\\' && (query[at + 1] == '"' || query[at + 1] == '\\');
        base_buffer_append(&text, query + at, 1);
        word->bare += !word->quoted;
    }
    word->end = at;
    word->text = base_arena_copy(arena, base_buffer_text(&text), text.size);
    base_buffer_free(&text);
    return true;
}

const char *inspect_word_after(const InspectWord *word, const char *keyword) {
    size_t length = strlen(keyword);
    return word->bare >= length && inspect_starts_with(word->text, keyword) ? word->text + length
                                                                            : NULL;
}

const char *inspect_term_format(Arena *arena, const char *start, const char *value) {
    const char *quote = strpbrk(value, SPACES "\";") || *value == '=' ? "\"" : "";
    Buffer term = {0};
    base_buffer_format(&term, "%s%s", start, quote);
    for (; *value; value++) {
        base_buffer_append(&term, "\\", *quote && (*value == '"' || *value == '\\'));
        base_buffer_append(&term, value, 1);
    }
    base_buffer_append_text(&term, quote);
    const char *text = base_arena_copy(arena, term.data, term.size);
    base_buffer_free(&term);
    return text;
}

/// The component of just that name, or else every feature whose name starts so.
static const OrrComponent *find_features(const InspectModel *model, const char *name,
                                         Arena *arena) {
    uint32_t limit = world_registry_count(orr_world_registry(model->world)) + 1, count = 0;
    OrrComponent *found = BASE_ARENA_NEW(arena, OrrComponent, limit);
    for (OrrComponent component = 1; component < limit; component++) {
        bool is_offered =
            model->ranks[component] || component == SCENE_NAME || component == SCENE_TRANSFORM;
        if (is_offered && strcasecmp(model->components[component].name, name) == 0) {
            found[count++] = component;
        }
    }
    for (size_t i = 0, exact = count; !exact && i < model->features.count; i++) {
        if (inspect_starts_with(model->features.items[i].name, name)) {
            found[count++] = model->features.items[i].component;
        }
    }
    return found;
}

static InspectReading read_feature(const InspectModel *model, const char *name, Arena *arena,
                                   InspectTerm *term, OrrError *error) {
    bool takes_role = term->kind == INSPECT_TERM_IS;
    if (takes_role && (strcasecmp(name, "primary") == 0 || strcasecmp(name, "aux") == 0)) {
        term->kind = strcasecmp(name, "aux") == 0 ? INSPECT_TERM_AUX : INSPECT_TERM_PRIMARY;
        return INSPECT_WHOLE;
    }
    term->components = find_features(model, name, arena);
    if (term->components[0]) {
        return *name ? INSPECT_WHOLE : INSPECT_HALF_TYPED;
    }
    if (takes_role && (inspect_starts_with("primary", name) || inspect_starts_with("aux", name))) {
        return INSPECT_HALF_TYPED;
    }
    orr_fail(error, "no feature's name starts with \"%s\"", name);
    return INSPECT_FAULTY;
}

static OrrId read_whole_number(const char *digits, const char *allowed, int base) {
    errno = 0;
    OrrId id = digits[strspn(digits, allowed)] ? 0 : strtoull(digits, NULL, base);
    return errno ? 0 : id;
}

static InspectReading read_id(const char *text, InspectTerm *term, OrrError *error) {
    static const char hexadecimal[] = "0123456789abcdefABCDEF";
    const char *digits = text + (*text == '#' ? 1 : inspect_starts_with(text, "0x") ? 2 : 0);
    if (digits[strspn(digits, hexadecimal)]) {
        orr_fail(error, "\"%s\" is not an id, which is a number such as 3fa9c1", text);
        return INSPECT_FAULTY;
    }
    term->ids[0] = read_whole_number(digits, hexadecimal, 16);
    term->ids[1] = read_whole_number(text, "0123456789", 10);
    return *digits ? INSPECT_WHOLE : INSPECT_HALF_TYPED;
}

static InspectReading read_term(const InspectModel *model, const InspectWord *word, Arena *arena,
                                InspectTerm *term, OrrError *error) {
    const char *has = inspect_word_after(word, "has:"), *is = inspect_word_after(word, "is:");
    const char *id = inspect_word_after(word, "id:"), *arch = inspect_word_after(word, "arch:");
    if (word->unclosed || !word->text[0]) {
        return INSPECT_HALF_TYPED;
    }
    if (has || is) {
        term->kind = has ? INSPECT_TERM_HAS : INSPECT_TERM_IS;
        return read_feature(model, has ? has : is, arena, term, error);
    }
    if (id) {
        term->kind = INSPECT_TERM_ID;
        return read_id(id, term, error);
    }
    if (arch) {
        term->kind = INSPECT_TERM_ARCHETYPE;
        term->exact = inspect_word_after(word, "arch:=");
        term->text = arch + term->exact;
        return *term->text ? INSPECT_WHOLE : INSPECT_HALF_TYPED;
    }
    if (word->bare && (strchr("<>=", word->text[0]) || inspect_word_after(word, "!="))) {
        orr_fail(error, "write a comparison with no spaces, as in light.range>5");
        return INSPECT_FAULTY;
    }
    InspectReading reading = inspect_comparison_read(model, word, arena, &term->comparison, error);
    term->kind = reading == INSPECT_OTHER ? INSPECT_TERM_NAME : INSPECT_TERM_FIELD;
    term->text = word->text;
    return reading == INSPECT_OTHER ? INSPECT_WHOLE : reading;
}

void inspect_query_parse(InspectQuery *query, const InspectModel *model, const char *text) {
    static const OrrComponent none = 0;
    inspect_query_free(query);
    size_t feature_terms = 0;
    for (InspectWord word = {0}; inspect_word_next(text, &query->arena, &word);) {
        InspectTerm term = {.negated = word.negated};
        OrrError *error = query->problem.message[0] ? NULL : &query->problem;
        InspectReading reading = read_term(model, &word, &query->arena, &term, error);
        if (reading == INSPECT_FAULTY) {
            term = (InspectTerm){INSPECT_TERM_IS, word.negated, &none};
        }
        if (reading != INSPECT_HALF_TYPED) {
            base_array_push(&query->terms, term);
            feature_terms += inspect_term_is_of_features(&term);
        }
    }
    if (feature_terms > INSPECT_MOST_FEATURE_TERMS) {
        orr_fail(&query->problem, "a query can have at most %d has: and is: terms",
                 INSPECT_MOST_FEATURE_TERMS);
        query->terms.items[0] = (InspectTerm){INSPECT_TERM_IS, false, &none};
        query->terms.count = 1;
    }
}

void inspect_query_free(InspectQuery *query) {
    base_arena_free(&query->arena);
    base_array_free(&query->terms);
    query->problem.message[0] = '\0';
}
