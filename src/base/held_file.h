/// A file that one holder appends to. The hold ends with the process, however that ends, so it
/// also tells whether a file's writer is still running.
#pragma once

#include "base/core.h"

typedef struct HeldFile HeldFile;

/// Makes a new file, readable by this user alone, which is held from the moment it appears.
HeldFile *base_held_create(const char *path, OrrError *error);
/// Holds an existing file. Fails if it has a holder, in this process or another.
HeldFile *base_held_claim(const char *path, OrrError *error);
/// Holds a folder, after waiting some seconds for any other holder. It is a courtesy between
/// programs, so it just returns NULL if it can't.
HeldFile *base_held_folder(const char *path);
/// Accepts NULL.
void base_held_release(HeldFile *file);

/// Once this returns, the bytes outlive the process. A failure may have written some of them.
bool base_held_append(HeldFile *file, const void *data, size_t size, OrrError *error);
/// Waits until they would outlive a power cut too. Safe on any thread.
void base_held_sync(HeldFile *file);

/// Hashes any file's contents without keeping them in memory.
bool base_file_hash(const char *path, uint64_t *hash, OrrError *error);
