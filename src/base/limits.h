/// The most that a file may ask for. Each is far above real use, and keeps a small file from
/// taking all of a machine's memory or time. docs/limits.md lists them.
#pragma once

#include "base/core.h"

enum {
    /// What any file may unpack to, and how much more each of its bytes allows.
    LIMIT_UNPACKED_BYTES = 256 << 20,
    LIMIT_UNPACKED_RATIO = 256,

    LIMIT_IMAGE_SIDE = 16384,
    /// The same pair for an image, in pixels, since flat colour packs down to almost nothing.
    LIMIT_IMAGE_PIXELS = 80 << 20,
    LIMIT_IMAGE_RATIO = 4096,

    LIMIT_TERRAIN_SAMPLES = 8193, ///< Along a side.

    LIMIT_PREFAB_DEPTH = 32,
    /// The entities that instances add: to the document, and within all the files that it uses.
    LIMIT_PREFAB_PARTS = 16000000,
    LIMIT_NESTED_PREFAB_PARTS = 1000000,

    LIMIT_RECORDING_ERAS = 4096,
};

/// The most bytes that `stored` bytes of a file may unpack to.
static inline size_t base_limit_unpacked(size_t stored) {
    return LIMIT_UNPACKED_BYTES + stored * LIMIT_UNPACKED_RATIO;
}
