#include "editor/inspector/euler.h"

#include "base/math.h"

static const double radians_per_degree = GLM_PI / 180;

/// Quarter turns then give exact zeros, and tidy files.
static float drop_noise(double value) {
    return fabs(value) < 1e-12 ? 0 : (float)value;
}

versors inspector_euler_rotation(const float angles[3]) {
    double s[3], c[3];
    for (int axis = 0; axis < 3; axis++) {
        s[axis] = sin(angles[axis] * radians_per_degree / 2);
        c[axis] = cos(angles[axis] * radians_per_degree / 2);
    }
    return (versors){{
        drop_noise(c[1] * s[0] * c[2] + s[1] * c[0] * s[2]),
        drop_noise(s[1] * c[0] * c[2] - c[1] * s[0] * s[2]),
        drop_noise(c[1] * c[0] * s[2] - s[1] * s[0] * c[2]),
        drop_noise(c[1] * c[0] * c[2] + s[1] * s[0] * s[2]),
    }};
}

float inspector_euler_distance(float a, float b) {
    return fabsf(remainderf(a - b, 360));
}

/// In (-180, 180], without the last digits, which a quaternion of floats doesn't hold.
static float tidy(double degrees) {
    double rounded = round(remainder(degrees, 360) * 1e4) / 1e4;
    return rounded <= -180 ? 180 : (float)(rounded + 0.0);
}

static float distance_from(vec3s angles, const float near[3]) {
    return inspector_euler_distance(angles.x, near[0]) +
           inspector_euler_distance(angles.y, near[1]) +
           inspector_euler_distance(angles.z, near[2]);
}

vec3s inspector_euler_from(const float rotation[4], const float near[3]) {
    // These pairs are the cosine and sine of half of Y - Z and of Y + Z, each scaled by a function
    // of X. Unlike an arcsine, they stay accurate at the poles, and need no unit quaternion.
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double upward = hypot(w + x, y - z), downward = hypot(w - x, y + z);
    double difference = 2 * atan2(y - z, w + x) / radians_per_degree;
    double sum = 2 * atan2(y + z, w - x) / radians_per_degree;
    if (!(upward + downward > 0)) {
        return GLMS_VEC3_ZERO;
    }
    double pitch = 2 * atan2(upward, downward) / radians_per_degree - 90;
    // At a pole Y and Z turn about one axis, so Z stays where it was.
    if (downward < 1e-6 * upward) {
        sum = difference + 2.0 * near[2];
    } else if (upward < 1e-6 * downward) {
        difference = sum - 2.0 * near[2];
    }
    double yaw = (sum + difference) / 2, roll = (sum - difference) / 2;
    vec3s first = {{tidy(pitch), tidy(yaw), tidy(roll)}};
    vec3s second = {{tidy(180 - pitch), tidy(yaw + 180), tidy(roll + 180)}};
    return distance_from(second, near) < distance_from(first, near) ? second : first;
}

bool inspector_euler_same_tilt(const float a[4], const float b[4]) {
    // The X and Z parts of the turn that takes one to the other.
    float x = a[0] * b[3] - a[3] * b[0] - a[1] * b[2] + a[2] * b[1];
    float z = a[2] * b[3] - a[3] * b[2] - a[0] * b[1] + a[1] * b[0];
    return fabsf(x) + fabsf(z) < 1e-6f;
}

bool inspector_euler_matches(const float angles[3], const float rotation[4]) {
    versors theirs = inspector_euler_rotation(angles);
    float apart = 0, opposite = 0;
    for (int i = 0; i < 4; i++) {
        apart += fabsf(theirs.raw[i] - rotation[i]);
        opposite += fabsf(theirs.raw[i] + rotation[i]);
    }
    return fminf(apart, opposite) < 2e-6f;
}
