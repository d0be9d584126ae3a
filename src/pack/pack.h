/// Makes the folder that runs a game on its own. See docs/shipping.md.
///
/// It compiles the project's code and starts the result, so it needs the user's consent.
#pragma once

#include "base/buffer.h"

#include <stdatomic.h>

/// Zeroed fields take their defaults.
typedef struct PackDesc {
    const char *project; ///< Its folder, or anything inside it.
    const char *folder;  ///< One that is new, empty or was packed into before.
    Jobs *jobs;
    const atomic_bool *cancel;
    /// Called on the packing thread. `stage` is a literal, and `total` is zero if unknown.
    void (*progress)(void *user, const char *stage, size_t done, size_t total);
    void *user;
} PackDesc;

typedef struct PackResult {
    const char *program; ///< Its path, which lasts until the process ends.
    size_t asset_count, unused_count, library_count;
    uint64_t package_size, total_size;
    Buffer listing; ///< A line for each asset: its name, its size and why it is there.
    Buffer output;  ///< What the compiler printed.
} PackResult;

/// Safe on any thread. If it fails, the folder is as it was. Free the result either way.
bool pack_game(const PackDesc *desc, PackResult *result, OrrError *error);
void pack_result_free(PackResult *result);
