/// Where the bytes of the merged views are. A buffer file is only ever named, since git brings
/// it. Bytes inside a document are copied, and so are those of a file that git will take away.
#include "base/file.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "base/path.h"
#include "gltf/merge/merger.h"
#include "gltf/uri.h"

#include <stdlib.h>

typedef struct Packer {
    Merger *merger;
    Map shrunk;  ///< Holds the buffers of ours that lost a view, by number plus one.
    Map packs;   ///< From the same, to the place in the merger's storage of the new bytes.
    Map checked; ///< Holds the buffer files that have been looked at.
} Packer;

static void put_size(Merger *merger, JsonValue *json, const char *key, size_t size) {
    if (gltf_merge_size(json, key) != size) {
        base_json_set(&merger->arena, json, key, gltf_merge_integer(merger, size));
    }
}

static MergeItem *buffer_of(Merger *merger, const JsonValue *span) {
    MergeItem *buffer = gltf_merge_target(merger, base_json_get(span, "buffer"));
    return buffer ? gltf_merge_canonical(merger, buffer) : NULL;
}

/// Reads the hash in a name that a save gave. A save removes no other file.
static bool read_hash(const char *name, uint32_t *hash) {
    const char *dash = strrchr(name, '-');
    char *end = NULL;
    *hash = dash ? (uint32_t)strtoul(dash + 1, &end, 16) : 0;
    return dash && end == dash + 9 && strcmp(end, ".bin") == 0;
}

static bool recover(Merger *merger, const char *uri, uint32_t hash, Buffer *contents) {
    const GltfMergeDesc *desc = merger->desc;
    const char *name = base_path_name(base_uri_decode(&merger->arena, uri));
    for (size_t side = 0; side <= MERGE_SIDES; side++) {
        bool exact;
        contents->size = 0;
        bool read = side < MERGE_SIDES
                        ? gltf_uri_read(base_path_folder(&merger->arena, merger->files[side].path),
                                        uri, contents, &exact, NULL)
                        : desc->recover && desc->recover(desc->user, name, contents);
        if (read && (uint32_t)base_hash(contents->data, contents->size, 0) == hash) {
            return true;
        }
    }
    return false;
}

/// For a file that one side has dropped, and that the other's views are still in.
static void check_file(Merger *merger, MergeItem *buffer) {
    static const MergeField field = {NULL, "buffers"};
    const char *uri = gltf_merge_uri(buffer);
    bool is_ours = buffer->side == MERGE_OURS;
    const char *user = is_ours ? "ours" : "theirs", *other = is_ours ? "theirs" : "ours";
    BASE_EACH (rival, &merger->files[is_ours ? MERGE_THEIRS : MERGE_OURS].items[GLTF_BUFFER]) {
        if (gltf_merge_uri(*rival) && strcmp(gltf_merge_uri(*rival), uri) == 0) {
            gltf_merge_report(merger, merger->document, &field,
                              "%s rewrote \"%s\", and %s still needs data that it held", other, uri,
                              user);
            return;
        }
    }
    uint32_t hash;
    if (!read_hash(uri, &hash)) {
        return;
    }
    Buffer contents = {0};
    if (recover(merger, uri, hash, &contents) &&
        contents.size >= gltf_merge_size(buffer->json, "byteLength")) {
        buffer->bytes = (GltfBytes){contents.data, contents.size};
    } else {
        gltf_merge_report(merger, merger->document, &field,
                          "%s removed \"%s\", and %s still needs it: put it back beside the scene",
                          other, uri, user);
    }
    base_array_push(&merger->storage, contents);
}

static Buffer *pack_of(Packer *packer, const MergeItem *buffer, bool is_whole) {
    Merger *merger = packer->merger;
    if (!base_map_find(&packer->packs, buffer->number + 1ull)) {
        Buffer pack = {0};
        if (is_whole) {
            base_buffer_append(&pack, buffer->bytes.data, buffer->bytes.size);
        }
        base_map_put(&packer->packs, buffer->number + 1ull, merger->storage.count);
        base_array_push(&merger->storage, pack);
    }
    return &merger->storage.items[*base_map_find(&packer->packs, buffer->number + 1ull)];
}

static bool stays_whole(const Packer *packer, const MergeItem *buffer) {
    return buffer->side == MERGE_OURS && buffer->bytes.data &&
           !base_map_find(&packer->shrunk, buffer->number + 1ull);
}

static void pack_span(Packer *packer, JsonValue *span) {
    Merger *merger = packer->merger;
    MergeItem *from = buffer_of(merger, span);
    if (from && !from->bytes.data && gltf_merge_uri(from) && gltf_merge_is_dropped(merger, from) &&
        !base_map_find(&packer->checked, from->number + 1ull)) {
        base_map_put(&packer->checked, from->number + 1ull, true);
        base_map_put(&packer->shrunk, from->number + 1ull, true);
        check_file(merger, from);
    }
    if (!from || !from->bytes.data || stays_whole(packer, from)) {
        return;
    }
    MergeItem *to = merger->chunk ? merger->chunk : from;
    Buffer *pack = pack_of(packer, to, stays_whole(packer, to));
    size_t offset = gltf_merge_size(span, "byteOffset");
    base_buffer_append(pack, "\0\0\0", (offset - pack->size) % 4); // As aligned as it was.
    put_size(merger, span, "byteOffset", pack->size);
    base_buffer_append(pack, from->bytes.data + offset, gltf_merge_size(span, "byteLength"));
    gltf_merge_refer(base_json_get(span, "buffer"), to);
}

static void choose_chunk(Merger *merger) {
    const MergeItemArray *buffers = &merger->files[MERGE_OURS].items[GLTF_BUFFER];
    if (buffers->count && buffers->items[0]->bytes.data && !gltf_merge_uri(buffers->items[0])) {
        merger->chunk = buffers->items[0];
        return;
    }
    merger->chunk = gltf_merge_add_item(merger, GLTF_BUFFER);
    merger->chunk->json = base_json_new(&merger->arena, JSON_OBJECT);
    merger->chunk->side = MERGE_OURS;
}

static void finish_buffer(Merger *merger, MergeItem *buffer, const Buffer *pack) {
    buffer->bytes = (GltfBytes){base_buffer_text(pack), pack->size};
    put_size(merger, buffer->json, "byteLength", pack->size);
    if (buffer != merger->chunk) {
        Buffer text = {0};
        base_buffer_append_text(&text, "data:application/octet-stream;base64,");
        base_base64_encode(&text, pack->data, pack->size);
        base_json_set(&merger->arena, buffer->json, "uri",
                      base_json_new_string_sized(&merger->arena, text.data, text.size));
        base_buffer_free(&text);
    }
}

void gltf_merge_pack(Merger *merger) {
    Packer packer = {merger};
    if (merger->files[MERGE_OURS].chunks.is_binary) {
        choose_chunk(merger);
    }
    BASE_EACH (each, &merger->files[MERGE_OURS].items[GLTF_VIEW]) {
        MergeItem *view = *each;
        const JsonValue *compression = gltf_view_compression(view->json);
        const MergeItem *buffer = buffer_of(merger, compression ? compression : view->json);
        const MergeItem *theirs =
            gltf_merge_find(merger, &merger->files[MERGE_THEIRS].values, view->key);
        if (view->index == GLTF_NONE) {
            base_map_put(&packer.shrunk, buffer->number + 1ull, true);
        } else if (theirs && !buffer->bytes.data && gltf_merge_is_dropped(merger, buffer)) {
            view->json = base_json_copy(&merger->arena, theirs->json); // They repacked it.
        }
    }
    BASE_EACH (view, &merger->output[GLTF_VIEW]) {
        pack_span(&packer, (*view)->json);
        pack_span(&packer, gltf_view_compression((*view)->json));
    }
    for (size_t i = 0; i < packer.packs.capacity; i++) {
        MapEntry pack = packer.packs.entries[i];
        if (pack.key) {
            finish_buffer(merger, merger->items.items[pack.key - 1],
                          &merger->storage.items[pack.value]);
        }
    }
    base_map_free(&packer.shrunk);
    base_map_free(&packer.packs);
    base_map_free(&packer.checked);
}
