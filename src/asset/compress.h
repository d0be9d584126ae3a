/// Zstandard, for the folders above this one.
#pragma once

#include "base/buffer.h"

/// Appends one frame. It favours speed.
void asset_compress(const void *data, size_t size, Buffer *out);
/// Fails unless it comes to exactly `size` bytes.
bool asset_decompress(const void *stored, size_t stored_size, void *data, size_t size);
