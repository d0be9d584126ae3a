#include "editor/viewport/movers.h"

#include "base/math.h"
#include "scene/brush.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <string.h>

bool viewport_is_movable(const OrrWorld *world, OrrEntity entity) {
    return orr_entity_get(world, entity, SCENE_TRANSFORM) &&
           !orr_entity_get(world, entity, SCENE_LOCKED);
}

void viewport_movers_gather(ViewportMovers *movers, const OrrWorld *world,
                            const OrrEntity *entities, size_t count) {
    movers->nodes.count = movers->before.count = movers->after.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (viewport_is_movable(world, entities[i])) {
            base_array_push(&movers->nodes, entities[i]);
        }
    }
    world_keep_topmost(world, &movers->nodes);
    BASE_EACH (node, &movers->nodes) {
        const SceneTransform *transform = orr_entity_get(world, *node, SCENE_TRANSFORM);
        base_array_push(&movers->before, *transform);
        base_array_push(&movers->after, *transform);
    }
}

void viewport_movers_free(ViewportMovers *movers) {
    base_array_free(&movers->nodes);
    base_array_free(&movers->before);
    base_array_free(&movers->after);
}

static mat4s parent_placement(const OrrWorld *world, OrrEntity node) {
    return scene_world_matrix(world, orr_entity_parent(world, node));
}

void viewport_movers_apply(ViewportMovers *movers, const OrrWorld *world,
                           const ViewportMotion *motion, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        movers->after.items[i] = viewport_motion_apply(
            motion, &movers->before.items[i], parent_placement(world, movers->nodes.items[i]));
    }
}

void viewport_movers_align(ViewportMovers *movers, const OrrWorld *world, mat4s goal) {
    for (size_t i = 0; i < movers->nodes.count; i++) {
        movers->after.items[i] = viewport_motion_align(
            &movers->before.items[i], parent_placement(world, movers->nodes.items[i]), goal);
    }
}

bool viewport_movers_changed(const ViewportMovers *movers) {
    size_t size = movers->nodes.count * sizeof(SceneTransform);
    return size && memcmp(movers->before.items, movers->after.items, size) != 0;
}

EditCommand viewport_movers_command(const ViewportMovers *movers, const Panel *panel,
                                    const char *verb) {
    SceneLabel storage;
    const char *subject = movers->nodes.count == 1
                              ? scene_label(panel->world, movers->nodes.items[0], &storage)
                              : ui_format(panel->ui, "%zu nodes", movers->nodes.count);
    return (EditCommand){
        .kind = EDIT_TRANSFORM,
        .targets = movers->nodes.items,
        .target_count = movers->nodes.count,
        .value = movers->after.items,
        .label = ui_format(panel->ui, "%s %s", verb, subject),
    };
}

SceneBounds viewport_bounds_of(const OrrWorld *world, const OrrEntity *nodes, size_t count) {
    SceneBounds all = SCENE_EMPTY_BOUNDS;
    for (size_t i = 0; i < count; i++) {
        SceneBounds bounds = scene_tree_bounds(world, nodes[i]);
        if (scene_bounds_empty(bounds) && orr_entity_get(world, nodes[i], SCENE_TRANSFORM)) {
            const SceneBrush *brush = orr_entity_get(world, nodes[i], SCENE_BRUSH);
            vec3s half = brush ? scene_brush_half_size(brush) : GLMS_VEC3_ZERO;
            bounds = scene_bounds_transform((SceneBounds){glms_vec3_negate(half), half},
                                            scene_world_matrix(world, nodes[i]));
        }
        all = scene_bounds_union(all, bounds);
    }
    return all;
}
