/// The mapping between the world and a rectangle of the screen, for one frame of one view.
#pragma once

#include "base/core.h"
#include "base/math_types.h"

typedef struct ViewportLens {
    vec2s center; ///< Of the rectangle, in points.
    vec2s size;
    vec3s eye, right, up, back;
    bool orthographic;
    /// Metres that a point of the screen spans. In perspective, that is a metre from the eye.
    float point_size;
    float near; ///< Nothing at a lesser depth shows.
} ViewportLens;

typedef struct ViewportRay {
    vec3s origin;
    vec3s direction; ///< A unit vector.
} ViewportRay;

/// How far a position is in front of the eye.
float viewport_lens_depth(const ViewportLens *lens, vec3s position);
/// Metres that a point of the screen spans at a position.
float viewport_lens_point_size(const ViewportLens *lens, vec3s position);
/// The unit direction from a position to the viewer.
vec3s viewport_lens_toward(const ViewportLens *lens, vec3s position);

/// Returns false if the position is behind the near plane. It may still be off the rectangle.
bool viewport_lens_project(const ViewportLens *lens, vec3s position, vec2s *point);
/// Projects the part of a line that is in front of the near plane, and returns whether any is.
bool viewport_lens_project_line(const ViewportLens *lens, vec3s from, vec3s to, vec2s ends[2]);
/// How a short vector at `position` looks, scaled so that a unit one facing the viewer is a point
/// long. Shapes drawn with this keep their size on the screen.
vec2s viewport_lens_direction(const ViewportLens *lens, vec3s position, vec3s vector);

ViewportRay viewport_lens_ray(const ViewportLens *lens, vec2s point);
/// Where the ray through `point` meets a plane. Returns false if it does so behind the viewer, or
/// at too shallow an angle to say where.
bool viewport_lens_meet_plane(const ViewportLens *lens, vec2s point, vec3s origin, vec3s normal,
                              vec3s *position);
