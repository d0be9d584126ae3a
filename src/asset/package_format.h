/// A package is a header, the files' bytes, a table of entries in byte order of name, and the
/// names, each ending in a zero byte. Numbers are little-endian, and the table is aligned to 8.
#pragma once

#include <stdint.h>

#define PACKAGE_SIGNATURE "ORRPACK\n"

enum { PACKAGE_VERSION = 1 };

typedef struct PackageHeader {
    char signature[8];
    uint32_t version;
    uint32_t count;
    uint64_t table_offset;
    uint64_t table_hash; ///< Of the table and the names, seeded with `count`.
} PackageHeader;

typedef struct PackageEntry {
    uint64_t name_offset; ///< From the first name.
    uint64_t offset;
    uint64_t stored_size; ///< If this is less than `size`, the bytes are one zstd frame.
    uint64_t size;
    uint64_t hash; ///< Of the contents.
} PackageEntry;
