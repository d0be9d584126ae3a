#include "player/console.h"

#include "base/path.h"
#include "hud/console.h"
#include "platform/window.h"
#include "runtime/console.h"

typedef struct PlayerConsole {
    Remote *remote;
    Window *window; ///< Of the latest event.
    HudConsole *panel;
} PlayerConsole;

static bool run(void *user, const char *line, Buffer *output, OrrError *error) {
    return player_remote_execute(((PlayerConsole *)user)->remote, line, output, error);
}

static void complete(void *user, const char *line, ScriptCompletions *completions) {
    runtime_complete(((PlayerConsole *)user)->remote->game, line, completions);
}

static void paste(void *user, Buffer *text) {
    platform_window_get_clipboard(((PlayerConsole *)user)->window, text);
}

static bool takes(void *user, Window *window, const Event *event) {
    PlayerConsole *console = user;
    console->window = window;
    return hud_console_take(console->panel, event);
}

static const HudQuads *draw(void *user, Window *window) {
    PlayerConsole *console = user;
    uint32_t width, height;
    platform_window_size(window, &width, &height);
    HudConsoleView view = {hud_text(runtime_hud(console->remote->game)), (float)width,
                           (float)height, platform_window_scale(window), base_time_now()};
    return hud_console_draw(console->panel, &view);
}

ScreenOverlay player_console_open(Remote *remote) {
    PlayerConsole *console = BASE_NEW(MEMORY_GENERAL, PlayerConsole);
    Arena arena = {0};
    const char *history =
        base_path_join(&arena, base_path_user(&arena, USER_STATE), "game-console");
    console->remote = remote;
    console->panel = hud_console_create(&(HudConsoleDesc){console, run, complete, paste, history});
    base_arena_free(&arena);
    return (ScreenOverlay){console, takes, draw};
}

void player_console_close(const ScreenOverlay *overlay) {
    PlayerConsole *console = overlay->user;
    hud_console_destroy(console->panel);
    base_free(console);
}
