/// Whole editor frames with the null GPU and the journal, while the mouse sculpts a terrain.
#include "bench.h"

#include "base/file.h"
#include "base/math.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/history.h"
#include "edit/terrain.h"
#include "editor/viewport/view.h"
#include "scene/library.h"

enum { FRAMES = 300, SAMPLES = 4097, BASELINE_SAMPLES = 513, RADIUS_KEYS = 6 };

typedef struct Session {
    Editor *editor;
    Viewport *view;
    double time;
} Session;

typedef struct Figures {
    double median, slowest, undo; ///< Seconds of processor time, on all threads.
    double step_bytes;
} Figures;

/// As the main loop does it: frames until none is stale, and then one painting.
static double show_frame(Session *session) {
    double start = base_time_cpu();
    session->time += 1.0 / 60;
    editor_frame(session->editor, &(UiFrame){1920, 1080, 1, session->time});
    while (ui_has_queued_events(editor_ui(session->editor))) {
        editor_frame(session->editor, &(UiFrame){1920, 1080, 1, session->time});
    }
    editor_paint(session->editor);
    return base_time_cpu() - start;
}

/// A wave across the view, which covers about 350 m of ground.
static void send(Session *session, EventKind kind, size_t frame) {
    UiRect rect = session->view->rect;
    float along = (float)frame / FRAMES;
    editor_push_event(session->editor,
                      &(Event){kind, .button = MOUSE_LEFT, .clicks = 1,
                               .x = rect.x + rect.width * (0.1f + 0.8f * along),
                               .y = rect.y + rect.height * (0.5f + 0.2f * sinf(12 * along))});
}

/// Leaves the terrain selected, and in the tool's hand a brush about 60 samples across.
static void open_terrain(Session *session, Bench *bench, uint32_t samples, const char *folder) {
    OrrError error;
    EditorDesc desc = {.null_gpu = true, .jobs = bench->jobs, .config_folder = folder};
    session->editor = editor_create(&desc, &error);
    if (!session->editor) {
        base_panic("%s", error.message);
    }
    do {
        show_frame(session);
    } while (editor_is_loading(session->editor));
    const LevelTerrainDesc terrain = {.samples = samples};
    EditCommand command = edit_terrain_create(&terrain, NULL);
    BASE_ASSERT(edit_execute(editor_document(session->editor), &command, &error));
    editor_invoke(session->editor, "tool-terrain");
    show_frame(session);
    session->view = editor_find_panel(session->editor, VIEWPORT_PANEL_NAME)->state;
    session->view->camera.pivot = GLMS_VEC3_ZERO;
    session->view->camera.pitch = 1.2f;
    session->view->camera.distance = 300;
    send(session, EVENT_MOUSE_MOVE, 0);
    for (size_t i = 0; i < RADIUS_KEYS; i++) {
        show_frame(session);
        editor_push_event(session->editor, &(Event){EVENT_KEY_DOWN, .key = ']'});
        editor_push_event(session->editor, &(Event){EVENT_KEY_UP, .key = ']'});
    }
    show_frame(session);
    base_time_sleep(2); // The journal is still writing the new terrain.
}

static Figures measure(Bench *bench, uint32_t samples, const char *folder) {
    Session session = {0};
    open_terrain(&session, bench, samples, folder);
    EditDocument *document = editor_document(session.editor);
    const OrrWorld *world = edit_document_world(document);
    const EditHistory *history = edit_document_history(document);
    uint64_t before = world_hash(world, scene_root(world));

    double times[FRAMES + 2];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        uint64_t version = world_version(world), draws = session.view->picture.draws;
        send(&session, frame ? EVENT_MOUSE_MOVE : EVENT_MOUSE_DOWN, frame);
        times[frame] = show_frame(&session);
        BASE_ASSERT(!frame ||
                    (world_version(world) > version && session.view->picture.draws > draws));
    }
    send(&session, EVENT_MOUSE_UP, FRAMES - 1);
    times[FRAMES] = show_frame(&session);
    times[FRAMES + 1] = show_frame(&session); // This one completes the step, and journals it.
    uint64_t after = world_hash(world, scene_root(world));
    BASE_ASSERT(after != before && edit_history_count(history) == 2);

    Figures figures = {.median = bench_median(times, ORR_COUNT(times))};
    figures.slowest = times[ORR_COUNT(times) - 1];
    figures.step_bytes = (double)edit_history_step(history, 1).bytes;
    edit_post(document, &(EditCommand){EDIT_UNDO});
    figures.undo = show_frame(&session);
    BASE_ASSERT(world_hash(world, scene_root(world)) == before);
    edit_post(document, &(EditCommand){EDIT_REDO});
    show_frame(&session);
    BASE_ASSERT(world_hash(world, scene_root(world)) == after);
    editor_destroy(session.editor);
    return figures;
}

void bench_terrain(Bench *bench) {
    Arena arena = {0};
    const char *folder = base_arena_format(&arena, "%s.terrain-settings", bench_city(10000));
    Figures small = measure(bench, BASELINE_SAMPLES, folder),
            large = measure(bench, SAMPLES, folder);
    const char *baseline = "513x513";
    bench_report(bench, &(BenchRow){"sculpt 4097x4097, median frame", BENCH_SECONDS, large.median,
                                    baseline, small.median, .most_value = 0.008});
    bench_report(bench, &(BenchRow){"sculpt 4097x4097, slowest frame", BENCH_SECONDS, large.slowest,
                                    baseline, small.slowest, .most_value = 0.008});
    bench_report(bench, &(BenchRow){"undo the stroke, exactly", BENCH_SECONDS, large.undo, baseline,
                                    small.undo});
    bench_report(bench, &(BenchRow){"its undo step", BENCH_BYTES, large.step_bytes, baseline,
                                    small.step_bytes});
    FolderListing listing = {0};
    base_folder_list(&arena, folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        base_file_remove(base_path_join(&arena, folder, listing.entries[i].name), NULL);
    }
    base_file_remove(folder, NULL);
    base_arena_free(&arena);
}
