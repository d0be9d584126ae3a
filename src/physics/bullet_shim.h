/// Bullet, in C. A body's pose is that of its centre of mass.
#pragma once

#include "physics/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BulletWorld BulletWorld;
typedef struct BulletShape BulletShape;
typedef struct BulletBody BulletBody;
typedef struct BulletJoint BulletJoint;
/// What a body stands for. The shim only passes it on.
typedef struct PhysicsObject PhysicsObject;

BulletWorld *bullet_world_create(bool (*may_touch)(const PhysicsObject *, const PhysicsObject *));
/// Destroy its joints and bodies first.
void bullet_world_destroy(BulletWorld *world);
void bullet_world_step(BulletWorld *world, float seconds);

// Shapes. Those with an axis lie along Y.

BulletShape *bullet_box(vec3s half_size);
BulletShape *bullet_sphere(float radius);
BulletShape *bullet_capsule(float radius, float half_height);
BulletShape *bullet_cylinder(float radius, float half_height);
BulletShape *bullet_convex(const vec3s *points, size_t count);
/// Three corners to a triangle.
BulletShape *bullet_triangles(const vec3s *corners, size_t count);
typedef void BulletTakeTriangle(void *user, const vec3s corners[3]);
/// Gives at least the triangles that reach into a box.
typedef void BulletListTriangles(const void *source, vec3s low, vec3s high,
                                 BulletTakeTriangle *take, void *user);
/// Triangles within a box, which are asked for as they are needed. `source` must outlive it.
BulletShape *bullet_surface(vec3s low, vec3s high, BulletListTriangles *list, const void *source);
void bullet_shape_destroy(BulletShape *shape);
/// Gives the triangles of the hull round the points.
void bullet_hull(const vec3s *points, size_t count, void (*take)(void *user, const vec3s[3]),
                 void *user);

// Bodies.

typedef enum BulletKind {
    BULLET_STATIC,
    BULLET_KINEMATIC,
    BULLET_DYNAMIC,
    BULLET_GHOST
} BulletKind;

typedef struct BulletPart {
    PhysicsPose pose;
    BulletShape *shape; ///< Must outlive the body.
} BulletPart;

typedef struct BulletBodyDesc {
    PhysicsObject *object;
    BulletKind kind;
    PhysicsPose pose;
    const BulletPart *parts;
    size_t part_count;
    float friction;    ///< A contact has the product of its two sides'.
    float restitution; ///< A contact has the greater.
    float mass;
    vec3s inertia; ///< Zero never turns.
    float linear_damping, angular_damping;
    float swept_radius; ///< Of the sphere that is swept along its path. Zero sweeps none.
} BulletBodyDesc;

BulletBody *bullet_body_create(BulletWorld *world, const BulletBodyDesc *desc);
void bullet_body_destroy(BulletWorld *world, BulletBody *body);
PhysicsPose bullet_body_pose(const BulletBody *body);
void bullet_body_set_pose(BulletWorld *world, BulletBody *body, PhysicsPose pose);
PhysicsVelocity bullet_body_velocity(const BulletBody *body);
void bullet_body_set_velocity(BulletBody *body, PhysicsVelocity velocity);
/// A linear and an angular impulse.
void bullet_body_push(BulletBody *body, vec3s linear, vec3s angular);
void bullet_body_set_gravity(BulletBody *body, vec3s gravity);
bool bullet_body_is_awake(const BulletBody *body);
/// A kinematic body or ghost stays as it is told, and a dynamic one falls asleep by itself.
void bullet_body_set_awake(BulletBody *body, bool awake);
void bullet_body_wake_neighbours(BulletWorld *world, const BulletBody *body);

// Joints, whose axis is X.

typedef enum BulletFreedom {
    BULLET_LOCKED,
    BULLET_SWIVELS,
    BULLET_TURNS,
    BULLET_SLIDES
} BulletFreedom;

typedef struct BulletJointDesc {
    BulletBody *bodies[2]; ///< The second may be NULL, for the world.
    PhysicsPose frames[2];
    BulletFreedom freedom;
    float lower, upper; ///< Unlimited if `lower` is the greater.
    float motor_speed, motor_force, stiffness, damping;
    float break_impulse; ///< Zero never breaks.
    bool collides;
} BulletJointDesc;

BulletJoint *bullet_joint_create(BulletWorld *world, const BulletJointDesc *desc);
void bullet_joint_destroy(BulletWorld *world, BulletJoint *joint);
bool bullet_joint_is_broken(const BulletJoint *joint);

// Queries.

typedef struct BulletContact {
    PhysicsObject *first, *second;
    vec3s position;
    vec3s normal;   ///< Towards the first.
    float distance; ///< Negative if they overlap.
    bool pressed;
} BulletContact;

/// Gives the points that the last step found.
void bullet_world_contacts(BulletWorld *world, void (*take)(void *user, const BulletContact *),
                           void *user);

typedef struct BulletQuery {
    PhysicsPose pose;
    const BulletShape *shape; ///< Convex. NULL is a point.
    bool (*accepts)(const void *user, const PhysicsObject *object);
    const void *user;
} BulletQuery;

typedef struct BulletHit {
    PhysicsObject *object; ///< NULL if there is none.
    vec3s position, normal;
    float amount; ///< The fraction of a sweep, or the depth of an overlap.
} BulletHit;

/// Passes over what the shape is moving away from.
BulletHit bullet_sweep(BulletWorld *world, const BulletQuery *query, vec3s motion);
/// The query must have a shape.
BulletHit bullet_deepest_overlap(BulletWorld *world, const BulletQuery *query);

#ifdef __cplusplus
}
#endif
