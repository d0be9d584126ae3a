/// A character moves by sweeps: with its ground, out of overlaps, across, and then up or down.
///
/// What is swept is a core, thinner than the character by a skin, which stops a skin short of
/// what it meets. So no sweep starts in contact, where its answer would be unreliable.
#include "base/math.h"
#include "physics/state.h"

#include <string.h>

/// A corner takes three planes.
enum { MOST_DEFLECTIONS = 4 };

typedef struct Walker {
    Physics *physics;
    PhysicsObject *object;
    const PhysicsObject *ignored;
    const BulletShape *core;
    vec3s to_center; ///< From its feet.
    float skin, step_height;
    float least_upness; ///< The Y of the normal of the steepest ground.
    PhysicsMedium medium;
} Walker;

static bool blocks(const void *user, const PhysicsObject *other) {
    const Walker *walker = user;
    bool is_carried =
        other->role != PHYSICS_DYNAMIC && other->carrier.index &&
        world_is_within(walker->physics->world, other->entity, walker->object->entity);
    return other != walker->object && other != walker->ignored && other->role != PHYSICS_TRIGGER &&
           !is_carried && physics_layers_meet(walker->object, other);
}

static BulletQuery query_at(const Walker *walker, vec3s center, const BulletShape *shape) {
    return (BulletQuery){{center, GLMS_QUAT_IDENTITY_INIT}, shape, blocks, walker};
}

static vec3s level(vec3s vector) {
    return (vec3s){{vector.x, 0, vector.z}};
}

static vec3s upward(float amount) {
    return (vec3s){{0, amount, 0}};
}

/// Moves the feet as far as they can go. The hit's amount is the fraction that they went.
static BulletHit advance(const Walker *walker, vec3s *feet, vec3s motion) {
    float length = glms_vec3_norm(motion);
    if (length < walker->skin * 1e-3f) {
        return (BulletHit){0};
    }
    vec3s direction = glms_vec3_divs(motion, length);
    float reach = length + 3 * walker->skin;
    BulletQuery query = query_at(walker, glms_vec3_add(*feet, walker->to_center), walker->core);
    BulletHit hit =
        bullet_sweep(walker->physics->bullet, &query, glms_vec3_scale(direction, reach));
    float approach = fmaxf(-glms_vec3_dot(direction, hit.normal), 1.0f / 3);
    float room = fmaxf(hit.amount * reach - walker->skin / approach, 0);
    if (!hit.object || room >= length) {
        *feet = glms_vec3_add(*feet, motion);
        return (BulletHit){0};
    }
    *feet = physics_advance(*feet, direction, room);
    hit.amount = room / length;
    return hit;
}

/// On the edge of a step the normal is the capsule's own, so this looks at what lies just beyond.
static bool is_ground(const Walker *walker, const BulletHit *hit) {
    if (!hit->object || hit->normal.y < 0.05f || hit->normal.y >= walker->least_upness) {
        return hit->object && hit->normal.y >= walker->least_upness;
    }
    float margin = 2 * walker->skin;
    vec3s beyond = physics_advance(hit->position, glms_vec3_normalize(level(hit->normal)), -margin);
    BulletQuery ray = query_at(walker, glms_vec3_add(beyond, upward(2 * margin)), NULL);
    BulletHit top = bullet_sweep(walker->physics->bullet, &ray, upward(-3 * margin));
    return top.object && top.normal.y >= walker->least_upness;
}

static void touch(const Walker *walker, const BulletHit *hit) {
    if (hit->object) {
        BulletContact contact = {walker->object, hit->object, hit->position, hit->normal,
                                 .pressed = true};
        physics_touch(walker->physics, &contact);
    }
}

/// Steps out of whatever has moved into it.
static void leave_overlaps(const Walker *walker, vec3s *feet, const BulletShape *whole) {
    for (int i = 0; i < MOST_DEFLECTIONS; i++) {
        BulletQuery query = query_at(walker, glms_vec3_add(*feet, walker->to_center), whole);
        BulletHit hit = bullet_deepest_overlap(walker->physics->bullet, &query);
        if (!hit.object || hit.amount < walker->skin / 16) {
            return;
        }
        touch(walker, &hit);
        bool is_floor = hit.normal.y >= walker->least_upness;
        *feet =
            physics_advance(*feet, is_floor ? upward(1 / hit.normal.y) : hit.normal, hit.amount);
    }
}

/// Follows ground uphill without losing way, and slides along all else as along an upright wall.
/// Returns the first such wall.
static BulletHit walk(const Walker *walker, vec3s *feet, vec3s motion) {
    BulletHit wall = {0};
    vec3s wish = motion;
    for (int i = 0; i < MOST_DEFLECTIONS && glms_vec3_dot(motion, wish) > 0; i++) {
        BulletHit hit = advance(walker, feet, motion);
        if (!hit.object) {
            break;
        }
        motion = level(glms_vec3_scale(motion, 1 - hit.amount));
        if (hit.normal.y >= walker->least_upness) {
            motion.y = -glms_vec3_dot(motion, hit.normal) / hit.normal.y;
        } else {
            vec3s away = glms_vec3_normalize(level(hit.normal));
            motion = physics_advance(motion, away, -glms_vec3_dot(motion, away));
            wall = wall.object ? wall : hit;
        }
    }
    return wall;
}

/// Tries the motion again from a step higher. Returns whether that got further than `*feet`.
static bool try_step(const Walker *walker, vec3s start, vec3s motion, float floor, vec3s *feet) {
    vec3s trial = start;
    advance(walker, &trial, upward(walker->step_height + walker->skin));
    walk(walker, &trial, motion);
    BulletHit landing = advance(walker, &trial, upward(start.y - trial.y - walker->skin));
    float gain = glms_vec3_dot(glms_vec3_sub(trial, *feet), glms_vec3_normalize(motion));
    if (gain < glms_vec3_norm(motion) * 0.01f || trial.y < start.y + walker->skin / 16 ||
        !is_ground(walker, &landing) ||
        landing.position.y - floor > walker->step_height + walker->skin / 4) {
        return false;
    }
    *feet = trial;
    return true;
}

/// A slow walker may need one longer stride to get its core over the edge.
static bool climb(const Walker *walker, vec3s start, vec3s motion, float floor, vec3s *feet) {
    float stretch = 2 * walker->skin / glms_vec3_norm(motion);
    return try_step(walker, start, motion, floor, feet) ||
           (stretch > 1 && try_step(walker, start, glms_vec3_scale(motion, stretch), floor, feet));
}

/// Brings a dynamic body up to the character's speed, as far as its strength goes.
static void shove(const BulletHit *wall, vec3s velocity, float most_impulse) {
    if (wall->object && wall->object->role == PHYSICS_DYNAMIC) {
        vec3s inward = glms_vec3_negate(glms_vec3_normalize(level(wall->normal)));
        vec3s lag = glms_vec3_sub(velocity, bullet_body_velocity(wall->object->body).linear);
        float impulse = fminf(glms_vec3_dot(lag, inward) * wall->object->mass, most_impulse);
        bullet_body_push(wall->object->body, glms_vec3_scale(inward, fmaxf(impulse, 0)),
                         GLMS_VEC3_ZERO);
    }
}

/// Returns the ground, having stepped down to it, if there is any within reach.
static BulletHit find_ground(const Walker *walker, vec3s *feet, float reach) {
    vec3s trial = *feet;
    BulletHit hit = advance(walker, &trial, upward(-reach));
    if (!is_ground(walker, &hit)) {
        return (BulletHit){0};
    }
    // Sweeps are good to about a millimetre, and chasing that would never let it rest.
    *feet = feet->y - trial.y > walker->skin / 8 ? trial : *feet;
    return hit;
}

/// Rises or falls, sliding past what is steep. Returns the ground, if it lands.
static BulletHit fly(const Walker *walker, vec3s *feet, float *speed, float seconds) {
    float pull = walker->medium.kind == ORR_IN_AIR ? walker->medium.gravity * seconds : 0;
    float start = feet->y, rise = (*speed + pull / 2) * seconds;
    *speed += pull;
    vec3s motion = upward(rise);
    BulletHit last = {0};
    for (int i = 0; i < MOST_DEFLECTIONS; i++) {
        BulletHit hit = advance(walker, feet, motion);
        if (!hit.object) {
            return hit;
        }
        touch(walker, &hit);
        if (rise < 0 ? is_ground(walker, &hit) : hit.normal.y < -0.5f) {
            *speed = 0;
            return rise < 0 ? hit : (BulletHit){0};
        }
        motion = glms_vec3_scale(motion, 1 - hit.amount);
        motion = physics_advance(motion, hit.normal, -glms_vec3_dot(motion, hit.normal));
        last = hit;
    }
    bool is_wedged = rise < 0 && feet->y - start > rise / 10;
    *speed = is_wedged ? 0 : *speed;
    return is_wedged ? last : (BulletHit){0};
}

static void ride(Walker *walker, vec3s *feet, const PhysicsObject *ground) {
    if (!ground || physics_pose_equal(ground->previous, ground->pose)) {
        return;
    }
    vec3s spot = glms_quat_rotatev(glms_quat_conjugate(ground->previous.rotation),
                                   glms_vec3_sub(*feet, ground->previous.position));
    vec3s motion = glms_vec3_sub(physics_pose_apply(ground->pose, spot), *feet);
    walker->ignored = ground;
    advance(walker, feet, upward(motion.y));
    walk(walker, feet, level(motion));
    walker->ignored = NULL;
}

/// Whether there is room for the character a body's length up, and then onwards.
static bool is_low_bank(const Walker *walker, vec3s feet, vec3s motion) {
    vec3s onwards = glms_vec3_scale(glms_vec3_normalize(motion), walker->step_height);
    return !advance(walker, &feet, upward(2.2f * walker->to_center.y)).object &&
           !advance(walker, &feet, onwards).object;
}

/// Its upward speed in water or on a ladder. Pressing on, it climbs, or vaults out onto a bank.
static float swim_or_climb(const Walker *walker, vec3s feet, vec3s motion, bool is_blocked,
                           float rising, float seconds) {
    const PhysicsMedium *medium = &walker->medium;
    if (medium->kind == ORR_ON_LADDER) {
        return medium->speed * (medium->rise == 0 && is_blocked ? 1 : medium->rise);
    }
    if (is_blocked && is_low_bank(walker, feet, motion)) {
        return sqrtf(fmaxf(-4 * medium->gravity * walker->to_center.y, 0));
    }
    return glm_lerp(rising, medium->speed * medium->rise + medium->drift.y, fminf(6 * seconds, 1));
}

/// Updates the character's live fields too.
static void travel(const Walker *walker, vec3s *feet, OrrCharacter *character, float seconds) {
    vec3s start = *feet, own = physics_vector(character->walk);
    vec3s wish = level(physics_advance(walker->medium.drift, own, walker->medium.pace));
    vec3s motion = glms_vec3_scale(wish, seconds);
    float rising = physics_tame(character->velocity[1]);
    walker->object->velocity.linear = glms_vec3_add(wish, upward(rising));
    BulletHit ground = {0};
    if (character->grounded && rising <= 0) {
        ground = find_ground(walker, feet, 2 * walker->skin);
    }
    vec3s standing = *feet;
    BulletHit wall = walk(walker, feet, motion);
    if (!(wall.object && ground.object &&
          climb(walker, standing, motion, ground.position.y, feet))) {
        touch(walker, &wall);
        shove(&wall, wish, physics_tame(character->push_force) * seconds);
    }
    if (ground.object && !glms_vec3_eq(motion, 0)) {
        float descent = glms_vec3_norm(motion) * tanf(acosf(walker->least_upness));
        ground = find_ground(walker, feet, fmaxf(walker->step_height, descent) + walker->skin);
    }
    if (walker->medium.kind != ORR_IN_AIR) {
        float gain = glms_vec3_dot(glms_vec3_sub(*feet, standing), motion);
        bool is_blocked = wall.object && glms_vec3_dot(own, wall.normal) < 0 &&
                          gain < 0.7f * glms_vec3_norm2(motion);
        rising = swim_or_climb(walker, *feet, motion, is_blocked, rising, seconds);
    }
    if (walker->medium.kind == ORR_IN_AIR ? walker->medium.gravity > 0 : rising > 0) {
        ground = (BulletHit){0};
    }
    if (ground.object) {
        rising = 0;
        touch(walker, &ground);
    } else {
        ground = fly(walker, feet, &rising, seconds);
    }
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(*feet, start), seconds);
    velocity.y = rising;
    memcpy(character->velocity, velocity.raw, sizeof velocity);
    character->grounded = ground.object;
    character->ground = ground.object ? ground.object->entity : ORR_NO_ENTITY;
}

void physics_character_move(Physics *physics, PhysicsObject *object, float seconds) {
    OrrWorld *world = physics->world;
    OrrCharacter old =
        *(const OrrCharacter *)orr_entity_get(world, object->entity, SCENE_CHARACTER);
    OrrCharacter character = old;
    OrrCollider capsule = physics_character_capsule(&character, object->stretch);
    Walker walker = {
        .physics = physics,
        .object = object,
        .core = physics_form_shape(object->parts.items[0].form),
        .to_center = upward(capsule.center[1]),
        .skin = capsule.radius * PHYSICS_SKIN,
        .step_height = fmaxf(physics_tame(character.step_height), 0),
        .least_upness = cosf(glm_clamp(physics_tame(character.max_slope), 0.02f, 1.5f)),
        .medium = physics_medium_of(physics, object->entity, object->pose.position, &capsule),
    };
    vec3s feet = object->pose.position;
    ride(&walker, &feet, physics_find(physics, character.ground));
    BulletShape *whole = bullet_capsule(capsule.radius, capsule.center[1]);
    leave_overlaps(&walker, &feet, whole);
    bullet_shape_destroy(whole);
    travel(&walker, &feet, &character, seconds);

    object->pose.position = physics_vector(feet.raw);
    bullet_body_set_pose(physics->bullet, object->body, object->pose);
    if (!glm_vec3_eqv(character.velocity, old.velocity) || character.grounded != old.grounded ||
        !orr_entity_equal(character.ground, old.ground)) {
        orr_entity_set(world, object->entity, SCENE_CHARACTER, &character);
    }
}
