/// Tools that take over the left mouse button in the Scene view, such as those that draw brushes.
///
/// One tool is in use at a time, in place of the gizmo. The camera moves as ever. Escape cancels
/// the tool's drag, or with none leaves the tool. Add a tool to tools.c.
#pragma once

#include "editor/viewport/view.h"

/// The left button, on one frame of one view.
typedef struct ViewportPointer {
    UiPoint position;
    ViewportRay ray;
    bool hovered;   ///< Over the view, with no button down.
    bool pressed;   ///< `position` is where the button went down.
    bool held;      ///< From `pressed` until just before `released` or `cancelled`.
    bool dragged;   ///< It has moved a few points since it was pressed.
    bool released;  ///< Keep what the drag did.
    bool cancelled; ///< Take it back. Escape or the right button, or the view has gone.
} ViewportPointer;

/// Every function may be NULL. All views share the tool's one state.
typedef struct ViewportToolDesc {
    /// Its command, without `run` and `checked`. A `menu` of "View/Tools" lists it.
    ScriptRow row;
    bool no_button;    ///< Something else starts it, so it has no place in the toolbar.
    size_t state_size; ///< Zeroed whenever a document opens.

    /// Builds a row of widgets in the strip under the toolbar. Start each with ui_same_line.
    void (*options)(Viewport *view, void *state);
    /// Acts on the mouse, and may add to `view->lines`. It runs ahead of the picture.
    void (*use)(Viewport *view, void *state, const ViewportPointer *pointer);
    /// Draws over the picture. The place for editor_set_hint.
    void (*draw)(Viewport *view, void *state, const ViewportPointer *pointer);
    /// Offered Escape when no button is down. Returns whether it had something to cancel.
    bool (*escape)(Viewport *view, void *state);
    /// Another tool is taking over, or the document is closing. Frees what the state holds.
    void (*leave)(Viewport *view, void *state);

    // These apply whichever tool is in use.

    /// Adds to `view->lines`, for things that have no mesh to show them.
    void (*guides)(Viewport *view, void *state);
    /// Draws over the picture, under the tool in use.
    void (*overlay)(Viewport *view, void *state);
    /// The node of its own that a click at the point selects, or none. `hit` is the mesh there.
    OrrEntity (*pick)(Viewport *view, void *state, UiPoint point, RenderHit hit);
    /// Appends its nodes that a marquee selects.
    void (*pick_within)(Viewport *view, void *state, UiRect marquee, EntityArray *nodes);
    /// Offered an entity that is being dragged over the view. Returns whether it answered, with
    /// ui_drop_accept or ui_drop_refuse.
    bool (*drop)(Viewport *view, void *state, OrrEntity entity);
    /// Frees what these hold, as the document closes.
    void (*close)(void *state);
} ViewportToolDesc;

/// Ends in NULL.
extern const ViewportToolDesc *const viewport_tools[];

/// The Scene panel that last had the focus, for other panels that work with a tool.
Viewport *viewport_current(Editor *editor);
/// NULL stands for the gizmo.
const ViewportToolDesc *viewport_tool(const Viewport *view);
void viewport_tool_choose(Viewport *view, const ViewportToolDesc *tool);
void *viewport_tool_state(const Viewport *view, const ViewportToolDesc *tool);

// For tools. See also viewport_find_surface, viewport_snap_on_surface and viewport_steps.

/// The surface or the ground under a point, kept to the grid if snapping is on.
bool viewport_tool_surface(Viewport *view, UiPoint point, RenderHit *hit);
/// A line in the scene, which what is in front of it hides.
void viewport_tool_line(Viewport *view, vec3s from, vec3s to, UiColor color);
/// These draw over the picture. A polygon is convex, and is filled faintly and outlined.
void viewport_draw_line(const Viewport *view, vec3s from, vec3s to, UiColor color, float thickness);
void viewport_draw_polygon(const Viewport *view, const vec3s *corners, size_t count, UiColor color);
/// A see-through box: the ghost of what is about to be placed.
void viewport_draw_ghost(const Viewport *view, SceneBounds bounds, mat4s matrix, UiColor color);
/// A few words beside the pointer. Observers see "Tool Readout".
void viewport_draw_readout(const Viewport *view, const char *text);

// For the Scene panel.

void viewport_tools_add_commands(Panel *first);
void viewport_tools_close(Viewport *view);
/// Continues the toolbar.
void viewport_tools_buttons(Viewport *view);
/// Takes the strip of options off the top of `rect`.
void viewport_tools_strip(Viewport *view, UiRect *rect);
/// Runs the tool in use, and every tool's guides.
ViewportPointer viewport_tools_use(Viewport *view, bool hovered);
void viewport_tools_draw(Viewport *view, const ViewportPointer *pointer);
/// Ends a drag whose release will never be seen.
void viewport_tools_abandon(Viewport *view);
OrrEntity viewport_tools_pick(Viewport *view, UiPoint point);
void viewport_tools_pick_within(Viewport *view, UiRect marquee, EntityArray *nodes);
bool viewport_tools_drop(Viewport *view, OrrEntity entity);
