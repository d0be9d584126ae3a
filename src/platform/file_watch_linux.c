#define _GNU_SOURCE
#include "platform/file_watch.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/map.h"
#include "base/system.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

// In seconds.
static const double quiet_time = 0.025;  ///< With no event, which ends a burst.
static const double longest_burst = 0.2; ///< So that a busy folder can't hold up the rest.
static const double longest_pause = 2; ///< After which a file that is still open counts as written.
static const double polling_interval = 2;

static const uint32_t wanted_events = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB |
                                      IN_DELETE | IN_MOVE | IN_ONLYDIR | IN_EXCL_UNLINK;

/// A file that has been written to and not yet closed.
typedef struct OpenFile {
    uint64_t path_hash;
    OrrName folder;
    double last_write;
} OpenFile;

struct FileWatch {
    int inotify, interrupt;
    bool (*ignores)(const char *name);
    atomic_bool stopped, polls;
    Mutex mutex; ///< Guards `folders`.
    Map folders; ///< From a watch descriptor to the name of its path.

    BASE_ARRAY(OpenFile) open_files;
    Map changed; ///< The names of the folders in this burst.
    bool lost;
    double first_event, last_event, last_poll;
    Buffer path;
};

static void fall_back_on_polling(FileWatch *watch, const char *what) {
    const char *cause =
        errno == ENOSPC ? "fs.inotify.max_user_watches is too low" : strerror(errno);
    if (!atomic_exchange(&watch->polls, true)) {
        base_log(LOG_WARNING, "can't watch %s: %s. Changes will take a few seconds to show.", what,
                 cause);
        eventfd_write(watch->interrupt, 1); // A wait without end must learn of it.
    }
}

FileWatch *platform_watch_create(bool (*ignores)(const char *name)) {
    FileWatch *watch = BASE_NEW(MEMORY_FILES, FileWatch);
    watch->ignores = ignores;
    watch->last_poll = base_time_now();
    watch->interrupt = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    watch->inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch->inotify < 0 || watch->interrupt < 0) {
        fall_back_on_polling(watch, "files");
    }
    return watch;
}

void platform_watch_destroy(FileWatch *watch) {
    if (!watch) {
        return;
    }
    close(watch->inotify);
    close(watch->interrupt);
    base_map_free(&watch->folders);
    base_map_free(&watch->changed);
    base_array_free(&watch->open_files);
    base_buffer_free(&watch->path);
    base_free(watch);
}

void platform_watch_add(FileWatch *watch, const char *folder) {
    base_mutex_lock(&watch->mutex);
    int descriptor = inotify_add_watch(watch->inotify, folder, wanted_events);
    if (descriptor > 0) {
        base_map_put(&watch->folders, (uint64_t)descriptor, orr_name(folder));
    } else if (errno == ENOSPC || errno == ENOMEM) {
        fall_back_on_polling(watch, folder);
    }
    base_mutex_unlock(&watch->mutex);
}

void platform_watch_stop(FileWatch *watch) {
    atomic_store(&watch->stopped, true);
    eventfd_write(watch->interrupt, 1);
}

static size_t find_open_file(const FileWatch *watch, uint64_t path_hash) {
    size_t index = 0;
    while (index < watch->open_files.count &&
           watch->open_files.items[index].path_hash != path_hash) {
        index++;
    }
    return index;
}

bool platform_watch_is_writing(const FileWatch *watch, const char *path) {
    return find_open_file(watch, base_hash(path, strlen(path), 0)) < watch->open_files.count;
}

static void note_change(FileWatch *watch, OrrName folder) {
    watch->last_event = base_time_now();
    watch->first_event = watch->changed.count ? watch->first_event : watch->last_event;
    base_map_put(&watch->changed, folder, true);
}

static void take_event(FileWatch *watch, const struct inotify_event *event) {
    watch->lost |= (event->mask & IN_Q_OVERFLOW) != 0;
    base_mutex_lock(&watch->mutex);
    const uint64_t *found = base_map_find(&watch->folders, (uint64_t)event->wd);
    OrrName folder = found ? (OrrName)*found : 0;
    if (event->mask & IN_IGNORED) {
        base_map_remove(&watch->folders, (uint64_t)event->wd);
    }
    base_mutex_unlock(&watch->mutex);
    if (!folder || !event->len || watch->ignores(event->name)) {
        return;
    }
    watch->path.size = 0;
    base_buffer_format(&watch->path, "%s/%s", orr_name_text(folder), event->name);
    uint64_t path_hash = base_hash(watch->path.data, watch->path.size, 0);
    size_t index = find_open_file(watch, path_hash);
    if (index < watch->open_files.count && !(event->mask & IN_ATTRIB)) {
        base_array_remove(&watch->open_files, index);
    }
    if (event->mask & (IN_CREATE | IN_MODIFY) && !(event->mask & IN_ISDIR)) {
        base_array_push(&watch->open_files, (OpenFile){path_hash, folder, base_time_now()});
    } else {
        note_change(watch, folder);
    }
}

static void read_events(FileWatch *watch) {
    alignas(struct inotify_event) char bytes[1 << 16];
    ssize_t size = read(watch->inotify, bytes, sizeof bytes);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(bytes + at);
        take_event(watch, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
}

/// Gives up on files that have gone quiet, and returns when the next one will have.
static double expire_open_files(FileWatch *watch) {
    double next = INFINITY;
    for (size_t i = watch->open_files.count; i-- > 0;) {
        double due = watch->open_files.items[i].last_write + longest_pause;
        if (base_time_now() >= due) {
            note_change(watch, watch->open_files.items[i].folder);
            base_array_remove(&watch->open_files, i);
        } else {
            next = fmin(next, due);
        }
    }
    return next;
}

static void wait_until(FileWatch *watch, double time) {
    struct pollfd sources[] = {{watch->inotify, POLLIN, 0}, {watch->interrupt, POLLIN, 0}};
    double seconds = fmax(time - base_time_now(), 0);
    poll(sources, ORR_COUNT(sources), isinf(seconds) ? -1 : (int)ceil(seconds * 1000));
    eventfd_t signals;
    eventfd_read(watch->interrupt, &signals);
    read_events(watch);
}

FileWatchResult platform_watch_wait(FileWatch *watch, double timeout, IndexArray *folders) {
    double deadline = base_time_now() + timeout;
    folders->count = 0;
    for (double next = 0; !atomic_load(&watch->stopped);) {
        wait_until(watch, next);
        next = expire_open_files(watch);
        double now = base_time_now();
        double next_poll = watch->polls ? watch->last_poll + polling_interval : INFINITY;
        double settled = fmin(watch->last_event + quiet_time, watch->first_event + longest_burst);
        if (watch->lost || now >= next_poll) {
            watch->lost = false;
            watch->last_poll = now;
            base_map_free(&watch->changed);
            return FILE_WATCH_LOST;
        }
        if (watch->changed.count && now >= settled) {
            for (size_t i = 0; i < watch->changed.capacity; i++) {
                if (watch->changed.entries[i].key) {
                    base_array_push(folders, (OrrName)watch->changed.entries[i].key);
                }
            }
            base_map_free(&watch->changed);
            return FILE_WATCH_CHANGED;
        }
        if (!watch->changed.count && now >= deadline) {
            return FILE_WATCH_TIMED_OUT;
        }
        next = fmin(fmin(next, next_poll), watch->changed.count ? settled : deadline);
    }
    return FILE_WATCH_STOPPED;
}
