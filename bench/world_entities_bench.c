/// Operations on entities one at a time, which must cost the same in a world of any size.
#include "world_fixtures.h"

#include "base/hash.h"
#include "base/system.h"

enum { ROUNDS = 5 };

typedef enum Operation {
    CREATE,
    GET,
    GET_PLAIN,
    ADD_AND_REMOVE,
    DESTROY,
    BULK,
    OPERATIONS
} Operation;

static void time_gets(const Particles *particles, double seconds[OPERATIONS]) {
    size_t count = particles->entities.count;
    EntityArray targets = {0};
    vec3s *plain = base_alloc(MEMORY_GENERAL, (count + 1) * sizeof(vec3s));
    uint64_t random = 1;
    BASE_EACH (entity, &particles->entities) {
        plain[entity->index] = (vec3s){{1, 2, 3}};
        base_array_push(&targets, particles->entities.items[base_random_below(&random, count)]);
    }
    double sum = 0, plain_sum = 0, start = base_time_cpu();
    BASE_EACH (target, &targets) {
        const vec3s *velocity = orr_entity_get(particles->world, *target, particles->velocity);
        sum += velocity->y;
    }
    double middle = base_time_cpu();
    BASE_EACH (target, &targets) {
        plain_sum += plain[target->index].y;
    }
    seconds[GET] = middle - start;
    seconds[GET_PLAIN] = base_time_cpu() - middle;
    BASE_ASSERT(sum == 2 * (double)count && plain_sum == sum);
    base_array_free(&targets);
    base_free(plain);
}

/// The time since `start`. Every entity must have been marked, and `alive` be left.
static double finish(Particles *particles, double start, size_t alive) {
    double seconds = base_time_cpu() - start;
    BASE_ASSERT(world_watch_take(particles->watch).count == particles->entities.count);
    BASE_ASSERT(orr_world_entity_count(particles->world) == alive);
    return seconds;
}

static double time_bulk(size_t count) {
    Particles particles = bench_particles_create(0, NULL);
    vec3s *velocities = base_alloc(MEMORY_GENERAL, count * sizeof(vec3s));
    for (size_t i = 0; i < count; i++) {
        velocities[i].x = (float)i;
    }
    base_array_resize(&particles.entities, count);
    OrrValue columns[] = {{particles.position}, {particles.velocity, velocities}};
    OrrBatchDesc batch = {.count = count, .columns = columns, .column_count = ORR_COUNT(columns)};
    double start = base_time_cpu();
    orr_entity_create_many(particles.world, &batch, particles.entities.items);
    double seconds = finish(&particles, start, count);
    for (size_t i = 0; i < count; i++) {
        const vec3s *velocity =
            orr_entity_get(particles.world, particles.entities.items[i], particles.velocity);
        BASE_ASSERT(velocity->x == (float)i);
    }
    base_free(velocities);
    bench_particles_destroy(&particles);
    return seconds;
}

static void time_round(size_t count, double seconds[OPERATIONS]) {
    Particles particles = bench_particles_create(0, NULL);
    double start = base_time_cpu();
    bench_particles_add(&particles, count);
    seconds[CREATE] = finish(&particles, start, count);

    start = base_time_cpu();
    BASE_EACH (entity, &particles.entities) {
        orr_entity_set(particles.world, *entity, particles.heat, NULL);
    }
    BASE_EACH (entity, &particles.entities) {
        orr_entity_remove(particles.world, *entity, particles.heat);
    }
    seconds[ADD_AND_REMOVE] = finish(&particles, start, count);
    time_gets(&particles, seconds);

    start = base_time_cpu();
    BASE_EACH (entity, &particles.entities) {
        orr_entity_destroy(particles.world, *entity);
    }
    seconds[DESTROY] = finish(&particles, start, 0);
    bench_particles_destroy(&particles);
    seconds[BULK] = time_bulk(count);
}

static void time_rounds(size_t count, double medians[OPERATIONS]) {
    double samples[OPERATIONS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        time_round(count, medians);
        for (int i = 0; i < OPERATIONS; i++) {
            samples[i][round] = medians[i];
        }
    }
    for (int i = 0; i < OPERATIONS; i++) {
        medians[i] = bench_median(samples[i], ROUNDS);
    }
}

void bench_entities(Bench *bench) {
    static const struct {
        Operation operation;
        const char *name;
    } rows[] = {{CREATE, "create with two vec3, one by one"},
                {BULK, "create with two vec3, in bulk"},
                {ADD_AND_REMOVE, "add a component, then remove it"},
                {DESTROY, "destroy one by one"}};
    double full[OPERATIONS], tenth[OPERATIONS];
    time_rounds(bench->nodes / 10, tenth);
    time_rounds(bench->nodes, full);
    for (size_t i = 0; i < ORR_COUNT(rows); i++) {
        bench_report(bench, &(BenchRow){rows[i].name, .value = full[rows[i].operation],
                                        .baseline_name = "a tenth as many",
                                        .baseline = tenth[rows[i].operation]});
    }
    bench_report(bench, &(BenchRow){"get at random", .value = full[GET],
                                    .baseline_name = "a plain array", .baseline = full[GET_PLAIN]});
}
