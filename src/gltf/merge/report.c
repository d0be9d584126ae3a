/// Conflicts in words. Entities are named as scripts name them.
#include "base/utf8.h"
#include "gltf/merge/merger.h"

enum { LONGEST_VALUE = 200 };

static const char *const kind_words[GLTF_LISTED_COUNT] = {
    [GLTF_IMAGE] = "image", [GLTF_TEXTURE] = "texture", [GLTF_MATERIAL] = "material",
    [GLTF_MESH] = "mesh",   [GLTF_SKIN] = "skin",       [GLTF_ANIMATION] = "clip",
    [GLTF_SCENE] = "scene", [GLTF_NODE] = "node",
};

/// Where the inspector's word for a field isn't glTF's. An empty word is left out.
static const char *const field_words[][2] = {
    {"extensions", ""},
    {GLTF_COMPONENTS, ""},
    {"KHR_lights_punctual", ""},
    {"KHR_node_visibility", "visibility"},
    {GLTF_PREFAB, "prefab"},
    {"pbrMetallicRoughness", "material"},
    {"baseColorFactor", "base_color"},
    {"metallicFactor", "metallic"},
    {"roughnessFactor", "roughness"},
};

static const char *name_in(Arena *arena, const MergeItem *entity, MergeSide side) {
    const char *name = base_json_string(base_json_get(entity->versions[side].json, "name"), "");
    return *name ? name : base_arena_format(arena, "#%s", gltf_id_text(entity->key).text);
}

const char *gltf_merge_label(Merger *merger, const MergeItem *entity) {
    if (!entity || entity->kind == GLTF_DOCUMENT || entity->is_stand_in) {
        return !entity ? "the unused nodes" : entity->is_stand_in ? "nothing" : "the document";
    }
    Arena *arena = &merger->arena;
    MergeSide side = entity->versions[MERGE_OURS].json     ? MERGE_OURS
                     : entity->versions[MERGE_THEIRS].json ? MERGE_THEIRS
                                                           : MERGE_BASE;
    if (entity->kind != GLTF_NODE) {
        return base_arena_format(arena, "%s:%s", kind_words[entity->kind],
                                 name_in(arena, entity, side));
    }
    const char *path = "";
    for (; entity && entity->kind == GLTF_NODE; entity = entity->versions[side].parent) {
        if (strlen(path) > LONGEST_VALUE) {
            return base_arena_format(arena, "...%s", path);
        }
        path = base_arena_format(arena, "/%s%s", name_in(arena, entity, side), path);
    }
    return path;
}

static void write_value(Merger *merger, JsonWriter *writer, const JsonValue *json) {
    const MergeItem *target = gltf_merge_target(merger, json);
    if (target && target->kind >= GLTF_LIGHT) {
        write_value(merger, writer, target->json);
    } else if (target) {
        const char *label = gltf_merge_label(merger, target);
        base_json_write_raw(writer, label, strlen(label));
    } else if (json->type < JSON_ARRAY) {
        base_json_write_value(writer, json);
    } else {
        bool is_object = json->type == JSON_OBJECT;
        (is_object ? base_json_begin_object : base_json_begin_array)(writer);
        for (uint32_t i = 0; i < json->count && writer->out->size <= LONGEST_VALUE; i++) {
            const JsonValue *item = json->items[i];
            if (!is_object) {
                write_value(merger, writer, item);
            } else if (gltf_merge_shown(item) && !base_json_key_is(item, MERGE_PART_ID)) {
                base_json_write_key(writer, item->key);
                write_value(merger, writer, item);
            }
        }
        (is_object ? base_json_end_object : base_json_end_array)(writer);
    }
}

const char *gltf_merge_describe(Merger *merger, const JsonValue *json) {
    if (!gltf_merge_shown(json)) {
        return "nothing";
    }
    Buffer text = {0};
    write_value(merger, &(JsonWriter){.out = &text}, json);
    size_t size = BASE_MIN(text.size, LONGEST_VALUE);
    while (size < text.size && base_utf8_continues(text.data[size])) {
        size++;
    }
    const char *result = base_arena_format(&merger->arena, "%.*s%s", (int)size, text.data,
                                           size < text.size ? "..." : "");
    base_buffer_free(&text);
    return result;
}

static void write_field(Buffer *text, const MergeField *field) {
    const char *word = field->key;
    if (field->above) {
        write_field(text, field->above);
    }
    for (size_t i = 0; i < ORR_COUNT(field_words); i++) {
        word = strcmp(word, field_words[i][0]) == 0 ? field_words[i][1] : word;
    }
    for (const char *const *key = gltf_merge_transform_keys; !field->above && *key; key++) {
        base_buffer_append_text(text, strcmp(word, *key) == 0 ? "transform." : "");
    }
    base_buffer_format(text, "%s%s", word, *word ? "." : "");
}

void gltf_merge_report(Merger *merger, const MergeItem *entity, const MergeField *field,
                       const char *format, ...) {
    Buffer text = {0};
    base_buffer_format(&text, "%s ", gltf_merge_label(merger, entity));
    if (field) {
        write_field(&text, field);
    }
    text.size--;
    base_buffer_append_text(&text, ": ");
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&text, format, list);
    va_end(list);
    merger->desc->conflict(merger->desc->user, base_buffer_text(&text));
    base_buffer_free(&text);
}
