/// The public face of nodes.
#include "base/math.h"
#include "runtime/state.h"

#include <string.h>

OrrEntity orr_node_create(OrrGame *game, OrrEntity parent, const char *name) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_PARENT(game, parent)) {
        return ORR_NO_ENTITY;
    }
    return scene_create_node(game->world, parent.index ? parent : scene_active(game->world), name);
}

static OrrName name_of(const OrrWorld *world, OrrEntity entity) {
    const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
    return name ? name->text : 0;
}

static OrrEntity follow_path(const OrrWorld *world, OrrEntity node, const char *path) {
    while (node.index && *(path += strspn(path, "/"))) {
        size_t length = strcspn(path, "/");
        OrrName name = orr_name_sized(path, length);
        node = orr_entity_first_child(world, node);
        while (node.index && name_of(world, node) != name) {
            node = orr_entity_next_sibling(world, node);
        }
        path += length;
    }
    return node;
}

OrrEntity orr_node_find(const OrrGame *game, OrrEntity root, const char *name) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_IS_TEXT(game, name)) {
        return ORR_NO_ENTITY;
    }
    const OrrWorld *world = game->world;
    root = root.index ? root : scene_active(world);
    if (strchr(name, '/')) {
        return follow_path(world, root, name);
    }
    OrrName wanted = orr_name(name);
    OrrEntity each = orr_entity_first_child(world, root);
    while (each.index && name_of(world, each) != wanted) {
        each = orr_entity_walk(world, each, root);
    }
    return each;
}

const char *orr_node_name(const OrrGame *game, OrrEntity node) {
    return orr_name_text(name_of(game->world, node));
}

void orr_node_set_name(OrrGame *game, OrrEntity node, const char *name) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, node, SCENE_TRANSFORM) &&
        RUNTIME_IS_TEXT(game, name)) {
        orr_entity_set(game->world, node, SCENE_NAME, &(SceneName){orr_name(name)});
    }
}

/// From transforms, since a placement doesn't see what this phase has done.
static mat4s present_matrix(const OrrWorld *world, OrrEntity node) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (const SceneTransform *each; (each = orr_entity_get(world, node, SCENE_TRANSFORM));
         node = orr_entity_parent(world, node)) {
        matrix = glms_mat4_mul(scene_transform_matrix(each), matrix);
    }
    return matrix;
}

static mat4s parent_matrix(const OrrWorld *world, OrrEntity node) {
    return present_matrix(world, orr_entity_parent(world, node));
}

static SceneTransform transform_of(const OrrWorld *world, OrrEntity node) {
    return *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
}

static vec3s vector(const float numbers[3]) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

static versors rotation_of(mat4s matrix) {
    versors rotation;
    SceneTransform transform = scene_transform_from_matrix(matrix);
    memcpy(rotation.raw, transform.rotation, sizeof rotation.raw);
    return rotation;
}

static void set_rotation(OrrWorld *world, OrrEntity node, versors rotation) {
    SceneTransform transform = transform_of(world, node);
    rotation = glms_quat_normalize(rotation);
    memcpy(transform.rotation, rotation.raw, sizeof transform.rotation);
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
}

void orr_node_position(const OrrGame *game, OrrEntity node, float position[3]) {
    if (!position) {
        RUNTIME_MISUSE(game, "`position` is NULL");
        return;
    }
    bool sound = RUNTIME_MAY_READ(game) && RUNTIME_HAS(game, node, SCENE_TRANSFORM);
    mat4s matrix = present_matrix(game->world, sound ? node : ORR_NO_ENTITY);
    memcpy(position, matrix.raw[3], 3 * sizeof(float));
}

void orr_node_set_position(OrrGame *game, OrrEntity node, const float position[3]) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, node, SCENE_TRANSFORM) ||
        !RUNTIME_IS_FINITE(game, position, 3)) {
        return;
    }
    mat4s inverse = glms_mat4_inv(parent_matrix(game->world, node));
    vec3s local = glms_mat4_mulv3(inverse, vector(position), 1);
    if (!glms_vec3_isvalid(local)) {
        RUNTIME_MISUSE(game, "the node's parent has a scale of zero");
        return;
    }
    SceneTransform transform = transform_of(game->world, node);
    memcpy(transform.translation, local.raw, sizeof transform.translation);
    orr_entity_set(game->world, node, SCENE_TRANSFORM, &transform);
}

void orr_node_rotate(OrrGame *game, OrrEntity node, const float axis[3], float angle) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, node, SCENE_TRANSFORM) ||
        !RUNTIME_IS_FINITE(game, axis, 3) || !RUNTIME_IS_FINITE(game, &angle, 1)) {
        return;
    }
    if (glms_vec3_norm2(vector(axis)) == 0) {
        RUNTIME_MISUSE(game, "`axis` has no length");
        return;
    }
    versors to_parent = glms_quat_conjugate(rotation_of(parent_matrix(game->world, node)));
    versors turn = glms_quatv(angle, glms_quat_rotatev(to_parent, vector(axis))), rotation;
    SceneTransform transform = transform_of(game->world, node);
    memcpy(rotation.raw, transform.rotation, sizeof rotation.raw);
    set_rotation(game->world, node, glms_quat_mul(turn, rotation));
}

void orr_node_look_at(OrrGame *game, OrrEntity node, const float target[3]) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, node, SCENE_TRANSFORM) ||
        !RUNTIME_IS_FINITE(game, target, 3)) {
        return;
    }
    vec3s back = glms_vec3_sub(glms_vec3(present_matrix(game->world, node).col[3]), vector(target));
    if (glms_vec3_norm2(back) == 0) {
        return;
    }
    versors yaw = glms_quat(atan2f(back.x, back.z), 0, 1, 0);
    versors pitch = glms_quat(-atan2f(back.y, hypotf(back.x, back.z)), 1, 0, 0);
    versors to_parent = glms_quat_conjugate(rotation_of(parent_matrix(game->world, node)));
    set_rotation(game->world, node, glms_quat_mul(to_parent, glms_quat_mul(yaw, pitch)));
}
