/// The player's command line.
#pragma once

#include "base/core.h"

enum { PLAYER_DONE, PLAYER_FAILED, PLAYER_WRONG_USAGE };

/// orrery-player, or the one that `orrery pack` gives a game.
typedef enum PlayerKind { PLAYER_DEVELOPMENT = 1 << 0, PLAYER_SHIPPING = 1 << 1 } PlayerKind;

typedef struct PlayerOptions {
    const char *path;
    const char *library;
    const char *execute;
    const char *dump;
    const char *input, *record_input;
    const char *chrome_trace;
    const char *screenshot;
    uint64_t ticks; ///< UINT64_MAX is no limit.
    uint64_t seed;
    uint64_t trace; ///< The handle of shared memory that holds a TraceSlot, or zero.
    uint64_t tape;  ///< The handle of a link/tape.h, or zero.
    uint64_t threads;
    bool headless;
    bool attachable;
    bool verify;
    bool help;
} PlayerOptions;

/// Takes `--name value` and `--name=value`. Returns false if it has printed an error or the help,
/// and the program is to end with `status`.
bool player_options_read(PlayerKind kind, int argc, char **argv, PlayerOptions *options,
                         int *status);
