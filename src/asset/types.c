#include "asset/types.h"

#include "asset/image.h"
#include "asset/sound.h"

static void *load_image(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    AssetImage *image = BASE_NEW(MEMORY_FILES, AssetImage);
    const OrrBlob *file = source->contents;
    if (!asset_image_decode(orr_blob_data(file), orr_blob_size(file), image, error)) {
        base_free(image);
        return NULL;
    }
    *memory = asset_image_memory(image);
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

static void *load_sound(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    AssetSound *sound = BASE_NEW(MEMORY_FILES, AssetSound);
    const OrrBlob *file = source->contents;
    if (!asset_sound_decode(orr_blob_data(file), orr_blob_size(file), sound, error)) {
        base_free(sound);
        return NULL;
    }
    *memory = sound->frames * sound->channels * sizeof *sound->samples;
    return sound;
}

static void unload_sound(void *sound, void *user) {
    (void)user;
    asset_sound_free(sound);
    base_free(sound);
}

void asset_register_types(OrrAssets *assets) {
    static const OrrAssetType types[] = {
        {ASSET_TYPE_IMAGE, ASSET_IMAGE_EXTENSIONS, load_image, unload_image},
        {ASSET_TYPE_IMAGE_FILE, NULL, load_image_file, unload_blob},
        {ASSET_TYPE_SOUND, ASSET_SOUND_EXTENSIONS, load_sound, unload_sound},
    };
    for (size_t i = 0; i < ORR_COUNT(types); i++) {
        BASE_ASSERT(orr_assets_register(assets, &types[i], NULL));
    }
}
