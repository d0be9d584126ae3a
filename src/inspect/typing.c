#include "inspect/typing.h"

#include "inspect/query.h"
#include "inspect/state.h"

#include <strings.h>

enum { MOST_OFFERS = 100 };

const InspectHelp inspect_help[] = {
    {"door", "A name with these letters, in this order"},
    {"has:light", "Has the feature, itself or in an internal"},
    {"is:light", "Has the feature itself"},
    {"is:primary", "Is not internal"},
    {"is:aux", "Is internal, as a lone timer or collider is"},
    {"arch:coin", "Its archetype's name has this. Several are ORed"},
    {"id:3fa9c1", "Has this id"},
    {"light.range>5", "Compares a field, with < > = != <= >="},
    {"transform.translation.y<0", "Compares one number of a vector"},
    {"-has:mesh", "A dash negates any term"},
    {"\"red door\"", "Quotes hold spaces and signs"},
    {0},
};

typedef struct Offering {
    const InspectModel *model;
    Arena *arena;
    InspectWord word; ///< As far as the cursor.
    InspectOffer *items;
    size_t count;
} Offering;

static void offer(Offering *offering, const char *start, const char *value, const char *detail,
                  const char *icon) {
    const char *lead =
        base_arena_format(offering->arena, "%s%s", offering->word.negated ? "-" : "", start);
    const char *text = inspect_term_format(offering->arena, lead, value);
    for (size_t i = 0; i < offering->count; i++) {
        if (strcmp(offering->items[i].text, text) == 0) {
            return;
        }
    }
    if (offering->count < MOST_OFFERS) {
        offering->items[offering->count++] = (InspectOffer){text, detail ? detail : "", icon};
    }
}

/// Those that the scene has come first.
static void offer_features(Offering *offering, const char *keyword, const char *typed) {
    const InspectModel *model = offering->model;
    for (int present = 1; present >= 0; present--) {
        BASE_EACH (feature, &model->features) {
            size_t count = inspect_feature_count(model, feature->component);
            if ((count != 0) == present && inspect_starts_with(feature->name, typed)) {
                offer(offering, keyword, feature->name,
                      base_arena_format(offering->arena, "%zu", count), feature->icon);
            }
        }
    }
}

static void offer_roles(Offering *offering, const char *typed) {
    if (inspect_starts_with("primary", typed)) {
        offer(offering, "is:", "primary", "not internal", "star-outline");
    }
    if (inspect_starts_with("aux", typed)) {
        offer(offering, "is:", "aux", "internal", "subdirectory-arrow-right");
    }
}

static void offer_archetypes(Offering *offering, const char *typed) {
    const InspectModel *model = offering->model;
    for (size_t i = 1; i < model->archetypes.count && offering->count < MOST_OFFERS; i++) {
        const InspectArchetype *archetype = &model->archetypes.items[i]->shown;
        if ((archetype->count || archetype->declared) && inspect_contains(archetype->name, typed)) {
            offer(offering, "arch:", archetype->name, model->families.items[archetype->family].name,
                  archetype->icon);
        }
    }
}

static void offer_values(Offering *offering, const char *name, size_t sign_end) {
    static const char *const truths[] = {"true", "false", NULL}, *const none[] = {"none", NULL};
    InspectComparison comparison = {0};
    if (!inspect_comparison_aim(offering->model, name, offering->arena, &comparison, NULL) ||
        comparison.field->list) {
        return;
    }
    OrrType type = comparison.field->type;
    const char *const *option = type == ORR_ENUM     ? comparison.field->options
                                : type == ORR_BOOL   ? truths
                                : type == ORR_ENTITY ? none
                                                     : NULL;
    const char *start = base_arena_copy(offering->arena, offering->word.text, sign_end);
    for (; option && *option; option++) {
        if (inspect_starts_with(*option, offering->word.text + sign_end)) {
            offer(offering, start, *option, "",
                  offering->model->components[comparison.component].icon);
        }
    }
}

static void offer_fields(Offering *offering, OrrComponent component) {
    const OrrRegistry *registry = orr_world_registry(offering->model->world);
    const OrrComponentDesc *desc = orr_registry_get(registry, component);
    const char *typed = offering->word.text, *icon = offering->model->components[component].icon;
    const char *start = base_arena_format(offering->arena, "%s.", desc->name);
    if (!strchr(typed, '.')) {
        if (desc->field_count && inspect_starts_with(start, typed)) {
            offer(offering, start, "", "a field", icon);
        }
        return;
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        bool is_number = field->list || (field->type >= ORR_U8 && field->type <= ORR_MAT4 &&
                                         field->type != ORR_ENUM);
        const char *text =
            base_arena_format(offering->arena, "%s%s%c", start, field->name, is_number ? '>' : '=');
        if (inspect_starts_with(text, typed)) {
            offer(offering, text, "", field->list ? "its length" : field->unit, icon);
        }
    }
}

static void offer_beginnings(Offering *offering) {
    static const InspectOffer keywords[] = {
        {"has:", "own or rolled-up feature", "tag-multiple"},
        {"is:", "own feature", "tag-outline"},
        {"arch:", "archetype", "shape-plus"},
        {"id:", "one entity", "pound"},
    };
    const char *typed = offering->word.text;
    for (size_t i = 0; i < ORR_COUNT(keywords); i++) {
        if (inspect_starts_with(keywords[i].text, typed)) {
            offer(offering, keywords[i].text, "", keywords[i].detail, keywords[i].icon);
        }
    }
    if (*typed) {
        offer_features(offering, "has:", typed);
    }
    offer_fields(offering, SCENE_TRANSFORM);
    BASE_EACH (feature, &offering->model->features) {
        if (*typed || inspect_feature_count(offering->model, feature->component)) {
            offer_fields(offering, feature->component);
        }
    }
}

static void offer_for_word(Offering *offering) {
    const InspectWord *word = &offering->word;
    const char *has = inspect_word_after(word, "has:"), *is = inspect_word_after(word, "is:");
    const char *arch = inspect_word_after(word, "arch:");
    size_t sign = strcspn(word->text, "<>=!");
    if (has) {
        offer_features(offering, "has:", has);
    } else if (is) {
        offer_roles(offering, is);
        offer_features(offering, "is:", is);
    } else if (arch) {
        offer_archetypes(offering, arch);
    } else if (sign < word->bare) {
        offer_values(offering, base_arena_copy(offering->arena, word->text, sign),
                     sign + strspn(word->text + sign, "<>=!"));
    } else if (!word->quoted) {
        offer_beginnings(offering);
    }
}

InspectOffers inspect_complete(const InspectModel *model, const char *query, size_t cursor,
                               Arena *arena) {
    cursor = BASE_MIN(cursor, strlen(query));
    InspectOffers offers = {cursor, cursor};
    for (InspectWord word = {0}; inspect_word_next(query, arena, &word) && word.start <= cursor;) {
        offers = cursor <= word.end ? (InspectOffers){word.start, word.end} : offers;
    }
    Offering offering = {
        model, arena, {.text = ""}, BASE_ARENA_NEW(arena, InspectOffer, MOST_OFFERS)};
    inspect_word_next(base_arena_copy(arena, query + offers.start, cursor - offers.start), arena,
                      &offering.word);
    offer_for_word(&offering);
    offers.items = offering.items;
    offers.count = offering.count;
    return offers;
}

/// Gives a word that ends at zero if there is none.
static InspectWord find_term(const char *query, const char *term, Arena *arena) {
    InspectWord wanted = {.text = ""};
    inspect_word_next(term, arena, &wanted);
    for (InspectWord word = {0}; inspect_word_next(query, arena, &word);) {
        if (word.negated == wanted.negated && !word.unclosed && !word.bare == !wanted.bare &&
            strcasecmp(word.text, wanted.text) == 0) {
            return word;
        }
    }
    return (InspectWord){0};
}

bool inspect_query_has_term(const char *query, const char *term) {
    Arena arena = {0};
    bool found = find_term(query, term, &arena).end;
    base_arena_free(&arena);
    return found;
}

void inspect_query_toggle_term(Buffer *query, const char *term) {
    Arena arena = {0};
    const char *text = base_arena_copy(&arena, base_buffer_text(query), query->size);
    bool was_there = find_term(text, term, &arena).end, is_placed = was_there;
    query->size = 0;
    for (InspectWord word = {0}; inspect_word_next(text, &arena, &word);) {
        const char *typed = base_arena_copy(&arena, text + word.start, word.end - word.start);
        if (word.unclosed && !is_placed) { // Or the open quote would swallow it.
            base_buffer_format(query, "%s%s", query->size ? " " : "", term);
            is_placed = true;
        }
        if (!find_term(typed, term, &arena).end) {
            base_buffer_format(query, "%s%s", query->size ? " " : "", typed);
        }
    }
    if (!is_placed) {
        base_buffer_format(query, "%s%s", query->size ? " " : "", term);
    }
    base_arena_free(&arena);
}
