/// The drop-down console of development builds: the log, and a line to type commands into.
/// Nothing else in this folder names it, so a program that doesn't make one holds none of it.
#pragma once

#include "hud/hud.h"
#include "platform/event.h"
#include "script/script.h"

typedef struct HudConsole HudConsole;

typedef struct HudConsoleDesc {
    void *user;
    bool (*run)(void *user, const char *line, Buffer *output, OrrError *error);
    void (*complete)(void *user, const char *line, ScriptCompletions *completions);
    void (*paste)(void *user, Buffer *text); ///< May be NULL.
    const char *history_file;                ///< Keeps what was typed for next time. May be NULL.
} HudConsoleDesc;

/// It starts closed, and collects the log from now on.
HudConsole *hud_console_create(const HudConsoleDesc *desc);
void hud_console_destroy(HudConsole *console);

/// Returns whether the event was for the console, and so must not reach the game.
bool hud_console_take(HudConsole *console, const Event *event);
bool hud_console_is_open(const HudConsole *console);

/// Zeroed fields take their defaults.
typedef struct HudConsoleView {
    HudText *text;
    float width, height; ///< In pixels.
    float scale;         ///< Pixels to a point.
    double seconds;      ///< On any clock, for sliding and blinking.
} HudConsoleView;

/// Returns NULL while none of it shows. Valid until the next call.
const HudQuads *hud_console_draw(HudConsole *console, const HudConsoleView *view);
