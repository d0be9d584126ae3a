#include "asset/texels.h"

#include "asset/image_reader.h"

#include <math.h>

static const AssetTexelFormat formats[] = {
    {"R8", ASSET_TEXEL_MASKED, 1, {61}, {9, 15}, .masks = {0xff, 0xff, 0xff}},
    {"RG8", ASSET_TEXEL_MASKED, 2, {49}, {16, 22}, .masks = {0xff, 0xff00}},
    {"RGB8", ASSET_TEXEL_MASKED, 3, {0}, {23, 29}, .masks = {0xff, 0xff00, 0xff0000}},
    {"BGR8", ASSET_TEXEL_MASKED, 3, {0}, {30, 36}, .masks = {0xff0000, 0xff00, 0xff}},
    {"RGBA8",
     ASSET_TEXEL_MASKED,
     4,
     {27, 28, 29},
     {37, 43},
     0,
     {0xff, 0xff00, 0xff0000, 0xff000000}},
    {"BGRA8",
     ASSET_TEXEL_MASKED,
     4,
     {87, 90, 91},
     {44, 50},
     0,
     {0xff0000, 0xff00, 0xff, 0xff000000}},
    {"BGRX8", ASSET_TEXEL_MASKED, 4, {88, 92, 93}, .masks = {0xff0000, 0xff00, 0xff}},
    {"RGB565", ASSET_TEXEL_MASKED, 2, {85}, {4}, .masks = {0xf800, 0x7e0, 0x1f}},
    {"RGB10A2", ASSET_TEXEL_MASKED, 4, {24}, {64}, 0, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
    {"R16", ASSET_TEXEL_16_BIT, 2, {56}, {70}},
    {"RG16", ASSET_TEXEL_16_BIT, 4, {35}, {77}},
    {"RGB16", ASSET_TEXEL_16_BIT, 6, {0}, {84}},
    {"RGBA16", ASSET_TEXEL_16_BIT, 8, {11}, {91}},
    {"R16F", ASSET_TEXEL_HALF, 2, {54}, {76}},
    {"RG16F", ASSET_TEXEL_HALF, 4, {34}, {83}},
    {"RGB16F", ASSET_TEXEL_HALF, 6, {0}, {90}},
    {"RGBA16F", ASSET_TEXEL_HALF, 8, {10}, {97}},
    {"R32F", ASSET_TEXEL_FLOAT, 4, {41}, {100}},
    {"RG32F", ASSET_TEXEL_FLOAT, 8, {16}, {103}},
    {"RGB32F", ASSET_TEXEL_FLOAT, 12, {6}, {106}},
    {"RGBA32F", ASSET_TEXEL_FLOAT, 16, {2}, {109}},
    {"BC1", ASSET_TEXEL_BC1_OPAQUE, 8, {0}, {131, 132}},
    {"BC1", ASSET_TEXEL_BC1, 8, {70, 71, 72}, {133, 134}},
    {"BC2", ASSET_TEXEL_BC2, 16, {73, 74, 75}, {135, 136}},
    {"BC3", ASSET_TEXEL_BC3, 16, {76, 77, 78}, {137, 138}},
    {"BC4", ASSET_TEXEL_BC4, 8, {79, 80}, {139}},
    {"BC4", ASSET_TEXEL_BC4, 8, {81}, {140}, true},
    {"BC5", ASSET_TEXEL_BC5, 16, {82, 83}, {141}},
    {"BC5", ASSET_TEXEL_BC5, 16, {84}, {142}, true},
    {"BC6H", ASSET_TEXEL_BC6H, 16, {94, 95}, {143}},
    {"BC6H", ASSET_TEXEL_BC6H, 16, {96}, {144}, true},
    {"BC7", ASSET_TEXEL_BC7, 16, {97, 98, 99}, {145, 146}},
};

static bool is_among(const uint8_t *numbers, size_t count, uint32_t number) {
    return number && number <= UINT8_MAX && memchr(numbers, (int)number, count);
}

const AssetTexelFormat *asset_texel_format_of_dxgi(uint32_t number) {
    for (size_t i = 0; i < ORR_COUNT(formats); i++) {
        if (is_among(formats[i].dxgi, sizeof formats[i].dxgi, number)) {
            return &formats[i];
        }
    }
    return NULL;
}

const AssetTexelFormat *asset_texel_format_of_vulkan(uint32_t number) {
    for (size_t i = 0; i < ORR_COUNT(formats); i++) {
        if (is_among(formats[i].vulkan, sizeof formats[i].vulkan, number)) {
            return &formats[i];
        }
    }
    return NULL;
}

AssetImageDepth asset_texels_depth(const AssetTexelFormat *format) {
    AssetTexelKind kind = format->kind;
    if (kind == ASSET_TEXEL_HALF || kind == ASSET_TEXEL_FLOAT || kind == ASSET_TEXEL_BC6H) {
        return ASSET_IMAGE_FLOAT;
    }
    return kind == ASSET_TEXEL_16_BIT ? ASSET_IMAGE_16_BIT : ASSET_IMAGE_8_BIT;
}

/// The pixels along each side of what `size` measures.
static uint32_t tile_side(const AssetTexelFormat *format) {
    return format->kind >= ASSET_TEXEL_BC1 ? 4 : 1;
}

size_t asset_texels_size(const AssetTexelFormat *format, uint32_t width, uint32_t height) {
    size_t side = tile_side(format);
    return (width + side - 1) / side * ((height + side - 1) / side) * format->size;
}

/// A decoded pixel or block, at any depth.
typedef union Tile {
    uint8_t pixels[16][4];
    uint16_t precise[4];
    float radiance[16][4];
} Tile;

/// What isn't a number would spread through every filter, so it becomes zero.
static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static float from_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size =
        exponent ? ldexpf((float)(fraction + 1024), exponent - 25) : ldexpf((float)fraction, -24);
    return exponent == 31 && fraction ? 0 : half >> 15 ? -size : size;
}

static void decode_masked(const AssetTexelFormat *format, const uint8_t *bytes, uint8_t pixel[4]) {
    uint64_t bits = asset_image_number(bytes, format->size);
    for (int c = 0; c < 4; c++) {
        uint32_t mask = format->masks[c];
        uint8_t absent = c == 3 ? 255 : 0;
        pixel[c] = (uint8_t)(mask ? ((bits & mask) * 255 + mask / 2) / mask : absent);
    }
}

static void decode_channels(const AssetTexelFormat *format, const uint8_t *bytes, Tile *tile) {
    size_t size = format->kind == ASSET_TEXEL_FLOAT ? 4 : 2, count = format->size / size;
    for (size_t c = 0; c < 4; c++) {
        size_t source = count == 1 && c < 3 ? 0 : c;
        uint64_t bits = source < count ? asset_image_number(bytes + source * size, size) : 0;
        bool opaque = c == 3 && count < 4;
        float value;
        memcpy(&value, &bits, sizeof value);
        if (format->kind == ASSET_TEXEL_16_BIT) {
            tile->precise[c] = opaque ? UINT16_MAX : (uint16_t)bits;
        } else {
            value = size == 2 ? from_half((uint16_t)bits) : finite_or_zero(value);
            tile->radiance[0][c] = opaque ? 1 : value;
        }
    }
}

/// Two colours of 5:6:5 bits, and for each pixel a choice among them and two mixtures.
static void decode_colors(AssetTexelKind kind, const uint8_t *block, uint8_t pixels[16][4]) {
    uint8_t palette[4][4] = {[2] = {0, 0, 0, 255}, [3] = {0, 0, 0, 255}};
    uint32_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = (uint32_t)asset_image_number(block + 2 * i, 2);
        uint32_t red = ends[i] >> 11, green = ends[i] >> 5 & 63, blue = ends[i] & 31;
        palette[i][0] = (uint8_t)(red << 3 | red >> 2);
        palette[i][1] = (uint8_t)(green << 2 | green >> 4);
        palette[i][2] = (uint8_t)(blue << 3 | blue >> 2);
        palette[i][3] = 255;
    }
    bool has_black = ends[0] <= ends[1] && kind <= ASSET_TEXEL_BC1_OPAQUE;
    for (int c = 0; c < 3; c++) {
        int a = palette[0][c], b = palette[1][c];
        palette[2][c] = (uint8_t)(has_black ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][c] = (uint8_t)(has_black ? 0 : (a + 2 * b) / 3);
    }
    palette[3][3] = has_black && kind == ASSET_TEXEL_BC1 ? 0 : 255;
    uint64_t choices = asset_image_number(block + 4, 4);
    for (int i = 0; i < 16; i++) {
        memcpy(pixels[i], palette[choices >> 2 * i & 3], 4);
    }
}

/// Two bytes, and for each pixel a choice of eight steps, which go to `channel`.
static void decode_ramp(const uint8_t *block, bool is_signed, uint8_t pixels[16][4], int channel) {
    int bias = is_signed ? 128 : 0, a = block[0] ^ bias, b = block[1] ^ bias;
    int steps = a > b ? 7 : 5, ramp[8] = {a, b, [7] = 255};
    for (int i = 1; i < steps; i++) {
        ramp[i + 1] = ((steps - i) * a + i * b) / steps;
    }
    uint64_t choices = asset_image_number(block + 2, 6);
    for (int i = 0; i < 16; i++) {
        pixels[i][channel] = (uint8_t)ramp[choices >> 3 * i & 7];
    }
}

static void decode_ramps(const AssetTexelFormat *format, const uint8_t *block,
                         uint8_t pixels[16][4]) {
    bool grey = format->kind == ASSET_TEXEL_BC4;
    decode_ramp(block, format->is_signed, pixels, 0);
    decode_ramp(grey ? block : block + 8, format->is_signed, pixels, 1);
    for (int i = 0; i < 16; i++) {
        pixels[i][2] = grey ? pixels[i][0] : 0;
        pixels[i][3] = 255;
    }
}

static void decode_halves(const uint8_t *block, bool is_signed, float radiance[16][4]) {
    uint16_t halves[16][3];
    asset_texels_decode_bc6h(block, is_signed, halves);
    for (int i = 0; i < 16; i++) {
        for (int c = 0; c < 4; c++) {
            radiance[i][c] = c < 3 ? from_half(halves[i][c]) : 1;
        }
    }
}

static void decode_tile(const AssetTexelFormat *format, const uint8_t *bytes, Tile *tile) {
    switch (format->kind) {
    case ASSET_TEXEL_MASKED:
        decode_masked(format, bytes, tile->pixels[0]);
        break;
    case ASSET_TEXEL_16_BIT:
    case ASSET_TEXEL_HALF:
    case ASSET_TEXEL_FLOAT:
        decode_channels(format, bytes, tile);
        break;
    case ASSET_TEXEL_BC1:
    case ASSET_TEXEL_BC1_OPAQUE:
        decode_colors(format->kind, bytes, tile->pixels);
        break;
    case ASSET_TEXEL_BC2:
        decode_colors(format->kind, bytes + 8, tile->pixels);
        for (int i = 0; i < 16; i++) {
            tile->pixels[i][3] = (uint8_t)((bytes[i / 2] >> i % 2 * 4 & 15) * 17);
        }
        break;
    case ASSET_TEXEL_BC3:
        decode_colors(format->kind, bytes + 8, tile->pixels);
        decode_ramp(bytes, false, tile->pixels, 3);
        break;
    case ASSET_TEXEL_BC4:
    case ASSET_TEXEL_BC5:
        decode_ramps(format, bytes, tile->pixels);
        break;
    case ASSET_TEXEL_BC6H:
        decode_halves(bytes, format->is_signed, tile->radiance);
        break;
    case ASSET_TEXEL_BC7:
        asset_texels_decode_bc7(bytes, tile->pixels);
        break;
    }
}

void asset_texels_decode(const AssetTexelFormat *format, const uint8_t *bytes, AssetImage *image) {
    uint8_t *const arrays[] = {image->pixels, (uint8_t *)image->precise,
                               (uint8_t *)image->radiance};
    AssetImageDepth depth = asset_texels_depth(format);
    size_t pixel_size = (size_t)4 << depth, side = tile_side(format);
    for (size_t y = 0; y < image->height; y += side) {
        for (size_t x = 0; x < image->width; x += side, bytes += format->size) {
            Tile tile;
            decode_tile(format, bytes, &tile);
            for (size_t row = 0; row < side && y + row < image->height; row++) {
                memcpy(arrays[depth] + ((y + row) * image->width + x) * pixel_size,
                       (uint8_t *)&tile + row * side * pixel_size,
                       BASE_MIN(side, image->width - x) * pixel_size);
            }
        }
    }
}
