/// Clicks and marquees. They take whole models, except within the model that is already active,
/// where they take its parts. In a game a click takes the nearest thing that plays a part in it.
#include "editor/viewport/tool.h"

#include "edit/inspect.h"
#include "edit/mirror.h"

/// Finds the models that parts belong to, climbing no path twice.
typedef struct Models {
    const OrrWorld *world;
    Map roots;
} Models;

/// The topmost node above a part. A locked one counts as scenery, and ends the climb. So does
/// a prefab instance, which is a model wherever it is.
static OrrEntity root_of(Models *models, OrrEntity part) {
    OrrEntity top = part;
    const uint64_t *known;
    while (!(known = base_map_find(&models->roots, top.index)) &&
           !orr_entity_get(models->world, top, SCENE_PREFAB_INSTANCE) &&
           viewport_is_movable(models->world, orr_entity_parent(models->world, top))) {
        top = orr_entity_parent(models->world, top);
    }
    OrrEntity root = known ? world_key_entity(*known) : top;
    for (; part.index != top.index; part = orr_entity_parent(models->world, part)) {
        base_map_put(&models->roots, part.index, world_entity_key(root));
    }
    return root;
}

static OrrEntity active_root(Models *models, const EditSelection *selection) {
    OrrEntity active = edit_selection_active(selection);
    return viewport_is_movable(models->world, active) ? root_of(models, active) : ORR_NO_ENTITY;
}

OrrEntity viewport_closed_instance(const Panel *panel, OrrEntity node) {
    const ScenePrefabPart *part = orr_entity_get(panel->world, node, SCENE_PREFAB_PART);
    OrrEntity active = edit_selection_active(panel->selection);
    bool is_open = !part || (active.index && world_is_within(panel->world, active, part->owner));
    return is_open ? ORR_NO_ENTITY : part->owner;
}

static void post(const Panel *panel, EditSelectMode mode, const OrrEntity *nodes, size_t count) {
    edit_post(panel->document,
              &(EditCommand){EDIT_SELECT, .targets = nodes, .target_count = count, .mode = mode});
    if (count == 1) {
        editor_reveal(panel->editor, nodes[0]);
    }
}

/// The nearest node at or above a part that is an instance, or has more than the built-in
/// components of a model. Failing that, the part.
static OrrEntity actor_of(const Panel *panel, OrrEntity part) {
    const InspectModel *model = edit_document_model(panel->document);
    for (OrrEntity node = part; viewport_is_movable(panel->world, node);
         node = orr_entity_parent(panel->world, node)) {
        const InspectSet *own = inspect_own(model, node);
        if (orr_entity_get(panel->world, node, SCENE_PREFAB_INSTANCE) ||
            (inspect_role(model, node) == INSPECT_PRIMARY && own->feature_count &&
             own->features[own->feature_count - 1] >= SCENE_COMPONENT_END)) {
            return node;
        }
    }
    return part;
}

static OrrEntity choose(const Panel *panel, OrrEntity part, EditSelectMode mode) {
    const EditSelection *selection = panel->selection;
    if (edit_mirror_origin(panel->document)) {
        OrrEntity actor = actor_of(panel, part);
        return mode == EDIT_SELECT_REPLACE && edit_selection_has(selection, actor) ? part : actor;
    }
    Models models = {.world = panel->world};
    OrrEntity root = root_of(&models, part);
    bool inside = orr_entity_equal(root, active_root(&models, selection));
    base_map_free(&models.roots);

    if (mode != EDIT_SELECT_REPLACE) {
        bool as_part = inside || edit_selection_has(selection, part);
        return as_part && !edit_selection_has(selection, root) ? part : root;
    }
    // Clicking again goes from the root to the part, and back.
    bool alone = edit_selection_count(selection) == 1;
    if (!inside || (alone && edit_selection_has(selection, part))) {
        return root;
    }
    return !alone && edit_selection_has(selection, root) ? root : part;
}

void viewport_select_at(const Panel *panel, ViewportPicture *picture, const ViewportIcons *icons,
                        UiPoint point) {
    EditSelectMode mode = editor_select_mode(panel->ui);
    OrrEntity node = viewport_icon_at(icons, point), part = ORR_NO_ENTITY;
    if (!node.index || base_cvar_bool(panel->preferences, "viewport.meshes_first")) {
        viewport_picture_refine(picture);
        part = viewport_picture_pick(picture, point, 0).entity;
    }
    if (part.index) {
        node = choose(panel, part, mode);
    } else if (orr_entity_get(panel->world, node, SCENE_PREFAB_PART)) {
        node = choose(panel, node, mode);
    }
    post(panel, mode, &node, node.index != 0);
}

void viewport_select_click(Viewport *view, UiPoint point) {
    bool on_icon = viewport_icon_at(&view->icons, point).index;
    OrrEntity node = on_icon ? ORR_NO_ENTITY : viewport_tools_pick(view, point);
    if (node.index) {
        post(view->panel, editor_select_mode(view->panel->ui), &node, 1);
    } else {
        viewport_select_at(view->panel, &view->picture, &view->icons, point);
    }
}

/// Replaces each part with what it stands for, and leaves none twice.
static void widen(const Viewport *view, EntityArray *parts, EditSelectMode mode) {
    const EditSelection *selection = view->panel->selection;
    Models models = {.world = view->panel->world};
    OrrEntity open = active_root(&models, selection);
    bool whole_is_chosen = edit_selection_has(selection, open) &&
                           (mode != EDIT_SELECT_REPLACE || edit_selection_count(selection) > 1);
    Map taken = {0};
    size_t count = 0;
    BASE_EACH (part, parts) {
        OrrEntity root = root_of(&models, *part);
        OrrEntity node = orr_entity_equal(root, open) && !whole_is_chosen ? *part : root;
        if (!base_map_find(&taken, node.index)) {
            base_map_put(&taken, node.index, 1);
            parts->items[count++] = node;
        }
    }
    parts->count = count;
    base_map_free(&taken);
    base_map_free(&models.roots);
}

void viewport_select_within(Viewport *view, UiRect marquee) {
    EditSelectMode mode = editor_select_mode(view->panel->ui);
    EntityArray nodes = {0};
    viewport_icons_within(&view->icons, marquee, &nodes);
    viewport_picture_refine(&view->picture);
    viewport_picture_pick_rect(&view->picture, marquee, &nodes);
    widen(view, &nodes, mode);
    viewport_tools_pick_within(view, marquee, &nodes);
    post(view->panel, mode, nodes.items, nodes.count);
    base_array_free(&nodes);
}
