/// What a running game holds, and what this folder's files ask of each other.
#pragma once

#include "base/cvar.h"
#include "base/map.h"
#include "inspect/declared.h"
#include "physics/physics.h"
#include "runtime/input.h"
#include "runtime/runtime.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "script/table.h"
#include "world/deferred.h"

#include <orrery/node.h>

#include <stdatomic.h>

typedef struct RuntimeSystem {
    OrrGame *game;
    OrrPhase phase;
    void (*run)(OrrGame *game); ///< NULL for a parallel one.
    OrrSystemDesc desc;
} RuntimeSystem;

/// A system in the order of a tick.
typedef struct RuntimeStep {
    RuntimeSystem system;
    bool engine, essential, disabled;
    bool halts; ///< It is left out while the game is paused.
    // Since it was last listed.
    _Atomic uint64_t nanoseconds;
    uint32_t runs;
    float seconds;
} RuntimeStep;

/// What one version of the game's code registered.
typedef struct RuntimeModule {
    Arena arena;
    BASE_ARRAY(RuntimeSystem) systems;
    BASE_ARRAY(RuntimeAction) actions;
    InspectDeclaredArray archetypes;
    BASE_ARRAY(const struct OrrMember *) views; ///< For each archetype.
    Cvars *variables;
    ScriptTable *console;

    // Only until it is taken up.
    OrrRegistry *components; ///< Kept apart, so that a faulty version changes nothing.
    uint32_t new_components;
    OrrError fault; ///< Its first wrong call.
} RuntimeModule;

/// The component "game", on the root.
typedef struct RuntimeState {
    uint32_t tick;
    uint32_t random_low, random_high;
    OrrEntity camera;
    bool started; ///< This scene's ORR_START systems have run.
    bool paused;
    uint32_t paused_ticks; ///< How many of the ticks so far were no part of play.
} RuntimeState;

typedef BASE_ARRAY(OrrEvent) RuntimeEvents;

struct OrrGame {
    Arena arena; ///< Holds every version's schemas.
    AssetProject *project;
    const char *folder; ///< Where the game's paths start.
    const char *save_folder;
    OrrRegistry *registry;
    OrrWorld *world;
    SceneTransforms *transforms;
    OrrComponent state, dormant, events, held_events, mixer, journey,
        timer; ///< The game's own components follow `timer`.

    RuntimeModule *module;
    RuntimeModule *registering; ///< Set while orr_game_register runs.
    BASE_ARRAY(struct Library *) libraries;
    struct RuntimeMistakes *mistakes;
    BASE_ARRAY(RuntimeStep) steps;
    size_t next_step;
    Map disabled; ///< The names of those systems.
    bool timed;
    bool in_parallel;
    OrrDeferred deferred;
    struct {
        uint64_t bits;
        bool is_ahead; ///< Of the world's.
        bool is_held;
    } random;

    RuntimeEvents received, sent;
    size_t resumed_events; ///< Those at the front of `received` that waited out a pause.
    bool halted;           ///< This tick is a paused one.
    BASE_ARRAY(RenderLine) lines;
    OrrName scene_to_open, slot_to_write, slot_to_read;
    uint32_t scene_changes;
    bool has_quit, wants_fullscreen;
    struct {
        Map values;         ///< From names to the bits of floats.
        uint32_t waiting;   ///< Ticks until they are written, or zero if the file has them.
        bool are_read_only; ///< The file is from a newer Orrery.
    } settings;
    /// A replay of input leaves the player's saved games and settings as they are.
    bool is_replay;
    Map replay_saves; ///< From the path of each slot that it has written to a blob.

    // The engine's systems: see engine.c.
    RuntimeInput input;
    struct Hud *hud;
    struct Audio *audio;
    struct Level *level;
    Physics *physics;
};

// misuse.c. Use these macros in the public function itself, since they report its name.

/// Reports a wrong call, once for each message, and gives false.
#define RUNTIME_MISUSE(game, ...) runtime_misuse(game, __func__, __VA_ARGS__)
/// Whether there is a world yet.
#define RUNTIME_MAY_READ(game) runtime_may_read(game, __func__)
/// The same, and whether the caller has it to itself.
#define RUNTIME_MAY_CHANGE(game) runtime_may_change(game, __func__)
/// Whether the argument is `count` finite floats.
#define RUNTIME_IS_FINITE(game, numbers, count)                                                    \
    runtime_is_finite(game, __func__, #numbers, numbers, count)
/// Whether the argument is an entity with that component.
#define RUNTIME_HAS(game, entity, component) runtime_has(game, __func__, #entity, entity, component)
/// Whether the argument is a node, the scene or none.
#define RUNTIME_IS_PARENT(game, entity) runtime_is_parent(game, __func__, #entity, entity)
/// Whether the argument is not NULL.
#define RUNTIME_IS_GIVEN(game, pointer)                                                            \
    ((pointer) || (RUNTIME_MISUSE(game, "`%s` is NULL", #pointer), false))
/// Whether the argument is neither NULL nor "".
#define RUNTIME_IS_TEXT(game, text) runtime_is_text(game, __func__, #text, text)

bool runtime_misuse(const OrrGame *game, const char *call, const char *format, ...)
    ORR_PRINTF(3, 4);
bool runtime_may_read(const OrrGame *game, const char *call);
bool runtime_may_change(const OrrGame *game, const char *call);
bool runtime_is_finite(const OrrGame *game, const char *call, const char *argument,
                       const float *numbers, size_t count);
bool runtime_has(const OrrGame *game, const char *call, const char *argument, OrrEntity entity,
                 OrrComponent component);
bool runtime_is_parent(const OrrGame *game, const char *call, const char *argument,
                       OrrEntity entity);
bool runtime_is_text(const OrrGame *game, const char *call, const char *argument, const char *text);
struct RuntimeMistakes *runtime_mistakes_create(void);
void runtime_mistakes_destroy(struct RuntimeMistakes *mistakes);

// runtime.c

OrrComponent runtime_add_own_component(OrrGame *game, const OrrComponentDesc *desc);
RuntimeState runtime_state(const OrrGame *game);
void runtime_set_state(OrrGame *game, const RuntimeState *state);

// random.c

/// Between these, the numbers that are drawn make one write to the world.
void runtime_random_hold(OrrGame *game);
void runtime_random_release(OrrGame *game);

// module.c and console.c

void runtime_module_destroy(RuntimeModule *module);
/// NULL, and a wrong call, outside orr_game_register.
RuntimeModule *runtime_registering(OrrGame *game, const char *call);
ScriptTable *runtime_console_create(void);

// archetypes.c

/// Puts those of the game's module with its schemas.
void runtime_archetypes_publish(OrrGame *game);

// tick.c

/// Names what this thread runs from now on, or with NULL nothing. The name must last for ever.
void runtime_set_running(const char *name);
/// Puts the steps in order, for a module that has just been taken up.
void runtime_schedule(OrrGame *game);
/// Carries out what was asked for in a tick or a command.
void runtime_settle(OrrGame *game);
/// The ticks so far, less those of pauses.
uint32_t runtime_ticks_played(const OrrGame *game);

// engine.c

void runtime_engine_create(OrrGame *game, const RuntimeDesc *desc);
/// Also for a game whose engine was never made.
void runtime_engine_destroy(OrrGame *game);
void runtime_engine_follow_bones(OrrGame *game);

// hud_input.c

/// Gives the interface this tick's input, and keeps from the game what it takes.
void runtime_hud_step(OrrGame *game);

// settings.c

void runtime_settings_read(OrrGame *game);
/// A recording starts with the settings that it was made with. Its replay has only those, and
/// neither reads nor changes the player's own.
void runtime_settings_record(const OrrGame *game, Buffer *recording);
void runtime_settings_set_aside(OrrGame *game);
/// Unlike orr_setting_set, it doesn't lead to the file being written.
void runtime_settings_put(OrrGame *game, const char *name, float value);
/// Writes them once they have stopped changing, or if `at_once` without waiting for that.
void runtime_settings_settle(OrrGame *game, bool at_once);

// physics_api.c

/// Simulates, and sends the events.
void runtime_physics_step(OrrGame *game, float seconds);

// animation_api.c

void runtime_animation_step(OrrGame *game, float seconds);

// audio_api.c

OrrComponent runtime_audio_register(OrrGame *game);
void runtime_audio_step(OrrGame *game, float seconds);

// level_api.c and players.c

OrrComponent runtime_journey_register(OrrGame *game);
/// Ahead of the game's systems, after physics, and once the camera is placed.
void runtime_pieces_steer(OrrGame *game);
void runtime_pieces_react(OrrGame *game);
void runtime_pieces_surround(OrrGame *game);
/// Adds the default player's actions, but for those that the game has just added itself.
void runtime_players_add_actions(OrrGame *game);

// events.c and timers.c

void runtime_events_register(OrrGame *game);
/// Takes the events that wait in the world.
void runtime_events_receive(OrrGame *game);
/// Drops those that waited out a pause, which the menus saw when it began.
void runtime_events_drop_resumed(OrrGame *game);
/// Moves what was sent into the world, to wait there.
void runtime_events_post(OrrGame *game);
OrrComponent runtime_timers_register(OrrGame *game);
void runtime_timers_advance(OrrGame *game);

// scenes.c and saves.c

/// An absolute path for one of the game's.
const char *runtime_path(const OrrGame *game, Arena *arena, const char *path);
/// Fills the game's empty world.
bool runtime_scene_load(OrrGame *game, const char *path, OrrError *error);
/// Tags the nodes that are not in play, so that queries pass them over.
void runtime_scene_mark_dormant(OrrGame *game);
void runtime_scenes_settle(OrrGame *game);
void runtime_saves_settle(OrrGame *game);
