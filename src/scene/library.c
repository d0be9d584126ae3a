#include "scene/library.h"

#include <stdio.h>

enum { ROOT_ID = 1, FIRST_LIBRARY_ID = 2 };

static const char *const library_names[SCENE_LIBRARY_COUNT] = {
    [SCENE_SCENES] = "Scenes",     [SCENE_LOOSE_NODES] = "Unused nodes",
    [SCENE_MODELS] = "Models",     [SCENE_MATERIALS] = "Materials",
    [SCENE_TEXTURES] = "Textures", [SCENE_IMAGES] = "Images",
    [SCENE_SKINS] = "Skins",       [SCENE_CLIPS] = "Clips",
};

/// A NULL name leaves it unnamed, and a value with no component is left out.
static OrrEntity create_named(OrrWorld *world, OrrId id, OrrEntity parent, const char *name,
                              OrrValue value) {
    OrrValue values[] = {{SCENE_NAME, &(SceneName){orr_name(name)}}, value};
    OrrEntityDesc desc = {
        .id = id, .parent = parent, .values = values, .value_count = value.component ? 2 : 1};
    return orr_entity_create(world, &desc);
}

void scene_create_root(OrrWorld *world) {
    OrrEntity root =
        create_named(world, ROOT_ID, ORR_NO_ENTITY, "Document", (OrrValue){SCENE_DOCUMENT});
    for (size_t i = 0; i < SCENE_LIBRARY_COUNT; i++) {
        create_named(world, FIRST_LIBRARY_ID + i, root, library_names[i], (OrrValue){0});
    }
}

OrrEntity scene_create_in(OrrWorld *world, SceneLibrary library, const char *name, OrrValue value) {
    return create_named(world, 0, scene_library(world, library), name, value);
}

OrrEntity scene_create_scene(OrrWorld *world, const char *name) {
    OrrEntity scene = scene_create_in(world, SCENE_SCENES, name, (OrrValue){SCENE_SCENE});
    if (!scene_active(world).index) {
        orr_entity_set(world, scene_root(world), SCENE_DOCUMENT, &(SceneDocument){scene});
    }
    return scene;
}

OrrEntity scene_create_node(OrrWorld *world, OrrEntity parent, const char *name) {
    return create_named(world, 0, parent, name, (OrrValue){SCENE_TRANSFORM});
}

OrrEntity scene_root(const OrrWorld *world) {
    return orr_entity_find(world, ROOT_ID);
}

OrrEntity scene_library(const OrrWorld *world, SceneLibrary library) {
    return orr_entity_find(world, FIRST_LIBRARY_ID + library);
}

OrrEntity scene_active(const OrrWorld *world) {
    const SceneDocument *document = orr_entity_get(world, scene_root(world), SCENE_DOCUMENT);
    return document && orr_entity_alive(world, document->scene) ? document->scene : ORR_NO_ENTITY;
}

static const char *kind_of(const OrrWorld *world, OrrEntity entity) {
    for (OrrComponent kind = SCENE_DOCUMENT; kind < SCENE_COMPONENT_END; kind++) {
        if (orr_entity_get(world, entity, kind)) {
            return kind == SCENE_MODEL ? "mesh"
                                       : orr_registry_get(orr_world_registry(world), kind)->name;
        }
    }
    return "node";
}

const char *scene_label(const OrrWorld *world, OrrEntity entity, SceneLabel *storage) {
    const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
    if (name && orr_name_length(name->text)) {
        return orr_name_text(name->text);
    }
    const SceneTexture *texture = orr_entity_get(world, entity, SCENE_TEXTURE);
    const SceneOrigin *source =
        orr_entity_get(world, texture ? texture->image : entity, SCENE_ORIGIN);
    if (source && orr_name_length(source->file)) {
        return orr_name_text(source->file);
    }
    const SceneOrigin *origin = orr_entity_get(world, entity, SCENE_ORIGIN);
    if (!origin) {
        return kind_of(world, entity);
    }
    snprintf(storage->text, sizeof storage->text, "%s_%u", kind_of(world, entity), origin->index);
    return storage->text;
}
