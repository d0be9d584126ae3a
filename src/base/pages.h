/// Hints to the system about memory.
#pragma once

#include "base/core.h"

/// Says that all of this memory is about to be written. Fresh pages then come in one call, at
/// little more than half the cost of a fault for each. Changes no byte, and skips a small range.
void base_pages_populate(void *memory, size_t size);
