/// The steps of a tick, for a debugger: the game's systems and the engine's, in order.
#pragma once

#include "runtime/runtime.h"

typedef struct RuntimeSystemInfo {
    const char *name;
    const char *phase;     ///< "start", "update", "late", "menu" or "engine".
    const OrrQuery *query; ///< NULL unless it is parallel.
    float seconds;         ///< On all threads, for one of the runs since it was last listed.
    bool essential, disabled;
    bool next; ///< It is the one that runtime_step_system would run.
} RuntimeSystemInfo;

typedef BASE_ARRAY(RuntimeSystemInfo) RuntimeSystemList;

/// Replaces the list, which is valid until a reload.
void runtime_list_systems(OrrGame *game, RuntimeSystemList *list);
/// Systems are timed only while this is on.
void runtime_set_timed(OrrGame *game, bool timed);
/// It outlasts a reload. NULL is all of them, and can only enable.
void runtime_enable_system(OrrGame *game, const char *name, bool enabled);

/// Runs the next system alone. runtime_tick runs all that are left of the tick.
void runtime_step_system(OrrGame *game);
/// Whether a tick has been begun in that way and not finished. A reload must wait for its end.
bool runtime_is_mid_tick(const OrrGame *game);

/// Empties the world and has `fill` make it again, as it was between two ticks. Physics starts
/// afresh from the components.
bool runtime_restore(OrrGame *game, bool (*fill)(void *user, OrrWorld *world, OrrError *error),
                     void *user, OrrError *error);
