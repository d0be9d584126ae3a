// A yard to run round in. W, A, S and D walk, Space jumps, and Q and E turn the camera.
#include <orrery/orrery.h>

#include <math.h>

#define PI 3.14159265f

/// On a character. `body` is the child that shows, and turns.
typedef struct Hero {
    float speed, jump_speed;
    OrrEntity body;
    float heading;
    float strides; ///< How far it has walked: a foot lands at each whole number.
    uint32_t jumps, gems;
} Hero;

typedef struct Follower {
    OrrEntity target;
    float distance, height;
    float angle;
} Follower;

/// Rises from `bottom` and comes back, for ever.
typedef struct Lift {
    float rise, period;
    float bottom;
} Lift;

/// Turns about its own Y.
typedef struct Spin {
    float period;
} Spin;

static const OrrField hero_fields[] = {
    ORR_FIELD(Hero, speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s"),
    ORR_FIELD(Hero, jump_speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s"),
    ORR_FIELD(Hero, body, ORR_ENTITY),
    ORR_FIELD(Hero, heading, ORR_F32, .storage = ORR_RUNTIME, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(Hero, strides, ORR_F32, .storage = ORR_RUNTIME),
    ORR_FIELD(Hero, jumps, ORR_U32, .storage = ORR_RUNTIME),
    ORR_FIELD(Hero, gems, ORR_U32, .storage = ORR_RUNTIME),
};

static const OrrField follower_fields[] = {
    ORR_FIELD(Follower, target, ORR_ENTITY),
    ORR_FIELD(Follower, distance, ORR_F32, .min = 1, .max = 30, .unit = "m"),
    ORR_FIELD(Follower, height, ORR_F32, .min = 0, .max = 30, .unit = "m"),
    ORR_FIELD(Follower, angle, ORR_F32, .hint = ORR_HINT_ANGLE),
};

static const OrrField lift_fields[] = {
    ORR_FIELD(Lift, rise, ORR_F32, .unit = "m"),
    ORR_FIELD(Lift, period, ORR_F32, .min = 1, .max = 60, .unit = "s"),
    ORR_FIELD(Lift, bottom, ORR_F32, .unit = "m"),
};

static const OrrField spin_fields[] = {
    ORR_FIELD(Spin, period, ORR_F32, .min = 0.1f, .max = 600, .unit = "s"),
};

static OrrComponent hero, follower, lift, spin, gem;

static OrrEntity find(const OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

/// The stick as a level direction, with up away from the camera.
static void read_direction(OrrGame *game, float direction[3]) {
    const Follower *camera = orr_entity_get(orr_game_world(game), find(game, "/Camera"), follower);
    float angle = camera ? camera->angle : 0;
    float right = orr_action_value(game, "right"), ahead = orr_action_value(game, "ahead");
    float length = fmaxf(hypotf(right, ahead), 1);
    direction[0] = (right * cosf(angle) - ahead * sinf(angle)) / length;
    direction[1] = 0;
    direction[2] = -(right * sinf(angle) + ahead * cosf(angle)) / length;
}

static void steer_heroes(OrrGame *game) {
    float direction[3];
    read_direction(game, direction);
    OrrQuery query = {{{hero, ORR_WRITE}, {ORR_CHARACTER}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            Hero *self = (Hero *)rows.columns[0] + i;
            OrrEntity node = rows.entities[i];
            orr_character_walk(
                game, node, (float[]){direction[0] * self->speed, 0, direction[2] * self->speed});
            if (orr_action_pressed(game, "jump") &&
                orr_character_jump(game, node, self->jump_speed)) {
                self->jumps++;
                orr_sound_play(game,
                               &(OrrSoundDesc){"sounds/jump.wav", .node = self->body, .near = 6});
            }
        }
    }
}

static void face_the_way(OrrGame *game, Hero *self, const OrrCharacter *character) {
    if (hypotf(character->walk[0], character->walk[2]) > 0.1f) {
        float wanted = atan2f(character->walk[0], character->walk[2]);
        float turn = remainderf(wanted - self->heading, 2 * PI) * 12 * orr_time_step(game);
        self->heading = remainderf(self->heading + turn, 2 * PI);
        orr_node_rotate(game, self->body, (float[]){0, 1, 0}, turn);
    }
}

static void swing_foot(OrrGame *game, OrrEntity foot, float phase, float reach) {
    const OrrTransform *old = orr_entity_get(orr_game_world(game), foot, ORR_TRANSFORM);
    if (old) {
        OrrTransform transform = *old;
        transform.translation[1] = 0.1f + 0.12f * reach * fmaxf(sinf(phase), 0);
        transform.translation[2] = -0.3f * reach * cosf(phase);
        orr_entity_set(orr_game_world(game), foot, ORR_TRANSFORM, &transform);
    }
}

static void take_steps(OrrGame *game, Hero *self, const OrrCharacter *character) {
    float speed = character->grounded ? hypotf(character->velocity[0], character->velocity[2]) : 0;
    float before = self->strides;
    self->strides += speed * orr_time_step(game) / 1.1f;
    if (floorf(self->strides) > floorf(before)) {
        orr_sound_play(game, &(OrrSoundDesc){"sounds/step.wav", .node = self->body, .near = 6,
                                             .pitch = orr_random_between(game, 0.9f, 1.1f)});
    }
    float phase = self->strides * PI, reach = fminf(speed / 3, 1);
    swing_foot(game, orr_node_find(game, self->body, "/LeftFoot"), phase, reach);
    swing_foot(game, orr_node_find(game, self->body, "/RightFoot"), phase + PI, reach);
}

/// For a body that is a rigged model with these clips, such as one of the KayKit adventurers.
static void play_clips(OrrGame *game, OrrEntity body, const OrrCharacter *character) {
    if (orr_entity_get(orr_game_world(game), body, ORR_ANIMATOR)) {
        const char *clip = character->grounded ? "Idle=0, Walking_A=1.5, Running_A=4" : "Jump_Idle";
        orr_animator_play(game, body, clip, 0.15f);
        orr_animator_set_parameter(game, body,
                                   hypotf(character->velocity[0], character->velocity[2]));
    }
}

static void show_heroes(OrrGame *game) {
    OrrQuery query = {{{hero, ORR_WRITE}, {ORR_CHARACTER}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        Hero *heroes = rows.columns[0];
        const OrrCharacter *characters = rows.columns[1];
        for (uint32_t i = 0; i < rows.count; i++) {
            face_the_way(game, &heroes[i], &characters[i]);
            take_steps(game, &heroes[i], &characters[i]);
            play_clips(game, heroes[i].body, &characters[i]);
        }
    }
}

/// Each side of a contact gets an event, so a crate knocks for itself, as loudly as it was hit.
static void knock_crates(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    for (const OrrEvent *hit = NULL; (hit = orr_event_next(game, "contact", hit));) {
        const OrrRigidBody *body = orr_entity_get(world, hit->entity, ORR_RIGID_BODY);
        if (body && body->motion == ORR_DYNAMIC && hit->value > 0.5f) {
            orr_sound_play(game, &(OrrSoundDesc){"sounds/knock.wav", .position = hit->position,
                                                 .volume = fminf(hit->value / 4, 1), .near = 3});
        }
    }
}

static void collect_gems(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    for (const OrrEvent *touch = NULL; (touch = orr_event_next(game, "trigger_enter", touch));) {
        const Hero *old = orr_entity_get(world, touch->other, hero);
        if (old && orr_entity_get(world, touch->entity, gem)) {
            Hero richer = *old;
            richer.gems++;
            orr_entity_set(world, touch->other, hero, &richer);
            orr_entity_remove(world, touch->entity, gem);
            orr_sound_play(game,
                           &(OrrSoundDesc){"sounds/chime.wav", .node = touch->other, .near = 6});
            orr_tween_start(game,
                            &(OrrTweenDesc){touch->entity, "transform.scale", .seconds = 0.2f});
            orr_timer_start(game, &(OrrTimerDesc){"vanish", 0.2f, .entity = touch->entity});
            orr_log(ORR_INFO, "Gems: %u", richer.gems);
        }
    }
    for (const OrrEvent *due = NULL; (due = orr_event_next(game, "vanish", due));) {
        orr_entity_destroy(world, due->entity);
    }
}

static void turn_spinners(OrrGame *game) {
    OrrQuery query = {{{spin}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        const Spin *spins = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            orr_node_rotate(game, rows.entities[i], (float[]){0, 1, 0},
                            2 * PI * orr_time_step(game) / spins[i].period);
        }
    }
}

static void run_lifts(const OrrStep *step) {
    const Lift *lifts = step->rows.columns[0];
    OrrTransform *transforms = step->rows.columns[1];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        float turns = (float)fmod(orr_time_seconds(step->user) / lifts[i].period, 1);
        transforms[i].translation[1] =
            lifts[i].bottom + lifts[i].rise * (1 - cosf(2 * PI * turns)) / 2;
    }
}

static void follow(OrrGame *game, OrrEntity camera, Follower *self) {
    self->angle += 2 * orr_action_value(game, "turn") * orr_time_step(game);
    float target[3], position[3];
    orr_node_position(game, self->target, target);
    orr_node_position(game, camera, position);
    float offset[] = {self->distance * sinf(self->angle), self->height,
                      self->distance * cosf(self->angle)};
    for (int axis = 0; axis < 3; axis++) {
        position[axis] += (target[axis] + offset[axis] - position[axis]) * 6 * orr_time_step(game);
    }
    target[1] += 1.2f;
    orr_node_set_position(game, camera, position);
    orr_node_look_at(game, camera, target);
}

static void move_cameras(OrrGame *game) {
    OrrQuery query = {{{follower, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            follow(game, rows.entities[i], (Follower *)rows.columns[0] + i);
        }
    }
}

/// The lawn has an edge.
static void catch_falls(OrrGame *game) {
    float position[3];
    orr_node_position(game, find(game, "/Hero"), position);
    if (position[1] < -20) {
        orr_scene_open(game, "scenes/main.gltf");
    }
}

static void greet(OrrGame *game) {
    if (orr_time_tick(game) == 0) {
        orr_log(ORR_INFO, "Find the gems. W, A, S and D walk, Space jumps, and Q and E turn.");
    }
}

void orr_game_register(OrrGame *game) {
    hero = orr_game_add_component(
        game, &(OrrComponentDesc){"hero", ORR_FIELDS(Hero, hero_fields), .icon = "run",
                                  .defaults = &(Hero){.speed = 4, .jump_speed = 5.5f}});
    follower = orr_game_add_component(
        game,
        &(OrrComponentDesc){"follower", ORR_FIELDS(Follower, follower_fields), .icon = "target",
                            .defaults = &(Follower){.distance = 7.5f, .height = 3.6f}});
    lift = orr_game_add_component(
        game, &(OrrComponentDesc){"lift", ORR_FIELDS(Lift, lift_fields), .icon = "elevator",
                                  .defaults = &(Lift){.rise = 2, .period = 8}});
    spin = orr_game_add_component(game, &(OrrComponentDesc){"spin", ORR_FIELDS(Spin, spin_fields),
                                                            .icon = "rotate-right",
                                                            .defaults = &(Spin){3}});
    gem = orr_game_add_component(
        game, &(OrrComponentDesc){"gem", .icon = "diamond", .help = "The hero collects it"});

    // What the debugger calls things.
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Hero", {{hero}}, .icon = "walk", .family = "Actors"});
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Gem", {{gem}}, .icon = "diamond", .family = "Loot"});

    orr_game_add_action(game, "right", "D, -A, Right, -Left, LeftStickX, TouchStickX");
    orr_game_add_action(game, "ahead", "W, -S, Up, -Down, LeftStickY, TouchStickY");
    orr_game_add_action(game, "turn", "Q, -E, -RightStickX");
    orr_game_add_action(game, "jump", "Space, GamepadA, Touch2");

    orr_game_add_system(game, ORR_START, "greet", greet);
    orr_game_add_system(game, ORR_UPDATE, "steer heroes", steer_heroes);
    orr_game_add_parallel_system(
        game, ORR_UPDATE,
        &(OrrSystemDesc){"run lifts", {{{lift}, {ORR_TRANSFORM, ORR_WRITE}}}, run_lifts});
    orr_game_add_system(game, ORR_UPDATE, "turn spinners", turn_spinners);
    orr_game_add_system(game, ORR_UPDATE, "collect gems", collect_gems);
    orr_game_add_system(game, ORR_UPDATE, "knock crates", knock_crates);
    orr_game_add_system(game, ORR_LATE, "show heroes", show_heroes);
    orr_game_add_system(game, ORR_LATE, "move cameras", move_cameras);
    orr_game_add_system(game, ORR_LATE, "catch falls", catch_falls);
}
