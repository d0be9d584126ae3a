/// A game in a window of its own, or drawn off screen.
#pragma once

#include "hud/hud.h"
#include "platform/window.h"
#include "runtime/runtime.h"

typedef struct Screen Screen;

typedef struct ScreenPace {
    double scale;
    bool paused;
    bool changed; ///< The world has been, by something other than a tick.
    bool stopped;
} ScreenPace;

/// Something in front of the game, such as a console. Either function may be NULL.
typedef struct ScreenOverlay {
    void *user;
    /// Returns whether the event is its alone.
    bool (*takes)(void *user, Window *window, const Event *event);
    /// Over the atlas of the game's Hud. NULL while it is hidden.
    const HudQuads *(*draw)(void *user, Window *window);
} ScreenOverlay;

/// What the two players do differently.
typedef struct ScreenHost {
    void *user;
    ScreenPace (*pace)(void *user); ///< Called before each frame.
    bool (*tick)(void *user);       ///< Returns false if that has paused the game.
    ScreenOverlay overlay;
} ScreenHost;

/// Opens a window, unless `title` is NULL. The GPU starts on another thread, so load the game next.
Screen *player_screen_open(const char *title, OrrError *error);
/// Accepts NULL.
void player_screen_close(Screen *screen);

// A screen is for one of these, once.

/// Ticks in real time until the game quits, the window closes or `ticks` have run.
bool player_screen_run(Screen *screen, OrrGame *game, const ScreenHost *host, uint64_t ticks,
                       OrrError *error);
/// Draws the game as it is into a PNG, and prints how long that was after the process began.
bool player_screen_photograph(Screen *screen, OrrGame *game, const char *path, OrrError *error);
