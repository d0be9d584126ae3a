#include "asset/names.h"
#include "base/log.h"
#include "base/path.h"
#include "editor/shell/shell.h"

static void note_progress(void *user, const char *stage, size_t done, size_t total) {
    Editor *editor = user;
    editor->build.stage = stage;
    editor->build.done = done;
    editor->build.total = total;
    shell_wake(editor);
}

/// It has threads of its own, so that the editor's work never queues behind it.
static void pack(void *user) {
    Editor *editor = user;
    GameBuild *build = &editor->build;
    Jobs *jobs = base_jobs_create(0);
    PackDesc desc = {build->root,   build->folder, jobs, &build->task.cancelled,
                     note_progress, editor};
    build->succeeded = pack_game(&desc, &build->result, &build->error);
    base_jobs_destroy(jobs);
}

static void start(Editor *editor) {
    note_progress(editor, "Opening the project", 0, 0);
    editor_task_start(&editor->build.task, editor, pack, editor);
    editor_request_redraw(editor);
}

static void cancel(Editor *editor) {
    editor->build.task.cancelled = true;
}

static void finish(Editor *editor) {
    GameBuild *build = &editor->build;
    const PackResult *result = &build->result;
    if (result->output.size) {
        base_log(LOG_INFO, "%s", base_buffer_text(&result->output));
    }
    if (build->succeeded) {
        editor_notify(editor, NOTICE_SUCCESS, "Built %s: %s, %.0f MB in all",
                      asset_project_short_path(editor_project(editor), result->program),
                      shell_count_text(editor->ui, result->asset_count, " asset", " assets"),
                      (double)result->total_size / 1e6);
    } else if (build->task.cancelled) {
        editor_notify(editor, NOTICE_INFO, "The build was cancelled");
    } else {
        shell_alert(editor, "The Game Wasn't Built", build->error.message);
    }
    pack_result_free(&build->result);
}

void shell_build_update(Editor *editor) {
    GameBuild *build = &editor->build;
    if (build->awaits_save && !editor->files.save.pending) {
        build->awaits_save = false;
        if (!edit_document_modified(editor->document)) {
            start(editor);
        }
    }
    if (editor_task_collect(&build->task)) {
        finish(editor);
    }
    if (build->task.busy && !editor->progress.text) {
        editor_report_progress(editor, build->stage, BASE_MIN(build->done, build->total),
                               build->total);
        editor->progress.cancel = cancel;
    }
}

void shell_build_destroy(GameBuild *build) {
    editor_task_cancel(&build->task);
    pack_result_free(&build->result);
}

static bool answer_unsaved(Editor *editor, const Answer *answer) {
    if (answer->button == 0) {
        editor->build.awaits_save = true;
        shell_save(editor, NULL, false);
    } else if (answer->button == 1) {
        start(editor);
    }
    return true;
}

static void start_once_saved(Editor *editor) {
    if (edit_document_modified(editor->document) && edit_document_path(editor->document)) {
        shell_ask(editor,
                  &(Question){"Unsaved Changes",
                              {"Save and Build", "Build Without", "Cancel"},
                              answer_unsaved},
                  "The game is built from its files. Save the changes to %s first?",
                  shell_document_name(editor));
    } else {
        start(editor);
    }
}

static bool answer_trust(Editor *editor, const Answer *answer) {
    if (answer->button == 1) {
        play_code_trust(editor);
        start_once_saved(editor);
    }
    return true;
}

static bool can_build(const ScriptCall *call) {
    const Editor *editor = call->row->user;
    return asset_project_root(editor_project(editor)) && !editor->build.task.busy;
}

static bool run_build(const ScriptCall *call) {
    Editor *editor = call->row->user;
    GameBuild *build = &editor->build;
    if (!can_build(call)) {
        return orr_fail(call->error,
                        build->task.busy ? "a build is running" : "no project is open");
    }
    Arena *arena = ui_arena(editor->ui);
    build->root = asset_project_root(editor_project(editor));
    const char *folder = call->argument_count
                             ? call->arguments[0]
                             : base_path_join(arena, "build", base_path_name(build->root));
    build->folder = asset_path_keep(base_path_join(arena, build->root, folder));
    if (play_code_needs_trust(&editor->play.code)) {
        play_code_ask_for_trust(editor, "Trust and Build", answer_trust);
    } else {
        start_once_saved(editor);
    }
    return true;
}

static const ScriptRow rows[] = {
    {"build-game", "Build", "File", 400, "package-variant-closed", "Ctrl+Shift+B", "[FOLDER]",
     "Make a folder under build/ that runs the game on its own", run_build, .enabled = can_build},
};

void shell_add_build_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}
