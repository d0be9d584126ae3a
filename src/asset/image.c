#include "asset/image.h"

#include "base/file.h"

#include <limits.h>
#include <spng.h>
#include <stb/stb_image.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

/// Each reader sets the image's size, and decodes too if the image has room for pixels.
typedef bool Reader(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error);

static size_t value_count(const AssetImage *image) {
    return (size_t)image->width * image->height * 4;
}

static bool read_png(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    spng_set_png_buffer(context, bytes, size);
    int failure = spng_get_ihdr(context, &header);
    image->width = header.width;
    image->height = header.height;
    if (!failure && image->pixels) {
        failure = spng_decode_image(context, image->pixels, value_count(image), SPNG_FMT_RGBA8,
                                    SPNG_DECODE_TRNS);
    }
    spng_ctx_free(context);
    return !failure || orr_fail(error, "%s", spng_strerror(failure));
}

static bool read_jpeg(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling, space;
    int failure = tjDecompressHeader3(decoder, bytes, size, &width, &height, &subsampling, &space);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    if (!failure && image->pixels) {
        failure =
            tjDecompress2(decoder, bytes, size, image->pixels, width, 0, height, TJPF_RGBA, 0);
    }
    bool usable = !failure || (width > 0 && tjGetErrorCode(decoder) == TJERR_WARNING);
    if (!usable) {
        orr_fail(error, "%s", tjGetErrorStr2(decoder));
    }
    tjDestroy(decoder);
    return usable;
}

static bool read_webp(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error) {
    int width = 0, height = 0;
    bool usable = WebPGetInfo(bytes, size, &width, &height);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    if (usable && image->pixels) {
        usable = WebPDecodeRGBAInto(bytes, size, image->pixels, value_count(image), width * 4);
    }
    return usable || orr_fail(error, "it is damaged or cut short");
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

static bool read_hdr(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error) {
    int width = 0, height = 0, channels;
    bool usable = stbi_info_from_memory(bytes, (int)size, &width, &height, &channels);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    if (usable && image->radiance) {
        Stream stream = {bytes, size};
        stbi_io_callbacks callbacks = {read_stream, skip_stream, is_stream_over};
        float *values =
            stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
        usable = values && !stream.overrun;
        if (usable) {
            memcpy(image->radiance, values, value_count(image) * sizeof(float));
        }
        stbi_image_free(values);
    }
    return usable || orr_fail(error, "it is damaged or cut short");
}

static bool read_ktx2(const uint8_t *bytes, size_t size, AssetImage *image, OrrError *error) {
    enum { WIDTH_OFFSET = 20, HEIGHT_OFFSET = 24, HEADER_SIZE = 80 };
    if (size < HEADER_SIZE) {
        return orr_fail(error, "it is cut short");
    }
    memcpy(&image->width, bytes + WIDTH_OFFSET, sizeof image->width);
    memcpy(&image->height, bytes + HEIGHT_OFFSET, sizeof image->height);
    return !image->pixels || orr_fail(error, "Orrery has no decoder for this format");
}

typedef struct Format {
    const char *signature;
    size_t signature_offset;
    AssetImageInfo names;
    Reader *read;
} Format;

static const Format formats[] = {
    {"\x89PNG", 0, {"PNG", "image/png", ".png"}, read_png},
    {"\xff\xd8\xff", 0, {"JPEG", "image/jpeg", ".jpg"}, read_jpeg},
    {"WEBP", 8, {"WebP", "image/webp", ".webp"}, read_webp},
    {"#?R", 0, {"HDR", "image/vnd.radiance", ".hdr"}, read_hdr},
    {"\xabKTX 20", 0, {"KTX2", "image/ktx2", ".ktx2"}, read_ktx2},
};

static const Format *identify(const uint8_t *bytes, size_t size) {
    for (const Format *format = formats; format < formats + ORR_COUNT(formats); format++) {
        size_t length = strlen(format->signature);
        if (size >= format->signature_offset + length &&
            memcmp(bytes + format->signature_offset, format->signature, length) == 0) {
            return format;
        }
    }
    return NULL;
}

static bool read_as(const Format *format, const void *bytes, size_t size, AssetImage *image,
                    OrrError *error) {
    bool done = size < INT_MAX ? format->read(bytes, size, image, error)
                               : orr_fail(error, "it is too large");
    return done || base_error_prefix(error, "can't decode the %s image", format->names.format);
}

bool asset_image_inspect(const void *bytes, size_t size, AssetImageInfo *info, OrrError *error) {
    const Format *format = identify(bytes, size);
    *info = format ? format->names : (AssetImageInfo){0};
    if (!format) {
        return orr_fail(error, size ? "not a PNG, JPEG, WebP or HDR image" : "the image is empty");
    }
    AssetImage image = {0};
    bool done = read_as(format, bytes, size, &image, error);
    info->width = image.width;
    info->height = image.height;
    return done;
}

bool asset_image_decode(const void *bytes, size_t size, AssetImage *image, OrrError *error) {
    *image = (AssetImage){0};
    AssetImageInfo info;
    if (!asset_image_inspect(bytes, size, &info, error)) {
        return false;
    }
    if (!info.width || !info.height || BASE_MAX(info.width, info.height) > ASSET_IMAGE_MAX_SIDE) {
        return orr_fail(error, "the image is %ux%u, and each side must be from 1 to %d", info.width,
                        info.height, ASSET_IMAGE_MAX_SIDE);
    }
    const Format *format = identify(bytes, size);
    *image = (AssetImage){.width = info.width, .height = info.height};
    if (format->read == read_hdr) {
        image->radiance = base_try_alloc(MEMORY_FILES, value_count(image) * sizeof(float));
    } else {
        image->pixels = base_try_alloc(MEMORY_FILES, value_count(image));
    }
    bool done = image->pixels || image->radiance
                    ? read_as(format, bytes, size, image, error)
                    : orr_fail(error, "no memory for a %ux%u image", info.width, info.height);
    if (!done) {
        asset_image_free(image);
    }
    return done;
}

bool asset_image_load(const char *path, AssetImage *image, OrrError *error) {
    *image = (AssetImage){0};
    Buffer file = {.tag = MEMORY_FILES};
    bool done = base_file_read(path, &file, error) &&
                (asset_image_decode(file.data, file.size, image, error) ||
                 base_error_prefix(error, "%s", path));
    base_buffer_free(&file);
    return done;
}

void asset_image_free(AssetImage *image) {
    base_free(image->pixels);
    base_free(image->radiance);
    *image = (AssetImage){0};
}

static int append_to_buffer(spng_ctx *context, void *user, void *data, size_t size) {
    (void)context;
    base_buffer_append(user, data, size);
    return 0;
}

void asset_image_encode_png(const AssetImage *image, Buffer *file) {
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = image->width,
                               .height = image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_png_stream(context, append_to_buffer, file);
    spng_set_ihdr(context, &header);
    int failure = spng_encode_image(context, image->pixels, value_count(image), SPNG_FMT_PNG,
                                    SPNG_ENCODE_FINALIZE);
    BASE_ASSERT(!failure);
    spng_ctx_free(context);
}

bool asset_image_save_png(const AssetImage *image, const char *path, OrrError *error) {
    Buffer file = {.tag = MEMORY_FILES};
    asset_image_encode_png(image, &file);
    bool done = base_file_write(path, file.data, file.size, error);
    base_buffer_free(&file);
    return done;
}
