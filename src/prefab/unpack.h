/// Turning instances into ordinary entities, and playing their clips.
#pragma once

#include "prefab/shelf.h"

/// Makes an instance's nodes, skins and animation the document's own. They still refer to the
/// source's models, which the caller must copy.
void prefab_unpack(OrrWorld *world, OrrEntity instance);
/// Unpacks every instance, moves what they share to the libraries, and empties the shelf.
/// Entities keep their ids.
void prefab_flatten(OrrWorld *world);

/// The first of the clips that an instance can play. The rest are its siblings.
OrrEntity prefab_first_clip(const OrrWorld *world, OrrEntity instance);
/// As scene_clip_apply, for one instance.
void prefab_clip_apply(OrrWorld *world, OrrEntity instance, OrrEntity clip, float seconds);
