#include "editor/library/rows.h"

#include "scene/components.h"

static const OrrComponent kinds[LIBRARY_GROUP_COUNT] = {
    SCENE_MATERIAL, SCENE_MODEL, SCENE_TEXTURE, SCENE_IMAGE, SCENE_SKIN, SCENE_CLIP,
};

void library_rows_open(LibraryRows *rows, OrrWorld *world) {
    *rows = (LibraryRows){.world = world};
    WorldWatchDesc desc = {0};
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        rows->groups[i].kind = desc.components[i] = kinds[i];
    }
    rows->watch = world_watch_create(world, &desc);
}

void library_rows_close(LibraryRows *rows) {
    world_watch_destroy(rows->watch);
    base_map_free(&rows->listed);
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        library_catalog_free(&rows->groups[i].catalog);
    }
}

/// Editing an object marks it too, but then it is still the one that is listed.
static bool objects_came_or_went(LibraryRows *rows) {
    WorldMarks marks = world_watch_take(rows->watch);
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(rows->world, marks.indices[i]);
        if (!entity.index || !base_map_find(&rows->listed, world_entity_key(entity))) {
            return true;
        }
    }
    return false;
}

void library_rows_update(LibraryRows *rows, const char *search) {
    bool stale = objects_came_or_went(rows) || rows->searching;
    rows->searching = search[0] != '\0';
    if (!stale && !rows->searching) {
        return;
    }
    base_map_free(&rows->listed);
    rows->listed = (Map){0};
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        LibraryCatalog *catalog = &rows->groups[i].catalog;
        library_catalog_update(catalog, rows->world, kinds[i], search);
        for (size_t j = 0; !rows->searching && j < catalog->entities.count; j++) {
            base_map_put(&rows->listed, world_entity_key(catalog->entities.items[j]), 1);
        }
    }
}

static size_t group_row_count(const LibraryRows *rows, const LibraryGroup *group) {
    size_t count = group->catalog.entities.count;
    return count == 0 ? 0 : group->folded && !rows->searching ? 1 : 1 + count;
}

size_t library_rows_count(const LibraryRows *rows) {
    size_t count = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        count += group_row_count(rows, &rows->groups[i]);
    }
    return count;
}

LibraryRow library_rows_at(LibraryRows *rows, size_t row) {
    for (LibraryGroup *group = rows->groups; group < rows->groups + LIBRARY_GROUP_COUNT; group++) {
        if (row < group_row_count(rows, group)) {
            return (LibraryRow){group,
                                row ? group->catalog.entities.items[row - 1] : ORR_NO_ENTITY};
        }
        row -= group_row_count(rows, group);
    }
    return (LibraryRow){0};
}

size_t library_rows_expose(LibraryRows *rows, OrrEntity entity) {
    size_t heading = 0;
    for (LibraryGroup *group = rows->groups; group < rows->groups + LIBRARY_GROUP_COUNT; group++) {
        const EntityArray *entities = &group->catalog.entities;
        bool is_of_kind = orr_entity_get(rows->world, entity, group->kind);
        for (size_t i = 0; is_of_kind && i < entities->count; i++) {
            if (orr_entity_equal(entities->items[i], entity)) {
                group->folded = false;
                return heading + 1 + i;
            }
        }
        heading += group_row_count(rows, group);
    }
    return SIZE_MAX;
}
