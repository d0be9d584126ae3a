/// The geometry of brushes, and questions about it. See docs/brushes.md.
#pragma once

#include "level/brush/solid.h"
#include "level/level.h"

extern const LevelGenerator brush_generator;

/// The name of the material that surfaces have until they are given another.
#define BRUSH_GRID_NAME "builtin_grid"

typedef struct BrushFace {
    OrrEntity brush;
    uint32_t surface;
} BrushFace;

/// In world space.
typedef struct BrushHit {
    BrushFace face; ///< Its brush is none for a miss.
    vec3s position, normal;
    float distance;
} BrushHit;

/// The first face of shown brush geometry that looks back along a ray.
BrushHit brush_raycast(Level *level, vec3s origin, vec3s direction, bool hits_invisible);

/// As of the last update. NULL if the entity is no brush.
BrushSolid *brush_solid_of(Level *level, OrrEntity brush);
/// Visits every brush that takes part in a level, in no set order.
void brush_visit(Level *level, void (*visit)(void *user, OrrEntity brush, BrushSolid *solid),
                 void *user);

/// How much work has been done since the level was created.
typedef struct BrushCounts {
    size_t carvings; ///< Each is of one brush in one cell.
    size_t cells;    ///< Whose meshes were put together.
} BrushCounts;

BrushCounts brush_counts(const Level *level);
