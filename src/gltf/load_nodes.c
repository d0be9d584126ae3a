/// Nodes are most of a large file, so they are parsed a window at a time and no tree is kept.
/// Other threads parse the windows ahead while this one makes entities.
#include "base/jobs.h"
#include "base/name.h"
#include "gltf/load.h"

#include <string.h>

enum {
    WINDOW_BYTES = 24 << 10,        ///< Small enough for its tree to stay in the cache.
    SHARED_WINDOW_BYTES = 96 << 10, ///< Large enough to be worth waking a thread for.
    WINDOWS_AHEAD = 4,
};

typedef struct Window {
    const JsonLongArray *nodes;
    size_t first, count;
    Arena arena;
    JsonValue *items; ///< NULL on failure.
    uint32_t *name_hashes;
    OrrError error;
    Job job;
} Window;

/// The hierarchy as indices, to be checked before any of it goes into the world.
typedef struct Links {
    IndexArray parents;
    IndexArray children; ///< Those of the first node, then of the next.
    IndexArray starts;   ///< Where each node's begin, and where the last one's end.
} Links;

static void parse_window(void *user) {
    Window *window = user;
    base_arena_reset(&window->arena);
    window->items = base_json_parse_items(&window->arena, window->nodes, window->first,
                                          window->count, &window->error);
    window->name_hashes = BASE_ARENA_NEW(&window->arena, uint32_t, window->count);
    for (size_t i = 0; i < base_json_count(window->items); i++) {
        const JsonValue *name = base_json_get(window->items->items[i], "name");
        if (base_json_is(name, JSON_STRING)) {
            window->name_hashes[i] = base_name_hash(name->text, name->count);
        }
    }
}

/// Starts on the nodes from `first`, and returns where the next window begins.
static size_t start_window(Window *window, OrrJobs *jobs, size_t first) {
    const JsonLongArray *nodes = window->nodes;
    size_t bytes = base_jobs_thread_count(jobs) > 1 ? SHARED_WINDOW_BYTES : WINDOW_BYTES;
    size_t end = first;
    while (end < nodes->count && nodes->cuts.items[end] - nodes->cuts.items[first] < bytes) {
        end++;
    }
    window->first = first;
    window->count = end - first;
    window->job = window->count ? base_job_submit(jobs, parse_window, window, NULL, 0) : (Job){0};
    return end;
}

static void link_children(GltfReader *reader, const JsonValue *json, Links *links) {
    const JsonValue *children = gltf_read_member(reader, json, "children", JSON_ARRAY);
    for (uint32_t i = 0; i < base_json_count(children); i++) {
        uint32_t child = gltf_read_index(reader, children->items[i], GLTF_NODE);
        if (child == GLTF_NONE) {
            return;
        }
        if (links->parents.items[child] != GLTF_NONE) {
            gltf_fail(reader, "its child nodes[%u] is already a child of nodes[%u]", child,
                      links->parents.items[child]);
            return;
        }
        links->parents.items[child] = reader->place.index;
        base_array_push(&links->children, child);
    }
}

static void load_node(GltfLoader *loader, JsonValue *json, uint32_t index, Links *links) {
    GltfFile *file = loader->file;
    loader->reader.place = (GltfPlace){GLTF_NODE, index};
    GltfValues values;
    OrrEntity entity = gltf_load_object(loader, GLTF_NODE, json, ORR_NO_ENTITY, &values);
    file->entities[GLTF_NODE].items[index] = entity;
    size_t start = links->children.count;
    link_children(&loader->reader, json, links);
    links->starts.items[index + 1] = (uint32_t)links->children.count;

    const SceneMesh *mesh = entity.index ? gltf_values_find(&values, SCENE_MESH) : NULL;
    bool deformed = mesh && (mesh->skin.index || mesh->weights);
    if (entity.index && values.count == (mesh ? 3 : 2) && !deformed &&
        !base_json_get(json, "extensions")) {
        size_t count = links->children.count - start;
        file->fingerprints.items[index] = gltf_node_fingerprint(
            &values.name, &values.transform, gltf_index(base_json_get(json, "mesh")),
            count ? links->children.items + start : NULL, count);
        return;
    }
    gltf_names_add_extensions(&file->extensions_met, json);
    gltf_load_references(file, GLTF_NODE, json);
    if (entity.index) {
        gltf_shared_note(file, GLTF_NODE, json, entity);
    }
    if (deformed) {
        base_array_push(&loader->suspects, (GltfOverlay){entity, loader->reader.place});
    }
}

static void load_windows(GltfLoader *loader, Links *links) {
    OrrJobs *jobs = world_jobs(loader->world);
    size_t ahead = base_jobs_thread_count(jobs) > 1 ? WINDOWS_AHEAD : 1;
    Window windows[WINDOWS_AHEAD];
    size_t next = 0;
    for (size_t i = 0; i < ahead; i++) {
        windows[i] = (Window){.nodes = &loader->file->nodes};
        next = start_window(&windows[i], jobs, next);
    }
    for (size_t turn = 0; windows[turn].count && !loader->reader.failed;
         turn = (turn + 1) % ahead) {
        Window *window = &windows[turn];
        base_job_wait(jobs, window->job);
        if (!window->items) {
            loader->reader.place = (GltfPlace){GLTF_DOCUMENT};
            gltf_fail(&loader->reader, "%s", window->error.message);
        }
        base_name_prefetch(window->name_hashes, base_json_count(window->items));
        for (size_t i = 0; i < window->count && !loader->reader.failed; i++) {
            load_node(loader, window->items->items[i], (uint32_t)(window->first + i), links);
        }
        next = start_window(window, jobs, next);
    }
    for (size_t i = 0; i < ahead; i++) {
        base_job_wait(jobs, windows[i].job);
        base_arena_free(&windows[i].arena);
    }
}

/// Fills `order` with the nodes, each after its parent. Fails if that leaves any out.
static bool sort_downwards(GltfReader *reader, const Links *links, IndexArray *order) {
    size_t count = links->parents.count;
    base_array_reserve(order, count);
    for (uint32_t i = 0; i < count; i++) {
        if (links->parents.items[i] == GLTF_NONE) {
            base_array_push(order, i);
        }
    }
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t *range = &links->starts.items[order->items[i]];
        for (uint32_t j = range[0]; j < range[1]; j++) {
            base_array_push(order, links->children.items[j]);
        }
    }
    if (order->count == count) {
        return true;
    }
    bool *reached = base_alloc(MEMORY_FILES, count);
    BASE_EACH (node, order) {
        reached[*node] = true;
    }
    uint32_t node = (uint32_t)((bool *)memchr(reached, false, count) - reached);
    for (; !reached[node]; node = links->parents.items[node]) {
        reached[node] = true;
    }
    base_free(reached);
    reader->place = (GltfPlace){GLTF_NODE, node};
    return gltf_fail(reader, "it is its own ancestor: the children form a cycle");
}

/// Works upwards, so that each parent is still a root and the world's check for cycles is free.
static void attach_children(GltfLoader *loader, const Links *links, const IndexArray *order) {
    const OrrEntity *nodes = loader->file->entities[GLTF_NODE].items;
    for (size_t i = order->count; i-- > 0;) {
        const uint32_t *range = &links->starts.items[order->items[i]];
        for (uint32_t j = range[0]; j < range[1]; j++) {
            orr_entity_move(loader->world, nodes[links->children.items[j]], nodes[order->items[i]],
                            ORR_NO_ENTITY);
        }
    }
}

static void attach_roots(GltfLoader *loader, uint32_t index) {
    GltfReader *reader = &loader->reader;
    const JsonValue *json = base_json_at(reader->arrays[GLTF_SCENE], index);
    const JsonValue *roots = base_json_get(json, "nodes");
    const JsonValue *guests = base_json_find(json, "extensions/" GLTF_IDENTITY "/guests");
    OrrEntity scene = loader->file->entities[GLTF_SCENE].items[index];
    Map marked = {0};
    for (uint32_t i = 0; i < base_json_count(guests); i++) {
        base_map_put(&marked, gltf_object_key(GLTF_NODE, gltf_index(guests->items[i])), true);
    }
    reader->place = (GltfPlace){GLTF_SCENE, index};
    for (uint32_t i = 0; scene.index && i < base_json_count(roots) && !reader->failed; i++) {
        uint32_t root = gltf_index(roots->items[i]);
        OrrEntity node = gltf_read_entity(reader, roots->items[i], GLTF_NODE);
        OrrEntity parent = orr_entity_parent(loader->world, node);
        if (!parent.index && !base_map_find(&marked, gltf_object_key(GLTF_NODE, root))) {
            orr_entity_move(loader->world, node, scene, ORR_NO_ENTITY);
            continue;
        }
        base_array_push(&loader->file->guests, (GltfGuest){scene, node, parent, i});
        if (orr_entity_equal(parent, scene)) {
            gltf_warn(reader, "it lists nodes[%u] twice", root);
        } else if (orr_entity_get(loader->world, parent, SCENE_TRANSFORM)) {
            gltf_warn(reader, "it lists nodes[%u], which is not a root", root);
        }
    }
    base_map_free(&marked);
}

/// A node that several scenes list goes to the active one, or else to the first.
static void attach_to_scenes(GltfLoader *loader) {
    OrrWorld *world = loader->world;
    const EntityArray *scenes = &loader->file->entities[GLTF_SCENE];
    OrrEntity active = scene_active(world);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < scenes->count; i++) {
            if (orr_entity_equal(scenes->items[i], active) == (pass == 0)) {
                attach_roots(loader, i);
            }
        }
    }
    bool has_scenes = base_json_count(loader->reader.arrays[GLTF_SCENE]);
    OrrEntity home = has_scenes ? scene_library(world, SCENE_LOOSE_NODES) : active;
    BASE_EACH (node, &loader->file->entities[GLTF_NODE]) {
        if (!orr_entity_parent(world, *node).index) {
            orr_entity_move(world, *node, home, ORR_NO_ENTITY);
        }
    }
}

void gltf_load_nodes(GltfLoader *loader) {
    size_t count = loader->file->nodes.count;
    if (loader->reader.failed) {
        return;
    }
    Links links = {0};
    IndexArray order = {0};
    base_array_resize(&loader->file->fingerprints, count);
    base_array_resize(&links.starts, count + 1);
    base_array_resize(&links.parents, count);
    BASE_EACH (parent, &links.parents) {
        *parent = GLTF_NONE;
    }
    world_reserve(loader->world, count);
    base_name_reserve(count);
    load_windows(loader, &links);
    if (!loader->reader.failed && sort_downwards(&loader->reader, &links, &order)) {
        attach_children(loader, &links, &order);
        attach_to_scenes(loader);
    }
    base_array_free(&order);
    base_array_free(&links.parents);
    base_array_free(&links.children);
    base_array_free(&links.starts);
}
