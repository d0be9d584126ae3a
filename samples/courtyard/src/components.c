// The field tables, from which the editor, the debugger and saved games all work.
#include "components.h"

OrrComponent SESSION, SCREENS, HERO, SENTRY, CRATE, PLATE, GATE, CHECKPOINT, SIGN, FINALE, SPIN,
    SOUNDTRACK, FOLLOWER, TITLE_VIEW;

static const char *const modes[] = {"title", "playing", "paused", "ended", NULL};
static const char *const hero_states[] = {"free", "swinging", "hurt", "fallen", NULL};
static const char *const sentry_states[] = {"patrolling", "resting",    "alert",
                                            "chasing",    "winding_up", "lunging",
                                            "recovering", "stunned",    NULL};

static const OrrField session_fields[] = {
    ORR_FIELD(Session, mode, ORR_ENUM, .options = modes),
    ORR_FIELD(Session, mode_seconds, ORR_F32, .unit = "s"),
    ORR_FIELD(Session, seconds, ORR_F32, .unit = "s"),
    ORR_FIELD(Session, health, ORR_I32, .min = 0, .max = FULL_HEALTH),
    ORR_FIELD(Session, sentries_broken, ORR_U32),
    ORR_FIELD(Session, effects, ORR_ENTITY),
};

static const OrrField screens_fields[] = {
    ORR_FIELD(Screens, title, ORR_ENTITY),
    ORR_FIELD(Screens, pause, ORR_ENTITY),
    ORR_FIELD(Screens, settings, ORR_ENTITY),
    ORR_FIELD(Screens, ending, ORR_ENTITY),
    ORR_FIELD(Screens, status, ORR_ENTITY),
    ORR_FIELD(Screens, shown, ORR_ENTITY),
    ORR_FIELD(Screens, in_settings, ORR_BOOL),
    ORR_FIELD(Screens, gamepad, ORR_BOOL),
    ORR_FIELD(Screens, level_seconds, ORR_F32, .unit = "s"),
    ORR_FIELD(Screens, note_seconds, ORR_F32, .unit = "s"),
};

static const OrrField hero_fields[] = {
    ORR_FIELD(Hero, speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s"),
    ORR_FIELD(Hero, jump_speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s"),
    ORR_FIELD(Hero, state, ORR_ENUM, .storage = ORR_RUNTIME, .options = hero_states),
    ORR_FIELD(Hero, state_seconds, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Hero, airborne, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Hero, jump_wish, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Hero, grace, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Hero, strides, ORR_F32, .storage = ORR_RUNTIME),
    ORR_FIELD(Hero, swimming, ORR_BOOL, .storage = ORR_RUNTIME),
    ORR_FIELD(Hero, held, ORR_ENTITY, .storage = ORR_RUNTIME),
    ORR_FIELD(Hero, refuge, ORR_VEC3, .storage = ORR_RUNTIME),
};

static const OrrField sentry_fields[] = {
    ORR_FIELD(Sentry, post, ORR_ENTITY, .refers_to = "path_node", .help = "Where it goes next"),
    ORR_FIELD(Sentry, patrol_speed, ORR_F32, .min = 0, .max = 10, .unit = "m/s"),
    ORR_FIELD(Sentry, chase_speed, ORR_F32, .min = 0, .max = 10, .unit = "m/s"),
    ORR_FIELD(Sentry, sight, ORR_F32, .min = 0, .max = 30, .unit = "m"),
    ORR_FIELD(Sentry, health, ORR_I32, .min = 0, .max = 10, .help = "The blows that break it"),
    ORR_FIELD(Sentry, state, ORR_ENUM, .storage = ORR_RUNTIME, .options = sentry_states),
    ORR_FIELD(Sentry, state_seconds, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Sentry, unseen, ORR_F32, .storage = ORR_RUNTIME, .unit = "s"),
    ORR_FIELD(Sentry, home, ORR_VEC3, .storage = ORR_RUNTIME),
};

static const OrrField crate_fields[] = {
    ORR_FIELD(Crate, home, ORR_VEC3, .storage = ORR_RUNTIME),
};

static const OrrField plate_fields[] = {
    ORR_FIELD(Plate, gate, ORR_ENTITY, .refers_to = "gate"),
    ORR_FIELD(Plate, radius, ORR_F32, .min = 0.1f, .max = 5, .unit = "m"),
    ORR_FIELD(Plate, down, ORR_BOOL, .storage = ORR_RUNTIME),
};

static const OrrField gate_fields[] = {
    ORR_FIELD(Gate, travel, ORR_VEC3, .unit = "m", .help = "From shut to open"),
    ORR_FIELD(Gate, shards, ORR_I32, .min = 0, .max = 99, .help = "How many the hero must have"),
    ORR_FIELD(Gate, opening, ORR_BOOL, .storage = ORR_RUNTIME),
    ORR_FIELD(Gate, openness, ORR_F32, .storage = ORR_RUNTIME, .min = 0, .max = 1),
};

static const OrrField checkpoint_fields[] = {
    ORR_FIELD(Checkpoint, lit, ORR_BOOL, .storage = ORR_RUNTIME),
};

static const OrrField sign_fields[] = {
    ORR_FIELD(Sign, text, ORR_NAME, .help = "A key in the string table"),
    ORR_FIELD(Sign, radius, ORR_F32, .min = 0, .max = 30, .unit = "m"),
};

static const OrrField finale_fields[] = {
    ORR_FIELD(Finale, radius, ORR_F32, .min = 0, .max = 30, .unit = "m"),
    ORR_FIELD(Finale, view, ORR_ENTITY, .refers_to = "camera"),
    ORR_FIELD(Finale, machine, ORR_ENTITY, .help = "Plays Turn, and shows its child Radiance"),
};

static const OrrField spin_fields[] = {
    ORR_FIELD(Spin, period, ORR_F32, .min = 0.1f, .max = 600, .unit = "s"),
};

static const OrrField soundtrack_fields[] = {
    ORR_FIELD(Soundtrack, music, ORR_NAME, .refers_to = ".wav .ogg .qoa"),
};

static const OrrField follower_fields[] = {
    ORR_FIELD(Follower, heading, ORR_F32, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(Follower, pitch, ORR_F32, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(Follower, reach, ORR_F32, .unit = "m"),
    ORR_FIELD(Follower, unturned, ORR_F32, .unit = "s"),
    ORR_FIELD(Follower, focus, ORR_VEC3),
    ORR_FIELD(Follower, view, ORR_ENTITY),
    ORR_FIELD(Follower, flown, ORR_F32, .min = 0, .max = 1),
};

void add_components(OrrGame *game) {
    const struct {
        OrrComponent *component;
        OrrComponentDesc desc;
    } all[] = {
        {&SESSION,
         {"session", ORR_FIELDS(Session, session_fields), &(Session){.health = FULL_HEALTH},
          .icon = "gamepad-variant"}},
        {&SCREENS, {"screens", ORR_FIELDS(Screens, screens_fields), .icon = "monitor"}},
        {&HERO,
         {"hero", ORR_FIELDS(Hero, hero_fields), &(Hero){.speed = 5, .jump_speed = 6.2f},
          .icon = "run", .help = "The character that the player steers"}},
        {&SENTRY,
         {"sentry", ORR_FIELDS(Sentry, sentry_fields),
          &(Sentry){.patrol_speed = 1.5f, .chase_speed = 3.4f, .sight = 8, .health = 2},
          .icon = "robot", .help = "A character that patrols, and attacks the hero"}},
        {&CRATE,
         {"crate", ORR_FIELDS(Crate, crate_fields), .icon = "package-variant-closed",
          .help = "A body that the hero can drag, and that holds a plate down"}},
        {&PLATE,
         {"plate", ORR_FIELDS(Plate, plate_fields), &(Plate){.radius = 0.9f}, .icon = "weight",
          .help = "Goes down under a crate or the hero"}},
        {&GATE,
         {"gate", ORR_FIELDS(Gate, gate_fields), &(Gate){.travel.y = -3.2f}, .icon = "gate",
          .help = "Slides open while all of its plates are down"}},
        {&CHECKPOINT,
         {"checkpoint", ORR_FIELDS(Checkpoint, checkpoint_fields), .icon = "fire",
          .help = "Heals the hero, and saves the game"}},
        {&SIGN,
         {"sign", ORR_FIELDS(Sign, sign_fields), &(Sign){.radius = 3}, .icon = "sign-text",
          .help = "Shows a hint while the hero is near"}},
        {&FINALE,
         {"finale", ORR_FIELDS(Finale, finale_fields), &(Finale){.radius = 2.5f},
          .icon = "flag-checkered", .help = "Ends the game when the hero comes near"}},
        {&SPIN,
         {"spin", ORR_FIELDS(Spin, spin_fields), &(Spin){3}, .icon = "rotate-right",
          .help = "Turns about its own Y"}},
        {&SOUNDTRACK,
         {"soundtrack", ORR_FIELDS(Soundtrack, soundtrack_fields), .icon = "music",
          .help = "The level's music"}},
        {&FOLLOWER, {"follower", ORR_FIELDS(Follower, follower_fields), .icon = "target"}},
        {&TITLE_VIEW,
         {"title_view", .icon = "movie-open", .help = "The camera behind the title menu"}},
    };
    for (size_t i = 0; i < ORR_COUNT(all); i++) {
        *all[i].component = orr_game_add_component(game, &all[i].desc);
    }
}
