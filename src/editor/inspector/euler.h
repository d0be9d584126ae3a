/// Rotations as Euler angles in degrees: about Z, then X, then Y.
///
/// With Y outermost, turning something upright never meets gimbal lock.
#pragma once

#include "base/math_types.h"

versors inspector_euler_rotation(const float angles[3]);
/// Of the angles within half a turn of zero that give this rotation, those closest to `near`.
vec3s inspector_euler_from(const float rotation[4], const float near[3]);
/// Whether the angles give this rotation, to within rounding.
bool inspector_euler_matches(const float angles[3], const float rotation[4]);
/// Whether two rotations differ only in their Y angle. Far cheaper than finding the angles.
bool inspector_euler_same_tilt(const float a[4], const float b[4]);
/// How far apart two angles are, the short way round.
float inspector_euler_distance(float a, float b);
