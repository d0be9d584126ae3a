#include "asset/image_reader.h"
#include "base/file.h"
#include "base/srgb.h"

#include <math.h>
#include <spng.h>

bool asset_image_read_png(const AssetImageRead *read) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    spng_set_png_buffer(context, read->bytes, read->size);
    int failure = spng_get_ihdr(context, &header);
    read->info->width = header.width;
    read->info->height = header.height;
    read->info->depth = header.bit_depth == 16 ? ASSET_IMAGE_16_BIT : ASSET_IMAGE_8_BIT;
    if (!failure && read->image) {
        const AssetImage *image = read->image;
        size_t count = asset_image_value_count(image);
        failure = image->precise ? spng_decode_image(context, image->precise, count * 2,
                                                     SPNG_FMT_RGBA16, SPNG_DECODE_TRNS)
                                 : spng_decode_image(context, image->pixels, count, SPNG_FMT_RGBA8,
                                                     SPNG_DECODE_TRNS);
    }
    spng_ctx_free(context);
    return !failure || orr_fail(read->error, "%s", spng_strerror(failure));
}

static int append_to_buffer(spng_ctx *context, void *user, void *data, size_t size) {
    (void)context;
    base_buffer_append(user, data, size);
    return 0;
}

static uint8_t *clip_to_srgb(const float *radiance, size_t count) {
    uint8_t *pixels = base_alloc(MEMORY_FILES, count);
    for (size_t i = 0; i < count; i++) {
        float value = fminf(fmaxf(radiance[i], 0), 1);
        if (i % 4 != 3) {
            value = base_srgb_encode(value);
        }
        pixels[i] = (uint8_t)lrintf(value * 255);
    }
    return pixels;
}

void asset_image_reduce(AssetImage *image) {
    if (image->radiance) {
        image->pixels = clip_to_srgb(image->radiance, asset_image_value_count(image));
    }
    base_free(image->radiance);
    base_free(image->precise);
    *image = (AssetImage){image->width, image->height, image->pixels};
}

void asset_image_encode_png(const AssetImage *image, Buffer *file) {
    size_t count = asset_image_value_count(image);
    uint8_t *clipped = image->radiance ? clip_to_srgb(image->radiance, count) : NULL;
    const void *values = clipped ? clipped : image->pixels;
    struct spng_ihdr header = {.width = image->width,
                               .height = image->height,
                               .bit_depth = image->precise ? 16 : 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_stream(context, append_to_buffer, file);
    spng_set_ihdr(context, &header);
    int failure =
        spng_encode_image(context, image->precise ? image->precise : values,
                          count * header.bit_depth / 8, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    BASE_ASSERT(!failure);
    spng_ctx_free(context);
    base_free(clipped);
}

bool asset_image_save_png(const AssetImage *image, const char *path, OrrError *error) {
    Buffer file = {.tag = MEMORY_FILES};
    asset_image_encode_png(image, &file);
    bool done = base_file_write(path, file.data, file.size, error);
    base_buffer_free(&file);
    return done;
}
