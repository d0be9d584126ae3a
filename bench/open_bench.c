/// Opening and saving the city, beside simdjson and Assimp, and the shapes that it hides.
#include "draft.h"
#include "sample.h"
#include "shapes.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "cli/scene_file.h"

enum { ROUNDS = 5, SLOW_ROUNDS = 3, ASSIMP_NODES = 100000 };

/// Ten times the work may take this much longer, since it no longer fits the processor's caches.
#define MOST_TIME_GROWTH 15
#define MOST_MEMORY_GROWTH 11

static const char dom[] = "simdjson DOM";

static void measure_city(Bench *bench) {
    const char *path = bench_city(bench->nodes);
    const BenchSampleDesc descs[] = {
        {BENCH_SIMDJSON, path, bench->nodes, 1},
        {BENCH_SAVING, path, bench->nodes, base_jobs_thread_count(bench->jobs)},
        {BENCH_OPENING, path, bench->nodes, 1},
        {BENCH_EDITOR, path, bench->nodes, base_jobs_thread_count(bench->jobs)},
    };
    BenchSample samples[ORR_COUNT(descs)];
    bench_sample(descs, ORR_COUNT(descs), ROUNDS, samples);
    BenchSample baseline = samples[0], ours = samples[1], alone = samples[2], editor = samples[3];
    const BenchRow rows[] = {
        {"open into a complete world", BENCH_SECONDS, ours.open_seconds, dom, baseline.open_seconds,
         .most_ratio = 1},
        {"the same, CPU time of all threads", BENCH_SECONDS, ours.open_cpu_seconds, dom,
         baseline.open_cpu_seconds},
        {"the same, on one thread", BENCH_SECONDS, alone.open_seconds, dom, baseline.open_seconds},
        {"peak memory while opening", BENCH_BYTES, ours.open_peak_bytes, dom,
         baseline.open_peak_bytes, .most_value = 450 << 20},
        {"save, synced to disk", BENCH_SECONDS, ours.save_seconds, "opening", ours.open_seconds,
         .most_ratio = 1.5},
        {"the same, with every node moved", BENCH_SECONDS, ours.edited_save_seconds, "opening",
         ours.open_seconds, .most_ratio = 1.5},
        {"start the editor and draw it, null GPU", BENCH_SECONDS, editor.open_seconds, dom,
         baseline.open_seconds},
        {"its peak memory", BENCH_BYTES, editor.open_peak_bytes, dom, baseline.open_peak_bytes},
    };
    for (size_t i = 0; i < ORR_COUNT(rows); i++) {
        bench_report(bench, &rows[i]);
    }
}

static OrrEntity copy_with_random_id(OrrWorld *world, OrrEntity node, OrrEntity parent,
                                     uint64_t *random) {
    const SceneName name = *(const SceneName *)orr_entity_get(world, node, SCENE_NAME);
    const SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
    const SceneMesh *found = orr_entity_get(world, node, SCENE_MESH);
    const SceneMesh mesh = found ? *found : (SceneMesh){0};
    OrrValue values[] = {{SCENE_NAME, &name}, {SCENE_TRANSFORM, &transform}, {SCENE_MESH, &mesh}};
    return orr_entity_create(world, &(OrrEntityDesc){base_random(random), parent, .values = values,
                                                     .value_count = found ? 3 : 2});
}

/// The worst that editing can do: no node's id follows from that of the one before.
static void save_with_ids(const Bench *bench, const char *path) {
    CliScene city;
    BASE_ASSERT(cli_scene_open(&city, bench_city(bench->nodes), bench->jobs, NULL));
    OrrWorld *world = city.world;
    OrrEntity scene = scene_active(world);
    uint64_t random = 1;
    for (uint32_t left = orr_entity_child_count(world, scene); left > 0; left--) {
        OrrEntity block = orr_entity_first_child(world, scene);
        OrrEntity copy = copy_with_random_id(world, block, scene, &random);
        for (OrrEntity box = orr_entity_first_child(world, block); box.index;
             box = orr_entity_next_sibling(world, box)) {
            copy_with_random_id(world, box, copy, &random);
        }
        orr_entity_destroy(world, block);
    }
    BASE_ASSERT(gltf_save(city.file, world, path, NULL));
    cli_scene_close(&city);
}

static void measure_city_with_ids(Bench *bench) {
    char path[4096];
    bench_draft_path(path, sizeof path, "city-with-ids", bench->nodes);
    if (!base_file_info(path).exists) {
        save_with_ids(bench, path);
    }
    const BenchSampleDesc descs[] = {
        {BENCH_SIMDJSON, path, bench->nodes, 1},
        {BENCH_OPENING, path, bench->nodes, base_jobs_thread_count(bench->jobs)},
    };
    BenchSample samples[ORR_COUNT(descs)];
    bench_sample(descs, ORR_COUNT(descs), SLOW_ROUNDS, samples);
    bench_report(bench, &(BenchRow){"open as saved, with an id on every node", BENCH_SECONDS,
                                    samples[1].open_seconds, dom, samples[0].open_seconds,
                                    .most_ratio = 1});
    bench_report(bench, &(BenchRow){"its peak memory", BENCH_BYTES, samples[1].open_peak_bytes, dom,
                                    samples[0].open_peak_bytes});
}

static void measure_assimp(Bench *bench) {
    const char *path = bench_city(ASSIMP_NODES);
    const BenchSampleDesc descs[] = {
        {BENCH_ASSIMP, path, ASSIMP_NODES, 1},
        {BENCH_OPENING, path, ASSIMP_NODES, base_jobs_thread_count(bench->jobs)},
    };
    BenchSample samples[ORR_COUNT(descs)];
    bench_sample(descs, ORR_COUNT(descs), SLOW_ROUNDS, samples);
    bench_report(bench, &(BenchRow){"open 100,000 nodes", BENCH_SECONDS, samples[1].open_seconds,
                                    "Assimp", samples[0].open_seconds});
    bench_report(bench, &(BenchRow){"its peak memory", BENCH_BYTES, samples[1].open_peak_bytes,
                                    "Assimp", samples[0].open_peak_bytes});
}

void bench_open(Bench *bench) {
    measure_city(bench);
    measure_city_with_ids(bench);
    measure_assimp(bench);
}

static void measure_shape(Bench *bench, BenchShape shape) {
    Arena arena = {0};
    BenchSampleDesc descs[2];
    size_t count = bench_shapes[shape].full_count;
    for (size_t i = 0, each = count; i < ORR_COUNT(descs); i++, each /= 10) {
        descs[i] = (BenchSampleDesc){
            BENCH_SAVING, base_arena_format(&arena, "%s", bench_shape(shape, each)),
            bench_shape_nodes(shape, each), base_jobs_thread_count(bench->jobs)};
    }
    BenchSample samples[ORR_COUNT(descs)];
    bench_sample(descs, ORR_COUNT(descs), SLOW_ROUNDS, samples);
    BenchSample full = samples[0], tenth = samples[1];
    BenchRow rows[] = {
        {"open", BENCH_SECONDS, full.open_seconds, .baseline = tenth.open_seconds},
        {"save", BENCH_SECONDS, full.save_seconds, .baseline = tenth.save_seconds},
        {"memory to open", BENCH_BYTES, full.open_peak_bytes - full.start_bytes,
         .baseline = tenth.open_peak_bytes - tenth.start_bytes},
        {"memory to save too", BENCH_BYTES, full.save_peak_bytes - full.start_bytes,
         .baseline = tenth.save_peak_bytes - tenth.start_bytes},
    };
    for (BenchRow *row = rows; row < rows + ORR_COUNT(rows); row++) {
        row->name =
            base_arena_format(&arena, "%s, %zu: %s", bench_shapes[shape].name, count, row->name);
        row->baseline_name = "a tenth as many";
        row->most_ratio = row->unit == BENCH_SECONDS ? MOST_TIME_GROWTH : MOST_MEMORY_GROWTH;
        bench_report(bench, row);
    }
    base_arena_free(&arena);
}

void bench_open_shapes(Bench *bench) {
    for (BenchShape shape = 0; shape < BENCH_SHAPE_COUNT; shape++) {
        measure_shape(bench, shape);
    }
}
