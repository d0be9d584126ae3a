/// Terms about features and archetypes are decided once for each set and each archetype, so that
/// testing a node is three look-ups. Only the nodes that pass those meet the other terms.
#include "inspect/search.h"

#include "base/fuzzy.h"
#include "base/jobs.h"
#include "inspect/query.h"
#include "inspect/state.h"
#include "world/reference.h"

#include <stdatomic.h>

enum { SCAN_GRAIN = 1 << 15, MOST_SCORED = 20000 };

/// A bit for each term about features, which says whether the set makes it true.
typedef struct Verdict {
    uint64_t as_own, as_rolled;
} Verdict;

struct InspectSearch {
    InspectModel *model;
    WorldWatch *watch;
    char *text;
    uint32_t epoch; ///< That the query was parsed in. Zero if the text is new.
    uint64_t revision, marks_taken;

    InspectQuery query;
    uint64_t wanted;
    BASE_ARRAY(Verdict) sets;
    BASE_ARRAY(bool) archetypes;
    BASE_ARRAY(const InspectTerm *) node_terms;
    BASE_ARRAY(WorldWatch *) values; ///< One for each comparison.

    BASE_ARRAY(bool) flags;
    atomic_size_t count;
    IndexArray flipped;
};

InspectSearch *inspect_search_create(InspectModel *model) {
    InspectSearch *search = BASE_NEW(MEMORY_EDITOR, InspectSearch);
    search->model = model;
    search->watch = inspect_watch_create(model);
    search->text = base_string_copy("");
    search->flags.tag = MEMORY_EDITOR;
    return search;
}

static void forget_query(InspectSearch *search) {
    BASE_EACH (watch, &search->values) {
        world_watch_destroy(*watch);
    }
    base_array_free(&search->values);
    base_array_free(&search->node_terms);
    base_array_free(&search->archetypes);
    base_array_free(&search->sets);
    inspect_query_free(&search->query);
}

void inspect_search_destroy(InspectSearch *search) {
    if (!search) {
        return;
    }
    forget_query(search);
    inspect_watch_destroy(search->model, search->watch);
    base_array_free(&search->flags);
    base_array_free(&search->flipped);
    base_free(search->text);
    base_free(search);
}

void inspect_search_set_query(InspectSearch *search, const char *text) {
    if (strcmp(search->text, text) != 0) {
        base_free(search->text);
        search->text = base_string_copy(text);
        search->epoch = 0;
    }
}

// Deciding

static bool set_satisfies(const Set *set, const InspectTerm *term) {
    if (term->kind == INSPECT_TERM_PRIMARY || term->kind == INSPECT_TERM_AUX) {
        return set->internal == (term->kind == INSPECT_TERM_AUX);
    }
    const OrrComponent *component = term->components;
    while (*component && !inspect_set_has(&set->shown, *component)) {
        component++;
    }
    return *component;
}

static Verdict judge_set(const InspectQuery *query, const Set *set) {
    Verdict verdict = {0};
    uint64_t bit = 1;
    BASE_EACH (term, &query->terms) {
        if (inspect_term_is_of_features(term)) {
            uint64_t holds = set_satisfies(set, term) ? bit : 0;
            verdict.as_own |= holds;
            verdict.as_rolled |= term->kind == INSPECT_TERM_HAS ? holds : 0;
            bit <<= 1;
        }
    }
    return verdict;
}

/// It must be one of those that are asked for, and none of those that are negated.
static bool judge_archetype(const InspectQuery *query, const Archetype *archetype) {
    bool any_asked = false, found = false;
    BASE_EACH (term, &query->terms) {
        if (term->kind != INSPECT_TERM_ARCHETYPE) {
            continue;
        }
        bool fits = term->exact ? strcmp(archetype->key, term->text) == 0
                                : inspect_contains(archetype->shown.name, term->text);
        if (fits && term->negated) {
            return false;
        }
        any_asked |= !term->negated;
        found |= fits;
    }
    return found || !any_asked;
}

static void judge_newcomers(InspectSearch *search) {
    const InspectModel *model = search->model;
    for (size_t i = search->sets.count; i < model->sets.count; i++) {
        base_array_push(&search->sets, judge_set(&search->query, model->sets.items[i]));
    }
    for (size_t i = search->archetypes.count; i < model->archetypes.count; i++) {
        base_array_push(&search->archetypes,
                        i && judge_archetype(&search->query, model->archetypes.items[i]));
    }
    base_array_resize(&search->flags, model->facts.count);
}

static bool node_satisfies(const InspectModel *model, uint32_t index, const InspectTerm *term) {
    if (term->kind == INSPECT_TERM_NAME) {
        SceneLabel storage;
        return base_fuzzy_matches(term->text, inspect_label(model, index, &storage));
    }
    const Node *node = &model->nodes.items[index];
    if (term->kind == INSPECT_TERM_ID) {
        return node->id == term->ids[0] || node->id == term->ids[1];
    }
    const Set *own = inspect_set_at(model, model->facts.items[index].own);
    return inspect_set_has(&own->shown, term->comparison.component) &&
           inspect_comparison_holds(&term->comparison, model->world,
                                    (OrrEntity){index, node->generation});
}

static bool passes_node_terms(const InspectSearch *search, uint32_t index) {
    BASE_EACH (term, &search->node_terms) {
        if (node_satisfies(search->model, index, *term) == (*term)->negated) {
            return false;
        }
    }
    return true;
}

static inline bool passes_tables(const Verdict *sets, const bool *archetypes, uint64_t wanted,
                                 Facts facts) {
    return archetypes[facts.archetype] &
           ((sets[facts.own].as_own | sets[facts.rolled].as_rolled) == wanted);
}

static void scan(void *user, size_t begin, size_t end) {
    InspectSearch *search = user;
    const Facts *facts = search->model->facts.items;
    const Verdict *sets = search->sets.items;
    const bool *archetypes = search->archetypes.items;
    bool *flags = search->flags.items;
    uint64_t wanted = search->wanted;
    size_t count = 0;
    for (size_t i = begin; i < end; i++) {
        flags[i] = passes_tables(sets, archetypes, wanted, facts[i]);
        count += flags[i];
    }
    for (size_t i = begin; search->node_terms.count && i < end; i++) {
        if (flags[i] && !passes_node_terms(search, (uint32_t)i)) {
            flags[i] = false;
            count--;
        }
    }
    search->count += count;
}

// Updating

static void start(InspectSearch *search) {
    OrrWorld *world = search->model->world;
    forget_query(search);
    inspect_query_parse(&search->query, search->model, search->text);
    search->wanted = 0;
    uint64_t bit = 1;
    BASE_EACH (term, &search->query.terms) {
        if (inspect_term_is_of_features(term)) {
            search->wanted |= term->negated ? 0 : bit;
            bit <<= 1;
        } else if (term->kind != INSPECT_TERM_ARCHETYPE) {
            base_array_push(&search->node_terms, term);
        }
        if (term->kind == INSPECT_TERM_FIELD) {
            WorldWatchDesc desc = {{term->comparison.component}};
            base_array_push(&search->values, world_watch_create(world, &desc));
            world_watch_take(base_array_last(&search->values));
        }
    }
    world_watch_take(search->watch);
    judge_newcomers(search);
    search->count = 0;
    base_jobs_for(world_jobs(world), search->flags.count, SCAN_GRAIN, scan, search);
}

/// A reference reads differently once its target is destroyed or renamed, which marks only that.
static void mark_referrers(InspectSearch *search) {
    EntityArray holders = {0};
    BASE_EACH (term, &search->query.terms) {
        const OrrField *field = term->comparison.field;
        if (term->kind == INSPECT_TERM_FIELD && field->type == ORR_ENTITY && !field->list) {
            world_collect(search->model->world, term->comparison.component, &holders);
        }
    }
    BASE_EACH (holder, &holders) {
        world_watch_mark(search->watch, &holder->index, 1);
    }
    base_array_free(&holders);
}

static InspectChanges follow(InspectSearch *search) {
    const InspectModel *model = search->model;
    BASE_EACH (watch, &search->values) {
        WorldMarks written = world_watch_take(*watch);
        world_watch_mark(search->watch, written.indices, written.count);
    }
    if (search->marks_taken != model->marks_taken) {
        mark_referrers(search);
    }
    judge_newcomers(search);
    WorldMarks marks = world_watch_take(search->watch);
    OrrEntity entered = ORR_NO_ENTITY;
    size_t count = search->count;
    search->flipped.count = 0;
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        const Node *node = &model->nodes.items[index];
        bool was = search->flags.items[index];
        bool is = passes_tables(search->sets.items, search->archetypes.items, search->wanted,
                                model->facts.items[index]) &&
                  passes_node_terms(search, index);
        if (is != was || (is && node->arrived > search->revision)) {
            search->flags.items[index] = is;
            count = count + is - was;
            entered = is && !entered.index ? (OrrEntity){index, node->generation} : entered;
            base_array_push(&search->flipped, index);
        }
    }
    search->count = count;
    return (InspectChanges){false, {search->flipped.items, search->flipped.count}, entered};
}

InspectChanges inspect_search_update(InspectSearch *search) {
    InspectModel *model = search->model;
    inspect_model_update(model);
    InspectChanges changes = {.all = true};
    if (search->epoch == model->epoch) {
        changes = follow(search);
    } else {
        start(search);
    }
    search->epoch = model->epoch;
    search->revision = model->revision;
    search->marks_taken = model->marks_taken;
    return changes;
}

// Reading

bool inspect_search_is_active(const InspectSearch *search) {
    return search->query.terms.count;
}

const char *inspect_search_problem(const InspectSearch *search) {
    return search->query.problem.message[0] ? search->query.problem.message : NULL;
}

bool inspect_search_matches(const InspectSearch *search, OrrEntity entity) {
    return entity.index < search->flags.count && search->flags.items[entity.index] &&
           inspect_archetype_of(search->model, entity);
}

const bool *inspect_search_flags(const InspectSearch *search, size_t *count) {
    *count = search->flags.count;
    return search->flags.items;
}

size_t inspect_search_count(const InspectSearch *search) {
    return search->count;
}

/// Zero if the query has no text to fit.
static int64_t score(const InspectSearch *search, uint32_t index) {
    int64_t sum = 0;
    BASE_EACH (term, &search->query.terms) {
        if (term->kind == INSPECT_TERM_NAME && !term->negated) {
            SceneLabel storage;
            sum += base_fuzzy_score(term->text, inspect_label(search->model, index, &storage));
        }
    }
    return sum;
}

OrrEntity inspect_search_best(const InspectSearch *search) {
    const InspectModel *model = search->model;
    OrrEntity best = ORR_NO_ENTITY;
    int64_t best_score = -1;
    size_t scored = 0;
    for (uint32_t index = 1; index < search->flags.count && best_score && scored < MOST_SCORED;
         index++) {
        int64_t points = search->flags.items[index] ? score(search, index) : -1;
        scored += search->flags.items[index];
        if (points > best_score) {
            best = world_entity_at(model->world, index);
            best_score = points;
        }
    }
    if (best_score == 0) {
        best = model->scene;
        while (best.index && !inspect_search_matches(search, best)) {
            best = orr_entity_walk(model->world, best, model->scene);
        }
    }
    return best;
}
