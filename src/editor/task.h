/// Work that a frame shouldn't wait for. It gets a thread and not a job, since it may block for
/// long on a disk or a child process.
#pragma once

#include "base/system.h"
#include "editor/editor.h"

#include <stdatomic.h>

/// A zeroed task is idle. It must stay where it is while it is busy.
typedef struct EditorTask {
    bool busy;             ///< From its start until it is collected.
    atomic_bool cancelled; ///< For the work to look at.

    Editor *editor;
    void (*run)(void *user);
    void *user;
    Thread *thread;
    atomic_bool finished;
} EditorTask;

/// A frame follows its end. In an editor without threads, the work is done before this returns.
void editor_task_start(EditorTask *task, Editor *editor, void (*run)(void *user), void *user);
/// Returns true once, when the work has ended. What it wrote can then be read.
bool editor_task_collect(EditorTask *task);
/// Asks the work to end early, and waits for it. Returns whether the task was busy.
bool editor_task_cancel(EditorTask *task);
