/// Merges the JSON of one entity: objects member by member, and primitives and channels by id.
/// Any other array, such as a translation, is one value. In a conflict, ours stands.
#include "gltf/merge/merger.h"
#include "scene/transform.h"

typedef struct Trio {
    JsonValue *base, *ours, *theirs;
} Trio;

typedef struct Subject {
    Merger *merger;
    const MergeItem *entity;
    size_t conflicts;
} Subject;

const char *const gltf_merge_transform_keys[] = {"matrix", "translation", "rotation", "scale",
                                                 NULL};

static JsonValue *merge_value(Subject *subject, const MergeField *field, Trio trio);

static JsonValue *conflict(Subject *subject, const MergeField *field, Trio trio) {
    Merger *merger = subject->merger;
    subject->conflicts++;
    gltf_merge_report(merger, subject->entity, field, "ours has %s, theirs has %s, and it was %s",
                      gltf_merge_describe(merger, trio.ours),
                      gltf_merge_describe(merger, trio.theirs),
                      gltf_merge_describe(merger, trio.base));
    return trio.ours;
}

static Trio members_of(Trio trio, const char *key, uint32_t position) {
    return (Trio){gltf_merge_member(trio.base, key, position),
                  gltf_merge_member(trio.ours, key, position),
                  gltf_merge_member(trio.theirs, key, position)};
}

static bool both_changed(const Merger *merger, Trio trio, const char *const *paths) {
    bool ours = false, theirs = false;
    for (; *paths; paths++) {
        const JsonValue *base = base_json_find(trio.base, *paths);
        ours |= !gltf_merge_same(merger, base, base_json_find(trio.ours, *paths));
        theirs |= !gltf_merge_same(merger, base, base_json_find(trio.theirs, *paths));
    }
    return ours && theirs;
}

/// Whether an object only groups its members, and so comes and goes with them. Removing any other
/// object, such as a component, conflicts with a change inside it.
static bool is_group(const Subject *subject, const MergeField *field) {
    static const char *const groups[] = {
        "extensions", "extras", "pbrMetallicRoughness", GLTF_COMPONENTS, GLTF_IDENTITY, "document",
        "sources",    "places",
    };
    bool found =
        subject->entity->kind == GLTF_DOCUMENT && field && strcmp(field->key, GLTF_PREFAB) == 0;
    for (size_t i = 0; field && i < ORR_COUNT(groups); i++) {
        found |= strcmp(field->key, groups[i]) == 0;
    }
    for (; field; field = field->above) {
        found |= strcmp(field->key, "overrides") == 0;
    }
    return found;
}

static JsonValue *new_like(Merger *merger, const JsonValue *model) {
    JsonValue *json = base_json_new(&merger->arena, model->type);
    json->key = model->key;
    json->key_length = model->key_length;
    return json;
}

static JsonValue *merge_members(Subject *subject, const MergeField *field, Trio trio) {
    Merger *merger = subject->merger;
    JsonValue *merged =
        new_like(merger, base_json_is(trio.ours, JSON_OBJECT) ? trio.ours : trio.theirs);
    bool is_shown = gltf_merge_shown(trio.ours) && gltf_merge_shown(trio.theirs);
    uint32_t our_count = base_json_count(trio.ours);
    for (uint32_t i = 0; i < our_count + base_json_count(trio.theirs); i++) {
        uint32_t position = i < our_count ? i : i - our_count;
        const char *key = (i < our_count ? trio.ours : trio.theirs)->items[position]->key;
        Trio members = members_of(trio, key, position);
        JsonValue *member = i < our_count || !members.ours
                                ? merge_value(subject, &(MergeField){field, key}, members)
                                : NULL;
        if (member) {
            is_shown |= gltf_merge_shown(member) != NULL;
            base_json_push(&merger->arena, merged, member);
        }
    }
    bool emptied = is_group(subject, field) && !merged->count;
    merged->number = is_shown && !emptied ? 0 : NAN;
    return merged;
}

/// Whether fields that each side set soundly make no sense together.
static bool is_contradictory(const JsonValue *json) {
    static const char *const ranges[][2] = {{"spot/innerConeAngle", "spot/outerConeAngle"},
                                            {"perspective/znear", "perspective/zfar"},
                                            {"orthographic/znear", "orthographic/zfar"}};
    bool found = false;
    for (size_t i = 0; i < ORR_COUNT(ranges); i++) {
        found |= base_json_number(base_json_find(json, ranges[i][0]), NAN) >=
                 base_json_number(base_json_find(json, ranges[i][1]), i ? INFINITY : GLM_PI_4f);
    }
    return found;
}

/// A light, camera or sampler that both sides changed.
static JsonValue *merge_shared(Subject *subject, const MergeField *field, Trio trio) {
    Merger *merger = subject->merger;
    const MergeItem *base = gltf_merge_target(merger, trio.base);
    MergeItem *ours = gltf_merge_target(merger, trio.ours);
    const MergeItem *theirs = gltf_merge_target(merger, trio.theirs);
    Trio values = {base ? base->json : NULL, ours->json, theirs->json};
    size_t conflicts = subject->conflicts;
    JsonValue *json = merge_members(subject, field, values);
    Trio types = members_of(values, "type", 0);
    if (subject->conflicts > conflicts && !gltf_merge_same(merger, types.ours, types.theirs)) {
        return trio.ours;
    }
    if (is_contradictory(json) && !is_contradictory(ours->json)) {
        return conflict(subject, field, trio);
    }
    MergeItem *merged = ours->successor = gltf_merge_add_item(merger, ours->kind);
    merged->json = base_json_copy(&merger->arena, json);
    merged->animated_on = ours->animated_on ? ours->animated_on : theirs->animated_on;
    merged->key = gltf_merge_value_key(merger, merged);
    JsonValue *reference = new_like(merger, trio.ours);
    gltf_merge_refer(reference, merged);
    return reference;
}

/// Attributes of different meshes don't mix.
static void check_geometry(Subject *subject, const MergeField *field, Trio trio) {
    static const char *const paths[] = {"attributes", "indices", "targets",
                                        "extensions/KHR_draco_mesh_compression", NULL};
    Trio positions = members_of(members_of(trio, "attributes", 0), "POSITION", 0);
    if (trio.ours && trio.theirs && both_changed(subject->merger, trio, paths) &&
        !gltf_merge_same(subject->merger, positions.ours, positions.theirs)) {
        conflict(subject, &(MergeField){field, "geometry"}, positions);
        gltf_merge_copy_members(subject->merger, trio.theirs, trio.ours, paths);
    }
}

/// Numbers the parts of all three lists by their ids. `parts` gets each one's versions.
static void list_parts(const Merger *merger, Trio trio, IndexArray lists[MERGE_SIDES],
                       JsonValue *(*parts)[MERGE_SIDES]) {
    const JsonValue *arrays[] = {trio.base, trio.ours, trio.theirs};
    Map numbers = {0};
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        for (uint32_t i = 0; i < base_json_count(arrays[side]); i++) {
            JsonValue *part = arrays[side]->items[i];
            uint64_t id = gltf_merge_digest(merger, base_json_get(part, MERGE_PART_ID)) | 1;
            const uint64_t *known = base_map_find(&numbers, id);
            uint32_t number = (uint32_t)(known ? *known : numbers.count);
            base_map_put(&numbers, id, number);
            base_array_push(&lists[side], number);
            parts[number][side] = part;
        }
    }
    base_map_free(&numbers);
}

static JsonValue *merge_parts(Subject *subject, const MergeField *field, Trio trio) {
    Merger *merger = subject->merger;
    size_t most = base_json_count(trio.base) + trio.ours->count + trio.theirs->count;
    JsonValue *(*parts)[MERGE_SIDES] = base_arena_alloc(&merger->arena, most * sizeof *parts);
    IndexArray lists[MERGE_SIDES] = {0}, members = {0}, clashes = {0};
    list_parts(merger, trio, lists, parts);
    JsonValue *blank = NULL;
    for (uint32_t i = 0; i < most; i++) {
        Trio part = {parts[i][MERGE_BASE], parts[i][MERGE_OURS], parts[i][MERGE_THEIRS]};
        MergeField place = {field, base_arena_format(&merger->arena, "%u", i)};
        check_geometry(subject, &place, part);
        parts[i][MERGE_OURS] = merge_value(subject, &place, part);
        if (parts[i][MERGE_OURS] &&
            !gltf_read_id(base_json_get(parts[i][MERGE_OURS], MERGE_PART_ID))) {
            blank = parts[i][MERGE_OURS];
        } else if (parts[i][MERGE_OURS]) {
            base_array_push(&members, i);
        }
    }
    gltf_merge_order(lists, &members, &clashes);
    JsonValue *merged = new_like(merger, trio.ours);
    BASE_EACH (member, &members) {
        base_json_push(&merger->arena, merged, parts[*member][MERGE_OURS]);
    }
    if (!merged->count && blank) {
        base_json_push(&merger->arena, merged, blank);
    }
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        base_array_free(&lists[side]);
    }
    base_array_free(&members);
    base_array_free(&clashes);
    return merged->count ? merged : conflict(subject, field, trio);
}

/// Vertices name joints by position, so each position is a field.
static JsonValue *merge_joints(Subject *subject, const MergeField *field, Trio trio) {
    Arena *arena = &subject->merger->arena;
    JsonValue *merged = new_like(subject->merger, trio.ours);
    for (uint32_t i = 0; i < trio.ours->count; i++) {
        Trio joint = {trio.base->items[i], trio.ours->items[i], trio.theirs->items[i]};
        MergeField place = {field, base_arena_format(arena, "%u", i)};
        base_json_push(arena, merged, merge_value(subject, &place, joint));
    }
    return merged;
}

bool gltf_merge_is_fallout(const Merger *merger, MergeSide side, const JsonValue *base,
                           const JsonValue *changed) {
    const MergeItem *old = gltf_merge_target(merger, base);
    old = old ? old : gltf_merge_target(merger, base_json_get(base, "index"));
    old = old ? old : gltf_merge_find(merger, &merger->entities, gltf_read_id(base));
    const MergeItem *new = gltf_merge_target(merger, changed);
    return old && old->kind <= GLTF_NODE && !old->is_stand_in && !old->versions[side].json &&
           (!gltf_merge_shown(changed) || changed->type == JSON_NULL || (new &&new->is_stand_in));
}

static bool is_open(const Subject *subject, const JsonValue *json, const MergeField *field) {
    return gltf_merge_shown(json) ? json->type == JSON_OBJECT : is_group(subject, field);
}

static JsonValue *merge_value(Subject *subject, const MergeField *field, Trio trio) {
    Merger *merger = subject->merger;
    uint64_t base = gltf_merge_digest(merger, trio.base);
    uint64_t ours = gltf_merge_digest(merger, trio.ours);
    uint64_t theirs = gltf_merge_digest(merger, trio.theirs);
    if (theirs == ours || theirs == base) {
        return trio.ours;
    }
    bool is_top = field && !field->above;
    bool are_arrays = base_json_is(trio.ours, JSON_ARRAY) && base_json_is(trio.theirs, JSON_ARRAY);
    GltfKind part = gltf_kinds[subject->entity->kind].part;
    MergeItem *our_target = gltf_merge_target(merger, trio.ours);
    MergeItem *their_target = gltf_merge_target(merger, trio.theirs);
    bool are_shared = our_target && their_target && our_target->kind >= GLTF_LIGHT &&
                      our_target->kind <= GLTF_SAMPLER;
    if (is_open(subject, trio.ours, field) && is_open(subject, trio.theirs, field)) {
        return merge_members(subject, field, trio);
    }
    if (is_top && are_arrays && part && strcmp(field->key, gltf_kinds[part].path) == 0) {
        return merge_parts(subject, field, trio);
    }
    if (ours == base || gltf_merge_is_fallout(merger, MERGE_OURS, trio.base, trio.ours)) {
        if (are_shared) {
            our_target->successor = their_target;
        }
        return trio.theirs;
    }
    if (gltf_merge_is_fallout(merger, MERGE_THEIRS, trio.base, trio.theirs)) {
        return trio.ours;
    }
    if (is_top && are_arrays && strcmp(field->key, "joints") == 0 &&
        trio.ours->count == trio.theirs->count && trio.ours->count == base_json_count(trio.base)) {
        return merge_joints(subject, field, trio);
    }
    return are_shared ? merge_shared(subject, field, trio) : conflict(subject, field, trio);
}

static void put_floats(Merger *merger, JsonValue *node, const char *key, const float *floats,
                       const float *absent, size_t count) {
    bool needed = false;
    for (size_t i = 0; i < count; i++) {
        needed |= floats[i] != absent[i];
    }
    base_json_remove(node, key);
    if (needed) {
        base_json_set(&merger->arena, node, key,
                      base_json_new_floats(&merger->arena, floats, count));
    }
}

static void split_matrix(Merger *merger, JsonValue *node) {
    mat4s matrix;
    SceneTransform identity = SCENE_IDENTITY, parts = identity;
    if (base_json_floats(base_json_get(node, "matrix"), (float *)&matrix, 16)) {
        parts = scene_transform_from_matrix(matrix);
    }
    base_json_floats(base_json_get(node, "translation"), parts.translation, 3);
    base_json_floats(base_json_get(node, "rotation"), parts.rotation, 4);
    base_json_floats(base_json_get(node, "scale"), parts.scale, 3);
    base_json_remove(node, "matrix");
    put_floats(merger, node, "translation", parts.translation, identity.translation, 3);
    put_floats(merger, node, "rotation", parts.rotation, identity.rotation, 4);
    put_floats(merger, node, "scale", parts.scale, identity.scale, 3);
}

JsonValue *gltf_merge_fields(Merger *merger, MergeItem *entity) {
    const MergeVersion *versions = entity->versions;
    Trio trio = {versions[MERGE_BASE].json, versions[MERGE_OURS].json, versions[MERGE_THEIRS].json};
    Trio matrices = members_of(trio, "matrix", 0);
    if (entity->kind == GLTF_NODE && (matrices.base || matrices.ours || matrices.theirs) &&
        both_changed(merger, trio, gltf_merge_transform_keys) &&
        !(matrices.ours && gltf_merge_same(merger, matrices.ours, matrices.theirs))) {
        for (size_t side = !trio.base; side < MERGE_SIDES; side++) {
            split_matrix(merger, versions[side].json);
        }
    }
    return merge_value(&(Subject){merger, entity}, NULL, trio);
}
