#include "animation/field.h"

#include "base/math.h"
#include "world/field.h"

#include <string.h>

static uint32_t width_of(const OrrField *field, const void *value) {
    if (field->list) {
        size_t count;
        world_field_elements(field, value, &count);
        return field->type == ORR_F32 ? (uint32_t)count : 0;
    }
    bool is_whole = field->type <= ORR_ENUM;
    return is_whole ? 1 : field->type == ORR_MAT4 ? 0 : world_type_floats(field->type);
}

bool animation_field_find(const OrrWorld *world, OrrEntity entity, const char *path,
                          AnimationField *found, OrrError *error) {
    const char *dot = strchr(path, '.');
    if (!dot) {
        return orr_fail(error, "\"%s\" is not COMPONENT.FIELD", path);
    }
    const OrrRegistry *registry = orr_world_registry(world);
    const char *name = orr_name_text(orr_name_sized(path, (size_t)(dot - path)));
    OrrComponent component = orr_registry_find(registry, name);
    const void *value = component ? orr_entity_get(world, entity, component) : NULL;
    if (!value) {
        return orr_fail(error, "the entity has no component \"%s\"", name);
    }
    const OrrComponentDesc *desc = orr_registry_get(registry, component);
    const OrrField *field = world_field_find(desc, dot + 1);
    if (!field) {
        return orr_fail(error, "%s has no field \"%s\"", name, dot + 1);
    }
    *found = (AnimationField){entity, component, field, width_of(field, value)};
    if (!found->width || desc->derived_from || field->hint == ORR_HINT_DATA) {
        return orr_fail(error, "%s is not made of numbers that can be set", path);
    }
    return true;
}

uint64_t animation_field_key(const AnimationField *field) {
    return (uint64_t)field->entity.index << 32 | field->component << 20 | field->field->offset;
}

void animation_field_read(const AnimationField *field, const void *value, float *numbers) {
    size_t count;
    const void *member = world_field_elements(field->field, value, &count);
    OrrType type = field->field->type;
    if (type == ORR_BOOL || type == ORR_U8) {
        *numbers = *(const uint8_t *)member;
    } else if (type == ORR_I32) {
        *numbers = (float)*(const int32_t *)member;
    } else if (type == ORR_U32 || type == ORR_ENUM) {
        *numbers = (float)*(const uint32_t *)member;
    } else {
        count *= world_type_floats(type);
        for (size_t i = 0; i < field->width; i++) {
            numbers[i] = i < count ? ((const float *)member)[i] : 0;
        }
    }
}

typedef union Member {
    float floats[4];
    uint8_t u8;
    int32_t i32;
    uint32_t u32;
    OrrBlob *list;
} Member;

static Member to_member(const OrrField *field, const float *numbers, uint32_t width) {
    Member member = {0};
    for (uint32_t i = 0; i < width; i++) {
        bool is_bounded = field->min != field->max;
        member.floats[i] = is_bounded ? glm_clamp(numbers[i], field->min, field->max) : numbers[i];
    }
    double whole = round((double)member.floats[0]);
    if (field->type == ORR_BOOL) {
        member.u8 = whole != 0;
    } else if (field->type == ORR_U8) {
        member.u8 = (uint8_t)BASE_CLAMP(whole, 0, UINT8_MAX);
    } else if (field->type == ORR_I32) {
        member.i32 = (int32_t)BASE_CLAMP(whole, INT32_MIN, INT32_MAX);
    } else if (field->type == ORR_U32) {
        member.u32 = (uint32_t)BASE_CLAMP(whole, 0, UINT32_MAX);
    } else if (field->type == ORR_ENUM) {
        member.u32 = (uint32_t)BASE_CLAMP(whole, 0, world_field_option_count(field) - 1);
    } else if (field->type == ORR_QUAT) {
        versors rotation;
        memcpy(rotation.raw, numbers, sizeof rotation);
        rotation = glms_quat_normalize(rotation);
        memcpy(member.floats, rotation.raw, sizeof rotation);
    }
    return member;
}

void animation_field_write(OrrWorld *world, const AnimationField *field, const float *numbers) {
    for (uint32_t i = 0; i < field->width; i++) {
        if (!isfinite(numbers[i])) {
            return;
        }
    }
    bool is_list = field->field->list;
    Member member = is_list
                        ? (Member){.list = orr_blob_create(numbers, field->width * sizeof(float))}
                        : to_member(field->field, numbers, field->width);
    world_field_set(world, field->entity, field->component, field->field, &member);
    if (is_list) {
        orr_blob_release(member.list);
    }
}

OrrEntity animation_nearest(const OrrWorld *world, OrrEntity node, OrrComponent component) {
    while (node.index && !orr_entity_get(world, node, component)) {
        node = orr_entity_parent(world, node);
    }
    return node;
}
