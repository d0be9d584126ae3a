/// Bodies, colliders, characters and joints. See docs/physics.md.
///
/// Physics runs between ORR_UPDATE and ORR_LATE. Vectors are in world space unless they say
/// otherwise. It sends these events:
///
///     "contact"        Two things began to touch, once with each as `entity`. `normal` points at
///                      `entity`, and `value` is the speed at which they met.
///     "contact_end"    They parted.
///     "trigger_enter"  `other`, a body or character, entered the trigger `entity`.
///     "trigger_exit"   It left, or one of them was destroyed.
///     "joint_broken"   The joint `entity` gave way.
#pragma once

#include <orrery/game.h>

typedef enum OrrShape {
    ORR_MESH,   ///< A model's triangles. On a dynamic body it acts as ORR_CONVEX.
    ORR_CONVEX, ///< The hull round them.
    ORR_BOX,
    ORR_SPHERE,
    ORR_CAPSULE,  ///< Along Y.
    ORR_CYLINDER, ///< Along Y.
} OrrShape;

/// A solid shape, in the node's space. It is part of the nearest body at or above its node, so
/// several make a compound. With no body it is static.
typedef struct OrrCollider {
    OrrShape shape;
    OrrEntity model; ///< Of a mesh or hull. None takes the one that the node draws.
    float center[3];
    float size[3];        ///< Of a box.
    float radius, height; ///< A capsule's height includes its caps.
    bool trigger;         ///< Stops nothing, and reports what enters and leaves.
    float friction;       ///< Zero is ice. A contact has the geometric mean of its two sides'.
    float restitution;    ///< From 0 to 1. A contact has the greater.
    uint32_t layer;       ///< From 0 to 31.
    uint32_t ignores;     ///< A bit for each layer that it passes through.
} OrrCollider;

typedef enum OrrMotion {
    ORR_DYNAMIC,   ///< Moved by forces. Setting its transform teleports it.
    ORR_KINEMATIC, ///< Moved by its transform, and pushes and carries what it meets.
    ORR_STATIC,
} OrrMotion;

typedef struct OrrRigidBody {
    OrrMotion motion;
    float mass;              ///< Kilograms. Zero is 1.
    float center_of_mass[3]; ///< From the centre of its colliders' volume, in the node's space.
    float linear_damping, angular_damping;  ///< The fraction of its speed lost in a second.
    bool weightless;                        ///< Gravity doesn't pull it.
    bool upright;                           ///< Nothing turns it.
    bool fast;                              ///< Sweeps its path, so as not to skip thin walls.
    float velocity[3], angular_velocity[3]; ///< Kept up to date, and yours to set.
} OrrRigidBody;

/// An upright capsule that stands on the node's origin, and walks. Physics never turns it.
typedef struct OrrCharacter {
    float radius, height;
    float step_height; ///< The tallest ledge that it walks up.
    float max_slope;   ///< The steepest ground that it stands on.
    float push_force;  ///< The most newtons with which it pushes dynamic bodies.
    uint32_t layer, ignores;

    float walk[3];     ///< The level velocity that it tries for, until that is changed.
    float velocity[3]; ///< What it achieved, not counting its ground's. Set Y to launch it.
    bool grounded;
    OrrEntity ground; ///< What it stands on, and is carried by.
} OrrCharacter;

typedef enum OrrJointType {
    ORR_FIXED_JOINT,
    ORR_BALL_JOINT,
    ORR_HINGE_JOINT,  ///< Turns about the axis.
    ORR_SLIDER_JOINT, ///< Moves along the axis.
} OrrJointType;

/// Ties the nearest body at or above its node to another, as the two stand when it first acts.
typedef struct OrrJoint {
    OrrJointType type;
    OrrEntity other;          ///< A body. None is the world.
    float anchor[3], axis[3]; ///< In the node's space. No axis is Y.
    bool limited;
    float lower, upper;             ///< Radians or metres.
    float motor_speed, motor_force; ///< With no force there is no motor.
    float stiffness, damping;       ///< Of a spring back to where it began.
    float break_force;              ///< Zero never breaks.
    bool collides;                  ///< The two bodies still collide with each other.

    bool broken;
    bool bound; ///< `frames` holds the joint's place on each body. Clear it to tie them afresh.
    float frames[2][4][4];
} OrrJoint;

/// On orr_scene_root, or on a zone for what is inside it. Without it, gravity is 9.81 m/s² down.
typedef struct OrrGravity {
    float acceleration[3];
} OrrGravity;

/// The components that hold those structs. Set one to NULL to start from sensible values.
extern const OrrComponent ORR_COLLIDER, ORR_RIGID_BODY, ORR_CHARACTER, ORR_JOINT, ORR_GRAVITY;

// These take a dynamic body, and wake it. A force or torque acts for this tick. With no `point`,
// a push goes through the centre of mass.

void orr_body_add_force(OrrGame *game, OrrEntity body, const float force[3], const float point[3]);
void orr_body_add_impulse(OrrGame *game, OrrEntity body, const float impulse[3],
                          const float point[3]);
void orr_body_add_torque(OrrGame *game, OrrEntity body, const float torque[3]);

/// Sets `walk`. Y is ignored.
void orr_character_walk(OrrGame *game, OrrEntity character, const float velocity[3]);
/// Leaves the ground at that upward speed. Returns false, and does nothing, in the air.
bool orr_character_jump(OrrGame *game, OrrEntity character, float speed);

typedef struct OrrCast {
    float from[3], to[3];
    const OrrCollider *shape; ///< A box, sphere, capsule or cylinder to sweep. NULL is a ray.
    float rotation[4];        ///< Of the shape. All zeros is none.
    OrrEntity ignore;         ///< A body, character or collider, such as the one who asks.
    uint32_t ignores;         ///< A bit for each layer to pass through.
    bool triggers;            ///< Stops at triggers too.
} OrrCast;

typedef struct OrrHit {
    OrrEntity entity; ///< The body or character, or a collider that is part of neither.
    float position[3], normal[3];
    float fraction; ///< Of the way from `from` to `to`.
} OrrHit;

/// Finds the first thing in the way, as the world is now. `hit` may be NULL.
bool orr_physics_cast(OrrGame *game, const OrrCast *cast, OrrHit *hit);
