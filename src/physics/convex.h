/// Breaks a concave shape into convex ones.
#pragma once

#include "physics/form.h"

typedef BASE_ARRAY(PhysicsPoints) PhysicsHulls;

/// Zeroed fields take their defaults.
typedef struct PhysicsBreakDesc {
    const vec3s *corners; ///< Three to a triangle, counter-clockwise from outside.
    size_t count;
    size_t most_hulls; ///< 16 by default.
    float tolerance;   ///< The deepest hollow to fill in, as a share of the shape's size: 0.01.
} PhysicsBreakDesc;

/// Returns the triangles of hulls that together hold every triangle given. The shape need be
/// neither closed nor connected.
PhysicsHulls physics_break_convex(const PhysicsBreakDesc *desc);
void physics_hulls_free(PhysicsHulls *hulls);
