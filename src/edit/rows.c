/// The rows are the active scene's stretch of the tour.
#include "edit/rows.h"

#include "edit/rows_tree.h"
#include "scene/library.h"

struct EditRows {
    InspectModel *model;
    WorldWatch *moves, *descriptions;
    InspectSearch *searches[EDIT_LENS_COUNT];
    RowTree tree;
    bool built; ///< For this folding, and this epoch of the model.
    uint32_t epoch;

    uint32_t scene;         ///< Its node.
    bool measured;          ///< These two hold. Every change to the tour ends that.
    TourSummary start, end; ///< Of all that precedes the scene's opening and closing tokens.
};

static RowNode *node_at(const EditRows *rows, uint32_t id) {
    return &rows->tree.nodes.items[id];
}

static void measure_scene(EditRows *rows) {
    Tour *tour = &rows->tree.tour;
    if (rows->measured) {
        return;
    }
    // Rows are counted from the start of the tour, so nothing may hide the scene itself.
    for (uint32_t id = rows->scene; id; id = node_at(rows, id)->parent) {
        if (!edit_tour_flag(tour, id, TOUR_EXPANDED)) {
            edit_tour_set_flag(tour, id, TOUR_EXPANDED, true);
        }
    }
    rows->start = rows->end = (TourSummary){0};
    if (rows->scene) {
        rows->start = edit_tour_before(tour, edit_tour_opening(rows->scene));
        rows->end = edit_tour_before(tour, edit_tour_closing(rows->scene));
    }
    rows->measured = true;
}

static void set_flag(EditRows *rows, uint32_t id, TourFlag flag, bool on) {
    if (id) {
        edit_tour_set_flag(&rows->tree.tour, id, flag, on);
        rows->measured = false;
    }
}

// Keeping up with the world

EditRows *edit_rows_create(InspectModel *model, EditFolding folding) {
    OrrWorld *world = inspect_world(model);
    EditRows *rows = BASE_NEW(MEMORY_EDITOR, EditRows);
    *rows = (EditRows){.model = model,
                       .moves = world_watch_create(world, &(WorldWatchDesc){.hierarchy = true}),
                       .descriptions = inspect_watch_create(model),
                       .searches = {inspect_search_create(model), inspect_search_create(model)},
                       .tree = {world, model, folding}};
    edit_rows_update(rows);
    return rows;
}

void edit_rows_destroy(EditRows *rows) {
    if (!rows) {
        return;
    }
    world_watch_destroy(rows->moves);
    inspect_watch_destroy(rows->model, rows->descriptions);
    for (EditLens lens = 0; lens < EDIT_LENS_COUNT; lens++) {
        inspect_search_destroy(rows->searches[lens]);
    }
    edit_tree_free(&rows->tree);
    base_free(rows);
}

void edit_rows_set_folding(EditRows *rows, EditFolding folding) {
    EditFolding was = rows->tree.folding;
    rows->built &= was.siblings == folding.siblings && was.internals == folding.internals &&
                   was.lingers == folding.lingers;
    rows->tree.folding = folding;
}

/// Whether starting afresh is cheaper than taking this many changes one at a time.
static bool is_bulk(const EditRows *rows, size_t change_count) {
    return change_count > 100 + rows->tree.nodes.count / 8;
}

typedef struct Matches {
    const RowNode *nodes;
    const bool *flags;
    size_t count;
} Matches;

static bool is_match(void *user, uint32_t id) {
    const Matches *matches = user;
    const RowNode *node = &matches->nodes[id];
    return !node->is_group && node->placed && node->entity.index < matches->count &&
           matches->flags[node->entity.index];
}

static void follow_search(EditRows *rows, EditLens lens) {
    InspectChanges changes = inspect_search_update(rows->searches[lens]);
    if (!inspect_search_is_active(rows->searches[lens])) {
        return;
    }
    TourFlag flag = lens == EDIT_FILTER ? TOUR_MATCH : TOUR_LIT;
    Matches matches = {rows->tree.nodes.items};
    matches.flags = inspect_search_flags(rows->searches[lens], &matches.count);
    if (changes.all || is_bulk(rows, changes.flipped.count)) {
        edit_tour_set_flags(&rows->tree.tour, flag, is_match, &matches);
        rows->measured = false;
        return;
    }
    for (size_t i = 0; i < changes.flipped.count; i++) {
        uint32_t id = rows->tree.node_of.items[changes.flipped.indices[i]];
        set_flag(rows, id, flag, is_match(&matches, id));
    }
}

void edit_rows_update(EditRows *rows) {
    inspect_model_update(rows->model);
    WorldMarks moved = world_watch_take(rows->moves);
    WorldMarks described = world_watch_take(rows->descriptions);
    if (!rows->built || rows->epoch != inspect_epoch(rows->model) ||
        is_bulk(rows, BASE_MAX(moved.count, described.count))) {
        edit_tree_build(&rows->tree);
        rows->built = true;
        rows->epoch = inspect_epoch(rows->model);
        rows->measured = false;
    } else if (moved.count || described.count) {
        edit_tree_patch(&rows->tree, moved, described);
        rows->measured = false;
    }
    uint32_t scene = edit_tree_node(&rows->tree, (EditItem){scene_active(rows->tree.world)});
    rows->measured &= scene == rows->scene;
    rows->scene = scene;
    for (EditLens lens = 0; lens < EDIT_LENS_COUNT; lens++) {
        follow_search(rows, lens);
    }
}

// Reading

/// The number of rows, from the start of the tour, ahead of a row that comes after `before`.
static size_t rows_ahead(const EditRows *rows, const TourSummary *before) {
    return edit_rows_is_filtered(rows) ? before->search.rows + before->search.waiting
                                       : before->hidden.count;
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

typedef struct Place {
    uint32_t node, level;
} Place;

/// The row that lies `distance` after another.
static Place advance(EditRows *rows, Place from, uint32_t distance) {
    bool filtered = edit_rows_is_filtered(rows);
    TourStop stop = edit_tour_seek(&rows->tree.tour, edit_tour_opening(from.node),
                                   filtered ? finds_more_than : shows_more_than, distance);
    uint32_t level = from.level + (uint32_t)stop.summary.depth.last - 1;
    // A match brings in its waiting ancestors all at once, and the row may be one of those.
    uint32_t levels = filtered ? stop.summary.search.rows - 1 - distance : 0;
    if (levels) {
        stop = edit_tour_seek(&rows->tree.tour, stop.token, climbs, levels);
    }
    return (Place){edit_tour_index(stop.token), level - levels};
}

size_t edit_rows_count(EditRows *rows) {
    measure_scene(rows);
    bool filtered = edit_rows_is_filtered(rows);
    if (!rows->scene || (filtered && rows->end.search.matches == rows->start.search.matches)) {
        return 0;
    }
    size_t end = filtered ? rows->end.search.rows : rows->end.hidden.count;
    return end - rows_ahead(rows, &rows->start) - 1;
}

EditRow edit_rows_at(EditRows *rows, size_t row) {
    EditRow found = {0};
    edit_rows_read(rows, row, row < edit_rows_count(rows), &found);
    return found;
}

void edit_rows_read(EditRows *rows, size_t first, size_t count, EditRow *result) {
    BASE_ASSERT(!count || first + count <= edit_rows_count(rows));
    Place place = {rows->scene};
    for (size_t i = 0; i < count; i++) {
        place = advance(rows, place, i ? 1 : (uint32_t)first + 1);
        result[i] = (EditRow){edit_tree_item(&rows->tree, place.node), place.level - 1};
    }
}

/// The item's node if it lies below the scene, and then what precedes it.
static uint32_t locate(EditRows *rows, EditItem item, TourSummary *before) {
    uint32_t id = edit_tree_node(&rows->tree, item);
    if (!id) {
        return 0;
    }
    measure_scene(rows);
    *before = edit_tour_before(&rows->tree.tour, edit_tour_opening(id));
    return before->entities > rows->start.entities && before->entities < rows->end.entities ? id
                                                                                            : 0;
}

size_t edit_rows_find(EditRows *rows, EditItem item) {
    Tour *tour = &rows->tree.tour;
    TourSummary before;
    uint32_t id = locate(rows, item, &before);
    if (!id) {
        return EDIT_NO_ROW;
    }
    bool shown =
        edit_rows_is_filtered(rows)
            ? edit_tour_before(tour, edit_tour_closing(id)).search.matches > before.search.matches
            : before.hidden.last == 0 && !edit_tour_flag(tour, id, TOUR_TUCKED);
    return shown ? rows_ahead(rows, &before) - rows_ahead(rows, &rows->start) - 1 : EDIT_NO_ROW;
}

bool edit_rows_in_scene(EditRows *rows, OrrEntity entity) {
    TourSummary before;
    return locate(rows, (EditItem){entity}, &before);
}

size_t edit_rows_node_count(EditRows *rows) {
    measure_scene(rows);
    return rows->scene ? rows->end.entities - rows->start.entities - 1 : 0;
}

uint32_t edit_rows_deepest(EditRows *rows) {
    if (!edit_rows_node_count(rows)) {
        return 0;
    }
    // The seek ends at the last node, having counted the scene and a node itself as levels.
    TourStop stop = edit_tour_seek(&rows->tree.tour, edit_tour_opening(rows->scene),
                                   opens_more_than, (uint32_t)edit_rows_node_count(rows));
    return (uint32_t)stop.summary.deepest - 2;
}

// The shape of the tree

EditItem edit_rows_parent(const EditRows *rows, EditItem item) {
    return edit_tree_item(&rows->tree, node_at(rows, edit_tree_node(&rows->tree, item))->parent);
}

EditContents edit_rows_contents(const EditRows *rows, EditItem item) {
    const RowNode *node = node_at(rows, edit_tree_node(&rows->tree, item));
    if (!node->placed) {
        return (EditContents){0};
    }
    if (node->is_group) {
        return (EditContents){node->count, .last = node_at(rows, node->last)->entity};
    }
    return (EditContents){orr_entity_child_count(rows->tree.world, item.entity) - node->count,
                          node->count};
}

OrrEntity edit_rows_previous_member(const EditRows *rows, OrrEntity member) {
    uint32_t id = edit_tree_node(&rows->tree, (EditItem){member});
    return node_at(rows, node_at(rows, id)->previous)->entity;
}

// Expansion

bool edit_rows_is_expanded(EditRows *rows, EditItem item) {
    uint32_t id = edit_tree_node(&rows->tree, item);
    return id && edit_tour_flag(&rows->tree.tour, id, TOUR_EXPANDED);
}

void edit_rows_expand(EditRows *rows, EditItem item, bool expanded) {
    set_flag(rows, edit_tree_node(&rows->tree, item), TOUR_EXPANDED, expanded);
}

void edit_rows_expand_subtree(EditRows *rows, EditItem item, bool expanded) {
    uint32_t id = edit_tree_node(&rows->tree, item);
    if (id) {
        edit_tour_expand_subtree(&rows->tree.tour, id, expanded);
        rows->measured = false;
    }
}

void edit_rows_expand_all(EditRows *rows, bool expanded) {
    edit_rows_expand_subtree(rows, edit_tree_item(&rows->tree, rows->scene), expanded);
}

bool edit_rows_is_chip_open(EditRows *rows, OrrEntity entity) {
    return node_at(rows, edit_tree_node(&rows->tree, (EditItem){entity}))->chip_open &&
           edit_rows_is_expanded(rows, (EditItem){entity});
}

void edit_rows_open_chip(EditRows *rows, OrrEntity entity, bool open) {
    uint32_t id = edit_tree_node(&rows->tree, (EditItem){entity});
    if (id) {
        edit_tree_open_chip(&rows->tree, id, open);
        rows->measured = false;
    }
    if (open) {
        set_flag(rows, id, TOUR_EXPANDED, true);
    }
}

void edit_rows_reveal(EditRows *rows, OrrEntity entity) {
    Tour *tour = &rows->tree.tour;
    TourSummary before;
    uint32_t id = locate(rows, (EditItem){entity}, &before);
    if (!id) {
        return;
    }
    if (edit_tour_flag(tour, id, TOUR_TUCKED)) {
        edit_tree_open_chip(&rows->tree, node_at(rows, id)->parent, true);
        rows->measured = false;
    }
    // The first collapsed node to close after a subtree is its nearest collapsed ancestor.
    for (int32_t left = before.hidden.last; left > 0; left--) {
        id =
            edit_tour_index(edit_tour_seek(tour, edit_tour_opening(id), leaves_collapsed, 1).token);
        set_flag(rows, id, TOUR_EXPANDED, true);
    }
}

enum { SAVED_EXPANDED = 1 << 0, SAVED_CHIP_OPEN = 1 << 1 };

/// Zero for a node that has nothing to open.
static uint64_t lasting_key(const EditRows *rows, uint32_t id) {
    const RowNode *node = node_at(rows, id);
    if (!node->placed || !(node->first || node->last_group)) {
        return 0;
    }
    return node->is_group ? node->key : orr_entity_id(rows->tree.world, node->entity);
}

void edit_rows_save(EditRows *rows, Map *open) {
    for (uint32_t id = 1; id < rows->tree.nodes.count; id++) {
        uint64_t key = lasting_key(rows, id);
        if (key && edit_tour_flag(&rows->tree.tour, id, TOUR_EXPANDED)) {
            base_map_put(open, key,
                         SAVED_EXPANDED | (node_at(rows, id)->chip_open ? SAVED_CHIP_OPEN : 0));
        }
    }
}

void edit_rows_restore(EditRows *rows, const Map *open) {
    for (uint32_t id = 1; id < rows->tree.nodes.count; id++) {
        uint64_t key = lasting_key(rows, id);
        const uint64_t *saved = key ? base_map_find(open, key) : NULL;
        if (saved) {
            set_flag(rows, id, TOUR_EXPANDED, true);
        }
        if (saved && *saved & SAVED_CHIP_OPEN) {
            edit_tree_open_chip(&rows->tree, id, true);
        }
    }
}

// Queries

void edit_rows_set_query(EditRows *rows, EditLens lens, const char *query) {
    inspect_search_set_query(rows->searches[lens], query);
}

const InspectSearch *edit_rows_search(const EditRows *rows, EditLens lens) {
    return rows->searches[lens];
}

bool edit_rows_is_filtered(const EditRows *rows) {
    return inspect_search_is_active(rows->searches[EDIT_FILTER]);
}

size_t edit_rows_lit_count(EditRows *rows, EditItem item) {
    Tour *tour = &rows->tree.tour;
    uint32_t id = edit_tree_node(&rows->tree, item);
    if (!id) {
        return 0;
    }
    uint32_t before = edit_tour_before(tour, edit_tour_opening(id)).lit;
    return edit_tour_before(tour, edit_tour_closing(id)).lit - before;
}
