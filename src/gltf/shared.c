/// Lights, cameras and samplers. In the world each user has its own values. In the file users
/// share an object for as long as their values are equal, and an edit splits one off.
#include "base/hash.h"
#include "gltf/writer.h"

#include <string.h>

static const GltfShared *const shared_kinds[] = {
    &gltf_shared_light,
    &gltf_shared_camera,
    &gltf_shared_sampler,
};

void gltf_shared_note(GltfFile *file, GltfKind kind, const JsonValue *json, OrrEntity entity) {
    for (size_t i = 0; i < ORR_COUNT(shared_kinds); i++) {
        const GltfShared *shared = shared_kinds[i];
        uint32_t index = gltf_index(base_json_find(json, shared->path));
        if (index != GLTF_NONE &&
            kind == (shared->kind == GLTF_SAMPLER ? GLTF_TEXTURE : GLTF_NODE)) {
            base_map_put(&file->shared[shared->kind], world_entity_key(entity), index);
        }
    }
}

static const JsonValue *find_source(const GltfWriter *writer, GltfKind kind, uint32_t source) {
    return base_json_at(base_json_find(writer->file->root, gltf_kinds[kind].path), source);
}

/// The source's object, or a new one, changed to hold the value.
static JsonValue *draft(GltfWriter *writer, const GltfShared *shared, uint32_t source,
                        const void *value) {
    JsonValue *json = base_json_copy(writer->arena, find_source(writer, shared->kind, source));
    json = json ? json : base_json_new(writer->arena, JSON_OBJECT);
    shared->write(writer, json, value);
    return json;
}

static uint64_t key_of(GltfWriter *writer, GltfKind kind, uint32_t source, const JsonValue *json) {
    const char *text = base_json_format(writer->arena, json);
    return base_hash(text, strlen(text), gltf_object_key(kind, source)) | 1;
}

static void reserve(GltfWriter *writer, const GltfShared *shared, OrrEntity user, uint32_t source) {
    const void *value = orr_entity_get(writer->world, user, shared->component);
    uint64_t object = gltf_object_key(shared->kind, source);
    if (!value || base_map_find(&writer->taken, object)) {
        return;
    }
    uint64_t key = key_of(writer, shared->kind, source, draft(writer, shared, source, value));
    if (key == key_of(writer, shared->kind, source, find_source(writer, shared->kind, source))) {
        base_map_put(&writer->shared, key, source);
        base_map_put(&writer->taken, object, true);
    }
}

void gltf_shared_reserve(GltfWriter *writer) {
    for (size_t i = 0; i < ORR_COUNT(shared_kinds); i++) {
        const Map *users = &writer->file->shared[shared_kinds[i]->kind];
        for (size_t j = 0; j < users->capacity; j++) {
            MapEntry user = users->entries[j];
            if (user.key) {
                reserve(writer, shared_kinds[i], world_key_entity(user.key), (uint32_t)user.value);
            }
        }
    }
}

/// Animating an object would animate all of its users, so a node that is newly animated gets its
/// own.
static bool needs_own(const GltfWriter *writer, GltfKind kind, uint32_t source, OrrEntity user) {
    if (!base_map_find(&writer->pointed, world_entity_key(user))) {
        return false;
    }
    const Map *users = &writer->file->shared[kind];
    size_t count = 0;
    for (size_t i = 0; i < users->capacity; i++) {
        count += users->entries[i].key && users->entries[i].value == source;
    }
    return count != 1;
}

static uint32_t place(GltfWriter *writer, GltfKind kind, uint32_t source, JsonValue *json,
                      OrrEntity user) {
    if (needs_own(writer, kind, source, user)) {
        return gltf_append(writer, kind, json);
    }
    uint64_t key = key_of(writer, kind, source, json);
    const uint64_t *equal = base_map_find(&writer->shared, key);
    if (equal) {
        return (uint32_t)*equal;
    }
    uint32_t index = source;
    if (source == GLTF_NONE || base_map_find(&writer->taken, gltf_object_key(kind, source))) {
        index = gltf_append(writer, kind, json);
    } else {
        writer->reader.arrays[kind]->items[source] = json;
        base_map_put(&writer->taken, gltf_object_key(kind, source), true);
    }
    base_map_put(&writer->shared, key, index);
    return index;
}

void gltf_put_shared(GltfWriter *writer, const GltfShared *shared, const GltfObject *object) {
    const void *value = gltf_get(writer, object, shared->component);
    uint32_t source = gltf_index(base_json_find(object->json, shared->path));
    JsonValue *json = value ? draft(writer, shared, source, value) : NULL;
    bool needed = json && (json->count || source != GLTF_NONE);
    gltf_put_index(writer, object->json, shared->path,
                   needed ? place(writer, shared->kind, source, json, object->entity) : GLTF_NONE);
}
