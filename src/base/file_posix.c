#define _GNU_SOURCE
#include "base/file.h"

#include "base/array.h"
#include "base/disk.h"
#include "base/jobs.h"
#include "base/pages.h"
#include "base/path.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_PIECE_SIZE = 1 << 20, WRITE_BACK_SIZE = 4 << 20 };

static bool fail(OrrError *error, const char *path, const char *action, int cause) {
    return orr_fail(error, "%s: can't %s: %s", path, action, strerror(cause));
}

FileInfo base_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){0};
    }
    return (FileInfo){
        .exists = true,
        .is_folder = S_ISDIR(status.st_mode),
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec,
        .inode = status.st_ino,
    };
}

typedef struct Reading {
    int file;
    char *data;
    atomic_size_t size; ///< Less than it was, if the file turns out to be shorter.
    atomic_int failure; ///< An errno.
} Reading;

static void read_piece(void *user, size_t begin, size_t end) {
    Reading *reading = user;
    base_pages_populate(reading->data + begin, end - begin);
    while (begin < end && !reading->failure) {
        ssize_t count = pread(reading->file, reading->data + begin, end - begin, (off_t)begin);
        if (count == 0) {
            size_t size = reading->size;
            while (begin < size && !atomic_compare_exchange_weak(&reading->size, &size, begin)) {
            }
            return;
        }
        if (count < 0 && errno != EINTR) {
            reading->failure = errno;
        }
        begin += (size_t)BASE_MAX(count, 0);
    }
}

static bool read_open_file(int file, const char *path, Jobs *jobs, Buffer *contents,
                           OrrError *error) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail(error, path, "read", errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return orr_fail(error, "%s: can't read: it is %s", path,
                        S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    }
    size_t size = (size_t)status.st_size;
    contents->data = base_try_alloc(contents->tag, size + BASE_FILE_PADDING + 1);
    if (!contents->data) {
        return fail(error, path, "read", ENOMEM);
    }
    contents->capacity = size + BASE_FILE_PADDING + 1;
    Reading reading = {file, contents->data, size};
    base_jobs_for(jobs, size, READ_PIECE_SIZE, read_piece, &reading);
    contents->size = reading.size;
    memset(contents->data + contents->size, 0, BASE_FILE_PADDING + 1);
    return !reading.failure || fail(error, path, "read", reading.failure);
}

bool base_file_read(const char *path, Buffer *contents, OrrError *error) {
    return base_file_read_with(path, NULL, contents, error);
}

bool base_file_read_with(const char *path, Jobs *jobs, Buffer *contents, OrrError *error) {
    base_buffer_free(contents);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe would block.
    if (file < 0) {
        return fail(error, path, "read", errno);
    }
    bool done = read_open_file(file, path, jobs, contents, error);
    close(file);
    if (!done) {
        base_buffer_free(contents);
    }
    return done;
}

struct FileWriter {
    Arena arena;
    const char *path;   ///< As the caller spelled it.
    const char *target; ///< With links followed.
    const char *temporary;
    int file;
    uint64_t size;
    uint64_t sent; ///< The bytes that the disk has been told to write.
    int failure;   ///< The first errno.
};

static void free_writer(FileWriter *writer) {
    base_arena_free(&writer->arena);
    base_free(writer);
}

FileWriter *base_file_begin(const char *path, OrrError *error) {
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        orr_fail(error, "%s: can't write: it is not a regular file", path);
        return NULL;
    }
    // Renaming would get round a read-only file's protection.
    if (replaces && access(path, W_OK) != 0) {
        fail(error, path, "write", errno);
        return NULL;
    }

    FileWriter *writer = BASE_NEW(MEMORY_FILES, FileWriter);
    Arena *arena = &writer->arena;
    char *resolved = realpath(path, NULL);
    writer->path = base_arena_format(arena, "%s", path);
    writer->target = resolved ? base_arena_format(arena, "%s", resolved) : writer->path;
    free(resolved);
    writer->temporary =
        base_arena_format(arena, "%s/.orrery-%016" PRIx64 ".tmp",
                          base_path_folder(arena, writer->target), base_system_entropy());
    writer->file = open(writer->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (writer->file < 0) {
        fail(error, path, "write", errno);
        free_writer(writer);
        return NULL;
    }
    if (replaces) {
        fchmod(writer->file, old.st_mode & 0777); // Some file systems have no modes.
    }
    return writer;
}

void base_file_patch(FileWriter *writer, uint64_t offset, const void *data, size_t size) {
    for (size_t done = 0; done < size && !writer->failure;) {
        ssize_t count =
            pwrite(writer->file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            writer->failure = errno;
        }
    }
}

void base_file_append(FileWriter *writer, const void *data, size_t size) {
    base_file_patch(writer, writer->size, data, size);
    writer->size += size;
#ifdef SYNC_FILE_RANGE_WRITE
    // The disk gets to work while the rest is being made, so the last sync has little to wait for.
    uint64_t waiting = (writer->size - writer->sent) / WRITE_BACK_SIZE * WRITE_BACK_SIZE;
    if (waiting) {
        sync_file_range(writer->file, (off_t)writer->sent, (off_t)waiting, SYNC_FILE_RANGE_WRITE);
        writer->sent += waiting;
    }
#endif
}

FileInfo base_file_pending(const FileWriter *writer) {
    return base_file_info(writer->temporary);
}

/// Makes a rename in the folder survive a power cut, where the file system allows.
static void sync_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool base_file_commit(FileWriter *writer, OrrError *error) {
    if (!writer->failure &&
        (fsync(writer->file) != 0 || rename(writer->temporary, writer->target) != 0)) {
        writer->failure = errno;
    }
    if (writer->failure) {
        fail(error, writer->path, "write", writer->failure);
        base_file_abandon(writer);
        return false;
    }
    close(writer->file);
    sync_folder(base_path_folder(&writer->arena, writer->target));
    free_writer(writer);
    return true;
}

void base_file_abandon(FileWriter *writer) {
    close(writer->file);
    unlink(writer->temporary);
    free_writer(writer);
}

bool base_file_write(const char *path, const void *data, size_t size, OrrError *error) {
    FileWriter *writer = base_file_begin(path, error);
    if (!writer) {
        return false;
    }
    base_file_append(writer, data, size);
    return base_file_commit(writer, error);
}

bool base_file_remove(const char *path, OrrError *error) {
    return remove(path) == 0 || errno == ENOENT || fail(error, path, "remove", errno);
}

bool base_folder_create(const char *path, OrrError *error) {
    char *partial = base_string_copy(path);
    int cause = EEXIST;
    for (size_t end = 1; end <= strlen(path) && cause == EEXIST; end++) {
        if (path[end] == '/' || path[end] == '\0') {
            partial[end] = '\0';
            if (!base_file_info(partial).exists && mkdir(partial, 0777) != 0) {
                cause = errno;
            }
            partial[end] = path[end];
        }
    }
    base_free(partial);
    return base_file_info(path).is_folder || fail(error, path, "make the folder", cause);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

bool base_folder_list(Arena *arena, const char *path, FolderListing *listing, OrrError *error) {
    *listing = (FolderListing){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return fail(error, path, "list", errno);
    }
    BASE_ARRAY(FolderEntry) entries = {0};
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const char *full = base_path_join(arena, path, entry->d_name);
            base_array_push(&entries, (FolderEntry){base_path_name(full), base_file_info(full)});
        }
    }
    closedir(folder);
    listing->entries = base_arena_copy(arena, entries.items, entries.count * sizeof(FolderEntry));
    listing->count = entries.count;
    qsort(listing->entries, listing->count, sizeof(FolderEntry), compare_entries);
    base_array_free(&entries);
    return true;
}
