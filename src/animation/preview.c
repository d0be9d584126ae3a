#include "animation/preview.h"

#include "animation/clips.h"
#include "animation/pose.h"
#include "base/math.h"
#include "scene/animation.h"
#include "scene/transform.h"

static void add_clip(AnimationPose *pose, OrrWorld *world, AnimationRig *rig,
                     const AnimationClip *clip, float seconds) {
    for (OrrEntity each = orr_entity_first_child(world, clip->entity); each.index;
         each = orr_entity_next_sibling(world, each)) {
        SceneChannel keys;
        AnimationField field;
        if (animation_channel_bind(rig, clip, each, &keys, &field) &&
            field.component == SCENE_TRANSFORM) {
            float value[4];
            scene_channel_sample(&keys, seconds, value);
            animation_pose_add(pose, world, &field, value, clip->weight);
        }
    }
}

static void place(const OrrWorld *world, const AnimationPose *pose, OrrEntity root,
                  AnimationPlacements *placements) {
    Map placed = {0};
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        if (!orr_entity_get(world, each, SCENE_TRANSFORM)) {
            continue;
        }
        OrrEntity parent = orr_entity_parent(world, each);
        const uint64_t *above = parent.index ? base_map_find(&placed, parent.index) : NULL;
        SceneTransform transform = animation_pose_transform(pose, world, each);
        mat4s matrix = glms_mat4_mul(above ? placements->items[*above].matrix
                                           : scene_world_matrix(world, parent),
                                     scene_transform_matrix(&transform));
        base_map_put(&placed, each.index, placements->count);
        base_array_push(placements, (AnimationPlaced){each, matrix});
    }
    base_map_free(&placed);
}

float animation_preview(OrrWorld *world, OrrEntity node, OrrName clip, float progress,
                        AnimationPlacements *placements) {
    const OrrAnimator *animator = orr_entity_get(world, node, SCENE_ANIMATOR);
    AnimationRig rig = animation_rig_of(world, node);
    AnimationMix mix;
    animation_mix_find(&rig, clip, animator ? animator->parameter : 0, &mix, NULL);
    AnimationPose pose = {.read_only = true};
    float duration = 0;
    for (uint32_t i = 0; i < mix.count; i++) {
        float length = scene_clip_duration(world, mix.clips[i].entity);
        add_clip(&pose, world, &rig, &mix.clips[i], progress * length);
        duration += length * mix.clips[i].weight;
    }
    animation_pose_end_layer(&pose);
    place(world, &pose, rig.root, placements);
    animation_pose_free(&pose);
    base_map_free(&rig.named);
    return duration;
}
