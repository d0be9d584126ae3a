/// What a channel animates, whether glTF names that by a path or by a pointer.
#pragma once

#include "animation/field.h"

typedef struct AnimationTrack {
    OrrEntity target;
    OrrName field; ///< COMPONENT.FIELD, or zero if the channel's is not one that Orrery has.
} AnimationTrack;

AnimationTrack animation_track_of(const OrrWorld *world, OrrEntity channel);
AnimationTrack animation_track_for(const OrrWorld *world, OrrEntity target, OrrComponent component,
                                   const OrrField *field);
/// The clip's channel for the track, or none.
OrrEntity animation_track_channel(const OrrWorld *world, OrrEntity clip, AnimationTrack track);
/// Gives the clip a channel that has no keys yet.
OrrEntity animation_track_add(OrrWorld *world, OrrEntity clip, AnimationTrack track);

/// NULL if no component has that field. The target needn't have it.
const OrrField *animation_track_schema(const OrrWorld *world, AnimationTrack track);
/// Fails unless keys can drive the field on its target. Morph weights are as wide as the model's.
bool animation_track_field(const OrrWorld *world, AnimationTrack track, AnimationField *field,
                           OrrError *error);
/// The field's numbers as they are now.
void animation_track_read(const OrrWorld *world, const AnimationField *field, float *numbers);

/// The nearest node at or above this one that has an animator, or none.
OrrEntity animation_animator_above(const OrrWorld *world, OrrEntity node);
