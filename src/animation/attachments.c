#include "animation/animation.h"
#include "animation/field.h"
#include "base/map.h"
#include "base/math.h"
#include "scene/transform.h"
#include "world/reference.h"

#include <string.h>

/// The node keeps its own scale.
static void follow(OrrWorld *world, OrrEntity node, const OrrAttachment *attachment) {
    const SceneTransform *old = orr_entity_get(world, node, SCENE_TRANSFORM);
    if (!old || !orr_entity_get(world, attachment->bone, SCENE_TRANSFORM) ||
        world_is_within(world, attachment->bone, node)) {
        return;
    }
    SceneTransform offset = SCENE_IDENTITY;
    versors rotation;
    memcpy(rotation.raw, attachment->rotation, sizeof rotation);
    rotation = glms_quat_normalize(rotation);
    memcpy(offset.rotation, rotation.raw, sizeof rotation);
    memcpy(offset.translation, attachment->translation, sizeof offset.translation);

    mat4s bone = scene_matrix_within(world, attachment->bone, ORR_NO_ENTITY);
    mat4s parent = scene_matrix_within(world, orr_entity_parent(world, node), ORR_NO_ENTITY);
    if (glms_mat4_det(parent) != 0) {
        mat4s wanted = glms_mat4_mul(bone, scene_transform_matrix(&offset));
        SceneTransform transform =
            scene_transform_from_matrix(glms_mat4_mul(glms_mat4_inv(parent), wanted));
        memcpy(transform.scale, old->scale, sizeof transform.scale);
        orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    }
}

/// Returns whether the node is now on the stack, which it is only once.
static bool push_unseen(EntityArray *stack, Map *seen, OrrEntity node) {
    if (!node.index || base_map_find(seen, node.index)) {
        return false;
    }
    base_map_put(seen, node.index, true);
    base_array_push(stack, node);
    return true;
}

void animation_follow_bones(OrrWorld *world) {
    EntityArray nodes = {0}, stack = {0};
    Map seen = {0};
    world_collect(world, SCENE_ATTACHMENT, &nodes);
    BASE_EACH (first, &nodes) {
        push_unseen(&stack, &seen, *first);
        // What carries a node's bone or its parent goes first, so that a chain doesn't lag.
        while (stack.count) {
            OrrEntity node = base_array_last(&stack);
            const OrrAttachment *attachment = orr_entity_get(world, node, SCENE_ATTACHMENT);
            OrrEntity bone_carrier = animation_nearest(world, attachment->bone, SCENE_ATTACHMENT);
            OrrEntity parent_carrier =
                animation_nearest(world, orr_entity_parent(world, node), SCENE_ATTACHMENT);
            if (!push_unseen(&stack, &seen, bone_carrier) &&
                !push_unseen(&stack, &seen, parent_carrier)) {
                follow(world, base_array_pop(&stack), attachment);
            }
        }
    }
    base_array_free(&nodes);
    base_array_free(&stack);
    base_map_free(&seen);
}
