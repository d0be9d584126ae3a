/// The profiler's sources: zones, frames and counters. Each costs one load while it is off.
///
/// It can sum zones by name, record every event for a Recording (base/recording.h), or do both.
#pragma once

#include "base/array.h"

/// A named span of time on one thread. Zones nest.
typedef struct Zone {
    const char *name;
    double start;
} Zone;

/// `name` must last until the zone ends.
Zone base_zone_begin(const char *name);
void base_zone_end(Zone zone);

/// Round a program's unit of work: a painted frame, or a tick. A second begin before the end
/// does nothing. The end samples memory.
void base_frame_begin(void);
void base_frame_end(void);

/// Names the calling thread's track. The thread that starts a recording is "Main".
void base_profile_name_thread(const char *name);

// Totals

typedef struct ZoneTotal {
    const char *name;
    uint64_t calls;
    double seconds;
} ZoneTotal;

/// Turning it on or off clears the totals.
void base_profile_enable(bool enabled);
/// Copies out up to `capacity` totals in order of first use, and returns how many.
size_t base_profile_totals(ZoneTotal *totals, size_t capacity);

// Events

typedef enum ProfileKind { PROFILE_ZONE, PROFILE_FRAME, PROFILE_COUNT, PROFILE_BYTES } ProfileKind;

typedef struct ProfileEvent {
    ProfileKind kind;
    uint32_t depth; ///< How many zones are round it.
    OrrName track;  ///< A zone's thread, or a counter's group.
    OrrName name;
    double time;  ///< Of its start, by base_time_now, which all processes share.
    double value; ///< Seconds, a count or bytes.
    double peak;  ///< The most bytes that there have been, recording or not.
} ProfileEvent;

typedef BASE_ARRAY(ProfileEvent) ProfileEventArray;

#define PROFILE_CPU_MEMORY "CPU memory"
#define PROFILE_GPU_MEMORY "GPU memory"
#define PROFILE_GPU_TRACK "GPU"

void base_profile_record(bool recording);
bool base_profile_is_recording(void);
/// Replaces `events` with those since the last call. Only the latest million wait to be taken.
void base_profile_take(ProfileEventArray *events);

/// A zone that was timed elsewhere, such as on the GPU.
void base_profile_span(const char *track, const char *name, double start, double seconds);
void base_profile_count(const char *group, const char *name, double value);
void base_profile_bytes(const char *group, const char *name, size_t bytes, size_t peak_bytes);
