/// Animations and their channels. A channel holds its sampler's values.
#include "scene/animation.h"
#include "base/blob.h"
#include "gltf/codec.h"
#include "world/field.h"

#include <stdlib.h>
#include <string.h>

#define POINTER "target/extensions/KHR_animation_pointer"

static const char *const paths[] = {"translation", "rotation", "scale", "weights", "pointer"};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

static void read_animation(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_read_member(reader, json, "samplers", JSON_ARRAY);
    gltf_add(reader, values, SCENE_CLIP, values);
}

const GltfCodec gltf_animation_codec = {NULL, GLTF_ANIMATION, read_animation, NULL};

static SceneProperty read_property(const JsonValue *json) {
    const char *path = base_json_string(base_json_find(json, "target/path"), "");
    SceneProperty property = 0;
    while (property < SCENE_OTHER_PROPERTY && strcmp(path, paths[property]) != 0) {
        property++;
    }
    return property;
}

static bool read_sampler(GltfReader *reader, const JsonValue *json, SceneChannel *channel) {
    const JsonValue *sampler = base_json_at(base_json_get(reader->owner, "samplers"),
                                            gltf_index(base_json_get(json, "sampler")));
    channel->interpolation =
        gltf_read_option(reader, base_json_get(sampler, "interpolation"), interpolations);
    channel->times = gltf_read_accessor(reader, base_json_get(sampler, "input"), GLTF_TIMES);
    channel->values = gltf_read_accessor(reader, base_json_get(sampler, "output"), GLTF_SCALARS);
    return sampler;
}

static void read_channel(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    SceneChannel *channel = &values->channel;
    gltf_add(reader, values, SCENE_CHANNEL, channel);
    channel->target = gltf_read_entity(reader, base_json_find(json, "target/node"), GLTF_NODE);
    channel->property = read_property(json);
    if (channel->property == SCENE_OTHER_PROPERTY) {
        const JsonValue *pointer = base_json_find(json, POINTER "/pointer");
        gltf_read_pointer(reader, base_json_string(pointer, ""), values);
    }
    if (!read_sampler(reader, json, channel)) {
        gltf_fail(reader, "sampler is not an index into the animation's samplers");
    }
    const float *times = orr_blob_data(channel->times);
    size_t count = gltf_format_count(GLTF_TIMES, channel->times);
    if (!gltf_keys_fit(channel)) {
        gltf_fail(reader, "its %zu output numbers are the wrong count for %zu times",
                  gltf_format_count(GLTF_SCALARS, channel->values), count);
    }
    for (size_t i = 1; i < count; i++) {
        if (!(times[i] >= times[i - 1])) {
            gltf_warn(reader, "its times go backwards at key %zu", i);
            break;
        }
    }
}

static JsonValue *add_sampler(GltfWriter *writer, JsonValue *animation, JsonValue *json,
                              uint32_t input, uint32_t output) {
    JsonValue *samplers = base_json_ensure(writer->arena, animation, "samplers", JSON_ARRAY);
    JsonValue *sampler = base_json_new(writer->arena, JSON_OBJECT);
    gltf_put_index(writer, json, "sampler", samplers->count);
    gltf_put_index(writer, sampler, "input", input);
    gltf_put_index(writer, sampler, "output", output);
    return base_json_push(writer->arena, samplers, sampler);
}

void gltf_write_blank_channel(GltfWriter *writer, JsonValue *animation, JsonValue *json) {
    const float zeros[3] = {0};
    uint32_t input = gltf_add_accessor(writer, zeros, 1, GLTF_TIMES, false);
    add_sampler(writer, animation, json, input,
                gltf_add_accessor(writer, zeros, 1, GLTF_VEC3S, false));
    gltf_put(writer, json, "target", gltf_parse(writer, "{\"path\":\"translation\"}"));
}

/// NULL if the program has no such field.
static const OrrField *find_field(const GltfWriter *writer, const ScenePointer *pointer) {
    const char *path = pointer ? orr_name_text(pointer->field) : "";
    size_t length = strcspn(path, ".");
    const OrrRegistry *registry = writer->reader.registry;
    OrrComponent component =
        path[length] ? orr_registry_find(registry, base_arena_copy(writer->arena, path, length))
                     : 0;
    return component ? world_field_find(orr_registry_get(registry, component), path + length + 1)
                     : NULL;
}

/// KHR_animation_pointer wants booleans as bytes.
static uint32_t add_booleans(GltfWriter *writer, const float *values, size_t count) {
    uint8_t *bytes = BASE_ARENA_NEW(writer->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        bytes[i] = values[i] != 0;
    }
    JsonValue *accessor = base_json_new(writer->arena, JSON_OBJECT);
    gltf_put_index(writer, accessor, "bufferView", gltf_add_view(writer, bytes, count, 0));
    gltf_put_index(writer, accessor, "componentType", GLTF_UNSIGNED_BYTE);
    gltf_put_index(writer, accessor, "count", (uint32_t)count);
    gltf_put_string(writer, accessor, "type", "SCALAR");
    return gltf_append(writer, GLTF_ACCESSOR, accessor);
}

static uint32_t add_output(GltfWriter *writer, const GltfObject *object,
                           const SceneChannel *channel) {
    static const GltfFormat formats[] = {GLTF_SCALARS, GLTF_SCALARS, GLTF_UVS, GLTF_VEC3S,
                                         GLTF_VEC4S};
    const OrrField *field = find_field(writer, gltf_get(writer, object, SCENE_POINTER));
    const float *values = orr_blob_data(channel->values);
    if (field && field->type == ORR_BOOL && channel->interpolation == SCENE_STEP) {
        return add_booleans(writer, values, gltf_format_count(GLTF_SCALARS, channel->values));
    }
    size_t width = scene_channel_width(channel);
    bool is_list = channel->property == SCENE_WEIGHTS || (field && field->list) || width > 4;
    GltfFormat format = formats[is_list ? 1 : width];
    return gltf_add_accessor(writer, values, gltf_format_count(format, channel->values), format,
                             false);
}

/// The channel's sampler, unless it has none or shares it.
static JsonValue *own_sampler(const GltfWriter *writer, const JsonValue *json) {
    const JsonValue *channels = base_json_get(writer->reader.owner, "channels");
    uint32_t index = gltf_index(base_json_get(json, "sampler")), users = 0;
    for (uint32_t i = 0; index != GLTF_NONE && i < base_json_count(channels); i++) {
        users += gltf_index(base_json_get(channels->items[i], "sampler")) == index;
    }
    return users == 1 ? base_json_at(base_json_get(writer->reader.owner, "samplers"), index) : NULL;
}

static void write_sampler(GltfWriter *writer, const GltfObject *object,
                          const SceneChannel *channel) {
    JsonValue *json = object->json;
    SceneChannel old;
    if (read_sampler(&writer->reader, json, &old) && read_property(json) == channel->property &&
        old.interpolation == channel->interpolation && base_blob_equal(old.times, channel->times) &&
        base_blob_equal(old.values, channel->values)) {
        return;
    }
    uint32_t input = gltf_add_blob(writer, channel->times, GLTF_TIMES, false);
    uint32_t output = add_output(writer, object, channel);
    JsonValue *sampler = own_sampler(writer, json);
    sampler = sampler ? sampler : add_sampler(writer, writer->reader.owner, json, input, output);
    gltf_put_index(writer, sampler, "input", input);
    gltf_put_index(writer, sampler, "output", output);
    gltf_put_option(writer, sampler, "interpolation", interpolations, channel->interpolation);
    if (read_property(json) != channel->property || !base_json_get(json, "target")) {
        base_json_remove(json, POINTER);
        gltf_put_string(writer, json, "target/path", paths[channel->property]);
    }
}

static void write_channel(GltfWriter *writer, const GltfObject *object) {
    const SceneChannel *channel = gltf_get(writer, object, SCENE_CHANNEL);
    JsonValue *json = object->json;
    if (!gltf_keys_fit(channel)) {
        if (object->source == GLTF_NONE) {
            gltf_write_blank_channel(writer, writer->reader.owner, json);
        }
        base_json_remove(json, "target/node");
        return;
    }
    write_sampler(writer, object, channel);
    const ScenePointer *pointer = gltf_get(writer, object, SCENE_POINTER);
    const char *field =
        pointer && !base_json_find(json, POINTER) ? orr_name_text(pointer->field) : "";
    if ((strstr(field, "light.") == field || strstr(field, "camera.") == field) &&
        pointer->target.index) {
        base_map_put(&writer->pointed, world_entity_key(pointer->target), true);
    }

    uint32_t old = gltf_index(base_json_find(json, "target/node"));
    bool retargeted =
        old == GLTF_NONE ||
        !orr_entity_equal(writer->file->entities[GLTF_NODE].items[old], channel->target);
    uint32_t node = gltf_index_of(writer, GLTF_NODE, channel->target);
    uint64_t claim = gltf_channel_claim(writer->reader.place.index, channel);
    const char *path = base_json_string(base_json_find(json, "target/path"), "");
    bool custom = channel->property == SCENE_OTHER_PROPERTY;
    bool fits = custom ? strcmp(path, paths[SCENE_OTHER_PROPERTY]) != 0
                       : !base_map_find(&writer->claims, claim) &&
                             gltf_target_fits(&writer->rules, channel);
    if (!fits && (retargeted || !gltf_excused(&writer->rules, object->entity))) {
        node = GLTF_NONE;
    }
    gltf_put_index(writer, json, "target/node", node);
    if (node != GLTF_NONE) {
        base_map_put(&writer->claims, claim, true);
    }
    if (node != GLTF_NONE && retargeted) {
        base_map_put(&writer->animated, world_entity_key(channel->target), true);
    }
}

const GltfCodec gltf_channel_codec = {NULL, GLTF_CHANNEL, read_channel, write_channel};

static bool is_stale(GltfWriter *writer, const char *pointer) {
    static const char prefix[] = "/nodes/";
    if (strncmp(pointer, prefix, strlen(prefix)) != 0) {
        return gltf_pointer_resolves(writer->arena, writer->file->root, pointer) &&
               !gltf_pointer_resolves(writer->arena, writer->root, pointer);
    }
    size_t index = strtoul(pointer + strlen(prefix), NULL, 10);
    const EntityArray *nodes = &writer->entities[GLTF_NODE];
    return index < nodes->count &&
           (!nodes->items[index].index ||
            (strstr(pointer, "/KHR_node_visibility/") &&
             !orr_entity_get(writer->world, nodes->items[index], SCENE_VISIBILITY)));
}

/// The first of the nodes just written that uses each light or camera.
static void find_first_users(const GltfWriter *writer, const GltfShared *shared, Map *users) {
    const EntityArray *nodes = &writer->entities[GLTF_NODE];
    Map seen = {0};
    for (size_t i = 0; writer->held_nodes.count && i < nodes->count; i++) {
        const uint64_t *held = base_map_find(&writer->held_nodes, i + 1);
        const JsonValue *json = held ? (const JsonValue *)(uintptr_t)*held : NULL;
        uint32_t index = gltf_index(base_json_find(json, shared->path));
        if (index != GLTF_NONE && !base_map_find(&seen, index + 1)) {
            base_map_put(&seen, index + 1, true);
            base_map_put(users, world_entity_key(nodes->items[i]), index);
        }
    }
    base_map_free(&seen);
}

static void settle_pointers(GltfWriter *writer, JsonValue *animation, OrrEntity clip, Map *users) {
    const JsonValue *channels = base_json_get(animation, "channels");
    OrrEntity entity = orr_entity_first_child(writer->world, clip);
    writer->reader.owner = animation;
    for (uint32_t i = 0; i < base_json_count(channels); i++) {
        JsonValue *json = channels->items[i];
        const ScenePointer *wanted = orr_entity_get(writer->world, entity, SCENE_POINTER);
        bool lacks_pointer =
            wanted && read_property(json) == SCENE_OTHER_PROPERTY && !base_json_find(json, POINTER);
        const char *made = lacks_pointer ? gltf_make_pointer(writer, wanted) : NULL;
        if (made) {
            gltf_put_string(writer, json, POINTER "/pointer", made);
        }
        const JsonValue *pointer = base_json_find(json, POINTER "/pointer");
        if (pointer && !made && is_stale(writer, base_json_string(pointer, ""))) {
            base_json_remove(json, POINTER);
        }
        if (pointer && !writer->reader.shared) {
            find_first_users(writer, &gltf_shared_light, &users[GLTF_LIGHT]);
            find_first_users(writer, &gltf_shared_camera, &users[GLTF_CAMERA]);
            writer->reader.shared = users;
        }
        if (pointer && entity.index) {
            gltf_write_components(writer, GLTF_CHANNEL, &(GltfObject){json, entity, i});
        }
        entity = orr_entity_next_sibling(writer->world, entity);
    }
}

void gltf_drop_stale_pointers(GltfWriter *writer) {
    const JsonValue *animations = writer->reader.arrays[GLTF_ANIMATION];
    Map users[GLTF_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < base_json_count(animations); i++) {
        settle_pointers(writer, animations->items[i], writer->entities[GLTF_ANIMATION].items[i],
                        users);
    }
    writer->reader.shared = NULL;
    base_map_free(&users[GLTF_LIGHT]);
    base_map_free(&users[GLTF_CAMERA]);
}
