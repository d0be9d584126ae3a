#include "editor/library/catalog.h"

#include "base/fuzzy.h"
#include "prefab/shelf.h"
#include "world/watch.h"

#include <string.h>

OrrEntity library_of_kind(const OrrWorld *world, OrrComponent kind) {
    static const OrrComponent kinds[SCENE_LIBRARY_COUNT] = {
        [SCENE_SCENES] = SCENE_SCENE,       [SCENE_MODELS] = SCENE_MODEL,
        [SCENE_MATERIALS] = SCENE_MATERIAL, [SCENE_TEXTURES] = SCENE_TEXTURE,
        [SCENE_IMAGES] = SCENE_IMAGE,       [SCENE_SKINS] = SCENE_SKIN,
        [SCENE_CLIPS] = SCENE_CLIP,
    };
    for (SceneLibrary library = 0; kind && library < SCENE_LIBRARY_COUNT; library++) {
        if (kinds[library] == kind) {
            return scene_library(world, library);
        }
    }
    return ORR_NO_ENTITY;
}

static void offer(LibraryCatalog *catalog, const OrrWorld *world, OrrEntity entity) {
    SceneLabel storage;
    if (catalog->search.size == 0 || base_fuzzy_has_words(base_buffer_text(&catalog->search),
                                                          scene_label(world, entity, &storage))) {
        base_array_push(&catalog->entities, entity);
    }
}

void library_catalog_update(LibraryCatalog *catalog, OrrWorld *world, OrrComponent kind,
                            const char *search) {
    if (catalog->kind == kind && catalog->world_version == world_version(world) &&
        strcmp(base_buffer_text(&catalog->search), search) == 0) {
        return;
    }
    catalog->kind = kind;
    catalog->world_version = world_version(world);
    base_buffer_set_text(&catalog->search, search);
    catalog->entities.count = 0;

    OrrEntity library = library_of_kind(world, kind);
    for (OrrEntity entity = orr_entity_first_child(world, library); entity.index;
         entity = orr_entity_next_sibling(world, entity)) {
        offer(catalog, world, entity);
    }
    OrrQuery query = {{{kind, ORR_READ}}};
    for (OrrRows rows = {0}; kind && !library.index && orr_query_next(world, &query, &rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            if (!prefab_is_pattern(world, rows.entities[row])) {
                offer(catalog, world, rows.entities[row]);
            }
        }
    }
}

void library_catalog_free(LibraryCatalog *catalog) {
    base_array_free(&catalog->entities);
    base_buffer_free(&catalog->search);
}
