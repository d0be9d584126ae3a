#include "runtime/input.h"

#include "base/utf8.h"
#include "runtime/state.h"

#include <string.h>

/// No text box takes more characters, so the rest of a paste is dropped.
enum { MOST_TYPED = 65536 };

static void queue(RuntimeInput *input, Control control, float value) {
    if (platform_control_name(control) && isfinite(value)) {
        base_array_push(&input->queue, (InputChange){.control = control, .value = value});
    }
}

/// An event that was made by hand may say only what its key types.
static Control key_of(const Event *event) {
    ChordName name = platform_chord_name(event->key);
    return event->control ? event->control : platform_control_parse(name.text, strlen(name.text));
}

static void queue_strokes(RuntimeInput *input, const Event *event) {
    Key key = event->key;
    bool edits = key == KEY_BACKSPACE || key == KEY_DELETE || key == KEY_LEFT || key == KEY_RIGHT ||
                 key == KEY_HOME || key == KEY_END ||
                 ((key == 'a' || key == 'x') && event->modifiers == MOD_CTRL);
    if (event->kind == EVENT_KEY_DOWN && edits) {
        Chord chord = key | (event->modifiers & (MOD_CTRL | MOD_SHIFT));
        base_array_push(&input->queue, (InputChange){.control = INPUT_TYPED, .value = chord});
    }
    for (const char *text = event->kind == EVENT_TEXT ? event->text : NULL;
         text && *text && input->queue.count < MOST_TYPED;) {
        base_array_push(&input->queue,
                        (InputChange){.control = INPUT_TYPED, .value = base_utf8_next(&text)});
    }
}

/// A replay keeps to the size that it was recorded at, until the player takes over.
static void queue_view(RuntimeInput *input) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (input->window[axis] > 0 && input->is_resized) {
            base_array_push(&input->queue, (InputChange){.control = INPUT_VIEW_WIDTH + axis,
                                                         .value = input->window[axis]});
        }
    }
    input->is_resized = false;
}

void runtime_input_push(OrrGame *game, const Event *event) {
    RuntimeInput *input = &game->input;
    EventKind kind = event->kind;
    if (kind == EVENT_RESIZE && isfinite(event->x) && isfinite(event->y)) {
        input->window[0] = event->x;
        input->window[1] = event->y;
        input->is_resized = true;
    }
    if (input->replayed < input->replay.count) {
        return;
    }
    queue_view(input);
    if (input->in_menu || input->typing) {
        queue_strokes(input, event);
    }
    if ((kind == EVENT_KEY_DOWN && !event->repeat) || kind == EVENT_KEY_UP) {
        queue(input, key_of(event), kind == EVENT_KEY_DOWN);
    } else if (kind == EVENT_MOUSE_DOWN || kind == EVENT_MOUSE_UP) {
        queue(input, CONTROL_MOUSE_LEFT + (int)event->button, kind == EVENT_MOUSE_DOWN);
    } else if (kind == EVENT_MOUSE_MOVE) {
        queue(input, CONTROL_POINTER_X, event->x);
        queue(input, CONTROL_POINTER_Y, event->y);
        queue(input, CONTROL_MOUSE_MOVE_X, event->delta_x);
        queue(input, CONTROL_MOUSE_MOVE_Y, event->delta_y);
    } else if (kind == EVENT_WHEEL) {
        queue(input, CONTROL_WHEEL, event->delta_y);
    } else if (kind == EVENT_CONTROL) {
        queue(input, event->control, event->x);
    } else if (kind == EVENT_FOCUS_LOST) { // The releases will go to another window.
        for (Control control = 0; control < CONTROL_POINTER_X; control++) {
            queue(input, control, 0);
        }
    }
}

static void apply(RuntimeInput *input, InputChange change) {
    if (change.control < CONTROL_COUNT) {
        input->now[change.control] = (float)change.value;
    } else if (change.control == INPUT_TYPED) {
        base_array_push(&input->strokes, (uint32_t)BASE_CLAMP(change.value, 0, UINT32_MAX));
        runtime_input_note(input, change.control, change.value);
    } else if (input->view[change.control - INPUT_VIEW_WIDTH] != change.value) {
        input->view[change.control - INPUT_VIEW_WIDTH] = (float)change.value;
        runtime_input_note(input, change.control, change.value);
    }
}

static bool has_turned(const RuntimeInput *input, uint32_t control) {
    return runtime_input_is_down(input->now[control]) !=
           runtime_input_is_down(input->before[control]);
}

/// A click lands where the pointer was at the time, and text in the box that had the focus then.
static bool must_wait(const RuntimeInput *input, const InputChange *change) {
    uint32_t control = change->control;
    if (control < CONTROL_POINTER_X) {
        return has_turned(input, control) && runtime_input_is_down((float)change->value) !=
                                                 runtime_input_is_down(input->now[control]);
    }
    if (control == INPUT_TYPED) {
        return has_turned(input, CONTROL_MOUSE_LEFT) || has_turned(input, INPUT_KEY_TAB);
    }
    return control <= CONTROL_POINTER_Y && has_turned(input, CONTROL_MOUSE_LEFT);
}

/// A control goes down or up at most once a tick, and its later changes wait for the next. So a
/// tap between two ticks is seen, and each tick is told by the values alone.
static void take_queue(RuntimeInput *input) {
    bool waits[INPUT_END] = {0};
    size_t kept = 0;
    BASE_EACH (change, &input->queue) {
        uint32_t control = change->control;
        // In a menu the order of different keys matters too.
        waits[control] |= must_wait(input, change) || (kept && (input->in_menu || input->typing));
        if (waits[control]) {
            input->queue.items[kept++] = *change;
        } else if (control >= CONTROL_MOUSE_MOVE_X && control < CONTROL_COUNT) {
            input->now[control] += (float)change->value;
        } else {
            apply(input, *change);
        }
    }
    input->queue.count = kept;
}

void runtime_input_advance(RuntimeInput *input) {
    memcpy(input->before, input->now, sizeof input->now);
    for (Control control = CONTROL_MOUSE_MOVE_X; control < CONTROL_COUNT; control++) {
        input->now[control] = 0;
    }
    input->strokes.count = 0;
    take_queue(input);
    while (input->replayed < input->replay.count &&
           input->replay.items[input->replayed].tick == input->tick) {
        apply(input, input->replay.items[input->replayed++]);
    }
    for (Control control = 0; input->records && control < CONTROL_COUNT; control++) {
        if (input->now[control] != (control >= CONTROL_MOUSE_MOVE_X ? 0 : input->before[control])) {
            runtime_input_note(input, control, input->now[control]);
        }
    }
    memcpy(input->seen_before, input->seen, sizeof input->seen);
    memcpy(input->seen, input->now, sizeof input->seen);
    input->tick++;
}

bool runtime_input_wants_capture(const OrrGame *game) {
    return game->input.wants_capture && !game->input.in_menu && !game->halted;
}

bool runtime_is_typing(const OrrGame *game) {
    return game->input.typing;
}

void runtime_input_free(RuntimeInput *input) {
    base_array_free(&input->queue);
    base_array_free(&input->strokes);
    base_array_free(&input->replay);
    base_array_free(&input->rebound);
    base_buffer_free(&input->recording);
    base_arena_free(&input->arena);
}
