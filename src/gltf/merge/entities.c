/// Which entities live, and under which parents. An entity that one side deleted is kept if the
/// other changed it or still needs it: deleting it again is easy, and remaking the work is not.
#include "gltf/merge/merger.h"

#define COMPONENTS "extensions/" GLTF_COMPONENTS

static const char *const side_words[] = {[MERGE_OURS] = "ours", [MERGE_THEIRS] = "theirs"};
static const MergeField parent_field = {NULL, "parent"};

static MergeSide other_side(MergeSide side) {
    return side == MERGE_OURS ? MERGE_THEIRS : MERGE_OURS;
}

static void take_version(MergeItem *entity, MergeSide side) {
    entity->json = entity->versions[side].json;
    entity->parent = entity->versions[side].parent;
}

static bool is_plain_list(const Merger *merger, const JsonValue *array) {
    const JsonValue *first = base_json_at(array, 0);
    return !base_json_is(first, JSON_OBJECT) && !base_json_is(first, JSON_STRING) &&
           !gltf_merge_target(merger, first);
}

/// Reports each change that `side` made to an entity that the other deleted, and counts them.
static size_t report_edits(Merger *merger, const MergeItem *entity, MergeSide side,
                           const MergeField *field, const JsonValue *base, const JsonValue *json) {
    base = gltf_merge_shown(base);
    json = gltf_merge_shown(json);
    // A material keeps a map's settings among its components once the map's texture is deleted.
    bool is_remains =
        entity->kind == GLTF_MATERIAL && !base && field && strstr(field->key, "_map.");
    if (is_remains || gltf_merge_same(merger, base, json) ||
        gltf_merge_is_fallout(merger, side, base, json)) {
        return 0;
    }
    const MergeItem *old = gltf_merge_target(merger, base), *new = gltf_merge_target(merger, json);
    if (old && new && old->kind >= GLTF_LIGHT && old->kind <= GLTF_SAMPLER) {
        return report_edits(merger, entity, side, field, old->json, new->json);
    }
    size_t count = 0;
    uint32_t old_count = base_json_count(base), new_count = base_json_count(json);
    if ((old_count || new_count) && (!base || base->type == JSON_OBJECT) &&
        (!json || json->type == JSON_OBJECT)) {
        for (uint32_t i = 0; i < new_count + old_count; i++) {
            const char *key = (i < new_count ? json->items[i] : base->items[i - new_count])->key;
            if (i < new_count || !base_json_get(json, key)) {
                count += report_edits(merger, entity, side, &(MergeField){field, key},
                                      base_json_get(base, key), base_json_get(json, key));
            }
        }
        return count;
    }
    if (old_count && old_count == new_count && !is_plain_list(merger, base)) {
        for (uint32_t i = 0; i < new_count; i++) {
            MergeField place = {field, base_arena_format(&merger->arena, "%u", i)};
            count += report_edits(merger, entity, side, &place, base->items[i], json->items[i]);
        }
        return count;
    }
    gltf_merge_report(merger, entity, field,
                      "%s deleted the entity, and %s changed this from %s to %s; it is kept",
                      side_words[other_side(side)], side_words[side],
                      gltf_merge_describe(merger, base), gltf_merge_describe(merger, json));
    return 1;
}

/// For an entity that only `side` has.
static void merge_presence(Merger *merger, MergeItem *entity, MergeSide side) {
    const MergeVersion *base = &entity->versions[MERGE_BASE], *version = &entity->versions[side];
    bool moved = base->json && base->parent != version->parent;
    if (moved) {
        gltf_merge_report(merger, entity, &parent_field,
                          "%s deleted the entity, and %s moved it under %s; it is kept",
                          side_words[other_side(side)], side_words[side],
                          gltf_merge_label(merger, version->parent));
    }
    if (!base->json || report_edits(merger, entity, side, NULL, base->json, version->json) ||
        moved) {
        take_version(entity, side);
    }
}

/// A node whose model is deleted saves what is left of its mesh among its components. That is no
/// edit, and mustn't hide the model that the other side gave it.
static void drop_mesh_remains(Merger *merger, MergeItem *node, MergeSide side) {
    static const char *const remains[] = {COMPONENTS "/mesh", COMPONENTS "/instancing", NULL};
    const JsonValue *base = node->versions[MERGE_BASE].json;
    const JsonValue *other = node->versions[other_side(side)].json;
    JsonValue *json = node->versions[side].json;
    const JsonValue *model = base_json_get(base, "mesh"), *rival = base_json_get(other, "mesh");
    if (json && gltf_merge_is_fallout(merger, side, model, base_json_get(json, "mesh")) &&
        (!other || (rival && !gltf_merge_same(merger, model, rival)))) {
        gltf_merge_copy_members(merger, json, base, remains);
    }
}

static void merge_entity(Merger *merger, MergeItem *entity) {
    const MergeVersion *base = &entity->versions[MERGE_BASE];
    const MergeVersion *ours = &entity->versions[MERGE_OURS];
    const MergeVersion *theirs = &entity->versions[MERGE_THEIRS];
    drop_mesh_remains(merger, entity, MERGE_OURS);
    drop_mesh_remains(merger, entity, MERGE_THEIRS);
    if (!ours->json || !theirs->json) {
        if (ours->json || theirs->json) {
            merge_presence(merger, entity, ours->json ? MERGE_OURS : MERGE_THEIRS);
        }
        return;
    }
    bool we_moved = !base->json || ours->parent != base->parent;
    entity->parent = we_moved ? ours->parent : theirs->parent;
    if (entity->parent != theirs->parent && (!base->json || theirs->parent != base->parent)) {
        gltf_merge_report(merger, entity, &parent_field, "ours has %s, and theirs has %s",
                          gltf_merge_label(merger, ours->parent),
                          gltf_merge_label(merger, theirs->parent));
        // A transform means something only under the parent that it was made for.
        gltf_merge_copy_members(merger, theirs->json, ours->json, gltf_merge_transform_keys);
    }
    entity->json = gltf_merge_fields(merger, entity);
}

static void keep(Merger *merger, MergeItemArray *pending, const MergeItem *user,
                 const MergeField *field, MergeItem *target) {
    if (!target || target->json) {
        return;
    }
    MergeSide side = target->versions[MERGE_OURS].json ? MERGE_OURS : MERGE_THEIRS;
    if (target->versions[side].json) {
        gltf_merge_report(merger, user, field, "%s has %s, which %s deleted; it is kept",
                          side_words[side], gltf_merge_label(merger, target),
                          side_words[other_side(side)]);
        take_version(target, side);
        base_array_push(pending, target);
    }
}

/// Components name entities by id, in strings.
static void keep_targets(Merger *merger, MergeItemArray *pending, const MergeItem *user,
                         const MergeField *field, const JsonValue *json, bool reads_ids) {
    keep(merger, pending, user, field,
         reads_ids && json->type == JSON_STRING
             ? gltf_merge_find(merger, &merger->entities, gltf_read_id(json))
             : gltf_merge_target(merger, json));
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        const JsonValue *item = json->items[i];
        keep_targets(merger, pending, user, item->key ? &(MergeField){field, item->key} : field,
                     item, reads_ids || base_json_key_is(item, GLTF_COMPONENTS));
    }
}

/// Ours has no cycle and nor has theirs, so one of the nodes has their parent in place of ours.
static MergeItem *break_cycle(Merger *merger, MergeItem *start) {
    MergeItem *node = start;
    while (!node->versions[MERGE_OURS].json || node->parent == node->versions[MERGE_OURS].parent) {
        node = node->parent;
    }
    const MergeVersion *ours = &node->versions[MERGE_OURS];
    gltf_merge_report(
        merger, node, &parent_field, "ours has %s, and theirs has %s, which would make a cycle",
        gltf_merge_label(merger, ours->parent), gltf_merge_label(merger, node->parent));
    node->parent = ours->parent;
    gltf_merge_copy_members(merger, node->json, ours->json, gltf_merge_transform_keys);
    return node;
}

static void break_cycles(Merger *merger, MergeItemArray *moved) {
    uint32_t *walks = base_alloc(MEMORY_FILES, merger->items.count * sizeof *walks);
    for (uint32_t walk = 1; walk <= merger->items.count; walk++) {
        MergeItem *node = merger->items.items[walk - 1];
        for (; node && !walks[node->number]; node = node->parent) {
            walks[node->number] = walk;
        }
        if (node && walks[node->number] == walk) {
            MergeItem *freed = break_cycle(merger, node);
            base_array_push(moved, freed);
        }
    }
    base_free(walks);
}

/// A prefab's entry goes with its last instance, but the other side may have added one.
static void keep_prefab_source(Merger *merger, const MergeItem *node) {
    const char *source = base_json_string(base_json_find(node->json, MERGE_PREFAB "/source"), NULL);
    const char *path =
        source ? base_arena_format(&merger->arena, MERGE_PREFAB "/sources/%s", source) : NULL;
    for (MergeSide side = MERGE_OURS; path && side <= MERGE_THEIRS; side++) {
        const JsonValue *entry = base_json_find(merger->files[side].root, path);
        if (entry && !base_json_find(merger->document->json, path)) {
            gltf_merge_put(merger, merger->document->json, path,
                           base_json_copy(&merger->arena, entry));
        }
    }
}

void gltf_merge_entities(Merger *merger) {
    MergeItemArray pending = {0};
    for (size_t i = 0; i < merger->items.count; i++) {
        MergeItem *item = merger->items.items[i];
        if (item->kind <= GLTF_DOCUMENT && !item->is_stand_in) {
            merge_entity(merger, item);
            if (item->json) {
                base_array_push(&pending, item);
            }
        }
    }
    while (pending.count) {
        for (size_t i = 0; i < pending.count; i++) {
            const MergeItem *entity = pending.items[i];
            keep(merger, &pending, entity, &parent_field, entity->parent);
            keep_targets(merger, &pending, entity, NULL, entity->json, false);
            keep_prefab_source(merger, entity);
        }
        pending.count = 0;
        break_cycles(merger, &pending);
    }
    base_array_free(&pending);
}
