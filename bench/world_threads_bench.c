/// How systems and world matrices speed up with threads, by the clock on the wall.
#include "world_fixtures.h"

#include "base/jobs.h"
#include "base/system.h"

#include <stdio.h>

enum { ROUNDS = 15, MOST_THREADS = 16, ROOT_STEPS = 16 };

static void advance(const OrrStep *step) {
    bench_particles_advance(step->rows.columns[0], step->rows.columns[1], step->rows.count);
}

/// Newton's method for a square root: each division waits for the one before.
static void refine(const OrrStep *step) {
    vec3s *positions = step->rows.columns[0];
    const vec3s *velocities = step->rows.columns[1];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        float root = 1000;
        for (int k = 0; k < ROOT_STEPS; k++) {
            root = (root + 2 * velocities[i].y / root) / 2;
        }
        positions[i].y += root / 2;
    }
}

/// Either system adds one to the height of each entity. Taking the marks is part of the time.
static double time_system(size_t count, Jobs *jobs, void (*run)(const OrrStep *step)) {
    Particles particles = bench_particles_create(count, jobs);
    OrrQuery query = {{{particles.position, ORR_WRITE}, {particles.velocity, ORR_READ}}};
    world_system_add(particles.world, &(OrrSystemDesc){"move", query, run});
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = base_time_now();
        world_step(particles.world, 1);
        const Bitset *marks = world_watch_take_set(particles.watch);
        samples[round] = base_time_now() - start;
        BASE_ASSERT(marks->used_words >= count / 64);
    }
    BASE_EACH (entity, &particles.entities) {
        const vec3s *position = orr_entity_get(particles.world, *entity, particles.position);
        BASE_ASSERT(position->y == ROUNDS);
    }
    bench_particles_destroy(&particles);
    return bench_median(samples, ROUNDS);
}

static double time_matrices(size_t count, Jobs *jobs, TreeShape shape) {
    Tree tree = bench_tree_create(shape, count, jobs);
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        bench_tree_nudge(&tree, 0);
        samples[round] = bench_tree_update(&tree, count);
    }
    bench_tree_destroy(&tree);
    return bench_median(samples, ROUNDS);
}

static void wait_a_millisecond(void *user, size_t begin, size_t end) {
    for (double start = base_time_now(); base_time_now() < start + 1e-3;) {
    }
    ((size_t *)user)[begin] += end - begin;
}

/// A millisecond for each thread, from when all are asleep. The excess is the pool's own cost.
static double time_waking(Jobs *jobs) {
    size_t visits[MOST_THREADS] = {0}, threads = base_jobs_thread_count(jobs);
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        base_time_sleep(1e-3);
        double start = base_time_now();
        base_jobs_for(jobs, threads, 1, wait_a_millisecond, visits);
        samples[round] = base_time_now() - start;
    }
    BASE_ASSERT(visits[0] == ROUNDS && visits[threads - 1] == ROUNDS);
    return bench_median(samples, ROUNDS);
}

void bench_threads(Bench *bench) {
    static const char *const names[] = {
        "a system bound by memory",     "a system bound by arithmetic",
        "world matrices, fan-out 8",    "world matrices, the city",
        "world matrices, all siblings", "a millisecond's work for each"};
    double alone[ORR_COUNT(names)] = {0};
    unsigned most = BASE_MIN(base_jobs_thread_count(bench->jobs), MOST_THREADS);
    for (unsigned threads = 1; threads <= most; threads *= 2) {
        Jobs *jobs = base_jobs_create(threads);
        double times[ORR_COUNT(names)];
        times[0] = time_system(bench->nodes, jobs, advance);
        times[1] = time_system(bench->nodes, jobs, refine);
        times[2] = time_matrices(bench->nodes, jobs, TREE_FAN_OUT);
        times[3] = time_matrices(bench->nodes, jobs, TREE_CITY);
        times[4] = time_matrices(bench->nodes, jobs, TREE_SIBLINGS);
        times[5] = time_waking(jobs);
        for (size_t i = 0; i < ORR_COUNT(names); i++) {
            char name[80];
            snprintf(name, sizeof name, "%u thread%s: %s", threads, threads > 1 ? "s" : "",
                     names[i]);
            bench_report(bench, &(BenchRow){name, .value = times[i], .baseline_name = "one thread",
                                            .baseline = alone[i]});
            alone[i] = threads == 1 ? times[i] : alone[i];
        }
        base_jobs_destroy(jobs);
    }
}
