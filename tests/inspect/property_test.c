/// Random changes, against a model built from scratch and against the rules read off the world.
#include "base/hash.h"
#include "inspect/zoo.h"
#include "world/delta.h"
#include "world/migrate.h"
#include "world/registry.h"

#include <string.h>

enum { ROUNDS = 1500, MOST_ENTITIES = 120 };

static const char *const queries[] = {
    "has:timer -is:collider",
    "is:aux",
    "arch:coin arch:foe -arch:=Coin()",
    "cn -2",
    "health.points>0.5",
    "health.target=none is:primary",
    "health.target=Orc",
    "has:late",
};

static const char *const declared[] = {
    "[{\"name\": \"Foe\", \"features\": [\"health\"]},"
    " {\"name\": \"Late\", \"features\": [\"late3\"], \"priority\": 2},"
    " {\"name\": \"Second\", \"pattern\": \"*2\", \"priority\": 1}]",
    "[{\"name\": \"Foe\", \"features\": [\"health\", \"mesh\"], \"family\": \"Actors\"}]",
};

typedef struct Monkey {
    Zoo *zoo;
    uint64_t random;
    OrrEntity scenes[2];
    BASE_ARRAY(WorldDelta *) steps;
    size_t position;
    InspectSearch *searches[ORR_COUNT(queries)];
    BASE_ARRAY(OrrEntity) matched[ORR_COUNT(queries)]; ///< By index, going by what was reported.
    WorldWatch *watch;
    BASE_ARRAY(uint64_t) digests; ///< Likewise.
} Monkey;

static uint32_t roll(Monkey *monkey, size_t limit) {
    return base_random_below(&monkey->random, limit);
}

/// A node in any scene or in none, or now and then a scene itself.
static OrrEntity pick(Monkey *monkey, bool or_scene) {
    const OrrWorld *world = monkey->zoo->world;
    OrrEntity entity = ORR_NO_ENTITY;
    for (int i = 0; i < 20 && !orr_entity_get(world, entity, SCENE_TRANSFORM); i++) {
        entity = world_entity_at(world, roll(monkey, world_index_limit(world)));
    }
    bool is_node = orr_entity_get(world, entity, SCENE_TRANSFORM);
    if (or_scene && (!is_node || !roll(monkey, 5))) {
        return monkey->scenes[!roll(monkey, 4)];
    }
    return is_node ? entity : ORR_NO_ENTITY;
}

static OrrComponent pick_component(Monkey *monkey) {
    const Zoo *zoo = monkey->zoo;
    OrrComponent choices[] = {
        SCENE_MESH,     SCENE_COLLIDER,
        SCENE_COLLIDER, SCENE_JOINT,
        SCENE_PLAYBACK, zoo->health,
        zoo->timer,     zoo->timer,
        zoo->first_tag, world_registry_count(zoo->registry),
    };
    return choices[roll(monkey, ORR_COUNT(choices))];
}

static const char *pick_name(Monkey *monkey) {
    static const char *const names[] = {"Coin", "Coin.001", "Coin 2", "Orc", "Orc_2", "", NULL};
    return names[roll(monkey, ORR_COUNT(names))];
}

static void edit(Monkey *monkey) {
    Zoo *zoo = monkey->zoo;
    OrrWorld *world = zoo->world;
    OrrEntity target = pick(monkey, false);
    uint32_t kind = orr_world_entity_count(world) > MOST_ENTITIES ? 3 : roll(monkey, 12);
    if (kind < 3) {
        target = scene_create_node(world, pick(monkey, true), pick_name(monkey));
        orr_entity_set(world, target, pick_component(monkey), NULL);
    } else if (kind == 3) {
        orr_entity_destroy(world, target);
    } else if (kind < 6) {
        orr_entity_move(world, target, pick(monkey, true), ORR_NO_ENTITY);
    } else if (kind == 6) {
        orr_entity_set(world, target, pick_component(monkey), NULL);
    } else if (kind < 9) {
        orr_entity_remove(world, target, pick_component(monkey));
    } else if (kind == 9) {
        orr_entity_set(world, target, SCENE_NAME, &(SceneName){orr_name(pick_name(monkey))});
    } else if (kind == 10) {
        orr_entity_set(world, target, SCENE_ORIGIN, &(SceneOrigin){roll(monkey, 4)});
    } else {
        Health health = {(float)roll(monkey, 2), .target = pick(monkey, false)};
        orr_entity_set(world, target, zoo->health, &health);
    }
}

static void take_step(Monkey *monkey) {
    OrrWorld *world = monkey->zoo->world;
    while (monkey->steps.count > monkey->position) {
        world_delta_destroy(base_array_pop(&monkey->steps));
    }
    world_record_begin(world, 0);
    for (uint32_t count = 1 + roll(monkey, 6); count; count--) {
        edit(monkey);
    }
    if (!roll(monkey, 100)) {
        orr_entity_set(world, scene_root(world), SCENE_DOCUMENT,
                       &(SceneDocument){monkey->scenes[!roll(monkey, 3)]});
    }
    WorldDelta *delta = world_record_end(world);
    if (delta) {
        base_array_push(&monkey->steps, delta);
        monkey->position++;
    }
}

static void change_rules(Monkey *monkey) {
    Zoo *zoo = monkey->zoo;
    uint32_t kind = roll(monkey, 4);
    if (kind == 0) {
        const char *name = base_arena_format(test_arena(), "late%u",
                                             world_registry_count(zoo->registry) - zoo->timer);
        assert_true(world_registry_add(zoo->registry, &(OrrComponentDesc){name}, NULL));
    } else if (kind == 1) {
        OrrComponentDesc desc = *orr_registry_get(zoo->registry, zoo->timer);
        desc.flags ^= roll(monkey, 2) ? ORR_COMPONENT_AUXILIARY : ORR_COMPONENT_HIDDEN;
        desc.defaults = NULL;
        world_migrate(zoo->world, zoo->registry, &desc);
    } else if (kind == 2) {
        world_registry_set_archetypes(zoo->registry, orr_name(declared[roll(monkey, 2)]));
    } else {
        OrrComponent feature = roll(monkey, 2) ? SCENE_MESH : zoo->first_tag;
        assert_true(inspect_set_internal(zoo->model, feature, roll(monkey, 2), NULL));
        inspect_file_refresh(zoo->model);
    }
}

static void act(Monkey *monkey) {
    uint32_t kind = roll(monkey, 100);
    if (kind < 15 && monkey->position) {
        world_delta_apply(monkey->zoo->world, monkey->steps.items[--monkey->position],
                          WORLD_BACKWARDS);
    } else if (kind < 25 && monkey->position < monkey->steps.count) {
        world_delta_apply(monkey->zoo->world, monkey->steps.items[monkey->position++],
                          WORLD_FORWARDS);
    } else if (kind == 99) {
        change_rules(monkey);
    } else {
        take_step(monkey);
    }
}

/// Of all that the model says of an entity, in terms that any model would use.
static uint64_t digest(const InspectModel *model, OrrEntity entity) {
    if (inspect_role(model, entity) == INSPECT_OUTSIDE) {
        return 0;
    }
    const InspectArchetype *archetype =
        inspect_archetype(model, inspect_archetype_of(model, entity));
    const InspectSet *own = inspect_own(model, entity), *rolled = inspect_rolled(model, entity);
    uint64_t numbers[] = {world_entity_key(entity), inspect_role(model, entity),
                          world_entity_key(inspect_host(model, entity)),
                          inspect_rolled_count(model, entity, 0)};
    uint64_t hash = base_hash(numbers, sizeof numbers, 0);
    hash = base_hash(archetype->term, strlen(archetype->term), hash);
    hash = base_hash(own->bits, own->word_count * sizeof *own->bits, hash);
    for (uint32_t i = 0; i < rolled->feature_count; i++) {
        hash = base_hash_mix(hash + rolled->features[i]);
        hash = base_hash_mix(hash + inspect_rolled_count(model, entity, rolled->features[i]));
    }
    return hash;
}

static bool is_internal(const Zoo *zoo, OrrEntity entity) {
    uint32_t count, features = 0;
    const OrrComponent *components = orr_entity_components(zoo->world, entity, &count);
    bool internal = false;
    for (uint32_t i = 0; i < count; i++) {
        if (components[i] != SCENE_NAME && components[i] != SCENE_TRANSFORM &&
            !(orr_registry_get(zoo->registry, components[i])->flags & ORR_COMPONENT_HIDDEN)) {
            internal = inspect_feature(zoo->model, components[i])->internal;
            features++;
        }
    }
    return features == 1 && internal;
}

/// Returns how many internals have a host.
static size_t check_rules(const Zoo *zoo) {
    OrrEntity scene = scene_active(zoo->world);
    size_t nodes = 0, hosted = 0, rolled = 0;
    for (OrrEntity each = scene; (each = orr_entity_walk(zoo->world, each, scene)).index; nodes++) {
        OrrEntity host = each;
        while (host.index != scene.index && is_internal(zoo, host)) {
            host = orr_entity_parent(zoo->world, host);
        }
        host = host.index == scene.index || host.index == each.index ? ORR_NO_ENTITY : host;
        assert_int_equal(inspect_role(zoo->model, each),
                         is_internal(zoo, each) ? INSPECT_INTERNAL : INSPECT_PRIMARY);
        assert_true(orr_entity_equal(inspect_host(zoo->model, each), host));
        hosted += host.index != 0;
        rolled += inspect_rolled_count(zoo->model, each, 0);
    }
    assert_int_equal(inspect_counts(zoo->model).nodes, nodes);
    assert_int_equal(rolled, hosted);
    return hosted;
}

static void check_entities(Monkey *monkey, const InspectModel *fresh) {
    const Zoo *zoo = monkey->zoo;
    base_array_resize(&monkey->digests, world_index_limit(zoo->world));
    WorldMarks marks = world_watch_take(monkey->watch);
    for (size_t i = 0; i < marks.count; i++) {
        monkey->digests.items[marks.indices[i]] =
            digest(zoo->model, world_entity_at(zoo->world, marks.indices[i]));
    }
    for (uint32_t index = 0; index < monkey->digests.count; index++) {
        OrrEntity entity = world_entity_at(zoo->world, index);
        assert_true(digest(zoo->model, entity) == digest(fresh, entity));
        assert_true(monkey->digests.items[index] == digest(fresh, entity));
        if (inspect_archetype_of(fresh, entity)) {
            const InspectArchetype *a =
                inspect_archetype(fresh, inspect_archetype_of(fresh, entity));
            const InspectArchetype *b =
                inspect_archetype(zoo->model, inspect_archetype_of(zoo->model, entity));
            assert_int_equal(a->count, b->count);
            assert_int_equal(inspect_family(fresh, a->family).count,
                             inspect_family(zoo->model, b->family).count);
        }
    }
    InspectCounts counts[] = {inspect_counts(zoo->model), inspect_counts(fresh)};
    assert_memory_equal(&counts[0], &counts[1], sizeof *counts);
    assert_int_equal(inspect_series(zoo->model, 0).values[INSPECT_SAMPLES - 1], counts[1].nodes);
    assert_int_equal(inspect_feature_count(zoo->model, zoo->health),
                     inspect_feature_count(fresh, zoo->health));
}

/// Returns how many match.
static size_t check_search(Monkey *monkey, InspectModel *fresh, size_t query) {
    const OrrWorld *world = monkey->zoo->world;
    InspectSearch *live = monkey->searches[query], *search = inspect_search_create(fresh);
    inspect_search_set_query(search, queries[query]);
    inspect_search_update(search);
    InspectChanges changes = inspect_search_update(live);
    base_array_resize(&monkey->matched[query], world_index_limit(world));
    OrrEntity *matched = monkey->matched[query].items;
    for (size_t i = 0; i < (changes.all ? world_index_limit(world) : changes.flipped.count); i++) {
        uint32_t index = changes.all ? (uint32_t)i : changes.flipped.indices[i];
        OrrEntity entity = world_entity_at(world, index);
        matched[index] = inspect_search_matches(live, entity) ? entity : ORR_NO_ENTITY;
    }
    for (uint32_t index = 0; index < world_index_limit(world); index++) {
        OrrEntity entity = world_entity_at(world, index);
        assert_true(orr_entity_equal(
            matched[index], inspect_search_matches(search, entity) ? entity : ORR_NO_ENTITY));
    }
    assert_int_equal(inspect_search_count(live), inspect_search_count(search));
    inspect_search_destroy(search);
    return inspect_search_count(live);
}

static void free_monkey(Monkey *monkey) {
    for (size_t i = 0; i < ORR_COUNT(queries); i++) {
        inspect_search_destroy(monkey->searches[i]);
        base_array_free(&monkey->matched[i]);
    }
    BASE_EACH (step, &monkey->steps) {
        world_delta_destroy(*step);
    }
    base_array_free(&monkey->steps);
    base_array_free(&monkey->digests);
    inspect_watch_destroy(monkey->zoo->model, monkey->watch);
    zoo_close(monkey->zoo);
}

TEST(the_incremental_model_equals_one_built_from_scratch) {
    size_t hosted = 0, matches[ORR_COUNT(queries)] = {0};
    for (uint64_t seed = 1; seed <= TEST_SEEDS(4); seed++) {
        Zoo *zoo = zoo_open(NULL);
        Monkey monkey = {zoo, seed, {zoo->scene, scene_create_scene(zoo->world, "Other")}};
        monkey.watch = inspect_watch_create(zoo->model);
        for (size_t i = 0; i < ORR_COUNT(queries); i++) {
            monkey.searches[i] = inspect_search_create(zoo->model);
            inspect_search_set_query(monkey.searches[i], queries[i]);
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (uint32_t count = 1 + roll(&monkey, 3); count; count--) {
                act(&monkey);
            }
            inspect_model_update(zoo->model);
            InspectModel *fresh = inspect_model_create(zoo->world, zoo->path);
            hosted += check_rules(zoo);
            check_entities(&monkey, fresh);
            for (size_t i = 0; i < ORR_COUNT(queries); i++) {
                matches[i] += roll(&monkey, 2) ? check_search(&monkey, fresh, i) : 0;
            }
            inspect_model_destroy(fresh);
        }
        free_monkey(&monkey);
    }
    assert_true(hosted > ROUNDS);
    for (size_t i = 0; i < ORR_COUNT(queries); i++) {
        assert_true(matches[i] > 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_incremental_model_equals_one_built_from_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
