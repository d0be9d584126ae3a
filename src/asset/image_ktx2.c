#include "asset/image_reader.h"
#include "asset/texels.h"

#include <zstd.h>

typedef struct Header {
    uint8_t signature[12];
    uint32_t vulkan_format, type_size;
    uint32_t width, height, depth, array_size, faces, levels; ///< Zero stands for one.
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_size, metadata_offset, metadata_size;
    uint64_t global_offset, global_size;
    uint64_t offset, size, unpacked_size; ///< Of the largest level.
} Header;

enum { STORED = 0, ZSTANDARD = 2 };

/// Inflates as far as the layer. A stream needs no room for the rest, whatever size that claims.
static bool inflate_layer(ZSTD_inBuffer input, uint32_t layer, void *texels, size_t size) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    bool usable = stream;
    for (uint32_t i = 0; usable && i <= layer; i++) {
        ZSTD_outBuffer output = {texels, size};
        while (usable && output.pos < size) {
            size_t before = input.pos + output.pos;
            usable = !ZSTD_isError(ZSTD_decompressStream(stream, &output, &input)) &&
                     input.pos + output.pos > before;
        }
    }
    ZSTD_freeDStream(stream);
    return usable;
}

static bool decode(const AssetImageRead *read, const Header *header,
                   const AssetTexelFormat *format) {
    size_t size = asset_texels_size(format, read->info->width, read->info->height);
    if (header->offset > read->size || header->size > read->size - header->offset ||
        (header->supercompression == STORED && header->size / size <= read->layer)) {
        return orr_fail(read->error, "it is cut short");
    }
    const uint8_t *level = read->bytes + header->offset;
    if (header->supercompression == STORED) {
        asset_texels_decode(format, level + read->layer * size, read->image);
        return true;
    }
    if (header->supercompression != ZSTANDARD) {
        return orr_fail(read->error, "of the supercompression schemes, Orrery reads only zstd");
    }
    uint8_t *texels = base_try_alloc(MEMORY_FILES, size);
    bool whole =
        texels && inflate_layer((ZSTD_inBuffer){level, header->size}, read->layer, texels, size);
    if (whole) {
        asset_texels_decode(format, texels, read->image);
    }
    base_free(texels);
    return whole || orr_fail(read->error, "its zstd data is damaged or cut short");
}

bool asset_image_read_ktx2(const AssetImageRead *read) {
    Header header;
    if (read->size < sizeof header) {
        return orr_fail(read->error, "it is cut short");
    }
    memcpy(&header, read->bytes, sizeof header);
    AssetImageInfo *info = read->info;
    info->width = header.width;
    info->height = BASE_MAX(header.height, 1);
    info->levels = BASE_MAX(header.levels, 1);
    info->layers =
        BASE_MAX(header.depth, 1) * BASE_MAX(header.array_size, 1) * BASE_MAX(header.faces, 1);
    const AssetTexelFormat *format = asset_texel_format_of_vulkan(header.vulkan_format);
    if (format) {
        info->depth = asset_texels_depth(format);
        info->encoding = format->name;
        return !read->image || decode(read, &header, format);
    }
    // Such a file can still be described, and carried in a glTF.
    if (header.vulkan_format == 0) {
        info->encoding = ASSET_IMAGE_BASIS;
        return !read->image ||
               orr_fail(read->error, "Orrery has no decoder for Basis Universal; save the texture "
                                     "as PNG, or as KTX2 that is uncompressed or BC");
    }
    return !read->image ||
           orr_fail(read->error, "Orrery has no decoder for its pixel format, VkFormat %u",
                    header.vulkan_format);
}
