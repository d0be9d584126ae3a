/// The ways that GPUs lay pixels out, as found inside DDS and KTX2 files.
#pragma once

#include "asset/image.h"

typedef enum AssetTexelKind {
    ASSET_TEXEL_MASKED, ///< Channels of any width, packed into at most 32 bits.
    ASSET_TEXEL_16_BIT,
    ASSET_TEXEL_HALF,
    ASSET_TEXEL_FLOAT,
    // Blocks of 4x4 pixels.
    ASSET_TEXEL_BC1,
    ASSET_TEXEL_BC1_OPAQUE,
    ASSET_TEXEL_BC2,
    ASSET_TEXEL_BC3,
    ASSET_TEXEL_BC4,
    ASSET_TEXEL_BC5,
    ASSET_TEXEL_BC6H,
    ASSET_TEXEL_BC7,
} AssetTexelKind;

/// One channel decodes as grey. With two, blue is zero. Signed bytes decode with zero at 128.
typedef struct AssetTexelFormat {
    const char *name;
    AssetTexelKind kind;
    uint32_t size;              ///< In bytes, of a pixel or a block.
    uint8_t dxgi[3], vulkan[2]; ///< Its numbers in each interface. Zero is none.
    bool is_signed;
    uint32_t masks[4];
} AssetTexelFormat;

/// Both return NULL for a format that isn't decoded.
const AssetTexelFormat *asset_texel_format_of_dxgi(uint32_t number);
const AssetTexelFormat *asset_texel_format_of_vulkan(uint32_t number);

AssetImageDepth asset_texels_depth(const AssetTexelFormat *format);
/// Each side is at most ASSET_IMAGE_MAX_SIDE.
size_t asset_texels_size(const AssetTexelFormat *format, uint32_t width, uint32_t height);
/// Fills the image's array of that depth from that many bytes. Any bytes will do.
void asset_texels_decode(const AssetTexelFormat *format, const uint8_t *bytes, AssetImage *image);

// Each decodes one block of 16 bytes, row by row.

void asset_texels_decode_bc7(const uint8_t *block, uint8_t pixels[16][4]);
void asset_texels_decode_bc6h(const uint8_t *block, bool is_signed, uint16_t halves[16][3]);
