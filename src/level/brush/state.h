/// What the brush generator keeps. For level/brush/ alone.
///
/// Sibling brushes are a group, whose space is divided into cells. Each cell that has any surface
/// is a node, with a mesh and a collider. All are in the group's space, so that a corner which two
/// brushes or cells share is the very same three floats in both.
#pragma once

#include "base/map.h"
#include "level/brush/brush.h"
#include "level/brush/carve.h"

/// In units. The origin is in the middle of a cell.
enum { BRUSH_CELL_SIZE = 16 * BRUSH_UNITS };

typedef struct BrushGroup BrushGroup;

typedef struct BrushRecord {
    OrrEntity entity;
    BrushGroup *group; ///< NULL while it takes no part: it is hidden, flat or in no scene.
    BrushSolid solid;
    uint64_t stamp;     ///< Of all that its own faces depend on, but for materials.
    uint64_t materials; ///< A hash of their handles.
} BrushRecord;

typedef BASE_ARRAY(BrushRecord *) BrushRecords;

typedef struct BrushVertex {
    vec3s position, normal;
    vec2s uv;
} BrushVertex;

/// Triangles of one surface. Their indices count from its first vertex.
typedef struct BrushRun {
    uint32_t surface;
    uint32_t first_vertex, vertex_count, first_index, index_count;
} BrushRun;

/// What shows of one brush in one cell.
typedef struct BrushPatch {
    uint64_t stamp; ///< Of the brush and its neighbours.
    OrrEntity brush;
    BASE_ARRAY(BrushVertex) vertices;
    IndexArray indices;
    BASE_ARRAY(BrushRun) runs;
} BrushPatch;

typedef struct BrushCell {
    BrushGroup *group;
    SceneBrushCell place;
    BrushRecords members; ///< Those whose boxes touch it.
    OrrEntity node;
    bool is_dirty;
    bool has_new_materials;
    /// Patches are made only when they are needed. This contains the brushes that have come or gone
    /// since they last were.
    BrushBox changed;
    BASE_ARRAY(BrushPatch) patches;
} BrushCell;

struct BrushGroup {
    OrrEntity parent, holder;
    Map cells;                 ///< BrushCell *, by place.
    BrushRecords intersectors; ///< They matter to every cell.
};

typedef struct BrushState {
    Level *level;
    OrrWorld *world;
    /// These are made with the first brush, so that a world with none pays nothing.
    WorldWatch *moves, *materials;
    BrushCarver *carver;

    Map records; ///< BrushRecord *, by entity index.
    Map groups;  ///< BrushGroup *, by the parent's key.
    Map homes;   ///< By the index of a holder or a cell's node: the key of its group's parent.
    Map places;  ///< By the index of a cell's node: the key of its place.
    BASE_ARRAY(BrushCell *) dirty;
    BrushRecords ordered; ///< The brushes that matter to the cell in hand.
    OrrEntity grid;
    BrushCounts counts;
} BrushState;

static inline void *brush_pointer(uint64_t value) {
    return (void *)(uintptr_t)value; // NOLINT(performance-no-int-to-ptr)
}

static inline void *brush_lookup(const Map *map, uint64_t key) {
    const uint64_t *found = key ? base_map_find(map, key) : NULL;
    return found ? brush_pointer(*found) : NULL;
}

/// Loops with `item` at each pointer in a map, which must not change meanwhile.
#define BRUSH_EACH(Type, item, map)                                                                \
    for (size_t item##_at = 0; item##_at < (map)->capacity; item##_at++)                           \
        for (__typeof__(Type) *(item) = (map)->entries[item##_at].key                              \
                                            ? brush_pointer((map)->entries[item##_at].value)       \
                                            : NULL;                                                \
             (item); (item) = NULL)

// patches.c

BrushBox brush_cell_box(const BrushCell *cell);
/// Fills `ordered`, and returns the cell's stamp.
uint64_t brush_cell_order(BrushState *state, BrushCell *cell);
/// Follows brush_cell_order. Carves only the brushes whose surroundings have changed.
void brush_cell_carve(BrushState *state, BrushCell *cell);
void brush_cell_free_patches(BrushCell *cell);

// meshes.c

/// Whether the cell's node has the models that go with the stamp.
bool brush_cell_is_current(const BrushState *state, const BrushCell *cell, uint64_t stamp);
bool brush_cell_has_surface(const BrushCell *cell);
/// Gives the node the models that the patches make.
void brush_cell_write(BrushState *state, const BrushCell *cell, uint64_t stamp);

// grid.c

/// Makes it, if the world has none.
OrrEntity brush_grid_material(BrushState *state);
