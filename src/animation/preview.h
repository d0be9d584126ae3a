/// Where a clip would put things, worked out without changing the world.
#pragma once

#include "scene/animator.h"

typedef struct AnimationPlaced {
    OrrEntity node;
    mat4s matrix;
} AnimationPlaced;

typedef BASE_ARRAY(AnimationPlaced) AnimationPlacements;
typedef BASE_ARRAY(OrrName) AnimationNames;

/// Appends the placements of the nodes that the animator on `node` poses, at that progress through
/// a clip or blend. Returns its length in seconds.
float animation_preview(OrrWorld *world, OrrEntity node, OrrName clip, float progress,
                        AnimationPlacements *placements);
/// Appends the names of the clips that it can play, each once.
void animation_list_clips(const OrrWorld *world, OrrEntity node, AnimationNames *names);
