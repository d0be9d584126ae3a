#include "scene/terrain.h"

#include "base/math.h"
#include "scene/schema.h"

/// Along a side. It keeps every sample's number exact in a float.
enum { MOST_TILES = 1024 };

#define LAYER(number, index)                                                                       \
    {"layer_" #number,                                                                             \
     ORR_ENTITY,                                                                                   \
     offsetof(SceneTerrain, layers[index]),                                                        \
     sizeof(OrrEntity),                                                                            \
     .refers_to = "material",                                                                      \
     .help = "A material to paint with"},                                                          \
    {                                                                                              \
        "repeat_" #number, ORR_F32, offsetof(SceneTerrain, repeats[index]), sizeof(float),         \
            .min = 0.01f, .max = 1e5f, .unit = "m", .help = "The ground that its maps cover"       \
    }

static const OrrField terrain_fields[] = {
    LAYER(1, 0),
    LAYER(2, 1),
    LAYER(3, 2),
    LAYER(4, 3),
    ORR_FIELD(SceneTerrain, spacing, ORR_F32, .hint = ORR_HINT_DATA, .unit = "m",
              .help = "Between samples. Scale the node to resize the terrain"),
    ORR_FIELD(SceneTerrain, columns, ORR_U32, .hint = ORR_HINT_DATA,
              .help = "Tiles along X, of 64 cells each"),
    ORR_FIELD(SceneTerrain, tiles, ORR_ENTITY, .list = true, .hint = ORR_HINT_DATA),
};

static const OrrField tile_fields[] = {
    ORR_FIELD(SceneTile, x, ORR_I32, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, z, ORR_I32, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, spacing, ORR_F32, .hint = ORR_HINT_DATA, .unit = "m"),
    ORR_FIELD(SceneTile, low, ORR_I32, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, high, ORR_I32, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, heights, ORR_I32, .list = true, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, weights, ORR_U32, .list = true, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneTile, holes, ORR_U32, .list = true, .hint = ORR_HINT_DATA),
};

static const SceneTerrain terrain_defaults = {.repeats = {4, 4, 4, 4}, .spacing = 1};
static const OrrAction terrain_actions[] = {{"Sculpt and Paint", "tool-terrain"}, {0}};

static const OrrComponentDesc components[] = {
    {"terrain", ORR_FIELDS(SceneTerrain, terrain_fields), .defaults = &terrain_defaults,
     .flags = ORR_COMPONENT_FIXED, .icon = "terrain", .group = "Level", .color = 0x8fb65a,
     .help = "Ground to sculpt and paint", .actions = terrain_actions},
    {"terrain_tile", ORR_FIELDS(SceneTile, tile_fields),
     .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_AUXILIARY, .icon = "grid", .group = "Level",
     .help = "A square of its parent's ground"},
};

void scene_terrain_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_TERRAIN, components, ORR_COUNT(components));
}

SceneGround scene_ground(const OrrWorld *world, OrrEntity terrain) {
    const SceneTerrain *value = orr_entity_get(world, terrain, SCENE_TERRAIN);
    size_t count = value ? orr_blob_size(value->tiles) / sizeof(OrrEntity) : 0;
    if (!count || !value->columns || value->columns > MOST_TILES ||
        count / value->columns > MOST_TILES || !(value->spacing > 0)) {
        return (SceneGround){world, .spacing = 1};
    }
    int columns = (int)value->columns, rows = (int)(count / value->columns);
    return (SceneGround){
        world,         orr_blob_data(value->tiles),     columns,
        rows,          -columns * SCENE_TILE_CELLS / 2, -rows * SCENE_TILE_CELLS / 2,
        value->spacing};
}

const SceneTile *scene_ground_tile(const SceneGround *ground, int column, int row) {
    if (column < 0 || column >= ground->columns || row < 0 || row >= ground->rows) {
        return NULL;
    }
    const SceneTile *tile =
        scene_tile(ground->world, ground->tiles[row * ground->columns + column]);
    bool is_in_place = tile && tile->x == ground->x + column * SCENE_TILE_CELLS &&
                       tile->z == ground->z + row * SCENE_TILE_CELLS;
    return is_in_place ? tile : NULL;
}

OrrEntity scene_ground_tile_at(const SceneGround *ground, vec2s point) {
    float across = (point.x / ground->spacing - (float)ground->x) / SCENE_TILE_CELLS;
    float down = (point.y / ground->spacing - (float)ground->z) / SCENE_TILE_CELLS;
    if (!(across >= 0 && across <= (float)ground->columns && down >= 0 &&
          down <= (float)ground->rows)) {
        return ORR_NO_ENTITY;
    }
    int column = BASE_MIN((int)across, ground->columns - 1);
    int row = BASE_MIN((int)down, ground->rows - 1);
    return scene_ground_tile(ground, column, row) ? ground->tiles[row * ground->columns + column]
                                                  : ORR_NO_ENTITY;
}

typedef struct Cast {
    vec3s origin, direction;
    float nearest;
} Cast;

/// The triangle is taken to be a little larger, so that no ray slips between two.
static void meet_triangle(void *user, const vec3s corners[3]) {
    const float slack = 1e-3f;
    Cast *cast = user;
    vec3s first = glms_vec3_sub(corners[1], corners[0]);
    vec3s second = glms_vec3_sub(corners[2], corners[0]);
    vec3s normal = glms_vec3_cross(first, second);
    float distance = glms_vec3_dot(glms_vec3_sub(corners[0], cast->origin), normal) /
                     glms_vec3_dot(cast->direction, normal);
    vec3s at =
        glms_vec3_muladds(cast->direction, distance, glms_vec3_sub(cast->origin, corners[0]));
    float u = (at.z * second.x - at.x * second.z) / normal.y;
    float v = (first.z * at.x - first.x * at.z) / normal.y;
    if (distance >= 0 && u >= -slack && v >= -slack && u + v <= 1 + slack) {
        cast->nearest = fminf(cast->nearest, distance);
    }
}

/// A ray's way across the cells along one axis, which are counted from the terrain's first.
typedef struct Axis {
    double start, speed;
    int count, cell;
} Axis;

/// Narrows a stretch of the ray to where it is over the terrain.
static void clip(const Axis *axis, double *enter, double *leave) {
    if (axis->speed == 0) {
        *leave = axis->start >= 0 && axis->start <= axis->count ? *leave : -1;
        return;
    }
    double a = -axis->start / axis->speed, b = (axis->count - axis->start) / axis->speed;
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
}

static double leaves_cell(const Axis *axis) {
    return axis->speed == 0 ? HUGE_VAL
                            : (axis->cell + (axis->speed > 0) - axis->start) / axis->speed;
}

bool scene_ground_cast(const SceneGround *ground, vec3s origin, vec3s direction, vec3s *hit) {
    if (!ground->rows || !glms_vec3_isvalid(origin) || !glms_vec3_isvalid(direction)) {
        return false;
    }
    double spacing = ground->spacing, enter = 0, leave = HUGE_VAL;
    Axis x = {origin.x / spacing - ground->x, direction.x / spacing,
              ground->columns * SCENE_TILE_CELLS};
    Axis z = {origin.z / spacing - ground->z, direction.z / spacing,
              ground->rows * SCENE_TILE_CELLS};
    clip(&x, &enter, &leave);
    clip(&z, &enter, &leave);
    x.cell = (int)fmin(fmax(x.start + x.speed * enter, 0), x.count - 1);
    z.cell = (int)fmin(fmax(z.start + z.speed * enter, 0), z.count - 1);
    Cast cast = {origin, direction, INFINITY};
    while (enter <= leave && x.cell >= 0 && x.cell < x.count && z.cell >= 0 && z.cell < z.count) {
        const SceneTile *tile =
            scene_ground_tile(ground, x.cell / SCENE_TILE_CELLS, z.cell / SCENE_TILE_CELLS);
        if (tile) {
            scene_tile_cell(tile, x.cell % SCENE_TILE_CELLS, z.cell % SCENE_TILE_CELLS,
                            meet_triangle, &cast);
        }
        Axis *next = leaves_cell(&x) < leaves_cell(&z) ? &x : &z;
        if (cast.nearest < INFINITY || next->speed == 0) {
            break;
        }
        next->cell += next->speed > 0 ? 1 : -1;
    }
    *hit = glms_vec3_muladds(direction, cast.nearest, origin);
    return cast.nearest < INFINITY;
}
