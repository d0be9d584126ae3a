#include "render/reload.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"
#include "render/stage.h"

#include <string.h>

/// What the reloader's thread has done: woken the program, or logged an error.
typedef struct News {
    Mutex mutex;
    Condition arrived;
    bool is_fresh;
    Buffer errors;
} News;

static void tell(void *user) {
    News *news = user;
    base_mutex_lock(&news->mutex);
    news->is_fresh = true;
    base_condition_wake_all(&news->arrived);
    base_mutex_unlock(&news->mutex);
}

static void note_error(void *user, LogLevel level, const char *message) {
    if (level == LOG_ERROR) {
        base_buffer_append_text(&((News *)user)->errors, message);
        tell(user);
    }
}

static void copy_sources(const char *folder) {
    FolderListing listing;
    const char *from = base_path_join(test_arena(), TEST_SOURCE_DIR "/src", folder);
    assert_true(base_folder_list(test_arena(), from, &listing, NULL));
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (base_path_has_any_extension(name, ".glsl .h .frag .vert")) {
            test_write(base_path_join(test_arena(), folder, name),
                       test_read(base_path_join(test_arena(), from, name)));
        }
    }
}

/// Has the forward shader end by setting its result to that, and waits to hear what came of it.
static void paint_over(News *news, const char *color) {
    const char *text = test_read(TEST_SOURCE_DIR "/src/render/passes/forward.frag");
    test_write("render/passes/forward.frag",
               base_arena_format(test_arena(), "%.*s result = %s; }\n",
                                 (int)(strrchr(text, '}') - text), text, color));
    base_mutex_lock(&news->mutex);
    while (!news->is_fresh) {
        base_condition_wait(&news->arrived, &news->mutex);
    }
    news->is_fresh = false;
    base_mutex_unlock(&news->mutex);
}

STAGE_TEST(a_saved_shader_takes_effect_and_a_broken_one_is_only_logged) {
    copy_sources("render");
    copy_sources("render/passes");
    News news = {0};
    base_log_add_sink(note_error, &news);
    RenderReloader *reloader =
        render_reloader_create(&(RenderReloaderDesc){test_path(""), tell, &news});
    stage_square(stage, stage_paint(stage, RED), 0, 0, 0);
    stage_draw(stage);
    assert_color(stage, 0, 0, RED);

    const char *const colors[] = {"vec4(0, 1, 0, 1)", "chartreuse", "vec4(0, 0, 1, 1)"};
    const uint32_t expected[] = {GREEN, GREEN, BLUE};
    for (size_t i = 0; i < ORR_COUNT(colors); i++) {
        paint_over(&news, colors[i]);
        assert_int_equal(render_reloader_update(reloader, stage->device), i != 1);
        assert_int_equal(stage_draw(stage), i != 1);
        assert_color(stage, 0, 0, expected[i]);
    }
    render_reloader_destroy(reloader);
    base_log_remove_sink(note_error, &news);
    assert_contains(base_buffer_text(&news.errors), "'chartreuse' : undeclared identifier");
    base_buffer_free(&news.errors);
}

STAGE_TEST(without_sources_there_is_no_reloader) {
    RenderReloader *reloader = render_reloader_create(&(RenderReloaderDesc){test_path("absent")});
    assert_null(reloader);
    assert_false(render_reloader_update(reloader, stage->device));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_saved_shader_takes_effect_and_a_broken_one_is_only_logged),
        stage_test(without_sources_there_is_no_reloader),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
