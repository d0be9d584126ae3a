/// Terrain tiles are instances of one flat grid, which the vertex shader lifts. So culling, levels
/// of detail, shadows and picking treat them as they do any mesh. Part of renderer.h.
#pragma once

#include "render/pool.h"
#include "render/surface.h"
#include "render/terrain_data.h"
#include "scene/terrain.h"

/// A buffer of samples for some of one terrain's tiles, which make one batch.
typedef struct RenderPage {
    OrrEntity terrain;
    GpuBuffer samples;
    uint32_t model; ///< Of its tiles that have no holes.
    size_t capacity;
    IndexArray free_places;
} RenderPage;

typedef struct RenderTerrains {
    WorldWatch *watch, *lock_watch;
    Map tiles; ///< By entity index.
    BASE_ARRAY(RenderPage *) pages;
    Range vertices, levels[SCENE_TILE_LEVELS]; ///< The grid, once a tile has needed it.
} RenderTerrains;

// terrain.c

void render_terrains_init(Renderer *renderer);
/// Ahead of the models.
void render_terrains_free(Renderer *renderer);
/// Ahead of the instances. Returns whether any terrain's layers may have changed.
bool render_terrains_update(Renderer *renderer);
/// Sends what has changed of a node that has left its model. If it is a tile that shows, this
/// returns true, and fills in all of its instance but the matrix and the highlight.
bool render_terrains_update_node(Renderer *renderer, OrrEntity node, uint32_t index,
                                 ShaderInstance *instance);
/// After the instances: readies what was sent for drawing.
void render_terrains_ready(Renderer *renderer);

// terrain_surface.c

/// As render_materials_resolve, for the blend of a terrain's layers.
RenderSurface render_terrain_resolve(Renderer *renderer, OrrEntity terrain);
