/// World matrices beside plain arrays: transforms, matrices and parents' numbers, with parents
/// before their children, and no visibility or marks.
#include "world_fixtures.h"

#include "base/hash.h"
#include "base/system.h"
#include "scene/place.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 21 };

typedef struct Arrays {
    size_t count;
    uint32_t *parents; ///< Into `placements`, where the identity follows the nodes.
    SceneTransform *transforms;
    ScenePlacement *placements;
} Arrays;

static Arrays create_arrays(const Tree *tree, TreeShape shape) {
    size_t count = tree->nodes.count;
    Arrays arrays = {count, base_alloc(MEMORY_GENERAL, count * sizeof(uint32_t)),
                     base_alloc(MEMORY_GENERAL, count * sizeof(SceneTransform)),
                     base_alloc(MEMORY_GENERAL, (count + 1) * sizeof(ScenePlacement))};
    for (size_t i = 0; i < count; i++) {
        arrays.parents[i] = (uint32_t)(i ? bench_tree_parent(shape, i) : count);
    }
    arrays.placements[count].matrix = scene_transform_matrix(&SCENE_IDENTITY);
    return arrays;
}

/// With the engine's own vector arithmetic, on as many siblings at once as lie in a row.
static double update_arrays(const Arrays *arrays) {
    double start = base_time_now();
    for (size_t first = 0, end = 0; first < arrays->count; first = end) {
        uint32_t parent = arrays->parents[first];
        while (end < arrays->count && arrays->parents[end] == parent) {
            end++;
        }
        scene_place(&arrays->placements[parent], &arrays->transforms[first],
                    &arrays->placements[first], end - first);
    }
    return base_time_now() - start;
}

static void check_and_free(const Tree *tree, Arrays *arrays) {
    for (size_t i = 0; i < arrays->count; i++) {
        arrays->transforms[i] = *(const SceneTransform *)orr_entity_get(
            tree->world, tree->nodes.items[i], SCENE_TRANSFORM);
    }
    update_arrays(arrays);
    for (size_t i = 0; i < arrays->count; i++) {
        const void *placement = orr_entity_get(tree->world, tree->nodes.items[i], SCENE_PLACEMENT);
        BASE_ASSERT(memcmp(placement, &arrays->placements[i], sizeof(ScenePlacement)) == 0);
    }
    base_free(arrays->parents);
    base_free(arrays->transforms);
    base_free(arrays->placements);
}

/// The top node moves, or else a query writes every transform.
static double time_all(Tree *tree, bool each_written) {
    OrrQuery query = {{{SCENE_TRANSFORM, ORR_WRITE}}};
    for (OrrRows rows = {0}; each_written && orr_query_next(tree->world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            ((SceneTransform *)rows.columns[0])[i].translation[1] += 1;
        }
    }
    bench_tree_nudge(tree, 0);
    return bench_tree_update(tree, tree->nodes.count);
}

/// Leaves from all over the tree: the same ones each time, or others.
static double time_few(Tree *tree, bool same) {
    uint64_t random = 1;
    IndexArray leaves = {0};
    for (size_t i = 0; i < tree->nodes.count; i++) {
        if (!orr_entity_child_count(tree->world, tree->nodes.items[i])) {
            base_array_push(&leaves, (uint32_t)i);
        }
    }
    size_t count = tree->nodes.count / 1000, stretch = leaves.count / count;
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        random = same ? 1 : random;
        for (size_t i = 0; i < count; i++) {
            bench_tree_nudge(tree, leaves.items[i * stretch + base_random_below(&random, stretch)]);
        }
        samples[round] = bench_tree_update(tree, count);
    }
    base_array_free(&leaves);
    return bench_median(samples, ROUNDS);
}

static void report(Bench *bench, const char *shape, BenchRow row) {
    char name[80];
    snprintf(name, sizeof name, "%s, %s", shape, row.name);
    row.name = name;
    bench_report(bench, &row);
}

static void measure(Bench *bench, TreeShape shape, const char *name) {
    Jobs *pair = base_jobs_create(2);
    Tree alone = bench_tree_create(shape, bench->nodes, NULL);
    Tree shared = bench_tree_create(shape, bench->nodes, pair);
    Arrays arrays = create_arrays(&alone, shape);
    for (size_t i = 0; i < arrays.count; i++) {
        arrays.transforms[i] = *(const SceneTransform *)orr_entity_get(
            alone.world, alone.nodes.items[i], SCENE_TRANSFORM);
    }
    double all = 0;
    for (int each_written = 1; each_written >= 0; each_written--) {
        double one[ROUNDS], two[ROUNDS], plain[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            one[round] = time_all(&alone, each_written);
            for (size_t i = 0; i < (each_written ? arrays.count : 1); i++) {
                arrays.transforms[i].translation[1] += 1;
            }
            plain[round] = update_arrays(&arrays);
            two[round] = time_all(&shared, each_written);
        }
        all = bench_median(one, ROUNDS);
        report(bench, name,
               (BenchRow){each_written ? "all written" : "top moved", .value = all,
                          .baseline_name = "plain arrays", .baseline = bench_median(plain, ROUNDS),
                          .most_ratio = 1.3});
        report(bench, name,
               (BenchRow){each_written ? "all written, two threads" : "top moved, two threads",
                          .value = bench_median(two, ROUNDS), .baseline_name = "one thread",
                          .baseline = all, .most_ratio = 1 / 1.6});
    }
    for (int same = 1; same >= 0; same--) {
        report(bench, name,
               (BenchRow){same ? "0.1% moved" : "another 0.1% each time",
                          .value = time_few(&alone, same), .baseline_name = "top moved",
                          .baseline = all, .most_ratio = 0.02});
    }
    check_and_free(&alone, &arrays);
    bench_tree_destroy(&alone);
    bench_tree_destroy(&shared);
    base_jobs_destroy(pair);
}

void bench_matrices(Bench *bench) {
    measure(bench, TREE_FAN_OUT, "fan-out 8");
    measure(bench, TREE_CITY, "the city");
}
