#include "import/packing.h"

#include "asset/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool import_picture_is_core(const ImportPicture *picture) {
    AssetImageInfo info;
    return picture->name && asset_image_inspect(picture->bytes, picture->size, &info, NULL) &&
           (strcmp(info.format, "PNG") == 0 || strcmp(info.format, "JPEG") == 0);
}

/// An absent picture is one white pixel.
static bool decode(const ImportPicture *picture, AssetImage *image, OrrError *error) {
    if (!picture->name) {
        *image = (AssetImage){1, 1, base_alloc(MEMORY_FILES, 4)};
        memset(image->pixels, 255, 4);
        return true;
    }
    if (!asset_image_decode(picture->bytes, picture->size, image, error)) {
        return base_error_prefix(error, "the texture \"%s\" is left out", picture->name);
    }
    asset_image_reduce(image);
    return true;
}

static size_t pixel_count(const AssetImage *image) {
    return (size_t)image->width * image->height;
}

/// The nearest pixel, when the image is stretched over `over`.
static const uint8_t *pixel_at(const AssetImage *image, const AssetImage *over, size_t index) {
    size_t x = index % over->width * image->width / over->width;
    size_t y = index / over->width * image->height / over->height;
    return image->pixels + 4 * (y * image->width + x);
}

static ImportOpacity judge_opacity(const AssetImage *image) {
    size_t clear = 0, partial = 0;
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t alpha = image->pixels[4 * i + 3];
        clear += alpha < 16;
        partial += alpha >= 16 && alpha < 240;
    }
    // The soft edge of a leaf is a small part of it, and sorts badly if it is blended.
    if (partial * 4 > clear) {
        return IMPORT_TRANSLUCENT;
    }
    return clear ? IMPORT_CUT_OUT : IMPORT_OPAQUE;
}

static AssetImage merge(ImportPacking packing, const AssetImage images[2]) {
    AssetImage merged = {BASE_MAX(images[0].width, images[1].width),
                         BASE_MAX(images[0].height, images[1].height)};
    merged.pixels = base_alloc(MEMORY_FILES, 4 * pixel_count(&merged));
    int opacity_channel = judge_opacity(&images[1]) == IMPORT_OPAQUE ? 1 : 3;
    for (size_t i = 0; i < pixel_count(&merged); i++) {
        const uint8_t *a = pixel_at(&images[0], &merged, i), *b = pixel_at(&images[1], &merged, i);
        const uint8_t color[4] = {a[0], a[1], a[2], b[opacity_channel]};
        const uint8_t surface[4] = {255, a[1], b[2], 255};
        memcpy(merged.pixels + 4 * i, packing == IMPORT_COLOR_AND_OPACITY ? color : surface, 4);
    }
    return merged;
}

static bool is_grey(const AssetImage *image) {
    for (const uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * pixel_count(image);
         pixel += 4) {
        if (abs(pixel[0] - pixel[2]) > 16) {
            return false;
        }
    }
    return true;
}

static void put_normal(uint8_t *pixel, float x, float y, float z) {
    float scale = 127.5f / sqrtf(x * x + y * y + z * z);
    pixel[0] = (uint8_t)lrintf(127.5f + x * scale);
    pixel[1] = (uint8_t)lrintf(127.5f + y * scale);
    pixel[2] = (uint8_t)lrintf(127.5f + z * scale);
    pixel[3] = 255;
}

/// From black to white is taken to be as high as eight pixels are wide.
static AssetImage normals_of_heights(const AssetImage *heights) {
    size_t width = heights->width, height = heights->height;
    AssetImage normals = {heights->width, heights->height,
                          base_alloc(MEMORY_FILES, 4 * width * height)};
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = heights->pixels + 4 * width * y;
        const uint8_t *above = heights->pixels + 4 * width * ((y + height - 1) % height);
        const uint8_t *below = heights->pixels + 4 * width * ((y + 1) % height);
        for (size_t x = 0; x < width; x++) {
            int across = row[4 * ((x + width - 1) % width)] - row[4 * ((x + 1) % width)];
            put_normal(normals.pixels + 4 * (y * width + x), (float)across,
                       (float)(below[4 * x] - above[4 * x]), 64);
        }
    }
    return normals;
}

/// A normal map of two channels, such as BC5, leaves the third to be worked out.
static void complete_normals(AssetImage *image) {
    uint8_t *end = image->pixels + 4 * pixel_count(image);
    for (const uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        if (pixel[2]) {
            return;
        }
    }
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        float x = (float)pixel[0] / 127.5f - 1, y = (float)pixel[1] / 127.5f - 1;
        put_normal(pixel, x, y, sqrtf(fmaxf(1 - x * x - y * y, 0)));
    }
}

/// Returns an image with no pixels if the first, which it may change, is the result.
static AssetImage derive(ImportPacking packing, const ImportPicture pictures[2],
                         AssetImage images[2]) {
    bool is_one_file = pictures[0].hash == pictures[1].hash;
    switch (packing) {
    case IMPORT_AS_IS:
        break;
    case IMPORT_NORMALS:
    case IMPORT_BUMPS:
        if (is_grey(&images[0]) && packing == IMPORT_BUMPS) {
            return normals_of_heights(&images[0]);
        }
        complete_normals(&images[0]);
        break;
    case IMPORT_COLOR_AND_OPACITY:
    case IMPORT_ROUGHNESS_AND_METAL:
        return is_one_file ? (AssetImage){0} : merge(packing, images);
    }
    return (AssetImage){0};
}

bool import_pack(ImportPacking packing, const ImportPicture pictures[2], Buffer *packed,
                 OrrError *error) {
    AssetImage images[2] = {0}, derived = {0};
    bool done = decode(&pictures[0], &images[0], error) && decode(&pictures[1], &images[1], error);
    if (done) {
        derived = derive(packing, pictures, images);
        const AssetImage *result = derived.pixels ? &derived : &images[0];
        base_buffer_append(packed, &(uint8_t){(uint8_t)judge_opacity(result)}, 1);
        if (derived.pixels || !import_picture_is_core(&pictures[0])) {
            asset_image_encode_png(result, packed);
        }
    }
    asset_image_free(&images[0]);
    asset_image_free(&images[1]);
    asset_image_free(&derived);
    return done;
}
