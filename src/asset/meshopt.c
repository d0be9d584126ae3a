#include "asset/meshopt.h"

#include "base/blob.h"

#include <meshoptimizer.h>
#include <string.h>

/// More than the format can reach, so a count beyond it is damage.
enum { LARGEST_RATIO = 2048 };

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *bytes,
                    size_t size);
typedef void Filter(void *data, size_t count, size_t stride);

// The library asserts what these two check.

static Decoder *find_decoder(const AssetMeshopt *layout) {
    size_t stride = layout->stride;
    bool is_index = stride == 2 || stride == 4;
    if (strcmp(layout->mode, "ATTRIBUTES") == 0 && stride && stride <= 256 && stride % 4 == 0) {
        return meshopt_decodeVertexBuffer;
    }
    if (strcmp(layout->mode, "TRIANGLES") == 0 && is_index && layout->count % 3 == 0) {
        return meshopt_decodeIndexBuffer;
    }
    return strcmp(layout->mode, "INDICES") == 0 && is_index ? meshopt_decodeIndexSequence : NULL;
}

static Filter *find_filter(const AssetMeshopt *layout) {
    size_t stride = layout->stride;
    if (strcmp(layout->filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        return meshopt_decodeFilterOct;
    }
    if (strcmp(layout->filter, "QUATERNION") == 0 && stride == 8) {
        return meshopt_decodeFilterQuat;
    }
    bool exponential = strcmp(layout->filter, "EXPONENTIAL") == 0 && stride % 4 == 0;
    return exponential ? meshopt_decodeFilterExp : NULL;
}

OrrBlob *asset_meshopt_decode(const AssetMeshopt *layout, const void *bytes, size_t size,
                              OrrError *error) {
    Decoder *decoder = find_decoder(layout);
    Filter *filter = find_filter(layout);
    if (!decoder || (!filter && strcmp(layout->filter, "NONE") != 0)) {
        orr_fail(error, "can't decode mode \"%s\" with filter \"%s\", count %zu and stride %zu",
                 layout->mode, layout->filter, layout->count, layout->stride);
        return NULL;
    }
    void *data;
    bool plausible = layout->count <= size * LARGEST_RATIO / layout->stride;
    OrrBlob *blob = plausible ? base_blob_reserve(layout->count * layout->stride, &data) : NULL;
    if (!blob) {
        orr_fail(error, "%zu compressed bytes can't hold %zu elements", size, layout->count);
        return NULL;
    }
    if (decoder(data, layout->count, layout->stride, bytes, size) != 0) {
        orr_blob_release(blob);
        orr_fail(error, "the meshopt data is damaged, or newer than this build's meshoptimizer");
        return NULL;
    }
    if (filter) {
        filter(data, layout->count, layout->stride);
    }
    return blob;
}
