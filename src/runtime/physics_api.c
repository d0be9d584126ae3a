/// The public face of physics.
#include "base/math.h"
#include "runtime/state.h"

const OrrComponent ORR_COLLIDER = SCENE_COLLIDER, ORR_RIGID_BODY = SCENE_RIGID_BODY,
                   ORR_CHARACTER = SCENE_CHARACTER, ORR_JOINT = SCENE_JOINT,
                   ORR_GRAVITY = SCENE_GRAVITY;

void runtime_physics_step(OrrGame *game, float seconds) {
    scene_transforms_update(game->transforms);
    physics_step(game->physics, seconds);
    size_t count;
    const OrrEvent *events = physics_events(game->physics, &count);
    for (size_t i = 0; i < count; i++) {
        base_array_push(&game->sent, events[i]);
    }
}

static void push(OrrGame *game, const char *call, OrrEntity body, const PhysicsPush *what) {
    if (!runtime_has(game, call, "body", body, SCENE_RIGID_BODY) ||
        (what->point && !runtime_is_finite(game, call, "point", what->point, 3))) {
        return;
    }
    scene_transforms_update(game->transforms);
    if (!physics_push(game->physics, body, what)) {
        runtime_misuse(game, call, "`body` is not a dynamic body in the scene");
    }
}

void orr_body_add_force(OrrGame *game, OrrEntity body, const float force[3], const float point[3]) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_FINITE(game, force, 3)) {
        push(game, __func__, body, &(PhysicsPush){.force = physics_vector(force), .point = point});
    }
}

void orr_body_add_impulse(OrrGame *game, OrrEntity body, const float impulse[3],
                          const float point[3]) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_FINITE(game, impulse, 3)) {
        push(game, __func__, body,
             &(PhysicsPush){.impulse = physics_vector(impulse), .point = point});
    }
}

void orr_body_add_torque(OrrGame *game, OrrEntity body, const float torque[3]) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_FINITE(game, torque, 3)) {
        push(game, __func__, body, &(PhysicsPush){.torque = physics_vector(torque)});
    }
}

static OrrCharacter character_of(const OrrGame *game, OrrEntity node) {
    return *(const OrrCharacter *)orr_entity_get(game->world, node, SCENE_CHARACTER);
}

void orr_character_walk(OrrGame *game, OrrEntity character, const float velocity[3]) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, character, SCENE_CHARACTER) &&
        RUNTIME_IS_FINITE(game, velocity, 3)) {
        OrrCharacter value = character_of(game, character);
        glm_vec3_copy((vec3){velocity[0], 0, velocity[2]}, value.walk);
        orr_entity_set(game->world, character, SCENE_CHARACTER, &value);
    }
}

bool orr_character_jump(OrrGame *game, OrrEntity character, float speed) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, character, SCENE_CHARACTER) ||
        !RUNTIME_IS_FINITE(game, &speed, 1) || !character_of(game, character).grounded) {
        return false;
    }
    OrrCharacter value = character_of(game, character);
    value.velocity[1] = speed;
    orr_entity_set(game->world, character, SCENE_CHARACTER, &value);
    return true;
}

bool orr_physics_cast(OrrGame *game, const OrrCast *cast, OrrHit *hit) {
    OrrHit unwanted;
    hit = hit ? hit : &unwanted;
    *hit = (OrrHit){.fraction = 1};
    if (!cast) {
        return RUNTIME_MISUSE(game, "`cast` is NULL");
    }
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_FINITE(game, cast->from, 3) ||
        !RUNTIME_IS_FINITE(game, cast->to, 3) || !RUNTIME_IS_FINITE(game, cast->rotation, 4)) {
        return false;
    }
    if (cast->shape && cast->shape->shape <= ORR_CONVEX) {
        return RUNTIME_MISUSE(game, "the shape must be a box, sphere, capsule or cylinder");
    }
    scene_transforms_update(game->transforms);
    return physics_cast(game->physics, cast, hit);
}
