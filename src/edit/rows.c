/// The tour mirrors the whole world, inside a pair of brackets for index 0, so that no change
/// needs to ask whether it falls in the active scene. The rows are the scene's stretch of it.
#include "edit/rows.h"

#include "base/map.h"
#include "edit/rows_tour.h"
#include "scene/library.h"
#include "world/watch.h"

struct EditRows {
    OrrWorld *world;
    WorldWatch *watch;
    Tour tour;
    IndexArray generations; ///< By index: whose flags the tour holds, even once that one is dead.
    Map displaced;          ///< Dead, expanded entities whose index has gone to another.
    BASE_ARRAY(bool) loose; ///< By index, during an update: cut out and not yet put back.

    bool filtered;
    OrrEntity scene;
    TourSummary start, end; ///< Of all that precedes the scene's opening and closing tokens.
};

static bool knows(const EditRows *rows, OrrEntity entity) {
    return entity.index && edit_tour_has(&rows->tour, entity.index) &&
           rows->generations.items[entity.index] == entity.generation;
}

/// Follows every change to the tour.
static void measure_scene(EditRows *rows) {
    Tour *tour = &rows->tour;
    // Rows are counted from the start of the tour, so nothing may hide the scene itself.
    for (OrrEntity each = rows->scene; each.index; each = orr_entity_parent(rows->world, each)) {
        if (!edit_tour_flag(tour, each.index, TOUR_EXPANDED)) {
            edit_tour_set_flag(tour, each.index, TOUR_EXPANDED, true);
        }
    }
    rows->start = rows->end = (TourSummary){0};
    if (rows->scene.index) {
        rows->start = edit_tour_before(tour, edit_tour_opening(rows->scene.index));
        rows->end = edit_tour_before(tour, edit_tour_closing(rows->scene.index));
    }
}

// Keeping up with the world

/// Gives the index's flags to `entity`, which is in no sequence yet.
static void claim_flags(EditRows *rows, OrrEntity entity) {
    OrrEntity former = {entity.index, rows->generations.items[entity.index]};
    rows->generations.items[entity.index] = entity.generation;
    if (!former.generation || former.generation == entity.generation) {
        return;
    }
    if (edit_tour_flag(&rows->tour, entity.index, TOUR_EXPANDED)) {
        base_map_put(&rows->displaced, world_entity_key(former), true);
    }
    bool expanded = base_map_remove(&rows->displaced, world_entity_key(entity));
    edit_tour_set_flag(&rows->tour, entity.index, TOUR_EXPANDED, expanded);
    edit_tour_set_flag(&rows->tour, entity.index, TOUR_MATCH, false);
}

static void append_tree(EditRows *rows, OrrEntity root) {
    for (OrrEntity entity = root; entity.index;) {
        claim_flags(rows, entity);
        edit_tour_append(&rows->tour, edit_tour_opening(entity.index));
        OrrEntity next = orr_entity_first_child(rows->world, entity);
        while (!next.index && entity.index) {
            edit_tour_append(&rows->tour, edit_tour_closing(entity.index));
            next = orr_entity_next_sibling(rows->world, entity);
            entity = next.index ? entity : orr_entity_parent(rows->world, entity);
        }
        entity = next;
    }
}

static void rebuild(EditRows *rows) {
    edit_tour_clear(&rows->tour);
    edit_tour_set_flag(&rows->tour, 0, TOUR_EXPANDED, true);
    edit_tour_append(&rows->tour, edit_tour_opening(0));
    for (uint32_t index = 1; index < rows->generations.count; index++) {
        if (!edit_tour_has(&rows->tour, index)) {
            OrrEntity entity = world_entity_at(rows->world, index);
            if (!orr_entity_parent(rows->world, entity).index) {
                append_tree(rows, entity);
            }
        }
    }
    edit_tour_append(&rows->tour, edit_tour_closing(0));
    edit_tour_finish(&rows->tour);
}

/// Puts back the run of loose siblings that the entity is in, each after the one before it.
static void place_run(EditRows *rows, OrrEntity entity) {
    const OrrWorld *world = rows->world;
    bool *loose = rows->loose.items;
    OrrEntity previous = orr_entity_previous_sibling(world, entity);
    while (loose[previous.index]) {
        entity = previous;
        previous = orr_entity_previous_sibling(world, entity);
    }
    TourToken after = previous.index ? edit_tour_closing(previous.index)
                                     : edit_tour_opening(orr_entity_parent(world, entity).index);
    for (; loose[entity.index]; entity = orr_entity_next_sibling(world, entity)) {
        edit_tour_paste(&rows->tour, entity.index, after);
        loose[entity.index] = false;
        after = edit_tour_closing(entity.index);
    }
}

/// Marks come in no order. With every marked subtree cut out, though, what is left agrees with
/// the world, and the pieces can go back in any order without forming a cycle.
static void patch(EditRows *rows, WorldMarks marks) {
    for (size_t i = 0; i < marks.count; i++) {
        if (edit_tour_has(&rows->tour, marks.indices[i])) {
            edit_tour_cut(&rows->tour, marks.indices[i]);
        }
    }
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        OrrEntity entity = world_entity_at(rows->world, index);
        if (!knows(rows, entity)) {
            if (edit_tour_has(&rows->tour, index)) {
                edit_tour_remove(&rows->tour, index);
            }
            if (entity.index) {
                claim_flags(rows, entity);
                edit_tour_add(&rows->tour, index);
            }
        }
        rows->loose.items[index] = entity.index != 0;
    }
    for (size_t i = 0; i < marks.count; i++) {
        if (rows->loose.items[marks.indices[i]]) {
            place_run(rows, world_entity_at(rows->world, marks.indices[i]));
        }
    }
}

EditRows *edit_rows_create(OrrWorld *world) {
    EditRows *rows = BASE_NEW(MEMORY_EDITOR, EditRows);
    rows->world = world;
    rows->watch = world_watch_create(world, &(WorldWatchDesc){.hierarchy = true});
    rows->generations.tag = rows->displaced.tag = rows->loose.tag = MEMORY_EDITOR;
    edit_rows_update(rows);
    return rows;
}

void edit_rows_destroy(EditRows *rows) {
    if (!rows) {
        return;
    }
    world_watch_destroy(rows->watch);
    edit_tour_free(&rows->tour);
    base_array_free(&rows->generations);
    base_map_free(&rows->displaced);
    base_array_free(&rows->loose);
    base_free(rows);
}

bool edit_rows_is_bulk(const EditRows *rows, size_t change_count) {
    // One change costs about as much as laying out a hundred entities.
    return change_count > 100 + rows->generations.count / 100;
}

void edit_rows_update(EditRows *rows) {
    WorldMarks marks = world_watch_take(rows->watch);
    OrrEntity scene = scene_active(rows->world);
    bool built = edit_tour_has(&rows->tour, 0);
    if (built && !marks.count && orr_entity_equal(scene, rows->scene)) {
        return;
    }
    uint32_t limit = world_index_limit(rows->world);
    edit_tour_reserve(&rows->tour, limit);
    base_array_resize(&rows->generations, limit);
    base_array_resize(&rows->loose, limit);
    if (!built || edit_rows_is_bulk(rows, marks.count)) {
        rebuild(rows);
    } else {
        patch(rows, marks);
    }
    rows->scene = scene;
    measure_scene(rows);
}

// Reading

/// The number of rows, from the start of the tour, ahead of a row that comes after `before`.
static size_t rows_ahead(const EditRows *rows, const TourSummary *before) {
    return rows->filtered ? before->search.rows + before->search.waiting : before->hidden.count;
}

static bool opens_more_than(const TourSummary *summary, uint32_t count) {
    return summary->entities > count;
}

static bool shows_more_than(const TourSummary *summary, uint32_t count) {
    return summary->hidden.count > count;
}

static bool finds_more_than(const TourSummary *summary, uint32_t count) {
    return summary->search.rows > count;
}

static bool climbs(const TourSummary *summary, uint32_t levels) {
    return summary->depth.least <= -(int32_t)levels;
}

static bool leaves_collapsed(const TourSummary *summary, uint32_t count) {
    return summary->hidden.least <= -(int32_t)count;
}

/// The row that lies `distance` after another.
static EditRow advance(EditRows *rows, EditRow from, uint32_t distance) {
    TourStop stop = edit_tour_seek(&rows->tour, edit_tour_opening(from.entity.index),
                                   rows->filtered ? finds_more_than : shows_more_than, distance);
    uint32_t depth = from.depth + (uint32_t)stop.summary.depth.last - 1;
    // A match brings in its waiting ancestors all at once, and the row may be one of those.
    uint32_t levels = rows->filtered ? stop.summary.search.rows - 1 - distance : 0;
    if (levels) {
        stop = edit_tour_seek(&rows->tour, stop.token, climbs, levels);
    }
    uint32_t index = edit_tour_index(stop.token);
    return (EditRow){{index, rows->generations.items[index]}, depth - levels};
}

size_t edit_rows_count(const EditRows *rows) {
    if (!rows->scene.index || (rows->filtered && !edit_rows_match_count(rows))) {
        return 0;
    }
    size_t end = rows->filtered ? rows->end.search.rows : rows->end.hidden.count;
    return end - rows_ahead(rows, &rows->start) - 1;
}

EditRow edit_rows_at(EditRows *rows, size_t row) {
    if (row >= edit_rows_count(rows)) {
        return (EditRow){0};
    }
    EditRow found = advance(rows, (EditRow){rows->scene, 0}, (uint32_t)row + 1);
    found.depth--;
    return found;
}

void edit_rows_read(EditRows *rows, size_t first, size_t count, EditRow *result) {
    BASE_ASSERT(!count || first + count <= edit_rows_count(rows));
    for (size_t i = 0; i < count; i++) {
        result[i] = i ? advance(rows, result[i - 1], 1) : edit_rows_at(rows, first);
    }
}

/// Returns whether the entity lies below the scene, and if so what precedes it.
static bool locate(EditRows *rows, OrrEntity entity, TourSummary *before) {
    if (!knows(rows, entity)) {
        return false;
    }
    *before = edit_tour_before(&rows->tour, edit_tour_opening(entity.index));
    return before->entities > rows->start.entities && before->entities < rows->end.entities;
}

size_t edit_rows_find(EditRows *rows, OrrEntity entity) {
    TourSummary before;
    if (!locate(rows, entity, &before)) {
        return EDIT_NO_ROW;
    }
    bool shown = before.hidden.last == 0;
    if (rows->filtered) {
        TourSummary through = edit_tour_before(&rows->tour, edit_tour_closing(entity.index));
        shown = through.search.matches > before.search.matches;
    }
    return shown ? rows_ahead(rows, &before) - rows_ahead(rows, &rows->start) - 1 : EDIT_NO_ROW;
}

bool edit_rows_in_scene(EditRows *rows, OrrEntity entity) {
    TourSummary before;
    return locate(rows, entity, &before);
}

size_t edit_rows_node_count(const EditRows *rows) {
    return rows->scene.index ? rows->end.entities - rows->start.entities - 1 : 0;
}

uint32_t edit_rows_deepest(EditRows *rows) {
    if (!edit_rows_node_count(rows)) {
        return 0;
    }
    // The seek ends at the last node, having counted the scene and a node itself as levels.
    TourStop stop = edit_tour_seek(&rows->tour, edit_tour_opening(rows->scene.index),
                                   opens_more_than, (uint32_t)edit_rows_node_count(rows));
    return (uint32_t)stop.summary.deepest - 2;
}

// Expansion

bool edit_rows_is_expanded(EditRows *rows, OrrEntity entity) {
    return knows(rows, entity) && edit_tour_flag(&rows->tour, entity.index, TOUR_EXPANDED);
}

void edit_rows_expand(EditRows *rows, OrrEntity entity, bool expanded) {
    if (knows(rows, entity)) {
        edit_tour_set_flag(&rows->tour, entity.index, TOUR_EXPANDED, expanded);
        measure_scene(rows);
    }
}

void edit_rows_expand_subtree(EditRows *rows, OrrEntity entity, bool expanded) {
    if (knows(rows, entity)) {
        edit_tour_expand_subtree(&rows->tour, entity.index, expanded);
        measure_scene(rows);
    }
}

void edit_rows_expand_all(EditRows *rows, bool expanded) {
    edit_rows_expand_subtree(rows, rows->scene, expanded);
}

void edit_rows_reveal(EditRows *rows, OrrEntity entity) {
    TourSummary before;
    if (!locate(rows, entity, &before) || !before.hidden.last) {
        return;
    }
    // The first collapsed entity to close after a subtree is its nearest collapsed ancestor.
    uint32_t index = entity.index;
    for (int32_t left = before.hidden.last; left > 0; left--) {
        TourStop stop = edit_tour_seek(&rows->tour, edit_tour_opening(index), leaves_collapsed, 1);
        index = edit_tour_index(stop.token);
        edit_tour_set_flag(&rows->tour, index, TOUR_EXPANDED, true);
    }
    measure_scene(rows);
}

// Filtering

void edit_rows_filter(EditRows *rows, const bool *matches, size_t count) {
    edit_tour_set_matches(&rows->tour, matches, count);
    rows->filtered = true;
    measure_scene(rows);
}

void edit_rows_stop_filtering(EditRows *rows) {
    rows->filtered = false;
}

bool edit_rows_is_filtered(const EditRows *rows) {
    return rows->filtered;
}

void edit_rows_set_match(EditRows *rows, OrrEntity entity, bool match) {
    if (knows(rows, entity)) {
        edit_tour_set_flag(&rows->tour, entity.index, TOUR_MATCH, match);
        measure_scene(rows);
    }
}

bool edit_rows_is_match(EditRows *rows, OrrEntity entity) {
    return rows->filtered && knows(rows, entity) &&
           edit_tour_flag(&rows->tour, entity.index, TOUR_MATCH);
}

size_t edit_rows_match_count(const EditRows *rows) {
    return rows->filtered ? rows->end.search.matches - rows->start.search.matches : 0;
}
