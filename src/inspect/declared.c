#include "inspect/declared.h"

#include <stdio.h>
#include <stdlib.h>

bool inspect_declared_check(const InspectDeclared *declared, const InspectDeclaredArray *earlier,
                            OrrError *error) {
    if (!declared->name || !declared->name[0]) {
        return orr_fail(error, "an archetype needs a name");
    }
    if (!declared->feature_count && !declared->pattern) {
        return orr_fail(error, "%s needs features or a pattern", declared->name);
    }
    BASE_EACH (other, earlier) {
        if (strcmp(other->name, declared->name) == 0) {
            return orr_fail(error, "there is already an archetype named %s", declared->name);
        }
    }
    return true;
}

static bool read_text(const JsonValue *member, const char **text, OrrError *error) {
    *text = base_json_string(member, NULL);
    return (*text && **text) || orr_fail(error, "\"%s\" must be text, and not empty", member->key);
}

static bool read_color(const JsonValue *member, uint32_t *color, OrrError *error) {
    const char *text = base_json_string(member, "");
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return orr_fail(error, "\"color\" must be like \"#ffcc00\"");
    }
    *color = (uint32_t)strtoul(text + 1, NULL, 16);
    return true;
}

static bool read_priority(const JsonValue *member, int32_t *priority, OrrError *error) {
    int64_t number = base_json_integer(member, INT64_MAX);
    if (number < INT32_MIN || number > INT32_MAX) {
        return orr_fail(error, "\"priority\" must be a whole number");
    }
    *priority = (int32_t)number;
    return true;
}

static bool read_features(Arena *arena, const JsonValue *member, InspectDeclared *declared,
                          OrrError *error) {
    bool valid = base_json_is(member, JSON_ARRAY);
    declared->feature_count = base_json_count(member);
    declared->features = BASE_ARENA_NEW(arena, const char *, declared->feature_count + 1);
    for (uint32_t i = 0; valid && i < declared->feature_count; i++) {
        declared->features[i] = base_json_string(member->items[i], NULL);
        valid = declared->features[i];
    }
    return valid || orr_fail(error, "\"features\" must be a list of components' names");
}

static bool read_member(Arena *arena, const JsonValue *member, InspectDeclared *declared,
                        OrrError *error) {
    const char **text = base_json_key_is(member, "name")      ? &declared->name
                        : base_json_key_is(member, "pattern") ? &declared->pattern
                        : base_json_key_is(member, "icon")    ? &declared->icon
                        : base_json_key_is(member, "family")  ? &declared->family
                                                              : NULL;
    if (text) {
        return read_text(member, text, error);
    }
    if (base_json_key_is(member, "color")) {
        return read_color(member, &declared->color, error);
    }
    if (base_json_key_is(member, "priority")) {
        return read_priority(member, &declared->priority, error);
    }
    if (base_json_key_is(member, "features")) {
        return read_features(arena, member, declared, error);
    }
    return orr_fail(error,
                    "\"%s\" is none of name, features, pattern, icon, color, family and "
                    "priority",
                    member->key);
}

bool inspect_declared_read(Arena *arena, const JsonValue *json, InspectDeclaredArray *array,
                           OrrError *error) {
    if (json && !base_json_is(json, JSON_ARRAY)) {
        return orr_fail(error, "\"archetypes\" must be a list");
    }
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        const JsonValue *item = json->items[i];
        InspectDeclared declared = {0};
        bool valid = base_json_is(item, JSON_OBJECT) || orr_fail(error, "it must be an object");
        for (uint32_t j = 0; valid && j < item->count; j++) {
            valid = read_member(arena, item->items[j], &declared, error);
        }
        if (!valid || !inspect_declared_check(&declared, array, error)) {
            return base_error_prefix(error, "archetypes[%u]", i);
        }
        base_array_push(array, declared);
    }
    return true;
}

static void write_text(JsonWriter *writer, const char *key, const char *text) {
    if (text && *text) {
        base_json_write_key(writer, key);
        base_json_write_string(writer, text);
    }
}

void inspect_declared_write(const InspectDeclaredArray *array, Buffer *json) {
    JsonWriter writer = {.out = json};
    base_json_begin_array(&writer);
    BASE_EACH (declared, array) {
        char color[8];
        snprintf(color, sizeof color, "#%06x", declared->color & 0xffffff);
        base_json_begin_object(&writer);
        write_text(&writer, "name", declared->name);
        write_text(&writer, "pattern", declared->pattern);
        write_text(&writer, "icon", declared->icon);
        write_text(&writer, "family", declared->family);
        write_text(&writer, "color", color);
        base_json_write_key(&writer, "priority");
        base_json_write_integer(&writer, declared->priority);
        base_json_write_key(&writer, "features");
        base_json_begin_array(&writer);
        for (uint32_t i = 0; i < declared->feature_count; i++) {
            base_json_write_string(&writer, declared->features[i]);
        }
        base_json_end_array(&writer);
        base_json_end_object(&writer);
    }
    base_json_end_array(&writer);
}
