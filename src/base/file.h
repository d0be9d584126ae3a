/// Files and folders. Every error names the path and the cause.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/// Zero bytes that follow what base_file_read returns, for parsers that read ahead.
#define BASE_FILE_PADDING 64

typedef struct FileInfo {
    bool exists;
    bool is_folder;
    uint64_t size;
    int64_t modified; ///< Nanoseconds since 1970.
    uint64_t inode;
} FileInfo;

FileInfo base_file_info(const char *path);

/// Replaces the buffer's contents with those of a regular file.
bool base_file_read(const char *path, Buffer *contents, OrrError *error);
/// The same, with a large file shared among threads.
bool base_file_read_with(const char *path, Jobs *jobs, Buffer *contents, OrrError *error);

/// Writes a temporary file, then syncs and renames it, so `path` is always the old or the new
/// version, whole. It follows a symbolic link and keeps the old file's permissions.
typedef struct FileWriter FileWriter;

FileWriter *base_file_begin(const char *path, OrrError *error);
/// Not buffered. A failure is remembered for base_file_commit to report.
void base_file_append(FileWriter *writer, const void *data, size_t size);
/// Overwrites bytes that were already appended.
void base_file_patch(FileWriter *writer, uint64_t offset, const void *data, size_t size);
/// Both free the writer.
bool base_file_commit(FileWriter *writer, OrrError *error);
void base_file_abandon(FileWriter *writer);

/// Begin, append and commit in one.
bool base_file_write(const char *path, const void *data, size_t size, OrrError *error);
/// Removes a file or an empty folder. One that is already gone is no error.
bool base_file_remove(const char *path, OrrError *error);

/// Makes the folder and any missing parents.
bool base_folder_create(const char *path, OrrError *error);

typedef struct FolderEntry {
    const char *name;
    FileInfo info;
} FolderEntry;

typedef struct FolderListing {
    FolderEntry *entries; ///< In byte order of name, without "." and "..".
    size_t count;
} FolderListing;

bool base_folder_list(Arena *arena, const char *path, FolderListing *listing, OrrError *error);
