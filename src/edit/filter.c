#include "edit/filter.h"

#include "base/fuzzy.h"
#include "base/system.h"
#include "scene/library.h"
#include "world/watch.h"

#include <string.h>

enum { NAMES_BETWEEN_CLOCK_READS = 2048 };

struct EditFilter {
    OrrWorld *world;
    EditRows *rows;

    // All zero without a query.
    char *query;
    WorldWatch *names;
    BASE_ARRAY(bool) matches; ///< By index.
    bool busy;
    uint32_t next_index; ///< While busy, the first that is still to be read.
    OrrEntity best;
    int best_score;
};

EditFilter *edit_filter_create(OrrWorld *world, EditRows *rows) {
    EditFilter *filter = BASE_NEW(MEMORY_EDITOR, EditFilter);
    *filter = (EditFilter){.world = world, .rows = rows};
    return filter;
}

static void turn_off(EditFilter *filter) {
    edit_rows_stop_filtering(filter->rows);
    base_free(filter->query);
    world_watch_destroy(filter->names);
    base_array_free(&filter->matches);
    *filter = (EditFilter){.world = filter->world, .rows = filter->rows};
}

void edit_filter_destroy(EditFilter *filter) {
    if (filter) {
        turn_off(filter);
        base_free(filter);
    }
}

static void start_reading(EditFilter *filter) {
    filter->busy = true;
    filter->next_index = 0;
    filter->best = ORR_NO_ENTITY;
    filter->best_score = 0;
}

void edit_filter_set_query(EditFilter *filter, const char *query) {
    query += strspn(query, " ");
    if (!*query) {
        turn_off(filter);
        return;
    }
    if (filter->query && strcmp(filter->query, query) == 0) {
        return;
    }
    if (!filter->names) {
        // An unnamed node is labelled by its origin.
        WorldWatchDesc desc = {.components = {SCENE_NAME, SCENE_ORIGIN}};
        filter->names = world_watch_create(filter->world, &desc);
        filter->matches.tag = MEMORY_EDITOR;
        world_watch_take(filter->names);
    }
    base_free(filter->query);
    filter->query = base_string_copy(query);
    start_reading(filter);
}

static int score_of(const EditFilter *filter, OrrEntity entity) {
    if (!orr_entity_get(filter->world, entity, SCENE_TRANSFORM)) {
        return 0;
    }
    SceneLabel storage;
    return base_fuzzy_score(filter->query, scene_label(filter->world, entity, &storage));
}

static void follow_edits(EditFilter *filter) {
    WorldMarks marks = world_watch_take(filter->names);
    base_array_resize(&filter->matches, world_index_limit(filter->world));
    if (edit_rows_is_bulk(filter->rows, marks.count)) {
        start_reading(filter);
        return;
    }
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(filter->world, marks.indices[i]);
        bool match = score_of(filter, entity) > 0;
        filter->matches.items[marks.indices[i]] = match;
        edit_rows_set_match(filter->rows, entity, match);
    }
}

static void read_some_names(EditFilter *filter) {
    size_t end = BASE_MIN(filter->next_index + NAMES_BETWEEN_CLOCK_READS, filter->matches.count);
    for (; filter->next_index < end; filter->next_index++) {
        OrrEntity entity = world_entity_at(filter->world, filter->next_index);
        int score = score_of(filter, entity);
        filter->matches.items[filter->next_index] = score > 0;
        if (score > filter->best_score && edit_rows_in_scene(filter->rows, entity)) {
            filter->best = entity;
            filter->best_score = score;
        }
    }
}

bool edit_filter_update(EditFilter *filter, double seconds) {
    edit_rows_update(filter->rows);
    if (!filter->query) {
        return false;
    }
    follow_edits(filter);
    if (!filter->busy) {
        return false;
    }
    double deadline = base_time_now() + seconds;
    do {
        read_some_names(filter);
        filter->busy = filter->next_index < filter->matches.count;
    } while (filter->busy && base_time_now() < deadline);
    if (!filter->busy) {
        edit_rows_filter(filter->rows, filter->matches.items, filter->matches.count);
    }
    return !filter->busy;
}

bool edit_filter_is_busy(const EditFilter *filter) {
    return filter->busy;
}

float edit_filter_progress(const EditFilter *filter) {
    return (float)filter->next_index / (float)world_index_limit(filter->world);
}

OrrEntity edit_filter_best(const EditFilter *filter) {
    return edit_rows_is_match(filter->rows, filter->best) ? filter->best : ORR_NO_ENTITY;
}
