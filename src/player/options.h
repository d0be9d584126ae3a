/// The player's command line.
#pragma once

#include "base/core.h"

#include <stdio.h>

typedef struct PlayerOptions {
    const char *path;
    const char *library;
    const char *execute;
    const char *dump;
    const char *input, *record_input;
    const char *chrome_trace;
    uint64_t ticks; ///< UINT64_MAX is no limit.
    uint64_t seed;
    uint64_t trace; ///< The handle of shared memory that holds a TraceSlot, or zero.
    uint64_t tape;  ///< The handle of a link/tape.h, or zero.
    uint64_t threads;
    bool headless;
    bool attachable;
    bool help;
} PlayerOptions;

/// Takes `--name value` and `--name=value`.
bool player_options_parse(char **words, int count, PlayerOptions *options, OrrError *error);
void player_options_print_help(FILE *stream);
