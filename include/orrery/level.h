/// Zones and gameplay pieces. See docs/levels.md.
///
/// Players and followers are steered ahead of ORR_START and ORR_UPDATE, so a system may overrule
/// them. Zones and pickups look at where physics has left things. These events are sent:
///
///     "level_start"   A level began. `entity` is the player, and `other` its start.
///     "zone_enter"    `other` entered the trigger zone `entity`.
///     "zone_exit"     It left, or was destroyed.
///     "pickup"        The player `other` took `value` of the item of the pickup `entity`.
///     "spawn"         `entity`, a pawn spawner, pickup or player start, brought back `other`.
///     "path_node"     The follower `entity` reached the path node `other`.
///     "path_end"      It stopped there, with no way on.
///     "portal"        The player `other` took the portal `entity`.
#pragma once

#include <orrery/game.h>

typedef enum OrrZoneShape { ORR_BOX_ZONE, ORR_SPHERE_ZONE } OrrZoneShape;

/// A volume round its node. What else the node has says what happens there: one of the four
/// components below, or wind, weather, gravity, fog, a sky, a reverb or an emitter.
typedef struct OrrZone {
    OrrZoneShape shape;
    float size[3]; ///< Of a box, in the node's space.
    float radius;
    float blend;      ///< The metres beyond its edge over which it fades out.
    int32_t priority; ///< Where zones overlap the highest wins, and then the smallest.
    bool enabled;
} OrrZone;

typedef enum OrrSensed { ORR_SENSE_PLAYERS, ORR_SENSE_CHARACTERS, ORR_SENSE_BODIES } OrrSensed;

typedef struct OrrTriggerZone {
    OrrSensed senses; ///< Each takes in those before it.
    bool once;        ///< It disables its zone when something enters.
    OrrName event;    ///< Sent along with "zone_enter".
    OrrEntity target; ///< Plays the first clip as the zone fills, and the second as it empties.
    OrrName enter_clip, exit_clip;

    OrrBlob *occupants; ///< OrrEntity
} OrrTriggerZone;

typedef struct OrrWaterZone {
    float density;        ///< kg/m³. Lighter bodies float.
    float drag;           ///< How fast things take on the water's speed, for each second.
    float current[3];     ///< In world space.
    float color[3], murk; ///< The fog that a camera under water sees.
} OrrWaterZone;

typedef struct OrrLadderZone {
    float speed;
} OrrLadderZone;

typedef enum OrrShownWhen { ORR_SHOWN_INSIDE, ORR_SHOWN_OUTSIDE } OrrShownWhen;

/// Shows and hides a node as the camera comes and goes.
typedef struct OrrVisibilityZone {
    OrrEntity target; ///< None is the zone's own node, and so all that is below it.
    OrrShownWhen shown;
} OrrVisibilityZone;

/// On a zone, or on orr_scene_root for everywhere.
typedef struct OrrWind {
    float velocity[3]; ///< In world space.
    float carry;       ///< The share of its level speed that it adds to characters.
} OrrWind;

/// On a zone, or on orr_scene_root for everywhere. Each is from 0 to 1.
typedef struct OrrWeather {
    float rain, snow;
} OrrWeather;

typedef enum OrrMediumKind { ORR_IN_AIR, ORR_IN_WATER, ORR_ON_LADDER } OrrMediumKind;

/// Physics gives this to a character when it first swims or climbs.
typedef struct OrrMedium {
    OrrMediumKind kind;
    float rise; ///< See orr_character_rise.
} OrrMedium;

/// How a player is steered. With ORR_CUSTOM_GAME that is left to the game's code.
typedef enum OrrGameType { ORR_FIRST_PERSON, ORR_THIRD_PERSON, ORR_CUSTOM_GAME } OrrGameType;

/// On orr_scene_root.
typedef struct OrrLevelSettings {
    OrrName title;
    OrrGameType game_type; ///< Of the default player. A custom game has none.
    float fall_limit;      ///< Players and pawns below this height respawn.
} OrrLevelSettings;

/// Portals know it by its node's name. The player faces the node's -Z.
typedef struct OrrPlayerStart {
    OrrName prefab; ///< A path. None is the default player.
} OrrPlayerStart;

/// Marks the node that takes pickups and portals.
typedef struct OrrPlayerControl {
    OrrGameType type;
    float speed, jump_speed;
    float look_speed; ///< Radians for each pixel that the mouse moves.

    float yaw, pitch;
    OrrEntity camera;
} OrrPlayerControl;

/// Its first child is the pawn. When that is destroyed, another comes from the same prefab.
typedef struct OrrPawnSpawner {
    OrrEntity path; ///< The path node that the pawn makes for.
    float speed;
    float respawn; ///< Seconds. Zero is never.

    OrrEntity pawn;
    OrrName prefab;
    float wait;
    bool begun;
} OrrPawnSpawner;

/// Hides its node when a player comes within `radius`, and adds to orr_item_count.
typedef struct OrrItemPickup {
    OrrName item;
    int32_t amount;
    float radius;
    float respawn; ///< Seconds. Zero is never.
    float spin;    ///< Radians a second.
    OrrName sound;

    bool taken;
    float wait;
} OrrItemPickup;

typedef struct OrrPathNode {
    OrrBlob *links; ///< OrrEntity: the nodes that it leads to.
    float wait;     ///< The seconds that a follower rests here.
} OrrPathNode;

/// Walks a character along path nodes, or carries any other node.
typedef struct OrrPathFollower {
    OrrEntity target; ///< Where it is going. None stands still.
    float speed;
    bool turns_back; ///< At a dead end.
    bool faces;      ///< Turns its node's +Z, a glTF model's front, the way it goes.

    OrrEntity previous;
    float wait;
} OrrPathFollower;

/// On a zone: sends a player who enters it to a player start.
typedef struct OrrLevelPortal {
    OrrName level; ///< A path. None is this level.
    OrrName start; ///< None is the level's first.

    bool armed; ///< It has been empty, so that a player who arrives in it stays.
} OrrLevelPortal;

/// The components that hold those structs. Set one to NULL to start from sensible values.
extern const OrrComponent ORR_ZONE, ORR_TRIGGER_ZONE, ORR_WATER_ZONE, ORR_LADDER_ZONE,
    ORR_VISIBILITY_ZONE, ORR_WIND, ORR_WEATHER, ORR_CHARACTER_MEDIUM, ORR_LEVEL_SETTINGS,
    ORR_PLAYER_START, ORR_PLAYER_CONTROL, ORR_PAWN_SPAWNER, ORR_ITEM_PICKUP, ORR_PATH_NODE,
    ORR_PATH_FOLLOWER, ORR_LEVEL_PORTAL;

/// The first node with an OrrPlayerControl, or none.
OrrEntity orr_level_player(OrrGame *game);
/// Does what a portal does. Either may be NULL.
void orr_level_travel(OrrGame *game, const char *level, const char *start);

/// 1 inside the zone, and falling to 0 across its blend.
float orr_zone_weight(const OrrGame *game, OrrEntity zone, const float position[3]);

OrrMediumKind orr_character_medium(const OrrGame *game, OrrEntity character);
/// From -1 to 1, until it is changed: swims or climbs down or up. At 0 a swimmer floats, and a
/// climber goes up only while it walks into something.
void orr_character_rise(OrrGame *game, OrrEntity character, float amount);

/// What has been picked up. It outlasts the level, and is in saved games.
int32_t orr_item_count(const OrrGame *game, const char *item);
void orr_item_add(OrrGame *game, const char *item, int32_t amount);
