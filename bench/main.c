#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include "base/disk.h"
#include "base/jobs.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(Bench *bench);
    BenchTracking tracking;
    const char *summary;
} benchmarks[] = {
    {"world", bench_world, BENCH_TRACKING_MARKS, "iteration and deltas"},
    {"entities", bench_entities, BENCH_TRACKING_MARKS, "creating, changing and destroying"},
    {"matrices", bench_matrices, BENCH_TRACKING_MARKS, "world matrices, with all or few moved"},
    {"growth", bench_growth, BENCH_TRACKING_MARKS, "many archetypes, wide trees and deep ones"},
    {"threads", bench_threads, BENCH_TRACKING_MARKS, "systems and matrices on 1 to 16 threads"},
    {"open", bench_open, BENCH_TRACKING_EDITOR, "opening and saving the city"},
    {"open-shapes", bench_open_shapes, BENCH_TRACKING_EDITOR,
     "the same for wide, deep and varied scenes"},
    {"gpu", bench_gpu, BENCH_TRACKING_MARKS, "frames at 1920x1080 on a real GPU"},
    {"submit", bench_submit, BENCH_TRACKING_MARKS, "sending the GPU a frame, beside three.js"},
    {"start", bench_start, BENCH_TRACKING_EDITOR, "starting the editor on the sample, off screen"},
    {"scale", bench_scale, BENCH_TRACKING_EDITOR, "the editor on wide, deep and varied scenes"},
    {"lights", bench_lights, BENCH_TRACKING_MARKS,
     "a dungeon of 2,000 point lights, on a real GPU"},
    {"crowd", bench_crowd, BENCH_TRACKING_MARKS, "1,000 animated characters at 1920x1080"},
    {"frame", bench_frame, BENCH_TRACKING_EDITOR, "editor frames with the null GPU, busy and idle"},
    {"operations", bench_operations, BENCH_TRACKING_EDITOR,
     "selecting and editing, through whole editor frames"},
    {"rows", bench_rows, BENCH_TRACKING_EDITOR,
     "the Hierarchy panel's rows, in wide and deep trees"},
    {"churn", bench_churn, BENCH_TRACKING_EDITOR, "editor frames while a game spawns and destroys"},
    {"inspect", bench_inspect, BENCH_TRACKING_EDITOR, "the debugger's model and its queries"},
    {"project", bench_project, BENCH_TRACKING_EDITOR,
     "reopening a large project, and reloading a texture"},
    {"instances", bench_instances, BENCH_TRACKING_EDITOR, "a level of 5,000 prefab instances"},
    {"brushes", bench_brushes, BENCH_TRACKING_EDITOR, "dragging one brush in a level of 5,000"},
    {"terrain", bench_terrain, BENCH_TRACKING_EDITOR,
     "sculpting a 4097x4097 terrain, through whole editor frames"},
    {"hud", bench_hud, BENCH_TRACKING_MARKS,
     "a game's menu of 1,000 elements, at rest and changing"},
    {"play", bench_play, BENCH_TRACKING_EDITOR, "starting, reloading and mirroring a game"},
    {"rewind", bench_rewind, BENCH_TRACKING_EDITOR,
     "seeking in a recording, and what recording costs the sample"},
    {"moving", bench_moving, BENCH_TRACKING_EDITOR,
     "a tenth of the city moving: tick, mirror and upload"},
};

typedef struct Options {
    size_t threads;
    const char *json_path;
    const char *sample; ///< Set in a process that another run started, to take one sample.
    bool any_wanted, wanted[ORR_COUNT(benchmarks)];
} Options;

static int print_usage(void) {
    fprintf(stderr, "Usage: orrery-bench [NAME...] [--nodes=N] [--threads=N] [--scene=FILE] "
                    "[--json=FILE]\n");
    for (size_t i = 0; i < ORR_COUNT(benchmarks); i++) {
        fprintf(stderr, "  %-12s %s\n", benchmarks[i].name, benchmarks[i].summary);
    }
    return 2;
}

static bool read_text(const char *word, const char *prefix, const char **value) {
    bool matches = strncmp(word, prefix, strlen(prefix)) == 0;
    *value = matches ? word + strlen(prefix) : *value;
    return matches;
}

static bool read_count(const char *word, const char *prefix, size_t *value) {
    const char *digits = NULL;
    if (!read_text(word, prefix, &digits)) {
        return false;
    }
    char *end;
    *value = strtoul(digits, &end, 10);
    return end != digits && *end == '\0';
}

static bool read_name(const char *word, Options *options) {
    for (size_t i = 0; i < ORR_COUNT(benchmarks); i++) {
        if (strcmp(word, benchmarks[i].name) == 0) {
            return options->any_wanted = options->wanted[i] = true;
        }
    }
    return false;
}

static bool read_word(const char *word, Bench *bench, Options *options) {
    return read_text(word, "--scene=", &bench->scene) ||
           read_text(word, "--json=", &options->json_path) ||
           read_text(word, "--sample=", &options->sample) ||
           read_count(word, "--nodes=", &bench->nodes) ||
           read_count(word, "--threads=", &options->threads) || read_name(word, options);
}

/// Or else the editor would offer to recover the user's unsaved work, and wait for an answer.
static void use_empty_state(void) {
    Arena arena = {0};
    const char *folder = base_path_join(&arena, base_path_programs(&arena), "bench-state");
    base_file_remove_all(folder);
    setenv("XDG_STATE_HOME", folder, true);
    base_arena_free(&arena);
}

static bool run_wanted(Bench *bench, const Options *options, OrrError *error) {
    use_empty_state();
    bench_results_open(bench, options->json_path);
    for (size_t i = 0; i < ORR_COUNT(benchmarks); i++) {
        if (!options->any_wanted || options->wanted[i]) {
            printf("%s: %s (%zu nodes, %u threads)\n", benchmarks[i].name, benchmarks[i].summary,
                   bench->nodes, base_jobs_thread_count(bench->jobs));
            bench_results_section(bench, benchmarks[i].name, benchmarks[i].tracking);
            benchmarks[i].run(bench);
        }
    }
    return bench_results_close(bench, error);
}

int main(int argc, char **argv) {
    Bench bench = {.nodes = 1000000};
    Options options = {0};
    for (int i = 1; i < argc; i++) {
        if (!read_word(argv[i], &bench, &options)) {
            fprintf(stderr, "error: \"%s\" is no benchmark or option\n", argv[i]);
            return print_usage();
        }
    }
    if (bench.nodes < 10000 && !options.sample) {
        fprintf(stderr, "error: --nodes must be at least 10000\n");
        return print_usage();
    }

    bench.jobs = base_jobs_create((unsigned)options.threads);
    OrrError error = {0};
    if (options.sample && strcmp(options.sample, "start") == 0) {
        bench_start_sample(&bench);
    } else if (options.sample) {
        bench_open_sample(&bench, options.sample);
    }
    bool done = options.sample || run_wanted(&bench, &options, &error);
    if (!done) {
        fprintf(stderr, "error: %s\n", error.message);
    }
    base_jobs_destroy(bench.jobs);
    return done ? 0 : 1;
}
