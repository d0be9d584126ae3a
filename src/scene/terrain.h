/// A terrain is a node whose children are square tiles of samples. A tile holds all that it takes
/// to draw it or collide with it, so an edit, its undo step and its upload cost only its tiles.
///
/// Sample (x, z) lies at (x, z) * spacing in the terrain's space, whose middle is sample (0, 0).
#pragma once

#include "scene/bounds.h"
#include "scene/level.h"

enum {
    SCENE_TERRAIN_LAYERS = 4,
    SCENE_TILE_CELLS = 64,                  ///< Along a side.
    SCENE_TILE_SIDE = SCENE_TILE_CELLS + 1, ///< Neighbours both hold the samples between them,
    SCENE_TILE_SPAN = SCENE_TILE_SIDE + 2,  ///< and heights go one further, for normals.
    SCENE_TILE_HEIGHTS = SCENE_TILE_SPAN * SCENE_TILE_SPAN,
    SCENE_TILE_SAMPLES = SCENE_TILE_SIDE * SCENE_TILE_SIDE,
    SCENE_TILE_HOLE_WORDS = SCENE_TILE_CELLS * SCENE_TILE_CELLS / 32,
    SCENE_TILE_LEVELS = 4,

    /// Heights are whole numbers, so that every tile that holds a sample works it out alike.
    SCENE_HEIGHT_STEPS = 1024, ///< To a metre.
    SCENE_HEIGHT_LIMIT = 16000 * SCENE_HEIGHT_STEPS,
    SCENE_FIRST_LAYER_ONLY = 0xff,
};

/// The grey of a layer that has no material.
#define SCENE_BARE_GROUND 0.3f

typedef struct SceneTerrain {
    OrrEntity layers[SCENE_TERRAIN_LAYERS]; ///< Materials.
    float repeats[SCENE_TERRAIN_LAYERS];    ///< The metres that each one's maps cover.
    float spacing;
    uint32_t columns;
    OrrBlob *tiles; ///< OrrEntity, row by row.
} SceneTerrain;

/// Its lists go row by row, along +X and then +Z.
typedef struct SceneTile {
    int32_t x, z; ///< Of its first sample.
    float spacing;
    int32_t low, high; ///< Of `heights`: see scene_tile_measure.
    OrrBlob *heights;  ///< int32_t, from one sample before the first.
    OrrBlob *weights;  ///< uint32_t: a byte for each layer, which total 255. Empty is the first.
    OrrBlob *holes;    ///< uint32_t: a bit for each cell. Empty is none.
} SceneTile;

// terrain.c

/// A part of scene_level_register.
void scene_terrain_register(OrrRegistry *registry);

/// A terrain's tiles by their places. Valid until its component changes.
typedef struct SceneGround {
    const OrrWorld *world;
    const OrrEntity *tiles;
    int columns, rows; ///< Zero if the node is no terrain.
    int x, z;          ///< Of the first sample.
    float spacing;
} SceneGround;

SceneGround scene_ground(const OrrWorld *world, OrrEntity terrain);
/// NULL outside the terrain, and where a tile has been deleted.
const SceneTile *scene_ground_tile(const SceneGround *ground, int column, int row);
/// The tile that a point of the terrain's space is over, or none.
OrrEntity scene_ground_tile_at(const SceneGround *ground, vec2s point);
/// The first point of the ground that a ray meets, in the terrain's space. Holes count as ground.
bool scene_ground_cast(const SceneGround *ground, vec3s origin, vec3s direction, vec3s *hit);

// tile.c. In a tile, `i` counts along X and `j` along Z.

/// NULL unless the node has a tile whose lists are of the right lengths.
const SceneTile *scene_tile(const OrrWorld *world, OrrEntity node);
bool scene_tile_is_sound(const SceneTile *tile);
void scene_tile_measure(SceneTile *tile);
SceneBounds scene_tile_bounds(const SceneTile *tile);

/// Where sample (i, j) is in `heights`. Each may be from -1 to SCENE_TILE_SIDE.
static inline int scene_tile_index(int i, int j) {
    return (j + 1) * SCENE_TILE_SPAN + i + 1;
}

vec3s scene_tile_position(const SceneTile *tile, int i, int j);
vec3s scene_tile_normal(const SceneTile *tile, int i, int j);
uint32_t scene_tile_weights(const SceneTile *tile, int i, int j);
bool scene_tile_is_hole(const SceneTile *tile, int i, int j);

typedef struct SceneSpot {
    float height;
    vec3s normal;
    bool is_hole;
} SceneSpot;

/// The ground at a point of the terrain's space, or at the nearest one of the tile.
SceneSpot scene_tile_spot(const SceneTile *tile, vec2s point);

typedef void SceneTakeTriangle(void *user, const vec3s corners[3]);
/// Gives the two triangles of a cell, whether or not it is a hole.
void scene_tile_cell(const SceneTile *tile, int i, int j, SceneTakeTriangle *take, void *user);
/// Gives at least the triangles that reach into a box.
void scene_tile_triangles(const SceneTile *tile, SceneBounds box, SceneTakeTriangle *take,
                          void *user);

/// How many cells a triangle spans at that level of detail.
int scene_tile_step(int level);
/// Appends a level's triangles, as indices of j * SCENE_TILE_SIDE + i. Every level keeps every
/// sample of the border, so neighbours meet exactly whatever their levels. `holed` may be NULL,
/// and otherwise has its holes left out of level zero.
void scene_tile_list_level(int level, const SceneTile *holed, IndexArray *indices);
/// About how far a level strays from the heights, in metres.
float scene_tile_level_error(const SceneTile *tile, int level);
