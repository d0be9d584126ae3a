/// Which object of a side is which of the base. Orrery's saves keep ids. Other tools drop them
/// and shift indices, so their objects are matched by name and by what they hold.
#include "base/hash.h"
#include "base/utf8.h"
#include "gltf/merge/merger.h"

/// What an object of another tool's may have in common with its old self, the best first.
typedef enum Clue {
    BY_PATH_AND_CONTENT,
    BY_PATH,
    BY_NAME,
    BY_CONTENT,
    BY_TURN, ///< Objects with the same path pair off in order.
    BY_POSITION,
} Clue;

typedef struct Traits {
    OrrId id;
    bool spells_id, is_stand_in;
    uint64_t name; ///< Zero if it has none.
    uint64_t path;
} Traits;

typedef struct Matcher {
    Merger *merger;
    GltfKind kind;
    MergeSide side;
    Traits *traits[MERGE_SIDES]; ///< Of the base and of `side`.
} Matcher;

static const JsonValue *array_of(const Matcher *matcher, MergeSide side) {
    return matcher->merger->files[side].arrays[matcher->kind];
}

static uint64_t name_of(const Merger *merger, const JsonValue *json) {
    return gltf_merge_digest(merger, base_json_get(json, "name"));
}

static bool find_paths(const MergeFile *file, Traits *traits, OrrError *error) {
    const IndexArray *parents = &file->parents;
    IndexArray stack = {0};
    for (uint32_t i = 0; i < parents->count; i++) {
        uint32_t node = i;
        for (; node != GLTF_NONE && !traits[node].path; node = parents->items[node]) {
            if (stack.count == parents->count) {
                base_array_free(&stack);
                return orr_fail(
                    error, "nodes[%u]: it is its own ancestor: the children form a cycle", node);
            }
            base_array_push(&stack, node);
        }
        for (uint64_t path = node == GLTF_NONE ? 0 : traits[node].path; stack.count;) {
            Traits *below = &traits[base_array_pop(&stack)];
            below->path = path = (base_hash_mix(path) + below->name) | 1;
        }
    }
    base_array_free(&stack);
    return true;
}

static bool find_traits(Matcher *matcher, MergeSide side) {
    Merger *merger = matcher->merger;
    const JsonValue *array = array_of(matcher, side);
    Traits *traits = matcher->traits[side] =
        base_alloc(MEMORY_FILES, base_json_count(array) * sizeof *traits);
    OrrId next = gltf_first_id(matcher->kind);
    for (uint32_t i = 0; i < base_json_count(array); i++) {
        const JsonValue *json = array->items[i];
        OrrId own = gltf_read_id(base_json_find(json, MERGE_IDENTITY "/id"));
        traits[i] = (Traits){own ? own : next, own, gltf_is_stand_in(json), name_of(merger, json)};
        traits[i].path = matcher->kind == GLTF_NODE ? 0 : traits[i].name | 1;
        next = traits[i].id + 1;
    }
    return matcher->kind != GLTF_NODE || find_paths(&merger->files[side], traits, merger->error);
}

static uint64_t content_of(const Matcher *matcher, const JsonValue *json) {
    static const char *const shifting[] = {"name", "children", "mesh", "skin", "camera", "nodes"};
    uint64_t digest = 0;
    for (uint32_t i = 0; i < json->count; i++) {
        bool counts = true;
        for (size_t j = 0; j < ORR_COUNT(shifting); j++) {
            counts &= !base_json_key_is(json->items[i], shifting[j]);
        }
        digest += counts ? gltf_merge_digest(matcher->merger, json->items[i]) : 0;
    }
    return digest;
}

/// Zero if the object has no such clue, or is spoken for.
static uint64_t clue_of(const Matcher *matcher, MergeSide side, uint32_t index, Clue clue,
                        Map *turns) {
    const Traits *traits = &matcher->traits[side][index];
    const MergeItem *item = matcher->merger->files[side].items[matcher->kind].items[index];
    bool taken =
        side == MERGE_BASE ? item->versions[matcher->side].json != NULL : item || traits->spells_id;
    if (taken || traits->is_stand_in) {
        return 0;
    }
    const JsonValue *json = array_of(matcher, side)->items[index];
    const uint64_t *turn = base_map_find(turns, traits->path);
    uint64_t next_turn = turn ? *turn + 1 : 0;
    switch (clue) {
    case BY_PATH_AND_CONTENT:
        return traits->path + content_of(matcher, json);
    case BY_PATH:
        return traits->path;
    case BY_NAME:
        return traits->name;
    case BY_CONTENT:
        return content_of(matcher, json);
    case BY_TURN:
        base_map_put(turns, traits->path, next_turn);
        return base_hash_mix(traits->path + next_turn);
    case BY_POSITION:
        return traits->id;
    }
    return 0;
}

/// Maps each clue to the index of the one object that has it, or to GLTF_NONE if several do.
static Map gather(const Matcher *matcher, MergeSide side, Clue clue) {
    Map found = {0}, turns = {0};
    for (uint32_t i = 0; i < base_json_count(array_of(matcher, side)); i++) {
        uint64_t key = clue_of(matcher, side, i, clue, &turns);
        if (key) {
            base_map_put(&found, key, base_map_find(&found, key) ? GLTF_NONE : i);
        }
    }
    base_map_free(&turns);
    return found;
}

static void claim(const Matcher *matcher, uint32_t index, MergeItem *item) {
    item->versions[matcher->side].json = array_of(matcher, matcher->side)->items[index];
    matcher->merger->files[matcher->side].items[matcher->kind].items[index] = item;
}

/// Returns how many pairs the clue makes that ids wouldn't. It joins them only if `claims`.
static size_t pair_by(const Matcher *matcher, Clue clue, bool claims) {
    Map old = gather(matcher, MERGE_BASE, clue), new = gather(matcher, matcher->side, clue);
    size_t shifted = 0;
    for (size_t i = 0; i < new.capacity; i++) {
        MapEntry entry = new.entries[i];
        const uint64_t *index = entry.key ? base_map_find(&old, entry.key) : NULL;
        if (index && *index != GLTF_NONE && entry.value != GLTF_NONE) {
            MergeItem *item = matcher->merger->files[MERGE_BASE].items[matcher->kind].items[*index];
            shifted += item->key != matcher->traits[matcher->side][entry.value].id;
            if (claims) {
                claim(matcher, (uint32_t)entry.value, item);
            }
        }
    }
    base_map_free(&old);
    base_map_free(&new);
    return shifted;
}

/// Orrery may have saved what another tool had renumbered, which shows in most names moving.
static bool kept_ids(const Matcher *matcher) {
    const char *text = matcher->merger->files[matcher->side].chunks.json.data;
    text += base_utf8_mark_size(text);
    bool is_ours = (strncmp(text, "{\n", 2) == 0 || strncmp(text, "{\r\n", 3) == 0) &&
                   strstr(text, "\"generator\":\"Orrery ");
    size_t most = BASE_MAX(base_json_count(array_of(matcher, MERGE_BASE)) / 2, 2);
    return is_ours && pair_by(matcher, BY_NAME, false) <= most;
}

static bool is_free(const Matcher *matcher, const MergeItem *item) {
    return item && item->kind == matcher->kind && !item->versions[matcher->side].json;
}

/// Both sides have the same new entity after a cherry-pick. But an id that only follows from an
/// index is also what two different additions by other tools would get.
static bool is_shared_addition(const Matcher *matcher, const MergeItem *item,
                               const Traits *traits) {
    if (!is_free(matcher, item) || item->versions[MERGE_BASE].json) {
        return false;
    }
    bool is_derived = traits->id >> 32 == gltf_first_id(matcher->kind) >> 32;
    bool has_base = matcher->merger->files[MERGE_BASE].contents.size;
    return !is_derived || (!has_base && matcher->kind != GLTF_NODE && !traits->name) ||
           (traits->name == name_of(matcher->merger, item->versions[MERGE_OURS].json) &&
            (traits->name || !has_base));
}

static void add_new(const Matcher *matcher, uint32_t index) {
    Merger *merger = matcher->merger;
    const Traits *traits = &matcher->traits[matcher->side][index];
    MergeItem *item = gltf_merge_find(merger, &merger->entities, traits->id);
    if (traits->is_stand_in) {
        item = gltf_merge_add_item(merger, matcher->kind);
        item->is_stand_in = true;
        item->side = matcher->side;
        item->json = array_of(matcher, matcher->side)->items[index];
    } else if (!is_shared_addition(matcher, item, traits)) {
        item = gltf_merge_add_item(merger, matcher->kind);
        item->key = traits->id;
        while (item->key <= SCENE_LAST_RESERVED_ID || base_map_find(&merger->entities, item->key)) {
            item->key = base_hash_mix(item->key + traits->path + 1) >> 1;
        }
        base_map_put(&merger->entities, item->key, item->number);
    }
    claim(matcher, index, item);
}

static void match_kind(const Matcher *matcher) {
    Merger *merger = matcher->merger;
    MergeItemArray *items = &merger->files[matcher->side].items[matcher->kind];
    base_array_resize(items, base_json_count(array_of(matcher, matcher->side)));
    bool by_id = matcher->side == MERGE_BASE || kept_ids(matcher);
    for (uint32_t i = 0; i < items->count; i++) {
        const Traits *traits = &matcher->traits[matcher->side][i];
        MergeItem *item = gltf_merge_find(merger, &merger->entities, traits->id);
        if ((by_id || traits->spells_id) && !traits->is_stand_in && is_free(matcher, item) &&
            item->versions[MERGE_BASE].json) {
            claim(matcher, i, item);
        }
    }
    for (Clue clue = 0; !by_id && clue <= BY_POSITION; clue++) {
        pair_by(matcher, clue, true);
    }
    for (uint32_t i = 0; i < items->count; i++) {
        if (!items->items[i]) {
            add_new(matcher, i);
        }
    }
}

/// Spells out the id of each primitive or channel. Where another tool has renumbered the owner,
/// they are the base's by position.
static void name_parts(const Matcher *matcher) {
    Merger *merger = matcher->merger;
    GltfKind kind = gltf_kinds[matcher->kind].part;
    const MergeItemArray *owners = &merger->files[matcher->side].items[matcher->kind];
    OrrId next = gltf_first_id(kind);
    for (uint32_t i = 0; i < owners->count; i++) {
        const MergeItem *owner = owners->items[i];
        const JsonValue *parts =
            base_json_get(owner->versions[matcher->side].json, gltf_kinds[kind].path);
        const JsonValue *old =
            base_json_get(owner->versions[MERGE_BASE].json, gltf_kinds[kind].path);
        bool renumbered = !matcher->traits[matcher->side][i].spells_id &&
                          owner->key != matcher->traits[matcher->side][i].id;
        for (uint32_t j = 0; !owner->is_stand_in && j < base_json_count(parts); j++) {
            OrrId own = gltf_read_id(base_json_find(parts->items[j], MERGE_IDENTITY "/id"));
            OrrId id = own ? own : next;
            next = id + 1;
            if (renumbered && !own) {
                id = gltf_read_id(base_json_get(base_json_at(old, j), MERGE_PART_ID));
                id = id ? id : base_hash_mix(owner->key + j + 1) >> 1;
            }
            id = gltf_is_stand_in(parts->items[j]) ? 0 : id;
            base_json_set(&merger->arena, parts->items[j], MERGE_PART_ID,
                          base_json_new_string(&merger->arena, gltf_id_text(id).text));
        }
    }
}

bool gltf_merge_match(Merger *merger, MergeSide side) {
    merger->document->versions[side].json = merger->files[side].root;
    bool sound = true;
    for (GltfKind kind = 0; sound && kind <= GLTF_NODE; kind++) {
        Matcher matcher = {merger, kind, side};
        sound = find_traits(&matcher, side) &&
                (side == MERGE_BASE || find_traits(&matcher, MERGE_BASE));
        if (sound) {
            match_kind(&matcher);
        }
        if (sound && gltf_kinds[kind].part) {
            name_parts(&matcher);
        }
        for (size_t i = 0; i < MERGE_SIDES; i++) {
            base_free(matcher.traits[i]);
        }
    }
    return sound;
}
