#include "animation/pose.h"

#include <string.h>

/// Mixing with last tick's transform instead would creep towards whatever is mixed in.
static const void *value_at_rest(const AnimationPose *pose, const OrrWorld *world,
                                 const AnimationField *field) {
    const void *rest = field->component == SCENE_TRANSFORM && !pose->read_only
                           ? orr_entity_get(world, field->entity, SCENE_REST_POSE)
                           : NULL;
    return rest ? rest : orr_entity_get(world, field->entity, field->component);
}

static AnimationSlot *slot_for(AnimationPose *pose, const OrrWorld *world,
                               const AnimationField *field) {
    const uint64_t *index = base_map_find(&pose->slot_of, animation_field_key(field));
    if (index) {
        return &pose->slots.items[*index];
    }
    size_t start = pose->numbers.count;
    base_map_put(&pose->slot_of, animation_field_key(field), pose->slots.count);
    base_array_push(&pose->slots, (AnimationSlot){*field, start});
    base_array_resize(&pose->numbers, start + (size_t)2 * field->width);
    animation_field_read(field, value_at_rest(pose, world, field), pose->numbers.items + start);
    return &base_array_last(&pose->slots);
}

/// A quaternion and its negative are one rotation, and the nearer gives the short way round.
static void accumulate(const AnimationField *field, float *sum, const float *value, float weight) {
    float agreement = 0;
    for (uint32_t i = 0; field->field->type == ORR_QUAT && i < 4; i++) {
        agreement += sum[i] * value[i];
    }
    for (uint32_t i = 0; i < field->width; i++) {
        sum[i] += (agreement < 0 ? -weight : weight) * value[i];
    }
}

void animation_pose_add(AnimationPose *pose, const OrrWorld *world, const AnimationField *field,
                        const float *value, float weight) {
    AnimationSlot *slot = slot_for(pose, world, field);
    if (slot->field.width == field->width) {
        accumulate(field, pose->numbers.items + slot->start + field->width, value, weight);
        slot->weight += weight;
    }
}

void animation_pose_end_layer(AnimationPose *pose) {
    for (size_t index = pose->finished; index < pose->slots.count; index++) {
        AnimationSlot *slot = &pose->slots.items[index];
        uint32_t width = slot->field.width;
        float *under = pose->numbers.items + slot->start, *sum = under + width;
        accumulate(&slot->field, sum, under, fmaxf(1 - slot->weight, 0));
        float total = fmaxf(slot->weight, 1);
        if (slot->field.field->type == ORR_QUAT) {
            total = sqrtf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2] + sum[3] * sum[3]);
        }
        for (uint32_t i = 0; i < width; i++) {
            under[i] = sum[i] / total;
            sum[i] = 0;
        }
        slot->weight = 0;
    }
}

void animation_pose_end_rig(AnimationPose *pose) {
    for (; pose->finished < pose->slots.count; pose->finished++) {
        base_map_remove(&pose->slot_of,
                        animation_field_key(&pose->slots.items[pose->finished].field));
    }
}

void animation_pose_apply(AnimationPose *pose, OrrWorld *world) {
    BASE_EACH (slot, &pose->slots) {
        OrrEntity node = slot->field.entity;
        if (slot->field.component == SCENE_TRANSFORM &&
            !orr_entity_get(world, node, SCENE_REST_POSE)) {
            SceneTransform now =
                *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
            orr_entity_set(world, node, SCENE_REST_POSE, &now);
        }
        animation_field_write(world, &slot->field, pose->numbers.items + slot->start);
    }
    pose->slots.count = pose->numbers.count = pose->finished = 0;
}

SceneTransform animation_pose_transform(const AnimationPose *pose, const OrrWorld *world,
                                        OrrEntity node) {
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_TRANSFORM);
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        uint64_t key = animation_field_key(&(AnimationField){node, SCENE_TRANSFORM, field});
        const uint64_t *index = base_map_find(&pose->slot_of, key);
        if (index) {
            const float *numbers = pose->numbers.items + pose->slots.items[*index].start;
            memcpy((char *)&transform + field->offset, numbers, field->size);
        }
    }
    return transform;
}

void animation_pose_free(AnimationPose *pose) {
    base_array_free(&pose->slots);
    base_array_free(&pose->numbers);
    base_map_free(&pose->slot_of);
}
