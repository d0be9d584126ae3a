#include "scene/physics.h"

#include "scene/schema.h"

#define IF_DYNAMIC .when = "motion=dynamic"
#define IF_FREE .when = "type=hinge|slider"
#define LAYER_FIELDS(Struct)                                                                       \
    ORR_FIELD(Struct, layer, ORR_U32, .min = 0, .max = 31, .help = "The layer that it is on"),     \
        ORR_FIELD(Struct, ignores, ORR_U32,                                                        \
                  .help = "The layers it passes through: add 1 for layer 0, 2 for 1, 4 for 2...")

static const OrrField collider_fields[] = {
    ORR_FIELD(OrrCollider, shape, ORR_ENUM,
              OPTIONS("mesh", "convex", "box", "sphere", "capsule", "cylinder"),
              .help = "Convex is the hull round a mesh, which a dynamic body always uses"),
    ORR_FIELD(OrrCollider, model, ORR_ENTITY, .refers_to = "model", .when = "shape=mesh|convex",
              .help = "None takes the one that the node draws"),
    ORR_FIELD(OrrCollider, center, ORR_VEC3, .unit = "m"),
    ORR_FIELD(OrrCollider, size, ORR_VEC3, NOT_NEGATIVE, .unit = "m", .when = "shape=box"),
    ORR_FIELD(OrrCollider, radius, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .when = "shape=sphere|capsule|cylinder"),
    ORR_FIELD(OrrCollider, height, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .when = "shape=capsule|cylinder", .help = "From end to end"),
    ORR_FIELD(OrrCollider, trigger, ORR_BOOL,
              .help = "Stops nothing, and reports what enters and leaves"),
    ORR_FIELD(OrrCollider, friction, ORR_F32, .min = 0, .max = 10,
              .help = "0 is ice, and 1 is rubber"),
    ORR_FIELD(OrrCollider, restitution, ORR_F32, FRACTION,
              .help = "How much of its speed a bounce keeps"),
    LAYER_FIELDS(OrrCollider),
};

static const OrrField body_fields[] = {
    ORR_FIELD(OrrRigidBody, motion, ORR_ENUM, OPTIONS("dynamic", "kinematic", "static"),
              .help = "Forces move a dynamic body, and code or animation a kinematic one"),
    ORR_FIELD(OrrRigidBody, mass, ORR_F32, NOT_NEGATIVE, .unit = "kg", IF_DYNAMIC),
    ORR_FIELD(OrrRigidBody, center_of_mass, ORR_VEC3, .unit = "m", IF_DYNAMIC,
              .help = "From the centre of its colliders' volume"),
    ORR_FIELD(OrrRigidBody, linear_damping, ORR_F32, FRACTION, IF_DYNAMIC,
              .help = "The fraction of its speed lost in a second"),
    ORR_FIELD(OrrRigidBody, angular_damping, ORR_F32, FRACTION, IF_DYNAMIC,
              .help = "The fraction of its spin lost in a second"),
    ORR_FIELD(OrrRigidBody, weightless, ORR_BOOL, IF_DYNAMIC, .help = "Gravity doesn't pull it"),
    ORR_FIELD(OrrRigidBody, upright, ORR_BOOL, IF_DYNAMIC, .help = "Nothing turns it"),
    ORR_FIELD(OrrRigidBody, fast, ORR_BOOL, IF_DYNAMIC,
              .help = "Sweeps its path, so as not to skip thin walls"),
    ORR_FIELD(OrrRigidBody, velocity, ORR_VEC3, .unit = "m/s", IF_DYNAMIC),
    ORR_FIELD(OrrRigidBody, angular_velocity, ORR_VEC3, .unit = "rad/s", IF_DYNAMIC),
};

static const OrrField character_fields[] = {
    ORR_FIELD(OrrCharacter, radius, ORR_F32, NOT_NEGATIVE, .unit = "m"),
    ORR_FIELD(OrrCharacter, height, ORR_F32, NOT_NEGATIVE, .unit = "m"),
    ORR_FIELD(OrrCharacter, step_height, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "The tallest ledge that it walks up"),
    ORR_FIELD(OrrCharacter, max_slope, ORR_F32, .min = 0, .max = 1.5f, .hint = ORR_HINT_ANGLE,
              .help = "The steepest ground that it stands on"),
    ORR_FIELD(OrrCharacter, push_force, ORR_F32, NOT_NEGATIVE, .unit = "N",
              .help = "The most with which it pushes dynamic bodies"),
    LAYER_FIELDS(OrrCharacter),
    ORR_FIELD(OrrCharacter, walk, ORR_VEC3, LIVE, .unit = "m/s", .help = "What the game asks for"),
    ORR_FIELD(OrrCharacter, velocity, ORR_VEC3, LIVE, .unit = "m/s", .help = "What it achieves"),
    ORR_FIELD(OrrCharacter, grounded, ORR_BOOL, LIVE),
    ORR_FIELD(OrrCharacter, ground, ORR_ENTITY, LIVE, .help = "What it stands on"),
};

static const OrrField joint_fields[] = {
    ORR_FIELD(OrrJoint, type, ORR_ENUM, OPTIONS("fixed", "ball", "hinge", "slider")),
    ORR_FIELD(OrrJoint, other, ORR_ENTITY, .refers_to = "rigid_body", .help = "None is the world"),
    ORR_FIELD(OrrJoint, anchor, ORR_VEC3, .unit = "m", .help = "Where it is, in this node's space"),
    ORR_FIELD(OrrJoint, axis, ORR_VEC3, IF_FREE),
    ORR_FIELD(OrrJoint, limited, ORR_BOOL, IF_FREE, .help = "Keeps it between lower and upper"),
    ORR_FIELD(OrrJoint, lower, ORR_F32, IF_FREE, .help = "Radians or metres from where it began"),
    ORR_FIELD(OrrJoint, upper, ORR_F32, IF_FREE, .help = "Radians or metres from where it began"),
    ORR_FIELD(OrrJoint, motor_speed, ORR_F32, IF_FREE, .help = "Radians or metres a second"),
    ORR_FIELD(OrrJoint, motor_force, ORR_F32, NOT_NEGATIVE, IF_FREE, .help = "Zero is no motor"),
    ORR_FIELD(OrrJoint, stiffness, ORR_F32, NOT_NEGATIVE, IF_FREE,
              .help = "Of a spring back to where it began"),
    ORR_FIELD(OrrJoint, damping, ORR_F32, NOT_NEGATIVE, IF_FREE, .help = "Of that spring"),
    ORR_FIELD(OrrJoint, break_force, ORR_F32, NOT_NEGATIVE, .unit = "N",
              .help = "Zero never breaks"),
    ORR_FIELD(OrrJoint, collides, ORR_BOOL, .help = "The two bodies still collide with each other"),
    ORR_FIELD(OrrJoint, broken, ORR_BOOL, LIVE),
    ORR_FIELD(OrrJoint, bound, ORR_BOOL, LIVE, .help = "Clear it to tie the bodies afresh"),
    {"frame", ORR_MAT4, offsetof(OrrJoint, frames), sizeof(mat4), LIVE, .hint = ORR_HINT_DATA},
    {"other_frame", ORR_MAT4, offsetof(OrrJoint, frames) + sizeof(mat4), sizeof(mat4), LIVE,
     .hint = ORR_HINT_DATA},
};

static const OrrField gravity_fields[] = {
    ORR_FIELD(OrrGravity, acceleration, ORR_VEC3, .unit = "m/s²"),
};

static const OrrCollider collider_defaults = SCENE_DEFAULT_COLLIDER;
static const OrrRigidBody body_defaults = SCENE_DEFAULT_RIGID_BODY;
static const OrrGravity gravity_defaults = SCENE_DEFAULT_GRAVITY;
static const OrrCharacter character_defaults = {
    .radius = 0.35f, .height = 1.8f, .step_height = 0.35f, .max_slope = 0.8f, .push_force = 500};
static const OrrJoint joint_defaults = {.axis = {0, 1, 0}, .lower = -1, .upper = 1};

static const OrrAction collider_actions[] = {
    {"Fit to Mesh", "fit-collider"}, {"Break into Convex", "break-convex"}, {0}};

static const OrrComponentDesc components[] = {
    {"collider", ORR_FIELDS(OrrCollider, collider_fields), .defaults = &collider_defaults,
     .flags = ORR_COMPONENT_AUXILIARY, .icon = "cube-unfolded", .group = "Physics",
     .help = "A solid shape, or a trigger", .actions = collider_actions},
    {"rigid_body", ORR_FIELDS(OrrRigidBody, body_fields), .defaults = &body_defaults,
     .icon = "weight", .group = "Physics",
     .help = "Makes the colliders at and below it move as one"},
    {"character", ORR_FIELDS(OrrCharacter, character_fields), .defaults = &character_defaults,
     .icon = "walk", .group = "Physics",
     .help = "A capsule that walks on slopes, steps and platforms"},
    {"joint", ORR_FIELDS(OrrJoint, joint_fields), .defaults = &joint_defaults,
     .flags = ORR_COMPONENT_AUXILIARY, .icon = "link-variant", .group = "Physics",
     .help = "Ties its body to another, or to the world"},
    {"gravity", ORR_FIELDS(OrrGravity, gravity_fields), .defaults = &gravity_defaults,
     .icon = "arrow-down-bold", .group = "Physics",
     .help = "On a scene: what pulls its bodies and characters"},
};

void scene_physics_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_COLLIDER, components, ORR_COUNT(components));
}
