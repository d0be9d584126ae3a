/// Compiles the pipelines that a packed game's first frame needs, while its assets load.
#pragma once

#include "runtime/runtime.h"

typedef struct WarmUp WarmUp;

/// Returns NULL if there is nothing to do, as in a project that isn't packed.
WarmUp *player_warm_up_start(Gpu *gpu, OrrGame *game);
/// Waits for it. Accepts NULL.
void player_warm_up_finish(WarmUp *warm_up);
