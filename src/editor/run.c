/// The main loop, which sleeps until an event comes or a frame is due.

#include "base/print.h"
#include "base/shortage.h"
#include "base/system.h"
#include "editor/shell/shell.h"

#include <math.h>

// In seconds.
static const double chore_interval = 1;
static const double loading_frame_time = 1.0 / 20; ///< Leaves the cores to the loader.
static const double software_loading_frame_time = 0.25;
static const double least_frame_time = 1.0 / 240; ///< For drivers that don't wait for a screen.
static const double longest_unpainted = 0.1;

typedef struct Loop {
    Editor *editor;
    double next_chores;
} Loop;

/// What needs doing now and then, with no frame. Returns whether one is needed after all.
static bool do_chores(Loop *loop) {
    if (base_time_now() < loop->next_chores) {
        return false;
    }
    if (!ui_mouse(loop->editor->ui)->down[MOUSE_LEFT]) {
        shell_preferences_save(loop->editor);
        shell_workspaces_save(loop->editor);
    }
    loop->next_chores = base_time_now() + chore_interval;
    return shell_check_disk(loop->editor);
}

/// Waits until `deadline` for an event, and takes all that are there. Returns whether any was.
static bool take_events(Editor *editor, double deadline) {
    bool any = false;
    Event event;
    while (platform_window_next_event(editor->window, any ? 0 : fmax(deadline - base_time_now(), 0),
                                      &event)) {
        editor_push_event(editor, &event);
        any = true;
    }
    return any;
}

double editor_next_frame_time(const Editor *editor) {
    double least = least_frame_time;
    if (editor_is_loading(editor)) {
        least = gpu_info(editor->gpu)->software ? software_loading_frame_time : loading_frame_time;
    }
    return editor->frame.time + fmax(ui_next_frame_delay(editor->ui), least);
}

static void wait_for_frame(Loop *loop) {
    Editor *editor = loop->editor;
    double due = editor_next_frame_time(editor);
    bool wanted = false;
    while (!wanted) {
        wanted = do_chores(loop) || take_events(editor, fmin(due, loop->next_chores)) ||
                 base_time_now() >= due;
    }
}

static void run_frame(Editor *editor) {
    UiFrame frame = {.scale = platform_window_scale(editor->window), .time = base_time_now()};
    platform_window_size(editor->window, &frame.width, &frame.height);
    if (!frame.width || !frame.height) {
        // Minimised. The layout mustn't shrink, and a request to close still needs its frame.
        frame.width = BASE_MAX(editor->frame.width, 1);
        frame.height = BASE_MAX(editor->frame.height, 1);
    }
    if (!editor_is_loading(editor)) {
        base_shortage_blame(edit_document_path(editor->document));
    }
    editor_frame(editor, &frame);
}

/// A frame that is about to be replaced isn't worth painting.
static bool is_stale(const Editor *editor) {
    return ui_has_queued_events(editor->ui) || edit_queue_counts(editor->document).waiting;
}

static void run_loop(Editor *editor) {
    Loop loop = {.editor = editor};
    while (!editor->quit) {
        double start = base_time_now();
        do {
            run_frame(editor);
        } while (!editor->quit && is_stale(editor) && base_time_now() < start + longest_unpainted);
        if (!editor->quit) {
            editor_paint(editor);
            wait_for_frame(&loop);
        }
    }
}

static void explain_shortage(const char *message) {
    const char *text =
        base_arena_format(&(Arena){0},
                          "%s\nOrrery has to close. If you had unsaved work, open that scene "
                          "again to recover it.",
                          message);
    base_print_message(stderr, "error: %s", text);
    platform_alert("Orrery Is Out of Memory", text);
}

bool editor_run(const EditorDesc *desc, OrrError *error) {
    BASE_ASSERT(!desc->headless && !desc->null_gpu);
    if (!platform_has_display()) {
        return orr_fail(error, "there is no display for the editor's window. These need none: "
                               "orrery info, convert, render and edit. See orrery --help.");
    }
    base_shortage_prepare(explain_shortage);
    Editor *editor = editor_create(desc, error);
    if (!editor) {
        return false;
    }
    run_loop(editor);
    editor_destroy(editor);
    return true;
}
