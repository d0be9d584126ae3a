#include "player/options.h"

#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum OptionKind { OPTION_FLAG, OPTION_TEXT, OPTION_NUMBER } OptionKind;

typedef struct Option {
    const char *name, *value;
    OptionKind kind;
    size_t offset;
    const char *help;
    PlayerKind only; ///< Zero is both.
} Option;

#define AT(member) offsetof(PlayerOptions, member)

static const Option table[] = {
    {"--library", "FILE", OPTION_TEXT, AT(library), "The game's code, already built.",
     PLAYER_DEVELOPMENT},
    {"--headless", "", OPTION_FLAG, AT(headless), "Opens no window and no device."},
    {"--ticks", "N", OPTION_NUMBER, AT(ticks), "Stops after N ticks."},
    {"--seed", "N", OPTION_NUMBER, AT(seed), "Decides random numbers and ids. 0 by default."},
    {"--input", "FILE", OPTION_TEXT, AT(input), "Replays recorded input."},
    {"--record-input", "FILE", OPTION_TEXT, AT(record_input), "Records the input."},
    {"--exec", "TEXT", OPTION_TEXT, AT(execute), "Game console commands to run first.",
     PLAYER_DEVELOPMENT},
    {"--dump", "FILE", OPTION_TEXT, AT(dump), "Writes the last state, for \"orrery play -c\".",
     PLAYER_DEVELOPMENT},
    {"--trace", "HANDLE", OPTION_NUMBER, AT(trace), "Reports a crash to \"orrery play\".",
     PLAYER_DEVELOPMENT},
    {"--chrome-trace", "FILE", OPTION_TEXT, AT(chrome_trace), "Writes a profile, for Perfetto."},
    {"--tape", "HANDLE", OPTION_NUMBER, AT(tape), "Sends each tick to \"orrery play --record\".",
     PLAYER_DEVELOPMENT},
    {"--attachable", "", OPTION_FLAG, AT(attachable), "Lets an editor of the same user attach.",
     PLAYER_DEVELOPMENT},
    {"--screenshot", "FILE", OPTION_TEXT, AT(screenshot),
     "Draws one frame to a PNG, with no window, and prints when."},
    {"--verify", "", OPTION_FLAG, AT(verify), "Checks every file in the package, and ends.",
     PLAYER_SHIPPING},
    {"--threads", "N", OPTION_NUMBER, AT(threads), "One for each core by default."},
    {"--help", "", OPTION_FLAG, AT(help), "Prints this help."},
};

static bool is_offered(const Option *option, PlayerKind kind) {
    return !option->only || option->only == kind;
}

static void print_help(PlayerKind kind, const char *program) {
    if (kind == PLAYER_SHIPPING) {
        printf("Usage: %s [OPTION...]\n", base_path_name(program));
    } else {
        printf("Usage: orrery-player (PROJECT | FILE) [OPTION...]\n"
               "Runs a game. \"orrery play\" builds its code first.\n");
    }
    printf("\nOptions:\n");
    for (const Option *option = table; option < table + ORR_COUNT(table); option++) {
        if (is_offered(option, kind)) {
            int width = printf("  %s %s", option->name, option->value);
            printf("%*s%s\n", BASE_MAX(26 - width, 1), "", option->help);
        }
    }
}

static const Option *find_option(PlayerKind kind, const char *name, size_t length) {
    for (const Option *option = table; option < table + ORR_COUNT(table); option++) {
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0) {
            return is_offered(option, kind) ? option : NULL;
        }
    }
    return NULL;
}

static bool store(const Option *option, const char *value, void *member, OrrError *error) {
    if ((option->kind == OPTION_FLAG) != !value) {
        return orr_fail(error, "%s %s value", option->name, value ? "takes no" : "needs a");
    }
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)member = true;
        break;
    case OPTION_TEXT:
        *(const char **)member = value;
        break;
    case OPTION_NUMBER:
        errno = 0;
        *(uint64_t *)member = strtoull(value, NULL, 10);
        if (errno || !*value || value[strspn(value, "0123456789")]) {
            return orr_fail(error, "%s wants a whole number, not \"%s\"", option->name, value);
        }
        break;
    }
    return true;
}

static bool parse(PlayerKind kind, char **words, int count, PlayerOptions *options,
                  OrrError *error) {
    *options = (PlayerOptions){.ticks = UINT64_MAX};
    for (int next = 0; next < count;) {
        const char *word = words[next++];
        int length = (int)strcspn(word, "=");
        const Option *option = find_option(kind, word, length);
        if (option) {
            bool takes_word = !word[length] && option->kind != OPTION_FLAG && next < count;
            const char *value = takes_word     ? words[next++]
                                : word[length] ? word + length + 1
                                               : NULL;
            if (!store(option, value, (char *)options + option->offset, error)) {
                return false;
            }
        } else if (word[0] == '-') {
            return orr_fail(error, "unknown option %.*s", length, word);
        } else if (options->path || kind == PLAYER_SHIPPING) {
            return orr_fail(error, "unexpected argument \"%s\"", word);
        } else {
            options->path = word;
        }
    }
    if (options->threads > 1024) {
        return orr_fail(error, "--threads wants a number up to 1024");
    }
    if (options->screenshot && options->ticks == UINT64_MAX) {
        options->ticks = 1;
    }
    return options->path || options->help || kind == PLAYER_SHIPPING ||
           orr_fail(error, "give a project or a scene to play");
}

bool player_options_read(PlayerKind kind, int argc, char **argv, PlayerOptions *options,
                         int *status) {
    OrrError error;
    if (!parse(kind, argv + 1, argc - 1, options, &error)) {
        fprintf(stderr, "error: %s\nAdd --help for the options.\n", error.message);
        *status = PLAYER_WRONG_USAGE;
        return false;
    }
    if (options->help) {
        print_help(kind, argv[0]);
        *status = PLAYER_DONE;
    }
    return !options->help;
}
