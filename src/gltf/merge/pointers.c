/// KHR_animation_pointer has indices inside text, such as "/materials/2/alphaCutoff". Lifted, that
/// is a list of the array's path, a reference, and the rest of the text.
///
/// A light or camera has no id, so the reference is to the first node that uses it, if any does.
#include "gltf/merge/merger.h"

#include <stdlib.h>

#define EXTENSION "KHR_animation_pointer"
#define HOLDER "target/extensions/" EXTENSION

enum { ARRAY, TARGET, REST };

static MergeItem *value_of(const Merger *merger, const JsonValue *node, GltfKind kind) {
    const GltfShared *shared = kind == GLTF_LIGHT ? &gltf_shared_light : &gltf_shared_camera;
    return gltf_merge_target(merger, base_json_find(node, shared->path));
}

/// From the number of each light and camera to that of its first node.
static Map find_users(const Merger *merger, MergeSide side) {
    const MergeItemArray *nodes = &merger->files[side].items[GLTF_NODE];
    Map users = {0};
    for (size_t i = nodes->count; i-- > 0;) {
        for (GltfKind kind = GLTF_LIGHT; kind <= GLTF_CAMERA; kind++) {
            const MergeItem *value = value_of(merger, nodes->items[i]->versions[side].json, kind);
            if (value) {
                base_map_put(&users, value->number, nodes->items[i]->number);
            }
        }
    }
    return users;
}

/// NULL if the text names no entity, light or camera. `rest` is what follows the index.
static MergeItem *find_item(const MergeFile *file, const char *text, char **rest) {
    for (GltfKind kind = 0; *text == '/' && kind <= GLTF_CAMERA; kind++) {
        size_t length = strlen(gltf_kinds[kind].path);
        if (strncmp(text + 1, gltf_kinds[kind].path, length) == 0 && text[length + 1] == '/') {
            const char *digits = text + length + 2;
            size_t index = strtoul(digits, rest, 10);
            if (*rest > digits && index < file->items[kind].count) {
                return file->items[kind].items[index];
            }
        }
    }
    return NULL;
}

static void lift_pointer(Merger *merger, MergeSide side, const Map *users, JsonValue *holder) {
    Arena *arena = &merger->arena;
    const char *text = base_json_string(base_json_get(holder, "pointer"), "");
    char *rest;
    MergeItem *item = find_item(&merger->files[side], text, &rest), *target = item;
    if (item && item->kind >= GLTF_LIGHT) {
        item->animated_on = gltf_merge_find(merger, users, item->number);
        target = item->animated_on ? item->animated_on : item;
    }
    if (target && !target->is_stand_in) {
        JsonValue *list = base_json_set(arena, holder, "pointer", base_json_new(arena, JSON_ARRAY));
        base_json_push(arena, list, base_json_new_string(arena, gltf_kinds[item->kind].path));
        gltf_merge_refer(base_json_push(arena, list, base_json_new(arena, JSON_NUMBER)), target);
        base_json_push(arena, list, base_json_new_string(arena, rest));
    }
}

void gltf_merge_lift_pointers(Merger *merger, MergeSide side) {
    if (!gltf_names_have(&merger->files[side].extensions_met, EXTENSION)) {
        return;
    }
    Map users = find_users(merger, side);
    BASE_EACH (clip, &merger->files[side].items[GLTF_ANIMATION]) {
        const JsonValue *channels = base_json_get((*clip)->versions[side].json, "channels");
        for (uint32_t i = 0; i < base_json_count(channels); i++) {
            lift_pointer(merger, side, &users, base_json_find(channels->items[i], HOLDER));
        }
    }
    base_map_free(&users);
}

/// As in a save, a channel whose target is gone loses its pointer.
static void lower_pointer(Merger *merger, JsonValue *channel) {
    const JsonValue *list = base_json_find(channel, HOLDER "/pointer");
    const MergeItem *item = gltf_merge_target(merger, base_json_at(list, TARGET));
    if (!item) {
        return;
    }
    const char *path = list->items[ARRAY]->text;
    for (GltfKind kind = GLTF_LIGHT; kind <= GLTF_CAMERA; kind++) {
        if (strcmp(path, gltf_kinds[kind].path) == 0 && item->kind == GLTF_NODE) {
            item = value_of(merger, item->json, kind);
        }
    }
    if (item && item->index != GLTF_NONE) {
        const char *text = base_arena_format(&merger->arena, "/%s/%u%s", path, item->index,
                                             list->items[REST]->text);
        gltf_merge_put(merger, channel, HOLDER "/pointer",
                       base_json_new_string(&merger->arena, text));
    } else {
        base_json_remove(channel, HOLDER);
    }
}

void gltf_merge_lower_pointers(Merger *merger) {
    BASE_EACH (clip, &merger->output[GLTF_ANIMATION]) {
        const JsonValue *channels = base_json_get((*clip)->json, "channels");
        for (uint32_t i = 0; i < base_json_count(channels); i++) {
            lower_pointer(merger, channels->items[i]);
        }
    }
}
