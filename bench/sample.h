/// Opens a .glb in a process of its own, so that it starts with no names interned and no memory
/// mapped, and so that its peak memory is its own.
#pragma once

#include "bench.h"

typedef enum BenchSide {
    BENCH_SIMDJSON,
    BENCH_ASSIMP,
    BENCH_EDITOR,         ///< The whole editor, until it has drawn the scene with the null GPU.
    BENCH_OPENING,        ///< Its document alone.
    BENCH_SAVING,         ///< Opens, saves, moves every node and saves again.
    BENCH_SAVING_CHECKED, ///< And then opens what it saved, which must give the same world.
} BenchSide;

typedef struct BenchSampleDesc {
    BenchSide side;
    const char *path;
    size_t nodes; ///< How many must be found.
    unsigned threads;
} BenchSampleDesc;

typedef struct BenchSample {
    double open_seconds, open_cpu_seconds, save_seconds, edited_save_seconds;
    double start_bytes, open_peak_bytes, save_peak_bytes;
} BenchSample;

/// Runs them in turn, `rounds` times over, and gives the medians for each.
void bench_sample(const BenchSampleDesc *descs, size_t count, size_t rounds, BenchSample *medians);
