/// Scenes, and which of them the document shows.
#include "gltf/codec.h"

#define GUESTS "extensions/" GLTF_IDENTITY "/guests"

static void read_scene(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_read_member(reader, json, "nodes", JSON_ARRAY);
    gltf_add(reader, values, SCENE_SCENE, values);
}

/// Whether opening would give a node that two scenes list to `guest`, and not to `owner`.
static bool would_win(const GltfWriter *writer, uint32_t guest, uint32_t owner) {
    uint32_t active = gltf_index_of(writer, GLTF_SCENE, scene_active(writer->world));
    return guest == active || (guest < owner && owner != active);
}

static void write_scene(GltfWriter *writer, const GltfObject *object) {
    const OrrWorld *world = writer->world;
    IndexArray *nodes = &writer->scratch;
    IndexArray marked = {0};
    gltf_list_children(writer, &(GltfObject){.entity = object->entity, .index = GLTF_NONE}, nodes);
    BASE_EACH (guest, &writer->file->guests) {
        uint32_t node = gltf_index_of(writer, GLTF_NODE, guest->node);
        if (!orr_entity_equal(guest->scene, object->entity) || node == GLTF_NONE) {
            continue;
        }
        OrrEntity parent = orr_entity_parent(world, guest->node);
        uint32_t owner = gltf_index_of(writer, GLTF_SCENE, parent);
        bool elsewhere = owner != GLTF_NONE && owner != object->index;
        if (elsewhere || orr_entity_equal(parent, guest->parent)) {
            // A node that is listed twice takes the place of its first mention.
            size_t position = owner == object->index ? nodes->count : guest->position;
            position = BASE_MIN(position, nodes->count);
            base_array_insert(nodes, position, node);
        }
        if (elsewhere && would_win(writer, object->index, owner)) {
            base_array_push(&marked, node);
        }
    }
    gltf_put_indices(writer, object->json, "nodes", nodes);
    gltf_put_indices(writer, object->json, GUESTS, &marked);
    base_array_free(&marked);
}

const GltfCodec gltf_scene_codec = {NULL, GLTF_SCENE, read_scene, write_scene};

static OrrEntity read_active(GltfReader *reader, const JsonValue *json) {
    const JsonValue *chosen = base_json_get(json, "scene");
    const EntityArray *scenes = &reader->entities[GLTF_SCENE];
    if (gltf_index(chosen) < scenes->count) {
        return scenes->items[gltf_index(chosen)];
    }
    if (chosen) {
        gltf_warn(reader, "scene is not an index into scenes, so the first is shown");
    }
    BASE_EACH (scene, scenes) {
        if (scene->index) {
            return *scene;
        }
    }
    return ORR_NO_ENTITY;
}

static void read_document(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_add(reader, values, SCENE_DOCUMENT, &values->document);
    values->document.scene = read_active(reader, json);
}

static void write_document(GltfWriter *writer, const GltfObject *object) {
    OrrEntity active = scene_active(writer->world);
    if (!active.index) {
        base_json_remove(object->json, "scene");
    } else if (!orr_entity_equal(read_active(&writer->reader, object->json), active) ||
               gltf_index(base_json_get(object->json, "scene")) <
                   base_json_count(base_json_get(writer->file->root, "scenes"))) {
        gltf_put_entity(writer, object->json, "scene", GLTF_SCENE, active);
    }
}

const GltfCodec gltf_document_codec = {NULL, GLTF_DOCUMENT, read_document, write_document};
