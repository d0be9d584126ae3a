/// Where the shown nodes are, seen from above: x is the world's X, and y its Z.
///
/// It is a square of cells, each with a list of its nodes, under a pyramid of counts. An update
/// costs what has moved, and a look costs what there is room to draw.
#pragma once

#include "base/math_types.h"
#include "world/watch.h"

typedef struct MapArea {
    vec2s min, max;
} MapArea;

typedef struct MapGrid MapGrid;

/// Takes linear time. Destroy it before its world.
MapGrid *map_grid_create(OrrWorld *world);
/// Accepts NULL.
void map_grid_destroy(MapGrid *grid);
/// Placements must be up to date.
void map_grid_update(MapGrid *grid);

size_t map_grid_count(const MapGrid *grid);
/// Round the nodes, less a few strays if they are many. With none it is a point.
MapArea map_grid_extent(const MapGrid *grid);
/// Returns false for an entity index that isn't on the map.
bool map_grid_position(const MapGrid *grid, uint32_t index, vec2s *position);

/// Appends the indices of the nodes in an area. Gives up, and returns false, if there are more
/// than `most` there or in the cells that it touches.
bool map_grid_gather(const MapGrid *grid, MapArea area, size_t most, IndexArray *indices);

typedef struct MapBlock {
    MapArea area;
    uint32_t count;
} MapBlock;

typedef BASE_ARRAY(MapBlock) MapBlockArray;

/// Appends the squares that touch an area and have nodes. They are all of one size: the least that
/// is at least `size`.
void map_grid_blocks(const MapGrid *grid, MapArea area, float size, MapBlockArray *blocks);
