/// Opens a real window on a private Xvfb, and drives it with xdotool.
#define _POSIX_C_SOURCE 200809L

#include "base/system.h"
#include "platform/window.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Window *open_window(void) {
    OrrError error;
    Window *window = platform_window_create(&(WindowDesc){"Test", 4000, 4000}, &error);
    assert_ok(window, &error);
    return window;
}

static void xdotool(const char *arguments) {
    assert_int_equal(system(base_arena_format(test_arena(), "xdotool %s", arguments)), 0);
}

static Event await(Window *window, EventKind kind) {
    Event event;
    do {
        assert_true(platform_window_next_event(window, 60, &event));
    } while (event.kind != kind);
    return event;
}

TEST(with_no_display_the_error_says_so) {
    const char *display = base_arena_format(test_arena(), "%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    OrrError error;
    Window *window = platform_window_create(&(WindowDesc){0}, &error);
    setenv("DISPLAY", display, 1);
    assert_null(window);
    assert_contains(error.message, "no display");
}

TEST(real_input_becomes_events) {
    Window *window = open_window();
    uint32_t width;
    uint32_t height;
    platform_window_size(window, &width, &height);
    assert_true(width == 640 && height == 480 && platform_window_scale(window) == 1);

    xdotool("search --name Test windowfocus --sync mousemove 100 50");
    await(window, EVENT_FOCUS_GAINED);
    xdotool("keydown shift click 3 keyup shift click 4 key ctrl+1 key F2 key shift+a");
    Event press = await(window, EVENT_MOUSE_DOWN);
    assert_true(press.button == MOUSE_RIGHT && press.x == 100 && press.y == 50);
    assert_int_equal(press.modifiers, MOD_SHIFT);
    assert_float_equal(await(window, EVENT_WHEEL).delta_y, 1, 0);
    assert_int_equal(await(window, EVENT_KEY_DOWN).key, KEY_CTRL);
    Event key = await(window, EVENT_KEY_DOWN);
    assert_int_equal(key.key | key.modifiers, MOD_CTRL | '1');
    assert_string_equal(await(window, EVENT_TEXT).text, "A");

    Buffer text = {0};
    platform_window_set_clipboard(window, "樽 Бочка");
    platform_window_get_clipboard(window, &text);
    assert_string_equal(base_buffer_text(&text), "樽 Бочка");
    base_buffer_free(&text);
    platform_window_destroy(window);
}

static void wake_soon(void *window) {
    base_time_sleep(0.05);
    platform_window_wake(window);
}

TEST(a_wait_times_out_or_is_woken_by_another_thread) {
    Window *window = open_window();
    Event event;
    while (platform_window_next_event(window, 0.05, &event)) {
        assert_int_not_equal(event.kind, EVENT_WAKE);
    }
    for (int round = 0; round < 2; round++) {
        Thread *thread = base_thread_start(wake_soon, window);
        do {
            assert_true(platform_window_next_event(window, INFINITY, &event));
        } while (event.kind != EVENT_WAKE);
        base_thread_join(thread);
    }
    platform_window_destroy(window);
}

int main(int argc, char **argv) {
    if (argc < 2 || strcmp(argv[1], "--inside") != 0) {
        if (system("command -v xvfb-run >/dev/null && command -v xdotool >/dev/null") != 0) {
            return TEST_SKIPPED;
        }
        int status = system(base_arena_format(
            test_arena(), "xvfb-run -a -s '-screen 0 640x480x24 -noreset' '%s' --inside", argv[0]));
        return status != 0;
    }
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("GDK_SCALE");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_the_error_says_so),
        cmocka_unit_test(real_input_becomes_events),
        cmocka_unit_test(a_wait_times_out_or_is_woken_by_another_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
