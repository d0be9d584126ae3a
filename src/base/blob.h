/// Making blobs in place, and comparing them. The rest is in <orrery/base.h>.
#pragma once

#include "base/core.h"

/// A zeroed blob to fill through `*data` before it is shared. Returns NULL, with `*data` NULL,
/// if `size` is zero or there isn't that much memory.
OrrBlob *base_blob_reserve(size_t size, void **data);
OrrBlob *base_blob_from_text(const char *text);
/// A hash of the contents, computed once.
uint64_t base_blob_hash(const OrrBlob *blob);
bool base_blob_equal(const OrrBlob *a, const OrrBlob *b);
