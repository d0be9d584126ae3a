/// Which item gets which index. Ours keep their order and theirs follow, so the result differs
/// from ours in no more lines than their edits did.
#include "gltf/merge/merger.h"

static void mark_targets(Merger *merger, JsonValue *json) {
    MergeItem *target = gltf_merge_target(merger, json);
    if (target) {
        target = gltf_merge_canonical(merger, target);
        target->has_user = true;
        gltf_merge_refer(json, target);
    }
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        mark_targets(merger, json->items[i]);
    }
}

/// Lists an animation's samplers again, in the order that they had.
static void list_samplers(Merger *merger, MergeItem *animation) {
    Arena *arena = &merger->arena;
    const MergeVersion *ours = &animation->versions[MERGE_OURS];
    JsonValue *samplers = ours->json ? ours->list : animation->versions[MERGE_THEIRS].list;
    samplers = base_json_is(samplers, JSON_ARRAY) ? samplers : base_json_new(arena, JSON_ARRAY);
    Map indices = {0};
    for (uint32_t i = samplers->count; i-- > 0;) {
        base_map_put(&indices, gltf_merge_digest(merger, samplers->items[i]) | 1, i);
    }
    const JsonValue *channels = base_json_get(animation->json, "channels");
    for (uint32_t i = 0; i < base_json_count(channels); i++) {
        JsonValue *sampler = base_json_get(channels->items[i], "sampler");
        uint64_t key = gltf_merge_digest(merger, sampler) | 1;
        if (!base_map_find(&indices, key)) {
            base_map_put(&indices, key, samplers->count);
            base_json_push(arena, samplers, sampler);
        }
        bool is_beside = gltf_merge_same(merger, base_json_at(samplers, i), sampler);
        base_json_set(arena, channels->items[i], "sampler",
                      gltf_merge_integer(merger, is_beside ? i : *base_map_find(&indices, key)));
    }
    base_json_set(arena, animation->json, "samplers", samplers);
    base_map_free(&indices);
}

static void put(Merger *merger, MergeItem *item) {
    if (item->index != GLTF_NONE) {
        return;
    }
    item->index = (uint32_t)merger->output[item->kind].count;
    base_array_push(&merger->output[item->kind], item);
    if (item->kind == GLTF_ANIMATION) {
        list_samplers(merger, item);
    }
    if (item->kind != GLTF_VIEW) { // Packing may yet move it to another buffer.
        mark_targets(merger, item->json);
    }
}

static MergeItem *make_stand_in(Merger *merger, GltfKind kind) {
    MergeItem *item = gltf_merge_add_item(merger, kind);
    item->json = base_json_new(&merger->arena, JSON_OBJECT);
    item->is_stand_in = true;
    return item;
}

/// What takes one of our indices, or NULL if the later ones move up.
static MergeItem *choose_holder(Merger *merger, GltfKind kind, size_t index) {
    MergeItem *ours = merger->files[MERGE_OURS].items[kind].items[index];
    const MergeItemArray *others = &merger->files[MERGE_THEIRS].items[kind];
    MergeItem *theirs = index < others->count ? others->items[index] : NULL;
    if (ours->json && (!ours->is_stand_in || ours->has_user)) {
        return ours;
    }
    if (!merger->keeps_indices) {
        return NULL;
    }
    if (ours->is_stand_in) {
        bool is_back = theirs && theirs->json && !theirs->is_stand_in &&
                       theirs->versions[MERGE_BASE].json && !theirs->versions[MERGE_OURS].json;
        return is_back ? theirs : ours;
    }
    if (theirs && theirs->is_stand_in) {
        return theirs;
    }
    bool may_be_empty = !gltf_kinds[kind].part && kind != GLTF_IMAGE && kind != GLTF_SKIN;
    return may_be_empty ? make_stand_in(merger, kind) : NULL;
}

static void place_entities(Merger *merger, GltfKind kind) {
    for (size_t i = 0; i < merger->files[MERGE_OURS].items[kind].count; i++) {
        MergeItem *holder = choose_holder(merger, kind, i);
        if (holder) {
            put(merger, holder);
        }
    }
    BASE_EACH (theirs, &merger->files[MERGE_THEIRS].items[kind]) {
        if ((*theirs)->json && (!(*theirs)->is_stand_in || (*theirs)->has_user)) {
            put(merger, *theirs);
        }
    }
    if (kind == GLTF_SCENE && !merger->output[kind].count) {
        put(merger, make_stand_in(merger, kind)); // Or opening would make one.
    }
}

/// What nothing used to begin with stays, as it does in a save.
static bool is_spare(const Merger *merger, const MergeItem *value) {
    return (merger->keeps_indices && value->side == MERGE_OURS && value->kind != GLTF_BUFFER) ||
           (!value->had_user && !gltf_merge_is_dropped(merger, value));
}

static void place_values(Merger *merger, GltfKind kind) {
    if (kind == GLTF_BUFFER && merger->chunk && merger->chunk->has_user) {
        put(merger, merger->chunk);
    }
    BASE_EACH (each, &merger->files[MERGE_OURS].items[kind]) {
        MergeItem *ours = *each;
        MergeItem *next = ours->successor ? gltf_merge_canonical(merger, ours->successor) : NULL;
        if (!ours->has_user && next && next->has_user && next->side != MERGE_OURS &&
            next->index == GLTF_NONE) {
            put(merger, next);
        } else if (ours->has_user || is_spare(merger, ours)) {
            put(merger, ours);
        }
    }
    BASE_EACH (each, &merger->items) {
        MergeItem *item = *each;
        if (item->kind == kind &&
            (item->has_user || (item->side == MERGE_THEIRS && is_spare(merger, item) &&
                                gltf_merge_canonical(merger, item) == item))) {
            put(merger, item);
        }
    }
}

/// A terrain's mesh and its material are stand-ins that come before their users.
static void mark_stand_in_meshes(Merger *merger) {
    BASE_EACH (each, &merger->items) {
        MergeItem *mesh = (*each)->kind == GLTF_NODE
                              ? gltf_merge_target(merger, base_json_get((*each)->json, "mesh"))
                              : NULL;
        if (!mesh || !mesh->is_stand_in) {
            continue;
        }
        mesh->has_user = true;
        const JsonValue *primitives = base_json_get(mesh->json, "primitives");
        for (uint32_t i = 0; i < base_json_count(primitives); i++) {
            MergeItem *material =
                gltf_merge_target(merger, base_json_get(primitives->items[i], "material"));
            if (material) {
                material->has_user = true;
            }
        }
    }
}

void gltf_merge_place(Merger *merger) {
    mark_stand_in_meshes(merger);
    for (GltfKind kind = 0; kind <= GLTF_NODE; kind++) {
        place_entities(merger, kind);
    }
    mark_targets(merger, merger->document->json);
    for (GltfKind kind = GLTF_LIGHT; kind <= GLTF_VIEW; kind++) {
        place_values(merger, kind);
    }
    gltf_merge_pack(merger);
    BASE_EACH (view, &merger->output[GLTF_VIEW]) {
        mark_targets(merger, (*view)->json);
    }
    place_values(merger, GLTF_BUFFER);
}
