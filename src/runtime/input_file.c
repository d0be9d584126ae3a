/// Recorded input, as text: a line for each setting, and one for each change of a control.
#include "base/file.h"
#include "base/number.h"
#include "base/utf8.h"
#include "base/version.h"
#include "runtime/input.h"
#include "runtime/state.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

enum { RECORDING_VERSION = 1 };

static const char *name_of(uint32_t control) {
    static const char *const others[] = {"ViewWidth", "ViewHeight", "Typed"};
    return control < CONTROL_COUNT ? platform_control_name(control)
                                   : others[control - CONTROL_COUNT];
}

void runtime_input_note(RuntimeInput *input, uint32_t control, double value) {
    if (input->records) {
        base_buffer_format(&input->recording, "%" PRIu64 " %s %.9g\n", input->tick,
                           name_of(control), value);
    }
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
        bool is_number = read_value(line, &change.value, error);
        if (is_number) {
            runtime_settings_put(game, words[1], (float)change.value);
        }
        return is_number;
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

/// Orrery writes the version on the first line.
static bool check_version(const void *data, size_t size, OrrError *error) {
    Arena arena = {0};
    Line line = split_line(&arena, size ? base_arena_copy(&arena, data, BASE_MIN(size, 64)) : "");
    bool is_known =
        line.count != 2 || strcmp(line.words[0], "version") != 0 ||
        base_version_check(base_parse_double(line.words[1], NULL), RECORDING_VERSION, error);
    base_arena_free(&arena);
    return is_known;
}

bool runtime_input_may_replace(const char *path, OrrError *error) {
    return base_version_may_replace(path, check_version, error);
}

void runtime_input_record(OrrGame *game) {
    game->input.records = true;
    base_buffer_format(&game->input.recording, "version %d\n", RECORDING_VERSION);
    runtime_settings_record(game, &game->input.recording);
}

bool runtime_input_save(OrrGame *game, const char *path, OrrError *error) {
    return base_file_write(path, game->input.recording.data, game->input.recording.size, error);
}
