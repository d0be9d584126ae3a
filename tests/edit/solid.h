/// The triangles that brushes have made, and what can be told from those alone.
#pragma once

#include "scene/components.h"

typedef struct Triangle {
    vec3s corners[3], normals[3];
    vec2s uvs[3];
    OrrEntity material;
} Triangle;

typedef BASE_ARRAY(Triangle) Triangles;

typedef enum SolidUse { SOLID_DRAWN, SOLID_COLLIDING } SolidUse;

/// Replaces `triangles` with the active scene's, in world space.
void solid_gather(const OrrWorld *world, SolidUse use, Triangles *triangles);
/// Whether each edge is run as often one way as the other, between the very same floats.
bool solid_is_closed(const Triangles *triangles);
double solid_volume(const Triangles *triangles);
double solid_area(const Triangles *triangles);
/// 1 inside and 0 outside, if the triangles bound a solid.
double solid_winding(const Triangles *triangles, vec3s point);
/// It doesn't depend on their order.
uint64_t solid_hash(const Triangles *triangles);
