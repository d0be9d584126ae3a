/// Turns a version's indices into references, and takes out what follows from its layout.
#include "gltf/merge/merger.h"

typedef struct Lifter {
    Merger *merger;
    MergeSide side;
    MergeFile *file;
    GltfKind kind;
    uint32_t index;
    bool failed;
} Lifter;

static void fail(Lifter *lifter, const char *key, const char *array) {
    if (!lifter->failed) {
        orr_fail(lifter->merger->error, "%s[%u]: %s is not an index into %s",
                 gltf_kinds[lifter->kind].path, lifter->index, key ? key : "an item", array);
    }
    lifter->failed = true;
}

static void lift_index(void *user, GltfKind target, JsonValue *index) {
    Lifter *lifter = user;
    const MergeItemArray *items = &lifter->file->items[target];
    if (gltf_index(index) < items->count) {
        items->items[gltf_index(index)]->had_user = true;
        gltf_merge_refer(index, items->items[gltf_index(index)]);
    } else if (lifter->kind != GLTF_DOCUMENT) {
        fail(lifter, index->key, gltf_kinds[target].path);
    }
}

static bool lift_texture(void *user, JsonValue *info) {
    Lifter *lifter = user;
    JsonValue *index = base_json_get(info, "index");
    // Within an extension it may be no texture at all, and opening lets it pass.
    if (gltf_index(index) < lifter->file->items[GLTF_TEXTURE].count) {
        lift_index(lifter, GLTF_TEXTURE, index);
    }
    return true;
}

static void lift_indices(Lifter *lifter, JsonValue *json) {
    gltf_visit_references(json, lifter->kind, lift_index, lifter);
    gltf_visit_links(json, lifter->kind, lift_index, lifter);
    if (lifter->kind == GLTF_MATERIAL) {
        gltf_visit_textures(json, lift_texture, lifter);
    }
}

/// Each channel gets a copy of its sampler, in place of the index.
static void lift_channels(Lifter *lifter, MergeVersion *animation) {
    Arena *arena = &lifter->merger->arena;
    animation->list = gltf_merge_hide(lifter->merger, animation->json, "samplers");
    const JsonValue *channels = base_json_get(animation->json, "channels");
    for (uint32_t i = 0; i < base_json_count(channels); i++) {
        const JsonValue *sampler =
            base_json_at(animation->list, gltf_index(base_json_get(channels->items[i], "sampler")));
        if (sampler) {
            base_json_set(arena, channels->items[i], "sampler", base_json_copy(arena, sampler));
        } else {
            fail(lifter, "a channel's sampler", "its samplers");
        }
    }
}

static void lift_entity(Lifter *lifter, MergeItem *item) {
    Merger *merger = lifter->merger;
    MergeVersion *version = &item->versions[lifter->side];
    lift_indices(lifter, version->json);
    gltf_merge_hide(merger, version->json, MERGE_IDENTITY);
    GltfKind part = gltf_kinds[item->kind].part;
    const JsonValue *parts = part ? base_json_get(version->json, gltf_kinds[part].path) : NULL;
    for (uint32_t i = 0; i < base_json_count(parts); i++) {
        gltf_merge_hide(merger, parts->items[i], MERGE_IDENTITY);
    }
    if (item->kind == GLTF_ANIMATION) {
        lift_channels(lifter, version);
    } else if (item->kind == GLTF_NODE || item->kind == GLTF_SCENE) {
        version->list =
            gltf_merge_hide(merger, version->json, item->kind == GLTF_NODE ? "children" : "nodes");
    }
}

static void adopt_roots(const Lifter *lifter, MergeItem *scene) {
    const JsonValue *json = scene->versions[lifter->side].json;
    const JsonValue *roots = base_json_get(json, "nodes");
    const JsonValue *guests = base_json_find(json, MERGE_IDENTITY "/guests");
    const MergeItemArray *nodes = &lifter->file->items[GLTF_NODE];
    Map marked = {0};
    for (uint32_t i = 0; i < base_json_count(guests); i++) {
        base_map_put(&marked, gltf_index(guests->items[i]) + 1ull, true);
    }
    for (uint32_t i = 0; !scene->is_stand_in && i < base_json_count(roots); i++) {
        uint32_t root = gltf_index(roots->items[i]);
        if (root < nodes->count && !base_map_find(&marked, root + 1ull) &&
            !nodes->items[root]->versions[lifter->side].parent) {
            nodes->items[root]->versions[lifter->side].parent = scene;
        }
    }
    base_map_free(&marked);
}

/// As in opening, a node that several scenes list belongs to the active one, or else the first.
static void set_parents(const Lifter *lifter) {
    const MergeFile *file = lifter->file;
    MergeItem *const *nodes = file->items[GLTF_NODE].items;
    for (size_t i = 0; i < file->parents.count; i++) {
        uint32_t parent = file->parents.items[i];
        if (parent != GLTF_NONE && !nodes[parent]->is_stand_in) {
            nodes[i]->versions[lifter->side].parent = nodes[parent];
        }
    }
    uint32_t active = gltf_index(base_json_get(file->root, "scene"));
    if (active < file->items[GLTF_SCENE].count) {
        adopt_roots(lifter, file->items[GLTF_SCENE].items[active]);
    }
    BASE_EACH (scene, &file->items[GLTF_SCENE]) {
        adopt_roots(lifter, *scene);
    }
}

/// Those that the document's order names come after those that it doesn't.
static void list_library(const Lifter *lifter, GltfKind kind) {
    MergeFile *file = lifter->file;
    const MergeItemArray *items = &file->items[kind];
    const JsonValue *order =
        base_json_get(base_json_find(file->root, MERGE_IDENTITY "/order"), gltf_kinds[kind].path);
    Map named = {0};
    for (uint32_t i = 0; i < base_json_count(order); i++) {
        base_map_put(&named, gltf_index(order->items[i]) + 1ull, i);
    }
    for (size_t i = 0; i < items->count + base_json_count(order); i++) {
        size_t index = i < items->count ? i : gltf_index(order->items[i - items->count]);
        const uint64_t *position = base_map_find(&named, index + 1);
        bool is_due = position ? i == *position + items->count : true;
        if (is_due && index < items->count && !items->items[index]->is_stand_in &&
            !items->items[index]->versions[lifter->side].parent) {
            base_array_push(&file->orders[kind], items->items[index]->number);
        }
    }
    base_map_free(&named);
}

static void lift_document(Lifter *lifter) {
    Merger *merger = lifter->merger;
    MergeFile *file = lifter->file;
    lifter->kind = GLTF_DOCUMENT;
    lift_indices(lifter, file->root);
    for (GltfKind kind = 0; kind <= GLTF_BUFFER; kind++) {
        if (file->arrays[kind]) {
            gltf_merge_hide(merger, file->root, gltf_kinds[kind].path);
        }
    }
    file->used = gltf_merge_hide(merger, file->root, "extensionsUsed");
    file->required = gltf_merge_hide(merger, file->root, "extensionsRequired");
    file->extensions = base_json_copy(&merger->arena, base_json_get(file->root, "extensions"));
    for (uint32_t i = 0; base_json_is(file->extensions, JSON_OBJECT) && i < file->extensions->count;
         i++) {
        const char *name = file->extensions->items[i]->key;
        if (strncmp(name, "ORRERY_", strlen("ORRERY_")) == 0) {
            gltf_merge_hide(merger, file->root,
                            base_arena_format(&merger->arena, "extensions/%s/version", name));
        }
    }
    gltf_merge_hide(merger, file->root, MERGE_IDENTITY "/order");
    gltf_merge_hide(merger, file->root, "asset/generator");
}

bool gltf_merge_lift(Merger *merger, MergeSide side) {
    MergeFile *file = &merger->files[side];
    Lifter lifter = {merger, side, file};
    for (GltfKind kind = GLTF_LIGHT; kind <= GLTF_BUFFER; kind++) {
        for (uint32_t i = 0; i < base_json_count(file->arrays[kind]); i++) {
            MergeItem *value = gltf_merge_add_item(merger, kind);
            value->json = file->arrays[kind]->items[i];
            value->side = side;
            base_array_push(&file->items[kind], value);
        }
    }
    set_parents(&lifter);
    for (lifter.kind = 0; lifter.kind <= GLTF_BUFFER; lifter.kind++) {
        const MergeItemArray *items = &file->items[lifter.kind];
        for (lifter.index = 0; lifter.index < items->count; lifter.index++) {
            if (lifter.kind <= GLTF_NODE) {
                lift_entity(&lifter, items->items[lifter.index]);
            } else {
                lift_indices(&lifter, items->items[lifter.index]->json);
            }
        }
        if (lifter.kind <= GLTF_NODE) {
            list_library(&lifter, lifter.kind);
        }
    }
    gltf_merge_lift_pointers(merger, side);
    lift_document(&lifter);
    return !lifter.failed;
}
