// Small things that the game does to nodes of every kind.
#include "courtyard.h"

OrrEntity first_with(OrrGame *game, OrrComponent component) {
    OrrRows rows = {0};
    bool found = orr_query_next(orr_game_world(game), &(OrrQuery){{{component}}}, &rows);
    return found ? rows.entities[0] : ORR_NO_ENTITY;
}

void update_each(OrrGame *game, OrrComponent component,
                 void (*update)(OrrGame *game, OrrEntity entity, void *value)) {
    OrrWorld *world = orr_game_world(game);
    size_t size = orr_registry_get(orr_world_registry(world), component)->size;
    OrrQuery query = {{{component, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            update(game, rows.entities[i], (char *)rows.columns[0] + i * size);
        }
    }
}

OrrEntity part_with(OrrGame *game, OrrEntity node, OrrComponent component) {
    const OrrWorld *world = orr_game_world(game);
    OrrEntity part = node;
    while (part.index && !orr_entity_get(world, part, component)) {
        part = orr_entity_walk(world, part, node);
    }
    return part;
}

void set_visible(OrrGame *game, OrrEntity node, bool visible) {
    const OrrVisibility *old = orr_entity_get(orr_game_world(game), node, ORR_VISIBILITY);
    if (visible != (!old || old->visible)) {
        orr_entity_set(orr_game_world(game), node, ORR_VISIBILITY, &(OrrVisibility){visible});
    }
}

float heading_of(OrrGame *game, OrrEntity node) {
    const OrrPlacement *placement = orr_entity_get(orr_game_world(game), node, ORR_PLACEMENT);
    return placement ? atan2f(placement->matrix[2][0], placement->matrix[2][2]) : 0;
}

void turn_towards(OrrGame *game, OrrEntity node, float heading, float rate) {
    float turn = turn_between(heading_of(game, node), heading);
    orr_node_rotate(game, node, (float[]){0, 1, 0}, turn * easing(game, rate));
}

float easing(const OrrGame *game, float rate) {
    return fminf(rate * orr_time_step(game), 1);
}

void play_sound(OrrGame *game, const char *path, Vector position, float volume) {
    // No two are quite alike, which keeps footsteps from sounding like a machine.
    orr_sound_play(game,
                   &(OrrSoundDesc){path, .position = position.xyz, .volume = volume,
                                   .pitch = orr_random_between(game, 0.94f, 1.06f), .near = 6});
}

void play_effect(OrrGame *game, const char *name, Vector position, uint32_t count) {
    OrrEntity emitter = orr_node_find(game, session_of(game).effects, name);
    orr_particles_burst(game, emitter, count, position.xyz, NULL);
}
