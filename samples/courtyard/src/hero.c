// The hero runs, jumps, swims, swings a staff, drags crates and gets hurt.
#include "courtyard.h"

/// A jump still works this long after leaving a ledge, or before landing.
#define FORGIVENESS 0.12f
#define BLOW_SECONDS 0.15f
#define SWING_SECONDS 0.4f
#define HURT_SECONDS 0.35f
#define FALLEN_SECONDS 1.4f
#define GRACE_SECONDS 1.5f
#define STRIDE 1.3f

static OrrCharacter character_of(OrrGame *game, OrrEntity node) {
    const OrrCharacter *character = orr_entity_get(orr_game_world(game), node, ORR_CHARACTER);
    return character ? *character : (OrrCharacter){0};
}

static void enter(OrrGame *game, OrrEntity node, Hero *hero, HeroState state) {
    hero->state = state;
    hero->state_seconds = 0;
    if (state != HERO_FREE) {
        hero->held = ORR_NO_ENTITY;
        orr_animator_play_once(game, part_with(game, node, ORR_ANIMATOR),
                               state == HERO_SWINGING ? "Swing" : "Hurt", 0.05f);
    }
}

/// The stick as a level direction, with up away from the camera.
static Vector read_stick(OrrGame *game) {
    float heading = camera_heading(game);
    Vector forward = times(ahead(heading), orr_action_value(game, "ahead"));
    Vector right = times(ahead(heading - PI / 2), orr_action_value(game, "right"));
    return limited(plus(forward, right), 1);
}

static void accelerate(OrrGame *game, OrrEntity node, Vector wanted, float acceleration) {
    Vector walk = vector_of(character_of(game, node).walk);
    Vector change = limited(minus(wanted, walk), acceleration * orr_time_step(game));
    orr_character_walk(game, node, plus(walk, change).xyz);
}

static void launch(OrrGame *game, OrrEntity node, float speed) {
    OrrCharacter character = character_of(game, node);
    character.velocity[1] = speed;
    orr_entity_set(orr_game_world(game), node, ORR_CHARACTER, &character);
}

static void jump(OrrGame *game, OrrEntity node, Hero *hero) {
    hero->jump_wish = orr_action_pressed(game, "jump") ? FORGIVENESS : hero->jump_wish;
    if (hero->jump_wish > 0 && hero->airborne < FORGIVENESS && !hero->swimming) {
        hero->jump_wish = 0;
        hero->airborne = FORGIVENESS;
        launch(game, node, hero->jump_speed);
        play_sound(game, "sounds/jump.wav", position_of(game, node), 0.7f);
    }
}

static bool is_pushing(OrrGame *game, OrrEntity node, Vector stick) {
    OrrEntity crate = crate_in_reach(game, node);
    if (!crate.index) {
        return false;
    }
    float to_crate = heading_to(position_of(game, node), position_of(game, crate));
    return fabsf(turn_between(atan2f(stick.x, stick.z), to_crate)) < 0.7f;
}

static void move_freely(OrrGame *game, OrrEntity node, Hero *hero) {
    if (!orr_action_down(game, "grab") || hero->swimming || hero->airborne > FORGIVENESS) {
        hero->held = ORR_NO_ENTITY;
    } else if (!hero->held.index) {
        hero->held = crate_in_reach(game, node);
    }
    Vector stick = read_stick(game), here = position_of(game, node);
    // At a run, a crate would slide on past where it was wanted.
    bool labours = hero->held.index || is_pushing(game, node, stick);
    float pace = labours ? 0.45f : hero->swimming ? 0.65f : 1;
    accelerate(game, node, times(stick, hero->speed * pace), hero->airborne > 0 ? 18 : 40);
    if (hero->held.index) {
        turn_towards(game, node, heading_to(here, position_of(game, hero->held)), 14);
        return;
    }
    if (length(stick) > 0) {
        turn_towards(game, node, atan2f(stick.x, stick.z), 14);
    }
    jump(game, node, hero);
    if (orr_action_pressed(game, "swing") && !hero->swimming) {
        enter(game, node, hero, HERO_SWINGING);
        play_sound(game, "sounds/swing.wav", here, 0.8f);
    }
}

/// Helps the aim, by turning to a sentry that is close.
static void face_nearest_sentry(OrrGame *game, OrrEntity node) {
    Vector here = position_of(game, node), target = plus(here, ahead(heading_of(game, node)));
    float nearest = 3;
    for (OrrRows rows = {0};
         orr_query_next(orr_game_world(game), &(OrrQuery){{{SENTRY}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            Vector there = position_of(game, rows.entities[i]);
            if (distance(here, there) < nearest) {
                nearest = distance(here, there);
                target = there;
            }
        }
    }
    turn_towards(game, node, heading_to(here, target), 25);
}

static void swing(OrrGame *game, OrrEntity node, Hero *hero) {
    accelerate(game, node, times(read_stick(game), hero->speed * 0.3f),
               hero->airborne > 0 ? 2 : 30);
    face_nearest_sentry(game, node);
    float before = hero->state_seconds - orr_time_step(game);
    if (before < BLOW_SECONDS && hero->state_seconds >= BLOW_SECONDS) {
        Vector tip = plus(position_of(game, node), ahead(heading_of(game, node)));
        orr_event_send(game,
                       &(OrrEvent){orr_name("blow"), node, .position = {tip.x, tip.y, tip.z}});
    }
    if (hero->state_seconds > SWING_SECONDS) {
        enter(game, node, hero, HERO_FREE);
    }
}

static void wake_at_refuge(OrrGame *game, OrrEntity node, Hero *hero) {
    if (session_of(game).health == 0) {
        add_health(game, FULL_HEALTH);
    }
    orr_node_set_position(game, node, hero->refuge.xyz);
    orr_character_walk(game, node, (float[3]){0});
    play_effect(game, "Glitter", raised(hero->refuge, 1), 30);
    hero->grace = GRACE_SECONDS;
    enter(game, node, hero, HERO_FREE);
}

static void take_wounds(OrrGame *game, OrrEntity node, Hero *hero) {
    if (orr_event_next(game, "spawn", NULL) && hero->airborne > 0) { // It fell out of the level.
        add_health(game, -1);
        play_sound(game, "sounds/hurt.wav", hero->refuge, 1);
        wake_at_refuge(game, node, hero);
    }
    const OrrEvent *wound = orr_event_next(game, "wound", NULL);
    if (wound && hero->grace == 0 && hero->state != HERO_FALLEN) {
        Vector here = position_of(game, node);
        Vector away = ahead(heading_to(vector_of(wound->position), here));
        add_health(game, -1);
        hero->grace = GRACE_SECONDS;
        enter(game, node, hero, session_of(game).health > 0 ? HERO_HURT : HERO_FALLEN);
        orr_character_walk(game, node, times(away, 6).xyz);
        orr_character_jump(game, node, 2.5f);
        play_sound(game, "sounds/hurt.wav", here, 1);
        play_effect(game, "Sparks", raised(here, 1), 15);
    }
}

static void steer(OrrGame *game, OrrEntity node, void *value) {
    Hero *hero = value;
    float step = orr_time_step(game);
    hero->state_seconds += step;
    hero->jump_wish = fmaxf(hero->jump_wish - step, 0);
    hero->grace = fmaxf(hero->grace - step, 0);
    take_wounds(game, node, hero);
    switch (hero->state) {
    case HERO_FREE:
        move_freely(game, node, hero);
        break;
    case HERO_SWINGING:
        swing(game, node, hero);
        break;
    case HERO_HURT:
        accelerate(game, node, vector(0, 0, 0), 10);
        if (hero->state_seconds > HURT_SECONDS) {
            enter(game, node, hero, HERO_FREE);
        }
        break;
    case HERO_FALLEN:
        accelerate(game, node, vector(0, 0, 0), 10);
        if (hero->state_seconds > FALLEN_SECONDS) {
            wake_at_refuge(game, node, hero);
        }
        break;
    }
}

static void steer_hero(OrrGame *game) {
    OrrEntity node = first_with(game, HERO);
    if (session_of(game).mode == PLAYING) {
        update_each(game, HERO, steer);
    } else if (session_of(game).mode == ENDED && node.index) { // It stops, and turns to cheer.
        Vector camera = position_of(game, first_with(game, FOLLOWER));
        accelerate(game, node, vector(0, 0, 0), 20);
        turn_towards(game, node, heading_to(position_of(game, node), camera), 3);
    }
}

static void make_noise(OrrGame *game, OrrEntity node, Hero *hero, const OrrCharacter *character) {
    Vector feet = position_of(game, node);
    if (character->grounded && hero->airborne > 0.35f) {
        play_sound(game, "sounds/land.wav", feet, fminf(hero->airborne, 1));
        play_effect(game, "Dust", feet, 10);
    }
    bool swimming = orr_character_medium(game, node) == ORR_IN_WATER;
    if (swimming && !hero->swimming) {
        play_sound(game, "sounds/splash.wav", feet, 1);
        play_effect(game, "Splash", raised(feet, 1), 40);
    }
    hero->swimming = swimming;
    if (character->grounded || swimming) {
        hero->strides +=
            length(level(vector_of(character->velocity))) * orr_time_step(game) / STRIDE;
    }
    if (hero->strides >= 1) {
        hero->strides -= 1;
        play_sound(game, swimming ? "sounds/splash.wav" : "sounds/step.wav", feet,
                   swimming ? 0.2f : 0.5f);
        play_effect(game, swimming ? "Splash" : "Dust", raised(feet, swimming ? 1 : 0), 2);
    }
}

static const char *choose_clip(OrrGame *game, const Hero *hero, const OrrCharacter *character) {
    if (session_of(game).mode == ENDED) {
        return "Cheer";
    }
    if (hero->swimming) {
        return "Swim";
    }
    if (hero->airborne >= FORGIVENESS) {
        return character->velocity[1] > 0 ? "Jump" : "Fall";
    }
    return "Idle=0, Walk=2, Run=5";
}

static void show(OrrGame *game, OrrEntity node, void *value) {
    Hero *hero = value;
    OrrCharacter character = character_of(game, node);
    make_noise(game, node, hero, &character);
    bool supported = character.grounded || hero->swimming;
    hero->airborne = supported ? 0 : hero->airborne + orr_time_step(game);
    if (hero->state == HERO_FREE || session_of(game).mode == ENDED) {
        OrrEntity model = part_with(game, node, ORR_ANIMATOR);
        orr_animator_play(game, model, choose_clip(game, hero, &character), 0.15f);
        orr_animator_set_parameter(game, model, length(level(vector_of(character.velocity))));
    }
}

static void show_hero(OrrGame *game) {
    update_each(game, HERO, show);
}

static void note_refuge(OrrGame *game, OrrEntity node, void *value) {
    ((Hero *)value)->refuge = position_of(game, node);
}

static void begin_hero(OrrGame *game) {
    update_each(game, HERO, note_refuge);
}

void add_hero(OrrGame *game) {
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Hero", {{HERO}}, .icon = "walk", .family = "Actors"});
    orr_game_add_action(game, "right", "D, -A, LeftStickX");
    orr_game_add_action(game, "ahead", "W, -S, LeftStickY");
    orr_game_add_action(game, "jump", "Space, GamepadA");
    orr_game_add_action(game, "swing", "MouseLeft, F, GamepadX");
    orr_game_add_action(game, "grab", "E, MouseRight, GamepadB, RightTrigger");
    orr_game_add_system(game, ORR_START, "begin hero", begin_hero);
    orr_game_add_system(game, ORR_UPDATE, "steer hero", steer_hero);
    orr_game_add_system(game, ORR_LATE, "show hero", show_hero);
}
