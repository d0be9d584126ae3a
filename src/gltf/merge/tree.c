/// Lifted JSON: references, marks, and comparisons that see through both.
#include "base/hash.h"
#include "gltf/merge/merger.h"

#include <inttypes.h>

MergeItem *gltf_merge_add_item(Merger *merger, GltfKind kind) {
    MergeItem *item = BASE_ARENA_NEW(&merger->arena, MergeItem, 1);
    *item = (MergeItem){.kind = kind, .number = (uint32_t)merger->items.count, .index = GLTF_NONE};
    base_array_push(&merger->items, item);
    return item;
}

MergeItem *gltf_merge_find(const Merger *merger, const Map *map, uint64_t key) {
    const uint64_t *number = key ? base_map_find(map, key) : NULL;
    return number ? merger->items.items[*number] : NULL;
}

MergeItem *gltf_merge_target(const Merger *merger, const JsonValue *json) {
    bool refers = base_json_is(json, JSON_NUMBER) && !json->text;
    return refers ? merger->items.items[(size_t)json->number] : NULL;
}

void gltf_merge_refer(JsonValue *json, const MergeItem *item) {
    json->number = item->number;
    json->text = NULL;
}

JsonValue *gltf_merge_integer(Merger *merger, uint64_t value) {
    JsonValue *json = base_json_new_integer(&merger->arena, (int64_t)value);
    json->text = base_arena_format(&merger->arena, "%" PRIu64, value);
    json->count = (uint32_t)strlen(json->text);
    return json;
}

JsonValue *gltf_merge_hide(Merger *merger, JsonValue *object, const char *path) {
    JsonValue *taken = gltf_merge_shown(base_json_find(object, path));
    if (!taken) {
        return NULL;
    }
    const char *slash = strchr(path, '/');
    if (!slash) {
        base_json_set(&merger->arena, object, path, base_json_new(&merger->arena, JSON_NULL))
            ->number = NAN;
        return taken;
    }
    JsonValue *holder =
        base_json_get(object, base_arena_copy(&merger->arena, path, (size_t)(slash - path)));
    gltf_merge_hide(merger, holder, slash + 1);
    holder->number = NAN;
    for (uint32_t i = 0; i < holder->count; i++) {
        holder->number = gltf_merge_shown(holder->items[i]) ? 0 : holder->number;
    }
    return taken;
}

JsonValue *gltf_merge_member(const JsonValue *object, const char *key, uint32_t position) {
    JsonValue *likely = base_json_at(object, position);
    return likely && likely->key && base_json_key_is(likely, key) ? likely
                                                                  : base_json_get(object, key);
}

void gltf_merge_put(Merger *merger, JsonValue *object, const char *path, JsonValue *value) {
    Arena *arena = &merger->arena;
    const char *slash = strrchr(path, '/');
    if (slash) {
        const char *above = base_arena_copy(arena, path, (size_t)(slash - path));
        object = base_json_ensure(arena, object, above, JSON_OBJECT);
    }
    base_json_set(arena, object, slash ? slash + 1 : path, value);
}

void gltf_merge_copy_members(Merger *merger, JsonValue *to, const JsonValue *from,
                             const char *const *paths) {
    for (; *paths; paths++) {
        JsonValue *member = base_json_copy(&merger->arena, base_json_find(from, *paths));
        if (member) {
            gltf_merge_put(merger, to, *paths, member);
        } else {
            base_json_remove(to, *paths);
        }
    }
}

/// Stand-ins have no key, so they are all alike.
static uint64_t digest_number(const Merger *merger, const JsonValue *json) {
    const MergeItem *target = gltf_merge_target(merger, json);
    if (target) {
        return base_hash_mix(target->key + target->kind);
    }
    // A long whole number may be an id of the game's, with more digits than a double keeps.
    bool is_long = fabs(json->number) >= 0x1p53;
    return is_long ? base_hash(json->text, json->count, 0)
                   : base_hash(&json->number, sizeof json->number, 0);
}

uint64_t gltf_merge_digest(const Merger *merger, const JsonValue *json) {
    if (!gltf_merge_shown(json)) {
        return 0;
    }
    uint64_t digest = json->type + 1;
    switch (json->type) {
    case JSON_NULL:
    case JSON_BOOL:
        return base_hash_mix(digest * 2 + (json->number != 0));
    case JSON_NUMBER:
        return digest_number(merger, json);
    case JSON_STRING:
        return base_hash(json->text, json->count, digest);
    case JSON_ARRAY:
    case JSON_OBJECT:
        break;
    }
    for (uint32_t i = 0; i < json->count; i++) {
        const JsonValue *item = json->items[i];
        if (json->type == JSON_ARRAY) {
            digest = base_hash_mix(digest) + gltf_merge_digest(merger, item);
        } else if (gltf_merge_shown(item)) {
            digest += base_hash(item->key, item->key_length, gltf_merge_digest(merger, item));
        }
    }
    return base_hash_mix(digest);
}

bool gltf_merge_same(const Merger *merger, const JsonValue *a, const JsonValue *b) {
    return gltf_merge_digest(merger, a) == gltf_merge_digest(merger, b);
}
