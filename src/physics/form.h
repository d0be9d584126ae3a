/// A form is a collider's geometry at the size that it has in the world. Equal ones are shared.
#pragma once

#include "base/map.h"
#include "physics/tile.h"
#include "scene/bounds.h"
#include "scene/physics.h"

typedef BASE_ARRAY(vec3s) PhysicsPoints;

/// A BulletTakeTriangle, for a PhysicsPoints.
void physics_points_add_triangle(void *points, const vec3s corners[3]);
SceneBounds physics_points_bounds(const vec3s *points, size_t count);

typedef struct PhysicsForm {
    uint64_t key;
    uint32_t users;
    OrrShape shape;
    vec3s middle, half_size; ///< Of its bounds.
    PhysicsPoints corners;   ///< Of a mesh's or hull's triangles.
    PhysicsTile *tile;       ///< In place of those, for a terrain's.
    vec3s centroid;
    float volume;
    BulletShape *bullet; ///< Made when first asked for.
} PhysicsForm;

/// Zeroed is empty.
typedef struct PhysicsForms {
    Map by_key;
} PhysicsForms;

/// A collider, in the space of what it is part of.
typedef struct PhysicsPart {
    PhysicsPose pose;
    PhysicsForm *form; ///< NULL for a mesh or hull that has no triangles.
} PhysicsPart;

/// Whether the node is a body or a character, and so takes the colliders below it.
bool physics_is_owner(const OrrWorld *world, OrrEntity node);

/// `matrix` leads from the node's space to the part's. `is_convex` makes a hull of a mesh.
PhysicsPart physics_part_acquire(PhysicsForms *forms, const OrrWorld *world, OrrEntity node,
                                 const OrrCollider *collider, mat4s matrix, bool is_convex);
/// Likewise, for one tile of a terrain.
PhysicsPart physics_tile_acquire(PhysicsForms *forms, const SceneTile *tile, mat4s matrix);
/// Accepts NULL.
void physics_form_release(PhysicsForms *forms, PhysicsForm *form);
BulletShape *physics_form_shape(PhysicsForm *form);

float physics_parts_volume(const PhysicsPart *parts, size_t count);
/// The centre of their volume, or the origin if there are none.
vec3s physics_parts_center(const PhysicsPart *parts, size_t count);
/// About each axis through their centre, for a kilogram.
vec3s physics_parts_inertia(const PhysicsPart *parts, size_t count);

/// The character's capsule, which stands on the node's origin, for a node with that matrix.
OrrCollider physics_character_capsule(const OrrCharacter *character, mat4s matrix);
