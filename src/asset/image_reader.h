/// What image.c asks of each file format.
#pragma once

#include "asset/image.h"

#include <string.h>

#define ASSET_IMAGE_BASIS "Basis Universal"

typedef struct AssetImageRead {
    const uint8_t *bytes;
    size_t size; ///< Fits an int.
    /// Every read sets the size, and whatever else isn't that of one 8-bit layer.
    AssetImageInfo *info;
    /// NULL to inspect. Otherwise it has room for what `info` describes, and the reader fills
    /// its deepest array.
    AssetImage *image;
    uint32_t layer;
    OrrError *error;
} AssetImageRead;

bool asset_image_read_png(const AssetImageRead *read);
bool asset_image_read_jpeg(const AssetImageRead *read);
bool asset_image_read_webp(const AssetImageRead *read);
/// TGA, BMP, PSD and HDR.
bool asset_image_read_stb(const AssetImageRead *read);
bool asset_image_read_dds(const AssetImageRead *read);
bool asset_image_read_ktx2(const AssetImageRead *read);

/// TGA has no signature, so this judges by whether the header makes sense.
bool asset_image_is_tga(const uint8_t *bytes, size_t size);

static inline size_t asset_image_value_count(const AssetImage *image) {
    return (size_t)image->width * image->height * 4;
}

/// A little-endian number of up to 8 bytes.
static inline uint64_t asset_image_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}
