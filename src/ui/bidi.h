/// Scripts that are written from right to left.
#pragma once

#include "base/arena.h"

typedef struct TextSpan {
    const char *start, *end;
} TextSpan;

/// A line in the order in which it is drawn, with Arabic letters in their joined forms. Text that
/// needs neither comes back as it is.
TextSpan ui_bidi_visual(Arena *arena, TextSpan line);
