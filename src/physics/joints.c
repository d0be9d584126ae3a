/// Joints. Each keeps its frames in its component, so that a saved game resumes with them.
#include "base/math.h"
#include "physics/state.h"

#include <stdlib.h>
#include <string.h>

static void undo(Physics *physics, PhysicsJoint *joint) {
    if (!joint->bullet) {
        return;
    }
    bullet_joint_destroy(physics->bullet, joint->bullet);
    joint->bullet = NULL;
    for (int i = 0; i < 2; i++) {
        if (joint->objects[i]) {
            joint->objects[i]->joint_count--;
        }
    }
}

void physics_joints_release(Physics *physics, const PhysicsObject *object) {
    for (size_t i = 0; object->joint_count && i < physics->joints.count; i++) {
        PhysicsJoint *joint = &physics->joints.items[i];
        if (joint->objects[0] == object || joint->objects[1] == object) {
            undo(physics, joint);
        }
    }
}

static int compare_joints(const void *left, const void *right) {
    OrrId a = ((const PhysicsJoint *)left)->id, b = ((const PhysicsJoint *)right)->id;
    return (a > b) - (a < b);
}

static void list_joints(Physics *physics) {
    const OrrWorld *world = physics->world;
    WorldMarks marks = world_watch_take(physics->joint_watch);
    if (marks.count == 0) {
        return;
    }
    size_t kept = 0;
    BASE_EACH (joint, &physics->joints) {
        if (orr_entity_get(world, joint->entity, SCENE_JOINT)) {
            physics->joints.items[kept++] = *joint;
        } else {
            undo(physics, joint);
        }
    }
    physics->joints.count = kept;
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity node = world_entity_at(world, marks.indices[i]);
        const OrrJoint *value = orr_entity_get(world, node, SCENE_JOINT);
        PhysicsJoint joint = {node, orr_entity_id(world, node)};
        if (value &&
            !(kept && bsearch(&joint, physics->joints.items, kept, sizeof joint, compare_joints))) {
            joint.made = *value;
            base_array_push(&physics->joints, joint);
        }
    }
    if (physics->joints.count > kept) {
        qsort(physics->joints.items, physics->joints.count, sizeof(PhysicsJoint), compare_joints);
    }
}

/// X is the axis, and Y leans towards the body's centre of mass. With the lever along one of the
/// directions that the solver works in, even a small weight on a long arm converges.
static PhysicsPose frame_of(const OrrJoint *value, mat4s matrix, const PhysicsObject *object) {
    vec3s anchor = glms_mat4_mulv3(matrix, physics_vector(value->anchor), 1);
    vec3s lever = glms_vec3_sub(physics_mass_pose(object, object->pose).position, anchor);
    vec3s axis = physics_vector(value->axis);
    axis = glms_mat4_mulv3(matrix, glms_vec3_eq(axis, 0) ? GLMS_YUP : axis, 0);
    bool has_axis = value->type >= ORR_HINGE_JOINT;
    mat4s frame = {.col = {glms_vec4(has_axis ? axis : lever, 0),
                           glms_vec4(lever, 0),
                           {{0}},
                           glms_vec4(anchor, 1)}};
    return physics_pose_of(frame);
}

static void bind(OrrJoint *value, mat4s matrix, PhysicsObject *const objects[2]) {
    PhysicsPose pose = frame_of(value, matrix, objects[0]);
    for (int i = 0; i < 2; i++) {
        mat4s body = objects[i] ? physics_pose_matrix(objects[i]->pose) : GLMS_MAT4_IDENTITY;
        mat4s frame = glms_mat4_mul(glms_mat4_inv(body), physics_pose_matrix(pose));
        memcpy(value->frames[i], frame.raw, sizeof frame.raw);
    }
    value->bound = true;
}

static void make(Physics *physics, PhysicsJoint *joint, float substep) {
    static const BulletFreedom freedoms[] = {BULLET_LOCKED, BULLET_SWIVELS, BULLET_TURNS,
                                             BULLET_SLIDES};
    const OrrJoint *value = &joint->made;
    float lower = physics_tame(value->lower), upper = physics_tame(value->upper);
    if (value->type == ORR_HINGE_JOINT) {
        lower = glm_clamp(lower, -3.14f, 3.14f);
        upper = glm_clamp(upper, -3.14f, 3.14f);
    }
    BulletJointDesc desc = {
        .freedom = freedoms[BASE_MIN(value->type, ORR_SLIDER_JOINT)],
        .lower = value->limited ? fminf(lower, upper) : 1,
        .upper = value->limited ? fmaxf(lower, upper) : -1,
        .motor_speed = physics_tame(value->motor_speed),
        .motor_force = physics_tame(value->motor_force),
        .stiffness = physics_tame(value->stiffness),
        .damping = physics_tame(value->damping),
        .break_impulse = physics_tame(value->break_force) * substep,
        .collides = value->collides,
    };
    for (int i = 0; i < 2; i++) {
        mat4s frame;
        memcpy(frame.raw, value->frames[i], sizeof frame.raw);
        desc.frames[i] = physics_pose_of(frame);
        PhysicsObject *object = joint->objects[i];
        if (object) {
            desc.bodies[i] = object->body;
            desc.frames[i].position = glms_vec3_sub(desc.frames[i].position, object->center);
            object->joint_count++;
        }
    }
    joint->bullet = bullet_joint_create(physics->bullet, &desc);
}

static bool is_same_place(OrrJoint *a, OrrJoint *b) {
    return a->type == b->type && orr_entity_equal(a->other, b->other) &&
           glm_vec3_eqv(a->anchor, b->anchor) && glm_vec3_eqv(a->axis, b->axis);
}

static bool is_same_behaviour(const OrrJoint *a, const OrrJoint *b) {
    return a->limited == b->limited && a->lower == b->lower && a->upper == b->upper &&
           a->motor_speed == b->motor_speed && a->motor_force == b->motor_force &&
           a->stiffness == b->stiffness && a->damping == b->damping &&
           a->break_force == b->break_force && a->collides == b->collides;
}

static bool is_dynamic(const PhysicsObject *object) {
    return object && object->role == PHYSICS_DYNAMIC;
}

static void mark_broken(Physics *physics, PhysicsJoint *joint) {
    undo(physics, joint);
    OrrJoint value = *(const OrrJoint *)orr_entity_get(physics->world, joint->entity, SCENE_JOINT);
    value.broken = true;
    orr_entity_set(physics->world, joint->entity, SCENE_JOINT, &value);
    OrrEvent event = {orr_name("joint_broken"), joint->entity, value.other};
    base_array_push(&physics->events, event);
}

static void refresh(Physics *physics, PhysicsJoint *joint, float substep) {
    OrrWorld *world = physics->world;
    OrrJoint value = *(const OrrJoint *)orr_entity_get(world, joint->entity, SCENE_JOINT);
    PhysicsObject *objects[] = {
        physics_find(physics, physics_lineage(physics, joint->entity).owner),
        physics_find(physics, value.other)};
    if (value.other.index && !orr_entity_alive(world, value.other) && value.bound &&
        !value.broken) {
        mark_broken(physics, joint);
        return;
    }
    if (value.broken || !objects[0] || objects[0] == objects[1] ||
        (value.other.index && !objects[1]) || !(is_dynamic(objects[0]) || is_dynamic(objects[1]))) {
        undo(physics, joint);
        return;
    }
    bool is_stale = !value.bound || !is_same_place(&value, &joint->made) ||
                    (joint->bullet && objects[0] != joint->objects[0]);
    if (is_stale) {
        bind(&value, scene_world_matrix(world, joint->entity), objects);
        orr_entity_set(world, joint->entity, SCENE_JOINT, &value);
    }
    if (is_stale || !joint->bullet || !is_same_behaviour(&value, &joint->made)) {
        undo(physics, joint);
        *joint = (PhysicsJoint){joint->entity, joint->id, value, {objects[0], objects[1]}};
        make(physics, joint, substep);
    }
}

void physics_joints_sync(Physics *physics, float substep) {
    list_joints(physics);
    BASE_EACH (joint, &physics->joints) {
        refresh(physics, joint, substep);
    }
}

void physics_joints_report(Physics *physics) {
    BASE_EACH (joint, &physics->joints) {
        if (joint->bullet && bullet_joint_is_broken(joint->bullet)) {
            mark_broken(physics, joint);
        }
    }
}
