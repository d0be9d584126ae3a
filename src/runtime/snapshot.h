/// A whole world as bytes: for saved games, and to hand a game's last state to another process.
#pragma once

#include "base/buffer.h"
#include "world/world.h"

/// Appends every entity.
void runtime_snapshot_write(const OrrWorld *world, Buffer *out);
/// Fails only for one from a newer Orrery.
bool runtime_snapshot_check_version(const void *data, size_t size, OrrError *error);
/// Whether it is whole, and would read into a world of that registry.
bool runtime_snapshot_check(const OrrRegistry *registry, const void *data, size_t size,
                            OrrError *error);
/// Replaces all that the world holds. A failure leaves a part, so check first if that matters.
bool runtime_snapshot_read(OrrWorld *world, const void *data, size_t size, OrrError *error);

/// Destroys every entity.
void runtime_world_clear(OrrWorld *world);
