/// Opening and saving the city. Each sample is a process of its own, so that it starts with no
/// names interned and no memory mapped, and so that its peak memory is its own.
#define _GNU_SOURCE
#include "bench.h"

#include "base/file.h"
#include "base/jobs.h"
#include "base/path.h"
#include "base/system.h"
#include "cli/scene_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5, GLB_LENGTH_OFFSET = 12, GLB_JSON_OFFSET = 20 };

size_t bench_parse_dom(const char *text, size_t size);

typedef struct Sample {
    double open_seconds, open_cpu_seconds, save_seconds, peak_bytes;
} Sample;

static Sample sample_baseline(const Bench *bench, const char *path) {
    double start = base_time_now();
    Buffer file = {0};
    BASE_ASSERT(base_file_read(path, &file, NULL));
    uint32_t size;
    memcpy(&size, file.data + GLB_LENGTH_OFFSET, sizeof size);
    BASE_ASSERT(bench_parse_dom(file.data + GLB_JSON_OFFSET, size) == bench->nodes);
    Sample sample = {.open_seconds = base_time_now() - start,
                     .open_cpu_seconds = base_time_cpu(),
                     .peak_bytes = (double)base_system_peak_memory()};
    base_buffer_free(&file);
    return sample;
}

static Sample sample_orrery(const Bench *bench, const char *path) {
    double start = base_time_now();
    CliScene scene;
    OrrError error;
    if (!cli_scene_open(&scene, path, bench->jobs, &error)) {
        base_panic("%s", error.message);
    }
    Sample sample = {.open_seconds = base_time_now() - start,
                     .open_cpu_seconds = base_time_cpu(),
                     .peak_bytes = (double)base_system_peak_memory()};

    size_t shown = 0;
    for (OrrRows rows = {0}; orr_query_next(scene.world, &(OrrQuery){{{SCENE_SHOWN}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            shown += ((const SceneShown *)rows.columns[0])[i].shown;
        }
    }
    BASE_ASSERT(shown == bench->nodes);

    Arena arena = {0};
    const char *copy = base_arena_format(&arena, "%s.saved.glb", path);
    start = base_time_now();
    BASE_ASSERT(gltf_save(scene.file, scene.world, copy, NULL));
    sample.save_seconds = base_time_now() - start;
    base_file_remove(copy, NULL);
    base_arena_free(&arena);
    cli_scene_close(&scene);
    return sample;
}

void bench_open_sample(Bench *bench, const char *side) {
    const char *path = bench_city(bench->nodes);
    Sample sample =
        strcmp(side, "orrery") == 0 ? sample_orrery(bench, path) : sample_baseline(bench, path);
    fwrite(&sample, sizeof sample, 1, stdout);
}

static Sample run_sample(const Bench *bench, const char *side) {
    Arena arena = {0};
    char *words[] = {base_path_executable(&arena), base_arena_format(&arena, "--sample=%s", side),
                     base_arena_format(&arena, "--nodes=%zu", bench->nodes),
                     base_arena_format(&arena, "--threads=%u", base_jobs_thread_count(bench->jobs)),
                     NULL};
    int ends[2];
    BASE_ASSERT(pipe(ends) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execv(words[0], words);
        _exit(1);
    }
    close(ends[1]);
    Sample sample;
    BASE_ASSERT(read(ends[0], &sample, sizeof sample) == sizeof sample);
    close(ends[0]);
    waitpid(child, NULL, 0);
    base_arena_free(&arena);
    return sample;
}

static double median_of(const Sample *samples, size_t offset) {
    double values[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        memcpy(&values[i], (const char *)&samples[i] + offset, sizeof(double));
    }
    return bench_median(values, ROUNDS);
}

#define MEDIAN(samples, member) median_of(samples, offsetof(Sample, member))

void bench_open(Bench *bench) {
    bench_city(bench->nodes);
    Sample ours[ROUNDS], baseline[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        baseline[round] = run_sample(bench, "simdjson");
        ours[round] = run_sample(bench, "orrery");
    }
    const char *dom = "simdjson DOM";
    bench_report(bench, &(BenchRow){"open into a complete world", BENCH_SECONDS,
                                    MEDIAN(ours, open_seconds), dom, MEDIAN(baseline, open_seconds),
                                    .most_ratio = 2});
    bench_report(bench, &(BenchRow){"the same, CPU time of all threads", BENCH_SECONDS,
                                    MEDIAN(ours, open_cpu_seconds), dom,
                                    MEDIAN(baseline, open_cpu_seconds)});
    bench_report(bench,
                 &(BenchRow){"peak memory while opening", BENCH_BYTES, MEDIAN(ours, peak_bytes),
                             dom, MEDIAN(baseline, peak_bytes), .most_value = 700 << 20});
    bench_report(bench,
                 &(BenchRow){"save, synced to disk", BENCH_SECONDS, MEDIAN(ours, save_seconds),
                             "opening", MEDIAN(ours, open_seconds)});
}
