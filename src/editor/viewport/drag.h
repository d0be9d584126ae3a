/// Turns the pointer's travel on a handle into a motion.
#pragma once

#include "editor/viewport/handles.h"

/// The steps that a drag keeps to. Zero is free.
typedef struct ViewportSteps {
    float distance; ///< In world space things land on a grid of this size. Locally they step by it.
    float angle;
    float scale;
} ViewportSteps;

typedef struct ViewportDrag {
    ViewportGizmo gizmo; ///< As it was when the drag began, like the lens.
    ViewportLens lens;
    ViewportHandle handle;
    vec2s start;
    float start_angle; ///< Where a ring was taken.

    vec3s travel; ///< Along each of the gizmo's axes, before snapping.
    float turn;   ///< Before snapping. It counts whole turns.
    ViewportMotion motion;
} ViewportDrag;

ViewportDrag viewport_drag_begin(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                 ViewportHandle handle, vec2s pointer);
/// Brings `motion` up to date. A pointer that means nothing, like one above the horizon of the
/// plane that is being dragged along, leaves it where it was.
void viewport_drag_update(ViewportDrag *drag, vec2s pointer, ViewportSteps steps);

typedef struct ViewportReadout {
    char text[96];
} ViewportReadout;

/// The motion in words: "X 1.5 m", "Y 45°".
ViewportReadout viewport_drag_readout(const ViewportDrag *drag);
