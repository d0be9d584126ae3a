/// A node's level is its own if it is selected, and otherwise its parent's. So a change spreads
/// down only as far as it makes a difference, in whatever order the changes come.
#include "editor/viewport/outline.h"

void viewport_outline_open(ViewportOutline *outline, OrrWorld *world, EditSelection *selection,
                           Renderer *renderer) {
    *outline = (ViewportOutline){
        .world = world,
        .selection = selection,
        .renderer = renderer,
        .selection_watch = edit_selection_watch_create(selection),
        .hierarchy_watch = world_watch_create(world, &(WorldWatchDesc){.hierarchy = true}),
        .levels.tag = MEMORY_EDITOR,
    };
    world_watch_take(outline->hierarchy_watch); // All of the world, of which none is outlined yet.
}

void viewport_outline_close(ViewportOutline *outline) {
    render_clear_highlights(outline->renderer);
    edit_selection_watch_destroy(outline->selection_watch);
    world_watch_destroy(outline->hierarchy_watch);
    base_array_free(&outline->levels);
    *outline = (ViewportOutline){0};
}

RenderHighlight viewport_outline_level(const ViewportOutline *outline, OrrEntity node) {
    return node.index < outline->levels.count ? outline->levels.items[node.index] : RENDER_PLAIN;
}

static RenderHighlight due_level(const ViewportOutline *outline, OrrEntity node, OrrEntity active) {
    if (edit_selection_has(outline->selection, node) &&
        orr_entity_get(outline->world, node, SCENE_TRANSFORM)) {
        return orr_entity_equal(node, active) ? RENDER_ACTIVE : RENDER_SELECTED;
    }
    return viewport_outline_level(outline, orr_entity_parent(outline->world, node));
}

static size_t spread(ViewportOutline *outline, OrrEntity root, OrrEntity active) {
    size_t changed = 0;
    for (OrrEntity node = root; node.index;) {
        RenderHighlight level = due_level(outline, node, active);
        bool differs = level != outline->levels.items[node.index];
        // The root's index may have passed to a new entity, which the renderer knows nothing of.
        if (differs || (level != RENDER_PLAIN && node.index == root.index)) {
            outline->levels.items[node.index] = (uint8_t)level;
            render_set_highlight(outline->renderer, node, level);
            changed++;
        }
        node = differs ? orr_entity_walk(outline->world, node, root)
                       : world_walk_past(outline->world, node, root);
    }
    return changed;
}

static size_t spread_marks(ViewportOutline *outline, WorldMarks marks) {
    OrrEntity active = edit_selection_active(outline->selection);
    size_t changed = 0;
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity node = world_entity_at(outline->world, marks.indices[i]);
        if (node.index) {
            changed += spread(outline, node, active);
        } else {
            outline->levels.items[marks.indices[i]] = RENDER_PLAIN;
        }
    }
    return changed;
}

size_t viewport_outline_update(ViewportOutline *outline) {
    base_array_resize(&outline->levels, world_index_limit(outline->world));
    size_t changed = spread_marks(outline, edit_selection_watch_take(outline->selection_watch));
    return changed + spread_marks(outline, world_watch_take(outline->hierarchy_watch));
}
