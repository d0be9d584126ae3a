/// Between one node and its body.
#include "base/hash.h"
#include "base/log.h"
#include "base/math.h"
#include "physics/state.h"
#include "scene/library.h"

#include <string.h>

static bool is_near(vec3s a, vec3s b) {
    return glms_vec3_distance(a, b) <= 1e-4f * glms_vec3_norm(b);
}

static const SceneTransform *transform_of(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_TRANSFORM);
}

/// For what goes wherever its node does.
static void follow_node(PhysicsObject *object, mat4s matrix) {
    PhysicsPose pose = physics_pose_of(matrix);
    object->has_moved |= object->body && !physics_pose_equal(pose, object->pose);
    object->pose = pose;
    mat4s stretch = physics_stretch_of(matrix);
    for (int i = 0; i < 3; i++) {
        if (!is_near(glms_vec3(stretch.col[i]), glms_vec3(object->stretch.col[i]))) {
            object->stretch = stretch;
        }
    }
}

/// What moves itself takes no notice of its parent's moving, only of its own transform's.
static void take_edits(const OrrWorld *world, PhysicsObject *object, mat4s matrix, bool is_new) {
    const SceneTransform *now = transform_of(world, object->entity);
    OrrEntity parent = orr_entity_parent(world, object->entity);
    is_new |= !orr_entity_equal(parent, object->parent);
    SceneTransform *old = &object->transform;
    if (is_new || !glm_vec3_eqv((float *)now->translation, old->translation)) {
        object->pose.position = physics_vector(matrix.raw[3]);
    }
    const float *q = now->rotation, *p = old->rotation;
    if (object->role == PHYSICS_CHARACTER) {
        object->pose.rotation = GLMS_QUAT_IDENTITY;
    } else if (is_new || q[0] != p[0] || q[1] != p[1] || q[2] != p[2] || q[3] != p[3]) {
        object->pose.rotation = physics_pose_of(matrix).rotation;
    }
    vec3s scale = glms_vec3_mul(physics_vector(now->scale),
                                glms_decompose_scalev(scene_world_matrix(world, parent)));
    if (is_new || !is_near(scale, object->scale)) {
        object->scale = scale;
        object->stretch = physics_stretch_of(matrix);
    }
    object->transform = *now;
    object->parent = parent;
    object->is_displaced = true;
}

static void add_tiles(Physics *physics, SceneGround ground, mat4s matrix) {
    for (int i = 0; i < ground.columns * ground.rows; i++) {
        const SceneTile *tile = scene_ground_tile(&ground, i % ground.columns, i / ground.columns);
        if (tile) {
            mat4s own = scene_transform_matrix(transform_of(physics->world, ground.tiles[i]));
            base_array_push(&physics->parts, physics_tile_acquire(&physics->forms, tile,
                                                                  glms_mat4_mul(matrix, own)));
        }
    }
}

static void add_part(Physics *physics, OrrEntity node, const OrrCollider *collider, mat4s matrix,
                     bool is_convex) {
    if (collider->shape == ORR_MESH && !is_convex) {
        add_tiles(physics, scene_ground(physics->world, node), matrix);
    }
    PhysicsPart part =
        physics_part_acquire(&physics->forms, physics->world, node, collider, matrix, is_convex);
    if (part.form) {
        base_array_push(&physics->parts, part);
    }
}

/// Fills the scratch parts, and returns the collider whose surface and layers the object takes.
static OrrCollider gather_parts(Physics *physics, const PhysicsObject *object) {
    const OrrWorld *world = physics->world;
    physics->parts.count = 0;
    if (object->role == PHYSICS_CHARACTER) {
        OrrCollider capsule = physics_character_capsule(
            orr_entity_get(world, object->entity, SCENE_CHARACTER), object->stretch);
        OrrCollider core = capsule;
        core.radius -= capsule.radius * PHYSICS_SKIN;
        core.height -= 2 * capsule.radius * PHYSICS_SKIN;
        add_part(physics, object->entity, &core, GLMS_MAT4_IDENTITY, true);
        return capsule;
    }
    OrrEntity first = ORR_NO_ENTITY;
    bool is_convex = object->role == PHYSICS_DYNAMIC || object->role == PHYSICS_TRIGGER;
    BASE_EACH (index, &object->colliders) {
        OrrEntity node = world_entity_at(world, *index);
        first = !first.index || world_compare_order(world, node, first) < 0 ? node : first;
        add_part(physics, node, orr_entity_get(world, node, SCENE_COLLIDER),
                 glms_mat4_mul(object->stretch, scene_matrix_within(world, node, object->entity)),
                 is_convex);
    }
    const OrrCollider *surface = orr_entity_get(world, first, SCENE_COLLIDER);
    return surface ? *surface : (OrrCollider){0};
}

static uint64_t hash_recipe(const Physics *physics, const PhysicsObject *object,
                            const OrrCollider *surface, const OrrRigidBody *body) {
    const float *center = body->center_of_mass;
    double settings[] = {object->role,
                         surface->friction,
                         surface->restitution,
                         surface->layer,
                         surface->ignores,
                         body->mass,
                         center[0],
                         center[1],
                         center[2],
                         body->linear_damping,
                         body->angular_damping,
                         body->weightless,
                         body->upright,
                         body->fast,
                         (double)object->colliders.count};
    uint64_t hash = base_hash(settings, sizeof settings, 0);
    BASE_EACH (part, &physics->parts) {
        hash = base_hash(&part->pose.position, sizeof(vec3s), hash ^ part->form->key);
        hash = base_hash(&part->pose.rotation, sizeof(versors), hash);
    }
    return hash;
}

static void release_parts(Physics *physics, PhysicsParts *parts) {
    BASE_EACH (part, parts) {
        physics_form_release(&physics->forms, part->form);
    }
    parts->count = 0;
}

void physics_object_unmake(Physics *physics, PhysicsObject *object) {
    if (object->body) {
        physics_joints_release(physics, object);
        bullet_body_wake_neighbours(physics->bullet, object->body);
        bullet_body_destroy(physics->bullet, object->body);
        object->body = NULL;
    }
    release_parts(physics, &object->parts);
    base_array_free(&object->parts);
}

static void describe_mass(PhysicsObject *object, const OrrRigidBody *body, BulletBodyDesc *desc) {
    const PhysicsParts *parts = &object->parts;
    vec3s shift = glms_mat4_mulv3(object->stretch, physics_vector(body->center_of_mass), 0);
    object->center = glms_vec3_add(physics_parts_center(parts->items, parts->count), shift);
    object->mass = body->mass > 0 ? fmaxf(physics_tame(body->mass), 1e-6f) : 1;
    object->weightless = body->weightless;
    desc->kind = BULLET_DYNAMIC;
    desc->mass = object->mass;
    desc->inertia = glms_vec3_scale(physics_parts_inertia(parts->items, parts->count),
                                    body->upright ? 0 : object->mass);
    desc->linear_damping = physics_tame(body->linear_damping);
    desc->angular_damping = physics_tame(body->angular_damping);
    if (body->fast && parts->count) {
        desc->swept_radius = glms_vec3_min(parts->items[0].form->half_size) / 2;
    }
}

static void make_body(Physics *physics, PhysicsObject *object, const OrrCollider *surface,
                      const OrrRigidBody *body) {
    BulletBodyDesc desc = {
        .object = object,
        .kind = object->role == PHYSICS_STATIC    ? BULLET_STATIC
                : object->role == PHYSICS_TRIGGER ? BULLET_GHOST
                                                  : BULLET_KINEMATIC,
        .friction = sqrtf(fmaxf(physics_tame(surface->friction), 0)),
        .restitution = glm_clamp_zo(physics_tame(surface->restitution)),
        .part_count = object->parts.count,
    };
    object->layer_bit = 1u << (surface->layer & 31);
    object->ignores = surface->ignores;
    object->center = GLMS_VEC3_ZERO;
    object->velocity = (PhysicsVelocity){0};
    if (object->role == PHYSICS_DYNAMIC) {
        describe_mass(object, body, &desc);
    }
    BASE_ARRAY(BulletPart) parts = {0};
    BASE_EACH (part, &object->parts) {
        PhysicsPose pose = {glms_vec3_sub(part->pose.position, object->center),
                            part->pose.rotation};
        base_array_push(&parts, (BulletPart){pose, physics_form_shape(part->form)});
    }
    desc.parts = parts.items;
    desc.pose = physics_mass_pose(object, object->pose);
    object->body = bullet_body_create(physics->bullet, &desc);
    base_array_free(&parts);
    bullet_body_set_awake(object->body, object->role != PHYSICS_STATIC);
    bullet_body_wake_neighbours(physics->bullet, object->body);
    physics_object_apply_gravity(physics, object);
}

void physics_object_apply_gravity(const Physics *physics, PhysicsObject *object) {
    if (object->role == PHYSICS_DYNAMIC && !object->weightless) {
        object->gravity = physics->gravity;
        bullet_body_set_gravity(object->body, physics->gravity);
        bullet_body_set_awake(object->body, true);
    }
}

static void warn_of_missing_parts(const Physics *physics, const PhysicsObject *object) {
    if (object->role != PHYSICS_CHARACTER && object->parts.count < object->colliders.count) {
        SceneLabel label;
        base_log(LOG_WARNING,
                 "%s: a mesh or convex collider has no triangles, so nothing hits it. Give it a "
                 "model, or another shape",
                 scene_label(physics->world, object->entity, &label));
    }
}

/// Returns whether it had to.
static bool remake(Physics *physics, PhysicsObject *object, const OrrRigidBody *body) {
    OrrCollider surface = gather_parts(physics, object);
    uint64_t recipe = hash_recipe(physics, object, &surface, body);
    if (object->body && recipe == object->recipe) {
        release_parts(physics, &physics->parts);
        return false;
    }
    bool is_first = !object->body;
    physics_object_unmake(physics, object);
    BASE_EACH (part, &physics->parts) {
        base_array_push(&object->parts, *part);
    }
    object->recipe = recipe;
    make_body(physics, object, &surface, body);
    if (is_first) {
        object->previous = object->pose;
        warn_of_missing_parts(physics, object);
    }
    return true;
}

static void take_velocity(PhysicsObject *object, const OrrRigidBody *body) {
    PhysicsVelocity velocity = {physics_vector(body->velocity),
                                physics_vector(body->angular_velocity)};
    if (!glms_vec3_eqv(velocity.linear, object->velocity.linear) ||
        !glms_vec3_eqv(velocity.angular, object->velocity.angular)) {
        object->velocity = velocity;
        bullet_body_set_velocity(object->body, velocity);
        bullet_body_set_awake(object->body, true);
    }
}

void physics_object_refresh(Physics *physics, PhysicsObject *object, PhysicsRole role) {
    const OrrWorld *world = physics->world;
    bool is_new = role != object->role;
    object->role = role;
    if (role == PHYSICS_NOTHING) {
        return;
    }
    PhysicsPose before = object->pose;
    mat4s matrix = scene_world_matrix(world, object->entity);
    if (physics_moves_itself(object)) {
        take_edits(world, object, matrix, is_new);
    } else {
        follow_node(object, matrix);
        object->role = role == PHYSICS_STATIC && object->has_moved ? PHYSICS_KINEMATIC : role;
    }
    const OrrRigidBody *body = role == PHYSICS_DYNAMIC
                                   ? orr_entity_get(world, object->entity, SCENE_RIGID_BODY)
                                   : &(OrrRigidBody){0};
    if (!remake(physics, object, body) && !physics_pose_equal(before, object->pose)) {
        bullet_body_wake_neighbours(physics->bullet, object->body);
        bullet_body_set_pose(physics->bullet, object->body,
                             physics_mass_pose(object, object->pose));
    }
    if (physics_moves_itself(object)) {
        object->previous = object->pose;
    }
    if (role == PHYSICS_DYNAMIC) {
        take_velocity(object, body);
    }
}

/// The rotation within the parent that comes nearest to the pose's, whatever the scales.
static versors local_rotation(const PhysicsObject *object, mat4s to_parent) {
    mat4s wanted = glms_mat4_mul(glms_quat_mat4(object->pose.rotation), object->stretch);
    mat4s local = glms_mat4_mul(to_parent, wanted);
    for (int i = 0; i < 3; i++) {
        local.col[i] = glms_vec4_scale(local.col[i], copysignf(1, object->transform.scale[i]));
    }
    return physics_pose_of(local).rotation;
}

void physics_object_write_pose(Physics *physics, PhysicsObject *object) {
    mat4s to_parent =
        glms_mat4_inv(scene_matrix_within(physics->world, object->parent, ORR_NO_ENTITY));
    vec3s position = glms_mat4_mulv3(to_parent, object->pose.position, 1);
    object->is_displaced = false;
    if (!glms_vec3_isvalid(position)) {
        return; // The parent has no size.
    }
    SceneTransform *transform = &object->transform, old = *transform;
    memcpy(transform->translation, position.raw, sizeof position);
    if (object->role == PHYSICS_DYNAMIC) {
        versors rotation = local_rotation(object, to_parent);
        memcpy(transform->rotation, rotation.raw, sizeof rotation);
    }
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a needless write does no harm.
    if (memcmp(transform, &old, sizeof old) != 0) {
        orr_entity_set(physics->world, object->entity, SCENE_TRANSFORM, transform);
    }
}

void physics_object_write_velocity(Physics *physics, PhysicsObject *object) {
    PhysicsVelocity velocity = bullet_body_velocity(object->body);
    if (glms_vec3_eqv(velocity.linear, object->velocity.linear) &&
        glms_vec3_eqv(velocity.angular, object->velocity.angular)) {
        return;
    }
    object->velocity = (PhysicsVelocity){physics_vector(velocity.linear.raw),
                                         physics_vector(velocity.angular.raw)};
    OrrRigidBody body =
        *(const OrrRigidBody *)orr_entity_get(physics->world, object->entity, SCENE_RIGID_BODY);
    memcpy(body.velocity, object->velocity.linear.raw, sizeof body.velocity);
    memcpy(body.angular_velocity, object->velocity.angular.raw, sizeof body.angular_velocity);
    orr_entity_set(physics->world, object->entity, SCENE_RIGID_BODY, &body);
}
