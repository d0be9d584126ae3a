#include "asset/image_reader.h"
#include "base/file.h"
#include "base/path.h"

#include <limits.h>

typedef struct Format {
    const char *signature; ///< NULL for TGA.
    size_t signature_offset;
    AssetImageInfo names;
    bool (*read)(const AssetImageRead *read);
    /// The most that its compression can reach, so that a header which lies costs no time or
    /// memory. Zero if the reader checks for itself, or if there is no limit.
    size_t pixels_per_byte;
} Format;

static const Format formats[] = {
    {"\x89PNG", 0, {"PNG", "image/png", ".png"}, asset_image_read_png, 8300},
    {"\xff\xd8\xff", 0, {"JPEG", "image/jpeg", ".jpg"}, asset_image_read_jpeg, 2048},
    {"WEBP", 8, {"WebP", "image/webp", ".webp"}, asset_image_read_webp},
    {"#?R", 0, {"HDR", "image/vnd.radiance", ".hdr"}, asset_image_read_stb, 16},
    {"\xabKTX 20", 0, {"KTX2", "image/ktx2", ".ktx2"}, asset_image_read_ktx2},
    {"DDS ", 0, {"DDS", "image/vnd-ms.dds", ".dds"}, asset_image_read_dds},
    {"8BPS", 0, {"PSD", "image/vnd.adobe.photoshop", ".psd"}, asset_image_read_stb, 64},
    {"BM", 0, {"BMP", "image/bmp", ".bmp"}, asset_image_read_stb, 8},
    {NULL, 0, {"TGA", "image/x-tga", ".tga"}, asset_image_read_stb, 64},
};

static bool is_of_format(const Format *format, const uint8_t *bytes, size_t size) {
    if (!format->signature) {
        return asset_image_is_tga(bytes, size);
    }
    size_t length = strlen(format->signature);
    return size >= format->signature_offset + length &&
           memcmp(bytes + format->signature_offset, format->signature, length) == 0;
}

static const Format *identify(const uint8_t *bytes, size_t size) {
    for (const Format *format = formats; format < formats + ORR_COUNT(formats); format++) {
        if (is_of_format(format, bytes, size)) {
            return format;
        }
    }
    return NULL;
}

static bool read_as(const Format *format, const AssetImageRead *read) {
    bool done =
        read->size < INT_MAX ? format->read(read) : orr_fail(read->error, "it is too large");
    return done ||
           base_error_prefix(read->error, "can't decode the %s image", format->names.format);
}

bool asset_path_is_image(const char *path) {
    return base_path_has_any_extension(path, ASSET_IMAGE_EXTENSIONS);
}

bool asset_image_inspect(const void *bytes, size_t size, AssetImageInfo *info, OrrError *error) {
    const Format *format = identify(bytes, size);
    *info = format ? format->names : (AssetImageInfo){0};
    if (!format) {
        return orr_fail(error, size ? "not a PNG, JPEG, WebP, TGA, BMP, PSD, HDR, DDS or KTX2 image"
                                    : "the image is empty");
    }
    info->layers = info->levels = 1;
    return read_as(format, &(AssetImageRead){bytes, size, info, .error = error});
}

bool asset_image_suits_gltf(const AssetImageInfo *info) {
    bool is_basis = info->encoding && strcmp(info->encoding, ASSET_IMAGE_BASIS) == 0;
    return is_basis || (info->format &&
                        (strcmp(info->format, "PNG") == 0 || strcmp(info->format, "JPEG") == 0 ||
                         strcmp(info->format, "WebP") == 0));
}

static bool is_plausible(const Format *format, const AssetImageRead *read) {
    const AssetImageInfo *info = read->info;
    if (!info->width || !info->height ||
        BASE_MAX(info->width, info->height) > ASSET_IMAGE_MAX_SIDE) {
        return orr_fail(read->error, "the image is %ux%u, and each side must be from 1 to %d",
                        info->width, info->height, ASSET_IMAGE_MAX_SIDE);
    }
    if (format->pixels_per_byte &&
        (size_t)info->width * info->height > read->size * format->pixels_per_byte) {
        return orr_fail(read->error, "the %s image is cut short: %zu bytes can't hold %ux%u pixels",
                        info->format, read->size, info->width, info->height);
    }
    size_t most_pixels = LIMIT_IMAGE_PIXELS + read->size * LIMIT_IMAGE_RATIO;
    if ((size_t)info->width * info->height > most_pixels) {
        return orr_fail(read->error,
                        "the %s image is %ux%u, and the limit for %zu bytes is %zu pixels",
                        info->format, info->width, info->height, read->size, most_pixels);
    }
    return read->layer < info->layers ||
           orr_fail(read->error, "there is no layer %u: the image has %u, counted from 0",
                    read->layer, info->layers);
}

static bool make_room(AssetImage *image, const AssetImageInfo *info) {
    *image = (AssetImage){.width = info->width, .height = info->height};
    size_t count = asset_image_value_count(image);
    switch (info->depth) {
    case ASSET_IMAGE_8_BIT:
        image->pixels = base_try_alloc(MEMORY_FILES, count);
        return image->pixels;
    case ASSET_IMAGE_16_BIT:
        image->pixels = base_try_alloc(MEMORY_FILES, count);
        image->precise = base_try_alloc(MEMORY_FILES, count * sizeof(uint16_t));
        return image->pixels && image->precise;
    case ASSET_IMAGE_FLOAT:
        image->radiance = base_try_alloc(MEMORY_FILES, count * sizeof(float));
        return image->radiance;
    }
    return false;
}

bool asset_image_decode_layer(const void *bytes, size_t size, uint32_t layer, AssetImage *image,
                              OrrError *error) {
    *image = (AssetImage){0};
    AssetImageInfo info;
    AssetImageRead read = {bytes, size, &info, image, layer, error};
    const Format *format = identify(bytes, size);
    if (!asset_image_inspect(bytes, size, &info, error) || !is_plausible(format, &read)) {
        return false;
    }
    bool done = make_room(image, &info)
                    ? read_as(format, &read)
                    : orr_fail(error, "no memory for a %ux%u image", info.width, info.height);
    if (!done) {
        asset_image_free(image);
    }
    for (size_t i = 0; image->precise && i < asset_image_value_count(image); i++) {
        image->pixels[i] = (uint8_t)((image->precise[i] + 128) / 257);
    }
    return done;
}

bool asset_image_decode(const void *bytes, size_t size, AssetImage *image, OrrError *error) {
    return asset_image_decode_layer(bytes, size, 0, image, error);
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
    base_free(image->precise);
    *image = (AssetImage){0};
}

size_t asset_image_memory(const AssetImage *image) {
    size_t value_size = image->radiance ? sizeof(float) : 1;
    return asset_image_value_count(image) * (value_size + (image->precise ? sizeof(uint16_t) : 0));
}
