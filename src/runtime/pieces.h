/// What the files that run zones and gameplay pieces ask of each other. See docs/levels.md.
///
/// They keep nothing outside the world, so saved games and recordings hold all of it.
#pragma once

#include "runtime/state.h"
#include "scene/shapes.h"
#include "scene/zones.h"

/// The component "journey", on the root: what a player takes from level to level.
typedef struct RuntimeJourney {
    OrrName start;           ///< The player start that it last came in by.
    OrrName next_start;      ///< The one to use in the level that is about to open.
    OrrBlob *items, *counts; ///< OrrName and int32_t.
} RuntimeJourney;

static inline vec3s runtime_position(const OrrGame *game, OrrEntity node) {
    vec3s position;
    orr_node_position(game, node, position.raw);
    return position;
}

// level_api.c

RuntimeJourney runtime_journey(const OrrGame *game);
void runtime_set_journey(OrrGame *game, const RuntimeJourney *journey);
OrrLevelSettings runtime_level_settings(const OrrGame *game);

// players.c

/// Brings the player into a level that has just opened.
void runtime_players_begin(OrrGame *game);
void runtime_players_steer(OrrGame *game);
/// Places cameras, and catches falls.
void runtime_players_follow(OrrGame *game);
/// Returns the start, or none if the level has none.
OrrEntity runtime_player_put_at(OrrGame *game, OrrEntity player, OrrName start);

// pawns.c

void runtime_pawns_spawn(OrrGame *game);
void runtime_followers_steer(OrrGame *game);
void runtime_pickups_step(OrrGame *game);
/// Adds a child that shows something which has no looks of its own.
void runtime_add_stand_in(OrrGame *game, OrrEntity parent, OrrComponent piece);
/// The first character at or below the node, or else the node.
OrrEntity runtime_body_of(const OrrWorld *world, OrrEntity node);
/// Turns a node about the world's Y, from facing +Z, by at most `most` radians.
void runtime_turn_to(OrrGame *game, OrrEntity node, float heading, float most);

// triggers.c

/// The point of a character's axis that is nearest in height to `to`, or any other node's origin.
vec3s runtime_nearest_point(const OrrGame *game, OrrEntity node, vec3s to, float *radius);
void runtime_triggers_step(OrrGame *game);
void runtime_portals_step(OrrGame *game);

// surroundings.c

/// Applies the zones that act on the picture, for where the camera is.
void runtime_surroundings_step(OrrGame *game);
