#include "base/leaks.h"

#include "base/buffer.h"
#include "base/system.h"

#include <string.h>

typedef struct Leak {
    const char *kind;
    size_t bytes;
} Leak;

/// The profiler's notes. They are kept off the heap, which they would be a leak in.
static struct {
    Mutex mutex;
    Leak leaks[16];
    size_t count;
} noted;

void base_leaks_note(const char *kind, size_t bytes) {
    base_mutex_lock(&noted.mutex);
    size_t place = 0;
    while (place < noted.count && strcmp(noted.leaks[place].kind, kind) != 0) {
        place++;
    }
    BASE_ASSERT(place < ORR_COUNT(noted.leaks));
    noted.leaks[place] = (Leak){kind, noted.leaks[place].bytes + bytes};
    noted.count = BASE_MAX(noted.count, place + 1);
    base_mutex_unlock(&noted.mutex);
}

static void describe(Buffer *text, Leak leak) {
    if (leak.bytes) {
        base_buffer_format(text, "%s%zu bytes of %s", text->size ? ", " : "", leak.bytes,
                           leak.kind);
    }
}

char *base_leaks_find(void) {
    Leak heap[MEMORY_TAG_COUNT];
    for (MemoryTag tag = 0; tag < MEMORY_TAG_COUNT; tag++) {
        MemoryUse use = base_memory_use(tag);
        heap[tag] = (Leak){use.name, tag == MEMORY_NAMES ? 0 : use.bytes};
    }
    Buffer text = {0};
    for (size_t i = 0; i < ORR_COUNT(heap); i++) {
        describe(&text, heap[i]);
    }
    base_mutex_lock(&noted.mutex);
    for (size_t i = 0; i < noted.count; i++) {
        describe(&text, noted.leaks[i]);
    }
    base_mutex_unlock(&noted.mutex);
    char *list = text.size ? base_string_copy(base_buffer_text(&text)) : NULL;
    base_buffer_free(&text);
    return list;
}
