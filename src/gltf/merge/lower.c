/// Puts back what lifting took out: children, ids, orders, and at last indices.
#include "gltf/merge/merger.h"

typedef struct Lowerer {
    Merger *merger;
    JsonValue *root;
    IndexArray *children; ///< By item: those whose parent it is.
    IndexArray lists[MERGE_SIDES];
    IndexArray clashes;
} Lowerer;

static MergeItem *item_at(const Lowerer *lowerer, uint32_t number) {
    return lowerer->merger->items.items[number];
}

static void put_items(const Lowerer *lowerer, JsonValue *json, const char *path,
                      const IndexArray *numbers) {
    Arena *arena = &lowerer->merger->arena;
    JsonValue *array = numbers->count ? base_json_new(arena, JSON_ARRAY) : NULL;
    BASE_EACH (number, numbers) {
        JsonValue *reference = base_json_push(arena, array, base_json_new(arena, JSON_NUMBER));
        gltf_merge_refer(reference, item_at(lowerer, *number));
    }
    if (array) {
        gltf_merge_put(lowerer->merger, json, path, array);
    }
}

static const char *describe_place(const Lowerer *lowerer, const IndexArray *list, uint32_t number) {
    Merger *merger = lowerer->merger;
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i] == number) {
            return base_arena_format(
                &merger->arena, "after %s",
                gltf_merge_label(merger, item_at(lowerer, list->items[i - 1])));
        }
    }
    return "first";
}

static void sort(Lowerer *lowerer, const IndexArray lists[MERGE_SIDES], IndexArray *members) {
    lowerer->clashes.count = 0;
    gltf_merge_order(lists, members, &lowerer->clashes);
    BASE_EACH (clash, &lowerer->clashes) {
        gltf_merge_report(lowerer->merger, item_at(lowerer, *clash), &(MergeField){NULL, "order"},
                          "ours has it %s, and theirs has it %s",
                          describe_place(lowerer, &lists[MERGE_OURS], *clash),
                          describe_place(lowerer, &lists[MERGE_THEIRS], *clash));
    }
}

/// glTF wants a skin's joints in one tree, so those that stand in hang from the first real one.
static void adopt_stand_ins(const Merger *merger, const MergeItem *skin) {
    const JsonValue *joints = base_json_get(skin->json, "joints");
    MergeItem *anchor = gltf_merge_target(merger, base_json_at(joints, 0));
    for (uint32_t i = base_json_count(joints); i-- > 0;) {
        MergeItem *joint = gltf_merge_target(merger, joints->items[i]);
        anchor = joint->is_stand_in ? anchor : joint;
    }
    for (uint32_t i = 0; i < base_json_count(joints); i++) {
        MergeItem *joint = gltf_merge_target(merger, joints->items[i]);
        if (joint->is_stand_in && joint != anchor && !joint->parent &&
            !(anchor->is_stand_in && anchor->parent)) {
            joint->parent = anchor;
        }
    }
}

/// Adds the root nodes that a scene shares with the one that owns them, and marks those that
/// opening would otherwise give to this scene.
static void add_guests(Lowerer *lowerer, const MergeItem *scene) {
    Merger *merger = lowerer->merger;
    Map sides = {0};
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        BASE_EACH (number, &lowerer->lists[side]) {
            const uint64_t *known = base_map_find(&sides, *number + 1ull);
            if (item_at(lowerer, *number)->versions[side].parent != scene) {
                base_map_put(&sides, *number + 1ull, (known ? *known : 0) | 1u << side);
            }
        }
    }
    const MergeItem *active = gltf_merge_target(merger, base_json_get(lowerer->root, "scene"));
    IndexArray marked = {0};
    for (size_t i = 0; sides.count && i < merger->output[GLTF_NODE].count; i++) {
        const MergeItem *node = merger->output[GLTF_NODE].items[i];
        const uint64_t *bits = base_map_find(&sides, node->number + 1ull);
        bool stays = bits && (!(*bits & 1u << MERGE_BASE) || *bits == (1u << MERGE_SIDES) - 1);
        if (stays && node->parent && node->parent != scene && node->parent->kind == GLTF_SCENE) {
            base_array_push(&lowerer->children[scene->number], node->number);
            if (scene == active || (scene->index < node->parent->index && node->parent != active)) {
                base_array_push(&marked, node->number);
            }
        }
    }
    put_items(lowerer, scene->json, MERGE_IDENTITY "/guests", &marked);
    base_array_free(&marked);
    base_map_free(&sides);
}

static void put_children(Lowerer *lowerer, const MergeItem *parent) {
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        const JsonValue *list = parent->versions[side].list;
        lowerer->lists[side].count = 0;
        for (uint32_t i = 0; i < base_json_count(list); i++) {
            const MergeItem *child = gltf_merge_target(lowerer->merger, list->items[i]);
            if (!child->is_stand_in) {
                base_array_push(&lowerer->lists[side], child->number);
            }
        }
    }
    if (parent->kind == GLTF_SCENE) {
        add_guests(lowerer, parent);
    }
    IndexArray *children = &lowerer->children[parent->number];
    sort(lowerer, lowerer->lists, children);
    put_items(lowerer, parent->json, parent->kind == GLTF_NODE ? "children" : "nodes", children);
    base_array_free(children);
}

static void put_hierarchy(Lowerer *lowerer) {
    Merger *merger = lowerer->merger;
    BASE_EACH (skin, &merger->output[GLTF_SKIN]) {
        adopt_stand_ins(merger, *skin);
    }
    lowerer->children = base_alloc(MEMORY_FILES, merger->items.count * sizeof(IndexArray));
    BASE_EACH (node, &merger->output[GLTF_NODE]) {
        if ((*node)->parent) {
            base_array_push(&lowerer->children[(*node)->parent->number], (*node)->number);
        }
    }
    for (GltfKind kind = GLTF_SCENE; kind <= GLTF_NODE; kind++) {
        BASE_EACH (parent, &merger->output[kind]) {
            put_children(lowerer, *parent);
        }
    }
    base_free(lowerer->children);
}

static void put_order(Lowerer *lowerer, GltfKind kind) {
    Merger *merger = lowerer->merger;
    IndexArray members = {0}, lists[MERGE_SIDES];
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        lists[side] = merger->files[side].orders[kind];
    }
    BASE_EACH (item, &merger->output[kind]) {
        if (!(*item)->is_stand_in && !(*item)->parent) {
            base_array_push(&members, (*item)->number);
        }
    }
    sort(lowerer, lists, &members);
    bool ascending = true;
    for (size_t i = 1; i < members.count; i++) {
        ascending &= item_at(lowerer, members.items[i - 1])->index <
                     item_at(lowerer, members.items[i])->index;
    }
    if (!ascending) {
        const char *key = gltf_kinds[kind].path;
        put_items(lowerer, lowerer->root,
                  base_arena_format(&merger->arena, MERGE_IDENTITY "/order/%s", key), &members);
    }
    base_array_free(&members);
}

/// An id of zero is a stand-in's.
static void put_identity(Merger *merger, JsonValue *json, OrrId id, OrrId *expected) {
    if (!id) {
        gltf_merge_put(merger, json, MERGE_IDENTITY "/deleted",
                       base_json_new_bool(&merger->arena, true));
    } else if (id != *expected) {
        gltf_merge_put(merger, json, MERGE_IDENTITY "/id",
                       base_json_new_string(&merger->arena, gltf_id_text(id).text));
    }
    *expected = (id ? id : *expected) + 1;
}

static void put_identities(Merger *merger, GltfKind kind) {
    GltfKind part = gltf_kinds[kind].part;
    OrrId next = gltf_first_id(kind), next_part = gltf_first_id(part);
    BASE_EACH (each, &merger->output[kind]) {
        const MergeItem *item = *each;
        const JsonValue *parts = part ? base_json_get(item->json, gltf_kinds[part].path) : NULL;
        for (uint32_t i = 0; i < base_json_count(parts); i++) {
            OrrId uncounted = 0; // Opening doesn't count a stand-in's parts.
            put_identity(merger, parts->items[i],
                         gltf_read_id(base_json_get(parts->items[i], MERGE_PART_ID)),
                         item->is_stand_in ? &uncounted : &next_part);
            base_json_remove(parts->items[i], MERGE_PART_ID);
        }
        put_identity(merger, item->json, item->key, &next);
    }
}

/// A file that had no scenes gets none, as long as opening would give it the same one again.
static bool implies_scene(const Merger *merger) {
    const MergeItem *scene = merger->output[GLTF_SCENE].items[0];
    const JsonValue *roots = base_json_get(scene->json, "nodes");
    bool implied =
        merger->files[MERGE_OURS].implies_scene && merger->files[MERGE_THEIRS].implies_scene;
    for (uint32_t i = 1; implied && i < base_json_count(roots); i++) {
        implied = gltf_merge_target(merger, roots->items[i - 1])->index <
                  gltf_merge_target(merger, roots->items[i])->index;
    }
    return implied;
}

/// Makes plain JSON of it, and returns false if nothing is left.
static bool lower(Merger *merger, JsonValue *json) {
    const MergeItem *target = gltf_merge_target(merger, json);
    if (target) {
        json->number = target->index;
    }
    if (json->type >= JSON_ARRAY) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < json->count; i++) {
            json->items[kept] = json->items[i];
            kept += lower(merger, json->items[i]);
        }
        json->count = kept;
    }
    bool stays = gltf_merge_shown(json) || base_json_count(json);
    json->number = isnan(json->number) ? 0 : json->number;
    return stays;
}

JsonValue *gltf_merge_lower(Merger *merger) {
    Lowerer lowerer = {merger, merger->document->json};
    gltf_merge_lower_pointers(merger);
    put_hierarchy(&lowerer);
    for (GltfKind kind = 0; kind <= GLTF_NODE; kind++) {
        put_order(&lowerer, kind);
        put_identities(merger, kind);
    }
    for (GltfKind kind = 0; kind <= GLTF_BUFFER; kind++) {
        JsonValue *array = base_json_new(&merger->arena, JSON_ARRAY);
        BASE_EACH (item, &merger->output[kind]) {
            base_json_push(&merger->arena, array, (*item)->json);
        }
        if (array->count && !(kind == GLTF_SCENE && implies_scene(merger))) {
            gltf_merge_put(merger, lowerer.root, gltf_kinds[kind].path, array);
        }
    }
    gltf_merge_put(merger, lowerer.root, "asset/generator",
                   base_json_new_string(&merger->arena, "Orrery " ORRERY_VERSION));
    lower(merger, lowerer.root);
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        base_array_free(&lowerer.lists[side]);
    }
    base_array_free(&lowerer.clashes);
    return lowerer.root;
}
