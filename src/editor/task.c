#include "editor/task.h"

#include "editor/shell/shell.h"

static void run_task(void *user) {
    EditorTask *task = user;
    task->run(task->user);
    atomic_store(&task->finished, true);
    shell_wake(task->editor);
}

void editor_task_start(EditorTask *task, Editor *editor, void (*run)(void *user), void *user) {
    BASE_ASSERT(!task->busy);
    *task = (EditorTask){.busy = true, .editor = editor, .run = run, .user = user};
    editor->busy_tasks++;
    if (editor->jobs) {
        task->thread = base_thread_start(run_task, task);
    } else {
        run_task(task);
        editor_request_redraw(editor);
    }
}

static void finish(EditorTask *task) {
    if (task->thread) {
        base_thread_join(task->thread);
    }
    task->busy = false;
    task->editor->busy_tasks--;
}

bool editor_task_collect(EditorTask *task) {
    if (!task->busy || !atomic_load(&task->finished)) {
        return false;
    }
    finish(task);
    return true;
}

bool editor_task_cancel(EditorTask *task) {
    if (!task->busy) {
        return false;
    }
    atomic_store(&task->cancelled, true);
    finish(task);
    return true;
}

bool editor_is_working(const Editor *editor) {
    return editor->busy_tasks > 0;
}
