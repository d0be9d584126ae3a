/// Keeps the keys and extensions that no codec knows in a component, so that they follow a node
/// or material when it is duplicated or pasted.
#include "base/blob.h"
#include "gltf/codec.h"

typedef struct Textures {
    Arena *arena;
    GltfReader *reader;
    const GltfWriter *writer;
    EntityArray entities;
} Textures;

static bool is_node_key(const JsonValue *member) {
    return base_json_key_is(member, "name") || base_json_key_is(member, "mesh") ||
           base_json_key_is(member, "translation") || base_json_key_is(member, "rotation") ||
           base_json_key_is(member, "scale") || base_json_key_is(member, "children") ||
           base_json_key_is(member, "matrix") || base_json_key_is(member, "skin") ||
           base_json_key_is(member, "camera") || base_json_key_is(member, "weights");
}

static bool is_material_key(const JsonValue *member) {
    static const char *const keys[] = {
        "name",
        "pbrMetallicRoughness",
        "normalTexture",
        "occlusionTexture",
        "emissiveTexture",
        "emissiveFactor",
        "alphaMode",
        "alphaCutoff",
        "doubleSided",
    };
    bool known = false;
    for (size_t i = 0; i < ORR_COUNT(keys); i++) {
        known |= base_json_key_is(member, keys[i]);
    }
    return known;
}

static bool is_known(GltfKind kind, const JsonValue *member, bool is_extension) {
    if (is_extension) {
        return gltf_codec_exists(kind, member->key);
    }
    return (kind == GLTF_NODE ? is_node_key(member) : is_material_key(member)) ||
           base_json_key_is(member, "extras") || base_json_key_is(member, "extensions");
}

/// Copies the unknown members of `from` into `into`, which is made if it is NULL and needed.
static JsonValue *copy_unknown(Arena *arena, GltfKind kind, const JsonValue *from,
                               bool are_extensions, JsonValue *into) {
    for (uint32_t i = 0; base_json_is(from, JSON_OBJECT) && i < from->count; i++) {
        if (!is_known(kind, from->items[i], are_extensions)) {
            into = into ? into : base_json_new(arena, JSON_OBJECT);
            base_json_push(arena, into, base_json_copy(arena, from->items[i]));
        }
    }
    return into;
}

static void remove_unknown(GltfKind kind, JsonValue *json, bool are_extensions) {
    for (uint32_t i = base_json_is(json, JSON_OBJECT) ? json->count : 0; i-- > 0;) {
        if (!is_known(kind, json->items[i], are_extensions)) {
            base_json_remove_at(json, i);
        }
    }
}

static bool list_texture(void *user, JsonValue *info) {
    Textures *textures = user;
    const EntityArray *all = &textures->reader->entities[GLTF_TEXTURE];
    uint32_t index = gltf_index(base_json_get(info, "index"));
    base_json_set(textures->arena, info, "index",
                  base_json_new_integer(textures->arena, (int64_t)textures->entities.count));
    base_array_push(&textures->entities, index < all->count ? all->items[index] : ORR_NO_ENTITY);
    return true;
}

static bool restore_texture(void *user, JsonValue *info) {
    const Textures *textures = user;
    uint32_t index = gltf_index(base_json_get(info, "index"));
    index = index < textures->entities.count
                ? gltf_index_of(textures->writer, GLTF_TEXTURE, textures->entities.items[index])
                : GLTF_NONE;
    base_json_set(textures->arena, info, "index", base_json_new_integer(textures->arena, index));
    return index != GLTF_NONE;
}

static GltfUnknown extract(GltfReader *reader, GltfKind kind, const JsonValue *json) {
    Arena arena = {0};
    JsonValue *rest = copy_unknown(&arena, kind, json, false, NULL);
    JsonValue *extensions =
        copy_unknown(&arena, kind, base_json_get(json, "extensions"), true, NULL);
    if (!rest && !extensions) {
        return (GltfUnknown){0};
    }
    Textures textures = {.arena = &arena, .reader = reader};
    if (extensions) {
        rest = rest ? rest : base_json_new(&arena, JSON_OBJECT);
        base_json_set(&arena, rest, "extensions", extensions);
        gltf_visit_textures(kind == GLTF_MATERIAL ? extensions : NULL, list_texture, &textures);
    }
    size_t size = textures.entities.count * sizeof(OrrEntity);
    GltfUnknown unknown = {
        .json = gltf_reader_hold(reader, base_blob_from_text(base_json_format(&arena, rest))),
        .textures = gltf_reader_hold(reader, orr_blob_create(textures.entities.items, size)),
    };
    base_array_free(&textures.entities);
    base_arena_free(&arena);
    return unknown;
}

void gltf_read_unknown(GltfReader *reader, GltfKind kind, const JsonValue *json,
                       GltfValues *values) {
    if (kind != GLTF_NODE && kind != GLTF_MATERIAL) {
        return;
    }
    GltfUnknown unknown = extract(reader, kind, json);
    if (unknown.json) {
        gltf_add(reader, values, reader->unknown, &values->unknown);
        values->unknown = unknown;
    }
}

void gltf_write_unknown(GltfWriter *writer, GltfKind kind, const GltfObject *object) {
    if (kind != GLTF_NODE && kind != GLTF_MATERIAL) {
        return;
    }
    // While there are unknown extensions no index moves, so equal text needs no more done to it.
    const GltfUnknown *unknown = gltf_get(writer, object, writer->reader.unknown);
    const OrrBlob *text = unknown ? unknown->json : NULL;
    if (base_blob_equal(extract(&writer->reader, kind, object->json).json, text)) {
        return;
    }
    Arena *arena = writer->arena;
    remove_unknown(kind, object->json, false);
    remove_unknown(kind, base_json_get(object->json, "extensions"), true);
    JsonValue *rest = base_json_parse(arena, orr_blob_data(text), orr_blob_size(text), NULL);
    copy_unknown(arena, kind, rest, false, object->json);

    JsonValue *extensions = base_json_get(rest, "extensions");
    if (!unknown || !extensions) {
        return;
    }
    Textures textures = {.arena = arena, .writer = writer};
    textures.entities.items = (OrrEntity *)orr_blob_data(unknown->textures);
    textures.entities.count = orr_blob_size(unknown->textures) / sizeof(OrrEntity);
    gltf_visit_textures(kind == GLTF_MATERIAL ? extensions : NULL, restore_texture, &textures);
    copy_unknown(arena, kind, extensions, true,
                 base_json_ensure(arena, object->json, "extensions", JSON_OBJECT));
}
