#define _GNU_SOURCE
#include "editor/desktop.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/system.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/// In seconds. A first frame under sanitizers, on a busy machine, has to compile every shader.
#define PATIENCE 120.0
#define POLL 0.1

struct Desktop {
    pid_t server, compositor, program;
    Buffer window; ///< Its id, as xdotool prints it.
    Buffer output; ///< Of the last xdotool.
    Buffer screen;
};

/// With `output`, it reads what the process prints. A process never outlives the test.
static pid_t spawn(const char *const *arguments, int *output) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (output) {
            dup2(ends[1], STDOUT_FILENO);
        }
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(ends[1]);
    if (output) {
        *output = ends[0];
    } else {
        close(ends[0]);
    }
    return child;
}

/// Reads one line, without its end, and closes the file.
static const char *read_line(int file, Buffer *line) {
    line->size = 0;
    for (char letter; read(file, &letter, 1) == 1 && letter != '\n';) {
        base_buffer_append(line, &letter, 1);
    }
    close(file);
    return base_buffer_text(line);
}

static void stop(pid_t *process, int signal) {
    if (*process > 0) {
        kill(*process, signal);
        waitpid(*process, NULL, 0);
    }
    *process = 0;
}

/// Returns whether it succeeded, with the first line that it printed in `output`.
static bool run(const char *const *arguments, Buffer *output) {
    int file, status = 0;
    pid_t child = spawn(arguments, &file);
    waitpid(child, &status, 0);
    read_line(file, output);
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool desktop_is_available(void) {
    Buffer output = {0};
    bool found =
        run((const char *[]){"sh", "-c", "command -v Xvfb && command -v xdotool", NULL}, &output);
    base_buffer_free(&output);
    return found;
}

Desktop *desktop_create(void) {
    Desktop *desktop = BASE_NEW(MEMORY_GENERAL, Desktop);
    int file;
    // The server picks a free display and prints it once it is ready. It keeps its screen in a
    // file.
    desktop->server =
        spawn((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1024x640x24", "-fbdir",
                               test_path("."), "-nolisten", "tcp", "-noreset", "-nocursor", NULL},
              &file);
    const char *number = read_line(file, &desktop->output);
    assert_string_not_equal(number, "");
    setenv("DISPLAY", base_arena_format(test_arena(), ":%s", number), true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("ORRERY_VALIDATE", "1", true);
    // Nothing of the user's own desktop is to be involved.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XMODIFIERS");
    return desktop;
}

void desktop_destroy(Desktop *desktop) {
    stop(&desktop->program, SIGKILL);
    stop(&desktop->compositor, SIGKILL);
    stop(&desktop->server, SIGTERM);
    base_buffer_free(&desktop->window);
    base_buffer_free(&desktop->output);
    base_buffer_free(&desktop->screen);
    base_free(desktop);
}

/// The screen is an XWD file, whose header is big-endian words. The image lasts until the next
/// call.
static AssetImage read_screen(Desktop *desktop) {
    enum { HEADER_SIZE = 0, WIDTH = 4, HEIGHT = 5, COLOR_COUNT = 19, COLOR_SIZE = 12 };
    OrrError error;
    assert_ok(base_file_read(test_path("Xvfb_screen0"), &desktop->screen, &error), &error);
    uint32_t header[COLOR_COUNT + 1];
    memcpy(header, desktop->screen.data, sizeof header);
    size_t start = ntohl(header[HEADER_SIZE]) + COLOR_SIZE * ntohl(header[COLOR_COUNT]);
    AssetImage image = {ntohl(header[WIDTH]), ntohl(header[HEIGHT]),
                        (uint8_t *)desktop->screen.data + start};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        uint32_t pixel;
        memcpy(&pixel, image.pixels + 4 * i, sizeof pixel);
        pixel = htonl(pixel << 8 | 0xff);
        memcpy(image.pixels + 4 * i, &pixel, sizeof pixel);
    }
    return image;
}

/// Pauses between two looks at something that has been awaited since `start`.
static void keep_waiting(Desktop *desktop, double start, const char *what) {
    int status = 0;
    if (waitpid(desktop->program, &status, WNOHANG) != 0) {
        desktop->program = 0;
        fail_msg("the editor ended, with status %#x, before %s", (unsigned)status, what);
    }
    if (base_time_now() > start + PATIENCE) {
        const char *picture = TEST_BINARY_DIR "/window_failure.png";
        AssetImage screen = read_screen(desktop);
        asset_image_save_png(&screen, picture, NULL);
        fail_msg("gave up waiting for %s: see %s", what, picture);
    }
    base_time_sleep(POLL);
}

bool desktop_start_wayland(Desktop *desktop, DesktopWayland kind) {
    if (!run((const char *[]){"sh", "-c", "command -v weston", NULL}, &desktop->output)) {
        return false;
    }
    const char *name = kind == DESKTOP_NESTED ? "nested" : "headless";
    setenv("XDG_RUNTIME_DIR", test_path("."), true);
    desktop->compositor = spawn(
        (const char *[]){"weston", "--no-config", "--shell=kiosk-shell.so", "--use-pixman",
                         "--width=1024", "--height=640", "--log=/dev/null", "--socket", name,
                         kind == DESKTOP_NESTED ? "-Bx11-backend.so" : "-Bheadless-backend.so",
                         NULL},
        NULL);
    for (double start = base_time_now(); !base_file_info(test_path(name)).exists;) {
        assert_true(base_time_now() < start + PATIENCE);
        base_time_sleep(POLL);
    }
    setenv("WAYLAND_DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "wayland", true);
    setenv("LSAN_OPTIONS", "suppressions=" TEST_SOURCE_DIR "/tests/editor/wayland_leaks.txt", true);
    return true;
}

void desktop_launch(Desktop *desktop, const char *path) {
    desktop->program = spawn((const char *[]){TEST_BINARY_DIR "/bin/orrery", path, NULL}, NULL);
    if (desktop->compositor) {
        return;
    }
    const char *process = base_arena_format(test_arena(), "%d", desktop->program);
    const char *search[] = {"xdotool", "search",    "--all", "--onlyvisible", "--pid", process,
                            "--name",  " - Orrery", NULL};
    for (double start = base_time_now(); !run(search, &desktop->window);) {
        keep_waiting(desktop, start, "the window");
    }
    // There is no window manager to do this.
    desktop_do(desktop, "windowfocus --sync %s", base_buffer_text(&desktop->window));
}

void desktop_kill(Desktop *desktop) {
    stop(&desktop->program, SIGKILL);
}

int desktop_wait_for_exit(Desktop *desktop) {
    int status = 0;
    for (double start = base_time_now(); waitpid(desktop->program, &status, WNOHANG) == 0;) {
        assert_true(base_time_now() < start + PATIENCE);
        base_time_sleep(POLL);
    }
    desktop->program = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void desktop_do(Desktop *desktop, const char *format, ...) {
    char text[256];
    va_list list;
    va_start(list, format);
    vsnprintf(text, sizeof text, format, list);
    va_end(list);

    const char *arguments[sizeof text / 2 + 2] = {"xdotool"};
    char *rest = text;
    for (size_t count = 1; rest; count++) {
        arguments[count] = strsep(&rest, " ");
    }
    assert_true(run(arguments, &desktop->output));
}

void desktop_enter(Desktop *desktop, const char *text) {
    assert_true(run((const char *[]){"xdotool", "type", "--", text, NULL}, &desktop->output));
    desktop_do(desktop, "key Return");
}

void desktop_wait_for_title(Desktop *desktop, const char *title) {
    const char *ask[] = {"xdotool", "getwindowname", base_buffer_text(&desktop->window), NULL};
    for (double start = base_time_now();
         !run(ask, &desktop->output) || strcmp(base_buffer_text(&desktop->output), title) != 0;) {
        keep_waiting(desktop, start, title);
    }
}

void desktop_wait_for_change(Desktop *desktop, const char *path, const char *text) {
    for (double start = base_time_now(); strcmp(test_read(path), text) == 0;) {
        keep_waiting(desktop, start, "the file to change");
    }
}

static bool matches(const uint8_t *pixel, const DesktopPatch *patch) {
    for (int i = 0; i < 3; i++) {
        if (abs(pixel[i] - (int)(patch->color >> (24 - 8 * i) & 0xff)) > patch->tolerance) {
            return false;
        }
    }
    return true;
}

/// Returns how many pixels match.
static size_t find_patch(Desktop *desktop, const DesktopPatch *patch, UiPoint *center) {
    AssetImage screen = read_screen(desktop);
    UiRect whole = {0, 0, (float)screen.width, (float)screen.height};
    UiRect within = patch->within.width > 0 ? patch->within : whole;
    size_t count = 0, sum_x = 0, sum_y = 0;
    for (size_t y = 0; y < screen.height; y++) {
        for (size_t x = 0; x < screen.width; x++) {
            if (ui_rect_contains(within, (UiPoint){(float)x, (float)y}) &&
                matches(screen.pixels + 4 * (y * screen.width + x), patch)) {
                count++;
                sum_x += x;
                sum_y += y;
            }
        }
    }
    float total = (float)BASE_MAX(count, 1);
    *center = (UiPoint){roundf((float)sum_x / total), roundf((float)sum_y / total)};
    return count;
}

UiPoint desktop_wait_for_patch(Desktop *desktop, const char *what, DesktopPatch patch) {
    double start = base_time_now();
    // Two looks must agree, since one may catch a frame half way onto the screen.
    for (size_t previous = 0;;) {
        UiPoint center;
        size_t count = find_patch(desktop, &patch, &center);
        if (count >= patch.least && count == previous) {
            return center;
        }
        previous = count;
        keep_waiting(desktop, start, what);
    }
}
