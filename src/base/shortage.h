/// Ending the program when the system has no more memory or threads to give. Safe on any thread.
#pragma once

#include "base/core.h"

/// Runs once, on the thread that ran short, with a little memory to spare.
typedef void ShortageHandler(const char *message);

/// From now on a shortage is told to the handler, and the exit status is 1. Until then it is a
/// panic.
void base_shortage_prepare(ShortageHandler *handler);
/// Sets the file that the message names, or with NULL none. Returns the one before.
const char *base_shortage_blame(const char *path);
__attribute__((noreturn)) void base_shortage(const char *format, ...) ORR_PRINTF(1, 2);
