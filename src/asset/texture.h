/// Images made ready for a GPU: every level of detail, in blocks if need be. Safe on any thread.
#pragma once

#include "asset/cache.h"
#include "asset/image.h"

/// What a texture's values mean, which decides how they may be averaged and squeezed.
typedef enum AssetTextureUse {
    ASSET_TEXTURE_EXACT,   ///< For looking at. It is never compressed.
    ASSET_TEXTURE_COLOR,   ///< sRGB, with alpha.
    ASSET_TEXTURE_DATA,    ///< Linear channels, with no alpha.
    ASSET_TEXTURE_NORMALS, ///< Unit vectors.
} AssetTextureUse;

enum { ASSET_TEXTURE_USE_COUNT = ASSET_TEXTURE_NORMALS + 1 };

typedef enum AssetTextureFormat {
    ASSET_TEXTURE_RGBA8,
    ASSET_TEXTURE_BC1,
    ASSET_TEXTURE_BC3,
    ASSET_TEXTURE_BC5, ///< X and Y of a normal. Z follows from its length.
} AssetTextureFormat;

typedef struct AssetTextureDesc {
    const void *bytes; ///< An image file whose depth isn't ASSET_IMAGE_FLOAT.
    size_t size;
    AssetTextureUse use;
    bool compress;
    AssetCache *cache; ///< May be NULL.
} AssetTextureDesc;

typedef struct AssetTexture {
    uint32_t width, height;
    AssetTextureFormat format;
    Buffer levels; ///< From the largest down to 1x1, one after another. The caller frees it.
} AssetTexture;

/// Decodes nothing if the cache has the result.
bool asset_texture_derive(const AssetTextureDesc *desc, AssetTexture *texture, OrrError *error);
