/// One process's profiler events, sorted to be searched, drawn and exported.
#pragma once

#include "base/buffer.h"
#include "base/profile.h"

/// Zones that are nested deeper are left out.
enum { RECORDING_MOST_DEPTH = 16 };

typedef struct Span {
    double start, end;
    OrrName name;
} Span;

/// In order of time, and none overlaps another.
typedef BASE_ARRAY(Span) SpanArray;

/// A thread, or the GPU.
typedef struct Track {
    OrrName name;
    uint32_t depth; ///< How many rows are in use.
    SpanArray rows[RECORDING_MOST_DEPTH];
} Track;

typedef struct Sample {
    double time, value;
} Sample;

typedef struct Counter {
    ProfileKind kind;
    OrrName group, name;
    double peak;
    BASE_ARRAY(Sample) samples; ///< One for each change, and never none.
} Counter;

/// A zeroed recording is empty and ready to use.
typedef struct Recording {
    double start, end; ///< Equal while it is empty.
    size_t size;       ///< Spans and samples.
    SpanArray frames;
    BASE_ARRAY(Track) tracks; ///< "Main", then "GPU", then the rest by name.
    BASE_ARRAY(Counter) counters;
} Recording;

void base_recording_add(Recording *recording, const ProfileEventArray *events);
/// Forgets what ended before `time`.
void base_recording_trim(Recording *recording, double time);
size_t base_recording_bytes(const Recording *recording);
void base_recording_free(Recording *recording);

/// The first span that ends after `time`, or their count.
size_t base_spans_after(const SpanArray *spans, double time);
/// The sample that holds at `time`: the last at or before it, or else the first.
size_t base_counter_at(const Counter *counter, double time);

/// Takes the profiler's events, and appends them for another process, with their names spelled out.
void base_events_encode(Buffer *bytes);
/// Appends to `events`. Trusts nothing.
bool base_events_decode(const char *bytes, size_t size, ProfileEventArray *events, OrrError *error);

/// Writes the Chrome trace format, which Perfetto opens, with a process for each recording.
bool base_recordings_export(const Recording *recordings, const char *const *names, size_t count,
                            const char *path, OrrError *error);
/// Stops recording, and writes all of the profiler's events that way.
bool base_events_export(const char *process, const char *path, OrrError *error);
