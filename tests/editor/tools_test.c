/// The Profiler and Frame Debugger panels, and an editor whose GPU fails.
#define _POSIX_C_SOURCE 200809L // setenv

#include "edit/history.h"
#include "editor/play_support.h"
#include "editor/profiler/profiler.h"
#include "editor/profiler/state.h"
#include "editor/shell/shell.h"
#include "gpu/internal.h"

#include <stdlib.h>
#include <string.h>

static Profiler *profiler_of(const Harness *harness) {
    return editor_find_panel(harness->editor, "Profiler")->state;
}

static void paint_frames(Harness *harness, int count) {
    for (int i = 0; i < count; i++) {
        driver_step(harness->driver);
        editor_paint(harness->editor);
    }
    driver_step(harness->driver);
}

TEST(the_profiler_keeps_the_editor_awake_only_while_it_records) {
    Harness *harness = harness_create(&(HarnessDesc){.panel = "Profiler", .alone = true});
    Driver *driver = harness->driver;
    assert_int_equal(driver_wait(driver, 5), 0);
    assert_false(base_profile_is_recording());
    driver_click(driver, "Profiler/Start Recording");
    assert_in_range(driver_wait(driver, 2), 8, 16);
    paint_frames(harness, 3);
    driver_click(driver, "Profiler/Record");
    driver_wait(driver, 2);
    assert_int_equal(driver_wait(driver, 5), 0);
    assert_string_equal(driver_value(driver, "Profiler/Frames"), "3");
    assert_true(driver_exists(driver, "Profiler/Editor/Main"));
    driver_click(driver, "Profiler/View/Zones");
    assert_string_equal(driver_value(driver, "editor paint/Calls"), "3");
    driver_click(driver, "Profiler/Clear Profile");
    assert_true(driver_shows(driver, "Nothing is recorded"));
    harness_destroy(harness);
}

/// Frames a tenth of a second apart, in which "step" holds "think". The third is the slowest.
static void record_known_frames(Harness *harness) {
    ProfileEventArray events = {0};
    for (int i = 0; i < 5; i++) {
        double start = 1 + i * 0.1, length = i == 2 ? 0.048 : 0.012;
        OrrName track = orr_name("Main");
        base_array_push(&events, (ProfileEvent){PROFILE_FRAME, .time = start, .value = length});
        base_array_push(&events,
                        (ProfileEvent){PROFILE_ZONE, 0, track, orr_name("step"), start, length});
        base_array_push(
            &events, (ProfileEvent){PROFILE_ZONE, 1, track, orr_name("think"), start, length / 4});
    }
    base_recording_add(&profiler_of(harness)->recordings[PROCESS_EDITOR], &events);
    base_array_free(&events);
    driver_step(harness->driver);
}

TEST(the_timeline_zooms_to_frames_and_zones_and_the_table_sums_them) {
    Harness *harness = harness_create(&(HarnessDesc){.panel = "Profiler", .alone = true});
    Driver *driver = harness->driver;
    record_known_frames(harness);
    assert_string_equal(driver_value(driver, "Profiler/Mean"), "19.2 ms");
    assert_string_equal(driver_value(driver, "Editor/step"), "12.0 ms");
    driver_click(driver, "Profiler/Choose Longest");
    assert_string_equal(driver_value(driver, "Editor/step"), "48.0 ms");
    driver_double_click(driver, "Editor/think");
    assert_string_equal(driver_value(driver, "Profiler/Pointed"), "think: 12.0 ms");
    assert_string_equal(driver_value(driver, "Profiler/Across"), "14.0 ms");
    driver_scroll(driver, "Profiler/Lanes", 1);
    assert_string_equal(driver_value(driver, "Profiler/Across"), "9.80 ms");
    driver_press(driver, "Left");
    assert_string_equal(driver_value(driver, "Profiler/Chosen"), "12.0 ms");

    driver_click(driver, "Profiler/View/Zones");
    assert_string_equal(driver_value(driver, "step/Own"), "9.00 ms");
    driver_click(driver, "Profiler/All Frames");
    assert_string_equal(driver_value(driver, "step/Total"), "96.0 ms");
    assert_string_equal(driver_value(driver, "think/Calls"), "5");

    driver_click(driver, "Profiler/Export Profile...");
    driver_fill(driver, "Export Trace/Name", test_path("slow"));
    assert_contains(test_read(test_path("slow.json")), "\"name\":\"think\"");
    harness_destroy(harness);
}

TEST(memory_is_shown_by_tag_with_the_last_editors_leaks) {
    test_path("state");
    profiler_remember_leaks("96 bytes of blobs");
    Harness *harness = harness_create(&(HarnessDesc){.panel = "Profiler", .alone = true});
    GpuBuffer buffer = gpu_buffer_create(editor_gpu(harness->editor), 300 << 20);
    driver_click(harness->driver, "Profiler/View/Memory");
    assert_string_equal(driver_value(harness->driver, "GPU memory/buffers/Now"), "300 MiB");
    gpu_buffer_destroy(editor_gpu(harness->editor), buffer);
    paint_frames(harness, 2);
    assert_contains(driver_value(harness->driver, "GPU memory/buffers/Now"), "KiB");
    assert_string_equal(driver_value(harness->driver, "GPU memory/buffers/Peak"), "300 MiB");
    assert_contains(driver_value(harness->driver, "CPU memory/world/Now"), "iB");
    assert_true(driver_shows(harness->driver, "The last editor leaked 96 bytes of blobs."));
    harness_destroy(harness);
}

TEST(a_games_ticks_come_over_the_link_and_it_outlives_the_gpu) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /a cube"});
    editor_invoke(harness->editor, "profile-record");
    play_begin(harness, true);
    play_step(harness);
    editor_invoke(harness->editor, "restart-graphics");
    play_step(harness);
    const Recording *game = &profiler_of(harness)->recordings[PROCESS_GAME];
    PLAY_AWAIT(harness, game->frames.count == 2);
    play_stop(harness);
    editor_show_panel(harness->editor, "Profiler");
    driver_settle(harness->driver);
    assert_string_equal(driver_value(harness->driver, "Profiler/Process"), "Game");
    driver_click(harness->driver, "Profiler/View/Zones");
    assert_string_equal(driver_value(harness->driver, "tick/Calls"), "2");
    harness_destroy(harness);
}

/// A small Scene view of a cube, beside the Frame Debugger.
static Harness *open_on_gpu(void) {
    setenv("ORRERY_VALIDATE", "1", 1);
    Harness *harness = harness_create(&(HarnessDesc){NULL, "create /a cube", "Scene", .alone = true,
                                                     .real_gpu = true, 1400, 420});
    ui_dock_place(editor_dock(harness->editor), "Frame Debugger", "Scene", DOCK_RIGHT, 0.8f);
    driver_settle(harness->driver);
    return harness;
}

/// What the middle of the forward pass's depth holds.
static double captured_depth(Harness *harness) {
    Driver *driver = harness->driver;
    driver_click(driver, "Frame Debugger/Capture");
    driver_click(driver, "Passes/forward");
    driver_click(driver, "Frame Debugger/Image");
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    assert_contains(driver_value(driver, "Frame Debugger/Image"), "DEPTH32");
    driver_hover(driver, "Frame Debugger/Picture");
    return strtod(strchr(driver_value(driver, "Frame Debugger/Texel"), ':') + 1, NULL);
}

TEST(a_frame_is_stepped_through_and_the_editor_draws_on_after_losing_its_device) {
    Harness *harness = open_on_gpu();
    Driver *driver = harness->driver;
    double depth = captured_depth(harness);
    assert_true(depth > 0);
    assert_true(strtod(driver_value(driver, "Frame Debugger/White"), NULL) < 1);
    assert_string_equal(driver_value(driver, "Fragment shader"), "forward_frag");
    assert_true(driver_exists(driver, "State/Fragment shaders"));
    driver_click(driver, "Frame Debugger/Next Pass");
    assert_false(driver_is(driver, "Passes/forward", UI_STATE_SELECTED));
    driver_press(driver, "Up");
    assert_true(driver_is(driver, "Passes/forward", UI_STATE_SELECTED));
    driver_wait(driver, 2);
    assert_int_equal(driver_wait(driver, 5), 0);

    // Where the panel is narrow, the list goes on top and leaves the image room.
    driver_resize(driver, 560, 500, 1);
    driver_settle(driver);
    assert_true(driver_point(driver, "Frame Debugger/Picture", 0, 1).y -
                    driver_point(driver, "Frame Debugger/Picture", 0, 0).y >
                100);
    driver_resize(driver, 1400, 420, 1);
    driver_settle(driver);

    Gpu *gpu = editor_gpu(harness->editor);
    gpu_check(gpu, VK_ERROR_DEVICE_LOST, "draw");
    driver_wait(driver, 0);
    paint_frames(harness, 1);
    assert_null(gpu_failure(gpu));
    assert_true(driver_shows(driver, "Drawing has started again"));
    assert_int_equal(edit_history_count(edit_document_history(harness_document(harness))), 1);
    driver_wait(driver, 30);
    assert_true(captured_depth(harness) == depth);

    ui_dock_close(editor_dock(harness->editor), "Scene");
    driver_wait(driver, 60);
    for (int i = 0; i < 4; i++) {
        gpu_check(gpu, VK_ERROR_DEVICE_LOST, "draw");
        driver_step(driver);
        driver_wait(driver, 1.5);
    }
    assert_contains(editor_title(harness->editor), "drawing has stopped");
    // Nothing can be asked now, so an untitled scene names itself, and quitting saves a copy.
    setenv("HOME", test_path("home"), 1);
    test_write("home/Untitled-rescued-1.glb", "taken");
    driver_press(driver, "Ctrl+S");
    driver_wait(driver, 1);
    assert_contains(editor_title(harness->editor), "Untitled-rescued-2.glb - ");
    assert_string_equal(test_read(test_path("home/Untitled-rescued-1.glb")), "taken");
    harness_run(harness, "create /b");
    driver_press(driver, "Ctrl+Q");
    driver_wait(driver, 1);
    assert_true(harness->editor->quit);
    assert_true(base_file_info(test_path("home/Untitled-rescued-2-rescued-1.glb")).exists);
    harness_destroy(harness);
}

TEST(an_editor_that_is_out_of_gpu_memory_says_so_and_still_paints) {
    setenv("ORRERY_GPU_MEMORY", "12", 1);
    Harness *harness = open_on_gpu();
    unsetenv("ORRERY_GPU_MEMORY");
    paint_frames(harness, 1);
    driver_resize(harness->driver, 1400, 900, 1);
    ui_dock_close(editor_dock(harness->editor), "Frame Debugger");
    paint_frames(harness, 2);
    assert_true(driver_shows(harness->driver, "out of GPU memory"));
    assert_null(gpu_failure(editor_gpu(harness->editor)));
    assert_string_equal(harness_run(harness, "create /b; tree"), "/a\n/b");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_profiler_keeps_the_editor_awake_only_while_it_records),
        cmocka_unit_test(the_timeline_zooms_to_frames_and_zones_and_the_table_sums_them),
        cmocka_unit_test(memory_is_shown_by_tag_with_the_last_editors_leaks),
        cmocka_unit_test(a_games_ticks_come_over_the_link_and_it_outlives_the_gpu),
        cmocka_unit_test(
            a_frame_is_stepped_through_and_the_editor_draws_on_after_losing_its_device),
        cmocka_unit_test(an_editor_that_is_out_of_gpu_memory_says_so_and_still_paints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
