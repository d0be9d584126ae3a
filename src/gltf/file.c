#include "gltf/file.h"

#include <string.h>

void gltf_names_add(GltfNameSet *set, const char *name) {
    if (!gltf_names_have(set, name)) {
        base_map_put(&set->members, orr_name(name), true);
        base_array_push(&set->names, orr_name(name));
    }
}

bool gltf_names_have(const GltfNameSet *set, const char *name) {
    return base_map_find(&set->members, orr_name(name));
}

void gltf_names_add_extensions(GltfNameSet *set, const JsonValue *json) {
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        const JsonValue *item = json->items[i];
        const char *key = item->key ? item->key : "";
        if (item->type < JSON_ARRAY || strcmp(key, "extras") == 0) {
            continue;
        }
        if (item->type == JSON_OBJECT && strcmp(key, "extensions") == 0) {
            for (uint32_t j = 0; j < item->count; j++) {
                gltf_names_add(set, item->items[j]->key);
            }
        }
        gltf_names_add_extensions(set, item);
    }
}

void gltf_names_free(GltfNameSet *set) {
    base_array_free(&set->names);
    base_map_free(&set->members);
}

void gltf_blob_map_free(Map *map) {
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            orr_blob_release((OrrBlob *)(uintptr_t)map->entries[i].value);
        }
    }
    base_map_free(map);
}

GltfTexts gltf_warnings(const GltfFile *file) {
    return (GltfTexts){file->warnings.items, file->warnings.count};
}

GltfTexts gltf_extensions(const GltfFile *file) {
    return (GltfTexts){file->extensions.items, file->extensions.count};
}

void gltf_destroy(GltfFile *file) {
    if (!file) {
        return;
    }
    BASE_EACH (storage, &file->buffer_storage) {
        base_buffer_free(storage);
    }
    BASE_EACH (sound, &file->sounds) {
        orr_blob_release(*sound);
    }
    BASE_EACH (image, &file->images) {
        orr_blob_release(*image);
    }
    for (size_t kind = 0; kind < GLTF_LISTED_COUNT; kind++) {
        base_array_free(&file->entities[kind]);
    }
    for (size_t kind = 0; kind < GLTF_KIND_COUNT; kind++) {
        base_map_free(&file->shared[kind]);
    }
    gltf_links_free(file);
    gltf_blob_map_free(&file->decoded);
    gltf_names_free(&file->extensions_met);
    base_map_free(&file->parts);
    base_map_free(&file->referenced);
    base_map_free(&file->excused);
    base_array_free(&file->nodes.cuts);
    base_array_free(&file->buffers);
    base_array_free(&file->buffer_storage);
    base_array_free(&file->images);
    base_array_free(&file->sounds);
    base_array_free(&file->guests);
    base_array_free(&file->extensions);
    base_array_free(&file->warnings);
    base_buffer_free(&file->contents);
    base_buffer_free(&file->other_chunks);
    base_arena_free(&file->arena);
    base_free(file);
}
