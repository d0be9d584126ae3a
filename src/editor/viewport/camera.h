/// The camera of a Scene view: it looks at a pivot from a distance, and never rolls. Every speed
/// is in proportion to that distance, so it handles the same on a screw and on a city.
#pragma once

#include "editor/viewport/lens.h"
#include "render/render.h"
#include "scene/bounds.h"

typedef struct ViewportCamera {
    vec3s pivot;
    float yaw;   ///< About +Y. Zero looks along -Z.
    float pitch; ///< Positive looks down from above.
    float distance;
    float fov; ///< Vertical. An orthographic view is as tall as this is at the pivot.
    bool orthographic;
} ViewportCamera;

/// Where a view looks from. Opposite sides differ in their lowest bit, and a half is the axis.
typedef enum ViewportSide {
    VIEWPORT_RIGHT,
    VIEWPORT_LEFT,
    VIEWPORT_TOP,
    VIEWPORT_BOTTOM,
    VIEWPORT_FRONT,
    VIEWPORT_BACK,
    VIEWPORT_NO_SIDE,
} ViewportSide;

/// Looks at the origin from the front, a little above and to the right.
ViewportCamera viewport_camera_default(void);

/// From the camera's space to the world's.
mat4s viewport_camera_placement(const ViewportCamera *camera);
RenderCamera viewport_camera_for_render(const ViewportCamera *camera);
ViewportLens viewport_camera_lens(const ViewportCamera *camera, vec2s center, vec2s size);

/// Each adds to the yaw and the pitch. Orbiting keeps the pivot still, and looking the eye.
void viewport_camera_orbit(ViewportCamera *camera, float yaw, float pitch);
void viewport_camera_look(ViewportCamera *camera, float yaw, float pitch);
/// Moves along the camera's own right, up and back, in metres.
void viewport_camera_move(ViewportCamera *camera, vec3s offset);
/// Multiplies the distance, keeping `anchor` at its place on the screen.
void viewport_camera_zoom(ViewportCamera *camera, float factor, vec3s anchor);
/// Fills a view of that aspect with the bounds. A single point is only brought to the centre.
void viewport_camera_frame(ViewportCamera *camera, SceneBounds bounds, float aspect);
/// Takes the eye and the direction of something that faces -Z.
void viewport_camera_match(ViewportCamera *camera, mat4s placement);

void viewport_camera_face(ViewportCamera *camera, ViewportSide side);
ViewportSide viewport_camera_side(const ViewportCamera *camera);

/// Part of the way from one to the other, turning the short way round.
ViewportCamera viewport_camera_mix(const ViewportCamera *from, const ViewportCamera *to,
                                   float amount);
