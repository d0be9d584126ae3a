/// What physics makes of the scene. The selection's shapes go over the picture, since they are
/// often inside their meshes. The rest go into it, where they hide behind things.
#include "editor/viewport/tool.h"

enum { SELECTION_BUDGET = 4096, SCENE_BUDGET = 65536, MOST_CENTERS = 256 };

#define CENTER_COLOR 0xffe060ffu
#define CENTER_RIM_COLOR 0x101010ffu

static const UiColor inks[] = {
    [PHYSICS_INK_STATIC] = 0x60e890ffu,  [PHYSICS_INK_MOVING] = 0x58c8ffffu,
    [PHYSICS_INK_TRIGGER] = 0xf080e8ffu, [PHYSICS_INK_BOUNDS] = 0xffffff70u,
    [PHYSICS_INK_JOINT] = CENTER_COLOR,
};

void viewport_colliders_build(Viewport *view) {
    const Panel *panel = view->panel;
    bool with_bounds = base_cvar_bool(panel->settings, "collider_bounds");
    PhysicsOutline *chosen = &view->chosen_colliders, *rest = &view->other_colliders;
    physics_outline_begin(chosen, SELECTION_BUDGET);
    const OrrEntity *roots = edit_selection_entities(panel->selection);
    for (size_t i = edit_selection_count(panel->selection); i-- > 0 && chosen->budget;) {
        for (OrrEntity node = roots[i]; node.index && chosen->budget;
             node = orr_entity_walk(panel->world, node, roots[i])) {
            physics_outline_add(chosen, panel->world, node, with_bounds);
        }
    }
    physics_outline_begin(rest, base_cvar_bool(panel->settings, "colliders") ? SCENE_BUDGET : 0);
    const EntityArray *solids = &viewport_shared(view)->solids.entities;
    for (size_t i = 0; i < solids->count && rest->budget; i++) {
        physics_outline_add(rest, panel->world, solids->items[i], with_bounds);
    }
    BASE_EACH (line, &rest->lines) {
        viewport_tool_line(view, line->from, line->to, inks[line->ink]);
    }
}

static void draw_centers(const Viewport *view, const PhysicsPoints *centers) {
    for (size_t i = 0, drawn = 0; i < centers->count && drawn < MOST_CENTERS; i++) {
        vec2s point;
        if (viewport_lens_project(&view->lens, centers->items[i], &point)) {
            ui_draw_disc(view->panel->ui, viewport_point(point), 4.5f, CENTER_RIM_COLOR);
            ui_draw_disc(view->panel->ui, viewport_point(point), 3, CENTER_COLOR);
            drawn++;
        }
    }
}

void viewport_colliders_draw(const Viewport *view) {
    BASE_EACH (line, &view->chosen_colliders.lines) {
        viewport_draw_line(view, line->from, line->to, inks[line->ink], 1);
    }
    draw_centers(view, &view->other_colliders.centers);
    draw_centers(view, &view->chosen_colliders.centers);
}
