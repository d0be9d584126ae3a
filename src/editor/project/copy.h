/// Copies files and folders into a project, on another thread. Nothing is ever replaced.
#pragma once

#include "asset/project.h"
#include "editor/task.h"

typedef struct ProjectCopy {
    const char *from; ///< Interned, as the others are.
    const char *folder;
    const char *made; ///< NULL until it is there.
} ProjectCopy;

typedef BASE_ARRAY(ProjectCopy) ProjectCopyArray;

/// Set `project`, and zero the rest.
typedef struct ProjectCopier {
    AssetProject *project;
    ProjectCopyArray waiting;
    ProjectCopyArray batch; ///< The task's, until it is collected.
    EditorTask task;
    atomic_size_t done, total; ///< Files.
} ProjectCopier;

void project_copier_add(ProjectCopier *copier, const char *path, const char *folder);
/// Every frame. When a batch has ended, returns the paths that it made, which last for the frame.
/// Failures are logged.
AssetPaths project_copier_update(ProjectCopier *copier, Editor *editor);
/// Stops after the file that is being copied.
void project_copier_free(ProjectCopier *copier);
