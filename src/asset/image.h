/// Image files to pixels, and back. Safe on any thread.
#pragma once

#include "base/buffer.h"

/// The longest side that is decoded.
#define ASSET_IMAGE_MAX_SIDE 16384

/// Four channels a pixel with straight alpha, top row first, in whatever colour space the file
/// used. Exactly one of the two arrays is set.
typedef struct AssetImage {
    uint32_t width, height;
    uint8_t *pixels;
    float *radiance; ///< From a Radiance .hdr file.
} AssetImage;

typedef struct AssetImageInfo {
    const char *format;    ///< "PNG", "JPEG", "WebP", "HDR" or "KTX2"
    const char *mime_type; ///< "image/png" and so on
    const char *extension; ///< ".png" and so on
    uint32_t width, height;
} AssetImageInfo;

/// Tells the format by its first bytes, and reads the size without decoding. The names are set
/// whenever the format is known, even if this then fails.
bool asset_image_inspect(const void *bytes, size_t size, AssetImageInfo *info, OrrError *error);
bool asset_image_decode(const void *bytes, size_t size, AssetImage *image, OrrError *error);
/// Reads and decodes a file. The error names it.
bool asset_image_load(const char *path, AssetImage *image, OrrError *error);
void asset_image_free(AssetImage *image);

/// Appends a PNG of the image's `pixels`.
void asset_image_encode_png(const AssetImage *image, Buffer *file);
bool asset_image_save_png(const AssetImage *image, const char *path, OrrError *error);
