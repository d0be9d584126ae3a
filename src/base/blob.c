#include "base/blob.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/shortage.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

struct OrrBlob {
    atomic_size_t references;
    _Atomic uint64_t hash; ///< Zero until asked for.
    size_t size;
    alignas(16) char data[];
};

OrrBlob *base_blob_reserve(size_t size, void **data) {
    bool wanted = size > 0 && size < PTRDIFF_MAX;
    OrrBlob *blob = wanted ? base_try_alloc(MEMORY_BLOBS, sizeof *blob + size + 1) : NULL;
    *data = blob ? blob->data : NULL;
    if (blob) {
        atomic_init(&blob->references, 1);
        blob->size = size;
    }
    return blob;
}

OrrBlob *orr_blob_create(const void *data, size_t size) {
    void *copy;
    OrrBlob *blob = base_blob_reserve(size, &copy);
    if (blob) {
        memcpy(copy, data, size);
    } else if (size) {
        base_shortage("out of memory: wanted %zu bytes for a blob", size);
    }
    return blob;
}

OrrBlob *base_blob_from_text(const char *text) {
    return orr_blob_create(text, strlen(text));
}

OrrBlob *orr_blob_retain(OrrBlob *blob) {
    if (blob) {
        atomic_fetch_add_explicit(&blob->references, 1, memory_order_relaxed);
    }
    return blob;
}

void orr_blob_release(OrrBlob *blob) {
    if (blob && atomic_fetch_sub(&blob->references, 1) == 1) {
        base_free(blob);
    }
}

const void *orr_blob_data(const OrrBlob *blob) {
    static const alignas(16) char nothing[16];
    return blob ? blob->data : nothing;
}

size_t orr_blob_size(const OrrBlob *blob) {
    return blob ? blob->size : 0;
}

uint64_t base_blob_hash(const OrrBlob *blob) {
    if (blob && !blob->hash) {
        ((OrrBlob *)blob)->hash = base_hash(blob->data, blob->size, 0);
    }
    return blob ? blob->hash : 0;
}

bool base_blob_equal(const OrrBlob *a, const OrrBlob *b) {
    return a == b || (a && b && a->size == b->size && memcmp(a->data, b->data, a->size) == 0);
}
