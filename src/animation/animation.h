/// Moves a world's animators, tweens and attachments on. See docs/animation.md.
///
/// Nothing is kept between calls but in components, so there is nothing to keep in step.
#pragma once

#include "scene/animator.h"

typedef BASE_ARRAY(OrrEvent) AnimationEvents;

/// Each appends what happened to `events`.
void animation_step_animators(OrrWorld *world, float seconds, AnimationEvents *events);
void animation_step_tweens(OrrWorld *world, float seconds, AnimationEvents *events);
/// Puts attached nodes where their bones are now.
void animation_follow_bones(OrrWorld *world);

/// Whether an animator on that node, which needn't have one yet, could play the clip or blend.
bool animation_check_clip(const OrrWorld *world, OrrEntity node, OrrName clip, OrrError *error);
