#include "base/recording.h"

#include <math.h>
#include <string.h>

/// Bounds on what another process can make a recording search through.
enum { MOST_TRACKS = 1024, MOST_COUNTERS = 256, LONGEST_NAME = 256 };

static int rank(const char *track) {
    return strcmp(track, "Main") == 0 ? 0 : strcmp(track, PROFILE_GPU_TRACK) == 0 ? 1 : 2;
}

/// Shorter names come first, which puts "Worker 9" before "Worker 10".
static bool comes_before(OrrName first, OrrName second) {
    const char *a = orr_name_text(first), *b = orr_name_text(second);
    if (rank(a) != rank(b)) {
        return rank(a) < rank(b);
    }
    return strlen(a) != strlen(b) ? strlen(a) < strlen(b) : strcmp(a, b) < 0;
}

static Track *track_for(Recording *recording, OrrName name) {
    BASE_EACH (track, &recording->tracks) {
        if (track->name == name) {
            return track;
        }
    }
    if (recording->tracks.count == MOST_TRACKS) {
        return NULL;
    }
    size_t place = 0;
    while (place < recording->tracks.count &&
           comes_before(recording->tracks.items[place].name, name)) {
        place++;
    }
    base_array_insert(&recording->tracks, place, (Track){name});
    return &recording->tracks.items[place];
}

static Counter *counter_for(Recording *recording, const ProfileEvent *event) {
    BASE_EACH (counter, &recording->counters) {
        if (counter->group == event->track && counter->name == event->name) {
            return counter;
        }
    }
    if (recording->counters.count == MOST_COUNTERS) {
        return NULL;
    }
    base_array_push(&recording->counters, (Counter){event->kind, event->track, event->name});
    return &base_array_last(&recording->counters);
}

static void cover(Recording *recording, double start, double end) {
    recording->start = recording->size ? fmin(recording->start, start) : start;
    recording->end = recording->size ? fmax(recording->end, end) : end;
    recording->size++;
}

static void add_span(Recording *recording, SpanArray *spans, const ProfileEvent *event) {
    double start = spans->count ? fmax(event->time, base_array_last(spans).end) : event->time;
    base_array_push(spans, (Span){start, start + event->value, event->name});
    cover(recording, start, start + event->value);
}

static void add_zone(Recording *recording, const ProfileEvent *event) {
    Track *track = event->depth < RECORDING_MOST_DEPTH ? track_for(recording, event->track) : NULL;
    if (track) {
        track->depth = BASE_MAX(track->depth, event->depth + 1);
        add_span(recording, &track->rows[event->depth], event);
    }
}

static void add_sample(Recording *recording, const ProfileEvent *event) {
    Counter *counter = counter_for(recording, event);
    if (!counter) {
        return;
    }
    counter->peak = fmax(counter->peak, event->peak);
    Sample last = counter->samples.count ? base_array_last(&counter->samples) : (Sample){0, -1};
    if (last.value != event->value) {
        base_array_push(&counter->samples, (Sample){fmax(event->time, last.time), event->value});
        cover(recording, event->time, event->time);
    }
}

void base_recording_add(Recording *recording, const ProfileEventArray *events) {
    BASE_EACH (event, events) {
        switch (event->kind) {
        case PROFILE_ZONE:
            add_zone(recording, event);
            break;
        case PROFILE_FRAME:
            add_span(recording, &recording->frames, event);
            break;
        case PROFILE_COUNT:
        case PROFILE_BYTES:
            add_sample(recording, event);
            break;
        }
    }
}

size_t base_spans_after(const SpanArray *spans, double time) {
    size_t low = 0, high = spans->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool ended = spans->items[middle].end <= time;
        low = ended ? middle + 1 : low;
        high = ended ? high : middle;
    }
    return low;
}

size_t base_counter_at(const Counter *counter, double time) {
    size_t low = 0, high = counter->samples.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        bool began = counter->samples.items[middle].time <= time;
        low = began ? middle : low;
        high = began ? high : middle;
    }
    return low;
}

static void drop_first(Recording *recording, void *items, size_t *count, size_t size,
                       size_t dropped) {
    if (dropped) {
        *count -= dropped;
        recording->size -= dropped;
        memmove(items, (char *)items + dropped * size, *count * size);
    }
}

static void trim_spans(Recording *recording, SpanArray *spans, double time) {
    drop_first(recording, spans->items, &spans->count, sizeof(Span), base_spans_after(spans, time));
}

static void free_track(Track *track) {
    for (size_t row = 0; row < RECORDING_MOST_DEPTH; row++) {
        base_array_free(&track->rows[row]);
    }
}

void base_recording_trim(Recording *recording, double time) {
    trim_spans(recording, &recording->frames, time);
    for (size_t i = recording->tracks.count; i-- > 0;) {
        Track *track = &recording->tracks.items[i];
        size_t left = 0;
        for (size_t row = 0; row < track->depth; row++) {
            trim_spans(recording, &track->rows[row], time);
            left += track->rows[row].count;
        }
        if (!left) {
            free_track(track);
            base_array_remove(&recording->tracks, i);
        }
    }
    BASE_EACH (counter, &recording->counters) {
        drop_first(recording, counter->samples.items, &counter->samples.count, sizeof(Sample),
                   base_counter_at(counter, time));
    }
    recording->start = BASE_CLAMP(time, recording->start, recording->end);
}

size_t base_recording_bytes(const Recording *recording) {
    size_t bytes = recording->frames.capacity * sizeof(Span);
    BASE_EACH (track, &recording->tracks) {
        for (size_t row = 0; row < track->depth; row++) {
            bytes += track->rows[row].capacity * sizeof(Span);
        }
    }
    BASE_EACH (counter, &recording->counters) {
        bytes += counter->samples.capacity * sizeof(Sample);
    }
    return bytes;
}

void base_recording_free(Recording *recording) {
    BASE_EACH (track, &recording->tracks) {
        free_track(track);
    }
    BASE_EACH (counter, &recording->counters) {
        base_array_free(&counter->samples);
    }
    base_array_free(&recording->frames);
    base_array_free(&recording->tracks);
    base_array_free(&recording->counters);
    *recording = (Recording){0};
}

/// Each event goes as it lies, but with the lengths of its two names, whose text follows.
void base_events_encode(Buffer *bytes) {
    ProfileEventArray events = {0};
    base_profile_take(&events);
    BASE_EACH (event, &events) {
        ProfileEvent head = *event;
        head.track = (OrrName)BASE_MIN(orr_name_length(event->track), LONGEST_NAME);
        head.name = (OrrName)BASE_MIN(orr_name_length(event->name), LONGEST_NAME);
        base_buffer_append(bytes, &head, sizeof head);
        base_buffer_append(bytes, orr_name_text(event->track), head.track);
        base_buffer_append(bytes, orr_name_text(event->name), head.name);
    }
    base_array_free(&events);
}

static bool is_amount(double number) {
    return number >= 0 && number < 1e15;
}

bool base_events_decode(const char *bytes, size_t size, ProfileEventArray *events,
                        OrrError *error) {
    for (ProfileEvent event; size >= sizeof event;) {
        memcpy(&event, bytes, sizeof event);
        size_t track = event.track, name = event.name, whole = sizeof event + track + name;
        if ((unsigned)event.kind > PROFILE_BYTES || BASE_MAX(track, name) > LONGEST_NAME ||
            whole > size || !is_amount(event.time) || !is_amount(event.value) ||
            !is_amount(event.peak)) {
            break;
        }
        event.track = orr_name_sized(bytes + sizeof event, track);
        event.name = orr_name_sized(bytes + sizeof event + track, name);
        base_array_push(events, event);
        bytes += whole;
        size -= whole;
    }
    return size == 0 || orr_fail(error, "its profiler events are damaged");
}
