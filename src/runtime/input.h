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

/// What a recording holds besides controls, numbered after them.
enum {
    INPUT_VIEW_WIDTH = CONTROL_COUNT,
    INPUT_VIEW_HEIGHT,
    INPUT_TYPED, ///< A character, or the Chord of a key that edits text.
    INPUT_END,
};

/// The keys that menus use, as controls.
enum {
    INPUT_KEY_ENTER = 40,
    INPUT_KEY_ESCAPE,
    INPUT_KEY_TAB = 43,
    INPUT_KEY_SPACE,
    INPUT_KEY_PAGE_UP = 75,
    INPUT_KEY_PAGE_DOWN = 78,
    INPUT_KEY_RIGHT,
    INPUT_KEY_LEFT,
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_KEY_PAD_ENTER = 88,
    INPUT_KEY_SHIFT = 225,
    INPUT_KEY_RIGHT_SHIFT = 229,
};

typedef struct InputChange {
    uint64_t tick; ///< In a recording.
    uint32_t control;
    double value;
} InputChange;

/// A zeroed one is ready to use.
typedef struct RuntimeInput {
    float now[CONTROL_COUNT], before[CONTROL_COUNT];
    /// The same for actions, to which a control that the interface has taken is at rest.
    float seen[CONTROL_COUNT], seen_before[CONTROL_COUNT];
    bool taken[CONTROL_COUNT];
    /// The view's size for the interface, and the real one, which differ in a replay. Zero is
    /// unknown.
    float view[2], window[2];
    bool is_resized;
    BASE_ARRAY(uint32_t) strokes; ///< What was typed in this tick.
    struct {
        uint32_t command, ticks;
    } held;       ///< For menus, which repeat it.
    bool has_hud; ///< A canvas has shown at some time.
    bool in_menu, typing;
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
/// Whether the game has asked for the mouse to be captured, and no menu needs it.
bool runtime_input_wants_capture(const OrrGame *game);
/// Whether a text box has the focus.
bool runtime_is_typing(const OrrGame *game);

/// Before the first tick: takes input from a recording, or starts to make one.
bool runtime_input_replay(OrrGame *game, const char *path, OrrError *error);
void runtime_input_record(OrrGame *game);
/// Fails if the file is a newer Orrery's recording.
bool runtime_input_may_replace(const char *path, OrrError *error);
bool runtime_input_save(OrrGame *game, const char *path, OrrError *error);

// For the engine.
void runtime_input_advance(RuntimeInput *input);
/// Adds a change in this tick to the recording, if one is being made.
void runtime_input_note(RuntimeInput *input, uint32_t control, double value);
void runtime_input_free(RuntimeInput *input);

static inline bool runtime_input_is_down(float value) {
    return value >= 0.5f || value <= -0.5f;
}
