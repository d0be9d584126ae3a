#include "base/jobs.h"
#include "base/json.h"
#include "base/leaks.h"
#include "base/recording.h"
#include "support/test.h"

#include <math.h>

static Recording take(void) {
    Buffer bytes = {0};
    ProfileEventArray events = {0};
    Recording recording = {0};
    OrrError error;
    base_profile_record(false);
    base_events_encode(&bytes);
    assert_ok(base_events_decode(bytes.data, bytes.size, &events, &error), &error);
    base_recording_add(&recording, &events);
    base_array_free(&events);
    base_buffer_free(&bytes);
    return recording;
}

static void run_frame(void) {
    base_frame_begin();
    Zone outer = base_zone_begin("outer");
    for (int i = 0; i < 2; i++) {
        base_zone_end(base_zone_begin("inner \"quoted\""));
    }
    base_zone_end(outer);
    base_frame_end();
}

static const Counter *counter_named(const Recording *recording, const char *name) {
    BASE_EACH (counter, &recording->counters) {
        if (counter->name == orr_name(name)) {
            return counter;
        }
    }
    fail_msg("there is no counter %s", name);
    return NULL;
}

TEST(leaks_are_listed_by_tag) {
    assert_null(base_leaks_find());
    void *lost = base_alloc(MEMORY_DELTAS, 96);
    char *leaks = base_leaks_find();
    assert_string_equal(leaks, "96 bytes of deltas");
    base_free(leaks);
    base_free(lost);
}

TEST(zones_nest_in_frames_and_nothing_is_kept_while_off) {
    run_frame();
    Zone early = base_zone_begin("early");
    base_profile_record(true);
    run_frame();
    base_zone_end(early);
    void *held = base_alloc(MEMORY_WORLD, 5000);
    run_frame();
    base_free(held);
    run_frame();
    Recording recording = take();
    run_frame();
    assert_int_equal(take().size, 0);

    assert_int_equal(recording.frames.count, 3);
    assert_int_equal(recording.tracks.count, 1);
    const Track *main_track = &recording.tracks.items[0];
    assert_string_equal(orr_name_text(main_track->name), "Main");
    assert_int_equal(main_track->rows[0].count, 3);
    assert_int_equal(main_track->rows[1].count, 6);
    Span outer = main_track->rows[0].items[1], inner = main_track->rows[1].items[3];
    assert_true(outer.start <= inner.start && inner.end <= outer.end);
    const Counter *world = counter_named(&recording, "world");
    assert_int_equal(world->samples.count, 3);
    assert_true(world->samples.items[1].value == 5000 && world->peak == 5000);

    base_recording_trim(&recording, recording.frames.items[2].start);
    assert_int_equal(recording.frames.count, 1);
    assert_int_equal(main_track->rows[1].count, 2);
    assert_true(world->samples.items[0].value == 5000);
    base_recording_free(&recording);
}

static void do_nothing(void *user) {
    (void)user;
}

TEST(workers_have_tracks_and_the_queue_has_a_load) {
    Jobs *jobs = base_jobs_create(2);
    base_profile_record(true);
    for (int i = 0; i < 5; i++) {
        base_job_submit(jobs, do_nothing, NULL, NULL, 0);
    }
    base_jobs_destroy(jobs);
    Recording recording = take();
    assert_string_equal(orr_name_text(recording.tracks.items[0].name), "Worker 1");
    assert_int_equal(recording.tracks.items[0].rows[0].count, 5);
    const Counter *waiting = counter_named(&recording, "waiting");
    assert_true(waiting->peak >= 1 && base_array_last(&waiting->samples).value == 0);
    assert_true(counter_named(&recording, "running")->peak == 1);
    base_recording_free(&recording);
}

TEST(damaged_events_are_refused) {
    base_profile_record(true);
    base_profile_span("GPU", "pass", 1, 2);
    base_profile_record(false);
    Buffer bytes = {0};
    base_events_encode(&bytes);
    ProfileEventArray events = {0};
    for (size_t size = 1; size < bytes.size; size++) {
        assert_false(base_events_decode(bytes.data, size, &events, NULL));
    }
    ((ProfileEvent *)bytes.data)->value = NAN;
    assert_false(base_events_decode(bytes.data, bytes.size, &events, NULL));
    assert_int_equal(events.count, 0);
    base_buffer_free(&bytes);
}

TEST(a_chrome_trace_has_named_threads_and_microseconds) {
    base_profile_record(true);
    base_profile_span("GPU", "first", 10, 0.25);
    base_profile_span("GPU", "\"second\"", 10.5, 0.001);
    OrrError error;
    assert_ok(base_events_export("Game", test_path("trace.json"), &error), &error);
    const JsonValue *trace = base_json_load(test_arena(), test_path("trace.json"), &error);
    assert_ok(trace, &error);
    const JsonValue *events = base_json_get(trace, "traceEvents");
    assert_int_equal(base_json_count(events), 5);
    assert_string_equal(base_json_format(test_arena(), base_json_at(events, 2)),
                        "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":2,"
                        "\"args\":{\"name\":\"GPU\"}}");
    const JsonValue *second = base_json_at(events, 4);
    assert_string_equal(base_json_string(base_json_get(second, "name"), ""), "\"second\"");
    assert_int_equal(base_json_integer(base_json_get(second, "tid"), 0), 2);
    assert_int_equal(base_json_integer(base_json_get(second, "ts"), 0), 500000);
    assert_int_equal(base_json_integer(base_json_get(second, "dur"), 0), 1000);
    assert_false(base_events_export("Game", test_path("absent/trace.json"), &error));
    assert_contains(error.message, "absent/trace.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaks_are_listed_by_tag),
        cmocka_unit_test(zones_nest_in_frames_and_nothing_is_kept_while_off),
        cmocka_unit_test(workers_have_tracks_and_the_queue_has_a_load),
        cmocka_unit_test(damaged_events_are_refused),
        cmocka_unit_test(a_chrome_trace_has_named_threads_and_microseconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
