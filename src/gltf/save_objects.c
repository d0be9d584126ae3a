/// Writes each entity over a copy of its source.
#include "gltf/save.h"

#include <string.h>

static JsonValue *copy_or_new(GltfWriter *writer, const JsonValue *source) {
    return source ? base_json_copy(writer->arena, source)
                  : base_json_new(writer->arena, JSON_OBJECT);
}

static void write_prefab(GltfWriter *writer, const GltfObject *object) {
    const GltfPrefabs *prefabs = writer->prefabs;
    JsonValue *json = prefabs->describe(prefabs->user, writer->arena, object->entity);
    if (json) {
        gltf_put(writer, object->json, "extensions/" GLTF_PREFAB, json);
    } else {
        base_json_remove(object->json, "extensions/" GLTF_PREFAB);
    }
}

static void write_entity(GltfWriter *writer, GltfKind kind, const GltfObject *object) {
    gltf_write_values(writer, kind, object);
    gltf_write_components(writer, kind, object);
    if (writer->prefabs && (kind == GLTF_NODE || kind == GLTF_DOCUMENT)) {
        write_prefab(writer, object);
    }
}

/// A mesh needs a primitive and an animation a channel, even when their entities have none.
static JsonValue *make_blank_part(GltfWriter *writer, GltfKind kind, JsonValue *owner,
                                  JsonValue *old_parts) {
    GltfObject blank = {.json = base_json_at(old_parts, 0)};
    if (!gltf_is_stand_in(blank.json)) {
        blank.json = base_json_new(writer->arena, JSON_OBJECT);
        if (kind == GLTF_PRIMITIVE) {
            gltf_write_blank_primitive(writer, blank.json);
        } else {
            base_json_remove(owner, "samplers");
            gltf_write_blank_channel(writer, owner, blank.json);
        }
    }
    gltf_write_identity(writer, kind, &blank);
    return blank.json;
}

static void write_parts(GltfWriter *writer, GltfKind kind, const GltfObject *owner) {
    const char *key = gltf_kinds[kind].path;
    JsonValue *old_parts = base_json_get(owner->json, key);
    JsonValue *parts = base_json_new(writer->arena, JSON_ARRAY);
    writer->reader.owner = owner->json;
    for (OrrEntity entity = orr_entity_first_child(writer->world, owner->entity); entity.index;
         entity = orr_entity_next_sibling(writer->world, entity)) {
        const uint64_t *origin = base_map_find(&writer->file->parts, world_entity_key(entity));
        uint32_t source = origin && *origin >> 32 == owner->source ? (uint32_t)*origin : GLTF_NONE;
        GltfObject part = {copy_or_new(writer, base_json_at(old_parts, source)), entity,
                           parts->count, source};
        writer->reader.place.part = part.index + 1;
        write_entity(writer, kind, &part);
        gltf_write_identity(writer, kind, &part);
        base_json_push(writer->arena, parts, part.json);
    }
    if (!parts->count && (base_json_count(old_parts) || owner->source == GLTF_NONE)) {
        base_json_push(writer->arena, parts, make_blank_part(writer, kind, owner->json, old_parts));
    }
    if (parts->count) {
        gltf_put(writer, owner->json, key, parts);
    }
}

static JsonValue *make_stand_in(GltfWriter *writer, GltfKind kind, uint32_t index,
                                JsonValue *source) {
    GltfKind part = gltf_kinds[kind].part;
    // Keeping an old stand-in keeps its data too, where a new one would add more at each save.
    if (gltf_is_stand_in(source) && (part || kind == GLTF_IMAGE)) {
        return source;
    }
    JsonValue *json = base_json_new(writer->arena, JSON_OBJECT);
    if (kind == GLTF_SKIN) {
        gltf_put_indices(writer, json, "joints", &writer->joints[index]);
    } else if (part) {
        OrrId next_id = writer->next_ids[part]; // Opening doesn't count a stand-in's parts.
        JsonValue *blank = make_blank_part(writer, part, json, NULL);
        writer->next_ids[part] = next_id;
        base_json_push(writer->arena,
                       base_json_ensure(writer->arena, json, gltf_kinds[part].path, JSON_ARRAY),
                       blank);
    }
    return json;
}

static void write_listed(GltfWriter *writer, GltfKind kind) {
    const JsonValue *sources = writer->reader.arrays[kind];
    JsonValue *array = base_json_new(writer->arena, JSON_ARRAY);
    for (uint32_t i = 0; i < writer->entities[kind].count; i++) {
        uint32_t source = writer->sources[kind].items[i];
        GltfObject object = {base_json_at(sources, source), writer->entities[kind].items[i], i,
                             source};
        writer->reader.place = (GltfPlace){kind, i};
        if (object.entity.index) {
            object.json = object.json ? object.json : base_json_new(writer->arena, JSON_OBJECT);
            write_entity(writer, kind, &object);
        } else {
            object.json = make_stand_in(writer, kind, i, object.json);
        }
        if (object.entity.index && gltf_kinds[kind].part) {
            write_parts(writer, gltf_kinds[kind].part, &object);
        }
        gltf_write_identity(writer, kind, &object);
        base_json_push(writer->arena, array, object.json);
    }
    if (array->count) {
        gltf_put(writer, writer->root, gltf_kinds[kind].path, array);
    } else if (base_json_count(sources)) {
        base_json_remove(writer->root, gltf_kinds[kind].path);
    }
    writer->reader.arrays[kind] = array;
}

static JsonValue *make_node(GltfWriter *writer, GltfObject node) {
    writer->reader.place = (GltfPlace){GLTF_NODE, node.index};
    bool has_source = node.entity.index && node.source != GLTF_NONE;
    const JsonLongArray *nodes = &writer->file->nodes;
    node.json = has_source
                    ? base_json_parse_items(writer->arena, nodes, node.source, 1, NULL)->items[0]
                    : base_json_new(writer->arena, JSON_OBJECT);
    if (node.entity.index) {
        write_entity(writer, GLTF_NODE, &node);
    } else {
        gltf_list_children(writer, &node, &writer->scratch);
        gltf_put_indices(writer, node.json, "children", &writer->scratch);
    }
    return node.json;
}

/// These add to the document's other arrays, so they can't wait until the text is written.
static bool must_hold(const OrrComponent *components, uint32_t count) {
    bool found = false;
    for (const OrrComponent *each = components; each < components + count; each++) {
        found |= *each == SCENE_LIGHT || *each == SCENE_CAMERA || *each == SCENE_INSTANCING ||
                 *each == SCENE_TERRAIN || *each == SCENE_TILE;
    }
    return found;
}

static void hold_nodes(GltfWriter *writer) {
    writer->held = base_json_new(writer->arena, JSON_ARRAY);
    const OrrComponent *last = NULL;
    bool holds = false;
    for (uint32_t i = 0; i < writer->entities[GLTF_NODE].count; i++) {
        GltfObject node = gltf_node_at(writer, i);
        uint32_t count;
        const OrrComponent *components = orr_entity_components(writer->world, node.entity, &count);
        holds = components == last ? holds : must_hold(components, count);
        last = components;
        if (holds) {
            JsonValue *json = base_json_push(writer->arena, writer->held, make_node(writer, node));
            base_map_put(&writer->held_nodes, i + 1, (uintptr_t)json);
        }
    }
}

/// Takes back the scene that opening gave to a file with none, if opening would give it again.
static void drop_implied_scene(GltfWriter *writer) {
    const JsonValue *scenes = writer->reader.arrays[GLTF_SCENE];
    const JsonValue *roots = base_json_get(scenes->items[0], "nodes");
    OrrEntity loose = scene_library(writer->world, SCENE_LOOSE_NODES);
    bool implied = !base_json_count(base_json_get(writer->file->root, "scenes")) &&
                   scenes->count == 1 && scenes->items[0]->count == (roots ? 1 : 0) &&
                   !orr_entity_child_count(writer->world, loose);
    for (uint32_t i = 1; implied && i < base_json_count(roots); i++) {
        implied = gltf_index(roots->items[i - 1]) < gltf_index(roots->items[i]);
    }
    if (implied) {
        base_json_remove(writer->root, "scenes");
    }
}

void gltf_save_objects(GltfWriter *writer) {
    for (GltfKind kind = 0; kind < GLTF_DOCUMENT; kind++) {
        writer->next_ids[kind] = gltf_first_id(kind);
    }
    gltf_shared_reserve(writer);
    for (GltfKind kind = 0; kind < GLTF_NODE; kind++) {
        write_listed(writer, kind);
    }
    hold_nodes(writer);
    writer->reader.place = (GltfPlace){GLTF_DOCUMENT};
    write_entity(writer, GLTF_DOCUMENT,
                 &(GltfObject){writer->root, scene_root(writer->world), GLTF_NONE, GLTF_NONE});
    drop_implied_scene(writer);
    gltf_write_order(writer);
    gltf_drop_stale_pointers(writer);
}

void gltf_save_node(GltfWriter *writer, uint32_t index, JsonWriter *out) {
    GltfObject node = gltf_node_at(writer, index);
    const uint64_t *held = base_map_find(&writer->held_nodes, index + 1);
    node.json = held ? (JsonValue *)(uintptr_t)*held : make_node(writer, node);
    gltf_write_identity(writer, GLTF_NODE, &node);
    gltf_names_add_extensions(&writer->extensions, node.json);
    base_json_write_value(out, node.json);
}
