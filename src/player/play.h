/// A game's run from its loading to its end, as both players have it.
#pragma once

#include "player/options.h"
#include "player/screen.h"

typedef struct Player {
    PlayerOptions options;
    AssetProject *project;
    Jobs *jobs;
    const char *title;
    Screen *screen; ///< NULL if nothing is drawn.
    OrrGame *game;
} Player;

/// Makes the screen and the game from the rest, which the caller has filled in.
bool player_start(Player *player, OrrError *error);
/// Plays in the window, or else calls `run_unseen` to run the ticks.
bool player_play(Player *player, const ScreenHost *host,
                 void (*run_unseen)(void *user, uint64_t ticks), OrrError *error);
/// Fails if the game has misused the API.
bool player_check_conduct(const Player *player, OrrError *error);
/// Ends the game and the screen, and releases the project.
void player_stop(Player *player);
