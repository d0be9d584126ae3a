/// Who is whose child: gathered as indices, checked, and only then put into the world.
#include "base/pages.h"
#include "gltf/load.h"
#include "world/bulk.h"

void gltf_families_add(GltfFamilies *families, uint32_t parent, const IndexArray *children) {
    IndexArray *all = &families->children;
    base_array_push(&families->list,
                    (GltfFamily){parent, (uint32_t)all->count, (uint32_t)children->count});
    base_array_reserve(all, all->count + children->count);
    memcpy(all->items + all->count, children->items, children->count * sizeof *all->items);
    all->count += children->count;
}

void gltf_families_free(GltfFamilies *families) {
    base_array_free(&families->list);
    base_array_free(&families->children);
}

GltfHierarchy gltf_hierarchy_make(size_t count) {
    uint32_t *parents = base_alloc(MEMORY_FILES, count * sizeof *parents);
    base_pages_populate(parents, count * sizeof *parents);
    return (GltfHierarchy){.parents = parents};
}

void gltf_hierarchy_free(GltfHierarchy *hierarchy) {
    gltf_families_free(&hierarchy->families);
    base_array_free(&hierarchy->scratch);
    base_free(hierarchy->parents);
}

static void adopt(GltfHierarchy *hierarchy, GltfReader *reader, const IndexArray *children) {
    BASE_EACH (child, children) {
        if (hierarchy->parents[*child]) {
            gltf_fail(reader, "its child nodes[%u] is already a child of nodes[%u]", *child,
                      hierarchy->parents[*child] - 1);
            return;
        }
        hierarchy->parents[*child] = reader->place.index + 1;
    }
    if (children->count) {
        gltf_families_add(&hierarchy->families, reader->place.index, children);
    }
}

void gltf_hierarchy_add(GltfHierarchy *hierarchy, GltfReader *reader, const GltfFamilies *families,
                        size_t index) {
    GltfFamily family = families->list.items[index];
    reader->place = (GltfPlace){GLTF_NODE, family.parent};
    adopt(hierarchy, reader, &(IndexArray){families->children.items + family.first, family.count});
}

void gltf_hierarchy_read(GltfHierarchy *hierarchy, GltfReader *reader, const JsonValue *node) {
    const JsonValue *children = gltf_read_member(reader, node, "children", JSON_ARRAY);
    hierarchy->scratch.count = 0;
    for (uint32_t i = 0; i < base_json_count(children); i++) {
        uint32_t child = gltf_read_index(reader, children->items[i], GLTF_NODE);
        if (child == GLTF_NONE) {
            break;
        }
        base_array_push(&hierarchy->scratch, child);
    }
    adopt(hierarchy, reader, &hierarchy->scratch);
}

/// Climbs from each node, and meeting its own trail is a cycle. Nodes that prove sound are then
/// made roots, so that no way is climbed twice. That uses up `parents`.
static bool check_for_cycles(uint32_t *parents, GltfReader *reader) {
    const uint32_t trail = 1u << 31; // No index is as large, in 4 GiB of text.
    for (uint32_t start = 0; start < reader->file->nodes.count; start++) {
        for (uint32_t node = start; parents[node]; node = (parents[node] ^ trail) - 1) {
            if (parents[node] & trail) {
                reader->place = (GltfPlace){GLTF_NODE, node};
                return gltf_fail(reader, "it is its own ancestor: the children form a cycle");
            }
            parents[node] |= trail;
        }
        for (uint32_t node = start, parent; (parent = parents[node]); node = (parent ^ trail) - 1) {
            parents[node] = 0;
        }
    }
    return true;
}

/// The children of a stand-in are left without a parent.
static void attach_children(const GltfFamilies *families, GltfLoader *loader) {
    const OrrEntity *nodes = loader->file->entities[GLTF_NODE].items;
    BASE_EACH (family, &families->list) {
        world_append_children(loader->world, nodes[family->parent], nodes,
                              families->children.items + family->first, family->count);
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

void gltf_hierarchy_attach(GltfHierarchy *hierarchy, GltfLoader *loader) {
    if (check_for_cycles(hierarchy->parents, &loader->reader)) {
        attach_children(&hierarchy->families, loader);
        attach_to_scenes(loader);
    }
}
