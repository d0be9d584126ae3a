/// What a gizmo does to the world, and what that makes of each node's own transform.
#pragma once

#include "scene/components.h"

typedef enum ViewportTool {
    VIEWPORT_SELECT,
    VIEWPORT_MOVE,
    VIEWPORT_ROTATE,
    VIEWPORT_SCALE,
} ViewportTool;

/// In world space. Each tool reads only the fields that name it.
typedef struct ViewportMotion {
    ViewportTool tool;
    vec3s offset;  ///< Move.
    vec3s pivot;   ///< Rotate and scale.
    vec3s axis;    ///< Rotate: a unit vector.
    float angle;   ///< Rotate.
    mat3s axes;    ///< Scale: unit vectors, which need not be square to each other.
    vec3s factors; ///< Scale: along each of `axes`.
} ViewportMotion;

/// The unit directions of a placement's axes. One that is scaled to nothing is made up.
mat3s viewport_motion_axes(mat4s placement);

/// A node's transform after the motion, under a parent with that placement. Numbers that the
/// motion has no reason to change keep their exact bits.
///
/// A transform can't hold shear. So under an unevenly scaled parent, rotating changes only the
/// node's rotation, about the asked axis, and the parent goes on stretching it.
SceneTransform viewport_motion_apply(const ViewportMotion *motion, const SceneTransform *transform,
                                     mat4s parent);
/// The transform that puts a node where `goal` is, facing the same way. Its scale is kept.
SceneTransform viewport_motion_align(const SceneTransform *transform, mat4s parent, mat4s goal);
