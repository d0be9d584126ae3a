/// Follows brushes, and the nodes that they make, and rebuilds the cells that a change touches.
#include "base/hash.h"
#include "base/log.h"
#include "level/brush/state.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "world/delta.h"

#include <stdio.h>

enum { FARTHEST_CELL = 512 };

// Groups and cells

static BrushGroup *group_for(BrushState *state, OrrEntity parent) {
    BrushGroup *group = brush_lookup(&state->groups, world_entity_key(parent));
    if (!group) {
        group = BASE_NEW(MEMORY_WORLD, BrushGroup);
        group->parent = parent;
        base_map_put(&state->groups, world_entity_key(parent), (uintptr_t)group);
    }
    return group;
}

static uint64_t place_key(SceneBrushCell place) {
    return 1ull << 48 | (uint64_t)(uint16_t)place.x << 32 | (uint64_t)(uint16_t)place.y << 16 |
           (uint16_t)place.z;
}

static void touch(BrushState *state, BrushCell *cell) {
    if (cell && !cell->is_dirty) {
        cell->is_dirty = true;
        base_array_push(&state->dirty, cell);
    }
}

static BrushCell *touch_place(BrushState *state, BrushGroup *group, SceneBrushCell place) {
    BrushCell *cell = brush_lookup(&group->cells, place_key(place));
    if (!cell) {
        cell = BASE_NEW(MEMORY_WORLD, BrushCell);
        *cell = (BrushCell){group, place, .changed = BRUSH_EVERYWHERE};
        base_map_put(&group->cells, place_key(place), (uintptr_t)cell);
    }
    touch(state, cell);
    return cell;
}

static void touch_group(BrushState *state, const BrushGroup *group) {
    BRUSH_EACH(BrushCell, cell, &group->cells) {
        touch(state, cell);
    }
}

static void free_cell(BrushCell *cell) {
    brush_cell_free_patches(cell);
    base_array_free(&cell->members);
    base_free(cell);
}

static void free_group(BrushGroup *group) {
    BRUSH_EACH(BrushCell, cell, &group->cells) {
        free_cell(cell);
    }
    base_map_free(&group->cells);
    base_array_free(&group->intersectors);
    base_free(group);
}

// Brushes

static void set_listed(BrushRecords *records, BrushRecord *record, bool listed) {
    if (listed) {
        base_array_push(records, record);
        return;
    }
    size_t at = 0;
    while (records->items[at] != record) {
        at++;
    }
    base_array_remove(records, at);
}

static int32_t cell_at(int32_t units) {
    return (int32_t)floor((double)units / BRUSH_CELL_SIZE + 0.5);
}

/// Adds the record to its group's cells, or takes it out of them.
static void enrol(BrushState *state, BrushRecord *record, bool joins, bool has_new_materials) {
    const BrushBox *box = &record->solid.box;
    if (!record->group) {
        return;
    }
    for (int32_t x = cell_at(box->min[0] - 1); x <= cell_at(box->max[0]); x++) {
        for (int32_t y = cell_at(box->min[1] - 1); y <= cell_at(box->max[1]); y++) {
            for (int32_t z = cell_at(box->min[2] - 1); z <= cell_at(box->max[2]); z++) {
                BrushCell *cell = touch_place(state, record->group, (SceneBrushCell){x, y, z});
                cell->has_new_materials |= has_new_materials;
                brush_box_include(&cell->changed, box);
                set_listed(&cell->members, record, joins);
            }
        }
    }
    if (record->solid.brush.operation == SCENE_INTERSECT) {
        set_listed(&record->group->intersectors, record, joins);
        BRUSH_EACH(BrushCell, cell, &record->group->cells) {
            cell->changed = BRUSH_EVERYWHERE;
            touch(state, cell);
        }
    }
}

static void stamp_record(const OrrWorld *world, BrushRecord *record) {
    const BrushSolid *solid = &record->solid;
    uint64_t stamp = solid->stamp + solid->brush.smooth + 2ull * solid->brush.shape;
    stamp = base_hash(orr_entity_get(world, record->entity, SCENE_TRANSFORM),
                      sizeof(SceneTransform), stamp);
    record->materials = world_entity_key(solid->brush.material);
    bool has_surfaces = orr_entity_get(world, record->entity, SCENE_SURFACES);
    for (size_t i = 0; has_surfaces && i < SCENE_MOST_SURFACES; i++) {
        SceneSurface surface = scene_surface_get(world, record->entity, i);
        record->materials = base_hash_mix(record->materials) + world_entity_key(surface.material);
        surface.material = ORR_NO_ENTITY;
        stamp = base_hash(&surface, sizeof surface, stamp);
    }
    record->stamp = stamp;
}

static void follow_brush(BrushState *state, uint32_t index) {
    const OrrWorld *world = state->world;
    OrrEntity entity = world_entity_at(world, index);
    const SceneBrush *brush = orr_entity_get(world, entity, SCENE_BRUSH);
    const SceneTransform *transform = orr_entity_get(world, entity, SCENE_TRANSFORM);
    BrushRecord *record = brush_lookup(&state->records, index), old = {0};
    if (record) {
        old = *record;
        enrol(state, record, false, false);
        brush_solid_free(&record->solid);
    }
    if (!brush || !transform) {
        base_map_remove(&state->records, index);
        base_free(record);
        return;
    }
    record = record ? record : BASE_NEW(MEMORY_WORLD, BrushRecord);
    base_map_put(&state->records, index, (uintptr_t)record);
    *record = (BrushRecord){entity, .solid = brush_solid_make(brush, transform)};
    stamp_record(world, record);
    if (record->solid.out_of_reach && !old.solid.out_of_reach) {
        SceneLabel storage;
        base_log(LOG_WARNING,
                 "the brush %s is left out: it is too large, or more than %d m from its parent",
                 scene_label(world, entity, &storage), BRUSH_REACH);
    }
    const SceneVisibility *visibility = orr_entity_get(world, entity, SCENE_VISIBILITY);
    if (record->solid.pieces.count && (!visibility || visibility->visible) &&
        level_includes(state->level, entity)) {
        record->group = group_for(state, orr_entity_parent(world, entity));
    }
    enrol(state, record, true, old.group && old.materials != record->materials);
}

// Generated nodes. Users can move, copy and delete them like any other, so they are put right.

/// A brush is the user's, whatever else it claims to be, and so is never replaced.
static bool is_brush(const BrushState *state, OrrEntity node) {
    return orr_entity_get(state->world, node, SCENE_BRUSH);
}

static bool is_holder(const BrushState *state, const BrushGroup *group, OrrEntity node) {
    return orr_entity_get(state->world, node, SCENE_BRUSH_GEOMETRY) && !is_brush(state, node) &&
           orr_entity_equal(orr_entity_parent(state->world, node), group->parent);
}

static void straighten(OrrWorld *world, OrrEntity node) {
    const SceneTransform *transform = orr_entity_get(world, node, SCENE_TRANSFORM);
    const SceneTransform identity = SCENE_IDENTITY;
    bool is_straight = true;
    for (int i = 0; transform && i < 3; i++) {
        is_straight = is_straight && transform->translation[i] == 0 &&
                      transform->rotation[i] == 0 && transform->scale[i] == 1;
    }
    if (!is_straight) {
        orr_entity_set(world, node, SCENE_TRANSFORM, &identity);
    }
}

/// Has whatever the node at this index used to stand for looked at again.
static void forget_node(BrushState *state, uint32_t index) {
    const uint64_t *home = base_map_find(&state->homes, index);
    const uint64_t *place = base_map_find(&state->places, index);
    BrushGroup *group = home ? brush_lookup(&state->groups, *home) : NULL;
    BrushCell *cell = group && place ? brush_lookup(&group->cells, *place) : NULL;
    if (cell && cell->node.index == index) {
        cell->node = ORR_NO_ENTITY;
        touch(state, cell);
    }
    // The index may have been a cell's until the last update gave it to the holder.
    if (group && group->holder.index == index && !is_holder(state, group, group->holder)) {
        group->holder = ORR_NO_ENTITY;
        BRUSH_EACH(BrushCell, each, &group->cells) {
            each->node = ORR_NO_ENTITY;
        }
        touch_group(state, group);
    }
    base_map_remove(&state->homes, index);
    base_map_remove(&state->places, index);
}

static void note_node(BrushState *state, BrushCell *cell, OrrEntity node) {
    cell->node = node;
    base_map_put(&state->homes, node.index, world_entity_key(cell->group->parent));
    base_map_put(&state->places, node.index, place_key(cell->place));
}

static void adopt_cell(BrushState *state, OrrEntity node) {
    OrrWorld *world = state->world;
    const SceneBrushCell *place = orr_entity_get(world, node, SCENE_BRUSH_CELL);
    if (!place || is_brush(state, node) || !level_includes(state->level, node)) {
        return;
    }
    OrrEntity holder = orr_entity_parent(world, node);
    BrushGroup *group =
        brush_lookup(&state->groups, world_entity_key(orr_entity_parent(world, holder)));
    bool fits = group && orr_entity_equal(group->holder, holder) &&
                BASE_MAX(place->x, BASE_MAX(place->y, place->z)) <= FARTHEST_CELL &&
                BASE_MIN(place->x, BASE_MIN(place->y, place->z)) >= -FARTHEST_CELL;
    BrushCell *cell = fits ? touch_place(state, group, *place) : NULL;
    if (!cell || (cell->node.index && !orr_entity_equal(cell->node, node))) {
        orr_entity_destroy(world, node);
        return;
    }
    note_node(state, cell, node);
    straighten(world, node);
}

static void adopt_holder(BrushState *state, OrrEntity node) {
    OrrWorld *world = state->world;
    if (!orr_entity_get(world, node, SCENE_BRUSH_GEOMETRY) || !level_includes(state->level, node)) {
        return;
    }
    BrushGroup *group =
        is_brush(state, node) ? NULL : group_for(state, orr_entity_parent(world, node));
    if (group && (!group->holder.index || orr_entity_equal(group->holder, node))) {
        group->holder = node;
        base_map_put(&state->homes, node.index, world_entity_key(group->parent));
        straighten(world, node);
    }
    for (OrrEntity child = orr_entity_first_child(world, node), next; child.index; child = next) {
        next = orr_entity_next_sibling(world, child);
        adopt_cell(state, child);
    }
    if (group && !orr_entity_child_count(world, node) && !orr_entity_equal(group->holder, node)) {
        orr_entity_destroy(world, node);
    }
}

static OrrEntity create_node(const BrushState *state, WorldPlace place, const char *name,
                             OrrValue value, uint64_t what) {
    OrrValue values[] = {
        {SCENE_NAME, &(SceneName){orr_name(name)}}, {SCENE_TRANSFORM}, {SCENE_LOCKED}, value};
    return orr_entity_create(
        state->world, &(OrrEntityDesc){level_derive_id(state->level, place.parent, what),
                                       place.parent, place.before, values, ORR_COUNT(values)});
}

static void give_node(BrushState *state, BrushCell *cell) {
    BrushGroup *group = cell->group;
    if (!orr_entity_alive(state->world, group->holder)) {
        WorldPlace first = {group->parent, orr_entity_first_child(state->world, group->parent)};
        group->holder = create_node(state, first, "Brush geometry",
                                    (OrrValue){SCENE_BRUSH_GEOMETRY}, UINT32_MAX);
        base_map_put(&state->homes, group->holder.index, world_entity_key(group->parent));
    }
    char name[48];
    snprintf(name, sizeof name, "cell %d %d %d", cell->place.x, cell->place.y, cell->place.z);
    note_node(state, cell,
              create_node(state, (WorldPlace){group->holder}, name,
                          (OrrValue){SCENE_BRUSH_CELL, &cell->place}, place_key(cell->place)));
}

// Rebuilding

static void rebuild(BrushState *state, BrushCell *cell) {
    OrrWorld *world = state->world;
    cell->node = orr_entity_alive(world, cell->node) ? cell->node : ORR_NO_ENTITY;
    if (cell->members.count && !orr_entity_alive(world, cell->group->parent)) {
        return; // Its brushes were below a generated node that has just gone.
    }
    uint64_t stamp = brush_cell_order(state, cell);
    if (!cell->has_new_materials && brush_cell_is_current(state, cell, stamp)) {
        return;
    }
    brush_cell_carve(state, cell);
    if (!brush_cell_has_surface(cell)) {
        orr_entity_destroy(world, cell->node);
        cell->node = ORR_NO_ENTITY;
        return;
    }
    if (!cell->node.index) {
        give_node(state, cell);
    }
    brush_cell_write(state, cell, stamp);
}

static void rebuild_dirty(BrushState *state) {
    BASE_EACH (cell, &state->dirty) {
        rebuild(state, *cell);
    }
    BASE_EACH (each, &state->dirty) {
        BrushCell *cell = *each;
        BrushGroup *group = cell->group;
        cell->is_dirty = cell->has_new_materials = false;
        if (group->holder.index && !orr_entity_child_count(state->world, group->holder)) {
            orr_entity_destroy(state->world, group->holder);
            group->holder = ORR_NO_ENTITY;
        }
        if (cell->members.count == 0) {
            base_map_remove(&group->cells, place_key(cell->place));
            free_cell(cell);
        }
        if (group->cells.count == 0 && !group->holder.index) {
            base_map_remove(&state->groups, world_entity_key(group->parent));
            free_group(group);
        }
    }
    state->dirty.count = 0;
}

/// Surfaces whose material has been destroyed fall back on another.
static void follow_materials(BrushState *state) {
    WorldMarks marks = world_watch_take(state->materials);
    bool any_gone = false;
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(state->world, marks.indices[i]);
        any_gone = any_gone || !orr_entity_get(state->world, entity, SCENE_MATERIAL);
    }
    if (any_gone) {
        BRUSH_EACH(BrushGroup, group, &state->groups) {
            touch_group(state, group);
        }
    }
}

static void start(BrushState *state, Level *level) {
    state->level = level;
    state->world = level_world(level);
    state->carver = brush_carver_create();
    state->moves = world_watch_create(
        state->world, &(WorldWatchDesc){{SCENE_TRANSFORM, SCENE_VISIBILITY}, .hierarchy = true});
    state->materials = world_watch_create(state->world, &(WorldWatchDesc){{SCENE_MATERIAL}});
}

static void update(Level *level, void *user, WorldMarks marks) {
    BrushState *state = user;
    if (!state->level && marks.count == 0) {
        return;
    }
    if (!state->level) {
        start(state, level);
    }
    IndexArray changed = {0};
    WorldMarks moves = world_watch_take(state->moves);
    for (size_t i = 0; i < moves.count; i++) {
        uint32_t index = moves.indices[i];
        if (base_map_find(&state->records, index) || base_map_find(&state->homes, index)) {
            base_array_push(&changed, index);
        }
    }
    for (size_t i = 0; i < marks.count; i++) {
        base_array_push(&changed, marks.indices[i]);
    }
    BASE_EACH (index, &changed) {
        follow_brush(state, *index);
        forget_node(state, *index);
    }
    BASE_EACH (index, &changed) {
        adopt_holder(state, world_entity_at(state->world, *index));
    }
    BASE_EACH (index, &changed) {
        adopt_cell(state, world_entity_at(state->world, *index));
    }
    base_array_free(&changed);
    follow_materials(state);
    rebuild_dirty(state);
}

static void destroy(void *user) {
    BrushState *state = user;
    BRUSH_EACH(BrushRecord, record, &state->records) {
        brush_solid_free(&record->solid);
        base_free(record);
    }
    BRUSH_EACH(BrushGroup, group, &state->groups) {
        free_group(group);
    }
    base_map_free(&state->records);
    base_map_free(&state->groups);
    base_map_free(&state->homes);
    base_map_free(&state->places);
    base_array_free(&state->dirty);
    base_array_free(&state->ordered);
    brush_carver_destroy(state->carver);
    world_watch_destroy(state->moves);
    world_watch_destroy(state->materials);
}

const LevelGenerator brush_generator = {
    {SCENE_BRUSH_CELL, SCENE_BRUSH_GEOMETRY, SCENE_BRUSH, SCENE_SURFACES},
    sizeof(BrushState),
    update,
    destroy,
};
