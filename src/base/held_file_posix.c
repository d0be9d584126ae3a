#define _GNU_SOURCE
#include "base/held_file.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/// In seconds. A holder that is stopped in a debugger mustn't hang the rest.
static const double longest_wait = 10;

struct HeldFile {
    char *path;
    int descriptor;
};

static HeldFile *wrap(const char *path, int descriptor) {
    HeldFile *file = BASE_NEW(MEMORY_FILES, HeldFile);
    *file = (HeldFile){base_string_copy(path), descriptor};
    return file;
}

static HeldFile *hold(const char *path, int flags, OrrError *error) {
    int descriptor = open(path, flags | O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0600);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        orr_fail(error, "%s: can't open: %s", path,
                 errno == EWOULDBLOCK ? "it is in use" : strerror(errno));
        if (descriptor >= 0) {
            close(descriptor);
        }
        return NULL;
    }
    return wrap(path, descriptor);
}

HeldFile *base_held_create(const char *path, OrrError *error) {
    Arena arena = {0};
    const char *temporary = base_arena_format(&arena, "%s.tmp", path);
    HeldFile *file = hold(temporary, O_CREAT | O_EXCL, error);
    if (file && rename(temporary, path) != 0) {
        orr_fail(error, "%s: can't write: %s", path, strerror(errno));
        unlink(temporary);
        base_held_release(file);
        file = NULL;
    } else if (file) {
        file->path[strlen(path)] = '\0';
    }
    base_arena_free(&arena);
    return file;
}

HeldFile *base_held_claim(const char *path, OrrError *error) {
    return hold(path, 0, error);
}

HeldFile *base_held_folder(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    for (double start = base_time_now(); flock(descriptor, LOCK_EX | LOCK_NB) != 0;) {
        if (errno != EWOULDBLOCK || base_time_now() > start + longest_wait) {
            close(descriptor);
            return NULL;
        }
        base_time_sleep(0.005);
    }
    return wrap(path, descriptor);
}

void base_held_release(HeldFile *file) {
    if (file) {
        close(file->descriptor);
        base_free(file->path);
        base_free(file);
    }
}

bool base_held_append(HeldFile *file, const void *data, size_t size, OrrError *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file->descriptor, (const char *)data + done, size - done);
        if (count < 0 && errno != EINTR) {
            return orr_fail(error, "%s: can't write: %s", file->path, strerror(errno));
        }
        done += (size_t)BASE_MAX(count, 0);
    }
    return true;
}

void base_held_sync(HeldFile *file) {
    fdatasync(file->descriptor);
}

bool base_file_hash(const char *path, uint64_t *hash, OrrError *error) {
    FILE *file = fopen(path, "rbe");
    char block[1 << 16];
    *hash = 0;
    for (size_t size; file && (size = fread(block, 1, sizeof block, file)) > 0;) {
        *hash = base_hash(block, size, *hash);
    }
    bool done =
        (file && !ferror(file)) || orr_fail(error, "%s: can't read: %s", path, strerror(errno));
    if (file) {
        fclose(file);
    }
    return done;
}
