#include "base/profile.h"

#include "base/array.h"
#include "base/system.h"

#include <stdatomic.h>
#include <string.h>

static struct {
    atomic_bool enabled;
    Mutex mutex;
    BASE_ARRAY(ZoneTotal) totals;
} profiler;

Zone base_zone_begin(const char *name) {
    bool enabled = atomic_load_explicit(&profiler.enabled, memory_order_relaxed);
    return enabled ? (Zone){name, base_time_now()} : (Zone){0};
}

static ZoneTotal *total_for(const char *name) {
    BASE_EACH (total, &profiler.totals) {
        if (strcmp(total->name, name) == 0) {
            return total;
        }
    }
    base_array_push(&profiler.totals, (ZoneTotal){.name = name});
    return &base_array_last(&profiler.totals);
}

void base_zone_end(Zone zone) {
    if (!zone.name) {
        return;
    }
    double seconds = base_time_now() - zone.start;
    base_mutex_lock(&profiler.mutex);
    ZoneTotal *total = total_for(zone.name);
    total->calls++;
    total->seconds += seconds;
    base_mutex_unlock(&profiler.mutex);
}

void base_profile_enable(bool enabled) {
    base_mutex_lock(&profiler.mutex);
    if (enabled) {
        profiler.totals.count = 0;
    }
    profiler.enabled = enabled;
    base_mutex_unlock(&profiler.mutex);
}

size_t base_profile_totals(ZoneTotal *totals, size_t capacity) {
    base_mutex_lock(&profiler.mutex);
    size_t count = BASE_MIN(capacity, profiler.totals.count);
    for (size_t i = 0; i < count; i++) {
        totals[i] = profiler.totals.items[i];
    }
    base_mutex_unlock(&profiler.mutex);
    return count;
}
