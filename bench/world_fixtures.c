#include "world_fixtures.h"

#include "base/hash.h"
#include "base/system.h"
#include "scene/library.h"

enum { FAN_OUT = 8, BLOCK = 100 };

Particles bench_particles_create(size_t count, Jobs *jobs) {
    OrrRegistry *registry = world_registry_create();
    Particles particles = {.registry = registry};
    particles.position =
        world_registry_add(registry, &(OrrComponentDesc){"position", sizeof(vec3s)}, NULL);
    particles.velocity =
        world_registry_add(registry, &(OrrComponentDesc){"velocity", sizeof(vec3s)}, NULL);
    particles.heat = world_registry_add(registry, &(OrrComponentDesc){"heat", sizeof(float)}, NULL);
    particles.world = world_create(&(WorldDesc){.registry = registry, .jobs = jobs});
    particles.watch = world_watch_create(
        particles.world,
        &(WorldWatchDesc){{particles.position, particles.velocity, particles.heat}});
    bench_particles_add(&particles, count);
    return particles;
}

void bench_particles_add(Particles *particles, size_t count) {
    OrrValue values[] = {{particles->position}, {particles->velocity, &(vec3s){{1, 2, 3}}}};
    OrrEntityDesc desc = {.values = values, .value_count = ORR_COUNT(values)};
    for (size_t i = 0; i < count; i++) {
        base_array_push(&particles->entities, orr_entity_create(particles->world, &desc));
    }
}

void bench_particles_destroy(Particles *particles) {
    world_watch_destroy(particles->watch);
    world_destroy(particles->world);
    world_registry_destroy(particles->registry);
    base_array_free(&particles->entities);
}

void bench_particles_advance(vec3s *restrict positions, const vec3s *restrict velocities,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * 0.5f;
        positions[i].y += velocities[i].y * 0.5f;
        positions[i].z += velocities[i].z * 0.5f;
    }
}

size_t bench_tree_parent(TreeShape shape, size_t node) {
    switch (shape) {
    case TREE_FAN_OUT:
        return (node - 1) / FAN_OUT;
    case TREE_CITY:
        return (node - 1) % BLOCK ? node - (node - 1) % BLOCK : 0;
    case TREE_SIBLINGS:
        return 0;
    case TREE_CHAIN:
        break;
    }
    return node - 1;
}

Tree bench_tree_create(TreeShape shape, size_t count, Jobs *jobs) {
    Tree tree = {.registry = world_registry_create()};
    scene_register(tree.registry);
    tree.world = world_create(&(WorldDesc){.registry = tree.registry, .jobs = jobs});
    scene_create_root(tree.world);
    OrrEntity scene = scene_create_scene(tree.world, NULL);
    tree.transforms = scene_transforms_create(tree.world);
    tree.watch = world_watch_create(tree.world, &(WorldWatchDesc){{SCENE_PLACEMENT, SCENE_SHOWN}});
    uint64_t random = 1;
    for (size_t i = 0; i < count; i++) {
        SceneTransform transform = SCENE_IDENTITY;
        for (int axis = 0; axis < 3; axis++) {
            transform.translation[axis] = base_random_between(&random, -10, 10);
            transform.rotation[axis] = base_random_between(&random, -1, 1);
        }
        size_t parent = i ? bench_tree_parent(shape, i) : 0;
        OrrValue values[] = {{SCENE_NAME}, {SCENE_TRANSFORM, &transform}, {SCENE_MESH}};
        OrrEntityDesc desc = {.parent = i ? tree.nodes.items[parent] : scene,
                              .values = values,
                              .value_count = shape == TREE_CITY && parent ? 3 : 2};
        base_array_push(&tree.nodes, orr_entity_create(tree.world, &desc));
    }
    return tree;
}

void bench_tree_destroy(Tree *tree) {
    world_watch_destroy(tree->watch);
    scene_transforms_destroy(tree->transforms);
    world_destroy(tree->world);
    world_registry_destroy(tree->registry);
    base_array_free(&tree->nodes);
}

void bench_tree_nudge(Tree *tree, size_t node) {
    OrrEntity entity = tree->nodes.items[node];
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(tree->world, entity, SCENE_TRANSFORM);
    transform.translation[0] += 1;
    orr_entity_set(tree->world, entity, SCENE_TRANSFORM, &transform);
}

double bench_tree_update(Tree *tree, size_t expected) {
    double start = base_time_now();
    size_t updated = scene_transforms_update(tree->transforms);
    double seconds = base_time_now() - start;
    BASE_ASSERT(updated == expected && world_watch_take(tree->watch).count == expected);
    return seconds;
}
