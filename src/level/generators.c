#include "level/level.h"

// Brushes
extern const LevelGenerator brush_generator;

// Terrain

// Water

const LevelGenerator *const level_generators[] = {
    // Brushes
    &brush_generator,

    // Terrain

    // Water

    NULL,
};
