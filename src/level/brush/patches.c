/// From a cell's brushes to their triangles.
#include "base/hash.h"
#include "base/math.h"
#include "level/brush/mapping.h"
#include "level/brush/state.h"

/// Raise it when the same brushes would give other triangles, so that files are brought up to date.
enum { VERSION = 1 };

BrushBox brush_cell_box(const BrushCell *cell) {
    const int32_t place[] = {cell->place.x, cell->place.y, cell->place.z};
    BrushBox box;
    for (int i = 0; i < 3; i++) {
        box.min[i] = place[i] * BRUSH_CELL_SIZE - BRUSH_CELL_SIZE / 2;
        box.max[i] = box.min[i] + BRUSH_CELL_SIZE;
    }
    return box;
}

/// Costs one comparison each if they are in order already, and few for one that is out of place.
static void sort(const OrrWorld *world, BrushRecords *records) {
    BrushRecord **items = records->items;
    for (size_t i = 1; i < records->count; i++) {
        if (world_compare_order(world, items[i - 1]->entity, items[i]->entity) < 0) {
            continue;
        }
        size_t low = 0, high = i - 1;
        while (low < high) {
            size_t middle = (low + high) / 2;
            bool is_after = world_compare_order(world, items[middle]->entity, items[i]->entity) < 0;
            low = is_after ? middle + 1 : low;
            high = is_after ? high : middle;
        }
        BrushRecord *record = items[i];
        base_array_remove(records, i);
        base_array_insert(records, low, record);
    }
}

uint64_t brush_cell_order(BrushState *state, BrushCell *cell) {
    BrushBox box = brush_cell_box(cell);
    BrushRecords *ordered = &state->ordered;
    sort(state->world, &cell->members);
    ordered->count = 0;
    BASE_EACH (member, &cell->members) {
        base_array_push(ordered, *member);
    }
    BASE_EACH (other, &cell->group->intersectors) {
        if (!brush_boxes_touch(&(*other)->solid.box, &box)) {
            base_array_push(ordered, *other);
        }
    }
    if (ordered->count > cell->members.count) {
        sort(state->world, ordered);
    }
    uint64_t stamp = base_hash(&cell->place, sizeof cell->place, VERSION);
    BASE_EACH (record, ordered) {
        stamp = base_hash_mix(stamp + (*record)->stamp);
    }
    return stamp;
}

typedef struct Taker {
    const OrrWorld *world;
    const BrushRecord *record;
    BrushPatch *patch;
} Taker;

static bool same_place(const BrushVertex *a, const BrushVertex *b) {
    return glms_vec3_eqv(a->position, b->position);
}

static void take(void *user, const BrushSide *side, const BrushRegion *region) {
    const Taker *taker = user;
    BrushPatch *patch = taker->patch;
    const BrushSolid *solid = &taker->record->solid;
    SceneSurface surface = scene_surface_get(taker->world, taker->record->entity, side->surface);
    BrushMapping mapping = brush_mapping(solid, side, &surface);
    BrushRun run = {side->surface, (uint32_t)patch->vertices.count, (uint32_t)region->corners.count,
                    (uint32_t)patch->indices.count};
    BASE_EACH (corner, &region->corners) {
        vec3s at = {{brush_metres(corner->at[0]), brush_metres(corner->at[1]),
                     brush_metres(corner->at[2])}};
        base_array_push(&patch->vertices, (BrushVertex){at, brush_mapping_normal(&mapping, at),
                                                        brush_mapping_uv(&mapping, at)});
    }
    const BrushVertex *vertices = patch->vertices.items + run.first_vertex;
    int flipped = solid->brush.operation == SCENE_SUBTRACT;
    for (size_t i = 0; i < region->triangles.count; i += 3) {
        const uint32_t *corners = region->triangles.items + i;
        uint32_t a = corners[0], b = corners[1 + flipped], c = corners[2 - flipped];
        // Corners that one float stands for are one corner, to every triangle alike.
        if (!same_place(&vertices[a], &vertices[b]) && !same_place(&vertices[b], &vertices[c]) &&
            !same_place(&vertices[c], &vertices[a])) {
            base_array_push(&patch->indices, a);
            base_array_push(&patch->indices, b);
            base_array_push(&patch->indices, c);
            run.index_count += 3;
        }
    }
    if (run.index_count) {
        base_array_push(&patch->runs, run);
    }
}

void brush_cell_free_patches(BrushCell *cell) {
    BASE_EACH (patch, &cell->patches) {
        base_array_free(&patch->vertices);
        base_array_free(&patch->indices);
        base_array_free(&patch->runs);
    }
    base_array_free(&cell->patches);
}

typedef BASE_ARRAY(const BrushSolid *) Solids;

/// Returns the stamp of the record's patch. `boxes` are those of `ordered`.
static uint64_t find_neighbours(const BrushState *state, const BrushBox *boxes, size_t own,
                                Solids *solids) {
    uint64_t stamp = state->ordered.items[own]->stamp;
    solids->count = 0;
    for (size_t i = 0; i < state->ordered.count; i++) {
        if (brush_boxes_touch(&boxes[i], &state->ordered.items[own]->solid.box)) {
            const BrushSolid *solid = &state->ordered.items[i]->solid;
            base_array_push(solids, solid);
            stamp = base_hash_mix(stamp + (i == own ? 1 : solid->stamp));
        }
    }
    return stamp;
}

static BrushBox *list_boxes(const BrushState *state) {
    BrushBox *boxes = base_alloc(MEMORY_WORLD, state->ordered.count * sizeof *boxes);
    for (size_t i = 0; i < state->ordered.count; i++) {
        const BrushSolid *solid = &state->ordered.items[i]->solid;
        boxes[i] = solid->brush.operation == SCENE_INTERSECT ? BRUSH_EVERYWHERE : solid->box;
    }
    return boxes;
}

void brush_cell_carve(BrushState *state, BrushCell *cell) {
    BrushCell old = {.patches = cell->patches};
    Map reusable = {0};
    BASE_EACH (patch, &old.patches) {
        base_map_put(&reusable, world_entity_key(patch->brush), (uintptr_t)patch);
    }
    cell->patches = (BrushCell){0}.patches;
    BrushBox *boxes = list_boxes(state), box = brush_cell_box(cell);
    Solids solids = {0};
    for (size_t i = 0; i < state->ordered.count; i++) {
        const BrushRecord *record = state->ordered.items[i];
        BrushPatch *found = brush_lookup(&reusable, world_entity_key(record->entity));
        bool is_clear = found && !brush_boxes_touch(&boxes[i], &cell->changed);
        BrushPatch patch = {is_clear ? found->stamp : find_neighbours(state, boxes, i, &solids)};
        if (found && found->stamp == patch.stamp) {
            patch = *found;
            *found = (BrushPatch){0};
        } else if (brush_boxes_touch(&record->solid.box, &box)) {
            Taker taker = {state->world, record, &patch};
            brush_carve(state->carver, &(BrushCarving){solids.items, solids.count, &record->solid,
                                                       box, take, &taker});
            state->counts.carvings++;
        }
        patch.brush = record->entity;
        base_array_push(&cell->patches, patch);
    }
    cell->changed = BRUSH_NOWHERE;
    base_array_free(&solids);
    base_free(boxes);
    base_map_free(&reusable);
    brush_cell_free_patches(&old);
}
