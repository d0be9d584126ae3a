#include "editor/material/stage.h"

#include "base/map.h"
#include "scene/library.h"
#include "scene/materials.h"
#include "scene/transform.h"
#include "world/field.h"
#include "world/watch.h"

#include <string.h>

struct MaterialStage {
    const OrrWorld *document;
    OrrWorld *world;
    SceneTransforms *transforms;
    OrrEntity node;
    OrrEntity shapes[SCENE_SHAPE_COUNT]; ///< Models, made when they are first asked for.

    OrrEntity shown; ///< In the document.
    SceneShape shape;
    uint64_t document_version;
    SceneBounds bounds;
    Map copies; ///< From the document's entities to the stage's, by world_entity_key.
};

MaterialStage *material_stage_create(const OrrWorld *document) {
    MaterialStage *stage = BASE_NEW(MEMORY_EDITOR, MaterialStage);
    stage->document = document;
    stage->world = world_create(&(WorldDesc){.registry = orr_world_registry(document)});
    scene_create_root(stage->world);
    stage->node = scene_create_node(stage->world, scene_create_scene(stage->world, NULL), NULL);
    stage->transforms = scene_transforms_create(stage->world);
    return stage;
}

void material_stage_destroy(MaterialStage *stage) {
    if (!stage) {
        return;
    }
    scene_transforms_destroy(stage->transforms);
    world_destroy(stage->world);
    base_map_free(&stage->copies);
    base_free(stage);
}

OrrWorld *material_stage_world(const MaterialStage *stage) {
    return stage->world;
}

static void forget_copies(MaterialStage *stage) {
    for (size_t i = 0; i < stage->copies.capacity; i++) {
        if (stage->copies.entries[i].key) {
            orr_entity_destroy(stage->world, world_key_entity(stage->copies.entries[i].value));
        }
    }
    base_map_free(&stage->copies);
}

static OrrEntity home_of(const MaterialStage *stage, OrrComponent kind) {
    return scene_library(stage->world, kind == SCENE_MODEL      ? SCENE_MODELS
                                       : kind == SCENE_MATERIAL ? SCENE_MATERIALS
                                       : kind == SCENE_TEXTURE  ? SCENE_TEXTURES
                                                                : SCENE_IMAGES);
}

/// Brings the copy of an entity's one component up to date, with a material's layers and all that
/// it refers to. That runs from primitive to material, texture and image, and no further. Blobs
/// are shared.
static OrrEntity copy(MaterialStage *stage, OrrEntity entity, OrrComponent kind, OrrEntity parent) {
    const void *original = orr_entity_get(stage->document, entity, kind);
    if (!original) {
        return ORR_NO_ENTITY;
    }
    const OrrRegistry *registry = orr_world_registry(stage->world);
    const OrrComponentDesc *desc = orr_registry_get(registry, kind);
    char *value = memcpy(base_alloc(MEMORY_EDITOR, desc->size), original, desc->size);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        if (field->type == ORR_ENTITY) {
            OrrComponent wanted = orr_registry_find(registry, field->refers_to);
            OrrEntity *reference = (OrrEntity *)(value + field->offset);
            *reference = copy(stage, *reference, wanted, home_of(stage, wanted));
        }
    }
    uint64_t key = world_entity_key(entity);
    if (!base_map_find(&stage->copies, key)) {
        OrrEntity made = orr_entity_create(stage->world, &(OrrEntityDesc){.parent = parent});
        base_map_put(&stage->copies, key, world_entity_key(made));
    }
    OrrEntity result = world_key_entity(*base_map_find(&stage->copies, key));
    orr_entity_set(stage->world, result, kind, value);
    base_free(value);
    for (OrrComponent layer = SCENE_FIRST_LAYER;
         kind == SCENE_MATERIAL && layer <= SCENE_LAST_LAYER; layer++) {
        if (!copy(stage, entity, layer, parent).index) {
            orr_entity_remove(stage->world, result, layer);
        }
    }
    return result;
}

static OrrEntity copy_model(MaterialStage *stage, OrrEntity model) {
    OrrEntity result = copy(stage, model, SCENE_MODEL, home_of(stage, SCENE_MODEL));
    for (OrrEntity primitive = orr_entity_first_child(stage->document, model); primitive.index;
         primitive = orr_entity_next_sibling(stage->document, primitive)) {
        copy(stage, primitive, SCENE_PRIMITIVE, result);
    }
    return result;
}

static OrrEntity dress_shape(MaterialStage *stage, OrrEntity material, SceneShape shape) {
    OrrWorld *world = stage->world;
    if (!stage->shapes[shape].index) {
        stage->shapes[shape] = scene_shape_create(world, shape, ORR_NO_ENTITY);
    }
    OrrEntity worn = copy(stage, material, SCENE_MATERIAL, home_of(stage, SCENE_MATERIAL));
    OrrEntity child = orr_entity_first_child(world, stage->shapes[shape]);
    ScenePrimitive primitive =
        *(const ScenePrimitive *)orr_entity_get(world, child, SCENE_PRIMITIVE);
    primitive.material = worn;
    orr_entity_set(world, child, SCENE_PRIMITIVE, &primitive);
    return stage->shapes[shape];
}

static OrrEntity stage_model(MaterialStage *stage, OrrEntity entity, SceneShape shape) {
    if (!orr_entity_get(stage->document, entity, SCENE_MODEL)) {
        return dress_shape(stage, entity, shape);
    }
    OrrEntity model = copy_model(stage, entity);
    // Copying never removes, so this is how a primitive that was deleted shows.
    if (orr_entity_child_count(stage->world, model) !=
        orr_entity_child_count(stage->document, entity)) {
        forget_copies(stage);
        model = copy_model(stage, entity);
    }
    return model;
}

SceneBounds material_stage_show(MaterialStage *stage, OrrEntity entity, SceneShape shape) {
    bool same = orr_entity_equal(entity, stage->shown);
    if (same && shape == stage->shape &&
        stage->document_version == world_version(stage->document)) {
        return stage->bounds;
    }
    if (!same) {
        forget_copies(stage);
    }
    stage->shown = entity;
    stage->shape = shape;
    stage->document_version = world_version(stage->document);
    OrrEntity model = stage_model(stage, entity, shape);
    orr_entity_set(stage->world, stage->node, SCENE_MESH, &(SceneMesh){.model = model});
    scene_transforms_update(stage->transforms);
    stage->bounds = scene_model_bounds(stage->world, model);
    return stage->bounds;
}
