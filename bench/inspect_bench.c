/// The debugger's model and its queries, in a world of blocks of buildings, lamps and colliders.
#include "base/fuzzy.h"
#include "base/hash.h"
#include "base/system.h"
#include "bench.h"
#include "inspect/census.h"
#include "inspect/search.h"
#include "scene/library.h"
#include "scene/physics.h"

#include <stdio.h>

enum { BLOCK_NODES = 100, CHURN = 1000, TICKS = 60, QUERY_ROUNDS = 9, IDLE_UPDATES = 100000 };

typedef struct Town {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrEntity scene;
    EntityArray blocks;
} Town;

static OrrEntity add_node(OrrWorld *world, OrrEntity parent, const char *name,
                          OrrComponent feature) {
    OrrValue values[] = {{SCENE_NAME, &(SceneName){orr_name(name)}}, {SCENE_TRANSFORM}, {feature}};
    return orr_entity_create(
        world,
        &(OrrEntityDesc){.parent = parent, .values = values, .value_count = feature ? 3 : 2});
}

/// Every name is different. One node in ten is a lamp, and one in five an internal collider.
static Town build_town(size_t nodes, Jobs *jobs) {
    Town town = {world_registry_create()};
    scene_register(town.registry);
    OrrWorld *world = town.world = world_create(&(WorldDesc){town.registry, jobs, 1});
    scene_create_root(world);
    town.scene = scene_create_scene(world, NULL);
    OrrEntity block = ORR_NO_ENTITY, last = ORR_NO_ENTITY;
    for (size_t i = 0; i < nodes; i++) {
        size_t place = i % BLOCK_NODES;
        bool is_lamp = place % 10 == 1, is_collider = place % 5 == 4;
        char name[64];
        snprintf(name, sizeof name, "%s_%zu_%zu",
                 !place        ? "block"
                 : is_lamp     ? "lamp"
                 : is_collider ? "hull"
                               : "building",
                 i / BLOCK_NODES, place);
        if (!place) {
            block = add_node(world, town.scene, name, 0);
            base_array_push(&town.blocks, block);
        } else if (is_collider) {
            add_node(world, last, name, SCENE_COLLIDER);
        } else {
            last = add_node(world, block, name, is_lamp ? SCENE_LIGHT : SCENE_MESH);
        }
    }
    return town;
}

static void destroy_town(Town *town) {
    base_array_free(&town->blocks);
    world_destroy(town->world);
    world_registry_destroy(town->registry);
}

// What the queries would be without a model: a walk of the tree that asks each node.

static bool is_solid_building(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_MESH) &&
           orr_entity_get(world, orr_entity_first_child(world, node), SCENE_COLLIDER);
}

static bool has_fitting_name(const OrrWorld *world, OrrEntity node) {
    SceneLabel storage;
    return base_fuzzy_score("bld79", scene_label(world, node, &storage));
}

static bool is_lit_lamp(const OrrWorld *world, OrrEntity node) {
    const SceneLight *light = orr_entity_get(world, node, SCENE_LIGHT);
    return light && light->intensity > 0.5f;
}

typedef struct QueryCase {
    const char *name, *query;
    bool (*matches)(const OrrWorld *world, OrrEntity node);
    double most_seconds;
} QueryCase;

static void measure_query(Bench *bench, const Town *town, InspectModel *model,
                          const QueryCase *test) {
    size_t expected = 0;
    double start = base_time_now();
    for (OrrEntity each = town->scene;
         (each = orr_entity_walk(town->world, each, town->scene)).index;) {
        expected += test->matches(town->world, each);
    }
    double walk = base_time_now() - start, samples[QUERY_ROUNDS];
    for (size_t round = 0; round < QUERY_ROUNDS; round++) {
        start = base_time_now();
        InspectSearch *search = inspect_search_create(model);
        inspect_search_set_query(search, test->query);
        inspect_search_update(search);
        samples[round] = base_time_now() - start;
        BASE_ASSERT(expected && inspect_search_count(search) == expected);
        inspect_search_destroy(search);
    }
    bench_report(bench, &(BenchRow){test->name, BENCH_SECONDS, bench_median(samples, QUERY_ROUNDS),
                                    "a walk of the tree", walk, .most_value = test->most_seconds});
}

/// Each tick replaces a thousand nodes, half of them internals, in blocks all over the town.
static double measure_churn(Town *town, InspectModel *model) {
    InspectSearch *search = inspect_search_create(model);
    inspect_search_set_query(search, "has:joint spark");
    OrrEntity sparks[CHURN / 2] = {0};
    uint64_t random = 1;
    size_t nodes = inspect_counts(model).nodes;
    double samples[TICKS];
    for (size_t tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < ORR_COUNT(sparks); i++) {
            orr_entity_destroy(town->world, sparks[i]);
        }
        for (size_t i = 0; i < ORR_COUNT(sparks); i++) {
            OrrEntity block = town->blocks.items[base_random_below(&random, town->blocks.count)];
            sparks[i] = add_node(town->world, block, "spark", SCENE_MESH);
            add_node(town->world, sparks[i], "tether", SCENE_JOINT);
        }
        double start = base_time_now();
        inspect_search_update(search);
        samples[tick] = base_time_now() - start;
        BASE_ASSERT(inspect_search_count(search) == CHURN / 2);
        BASE_ASSERT(inspect_counts(model).nodes == nodes + CHURN);
    }
    inspect_search_destroy(search);
    return bench_median(samples, TICKS);
}

static double measure_idle(InspectModel *model) {
    uint64_t revision = inspect_revision(model);
    double start = base_time_now();
    for (size_t i = 0; i < IDLE_UPDATES; i++) {
        inspect_model_update(model);
    }
    BASE_ASSERT(inspect_revision(model) == revision);
    return (base_time_now() - start) / IDLE_UPDATES;
}

void bench_inspect(Bench *bench) {
    Town small = build_town(10000, bench->jobs);
    InspectModel *model = inspect_model_create(small.world, NULL);
    double small_churn = measure_churn(&small, model);
    inspect_model_destroy(model);
    destroy_town(&small);

    Town town = build_town(bench->nodes, bench->jobs);
    size_t bytes = base_memory_use(MEMORY_EDITOR).bytes;
    double start = base_time_now();
    model = inspect_model_create(town.world, NULL);
    bench_report(bench, &(BenchRow){"build the model", BENCH_SECONDS, base_time_now() - start});
    bench_report(bench, &(BenchRow){"its memory", BENCH_BYTES,
                                    (double)(base_memory_use(MEMORY_EDITOR).bytes - bytes)});
    BASE_ASSERT(inspect_counts(model).nodes == bench->nodes);
    bench_report(bench, &(BenchRow){"update with no change", BENCH_SECONDS, measure_idle(model),
                                    .most_value = 1e-6});
    static const QueryCase cases[] = {
        {"feature query", "is:mesh has:collider", is_solid_building, 5e-3},
        {"fuzzy query", "bld79", has_fitting_name, 50e-3},
        {"field query", "light.intensity>0.5", is_lit_lamp},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        measure_query(bench, &town, model, &cases[i]);
    }
    bench_report(bench, &(BenchRow){"1,000 spawns and destroys, filtered", BENCH_SECONDS,
                                    measure_churn(&town, model), "town of 10,000", small_churn,
                                    .most_value = 1e-3});
    inspect_model_destroy(model);
    destroy_town(&town);
}
