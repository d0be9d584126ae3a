/// Image files to pixels, and back. Safe on any thread.
#pragma once

#include "base/buffer.h"
#include "base/limits.h"

/// The longest side that is decoded.
#define ASSET_IMAGE_MAX_SIDE LIMIT_IMAGE_SIDE
/// Parted by spaces.
#define ASSET_IMAGE_EXTENSIONS ".png .jpg .jpeg .webp .tga .bmp .psd .hdr .dds .ktx2"

/// Four channels a pixel with straight alpha, top row first, in whatever colour space the file
/// used. Exactly one of `pixels` and `radiance` is set.
typedef struct AssetImage {
    uint32_t width, height;
    uint8_t *pixels;
    float *radiance;   ///< From a file of floating-point values, such as a Radiance .hdr.
    uint16_t *precise; ///< Beside `pixels`, from a file of 16 bits a channel.
} AssetImage;

typedef enum AssetImageDepth {
    ASSET_IMAGE_8_BIT,
    ASSET_IMAGE_16_BIT,
    ASSET_IMAGE_FLOAT,
} AssetImageDepth;

typedef struct AssetImageInfo {
    const char *format;    ///< "PNG", "JPEG" and so on
    const char *mime_type; ///< "image/png" and so on
    const char *extension; ///< ".png" and so on
    uint32_t width, height;
    AssetImageDepth depth;
    const char *encoding; ///< Of a DDS or KTX2, such as "BC7". Otherwise NULL.
    uint32_t layers;      ///< The faces of a cube map, or the slices of an array or volume.
    uint32_t levels;      ///< Of detail. Only the largest is decoded.
} AssetImageInfo;

/// Whether the path ends in one of ASSET_IMAGE_EXTENSIONS.
bool asset_path_is_image(const char *path);

/// Tells the format by its first bytes, and reads the size without decoding. The names are set
/// whenever the format is known, even if this then fails.
bool asset_image_inspect(const void *bytes, size_t size, AssetImageInfo *info, OrrError *error);
/// Whether glTF, with an extension if need be, can hold a file of that format as it is.
bool asset_image_suits_gltf(const AssetImageInfo *info);
/// Decodes the first layer.
bool asset_image_decode(const void *bytes, size_t size, AssetImage *image, OrrError *error);
bool asset_image_decode_layer(const void *bytes, size_t size, uint32_t layer, AssetImage *image,
                              OrrError *error);
/// Reads and decodes a file. The error names it.
bool asset_image_load(const char *path, AssetImage *image, OrrError *error);
void asset_image_free(AssetImage *image);
/// The bytes that its arrays hold.
size_t asset_image_memory(const AssetImage *image);

/// Leaves it with `pixels` alone. Radiance is clipped to sRGB.
void asset_image_reduce(AssetImage *image);
/// Appends a PNG, of 16 bits a channel if the image is precise. Radiance is clipped to sRGB.
void asset_image_encode_png(const AssetImage *image, Buffer *file);
bool asset_image_save_png(const AssetImage *image, const char *path, OrrError *error);
