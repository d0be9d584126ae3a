/// What those who manage many files need beyond base/file.h. Errors name the path and the cause.
#pragma once

#include "base/file.h"

/// Whether both are the same file, unchanged.
static inline bool base_file_same_version(FileInfo a, FileInfo b) {
    return a.exists == b.exists && a.inode == b.inode && a.size == b.size &&
           a.modified == b.modified;
}

/// What base_file_info will say of the path, if the writer is committed as it stands.
FileInfo base_file_pending(const FileWriter *writer);

/// A number that stays with a file through moves and writes and, unlike its inode, is never given
/// to another. Zero if the file system can't tell.
uint64_t base_file_identity(const char *path);
/// Moves a file or a folder within one file system. Fails if something is at `to`.
bool base_file_move(const char *path, const char *to, OrrError *error);
/// Readers see the old or the new version, whole, but a power cut may leave the file empty. It is
/// for what can be made again, and costs a small part of base_file_write.
bool base_file_write_unsynced(const char *path, const void *data, size_t size, OrrError *error);
/// Removes as much as it can of a folder and all that is in it. It follows no link.
void base_file_remove_all(const char *path);
/// Lets whoever may read it run it.
bool base_file_make_runnable(const char *path, OrrError *error);

/// A file that is mapped into memory for reading.
typedef struct MappedFile {
    const char *data;
    FileInfo info;
    int descriptor;
} MappedFile;

bool base_file_map(const char *path, MappedFile *file, OrrError *error);
/// False once it has been written in place, when touching `data` could end the program. Being
/// replaced or removed does it no harm.
bool base_file_map_is_intact(const MappedFile *file);
void base_file_unmap(MappedFile *file);
