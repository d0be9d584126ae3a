/// What benchmarks share. Each measures Orrery beside a baseline in the same run, since only the
/// ratio carries over to another machine, and checks its results with BASE_ASSERT.
#pragma once

#include "base/core.h"

typedef struct BenchResults BenchResults;

typedef struct Bench {
    Jobs *jobs;
    size_t nodes;      ///< The size of the large world: a million, unless --nodes says otherwise.
    const char *scene; ///< From --scene: what the GPU draws, in place of the city.
    BenchResults *results;
} Bench;

typedef enum BenchUnit { BENCH_SECONDS, BENCH_BYTES, BENCH_COUNT } BenchUnit;

/// How much the measured world records of its changes.
typedef enum BenchTracking {
    BENCH_TRACKING_DEFAULT, ///< What main.c lists for the benchmark.
    BENCH_TRACKING_NONE,    ///< There is no world, or nothing watches it.
    BENCH_TRACKING_MARKS,   ///< As in a shipped game.
    BENCH_TRACKING_EDITOR,  ///< Whatever the editor turns on for this work: marks, values, writers.
} BenchTracking;

/// One line of the report. Zeroed fields are left out of it.
typedef struct BenchRow {
    const char *name;
    BenchUnit unit;
    double value;
    const char *baseline_name;
    double baseline;
    double most_ratio; ///< The target, as the largest value / baseline that meets it.
    double most_value; ///< Or as the largest value.
    BenchTracking tracking;
} BenchRow;

/// `json_path` may be NULL.
void bench_results_open(Bench *bench, const char *json_path);
/// Starts the rows of one benchmark.
void bench_results_section(Bench *bench, const char *name, BenchTracking tracking);
/// Prints the count of missed targets, and writes the JSON file.
bool bench_results_close(Bench *bench, OrrError *error);

void bench_report(Bench *bench, const BenchRow *row);
/// Says that a row can't be measured on this machine, and why.
void bench_skip(Bench *bench, const char *name, const char *reason);
/// Reorders the samples.
double bench_median(double *samples, size_t count);

/// The path of a city of that many nodes, which is written on first use: blocks of one parent,
/// "block_B", and 99 boxes, "building_B_N", on a square grid. Valid until the next call.
const char *bench_city(size_t nodes);

// The benchmarks. main.c lists them.
void bench_world(Bench *bench);
void bench_entities(Bench *bench);
void bench_matrices(Bench *bench);
void bench_growth(Bench *bench);
void bench_threads(Bench *bench);
void bench_open(Bench *bench);
void bench_open_shapes(Bench *bench);
void bench_gpu(Bench *bench);
void bench_submit(Bench *bench);
void bench_start(Bench *bench);
void bench_scale(Bench *bench);
void bench_lights(Bench *bench);
void bench_frame(Bench *bench);
void bench_operations(Bench *bench);
void bench_rows(Bench *bench);
void bench_churn(Bench *bench);
void bench_inspect(Bench *bench);
void bench_project(Bench *bench);
void bench_play(Bench *bench);
void bench_rewind(Bench *bench);
void bench_moving(Bench *bench);
void bench_instances(Bench *bench);
void bench_crowd(Bench *bench);
void bench_brushes(Bench *bench);
void bench_terrain(Bench *bench);
void bench_hud(Bench *bench);

/// The body of a process that bench_start starts.
void bench_start_sample(Bench *bench);
/// The body of a process that bench_sample starts.
void bench_open_sample(Bench *bench, const char *word);
