#include "render/renderer.h"

#include "base/math.h"
#include "scene/transform.h"
#include "world/field.h"

#include <string.h>

_Static_assert(TILE_SIDE == SCENE_TILE_SIDE && TILE_SPAN == SCENE_TILE_SPAN &&
                   TILE_HEIGHT_STEPS == SCENE_HEIGHT_STEPS &&
                   TERRAIN_LAYERS == SCENE_TERRAIN_LAYERS,
               "the shaders read tiles as the world holds them");

enum { PAGE_TILES = 512, TILE_WORDS = SCENE_TILE_HEIGHTS + SCENE_TILE_SAMPLES };

/// A level will do once it strays by less than the first of these, in pixels, and its triangles
/// are no longer than the others. Normals and paint are known only at their corners.
#define MOST_ERROR 0.75f
#define LONGEST_EDGE 24.0f
#define LONGEST_PAINTED_EDGE 6.0f

typedef struct Tile {
    SceneTile source; ///< Holds its blobs, so that equal pointers mean equal samples.
    RenderPage *page;
    uint32_t place;
    Range pose;
    uint32_t model; ///< Its page's, or its own if it has holes.
    Range indices;  ///< Of its own.
} Tile;

static const OrrComponentDesc *tile_component(const Renderer *renderer) {
    return orr_registry_get(orr_world_registry(renderer->world), SCENE_TILE);
}

void render_terrains_init(Renderer *renderer) {
    renderer->terrains = (RenderTerrains){
        .watch = world_watch_create(renderer->world, &(WorldWatchDesc){{SCENE_TERRAIN}}),
        .lock_watch = world_watch_create(renderer->world, &(WorldWatchDesc){{SCENE_LOCKED}}),
    };
}

static Range send_level(Renderer *renderer, int level, const SceneTile *holed) {
    RenderPool *pool = &renderer->models.indices;
    IndexArray indices = {0};
    scene_tile_list_level(level, holed, &indices);
    Range range = render_pool_take(pool, indices.count);
    if (range.size) {
        memcpy(render_pool_write(pool, range), indices.items, range.size * sizeof(uint32_t));
    }
    base_array_free(&indices);
    return range;
}

/// Returns false if there is no room for it.
static bool send_grid(Renderer *renderer) {
    RenderTerrains *terrains = &renderer->terrains;
    if (terrains->vertices.size) {
        return true;
    }
    terrains->vertices = render_pool_take(&renderer->models.vertices, SCENE_TILE_SAMPLES);
    if (!terrains->vertices.size) {
        return false;
    }
    RenderVertex *vertex = render_pool_write(&renderer->models.vertices, terrains->vertices);
    for (int j = 0; j < SCENE_TILE_SIDE; j++) {
        for (int i = 0; i < SCENE_TILE_SIDE; i++) {
            *vertex++ = (RenderVertex){{(float)i, 0, (float)j}};
        }
    }
    for (int level = 0; level < SCENE_TILE_LEVELS; level++) {
        terrains->levels[level] = send_level(renderer, level, NULL);
    }
    return true;
}

/// Makes a model that no entity stands for. `own` indices have no coarser levels.
static uint32_t add_model(Renderer *renderer, const RenderPage *page, const Range *own) {
    const RenderTerrains *terrains = &renderer->terrains;
    RenderPart part = {
        .terrain = page->terrain,
        .topology = GPU_TRIANGLES,
        .vertices = terrains->vertices,
        .indices = own ? *own : terrains->levels[0],
        .deform_buffer = page->samples,
        .box = {.flags = PART_TILE, .level_count = own ? 0 : SCENE_TILE_LEVELS - 1},
    };
    memcpy(part.levels, terrains->levels + 1, (SCENE_TILE_LEVELS - 1) * sizeof(Range));
    uint32_t slot = render_models_take_slot(&renderer->models);
    base_array_push(&renderer->models.slots.items[slot].parts, part);
    renderer->batches.stale = true;
    return slot;
}

static void remove_model(Renderer *renderer, uint32_t slot) {
    RenderModel *model = &renderer->models.slots.items[slot];
    base_array_free(&model->parts);
    *model = (RenderModel){0};
    base_array_push(&renderer->models.free_slots, slot);
    renderer->batches.stale = true;
}

/// One that has a free place.
static RenderPage *find_page(Renderer *renderer, OrrEntity terrain) {
    BASE_EACH (page, &renderer->terrains.pages) {
        if (orr_entity_equal((*page)->terrain, terrain) && (*page)->free_places.count) {
            return *page;
        }
    }
    RenderPage *page = BASE_NEW(MEMORY_RENDER, RenderPage);
    page->terrain = terrain;
    page->capacity = BASE_MIN(orr_entity_child_count(renderer->world, terrain), PAGE_TILES);
    page->samples =
        gpu_buffer_create(renderer->gpu, page->capacity * TILE_WORDS * sizeof(uint32_t));
    page->model = add_model(renderer, page, NULL);
    for (size_t place = page->capacity; place-- > 0;) {
        base_array_push(&page->free_places, (uint32_t)place);
    }
    base_array_push(&renderer->terrains.pages, page);
    return page;
}

static void leave_page(Renderer *renderer, const Tile *tile) {
    RenderTerrains *terrains = &renderer->terrains;
    RenderPage *page = tile->page;
    base_array_push(&page->free_places, tile->place);
    if (page->free_places.count < page->capacity) {
        return;
    }
    size_t index = 0;
    while (terrains->pages.items[index] != page) {
        index++;
    }
    terrains->pages.items[index] = base_array_last(&terrains->pages);
    terrains->pages.count--;
    remove_model(renderer, page->model);
    gpu_buffer_destroy(renderer->gpu, page->samples);
    base_array_free(&page->free_places);
    base_free(page);
}

static void drop_own_model(Renderer *renderer, Tile *tile) {
    if (tile->model != tile->page->model) {
        remove_model(renderer, tile->model);
        render_pool_give(&renderer->models.indices, tile->indices);
        tile->model = tile->page->model;
    }
}

static Tile *as_tile(uint64_t address) {
    return (Tile *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

static void destroy_tile(Renderer *renderer, Tile *tile) {
    drop_own_model(renderer, tile);
    leave_page(renderer, tile);
    render_pool_give(&renderer->poses.pool, tile->pose);
    world_value_release(tile_component(renderer), &tile->source);
    base_free(tile);
}

/// NULL if there is no room for it.
static Tile *create_tile(Renderer *renderer, OrrEntity terrain, uint32_t index) {
    Range pose =
        send_grid(renderer) ? render_pool_take(&renderer->poses.pool, TILE_POSE_SIZE) : (Range){0};
    if (!pose.size) {
        return NULL;
    }
    RenderPage *page = find_page(renderer, terrain);
    Tile *tile = BASE_NEW(MEMORY_RENDER, Tile);
    *tile = (Tile){{0}, page, base_array_pop(&page->free_places), pose, page->model};
    base_map_put(&renderer->terrains.tiles, index, (uintptr_t)tile);
    return tile;
}

void render_terrains_free(Renderer *renderer) {
    RenderTerrains *terrains = &renderer->terrains;
    for (size_t i = 0; i < terrains->tiles.capacity; i++) {
        if (terrains->tiles.entries[i].key) {
            destroy_tile(renderer, as_tile(terrains->tiles.entries[i].value));
        }
    }
    base_map_free(&terrains->tiles);
    base_array_free(&terrains->pages);
    world_watch_destroy(terrains->watch);
    world_watch_destroy(terrains->lock_watch);
}

static void send_pose(Renderer *renderer, const Tile *tile, const SceneTile *source) {
    SceneBounds bounds = scene_tile_bounds(source);
    float edge = source->weights ? LONGEST_PAINTED_EDGE : LONGEST_EDGE, least = 0;
    vec4s sizes = {0};
    for (int level = 1; level < SCENE_TILE_LEVELS; level++) {
        least = fmaxf(least, scene_tile_level_error(source, level) / MOST_ERROR);
        sizes.raw[level - 1] = fmaxf(least, (float)scene_tile_step(level) * source->spacing / edge);
    }
    vec4s *pose = render_pool_write(&renderer->poses.pool, tile->pose);
    pose[TILE_CENTER] = glms_vec4(glms_vec3_center(bounds.min, bounds.max), 0);
    pose[TILE_EXTENT] = glms_vec4(glms_vec3_scale(glms_vec3_sub(bounds.max, bounds.min), 0.5f), 0);
    pose[TILE_PIXEL_SIZES] = sizes;
    pose[TILE_LAYOUT] = (vec4s){
        {(float)source->x, (float)source->z, source->spacing, (float)(tile->place * TILE_WORDS)}};
}

static void send_samples(Gpu *gpu, const Tile *tile, const SceneTile *source) {
    size_t start = (size_t)tile->place * TILE_WORDS * sizeof(uint32_t);
    size_t size = orr_blob_size(source->heights);
    if (source->heights != tile->source.heights) {
        memcpy(gpu_buffer_write(gpu, tile->page->samples, start, size),
               orr_blob_data(source->heights), size);
    }
    if (source->weights != tile->source.weights || !tile->source.heights) {
        const uint32_t *painted = source->weights ? orr_blob_data(source->weights) : NULL;
        uint32_t *weights = gpu_buffer_write(gpu, tile->page->samples, start + size,
                                             SCENE_TILE_SAMPLES * sizeof *weights);
        for (size_t i = 0; i < SCENE_TILE_SAMPLES; i++) {
            weights[i] = painted ? painted[i] : SCENE_FIRST_LAYER_ONLY;
        }
    }
    gpu_limit_backlog(gpu);
}

static void send_tile(Renderer *renderer, Tile *tile, OrrEntity node, const SceneTile *source) {
    const SceneTile *old = &tile->source;
    if (source->heights == old->heights && source->weights == old->weights &&
        source->holes == old->holes && source->x == old->x && source->z == old->z &&
        source->spacing == old->spacing) {
        return;
    }
    send_samples(renderer->gpu, tile, source);
    send_pose(renderer, tile, source);
    if (source->holes != old->holes) {
        drop_own_model(renderer, tile);
    }
    if (source->holes && source->holes != old->holes) {
        tile->indices = send_level(renderer, 0, source);
        tile->model = add_model(renderer, tile->page, &tile->indices);
    }
    render_changes_note(&renderer->lights.caster_changes, SCENE_EMPTY_BOUNDS,
                        scene_node_bounds(renderer->world, node));
    world_value_retain(tile_component(renderer), source);
    world_value_release(tile_component(renderer), old);
    tile->source = *source;
}

bool render_terrains_update_node(Renderer *renderer, OrrEntity node, uint32_t index,
                                 ShaderInstance *instance) {
    const OrrWorld *world = renderer->world;
    const SceneTile *source = scene_tile(world, node);
    OrrEntity terrain = source ? orr_entity_parent(world, node) : ORR_NO_ENTITY;
    bool shows = source && orr_entity_get(world, terrain, SCENE_TERRAIN) &&
                 render_shown_placement(world, node);
    const uint64_t *known = base_map_find(&renderer->terrains.tiles, index);
    Tile *tile = known ? as_tile(*known) : NULL;
    if (tile && !(shows && orr_entity_equal(tile->page->terrain, terrain))) {
        destroy_tile(renderer, tile);
        base_map_remove(&renderer->terrains.tiles, index);
        tile = NULL;
    }
    tile = shows && !tile ? create_tile(renderer, terrain, index) : tile;
    if (!tile) {
        return false;
    }
    send_tile(renderer, tile, node, source);
    *instance = (ShaderInstance){
        .model = tile->model,
        .entity = terrain.index, // It is the terrain that a click picks.
        .flags = orr_entity_get(world, terrain, SCENE_LOCKED) ? INSTANCE_LOCKED : 0,
        .pose = (uint32_t)tile->pose.start,
    };
    return true;
}

bool render_terrains_update(Renderer *renderer) {
    WorldMarks marks = world_watch_take(renderer->terrains.lock_watch);
    for (size_t i = 0; i < marks.count; i++) {
        SceneGround ground =
            scene_ground(renderer->world, world_entity_at(renderer->world, marks.indices[i]));
        for (int k = 0; k < ground.columns * ground.rows; k++) {
            if (orr_entity_alive(renderer->world, ground.tiles[k])) {
                render_instances_queue(renderer, ground.tiles[k].index);
            }
        }
    }
    return world_watch_take(renderer->terrains.watch).count > 0;
}

void render_terrains_ready(Renderer *renderer) {
    BASE_EACH (page, &renderer->terrains.pages) {
        gpu_use(renderer->gpu, &(GpuUse){GPU_READ, (*page)->samples}, 1);
    }
}
