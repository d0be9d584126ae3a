/// The editor and the player in real windows, while the window changes and the driver fails.
///
/// This program's vkQueuePresentKHR takes the place of the loader's. Each time that a frame is
/// shown it plays the next of the mishaps, and a program survives if it goes on to show another.
#define _GNU_SOURCE
#include "editor/desktop.h"

#include "base/system.h"
#include "editor/shell/shell.h"
#include "player/screen.h"
#include "runtime/runtime.h"
#include "support/test.h"

#include <dlfcn.h>
#include <vulkan/vulkan.h>

#define TITLE_PATTERN "Orrery"

typedef struct Mishap {
    const char *action; ///< For xdotool to do to the window.
    VkResult result;    ///< What presenting reports.
} Mishap;

static const Mishap mishaps[] = {
    {"windowsize --sync %1 330 200"},  {NULL, VK_ERROR_OUT_OF_DATE_KHR},
    {"windowsize --sync %1 1 1"},      {"windowsize --sync %1 96 64", VK_SUBOPTIMAL_KHR},
    {NULL, VK_ERROR_SURFACE_LOST_KHR}, {NULL, VK_ERROR_DEVICE_LOST},
};

static struct {
    Desktop *desktop;
    size_t presents;
    OrrGame *game; ///< To be told to quit after the last mishap.
} script;

static void act(const char *action) {
    desktop_do(script.desktop, "search --name " TITLE_PATTERN " %s", action);
}

VKAPI_ATTR VkResult VKAPI_CALL vkQueuePresentKHR(VkQueue queue,
                                                 const VkPresentInfoKHR *pPresentInfo) {
    PFN_vkQueuePresentKHR present;
    *(void **)&present = dlsym(RTLD_NEXT, "vkQueuePresentKHR");
    VkResult result = present(queue, pPresentInfo);
    size_t turn = script.presents++;
    if (turn >= ORR_COUNT(mishaps)) {
        if (script.game) {
            orr_game_quit(script.game);
        }
        return result;
    }
    if (mishaps[turn].action) {
        act(mishaps[turn].action);
    }
    return mishaps[turn].result ? mishaps[turn].result : result;
}

/// One turn of the editor's loop. It draws only if an event has come or a frame is due.
static void turn(Editor *editor) {
    bool wanted = base_time_now() >= editor->frame.time + ui_next_frame_delay(editor->ui);
    for (Event event; platform_window_next_event(editor->window, wanted ? 0 : 0.05, &event);) {
        editor_push_event(editor, &event);
        wanted = true;
    }
    UiFrame frame = {.time = base_time_now()};
    platform_window_size(editor->window, &frame.width, &frame.height);
    frame.width = frame.width ? frame.width : editor->frame.width;
    frame.height = frame.height ? frame.height : editor->frame.height;
    if (wanted) {
        editor_frame(editor, &frame);
        editor_paint(editor);
    }
}

#define TURN_UNTIL(editor, condition)                                                              \
    for (double start = base_time_now(); !(condition); turn(editor)) {                             \
        assert_true(base_time_now() < start + 120);                                                \
    }

static bool is_minimised(const Editor *editor) {
    uint32_t width, height;
    platform_window_size(editor->window, &width, &height);
    return !width;
}

TEST(the_editor_paints_again_by_itself_and_keeps_its_edits) {
    script.presents = 0;
    OrrError error;
    Editor *editor =
        editor_create(&(EditorDesc){.width = 320, .height = 320, .no_journal = true}, &error);
    assert_ok(editor, &error);
    ui_dock_close(editor_dock(editor), "Scene");
    ui_dock_close(editor_dock(editor), "Game");
    assert_ok(edit_execute(editor_document(editor), &(EditCommand){EDIT_CREATE}, &error), &error);
    TURN_UNTIL(editor, script.presents > ORR_COUNT(mishaps));
    assert_null(gpu_failure(editor_gpu(editor)));

    act("windowunmap --sync %1");
    TURN_UNTIL(editor, is_minimised(editor));
    size_t presents = script.presents;
    editor_notify(editor, NOTICE_INFO, "Something new to paint");
    turn(editor);
    assert_int_equal(script.presents, presents);
    act("windowmap --sync %1");
    TURN_UNTIL(editor, script.presents > presents);
    assert_string_equal(editor_title(editor), "Untitled* - Orrery");
    editor_destroy(editor);
}

static ScreenPace real_time(void *game) {
    (void)game;
    return (ScreenPace){.scale = 1};
}

static bool tick(void *game) {
    runtime_tick(game);
    return true;
}

TEST(the_player_goes_on_with_the_same_game) {
    script.presents = 0;
    OrrError error;
    script.game = runtime_create(&(RuntimeDesc){.headless = true}, &error);
    assert_ok(script.game, &error);
    Screen *screen = player_screen_open(TITLE_PATTERN, &error);
    assert_ok(screen, &error);
    ScreenHost host = {script.game, real_time, tick};
    assert_ok(player_screen_run(screen, script.game, &host, 60 * RUNTIME_TICK_RATE, &error),
              &error);
    assert_int_equal(script.presents, ORR_COUNT(mishaps) + 1);
    assert_true(orr_time_tick(script.game) > 1);
    player_screen_close(screen);
    runtime_destroy(script.game);
    script.game = NULL;
}

int main(void) {
    if (!desktop_is_available()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_paints_again_by_itself_and_keeps_its_edits),
        cmocka_unit_test(the_player_goes_on_with_the_same_game),
    };
    script.desktop = desktop_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    desktop_destroy(script.desktop);
    return failures;
}
