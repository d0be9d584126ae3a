#define _GNU_SOURCE
#include "base/disk.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t base_file_identity(const char *path) {
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME, &status) != 0 ||
        !(status.stx_mask & STATX_BTIME) || !status.stx_btime.tv_sec) {
        return 0;
    }
    uint64_t parts[] = {status.stx_ino, (uint64_t)status.stx_btime.tv_sec,
                        status.stx_btime.tv_nsec};
    return base_hash(parts, sizeof parts, 0);
}

bool base_file_move(const char *path, const char *to, OrrError *error) {
    int cause = renameat2(AT_FDCWD, path, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ? 0 : errno;
    if (cause == EINVAL) { // Some file systems lack the flag.
        cause = base_file_info(to).exists ? EEXIST : rename(path, to) == 0 ? 0 : errno;
    }
    return !cause || orr_fail(error, "%s: can't move to %s: %s", path, to, strerror(cause));
}

bool base_file_write_unsynced(const char *path, const void *data, size_t size, OrrError *error) {
    Arena arena = {0};
    const char *temporary =
        base_arena_format(&arena, "%s/.orrery-%016" PRIx64 ".tmp", base_path_folder(&arena, path),
                          base_system_entropy());
    FILE *file = fopen(temporary, "wbxe");
    bool done = file && (!size || fwrite(data, size, 1, file) == 1);
    done = file && fclose(file) == 0 && done && rename(temporary, path) == 0;
    if (!done) {
        orr_fail(error, "%s: can't write: %s", path, strerror(errno));
        unlink(temporary);
    }
    base_arena_free(&arena);
    return done;
}

void base_file_remove_all(const char *path) {
    Arena arena = {0};
    FolderListing listing;
    // Removing comes first, so that a link is never listed.
    if (!base_file_remove(path, NULL) && base_folder_list(&arena, path, &listing, NULL)) {
        for (size_t i = 0; i < listing.count; i++) {
            base_file_remove_all(base_path_join(&arena, path, listing.entries[i].name));
        }
        base_file_remove(path, NULL);
    }
    base_arena_free(&arena);
}

bool base_file_make_runnable(const char *path, OrrError *error) {
    struct stat status;
    return (stat(path, &status) == 0 &&
            chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0) ||
           orr_fail(error, "%s: can't be made runnable: %s", path, strerror(errno));
}

static FileInfo describe(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (FileInfo){0};
    }
    return (FileInfo){
        .exists = true,
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec,
        .inode = status.st_ino,
    };
}

bool base_file_map(const char *path, MappedFile *file, OrrError *error) {
    *file = (MappedFile){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (file->descriptor < 0) {
        return orr_fail(error, "%s: can't read: %s", path, strerror(errno));
    }
    file->info = describe(file->descriptor);
    if (file->info.size) {
        file->data = mmap(NULL, file->info.size, PROT_READ, MAP_PRIVATE, file->descriptor, 0);
    }
    if (!file->info.exists || file->data == MAP_FAILED) {
        orr_fail(error, "%s: can't read: %s", path,
                 file->info.exists ? strerror(errno) : "it is not a regular file");
        close(file->descriptor);
        return false;
    }
    return true;
}

bool base_file_map_is_intact(const MappedFile *file) {
    return base_file_same_version(describe(file->descriptor), file->info);
}

void base_file_unmap(MappedFile *file) {
    if (file->data) {
        munmap((void *)file->data, file->info.size);
    }
    close(file->descriptor);
}
