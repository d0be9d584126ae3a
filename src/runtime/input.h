/// The state of every control, tick by tick: from events, or from a recording.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "platform/event.h"

#include <orrery/input.h>

typedef struct InputBinding {
    Control control;
    float sign;
} InputBinding;

typedef struct RuntimeAction {
    const char *name, *text;
    InputBinding *bindings; ///< NULL in a rebinding that has been taken back.
    size_t count;
} RuntimeAction;

typedef struct InputChange {
    uint64_t tick; ///< In a recording.
    Control control;
    float value;
} InputChange;

/// A zeroed one is ready to use.
typedef struct RuntimeInput {
    float now[CONTROL_COUNT], before[CONTROL_COUNT];
    uint64_t tick; ///< Its own count, since loading a saved game sets the game's back.
    BASE_ARRAY(InputChange) queue;
    BASE_ARRAY(InputChange) replay;
    size_t replayed;
    bool records, wants_capture;
    Buffer recording;
    BASE_ARRAY(RuntimeAction) rebound;
    Arena arena; ///< Holds what was rebound.
} RuntimeInput;

/// It takes effect in the next tick. Positions are in pixels of the game's view. Events are
/// ignored while a recording plays, and those that aren't input always.
void runtime_input_push(OrrGame *game, const Event *event);
/// Whether the game has asked for the mouse to be captured.
bool runtime_input_wants_capture(const OrrGame *game);

/// Before the first tick: takes input from a recording, or starts to make one.
bool runtime_input_replay(OrrGame *game, const char *path, OrrError *error);
void runtime_input_record(OrrGame *game);
bool runtime_input_save(OrrGame *game, const char *path, OrrError *error);

// For the engine.
void runtime_input_advance(RuntimeInput *input);
void runtime_input_free(RuntimeInput *input);

static inline bool runtime_input_is_down(float value) {
    return value >= 0.5f || value <= -0.5f;
}
