#include "runtime/input.h"

#include "base/file.h"
#include "base/number.h"
#include "base/utf8.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RECORDING_VERSION = 1 };
/// No text box takes more characters, so the rest of a paste is dropped.
enum { MOST_TYPED = 65536 };

static const char *name_of(uint32_t control) {
    static const char *const others[] = {"ViewWidth", "ViewHeight", "Typed"};
    return control < CONTROL_COUNT ? platform_control_name(control)
                                   : others[control - CONTROL_COUNT];
}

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
                 key == KEY_HOME || key == KEY_END || (key == 'a' && event->modifiers & MOD_CTRL);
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

static void record(RuntimeInput *input, uint32_t control, double value) {
    if (input->records) {
        base_buffer_format(&input->recording, "%" PRIu64 " %s %.9g\n", input->tick,
                           name_of(control), value);
    }
}

static void apply(RuntimeInput *input, InputChange change) {
    if (change.control < CONTROL_COUNT) {
        input->now[change.control] = (float)change.value;
    } else if (change.control == INPUT_TYPED) {
        base_array_push(&input->strokes, (uint32_t)BASE_CLAMP(change.value, 0, UINT32_MAX));
        record(input, change.control, change.value);
    } else if (input->view[change.control - INPUT_VIEW_WIDTH] != change.value) {
        input->view[change.control - INPUT_VIEW_WIDTH] = (float)change.value;
        record(input, change.control, change.value);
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
            record(input, control, input->now[control]);
        }
    }
    memcpy(input->seen_before, input->seen, sizeof input->seen);
    memcpy(input->seen, input->now, sizeof input->seen);
    input->tick++;
}

/// A line of a recording, without its comment.
typedef struct Line {
    const char *words[4], *starts[4]; ///< One more than any line should have.
    size_t count;
    size_t faulty; ///< The word that an error is about.
} Line;

static bool read_value(Line *line, double *value, OrrError *error) {
    const char *word = line->words[line->faulty = 2];
    char *end;
    *value = base_parse_double(word, &end);
    return (!*end && fabs(*value) <= FLT_MAX) ||
           orr_fail(error, "\"%s\" is not a number%s", word,
                    *end == ',' ? ": write decimals with a point" : "");
}

static bool read_line(OrrGame *game, Line *line, OrrError *error) {
    RuntimeInput *input = &game->input;
    const char *const *words = line->words;
    InputChange change = {0};
    if (line->count == 3 && strcmp(words[0], "setting") == 0) {
        return read_value(line, &change.value, error) &&
               runtime_settings_replay(game, words[1], words[2], error);
    }
    if (line->count == 2 && strcmp(words[0], "version") == 0) {
        uint64_t version;
        return (base_parse_whole(words[1], &version) && version == RECORDING_VERSION) ||
               orr_fail(error, "it is of version %s, and this Orrery reads %d", words[1],
                        RECORDING_VERSION);
    }
    if (line->count != 3 || !base_parse_whole(words[0], &change.tick)) {
        return orr_fail(error, "expected a tick, a control and a value, such as \"30 Space 1\"");
    }
    if (input->replay.count && change.tick < base_array_last(&input->replay).tick) {
        return orr_fail(error, "tick %s comes after a later one", words[0]);
    }
    change.control = platform_control_parse(words[1], strlen(words[1]));
    for (uint32_t other = CONTROL_COUNT; other < INPUT_END; other++) {
        change.control = strcmp(words[1], name_of(other)) == 0 ? other : change.control;
    }
    if (!change.control) {
        line->faulty = 1;
        return orr_fail(error, "there is no control named \"%s\"", words[1]);
    }
    if (!read_value(line, &change.value, error)) {
        return false;
    }
    base_array_push(&input->replay, change);
    return true;
}

static Line split_line(Arena *arena, const char *at) {
    Line line = {0};
    while (line.count < ORR_COUNT(line.words)) {
        at += strspn(at, " \t");
        size_t length = strcspn(at, " \t\r\n#");
        if (!length) {
            break;
        }
        line.starts[line.count] = at;
        line.words[line.count++] = base_arena_copy(arena, at, length);
        at += length;
    }
    return line;
}

static bool read_recording(OrrGame *game, const char *text, size_t size, OrrError *error) {
    Arena arena = {0};
    bool sound = base_utf8_refuse_zeros(text, size, error);
    for (const char *at = text + base_utf8_mark_size(text); sound && *at;) {
        base_arena_reset(&arena);
        Line line = split_line(&arena, at);
        if (line.count && !read_line(game, &line, error)) {
            Utf8Place place = base_utf8_place(text, line.starts[line.faulty]);
            sound = base_error_prefix(error, "line %zu, column %zu", place.line, place.column);
        }
        at += strcspn(at, "\r\n");
        at += strspn(at, "\r\n");
    }
    base_arena_free(&arena);
    return sound;
}

bool runtime_input_replay(OrrGame *game, const char *path, OrrError *error) {
    runtime_settings_set_aside(game);
    Buffer text = {0};
    bool read =
        base_file_read(path, &text, error) &&
        (read_recording(game, text.data, text.size, error) || base_error_prefix(error, "%s", path));
    base_buffer_free(&text);
    return read;
}

void runtime_input_record(OrrGame *game) {
    game->input.records = true;
    base_buffer_format(&game->input.recording, "version %d\n", RECORDING_VERSION);
    runtime_settings_record(game, &game->input.recording);
}

bool runtime_input_save(OrrGame *game, const char *path, OrrError *error) {
    return base_file_write(path, game->input.recording.data, game->input.recording.size, error);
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
