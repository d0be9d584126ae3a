/// What the rulers and grids of every panel share.
#pragma once

#include <math.h>

/// The least of 1, 2 or 5 times a power of ten that is enough. `least` is positive.
static inline double editor_round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
