/// What zones do to bodies and characters: gravity, wind, water and ladders.
#include "base/math.h"
#include "physics/state.h"
#include "scene/library.h"

/// Half the density of air, times a blunt body's drag coefficient.
#define AIR_DRAG 0.6f
/// A body has the default kilogram at any size, and a true lift would fire it out of the water.
#define MOST_LIFT 4.0f
/// Of a character's height: where the water takes its weight, and where it floats.
#define WADING_DEPTH 0.6f
#define FLOATING_DEPTH 0.75f
#define SWIMMING_SPEED 2.5f
#define SWIMMING_PACE 0.6f

/// A part is weighed in this many cells along each axis.
enum { CELLS = 3 };

static vec3s gravity_at(const Physics *physics, vec3s point) {
    OrrGravity gravity = {{physics->gravity.x, physics->gravity.y, physics->gravity.z}};
    scene_zones_blend(physics->world, &physics->gravities, SCENE_GRAVITY, point, &gravity);
    return physics_vector(gravity.acceleration);
}

static void push_at(PhysicsObject *object, vec3s arm, vec3s force) {
    object->force = glms_vec3_add(object->force, force);
    object->torque = glms_vec3_add(object->torque, glms_vec3_cross(arm, force));
}

static vec3s center_of(const PhysicsObject *object, const PhysicsPart *part) {
    return physics_pose_apply(object->pose, physics_pose_apply(part->pose, part->form->middle));
}

/// From the part's centre to a face of its bounds, along each axis.
static mat3s reaches_of(const PhysicsObject *object, const PhysicsPart *part) {
    mat3s axes = glms_quat_mat3(glms_quat_mul(object->pose.rotation, part->pose.rotation));
    for (int i = 0; i < 3; i++) {
        axes.col[i] = glms_vec3_scale(axes.col[i], part->form->half_size.raw[i]);
    }
    return axes;
}

static void blow(PhysicsObject *object, vec3s wind, float seconds) {
    vec3s flow = glms_vec3_sub(wind, object->velocity.linear), along = glms_vec3_normalize(wind);
    float speed = glms_vec3_dot(flow, along), area = 0;
    BASE_EACH (part, &object->parts) {
        mat3s reach = reaches_of(object, part);
        for (int i = 0; i < 3; i++) {
            vec3s face = glms_vec3_cross(reach.col[i], reach.col[(i + 1) % 3]);
            area += 4 * fabsf(glms_vec3_dot(face, along));
        }
    }
    if (speed > 0) {
        float force = fminf(AIR_DRAG * area * speed, object->mass / seconds) * speed;
        object->force = physics_advance(object->force, along, force);
    }
}

/// Each cell is lifted and dragged where it is, which is what rights a boat.
static void buoy(const Physics *physics, PhysicsObject *object, const PhysicsPart *part,
                 float volume, vec3s gravity) {
    mat3s reach = reaches_of(object, part);
    vec3s center = center_of(object, part);
    vec3s mass_center = physics_mass_pose(object, object->pose).position;
    float height = 2 * (fabsf(reach.m01) + fabsf(reach.m11) + fabsf(reach.m21)) / CELLS;
    float mass = object->mass * part->form->volume / volume / (CELLS * CELLS * CELLS);
    for (int cell = 0; cell < CELLS * CELLS * CELLS; cell++) {
        vec3s point = center;
        for (int axis = 0, rest = cell; axis < 3; axis++, rest /= CELLS) {
            point = physics_advance(point, reach.col[axis],
                                    (float)(2 * (rest % CELLS) + 1 - CELLS) / CELLS);
        }
        const SceneZone *zone = scene_zones_find(&physics->waters, point, height / 2);
        if (!zone) {
            continue;
        }
        const OrrWaterZone *water = orr_entity_get(physics->world, zone->node, SCENE_WATER_ZONE);
        float wet = glm_clamp_zo(0.5f - scene_zone_distance(zone, point) / height);
        float lift = glm_clamp(physics_tame(water->density) * volume / object->mass, 0, MOST_LIFT);
        float drag = glm_clamp(physics_tame(water->drag) * fmaxf(lift, 1), 0, 30);
        vec3s arm = glms_vec3_sub(point, mass_center);
        vec3s velocity =
            glms_vec3_add(object->velocity.linear, glms_vec3_cross(object->velocity.angular, arm));
        vec3s pull = glms_vec3_scale(glms_vec3_sub(physics_vector(water->current), velocity), drag);
        push_at(object, arm, glms_vec3_scale(physics_advance(pull, gravity, -lift), mass * wet));
    }
}

static void act_on_body(const Physics *physics, PhysicsObject *object, float seconds) {
    vec3s center = physics_mass_pose(object, object->pose).position;
    vec3s gravity = object->weightless ? GLMS_VEC3_ZERO : gravity_at(physics, center);
    if (!glms_vec3_eqv(gravity, object->gravity)) {
        object->gravity = gravity;
        bullet_body_set_gravity(object->body, gravity);
        bullet_body_set_awake(object->body, true);
    }
    vec3s wind = physics_vector(scene_wind_at(physics->world, &physics->winds, center).velocity);
    if (!glms_vec3_eq(wind, 0)) {
        blow(object, wind, seconds);
    }
    float volume = physics_parts_volume(object->parts.items, object->parts.count);
    BASE_EACH (part, &object->parts) {
        if (physics->waters.count && scene_zones_find(&physics->waters, center_of(object, part),
                                                      glms_vec3_norm(part->form->half_size))) {
            buoy(physics, object, part, volume, gravity);
        }
    }
}

void physics_media_apply(Physics *physics, float seconds) {
    OrrWorld *world = physics->world;
    bool had_gravities = physics->gravities.count;
    scene_zones_gather(world, SCENE_GRAVITY, &physics->gravities);
    scene_zones_gather(world, SCENE_WIND, &physics->winds);
    scene_zones_gather(world, SCENE_WATER_ZONE, &physics->waters);
    scene_zones_gather(world, SCENE_LADDER_ZONE, &physics->ladders);
    if (!had_gravities && !physics->gravities.count && !physics->winds.count &&
        !physics->waters.count && !orr_entity_get(world, scene_active(world), SCENE_WIND)) {
        return;
    }
    BASE_EACH (each, &physics->movers) {
        if ((*each)->role == PHYSICS_DYNAMIC) {
            act_on_body(physics, *each, seconds);
        }
    }
}

void physics_media_free(Physics *physics) {
    base_array_free(&physics->gravities);
    base_array_free(&physics->winds);
    base_array_free(&physics->waters);
    base_array_free(&physics->ladders);
}

PhysicsMedium physics_medium_of(Physics *physics, OrrEntity node, vec3s feet,
                                const OrrCollider *capsule) {
    OrrWorld *world = physics->world;
    vec3s middle = physics_advance(feet, GLMS_YUP, capsule->height / 2);
    OrrWind wind = scene_wind_at(world, &physics->winds, middle);
    OrrMedium state;
    scene_read(world, node, SCENE_CHARACTER_MEDIUM, &state);
    PhysicsMedium medium = {
        .gravity = gravity_at(physics, middle).y,
        .drift = glms_vec3_scale(physics_vector(wind.velocity), physics_tame(wind.carry)),
        .pace = 1,
        .rise = glm_clamp(physics_tame(state.rise), -1, 1),
    };
    const SceneZone *ladder = scene_zones_find(
        &physics->ladders, physics_advance(feet, GLMS_YUP, capsule->radius), capsule->radius);
    const SceneZone *pool = scene_zones_find(
        &physics->waters, physics_advance(feet, GLMS_YUP, capsule->height * WADING_DEPTH), 0);
    if (ladder) {
        const OrrLadderZone *rungs = orr_entity_get(world, ladder->node, SCENE_LADDER_ZONE);
        medium = (PhysicsMedium){ORR_ON_LADDER, .gravity = medium.gravity, .pace = SWIMMING_PACE,
                                 .rise = medium.rise, .speed = physics_tame(rungs->speed)};
    } else if (pool) {
        const OrrWaterZone *water = orr_entity_get(world, pool->node, SCENE_WATER_ZONE);
        // How far up the water's edge is, as far as can be told from there and from overhead.
        float above = capsule->height * (2 - FLOATING_DEPTH);
        float clearance = scene_zone_distance(pool, physics_advance(feet, GLMS_YUP, above));
        float depth = above - fmaxf(clearance, 0) - capsule->height * FLOATING_DEPTH;
        medium.kind = ORR_IN_WATER;
        medium.drift = physics_vector(water->current);
        medium.pace = SWIMMING_PACE;
        medium.speed = SWIMMING_SPEED;
        medium.rise = medium.rise != 0 ? medium.rise : glm_clamp(depth, -0.4f, 0.4f);
        medium.rise = medium.rise > 0 && depth < 0.4f ? fminf(medium.rise, depth) : medium.rise;
    }
    if (medium.kind != state.kind) {
        orr_entity_set(world, node, SCENE_CHARACTER_MEDIUM, &(OrrMedium){medium.kind, state.rise});
    }
    return medium;
}
