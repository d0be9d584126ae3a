#pragma once

#include "editor/viewport/view.h"

/// Outlines where an emitter's particles start, and the way that they leave.
void effects_sketch_emitter(Viewport *view, OrrEntity node);
