/// Which archetype a node has: the best declared one that fits, or else one that is inferred.
#include "base/hash.h"
#include "base/log.h"
#include "base/utf8.h"
#include "inspect/query.h"
#include "inspect/state.h"
#include "world/registry.h"

#include <ctype.h>

/// Zero leaves the colour of a new one open.
static uint32_t find_family(InspectModel *model, const char *name, uint32_t color) {
    BASE_EACH (family, &model->families) {
        if (strcmp(family->name, name) == 0) {
            return (uint32_t)(family - model->families.items);
        }
    }
    color = color ? color : inspect_group_color(name, model->families.count);
    base_array_push(&model->families, (InspectFamily){orr_name_text(orr_name(name)), color});
    return (uint32_t)model->families.count - 1;
}

/// The one that is listed first, which makes it a game's own if there is one.
static const InspectFeature *leading_feature(const InspectModel *model, const InspectSet *set) {
    static const InspectFeature none = {
        .icon = "folder-outline", .group = "Empty", .color = 0x7f8591};
    uint32_t rank = UINT32_MAX;
    for (uint32_t i = 0; i < set->feature_count; i++) {
        rank = BASE_MIN(rank, model->ranks[set->features[i]]);
    }
    return set->feature_count ? &model->features.items[rank - 1] : &none;
}

/// Whatever `declared` leaves out comes from the leading feature.
static Archetype *add(InspectModel *model, const InspectDeclared *declared, uint32_t set,
                      const char *key) {
    const InspectSet *components = &inspect_set_at(model, set)->shown;
    const InspectFeature *leader = leading_feature(model, components);
    const char *family = declared->family ? declared->family : leader->group;
    uint32_t color = declared->color ? declared->color : leader->color;
    bool lends_color = declared->family ? declared->color : !components->feature_count;
    Archetype *archetype = BASE_ARENA_NEW(&model->arena, Archetype, 1);
    archetype->key = key;
    archetype->pattern = declared->pattern;
    archetype->shown = (InspectArchetype){
        .name = declared->name,
        .icon = declared->icon ? declared->icon : leader->icon,
        .term = inspect_term_format(&model->arena, "arch:=", key),
        .color = color,
        .family = find_family(model, family, lends_color ? color : 0),
        .set = components,
    };
    base_array_push(&model->archetypes, archetype);
    return archetype;
}

// Declared

typedef struct Rank {
    int32_t priority;
    uint32_t feature_count;
} Rank;

typedef BASE_ARRAY(Rank) RankArray;

static bool outranks(Rank a, Rank b) {
    return a.priority != b.priority ? a.priority > b.priority : a.feature_count > b.feature_count;
}

/// One that names an unknown component matches nothing, until a build of the game brings that.
static void declare(InspectModel *model, const InspectDeclared *declared, RankArray *ranks) {
    IndexArray components = {0};
    for (uint32_t i = 0; i < declared->feature_count; i++) {
        OrrComponent found =
            orr_registry_find(orr_world_registry(model->world), declared->features[i]);
        if (found) {
            base_array_push(&components, found);
        }
    }
    uint32_t set = inspect_set_intern(model, components.items, components.count);
    add(model, declared, set, declared->name)->shown.declared = true;
    if (components.count == declared->feature_count) {
        Rank rank = {declared->priority, inspect_set_at(model, set)->shown.feature_count};
        size_t place = ranks->count;
        while (place && outranks(rank, ranks->items[place - 1])) {
            place--;
        }
        base_array_insert(ranks, place, rank);
        base_array_insert(&model->ranked, place, inspect_archetype_count(model));
    }
    base_array_free(&components);
}

static void read_from_code(InspectModel *model, InspectDeclaredArray *declared) {
    OrrName text = world_registry_archetypes(orr_world_registry(model->world));
    if (!text) {
        return;
    }
    OrrError error;
    const JsonValue *json =
        base_json_parse(&model->arena, orr_name_text(text), orr_name_length(text), &error);
    if (!json || !inspect_declared_read(&model->arena, json, declared, &error)) {
        base_log(LOG_WARNING, "The game's archetypes can't all be read: %s", error.message);
    }
}

void inspect_archetypes_build(InspectModel *model) {
    InspectDeclaredArray from_code = {0}, from_file = {0};
    read_from_code(model, &from_code);
    const JsonValue *listed = base_json_get(model->file.json, "archetypes");
    inspect_declared_read(&model->arena, base_json_copy(&model->arena, listed), &from_file, NULL);

    RankArray ranks = {0};
    base_array_push(&model->archetypes, NULL);
    BASE_EACH (declared, &from_code) {
        if (inspect_declared_check(declared, &from_file, NULL)) { // Or the file's replaces it.
            declare(model, declared, &ranks);
        }
    }
    BASE_EACH (declared, &from_file) {
        declare(model, declared, &ranks);
    }
    base_array_free(&ranks);
    base_array_free(&from_file);
    base_array_free(&from_code);
}

static bool contains(const InspectSet *set, const InspectSet *part) {
    uint64_t missing = 0;
    for (uint32_t i = 0; i < part->word_count; i++) {
        missing |= part->bits[i] & ~set->bits[i];
    }
    return !missing;
}

static const uint32_t *find_candidates(InspectModel *model, const InspectSet *set) {
    uint32_t *candidates = BASE_ARENA_NEW(&model->arena, uint32_t, model->ranked.count + 1);
    uint32_t count = 0;
    BASE_EACH (number, &model->ranked) {
        if (contains(set, model->archetypes.items[*number]->shown.set)) {
            candidates[count++] = *number;
        }
    }
    return candidates;
}

static const char *next_character(const char *text) {
    do {
        text++;
    } while (base_utf8_continues(*text));
    return text;
}

/// `*` stands for any text and `?` for any character. Only the last star is ever gone back to.
static bool fits_pattern(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?') {
            pattern++;
            text = next_character(text);
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = retry = next_character(retry);
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

// Inferred

static bool is_separator(char c) {
    return c == '.' || c == '_' || c == ' ' || c == '-' || c == '(' || c == '[' || c == '#';
}

/// Leaves off numbering: ".001", "_3_12", " (2)".
static size_t base_name_length(const char *name) {
    size_t length = strlen(name);
    size_t end =
        length && (name[length - 1] == ')' || name[length - 1] == ']') ? length - 1 : length;
    bool numbered = false;
    for (; end; end--) {
        bool is_digit = name[end - 1] >= '0' && name[end - 1] <= '9';
        if (!is_digit && !is_separator(name[end - 1])) {
            break;
        }
        numbered |= is_digit;
    }
    return numbered ? end : length;
}

static uint32_t infer(InspectModel *model, uint32_t set, const char *name) {
    size_t length = base_name_length(name);
    if (!length) {
        name = "node";
        length = strlen(name);
    }
    uint64_t hash = base_hash(name, length, set) | 1;
    const uint64_t *known = base_map_find(&model->inferred, hash);
    if (known) {
        return (uint32_t)*known;
    }
    const InspectSet *features = &inspect_set_at(model, set)->shown;
    InspectDeclared declared = {.name = base_arena_copy(&model->arena, name, length)};
    Buffer key = {0};
    base_buffer_format(&key, "%s(", declared.name);
    for (uint32_t i = 0; i < features->feature_count; i++) {
        base_buffer_format(&key, "%s%s", i ? "," : "",
                           model->components[features->features[i]].name);
    }
    base_buffer_append_text(&key, ")");
    add(model, &declared, set, base_arena_copy(&model->arena, key.data, key.size));
    base_buffer_free(&key);
    base_map_put(&model->inferred, hash, inspect_archetype_count(model));
    return inspect_archetype_count(model);
}

uint32_t inspect_classify(InspectModel *model, uint32_t set, const char *name) {
    Set *own = inspect_set_at(model, set);
    if (!own->candidates) {
        own->candidates = find_candidates(model, &own->shown);
    }
    for (const uint32_t *number = own->candidates; *number; number++) {
        const char *pattern = model->archetypes.items[*number]->pattern;
        if (!pattern || fits_pattern(pattern, name)) {
            return *number;
        }
    }
    return infer(model, own->plain, name);
}

uint32_t inspect_archetype_count(const InspectModel *model) {
    return (uint32_t)model->archetypes.count - 1;
}

const InspectArchetype *inspect_archetype(const InspectModel *model, uint32_t archetype) {
    BASE_ASSERT(archetype && archetype < model->archetypes.count);
    return &model->archetypes.items[archetype]->shown;
}
