// The camera orbits the hero, keeps out of walls, and flies to the title's and the ending's views.
#include "courtyard.h"

#define FOCUS_HEIGHT 1.7f
#define RESTING_PITCH 0.2f
#define FIELD_OF_VIEW 0.95f
#define FLIGHT_SECONDS 1.6f
/// Radians for each pixel that the mouse moves, and for each second that a key is held.
#define MOUSE_SPEED 0.003f
#define STICK_SPEED 2.6f

typedef struct Shot {
    Vector eye, target;
    float fov;
} Shot;

float camera_heading(OrrGame *game) {
    const Follower *camera =
        orr_entity_get(orr_game_world(game), first_with(game, FOLLOWER), FOLLOWER);
    return camera ? camera->heading : 0;
}

void camera_fly_to(OrrGame *game, OrrEntity view) {
    OrrEntity node = first_with(game, FOLLOWER);
    const Follower *old = orr_entity_get(orr_game_world(game), node, FOLLOWER);
    if (old) {
        Follower camera = *old;
        camera.view = view;
        orr_entity_set(orr_game_world(game), node, FOLLOWER, &camera);
    }
}

static void turn(OrrGame *game, Follower *camera, OrrEntity hero) {
    float step = orr_time_step(game), speed = setting(game, LOOK_SPEED);
    float right = MOUSE_SPEED * orr_action_value(game, "look_x") +
                  STICK_SPEED * step * orr_action_value(game, "turn");
    float down = MOUSE_SPEED * orr_action_value(game, "look_y") -
                 STICK_SPEED * step * orr_action_value(game, "tilt") / 2;
    camera->unturned = right != 0 || down != 0 ? 0 : camera->unturned + step;
    camera->heading -= right * speed;
    camera->pitch += down * speed * (is_on(game, INVERT_LOOK) ? -1 : 1);

    // Left alone, it trails behind as if on a lead, so that the game can be played with one stick.
    const OrrCharacter *character = orr_entity_get(orr_game_world(game), hero, ORR_CHARACTER);
    if (character && camera->unturned > 1.5f) {
        Vector velocity = level(vector_of(character->velocity));
        float across = sinf(atan2f(velocity.x, velocity.z) - camera->heading) * length(velocity);
        camera->heading += 0.14f * across * step;
        camera->pitch += (RESTING_PITCH - camera->pitch) * easing(game, 0.15f * length(velocity));
    }
    camera->heading = remainderf(camera->heading, 2 * PI);
    camera->pitch = clamp(camera->pitch, -0.5f, 1.25f);
}

/// How much of the way from `from` to `to` a ball of that radius gets.
static float clearance(OrrGame *game, OrrEntity hero, Vector from, Vector to, float radius) {
    OrrCast cast = {{from.x, from.y, from.z},
                    {to.x, to.y, to.z},
                    &(OrrCollider){ORR_SPHERE, .radius = radius},
                    .ignore = hero,
                    .ignores = 1u << SENTRY_LAYER};
    OrrHit hit;
    return orr_physics_cast(game, &cast, &hit) ? hit.fraction : 1;
}

static Shot follow(OrrGame *game, Follower *camera, OrrEntity hero) {
    // The focus lags, and most in height, which smooths jumps and stairs. It never lags into a
    // wall.
    Vector head = raised(position_of(game, hero), FOCUS_HEIGHT);
    Vector focus = mix(camera->focus, head, easing(game, 14));
    focus.y = camera->focus.y + (head.y - camera->focus.y) * easing(game, 6);
    focus = distance(focus, head) > 4 ? head : focus;
    camera->focus = mix(head, focus, clearance(game, hero, head, focus, 0.28f));

    // It comes in at once, so as never to be behind a wall, and goes back out gently.
    Vector back = raised(times(ahead(camera->heading), -cosf(camera->pitch)), sinf(camera->pitch));
    float full = orr_variable(game, "camera_distance");
    float room =
        full * clearance(game, hero, camera->focus, plus(camera->focus, times(back, full)), 0.22f);
    camera->reach = fminf(room, camera->reach + (room - camera->reach) * easing(game, 3));
    Vector eye = plus(camera->focus, times(back, camera->reach));
    return (Shot){eye, minus(eye, times(back, full)), FIELD_OF_VIEW};
}

/// What a fixed camera sees, with a slow sway.
static Shot shot_from(OrrGame *game, OrrEntity view, const OrrCamera *lens) {
    const OrrPlacement *placement = orr_entity_get(orr_game_world(game), view, ORR_PLACEMENT);
    Vector eye = vector_of(placement->matrix[3]);
    Vector sway = times(vector_of(placement->matrix[0]), (float)sin(orr_time_seconds(game) / 5));
    return (Shot){plus(eye, times(sway, 0.6f)),
                  minus(eye, times(vector_of(placement->matrix[2]), 15)), lens->fov};
}

static Shot fly(OrrGame *game, Follower *camera, Shot behind) {
    const OrrCamera *lens = orr_entity_get(orr_game_world(game), camera->view, ORR_CAMERA);
    if (!lens) {
        return behind;
    }
    Mode mode = session_of(game).mode;
    float way = mode == AT_TITLE || mode == ENDED ? 1 : -1;
    camera->flown = clamp(camera->flown + way * orr_time_step(game) / FLIGHT_SECONDS, 0, 1);
    float share = camera->flown * camera->flown * (3 - 2 * camera->flown);
    Shot fixed = shot_from(game, camera->view, lens);
    return (Shot){mix(behind.eye, fixed.eye, share), mix(behind.target, fixed.target, share),
                  behind.fov + (fixed.fov - behind.fov) * share};
}

static void move(OrrGame *game, OrrEntity node, void *value) {
    Follower *camera = value;
    OrrEntity hero = first_with(game, HERO);
    if (session_of(game).mode == PLAYING && camera->flown < 0.5f) {
        turn(game, camera, hero);
    }
    Shot shot = fly(game, camera, follow(game, camera, hero));
    orr_node_set_position(game, node, shot.eye.xyz);
    orr_node_look_at(game, node, shot.target.xyz);
    orr_entity_set(orr_game_world(game), node, ORR_CAMERA,
                   &(OrrCamera){.fov = shot.fov, .near = 0.1f});
}

static void move_camera(OrrGame *game) {
    if (first_with(game, HERO).index) {
        update_each(game, FOLLOWER, move);
    }
}

static void begin_camera(OrrGame *game) {
    OrrEntity hero = first_with(game, HERO);
    if (!hero.index) {
        orr_log(ORR_WARNING, "The level needs a player start whose prefab is the hero.");
        return;
    }
    Follower camera = {.heading = heading_of(game, hero),
                       .pitch = RESTING_PITCH,
                       .reach = orr_variable(game, "camera_distance"),
                       .focus = raised(position_of(game, hero), FOCUS_HEIGHT)};
    if (session_of(game).mode == AT_TITLE) {
        camera.view = first_with(game, TITLE_VIEW);
        camera.flown = 1;
    }
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Follower");
    orr_entity_set(orr_game_world(game), node, ORR_CAMERA, NULL);
    orr_entity_set(orr_game_world(game), node, FOLLOWER, &camera);
    orr_scene_set_camera(game, node);
}

void add_camera(OrrGame *game) {
    orr_game_add_variable(
        game, &(OrrVariableDesc){"camera_distance", 5.5f, 1, 20, "Metres behind the hero"});
    orr_game_add_action(game, "look_x", "MouseMoveX");
    orr_game_add_action(game, "look_y", "MouseMoveY");
    orr_game_add_action(game, "turn", "Right, -Left, RightStickX");
    orr_game_add_action(game, "tilt", "Up, -Down, RightStickY");
    orr_game_add_system(game, ORR_START, "begin camera", begin_camera);
    orr_game_add_system(game, ORR_LATE, "move camera", move_camera);
}
