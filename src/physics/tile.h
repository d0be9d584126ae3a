/// A terrain tile as a collider. It keeps no triangles, and makes those that Bullet asks about.
#pragma once

#include "physics/bullet_shim.h"
#include "scene/terrain.h"

typedef struct PhysicsTile PhysicsTile;

/// A hash of what makes its shape.
uint64_t physics_tile_hash(const SceneTile *source, uint64_t seed);
/// `stretch` leads from the terrain's space to the shape's.
PhysicsTile *physics_tile_create(const SceneTile *source, mat4s stretch);
/// After its shape. Accepts NULL.
void physics_tile_destroy(PhysicsTile *tile);
BulletShape *physics_tile_shape(const PhysicsTile *tile);
