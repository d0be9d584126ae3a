/// Dropping on the tree: nodes are reparented or reordered, models and files become nodes, and
/// materials go to meshes.
#include "editor/project/drop.h"
#include "editor/assign.h"
#include "editor/hierarchy/hierarchy.h"
#include "scene/library.h"
#include "world/delta.h"

#define EXPAND_DELAY 0.7
#define EDGE_SHARE 0.28f ///< Of a row's height, at each edge, that means "beside" and not "into".

/// A place in the tree, and the line or box that shows it.
typedef struct Drop {
    WorldPlace place;
    UiRect mark;
} Drop;

static UiRect line_at(const Hierarchy *hierarchy, UiRect row, float y, uint32_t depth) {
    ui_cut_left(&row, editor_hierarchy_indent(hierarchy, depth) + UI_ICON_SIZE + UI_GAP);
    return (UiRect){row.x, y, row.width, 0};
}

/// Merged rows come last among their siblings, so beside one is at the end of those.
static WorldPlace place_beside(const OrrWorld *world, EditItem item, bool after) {
    if (item.archetype) {
        return (WorldPlace){item.entity};
    }
    return (WorldPlace){orr_entity_parent(world, item.entity),
                        after ? orr_entity_next_sibling(world, item.entity) : item.entity};
}

/// The gap between a row and the next. Where branches end there, it belongs to several levels,
/// and the pointer picks one by how far left it is.
static Drop drop_below(Panel *panel, EditRow row, size_t number, UiRect rect) {
    Hierarchy *hierarchy = panel->state;
    const OrrWorld *world = panel->world;
    EditRow next = edit_rows_at(hierarchy->rows, number + 1);
    float y = rect.y + rect.height;
    if (next.depth > row.depth) {
        return (Drop){place_beside(world, next.item, false),
                      line_at(hierarchy, rect, y, next.depth)};
    }
    float x = ui_mouse(panel->ui)->position.x;
    while (row.depth > next.depth && x < line_at(hierarchy, rect, y, row.depth).x) {
        row = (EditRow){edit_rows_parent(hierarchy->rows, row.item), row.depth - 1};
    }
    return (Drop){place_beside(world, row.item, true), line_at(hierarchy, rect, y, row.depth)};
}

static Drop drop_at_pointer(Panel *panel, EditRow row, size_t number, UiRect rect) {
    float down = (ui_mouse(panel->ui)->position.y - rect.y) / rect.height;
    if (down < EDGE_SHARE) {
        return (Drop){place_beside(panel->world, row.item, false),
                      line_at(panel->state, rect, rect.y, row.depth)};
    }
    bool below = down > 1 - EDGE_SHARE || row.item.archetype; // A merged row has no inside.
    return below ? drop_below(panel, row, number, rect) : (Drop){{row.item.entity}, rect};
}

static EditCommand move_command(Panel *panel, const EditorDrag *drag, WorldPlace place) {
    EditCommand command = {EDIT_REPARENT, .targets = &drag->entity, .target_count = 1,
                           .parent = place.parent, .before = place.before};
    if (drag->selection) {
        command.targets = edit_selection_entities(panel->selection);
        command.target_count = edit_selection_count(panel->selection);
    }
    return command;
}

static const DropCheck *check_move(Panel *panel, const EditorDrag *drag, const EditCommand *move) {
    DropCheck *check = &((Hierarchy *)panel->state)->drop;
    uint64_t version = world_version(panel->world);
    uint64_t selection_version = edit_selection_version(panel->selection);
    if (!orr_entity_equal(check->dragged, drag->entity) ||
        !orr_entity_equal(check->parent, move->parent) || check->world_version != version ||
        check->selection_version != selection_version) {
        *check = (DropCheck){drag->entity, move->parent, version, selection_version};
        check->allowed = edit_can_reparent(panel->document, move->targets, move->target_count,
                                           move->parent, &check->reason);
    }
    return check;
}

static void offer_move(Panel *panel, EditorDrag drag, Drop drop) {
    Hierarchy *hierarchy = panel->state;
    EditCommand move = move_command(panel, &drag, drop.place);
    const DropCheck *check = check_move(panel, &drag, &move);
    if (!check->allowed) {
        ui_drop_refuse(panel->ui, check->reason.message);
    } else if (ui_drop_accept(panel->ui, drop.mark)) {
        edit_post(panel->document, &move);
        if (!drag.selection) {
            editor_hierarchy_select(panel, (EditItem){drag.entity}, 0);
        }
        // Revealing a member would open a merged row where it lands.
        bool is_merged = drag.selection && hierarchy->cursor.archetype;
        if (is_merged) {
            hierarchy->cursor.entity = drop.place.parent;
            hierarchy->anchor = hierarchy->cursor;
            edit_rows_reveal(hierarchy->rows, drop.place.parent);
            edit_rows_expand(hierarchy->rows, (EditItem){drop.place.parent}, true);
        } else {
            hierarchy->to_reveal = drag.entity;
        }
    }
}

static void offer_material(Panel *panel, OrrEntity material, Drop drop) {
    const SceneMesh *mesh = orr_entity_get(panel->world, drop.place.parent, SCENE_MESH);
    if (!mesh || !orr_entity_alive(panel->world, mesh->model)) {
        ui_drop_refuse(panel->ui, "Drop a material on a mesh");
    } else if (ui_drop_accept(panel->ui, drop.mark)) {
        editor_assign_material(panel, mesh->model, material);
    }
}

static bool is_material(const Panel *panel, const EditorDrag *drag) {
    return orr_entity_get(panel->world, drag->entity, SCENE_MATERIAL);
}

static void offer_drop(Panel *panel, EditorDrag drag, Drop drop) {
    if (orr_entity_get(panel->world, drag.entity, SCENE_TRANSFORM)) {
        offer_move(panel, drag, drop);
    } else if (is_material(panel, &drag)) {
        offer_material(panel, drag.entity, drop);
    } else if (!orr_entity_get(panel->world, drag.entity, SCENE_MODEL)) {
        ui_drop_refuse(panel->ui, "Drop a node, a model or a material here");
    } else if (ui_drop_accept(panel->ui, drop.mark)) {
        edit_post(panel->document,
                  &(EditCommand){EDIT_CREATE, .object = EDIT_EMPTY, .targets = &drag.entity,
                                 .target_count = 1, .parent = drop.place.parent,
                                 .before = drop.place.before});
    }
}

static void offer_files(Panel *panel, Drop drop) {
    ProjectPaths files = project_drop_target(panel->ui);
    if (files.count) {
        project_offer_instances(
            panel, files, drop.mark,
            (EditCommand){.parent = drop.place.parent, .before = drop.place.before});
    }
}

static void expand_after_lingering(Panel *panel, EditItem item) {
    Hierarchy *hierarchy = panel->state;
    if (!edit_item_equal(item, hierarchy->lingered)) {
        hierarchy->lingered = item;
        hierarchy->linger_start = ui_time(panel->ui);
    }
    if (!edit_rows_contents(hierarchy->rows, item).children ||
        edit_rows_is_expanded(hierarchy->rows, item)) {
        return;
    }
    double left = hierarchy->linger_start + EXPAND_DELAY - ui_time(panel->ui);
    if (left > 0) {
        ui_request_frame(panel->ui, left);
    } else {
        editor_hierarchy_fold(panel, item, true, 0);
    }
}

void editor_hierarchy_drop_on_row(Panel *panel, EditRow row, size_t number, UiRect rect) {
    Hierarchy *hierarchy = panel->state;
    const EditorDrag *drag = ui_drop_target(panel->ui, EDITOR_DRAG_ENTITY, NULL);
    OrrEntity entity = row.item.archetype ? ORR_NO_ENTITY : row.item.entity;
    Drop drop = {{entity}, rect};
    bool has_files = project_drop_target(panel->ui).count;
    if (has_files || (drag && !is_material(panel, drag))) {
        drop = drop_at_pointer(panel, row, number, rect);
    }
    bool inside = (drag || has_files) && (drop.mark.height > 0 || row.item.archetype);
    // Every drag starts over its own row, which is no mistake to complain of.
    bool at_home = drag && orr_entity_equal(drag->entity, drop.place.parent) &&
                   orr_entity_equal(drag->entity, entity);
    at_home |= drag && drag->selection && row.item.archetype &&
               edit_item_equal(row.item, hierarchy->cursor);
    if (inside && !at_home) {
        expand_after_lingering(panel, row.item);
    } else if (edit_item_equal(hierarchy->lingered, row.item)) {
        hierarchy->lingered = (EditItem){0};
    }
    if (drag && !at_home) {
        offer_drop(panel, *drag, drop);
    }
    offer_files(panel, drop);
}

void editor_hierarchy_drop_at_end(Panel *panel, UiRect rect) {
    const EditorDrag *drag = ui_drop_target(panel->ui, EDITOR_DRAG_ENTITY, NULL);
    Drop drop = {{scene_active(panel->world)}, line_at(panel->state, rect, rect.y, 0)};
    if (drag) {
        offer_drop(panel, *drag, drop);
    }
    offer_files(panel, drop);
}
