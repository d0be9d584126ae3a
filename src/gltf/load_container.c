/// From bytes to JSON, buffers and images.
#include "asset/image.h"
#include "base/json_cut.h"
#include "gltf/budget.h"
#include "gltf/container.h"
#include "gltf/load.h"
#include "gltf/uri.h"

#include <stdlib.h>
#include <string.h>

static bool check_versions(GltfReader *reader) {
    const char *version = base_json_string(base_json_find(reader->root, "asset/version"), NULL);
    if (!base_json_is(base_json_get(reader->root, "asset"), JSON_OBJECT)) {
        return gltf_fail(reader, "this is not glTF: it has no \"asset\"");
    }
    if (!version) {
        gltf_warn(reader, "asset.version is missing, so it is taken as 2.0");
    } else if (strtol(version, NULL, 10) != 2) {
        return gltf_fail(reader, "asset.version is \"%s\", and only glTF 2 can be opened", version);
    }
    OrrError error;
    return gltf_check_versions(reader->root, &error) || gltf_fail(reader, "%s", error.message);
}

static bool check_arrays(GltfReader *reader) {
    for (GltfKind kind = 0; kind <= GLTF_BUFFER; kind++) {
        const JsonValue *array = reader->arrays[kind];
        if (array && array->type != JSON_ARRAY) {
            return gltf_fail(reader, "%s should be an array", gltf_kinds[kind].path);
        }
        for (uint32_t i = 0; i < base_json_count(array); i++) {
            if (array->items[i]->type != JSON_OBJECT) {
                return gltf_fail(reader, "%s[%u] should be an object", gltf_kinds[kind].path, i);
            }
        }
    }
    return true;
}

static bool read_uri(GltfReader *reader, const char *uri, Buffer *contents, OrrError *error) {
    bool exact;
    GltfLink link = {uri, .is_image = reader->place.kind == GLTF_IMAGE,
                     .index = reader->place.index};
    bool read = gltf_links_read(reader->file, link, contents, &exact, error);
    if (read && !exact) {
        gltf_warn(reader, GLTF_URI_INEXACT_FORMAT, uri);
    }
    if (read && !gltf_uri_is_data(uri)) {
        gltf_budget_add_file(reader, contents);
    }
    return read;
}

static GltfBytes load_buffer(GltfLoader *loader, const JsonValue *json, uint32_t index) {
    GltfReader *reader = &loader->reader;
    size_t size = gltf_read_size(reader, json, "byteLength", GLTF_REQUIRED);
    const JsonValue *uri = gltf_read_member(reader, json, "uri", JSON_STRING);
    bool is_fallback = gltf_view_compression(json);
    GltfBytes bytes = index == 0 && !is_fallback ? loader->binary : (GltfBytes){0};
    if (uri) {
        Buffer contents = {.tag = MEMORY_FILES};
        OrrError error;
        bool read = read_uri(reader, uri->text, &contents, &error);
        base_array_push(&loader->file->buffer_storage, contents);
        if (!read && !is_fallback) {
            gltf_fail(reader, "%s", error.message);
        }
        bytes = read ? (GltfBytes){base_buffer_text(&contents), contents.size} : (GltfBytes){0};
    }
    if (bytes.data && bytes.size < size) {
        gltf_fail(reader, "byteLength is %zu, but there are only %zu bytes", size, bytes.size);
    }
    return (GltfBytes){bytes.data, size};
}

/// The file that an image or a sound names, or holds in a view.
static bool load_bytes(GltfReader *reader, const JsonValue *json, OrrBlob **blob, OrrError *error) {
    const char *uri = base_json_string(base_json_get(json, "uri"), NULL);
    const JsonValue *view = base_json_get(json, "bufferView");
    if (uri) {
        Buffer contents = {0};
        bool read = read_uri(reader, uri, &contents, error);
        *blob = read ? orr_blob_create(contents.data, contents.size) : NULL;
        base_buffer_free(&contents);
        return read;
    }
    if (view) {
        GltfBytes bytes = gltf_read_view(reader, view);
        *blob =
            gltf_budget_spend(reader, bytes.size) ? orr_blob_create(bytes.data, bytes.size) : NULL;
    }
    return view || orr_fail(error, "it has neither a uri nor a bufferView");
}

static OrrBlob *load_image(GltfReader *reader, const JsonValue *json) {
    OrrError error;
    OrrBlob *blob = NULL;
    AssetImageInfo info;
    if (!load_bytes(reader, json, &blob, &error) ||
        !asset_image_inspect(orr_blob_data(blob), orr_blob_size(blob), &info, &error)) {
        gltf_warn(reader, "%s", error.message);
    }
    return blob;
}

static void load_sounds(GltfReader *reader) {
    const JsonValue *sounds = gltf_sound_list(reader->root);
    reader->place = (GltfPlace){GLTF_DOCUMENT};
    for (uint32_t i = 0; i < base_json_count(sounds) && !reader->failed; i++) {
        OrrError error;
        OrrBlob *blob = NULL;
        if (!load_bytes(reader, sounds->items[i], &blob, &error)) {
            gltf_warn(reader, "KHR_audio_emitter.audio[%u]: %s", i, error.message);
        }
        base_array_push(&reader->file->sounds, blob);
    }
}

bool gltf_load_container(GltfLoader *loader) {
    GltfFile *file = loader->file;
    GltfReader *reader = &loader->reader;
    OrrError error;
    GltfChunks chunks;
    if (!gltf_split_chunks(&file->contents, &chunks, &file->other_chunks, &error)) {
        return gltf_fail(reader, "%s", error.message);
    }
    GltfBytes json = chunks.json;
    file->is_binary = chunks.is_binary;
    loader->binary = chunks.binary;
    file->root = base_json_parse_except_with(&file->arena, json.data, json.size, "nodes",
                                             world_jobs(loader->world), &file->nodes, &error);
    if (!file->root) {
        return gltf_fail(reader, "%s", error.message);
    }
    gltf_reader_attach(reader, file->root);
    if (!check_versions(reader) || !check_arrays(reader)) {
        return false;
    }
    const JsonValue *buffers = reader->arrays[GLTF_BUFFER];
    for (uint32_t i = 0; i < base_json_count(buffers) && !reader->failed; i++) {
        reader->place = (GltfPlace){GLTF_BUFFER, i};
        base_array_push(&file->buffers, load_buffer(loader, buffers->items[i], i));
    }
    const JsonValue *views = reader->arrays[GLTF_VIEW];
    for (uint32_t i = 0; i < base_json_count(views) && !reader->failed; i++) {
        reader->place = (GltfPlace){GLTF_VIEW, i};
        gltf_check_view(reader, views->items[i]);
    }
    const JsonValue *images = reader->arrays[GLTF_IMAGE];
    for (uint32_t i = 0; i < base_json_count(images) && !reader->failed; i++) {
        reader->place = (GltfPlace){GLTF_IMAGE, i};
        base_array_push(&file->images, load_image(reader, images->items[i]));
    }
    load_sounds(reader);
    return !reader->failed;
}
