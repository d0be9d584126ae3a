/// A world with a few components of different kinds, for the tests of this folder.
#pragma once

#include "world/world.h"

enum { COUNTER = 1, LABEL, FLAG, DOUBLED };

typedef struct Counter {
    int32_t value;
    OrrEntity other;
} Counter;

typedef struct Label {
    OrrBlob *text;
} Label;

/// FLAG is a tag, and DOUBLED is an int32_t derived from COUNTER.
OrrWorld *sample_world_create(Jobs *jobs);
/// Also checks that no blob leaked.
void sample_world_destroy(OrrWorld *world);
OrrEntity sample_counter(OrrWorld *world, OrrEntity parent, int32_t value);
int32_t sample_value(const OrrWorld *world, OrrEntity entity);
/// Makes one change of a random kind somewhere below `root`.
void sample_random_change(OrrWorld *world, OrrEntity root, uint64_t *random);
