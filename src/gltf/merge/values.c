/// Lights, cameras, samplers, accessors, views and buffers have no ids, so equal ones are the
/// same. Bytes inside the document are compared. Files can't be: git hasn't checked theirs out.
#include "base/hash.h"
#include "gltf/merge/merger.h"
#include "gltf/uri.h"

/// The part of a view that says where its bytes are stored.
static const JsonValue *span_of(const MergeItem *view) {
    const JsonValue *compression = gltf_view_compression(view->json);
    return compression ? compression : view->json;
}

static MergeItem *buffer_of(const Merger *merger, const JsonValue *span) {
    return gltf_merge_target(merger, base_json_get(span, "buffer"));
}

static bool key_buffer(Merger *merger, MergeItem *buffer, uint32_t index) {
    const char *uri = gltf_merge_uri(buffer);
    if (uri && gltf_uri_is_data(uri)) {
        Buffer contents = {0};
        bool exact;
        bool read = gltf_uri_read(NULL, uri, &contents, &exact, merger->error);
        base_array_push(&merger->storage, contents);
        if (!read) {
            return base_error_prefix(merger->error, "buffers[%u]", index);
        }
        buffer->bytes = (GltfBytes){base_buffer_text(&contents), contents.size};
    } else if (!uri && index == 0 && !gltf_view_compression(buffer->json)) {
        buffer->bytes = merger->files[buffer->side].chunks.binary;
    }
    buffer->bytes.size = BASE_MIN(buffer->bytes.size, gltf_merge_size(buffer->json, "byteLength"));
    buffer->key = buffer->bytes.data ? base_hash(buffer->bytes.data, buffer->bytes.size, 0)
                                     : gltf_merge_digest(merger, buffer->json);
    return true;
}

/// A digest of all that a view says but where its bytes are.
static uint64_t shape_of(const Merger *merger, const JsonValue *json) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < json->count; i++) {
        const JsonValue *member = json->items[i];
        if (!base_json_key_is(member, "buffer") && !base_json_key_is(member, "byteOffset")) {
            digest += base_hash(member->key, member->key_length,
                                member->type == JSON_OBJECT ? shape_of(merger, member)
                                                            : gltf_merge_digest(merger, member));
        }
    }
    return digest;
}

static bool key_view(Merger *merger, MergeItem *view, uint32_t index) {
    const JsonValue *spans[] = {view->json, span_of(view)};
    for (size_t i = 0; i < ORR_COUNT(spans); i++) {
        const MergeItem *buffer = buffer_of(merger, spans[i]);
        if (!buffer) {
            return orr_fail(merger->error, "bufferViews[%u] names no buffer", index);
        }
        size_t offset = gltf_merge_size(spans[i], "byteOffset"),
               size = gltf_merge_size(spans[i], "byteLength");
        size_t room =
            buffer->bytes.data ? buffer->bytes.size : gltf_merge_size(buffer->json, "byteLength");
        if (offset > room || size > room - offset) {
            return orr_fail(merger->error, "bufferViews[%u] ends past its buffer", index);
        }
        uint64_t shape = shape_of(merger, view->json);
        view->key = buffer->bytes.data ? base_hash(buffer->bytes.data + offset, size, shape)
                                       : base_hash(&offset, sizeof offset, shape + buffer->key);
    }
    return true;
}

/// A buffer file that loses or gains a model is packed again under a new name. What stays in it
/// is known by its shape, and by being in the same use as before.
static bool is_repacked(const Merger *merger, const MergeItem *old, const MergeItem *new) {
    const MergeItem *from = buffer_of(merger, span_of(old)), *to = buffer_of(merger, span_of(new));
    if (from->bytes.data || to->bytes.data || !gltf_merge_uri(from) || !gltf_merge_uri(to)) {
        return false;
    }
    return !base_map_find(&merger->files[new->side].values, from->key) &&
           !base_map_find(&merger->files[MERGE_BASE].values, to->key) &&
           (gltf_merge_size(to->json, "byteLength") != gltf_merge_size(from->json, "byteLength") ||
            strcmp(gltf_merge_uri(from), gltf_merge_uri(to)) == 0) &&
           shape_of(merger, old->json) == shape_of(merger, new->json);
}

static const JsonValue *find_part(const Merger *merger, const JsonValue *parts,
                                  const JsonValue *id) {
    for (uint32_t i = 0; i < base_json_count(parts); i++) {
        if (gltf_merge_same(merger, base_json_get(parts->items[i], MERGE_PART_ID), id)) {
            return parts->items[i];
        }
    }
    return NULL;
}

/// Walks two versions of an entity together, and gives repacked views their old keys.
static void trace_views(const Merger *merger, const JsonValue *base, const JsonValue *json) {
    MergeItem *old = gltf_merge_target(merger, base), *new = gltf_merge_target(merger, json);
    if (old && new && old->kind == GLTF_ACCESSOR) {
        trace_views(merger, old->json, new->json);
    } else if (old && new && old->kind == GLTF_VIEW && is_repacked(merger, old, new)) {
        new->key = old->key;
    }
    for (uint32_t i = 0; base && i < base_json_count(json); i++) {
        const JsonValue *item = json->items[i];
        const JsonValue *id = base_json_get(item, MERGE_PART_ID);
        trace_views(merger,
                    json->type == JSON_OBJECT ? gltf_merge_member(base, item->key, i)
                    : id                      ? find_part(merger, base, id)
                                              : base_json_at(base, i),
                    item);
    }
}

static void trace_entities(const Merger *merger, MergeSide side) {
    bool lost_buffer = false;
    BASE_EACH (buffer, &merger->files[MERGE_BASE].items[GLTF_BUFFER]) {
        lost_buffer |= !base_map_find(&merger->files[side].values, (*buffer)->key);
    }
    for (size_t i = 0; lost_buffer && i < merger->items.count; i++) {
        const MergeVersion *versions = merger->items.items[i]->versions;
        trace_views(merger, versions[MERGE_BASE].json, versions[side].json);
    }
}

/// Values of every kind share one map.
static uint64_t with_kind(uint64_t key, GltfKind kind) {
    return (key & ~0xffull) | kind;
}

uint64_t gltf_merge_value_key(const Merger *merger, const MergeItem *value) {
    uint64_t node = value->animated_on ? base_hash_mix(value->animated_on->key) : 0;
    return with_kind(gltf_merge_digest(merger, value->json) + node, value->kind);
}

static void list_values(MergeFile *file, GltfKind kind) {
    BASE_EACH (value, &file->items[kind]) {
        (*value)->key = with_kind((*value)->key, kind);
        if (!base_map_find(&file->values, (*value)->key)) {
            base_map_put(&file->values, (*value)->key, (*value)->number);
        }
    }
}

bool gltf_merge_key_values(Merger *merger, MergeSide side) {
    MergeFile *file = &merger->files[side];
    for (GltfKind kind = GLTF_BUFFER; kind >= GLTF_LIGHT; kind--) {
        for (uint32_t i = 0; i < file->items[kind].count; i++) {
            MergeItem *value = file->items[kind].items[i];
            if (kind < GLTF_VIEW) {
                value->key = gltf_merge_value_key(merger, value);
            } else if (!(kind == GLTF_VIEW ? key_view : key_buffer)(merger, value, i)) {
                return false;
            }
        }
        if (kind == GLTF_VIEW && side != MERGE_BASE) {
            trace_entities(merger, side);
        }
        list_values(file, kind);
    }
    return true;
}

MergeItem *gltf_merge_canonical(Merger *merger, MergeItem *item) {
    if (item->kind < GLTF_LIGHT || item->side == MERGE_OURS) {
        return item;
    }
    MergeItem *equal = gltf_merge_find(merger, &merger->files[MERGE_OURS].values, item->key);
    equal = equal ? equal : gltf_merge_find(merger, &merger->placed, item->key);
    if (!equal) {
        base_map_put(&merger->placed, item->key, item->number);
    }
    return equal ? equal : item;
}

bool gltf_merge_is_dropped(const Merger *merger, const MergeItem *value) {
    return base_map_find(&merger->files[MERGE_BASE].values, value->key) &&
           !(base_map_find(&merger->files[MERGE_OURS].values, value->key) &&
             base_map_find(&merger->files[MERGE_THEIRS].values, value->key));
}
