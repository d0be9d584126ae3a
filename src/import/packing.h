/// Makes the image that glTF wants from the one or two that another format has.
#pragma once

#include "base/buffer.h"

typedef enum ImportPacking {
    IMPORT_AS_IS,
    IMPORT_NORMALS,
    IMPORT_BUMPS,              ///< Normals, or else heights: files don't say which.
    IMPORT_COLOR_AND_OPACITY,  ///< The colour may be absent.
    IMPORT_ROUGHNESS_AND_METAL ///< Either may be absent.
} ImportPacking;

/// An image file.
typedef struct ImportPicture {
    const char *name; ///< NULL if it is absent.
    const char *path; ///< NULL if it is embedded.
    const char *bytes;
    size_t size;
    uint64_t hash;
} ImportPicture;

typedef enum ImportOpacity { IMPORT_OPAQUE, IMPORT_CUT_OUT, IMPORT_TRANSLUCENT } ImportOpacity;

/// Whether it is a PNG or a JPEG.
bool import_picture_is_core(const ImportPicture *picture);
/// Appends one byte of ImportOpacity, and then a PNG unless the first picture will do as it is.
bool import_pack(ImportPacking packing, const ImportPicture pictures[2], Buffer *packed,
                 OrrError *error);
