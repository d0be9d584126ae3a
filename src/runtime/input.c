#include "runtime/input.h"

#include "base/file.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RECORDING_VERSION = 1 };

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

void runtime_input_push(OrrGame *game, const Event *event) {
    RuntimeInput *input = &game->input;
    EventKind kind = event->kind;
    if (input->replayed < input->replay.count) {
        return;
    }
    if ((kind == EVENT_KEY_DOWN && !event->repeat) || kind == EVENT_KEY_UP) {
        queue(input, key_of(event), kind == EVENT_KEY_DOWN);
    } else if (kind == EVENT_MOUSE_DOWN || kind == EVENT_MOUSE_UP) {
        queue(input, CONTROL_MOUSE_LEFT + event->button, kind == EVENT_MOUSE_DOWN);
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

/// A control goes down or up at most once a tick, and its later changes wait for the next. So a
/// tap between two ticks is seen, and each tick is told by the values alone.
static void take_queue(RuntimeInput *input) {
    bool waits[CONTROL_COUNT] = {0};
    size_t kept = 0;
    BASE_EACH (change, &input->queue) {
        Control control = change->control;
        bool was = runtime_input_is_down(input->before[control]);
        bool is = runtime_input_is_down(input->now[control]);
        waits[control] |=
            control < CONTROL_POINTER_X && is != was && runtime_input_is_down(change->value) != is;
        if (waits[control]) {
            input->queue.items[kept++] = *change;
        } else {
            input->now[control] =
                change->value + (control >= CONTROL_MOUSE_MOVE_X ? input->now[control] : 0);
        }
    }
    input->queue.count = kept;
}

void runtime_input_advance(RuntimeInput *input) {
    memcpy(input->before, input->now, sizeof input->now);
    for (Control control = CONTROL_MOUSE_MOVE_X; control < CONTROL_COUNT; control++) {
        input->now[control] = 0;
    }
    take_queue(input);
    while (input->replayed < input->replay.count &&
           input->replay.items[input->replayed].tick == input->tick) {
        InputChange change = input->replay.items[input->replayed++];
        input->now[change.control] = change.value;
    }
    for (Control control = 0; input->records && control < CONTROL_COUNT; control++) {
        if (input->now[control] != (control >= CONTROL_MOUSE_MOVE_X ? 0 : input->before[control])) {
            base_buffer_format(&input->recording, "%" PRIu64 " %s %.9g\n", input->tick,
                               platform_control_name(control), input->now[control]);
        }
    }
    input->tick++;
}

/// `words` are those of a line that has any.
static bool read_line(RuntimeInput *input, char **words, size_t count, OrrError *error) {
    if (count == 2 && strcmp(words[0], "version") == 0) {
        return strtol(words[1], NULL, 10) == RECORDING_VERSION ||
               orr_fail(error, "it is of version %s, and this Orrery reads %d", words[1],
                        RECORDING_VERSION);
    }
    if (count != 3 || words[0][strspn(words[0], "0123456789")]) {
        return orr_fail(error, "expected a tick, a control and a value, such as \"30 Space 1\"");
    }
    char *end;
    InputChange change = {strtoull(words[0], NULL, 10),
                          platform_control_parse(words[1], strlen(words[1])),
                          strtof(words[2], &end)};
    if (!change.control) {
        return orr_fail(error, "there is no control named \"%s\"", words[1]);
    }
    if (*end || !isfinite(change.value)) {
        return orr_fail(error, "\"%s\" is not a number", words[2]);
    }
    if (input->replay.count && change.tick < base_array_last(&input->replay).tick) {
        return orr_fail(error, "tick %s comes after a later one", words[0]);
    }
    base_array_push(&input->replay, change);
    return true;
}

static bool read_recording(RuntimeInput *input, char *text, OrrError *error) {
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t line = 1; *text; line++) {
        char *next = text + strcspn(text, "\n"), *words[4];
        next += *next == '\n';
        text[strcspn(text, "#\n")] = '\0';
        size_t count = 0;
        while (*(text += strspn(text, " \t\r")) && count < ORR_COUNT(words)) {
            words[count++] = text;
            text += strcspn(text, " \t\r");
            if (*text) {
                *text++ = '\0';
            }
        }
        if (count && !read_line(input, words, count, error)) {
            return base_error_prefix(error, "line %zu", line);
        }
        text = next;
    }
    return true;
}

bool runtime_input_replay(OrrGame *game, const char *path, OrrError *error) {
    Buffer text = {0};
    bool read =
        base_file_read(path, &text, error) &&
        (read_recording(&game->input, text.data, error) || base_error_prefix(error, "%s", path));
    base_buffer_free(&text);
    return read;
}

void runtime_input_record(OrrGame *game) {
    game->input.records = true;
    base_buffer_format(&game->input.recording, "version %d\n", RECORDING_VERSION);
}

bool runtime_input_save(OrrGame *game, const char *path, OrrError *error) {
    return base_file_write(path, game->input.recording.data, game->input.recording.size, error);
}

bool runtime_input_wants_capture(const OrrGame *game) {
    return game->input.wants_capture;
}

void runtime_input_free(RuntimeInput *input) {
    base_array_free(&input->queue);
    base_array_free(&input->replay);
    base_array_free(&input->rebound);
    base_buffer_free(&input->recording);
    base_arena_free(&input->arena);
}
