/// Drops what only deleted things used. What nothing used in the source stays, as it was.
#include "gltf/save.h"

typedef struct Pruner {
    GltfKind kind;
    IndexArray indices; ///< First whether each object is used, and then its new index.
} Pruner;

static void mark(void *user, GltfKind target, JsonValue *index) {
    Pruner *pruner = user;
    if (target == pruner->kind && gltf_index(index) < pruner->indices.count) {
        pruner->indices.items[gltf_index(index)] = true;
    }
}

static void renumber(void *user, GltfKind target, JsonValue *index) {
    const Pruner *pruner = user;
    if (target == pruner->kind && gltf_index(index) < pruner->indices.count) {
        index->number = pruner->indices.items[gltf_index(index)];
        index->text = NULL;
    }
}

static void visit_all(const GltfWriter *writer, GltfVisitor *visit, Pruner *pruner) {
    for (GltfKind kind = 0; kind <= GLTF_ACCESSOR; kind++) {
        const JsonValue *array = kind == GLTF_NODE ? writer->held : writer->reader.arrays[kind];
        for (uint32_t i = 0; pruner->indices.count && i < base_json_count(array); i++) {
            gltf_visit_references_to(array->items[i], kind, pruner->kind, visit, pruner);
        }
    }
}

static void note_shrunk(GltfWriter *writer, const JsonValue *span) {
    if (span) {
        base_map_put(&writer->shrunk, gltf_index(base_json_get(span, "buffer")) + 1ull, true);
    }
}

static void prune(GltfWriter *writer, GltfKind kind) {
    JsonValue *array = writer->reader.arrays[kind];
    uint32_t count = base_json_count(array);
    Pruner pruner = {.kind = kind};
    base_array_resize(&pruner.indices, count);
    visit_all(writer, mark, &pruner);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        JsonValue *object = array->items[i];
        if (pruner.indices.items[i] ||
            !base_map_find(&writer->file->referenced, gltf_object_key(kind, i))) {
            pruner.indices.items[i] = kept;
            array->items[kept++] = object;
        } else if (kind == GLTF_VIEW) {
            note_shrunk(writer, object);
            note_shrunk(writer, gltf_view_compression(object));
        }
    }
    if (kept < count) {
        array->count = kept;
        visit_all(writer, renumber, &pruner);
    }
    if (count && !kept) {
        base_json_remove(writer->root, gltf_kinds[kind].path);
        writer->reader.arrays[kind] = NULL;
    }
    base_array_free(&pruner.indices);
}

void gltf_save_prune(GltfWriter *writer) {
    GltfKind first = writer->pointed.count ? GLTF_SAMPLER : GLTF_LIGHT; // Pointers hold indices.
    for (GltfKind kind = first; kind <= GLTF_VIEW && !writer->file->keeps_indices; kind++) {
        prune(writer, kind);
    }
}
