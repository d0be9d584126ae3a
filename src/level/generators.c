#include "level/level.h"

// Brushes
extern const LevelGenerator brush_generator;

// Terrain

// Water
extern const LevelGenerator level_water;

const LevelGenerator *const level_generators[] = {
    // Brushes
    &brush_generator,

    // Terrain

    // Water
    &level_water,

    NULL,
};
