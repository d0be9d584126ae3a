#include "world_fixtures.h"

#include "base/hash.h"
#include "base/system.h"
#include "world/delta.h"

#include <string.h>

enum { ROUNDS = 31, SCATTERED_WRITES = 1000 };

/// Both sides run the very same loop, and ours takes its marks each time.
static void measure_iteration(Bench *bench) {
    Particles particles = bench_particles_create(bench->nodes, NULL);
    OrrQuery query = {{{particles.position, ORR_WRITE}, {particles.velocity, ORR_READ}}};
    vec3s *positions = base_alloc(MEMORY_GENERAL, bench->nodes * sizeof(vec3s));
    vec3s *velocities = base_alloc(MEMORY_GENERAL, bench->nodes * sizeof(vec3s));
    for (size_t i = 0; i < bench->nodes; i++) {
        velocities[i] = (vec3s){{1, 2, 3}};
    }

    double ours[ROUNDS], plain[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = base_time_cpu();
        for (OrrRows rows = {0}; orr_query_next(particles.world, &query, &rows);) {
            bench_particles_advance(rows.columns[0], rows.columns[1], rows.count);
        }
        BASE_ASSERT(world_watch_take_set(particles.watch)->used_words >= bench->nodes / 64);
        double middle = base_time_cpu();
        bench_particles_advance(positions, velocities, bench->nodes);
        ours[round] = middle - start;
        plain[round] = base_time_cpu() - middle;
    }
    for (size_t i = 0; i < bench->nodes; i++) {
        const void *position =
            orr_entity_get(particles.world, particles.entities.items[i], particles.position);
        BASE_ASSERT(memcmp(position, &positions[i], sizeof(vec3s)) == 0);
    }
    bench_report(bench,
                 &(BenchRow){"iterate, one thread, with marks", .value = bench_median(ours, ROUNDS),
                             .baseline_name = "plain arrays",
                             .baseline = bench_median(plain, ROUNDS), .most_ratio = 1.2});
    base_free(positions);
    base_free(velocities);
    bench_particles_destroy(&particles);
}

static void flush_caches(void) {
    enum { SIZE = 256 << 20 };
    volatile char *bytes = base_alloc(MEMORY_GENERAL, SIZE);
    for (size_t i = 0; i < SIZE; i += 64) {
        bytes[i] = 1;
    }
    base_free((void *)bytes);
}

/// The time to record scattered writes with their old values, and to take their marks.
static double time_delta(size_t count, bool cold) {
    Particles particles = bench_particles_create(count, NULL);
    world_watch_take(particles.watch);
    uint64_t random = 1;
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        OrrEntity targets[SCATTERED_WRITES];
        size_t stretch = count / SCATTERED_WRITES;
        for (size_t i = 0; i < SCATTERED_WRITES; i++) {
            targets[i] =
                particles.entities.items[i * stretch + base_random_below(&random, stretch)];
        }
        vec3s value = {{(float)round + 1}};
        if (cold) {
            flush_caches();
        }
        double start = base_time_cpu();
        world_record_begin(particles.world, 0);
        for (size_t i = 0; i < SCATTERED_WRITES; i++) {
            orr_entity_set(particles.world, targets[i], particles.position, &value);
        }
        WorldDelta *delta = world_record_end(particles.world);
        WorldMarks marks = world_watch_take(particles.watch);
        samples[round] = base_time_cpu() - start;
        BASE_ASSERT(world_delta_count(delta) == SCATTERED_WRITES &&
                    marks.count == SCATTERED_WRITES);
        world_delta_destroy(delta);
    }
    bench_particles_destroy(&particles);
    return bench_median(samples, ROUNDS);
}

void bench_world(Bench *bench) {
    measure_iteration(bench);
    // The work is the same at any size, but only the small world fits in the processor's caches.
    for (int cold = 0; cold < 2; cold++) {
        bench_report(bench,
                     &(BenchRow){cold ? "delta of 1,000 writes, caches flushed"
                                      : "delta of 1,000 scattered writes",
                                 .value = time_delta(bench->nodes, cold),
                                 .baseline_name = "a tenth of the world",
                                 .baseline = time_delta(bench->nodes / 10, cold), .most_ratio = 2});
    }
}
