/// A game is a shared library that defines orr_game_register. See docs/games.md.
///
/// Keep its state in components, never in statics: that is what is reloaded, saved and shown.
/// A wrong call here does nothing, and logs an error that names the call and the system.
/// Parallel systems may use only the functions that take a const game.
#pragma once

#include <orrery/asset.h>
#include <orrery/system.h>

typedef struct OrrGame OrrGame;

// Registering.

/// Yours to define. It runs before the scene opens, and again each time the code is reloaded.
/// The orr_game_add functions work only inside it, and copy all that they are given.
__attribute__((visibility("default"))) void orr_game_register(OrrGame *game);

/// .name = "chaser", ORR_FIELDS(Chaser, chaser_fields)
#define ORR_FIELDS(Struct, table)                                                                  \
    .size = sizeof(Struct), .fields = (table), .field_count = ORR_COUNT(table)

/// If a reload changes the struct, values carry over by field name. The rest take their defaults.
OrrComponent orr_game_add_component(OrrGame *game, const OrrComponentDesc *desc);

typedef enum OrrPhase {
    ORR_START,  ///< Once for each scene that opens, at the start of its first tick.
    ORR_UPDATE, ///< Each tick, before animation and physics.
    ORR_LATE,   ///< Each tick, after them. Cameras follow here.
    ORR_MENU,   ///< Each tick, last of all, and also while the game is paused.
} OrrPhase;

/// Has the whole world to itself, and may call anything. A phase runs in the order added.
void orr_game_add_system(OrrGame *game, OrrPhase phase, const char *name,
                         void (*run)(OrrGame *game));
/// Runs on many threads, a run of rows to each. NULL for `user` passes the game. Neighbours share a
/// stage, and run at the same time, as long as none writes what another reads or writes.
void orr_game_add_parallel_system(OrrGame *game, OrrPhase phase, const OrrSystemDesc *desc);

/// A number to tune from the console. It keeps its value through a reload if it was changed.
typedef struct OrrVariableDesc {
    const char *name;
    float value;
    float min, max; ///< Bounds, unless the two are equal.
    const char *help;
} OrrVariableDesc;

void orr_game_add_variable(OrrGame *game, const OrrVariableDesc *desc);
float orr_variable(const OrrGame *game, const char *name);

/// A console command, which runs between ticks.
typedef struct OrrCommandDesc {
    const char *name;
    const char *usage; ///< Its arguments, such as "ITEM [COUNT]". Their number is checked.
    const char *help;
    bool (*run)(OrrGame *game, const char *const *arguments, size_t count, OrrError *error);
} OrrCommandDesc;

void orr_game_add_command(OrrGame *game, const OrrCommandDesc *desc);

// The running game.

/// The same world from start to end, through reloads and changes of scene.
OrrWorld *orr_game_world(OrrGame *game);
OrrAssets *orr_game_assets(OrrGame *game);
/// The one entity whose components last through changes of scene: for a score or an inventory.
OrrEntity orr_game_entity(const OrrGame *game);
/// For changes from inside a query's loop. They apply when the system returns.
OrrDeferred *orr_game_deferred(OrrGame *game);
/// Ends the game after this tick.
void orr_game_quit(OrrGame *game);
/// From the next tick on, stops time, physics, animation, and the ORR_UPDATE and ORR_LATE systems.
/// Input, the interface, sound and saving go on. Opening a scene ends a pause.
void orr_game_pause(OrrGame *game, bool paused);
bool orr_game_paused(const OrrGame *game);
void orr_game_set_fullscreen(OrrGame *game, bool fullscreen);

// Scenes. Paths start at the project's root, or outside a project at the first scene's folder.

/// The parent of the scene's topmost nodes.
OrrEntity orr_scene_root(const OrrGame *game);
/// Replaces the scene after this tick. If the file can't be opened, the old scene goes on.
void orr_scene_open(OrrGame *game, const char *path);
/// Draws through this node. Until it is called, that is the scene's first camera.
void orr_scene_set_camera(OrrGame *game, OrrEntity node);
/// A new node that holds an instance of a scene or model. With no `parent` it is topmost, and
/// with no `position`, which is in world space, at its parent's origin. Returns none if the file
/// can't be opened.
OrrEntity orr_prefab_spawn(OrrGame *game, const char *path, OrrEntity parent,
                           const float position[3]);

// Time, which passes in ticks of one length.

/// Counts from 0 in the first tick, and goes on through a pause.
uint32_t orr_time_tick(const OrrGame *game);
/// The length of a tick, in seconds.
float orr_time_step(const OrrGame *game);
/// The seconds of play before this tick.
double orr_time_seconds(const OrrGame *game);

typedef struct OrrTimerDesc {
    const char *event; ///< Arrives with `entity` as its entity and the timer as its other.
    float seconds;     ///< Rounded to ticks, of which there is at least one.
    bool repeats;
    OrrEntity entity; ///< The timer's parent, so that it ends with that. May be none.
} OrrTimerDesc;

/// Returns the timer's node. Destroy that to stop it.
OrrEntity orr_timer_start(OrrGame *game, const OrrTimerDesc *desc);

// Random numbers, which the same seed repeats.

/// From `low` up to `high`.
float orr_random_between(OrrGame *game, float low, float high);
/// From 0 to `limit` - 1.
uint32_t orr_random_below(OrrGame *game, uint32_t limit);

// Events. What is sent in one tick is seen by every system that runs in the next.
// The systems that a pause stops get those from before it when it ends, and none from within it.

/// What the members mean is up to the sender. The entities may have been destroyed since.
typedef struct OrrEvent {
    OrrName name;
    OrrEntity entity, other;
    float position[3], normal[3];
    float value;
} OrrEvent;

void orr_event_send(OrrGame *game, const OrrEvent *event);
/// The first event of that name after `previous`, in the order sent, or NULL:
///
///     for (const OrrEvent *hit = NULL; (hit = orr_event_next(game, "hit", hit));)
const OrrEvent *orr_event_next(const OrrGame *game, const char *name, const OrrEvent *previous);

// Saved games: the whole world, in a file for each slot. Both act after this tick, and then send
// "saved", "loaded", "save_failed" or "load_failed". A load that fails changes nothing.

void orr_save_write(OrrGame *game, const char *slot);
void orr_save_read(OrrGame *game, const char *slot);
bool orr_save_exists(const OrrGame *game, const char *slot);

// Settings: the player's preferences, which outlast the run and are in no saved game.

/// `fallback` until it has been set.
float orr_setting(const OrrGame *game, const char *name, float fallback);
void orr_setting_set(OrrGame *game, const char *name, float value);

// Debugging. Shapes are in world space and last for one tick. Colours are 0xRRGGBB.

void orr_draw_line(OrrGame *game, const float from[3], const float to[3], uint32_t color);
void orr_draw_box(OrrGame *game, const float center[3], const float size[3], uint32_t color);
void orr_draw_sphere(OrrGame *game, const float center[3], float radius, uint32_t color);

typedef enum OrrLogLevel { ORR_INFO, ORR_WARNING, ORR_ERROR } OrrLogLevel;

/// To the editor's console, or standard error. Safe on any thread.
void orr_log(OrrLogLevel level, const char *format, ...) ORR_PRINTF(2, 3);
