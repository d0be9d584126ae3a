/// Posing nodes from clips and skins.
#pragma once

#include "scene/components.h"

float scene_clip_duration(const OrrWorld *world, OrrEntity clip);
/// Writes the clip's values at `seconds` to the nodes it targets, holding at either end.
void scene_clip_apply(OrrWorld *world, OrrEntity clip, float seconds);
void scene_channel_apply(OrrWorld *world, const SceneChannel *channel, float seconds);
/// The floats in one value, or zero if the channel has no whole keys.
size_t scene_channel_width(const SceneChannel *channel);
/// Gives that many floats, which must be some. A rotation needs normalising.
void scene_channel_sample(const SceneChannel *channel, float seconds, float *out);

size_t scene_skin_joint_count(const SceneSkin *skin);
/// Whether any skin lists the node. It looks through them all.
bool scene_is_joint(const OrrWorld *world, OrrEntity node);
/// From a skinned mesh's space to the world's, for one joint. `fallback` stands for a joint that
/// is gone or out of range: pass the mesh node's placement.
mat4s scene_skin_matrix(const OrrWorld *world, const SceneSkin *skin, size_t joint, mat4s fallback);
