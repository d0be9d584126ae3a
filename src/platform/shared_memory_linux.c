#define _GNU_SOURCE
#include "platform/shared_memory.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool platform_shared_memory_create(SharedMemory *memory, size_t size, OrrError *error) {
    int handle = memfd_create("shared", 0);
    bool made = handle >= 0 && ftruncate(handle, (off_t)size) == 0
                    ? platform_shared_memory_open(memory, handle, size, error)
                    : orr_fail(error, "can't share memory: %s", strerror(errno));
    if (!made && handle >= 0) {
        close(handle);
    }
    return made;
}

bool platform_shared_memory_open(SharedMemory *memory, int handle, size_t size, OrrError *error) {
    struct stat info;
    if (fstat(handle, &info) != 0 || info.st_size != (off_t)size) {
        return orr_fail(error, "%d is not the handle of shared memory", handle);
    }
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, handle, 0);
    if (data == MAP_FAILED) {
        return orr_fail(error, "can't share memory: %s", strerror(errno));
    }
    *memory = (SharedMemory){data, size, handle};
    return true;
}

void platform_shared_memory_close(SharedMemory *memory) {
    munmap(memory->data, memory->size);
    close(memory->handle);
}
