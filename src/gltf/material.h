/// A material's uses of textures, for the codecs of the core and of extensions.
#pragma once

#include "gltf/codec.h"

// Ranges for a GltfNumber.
#define FRACTION .min = 0, .max = 1
#define NOT_NEGATIVE .min = 0, .max = FLT_MAX

/// A textureInfo that goes between JSON and a SceneMap within a struct.
typedef struct GltfMapSlot {
    const char *path; ///< NULL ends a table.
    size_t offset;
    GltfNumber numbers[2]; ///< Of the struct, but kept in the map's JSON.
} GltfMapSlot;

void gltf_read_maps(GltfReader *reader, const JsonValue *json, const GltfMapSlot *table,
                    void *value);
void gltf_put_maps(GltfWriter *writer, JsonValue *json, const GltfMapSlot *table,
                   const void *value);
