/// Operations on the hierarchy: placing, reparenting, grouping and deleting.
#include "base/map.h"
#include "base/math.h"
#include "edit/action.h"

#include <string.h>

SceneLibrary edit_library_of(const OrrWorld *world, OrrEntity entity) {
    OrrEntity parent = orr_entity_parent(world, entity);
    SceneLibrary library = 0;
    while (library < SCENE_LIBRARY_COUNT &&
           !orr_entity_equal(parent, scene_library(world, library))) {
        library++;
    }
    return library;
}

static bool can_hold_nodes(const OrrWorld *world, OrrEntity parent, OrrError *why) {
    if (!orr_entity_alive(world, parent)) {
        return orr_fail(why, "the parent no longer exists");
    }
    return edit_is_node(world, parent) || orr_entity_get(world, parent, SCENE_SCENE) ||
           orr_entity_equal(parent, scene_library(world, SCENE_LOOSE_NODES)) ||
           edit_refuse(world, parent, why, "can't hold nodes");
}

static bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(numbers[i]);
    }
    return finite;
}

static bool can_invert(mat4s matrix) {
    mat4s inverse = glms_mat4_inv(matrix);
    return all_finite((const float *)&inverse, 16);
}

bool edit_find_place(const EditAction *action, WorldPlace *place) {
    const EditCommand *command = action->command;
    *place = (WorldPlace){command->parent.index ? command->parent : scene_active(action->world),
                          command->before};
    if (!can_hold_nodes(action->world, place->parent, action->error)) {
        return false;
    }
    return !place->before.index ||
           orr_entity_equal(orr_entity_parent(action->world, place->before), place->parent) ||
           orr_fail(action->error, "what it was to go ahead of is no longer there");
}

void edit_keep_world_transform(OrrWorld *world, OrrEntity node, mat4s from, mat4s to) {
    if (memcmp(&from, &to, sizeof from) == 0) {
        return;
    }
    SceneTransform old = *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
    mat4s change = glms_mat4_mul(glms_mat4_inv(to), from);
    mat4s local = glms_mat4_mul(change, scene_transform_matrix(&old));
    if (!all_finite((const float *)&local, 16)) {
        return;
    }
    SceneTransform transform = scene_transform_from_matrix(local);
    // Between parents that differ only in position, rotation and scale stay as they were typed.
    if (memcmp(&from, &to, 3 * sizeof(vec4s)) == 0) {
        memcpy(transform.rotation, old.rotation, sizeof old.rotation);
        memcpy(transform.scale, old.scale, sizeof old.scale);
    }
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
}

static OrrEntity create_node(OrrWorld *world, WorldPlace place, OrrName name,
                             const vec3s *position) {
    SceneTransform transform = SCENE_IDENTITY;
    if (position) {
        mat4s inverse = glms_mat4_inv(scene_world_matrix(world, place.parent));
        vec3s local = glms_mat4_mulv3(inverse, *position, 1);
        if (all_finite(local.raw, 3)) {
            memcpy(transform.translation, local.raw, sizeof transform.translation);
        }
    }
    OrrValue values[] = {{SCENE_NAME, &(SceneName){name}}, {SCENE_TRANSFORM, &transform}};
    return orr_entity_create(world, &(OrrEntityDesc){.parent = place.parent,
                                                     .before = place.before,
                                                     .values = values,
                                                     .value_count = 2});
}

OrrEntity edit_place_node(EditAction *action, OrrName name) {
    WorldPlace place;
    if (!edit_find_place(action, &place)) {
        return ORR_NO_ENTITY;
    }
    OrrEntity node = create_node(action->world, place, name, action->command->position);
    base_array_push(&action->made, node);
    return node;
}

bool edit_can_reparent(const EditDocument *document, const OrrEntity *targets, size_t count,
                       OrrEntity parent, OrrError *why) {
    const OrrWorld *world = document->world;
    parent = parent.index ? parent : scene_active(world);
    bool can = can_hold_nodes(world, parent, why);
    bool flattened = !can_invert(scene_world_matrix(world, parent));
    Map ancestors = {0};
    for (OrrEntity each = parent; can && each.index; each = orr_entity_parent(world, each)) {
        base_map_put(&ancestors, each.index, true);
    }
    for (size_t i = 0; can && i < count; i++) {
        if (!orr_entity_alive(world, targets[i])) {
            continue;
        }
        if (!edit_is_node(world, targets[i])) {
            can = edit_refuse(world, targets[i], why, "is not a node, so it can't be moved");
        } else if (base_map_find(&ancestors, targets[i].index)) {
            can = edit_refuse(world, targets[i], why, "can't go inside itself");
        } else if (flattened && !orr_entity_equal(orr_entity_parent(world, targets[i]), parent)) {
            can = edit_refuse(world, parent, why,
                              "has a scale of zero, so nothing can keep its shape in it");
        }
    }
    base_map_free(&ancestors);
    return can;
}

static bool move_targets(EditAction *action, WorldPlace place) {
    OrrWorld *world = action->world;
    if (!edit_can_reparent(action->document, action->targets.items, action->targets.count,
                           place.parent, action->error)) {
        return false;
    }
    BASE_EACH (target, &action->targets) {
        if (orr_entity_equal(*target, place.before)) {
            place.before = orr_entity_next_sibling(world, place.before);
        }
    }
    mat4s to = scene_world_matrix(world, place.parent);
    BASE_EACH (target, &action->targets) {
        mat4s from = scene_world_matrix(world, orr_entity_parent(world, *target));
        orr_entity_move(world, *target, place.parent, place.before);
        edit_keep_world_transform(world, *target, from, to);
    }
    return true;
}

bool edit_run_reparent(EditAction *action) {
    WorldPlace place;
    return edit_find_place(action, &place) && move_targets(action, place);
}

bool edit_run_group(EditAction *action) {
    OrrWorld *world = action->world;
    double sum[3] = {0};
    BASE_EACH (target, &action->targets) {
        if (!edit_is_node(world, *target)) {
            return edit_refuse(world, *target, action->error, "is not a node");
        }
        mat4s matrix = scene_world_matrix(world, *target);
        for (int axis = 0; axis < 3; axis++) {
            sum[axis] += matrix.raw[3][axis];
        }
    }
    double count = (double)action->targets.count;
    vec3s centre = {{(float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count)}};
    const char *text = action->command->text;
    OrrName name = text ? orr_name(text) : edit_names_unique(action->document->names, "Group");
    OrrEntity first = action->targets.items[0];
    OrrEntity group =
        create_node(world, (WorldPlace){orr_entity_parent(world, first), first}, name, &centre);
    base_array_push(&action->made, group);
    scene_transforms_update(action->document->transforms);
    return move_targets(action, (WorldPlace){.parent = group});
}

static bool can_delete(const OrrWorld *world, OrrEntity entity, OrrError *why) {
    if (orr_entity_id(world, entity) <= SCENE_LAST_RESERVED_ID) {
        return edit_refuse(world, entity, why, "is part of every document");
    }
    if (orr_entity_equal(entity, scene_active(world))) {
        return orr_fail(why, "the scene that is being edited can't be deleted");
    }
    OrrEntity parent = orr_entity_parent(world, entity);
    if (orr_entity_get(world, parent, SCENE_MODEL) && orr_entity_child_count(world, parent) == 1) {
        return edit_refuse(world, parent, why, "needs a primitive; delete the whole model");
    }
    return true;
}

/// glTF has no animation without channels, so a clip goes with its last one.
static void destroy(OrrWorld *world, OrrEntity entity) {
    OrrEntity parent = orr_entity_parent(world, entity);
    bool empties_clip =
        orr_entity_get(world, parent, SCENE_CLIP) && orr_entity_child_count(world, parent) == 1;
    orr_entity_destroy(world, empties_clip ? parent : entity);
}

static bool is_orphan(const OrrWorld *world, OrrEntity dependent) {
    EntityArray targets = {0};
    edit_dependent_targets(world, dependent, &targets);
    bool orphan = !edit_is_node(world, dependent);
    BASE_EACH (target, &targets) {
        orphan = orphan && !orr_entity_alive(world, *target);
    }
    base_array_free(&targets);
    return orphan;
}

void edit_drop_orphans(OrrWorld *world, const EntityArray *dependents) {
    BASE_EACH (dependent, dependents) {
        if (is_orphan(world, *dependent)) {
            destroy(world, *dependent);
        }
    }
}

bool edit_run_delete(EditAction *action) {
    EntityArray dependents = {0};
    edit_dependents_find(action->document->dependents, &action->targets, &dependents);
    bool done = true;
    for (size_t i = 0; done && i < action->targets.count; i++) {
        done = can_delete(action->world, action->targets.items[i], action->error);
        if (done) {
            destroy(action->world, action->targets.items[i]);
        }
    }
    edit_drop_orphans(action->world, &dependents);
    base_array_free(&dependents);
    return done;
}
