#include "base/cvar.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Cvar {
    CvarDesc desc;
    double number;
    char *text; ///< NULL while it is the default.
} Cvar;

struct Cvars {
    BASE_ARRAY(Cvar) all;
    Map index_of_hash;
    uint64_t revision;
};

static uint64_t hash_name(const char *name) {
    return base_hash(name, strlen(name), 0) | 1;
}

static Cvar *find(const Cvars *cvars, const char *name) {
    const uint64_t *index = base_map_find(&cvars->index_of_hash, hash_name(name));
    return index ? &cvars->all.items[*index] : NULL;
}

static Cvar *require(const Cvars *cvars, const char *name) {
    Cvar *cvar = find(cvars, name);
    if (!cvar) {
        base_panic("the variable %s was never added", name);
    }
    return cvar;
}

Cvars *base_cvars_create(void) {
    return BASE_NEW(MEMORY_GENERAL, Cvars);
}

void base_cvars_destroy(Cvars *cvars) {
    if (!cvars) {
        return;
    }
    BASE_EACH (cvar, &cvars->all) {
        base_free(cvar->text);
    }
    base_array_free(&cvars->all);
    base_map_free(&cvars->index_of_hash);
    base_free(cvars);
}

void base_cvars_add(Cvars *cvars, const CvarDesc *descs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (find(cvars, descs[i].name)) {
            continue;
        }
        Cvar cvar = {.desc = descs[i], .number = descs[i].value};
        cvar.desc.text = cvar.desc.text ? cvar.desc.text : "";
        base_map_put(&cvars->index_of_hash, hash_name(cvar.desc.name), cvars->all.count);
        base_array_push(&cvars->all, cvar);
    }
}

size_t base_cvars_count(const Cvars *cvars) {
    return cvars->all.count;
}

const CvarDesc *base_cvars_at(const Cvars *cvars, size_t index) {
    return &cvars->all.items[index].desc;
}

const CvarDesc *base_cvars_find(const Cvars *cvars, const char *name) {
    const Cvar *cvar = find(cvars, name);
    return cvar ? &cvar->desc : NULL;
}

uint64_t base_cvars_revision(const Cvars *cvars) {
    return cvars->revision;
}

double base_cvar_number(const Cvars *cvars, const char *name) {
    return require(cvars, name)->number;
}

float base_cvar_float(const Cvars *cvars, const char *name) {
    return (float)base_cvar_number(cvars, name);
}

int base_cvar_int(const Cvars *cvars, const char *name) {
    double number = base_cvar_number(cvars, name);
    return (int)BASE_CLAMP(number, INT32_MIN, INT32_MAX);
}

bool base_cvar_bool(const Cvars *cvars, const char *name) {
    return base_cvar_number(cvars, name) != 0;
}

const char *base_cvar_text(const Cvars *cvars, const char *name) {
    const Cvar *cvar = require(cvars, name);
    return cvar->text ? cvar->text : cvar->desc.text;
}

/// The nearest value that the variable can hold.
static double nearest_allowed(const CvarDesc *desc, double value) {
    if (desc->type == CVAR_BOOL) {
        return value != 0;
    }
    if (desc->type == CVAR_CHOICE) {
        size_t index = 0;
        while ((double)index < round(value) && desc->choices[index + 1]) {
            index++;
        }
        return (double)index;
    }
    value = desc->type == CVAR_INTEGER ? round(value) : value;
    return desc->min == desc->max ? value : BASE_CLAMP(value, desc->min, desc->max);
}

void base_cvar_set(Cvars *cvars, const char *name, double value) {
    Cvar *cvar = require(cvars, name);
    if (isfinite(value)) {
        value = nearest_allowed(&cvar->desc, value);
        cvars->revision += value != cvar->number;
        cvar->number = value;
    }
}

void base_cvar_set_text(Cvars *cvars, const char *name, const char *text) {
    if (strcmp(text, base_cvar_text(cvars, name)) == 0) {
        return;
    }
    Cvar *cvar = require(cvars, name);
    char *copy = strcmp(text, cvar->desc.text) == 0 ? NULL : base_string_copy(text);
    base_free(cvar->text);
    cvar->text = copy;
    cvars->revision++;
}

void base_cvar_reset(Cvars *cvars, const char *name) {
    Cvar *cvar = require(cvars, name);
    cvars->revision += cvar->number != cvar->desc.value;
    cvar->number = cvar->desc.value;
    base_cvar_set_text(cvars, name, cvar->desc.text);
}

bool base_cvar_is_default(const Cvars *cvars, const char *name) {
    const Cvar *cvar = require(cvars, name);
    return cvar->number == cvar->desc.value && !cvar->text;
}

void base_cvar_format(const Cvars *cvars, const char *name, Buffer *text) {
    const Cvar *cvar = require(cvars, name);
    switch (cvar->desc.type) {
    case CVAR_NUMBER:
        base_buffer_format(text, "%.7g", cvar->number);
        break;
    case CVAR_INTEGER:
        base_buffer_format(text, "%.0f", cvar->number);
        break;
    case CVAR_BOOL:
        base_buffer_append_text(text, cvar->number != 0 ? "true" : "false");
        break;
    case CVAR_CHOICE:
        base_buffer_append_text(text, cvar->desc.choices[(size_t)cvar->number]);
        break;
    case CVAR_TEXT:
        base_buffer_append_text(text, base_cvar_text(cvars, name));
        break;
    }
}

static bool parse_number(const CvarDesc *desc, const char *text, double *value, OrrError *error) {
    char *end = NULL;
    *value = base_parse_double(text, &end);
    bool whole = desc->type == CVAR_INTEGER;
    if (end == text || *end || !isfinite(*value) || (whole && *value != round(*value))) {
        return orr_fail(error, "%s takes a %snumber, not \"%s\"", desc->name, whole ? "whole " : "",
                        text);
    }
    if (nearest_allowed(desc, *value) != *value) {
        return orr_fail(error, "%s goes from %g to %g, not to %s", desc->name, desc->min, desc->max,
                        text);
    }
    return true;
}

static bool parse_bool(const CvarDesc *desc, const char *text, double *value, OrrError *error) {
    static const char *const words[] = {"false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < ORR_COUNT(words); i++) {
        if (strcmp(text, words[i]) == 0) {
            *value = (double)(i % 2);
            return true;
        }
    }
    return orr_fail(error, "%s takes true or false, not \"%s\"", desc->name, text);
}

static bool parse_choice(const CvarDesc *desc, const char *text, double *value, OrrError *error) {
    for (size_t i = 0; desc->choices[i]; i++) {
        if (strcmp(text, desc->choices[i]) == 0) {
            *value = (double)i;
            return true;
        }
    }
    Buffer list = {0};
    for (size_t i = 0; desc->choices[i]; i++) {
        base_buffer_format(&list, "%s%s", i ? ", " : "", desc->choices[i]);
    }
    orr_fail(error, "%s takes one of %s, not \"%s\"", desc->name, base_buffer_text(&list), text);
    base_buffer_free(&list);
    return false;
}

bool base_cvar_parse(Cvars *cvars, const char *name, const char *text, OrrError *error) {
    const CvarDesc *desc = base_cvars_find(cvars, name);
    if (!desc) {
        return orr_fail(error, "there is no variable named \"%s\"", name);
    }
    double value = 0;
    bool parsed = false;
    switch (desc->type) {
    case CVAR_NUMBER:
    case CVAR_INTEGER:
        parsed = parse_number(desc, text, &value, error);
        break;
    case CVAR_BOOL:
        parsed = parse_bool(desc, text, &value, error);
        break;
    case CVAR_CHOICE:
        parsed = parse_choice(desc, text, &value, error);
        break;
    case CVAR_TEXT:
        base_cvar_set_text(cvars, name, text);
        return true;
    }
    if (parsed) {
        base_cvar_set(cvars, name, value);
    }
    return parsed;
}

bool base_cvars_read(Cvars *cvars, const JsonValue *object, OrrError *error) {
    Arena arena = {0};
    bool all_suit = true;
    BASE_EACH (cvar, &cvars->all) {
        const char *name = cvar->desc.name;
        const JsonValue *value = base_json_get(object, name);
        base_cvar_reset(cvars, name);
        if (value) {
            const char *text = base_json_string(value, base_json_format(&arena, value));
            all_suit &= base_cvar_parse(cvars, name, text, all_suit ? error : NULL);
        }
    }
    base_arena_free(&arena);
    return all_suit;
}

static JsonValue *to_json(Arena *arena, const Cvar *cvar) {
    switch (cvar->desc.type) {
    case CVAR_NUMBER:
    case CVAR_INTEGER: {
        // A float's spelling could round past a bound, and then wouldn't read back.
        Buffer text = {0};
        base_json_write_double(&(JsonWriter){.out = &text}, cvar->number);
        JsonValue *number = base_json_parse(arena, text.data, text.size, NULL);
        base_buffer_free(&text);
        return number;
    }
    case CVAR_BOOL:
        return base_json_new_bool(arena, cvar->number != 0);
    case CVAR_CHOICE:
        return base_json_new_string(arena, cvar->desc.choices[(size_t)cvar->number]);
    case CVAR_TEXT:
        break;
    }
    return base_json_new_string(arena, cvar->text);
}

void base_cvars_write(const Cvars *cvars, Arena *arena, JsonValue *object) {
    BASE_EACH (cvar, &cvars->all) {
        if (base_cvar_is_default(cvars, cvar->desc.name)) {
            base_json_remove(object, cvar->desc.name);
        } else {
            base_json_set(arena, object, cvar->desc.name, to_json(arena, cvar));
        }
    }
}
