#include "asset/types.h"

#include "asset/image.h"

static void *load_image(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    AssetImage *image = BASE_NEW(MEMORY_FILES, AssetImage);
    const OrrBlob *file = source->contents;
    if (!asset_image_decode(orr_blob_data(file), orr_blob_size(file), image, error)) {
        base_free(image);
        return NULL;
    }
    *memory = (size_t)image->width * image->height * 4 * (image->radiance ? sizeof(float) : 1);
    return image;
}

static void unload_image(void *image, void *user) {
    (void)user;
    asset_image_free(image);
    base_free(image);
}

/// Only decoding tells a whole file from one that was cut short.
static void *load_image_file(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    void *image = load_image(source, memory, error);
    if (!image) {
        return NULL;
    }
    unload_image(image, NULL);
    *memory = orr_blob_size(source->contents);
    return orr_blob_retain(source->contents);
}

static void unload_blob(void *blob, void *user) {
    (void)user;
    orr_blob_release(blob);
}

void asset_register_types(OrrAssets *assets) {
    static const OrrAssetType types[] = {
        {ASSET_TYPE_IMAGE, ".png .jpg .jpeg .webp .tga .bmp .psd .hdr .dds .ktx2", load_image,
         unload_image},
        {ASSET_TYPE_IMAGE_FILE, NULL, load_image_file, unload_blob},
    };
    for (size_t i = 0; i < ORR_COUNT(types); i++) {
        BASE_ASSERT(orr_assets_register(assets, &types[i], NULL));
    }
}
