/// Declares the extensions of the merged document, and writes it in the form that ours had.
#include "asset/names.h"
#include "asset/reach.h"
#include "base/file.h"
#include "base/json_text.h"
#include "base/path.h"
#include "gltf/merge/merger.h"
#include "gltf/uri.h"

static bool lists(const JsonValue *list, const char *name) {
    bool found = false;
    for (uint32_t i = 0; i < base_json_count(list); i++) {
        found |= strcmp(base_json_string(list->items[i], ""), name) == 0;
    }
    return found;
}

/// An extension that shows in the JSON goes by whether it still does. Others merge as a set.
static bool is_wanted(const Merger *merger, const GltfNameSet *met, const char *name) {
    const MergeFile *ours = &merger->files[MERGE_OURS], *theirs = &merger->files[MERGE_THEIRS];
    if (gltf_names_have(&ours->extensions_met, name) ||
        gltf_names_have(&theirs->extensions_met, name)) {
        return gltf_names_have(met, name);
    }
    return !lists(merger->files[MERGE_BASE].used, name) ||
           (lists(ours->used, name) && lists(theirs->used, name));
}

static void declare(Merger *merger, JsonValue *root, const char *key, const char *name) {
    Arena *arena = &merger->arena;
    JsonValue *list = base_json_ensure(arena, root, key, JSON_ARRAY);
    if (!lists(list, name)) {
        base_json_push(arena, list, base_json_new_string(arena, name));
    }
}

static void declare_listed(Merger *merger, JsonValue *root, const GltfNameSet *met,
                           const JsonValue *list) {
    for (uint32_t i = 0; i < base_json_count(list); i++) {
        const char *name = base_json_string(list->items[i], NULL);
        if (name && is_wanted(merger, met, name)) {
            declare(merger, root, list->key, name);
        }
    }
}

static void put_version(Merger *merger, JsonValue *root, const char *name) {
    int64_t version = GLTF_EXTENSION_VERSION;
    for (MergeSide side = MERGE_OURS; side <= MERGE_THEIRS; side++) {
        const JsonValue *json = base_json_get(merger->files[side].extensions, name);
        version = BASE_MAX(version, base_json_integer(base_json_get(json, "version"), 0));
    }
    gltf_merge_put(merger, root, base_arena_format(&merger->arena, "extensions/%s/version", name),
                   base_json_new_integer(&merger->arena, version));
    declare(merger, root, "extensionsUsed", name);
}

static uint32_t rank_of(const JsonValue *object, const char *key) {
    uint32_t rank = 0;
    while (rank < base_json_count(object) && !base_json_key_is(object->items[rank], key)) {
        rank++;
    }
    return rank;
}

/// Versions are put back after their marks are gone, so they have lost their places.
static void restore_order(JsonValue *object, const JsonValue *old) {
    for (uint32_t i = 1; base_json_is(object, JSON_OBJECT) && i < object->count; i++) {
        JsonValue *moved = object->items[i];
        uint32_t j = i;
        for (; j > 0 && rank_of(old, object->items[j - 1]->key) > rank_of(old, moved->key); j--) {
            object->items[j] = object->items[j - 1];
        }
        object->items[j] = moved;
    }
}

static void declare_extensions(Merger *merger, JsonValue *root) {
    GltfNameSet met = {0};
    gltf_names_add_extensions(&met, root);
    for (MergeSide side = MERGE_OURS; side <= MERGE_THEIRS; side++) {
        declare_listed(merger, root, &met, merger->files[side].used);
        declare_listed(merger, root, &met, merger->files[side].required);
    }
    BASE_EACH (name, &met.names) {
        if (strncmp(orr_name_text(*name), "ORRERY_", strlen("ORRERY_")) == 0) {
            put_version(merger, root, orr_name_text(*name));
        }
    }
    gltf_names_free(&met);
    JsonValue *extensions = base_json_get(root, "extensions");
    const JsonValue *old = merger->files[MERGE_OURS].extensions;
    restore_order(extensions, old);
    for (uint32_t i = 0; base_json_is(extensions, JSON_OBJECT) && i < extensions->count; i++) {
        restore_order(extensions->items[i], base_json_get(old, extensions->items[i]->key));
    }
    // A save writes these two last, unless they hold more than a version.
    const char *const closing[] = {GLTF_COMPONENTS, GLTF_IDENTITY};
    for (size_t i = 0; i < ORR_COUNT(closing); i++) {
        JsonValue *json = base_json_get(extensions, closing[i]);
        if (base_json_count(json) == 1) {
            base_json_remove(extensions, closing[i]);
            base_json_push(&merger->arena, extensions, json);
        }
    }
}

/// Outside git the versions may be in different folders, and then theirs' files must follow.
static bool bring_files(Merger *merger, const JsonValue *array) {
    Arena *arena = &merger->arena;
    const char *from = base_path_folder(arena, merger->desc->theirs);
    const char *to = base_path_folder(arena, merger->desc->ours);
    bool brought = true;
    for (uint32_t i = 0; brought && i < base_json_count(array); i++) {
        const char *uri = base_json_string(base_json_get(array->items[i], "uri"), "");
        bool exact;
        const char *found = gltf_uri_find(arena, from, uri, &exact);
        const char *name = found && exact ? base_uri_decode(arena, uri) : NULL;
        const char *path = name ? base_path_join(arena, to, name) : NULL;
        if (!path || gltf_uri_find(arena, to, uri, &exact) ||
            !asset_path_below(base_path_absolute(arena, to), base_path_absolute(arena, path))) {
            continue;
        }
        Buffer contents = {0};
        brought = asset_reach_check(NULL, merger->desc->theirs, found, merger->error) &&
                  asset_reach_check(NULL, merger->desc->ours, path, merger->error) &&
                  base_file_read(found, &contents, merger->error) &&
                  base_folder_create(base_path_folder(arena, path), merger->error) &&
                  base_file_write(path, contents.data, contents.size, merger->error);
        base_buffer_free(&contents);
    }
    return brought;
}

static void write_text(Buffer *out, const JsonValue *root) {
    JsonWriter writer = {.out = out};
    base_json_begin_object(&writer);
    for (uint32_t i = 0; i < root->count; i++) {
        if (!gltf_is_closing_key(root->items[i]->key)) {
            gltf_write_member(&writer, root->items[i]);
        }
    }
    for (size_t i = 0; i < ORR_COUNT(gltf_closing_keys); i++) {
        if (base_json_get(root, gltf_closing_keys[i])) {
            gltf_write_member(&writer, base_json_get(root, gltf_closing_keys[i]));
        }
    }
    base_buffer_append_text(out, "\n}\n");
}

static bool buffers_equal(const Buffer *a, const Buffer *b) {
    return a->size == b->size && memcmp(base_buffer_text(a), base_buffer_text(b), a->size) == 0;
}

static bool write_binary(const Merger *merger, Buffer *out, const JsonValue *root) {
    uint32_t header[5] = {GLB_MAGIC, 2, 0, 0, GLB_JSON};
    base_buffer_append(out, header, sizeof header);
    write_text(out, root);
    base_buffer_append(out, "   ", -out->size % 4);
    header[3] = (uint32_t)(out->size - sizeof header);
    if (merger->chunk->index != GLTF_NONE) {
        GltfBytes bytes = merger->chunk->bytes;
        uint32_t chunk[2] = {(uint32_t)base_align(bytes.size, 4), GLB_BINARY};
        base_buffer_append(out, chunk, sizeof chunk);
        base_buffer_append(out, bytes.data, bytes.size);
        base_buffer_append(out, "\0\0\0", -out->size % 4);
    }
    const Buffer *others = &merger->files[MERGE_OURS].other_chunks;
    if (buffers_equal(others, &merger->files[MERGE_BASE].other_chunks)) {
        others = &merger->files[MERGE_THEIRS].other_chunks;
    }
    base_buffer_append(out, base_buffer_text(others), others->size);
    header[2] = (uint32_t)out->size;
    memcpy(out->data, header, sizeof header);
    return out->size <= UINT32_MAX ||
           orr_fail(merger->error, "%s: a .glb holds at most 4 GiB", merger->desc->ours);
}

bool gltf_merge_write(Merger *merger, JsonValue *root) {
    declare_extensions(merger, root);
    Buffer out = {.tag = MEMORY_FILES};
    bool fits = true;
    if (merger->chunk) {
        fits = write_binary(merger, &out, root);
    } else {
        write_text(&out, root);
    }
    bool written = fits && bring_files(merger, base_json_get(root, "buffers")) &&
                   bring_files(merger, base_json_get(root, "images")) &&
                   base_file_write(merger->desc->ours, out.data, out.size, merger->error);
    base_buffer_free(&out);
    return written;
}
