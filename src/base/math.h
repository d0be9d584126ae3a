/// cglm, set up for Vulkan's depth range. Include this, never cglm itself. It is slow to compile,
/// so a header that needs only the types includes math_types.h.
#pragma once

#include "base/math_types.h"

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/struct/affine.h>
#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>

// After the rest, which it uses but doesn't include.
#include <cglm/bezier.h>
