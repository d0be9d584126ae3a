#include "base/profile.h"

#include "base/system.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { SUMS = 1 << 0, RECORDS = 1 << 1 };
enum { MOST_WAITING_EVENTS = 1 << 20 };

static struct {
    atomic_uint mode;
    atomic_uint unnamed_threads;
    Mutex mutex;
    BASE_ARRAY(ZoneTotal) totals;
    ProfileEventArray events;
} profiler;

static _Thread_local struct {
    OrrName track;
    uint32_t depth;
    double frame_start; ///< Zero between frames.
} thread;

static unsigned mode(void) {
    return atomic_load_explicit(&profiler.mode, memory_order_relaxed);
}

bool base_profile_is_recording(void) {
    return mode() & RECORDS;
}

static void record(ProfileEvent event) {
    ProfileEventArray *events = &profiler.events;
    base_mutex_lock(&profiler.mutex);
    if (events->count == MOST_WAITING_EVENTS) {
        events->count /= 2;
        memcpy(events->items, events->items + events->count, events->count * sizeof event);
    }
    if (base_profile_is_recording()) {
        base_array_push(events, event);
    }
    base_mutex_unlock(&profiler.mutex);
}

void base_profile_name_thread(const char *name) {
    thread.track = orr_name(name);
}

static OrrName own_track(void) {
    if (!thread.track) {
        char name[32];
        snprintf(name, sizeof name, "Thread %u", ++profiler.unnamed_threads);
        base_profile_name_thread(name);
    }
    return thread.track;
}

Zone base_zone_begin(const char *name) {
    if (!mode()) {
        return (Zone){0};
    }
    thread.depth++;
    return (Zone){name, base_time_now()};
}

/// `name` is interned.
static ZoneTotal *total_for(const char *name) {
    BASE_EACH (total, &profiler.totals) {
        if (total->name == name) {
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
    OrrName name = orr_name(zone.name); // A game's own text goes when its code is reloaded.
    thread.depth--;
    if (mode() & RECORDS) {
        record((ProfileEvent){PROFILE_ZONE, thread.depth, own_track(), name, zone.start, seconds});
    }
    if (mode() & SUMS) {
        base_mutex_lock(&profiler.mutex);
        ZoneTotal *total = total_for(orr_name_text(name));
        total->calls++;
        total->seconds += seconds;
        base_mutex_unlock(&profiler.mutex);
    }
}

void base_frame_begin(void) {
    if (base_profile_is_recording() && thread.frame_start == 0) {
        thread.frame_start = base_time_now();
    }
}

void base_frame_end(void) {
    double start = thread.frame_start;
    thread.frame_start = 0;
    if (start == 0) {
        return;
    }
    record((ProfileEvent){PROFILE_FRAME, .time = start, .value = base_time_now() - start});
    for (MemoryTag tag = 0; tag < MEMORY_TAG_COUNT; tag++) {
        MemoryUse use = base_memory_use(tag);
        base_profile_bytes(PROFILE_CPU_MEMORY, use.name, use.bytes, use.peak_bytes);
    }
}

void base_profile_span(const char *track, const char *name, double start, double seconds) {
    if (base_profile_is_recording()) {
        record((ProfileEvent){PROFILE_ZONE, 0, orr_name(track), orr_name(name), start, seconds});
    }
}

void base_profile_count(const char *group, const char *name, double value) {
    if (base_profile_is_recording()) {
        record((ProfileEvent){PROFILE_COUNT, 0, orr_name(group), orr_name(name), base_time_now(),
                              value, value});
    }
}

void base_profile_bytes(const char *group, const char *name, size_t bytes, size_t peak_bytes) {
    if (base_profile_is_recording()) {
        record((ProfileEvent){PROFILE_BYTES, 0, orr_name(group), orr_name(name), base_time_now(),
                              (double)bytes, (double)peak_bytes});
    }
}

/// Called with the lock held.
static void set_mode(unsigned bit, bool on) {
    profiler.mode = on ? mode() | bit : mode() & ~bit;
}

void base_profile_enable(bool enabled) {
    base_mutex_lock(&profiler.mutex);
    base_array_free(&profiler.totals);
    set_mode(SUMS, enabled);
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

void base_profile_record(bool recording) {
    if (!thread.track) {
        base_profile_name_thread("Main");
    }
    thread.frame_start = 0;
    base_mutex_lock(&profiler.mutex);
    set_mode(RECORDS, recording);
    base_mutex_unlock(&profiler.mutex);
}

void base_profile_take(ProfileEventArray *events) {
    base_array_free(events);
    base_mutex_lock(&profiler.mutex);
    *events = profiler.events;
    profiler.events = (ProfileEventArray){0};
    base_mutex_unlock(&profiler.mutex);
}
