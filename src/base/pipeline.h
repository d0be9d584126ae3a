/// Work whose first half can be done in any order, and whose second half must be done in order.
#pragma once

#include "base/core.h"

/// Each item passes through a slot, which is zeroed at first and then reused, buffers and all.
typedef struct Pipeline {
    size_t count;
    size_t slot_size;
    void *user;
    /// Runs on any thread, beside the others and beside `finish` for earlier items.
    void (*prepare)(void *user, size_t item, void *slot);
    /// Given the slots of the next few items. One call runs at a time. False ends the work.
    bool (*finish)(void *user, void *slots, size_t count);
    void (*free_slot)(void *slot);
} Pipeline;

void base_pipeline_run(Jobs *jobs, const Pipeline *pipeline);
