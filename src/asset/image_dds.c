#include "asset/image_reader.h"
#include "asset/texels.h"

/// Offsets in the file.
enum {
    HEIGHT = 12,
    WIDTH = 16,
    DEPTH = 24,
    LEVELS = 28,
    PIXEL_FLAGS = 80,
    FOURCC = 84,
    PIXEL_BITS = 88,
    MASKS = 92,
    SHAPE_FLAGS = 112,
    HEADER_END = 128,
    // After a FourCC of "DX10".
    DXGI_FORMAT = 128,
    DX10_FLAGS = 136,
    DX10_ARRAY_SIZE = 140,
    DX10_HEADER_END = 148,
};

enum { HAS_ALPHA = 0x3, HAS_FOURCC = 0x4, IS_GREY = 0x20000 };
enum { CUBE_FACES = 0xfc00, IS_VOLUME = 0x200000, DX10_IS_CUBE = 0x4 };

/// What files from before Direct3D 10 call each format. Some are numbers, not text.
static const struct {
    char fourcc[5];
    uint32_t dxgi;
} old_names[] = {
    {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
    {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {{36}, 11},
    {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2},
};

static uint32_t field(const AssetImageRead *read, size_t offset) {
    return (uint32_t)asset_image_number(read->bytes + offset, 4);
}

static bool read_masks(const AssetImageRead *read, AssetTexelFormat *format) {
    uint32_t flags = field(read, PIXEL_FLAGS), bits = field(read, PIXEL_BITS);
    if (flags & IS_GREY && bits == 16 && field(read, MASKS) == 0xffff) {
        *format = *asset_texel_format_of_dxgi(56);
        return true;
    }
    *format = (AssetTexelFormat){"uncompressed", ASSET_TEXEL_MASKED, bits / 8};
    for (size_t c = 0; c < 3; c++) {
        format->masks[c] = field(read, MASKS + (flags & IS_GREY ? 0 : 4 * c));
    }
    format->masks[3] = flags & HAS_ALPHA ? field(read, MASKS + 12) : 0;
    return (bits % 8 == 0 && bits >= 8 && bits <= 32) ||
           orr_fail(read->error, "it has %u bits a pixel", bits);
}

static bool read_format(const AssetImageRead *read, bool is_dx10, AssetTexelFormat *format) {
    if (!(field(read, PIXEL_FLAGS) & HAS_FOURCC)) {
        return read_masks(read, format);
    }
    uint32_t number = is_dx10 ? field(read, DXGI_FORMAT) : 0;
    for (size_t i = 0; i < ORR_COUNT(old_names); i++) {
        if (memcmp(read->bytes + FOURCC, old_names[i].fourcc, 4) == 0) {
            number = old_names[i].dxgi;
        }
    }
    const AssetTexelFormat *known = asset_texel_format_of_dxgi(number);
    if (!known) {
        return orr_fail(read->error, "Orrery has no decoder for its pixel format, %s %u",
                        is_dx10 ? "DXGI" : "FourCC", is_dx10 ? number : field(read, FOURCC));
    }
    *format = *known;
    return true;
}

static uint32_t count_layers(const AssetImageRead *read, bool is_dx10) {
    uint64_t count = (uint64_t)__builtin_popcount(field(read, SHAPE_FLAGS) & CUBE_FACES);
    if (field(read, SHAPE_FLAGS) & IS_VOLUME) {
        count = field(read, DEPTH);
    } else if (is_dx10) {
        count = BASE_MAX(field(read, DX10_ARRAY_SIZE), 1);
        count *= field(read, DX10_FLAGS) & DX10_IS_CUBE ? 6 : 1;
    }
    return (uint32_t)BASE_CLAMP(count, 1, read->size);
}

/// Each layer is followed by its smaller levels, unless the layers are the slices of a volume.
static size_t layer_stride(const AssetImageRead *read, const AssetTexelFormat *format) {
    const AssetImageInfo *info = read->info;
    uint32_t levels = field(read, SHAPE_FLAGS) & IS_VOLUME ? 1 : info->levels;
    size_t stride = 0;
    for (uint32_t level = 0; level < levels; level++) {
        stride += asset_texels_size(format, BASE_MAX(info->width >> level, 1),
                                    BASE_MAX(info->height >> level, 1));
    }
    return stride;
}

bool asset_image_read_dds(const AssetImageRead *read) {
    bool is_dx10 = read->size >= HEADER_END && memcmp(read->bytes + FOURCC, "DX10", 4) == 0;
    size_t start = is_dx10 ? DX10_HEADER_END : HEADER_END;
    if (read->size < start) {
        return orr_fail(read->error, "it is cut short");
    }
    AssetImageInfo *info = read->info;
    info->width = field(read, WIDTH);
    info->height = field(read, HEIGHT);
    info->levels = BASE_CLAMP(field(read, LEVELS), 1, 32);
    info->layers = count_layers(read, is_dx10);
    AssetTexelFormat format = {0};
    if (!read_format(read, is_dx10, &format)) {
        return false;
    }
    info->depth = asset_texels_depth(&format);
    info->encoding = format.name;
    if (!read->image) {
        return true;
    }
    start += read->layer * layer_stride(read, &format);
    size_t end = start + asset_texels_size(&format, info->width, info->height);
    if (end > read->size) {
        return orr_fail(read->error, "it is cut short by %zu bytes", end - read->size);
    }
    asset_texels_decode(&format, read->bytes + start, read->image);
    return true;
}
