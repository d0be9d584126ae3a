/// Places come from a grid over the whole terrain, with one point somewhere in each square.
#include "base/hash.h"
#include "base/math.h"
#include "level/terrain/terrain.h"

enum { MOST_PLANTINGS = 20000, MOST_SQUARES = 1 << 20 };

/// The cosine of 40 degrees: nothing stands on steeper ground.
#define LEAST_UPRIGHT 0.766f
/// As shares of the spacing: how far a point strays from its square's middle, and how near two
/// things may stand.
#define STRAY 0.35f
#define NEAREST 0.29f

static vec2s point_of(const OrrWorld *world, OrrEntity node) {
    const SceneTransform *transform = orr_entity_get(world, node, SCENE_TRANSFORM);
    return (vec2s){{transform->translation[0], transform->translation[2]}};
}

typedef struct Planter {
    const LevelStroke *stroke;
    const SceneGround *ground;
    uint64_t seed;
    LevelPlantings *plantings;
} Planter;

static bool is_taken(const OrrWorld *world, OrrEntity tile, vec2s point, float nearest) {
    for (OrrEntity child = orr_entity_first_child(world, tile); child.index;
         child = orr_entity_next_sibling(world, child)) {
        if (glms_vec2_distance(point_of(world, child), point) < nearest) {
            return true;
        }
    }
    return false;
}

static void try_square(const Planter *planter, OrrEntity tile, int x, int z) {
    const OrrWorld *world = planter->ground->world;
    float spacing = planter->stroke->amount;
    uint64_t random = base_hash_mix(planter->seed + ((uint64_t)(uint32_t)z << 32 | (uint32_t)x));
    vec2s point;
    point.x = ((float)x + base_random_between(&random, 0.5f - STRAY, 0.5f + STRAY)) * spacing;
    point.y = ((float)z + base_random_between(&random, 0.5f - STRAY, 0.5f + STRAY)) * spacing;
    if (level_stroke_distance(planter->stroke, point) > planter->stroke->radius ||
        !orr_entity_equal(scene_ground_tile_at(planter->ground, point), tile)) {
        return;
    }
    SceneSpot spot = scene_tile_spot(scene_tile(world, tile), point);
    if (spot.is_hole || spot.normal.y < LEAST_UPRIGHT ||
        is_taken(world, tile, point, NEAREST * spacing)) {
        return;
    }
    float half_turn = base_random_between(&random, 0, GLM_PIf);
    float scale = base_random_between(&random, 0.8f, 1.2f);
    base_array_push(planter->plantings, (LevelPlanting){tile,
                                                        {{point.x, spot.height, point.y},
                                                         {0, sinf(half_turn), 0, cosf(half_turn)},
                                                         {scale, scale, scale}}});
}

/// Returns false if there are too many to try.
static bool try_tile(const Planter *planter, OrrEntity tile) {
    const LevelStroke *stroke = planter->stroke;
    vec2s low, high;
    level_stroke_bounds(stroke, &low, &high);
    SceneBounds bounds = scene_tile_bounds(scene_tile(planter->ground->world, tile));
    float left = floorf(fmaxf(low.x - stroke->radius, bounds.min.x) / stroke->amount);
    float right = floorf(fminf(high.x + stroke->radius, bounds.max.x) / stroke->amount);
    float top = floorf(fmaxf(low.y - stroke->radius, bounds.min.z) / stroke->amount);
    float bottom = floorf(fminf(high.y + stroke->radius, bounds.max.z) / stroke->amount);
    if (left > right || top > bottom) {
        return true;
    }
    if ((right - left + 1) * (bottom - top + 1) > MOST_SQUARES) {
        return false;
    }
    for (int z = (int)top; z <= (int)bottom; z++) {
        for (int x = (int)left; x <= (int)right; x++) {
            try_square(planter, tile, x, z);
        }
    }
    return planter->plantings->count <= MOST_PLANTINGS;
}

bool level_scatter_plan(const LevelStroke *stroke, const SceneGround *ground, uint64_t seed,
                        LevelPlantings *plantings, OrrError *error) {
    const Planter planter = {stroke, ground, base_hash_mix(seed), plantings};
    EntityArray tiles = {0};
    level_stroke_find_tiles(stroke, ground, &tiles);
    bool fits = true;
    for (size_t i = 0; fits && i < tiles.count; i++) {
        fits = try_tile(&planter, tiles.items[i]);
    }
    base_array_free(&tiles);
    return fits || orr_fail(error, "that would place over %d at once: space them further apart",
                            MOST_PLANTINGS);
}

void level_scatter_find(const LevelStroke *stroke, const SceneGround *ground, EntityArray *nodes) {
    const OrrWorld *world = ground->world;
    EntityArray tiles = {0};
    level_stroke_find_tiles(stroke, ground, &tiles);
    BASE_EACH (tile, &tiles) {
        for (OrrEntity child = orr_entity_first_child(world, *tile); child.index;
             child = orr_entity_next_sibling(world, child)) {
            if (level_stroke_distance(stroke, point_of(world, child)) <= stroke->radius) {
                base_array_push(nodes, child);
            }
        }
    }
    base_array_free(&tiles);
}
