/// Running systems that the world doesn't hold.
#pragma once

#include <orrery/system.h>

/// As orr_world_step would if these had been added.
void world_run_systems(OrrWorld *world, const OrrSystemDesc *systems, size_t count, float seconds);
