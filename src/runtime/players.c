/// Player starts, and the player that a level has without any code.
#include "base/log.h"
#include "base/math.h"
#include "runtime/pieces.h"

#include <string.h>

#define STEEPEST_LOOK 1.5f
#define KEY_TURN_SPEED 2.4f
#define BODY_TURN_SPEED 12.0f
#define RUNNING_PACE 1.7f
/// Of the character's height.
#define EYE_LEVEL 0.9f
#define CAMERA_DISTANCE 4.0f

static const char *const actions[][2] = {
    {"player_right", "D, -A, LeftStickX, TouchStickX"},
    {"player_ahead", "W, -S, Up, -Down, LeftStickY, TouchStickY"},
    {"player_turn", "Q, -E, Left, -Right, -RightStickX"},
    {"player_tilt", "R, -F, RightStickY"},
    {"player_look_x", "MouseMoveX"},
    {"player_look_y", "MouseMoveY"},
    {"player_jump", "Space, GamepadA, Touch2"},
    {"player_sink", "C, GamepadB"},
    {"player_run", "Shift, LeftStick"},
};

void runtime_players_add_actions(OrrGame *game) {
    for (size_t i = 0; i < ORR_COUNT(actions); i++) {
        bool is_own = false;
        BASE_EACH (action, &game->registering->actions) {
            is_own |= strcmp(action->name, actions[i][0]) == 0;
        }
        if (!is_own) {
            orr_game_add_action(game, actions[i][0], actions[i][1]);
        }
    }
}

static OrrEntity find_start(OrrGame *game, OrrName name) {
    EntityArray starts = {0};
    scene_gather(game->world, SCENE_PLAYER_START, &starts);
    OrrEntity first = starts.count ? starts.items[0] : ORR_NO_ENTITY, named = ORR_NO_ENTITY;
    BASE_EACH (start, &starts) {
        if (name && !named.index && orr_name(orr_node_name(game, *start)) == name) {
            named = *start;
        }
    }
    if (name && !named.index) {
        base_log(LOG_WARNING, "the level has no player start named \"%s\"%s", orr_name_text(name),
                 first.index ? ", so its first is used" : "");
    }
    base_array_free(&starts);
    return named.index ? named : first;
}

static void put_at(OrrGame *game, OrrEntity player, OrrEntity start) {
    OrrWorld *world = game->world;
    RuntimeJourney journey = runtime_journey(game);
    journey.start = orr_name_length(orr_name(orr_node_name(game, start)))
                        ? orr_name(orr_node_name(game, start))
                        : 0;
    journey.next_start = 0;
    runtime_set_journey(game, &journey);
    OrrPlayerControl control;
    if (!scene_read(world, player, SCENE_PLAYER_CONTROL, &control)) {
        return;
    }
    mat4s matrix = scene_world_matrix(world, start);
    control.yaw = atan2f(matrix.m20, matrix.m22);
    control.pitch = control.type == ORR_THIRD_PERSON ? -0.3f : 0;
    orr_entity_set(world, player, SCENE_PLAYER_CONTROL, &control);
    orr_node_set_position(game, player, matrix.raw[3]);
    runtime_turn_to(game, player, control.yaw + GLM_PIf, GLM_PIf);
    OrrCharacter character;
    if (scene_read(world, player, SCENE_CHARACTER, &character)) {
        glm_vec3_zero(character.velocity);
        character.ground = ORR_NO_ENTITY;
        orr_entity_set(world, player, SCENE_CHARACTER, &character);
    }
}

OrrEntity runtime_player_put_at(OrrGame *game, OrrEntity player, OrrName start) {
    OrrEntity found = find_start(game, start);
    if (found.index) {
        put_at(game, player, found);
    }
    return found;
}

/// A prefab is steered by the game's code, unless it has a player control of its own.
static OrrEntity spawn_prefab(OrrGame *game, OrrEntity start, OrrName prefab) {
    OrrEntity root = orr_prefab_spawn(game, orr_name_text(prefab), ORR_NO_ENTITY,
                                      runtime_position(game, start).raw);
    OrrEntity player = orr_level_player(game);
    if (root.index && !player.index) {
        OrrPlayerControl control;
        player = runtime_body_of(game->world, root);
        scene_read(game->world, player, SCENE_PLAYER_CONTROL, &control);
        control.type = ORR_CUSTOM_GAME;
        orr_entity_set(game->world, player, SCENE_PLAYER_CONTROL, &control);
    }
    for (OrrEntity each = root; each.index; each = orr_entity_walk(game->world, each, root)) {
        if (orr_entity_get(game->world, each, SCENE_CAMERA)) {
            orr_scene_set_camera(game, each);
            break;
        }
    }
    return player;
}

static OrrEntity spawn(OrrGame *game, OrrEntity start) {
    OrrName prefab =
        ((const OrrPlayerStart *)orr_entity_get(game->world, start, SCENE_PLAYER_START))->prefab;
    if (orr_name_length(prefab)) {
        return spawn_prefab(game, start, prefab);
    }
    OrrPlayerControl control;
    scene_read(game->world, ORR_NO_ENTITY, SCENE_PLAYER_CONTROL, &control);
    control.type = runtime_level_settings(game).game_type;
    if (control.type == ORR_CUSTOM_GAME) {
        return ORR_NO_ENTITY;
    }
    OrrEntity player = orr_node_create(game, ORR_NO_ENTITY, "Player");
    orr_entity_set(game->world, player, SCENE_CHARACTER, NULL);
    orr_entity_set(game->world, player, SCENE_PLAYER_CONTROL, &control);
    if (control.type == ORR_THIRD_PERSON) {
        runtime_add_stand_in(game, player, SCENE_PLAYER_START);
    }
    return player;
}

void runtime_players_begin(OrrGame *game) {
    OrrEntity start = find_start(game, runtime_journey(game).next_start);
    OrrEntity player = orr_level_player(game);
    if (start.index) {
        player = player.index ? player : spawn(game, start);
        put_at(game, player, start);
    }
    if (start.index || player.index) {
        orr_event_send(game, &(OrrEvent){orr_name("level_start"), player, start});
    }
}

static bool is_steered(const OrrWorld *world, OrrEntity player, OrrPlayerControl *control) {
    return scene_read(world, player, SCENE_PLAYER_CONTROL, control) &&
           control->type != ORR_CUSTOM_GAME && orr_entity_get(world, player, SCENE_CHARACTER) &&
           isfinite(control->yaw + control->pitch + control->speed + control->look_speed);
}

static void look(OrrGame *game, OrrEntity player, OrrPlayerControl *control) {
    OrrPlayerControl old = *control;
    float turn = KEY_TURN_SPEED * orr_time_step(game);
    control->yaw += turn * orr_action_value(game, "player_turn") -
                    control->look_speed * orr_action_value(game, "player_look_x");
    control->pitch += turn * orr_action_value(game, "player_tilt") -
                      control->look_speed * orr_action_value(game, "player_look_y");
    control->yaw = remainderf(control->yaw, 2 * GLM_PIf);
    control->pitch = glm_clamp(control->pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
    if (control->yaw != old.yaw || control->pitch != old.pitch) {
        orr_entity_set(game->world, player, SCENE_PLAYER_CONTROL, control);
    }
}

static void steer(OrrGame *game, OrrEntity player, const OrrPlayerControl *control) {
    float right = orr_action_value(game, "player_right");
    float ahead = orr_action_value(game, "player_ahead");
    float speed = control->speed * (orr_action_down(game, "player_run") ? RUNNING_PACE : 1) /
                  fmaxf(hypotf(right, ahead), 1);
    float cosine = cosf(control->yaw), sine = sinf(control->yaw);
    vec3 walk = {speed * (right * cosine - ahead * sine), 0,
                 -speed * (right * sine + ahead * cosine)};
    orr_character_walk(game, player, walk);
    if (right != 0 || ahead != 0) {
        runtime_turn_to(game, player, atan2f(walk[0], walk[2]),
                        BODY_TURN_SPEED * orr_time_step(game));
    }
    // Looking well down, ahead is down: to dive, or to descend a ladder.
    float rise = orr_action_value(game, "player_jump") - orr_action_value(game, "player_sink");
    OrrMediumKind medium = orr_character_medium(game, player);
    if (rise == 0 && (control->pitch < -0.6f || (medium == ORR_IN_WATER && control->pitch > 0))) {
        rise = ahead * sinf(control->pitch);
    }
    orr_character_rise(game, player, medium == ORR_IN_AIR ? 0 : rise);
    if (medium == ORR_IN_AIR && orr_action_pressed(game, "player_jump")) {
        orr_character_jump(game, player, control->jump_speed);
    }
}

void runtime_players_steer(OrrGame *game) {
    EntityArray players = {0};
    scene_gather(game->world, SCENE_PLAYER_CONTROL, &players);
    BASE_EACH (player, &players) {
        OrrPlayerControl control;
        if (is_steered(game->world, *player, &control)) {
            look(game, *player, &control);
            steer(game, *player, &control);
        }
    }
    base_array_free(&players);
}

static void add_camera(OrrGame *game, OrrEntity player, OrrPlayerControl *control) {
    SceneCamera lens;
    scene_read(game->world, ORR_NO_ENTITY, SCENE_CAMERA, &lens);
    lens.fov = glm_rad(65);
    lens.near = 0.05f;
    control->camera = orr_node_create(game, ORR_NO_ENTITY, "Player Camera");
    orr_entity_set(game->world, control->camera, SCENE_CAMERA, &lens);
    orr_entity_set(game->world, player, SCENE_PLAYER_CONTROL, control);
    orr_scene_set_camera(game, control->camera);
    orr_input_capture_mouse(game, true);
}

static void place_camera(OrrGame *game, OrrEntity player, const OrrPlayerControl *control) {
    const OrrCharacter *character = orr_entity_get(game->world, player, SCENE_CHARACTER);
    vec3s eye = physics_advance(runtime_position(game, player), GLMS_YUP,
                                physics_tame(character->height) * EYE_LEVEL);
    versors view =
        glms_quat_mul(glms_quat(control->yaw, 0, 1, 0), glms_quat(control->pitch, 1, 0, 0));
    // A step lifts the feet at once, and the eye follows them over a few ticks.
    float lag = runtime_position(game, control->camera).y - eye.y;
    if (control->type == ORR_FIRST_PERSON && character->grounded && fabsf(lag) > 0.005f &&
        fabsf(lag) < 2 * character->step_height) {
        eye.y += 0.7f * lag;
    }
    if (control->type == ORR_THIRD_PERSON) {
        vec3s back = glms_quat_rotatev(view, (vec3s){{0, 0, CAMERA_DISTANCE}});
        OrrCast cast = {.shape = &(OrrCollider){ORR_SPHERE, .radius = 0.15f}, .ignore = player};
        OrrHit hit;
        glm_vec3_copy(eye.raw, cast.from);
        glm_vec3_add(eye.raw, back.raw, cast.to);
        orr_physics_cast(game, &cast, &hit);
        eye = physics_advance(eye, back, hit.fraction);
    }
    orr_entity_set(
        game->world, control->camera, SCENE_TRANSFORM,
        &(SceneTransform){{eye.x, eye.y, eye.z}, {view.x, view.y, view.z, view.w}, {1, 1, 1}});
}

void runtime_players_follow(OrrGame *game) {
    EntityArray players = {0};
    scene_gather(game->world, SCENE_PLAYER_CONTROL, &players);
    BASE_EACH (player, &players) {
        if (runtime_position(game, *player).y < runtime_level_settings(game).fall_limit) {
            OrrEntity start = runtime_player_put_at(game, *player, runtime_journey(game).start);
            if (start.index) {
                orr_event_send(game, &(OrrEvent){orr_name("spawn"), start, *player});
            }
        }
        OrrPlayerControl control;
        if (is_steered(game->world, *player, &control)) {
            if (!orr_entity_get(game->world, control.camera, SCENE_CAMERA)) {
                add_camera(game, *player, &control);
            }
            place_camera(game, *player, &control);
        }
    }
    base_array_free(&players);
}
