/// The order of a tick, and the time that ticks make.
#include "base/profile.h"
#include "runtime/state.h"
#include "world/system.h"

/// After a stall the game catches up by no more than this, or a slow one would never draw.
enum { MOST_TICKS_AT_ONCE = RUNTIME_TICK_RATE / 4 };

#define TICK_SECONDS (1.0f / RUNTIME_TICK_RATE)

/// Not passed in like other state, since a signal handler is given nothing.
static _Thread_local const char *volatile running;

void runtime_set_running(const char *name) {
    running = name;
}

const char *runtime_running_system(void) {
    return running;
}

static void run_rows(const OrrStep *step) {
    const RuntimeSystem *system = step->user;
    OrrStep own = *step;
    own.user = system->desc.user ? system->desc.user : system->game;
    running = system->desc.name;
    system->desc.run(&own);
    running = NULL;
}

typedef BASE_ARRAY(OrrSystemDesc) SystemBatch;

static void run_batch(OrrGame *game, SystemBatch *batch) {
    game->in_parallel = true;
    world_run_systems(game->world, batch->items, batch->count, TICK_SECONDS);
    game->in_parallel = false;
    batch->count = 0;
}

static void run_alone(OrrGame *game, const RuntimeSystem *system) {
    Zone zone = base_zone_begin(system->desc.name);
    running = system->desc.name;
    system->run(game);
    world_deferred_apply(&game->deferred);
    running = NULL;
    base_zone_end(zone);
}

/// Parallel systems that follow each other go to the world together, so that they may overlap.
static void run_phase(OrrGame *game, OrrPhase phase) {
    scene_transforms_update(game->transforms);
    SystemBatch batch = {0};
    BASE_EACH (system, &game->module->systems) {
        if (system->phase == phase && system->run) {
            run_batch(game, &batch);
            run_alone(game, system);
        } else if (system->phase == phase) {
            base_array_push(
                &batch, (OrrSystemDesc){system->desc.name, system->desc.query, run_rows, system});
        }
    }
    run_batch(game, &batch);
    base_array_free(&batch);
}

void runtime_settle(OrrGame *game) {
    world_deferred_apply(&game->deferred);
    runtime_events_post(game);
    runtime_saves_settle(game);
    runtime_scenes_settle(game);
    runtime_events_post(game);
    scene_transforms_update(game->transforms);
}

void runtime_tick(OrrGame *game) {
    Zone zone = base_zone_begin("tick");
    game->lines.count = 0;
    asset_project_update(game->project);
    runtime_engine_begin_tick(game);
    if (!runtime_state(game).started) {
        run_phase(game, ORR_START);
    }
    run_phase(game, ORR_UPDATE);
    runtime_engine_simulate(game, TICK_SECONDS);
    run_phase(game, ORR_LATE);
    runtime_engine_end_tick(game, TICK_SECONDS);

    RuntimeState state = runtime_state(game);
    state.tick++;
    state.started = true;
    runtime_set_state(game, &state);
    runtime_settle(game);
    base_zone_end(zone);
}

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

double orr_time_seconds(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? (double)runtime_state(game).tick / RUNTIME_TICK_RATE : 0;
}
