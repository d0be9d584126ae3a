/// ORRERY_identity: ids, stand-ins, and orders that indices don't give.
#include "gltf/codec.h"

#include <stdlib.h>
#include <string.h>

#define IDENTITY "extensions/" GLTF_IDENTITY

GltfIdText gltf_id_text(OrrId id) {
    GltfIdText result = {0};
    for (int at = (63 - __builtin_clzll(id | 1)) / 4; at >= 0; at--, id >>= 4) {
        result.text[at] = "0123456789abcdef"[id & 15];
    }
    return result;
}

OrrId gltf_read_id(const JsonValue *json) {
    const char *text = base_json_string(json, "");
    size_t length = strspn(text, "0123456789abcdef");
    return length <= 16 && !text[length] ? strtoull(text, NULL, 16) : 0;
}

bool gltf_is_stand_in(const JsonValue *json) {
    return base_json_bool(base_json_find(json, IDENTITY "/deleted"), false);
}

void gltf_write_identity(GltfWriter *writer, GltfKind kind, const GltfObject *object) {
    OrrId expected = writer->next_ids[kind];
    OrrId id = object->entity.index ? orr_entity_id(writer->world, object->entity) : expected;
    writer->next_ids[kind] = id + 1;
    gltf_put_bool(writer, object->json, IDENTITY "/deleted", !object->entity.index, false);
    if (id == expected) {
        base_json_remove(object->json, IDENTITY "/id");
    } else {
        gltf_put_string(writer, object->json, IDENTITY "/id", gltf_id_text(id).text);
    }
}

void gltf_apply_order(GltfReader *reader, OrrWorld *world) {
    const JsonValue *orders = base_json_find(reader->root, IDENTITY "/order");
    for (GltfKind kind = 0; kind <= GLTF_NODE; kind++) {
        const JsonValue *order = base_json_get(orders, gltf_kinds[kind].path);
        const EntityArray *entities = &reader->entities[kind];
        OrrEntity library = scene_library(world, gltf_kinds[kind].library);
        for (uint32_t i = 0; i < base_json_count(order); i++) {
            uint32_t index = gltf_index(order->items[i]);
            if (index < entities->count &&
                orr_entity_equal(orr_entity_parent(world, entities->items[index]), library)) {
                orr_entity_move(world, entities->items[index], library, ORR_NO_ENTITY);
            }
        }
    }
}

void gltf_write_order(GltfWriter *writer) {
    IndexArray *order = &writer->scratch;
    for (GltfKind kind = 0; kind <= GLTF_NODE; kind++) {
        OrrEntity library = scene_library(writer->world, gltf_kinds[kind].library);
        gltf_list_children(writer, &(GltfObject){.entity = library, .index = GLTF_NONE}, order);
        bool ascending = true;
        for (size_t i = 1; i < order->count; i++) {
            ascending &= order->items[i - 1] < order->items[i];
        }
        order->count = ascending ? 0 : order->count;
        const char *path =
            base_arena_format(writer->arena, IDENTITY "/order/%s", gltf_kinds[kind].path);
        gltf_put_indices(writer, writer->root, path, order);
    }
}
