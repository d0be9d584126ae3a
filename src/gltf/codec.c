#include "gltf/codec.h"

#include <string.h>

static const GltfCodec *const codecs[] = {
    &gltf_node_codec,          &gltf_camera_codec,
    &gltf_light_codec,         &gltf_visibility_codec,
    &gltf_instancing_codec,    &gltf_material_codec,
    &gltf_unlit_codec,         &gltf_emissive_strength_codec,
    &gltf_texture_codec,       &gltf_image_codec,
    &gltf_mesh_codec,          &gltf_primitive_codec,
    &gltf_skin_codec,          &gltf_animation_codec,
    &gltf_channel_codec,       &gltf_scene_codec,
    &gltf_document_codec,      &gltf_node_emitter_codec,
    &gltf_scene_emitter_codec, &gltf_layers_codec,
    &gltf_variants_codec,      &gltf_tile_codec,
};

/// These change how core values are stored, so the core codecs deal with them.
static const char *const storage_extensions[] = {
    "KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_meshopt_compression",
    "EXT_meshopt_compression",    "KHR_texture_transform", "KHR_texture_basisu",
    "EXT_texture_webp",
};

/// These become components, but their JSON is saved as that of an unknown extension is.
static const char *const read_only_extensions[] = {
    "KHR_animation_pointer", "KHR_audio_emitter", "OMI_collider",
    "OMI_physics_body",      "OMI_physics_shape",
};

bool gltf_codec_exists(GltfKind kind, const char *extension) {
    for (size_t i = 0; i < ORR_COUNT(codecs); i++) {
        const GltfCodec *codec = codecs[i];
        if (codec->kind == kind && codec->extension && strcmp(codec->extension, extension) == 0) {
            return true;
        }
    }
    return strcmp(extension, GLTF_COMPONENTS) == 0 || strcmp(extension, GLTF_IDENTITY) == 0 ||
           strcmp(extension, GLTF_PREFAB) == 0 ||
           (kind == GLTF_MATERIAL && gltf_layer_known(extension));
}

bool gltf_extension_known(const char *name) {
    bool known = false;
    for (size_t i = 0; i < ORR_COUNT(storage_extensions); i++) {
        known |= strcmp(storage_extensions[i], name) == 0;
    }
    for (GltfKind kind = 0; kind <= GLTF_DOCUMENT; kind++) {
        known |= gltf_codec_exists(kind, name);
    }
    return known;
}

bool gltf_extension_has_effect(const char *name) {
    for (size_t i = 0; i < ORR_COUNT(read_only_extensions); i++) {
        if (strcmp(read_only_extensions[i], name) == 0) {
            return true;
        }
    }
    return gltf_extension_known(name);
}

static OrrName read_name(const JsonValue *json) {
    const JsonValue *name = base_json_get(json, "name");
    return base_json_is(name, JSON_STRING) ? orr_name_sized(name->text, name->count) : 0;
}

static void write_name(GltfWriter *writer, const GltfObject *object) {
    const SceneName *name = gltf_get(writer, object, SCENE_NAME);
    OrrName text = name ? name->text : 0;
    if (text == read_name(object->json)) {
        return;
    }
    if (text) {
        gltf_put(
            writer, object->json, "name",
            base_json_new_string_sized(writer->arena, orr_name_text(text), orr_name_length(text)));
    } else {
        base_json_remove(object->json, "name");
    }
}

static void read_extras(GltfReader *reader, const JsonValue *extras, GltfValues *values) {
    Buffer text = {0};
    base_json_write_value(&(JsonWriter){.out = &text}, extras);
    gltf_add(reader, values, SCENE_EXTRAS, &values->extras);
    values->extras.json = gltf_reader_hold(reader, orr_blob_create(text.data, text.size));
    base_buffer_free(&text);
}

static void write_extras(GltfWriter *writer, const GltfObject *object) {
    const SceneExtras *extras = gltf_get(writer, object, SCENE_EXTRAS);
    JsonValue *json = extras ? base_json_parse(writer->arena, orr_blob_data(extras->json),
                                               orr_blob_size(extras->json), NULL)
                             : NULL;
    if (json) {
        gltf_put(writer, object->json, "extras", json);
    } else {
        base_json_remove(object->json, "extras");
    }
}

void gltf_read_values(GltfReader *reader, GltfKind kind, const JsonValue *json,
                      GltfValues *values) {
    values->count = 0;
    values->origin.file = 0;
    if (kind != GLTF_DOCUMENT) {
        gltf_add(reader, values, SCENE_NAME, &values->name);
        values->name.text = read_name(json);
    }
    const JsonValue *extras = base_json_get(json, "extras");
    if (extras) {
        read_extras(reader, extras, values);
    }
    const JsonValue *extensions = base_json_get(json, "extensions");
    for (size_t i = 0; i < ORR_COUNT(codecs); i++) {
        const GltfCodec *codec = codecs[i];
        if (codec->kind == kind && (extensions || !codec->extension)) {
            const JsonValue *own =
                codec->extension ? base_json_get(extensions, codec->extension) : json;
            if (own) {
                codec->read(reader, own, values);
            }
        }
    }
    if (kind == GLTF_NODE && extensions) {
        gltf_read_physics(reader, extensions, values);
    }
    gltf_read_unknown(reader, kind, json, values);
}

void gltf_write_values(GltfWriter *writer, GltfKind kind, const GltfObject *object) {
    if (kind != GLTF_DOCUMENT) {
        write_name(writer, object);
    }
    gltf_write_unknown(writer, kind, object);
    for (size_t i = 0; i < ORR_COUNT(codecs); i++) {
        if (codecs[i]->kind == kind && codecs[i]->write) {
            codecs[i]->write(writer, object);
        }
    }
    write_extras(writer, object);
}
