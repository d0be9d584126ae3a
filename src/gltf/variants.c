/// KHR_materials_variants. A primitive holds its variants by name, so that they go with it into
/// another document. The document's own list only ever grows.
#include "gltf/codec.h"

#include <stdio.h>

#define EXTENSION "KHR_materials_variants"
#define PATH "extensions/" EXTENSION

static OrrName variant_name(const JsonValue *root, uint32_t index) {
    const JsonValue *variant = base_json_at(base_json_find(root, PATH "/variants"), index);
    const char *name = base_json_string(base_json_get(variant, "name"), "");
    char made_up[32];
    snprintf(made_up, sizeof made_up, "variant_%u", index);
    return variant ? orr_name(*name ? name : made_up) : 0;
}

/// Each variant of each mapping, in the order written.
typedef struct Entries {
    BASE_ARRAY(OrrName) names;
    BASE_ARRAY(JsonValue *) mappings;
} Entries;

static Entries list_entries(GltfReader *reader, const JsonValue *extension) {
    Entries entries = {0};
    const JsonValue *mappings = base_json_get(extension, "mappings");
    for (uint32_t i = 0; i < base_json_count(mappings); i++) {
        const JsonValue *indices = base_json_get(mappings->items[i], "variants");
        for (uint32_t j = 0; j < base_json_count(indices); j++) {
            OrrName name = variant_name(reader->root, gltf_index(indices->items[j]));
            if (name) {
                base_array_push(&entries.names, name);
                base_array_push(&entries.mappings, mappings->items[i]);
            } else {
                gltf_warn(reader, EXTENSION " maps a variant that the file doesn't list");
            }
        }
    }
    return entries;
}

static void free_entries(Entries *entries) {
    base_array_free(&entries->names);
    base_array_free(&entries->mappings);
}

static void read_variants(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    Entries entries = list_entries(reader, json);
    EntityArray materials = {0};
    BASE_EACH (mapping, &entries.mappings) {
        const JsonValue *index = base_json_get(*mapping, "material");
        base_array_push(&materials, gltf_read_entity(reader, index, GLTF_MATERIAL));
    }
    gltf_add(reader, values, SCENE_VARIANTS, &values->variants);
    values->variants.names = gltf_reader_hold(
        reader, orr_blob_create(entries.names.items, entries.names.count * sizeof(OrrName)));
    values->variants.materials = gltf_reader_hold(
        reader, orr_blob_create(materials.items, materials.count * sizeof(OrrEntity)));
    base_array_free(&materials);
    free_entries(&entries);
}

/// Keeps the mappings as they are, with their names and extras, if only materials need changing.
static bool update_mappings(GltfWriter *writer, const JsonValue *extension,
                            const SceneVariants *variants) {
    const OrrName *names = orr_blob_data(variants->names);
    const OrrEntity *materials = orr_blob_data(variants->materials);
    Entries old = list_entries(&writer->reader, extension);
    bool fits = old.names.count && old.names.count == scene_variants_count(variants);
    for (size_t i = 0; fits && i < old.names.count; i++) {
        uint32_t material = gltf_index_of(writer, GLTF_MATERIAL, materials[i]);
        bool shares = i && old.mappings.items[i] == old.mappings.items[i - 1];
        fits = old.names.items[i] == names[i] && material != GLTF_NONE &&
               (!shares || orr_entity_equal(materials[i], materials[i - 1]));
        if (fits) {
            gltf_put_index(writer, old.mappings.items[i], "material", material);
        }
    }
    free_entries(&old);
    return fits;
}

static uint32_t list_variant(GltfWriter *writer, OrrName name) {
    Arena *arena = &writer->document_arena;
    JsonValue *list = base_json_ensure(arena, writer->root, PATH "/variants", JSON_ARRAY);
    for (uint32_t i = 0; i < list->count; i++) {
        if (variant_name(writer->root, i) == name) {
            return i;
        }
    }
    JsonValue *variant = base_json_push(arena, list, base_json_new(arena, JSON_OBJECT));
    base_json_set(arena, variant, "name", base_json_new_string(arena, orr_name_text(name)));
    return list->count - 1;
}

static JsonValue *make_mappings(GltfWriter *writer, const SceneVariants *variants) {
    const OrrName *names = orr_blob_data(variants->names);
    const OrrEntity *materials = orr_blob_data(variants->materials);
    Arena *arena = writer->arena;
    JsonValue *mappings = base_json_new(arena, JSON_ARRAY);
    Map mapped = {0}; // glTF allows a variant one mapping.
    for (size_t i = 0; i < scene_variants_count(variants); i++) {
        uint32_t material = gltf_index_of(writer, GLTF_MATERIAL, materials[i]);
        if (material != GLTF_NONE && names[i] && !base_map_find(&mapped, names[i])) {
            base_map_put(&mapped, names[i], true);
            JsonValue *mapping = base_json_push(arena, mappings, base_json_new(arena, JSON_OBJECT));
            gltf_put_index(writer, mapping, "material", material);
            base_json_push(arena, base_json_ensure(arena, mapping, "variants", JSON_ARRAY),
                           base_json_new_integer(arena, list_variant(writer, names[i])));
        }
    }
    base_map_free(&mapped);
    return mappings;
}

static void write_variants(GltfWriter *writer, const GltfObject *object) {
    const SceneVariants *variants = gltf_get(writer, object, SCENE_VARIANTS);
    if (variants && update_mappings(writer, base_json_find(object->json, PATH), variants)) {
        return;
    }
    JsonValue *mappings = variants ? make_mappings(writer, variants) : NULL;
    if (base_json_count(mappings)) {
        gltf_put(writer, object->json, PATH "/mappings", mappings);
    } else {
        base_json_remove(object->json, PATH);
    }
}

const GltfCodec gltf_variants_codec = {EXTENSION, GLTF_PRIMITIVE, read_variants, write_variants};
