/// Memory that the programs started from here can open too, and that is in no file.
#pragma once

#include "base/core.h"

typedef struct SharedMemory {
    void *data;
    size_t size;
    int handle; ///< Tell a child this.
} SharedMemory;

/// It starts zeroed.
bool platform_shared_memory_create(SharedMemory *memory, size_t size, OrrError *error);
bool platform_shared_memory_open(SharedMemory *memory, int handle, size_t size, OrrError *error);
void platform_shared_memory_close(SharedMemory *memory);
