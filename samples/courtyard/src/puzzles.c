// Crates hold plates down, and plates hold gates open.
#include "courtyard.h"

#define GRAB_REACH 1.6f
/// From the hero to the middle of a crate that it drags.
#define ARMS_LENGTH 1.15f
#define GATE_SECONDS 1.2f

/// The nearest entity with the component that is within `reach`, on about the same floor.
static OrrEntity nearest_with(OrrGame *game, OrrComponent component, Vector to, float reach) {
    OrrEntity nearest = ORR_NO_ENTITY;
    OrrQuery query = {{{component}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            Vector offset = minus(position_of(game, rows.entities[i]), to);
            if (length(level(offset)) < reach && fabsf(offset.y) < 0.8f) {
                reach = length(level(offset));
                nearest = rows.entities[i];
            }
        }
    }
    return nearest;
}

OrrEntity crate_in_reach(OrrGame *game, OrrEntity hero) {
    return nearest_with(game, CRATE, raised(position_of(game, hero), 0.5f), GRAB_REACH);
}

/// A spring to the hero's hands. It is a force, so walls and other crates still have their say.
static void drag(OrrGame *game, OrrEntity node, void *value) {
    Hero *hero = value;
    const OrrRigidBody *body = orr_entity_get(orr_game_world(game), hero->held, ORR_RIGID_BODY);
    Vector offset =
        body ? minus(position_of(game, hero->held), position_of(game, node)) : vector(0, 0, 0);
    if (!body || length(offset) > 2 * GRAB_REACH) {
        hero->held = ORR_NO_ENTITY;
        return;
    }
    Vector slack = minus(limited(level(offset), ARMS_LENGTH), level(offset));
    Vector pull = minus(times(slack, 150), times(level(vector_of(body->velocity)), 6));
    orr_body_add_force(game, hero->held, times(pull, body->mass).xyz, NULL);
}

static bool is_in_water(OrrGame *game, Vector point) {
    bool wet = false;
    OrrQuery query = {{{ORR_WATER_ZONE}, {ORR_ZONE}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            wet |= orr_zone_weight(game, rows.entities[i], point.xyz) == 1;
        }
    }
    return wet;
}

/// A crate that the hero could never bring back goes home by itself.
static void recall(OrrGame *game, OrrEntity node, void *value) {
    const Crate *crate = value;
    const OrrRigidBody *old = orr_entity_get(orr_game_world(game), node, ORR_RIGID_BODY);
    Vector here = position_of(game, node);
    if (old && (here.y < crate->home.y - 1.5f || is_in_water(game, raised(here, -0.6f)))) {
        OrrRigidBody body = *old;
        body.velocity[0] = body.velocity[1] = body.velocity[2] = 0;
        orr_entity_set(orr_game_world(game), node, ORR_RIGID_BODY, &body);
        play_effect(game, "Smoke", here, 16);
        orr_node_set_position(game, node, raised(crate->home, 1).xyz);
    }
}

/// Each side of a contact gets an event, so a crate knocks for itself, as loudly as it was hit.
static void knock_crates(OrrGame *game) {
    for (const OrrEvent *hit = NULL; (hit = orr_event_next(game, "contact", hit));) {
        if (hit->value > 1 && orr_entity_get(orr_game_world(game), hit->entity, CRATE)) {
            play_sound(game, "sounds/knock.wav", vector_of(hit->position),
                       fminf(hit->value / 6, 1));
        }
    }
}

static void weigh(OrrGame *game, OrrEntity node, void *value) {
    Plate *plate = value;
    Vector here = position_of(game, node);
    bool down = nearest_with(game, CRATE, raised(here, 0.3f), plate->radius).index ||
                nearest_with(game, HERO, here, plate->radius).index;
    if (down == plate->down) {
        return;
    }
    plate->down = down;
    play_sound(game, "sounds/plate.wav", here, down ? 1 : 0.5f);
    set_visible(game, orr_node_find(game, node, "Glow"), down);
    OrrEntity top = orr_node_find(game, node, "Top");
    if (top.index) {
        orr_node_set_position(game, top, raised(position_of(game, top), down ? -0.05f : 0.05f).xyz);
    }
}

static bool are_plates_down(OrrGame *game, OrrEntity gate) {
    bool all = true;
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &(OrrQuery){{{PLATE}}}, &rows);) {
        const Plate *plates = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            all &= plates[i].down || !orr_entity_equal(plates[i].gate, gate);
        }
    }
    return all;
}

static void slide(OrrGame *game, OrrEntity node, void *value) {
    Gate *gate = value;
    Vector here = position_of(game, node), shut = minus(here, times(gate->travel, gate->openness));
    bool opening = orr_item_count(game, "shard") >= gate->shards && are_plates_down(game, node);
    if (opening != gate->opening) {
        gate->opening = opening;
        play_sound(game, "sounds/gate.wav", shut, 1);
        play_effect(game, "Dust", shut, 20);
        if (opening && gate->shards > 0) {
            orr_event_send(game, &(OrrEvent){orr_name("unlocked"), node});
        }
    }
    // It shuts too quickly to be outrun, or the hero could be shut in behind it.
    float change = orr_time_step(game) / GATE_SECONDS * (opening ? 1 : -5);
    float openness = clamp(gate->openness + change, 0, 1);
    if (openness != gate->openness) {
        gate->openness = openness;
        orr_node_set_position(game, node, plus(shut, times(gate->travel, openness)).xyz);
    }
}

static void run_puzzles(OrrGame *game) {
    update_each(game, HERO, drag);
    update_each(game, CRATE, recall);
    update_each(game, PLATE, weigh);
    update_each(game, GATE, slide);
    knock_crates(game);
}

static void note_home(OrrGame *game, OrrEntity node, void *value) {
    ((Crate *)value)->home = position_of(game, node);
}

static void begin_puzzles(OrrGame *game) {
    update_each(game, CRATE, note_home);
}

void add_puzzles(OrrGame *game) {
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){
                  "Crate", {{CRATE}}, .family = "Puzzles", .icon = "package-variant-closed"});
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Plate", {{PLATE}}, .icon = "weight", .family = "Puzzles"});
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Gate", {{GATE}}, .icon = "gate", .family = "Puzzles"});
    orr_game_add_system(game, ORR_START, "begin puzzles", begin_puzzles);
    orr_game_add_system(game, ORR_UPDATE, "run puzzles", run_puzzles);
}
