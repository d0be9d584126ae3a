/// A player's trace, in words.
#pragma once

#include "base/buffer.h"
#include "platform/trace.h"

/// Appends " in the system NAME" if the trace names one, a full stop, and a line for each frame.
/// Those in the game's code get their file and line. `root` may be NULL.
void link_backtrace_format(const Trace *trace, const char *root, Buffer *out);
