/// Any field that is made of numbers, read and written as floats.
#pragma once

#include "scene/animator.h"

typedef struct AnimationField {
    OrrEntity entity;
    OrrComponent component;
    const OrrField *field;
    uint32_t width; ///< How many floats. Only a list has more than 4.
} AnimationField;

/// `path` is COMPONENT.FIELD. A list has the width that it has now.
bool animation_field_find(const OrrWorld *world, OrrEntity entity, const char *path,
                          AnimationField *found, OrrError *error);
/// The same for a field of a living entity, and never zero.
uint64_t animation_field_key(const AnimationField *field);
/// From a value of its component. A list is padded with zeros.
void animation_field_read(const AnimationField *field, const void *value, float *numbers);
/// Rounds, clamps or normalises as the schema asks. Ignores what isn't finite.
void animation_field_write(OrrWorld *world, const AnimationField *field, const float *numbers);

/// The nearest node at or above this one that has the component, or none.
OrrEntity animation_nearest(const OrrWorld *world, OrrEntity node, OrrComponent component);
