/// A walking figure, made of a tube round each bone.
#pragma once

#include "scene/components.h"

#define BENCH_CHARACTER_CLIP "Walk"

/// Adds its nodes to the active scene, and its model, skin and clip to their libraries. It is 1.8
/// metres tall and faces +Z.
void bench_character_create(OrrWorld *world);
size_t bench_character_joint_count(void);
