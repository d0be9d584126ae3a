/// A detour for text that is too large for the clipboard.
///
/// SDL hands the clipboard to X11 in one request, and one over 16 MiB ends the program. Such text
/// goes to a file in the user's cache instead, and the clipboard gets a note that names the file.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { PLATFORM_CLIPBOARD_LIMIT = 8 << 20 };

/// What to put on the clipboard for `text`: itself or a note. NULL if the file can't be written.
const char *platform_spill(Arena *arena, const char *text, OrrError *error);
/// Replaces a note with the text that it stands for, if that is still there.
void platform_unspill(Buffer *text);
