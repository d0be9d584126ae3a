#include "cli/options.h"
#include "base/number.h"
#include "base/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const CliOption cli_common_options[] = {
    {"--threads", "N", "How many threads to use. One for each core by default."},
    {"--profile", NULL, "Prints where time and memory went, on leaving."},
    {"--help", NULL, "Prints this help."},
    {0},
};

static const CliOption *find_option(const CliOption *options, const char *name, size_t length) {
    for (; options && options->name; options++) {
        if (strlen(options->name) == length && strncmp(options->name, name, length) == 0) {
            return options;
        }
    }
    return NULL;
}

/// Consumes the option at `*next`, and its value if that is a word of its own.
static bool parse_option(const CliCommand *command, char **words, int count, int *next,
                         CliSetting *setting, OrrError *error) {
    const char *word = strcmp(words[*next], "-h") == 0 ? "--help" : words[*next];
    int length = (int)strcspn(word, "=");
    const CliOption *option = find_option(command->options, word, length);
    option = option ? option : find_option(cli_common_options, word, length);
    if (!option) {
        return orr_fail(error, "unknown option %.*s", length, word);
    }
    ++*next;
    *setting = (CliSetting){option, ""};
    if (word[length] == '=') {
        setting->value = word + length + 1;
        return option->value || orr_fail(error, "%s takes no value", option->name);
    }
    if (option->value && *next == count) {
        return orr_fail(error, "%s needs a value: %s", option->name, option->value);
    }
    if (option->value) {
        setting->value = words[(*next)++];
    }
    return true;
}

bool cli_parse(const CliCommand *command, char **words, int count, CliArguments *arguments,
               OrrError *error) {
    bool options_over = false;
    for (int next = 0; next < count;) {
        CliSetting setting;
        bool is_dashed = command->dashed_operands && strncmp(words[next], "--", 2) != 0 &&
                         strcmp(words[next], "-h") != 0;
        if (options_over || is_dashed || words[next][0] != '-' || !words[next][1]) {
            base_array_push(&arguments->operands, words[next++]);
        } else if (strcmp(words[next], "--") == 0) {
            options_over = true;
            next++;
        } else if (parse_option(command, words, count, &next, &setting, error)) {
            base_array_push(&arguments->settings, setting);
        } else {
            return false;
        }
    }
    if (cli_option(arguments, "--help")) {
        return true;
    }
    if (arguments->operands.count > command->most_operands) {
        return orr_fail(error, "unexpected argument \"%s\"",
                        arguments->operands.items[command->most_operands]);
    }
    return arguments->operands.count >= command->least_operands ||
           orr_fail(error, "an argument is missing");
}

void cli_arguments_free(CliArguments *arguments) {
    base_array_free(&arguments->operands);
    base_array_free(&arguments->settings);
}

static const CliSetting *find_setting(const CliArguments *arguments, const char *name) {
    const CliSetting *last = NULL;
    BASE_EACH (setting, &arguments->settings) {
        last = strcmp(setting->option->name, name) == 0 ? setting : last;
    }
    return last;
}

const char *cli_option(const CliArguments *arguments, const char *name) {
    const CliSetting *setting = find_setting(arguments, name);
    return setting ? setting->value : NULL;
}

Buffer cli_option_lines(const CliArguments *arguments, const char *name) {
    Buffer text = {0};
    BASE_EACH (setting, &arguments->settings) {
        if (strcmp(setting->option->name, name) == 0) {
            base_buffer_format(&text, "%s\n", setting->value);
        }
    }
    return text;
}

bool cli_option_numbers(const CliArguments *arguments, const char *name, char separator,
                        float *numbers, size_t count, OrrError *error) {
    const CliSetting *setting = find_setting(arguments, name);
    const char *text = setting ? setting->value : NULL;
    for (size_t i = 0; setting && i < count; i++) {
        // Cut out first, or it would read the size "0x600" as one hexadecimal number.
        char piece[64] = "", *end;
        size_t length = strcspn(text, (char[]){separator, '\0'});
        memcpy(piece, text, BASE_MIN(length, sizeof piece - 1));
        numbers[i] = base_parse_float(piece, &end);
        bool more_follow = text[length] != '\0';
        if (!length || end != piece + length || !isfinite(numbers[i]) ||
            more_follow != (i + 1 < count)) {
            return orr_fail(error, "%s wants %s, not \"%s\"", name, setting->option->value,
                            setting->value);
        }
        text += length + more_follow;
    }
    return true;
}

void cli_print(void *stream, const char *text, size_t size) {
    base_print_text(stream, text, size);
}
