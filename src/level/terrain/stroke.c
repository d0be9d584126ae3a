/// A sample's new value depends only on where it is and on the old ground. So each tile is worked
/// out by itself, and those that share a sample still agree on it.
#include "base/blob.h"
#include "base/jobs.h"
#include "base/math.h"
#include "level/terrain/terrain.h"
#include "world/field.h"

#include <string.h>

/// Smoothing takes the mean of the samples that are at most this many away.
enum { WIDEST_BLUR = 8, BLUR_SPAN = SCENE_TILE_SPAN + 2 * WIDEST_BLUR + 1 };

bool level_stroke_check(const LevelStroke *stroke, OrrError *error) {
    const float far = 1e6f;
    if (stroke->tool >= LEVEL_TERRAIN_TOOL_COUNT || !stroke->point_count ||
        stroke->point_count > ORR_COUNT(stroke->points)) {
        return orr_fail(error, "a stroke has a tool, and from 1 to %zu points",
                        ORR_COUNT(stroke->points));
    }
    for (uint32_t i = 0; i < stroke->point_count; i++) {
        if (!(glms_vec2_norm(stroke->points[i]) <= far)) {
            return orr_fail(error, "point %u is over 1,000 km from the terrain", i + 1);
        }
    }
    if (!(stroke->radius > 0 && stroke->radius <= far)) {
        return orr_fail(error, "the radius must be above 0 and within 1,000 km, not %g",
                        stroke->radius);
    }
    if (!(fabsf(stroke->amount) <= far && fabsf(stroke->height) <= far)) {
        return orr_fail(error, "a height must be within 1,000 km");
    }
    if (stroke->tool >= LEVEL_TERRAIN_SMOOTH && stroke->tool <= LEVEL_TERRAIN_PAINT &&
        (stroke->amount < 0 || stroke->amount > 1)) {
        return orr_fail(error, "the strength is from 0 to 1, not %g", stroke->amount);
    }
    if (stroke->tool == LEVEL_TERRAIN_SCATTER && stroke->amount < 0.01f) {
        return orr_fail(error, "the spacing is at least 0.01 m, not %g", stroke->amount);
    }
    return stroke->layer < SCENE_TERRAIN_LAYERS ||
           orr_fail(error, "the layers are 1 to %d", SCENE_TERRAIN_LAYERS);
}

float level_stroke_distance(const LevelStroke *stroke, vec2s point) {
    float least = glms_vec2_distance2(point, stroke->points[0]);
    for (uint32_t i = 1; i < stroke->point_count; i++) {
        vec2s line = glms_vec2_sub(stroke->points[i], stroke->points[i - 1]);
        vec2s offset = glms_vec2_sub(point, stroke->points[i - 1]);
        float along = glms_vec2_dot(offset, line) / fmaxf(glms_vec2_norm2(line), 1e-12f);
        least =
            fminf(least, glms_vec2_distance2(offset, glms_vec2_scale(line, glm_clamp_zo(along))));
    }
    return sqrtf(least);
}

void level_stroke_bounds(const LevelStroke *stroke, vec2s *low, vec2s *high) {
    *low = *high = stroke->points[0];
    for (uint32_t i = 1; i < stroke->point_count; i++) {
        *low = glms_vec2_minv(*low, stroke->points[i]);
        *high = glms_vec2_maxv(*high, stroke->points[i]);
    }
}

static int tile_near(float metres, const SceneGround *ground, int first, int count) {
    float tiles = (metres / ground->spacing - (float)first) / SCENE_TILE_CELLS;
    return (int)glm_clamp(tiles, 0, (float)count - 1);
}

void level_stroke_find_tiles(const LevelStroke *stroke, const SceneGround *ground,
                             EntityArray *tiles) {
    vec2s low, high;
    level_stroke_bounds(stroke, &low, &high);
    float margin = stroke->radius + 2 * ground->spacing;
    float reach = margin + SCENE_TILE_SPAN * GLM_SQRT1_2f * ground->spacing;
    int left = tile_near(low.x - margin, ground, ground->x, ground->columns);
    int right = tile_near(high.x + margin, ground, ground->x, ground->columns);
    int top = tile_near(low.y - margin, ground, ground->z, ground->rows);
    int bottom = tile_near(high.y + margin, ground, ground->z, ground->rows);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const SceneTile *tile = scene_ground_tile(ground, column, row);
            if (!tile) {
                continue;
            }
            vec3s middle = scene_tile_position(tile, SCENE_TILE_CELLS / 2, SCENE_TILE_CELLS / 2);
            if (level_stroke_distance(stroke, (vec2s){{middle.x, middle.z}}) <= reach) {
                base_array_push(tiles, ground->tiles[row * ground->columns + column]);
            }
        }
    }
}

/// From 1 on the line to 0 at the rim. Paint and flattening have a core of full strength.
static float weight_at(const LevelStroke *stroke, const SceneTile *tile, int i, int j) {
    vec2s point = {{(float)(tile->x + i) * tile->spacing, (float)(tile->z + j) * tile->spacing}};
    float core = stroke->tool == LEVEL_TERRAIN_RAISE ? 0 : 0.5f;
    return 1 - glm_smoothstep(core, 1, level_stroke_distance(stroke, point) / stroke->radius);
}

/// For the samples round a tile: the sum and the count of all that are above and left of each.
typedef struct Blur {
    int64_t sums[BLUR_SPAN][BLUR_SPAN];
    int32_t counts[BLUR_SPAN][BLUR_SPAN];
} Blur;

enum { BLUR_OFFSET = WIDEST_BLUR + 2 };

static void gather(Blur *blur, const SceneTile *tile, const SceneTile *other) {
    const int32_t *heights = orr_blob_data(other->heights);
    int x = other->x - tile->x + BLUR_OFFSET, z = other->z - tile->z + BLUR_OFFSET;
    for (int j = BASE_MAX(-1, 1 - z); j <= SCENE_TILE_SIDE && z + j < BLUR_SPAN; j++) {
        for (int i = BASE_MAX(-1, 1 - x); i <= SCENE_TILE_SIDE && x + i < BLUR_SPAN; i++) {
            blur->sums[z + j][x + i] = heights[scene_tile_index(i, j)];
            blur->counts[z + j][x + i] = 1;
        }
    }
}

static Blur *create_blur(const SceneGround *ground, const SceneTile *tile) {
    Blur *blur = BASE_NEW(MEMORY_GENERAL, Blur);
    int column = (tile->x - ground->x) / SCENE_TILE_CELLS;
    int row = (tile->z - ground->z) / SCENE_TILE_CELLS;
    for (int k = 0; k < 9; k++) {
        const SceneTile *other = scene_ground_tile(ground, column + k % 3 - 1, row + k / 3 - 1);
        if (other) {
            gather(blur, tile, other);
        }
    }
    for (int j = 1; j < BLUR_SPAN; j++) {
        for (int i = 1; i < BLUR_SPAN; i++) {
            blur->sums[j][i] +=
                blur->sums[j][i - 1] + blur->sums[j - 1][i] - blur->sums[j - 1][i - 1];
            blur->counts[j][i] +=
                blur->counts[j][i - 1] + blur->counts[j - 1][i] - blur->counts[j - 1][i - 1];
        }
    }
    return blur;
}

static double mean_round(const Blur *blur, int i, int j, int reach) {
    int left = i + BLUR_OFFSET - reach - 1, right = i + BLUR_OFFSET + reach;
    int top = j + BLUR_OFFSET - reach - 1, bottom = j + BLUR_OFFSET + reach;
    int64_t sum = blur->sums[bottom][right] - blur->sums[bottom][left] - blur->sums[top][right] +
                  blur->sums[top][left];
    int32_t count = blur->counts[bottom][right] - blur->counts[bottom][left] -
                    blur->counts[top][right] + blur->counts[top][left];
    return (double)sum / count;
}

/// Swaps a list for those words, unless they are the same.
static void replace(OrrBlob **list, const void *words, size_t size) {
    if (size != orr_blob_size(*list) || (size && memcmp(words, orr_blob_data(*list), size) != 0)) {
        orr_blob_release(*list);
        *list = size ? orr_blob_create(words, size) : NULL;
    }
}

static void sculpt(const LevelStroke *stroke, const SceneGround *ground, SceneTile *tile) {
    int32_t heights[SCENE_TILE_HEIGHTS];
    memcpy(heights, orr_blob_data(tile->heights), sizeof heights);
    Blur *blur = stroke->tool == LEVEL_TERRAIN_SMOOTH ? create_blur(ground, tile) : NULL;
    int reach = (int)glm_clamp(stroke->radius / ground->spacing / 6, 1, WIDEST_BLUR);
    for (int j = -1; j <= SCENE_TILE_SIDE; j++) {
        for (int i = -1; i <= SCENE_TILE_SIDE; i++) {
            double share = weight_at(stroke, tile, i, j) * stroke->amount;
            if (share == 0) {
                continue;
            }
            int32_t *height = &heights[scene_tile_index(i, j)];
            double change = blur ? mean_round(blur, i, j, reach) - *height
                            : stroke->tool == LEVEL_TERRAIN_FLATTEN
                                ? (double)stroke->height * SCENE_HEIGHT_STEPS - *height
                                : SCENE_HEIGHT_STEPS;
            double result = *height + change * share;
            *height = (int32_t)lrint(BASE_CLAMP(result, -SCENE_HEIGHT_LIMIT, SCENE_HEIGHT_LIMIT));
        }
    }
    base_free(blur);
    replace(&tile->heights, heights, sizeof heights);
    scene_tile_measure(tile);
}

/// The other layers each give up a share, rounded up so that the faintest brush gets there.
static uint32_t repaint(uint32_t weights, uint32_t layer, float share) {
    uint32_t result = 0, rest = 255;
    for (uint32_t each = 0; each < SCENE_TERRAIN_LAYERS; each++) {
        uint32_t kept = (uint32_t)((float)(weights >> 8 * each & 0xff) * (1 - share));
        kept = each == layer ? 0 : BASE_MIN(kept, rest);
        result |= kept << 8 * each;
        rest -= kept;
    }
    return result | rest << 8 * layer;
}

static void paint(const LevelStroke *stroke, SceneTile *tile) {
    uint32_t weights[SCENE_TILE_SAMPLES], others = 0;
    for (int j = 0; j < SCENE_TILE_SIDE; j++) {
        for (int i = 0; i < SCENE_TILE_SIDE; i++) {
            float share = weight_at(stroke, tile, i, j) * stroke->amount;
            uint32_t old = scene_tile_weights(tile, i, j);
            uint32_t now = share > 1.0f / 512 ? repaint(old, stroke->layer, share) : old;
            weights[j * SCENE_TILE_SIDE + i] = now;
            others |= now ^ SCENE_FIRST_LAYER_ONLY;
        }
    }
    replace(&tile->weights, weights, others ? sizeof weights : 0);
}

/// It takes the cells whose middles it covers, and is never too small to cover one.
static void cut(const LevelStroke *stroke, SceneTile *tile) {
    uint32_t holes[SCENE_TILE_HOLE_WORDS] = {0};
    float radius = fmaxf(stroke->radius, tile->spacing * GLM_SQRT1_2f);
    bool any = false;
    for (int cell = 0; cell < SCENE_TILE_CELLS * SCENE_TILE_CELLS; cell++) {
        int i = cell % SCENE_TILE_CELLS, j = cell / SCENE_TILE_CELLS;
        vec2s middle = {{((float)(tile->x + i) + 0.5f) * tile->spacing,
                         ((float)(tile->z + j) + 0.5f) * tile->spacing}};
        bool is_hole = level_stroke_distance(stroke, middle) <= radius
                           ? stroke->tool == LEVEL_TERRAIN_CUT
                           : scene_tile_is_hole(tile, i, j);
        holes[cell / 32] |= (uint32_t)is_hole << cell % 32;
        any |= is_hole;
    }
    replace(&tile->holes, holes, any ? sizeof holes : 0);
}

typedef struct Work {
    const LevelStroke *stroke;
    SceneGround ground;
    BASE_ARRAY(SceneTile) tiles; ///< Copies that hold their blobs.
} Work;

static void change_tiles(void *user, size_t begin, size_t end) {
    const Work *work = user;
    for (SceneTile *tile = work->tiles.items + begin; tile < work->tiles.items + end; tile++) {
        switch (work->stroke->tool) {
        case LEVEL_TERRAIN_RAISE:
        case LEVEL_TERRAIN_SMOOTH:
        case LEVEL_TERRAIN_FLATTEN:
            sculpt(work->stroke, &work->ground, tile);
            break;
        case LEVEL_TERRAIN_PAINT:
            paint(work->stroke, tile);
            break;
        case LEVEL_TERRAIN_CUT:
        case LEVEL_TERRAIN_FILL:
            cut(work->stroke, tile);
            break;
        case LEVEL_TERRAIN_SCATTER:
        case LEVEL_TERRAIN_CLEAR:
        case LEVEL_TERRAIN_TOOL_COUNT:
            break;
        }
    }
}

static void carry_children(OrrWorld *world, OrrEntity node, const SceneTile *old,
                           const SceneTile *now) {
    for (OrrEntity child = orr_entity_first_child(world, node); child.index;
         child = orr_entity_next_sibling(world, child)) {
        SceneTransform transform =
            *(const SceneTransform *)orr_entity_get(world, child, SCENE_TRANSFORM);
        vec2s point = {{transform.translation[0], transform.translation[2]}};
        float from = scene_tile_spot(old, point).height, to = scene_tile_spot(now, point).height;
        if (to != from) {
            transform.translation[1] = transform.translation[1] - from + to;
            orr_entity_set(world, child, SCENE_TRANSFORM, &transform);
        }
    }
}

void level_stroke_apply(const LevelStroke *stroke, OrrWorld *world, OrrEntity terrain) {
    const OrrComponentDesc *component = orr_registry_get(orr_world_registry(world), SCENE_TILE);
    Work work = {stroke, scene_ground(world, terrain)};
    EntityArray nodes = {0};
    level_stroke_find_tiles(stroke, &work.ground, &nodes);
    BASE_EACH (node, &nodes) {
        base_array_push(&work.tiles, *scene_tile(world, *node));
        world_value_retain(component, &base_array_last(&work.tiles));
    }
    base_jobs_for(world_jobs(world), nodes.count, 16, change_tiles, &work);
    for (size_t i = 0; i < nodes.count; i++) {
        const SceneTile old = *scene_tile(world, nodes.items[i]), *now = &work.tiles.items[i];
        if (now->heights != old.heights) {
            carry_children(world, nodes.items[i], &old, now);
        }
        if (now->heights != old.heights || now->weights != old.weights || now->holes != old.holes) {
            orr_entity_set(world, nodes.items[i], SCENE_TILE, now);
        }
        world_value_release(component, now);
    }
    base_array_free(&work.tiles);
    base_array_free(&nodes);
}
