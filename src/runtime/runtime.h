/// A running game: its code, its world and its ticks. It needs no window. See docs/games.md.
#pragma once

#include "asset/project.h"
#include "render/render.h"

#include <orrery/game.h>

#define RUNTIME_TICK_RATE 60

/// The game's code: a shared library, or a function of this program. Neither is no code.
typedef struct RuntimeCode {
    const char *library;
    void (*entry)(OrrGame *game);
} RuntimeCode;

/// Zeroed fields take their defaults.
typedef struct RuntimeDesc {
    /// A scene, or a project for its start scene. NULL is an empty scene.
    const char *path;
    AssetProject *project; ///< It is retained. NULL opens the one that `path` is in.
    RuntimeCode code;
    Jobs *jobs;
    uint64_t seed;           ///< Decides ids and random numbers. Zero is a seed like any other.
    const char *save_folder; ///< NULL is one for the project, in the user's state folder.
    bool headless;           ///< Opens no device.
    bool watch;              ///< The project that it opens reloads the files that change.
    /// Fills the empty world in place of the file at `path`, once the code has registered.
    bool (*fill)(void *user, OrrWorld *world, OrrError *error);
    void *user;
} RuntimeDesc;

/// Registers the code and opens the scene. No system runs before the first tick.
OrrGame *runtime_create(const RuntimeDesc *desc, OrrError *error);
/// Destroy watches on its world first. Accepts NULL.
void runtime_destroy(OrrGame *game);

/// Components from here to the registry's last are the runtime's own, and then the game's: those
/// that an editor has to be told of.
OrrComponent runtime_first_component(const OrrGame *game);

/// Swaps in new code between ticks, and migrates the components whose fields changed. If it
/// fails, the old code goes on. No delta or wire stream of the world may live through this.
bool runtime_reload(OrrGame *game, RuntimeCode code, OrrError *error);

/// One tick. Placements are up to date afterwards. It may run inside a recording.
void runtime_tick(OrrGame *game);

/// Holds the sound, for while no ticks run.
void runtime_set_paused(OrrGame *game, bool paused);

/// Turns real time into ticks. Zeroed is ready to use.
typedef struct RuntimeClock {
    double owed; ///< Ticks, of which less than one is left after each advance.
} RuntimeClock;

/// How many ticks are due after `seconds` more. Time is dropped if the game can't keep up.
uint32_t runtime_clock_advance(RuntimeClock *clock, double seconds);

/// Runs a line of the game's console between ticks: one of its commands, `NAME [VALUE]` for a
/// variable, or `help`.
bool runtime_execute(OrrGame *game, const char *text, Buffer *output, OrrError *error);

/// The system or command that the calling thread is in, or NULL. Safe in a signal handler.
const char *runtime_running_system(void);
AssetProject *runtime_project(const OrrGame *game);
/// How often the game has opened another scene or read a saved game.
uint32_t runtime_scene_changes(const OrrGame *game);
bool runtime_has_quit(const OrrGame *game);
/// Whether the game has paused itself. Ticks go on, but its time doesn't.
bool runtime_is_halted(const OrrGame *game);
bool runtime_wants_fullscreen(const OrrGame *game);
/// The game's interface, for drawing. Update it for the view first.
struct Hud *runtime_hud(const OrrGame *game);
/// How many wrong calls the game has made.
size_t runtime_mistake_count(const OrrGame *game);

/// The node to draw through, or none. It is also in the root's `game.camera` after each tick.
OrrEntity runtime_camera(const OrrGame *game);
/// What the last tick drew.
const RenderLine *runtime_lines(const OrrGame *game, size_t *count);
