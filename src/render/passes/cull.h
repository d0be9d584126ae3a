/// Occlusion culling, in two phases that together never change the picture.
///
/// The first draws the depth of the instances that showed in the view's last picture, where they
/// are now, and reduces it to a pyramid. The second tests every instance against that. The last
/// picture only chooses the occluders, so a stale one costs time and nothing else.
#pragma once

#include "gpu/gpu.h"

typedef struct RenderFrame RenderFrame;

/// A view's own.
typedef struct RenderOcclusion {
    GpuTexture pyramid;  ///< Each texel holds the farthest depth beneath it.
    GpuBuffer history;   ///< For each instance, whether it showed.
    uint32_t remembered; ///< How many instances that covers.
    uint32_t list;       ///< Of the occluders.
} RenderOcclusion;

/// Does nothing if the scene wouldn't gain. Otherwise it starts the frame's depth, for the forward
/// pass to keep, and hides from the camera's list what lies behind that.
void render_add_occlusion(RenderFrame *frame, RenderOcclusion *occlusion);
void render_occlusion_free(RenderOcclusion *occlusion, Gpu *gpu);

/// Adds the passes that empty every list, and fill that of the occluders.
void render_add_occluder_cull(RenderFrame *frame);
