#include "audio/audio.h"

#include <string.h>

static size_t volume_count(AudioVolumes volumes) {
    return BASE_MIN(orr_blob_size(volumes.categories) / sizeof(OrrName),
                    orr_blob_size(volumes.volumes) / sizeof(float));
}

/// Its place in the lists, or their length.
static size_t find(AudioVolumes volumes, OrrName category) {
    const OrrName *categories = orr_blob_data(volumes.categories);
    size_t index = 0;
    while (index < volume_count(volumes) && categories[index] != category) {
        index++;
    }
    return index;
}

float audio_volume(AudioVolumes volumes, OrrName category) {
    const float *values = orr_blob_data(volumes.volumes);
    size_t index = find(volumes, category);
    return index < volume_count(volumes) ? values[index] : 1;
}

/// A copy of a list with one element replaced, or added at its end.
static OrrBlob *with_element(const OrrBlob *list, size_t index, const void *element, size_t size) {
    Buffer bytes = {0};
    base_buffer_append(&bytes, orr_blob_data(list), orr_blob_size(list));
    memcpy(index * size < bytes.size ? bytes.data + index * size : base_buffer_extend(&bytes, size),
           element, size);
    OrrBlob *copy = orr_blob_create(bytes.data, bytes.size);
    base_buffer_free(&bytes);
    return copy;
}

AudioVolumes audio_volumes_with(AudioVolumes volumes, OrrName category, float volume) {
    size_t index = find(volumes, category);
    return (AudioVolumes){with_element(volumes.categories, index, &category, sizeof category),
                          with_element(volumes.volumes, index, &volume, sizeof volume)};
}
