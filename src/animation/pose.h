/// Mixing the values of many channels, a layer at a time.
#pragma once

#include "animation/field.h"
#include "base/map.h"

typedef struct AnimationSlot {
    AnimationField field;
    size_t start; ///< In `numbers`: its value under this layer, and then this layer's sum.
    float weight; ///< Of that sum.
} AnimationSlot;

/// A zeroed pose is empty and ready to use.
typedef struct AnimationPose {
    BASE_ARRAY(AnimationSlot) slots;
    BASE_ARRAY(float) numbers;
    Map slot_of;
    size_t finished; ///< The slots before this one are of earlier rigs, and wait to be applied.
    bool read_only;  ///< It goes over transforms as they are, and not over their SCENE_REST_POSE.
} AnimationPose;

/// Adds to the current layer. Where its weights come to less than 1, what is under it shows.
void animation_pose_add(AnimationPose *pose, const OrrWorld *world, const AnimationField *field,
                        const float *value, float weight);
void animation_pose_end_layer(AnimationPose *pose);
/// What is added next doesn't mix with what is there.
void animation_pose_end_rig(AnimationPose *pose);
/// Writes the finished rigs to the world, in order, and empties the pose.
void animation_pose_apply(AnimationPose *pose, OrrWorld *world);
/// A node's transform, with what the finished layers have for it.
SceneTransform animation_pose_transform(const AnimationPose *pose, const OrrWorld *world,
                                        OrrEntity node);
void animation_pose_free(AnimationPose *pose);
