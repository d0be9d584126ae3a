/// Dragging the gizmo. Each frame works from the transforms as they were at the start, so no
/// error builds up, and posts the result into one gesture, which becomes one undo step.
#include "editor/viewport/view.h"

#include "base/math.h"
#include "scene/transform.h"

#include <string.h>

OrrEntity viewport_anchor(Viewport *view) {
    const Panel *panel = view->panel;
    OrrEntity active = edit_selection_active(panel->selection);
    if (!active.index || viewport_is_movable(panel->world, active)) {
        return active;
    }
    ViewportShared *shared = viewport_shared(view);
    if (shared->anchor_selection_version != edit_selection_version(panel->selection) ||
        shared->anchor_world_version != world_version(panel->world)) {
        shared->anchor_selection_version = edit_selection_version(panel->selection);
        shared->anchor_world_version = world_version(panel->world);
        const OrrEntity *selected = edit_selection_entities(panel->selection);
        size_t end = edit_selection_count(panel->selection);
        while (end > 0 && !viewport_is_movable(panel->world, selected[end - 1])) {
            end--;
        }
        shared->anchor = end > 0 ? selected[end - 1] : ORR_NO_ENTITY;
    }
    return shared->anchor;
}

ViewportGizmo viewport_gizmo(Viewport *view) {
    const Panel *panel = view->panel;
    OrrEntity anchor = viewport_shared(view)->tool_in_use ? ORR_NO_ENTITY : viewport_anchor(view);
    return viewport_gizmo_at(anchor.index ? viewport_shared(view)->tool : VIEWPORT_SELECT,
                             scene_world_matrix(panel->world, anchor),
                             base_cvar_bool(panel->preferences, "gizmo.local"));
}

ViewportSteps viewport_steps(const Viewport *view) {
    const Cvars *preferences = view->panel->preferences;
    bool reversed = ui_modifiers(view->panel->ui) & MOD_CTRL;
    if (base_cvar_bool(preferences, "snap.on") == reversed) {
        return (ViewportSteps){0};
    }
    return (ViewportSteps){base_cvar_float(preferences, "snap.distance"),
                           glm_rad(base_cvar_float(preferences, "snap.angle")),
                           base_cvar_float(preferences, "snap.scale")};
}

bool viewport_gizmo_grab(Viewport *view, UiPoint point) {
    ViewportGizmo gizmo = viewport_gizmo(view);
    ViewportHandle handle = viewport_handle_at(&gizmo, &view->lens, viewport_vector(point));
    if (handle == VIEWPORT_NO_HANDLE) {
        return false;
    }
    view->navigation.gliding = false;
    view->edit = (ViewportEdit){
        .drag = viewport_drag_begin(&gizmo, &view->lens, handle, viewport_vector(point))};
    view->edit.posted = view->edit.drag.motion;
    return true;
}

static bool goes_on_surfaces(const Viewport *view) {
    const ViewportDrag *drag = &view->edit.drag;
    bool reversed = ui_modifiers(view->panel->ui) & MOD_SHIFT;
    return drag->gizmo.tool == VIEWPORT_MOVE && drag->handle == VIEWPORT_HANDLE_VIEW &&
           base_cvar_bool(view->panel->preferences, "snap.surface") != reversed;
}

/// How far the movers reach from the gizmo, against a surface with that normal.
static float clearance(Viewport *view, vec3s normal) {
    ViewportEdit *edit = &view->edit;
    if (!edit->measured) {
        SceneBounds bounds = viewport_bounds_of(view->panel->world, edit->movers.nodes.items,
                                                edit->movers.nodes.count);
        vec3s origin = viewport_gizmo(view).origin;
        edit->extent =
            (SceneBounds){glms_vec3_sub(bounds.min, origin), glms_vec3_sub(bounds.max, origin)};
        edit->measured = true;
    }
    vec3s lowest = glms_vec3_minv(glms_vec3_mul(edit->extent.min, normal),
                                  glms_vec3_mul(edit->extent.max, normal));
    return -(lowest.x + lowest.y + lowest.z);
}

static void slide_on_surface(Viewport *view, UiPoint pointer, float step) {
    ViewportDrag *drag = &view->edit.drag;
    RenderHit hit;
    if (viewport_find_surface(view, pointer, RENDER_PICK_SKIP_HIGHLIGHTED, &hit)) {
        vec3s position = glms_vec3_muladds(hit.normal, clearance(view, hit.normal),
                                           viewport_snap_on_surface(hit, step));
        drag->motion.offset = glms_vec3_sub(position, drag->gizmo.origin);
    }
}

static uint64_t gesture_of(const Viewport *view) {
    return (uintptr_t)view;
}

void viewport_gizmo_drag(Viewport *view) {
    static const char *const verbs[] = {
        [VIEWPORT_MOVE] = "Move", [VIEWPORT_ROTATE] = "Rotate", [VIEWPORT_SCALE] = "Scale"};
    const Panel *panel = view->panel;
    ViewportEdit *edit = &view->edit;
    if (!edit->started) {
        viewport_movers_gather(&edit->movers, panel->world,
                               edit_selection_entities(panel->selection),
                               edit_selection_count(panel->selection));
        edit->started = true;
    }
    UiPoint pointer = ui_mouse(panel->ui)->position;
    ViewportSteps steps = viewport_steps(view);
    if (goes_on_surfaces(view)) {
        slide_on_surface(view, pointer, steps.distance);
    } else {
        viewport_drag_update(&edit->drag, viewport_vector(pointer), steps);
    }
    const ViewportMotion *motion = &edit->drag.motion;
    if (memcmp(motion, &edit->posted, sizeof *motion) == 0 || !edit->movers.nodes.count) {
        return;
    }
    viewport_movers_apply(&edit->movers, panel->world, motion, 0, edit->movers.nodes.count);
    EditCommand command = viewport_movers_command(&edit->movers, panel, verbs[motion->tool]);
    command.gesture = gesture_of(view);
    if (edit_post(panel->document, &command)) {
        edit->posted = *motion;
    }
}

void viewport_gizmo_release(Viewport *view, bool keep) {
    ViewportEdit *edit = &view->edit;
    if (edit->started) {
        keep = keep && viewport_movers_changed(&edit->movers);
        edit_post(view->panel->document,
                  &(EditCommand){keep ? EDIT_END_GESTURE : EDIT_CANCEL_GESTURE,
                                 .gesture = gesture_of(view)});
    }
    viewport_movers_free(&edit->movers);
    edit->started = false;
}
