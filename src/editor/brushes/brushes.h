/// What the tools for brushes share.
#pragma once

#include "edit/brushes.h"
#include "edit/level.h"
#include "editor/viewport/tool.h"

#define BRUSHES_SELECTED_COLOR 0xffa53cffu

extern const ViewportToolDesc brushes_guides, brushes_draw_tool, brushes_push_tool,
    brushes_clip_tool, brushes_surface_tool;

/// NULL during play.
static inline Level *brushes_level(const Viewport *view) {
    return edit_document_level(view->panel->document);
}

/// The face under a point, unless another mesh hides it or its brush is locked.
BrushHit brushes_face_at(Viewport *view, UiPoint point, bool hits_invisible);

/// A plane to draw on. Its coordinates are along `axes`, in the space of `parent`.
typedef struct BrushesPlane {
    OrrEntity parent;
    OrrEntity brush; ///< Whose face it is, if anyone's.
    mat3s axes;      ///< The parent's own, unless the surface slopes.
    mat4s matrix;    ///< From its coordinates to the world's.
    int axis;        ///< Of its normal.
    float facing;    ///< 1 or -1, along that axis.
    vec3s point;     ///< Where it was found, on the grid.
} BrushesPlane;

/// The surface under a point, or the ground, or in a side view the grid.
bool brushes_find_plane(Viewport *view, UiPoint point, BrushesPlane *plane);
/// Where on the plane a point of the screen is, on the grid.
bool brushes_point_on(const Viewport *view, const BrushesPlane *plane, UiPoint point, vec3s *at);
/// How many times `direction` the pointer is from `origin`, which are both in world space. For a
/// line that is seen end on, it goes by how far the pointer is above `start`.
float brushes_along(const Viewport *view, vec3s origin, vec3s direction, UiPoint start,
                    UiPoint point);
/// Brushes keep to the grid unless Ctrl is held.
float brushes_step(const Viewport *view);
float brushes_snap(const Viewport *view, float metres);

UiColor brushes_color(SceneBrushOperation operation);
/// `matrix` is the parent's.
void brushes_draw_solid(const Viewport *view, BrushSolid *solid, mat4s matrix, UiColor color);
void brushes_draw_face(const Viewport *view, BrushFace face, UiColor color);
/// A cross on the plane, where a drag would start.
void brushes_draw_cursor(const Viewport *view, const BrushesPlane *plane, UiColor color);
/// Continues a strip of options.
void brushes_grid_field(const Viewport *view);
/// Shows the hint while the pointer is on the view, or during play why the tool does nothing.
void brushes_hint(const Viewport *view, const ViewportPointer *pointer, const char *hint);
