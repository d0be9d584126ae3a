#include "bench.h"

#include "base/hash.h"
#include "base/system.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "world/delta.h"
#include "world/watch.h"

#include <string.h>

enum { ROUNDS = 31, SCATTERED_WRITES = 1000, FAN_OUT = 8 };

typedef struct Particles {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrComponent position, velocity;
    EntityArray entities;
} Particles;

static Particles create_particles(size_t count) {
    Particles particles = {.registry = orr_registry_create()};
    particles.position =
        orr_registry_add(particles.registry, &(OrrComponentDesc){"position", sizeof(vec3s)}, NULL);
    particles.velocity =
        orr_registry_add(particles.registry, &(OrrComponentDesc){"velocity", sizeof(vec3s)}, NULL);
    particles.world = orr_world_create(&(OrrWorldDesc){.registry = particles.registry});
    OrrValue values[] = {{particles.position}, {particles.velocity, &(vec3s){{1, 2, 3}}}};
    for (size_t i = 0; i < count; i++) {
        OrrEntityDesc desc = {.values = values, .value_count = ORR_COUNT(values)};
        base_array_push(&particles.entities, orr_entity_create(particles.world, &desc));
    }
    return particles;
}

static void destroy_particles(Particles *particles) {
    orr_world_destroy(particles->world);
    orr_registry_destroy(particles->registry);
    base_array_free(&particles->entities);
}

/// Both sides run this very code.
__attribute__((noinline)) static void advance(vec3s *restrict positions,
                                              const vec3s *restrict velocities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * 0.5f;
        positions[i].y += velocities[i].y * 0.5f;
        positions[i].z += velocities[i].z * 0.5f;
    }
}

static void measure_iteration(Bench *bench) {
    Particles particles = create_particles(bench->nodes);
    OrrQuery query = {{{particles.position, ORR_WRITE}, {particles.velocity, ORR_READ}}};
    // Watched, so that the loop pays for marking what it writes.
    WorldWatch *watch =
        world_watch_create(particles.world, &(WorldWatchDesc){{particles.position}});
    vec3s *positions = base_alloc(MEMORY_GENERAL, bench->nodes * sizeof(vec3s));
    vec3s *velocities = base_alloc(MEMORY_GENERAL, bench->nodes * sizeof(vec3s));
    for (size_t i = 0; i < bench->nodes; i++) {
        velocities[i] = (vec3s){{1, 2, 3}};
    }

    double ours[ROUNDS], plain[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = base_time_cpu();
        for (OrrRows rows = {0}; orr_query_next(particles.world, &query, &rows);) {
            advance(rows.columns[0], rows.columns[1], rows.count);
        }
        double middle = base_time_cpu();
        advance(positions, velocities, bench->nodes);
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
                             .baseline = bench_median(plain, ROUNDS), .most_ratio = 1.5});
    base_free(positions);
    base_free(velocities);
    world_watch_destroy(watch);
    destroy_particles(&particles);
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
    Particles particles = create_particles(count);
    WorldWatch *watch =
        world_watch_create(particles.world, &(WorldWatchDesc){{particles.position}});
    world_watch_take(watch);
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
        WorldMarks marks = world_watch_take(watch);
        samples[round] = base_time_cpu() - start;
        BASE_ASSERT(world_delta_count(delta) == SCATTERED_WRITES &&
                    marks.count == SCATTERED_WRITES);
        world_delta_destroy(delta);
    }
    world_watch_destroy(watch);
    destroy_particles(&particles);
    return bench_median(samples, ROUNDS);
}

static double time_update(OrrWorld *world, SceneTransforms *transforms, const OrrEntity *moved,
                          size_t moved_count, size_t expected) {
    double samples[7];
    for (size_t round = 0; round < ORR_COUNT(samples); round++) {
        for (size_t i = 0; i < moved_count; i++) {
            SceneTransform transform =
                *(const SceneTransform *)orr_entity_get(world, moved[i], SCENE_TRANSFORM);
            transform.translation[0] += 1;
            orr_entity_set(world, moved[i], SCENE_TRANSFORM, &transform);
        }
        double start = base_time_now();
        size_t updated = scene_transforms_update(transforms);
        samples[round] = base_time_now() - start;
        BASE_ASSERT(updated == expected);
    }
    return bench_median(samples, ORR_COUNT(samples));
}

typedef struct MatrixTimes {
    double all, few;
} MatrixTimes;

static MatrixTimes time_matrices(size_t count, OrrJobs *jobs) {
    OrrRegistry *registry = orr_registry_create();
    scene_register(registry);
    OrrWorld *world = orr_world_create(&(OrrWorldDesc){.registry = registry, .jobs = jobs});
    scene_create_root(world);
    EntityArray nodes = {0};
    for (size_t i = 0; i < count; i++) {
        OrrEntity parent = i ? nodes.items[(i - 1) / FAN_OUT] : scene_create_scene(world, NULL);
        base_array_push(&nodes, scene_create_node(world, parent, NULL));
    }
    SceneTransforms *transforms = scene_transforms_create(world);
    scene_transforms_update(transforms);

    EntityArray leaves = {0};
    for (size_t i = 0; i < count / 1000; i++) {
        base_array_push(&leaves, nodes.items[count - 1 - i * 800]);
    }
    MatrixTimes times = {.all = time_update(world, transforms, nodes.items, 1, count)};
    BASE_ASSERT(scene_world_matrix(world, base_array_last(&nodes)).m30 > 0);
    times.few = time_update(world, transforms, leaves.items, leaves.count, leaves.count);

    base_array_free(&leaves);
    base_array_free(&nodes);
    scene_transforms_destroy(transforms);
    orr_world_destroy(world);
    orr_registry_destroy(registry);
    return times;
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
    MatrixTimes alone = time_matrices(bench->nodes, NULL);
    MatrixTimes shared = time_matrices(bench->nodes, bench->jobs);
    bench_report(bench, &(BenchRow){"world matrices, all moved", .value = shared.all,
                                    .baseline_name = "one thread", .baseline = alone.all});
    bench_report(bench, &(BenchRow){"world matrices, 0.1% moved", .value = alone.few,
                                    .baseline_name = "all moved", .baseline = alone.all});
}
