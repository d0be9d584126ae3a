/// Keyframes: states of a world that it can be put back to exactly, handles and all.
///
/// Each holds only the entities that differ from the one before. The rest are shared, and those
/// that have never changed are in the world alone, so the first keyframe costs nothing.
#pragma once

#include "world/world.h"

typedef struct WorldKeyframes WorldKeyframes;

/// The world as it is becomes keyframe 0. Destroy them before it, and don't migrate it meanwhile.
WorldKeyframes *world_keyframes_create(OrrWorld *world);
void world_keyframes_destroy(WorldKeyframes *keyframes);

/// The one that was last added or restored.
size_t world_keyframes_current(const WorldKeyframes *keyframes);
size_t world_keyframes_bytes(const WorldKeyframes *keyframes);

/// Adds the world as it is. The current keyframe must be the last.
void world_keyframes_add(WorldKeyframes *keyframes);
/// Watches see what differs. The world must not be recording.
void world_keyframes_restore(WorldKeyframes *keyframes, size_t number);
/// Drops keyframe 0, which must not be current. The others' numbers go down by one.
void world_keyframes_drop_first(WorldKeyframes *keyframes);
/// Drops those after the current one.
void world_keyframes_drop_later(WorldKeyframes *keyframes);

/// A value as of keyframe 0, or NULL. This and the next search every keyframe.
const void *world_keyframes_first_value(WorldKeyframes *keyframes, OrrId id,
                                        OrrComponent component);
/// Zero if the entity was not alive at keyframe 0.
OrrId world_keyframes_first_id(WorldKeyframes *keyframes, OrrEntity entity);
