/// Reads one version, and checks as much of its shape as the later steps count on.
#include "base/file.h"
#include "gltf/container.h"
#include "gltf/merge/merger.h"

#include <stdlib.h>

static bool check_version(const JsonValue *root, OrrError *error) {
    if (!base_json_is(base_json_get(root, "asset"), JSON_OBJECT)) {
        return orr_fail(error, "this is not glTF: it has no \"asset\"");
    }
    const char *version = base_json_string(base_json_find(root, "asset/version"), "2.0");
    if (strtol(version, NULL, 10) != 2) {
        return orr_fail(error, "asset.version is \"%s\", and only glTF 2 can be merged", version);
    }
    return gltf_check_versions(root, error);
}

static bool holds_objects(const JsonValue *array) {
    bool holds = !array || array->type == JSON_ARRAY;
    for (uint32_t i = 0; i < base_json_count(array); i++) {
        holds &= array->items[i]->type == JSON_OBJECT;
    }
    return holds;
}

static bool find_arrays(MergeFile *file, OrrError *error) {
    for (GltfKind kind = 0; kind <= GLTF_BUFFER; kind++) {
        const GltfKindInfo *info = &gltf_kinds[kind];
        bool at_top = !gltf_kind_is_part(kind) && kind != GLTF_DOCUMENT;
        JsonValue *array = file->arrays[kind] =
            at_top ? base_json_find(file->root, info->path) : NULL;
        if (!holds_objects(array)) {
            return orr_fail(error, "%s should be an array of objects", info->path);
        }
        for (uint32_t i = 0; info->part && i < base_json_count(array); i++) {
            if (!holds_objects(base_json_get(array->items[i], gltf_kinds[info->part].path))) {
                return orr_fail(error, "%s[%u].%s should be an array of objects", info->path, i,
                                gltf_kinds[info->part].path);
            }
        }
    }
    return true;
}

static bool find_parents(MergeFile *file, OrrError *error) {
    const JsonValue *nodes = file->arrays[GLTF_NODE];
    base_array_resize(&file->parents, base_json_count(nodes));
    BASE_EACH (parent, &file->parents) {
        *parent = GLTF_NONE;
    }
    for (uint32_t i = 0; i < file->parents.count; i++) {
        const JsonValue *children = base_json_get(nodes->items[i], "children");
        for (uint32_t j = 0; j < base_json_count(children); j++) {
            uint32_t child = gltf_index(children->items[j]);
            if (child >= file->parents.count) {
                return orr_fail(error, "nodes[%u]: children[%u] is not an index into nodes", i, j);
            }
            if (file->parents.items[child] != GLTF_NONE) {
                return orr_fail(error,
                                "nodes[%u]: its child nodes[%u] is already a child of nodes[%u]", i,
                                child, file->parents.items[child]);
            }
            file->parents.items[child] = i;
        }
    }
    return true;
}

static void imply_scene(Merger *merger, MergeFile *file) {
    Arena *arena = &merger->arena;
    JsonValue *scenes = file->arrays[GLTF_SCENE] = base_json_new(arena, JSON_ARRAY);
    JsonValue *scene = base_json_push(arena, scenes, base_json_new(arena, JSON_OBJECT));
    JsonValue *roots = base_json_ensure(arena, scene, "nodes", JSON_ARRAY);
    for (uint32_t i = 0; i < file->parents.count; i++) {
        if (file->parents.items[i] == GLTF_NONE) {
            base_json_push(arena, roots, gltf_merge_integer(merger, i));
        }
    }
    file->implies_scene = true;
}

static void list_extensions(Merger *merger, MergeFile *file) {
    gltf_names_add_extensions(&file->extensions_met, file->root);
    BASE_EACH (name, &file->extensions_met.names) {
        merger->keeps_indices |= !gltf_extension_known(orr_name_text(*name));
    }
    const JsonValue *used = base_json_get(file->root, "extensionsUsed");
    for (uint32_t i = 0; i < base_json_count(used); i++) {
        merger->keeps_indices |= !gltf_extension_known(base_json_string(used->items[i], ""));
    }
}

bool gltf_merge_read(Merger *merger, MergeSide side) {
    MergeFile *file = &merger->files[side];
    OrrError *error = merger->error;
    if (!base_file_read(file->path, &file->contents, error) ||
        !gltf_split_chunks(&file->contents, &file->chunks, &file->other_chunks, error)) {
        return false;
    }
    // Git gives an empty base for a file that both sides added.
    bool is_blank = side == MERGE_BASE && !file->contents.size;
    GltfBytes json = file->chunks.json;
    file->root = is_blank ? base_json_new(&merger->arena, JSON_OBJECT)
                          : base_json_parse(&merger->arena, json.data, json.size, error);
    if (!file->root || (!is_blank && !check_version(file->root, error)) ||
        !find_arrays(file, error) || !find_parents(file, error)) {
        return false;
    }
    if (!is_blank && !base_json_count(file->arrays[GLTF_SCENE])) {
        imply_scene(merger, file);
    }
    list_extensions(merger, file);
    return true;
}
