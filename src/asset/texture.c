#include "asset/texture.h"

#include "base/hash.h"
#include "base/profile.h"
#include "base/srgb.h"

#include <math.h>
#include <stb/stb_dxt.h>
#include <string.h>

enum { VERSION = 1, BLOCK_SIDE = 4 };

/// Smaller images save next to nothing, and are often palettes, where each texel counts.
enum { LEAST_COMPRESSED_SIDE = 64 };

/// Ends a cached texture, so that its levels start the buffer.
typedef struct Trailer {
    uint32_t width, height, format;
} Trailer;

/// Between bytes and the values that they stand for, which are what may be averaged.
typedef struct Scale {
    AssetTextureUse use;
    float values[256];
} Scale;

static Scale make_scale(AssetTextureUse use) {
    Scale scale = {use};
    for (size_t i = 0; i < ORR_COUNT(scale.values); i++) {
        float value = (float)i / 255;
        scale.values[i] = use == ASSET_TEXTURE_COLOR     ? base_srgb_decode(value)
                          : use == ASSET_TEXTURE_NORMALS ? value * 2 - 1
                                                         : value;
    }
    return scale;
}

static uint8_t nearest_byte(const Scale *scale, float value) {
    unsigned below = 0;
    for (unsigned step = 128; step; step /= 2) {
        below += scale->values[below + step] <= value ? step : 0;
    }
    return (uint8_t)(below + (below < 255 &&
                              scale->values[below + 1] - value < value - scale->values[below]));
}

/// Alpha is 0 to 255.
static void store(const Scale *scale, const float texel[4], uint8_t *out) {
    float length = sqrtf(texel[0] * texel[0] + texel[1] * texel[1] + texel[2] * texel[2]);
    float factor = scale->use == ASSET_TEXTURE_NORMALS && length > 1e-3f ? 1 / length : 1;
    for (size_t i = 0; i < 3; i++) {
        out[i] = nearest_byte(scale, texel[i] * factor);
    }
    out[3] = (uint8_t)(texel[3] + 0.5f);
}

/// The texels of one axis that a texel of the next level covers. With an odd side there are three.
typedef struct Footprint {
    size_t first, count;
    float weights[3];
} Footprint;

static Footprint footprint_of(uint32_t side, uint32_t at) {
    uint32_t half = side / 2;
    if (side == 1 || side % 2 == 0) {
        return side == 1 ? (Footprint){0, 1, {1}} : (Footprint){2 * at, 2, {0.5f, 0.5f}};
    }
    float whole = (float)side;
    return (Footprint){
        2 * at, 3, {(float)(half - at) / whole, (float)half / whole, (float)(at + 1) / whole}};
}

static AssetImage halve(const AssetImage *image, const Scale *scale) {
    AssetImage half = {BASE_MAX(image->width / 2, 1), BASE_MAX(image->height / 2, 1)};
    uint8_t *out = half.pixels = base_alloc(MEMORY_FILES, (size_t)half.width * half.height * 4);
    for (uint32_t y = 0; y < half.height; y++) {
        Footprint rows = footprint_of(image->height, y);
        for (uint32_t x = 0; x < half.width; x++, out += 4) {
            Footprint columns = footprint_of(image->width, x);
            float sum[4] = {0};
            for (size_t row = 0; row < rows.count; row++) {
                const uint8_t *in =
                    image->pixels + ((rows.first + row) * image->width + columns.first) * 4;
                for (size_t column = 0; column < columns.count; column++, in += 4) {
                    float weight = rows.weights[row] * columns.weights[column];
                    for (size_t i = 0; i < 4; i++) {
                        sum[i] += weight * (i < 3 ? scale->values[in[i]] : (float)in[i]);
                    }
                }
            }
            store(scale, sum, out);
        }
    }
    return half;
}

/// Past an edge, the last texel repeats.
static void append_block(AssetTexture *texture, const AssetImage *level, size_t left, size_t top) {
    uint8_t texels[BLOCK_SIDE * BLOCK_SIDE * 4];
    size_t channels = texture->format == ASSET_TEXTURE_BC5 ? 2 : 4;
    for (size_t i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++) {
        size_t x = BASE_MIN(left + i % BLOCK_SIDE, level->width - 1);
        size_t y = BASE_MIN(top + i / BLOCK_SIDE, level->height - 1);
        memcpy(texels + i * channels, level->pixels + (y * level->width + x) * 4, channels);
        if (texture->format == ASSET_TEXTURE_BC1) {
            texels[i * 4 + 3] = 255;
        }
    }
    uint8_t *block =
        base_buffer_extend(&texture->levels, texture->format == ASSET_TEXTURE_BC1 ? 8 : 16);
    if (texture->format == ASSET_TEXTURE_BC5) {
        stb_compress_bc5_block(block, texels);
    } else {
        stb_compress_dxt_block(block, texels, texture->format == ASSET_TEXTURE_BC3,
                               STB_DXT_HIGHQUAL);
    }
}

static void append_level(AssetTexture *texture, const AssetImage *level) {
    if (texture->format == ASSET_TEXTURE_RGBA8) {
        base_buffer_append(&texture->levels, level->pixels,
                           (size_t)level->width * level->height * 4);
        return;
    }
    for (size_t top = 0; top < level->height; top += BLOCK_SIDE) {
        for (size_t left = 0; left < level->width; left += BLOCK_SIDE) {
            append_block(texture, level, left, top);
        }
    }
}

static AssetTextureFormat choose_format(const AssetTextureDesc *desc, const AssetImage *image) {
    if (!desc->compress || desc->use == ASSET_TEXTURE_EXACT ||
        BASE_MIN(image->width, image->height) < LEAST_COMPRESSED_SIDE) {
        return ASSET_TEXTURE_RGBA8;
    }
    size_t count = (size_t)image->width * image->height;
    for (size_t i = 0; desc->use == ASSET_TEXTURE_COLOR && i < count; i++) {
        if (image->pixels[i * 4 + 3] < 255) {
            return ASSET_TEXTURE_BC3;
        }
    }
    return desc->use == ASSET_TEXTURE_NORMALS ? ASSET_TEXTURE_BC5 : ASSET_TEXTURE_BC1;
}

/// Frees the image.
static void make_levels(const AssetTextureDesc *desc, AssetImage image, AssetTexture *texture) {
    Scale scale = make_scale(desc->use);
    texture->width = image.width;
    texture->height = image.height;
    texture->format = choose_format(desc, &image);
    // Z is worked out from X and Y as if the length were one, so make it so.
    size_t count = (size_t)image.width * image.height;
    for (size_t i = 0; texture->format == ASSET_TEXTURE_BC5 && i < count; i++) {
        uint8_t *texel = image.pixels + i * 4;
        store(&scale,
              (float[4]){scale.values[texel[0]], scale.values[texel[1]], scale.values[texel[2]]},
              texel);
    }
    append_level(texture, &image);
    while (image.width > 1 || image.height > 1) {
        AssetImage half = halve(&image, &scale);
        asset_image_free(&image);
        image = half;
        append_level(texture, &image);
    }
    asset_image_free(&image);
}

bool asset_texture_derive(const AssetTextureDesc *desc, AssetTexture *texture, OrrError *error) {
    *texture = (AssetTexture){.levels.tag = MEMORY_FILES};
    Buffer *levels = &texture->levels;
    AssetCacheKey key = {"texture", VERSION,
                         base_hash(desc->bytes, desc->size, desc->use * 2 + desc->compress)};
    Trailer trailer;
    if (asset_cache_get(desc->cache, key, levels) && levels->size > sizeof trailer) {
        levels->size -= sizeof trailer;
        memcpy(&trailer, levels->data + levels->size, sizeof trailer);
        *texture = (AssetTexture){trailer.width, trailer.height, trailer.format, *levels};
        return true;
    }
    levels->size = 0;
    AssetImage image;
    if (!asset_image_decode(desc->bytes, desc->size, &image, error)) {
        return false;
    }
    BASE_ASSERT(image.pixels);
    Zone zone = base_zone_begin("derive texture");
    make_levels(desc, image, texture);
    trailer = (Trailer){texture->width, texture->height, texture->format};
    base_buffer_append(levels, &trailer, sizeof trailer);
    asset_cache_put(desc->cache, key, levels->data, levels->size);
    levels->size -= sizeof trailer;
    base_zone_end(zone);
    return true;
}
