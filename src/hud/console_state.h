/// What console.c keeps, and console_draw.c shows.
#pragma once

#include "base/system.h"
#include "hud/console.h"

typedef enum ConsoleTone {
    CONSOLE_PLAIN,
    CONSOLE_TYPED,
    CONSOLE_WARNING,
    CONSOLE_ERROR,
} ConsoleTone;

typedef struct ConsoleLine {
    char *text;
    ConsoleTone tone;
    uint32_t repeats; ///< How many more times it came.
} ConsoleLine;

struct HudConsole {
    HudConsoleDesc desc; ///< It owns `history_file`.
    bool is_open;
    bool skips_text; ///< The next event, if it is text, is what the toggle key types.

    Mutex mutex; ///< Guards the next two, since any thread may log.
    BASE_ARRAY(ConsoleLine) lines;
    size_t scroll; ///< How many of the latest are out of sight below.

    Buffer input;
    size_t caret;
    BASE_ARRAY(char *) history;
    size_t recalled; ///< How far back in it the input came from. Zero is `draft`.
    Buffer draft;

    float shown; ///< From 0 to 1, as it slides down.
    double drawn_at, typed_at;
    bool has_typed; ///< Since it was last drawn.
    HudQuads quads;
    HudTextQuads glyphs;
};
