/// The state of a Scene panel, and the parts that work on it. Each section is one file.
#pragma once

#include "editor/viewport/camera.h"
#include "editor/viewport/drag.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/movers.h"
#include "editor/viewport/outline.h"
#include "editor/viewport/picture.h"
#include "editor/viewport/roster.h"
#include "physics/outline.h"
#include "ui/draw.h"

#define VIEWPORT_PANEL_NAME "Scene"

/// What all Scene panels have in common. The first of them keeps it.
typedef struct ViewportShared {
    ViewportTool tool;
    const struct ViewportToolDesc *tool_in_use; ///< In place of the gizmo. See tool.h.
    BASE_ARRAY(void *) tool_states;
    ViewportOutline outline;
    ViewportRoster markers; ///< Lights and cameras.
    ViewportRoster solids;  ///< Whatever physics takes notice of.
    RenderView *probe;      ///< One pixel, that looks down to find what a node would land on.

    OrrEntity anchor; ///< See viewport_anchor.
    uint64_t anchor_selection_version, anchor_world_version;
} ViewportShared;

/// What the mouse button that went down on the view is doing.
typedef enum ViewportGesture {
    VIEWPORT_IDLE,
    VIEWPORT_ORBITING,
    VIEWPORT_PANNING,
    VIEWPORT_ZOOMING,
    VIEWPORT_FLYING,
    VIEWPORT_SELECTING,
    VIEWPORT_TRANSFORMING,
    VIEWPORT_USING_TOOL,
    VIEWPORT_CANCELLED, ///< Nothing more, until the button comes up.
} ViewportGesture;

typedef struct ViewportNavigation {
    /// The scene that the view was last fitted to. Fitting has to wait for the view's size.
    OrrEntity framed;
    bool side_flattens; ///< Facing a side made it orthographic, so orbiting undoes that.
    bool on_axes;       ///< The axis widget is being dragged.

    bool gliding;
    ViewportCamera from, goal;
    double glide_start;

    vec3s zoom_anchor; ///< Found once for a run of the wheel.
    UiPoint zoom_pointer;
    double zoom_time;

    bool flew;          ///< Since the button went down.
    bool under_way;     ///< A key was moving the camera on the last frame.
    double flight_time; ///< Of that frame.
    bool keys_still_in; ///< Keys that were held in flight may go on repeating.

    bool following;
    OrrEntity followed;
    vec3s followed_position;
} ViewportNavigation;

typedef struct ViewportEdit {
    ViewportDrag drag;
    bool started; ///< The pointer has gone far enough for this to be more than a click.
    ViewportMovers movers;
    ViewportMotion posted;
    bool measured;
    SceneBounds extent; ///< Of the movers, from the gizmo. Measured if they go onto a surface.
} ViewportEdit;

typedef struct Viewport {
    Panel *panel;
    ViewportShared shared;

    ViewportCamera camera;
    UiRect rect;       ///< Of the picture. Empty until it is first drawn.
    ViewportLens lens; ///< Of `camera` and `rect`.
    ViewportPicture picture;
    BASE_ARRAY(RenderLine) lines;
    PhysicsOutline chosen_colliders, other_colliders;

    ViewportGesture gesture;
    MouseButton button;
    ViewportNavigation navigation;
    ViewportEdit edit;
    ViewportIcons icons;
} Viewport;

static inline ViewportShared *viewport_shared(const Viewport *view) {
    return &((Viewport *)view->panel->first->state)->shared;
}

static inline vec2s viewport_vector(UiPoint point) {
    return (vec2s){{point.x, point.y}};
}

static inline UiPoint viewport_point(vec2s vector) {
    return (UiPoint){vector.x, vector.y};
}

static inline UiRect viewport_square(UiPoint center, float radius) {
    return (UiRect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

/// Corners are numbered by bits: 1 is +X, 2 is +Y and 4 is +Z.
static inline vec3s viewport_corner(SceneBounds bounds, int corner) {
    return (vec3s){{(corner & 1 ? bounds.max : bounds.min).x,
                    (corner & 2 ? bounds.max : bounds.min).y,
                    (corner & 4 ? bounds.max : bounds.min).z}};
}

static inline UiColor viewport_axis_color(int axis) {
    return axis == 0 ? UI_COLOR_AXIS_X : axis == 1 ? UI_COLOR_AXIS_Y : UI_COLOR_AXIS_Z;
}

// view.c: the functions of the PanelDesc.

void viewport_create(Panel *panel);
void viewport_open_document(Panel *panel);
void viewport_close_document(Panel *panel);
void viewport_update(Panel *panel);
bool viewport_draw(Panel *panel, OrrError *error);

// navigate.c

/// Moves the camera for the gesture, the wheel, a glide and following. Returns whether it is on
/// the move.
bool viewport_navigate(Viewport *view, bool hovered);
/// Orbits as for that travel of the pointer.
void viewport_orbit(Viewport *view, UiPoint travel);
/// Where the camera is, or is gliding to.
ViewportCamera viewport_goal(const Viewport *view);
void viewport_glide(Viewport *view, ViewportCamera goal);
void viewport_face(Viewport *view, ViewportSide side);
void viewport_toggle_projection(Viewport *view);
void viewport_frame_scene(Viewport *view);
/// Frames the active scene if the view has not shown it yet.
void viewport_meet_scene(Viewport *view);
/// With no node selected, this frames the scene.
void viewport_frame_selection(Viewport *view);

// select.c

void viewport_select_click(Viewport *view, UiPoint point);
/// Completes a marquee, with the modifiers that are held.
void viewport_select_within(Viewport *view, UiRect marquee);

// gizmo.c

/// The node that the gizmo is on: the one selected last that can be moved, or none.
OrrEntity viewport_anchor(Viewport *view);
/// Its tool is VIEWPORT_SELECT if there is none to show.
ViewportGizmo viewport_gizmo(Viewport *view);
/// Returns whether there is a handle at the point.
bool viewport_gizmo_grab(Viewport *view, UiPoint point);
void viewport_gizmo_drag(Viewport *view);
/// Completes the undo step, or else takes it back.
void viewport_gizmo_release(Viewport *view, bool keep);
/// Zeroed unless snapping is on, which Ctrl reverses.
ViewportSteps viewport_steps(const Viewport *view);

// gizmo_draw.c

/// Observers see each handle as "Gizmo/X", "Gizmo/XZ" or "Gizmo/View", and "Gizmo/Readout".
void viewport_gizmo_draw(Viewport *view, ViewportHandle hovered);

// place.c

/// What is under a point: a surface or else the ground. Returns false if there is neither.
bool viewport_find_surface(Viewport *view, UiPoint point, RenderPickFlags flags, RenderHit *hit);
/// Keeps a hit to a grid of that size, in the directions that its surface runs.
vec3s viewport_snap_on_surface(RenderHit hit, float step);
vec3s viewport_spawn_position(Panel *panel);
/// Takes a model or a material that is dropped on the last widget.
void viewport_accept_drops(Viewport *view);
/// Works out `after`, with each mover resting on what is beneath it. They must be selected.
void viewport_drop_to_surface(Viewport *view, ViewportMovers *movers);

// guides.c

/// Replaces `lines` with light ranges, frustums and bounds.
void viewport_guides_build(Viewport *view);
/// Over the picture, since they are inside their meshes. Observers see "Skeletons".
void viewport_skeletons_draw(Viewport *view);

// colliders.c

/// Adds to `lines`.
void viewport_colliders_build(Viewport *view);
void viewport_colliders_draw(const Viewport *view);

// axes.c

/// Observers see "Axes/Top" and so on, and "Axes/Projection".
void viewport_axes(Viewport *view);

// toolbar.c

void viewport_toolbar(Viewport *view);
/// Opens if `open`, at the pointer.
void viewport_context_menu(Viewport *view, bool open);
