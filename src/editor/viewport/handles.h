/// Where a gizmo's handles are on the screen, and which of them a pointer is on.
#pragma once

#include "editor/viewport/lens.h"
#include "editor/viewport/motion.h"

/// Sizes on the screen, in points.
#define VIEWPORT_ARM_LENGTH 92.0f
#define VIEWPORT_RING_RADIUS 78.0f
#define VIEWPORT_VIEW_RING_RADIUS 94.0f
#define VIEWPORT_CENTER_RADIUS 9.0f

enum { VIEWPORT_RING_SEGMENTS = 64 };

/// An axis is its own number, and a plane is three more than the axis that it leaves out.
typedef enum ViewportHandle {
    VIEWPORT_HANDLE_X,
    VIEWPORT_HANDLE_Y,
    VIEWPORT_HANDLE_Z,
    VIEWPORT_HANDLE_YZ,
    VIEWPORT_HANDLE_XZ,
    VIEWPORT_HANDLE_XY,
    VIEWPORT_HANDLE_VIEW, ///< Moves across the view, rotates about it, or scales uniformly.
    VIEWPORT_NO_HANDLE,
} ViewportHandle;

typedef struct ViewportGizmo {
    ViewportTool tool;
    vec3s origin;
    mat3s axes; ///< Unit vectors. They are not square to each other on a sheared node.
    bool local; ///< The axes are a node's, not the world's.
} ViewportGizmo;

/// A line for an arm, a quad for a plane, an arc for a ring, or one point for the centre.
typedef struct ViewportShape {
    size_t count; ///< Zero if the tool has no such handle, or it can't be used from here.
    vec2s points[VIEWPORT_RING_SEGMENTS + 1];
    vec2s grip;    ///< A place on it that is clear of the other handles.
    float opacity; ///< Falls as the handle turns too far to be of use.
} ViewportShape;

/// The gizmo of a node with that placement. Scaling always uses the node's own axes.
ViewportGizmo viewport_gizmo_at(ViewportTool tool, mat4s placement, bool local);

ViewportShape viewport_handle_shape(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                    ViewportHandle handle);
ViewportHandle viewport_handle_at(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                  vec2s pointer);
/// Whether the handle moves or scales along that one of the gizmo's axes.
bool viewport_handle_has_axis(ViewportHandle handle, int axis);

/// A rotation ring: it is at `center + u * cos(angle) + v * sin(angle)` on the screen.
typedef struct ViewportRing {
    vec3s axis;
    vec2s center, u, v;
    float nearest; ///< The angle of the part that is closest to the viewer.
    float facing;  ///< 1 when it is seen as a circle, and 0 edge on.
} ViewportRing;

/// The gizmo's origin must be in front of the lens.
ViewportRing viewport_handle_ring(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                  ViewportHandle handle);
vec2s viewport_ring_point(const ViewportRing *ring, float angle);
