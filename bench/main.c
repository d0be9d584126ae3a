#include "bench.h"

#include "base/jobs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(Bench *bench);
    const char *summary;
} benchmarks[] = {
    {"world", bench_world, "iteration, deltas and world matrices"},
    {"open", bench_open, "opening and saving the city"},
    {"gpu", bench_gpu, "frames at 1920x1080 on a real GPU"},
    {"lights", bench_lights, "a dungeon of 2,000 point lights, on a real GPU"},
    {"crowd", bench_crowd, "1,000 animated characters at 1920x1080"},
    {"frame", bench_frame, "editor frames with the null GPU, busy and idle"},
    {"operations", bench_operations, "selecting and editing, through whole editor frames"},
    {"rows", bench_rows, "the Hierarchy panel's rows, in wide and deep trees"},
    {"churn", bench_churn, "editor frames while a game spawns and destroys"},
    {"inspect", bench_inspect, "the debugger's model and its queries"},
    {"project", bench_project, "reopening a large project, and reloading a texture"},
    {"instances", bench_instances, "a level of 5,000 prefab instances"},
    {"brushes", bench_brushes, "dragging one brush in a level of 5,000"},
    {"terrain", bench_terrain, "sculpting a 4097x4097 terrain, through whole editor frames"},
    {"hud", bench_hud, "a game's menu of 1,000 elements, at rest and changing"},
    {"play", bench_play, "starting, reloading and mirroring a game"},
    {"rewind", bench_rewind, "seeking in a recording, and what recording costs the sample"},
};

static int print_usage(void) {
    fprintf(stderr, "Usage: orrery-bench [NAME] [--nodes=N] [--threads=N] [--scene=FILE]\n");
    for (size_t i = 0; i < ORR_COUNT(benchmarks); i++) {
        fprintf(stderr, "  %-12s %s\n", benchmarks[i].name, benchmarks[i].summary);
    }
    return 2;
}

static bool read_option(const char *word, const char *prefix, size_t *value) {
    bool matches = strncmp(word, prefix, strlen(prefix)) == 0;
    *value = matches ? strtoul(word + strlen(prefix), NULL, 10) : *value;
    return matches;
}

int main(int argc, char **argv) {
    Bench bench = {.nodes = 1000000};
    size_t threads = 0;
    const char *wanted = NULL;
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], "--scene=", strlen("--scene=")) == 0) {
            bench.scene = strchr(argv[i], '=') + 1;
        } else if (!read_option(argv[i], "--nodes=", &bench.nodes) &&
                   !read_option(argv[i], "--threads=", &threads)) {
            wanted = argv[i];
        }
    }
    if (bench.nodes < 10000) {
        fprintf(stderr, "error: --nodes must be at least 10000\n");
        return print_usage();
    }

    bench.jobs = orr_jobs_create((unsigned)threads);
    if (wanted && strncmp(wanted, "--sample=", strlen("--sample=")) == 0) {
        bench_open_sample(&bench, strchr(wanted, '=') + 1);
        orr_jobs_destroy(bench.jobs);
        return 0;
    }
    size_t run_count = 0;
    for (size_t i = 0; i < ORR_COUNT(benchmarks); i++) {
        if (!wanted || strcmp(wanted, benchmarks[i].name) == 0) {
            printf("%s: %s (%zu nodes, %u threads)\n", benchmarks[i].name, benchmarks[i].summary,
                   bench.nodes, base_jobs_thread_count(bench.jobs));
            benchmarks[i].run(&bench);
            run_count++;
        }
    }
    orr_jobs_destroy(bench.jobs);
    if (run_count == 0) {
        return print_usage();
    }
    printf("%zu targets missed\n", bench.misses);
    return 0;
}
