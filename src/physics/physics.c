/// A step of the simulation, and what may be asked of it between steps.
#include "base/math.h"
#include "base/profile.h"
#include "physics/state.h"
#include "scene/library.h"

#include <string.h>

/// A kinematic body that goes faster than this, in m/s, has been put somewhere and flings nothing.
#define TELEPORT_SPEED 120.0f

static bool may_touch(const PhysicsObject *a, const PhysicsObject *b) {
    if (!physics_layers_meet(a, b)) {
        return false;
    }
    if (a->role == PHYSICS_TRIGGER || b->role == PHYSICS_TRIGGER) {
        return a->role != b->role && a->role != PHYSICS_STATIC && b->role != PHYSICS_STATIC;
    }
    return a->role == PHYSICS_DYNAMIC || b->role == PHYSICS_DYNAMIC;
}

Physics *physics_create(OrrWorld *world) {
    Physics *physics = BASE_NEW(MEMORY_WORLD, Physics);
    physics->world = world;
    physics->bullet = bullet_world_create(may_touch);
    physics->watch =
        world_watch_create(world, &(WorldWatchDesc){{SCENE_COLLIDER, SCENE_RIGID_BODY,
                                                     SCENE_CHARACTER, SCENE_MESH, SCENE_TILE}});
    physics->move_watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_PLACEMENT}});
    physics->joint_watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_JOINT}});
    return physics;
}

void physics_destroy(Physics *physics) {
    if (!physics) {
        return;
    }
    physics_objects_destroy(physics);
    physics_media_free(physics);
    bullet_world_destroy(physics->bullet);
    world_watch_destroy(physics->watch);
    world_watch_destroy(physics->move_watch);
    base_bitset_free(&physics->involved);
    world_watch_destroy(physics->joint_watch);
    base_map_free(&physics->forms.by_key);
    base_map_free(&physics->hosts);
    base_map_free(&physics->owners);
    base_map_free(&physics->lineage_slots);
    base_array_free(&physics->lineages);
    base_array_free(&physics->dirty);
    base_array_free(&physics->movers);
    base_array_free(&physics->parts);
    base_array_free(&physics->joints);
    base_array_free(&physics->touches);
    base_array_free(&physics->old_touches);
    base_array_free(&physics->events);
    base_free(physics);
}

static void take_gravity(Physics *physics) {
    static const OrrGravity earth = SCENE_DEFAULT_GRAVITY;
    const OrrGravity *own =
        orr_entity_get(physics->world, scene_active(physics->world), SCENE_GRAVITY);
    vec3s gravity = physics_vector((own ? own : &earth)->acceleration);
    if (!glms_vec3_eqv(gravity, physics->gravity)) {
        physics->gravity = gravity;
        BASE_EACH (object, &physics->movers) {
            physics_object_apply_gravity(physics, *object);
        }
    }
}

static void aim_kinematic(PhysicsObject *object, float seconds) {
    object->velocity = physics_pose_velocity(object->previous, object->pose, seconds);
    if (glms_vec3_norm(object->velocity.linear) > TELEPORT_SPEED) {
        object->previous = object->pose;
    }
    bool is_moving = !physics_pose_equal(object->previous, object->pose);
    object->velocity = is_moving ? object->velocity : (PhysicsVelocity){0};
    bullet_body_set_velocity(object->body, object->velocity);
    bullet_body_set_awake(object->body, is_moving);
}

/// Puts kinematic bodies that fraction of the way along their paths. Were they already at the
/// end, what they push would be moved twice: by their speed, and out of the overlap.
static void place_kinematics(Physics *physics, float fraction) {
    BASE_EACH (each, &physics->movers) {
        const PhysicsObject *object = *each;
        if (object->role == PHYSICS_KINEMATIC && bullet_body_is_awake(object->body)) {
            PhysicsPose from = object->previous, to = object->pose;
            PhysicsPose pose = {glms_vec3_lerp(from.position, to.position, fraction),
                                glms_quat_nlerp(from.rotation, to.rotation, fraction)};
            bullet_body_set_pose(physics->bullet, object->body, pose);
        }
    }
}

static void apply_forces(Physics *physics, float seconds) {
    BASE_EACH (each, &physics->movers) {
        const PhysicsObject *object = *each;
        if (object->role == PHYSICS_DYNAMIC &&
            !(glms_vec3_eq(object->force, 0) && glms_vec3_eq(object->torque, 0))) {
            bullet_body_push(object->body, glms_vec3_scale(object->force, seconds),
                             glms_vec3_scale(object->torque, seconds));
        }
    }
}

static void simulate(Physics *physics, float seconds) {
    BASE_EACH (each, &physics->movers) {
        if ((*each)->role == PHYSICS_KINEMATIC) {
            aim_kinematic(*each, seconds);
        }
    }
    for (int i = 0; i < PHYSICS_SUBSTEPS; i++) {
        place_kinematics(physics, (float)i / PHYSICS_SUBSTEPS);
        apply_forces(physics, seconds / PHYSICS_SUBSTEPS);
        bullet_world_step(physics->bullet, seconds / PHYSICS_SUBSTEPS);
        bullet_world_contacts(physics->bullet, physics_touch, physics);
    }
    place_kinematics(physics, 1);
    BASE_EACH (each, &physics->movers) {
        PhysicsObject *object = *each;
        if (object->role == PHYSICS_DYNAMIC && bullet_body_is_awake(object->body)) {
            object->pose = bullet_body_pose(object->body);
            object->pose.position =
                physics_pose_apply(object->pose, glms_vec3_negate(object->center));
        }
    }
}

static void write_back(Physics *physics) {
    BASE_EACH (each, &physics->movers) {
        PhysicsObject *object = *each;
        bool has_moved = !physics_pose_equal(object->pose, object->previous);
        if (physics_moves_itself(object) &&
            (has_moved || object->is_displaced || object->carrier.index)) {
            physics_object_write_pose(physics, object);
        }
        if (object->role == PHYSICS_DYNAMIC) {
            physics_object_write_velocity(physics, object);
        }
        object->previous = object->pose;
        object->force = object->torque = GLMS_VEC3_ZERO;
    }
}

void physics_step(Physics *physics, float seconds) {
    Zone zone = base_zone_begin("physics");
    physics->events.count = 0;
    physics_sync(physics);
    take_gravity(physics);
    physics_joints_sync(physics, seconds / PHYSICS_SUBSTEPS);
    if (physics->movers.count) {
        physics_media_apply(physics, seconds);
        simulate(physics, seconds);
    }
    BASE_EACH (each, &physics->movers) {
        if ((*each)->role == PHYSICS_CHARACTER) {
            physics_character_move(physics, *each, seconds);
        }
    }
    write_back(physics);
    physics_joints_report(physics);
    physics_touches_report(physics);
    base_zone_end(zone);
}

const OrrEvent *physics_events(const Physics *physics, size_t *count) {
    *count = physics->events.count;
    return physics->events.items;
}

bool physics_push(Physics *physics, OrrEntity node, const PhysicsPush *push) {
    physics_sync(physics);
    PhysicsObject *object = physics_find(physics, node);
    if (!object || object->role != PHYSICS_DYNAMIC) {
        return false;
    }
    vec3s center = physics_mass_pose(object, object->pose).position;
    vec3s arm = glms_vec3_sub(push->point ? physics_vector(push->point) : center, center);
    object->force = glms_vec3_add(object->force, push->force);
    object->torque = glms_vec3_add(object->torque,
                                   glms_vec3_add(push->torque, glms_vec3_cross(arm, push->force)));
    bullet_body_push(object->body, push->impulse, glms_vec3_cross(arm, push->impulse));
    physics_object_write_velocity(physics, object);
    return true;
}

typedef struct CastFilter {
    const OrrCast *cast;
    OrrEntity owner; ///< Of what is to be ignored.
} CastFilter;

static bool stops_cast(const void *user, const PhysicsObject *object) {
    const CastFilter *filter = user;
    return !(object->layer_bit & filter->cast->ignores) &&
           (object->role != PHYSICS_TRIGGER || filter->cast->triggers) &&
           !orr_entity_equal(object->entity, filter->cast->ignore) &&
           !orr_entity_equal(object->entity, filter->owner);
}

bool physics_cast(Physics *physics, const OrrCast *cast, OrrHit *hit) {
    physics_sync(physics);
    CastFilter filter = {cast, physics_lineage(physics, cast->ignore).owner};
    SceneTransform start = SCENE_IDENTITY;
    memcpy(start.translation, cast->from, sizeof cast->from);
    memcpy(start.rotation, cast->rotation, sizeof cast->rotation);
    mat4s matrix = scene_transform_matrix(&start);
    PhysicsPart part = cast->shape ? physics_part_acquire(&physics->forms, physics->world,
                                                          ORR_NO_ENTITY, cast->shape, matrix, true)
                                   : (PhysicsPart){physics_pose_of(matrix)};
    BulletQuery query = {part.pose, part.form ? physics_form_shape(part.form) : NULL, stops_cast,
                         &filter};
    BulletHit found =
        bullet_sweep(physics->bullet, &query,
                     glms_vec3_sub(physics_vector(cast->to), physics_vector(cast->from)));
    physics_form_release(&physics->forms, part.form);
    *hit = (OrrHit){.fraction = 1};
    if (found.object) {
        *hit = (OrrHit){found.object->entity, .fraction = found.amount};
        memcpy(hit->position, found.position.raw, sizeof hit->position);
        memcpy(hit->normal, glms_vec3_normalize(found.normal).raw, sizeof hit->normal);
    }
    return found.object;
}
