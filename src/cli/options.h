/// Command-line arguments, parsed against a table of what a command takes.
#pragma once

#include "base/array.h"
#include "base/buffer.h"

typedef enum CliStatus { CLI_DONE = 0, CLI_FAILED = 1, CLI_WRONG_USAGE = 2 } CliStatus;

typedef struct CliOption {
    const char *name;  ///< With its dashes: "--size" or "-o".
    const char *value; ///< What the help calls its value, such as "WxH". NULL for a flag.
    const char *help;
} CliOption;

typedef struct CliSetting {
    const CliOption *option;
    const char *value;
} CliSetting;

typedef struct CliArguments {
    BASE_ARRAY(const char *) operands;
    BASE_ARRAY(CliSetting) settings;
    Jobs *jobs;
} CliArguments;

typedef struct CliCommand {
    const char *name;
    const char *usage; ///< What follows the name.
    const char *summary;
    const CliOption *options; ///< Ends at a NULL name. May be NULL.
    size_t least_operands, most_operands;
    bool dashed_operands; ///< A word with one leading dash is an operand, but for -h.
    /// Unless it returns CLI_DONE, it fills `error`, which the caller prints.
    CliStatus (*run)(const CliArguments *arguments, OrrError *error);
} CliCommand;

/// Options that every command takes.
extern const CliOption cli_common_options[];

/// Takes `--name value` and `--name=value`. After `--`, every word is an operand.
bool cli_parse(const CliCommand *command, char **words, int count, CliArguments *arguments,
               OrrError *error);
/// Where a script's results go. `stream` is a FILE.
void cli_print(void *stream, const char *text, size_t size);
void cli_arguments_free(CliArguments *arguments);

/// The last value given for the option: "" for a flag, and NULL if it is absent.
const char *cli_option(const CliArguments *arguments, const char *name);
/// Every value given for the option, a line each. The caller frees it.
Buffer cli_option_lines(const CliArguments *arguments, const char *name);
/// Reads exactly `count` finite numbers, parted by `separator`. An absent option leaves them be.
bool cli_option_numbers(const CliArguments *arguments, const char *name, char separator,
                        float *numbers, size_t count, OrrError *error);
