/// Brushes: simple solids that combine with their siblings. See docs/brushes.md.
#pragma once

#include "scene/level.h"

typedef enum SceneBrushShape {
    SCENE_BRUSH_BOX,
    SCENE_BRUSH_CYLINDER,
    SCENE_BRUSH_SPHERE,
    SCENE_BRUSH_PYRAMID,
    SCENE_BRUSH_WEDGE, ///< Rises towards -Z, as stairs do.
    SCENE_BRUSH_STAIRS,
    SCENE_BRUSH_PLANE, ///< A slab, SCENE_PLANE_THICKNESS thick.
    SCENE_BRUSH_SHAPE_COUNT,
} SceneBrushShape;

typedef enum SceneBrushOperation { SCENE_ADD, SCENE_SUBTRACT, SCENE_INTERSECT } SceneBrushOperation;

/// Each ends in NULL.
extern const char *const scene_brush_shapes[], *const scene_brush_operations[];

#define SCENE_PLANE_THICKNESS 0.01f

enum {
    SCENE_MOST_SIDES = 64,
    SCENE_MOST_STEPS = 64,
    SCENE_MOST_CLIPS = 32,
    /// Surfaces count from the sides that face +X, -X, +Y, -Y, +Z and -Z. A slope is a top, and a
    /// round side is the first. One for each clip follows.
    SCENE_FIRST_CLIP = 6,
    SCENE_MOST_SURFACES = SCENE_FIRST_CLIP + SCENE_MOST_CLIPS,
};

/// The shape fills a unit cube round the node's origin, so the node's scale is its size.
typedef struct SceneBrush {
    SceneBrushShape shape;
    SceneBrushOperation operation;
    OrrEntity material; ///< Of surfaces that have none. None is the metre grid.
    uint32_t sides, steps;
    bool smooth;
    OrrBlob *clips; ///< float[4]: each cuts away where x, y, z and 1, weighted by it, exceed zero.
} SceneBrush;

#define SCENE_DEFAULT_BRUSH                                                                        \
    { .sides = 16, .steps = 8, .smooth = true }

typedef enum SceneSurfaceFlags {
    SCENE_SURFACE_INVISIBLE = 1 << 0,
    SCENE_SURFACE_NO_COLLISION = 1 << 1,
    SCENE_SURFACE_TWO_SIDED = 1 << 2,
    SCENE_SURFACE_LOCKED = 1 << 3, ///< The texture moves and turns with the brush.
} SceneSurfaceFlags;

typedef struct SceneSurface {
    OrrEntity material;
    float scale[2]; ///< Metres to a repeat of the texture.
    float pan[2];   ///< In repeats.
    float rotation;
    uint32_t flags;
} SceneSurface;

#define SCENE_DEFAULT_SURFACE ((SceneSurface){.scale = {1, 1}})

/// A list for each member of SceneSurface. What lies past a list's end has the default.
typedef struct SceneSurfaces {
    OrrBlob *materials, *scales, *pans, *rotations, *flags;
} SceneSurfaces;

// SCENE_BRUSH_GEOMETRY is a tag: the node's children are the cells that its sibling brushes make.

typedef struct SceneBrushCell {
    int32_t x, y, z;
} SceneBrushCell;

void scene_brush_register(OrrRegistry *registry);

size_t scene_brush_clip_count(const SceneBrush *brush);
/// The box that the shape fills, in its own space.
vec3s scene_brush_half_size(const SceneBrush *brush);
/// Its numbers are finite, and neither scale is zero.
SceneSurface scene_surface_get(const OrrWorld *world, OrrEntity brush, size_t index);
/// Keeps the lists as short as they can be, and removes the component once they are empty.
void scene_surface_set(OrrWorld *world, OrrEntity brush, size_t index, const SceneSurface *surface);
