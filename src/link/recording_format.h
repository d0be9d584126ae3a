/// A recording's file is a header and then blocks. docs/recordings.md says what those hold.
#pragma once

#include "base/hash.h"

#define RECORDING_MAGIC "ORRECORD"

enum { RECORDING_VERSION = 1 };

typedef struct RecordingHeader {
    char magic[8];
    uint64_t version;
} RecordingHeader;

/// Compressed records follow. An empty block ends the file.
typedef struct RecordingBlock {
    uint64_t size, stored_size;
    uint64_t check;
} RecordingBlock;

/// With its number in it, so that a block that is missing or out of place is noticed too.
static inline uint64_t link_block_check(const RecordingBlock *block, const void *stored,
                                        uint64_t number) {
    return base_hash(stored, block->stored_size, base_hash_mix(block->size) + number);
}
