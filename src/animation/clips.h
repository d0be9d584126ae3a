/// Finding clips by name, and what their channels move in one animator's nodes.
#pragma once

#include "animation/field.h"
#include "base/map.h"

/// The nodes that an animator poses. Free `named` afterwards.
typedef struct AnimationRig {
    const OrrWorld *world;
    OrrEntity root;
    OrrEntity clips_from;
    Map named; ///< The first node of each name. Filled when a borrowed clip needs it.
} AnimationRig;

bool animation_is_layer(const OrrWorld *world, OrrEntity node);
/// Of an animator, a layer, or a node that could be given an animator.
AnimationRig animation_rig_of(const OrrWorld *world, OrrEntity node);

typedef struct AnimationClip {
    OrrEntity entity;
    OrrName name;
    OrrEntity instance; ///< That it was found through, or none for one of the document's own.
    bool borrowed;      ///< From `clips_from`.
    float weight;
} AnimationClip;

/// A clip, or the two of a blend that lie either side of its parameter.
typedef struct AnimationMix {
    AnimationClip clips[2];
    uint32_t count;
} AnimationMix;

/// `text` is as OrrAnimator's `clip`. The mix is empty if that is zero or faulty. With an
/// `error`, every clip of a blend is checked, and not only those that are needed now.
bool animation_mix_find(const AnimationRig *rig, OrrName text, float parameter, AnimationMix *mix,
                        OrrError *error);
/// Gives a channel's keys and the field that they fit, or false if it moves nothing here.
bool animation_channel_bind(AnimationRig *rig, const AnimationClip *clip, OrrEntity channel,
                            SceneChannel *keys, AnimationField *field);
