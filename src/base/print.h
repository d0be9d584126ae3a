/// Text for a terminal. It may hold names from strangers' files, so control characters other than
/// tabs and new lines are spelled out, as JSON would: \u001b.
#pragma once

#include "base/core.h"

#include <stdio.h>

void base_print_text(FILE *stream, const char *text, size_t size);
/// Prints one message and ends its line. Any further lines are indented, so that none can pass for
/// a message of its own. Safe on any thread.
void base_print_message(FILE *stream, const char *format, ...) ORR_PRINTF(2, 3);
