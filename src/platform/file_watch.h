/// Tells in which folders something has changed, once the change has settled.
#pragma once

#include "base/array.h"

typedef struct FileWatch FileWatch;

typedef enum FileWatchResult {
    FILE_WATCH_CHANGED,
    FILE_WATCH_LOST, ///< Changes may have been missed, so look at everything.
    FILE_WATCH_TIMED_OUT,
    FILE_WATCH_STOPPED,
} FileWatchResult;

/// Changes to names that `ignores` accepts go unreported. If the system can't watch, or can't
/// watch enough, that is logged and FILE_WATCH_LOST comes every few seconds.
FileWatch *platform_watch_create(bool (*ignores)(const char *name));
/// Accepts NULL.
void platform_watch_destroy(FileWatch *watch);

/// Watches a folder, but not those inside it. Add it again after it moves. Safe on any thread.
void platform_watch_add(FileWatch *watch, const char *folder);
/// Ends this wait and all later ones. Safe on any thread.
void platform_watch_stop(FileWatch *watch);

/// Waits up to `timeout` seconds, which may be INFINITY. `folders` becomes the OrrNames of the
/// paths of those that changed.
FileWatchResult platform_watch_wait(FileWatch *watch, double timeout, IndexArray *folders);
/// Whether a program was still writing the file when the last wait ended. Its folder is reported
/// again when that is over. For the thread that waits.
bool platform_watch_is_writing(const FileWatch *watch, const char *path);
