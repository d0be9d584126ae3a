#include "level/level.h"

// Brushes

// Terrain

// Water

const LevelGenerator *const level_generators[] = {
    // Brushes

    // Terrain

    // Water

    NULL,
};
