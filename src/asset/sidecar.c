#include "asset/sidecar.h"

#include "base/json_text.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>

enum { SIDECAR_VERSION = 1 };

static const char use_prefix[] = "uses ";

static int compare_uses(const void *a, const void *b) {
    return strcmp(orr_name_text(((const AssetUse *)a)->uri),
                  orr_name_text(((const AssetUse *)b)->uri));
}

void asset_uses_sort(AssetUses *uses) {
    if (!uses->count) {
        return;
    }
    qsort(uses->items, uses->count, sizeof(AssetUse), compare_uses);
    size_t last = 0;
    BASE_EACH (use, uses) {
        if (use->uri != uses->items[last].uri) {
            uses->items[++last] = *use;
        } else if (use->id > uses->items[last].id) {
            uses->items[last] = *use;
        }
    }
    uses->count = last + 1;
}

AssetUse *asset_uses_find(const AssetUses *uses, OrrName uri) {
    return uses->count
               ? bsearch(&(AssetUse){uri}, uses->items, uses->count, sizeof(AssetUse), compare_uses)
               : NULL;
}

static OrrAssetId id_of(const JsonValue *value) {
    return asset_id_parse(base_json_string(value, NULL));
}

static void gather_uris(AssetUses *uses, const JsonValue *json) {
    const char *uri = base_json_string(base_json_get(json, "uri"), "");
    if (uri[0] && !base_uri_has_scheme(uri)) {
        base_array_push(uses, (AssetUse){orr_name(uri), id_of(base_json_get(json, "asset"))});
    }
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        gather_uris(uses, json->items[i]);
    }
}

bool asset_uses_from_gltf(AssetUses *uses, const Buffer *contents) {
    enum { CHUNK_SIZE_OFFSET = 12, CHUNK_OFFSET = 20 };
    const char *text = contents->data;
    size_t size = contents->size;
    if (size >= CHUNK_OFFSET && memcmp(text, "glTF", 4) == 0) {
        uint32_t chunk_size;
        memcpy(&chunk_size, text + CHUNK_SIZE_OFFSET, sizeof chunk_size);
        text += CHUNK_OFFSET;
        size = BASE_MIN(chunk_size, size - CHUNK_OFFSET);
        while (size && text[size - 1] == '\0') {
            size--;
        }
    }
    Arena arena = {0};
    JsonLongArray nodes = {0};
    OrrError error;
    const JsonValue *root = base_json_parse_except(&arena, text, size, "nodes", &nodes, &error);
    gather_uris(uses, base_json_get(root, "buffers"));
    gather_uris(uses, base_json_get(root, "images"));
    gather_uris(uses, base_json_get(root, "extensions"));
    asset_uses_sort(uses);
    base_array_free(&nodes.cuts);
    base_arena_free(&arena);
    return root != NULL;
}

static void read_members(AssetSidecar *sidecar, Arena *arena, const JsonValue *json) {
    JsonValue *others = base_json_new(arena, JSON_OBJECT);
    sidecar->hash = id_of(base_json_get(json, "hash"));
    for (uint32_t i = 0; i < json->count; i++) {
        JsonValue *member = json->items[i];
        const char *key = member->key;
        if (strncmp(key, use_prefix, strlen(use_prefix)) == 0) {
            base_array_push(&sidecar->uses,
                            (AssetUse){orr_name(key + strlen(use_prefix)), id_of(member)});
        } else if (strcmp(key, "id") != 0 && strcmp(key, "hash") != 0 &&
                   strcmp(key, "version") != 0 && !base_json_get(others, key)) {
            base_json_push(arena, others, member);
        }
    }
    asset_uses_sort(&sidecar->uses);
    sidecar->others = others->count ? orr_name(base_json_format(arena, others)) : 0;
}

/// Finds the id in text that isn't JSON, such as one with the marks of a merge conflict.
static OrrAssetId salvage_id(Arena *arena, const char *text, size_t size) {
    const char *key = strstr(base_arena_copy(arena, text, size), "\"id\"");
    const char *quote = key ? strchr(key + strlen("\"id\""), '"') : NULL;
    return quote ? asset_id_parse(base_arena_copy(arena, quote + 1, strcspn(quote + 1, "\""))) : 0;
}

bool asset_sidecar_parse(AssetSidecar *sidecar, const char *text, size_t size, OrrError *error) {
    Arena arena = {0};
    const JsonValue *json = base_json_parse(&arena, text, size, error);
    double version = base_json_number(base_json_get(json, "version"), SIDECAR_VERSION);
    *sidecar = (AssetSidecar){.id = json ? id_of(base_json_get(json, "id"))
                                         : salvage_id(&arena, text, size)};
    bool done = json && base_version_check(version, SIDECAR_VERSION, error) &&
                (sidecar->id || orr_fail(error, "it has no \"id\" of 16 hexadecimal digits"));
    if (done) {
        read_members(sidecar, &arena, json);
    }
    base_arena_free(&arena);
    return done;
}

JsonValue *asset_sidecar_others(const AssetSidecar *sidecar, Arena *arena) {
    OrrError error;
    JsonValue *others = sidecar->others ? base_json_parse(arena, orr_name_text(sidecar->others),
                                                          orr_name_length(sidecar->others), &error)
                                        : NULL;
    return others ? others : base_json_new(arena, JSON_OBJECT);
}

void asset_sidecar_format(const AssetSidecar *sidecar, Buffer *text) {
    Arena arena = {0};
    JsonValue *json = base_json_new(&arena, JSON_OBJECT);
    base_json_set(&arena, json, "id",
                  base_json_new_string(&arena, asset_id_format(&arena, sidecar->id)));
    base_json_set(&arena, json, "hash",
                  base_json_new_string(&arena, asset_id_format(&arena, sidecar->hash)));
    const JsonValue *others = asset_sidecar_others(sidecar, &arena);
    for (uint32_t i = 0; i < others->count; i++) {
        base_json_push(&arena, json, others->items[i]);
    }
    BASE_EACH (use, &sidecar->uses) {
        if (use->id && !use->outside) {
            base_json_set(&arena, json,
                          base_arena_format(&arena, "%s%s", use_prefix, orr_name_text(use->uri)),
                          base_json_new_string(&arena, asset_id_format(&arena, use->id)));
        }
    }
    base_json_set(&arena, json, "version", base_json_new_integer(&arena, SIDECAR_VERSION));
    base_json_write_indented(&(JsonWriter){.out = text}, json, 0, 1);
    base_buffer_append_text(text, "\n");
    base_arena_free(&arena);
}
