#include "gltf/budget.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/limits.h"

/// With its size, enough of a file to tell it from another under any name.
enum { TELLING_BYTES = 64 << 10 };

void gltf_budget_add_file(GltfReader *reader, const Buffer *contents) {
    GltfBudget *budget = reader->budget;
    size_t size = contents->size;
    uint64_t key = base_hash(contents->data, BASE_MIN(size, TELLING_BYTES), size) | 1;
    if (base_map_find(&budget->files, key)) {
        gltf_budget_spend(reader, size);
    } else {
        base_map_put(&budget->files, key, true);
        budget->stored += size;
    }
}

bool gltf_budget_spend(GltfReader *reader, size_t size) {
    GltfBudget *budget = reader->budget;
    if (!budget) {
        return true;
    }
    size_t limit = base_limit_unpacked(budget->stored);
    if (size > limit - budget->spent) {
        return gltf_fail(reader, "the data unpacks to over %zu MiB, the limit for %zu bytes",
                         limit >> 20, budget->stored);
    }
    budget->spent += size;
    return true;
}

OrrBlob *gltf_budget_reserve(GltfReader *reader, size_t size, void **data) {
    *data = NULL;
    OrrBlob *blob = gltf_budget_spend(reader, size) ? base_blob_reserve(size, data) : NULL;
    if (!blob && size) {
        gltf_fail(reader, "there isn't the memory for %zu bytes of data", size);
    }
    return blob;
}
