/// glTF's rules about how objects fit together. A world may break them, so a save asks before it
/// writes a reference. What broke one when the file was opened is excused, and left as it was.
#pragma once

#include "gltf/file.h"

typedef struct GltfRules {
    const OrrWorld *world;
    const Map *excused;
    Map tops;        ///< Remembers the root node above a node.
    Map last_joints; ///< Remembers the largest joint number in a blob.
} GltfRules;

void gltf_rules_free(GltfRules *rules);
bool gltf_excused(const GltfRules *rules, OrrEntity entity);

/// The root node above a node, which may be itself.
OrrEntity gltf_top_node(GltfRules *rules, OrrEntity node);
/// The first joint that is a living node. The joints of a skin must be in the same tree as it.
OrrEntity gltf_first_joint(const GltfRules *rules, const SceneSkin *skin);
/// Whether the skeleton is at or above every joint in that tree.
bool gltf_skeleton_fits(GltfRules *rules, const SceneSkin *skin);
/// Whether the node's skin is in its scene, and has the joints that its model names.
bool gltf_skin_fits(GltfRules *rules, OrrEntity node, const SceneMesh *mesh);
/// Whether there are no weights, or one for each morph target of the model.
bool gltf_weights_fit(const GltfRules *rules, OrrEntity model, const OrrBlob *weights);
/// Whether the channel has the right number of values for its times.
bool gltf_keys_fit(const SceneChannel *channel);
/// Whether the channel's target has what it animates.
bool gltf_target_fits(const GltfRules *rules, const SceneChannel *channel);
/// A key for what a channel drives: one animation may drive it only once.
uint64_t gltf_channel_claim(uint32_t animation, const SceneChannel *channel);
/// Whether the primitive keeps the promises of its component. This one is never excused.
bool gltf_primitive_check(const ScenePrimitive *primitive, OrrError *error);

/// What is wrong with the entity by these rules, or NULL.
const char *gltf_find_fault(GltfRules *rules, OrrEntity entity);
