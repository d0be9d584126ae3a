/// Making and changing terrain. Points and lengths are metres in the terrain's own space, and a
/// point is (x, z).
#pragma once

#include "asset/image.h"
#include "scene/terrain.h"

// generate.c

/// Zeroed fields take their defaults.
typedef struct LevelTerrainDesc {
    const AssetImage *heightmap; ///< Its first channel, with its top edge towards -Z.
    bool is_flat;                ///< With neither, the ground is hills of noise.
    uint32_t samples; ///< Along the longer side, rounded to whole tiles. The heightmap's, or 257.
    float size;       ///< Of that side. A metre for each cell.
    float height;     ///< From black to white, or from valleys to peaks. An eighth of the size.
    uint32_t seed;
} LevelTerrainDesc;

/// Makes a node a terrain with those layers, and gives it a collider. Steep ground is painted with
/// the second layer. On failure nothing has changed.
bool level_terrain_generate(OrrWorld *world, OrrEntity node, const LevelTerrainDesc *desc,
                            const OrrEntity layers[SCENE_TERRAIN_LAYERS], OrrError *error);

// stroke.c

typedef enum LevelTerrainTool {
    LEVEL_TERRAIN_RAISE, ///< By `amount` metres, which may be negative.
    // For these three, `amount` is how much of the way to go, from 0 to 1.
    LEVEL_TERRAIN_SMOOTH,
    LEVEL_TERRAIN_FLATTEN, ///< To `height`.
    LEVEL_TERRAIN_PAINT,   ///< With `layer`.
    LEVEL_TERRAIN_CUT,
    LEVEL_TERRAIN_FILL,
    LEVEL_TERRAIN_SCATTER, ///< About `amount` metres apart.
    LEVEL_TERRAIN_CLEAR,   ///< Of what was scattered.
    LEVEL_TERRAIN_TOOL_COUNT,
} LevelTerrainTool;

/// A round brush, drawn once along a line of points. It fades out towards its rim.
typedef struct LevelStroke {
    LevelTerrainTool tool;
    float radius, amount, height;
    uint32_t layer;
    uint32_t point_count;
    vec2s points[32];
} LevelStroke;

bool level_stroke_check(const LevelStroke *stroke, OrrError *error);
/// From a point to the line.
float level_stroke_distance(const LevelStroke *stroke, vec2s point);
/// Of the line, without the radius.
void level_stroke_bounds(const LevelStroke *stroke, vec2s *low, vec2s *high);
/// Appends the tiles that it may change.
void level_stroke_find_tiles(const LevelStroke *stroke, const SceneGround *ground,
                             EntityArray *tiles);
/// Changes the heights, weights or holes of the tiles that it reaches. The nodes under a tile
/// rise and fall with its ground.
void level_stroke_apply(const LevelStroke *stroke, OrrWorld *world, OrrEntity terrain);

// scatter.c

typedef struct LevelPlanting {
    OrrEntity tile; ///< To be its parent.
    SceneTransform transform;
} LevelPlanting;

typedef BASE_ARRAY(LevelPlanting) LevelPlantings;

/// Finds the free places under a stroke, turned and sized at random. Going over the same ground
/// again finds the same ones, less those that are taken. Fails if there would be very many.
bool level_scatter_plan(const LevelStroke *stroke, const SceneGround *ground, uint64_t seed,
                        LevelPlantings *plantings, OrrError *error);
/// Appends the nodes that stand on tiles under a stroke.
void level_scatter_find(const LevelStroke *stroke, const SceneGround *ground, EntityArray *nodes);
