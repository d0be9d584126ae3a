/// The document as text, one object a line, streamed to its file.
#include "base/disk.h"
#include "base/file.h"
#include "gltf/container.h"
#include "gltf/save.h"

#include <string.h>

typedef struct Stream {
    FileWriter *file;
    Buffer pending;
    JsonWriter json;
    uint64_t flushed;
} Stream;

static void flush(Stream *stream) {
    base_file_append(stream->file, stream->pending.data, stream->pending.size);
    stream->flushed += stream->pending.size;
    stream->pending.size = 0;
}

static void write_nodes(GltfWriter *writer, Stream *stream) {
    base_json_break_line(&stream->json, 1);
    base_json_write_key(&stream->json, "nodes");
    base_json_begin_array(&stream->json);
    flush(stream);
    stream->flushed += gltf_save_nodes(writer, stream->file);
    base_buffer_append_text(&stream->pending, "\n  ");
    base_json_end_array(&stream->json);
}

static void write_member(Stream *stream, const JsonValue *member) {
    gltf_write_member(&stream->json, member);
    flush(stream);
}

/// Drops the names that the source's objects used and ours don't, and adds those in `wanted`.
static void update_list(GltfWriter *writer, const char *key, const GltfNameSet *wanted) {
    JsonValue *list = base_json_get(writer->root, key);
    uint32_t old_count = base_json_count(list);
    GltfNameSet listed = {0};
    for (uint32_t i = old_count; i-- > 0;) {
        const char *name = base_json_string(list->items[i], "");
        gltf_names_add(&listed, name);
        if (gltf_names_have(&writer->file->extensions_met, name) &&
            !gltf_names_have(&writer->extensions, name)) {
            base_json_remove_at(list, i);
        }
    }
    BASE_EACH (name, &wanted->names) {
        const char *text = orr_name_text(*name);
        bool is_new =
            wanted == &writer->required || !gltf_names_have(&writer->file->extensions_met, text);
        if (is_new && !gltf_names_have(&listed, text)) {
            list = base_json_ensure(writer->arena, writer->root, key, JSON_ARRAY);
            base_json_push(writer->arena, list, base_json_new_string(writer->arena, text));
        }
    }
    if (old_count && !list->count) {
        base_json_remove(writer->root, key);
    }
    gltf_names_free(&listed);
}

static void declare_extensions(GltfWriter *writer) {
    const char *const ours[] = {GLTF_COMPONENTS, GLTF_IDENTITY, GLTF_TERRAIN};
    const char *const paths[] = {"extensions/" GLTF_COMPONENTS "/version",
                                 "extensions/" GLTF_IDENTITY "/version",
                                 "extensions/" GLTF_TERRAIN "/version"};
    for (size_t i = 0; i < ORR_COUNT(ours); i++) {
        base_json_remove(writer->root, paths[i]);
    }
    gltf_names_add_extensions(&writer->extensions, writer->root);
    for (size_t i = 0; i < ORR_COUNT(ours); i++) {
        if (gltf_names_have(&writer->extensions, ours[i])) {
            gltf_put_index(writer, writer->root, paths[i], GLTF_EXTENSION_VERSION);
        }
    }
    update_list(writer, "extensionsUsed", &writer->extensions);
    update_list(writer, "extensionsRequired", &writer->required);
}

static void write_document(GltfWriter *writer, Stream *stream) {
    JsonValue *root = writer->root;
    gltf_put_string(writer, root, "asset/generator", "Orrery " ORRERY_VERSION);
    const JsonValue *nodes = base_json_ensure(writer->arena, root, "nodes", JSON_ARRAY);
    if (!writer->entities[GLTF_NODE].count) {
        base_json_remove(root, "nodes");
    }
    base_json_begin_object(&stream->json);
    for (uint32_t i = 0; i < root->count; i++) {
        const JsonValue *member = root->items[i];
        if (member == nodes) {
            write_nodes(writer, stream);
        } else if (!gltf_is_closing_key(member->key)) {
            write_member(stream, member);
        }
    }
    declare_extensions(writer);
    for (size_t i = 0; i < ORR_COUNT(gltf_closing_keys); i++) {
        if (base_json_get(root, gltf_closing_keys[i])) {
            write_member(stream, base_json_get(root, gltf_closing_keys[i]));
        }
    }
    base_buffer_append_text(&stream->pending, "\n}\n");
    flush(stream);
}

static void append_padded(Stream *stream, GltfBytes bytes, const char *padding) {
    base_file_append(stream->file, bytes.data, bytes.size);
    stream->flushed += bytes.size;
    base_buffer_append(&stream->pending, padding, -stream->flushed % 4);
    flush(stream);
}

static bool write_binary(GltfWriter *writer, const GltfOutput *output, Stream *stream) {
    uint32_t header[5] = {GLB_MAGIC, 2, 0, 0, GLB_JSON};
    base_buffer_append(&stream->pending, header, sizeof header);
    write_document(writer, stream);
    append_padded(stream, (GltfBytes){""}, "   ");
    header[3] = (uint32_t)(stream->flushed - sizeof header);
    if (output->binary.count) {
        uint32_t chunk[2] = {0, GLB_BINARY};
        BASE_EACH (bytes, &output->binary) {
            chunk[0] += (uint32_t)base_align(bytes->size, 4);
        }
        append_padded(stream, (GltfBytes){(const char *)chunk, sizeof chunk}, "");
    }
    BASE_EACH (bytes, &output->binary) {
        append_padded(stream, *bytes, "\0\0\0");
    }
    const Buffer *others = &writer->file->other_chunks;
    append_padded(stream, (GltfBytes){base_buffer_text(others), others->size}, "\0\0\0");
    header[2] = (uint32_t)stream->flushed;
    base_file_patch(stream->file, 0, header, sizeof header);
    return stream->flushed <= UINT32_MAX ||
           gltf_fail(&writer->reader, "a .glb holds at most 4 GiB: save this as a .gltf");
}

bool gltf_save_text(GltfWriter *writer, const GltfOutput *output) {
    OrrError *error = writer->reader.error;
    Stream stream = {.file = base_file_begin(output->path, error)};
    if (!stream.file) {
        return false;
    }
    stream.json.out = &stream.pending;
    if (output->is_binary) {
        write_binary(writer, output, &stream);
    } else {
        write_document(writer, &stream);
    }
    base_buffer_free(&stream.pending);
    if (writer->reader.failed) {
        base_file_abandon(stream.file);
        return false;
    }
    GltfWitness witness = writer->file->witness;
    if (witness.tell) {
        witness.tell(witness.user, base_file_pending(stream.file));
    }
    return base_file_commit(stream.file, error);
}
