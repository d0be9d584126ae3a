#include "courtyard/pilot.h"

#include "runtime/input.h"
#include "runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE = 30 * RUNTIME_TICK_RATE, WORD_SIZE = 64 };

/// As the game's camera turns.
#define RADIANS_A_PIXEL 0.003f

typedef struct Pilot {
    OrrGame *game;
    uint32_t ticks; ///< Since the line began.
    char words[3][WORD_SIZE];
} Pilot;

static void set_control(Pilot *pilot, const char *name, float value) {
    Control control = platform_control_parse(name, strlen(name));
    runtime_input_push(pilot->game, &(Event){EVENT_CONTROL, .control = control, .x = value});
}

/// Returns false once the line has taken too long.
static bool tick(Pilot *pilot) {
    runtime_tick(pilot->game);
    return ++pilot->ticks < PATIENCE;
}

static void tap(Pilot *pilot, const char *key) {
    set_control(pilot, key, 1);
    tick(pilot);
    set_control(pilot, key, 0);
}

static Vector hero_position(const Pilot *pilot) {
    OrrEntity hero = first_with(pilot->game, HERO);
    return hero.index ? position_of(pilot->game, hero) : vector(0, 0, 0);
}

static Hero hero_state(const Pilot *pilot) {
    const Hero *hero =
        orr_entity_get(orr_game_world(pilot->game), first_with(pilot->game, HERO), HERO);
    return hero ? *hero : (Hero){0};
}

static float range_to(const Pilot *pilot, Vector place) {
    return length(level(minus(place, hero_position(pilot))));
}

/// Small errors are let be, which keeps the recording short.
static void head_for(Pilot *pilot, Vector place, float near_enough) {
    bool runs = range_to(pilot, place) > near_enough;
    float turn = turn_between(camera_heading(pilot->game), heading_to(hero_position(pilot), place));
    if (runs && fabsf(turn) > 0.04f) {
        set_control(pilot, "MouseMoveX", roundf(-turn / RADIANS_A_PIXEL));
    }
    set_control(pilot, "W", runs && fabsf(turn) < 0.5f);
}

/// Returns whether a sentry is close enough to need all of its attention.
static bool fight(Pilot *pilot) {
    OrrQuery query = {{{SENTRY}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(pilot->game), &query, &rows);) {
        const Sentry *sentries = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            Vector there = position_of(pilot->game, rows.entities[i]);
            Vector offset = minus(there, hero_position(pilot));
            if (sentries[i].unseen == 0 && length(offset) < 4 && fabsf(offset.y) < 1) {
                head_for(pilot, there, 1.4f);
                set_control(pilot, "F", length(offset) < 2.3f && pilot->ticks % 4 == 0);
                return true;
            }
        }
    }
    set_control(pilot, "F", 0);
    return false;
}

static bool go(Pilot *pilot, Vector place) {
    while (range_to(pilot, place) > 0.4f) {
        if (!fight(pilot)) {
            head_for(pilot, place, 0);
        }
        if (!tick(pilot)) {
            return false;
        }
    }
    return true;
}

static bool jump(Pilot *pilot, Vector place) {
    head_for(pilot, place, 0);
    tap(pilot, "Space");
    while (hero_state(pilot).airborne > 0) {
        head_for(pilot, place, 0.7f);
        if (!tick(pilot)) {
            return false;
        }
    }
    return go(pilot, place);
}

static bool drag(Pilot *pilot, Vector place) {
    OrrEntity crate = crate_in_reach(pilot->game, first_with(pilot->game, HERO));
    set_control(pilot, "E", 1);
    while (crate.index && tick(pilot)) {
        Vector left = level(minus(place, position_of(pilot->game, crate)));
        if (length(left) < 0.45f) {
            set_control(pilot, "E", 0);
            return true;
        }
        head_for(pilot, plus(place, times(left, 1.5f / length(left))), 0);
    }
    return false;
}

static bool await_height(Pilot *pilot, OrrEntity node, float height) {
    set_control(pilot, "W", 0);
    while (fabsf(position_of(pilot->game, node).y - height) > 0.05f) {
        if (!tick(pilot)) {
            return false;
        }
    }
    return true;
}

static bool enter(Pilot *pilot, OrrEntity node) {
    while (orr_entity_alive(orr_game_world(pilot->game), node) &&
           session_of(pilot->game).mode != ENDED) {
        if (!fight(pilot)) {
            head_for(pilot, position_of(pilot->game, node), 0);
        }
        if (!tick(pilot)) {
            return false;
        }
    }
    return tick(pilot);
}

static bool stand(Pilot *pilot, long ticks) {
    set_control(pilot, "W", 0);
    for (long i = 0; i < ticks; i++) {
        runtime_tick(pilot->game);
    }
    return true;
}

static bool is_verb(const Pilot *pilot, const char *verb) {
    return strcmp(pilot->words[0], verb) == 0;
}

static bool run_line(Pilot *pilot, OrrError *error) {
    const char *first = pilot->words[1];
    char *end;
    Vector place = vector(strtof(first, &end), 0, strtof(pilot->words[2], NULL));
    if (is_verb(pilot, "press")) {
        tap(pilot, first);
        return tick(pilot);
    }
    if (is_verb(pilot, "wait")) {
        return stand(pilot, (long)place.x);
    }
    if (is_verb(pilot, "have")) {
        int32_t count = orr_item_count(pilot->game, first);
        return count == (int32_t)place.z || orr_fail(error, "the hero has %d", count);
    }
    OrrEntity node = orr_node_find(pilot->game, ORR_NO_ENTITY, first);
    float height = place.z;
    if (node.index) {
        place = position_of(pilot->game, node);
    } else if (*end || is_verb(pilot, "await") || is_verb(pilot, "enter")) {
        return orr_fail(error, "the level has no such node");
    }
    bool done = is_verb(pilot, "go")      ? go(pilot, place)
                : is_verb(pilot, "jump")  ? jump(pilot, place)
                : is_verb(pilot, "drag")  ? drag(pilot, place)
                : is_verb(pilot, "await") ? await_height(pilot, node, height)
                                          : is_verb(pilot, "enter") && enter(pilot, node);
    return done || orr_fail(error, "it can't be done");
}

bool pilot_follow(OrrGame *game, const char *route, OrrError *error) {
    for (int number = 1; *route; number++) {
        char line[3 * WORD_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(route, "#\n"), route);
        route += strcspn(route, "\n");
        route += *route == '\n';
        Pilot pilot = {game};
        OrrError cause;
        if (sscanf(line, "%63s %63s %63s", pilot.words[0], pilot.words[1], pilot.words[2]) > 0 &&
            !run_line(&pilot, &cause)) {
            Vector here = hero_position(&pilot);
            return orr_fail(error, "line %d, \"%s\": %s. The hero is at %.1f %.1f %.1f", number,
                            line, cause.message, here.x, here.y, here.z);
        }
    }
    return true;
}
