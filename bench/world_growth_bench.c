/// Shapes of world that the city hides, each beside a tenth of its size. Ten times the cost is in
/// proportion. Time is allowed twice that, as only the smaller world fits the processor's caches.
#include "world_fixtures.h"

#include "base/system.h"

#include <stdio.h>

enum { ROUNDS = 3, MOST_STEPS = 6, ENTITIES_AN_ARCHETYPE = 500 };

/// The last step of each shape is the world's memory.
typedef struct Costs {
    double steps[MOST_STEPS];
} Costs;

typedef struct Shape {
    const char *name;
    Costs (*measure)(size_t nodes);
    const char *steps[MOST_STEPS];
} Shape;

static double lap(double *start) {
    double before = *start;
    *start = base_time_cpu();
    return *start - before;
}

static double world_bytes(void) {
    return (double)base_memory_use(MEMORY_WORLD).bytes;
}

/// Moves each node to the front of its siblings.
static void reverse_siblings(Tree *tree) {
    OrrEntity parent = tree->nodes.items[0];
    for (size_t i = 1; i < tree->nodes.count; i++) {
        OrrEntity first = orr_entity_first_child(tree->world, parent);
        BASE_ASSERT(orr_entity_move(tree->world, tree->nodes.items[i], parent, first));
    }
}

/// Takes the first half of the chain apart, and hangs it from the end of the rest in pairs.
static void rebuild_chain(Tree *tree) {
    const OrrEntity *nodes = tree->nodes.items;
    size_t half = tree->nodes.count / 4 * 2;
    for (size_t i = half + 1; i > 1; i -= 2) {
        BASE_ASSERT(orr_entity_move(tree->world, nodes[i], nodes[0], ORR_NO_ENTITY));
    }
    OrrEntity end = base_array_last(&tree->nodes);
    for (size_t i = 1; i < half; end = nodes[i + 1], i += 2) {
        BASE_ASSERT(orr_entity_move(tree->world, nodes[i], end, ORR_NO_ENTITY));
    }
}

static Costs measure_tree(TreeShape shape, size_t count, void (*reparent)(Tree *tree)) {
    Costs costs = {0};
    double bytes = world_bytes(), start = base_time_cpu();
    Tree tree = bench_tree_create(shape, count, NULL);
    costs.steps[0] = lap(&start);
    bench_tree_update(&tree, count);
    bench_tree_nudge(&tree, 0);
    costs.steps[1] = bench_tree_update(&tree, count);
    lap(&start);
    reparent(&tree);
    BASE_ASSERT(scene_transforms_update(tree.transforms) >= count - 2);
    costs.steps[2] = lap(&start);
    costs.steps[4] = world_bytes() - bytes;
    size_t others = orr_world_entity_count(tree.world) - count;
    orr_entity_destroy(tree.world, tree.nodes.items[0]);
    costs.steps[3] = lap(&start);
    BASE_ASSERT(orr_world_entity_count(tree.world) == others);
    bench_tree_destroy(&tree);
    return costs;
}

static Costs measure_siblings(size_t nodes) {
    return measure_tree(TREE_SIBLINGS, nodes, reverse_siblings);
}

static Costs measure_chain(size_t nodes) {
    return measure_tree(TREE_CHAIN, nodes / 10, rebuild_chain);
}

static void advance(const OrrStep *step) {
    bench_particles_advance(step->rows.columns[0], step->rows.columns[1], step->rows.count);
}

/// Each archetype has a tag of its own, so the components grow in number too.
static OrrComponent create_archetypes(Particles *particles, size_t count) {
    OrrComponent first_tag = world_registry_count(particles->registry) + 1;
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "kind%zu", i);
        OrrComponent tag = world_registry_add(
            particles->registry, &(OrrComponentDesc){orr_name_text(orr_name(name))}, NULL);
        OrrValue values[] = {
            {particles->position}, {particles->velocity, &(vec3s){{1, 2, 3}}}, {tag}};
        OrrEntityDesc desc = {.values = values, .value_count = ORR_COUNT(values)};
        for (size_t j = 0; j < ENTITIES_AN_ARCHETYPE; j++) {
            base_array_push(&particles->entities, orr_entity_create(particles->world, &desc));
        }
    }
    return first_tag;
}

static Costs measure_archetypes(size_t nodes) {
    Costs costs = {0};
    size_t count = nodes / ENTITIES_AN_ARCHETYPE, found = 0;
    double bytes = world_bytes(), start = base_time_cpu();
    Particles particles = bench_particles_create(0, NULL);
    OrrWorld *world = particles.world;
    OrrComponent first_tag = create_archetypes(&particles, count);
    costs.steps[0] = lap(&start);

    for (OrrComponent tag = first_tag; tag < first_tag + count; tag++) {
        OrrQuery query = {{{particles.position}, {tag}}};
        for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
            found += rows.count;
        }
    }
    costs.steps[1] = lap(&start);
    BASE_ASSERT(found == particles.entities.count);

    BASE_EACH (entity, &particles.entities) {
        orr_entity_set(world, *entity, particles.heat, NULL);
    }
    BASE_EACH (entity, &particles.entities) {
        orr_entity_remove(world, *entity, particles.heat);
    }
    costs.steps[2] = lap(&start);

    OrrQuery moving = {{{particles.position, ORR_WRITE}, {particles.velocity, ORR_READ}}};
    world_system_add(world, &(OrrSystemDesc){"advance", moving, advance});
    world_step(world, 1);
    BASE_ASSERT(world_watch_take(particles.watch).count == found);
    costs.steps[3] = lap(&start);
    costs.steps[4] = world_bytes() - bytes;
    BASE_EACH (entity, &particles.entities) {
        BASE_ASSERT(((const vec3s *)orr_entity_get(world, *entity, particles.position))->y == 1);
    }
    bench_particles_destroy(&particles);
    return costs;
}

static void measure_shape(Bench *bench, const Shape *shape) {
    double samples[2][MOST_STEPS][ROUNDS];
    for (int full = 0; full < 2; full++) {
        for (int round = 0; round < ROUNDS; round++) {
            Costs costs = shape->measure(full ? bench->nodes : bench->nodes / 10);
            for (int step = 0; step < MOST_STEPS; step++) {
                samples[full][step][round] = costs.steps[step];
            }
        }
    }
    for (int step = 0; shape->steps[step]; step++) {
        bool is_memory = !shape->steps[step + 1];
        char name[80];
        snprintf(name, sizeof name, "%s: %s", shape->name, shape->steps[step]);
        bench_report(bench, &(BenchRow){name, is_memory ? BENCH_BYTES : BENCH_SECONDS,
                                        bench_median(samples[1][step], ROUNDS), "a tenth",
                                        bench_median(samples[0][step], ROUNDS),
                                        .most_ratio = is_memory ? 12 : 20});
    }
}

void bench_growth(Bench *bench) {
    static const Shape shapes[] = {
        {"archetypes",
         measure_archetypes,
         {"create", "a query for each", "add, then remove", "run a system", "memory"}},
        {"siblings",
         measure_siblings,
         {"create", "world matrices", "reorder all, and update", "destroy", "memory"}},
        {"a chain",
         measure_chain,
         {"create", "world matrices", "reparent half, and update", "destroy", "memory"}},
    };
    for (size_t i = 0; i < ORR_COUNT(shapes); i++) {
        measure_shape(bench, &shapes[i]);
    }
}
