/// Going on after memory has run out, or the device or the window's surface is lost.
///
/// ORRERY_GPU_MEMORY in the environment limits memory to that many MiB, to try a smaller GPU.
#pragma once

#include "gpu/gpu.h"

/// From now on, running out of memory is logged and is no gpu_failure. What found no room is
/// hollow: it samples as black where it can, and otherwise the commands that need it are left out.
/// Everything else, such as an interface to say so, still draws.
void gpu_tolerate_shortage(Gpu *gpu);

/// Opens the device afresh, which clears gpu_failure if it works. Outside passes. The handles that
/// remain are hollow, so their owners should make them again.
bool gpu_restart(Gpu *gpu, OrrError *error);

/// Whether the last frame never reached the window, and another try may: its swapchain was lost.
bool gpu_missed_window(const Gpu *gpu);
