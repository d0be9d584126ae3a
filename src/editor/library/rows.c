#include "editor/library/rows.h"

#include "scene/components.h"

static const OrrComponent kinds[LIBRARY_GROUP_COUNT] = {
    SCENE_MATERIAL, SCENE_MODEL, SCENE_TEXTURE, SCENE_IMAGE, SCENE_SKIN, SCENE_CLIP,
};

void library_rows_open(LibraryRows *rows, OrrWorld *world) {
    *rows = (LibraryRows){.world = world, .columns = 1};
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
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        LibraryCatalog *catalog = &rows->groups[i].catalog;
        library_catalog_update(catalog, rows->world, kinds[i], search);
        for (size_t j = 0; !rows->searching && j < catalog->entities.count; j++) {
            base_map_put(&rows->listed, world_entity_key(catalog->entities.items[j]), 1);
        }
    }
}

/// What one group adds to the list.
typedef struct Extent {
    size_t headings, objects;
    size_t rows, lines;
} Extent;

static Extent measure(const LibraryRows *rows, size_t index) {
    const LibraryGroup *group = &rows->groups[index];
    size_t count = !rows->only || rows->only == group ? group->catalog.entities.count : 0;
    size_t headings = count > 0 && !rows->only;
    size_t objects = headings && group->folded && !rows->searching ? 0 : count;
    return (Extent){headings, objects, .rows = headings + objects,
                    .lines = headings + (objects + rows->columns - 1) / rows->columns};
}

size_t library_rows_count(const LibraryRows *rows) {
    size_t count = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        count += measure(rows, i).rows;
    }
    return count;
}

LibraryRow library_rows_at(LibraryRows *rows, size_t row) {
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        Extent extent = measure(rows, i);
        LibraryGroup *group = &rows->groups[i];
        if (row < extent.headings) {
            return (LibraryRow){group};
        }
        if (row < extent.rows) {
            return (LibraryRow){group, group->catalog.entities.items[row - extent.headings]};
        }
        row -= extent.rows;
    }
    return (LibraryRow){0};
}

size_t library_rows_expose(LibraryRows *rows, OrrEntity entity) {
    size_t first = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        LibraryGroup *group = &rows->groups[i];
        Extent extent = measure(rows, i);
        bool may_hold = extent.rows && orr_entity_get(rows->world, entity, group->kind);
        for (size_t j = 0; may_hold && j < group->catalog.entities.count; j++) {
            if (orr_entity_equal(group->catalog.entities.items[j], entity)) {
                group->folded = false;
                return first + extent.headings + j;
            }
        }
        first += extent.rows;
    }
    return SIZE_MAX;
}

size_t library_rows_line_count(const LibraryRows *rows) {
    size_t count = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        count += measure(rows, i).lines;
    }
    return count;
}

LibraryLine library_rows_line(const LibraryRows *rows, size_t line) {
    size_t first = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        Extent extent = measure(rows, i);
        if (line < extent.headings) {
            return (LibraryLine){first, 1};
        }
        if (line < extent.lines) {
            size_t above = (line - extent.headings) * rows->columns;
            return (LibraryLine){first + extent.headings + above,
                                 BASE_MIN(extent.objects - above, rows->columns)};
        }
        line -= extent.lines;
        first += extent.rows;
    }
    return (LibraryLine){first, 0};
}

size_t library_rows_line_of(const LibraryRows *rows, size_t row) {
    size_t first = 0;
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        Extent extent = measure(rows, i);
        if (row < extent.headings) {
            return first;
        }
        if (row < extent.rows) {
            return first + extent.headings + (row - extent.headings) / rows->columns;
        }
        row -= extent.rows;
        first += extent.lines;
    }
    return SIZE_MAX;
}
