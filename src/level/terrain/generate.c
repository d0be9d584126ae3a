#include "base/blob.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/limits.h"
#include "base/math.h"
#include "level/terrain/terrain.h"
#include "scene/library.h"
#include "scene/physics.h"

#include <stdio.h>

enum { DEFAULT_SAMPLES = 257, MOST_OCTAVES = 8 };

/// The second layer starts and ends coming in at these slopes, as rise over run.
#define GENTLE 0.55f
#define STEEP 0.85f

typedef struct Generator {
    LevelTerrainDesc desc;
    int columns, rows;
    float spacing;
    float base; ///< Of the noise: it is zero at the middle, so the node stands on its own ground.
    SceneTile *tiles;
} Generator;

static float slope_from(uint64_t seed, int corner_x, int corner_z, float x, float z) {
    uint64_t bits = base_hash_mix(seed + ((uint64_t)(uint32_t)corner_z << 32 | (uint32_t)corner_x));
    return ((float)(int16_t)bits * x + (float)(int16_t)(bits >> 16) * z) / INT16_MAX;
}

/// Gradient noise, from about -0.5 to 0.5.
static float noise(uint64_t seed, float x, float z) {
    int i = (int)floorf(x), j = (int)floorf(z);
    x -= (float)i;
    z -= (float)j;
    float u = x * x * x * (x * (x * 6 - 15) + 10), v = z * z * z * (z * (z * 6 - 15) + 10);
    return glm_lerp(glm_lerp(slope_from(seed, i, j, x, z), slope_from(seed, i + 1, j, x - 1, z), u),
                    glm_lerp(slope_from(seed, i, j + 1, x, z - 1),
                             slope_from(seed, i + 1, j + 1, x - 1, z - 1), u),
                    v);
}

/// High ground is rougher than low. Each octave is turned, which hides their grids.
static float hills(const Generator *generator, int x, int z) {
    float wavelength = (float)(generator->columns * SCENE_TILE_CELLS) / 3;
    float u = (float)x / wavelength + 0.37f, v = (float)z / wavelength + 0.61f;
    float sum = 0, weight = 1, roughness = 1;
    uint64_t state = generator->desc.seed;
    for (int octave = 0; octave < MOST_OCTAVES && wavelength > 3; octave++) {
        sum += weight * roughness * noise(base_random(&state), u, v);
        roughness = octave ? roughness : glm_clamp(0.8f + 1.5f * sum, 0.3f, 1.3f);
        float turned = 1.6f * u - 1.2f * v;
        v = 1.2f * u + 1.6f * v;
        u = turned;
        weight *= 0.4f;
        wavelength /= 2;
    }
    return sum;
}

static float texel(const AssetImage *image, uint32_t x, uint32_t y) {
    size_t at =
        ((size_t)BASE_MIN(y, image->height - 1) * image->width + BASE_MIN(x, image->width - 1)) * 4;
    return image->radiance  ? image->radiance[at]
           : image->precise ? (float)image->precise[at] / UINT16_MAX
                            : (float)image->pixels[at] / UINT8_MAX;
}

/// Where a sample falls among pixels. The corners of both meet.
static double among(int sample, int tiles, uint32_t pixels) {
    int cells = tiles * SCENE_TILE_CELLS, from_edge = BASE_CLAMP(sample + cells / 2, 0, cells);
    return (double)from_edge * (pixels - 1) / cells;
}

static float brightness(const Generator *generator, int x, int z) {
    const AssetImage *image = generator->desc.heightmap;
    double u = among(x, generator->columns, image->width);
    double v = among(z, generator->rows, image->height);
    uint32_t i = (uint32_t)u, j = (uint32_t)v;
    return glm_lerp(glm_lerp(texel(image, i, j), texel(image, i + 1, j), (float)(u - i)),
                    glm_lerp(texel(image, i, j + 1), texel(image, i + 1, j + 1), (float)(u - i)),
                    (float)(v - j));
}

static int32_t height_at(const Generator *generator, int x, int z) {
    const LevelTerrainDesc *desc = &generator->desc;
    float share = desc->heightmap ? brightness(generator, x, z)
                  : desc->is_flat ? 0
                                  : hills(generator, x, z) - generator->base;
    float steps = share * desc->height * SCENE_HEIGHT_STEPS;
    return (int32_t)lrintf(fminf(fmaxf(steps, -SCENE_HEIGHT_LIMIT), SCENE_HEIGHT_LIMIT));
}

static OrrBlob *paint_slopes(const SceneTile *tile) {
    const int32_t *heights = orr_blob_data(tile->heights);
    uint32_t weights[SCENE_TILE_SAMPLES], any = 0;
    for (int j = 0; j < SCENE_TILE_SIDE; j++) {
        for (int i = 0; i < SCENE_TILE_SIDE; i++) {
            const int32_t *at = &heights[scene_tile_index(i, j)];
            vec2s rise = {
                {(float)(at[1] - at[-1]), (float)(at[SCENE_TILE_SPAN] - at[-SCENE_TILE_SPAN])}};
            float slope = glms_vec2_norm(rise) / (2 * tile->spacing * SCENE_HEIGHT_STEPS);
            uint32_t rock = (uint32_t)(glm_smoothstep(GENTLE, STEEP, slope) * 255);
            weights[j * SCENE_TILE_SIDE + i] = rock << 8 | (255 - rock);
            any |= rock;
        }
    }
    return any ? orr_blob_create(weights, sizeof weights) : NULL;
}

static void make_tiles(void *user, size_t begin, size_t end) {
    const Generator *generator = user;
    for (int index = (int)begin; index < (int)end; index++) {
        SceneTile *tile = &generator->tiles[index];
        tile->x = (2 * (index % generator->columns) - generator->columns) * SCENE_TILE_CELLS / 2;
        tile->z = (2 * (index / generator->columns) - generator->rows) * SCENE_TILE_CELLS / 2;
        tile->spacing = generator->spacing;
        int32_t heights[SCENE_TILE_HEIGHTS];
        for (int j = -1; j <= SCENE_TILE_SIDE; j++) {
            for (int i = -1; i <= SCENE_TILE_SIDE; i++) {
                heights[scene_tile_index(i, j)] = height_at(generator, tile->x + i, tile->z + j);
            }
        }
        tile->heights = orr_blob_create(heights, sizeof heights);
        tile->weights = paint_slopes(tile);
        scene_tile_measure(tile);
    }
}

static int tiles_for(double cells) {
    return (int)fmax(round(cells / SCENE_TILE_CELLS), 1);
}

static bool plan(Generator *generator, OrrError *error) {
    LevelTerrainDesc *desc = &generator->desc;
    const AssetImage *image = desc->heightmap;
    uint32_t longer = image ? BASE_MAX(image->width, image->height) : DEFAULT_SAMPLES;
    if (desc->samples > LIMIT_TERRAIN_SAMPLES) {
        return orr_fail(error, "a terrain has at most %d samples a side, not %u",
                        LIMIT_TERRAIN_SAMPLES, desc->samples);
    }
    int tiles = tiles_for(desc->samples ? desc->samples : BASE_MIN(longer, LIMIT_TERRAIN_SAMPLES));
    float cells = (float)(tiles * SCENE_TILE_CELLS);
    generator->columns = image ? tiles_for((double)cells * image->width / longer) : tiles;
    generator->rows = image ? tiles_for((double)cells * image->height / longer) : tiles;
    desc->size = desc->size != 0 ? desc->size : cells;
    generator->spacing = desc->size / cells;
    if (!(desc->size >= 1 && desc->size <= 1e5f)) {
        return orr_fail(error, "a terrain's size is from 1 m to 100 km, not %g", desc->size);
    }
    desc->height = desc->height != 0 ? desc->height : desc->size / 8;
    if (!(fabsf(desc->height) * SCENE_HEIGHT_STEPS <= SCENE_HEIGHT_LIMIT)) {
        return orr_fail(error, "a terrain's height is at most %d m, not %g",
                        SCENE_HEIGHT_LIMIT / SCENE_HEIGHT_STEPS, desc->height);
    }
    generator->base = hills(generator, 0, 0);
    return true;
}

bool level_terrain_generate(OrrWorld *world, OrrEntity node, const LevelTerrainDesc *desc,
                            const OrrEntity layers[SCENE_TERRAIN_LAYERS], OrrError *error) {
    Generator generator = {*desc};
    if (!plan(&generator, error)) {
        return false;
    }
    int count = generator.columns * generator.rows;
    generator.tiles = base_alloc(MEMORY_GENERAL, (size_t)count * sizeof(SceneTile));
    base_jobs_for(world_jobs(world), (size_t)count, 4, make_tiles, &generator);

    EntityArray tiles = {0};
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "tile_%d_%d", i % generator.columns, i / generator.columns);
        base_array_push(&tiles, scene_create_node(world, node, name));
        orr_entity_set(world, base_array_last(&tiles), SCENE_TILE, &generator.tiles[i]);
        orr_blob_release(generator.tiles[i].heights);
        orr_blob_release(generator.tiles[i].weights);
    }
    SceneTerrain terrain =
        *(const SceneTerrain *)orr_registry_get(orr_world_registry(world), SCENE_TERRAIN)->defaults;
    for (size_t i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        terrain.layers[i] = layers[i];
    }
    terrain.spacing = generator.spacing;
    terrain.columns = (uint32_t)generator.columns;
    terrain.tiles = orr_blob_create(tiles.items, tiles.count * sizeof(OrrEntity));
    orr_entity_set(world, node, SCENE_TERRAIN, &terrain);
    orr_entity_set(world, node, SCENE_COLLIDER, NULL);
    orr_blob_release(terrain.tiles);
    base_array_free(&tiles);
    base_free(generator.tiles);
    return true;
}
