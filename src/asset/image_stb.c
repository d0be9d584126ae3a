/// TGA, BMP, PSD and Radiance HDR, through stb_image.
#include "asset/image_reader.h"

#include <stb/stb_image.h>

bool asset_image_is_tga(const uint8_t *bytes, size_t size) {
    enum { HEADER_SIZE = 18, MAPPED = 1, GREY = 3, RUN_LENGTH = 8 };
    if (size < HEADER_SIZE) {
        return false;
    }
    unsigned has_map = bytes[1], type = bytes[2] & ~RUN_LENGTH, bits = bytes[16];
    return type >= MAPPED && type <= GREY && has_map == (type == MAPPED) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

typedef struct Stream {
    const uint8_t *bytes;
    size_t left;
    bool overrun;
} Stream;

/// stb doesn't notice a file that is cut short: it reads zeros, which in a Radiance file are runs
/// of no length, for ever. So this notes the overrun and feeds it ones, which do finish.
static int read_stream(void *user, char *data, int wanted) {
    Stream *stream = user;
    if (stream->left == 0) {
        stream->overrun = true;
        memset(data, 1, (size_t)wanted);
        return wanted;
    }
    size_t count = BASE_MIN((size_t)wanted, stream->left);
    memcpy(data, stream->bytes, count);
    stream->bytes += count;
    stream->left -= count;
    return (int)count;
}

static void skip_stream(void *user, int count) {
    Stream *stream = user;
    size_t skipped = BASE_MIN((size_t)count, stream->left);
    stream->bytes += skipped;
    stream->left -= skipped;
}

static int is_stream_over(void *user) {
    return ((Stream *)user)->left == 0;
}

static bool decode(const AssetImageRead *read) {
    static const stbi_io_callbacks callbacks = {read_stream, skip_stream, is_stream_over};
    Stream stream = {read->bytes, read->size};
    AssetImage *image = read->image;
    int width = 0, height = 0, channels;
    void *values, *target;
    size_t size = asset_image_value_count(image);
    if (image->radiance) {
        values = stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
        target = image->radiance;
        size *= sizeof(float);
    } else {
        values = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
        target = image->pixels;
    }
    bool whole = values && !stream.overrun && (uint32_t)width == image->width &&
                 (uint32_t)height == image->height;
    if (whole) {
        memcpy(target, values, size);
    }
    stbi_image_free(values);
    return whole || orr_fail(read->error, "it is damaged or cut short");
}

bool asset_image_read_stb(const AssetImageRead *read) {
    int width = 0, height = 0, channels;
    if (!stbi_info_from_memory(read->bytes, (int)read->size, &width, &height, &channels)) {
        return orr_fail(read->error, "it is damaged, or has a colour mode or compression that "
                                     "Orrery doesn't read");
    }
    read->info->width = (uint32_t)width;
    // A BMP whose top row comes first gives its height as negative.
    read->info->height = height < 0 ? -(uint32_t)height : (uint32_t)height;
    if (stbi_is_hdr_from_memory(read->bytes, (int)read->size)) {
        read->info->depth = ASSET_IMAGE_FLOAT;
    }
    return !read->image || decode(read);
}
