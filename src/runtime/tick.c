/// The order of a tick, and the time that ticks make.
#include "base/profile.h"
#include "base/system.h"
#include "hud/input.h"
#include "level/level.h"
#include "runtime/state.h"
#include "runtime/systems.h"
#include "world/delta.h"
#include "world/system.h"

/// After a stall the game catches up by no more than this, or a slow one would never draw.
enum { MOST_TICKS_AT_ONCE = RUNTIME_TICK_RATE / 4 };

#define TICK_SECONDS (1.0f / RUNTIME_TICK_RATE)

/// Not passed in like other state, since a signal handler is given nothing.
static _Thread_local const char *volatile running;
/// The same for the parallel systems that this thread waits for, while it runs none itself.
static _Thread_local const char *volatile awaited;

void runtime_set_running(const char *name) {
    running = name;
}

const char *runtime_running_system(void) {
    return running ? running : awaited;
}

// The schedule

void runtime_settle(OrrGame *game) {
    world_deferred_apply(&game->deferred);
    runtime_events_post(game);
    runtime_saves_settle(game);
    runtime_scenes_settle(game);
    runtime_events_post(game);
    hud_note_language(game->hud);
    level_update(game->level);
    scene_transforms_update(game->transforms);
}

static void begin_tick(OrrGame *game) {
    game->lines.count = 0;
    asset_project_update(game->project);
    game->halted = runtime_state(game).paused;
    runtime_input_advance(&game->input);
    runtime_events_receive(game);
}

static void animate(OrrGame *game) {
    runtime_animation_step(game, TICK_SECONDS);
}

static void simulate(OrrGame *game) {
    runtime_physics_step(game, TICK_SECONDS);
}

static void sound(OrrGame *game) {
    runtime_audio_step(game, TICK_SECONDS);
}

static void place(OrrGame *game) {
    scene_transforms_update(game->transforms);
}

static void end_tick(OrrGame *game) {
    RuntimeState state = runtime_state(game);
    state.tick++;
    state.paused_ticks += game->halted;
    state.started = true;
    runtime_set_state(game, &state);
    runtime_settle(game);
    runtime_settings_settle(game, false);
}

typedef enum StepKind {
    STEP_ESSENTIAL,
    STEP_OPTIONAL, ///< A debugger may turn it off.
    STEP_OF_PLAY,  ///< So does a pause.
} StepKind;

/// With no name it is part of the step before, and is never listed.
static void add_step(OrrGame *game, const char *name, void (*run)(OrrGame *), StepKind kind) {
    RuntimeSystem system = {game, ORR_UPDATE, run, {name}};
    base_array_push(&game->steps,
                    (RuntimeStep){system, .engine = true, .essential = kind == STEP_ESSENTIAL,
                                  .halts = kind == STEP_OF_PLAY});
}

static void add_phase(OrrGame *game, OrrPhase phase) {
    add_step(game, NULL, place, STEP_ESSENTIAL);
    BASE_EACH (system, &game->module->systems) {
        if (system->phase == phase) {
            base_array_push(&game->steps, (RuntimeStep){*system, .halts = phase == ORR_UPDATE ||
                                                                          phase == ORR_LATE});
        }
    }
}

static void apply_disabled(OrrGame *game) {
    BASE_EACH (step, &game->steps) {
        step->disabled =
            !step->essential && base_map_find(&game->disabled, orr_name(step->system.desc.name));
    }
}

void runtime_schedule(OrrGame *game) {
    BASE_ASSERT(!runtime_is_mid_tick(game));
    game->steps.count = 0;
    add_step(game, "engine:input", begin_tick, STEP_ESSENTIAL);
    add_step(game, "engine:hud", runtime_hud_step, STEP_OPTIONAL);
    add_step(game, "engine:timers", runtime_timers_advance, STEP_OF_PLAY);
    add_step(game, "engine:pieces", runtime_pieces_steer, STEP_OF_PLAY);
    add_phase(game, ORR_START);
    add_phase(game, ORR_UPDATE);
    add_step(game, "engine:animation", animate, STEP_OF_PLAY);
    add_step(game, "engine:physics", simulate, STEP_OF_PLAY);
    add_step(game, "engine:triggers", runtime_pieces_react, STEP_OF_PLAY);
    add_phase(game, ORR_LATE);
    // Physics and late systems may have moved the bones.
    add_step(game, "engine:attachments", runtime_engine_follow_bones, STEP_OF_PLAY);
    add_step(game, "engine:surroundings", runtime_pieces_surround, STEP_OF_PLAY);
    add_step(game, NULL, runtime_events_drop_resumed, STEP_ESSENTIAL);
    add_phase(game, ORR_MENU);
    add_step(game, NULL, place, STEP_ESSENTIAL);
    add_step(game, "engine:audio", sound, STEP_OPTIONAL);
    add_step(game, "engine:settle", end_tick, STEP_ESSENTIAL);
    apply_disabled(game);
}

// Running

static double start_timing(const RuntimeStep *step) {
    running = step->system.desc.name;
    return step->system.game->timed && running ? base_time_now() : 0;
}

static void end_timing(RuntimeStep *step, double start) {
    running = NULL;
    if (start != 0) {
        atomic_fetch_add(&step->nanoseconds, (uint64_t)((base_time_now() - start) * 1e9));
    }
}

static void run_rows(const OrrStep *rows) {
    RuntimeStep *step = rows->user;
    const RuntimeSystem *system = &step->system;
    OrrStep own = *rows;
    own.user = system->desc.user ? system->desc.user : system->game;
    double start = start_timing(step);
    system->desc.run(&own);
    end_timing(step, start);
}

typedef BASE_ARRAY(OrrSystemDesc) SystemBatch;

static void run_batch(OrrGame *game, SystemBatch *batch) {
    game->in_parallel = true;
    awaited = batch->count > 1 ? "(one of the parallel ones)"
              : batch->count   ? batch->items[0].name
                               : NULL;
    world_run_systems(game->world, batch->items, batch->count, TICK_SECONDS);
    awaited = NULL;
    game->in_parallel = false;
    batch->count = 0;
}

static void run_alone(OrrGame *game, RuntimeStep *step) {
    const char *name = step->system.desc.name;
    Zone zone = base_zone_begin(name ? name : "placements");
    world_set_writer(game->world, name);
    double start = start_timing(step);
    runtime_random_hold(game);
    step->system.run(game);
    runtime_random_release(game);
    world_deferred_apply(&game->deferred);
    end_timing(step, start);
    base_zone_end(zone);
}

static bool is_due(const OrrGame *game, const RuntimeStep *step) {
    return !step->disabled && !(step->halts && game->halted) &&
           !(step->system.phase == ORR_START && runtime_state(game).started);
}

/// Parallel systems that follow each other go to the world together, so that they may overlap.
static void run_until(OrrGame *game, size_t end) {
    SystemBatch batch = {0};
    for (; game->next_step < end; game->next_step++) {
        RuntimeStep *step = &game->steps.items[game->next_step];
        const OrrSystemDesc *desc = &step->system.desc;
        if (!is_due(game, step)) {
            continue;
        }
        step->runs += game->timed;
        if (step->system.run) {
            run_batch(game, &batch);
            run_alone(game, step);
        } else {
            base_array_push(&batch, (OrrSystemDesc){desc->name, desc->query, run_rows, step});
        }
    }
    run_batch(game, &batch);
    base_array_free(&batch);
    game->next_step %= game->steps.count;
}

void runtime_tick(OrrGame *game) {
    Zone zone = base_zone_begin("tick");
    run_until(game, game->steps.count);
    base_zone_end(zone);
}

/// The first step from `first` on that is listed and due, or else the number of steps.
static size_t next_listed(const OrrGame *game, size_t first) {
    while (first < game->steps.count && !(game->steps.items[first].system.desc.name &&
                                          is_due(game, &game->steps.items[first]))) {
        first++;
    }
    return first;
}

void runtime_step_system(OrrGame *game) {
    run_until(game, next_listed(game, next_listed(game, game->next_step) + 1));
}

bool runtime_is_mid_tick(const OrrGame *game) {
    return game->next_step != 0;
}

void runtime_set_timed(OrrGame *game, bool timed) {
    game->timed = timed;
}

void runtime_enable_system(OrrGame *game, const char *name, bool enabled) {
    if (!name) {
        base_map_free(&game->disabled);
    } else if (enabled) {
        base_map_remove(&game->disabled, orr_name(name));
    } else {
        base_map_put(&game->disabled, orr_name(name), true);
    }
    apply_disabled(game);
}

void runtime_list_systems(OrrGame *game, RuntimeSystemList *list) {
    static const char *const phases[] = {
        [ORR_START] = "start", [ORR_UPDATE] = "update", [ORR_LATE] = "late", [ORR_MENU] = "menu"};
    const RuntimeStep *next = game->steps.items + next_listed(game, game->next_step);
    list->count = 0;
    BASE_EACH (step, &game->steps) {
        const RuntimeSystem *system = &step->system;
        if (step->runs) {
            step->seconds =
                (float)atomic_exchange(&step->nanoseconds, 0) / 1e9f / (float)step->runs;
            step->runs = 0;
        }
        if (system->desc.name) {
            base_array_push(list,
                            (RuntimeSystemInfo){system->desc.name,
                                                step->engine ? "engine" : phases[system->phase],
                                                system->run ? NULL : &system->desc.query,
                                                is_due(game, step) ? step->seconds : 0,
                                                step->essential, step->disabled, step == next});
        }
    }
}

// Time

uint32_t runtime_clock_advance(RuntimeClock *clock, double seconds) {
    clock->owed += seconds * RUNTIME_TICK_RATE;
    double due = floor(clock->owed);
    clock->owed -= due;
    return (uint32_t)BASE_CLAMP(due, 0, MOST_TICKS_AT_ONCE);
}

uint32_t orr_time_tick(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? runtime_state(game).tick : 0;
}

float orr_time_step(const OrrGame *game) {
    (void)game;
    return TICK_SECONDS;
}

uint32_t runtime_ticks_played(const OrrGame *game) {
    RuntimeState state = runtime_state(game);
    return state.tick - state.paused_ticks;
}

double orr_time_seconds(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? (double)runtime_ticks_played(game) / RUNTIME_TICK_RATE : 0;
}
