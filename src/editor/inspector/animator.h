/// An animator's preview. Only the renderer sees the pose: the document never changes.
#pragma once

#include "animation/preview.h"
#include "editor/panel.h"

typedef struct InspectorForm InspectorForm;

/// A zeroed preview is off.
typedef struct InspectorPreview {
    OrrEntity node;
    OrrName clip;
    float progress;
    bool paused;
    double time;      ///< Of the last update.
    IndexArray drawn; ///< What the renderer last saw out of its true place.
} InspectorPreview;

/// The rows below an animator's fields.
void inspector_animator(InspectorForm *form);
/// Poses the renderer's copy of the nodes, or puts it back. Call it on every frame.
void inspector_preview_update(InspectorPreview *preview, Panel *panel);
void inspector_preview_close(InspectorPreview *preview, Panel *panel);
