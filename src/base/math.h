/// cglm, set up for Vulkan's depth range. Include this, never cglm itself.
#pragma once

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>
#include <cglm/struct.h>
