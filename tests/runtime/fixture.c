#include "fixture.h"

#include "base/log.h"
#include "scene/library.h"

static Buffer heard;

OrrGame *fixture_start(RuntimeDesc desc) {
    OrrError error;
    desc.headless = true;
    desc.save_folder = test_path("saves");
    OrrGame *game = runtime_create(&desc, &error);
    assert_ok(game, &error);
    return game;
}

void fixture_run(OrrGame *game, unsigned ticks) {
    while (ticks--) {
        runtime_tick(game);
    }
}

uint64_t fixture_hash(OrrGame *game) {
    return world_hash(orr_game_world(game), scene_root(orr_game_world(game)));
}

static const char *keep(Buffer *text) {
    const char *kept = base_arena_format(test_arena(), "%s", base_buffer_text(text));
    base_buffer_free(text);
    return kept;
}

const char *fixture_execute(OrrGame *game, const char *text) {
    Buffer output = {0};
    OrrError error;
    if (!runtime_execute(game, text, &output, &error)) {
        base_buffer_append_text(&output, error.message);
    }
    return keep(&output);
}

static void hear(void *text, LogLevel level, const char *message) {
    (void)level;
    base_buffer_format(text, "%s\n", message);
}

void fixture_listen(void) {
    base_log_set_echo_level(LOG_ERROR + 1);
    base_log_add_sink(hear, &heard);
}

const char *fixture_heard(void) {
    base_log_remove_sink(hear, &heard);
    base_log_set_echo_level(LOG_WARNING);
    return keep(&heard);
}
