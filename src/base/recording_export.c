/// The Chrome trace format: a JSON array of events, timed in microseconds.
#include "base/file.h"
#include "base/json.h"
#include "base/recording.h"

#include <math.h>

typedef struct Export {
    JsonWriter json;
    double origin; ///< The time that is written as zero.
    size_t process, thread;
} Export;

static void put_text(Export *out, const char *key, const char *text) {
    base_json_write_key(&out->json, key);
    base_json_write_string(&out->json, text);
}

static void put_number(Export *out, const char *key, double number) {
    base_json_write_key(&out->json, key);
    base_json_write_double(&out->json, number);
}

/// Whole nanoseconds, so that rounding can't take a zone outside the one that is round it.
static double nanoseconds(const Export *out, double time) {
    return round(fmax(time - out->origin, 0) * 1e9);
}

static void begin_event(Export *out, const char *phase, const char *name) {
    base_json_break_line(&out->json, 0);
    base_json_begin_object(&out->json);
    put_text(out, "ph", phase);
    put_text(out, "name", name);
    base_json_write_key(&out->json, "pid");
    base_json_write_integer(&out->json, (int64_t)out->process);
    base_json_write_key(&out->json, "tid");
    base_json_write_integer(&out->json, (int64_t)out->thread);
}

static void begin_arguments(Export *out) {
    base_json_write_key(&out->json, "args");
    base_json_begin_object(&out->json);
}

static void put_label(Export *out, const char *kind, const char *label) {
    begin_event(out, "M", kind);
    begin_arguments(out);
    put_text(out, "name", label);
    base_json_end_object(&out->json);
    base_json_end_object(&out->json);
}

static void put_thread(Export *out, const char *name, const SpanArray *rows, size_t count) {
    out->thread++;
    put_label(out, "thread_name", name);
    for (size_t row = 0; row < count; row++) {
        BASE_EACH (span, &rows[row]) {
            double start = nanoseconds(out, span->start);
            begin_event(out, "X",
                        orr_name_length(span->name) ? orr_name_text(span->name) : "frame");
            put_number(out, "ts", start / 1e3);
            put_number(out, "dur", (nanoseconds(out, span->end) - start) / 1e3);
            base_json_end_object(&out->json);
        }
    }
}

static void put_counter(Export *out, const Counter *counter) {
    BASE_EACH (sample, &counter->samples) {
        begin_event(out, "C", orr_name_text(counter->group));
        put_number(out, "ts", nanoseconds(out, sample->time) / 1e3);
        begin_arguments(out);
        put_number(out, orr_name_text(counter->name), sample->value);
        base_json_end_object(&out->json);
        base_json_end_object(&out->json);
    }
}

static void put_process(Export *out, const Recording *recording, const char *name) {
    out->process++;
    put_label(out, "process_name", name);
    put_thread(out, "Frames", &recording->frames, 1);
    BASE_EACH (track, &recording->tracks) {
        put_thread(out, orr_name_text(track->name), track->rows, track->depth);
    }
    BASE_EACH (counter, &recording->counters) {
        put_counter(out, counter);
    }
}

bool base_recordings_export(const Recording *recordings, const char *const *names, size_t count,
                            const char *path, OrrError *error) {
    Buffer text = {0};
    Export out = {.json.out = &text, .origin = INFINITY};
    for (size_t i = 0; i < count; i++) {
        out.origin = recordings[i].size ? fmin(out.origin, recordings[i].start) : out.origin;
    }
    base_json_begin_object(&out.json);
    put_text(&out, "displayTimeUnit", "ms");
    base_json_write_key(&out.json, "traceEvents");
    base_json_begin_array(&out.json);
    for (size_t i = 0; i < count; i++) {
        if (recordings[i].size) {
            put_process(&out, &recordings[i], names[i]);
        }
    }
    base_json_end_array(&out.json);
    base_json_end_object(&out.json);
    base_buffer_append_text(&text, "\n");
    bool written = base_file_write(path, text.data, text.size, error);
    base_buffer_free(&text);
    return written;
}

bool base_events_export(const char *process, const char *path, OrrError *error) {
    ProfileEventArray events = {0};
    Recording recording = {0};
    base_profile_record(false);
    base_profile_take(&events);
    base_recording_add(&recording, &events);
    bool written = base_recordings_export(&recording, &process, 1, path, error);
    base_recording_free(&recording);
    base_array_free(&events);
    return written;
}
