/// The Hierarchy panel's row model on its own, in trees of extreme shapes.
#include "base/system.h"
#include "bench.h"
#include "edit/rows.h"
#include "scene/library.h"

enum { SMALL_NODES = 10000, BLOCK_NODES = 100, PAGE_ROWS = 40, ROUNDS = 2000 };

typedef enum Shape { CITY, SIBLINGS, CHAIN } Shape;

typedef struct Cost {
    double open_seconds, round_seconds;
    size_t bytes;
} Cost;

static void grow(OrrWorld *world, OrrEntity scene, Shape shape, size_t nodes) {
    OrrEntity parent = scene;
    for (size_t i = 0; i < nodes; i++) {
        bool starts_block = shape == CITY && i % BLOCK_NODES == 0;
        OrrEntity node = scene_create_node(world, starts_block ? scene : parent, NULL);
        parent = starts_block || shape == CHAIN ? node : parent;
    }
}

/// Scrolls to a row, folds it and everything, and makes, moves and deletes a node there.
static void run_round(OrrWorld *world, EditRows *rows, size_t row, size_t nodes) {
    EditRow page[PAGE_ROWS];
    edit_rows_read(rows, row, PAGE_ROWS, page);
    EditItem item = page[0].item;
    OrrEntity entity = item.entity;
    edit_rows_expand_all(rows, false);
    edit_rows_expand_all(rows, true);
    edit_rows_expand(rows, item, false);

    OrrEntity node = scene_create_node(world, entity, NULL);
    edit_rows_update(rows);
    edit_rows_reveal(rows, node);
    BASE_ASSERT(edit_rows_count(rows) == nodes + 1);
    orr_entity_move(world, node, orr_entity_parent(world, entity), entity);
    edit_rows_update(rows);
    BASE_ASSERT(edit_rows_find(rows, (EditItem){node}) == row);
    orr_entity_destroy(world, node);
    edit_rows_update(rows);
    BASE_ASSERT(edit_rows_find(rows, item) == row);
}

static Cost measure(Shape shape, size_t nodes) {
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    OrrWorld *world = world_create(&(WorldDesc){.registry = registry});
    scene_create_root(world);
    grow(world, scene_create_scene(world, NULL), shape, nodes);

    InspectModel *model = inspect_model_create(world, NULL);
    size_t bytes = base_memory_use(MEMORY_EDITOR).bytes;
    double start = base_time_cpu();
    EditRows *rows = edit_rows_create(model, (EditFolding){0});
    Cost cost = {.open_seconds = base_time_cpu() - start,
                 .bytes = base_memory_use(MEMORY_EDITOR).bytes - bytes};
    double samples[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        edit_rows_expand_all(rows, true);
        start = base_time_cpu();
        run_round(world, rows, round * 2654435761u % (nodes - PAGE_ROWS), nodes);
        samples[round] = base_time_cpu() - start;
    }
    cost.round_seconds = bench_median(samples, ROUNDS);
    edit_rows_destroy(rows);
    inspect_model_destroy(model);
    world_destroy(world);
    world_registry_destroy(registry);
    return cost;
}

static void report_round(Bench *bench, const char *name, Cost cost, Cost small) {
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, cost.round_seconds,
                                    .baseline_name = "city of 10,000",
                                    .baseline = small.round_seconds, .most_ratio = 2});
}

void bench_rows(Bench *bench) {
    Cost small = measure(CITY, SMALL_NODES), city = measure(CITY, bench->nodes);
    bench_report(bench, &(BenchRow){"lay out the city's rows", BENCH_SECONDS, city.open_seconds});
    bench_report(bench, &(BenchRow){"their memory", BENCH_BYTES, (double)city.bytes});
    report_round(bench, "scroll, fold and edit: city", city, small);
    report_round(bench, "the same, all siblings", measure(SIBLINGS, bench->nodes), small);
    report_round(bench, "the same, a chain a tenth as long", measure(CHAIN, bench->nodes / 10),
                 small);
}
