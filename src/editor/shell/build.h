/// File > Build: packing the game on another thread. It reads only what is on disk, so editing goes
/// on meanwhile, in this project or another.
#pragma once

#include "editor/task.h"
#include "pack/pack.h"

typedef struct GameBuild {
    const char *root, *folder; ///< Interned.
    bool awaits_save;

    EditorTask task;
    _Atomic(const char *) stage;
    atomic_size_t done, total;
    bool succeeded;
    PackResult result;
    OrrError error;
} GameBuild;

void shell_add_build_commands(Editor *editor);
void shell_build_update(Editor *editor);
/// Cancels one that is running.
void shell_build_destroy(GameBuild *build);
