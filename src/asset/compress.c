#include "asset/compress.h"

#include <zstd.h>

void asset_compress(const void *data, size_t size, Buffer *out) {
    size_t room = ZSTD_compressBound(size);
    size_t used = ZSTD_compress(base_buffer_extend(out, room), room, data, size, 1);
    BASE_ASSERT(!ZSTD_isError(used));
    out->size -= room - used;
}

bool asset_decompress(const void *stored, size_t stored_size, void *data, size_t size) {
    size_t made = ZSTD_decompress(data, size, stored, stored_size);
    return !ZSTD_isError(made) && made == size;
}
