/// Profiler zones: named spans of time, summed over all threads.
#pragma once

#include "base/core.h"

typedef struct Zone {
    const char *name;
    double start;
} Zone;

typedef struct ZoneTotal {
    const char *name;
    uint64_t calls;
    double seconds;
} ZoneTotal;

/// `name` must last as long as the program. Costs one load while the profiler is off.
Zone base_zone_begin(const char *name);
void base_zone_end(Zone zone);

/// Turning it on clears the totals.
void base_profile_enable(bool enabled);
/// Copies out up to `capacity` totals in order of first use, and returns how many.
size_t base_profile_totals(ZoneTotal *totals, size_t capacity);
