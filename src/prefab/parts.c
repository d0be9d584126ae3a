#include "prefab/parts.h"

#include "base/hash.h"
#include "gltf/codec.h"

#include <stdlib.h>

static int compare_keys(const void *a, const void *b) {
    const PrefabPart *x = a, *y = b;
    return (x->key > y->key) - (x->key < y->key);
}

static OrrName read_name(const JsonValue *json) {
    return orr_name(base_json_string(json, ""));
}

void prefab_parts_read(const JsonValue *json, PrefabParts *parts) {
    int64_t last_key = 0;
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        const JsonValue *row = json->items[i];
        int64_t key = base_json_integer(base_json_at(row, 0), 0);
        uint64_t hashes = gltf_read_id(base_json_at(row, 4));
        const char *state = base_json_string(base_json_at(row, 5), "");
        if (key > last_key && key < INT32_MAX) {
            base_array_push(parts, (PrefabPart){
                                       .key = (uint32_t)key,
                                       .kind = read_name(base_json_at(row, 1)),
                                       .name = read_name(base_json_at(row, 2)),
                                       .id = gltf_read_id(base_json_at(row, 3)),
                                       .path = (uint32_t)(hashes >> 32),
                                       .mark = (uint32_t)hashes,
                                       .gone = *state,
                                       .unclear = strcmp(state, "unclear") == 0,
                                   });
            last_key = key;
        }
    }
}

JsonValue *prefab_parts_write(Arena *arena, const PrefabParts *parts, bool with_gone) {
    JsonValue *json = base_json_new(arena, JSON_ARRAY);
    BASE_EACH (part, parts) {
        if (part->gone && !with_gone) {
            continue;
        }
        GltfIdText id = gltf_id_text(part->id);
        GltfIdText hashes = gltf_id_text((uint64_t)part->path << 32 | part->mark);
        const char *texts[] = {orr_name_text(part->kind), orr_name_text(part->name), id.text,
                               hashes.text, part->unclear ? "unclear" : "gone"};
        JsonValue *row = base_json_push(arena, json, base_json_new(arena, JSON_ARRAY));
        base_json_push(arena, row, base_json_new_integer(arena, part->key));
        for (size_t i = 0; i < ORR_COUNT(texts) - !part->gone; i++) {
            base_json_push(arena, row, base_json_new_string(arena, texts[i]));
        }
    }
    return json;
}

void prefab_parts_of(const OrrWorld *world, OrrEntity source, PrefabParts *parts) {
    const ScenePrefabSource *value = orr_entity_get(world, source, SCENE_PREFAB_SOURCE);
    if (value) {
        Arena arena = {0};
        prefab_parts_read(
            base_json_parse(&arena, orr_blob_data(value->parts), orr_blob_size(value->parts), NULL),
            parts);
        base_arena_free(&arena);
    }
}

const PrefabPart *prefab_parts_find(const PrefabParts *parts, uint32_t key) {
    return parts->count ? bsearch(&(PrefabPart){key}, parts->items, parts->count,
                                  sizeof(PrefabPart), compare_keys)
                        : NULL;
}

OrrEntity prefab_top_of(const OrrWorld *from) {
    OrrEntity scene = scene_active(from);
    return orr_entity_child_count(from, scene) ? scene : scene_library(from, SCENE_LOOSE_NODES);
}

static uint64_t hash_name(OrrName name, uint64_t seed) {
    return base_hash(orr_name_text(name), orr_name_length(name), seed);
}

/// A primitive has no name, so it goes by its model's and its place.
static OrrName name_of(const OrrWorld *from, OrrEntity entity) {
    bool is_primitive = orr_entity_get(from, entity, SCENE_PRIMITIVE);
    const SceneName *name =
        orr_entity_get(from, is_primitive ? orr_entity_parent(from, entity) : entity, SCENE_NAME);
    return name && name->text ? name->text : orr_name("");
}

static uint32_t mark_of(const OrrWorld *from, OrrEntity entity, uint32_t ordinal) {
    const SceneTransform *transform = orr_entity_get(from, entity, SCENE_TRANSFORM);
    const SceneMaterial *material = orr_entity_get(from, entity, SCENE_MATERIAL);
    const SceneMesh *mesh = orr_entity_get(from, entity, SCENE_MESH);
    uint64_t mark = mesh ? hash_name(name_of(from, mesh->model), 1) : ordinal;
    // Rounded, since another tool's export seldom gives the very same floats.
    const float *numbers = transform  ? transform->translation
                           : material ? material->base_color
                                      : NULL;
    for (size_t i = 0; numbers && i < 3; i++) {
        float rounded = roundf(numbers[i] * 1000) + 0.0f;
        mark = base_hash(&rounded, sizeof rounded, mark);
    }
    return (uint32_t)mark;
}

typedef struct Survey {
    const OrrWorld *from;
    PrefabParts parts; ///< Each has no key until it is matched.
    Map paths;         ///< By entity index.
} Survey;

static void survey_below(Survey *survey, OrrEntity top, const char *kind) {
    const OrrWorld *from = survey->from;
    uint32_t ordinal = 0;
    for (OrrEntity each = top; (each = orr_entity_walk(from, each, top)).index;) {
        bool is_primitive = orr_entity_get(from, each, SCENE_PRIMITIVE);
        ordinal = is_primitive ? ordinal + 1 : 0;
        const uint64_t *above = base_map_find(&survey->paths, orr_entity_parent(from, each).index);
        PrefabPart part = {.kind = orr_name(is_primitive ? "primitive" : kind),
                           .name = name_of(from, each),
                           .mark = mark_of(from, each, ordinal),
                           .id = orr_entity_id(from, each)};
        part.path = (uint32_t)hash_name(part.name, (above ? *above : 0) + ordinal);
        base_map_put(&survey->paths, each.index, part.path);
        base_array_push(&survey->parts, part);
    }
}

enum { BY_PATH = 1, BY_NAME = 2, BY_MARK = 4, BY_ID = 8, IF_IDS_KEPT = 16, IF_NAMED = 32 };

/// From the surest evidence to the least. Names come ahead of ids, since a file that has been
/// through a text editor or another tool may give an old id to a different object.
static const uint32_t passes[] = {
    BY_PATH | BY_MARK | BY_ID,
    BY_PATH | BY_MARK,
    BY_PATH | BY_ID | IF_IDS_KEPT,
    BY_PATH,
    BY_NAME | BY_ID | IF_IDS_KEPT,
    BY_NAME | BY_MARK,
    BY_NAME | IF_NAMED,
    BY_ID | IF_IDS_KEPT,
};

static uint64_t evidence(const PrefabPart *part, uint32_t pass) {
    uint64_t facts[] = {part->kind, pass & BY_PATH ? part->path : 0,
                        pass & BY_NAME ? part->name : 0, pass & BY_MARK ? part->mark : 0,
                        pass & BY_ID ? part->id : 0};
    return base_hash(facts, sizeof facts, 0) | 1;
}

#define SEVERAL UINT64_MAX

static void note(Map *map, uint64_t key, size_t index) {
    base_map_put(map, key, base_map_find(map, key) ? SEVERAL : index);
}

/// Pairs the parts that are the only ones, on each side, to fit the pass's evidence.
static void run_pass(PrefabParts *old, PrefabParts *fresh, uint32_t pass) {
    Map wanted = {0}, offered = {0};
    for (size_t i = 0; i < fresh->count; i++) {
        if (!fresh->items[i].key) {
            note(&offered, evidence(&fresh->items[i], pass), i);
        }
    }
    for (size_t i = 0; i < old->count; i++) {
        if (old->items[i].gone) {
            note(&wanted, evidence(&old->items[i], pass), i);
        }
    }
    BASE_EACH (part, old) {
        bool tries = part->gone && (!(pass & IF_NAMED) || orr_name_length(part->name));
        const uint64_t *found = tries ? base_map_find(&offered, evidence(part, pass)) : NULL;
        if (found && *found != SEVERAL &&
            *base_map_find(&wanted, evidence(part, pass)) != SEVERAL) {
            fresh->items[*found].key = part->key;
            *part = fresh->items[*found];
        } else if (found) {
            part->unclear = true;
        }
    }
    base_map_free(&wanted);
    base_map_free(&offered);
}

void prefab_parts_match(PrefabParts *parts, const OrrWorld *from, bool keeps_ids, Map *keys) {
    Survey survey = {from};
    survey_below(&survey, prefab_top_of(from), "node");
    survey_below(&survey, scene_library(from, SCENE_MODELS), "model");
    survey_below(&survey, scene_library(from, SCENE_MATERIALS), "material");
    survey_below(&survey, scene_library(from, SCENE_TEXTURES), "texture");
    survey_below(&survey, scene_library(from, SCENE_IMAGES), "image");
    survey_below(&survey, scene_library(from, SCENE_SKINS), "skin");
    BASE_EACH (part, parts) {
        part->gone = true;
    }
    for (size_t i = 0; i < ORR_COUNT(passes); i++) {
        if (keeps_ids || !(passes[i] & IF_IDS_KEPT)) {
            run_pass(parts, &survey.parts, passes[i]);
        }
    }
    BASE_EACH (part, &survey.parts) {
        if (!part->key) {
            part->key = parts->count ? base_array_last(parts).key + 1 : 1;
            base_array_push(parts, *part);
        }
        base_map_put(keys, orr_entity_find(from, part->id).index, part->key);
    }
    base_array_free(&survey.parts);
    base_map_free(&survey.paths);
}
