/// What a simulation holds, and what this folder's files ask of each other.
#pragma once

#include "physics/form.h"
#include "physics/physics.h"
#include "scene/transform.h"
#include "scene/zones.h"
#include "world/watch.h"

/// A tick is simulated in this many steps, which stiffens stacks and chains.
enum { PHYSICS_SUBSTEPS = 2 };

typedef enum PhysicsRole {
    PHYSICS_NOTHING,
    PHYSICS_STATIC,
    PHYSICS_KINEMATIC,
    PHYSICS_DYNAMIC,
    PHYSICS_CHARACTER,
    PHYSICS_TRIGGER,
} PhysicsRole;

typedef BASE_ARRAY(PhysicsPart) PhysicsParts;

/// One body of Bullet's. A node has at most two: something solid, and a trigger.
struct PhysicsObject {
    uint64_t key; ///< See physics_key.
    OrrEntity entity;
    OrrId id; ///< Whatever has an order goes by this, since handles differ between runs.
    PhysicsRole role;
    IndexArray colliders; ///< Their entities' indices.
    bool is_dirty;

    BulletBody *body;
    uint64_t recipe; ///< A hash of all that `body` was made from.
    PhysicsParts parts;
    uint32_t layer_bit, ignores;
    float mass;
    bool weightless;
    uint32_t joint_count;

    PhysicsPose pose, previous; ///< Of the node: now, and as the last step left it.
    mat4s stretch;              ///< From the node's space to the pose's.
    vec3s center;               ///< Of mass, in the pose's space.
    bool has_moved;             ///< Makes a static thing kinematic.
    PhysicsVelocity velocity;   ///< As its component last had it, or a kinematic body's.
    vec3s force, torque;
    vec3s gravity; ///< As `body` has it.

    // For one that moves itself. Any difference from these is the game's doing.
    SceneTransform transform;
    OrrEntity parent;
    vec3s scale; ///< The product of its own and its parent's.

    OrrEntity carrier; ///< The nearest body or character above it or, for a trigger, on it.
    uint32_t depth;
    bool is_displaced; ///< Its node may not be where it is.
};

typedef BASE_ARRAY(PhysicsObject *) PhysicsObjects;

/// What a node's ancestors make of it.
typedef struct PhysicsLineage {
    OrrEntity owner; ///< The nearest body or character at or above it.
    uint32_t depth;  ///< Zero outside the active scene.
} PhysicsLineage;

typedef struct PhysicsTouch {
    OrrId ids[2];
    bool is_trigger;
    bool is_firm;   ///< Enough to begin a contact, and not only to keep one.
    uint32_t order; ///< In which they were found.
    OrrEvent event;
} PhysicsTouch;

typedef BASE_ARRAY(PhysicsTouch) PhysicsTouches;

typedef struct PhysicsJoint {
    OrrEntity entity;
    OrrId id;
    OrrJoint made; ///< What `bullet` was made from.
    PhysicsObject *objects[2];
    BulletJoint *bullet;
} PhysicsJoint;

struct Physics {
    OrrWorld *world;
    BulletWorld *bullet;
    PhysicsForms forms;
    vec3s gravity;
    SceneZones gravities, winds, waters, ladders; ///< As of this step.

    WorldWatch *watch, *move_watch;
    Bitset involved; ///< The indices that have ever had a part in physics.
    Map objects;     ///< By key.
    Map hosts;       ///< From a collider's index to its object's key.
    Map owners;      ///< The indices of bodies and characters.
    PhysicsObjects dirty;
    PhysicsObjects movers; ///< All but the static, with parents first.
    bool movers_changed;
    Map lineage_slots; ///< From an index to a place in `lineages`, until the next sync.
    BASE_ARRAY(PhysicsLineage) lineages;
    PhysicsParts parts; ///< Scratch.

    WorldWatch *joint_watch;
    BASE_ARRAY(PhysicsJoint) joints; ///< By id.

    PhysicsTouches touches, old_touches;
    BASE_ARRAY(OrrEvent) events;
};

static inline uint64_t physics_key(uint32_t index, bool is_trigger) {
    return (uint64_t)index << 1 | is_trigger;
}

static inline bool physics_moves_itself(const PhysicsObject *object) {
    return object->role == PHYSICS_DYNAMIC || object->role == PHYSICS_CHARACTER;
}

static inline bool physics_layers_meet(const PhysicsObject *a, const PhysicsObject *b) {
    return !(a->layer_bit & b->ignores) && !(b->layer_bit & a->ignores);
}

/// The pose of its centre of mass, when its node has that pose.
static inline PhysicsPose physics_mass_pose(const PhysicsObject *object, PhysicsPose pose) {
    return (PhysicsPose){physics_pose_apply(pose, object->center), pose.rotation};
}

// sync.c

/// Brings the objects up to date with the world.
void physics_sync(Physics *physics);
void physics_objects_destroy(Physics *physics);
/// The node's solid object, or NULL.
PhysicsObject *physics_find(const Physics *physics, OrrEntity node);
PhysicsLineage physics_lineage(Physics *physics, OrrEntity node);

// object.c

/// Makes the object what its node and colliders now say, in that role.
void physics_object_refresh(Physics *physics, PhysicsObject *object, PhysicsRole role);
void physics_object_unmake(Physics *physics, PhysicsObject *object);
/// Stores its pose in its node's transform.
void physics_object_write_pose(Physics *physics, PhysicsObject *object);
void physics_object_write_velocity(Physics *physics, PhysicsObject *object);
void physics_object_apply_gravity(const Physics *physics, PhysicsObject *object);

// media.c

/// What a character is in.
typedef struct PhysicsMedium {
    OrrMediumKind kind;
    float gravity;     ///< Along Y.
    vec3s drift;       ///< What wind or a current adds to its velocity.
    float pace;        ///< The share of its walking speed that it keeps.
    float rise, speed; ///< Out of the air: how hard it swims or climbs, and how fast it can.
} PhysicsMedium;

/// Finds the zones, and adds their forces to dynamic bodies.
void physics_media_apply(Physics *physics, float seconds);
void physics_media_free(Physics *physics);
/// Also keeps the node's OrrMedium up to date.
PhysicsMedium physics_medium_of(Physics *physics, OrrEntity node, vec3s feet,
                                const OrrCollider *capsule);

// character.c

/// The part of a character's radius that it keeps clear of things, so that sweeps start free.
#define PHYSICS_SKIN 0.06f

void physics_character_move(Physics *physics, PhysicsObject *object, float seconds);

// joints.c

void physics_joints_sync(Physics *physics, float substep);
/// Notes those that gave way.
void physics_joints_report(Physics *physics);
/// Undoes those that hold the object, until the next sync.
void physics_joints_release(Physics *physics, const PhysicsObject *object);

// touches.c

/// A callback for bullet_world_contacts, whose user is the simulation.
void physics_touch(void *user, const BulletContact *contact);
/// Turns the difference from the last step's touches into events.
void physics_touches_report(Physics *physics);
