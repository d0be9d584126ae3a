#define _GNU_SOURCE
#include "base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

/// Below this, the call costs more than it is likely to save.
enum { LEAST_BYTES = 32 << 10 };

void base_pages_populate(void *memory, size_t size) {
    if (size >= LEAST_BYTES) {
        size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        // Linux before 5.14 refuses, and the pages come one by one as usual.
        madvise((char *)memory - lead, lead + size, MADV_POPULATE_WRITE);
    }
}
