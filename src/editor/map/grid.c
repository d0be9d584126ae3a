#include "editor/map/grid.h"

#include "base/math.h"
#include "scene/components.h"
#include "scene/shown.h"

#include <stdlib.h>
#include <string.h>

enum { LEVELS = 10, SIDE = 1 << (LEVELS - 1), MOST_SAMPLED = 2048, STRAYS_ONE_IN = 200 };

typedef struct Spot {
    vec2s position;
    uint32_t previous, next; ///< Entity indices in its cell.
    uint16_t x, y;           ///< Its cell. One outside the square is in the nearest.
    bool listed, outside;
} Spot;

struct MapGrid {
    const OrrWorld *world;
    WorldWatch *watch;
    BASE_ARRAY(Spot) spots; ///< By entity index.
    vec2s origin;
    float cell_size;
    size_t outside; ///< How many nodes are.
    size_t changes; ///< Since the square was fitted.
    uint32_t firsts[SIDE * SIDE];
    uint32_t
        counts[SIDE * SIDE * 4 / 3]; ///< Level 0 is one square, and each has four times as many.
};

static size_t count_index(int level, uint32_t x, uint32_t y) {
    return (((size_t)1 << 2 * level) - 1) / 3 + ((size_t)y << level) + x;
}

static uint16_t cell_of(const MapGrid *grid, float coordinate, int axis) {
    float cell = (coordinate - grid->origin.raw[axis]) / grid->cell_size;
    return cell >= SIDE ? SIDE - 1 : cell > 0 ? (uint16_t)cell : 0;
}

static bool contains(MapArea area, vec2s point) {
    return point.x >= area.min.x && point.x <= area.max.x && point.y >= area.min.y &&
           point.y <= area.max.y;
}

static MapArea square(const MapGrid *grid, int level, uint32_t x, uint32_t y) {
    float size = grid->cell_size * (float)(SIDE >> level);
    vec2s min = {{grid->origin.x + (float)x * size, grid->origin.y + (float)y * size}};
    return (MapArea){min, glms_vec2_adds(min, size)};
}

// Keeping up with the world

static void add_to_counts(MapGrid *grid, const Spot *spot, int amount) {
    for (int level = 0; level < LEVELS; level++) {
        int shift = LEVELS - 1 - level;
        grid->counts[count_index(level, spot->x >> shift, spot->y >> shift)] += (uint32_t)amount;
    }
    grid->outside += (size_t)(spot->outside ? amount : 0);
}

static void list(MapGrid *grid, uint32_t index, vec2s position) {
    Spot *spots = grid->spots.items;
    uint16_t x = cell_of(grid, position.x, 0), y = cell_of(grid, position.y, 1);
    uint32_t *first = &grid->firsts[y * SIDE + x];
    spots[index] =
        (Spot){position, 0, *first, x, y, true, !contains(square(grid, 0, 0, 0), position)};
    spots[*first].previous = index;
    *first = index;
    add_to_counts(grid, &spots[index], 1);
}

static void unlist(MapGrid *grid, uint32_t index) {
    Spot *spots = grid->spots.items, *spot = &spots[index];
    *(spot->previous ? &spots[spot->previous].next : &grid->firsts[spot->y * SIDE + spot->x]) =
        spot->next;
    spots[spot->next].previous = spot->previous;
    spot->listed = false;
    add_to_counts(grid, spot, -1);
}

static bool locate(const MapGrid *grid, uint32_t index, vec2s *position) {
    OrrEntity node = world_entity_at(grid->world, index);
    const ScenePlacement *placement = orr_entity_get(grid->world, node, SCENE_PLACEMENT);
    if (!scene_is_shown(grid->world, node) || !placement) {
        return false;
    }
    *position = (vec2s){{placement->matrix.m30, placement->matrix.m32}};
    return fabsf(position->x) < 1e30f && fabsf(position->y) < 1e30f;
}

/// Lays the square over the nodes, with as much again to move in.
static void refit(MapGrid *grid) {
    MapArea extent = map_grid_extent(grid);
    float size = 2 * fmaxf(glms_vec2_max(glms_vec2_sub(extent.max, extent.min)), 1);
    grid->origin = glms_vec2_subs(glms_vec2_lerp(extent.min, extent.max, 0.5f), size / 2);
    grid->cell_size = size / SIDE;
    grid->outside = grid->changes = 0;
    memset(grid->firsts, 0, sizeof grid->firsts);
    memset(grid->counts, 0, sizeof grid->counts);
    for (uint32_t index = 1; index < grid->spots.count; index++) {
        if (grid->spots.items[index].listed) {
            list(grid, index, grid->spots.items[index].position);
        }
    }
}

MapGrid *map_grid_create(OrrWorld *world) {
    MapGrid *grid = BASE_NEW(MEMORY_EDITOR, MapGrid);
    grid->world = world;
    grid->watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_PLACEMENT, SCENE_SHOWN}});
    grid->spots.tag = MEMORY_EDITOR;
    grid->cell_size = 1;
    map_grid_update(grid);
    refit(grid);
    return grid;
}

void map_grid_destroy(MapGrid *grid) {
    if (grid) {
        world_watch_destroy(grid->watch);
        base_array_free(&grid->spots);
        base_free(grid);
    }
}

void map_grid_update(MapGrid *grid) {
    WorldMarks marks = world_watch_take(grid->watch);
    base_array_resize(&grid->spots, world_index_limit(grid->world));
    for (size_t i = 0; i < marks.count; i++) {
        Spot *spot = &grid->spots.items[marks.indices[i]];
        vec2s position;
        bool found = locate(grid, marks.indices[i], &position);
        if (found && spot->listed && spot->x == cell_of(grid, position.x, 0) &&
            spot->y == cell_of(grid, position.y, 1) &&
            spot->outside != contains(square(grid, 0, 0, 0), position)) {
            spot->position = position;
            continue;
        }
        if (spot->listed) {
            unlist(grid, marks.indices[i]);
        }
        if (found) {
            list(grid, marks.indices[i], position);
        }
    }
    // Fitting takes linear time, which the changes since the last have paid for.
    grid->changes += marks.count;
    if (grid->outside > map_grid_count(grid) / 16 &&
        grid->changes > (grid->spots.count + SIDE) / 16) {
        refit(grid);
    }
}

// Looking

size_t map_grid_count(const MapGrid *grid) {
    return grid->counts[0];
}

static int ascending(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

MapArea map_grid_extent(const MapGrid *grid) {
    float samples[2][MOST_SAMPLED];
    size_t count = 0, stride = map_grid_count(grid) / MOST_SAMPLED + 1, passed = 0;
    BASE_EACH (spot, &grid->spots) {
        if (spot->listed && passed++ % stride == 0) {
            samples[0][count] = spot->position.x;
            samples[1][count++] = spot->position.y;
        }
    }
    MapArea extent = {0};
    for (int axis = 0; count && axis < 2; axis++) {
        qsort(samples[axis], count, sizeof(float), ascending);
        extent.min.raw[axis] = samples[axis][count / STRAYS_ONE_IN];
        extent.max.raw[axis] = samples[axis][count - 1 - count / STRAYS_ONE_IN];
    }
    return extent;
}

bool map_grid_position(const MapGrid *grid, uint32_t index, vec2s *position) {
    bool listed = index < grid->spots.count && grid->spots.items[index].listed;
    if (listed) {
        *position = grid->spots.items[index].position;
    }
    return listed;
}

/// Both ends are included.
typedef struct Cells {
    uint32_t x0, y0, x1, y1;
} Cells;

static Cells cells_of(const MapGrid *grid, MapArea area) {
    return (Cells){cell_of(grid, area.min.x, 0), cell_of(grid, area.min.y, 1),
                   cell_of(grid, area.max.x, 0), cell_of(grid, area.max.y, 1)};
}

typedef struct Gathering {
    MapArea area;
    Cells cells;
    size_t room;
    IndexArray *indices;
} Gathering;

/// Recurses once for each level.
static bool gather(const MapGrid *grid, Gathering *gathering, int level, uint32_t x, uint32_t y) {
    int shift = LEVELS - 1 - level;
    Cells cells = gathering->cells;
    uint32_t count = grid->counts[count_index(level, x, y)];
    if (!count || x < cells.x0 >> shift || x > cells.x1 >> shift || y < cells.y0 >> shift ||
        y > cells.y1 >> shift) {
        return true;
    }
    bool is_inside = x << shift >= cells.x0 && ((x + 1) << shift) - 1 <= cells.x1 &&
                     y << shift >= cells.y0 && ((y + 1) << shift) - 1 <= cells.y1;
    if (is_inside && count > gathering->room) {
        return false;
    }
    for (uint32_t i = 0; shift && i < 4; i++) {
        if (!gather(grid, gathering, level + 1, 2 * x + i % 2, 2 * y + i / 2)) {
            return false;
        }
    }
    for (uint32_t index = shift ? 0 : grid->firsts[y * SIDE + x]; index;
         index = grid->spots.items[index].next) {
        gathering->room--;
        if (contains(gathering->area, grid->spots.items[index].position)) {
            base_array_push(gathering->indices, index);
        }
    }
    return true;
}

bool map_grid_gather(const MapGrid *grid, MapArea area, size_t most, IndexArray *indices) {
    return gather(grid, &(Gathering){area, cells_of(grid, area), most, indices}, 0, 0, 0);
}

void map_grid_blocks(const MapGrid *grid, MapArea area, float size, MapBlockArray *blocks) {
    int shift = 0;
    while (shift < LEVELS - 1 && grid->cell_size * (float)(1 << shift) < size) {
        shift++;
    }
    int level = LEVELS - 1 - shift;
    Cells cells = cells_of(grid, area);
    for (uint32_t y = cells.y0 >> shift; y <= cells.y1 >> shift; y++) {
        for (uint32_t x = cells.x0 >> shift; x <= cells.x1 >> shift; x++) {
            uint32_t count = grid->counts[count_index(level, x, y)];
            if (count) {
                base_array_push(blocks, (MapBlock){square(grid, level, x, y), count});
            }
        }
    }
}
