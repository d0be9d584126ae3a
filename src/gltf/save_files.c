/// Where the bytes of images and buffers go. No file that exists is ever written over, so the
/// old document stays whole until the new one is renamed into its place.
#include "asset/image.h"
#include "asset/names.h"
#include "asset/project.h"
#include "asset/reach.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "base/log.h"
#include "base/path.h"
#include "gltf/save.h"
#include "gltf/uri.h"

#include <string.h>

typedef struct Placer {
    GltfWriter *writer;
    GltfOutput *output;
    Arena *arena;
    bool embeds;       ///< The source was one .gltf with everything in it, and so stays.
    bool stands_alone; ///< Whatever isn't packed is embedded.
    bool packs;        ///< A .gltf is becoming a .glb, which takes in the files that it names.
} Placer;

/// What becomes of one buffer.
typedef struct Destination {
    JsonValue *json;
    GltfBytes bytes;
    bool changed, dropped;
    uint32_t index;
    size_t offset; ///< Of its bytes, within the buffer that it is merged into.
} Destination;

static const char *uri_of(const JsonValue *json) {
    return base_json_string(base_json_get(json, "uri"), NULL);
}

static void put_size(const Placer *placer, JsonValue *json, const char *key, size_t size) {
    if (base_json_integer(base_json_get(json, key), 0) != (int64_t)size) {
        base_json_set(placer->arena, json, key,
                      base_json_new_integer(placer->arena, (int64_t)size));
    }
}

static bool file_starts_with(AssetVfs *vfs, const char *path, GltfBytes bytes) {
    Buffer contents = {0};
    bool holds = asset_vfs_info(vfs, path).size >= bytes.size &&
                 asset_vfs_read(vfs, path, &contents, NULL) && contents.size >= bytes.size &&
                 memcmp(contents.data, bytes.data, bytes.size) == 0;
    base_buffer_free(&contents);
    return holds;
}

static bool file_holds(const char *path, GltfBytes bytes) {
    return base_file_info(path).size == bytes.size && file_starts_with(NULL, path, bytes);
}

/// Finds or writes a file with these bytes, under `name` or one like it, and sets the uri.
static void place_file(Placer *placer, JsonValue *json, const char *name, GltfBytes bytes) {
    Arena *arena = placer->arena;
    GltfOutput *output = placer->output;
    if (!asset_reach_stays_in(output->folder, base_path_join(arena, output->folder, name))) {
        name = base_path_name(name); // One of its folders is a link.
    }
    const char *extension = base_path_extension(name);
    const char *chosen = name;
    const char *path = base_path_join(arena, output->folder, name);
    for (uint64_t attempt = 1; (base_file_info(path).exists && !file_holds(path, bytes)) ||
                               strcmp(path, output->path) == 0;
         attempt++) {
        chosen = base_arena_format(arena, "%.*s-%08x%s", (int)(extension - name), name,
                                   (uint32_t)base_hash(bytes.data, bytes.size, attempt), extension);
        path = base_path_join(arena, output->folder, chosen);
    }
    if (!base_file_info(path).exists) {
        OrrError error;
        if (!base_folder_create(base_path_folder(arena, path), &error) ||
            !base_file_write(path, bytes.data, bytes.size, &error)) {
            gltf_fail(&placer->writer->reader, "%s", error.message);
            return;
        }
        base_array_push(&output->created, path);
    }
    if (!uri_of(json) || strcmp(base_uri_decode(arena, uri_of(json)), chosen) != 0) {
        gltf_put_string(placer->writer, json, "uri", base_uri_encode(arena, chosen));
    }
}

/// Leaves a uri that already leads to the file as it is spelled.
static void point_at(Placer *placer, JsonValue *json, const char *path) {
    const char *document = placer->output->path;
    const char *old = asset_uri_path(placer->arena, document, uri_of(json));
    if (!old || strcmp(old, path) != 0) {
        gltf_put_string(placer->writer, json, "uri",
                        asset_uri_between(placer->arena, document, path));
    }
}

/// Leaves a file of the source's where it is, or brings a copy into the document's folder.
static void bring_along(Placer *placer, JsonValue *json, GltfBytes bytes, bool must_match) {
    const GltfFile *file = placer->writer->file;
    const char *shared = gltf_links_find_shared(file, uri_of(json), placer->output->path);
    if (shared &&
        (!must_match || file_starts_with(asset_project_vfs(file->project), shared, bytes))) {
        point_at(placer, json, shared);
        return;
    }
    const char *folder = file->folder;
    bool exact;
    const char *found = gltf_uri_find(placer->arena, folder, uri_of(json), &exact);
    if (found && strcmp(folder, placer->output->folder) == 0 &&
        (!must_match || file_starts_with(NULL, found, bytes))) {
        return;
    }
    found =
        found ? found
              : base_path_join(placer->arena, folder, base_uri_decode(placer->arena, uri_of(json)));
    const char *path = base_path_absolute(placer->arena, found);
    size_t length = strlen(folder);
    bool inside = strncmp(path, folder, length) == 0 && path[length] == '/';
    place_file(placer, json, inside ? path + length + 1 : base_path_name(path), bytes);
}

static void embed(Placer *placer, JsonValue *json, const char *mime_type, GltfBytes bytes) {
    Buffer text = {0};
    base_buffer_format(&text, "data:%s;base64,", mime_type);
    base_base64_encode(&text, bytes.data, bytes.size);
    gltf_put_string(placer->writer, json, "uri", base_buffer_text(&text));
    base_buffer_free(&text);
}

/// Whether a texture names the image without the extension that its format calls for. Packing
/// it would spell out its type, and turn a file that passes for valid into one that doesn't.
static bool is_smuggled(const GltfWriter *writer, uint32_t image, const AssetImageInfo *info) {
    const JsonValue *textures = writer->reader.arrays[GLTF_TEXTURE];
    bool is_core = strcmp(info->format, "PNG") == 0 || strcmp(info->format, "JPEG") == 0;
    for (uint32_t i = 0; !is_core && i < base_json_count(textures); i++) {
        if (gltf_index(base_json_get(textures->items[i], "source")) == image) {
            return true;
        }
    }
    return false;
}

/// An image that the source didn't have gets a file, and keeps it from one save to the next.
static void place_new_image(Placer *placer, JsonValue *json, uint32_t index,
                            const char *extension) {
    GltfWriter *writer = placer->writer;
    OrrEntity image = writer->entities[GLTF_IMAGE].items[index];
    OrrBlob *blob = writer->images.items[index];
    const char *path = gltf_links_find_saved(writer->file, image, blob, placer->output->path);
    if (path) {
        point_at(placer, json, path);
        return;
    }
    GltfBytes bytes = {orr_blob_data(blob), orr_blob_size(blob)};
    place_file(placer, json, gltf_save_name(placer->arena, placer->output, bytes, extension),
               bytes);
    path = asset_uri_path(placer->arena, placer->output->path, uri_of(json));
    if (path) {
        gltf_links_add_saved(writer->file, image, blob, path);
    }
}

/// An image that is out of reach stays where it is. Returns false for any other.
static bool leave_outside(Placer *placer, JsonValue *json, const OrrBlob *blob) {
    const GltfFile *file = placer->writer->file;
    const char *uri = uri_of(json);
    AssetOutsider outsider =
        uri ? (AssetOutsider){gltf_links_find_outside(file, uri)}
            : asset_outsiders_find(asset_project_outsiders(file->project), blob);
    if (!outsider.path || (!outsider.is_derived && base_json_get(json, "bufferView"))) {
        return false;
    }
    OrrError error;
    asset_reach_refuse(outsider.path, &error);
    if (outsider.is_derived) {
        gltf_fail(&placer->writer->reader, "it would hold a copy of an image: %s", error.message);
    } else if (!uri || placer->packs || strcmp(file->folder, placer->output->folder) != 0) {
        base_log(LOG_WARNING, "%s refers to an image, and holds no copy: %s", placer->output->path,
                 error.message);
        point_at(placer, json, outsider.path);
    }
    return true;
}

static void place_image(Placer *placer, uint32_t index) {
    GltfWriter *writer = placer->writer;
    JsonValue *json = writer->reader.arrays[GLTF_IMAGE]->items[index];
    const OrrBlob *blob = writer->images.items[index];
    GltfBytes bytes = {orr_blob_data(blob), orr_blob_size(blob)};
    const char *uri = uri_of(json);
    if (!blob || leave_outside(placer, json, blob) || (!uri && base_json_get(json, "bufferView"))) {
        return;
    }
    AssetImageInfo info = {0};
    asset_image_inspect(bytes.data, bytes.size, &info, NULL);
    if (placer->output->is_binary && info.mime_type &&
        (!uri || (placer->packs && !is_smuggled(writer, index, &info)))) {
        base_json_remove(json, "uri");
        gltf_put_index(writer, json, "bufferView",
                       gltf_add_view(writer, bytes.data, bytes.size, 0));
        gltf_put_string(writer, json, "mimeType", info.mime_type);
    } else if (placer->stands_alone && !(uri && gltf_uri_is_data(uri))) {
        embed(placer, json, info.mime_type ? info.mime_type : "application/octet-stream", bytes);
    } else if (uri && !gltf_uri_is_data(uri)) {
        bring_along(placer, json, bytes, false);
    } else if (!uri && (placer->embeds || blob == writer->blank_image)) {
        embed(placer, json, info.mime_type, bytes);
    } else if (!uri) {
        place_new_image(placer, json, index, info.extension);
    }
}

static void place_sounds(Placer *placer) {
    const GltfBlobArray *blobs = &placer->writer->file->sounds;
    const JsonValue *sounds = gltf_sound_list(placer->writer->root);
    for (size_t i = 0; i < blobs->count; i++) {
        JsonValue *json = base_json_at(sounds, i);
        GltfBytes bytes = {orr_blob_data(blobs->items[i]), orr_blob_size(blobs->items[i])};
        if (!bytes.size || !uri_of(json) || gltf_uri_is_data(uri_of(json))) {
            continue;
        }
        if (placer->stands_alone) {
            embed(placer, json, base_json_string(base_json_get(json, "mimeType"), "audio/mpeg"),
                  bytes);
        } else {
            bring_along(placer, json, bytes, false);
        }
    }
}

/// The objects that mark out bytes in a buffer: the views, and their compressed forms.
static JsonValue *list_spans(const Placer *placer) {
    const JsonValue *views = placer->writer->reader.arrays[GLTF_VIEW];
    JsonValue *spans = base_json_new(placer->arena, JSON_ARRAY);
    for (uint32_t i = 0; i < base_json_count(views); i++) {
        base_json_push(placer->arena, spans, views->items[i]);
        if (gltf_view_compression(views->items[i])) {
            base_json_push(placer->arena, spans, gltf_view_compression(views->items[i]));
        }
    }
    return spans;
}

static size_t size_at(const JsonValue *json, const char *key) {
    return (size_t)base_json_integer(base_json_get(json, key), 0);
}

/// Closes the gaps in the buffers that lost views, and drops those that lost all of them.
static void repack(Placer *placer, const JsonValue *spans, Destination *buffers, size_t count) {
    GltfOutput *output = placer->output;
    base_array_resize(&output->storage, count);
    for (size_t i = 0; i < count; i++) {
        buffers[i].changed = buffers[i].dropped = base_map_find(&placer->writer->shrunk, i + 1);
    }
    for (uint32_t i = 0; i < spans->count; i++) {
        JsonValue *span = spans->items[i];
        size_t index = size_at(span, "buffer");
        buffers[index].dropped = false;
        if (buffers[index].changed && buffers[index].bytes.data) {
            Buffer *packed = &output->storage.items[index];
            size_t offset = size_at(span, "byteOffset");
            base_buffer_append(packed, "\0\0\0",
                               (offset - packed->size) % 4); // As aligned as it was.
            put_size(placer, span, "byteOffset", packed->size);
            base_buffer_append(packed, buffers[index].bytes.data + offset,
                               size_at(span, "byteLength"));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (buffers[i].changed && buffers[i].bytes.data) {
            const Buffer *packed = &output->storage.items[i];
            buffers[i].bytes = (GltfBytes){base_buffer_text(packed), packed->size};
        }
    }
}

static void place_buffer(Placer *placer, const Destination *buffer, bool is_fresh) {
    JsonValue *json = buffer->json;
    const char *uri = uri_of(json);
    bool inline_data = uri ? gltf_uri_is_data(uri) : placer->embeds;
    if (!buffer->bytes.data || (uri && inline_data && !buffer->changed)) {
        return;
    }
    put_size(placer, json, "byteLength", buffer->bytes.size);
    if (inline_data || placer->stands_alone) {
        embed(placer, json, "application/octet-stream", buffer->bytes);
    } else if (uri && !buffer->changed) {
        bring_along(placer, json, buffer->bytes, true);
    } else {
        const char *name =
            is_fresh || buffer->changed
                ? gltf_save_name(placer->arena, placer->output, buffer->bytes, ".bin")
                : base_arena_format(placer->arena, "%s.bin", placer->output->stem);
        place_file(placer, json, name, buffer->bytes);
    }
}

static bool joins_chunk(const Placer *placer, const Destination *buffers, size_t index,
                        size_t count) {
    const Destination *buffer = &buffers[index];
    if (!placer->output->is_binary || !buffer->bytes.data || gltf_view_compression(buffer->json)) {
        return false;
    }
    // The chunk is the first buffer, so if there is to be one, that buffer joins it or shifts.
    bool in_the_way = index == 0 && (placer->packs || !buffers[count - 1].dropped);
    return !uri_of(buffer->json) || in_the_way ||
           (placer->packs && !placer->writer->file->keeps_indices);
}

static void place_buffers(Placer *placer) {
    GltfWriter *writer = placer->writer;
    size_t count = writer->buffers.count;
    Destination *buffers = BASE_ARENA_NEW(placer->arena, Destination, count);
    for (size_t i = 0; i < count; i++) {
        buffers[i].json = writer->reader.arrays[GLTF_BUFFER]->items[i];
        buffers[i].bytes = writer->buffers.items[i];
    }
    const JsonValue *spans = list_spans(placer);
    repack(placer, spans, buffers, count);
    buffers[count - 1].dropped = !writer->fresh.size;

    JsonValue *array = base_json_new(placer->arena, JSON_ARRAY);
    size_t chunk_size = 0;
    for (size_t i = 0; i < count; i++) {
        buffers[i].index = GLTF_NONE;
        if (!buffers[i].dropped && joins_chunk(placer, buffers, i, count)) {
            if (!array->count) {
                base_json_remove(base_json_push(placer->arena, array, buffers[i].json), "uri");
            }
            buffers[i].index = 0;
            buffers[i].offset = base_align(chunk_size, 4);
            chunk_size = buffers[i].offset + buffers[i].bytes.size;
            put_size(placer, array->items[0], "byteLength", chunk_size);
            base_array_push(&placer->output->binary, buffers[i].bytes);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!buffers[i].dropped && buffers[i].index == GLTF_NONE) {
            buffers[i].index = array->count;
            base_json_push(placer->arena, array, buffers[i].json);
            place_buffer(placer, &buffers[i], i == count - 1);
        }
    }
    for (uint32_t i = 0; i < spans->count; i++) {
        JsonValue *span = spans->items[i];
        const Destination *buffer = &buffers[size_at(span, "buffer")];
        put_size(placer, span, "buffer", buffer->index);
        put_size(placer, span, "byteOffset", size_at(span, "byteOffset") + buffer->offset);
    }
    gltf_put(writer, writer->root, "buffers", array);
    if (!array->count) {
        base_json_remove(writer->root, "buffers");
    }
}

static bool embeds_buffers(const GltfFile *file) {
    const JsonValue *buffers = base_json_get(file->root, "buffers");
    const char *uri = uri_of(base_json_at(buffers, 0));
    return uri && gltf_uri_is_data(uri);
}

bool gltf_save_files(GltfWriter *writer, GltfOutput *output) {
    bool stands_alone = writer->prefabs && writer->prefabs->is_export;
    Placer placer = {
        .writer = writer,
        .output = output,
        .arena = writer->arena,
        .embeds = embeds_buffers(writer->file),
        .stands_alone = stands_alone,
        .packs = output->is_binary && (stands_alone || !writer->file->is_binary),
    };
    const JsonValue *images = writer->reader.arrays[GLTF_IMAGE];
    for (uint32_t i = 0; i < base_json_count(images) && !writer->reader.failed; i++) {
        place_image(&placer, i);
    }
    place_sounds(&placer);
    place_buffers(&placer);
    return !writer->reader.failed;
}
