#include "gltf/container.h"
#include "base/number.h"
#include "base/version.h"

#include <string.h>

static uint32_t word_at(const Buffer *contents, size_t offset) {
    uint32_t word;
    memcpy(&word, contents->data + offset, sizeof word);
    return word;
}

bool gltf_check_fetched(const Buffer *contents, OrrError *error) {
    static const char start[] = "version https://git-lfs.";
    return strncmp(base_buffer_text(contents), start, sizeof start - 1) != 0 ||
           orr_fail(error, "this is a Git LFS pointer, not the file itself: run \"git lfs pull\"");
}

bool gltf_split_chunks(const Buffer *contents, GltfChunks *chunks, Buffer *others,
                       OrrError *error) {
    *chunks = (GltfChunks){.is_binary = contents->size >= 4 && word_at(contents, 0) == GLB_MAGIC};
    GltfBytes *json = &chunks->json;
    if (!chunks->is_binary) {
        *json = (GltfBytes){base_buffer_text(contents), contents->size};
        return gltf_check_fetched(contents, error);
    }
    if (contents->size < GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE) {
        return orr_fail(error, "the file ends within its header");
    }
    if (word_at(contents, 4) != 2) {
        return orr_fail(error, "this is version %u of GLB, and only 2 can be opened",
                        word_at(contents, 4));
    }
    size_t end = word_at(contents, 8);
    if (end > contents->size) {
        return orr_fail(error, "the file is cut short: it has %zu of its %zu bytes", contents->size,
                        end);
    }
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        GltfBytes chunk = {contents->data + at + GLB_CHUNK_HEADER_SIZE, word_at(contents, at)};
        uint32_t type = word_at(contents, at + 4);
        if (chunk.size > end - at - GLB_CHUNK_HEADER_SIZE) {
            return orr_fail(error, "the chunk at byte %zu runs past the end of the file", at);
        }
        if (type == GLB_JSON && !json->data) {
            *json = chunk;
        } else if (type == GLB_BINARY && !chunks->binary.data) {
            chunks->binary = chunk;
        } else {
            base_buffer_append(others, contents->data + at, GLB_CHUNK_HEADER_SIZE + chunk.size);
        }
        at += GLB_CHUNK_HEADER_SIZE + chunk.size;
    }
    while (json->size && json->data[json->size - 1] == '\0') {
        json->size--; // Some exporters pad with zeros, where the format wants spaces.
    }
    return json->data || orr_fail(error, "the file has no JSON chunk");
}

void gltf_write_member(JsonWriter *writer, const JsonValue *member) {
    // Arrays of objects are opened out, and in `extensions` those are two levels further in.
    bool has_objects = member->type == JSON_ARRAY && base_json_count(member) &&
                       member->items[0]->type == JSON_OBJECT;
    base_json_break_line(writer, 1);
    base_json_write_key(writer, member->key);
    base_json_write_indented(writer, member, 1,
                             strcmp(member->key, "extensions") == 0 ? 3 : has_objects);
}

const char *const gltf_closing_keys[] = {"extensions", "extensionsUsed", "extensionsRequired"};

bool gltf_is_closing_key(const char *key) {
    bool closing = false;
    for (size_t i = 0; i < ORR_COUNT(gltf_closing_keys); i++) {
        closing |= strcmp(key, gltf_closing_keys[i]) == 0;
    }
    return closing;
}

bool gltf_check_versions(const JsonValue *root, OrrError *error) {
    const char *least = base_json_string(base_json_find(root, "asset/minVersion"), "2.0");
    if (base_parse_double(least, NULL) > 2) {
        return orr_fail(error, "asset.minVersion is \"%s\", and Orrery reads glTF 2.0", least);
    }
    const char *const ours[] = {GLTF_COMPONENTS, GLTF_IDENTITY, GLTF_TERRAIN, GLTF_PREFAB};
    for (size_t i = 0; i < ORR_COUNT(ours); i++) {
        const JsonValue *json = base_json_get(base_json_get(root, "extensions"), ours[i]);
        double version = base_json_number(base_json_get(json, "version"), 0);
        if (!base_version_check(version, GLTF_EXTENSION_VERSION, error)) {
            return base_error_prefix(error, "extensions.%s", ours[i]);
        }
    }
    return true;
}

bool gltf_check_replaceable(const char *path, OrrError *error) {
    Arena arena = {0};
    Buffer contents = {.tag = MEMORY_FILES}, others = {0};
    GltfChunks chunks;
    JsonLongArray nodes = {0};
    const JsonValue *root = NULL;
    if (base_file_read(path, &contents, NULL) &&
        gltf_split_chunks(&contents, &chunks, &others, NULL)) {
        root = base_json_parse_except(&arena, chunks.json.data, chunks.json.size, "nodes", &nodes,
                                      NULL);
    }
    bool replaceable =
        gltf_check_versions(root, error) || base_error_prefix(error, "%s: can't replace it", path);
    base_array_free(&nodes.cuts);
    base_buffer_free(&contents);
    base_buffer_free(&others);
    base_arena_free(&arena);
    return replaceable;
}
