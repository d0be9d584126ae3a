/// Nodes are most of a large file, so no tree of them is kept. Every thread reads windows of them
/// into columns, and the entities are made from those in bulk, in the file's order.
#include "base/name.h"
#include "base/pipeline.h"
#include "gltf/load.h"
#include "gltf/plain_node.h"
#include "world/bulk.h"

/// Neighbours that are plain and have the same components, or that all need a tree.
typedef struct Run {
    uint32_t first, count; ///< Within the window.
    bool is_plain, has_mesh, has_extras, has_unknown;
    JsonValue *trees; ///< NULL if they don't parse.
    OrrValue columns[6];
} Run;

typedef struct Window {
    uint32_t first, count;
    BASE_ARRAY(Run) runs;
    GltfFamilies families; ///< Of the plain nodes.
    GltfUses uses;         ///< By run.
    GltfPlainNode scanned;
    Arena trees;
    OrrError error; ///< Of the first run that doesn't parse.

    // By node, and set only for the plain ones.
    Arena columns;
    NameText *texts;
    OrrName *names;
    SceneOrigin *origins;
    SceneTransform *transforms;
    SceneMesh *meshes;
    SceneExtras *extras;
    GltfUnknown *unknowns;
    OrrId *ids;
} Window;

typedef struct NodeLoader {
    GltfLoader *loader;
    size_t window_size;
    GltfHierarchy hierarchy;
    BASE_ARRAY(WorldBatch) batches; ///< Waiting to be made.
} NodeLoader;

// Reading a window. This changes nothing outside it.

static void make_columns(Window *window, size_t count) {
    Arena *arena = &window->columns;
    window->texts = BASE_ARENA_NEW(arena, NameText, count);
    window->names = BASE_ARENA_NEW(arena, OrrName, count);
    window->origins = BASE_ARENA_NEW(arena, SceneOrigin, count);
    window->transforms = BASE_ARENA_NEW(arena, SceneTransform, count);
    window->meshes = BASE_ARENA_NEW(arena, SceneMesh, count);
    window->extras = BASE_ARENA_NEW(arena, SceneExtras, count);
    window->unknowns = BASE_ARENA_NEW(arena, GltfUnknown, count);
    window->ids = BASE_ARENA_NEW(arena, OrrId, count);
}

static void empty_window(Window *window) {
    BASE_EACH (run, &window->runs) {
        for (uint32_t at = run->first; at < run->first + run->count; at++) {
            if (run->has_extras) {
                orr_blob_release(window->extras[at].json);
            }
            if (run->has_unknown) {
                orr_blob_release(window->unknowns[at].json);
            }
        }
    }
    window->uses.count = 0;
    window->runs.count = window->families.list.count = window->families.children.count = 0;
    base_arena_reset(&window->trees);
}

static void free_window(void *slot) {
    Window *window = slot;
    empty_window(window);
    base_array_free(&window->runs);
    base_array_free(&window->uses);
    gltf_families_free(&window->families);
    gltf_plain_node_free(&window->scanned);
    base_arena_free(&window->trees);
    base_arena_free(&window->columns);
}

static bool has_sound_indices(const GltfFile *file, const GltfPlainNode *node) {
    const EntityArray *models = &file->entities[GLTF_MESH];
    bool sound = node->mesh == GLTF_NONE ||
                 (node->mesh < models->count && models->items[node->mesh].index != 0);
    BASE_EACH (child, &node->children) {
        sound &= *child < file->nodes.count;
    }
    return sound;
}

/// Neighbours often say the same, and then share a blob.
static OrrBlob *make_blob(const Buffer *text, OrrBlob *previous) {
    bool is_same = orr_blob_size(previous) == text->size &&
                   memcmp(orr_blob_data(previous), text->data, text->size) == 0;
    return is_same ? orr_blob_retain(previous) : orr_blob_create(text->data, text->size);
}

static void keep_plain_node(const GltfFile *file, Window *window, const Run *run, uint32_t at) {
    const GltfPlainNode *node = &window->scanned;
    GltfBytes name = gltf_plain_node_name(node);
    window->texts[at] = base_name_text(name.data, name.size);
    window->origins[at].index = window->first + at;
    window->transforms[at] = node->transform;
    window->ids[at] = node->id;
    if (node->mesh != GLTF_NONE) {
        window->meshes[at].model = file->entities[GLTF_MESH].items[node->mesh];
    }
    if (run->has_extras) {
        OrrBlob *previous = at > run->first ? window->extras[at - 1].json : NULL;
        window->extras[at].json = make_blob(&node->extras, previous);
    }
    if (run->has_unknown) {
        OrrBlob *previous = at > run->first ? window->unknowns[at - 1].json : NULL;
        window->unknowns[at].json = make_blob(&node->unknown, previous);
    }
    if (node->extensions.count) {
        gltf_uses_add(&window->uses, node, window->runs.count - 1);
    }
    if (node->children.count) {
        gltf_families_add(&window->families, window->first + at, &node->children);
    }
}

static void read_node(const GltfFile *file, Window *window, uint32_t at) {
    GltfPlainNode *node = &window->scanned;
    bool is_plain = gltf_plain_node_scan(node, gltf_node_text(file, window->first + at)) &&
                    has_sound_indices(file, node);
    bool has_mesh = is_plain && node->mesh != GLTF_NONE;
    bool has_extras = is_plain && node->extras.size, has_unknown = is_plain && node->unknown.size;
    Run *run = at ? &base_array_last(&window->runs) : NULL;
    if (!run || run->is_plain != is_plain || run->has_mesh != has_mesh ||
        run->has_extras != has_extras || run->has_unknown != has_unknown) {
        base_array_push(&window->runs, (Run){at, 0, is_plain, has_mesh, has_extras, has_unknown});
        run = &base_array_last(&window->runs);
    }
    run->count++;
    if (is_plain) {
        keep_plain_node(file, window, run, at);
    }
}

static void read_window(void *user, size_t index, void *slot) {
    const NodeLoader *nodes = user;
    const GltfFile *file = nodes->loader->file;
    Window *window = slot;
    empty_window(window);
    window->first = (uint32_t)(index * nodes->window_size);
    window->count = (uint32_t)BASE_MIN(nodes->window_size, file->nodes.count - window->first);
    if (!window->ids) {
        make_columns(window, window->count); // Only the last is smaller.
    }
    for (uint32_t at = 0; at < window->count; at++) {
        read_node(file, window, at);
    }
    BASE_EACH (run, &window->runs) {
        if (!run->is_plain) {
            run->trees =
                base_json_parse_items(&window->trees, &file->nodes, window->first + run->first,
                                      run->count, &window->error);
            if (!run->trees) {
                break;
            }
        }
    }
}

// Making its entities.

static void make_batches(NodeLoader *nodes) {
    world_create_batches(nodes->loader->world, nodes->batches.items, nodes->batches.count);
    nodes->batches.count = 0;
}

static void queue_batch(NodeLoader *nodes, Window *window, Run *run) {
    GltfLoader *loader = nodes->loader;
    uint32_t at = run->first, count = 0;
    base_name_intern(window->texts + at, run->count, window->names + at);
    for (OrrId *id = window->ids + at; id < window->ids + at + run->count; id++) {
        *id = gltf_load_id(loader, GLTF_NODE, *id);
    }
    run->columns[count++] = (OrrValue){SCENE_NAME, window->names + at};
    run->columns[count++] = (OrrValue){SCENE_ORIGIN, window->origins + at};
    run->columns[count++] = (OrrValue){SCENE_TRANSFORM, window->transforms + at};
    if (run->has_mesh) {
        run->columns[count++] = (OrrValue){SCENE_MESH, window->meshes + at};
    }
    if (run->has_extras) {
        run->columns[count++] = (OrrValue){SCENE_EXTRAS, window->extras + at};
    }
    if (run->has_unknown) {
        run->columns[count++] = (OrrValue){loader->reader.unknown, window->unknowns + at};
    }
    OrrEntity *entities = loader->file->entities[GLTF_NODE].items + window->first + at;
    base_array_push(&nodes->batches,
                    (WorldBatch){run->columns, count, window->ids + at, run->count, entities});
}

static void load_tree(NodeLoader *nodes, JsonValue *json, uint32_t index) {
    GltfLoader *loader = nodes->loader;
    GltfFile *file = loader->file;
    GltfReader *reader = &loader->reader;
    reader->place = (GltfPlace){GLTF_NODE, index};
    GltfValues values;
    OrrEntity entity = gltf_load_object(loader, GLTF_NODE, json, ORR_NO_ENTITY, &values);
    file->entities[GLTF_NODE].items[index] = entity;
    gltf_hierarchy_read(&nodes->hierarchy, reader, json);
    gltf_names_add_extensions(&file->extensions_met, json);
    gltf_load_references(file, GLTF_NODE, json);
    if (!entity.index) {
        return;
    }
    gltf_shared_note(file, GLTF_NODE, json, entity);
    const SceneMesh *mesh = gltf_values_find(&values, SCENE_MESH);
    if (mesh && (mesh->skin.index || mesh->weights)) {
        base_array_push(&loader->suspects, (GltfOverlay){entity, reader->place});
    }
}

static void load_window(NodeLoader *nodes, Window *window) {
    GltfReader *reader = &nodes->loader->reader;
    const GltfFamilies *families = &window->families;
    size_t family = 0;
    for (size_t i = 0; i < window->runs.count && !reader->failed; i++) {
        Run *run = &window->runs.items[i];
        uint32_t first = window->first + run->first;
        if (run->is_plain) {
            queue_batch(nodes, window, run);
            gltf_uses_report(&window->uses, i, &reader->file->extensions_met);
        } else if (run->trees) {
            make_batches(nodes);
        } else {
            reader->place = (GltfPlace){GLTF_DOCUMENT};
            gltf_fail(reader, "%s", window->error.message);
        }
        for (uint32_t j = 0; j < base_json_count(run->trees) && !reader->failed; j++) {
            load_tree(nodes, run->trees->items[j], first + j);
        }
        for (; family < families->list.count &&
               families->list.items[family].parent < first + run->count;
             family++) {
            gltf_hierarchy_add(&nodes->hierarchy, reader, families, family);
        }
    }
}

static bool load_windows(void *user, void *slots, size_t count) {
    NodeLoader *nodes = user;
    for (size_t i = 0; i < count; i++) {
        load_window(nodes, (Window *)slots + i);
    }
    make_batches(nodes);
    return !nodes->loader->reader.failed;
}

void gltf_load_nodes(GltfLoader *loader) {
    size_t count = loader->file->nodes.count;
    if (loader->reader.failed) {
        return;
    }
    NodeLoader nodes = {loader, gltf_nodes_a_window(loader->file), gltf_hierarchy_make(count)};
    world_reserve_tree(loader->world, count);
    base_name_reserve(count);
    size_t windows = (count + nodes.window_size - 1) / nodes.window_size;
    base_pipeline_run(
        world_jobs(loader->world),
        &(Pipeline){windows, sizeof(Window), &nodes, read_window, load_windows, free_window});
    if (!loader->reader.failed) {
        gltf_hierarchy_attach(&nodes.hierarchy, loader);
    }
    gltf_hierarchy_free(&nodes.hierarchy);
    base_array_free(&nodes.batches);
}
