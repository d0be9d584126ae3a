/// The inside of a window. Private to this folder.
#pragma once

#include "platform/pads.h"
#include "platform/window.h"

#include <SDL.h>
#include <stdatomic.h>

struct Window {
    SDL_Window *handle;
    const char **extensions;
    unsigned extension_count;
    SDL_Cursor *cursors[CURSOR_BUSY + 1];
    Cursor cursor;
    bool relative;
    SDL_Point pinned; ///< Where the pointer was when it became relative.
    SDL_Rect caret;
    /// As of the last event fetched. SDL's own state runs ahead of its queue.
    uint32_t modifiers;
    bool shortcut_held; ///< Ctrl or the left Alt. The right Alt types on many layouts.
    atomic_bool waking;
    Buffer text;
    Pads pads;
};

/// Pixels to one of SDL's window units.
float platform_window_density(const Window *window);
