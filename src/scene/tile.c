/// The shape of one tile of a terrain. A cell's diagonal runs from (i, j) to (i + 1, j + 1).
#include "base/math.h"
#include "scene/terrain.h"

enum { FARTHEST_SAMPLE = 1 << 20 };

static bool is_list_of(const OrrBlob *list, size_t words) {
    return orr_blob_size(list) == words * sizeof(uint32_t);
}

bool scene_tile_is_sound(const SceneTile *tile) {
    return is_list_of(tile->heights, SCENE_TILE_HEIGHTS) &&
           (!tile->weights || is_list_of(tile->weights, SCENE_TILE_SAMPLES)) &&
           (!tile->holes || is_list_of(tile->holes, SCENE_TILE_HOLE_WORDS)) &&
           tile->spacing >= 1e-4f && tile->spacing <= 1e5f && tile->x > -FARTHEST_SAMPLE &&
           tile->x < FARTHEST_SAMPLE && tile->z > -FARTHEST_SAMPLE && tile->z < FARTHEST_SAMPLE;
}

const SceneTile *scene_tile(const OrrWorld *world, OrrEntity node) {
    const SceneTile *tile = orr_entity_get(world, node, SCENE_TILE);
    return tile && scene_tile_is_sound(tile) ? tile : NULL;
}

void scene_tile_measure(SceneTile *tile) {
    const int32_t *heights = orr_blob_data(tile->heights);
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (size_t i = 0; i < SCENE_TILE_HEIGHTS; i++) {
        low = BASE_MIN(low, heights[i]);
        high = BASE_MAX(high, heights[i]);
    }
    tile->low = low;
    tile->high = high;
}

static vec3s place(const SceneTile *tile, int i, int j, int32_t height) {
    return (vec3s){{(float)(tile->x + i) * tile->spacing, (float)height / SCENE_HEIGHT_STEPS,
                    (float)(tile->z + j) * tile->spacing}};
}

SceneBounds scene_tile_bounds(const SceneTile *tile) {
    return (SceneBounds){place(tile, 0, 0, tile->low),
                         place(tile, SCENE_TILE_CELLS, SCENE_TILE_CELLS, tile->high)};
}

vec3s scene_tile_position(const SceneTile *tile, int i, int j) {
    const int32_t *heights = orr_blob_data(tile->heights);
    return place(tile, i, j, heights[scene_tile_index(i, j)]);
}

vec3s scene_tile_normal(const SceneTile *tile, int i, int j) {
    return glms_vec3_normalize(
        (vec3s){{scene_tile_position(tile, i - 1, j).y - scene_tile_position(tile, i + 1, j).y,
                 2 * tile->spacing,
                 scene_tile_position(tile, i, j - 1).y - scene_tile_position(tile, i, j + 1).y}});
}

uint32_t scene_tile_weights(const SceneTile *tile, int i, int j) {
    return tile->weights ? ((const uint32_t *)orr_blob_data(tile->weights))[j * SCENE_TILE_SIDE + i]
                         : SCENE_FIRST_LAYER_ONLY;
}

bool scene_tile_is_hole(const SceneTile *tile, int i, int j) {
    int cell = j * SCENE_TILE_CELLS + i;
    return tile->holes &&
           ((const uint32_t *)orr_blob_data(tile->holes))[cell / 32] >> cell % 32 & 1;
}

/// A coordinate of the terrain's space in cells from the tile's first sample, kept within it.
static float in_cells(float metres, float spacing, int first) {
    return fminf(fmaxf(metres / spacing - (float)first, 0), SCENE_TILE_CELLS);
}

static int cell_at(float cells) {
    return BASE_MIN((int)cells, SCENE_TILE_CELLS - 1);
}

SceneSpot scene_tile_spot(const SceneTile *tile, vec2s point) {
    float u = in_cells(point.x, tile->spacing, tile->x);
    float v = in_cells(point.y, tile->spacing, tile->z);
    int i = cell_at(u), j = cell_at(v);
    u -= (float)i;
    v -= (float)j;
    float first = scene_tile_position(tile, i, j).y;
    float last = scene_tile_position(tile, i + 1, j + 1).y;
    float side = scene_tile_position(tile, i + (u > v), j + (u <= v)).y;
    float along_x = u > v ? side - first : last - side;
    float along_z = u > v ? last - side : side - first;
    return (SceneSpot){first + u * along_x + v * along_z,
                       glms_vec3_normalize((vec3s){{-along_x, tile->spacing, -along_z}}),
                       scene_tile_is_hole(tile, i, j)};
}

void scene_tile_cell(const SceneTile *tile, int i, int j, SceneTakeTriangle *take, void *user) {
    vec3s first = scene_tile_position(tile, i, j), last = scene_tile_position(tile, i + 1, j + 1);
    take(user, (vec3s[]){first, scene_tile_position(tile, i, j + 1), last});
    take(user, (vec3s[]){first, last, scene_tile_position(tile, i + 1, j)});
}

void scene_tile_triangles(const SceneTile *tile, SceneBounds box, SceneTakeTriangle *take,
                          void *user) {
    const int32_t *heights = orr_blob_data(tile->heights);
    int first_i = cell_at(in_cells(box.min.x, tile->spacing, tile->x));
    int last_i = cell_at(in_cells(box.max.x, tile->spacing, tile->x));
    int last_j = cell_at(in_cells(box.max.z, tile->spacing, tile->z));
    for (int j = cell_at(in_cells(box.min.z, tile->spacing, tile->z)); j <= last_j; j++) {
        for (int i = first_i; i <= last_i; i++) {
            const int32_t *near = &heights[scene_tile_index(i, j)], *far = near + SCENE_TILE_SPAN;
            int32_t low = BASE_MIN(BASE_MIN(near[0], near[1]), BASE_MIN(far[0], far[1]));
            int32_t high = BASE_MAX(BASE_MAX(near[0], near[1]), BASE_MAX(far[0], far[1]));
            if ((float)low <= box.max.y * SCENE_HEIGHT_STEPS &&
                (float)high >= box.min.y * SCENE_HEIGHT_STEPS && !scene_tile_is_hole(tile, i, j)) {
                scene_tile_cell(tile, i, j, take, user);
            }
        }
    }
}

int scene_tile_step(int level) {
    static const int steps[SCENE_TILE_LEVELS] = {1, 2, 4, 16};
    return steps[level];
}

/// Appends a corner, after that many quarter turns about the tile's middle.
static void add_corner(IndexArray *indices, int turns, int i, int j) {
    for (; turns > 0; turns--) {
        int old_i = i;
        i = SCENE_TILE_CELLS - j;
        j = old_i;
    }
    base_array_push(indices, (uint32_t)(j * SCENE_TILE_SIDE + i));
}

/// Fans from the coarse samples that are one step in, to all the samples of one side.
static void add_side(IndexArray *indices, int turns, int step) {
    for (int i = 0, inner = step; i < SCENE_TILE_CELLS; i++) {
        if (i == inner + step / 2 && inner < SCENE_TILE_CELLS - step) {
            add_corner(indices, turns, i, 0);
            add_corner(indices, turns, inner, step);
            inner += step;
            add_corner(indices, turns, inner, step);
        }
        add_corner(indices, turns, i, 0);
        add_corner(indices, turns, inner, step);
        add_corner(indices, turns, i + 1, 0);
    }
}

void scene_tile_list_level(int level, const SceneTile *holed, IndexArray *indices) {
    static const int corners[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    int step = scene_tile_step(level), border = level ? step : 0;
    for (int j = border; j < SCENE_TILE_CELLS - border; j += step) {
        for (int i = border; i < SCENE_TILE_CELLS - border; i += step) {
            bool is_hole = !level && holed && scene_tile_is_hole(holed, i, j);
            for (size_t k = 0; !is_hole && k < ORR_COUNT(corners); k++) {
                add_corner(indices, 0, i + corners[k][0] * step, j + corners[k][1] * step);
            }
        }
    }
    for (int turns = 0; level && turns < 4; turns++) {
        add_side(indices, turns, step);
    }
}

float scene_tile_level_error(const SceneTile *tile, int level) {
    const int32_t *heights = orr_blob_data(tile->heights);
    int step = scene_tile_step(level);
    int64_t worst = 0; // In steps of height, times `step`.
    for (int top = 0; top < SCENE_TILE_CELLS; top += step) {
        for (int left = 0; left < SCENE_TILE_CELLS; left += step) {
            int64_t first = heights[scene_tile_index(left, top)];
            int64_t right = heights[scene_tile_index(left + step, top)];
            int64_t below = heights[scene_tile_index(left, top + step)];
            int64_t last = heights[scene_tile_index(left + step, top + step)];
            for (int v = 0; v < step; v++) {
                const int32_t *row = &heights[scene_tile_index(left, top + v)];
                for (int u = 0; u < step; u++) {
                    int64_t rise = u > v ? u * (right - first) + v * (last - right)
                                         : v * (below - first) + u * (last - below);
                    int64_t error = (row[u] - first) * step - rise;
                    worst = BASE_MAX(worst, error < 0 ? -error : error);
                }
            }
        }
    }
    return (float)worst / (float)(step * SCENE_HEIGHT_STEPS);
}
