/// Whole editor frames with the null GPU, driven by the events that a mouse would send.
#include "bench.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/history.h"
#include "edit/path.h"
#include "editor/viewport/view.h"
#include "scene/transform.h"

#include <string.h>

enum { FRAMES = 400, HEAVY_FRAMES = 5, BASELINE_NODES = 10000, IDLE_SECONDS = 60 };
#define FRAME_TIME (1.0 / 60)

typedef struct Session {
    Editor *editor;
    Viewport *view;
    OrrWorld *world;
    OrrEntity building;
    double time;
    UiPoint pointer;
} Session;

typedef struct Figures {
    double median, slow; ///< Seconds of processor time. One frame in a hundred is slower.
    double all_selected, all_dragged; ///< The median frame, with every node selected.
    size_t idle_frames;
} Figures;

static void run_frame(Session *session) {
    editor_frame(session->editor, &(UiFrame){1920, 1080, 1, session->time});
}

/// As the main loop does it: frames until none is stale, and then one painting.
static void show_frame(Session *session) {
    session->time += FRAME_TIME;
    do {
        run_frame(session);
    } while (ui_has_queued_events(editor_ui(session->editor)) ||
             edit_queue_counts(editor_document(session->editor)).waiting);
    editor_paint(session->editor);
}

/// Lets time pass, and returns how many frames came due.
static size_t rest(Session *session, double seconds) {
    size_t frames = 0;
    for (double end = session->time + seconds;; frames++) {
        double due = session->time + ui_next_frame_delay(editor_ui(session->editor));
        if (due >= end) {
            return frames;
        }
        session->time = due;
        show_frame(session);
    }
}

static void send(Session *session, EventKind kind, UiPoint to) {
    Event event = {kind, .button = MOUSE_LEFT, .clicks = 1, .x = to.x, .y = to.y};
    event.delta_x = to.x - session->pointer.x;
    event.delta_y = to.y - session->pointer.y;
    session->pointer = to;
    editor_push_event(session->editor, &event);
}

static void find_grip(void *user, const UiReport *report) {
    if (strcmp(report->label, "X") == 0 && strstr(report->scope, "Gizmo")) {
        *(UiPoint *)user = ui_rect_center(report->rect);
    }
}

/// Opens the city, with a building selected and framed.
static void open_city(Session *session, Bench *bench, size_t nodes, const char *config_folder) {
    OrrError error;
    EditorDesc desc = {.path = bench_city(nodes),
                       .null_gpu = true,
                       .jobs = bench->jobs,
                       .config_folder = config_folder};
    session->editor = editor_create(&desc, &error);
    if (!session->editor) {
        base_panic("%s", error.message);
    }
    while (editor_is_loading(session->editor)) {
        base_time_sleep(FRAME_TIME);
        show_frame(session);
    }
    EditDocument *document = editor_document(session->editor);
    session->world = edit_document_world(document);
    session->view = editor_find_panel(session->editor, VIEWPORT_PANEL_NAME)->state;
    session->building = edit_path_find(session->world, "/block_55/building_55_55", NULL);
    BASE_ASSERT(session->building.index);

    edit_selection_set(edit_document_selection(document), session->building);
    editor_invoke(session->editor, "frame-selection");
    show_frame(session);
    rest(session, 1);
}

/// Presses the button on the gizmo's X arm, and returns where that is.
static UiPoint take_arm(Session *session) {
    UiPoint grip = {0};
    ui_set_observer(editor_ui(session->editor), find_grip, &grip);
    show_frame(session);
    ui_set_observer(editor_ui(session->editor), NULL, NULL);
    BASE_ASSERT(grip.x > 0);
    send(session, EVENT_MOUSE_MOVE, grip);
    send(session, EVENT_MOUSE_DOWN, grip);
    show_frame(session);
    return grip;
}

static float building_x(const Session *session) {
    return scene_world_matrix(session->world, session->building).raw[3][0];
}

/// Orbits and drags for `count` frames, which must make one undo step.
static void measure_drag(Session *session, double *samples, size_t count) {
    const EditHistory *history = edit_document_history(editor_document(session->editor));
    size_t steps = edit_history_count(history);
    UiPoint grip = take_arm(session);
    for (size_t frame = 0; frame < count; frame++) {
        float x = building_x(session);
        uint64_t draws = session->view->picture.draws;
        double start = base_time_cpu();
        // One mouse can't do both at once, so the camera is turned directly.
        viewport_orbit(session->view, (UiPoint){0.25f, 0});
        send(session, EVENT_MOUSE_MOVE, (UiPoint){grip.x + 10 + (float)frame, grip.y});
        show_frame(session);
        samples[frame] = base_time_cpu() - start;
        BASE_ASSERT(building_x(session) > x && session->view->picture.draws > draws);
    }
    send(session, EVENT_MOUSE_UP, session->pointer);
    show_frame(session);
    BASE_ASSERT(edit_history_count(history) == steps + 1);
}

static void measure_everything_selected(Session *session, Figures *figures) {
    EditSelection *selection = edit_document_selection(editor_document(session->editor));
    editor_invoke(session->editor, "frame-selection");
    editor_invoke(session->editor, "select-all");
    show_frame(session);
    edit_selection_change(selection, EDIT_SELECT_ADD, &session->building, 1);
    show_frame(session);
    rest(session, 1);
    BASE_ASSERT(edit_selection_count(selection) >= BASELINE_NODES);

    double samples[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        double start = base_time_cpu();
        viewport_orbit(session->view, (UiPoint){-0.25f, 0});
        show_frame(session);
        samples[frame] = base_time_cpu() - start;
    }
    figures->all_selected = bench_median(samples, FRAMES);
    measure_drag(session, samples, HEAVY_FRAMES);
    figures->all_dragged = bench_median(samples, HEAVY_FRAMES);
}

/// The editor starts from its defaults, and leaves the user's own settings alone.
static void clear_folder(Arena *arena, const char *folder) {
    FolderListing listing = {0};
    base_folder_list(arena, folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        base_file_remove(base_path_join(arena, folder, listing.entries[i].name), NULL);
    }
    base_file_remove(folder, NULL);
}

static Figures measure(Bench *bench, size_t nodes) {
    Arena arena = {0};
    const char *folder = base_arena_format(&arena, "%s.settings", bench_city(nodes));
    Session session = {0};
    Figures figures;
    open_city(&session, bench, nodes, folder);
    BASE_ASSERT(render_stats(editor_renderer(session.editor)).instances == nodes / 100 * 99);
    double samples[FRAMES];
    measure_drag(&session, samples, FRAMES);
    figures.median = bench_median(samples, FRAMES);
    figures.slow = samples[FRAMES * 99 / 100];
    measure_everything_selected(&session, &figures);

    rest(&session, 10); // Tooltips and notices run their course.
    uint64_t draws = session.view->picture.draws;
    figures.idle_frames = rest(&session, IDLE_SECONDS);
    BASE_ASSERT(session.view->picture.draws == draws);

    editor_destroy(session.editor);
    clear_folder(&arena, folder);
    base_arena_free(&arena);
    return figures;
}

void bench_frame(Bench *bench) {
    Figures small = measure(bench, BASELINE_NODES), large = measure(bench, bench->nodes);
    const char *baseline = "10,000 nodes";
    bench_report(bench, &(BenchRow){"orbit and drag, median frame", BENCH_SECONDS, large.median,
                                    baseline, small.median, .most_value = 0.002});
    bench_report(bench, &(BenchRow){"orbit and drag, 99th percentile", BENCH_SECONDS, large.slow,
                                    baseline, small.slow, .most_value = 0.002});
    bench_report(bench,
                 &(BenchRow){"orbit with every node selected", BENCH_SECONDS, large.all_selected,
                             baseline, small.all_selected, .most_value = 0.002});
    bench_report(bench, &(BenchRow){"orbit and drag every node", BENCH_SECONDS, large.all_dragged,
                                    baseline, small.all_dragged, .most_value = 1});
    bench_report(bench,
                 &(BenchRow){"frames in an idle minute", BENCH_COUNT, (double)large.idle_frames});
    BASE_ASSERT(small.idle_frames == 0 && large.idle_frames == 0);
}
