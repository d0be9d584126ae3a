#include "level/level.h"

extern const LevelGenerator brush_generator;
extern const LevelGenerator level_water;

const LevelGenerator *const level_generators[] = {&brush_generator, &level_water, NULL};
