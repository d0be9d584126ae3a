#include "driver.h"

#include "base/path.h"
#include "base/system.h"
#include "edit/recovery.h"

#include <string.h>

enum { MOST_FRAMES = 1000 };

void bench_frame_once(Driver *driver) {
    driver->clock += 1.0 / 60;
    editor_frame(driver->editor, &(UiFrame){.width = 1920, .height = 1080, .time = driver->clock});
    editor_paint(driver->editor);
}

double bench_settle(Driver *driver) {
    double start = base_time_cpu();
    int frames = 0;
    do {
        BASE_ASSERT(frames++ < MOST_FRAMES);
        bench_frame_once(driver);
    } while (ui_next_frame_delay(editor_ui(driver->editor)) <= 0 ||
             edit_queue_counts(driver->document).waiting);
    BASE_ASSERT(edit_queue_counts(driver->document).failed == 0);
    return base_time_cpu() - start;
}

double bench_post(Driver *driver, EditCommand command) {
    double start = base_time_cpu();
    BASE_ASSERT(edit_post(driver->document, &command));
    bench_settle(driver);
    return base_time_cpu() - start;
}

double bench_select(Driver *driver, OrrEntity entity) {
    return bench_post(driver, (EditCommand){EDIT_SELECT, .targets = &entity, .target_count = 1});
}

double bench_invoke(Driver *driver, const char *row) {
    double start = base_time_cpu();
    editor_invoke(driver->editor, row);
    bench_settle(driver);
    return base_time_cpu() - start;
}

double bench_press(Driver *driver, Chord chord) {
    Event event = {EVENT_KEY_DOWN, .modifiers = chord & MOD_ALL, .key = chord & ~MOD_ALL};
    editor_push_event(driver->editor, &event);
    editor_push_event(driver->editor, &(Event){EVENT_KEY_UP, .key = event.key});
    return bench_settle(driver);
}

static void push_mouse(Driver *driver, EventKind kind, UiPoint at) {
    editor_push_event(driver->editor, &(Event){kind, .x = at.x, .y = at.y, .clicks = 1});
}

double bench_drag(Driver *driver, UiPoint from, UiPoint to) {
    push_mouse(driver, EVENT_MOUSE_MOVE, from);
    push_mouse(driver, EVENT_MOUSE_DOWN, from);
    push_mouse(driver, EVENT_MOUSE_MOVE, to);
    push_mouse(driver, EVENT_MOUSE_UP, to);
    return bench_settle(driver);
}

double bench_click(Driver *driver, UiPoint at) {
    return bench_drag(driver, at, at);
}

typedef struct Lookup {
    const char *scope, *label;
    UiRect rect;
} Lookup;

static void look_up(void *user, const UiReport *report) {
    Lookup *lookup = user;
    if (strstr(report->scope, lookup->scope) && strcmp(report->label, lookup->label) == 0) {
        lookup->rect = report->rect;
    }
}

UiRect bench_find_widget(Driver *driver, const char *scope, const char *label) {
    Lookup lookup = {scope, label};
    ui_set_observer(editor_ui(driver->editor), look_up, &lookup);
    bench_frame_once(driver);
    ui_set_observer(editor_ui(driver->editor), NULL, NULL);
    return lookup.rect;
}

/// A run that was interrupted leaves journals, which the editor would stop to ask about.
static void discard_journals(const char *path) {
    Arena arena = {0};
    EditRecovery *found = NULL;
    for (size_t i = edit_recovery_find(&arena, path, &found); i-- > 0;) {
        BASE_ASSERT(edit_recovery_discard(&found[i], NULL));
    }
    base_arena_free(&arena);
}

/// The editor starts from its defaults, and leaves the user's own settings alone.
static const char *empty_config_folder(Arena *arena) {
    const char *folder = base_arena_format(arena, "%s.driven", base_path_executable(arena));
    FolderListing listing = {0};
    base_folder_list(arena, folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        base_file_remove(base_path_join(arena, folder, listing.entries[i].name), NULL);
    }
    return folder;
}

Driver bench_driver_open(const Bench *bench, const char *path, bool null_gpu) {
    Arena arena = {0};
    OrrError error;
    discard_journals(path);
    EditorDesc desc = {.path = path,
                       .headless = true,
                       .null_gpu = null_gpu,
                       .jobs = bench->jobs,
                       .config_folder = empty_config_folder(&arena)};
    Driver driver = {editor_create(&desc, &error)};
    base_arena_free(&arena);
    if (!driver.editor) {
        base_panic("%s", error.message);
    }
    base_cvar_set(editor_preferences(driver.editor), "viewport.glide", false);
    base_cvar_set(editor_preferences(driver.editor), "viewport.effects_time", 0);
    bench_frame_once(&driver);
    while (editor_is_loading(driver.editor) ||
           render_loading_count(editor_renderer(driver.editor))) {
        double pause = render_is_uploading(editor_renderer(driver.editor)) ? 0 : 0.02;
        base_time_sleep(pause);
        driver.clock += pause;
        bench_frame_once(&driver);
    }
    driver.document = editor_document(driver.editor);
    driver.world = edit_document_world(driver.document);
    driver.selection = edit_document_selection(driver.document);
    bench_settle(&driver);
    return driver;
}

void bench_driver_close(Driver *driver) {
    editor_destroy(driver->editor);
}
