/// All of the game's state. What a level's author sets comes first in each struct, and what the
/// game keeps for itself comes after a gap.
#pragma once

#include "vector.h"

#include <orrery/orrery.h>

enum { FULL_HEALTH = 3 };

typedef enum Mode { AT_TITLE, PLAYING, PAUSED, ENDED } Mode;

/// On orr_game_entity, so that it goes from level to level.
typedef struct Session {
    Mode mode;
    float mode_seconds;
    float seconds; ///< Of play.
    int32_t health;
    uint32_t sentries_broken;
    OrrEntity effects;
} Session;

/// On orr_game_entity too: the interface's prefabs, which each level spawns afresh.
typedef struct Screens {
    OrrEntity title, pause, settings, ending, status;
    OrrEntity shown; ///< The menu, if any.
    bool in_settings;
    bool gamepad; ///< It was used last, so hints name its buttons.
    float level_seconds;
    float note_seconds; ///< For which a passing message still shows.
} Screens;

typedef enum HeroState { HERO_FREE, HERO_SWINGING, HERO_HURT, HERO_FALLEN } HeroState;

typedef struct Hero {
    float speed, jump_speed;

    HeroState state;
    float state_seconds;
    float airborne;  ///< The seconds since it last stood on something.
    float jump_wish; ///< The seconds for which a press of Jump still counts.
    float grace;     ///< The seconds for which nothing can hurt it.
    float strides;   ///< A foot lands at each whole number.
    bool swimming;
    OrrEntity held; ///< The crate that it drags.
    Vector refuge;  ///< Where it wakes after a defeat.
} Hero;

typedef enum SentryState {
    SENTRY_PATROLLING,
    SENTRY_RESTING,
    SENTRY_ALERT,
    SENTRY_CHASING,
    SENTRY_WINDING_UP,
    SENTRY_LUNGING,
    SENTRY_RECOVERING,
    SENTRY_STUNNED,
} SentryState;

typedef struct Sentry {
    OrrEntity post; ///< The path node that it makes for.
    float patrol_speed, chase_speed, sight;
    int32_t health;

    SentryState state;
    float state_seconds;
    float unseen; ///< The seconds since it last saw the hero.
    Vector home;
} Sentry;

typedef struct Crate {
    Vector home;
} Crate;

typedef struct Plate {
    OrrEntity gate;
    float radius;

    bool down;
} Plate;

typedef struct Gate {
    Vector travel;
    int32_t shards;

    bool opening;
    float openness;
} Gate;

typedef struct Checkpoint {
    bool lit;
} Checkpoint;

typedef struct Sign {
    OrrName text;
    float radius;
} Sign;

typedef struct Finale {
    float radius;
    OrrEntity view, machine;
} Finale;

typedef struct Spin {
    float period;
} Spin;

typedef struct Soundtrack {
    OrrName music;
} Soundtrack;

/// On the camera.
typedef struct Follower {
    float heading, pitch;
    float reach;    ///< How far back it is. Walls shorten this.
    float unturned; ///< The seconds since the player last turned it.
    Vector focus;
    OrrEntity view; ///< A fixed camera that it flies to, or from.
    float flown;    ///< From 0, behind the hero, to 1, at the view.
} Follower;

/// These are set each time that the code loads, so they are no state of the game's.
extern OrrComponent SESSION, SCREENS, HERO, SENTRY, CRATE, PLATE, GATE, CHECKPOINT, SIGN, FINALE,
    SPIN, SOUNDTRACK, FOLLOWER, TITLE_VIEW;

void add_components(OrrGame *game);
