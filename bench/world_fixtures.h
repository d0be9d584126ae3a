/// The worlds that the benchmarks of entities share. Each has a watch on what they touch, so that
/// every change pays for its marks.
#pragma once

#include "bench.h"

#include "scene/transform.h"
#include "world/watch.h"

typedef struct Particles {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrComponent position, velocity, heat;
    WorldWatch *watch;
    EntityArray entities;
} Particles;

/// That many entities with a position of zero and a velocity of (1, 2, 3).
Particles bench_particles_create(size_t count, Jobs *jobs);
void bench_particles_add(Particles *particles, size_t count);
void bench_particles_destroy(Particles *particles);
/// Adds half of each velocity to its position.
void bench_particles_advance(vec3s *restrict positions, const vec3s *restrict velocities,
                             size_t count);

typedef enum TreeShape { TREE_FAN_OUT, TREE_CITY, TREE_SIBLINGS, TREE_CHAIN } TreeShape;

typedef struct Tree {
    OrrRegistry *registry;
    OrrWorld *world;
    SceneTransforms *transforms;
    WorldWatch *watch;
    EntityArray nodes; ///< The first lies above all the others. Parents come before children.
} Tree;

/// The number of the parent of a node that isn't the first.
size_t bench_tree_parent(TreeShape shape, size_t node);
/// Its matrices are not yet up to date.
Tree bench_tree_create(TreeShape shape, size_t count, Jobs *jobs);
void bench_tree_destroy(Tree *tree);
void bench_tree_nudge(Tree *tree, size_t node);
/// The time that an update takes, which must reach and mark `expected` nodes.
double bench_tree_update(Tree *tree, size_t expected);
