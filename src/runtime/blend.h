/// Shows a world between its last two ticks, so that motion is smooth at any frame rate.
///
/// Only the renderer sees the blended placements, so drawing never changes how a game goes.
#pragma once

#include "render/render.h"

typedef struct RuntimeBlend RuntimeBlend;

/// Destroy it before its world. That accepts NULL.
RuntimeBlend *runtime_blend_create(OrrWorld *world);
void runtime_blend_destroy(RuntimeBlend *blend);
/// Call it after each tick. It costs what moved.
void runtime_blend_note_tick(RuntimeBlend *blend);

/// Puts what moved in the last tick that `fraction` of its way. Update and draw, and then end the
/// blend before anything else uses the world. `renderer` may be NULL.
void runtime_blend_begin(RuntimeBlend *blend, Renderer *renderer, float fraction);
void runtime_blend_end(RuntimeBlend *blend);
