/// Which object has which index. The source's keep their order and new ones follow. A deleted
/// object is dropped, unless something may still count on its index: then a stand-in holds it.
#include "gltf/save.h"
#include "scene/animation.h"

typedef struct Planner {
    GltfWriter *writer;
    uint8_t *kinds; ///< By entity index: one more than the kind that its place makes it.
    Map stand_ins;  ///< From the gltf_object_key of a deleted joint to its new index.
} Planner;

/// In `kinds`: a part of an instance, which isn't saved but may have children that are.
enum { PREFAB_PART = UINT8_MAX };

static const OrrComponent kind_components[] = {
    [GLTF_IMAGE] = SCENE_IMAGE,         [GLTF_TEXTURE] = SCENE_TEXTURE,
    [GLTF_MATERIAL] = SCENE_MATERIAL,   [GLTF_MESH] = SCENE_MODEL,
    [GLTF_SKIN] = SCENE_SKIN,           [GLTF_ANIMATION] = SCENE_CLIP,
    [GLTF_SCENE] = SCENE_SCENE,         [GLTF_NODE] = SCENE_TRANSFORM,
    [GLTF_PRIMITIVE] = SCENE_PRIMITIVE, [GLTF_CHANNEL] = SCENE_CHANNEL,
};

static size_t source_count(const GltfFile *file, GltfKind kind) {
    return kind == GLTF_NODE ? file->nodes.count
                             : base_json_count(base_json_get(file->root, gltf_kinds[kind].path));
}

static bool is_living(const Planner *planner, GltfKind kind, OrrEntity entity) {
    return orr_entity_alive(planner->writer->world, entity) &&
           planner->kinds[entity.index] == kind + 1;
}

/// The kind that a child of this parent must be, or GLTF_DOCUMENT if it may have none.
static GltfKind child_kind(const Planner *planner, OrrEntity parent, GltfKind library_kind) {
    if (!planner->kinds[parent.index]) {
        return library_kind;
    }
    if (planner->kinds[parent.index] == PREFAB_PART) {
        return GLTF_NODE;
    }
    GltfKind kind = planner->kinds[parent.index] - 1;
    if (kind == GLTF_NODE || kind == GLTF_SCENE) {
        return GLTF_NODE;
    }
    return gltf_kinds[kind].part ? gltf_kinds[kind].part : GLTF_DOCUMENT;
}

/// Marks the entities of a library, and adds those that the file hasn't met to its lists.
static bool survey(Planner *planner, GltfKind library_kind) {
    GltfWriter *writer = planner->writer;
    const OrrWorld *world = writer->world;
    OrrEntity library = scene_library(world, gltf_kinds[library_kind].library);
    for (OrrEntity entity = orr_entity_first_child(world, library); entity.index;
         entity = orr_entity_walk(world, entity, library)) {
        if (orr_entity_get(world, entity, SCENE_PREFAB_PART)) {
            planner->kinds[entity.index] = PREFAB_PART;
            continue;
        }
        GltfKind kind = child_kind(planner, orr_entity_parent(world, entity), library_kind);
        if (kind == GLTF_DOCUMENT || !orr_entity_get(world, entity, kind_components[kind])) {
            SceneLabel labels[2];
            return gltf_fail(&writer->reader, "glTF has no place for \"%s\" under \"%s\"",
                             scene_label(world, entity, &labels[0]),
                             scene_label(world, orr_entity_parent(world, entity), &labels[1]));
        }
        planner->kinds[entity.index] = (uint8_t)(kind + 1);
        if (kind <= GLTF_NODE && writer->indices[entity.index] != kind + 1) {
            base_array_push(&writer->file->entities[kind], entity);
        }
    }
    return true;
}

static uint32_t add_object(GltfWriter *writer, GltfKind kind, OrrEntity entity, uint32_t source) {
    uint32_t index = (uint32_t)writer->entities[kind].count;
    base_array_push(&writer->entities[kind], entity);
    base_array_push(&writer->sources[kind], source);
    writer->indices[entity.index] = index;
    return index;
}

static void place_objects(Planner *planner, GltfKind kind) {
    GltfWriter *writer = planner->writer;
    const EntityArray *known = &writer->file->entities[kind];
    size_t sources = source_count(writer->file, kind);
    base_array_reserve(&writer->entities[kind], known->count);
    base_array_reserve(&writer->sources[kind], known->count);
    for (uint32_t i = 0; i < known->count; i++) {
        if (is_living(planner, kind, known->items[i])) {
            add_object(writer, kind, known->items[i], i < sources ? i : GLTF_NONE);
            continue;
        }
        uint64_t *joint = base_map_find(&planner->stand_ins, gltf_object_key(kind, i));
        if (joint) {
            *joint = add_object(writer, kind, ORR_NO_ENTITY, i);
        } else if (i < sources && writer->file->keeps_indices) {
            add_object(writer, kind, ORR_NO_ENTITY, i);
        }
    }
}

static size_t joint_count(const SceneSkin *skin) {
    return skin ? scene_skin_joint_count(skin) : 0;
}

/// The key of the node that was a skin's joint in the source, if that node is gone. Else zero.
static uint64_t lost_joint(const Planner *planner, uint32_t skin, size_t joint) {
    const GltfWriter *writer = planner->writer;
    const JsonValue *source = base_json_at(base_json_get(writer->file->root, "skins"),
                                           writer->sources[GLTF_SKIN].items[skin]);
    uint32_t node = gltf_index(base_json_at(base_json_get(source, "joints"), joint));
    bool lost = node < writer->file->nodes.count &&
                !is_living(planner, GLTF_NODE, writer->file->entities[GLTF_NODE].items[node]);
    return lost ? gltf_object_key(GLTF_NODE, node) : 0;
}

/// Vertices name joints by their position in the skin, so a deleted one must leave a node.
static void keep_lost_joints(Planner *planner) {
    const GltfWriter *writer = planner->writer;
    for (uint32_t i = 0; i < writer->entities[GLTF_SKIN].count; i++) {
        const SceneSkin *skin =
            orr_entity_get(writer->world, writer->entities[GLTF_SKIN].items[i], SCENE_SKIN);
        for (size_t joint = 0; joint < BASE_MAX(joint_count(skin), 1); joint++) {
            uint64_t key = lost_joint(planner, i, joint);
            // An edit may have put another node in the place of the deleted one.
            bool is_replaced = key &&
                               writer->file->entities[GLTF_NODE].items[(uint32_t)key].index &&
                               joint < joint_count(skin) &&
                               is_living(planner, GLTF_NODE,
                                         ((const OrrEntity *)orr_blob_data(skin->joints))[joint]);
            if (key && !is_replaced) {
                base_map_put(&planner->stand_ins, key, GLTF_NONE);
            }
        }
    }
}

/// A stand-in hangs in one tree, so it serves only the first skin that asks for it.
static uint32_t take_stand_in(Planner *planner, uint32_t skin, size_t joint) {
    uint64_t key = lost_joint(planner, skin, joint);
    const uint64_t *kept = key ? base_map_find(&planner->stand_ins, key) : NULL;
    if (!kept) {
        return add_object(planner->writer, GLTF_NODE, ORR_NO_ENTITY, GLTF_NONE);
    }
    uint32_t index = (uint32_t)*kept;
    base_map_remove(&planner->stand_ins, key);
    return index;
}

static void adopt(GltfWriter *writer, uint32_t parent, uint32_t child) {
    const uint64_t *first = base_map_find(&writer->adopted, gltf_first_adopted(parent));
    if (first) {
        base_map_put(&writer->adopted, gltf_next_adopted(child), *first);
    }
    base_map_put(&writer->adopted, gltf_first_adopted(parent), child);
}

/// glTF wants a skin's joints distinct and in one tree. Others get stand-ins within that tree.
static void place_joints(Planner *planner, uint32_t index) {
    GltfWriter *writer = planner->writer;
    GltfRules *rules = &writer->rules;
    OrrEntity entity = writer->entities[GLTF_SKIN].items[index];
    const SceneSkin *skin = orr_entity_get(writer->world, entity, SCENE_SKIN);
    OrrEntity first = skin ? gltf_first_joint(rules, skin) : ORR_NO_ENTITY;
    uint32_t anchor = gltf_index_of(writer, GLTF_NODE, first);
    bool excused = gltf_excused(rules, entity);
    size_t count = joint_count(skin);
    Map seen = {0};
    for (size_t i = 0; i < BASE_MAX(count, !excused); i++) {
        OrrEntity joint = i < count ? ((const OrrEntity *)orr_blob_data(skin->joints))[i] : first;
        uint32_t node = gltf_index_of(writer, GLTF_NODE, joint);
        bool usable =
            node != GLTF_NONE && (excused || (!base_map_find(&seen, joint.index) &&
                                              orr_entity_equal(gltf_top_node(rules, joint),
                                                               gltf_top_node(rules, first))));
        if (usable) {
            base_map_put(&seen, joint.index, true);
        } else if (anchor == GLTF_NONE) {
            anchor = node = take_stand_in(planner, index, i);
        } else {
            node = take_stand_in(planner, index, i);
            adopt(writer, anchor, node);
        }
        base_array_push(&writer->joints[index], node);
    }
    base_map_free(&seen);
}

static void place_all(Planner *planner) {
    GltfWriter *writer = planner->writer;
    for (GltfKind kind = 0; kind < GLTF_NODE; kind++) {
        place_objects(planner, kind);
    }
    if (!writer->entities[GLTF_SCENE].count) {
        add_object(writer, GLTF_SCENE, ORR_NO_ENTITY, GLTF_NONE); // Or opening would make one.
    }
    keep_lost_joints(planner);
    place_objects(planner, GLTF_NODE);
    size_t skins = writer->entities[GLTF_SKIN].count;
    writer->joints = BASE_ARENA_NEW(writer->arena, IndexArray, skins);
    for (uint32_t i = 0; i < skins; i++) {
        place_joints(planner, i);
    }
}

bool gltf_save_plan(GltfWriter *writer) {
    size_t limit = world_index_limit(writer->world);
    writer->indices = base_alloc(MEMORY_FILES, limit * sizeof *writer->indices);
    Planner planner = {.writer = writer, .kinds = base_alloc(MEMORY_FILES, limit)};
    // Until objects are placed, `indices` says which entities the file's lists already hold.
    for (GltfKind kind = 0; kind <= GLTF_NODE; kind++) {
        BASE_EACH (entity, &writer->file->entities[kind]) {
            if (orr_entity_alive(writer->world, *entity)) {
                writer->indices[entity->index] = kind + 1;
            }
        }
    }
    bool fits =
        orr_entity_child_count(writer->world, scene_root(writer->world)) == SCENE_LIBRARY_COUNT ||
        gltf_fail(&writer->reader, "glTF has no place for what is beside the libraries");
    for (GltfKind kind = 0; fits && kind <= GLTF_NODE; kind++) {
        fits = survey(&planner, kind);
    }
    if (fits) {
        place_all(&planner);
    }
    base_map_free(&planner.stand_ins);
    base_free(planner.kinds);
    return fits;
}
