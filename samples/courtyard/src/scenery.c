// The simple things in a level: pickups, braziers, music and what spins.
#include "courtyard.h"

#define KINDLING_REACH 2.5f

/// The engine hides a pickup, plays its sound and counts it. This is the rest.
static void celebrate_pickups(OrrGame *game) {
    for (const OrrEvent *took = NULL; (took = orr_event_next(game, "pickup", took));) {
        const OrrItemPickup *pickup =
            orr_entity_get(orr_game_world(game), took->entity, ORR_ITEM_PICKUP);
        if (pickup) {
            OrrName item = pickup->item;
            add_health(game, item == orr_name("heart") ? pickup->amount : 0);
            play_effect(game, "Glitter", position_of(game, took->entity),
                        item == orr_name("shard") ? 80 : 20);
        }
    }
}

static void kindle(OrrGame *game, OrrEntity node, void *value) {
    Checkpoint *checkpoint = value;
    OrrWorld *world = orr_game_world(game);
    OrrEntity visitor = first_with(game, HERO);
    Hero hero = *(const Hero *)orr_entity_get(world, visitor, HERO);
    Vector here = position_of(game, node), there = position_of(game, visitor);
    if (checkpoint->lit || distance(here, there) > KINDLING_REACH || hero.airborne > 0 ||
        hero.state == HERO_FALLEN) {
        return;
    }
    checkpoint->lit = true;
    hero.refuge = there;
    orr_entity_set(world, visitor, HERO, &hero);
    set_visible(game, orr_node_find(game, node, "Flame"), true);
    play_sound(game, "sounds/kindle.wav", here, 1);
    play_effect(game, "Sparks", raised(here, 1.2f), 40);
    add_health(game, FULL_HEALTH);
    save_game(game);
}

static void kindle_checkpoints(OrrGame *game) {
    if (session_of(game).mode == PLAYING && first_with(game, HERO).index) {
        update_each(game, CHECKPOINT, kindle);
    }
}

/// A parallel system: it is given runs of rows, on any thread, and touches nothing else.
static void turn_spinners(const OrrStep *step) {
    const Spin *spins = step->rows.columns[0];
    OrrTransform *transforms = step->rows.columns[1];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        float *rotation = transforms[i].rotation;
        float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
        float half = PI * step->seconds / spins[i].period;
        float norm = sqrtf(x * x + y * y + z * z + w * w);
        float sine = sinf(half) / norm, cosine = cosf(half) / norm;
        rotation[0] = x * cosine - z * sine;
        rotation[1] = y * cosine + w * sine;
        rotation[2] = z * cosine + x * sine;
        rotation[3] = w * cosine - y * sine;
    }
}

static void begin_music(OrrGame *game) {
    const Soundtrack *soundtrack =
        orr_entity_get(orr_game_world(game), first_with(game, SOUNDTRACK), SOUNDTRACK);
    if (soundtrack && orr_name_length(soundtrack->music)) {
        orr_music_play(game, orr_name_text(soundtrack->music), 2);
    }
}

void add_scenery(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "begin music", begin_music);
    orr_game_add_system(game, ORR_UPDATE, "celebrate pickups", celebrate_pickups);
    orr_game_add_system(game, ORR_UPDATE, "kindle checkpoints", kindle_checkpoints);
    orr_game_add_parallel_system(
        game, ORR_UPDATE,
        &(OrrSystemDesc){"turn spinners", {{{SPIN}, {ORR_TRANSFORM, ORR_WRITE}}}, turn_spinners});
}
