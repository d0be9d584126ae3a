/// Trees, plants, rocks and the mountains on the horizon.
#include "model.h"

// clang-format off
#define CLUMP(x, y, z, width, dark, light, count)                                                  \
    {BALL, {x, y, z}, {width, (width) * 0.78f, width}, dark, light, .sides = 7, .rough = 0.08f,    \
     .leaves = (count)}

#define BROADLEAF(dark, light) ONE_PART("Tree",                                                    \
    {ROD, {0, 1.4f, 0}, {0.6f, 3.8f, 0.6f}, 0x4f3826, 0x76563a, {0, 0, 3}, .taper = 0.55f, .sides = 6}, \
    {ROD, {0.6f, 2.9f, 0}, {0.24f, 1.9f, 0.24f}, 0x76563a, 0, {0, 0, -42}, .taper = 0.6f, .sides = 4, .copies = 3}, \
    CLUMP(0, 5.2f, 0, 3.5f, dark, light, 110),                                                     \
    CLUMP(1.6f, 4, 0.2f, 2.7f, dark, light, 70),                                                   \
    CLUMP(-0.9f, 4.2f, 1.4f, 2.6f, dark, light, 70),                                               \
    CLUMP(-0.9f, 3.8f, -1.4f, 2.8f, dark, light, 70))

#define BLADES(reach, height, count)                                                               \
    {ROD, {reach, (height) * 0.42f, 0}, {0.15f, height, 0.1f}, 0x5c8630, 0xa8c050, {8, 0, -16},   \
     .sides = 3, .taper = 1, .grassy = true, .copies = (count), .variety = 0.9f}

#define FLOWERS(color) ONE_PART("Flowers", BLADES(0.6f, 0.45f, 7),                                 \
    {ROD, {0.7f, 0.42f, 0.1f}, {0.15f, 0.07f, 0.15f}, color, 0, {0, 0, -15}, .sides = 5, .taper = 1, \
     .grassy = true, .copies = 9, .variety = 0.8f})

const Model nature_models[] = {
    {"oak", BROADLEAF(0x2c5a2c, 0x8cb040)},
    {"maple", BROADLEAF(0xb0481c, 0xf6b838)},
    {"cypress", ONE_PART("Tree",
        {ROD, {0, 0.2f, 0}, {0.3f, 1.6f, 0.3f}, 0x4f3826, .sides = 5},
        {BALL, {0, 3.7f, 0}, {2.3f, 6.6f, 2.3f}, 0x1e4428, 0x5c8a3a, .sides = 9, .taper = 0.72f,
         .rough = 0.04f, .leaves = 130})},
    {"fir", ONE_PART("Tree",
        {ROD, {0, 0, 0}, {0.5f, 3, 0.5f}, 0x4f3826, .sides = 4},
        {ROD, {0, 2.8f, 0}, {4, 3.6f, 4}, 0x1e4630, 0x4c7c3c, .sides = 7, .taper = 1, .rough = 0.1f},
        {ROD, {0, 4.5f, 0}, {3.1f, 3.2f, 3.1f}, 0x244e32, 0x5a8a40, .sides = 7, .taper = 1, .rough = 0.1f},
        {ROD, {0, 6.2f, 0}, {2.1f, 2.9f, 2.1f}, 0x2c5a36, 0x6c9a44, .sides = 7, .taper = 1, .rough = 0.1f})},
    {"bush", ONE_PART("Bush",
        CLUMP(0, 0.4f, 0, 1.5f, 0x2c5a2c, 0x7ca63c, 70),
        CLUMP(0.75f, 0.25f, 0.3f, 1, 0x2c5a2c, 0x94b444, 40))},
    {"ivy", ONE_PART("Ivy",
        {BALL, {0, 0, 0}, {1.7f, 0.6f, 1.3f}, 0x3c6c2c, 0x84aa3c, .sides = 6, .leaves = 60},
        {BALL, {0.35f, -0.8f, 0.46f}, {0.7f, 1.9f, 0.3f}, 0x6c9a38, 0x3c6c2c, .sides = 5, .taper = -0.4f, .leaves = 44},
        {BALL, {-0.4f, -0.45f, 0.46f}, {0.6f, 1.1f, 0.3f}, 0x6c9a38, 0x3c6c2c, .sides = 5, .leaves = 28})},
    {"grass", ONE_PART("Grass", BLADES(0.7f, 0.5f, 18))},
    {"poppies", FLOWERS(0xf04a2c)},
    {"daisies", FLOWERS(0xfff4dc)},
    {"reeds", ONE_PART("Reeds", BLADES(0.5f, 1.5f, 12),
        {ROD, {0.35f, 1.1f, 0}, {0.025f, 1.1f, 0.025f}, 0x86a23c, .sides = 3, .copies = 3},
        {ROD, {0.35f, 1.55f, 0}, {0.08f, 0.26f, 0.08f}, 0x6a4024, .sides = 4, .copies = 3})},
    {"lilies", ONE_PART("Lilies",
        {ROD, {1.1f, 0, 0}, {0.7f, 0.02f, 0.7f}, 0x4c8a38, 0x74a844, .sides = 8, .copies = 5, .variety = 0.6f},
        {ROD, {0.07f, 0.08f, 0}, {0.12f, 0.24f, 0.12f}, 0xf078a0, 0xffe8f0, {0, 0, -45}, .sides = 3, .taper = 1, .copies = 6})},
    {"rock", ONE_PART("Rock",
        {BALL, {0, 0.2f, 0}, {1.9f, 1.4f, 1.5f}, 0x6c665e, 0xb0a48c, .sides = 7, .rough = 0.2f, .faceted = true},
        {BALL, {1, 0.05f, 0.5f}, {0.8f, 0.6f, 0.7f}, 0x6c665e, 0xb0a48c, .sides = 5, .rough = 0.2f, .faceted = true})},
    {"mountains", ONE_PART("Mountains",
        {BALL, {150, -6, 0}, {110, 52, 130}, 0x24503c, 0x4c7848, .sides = 12, .taper = 0.5f, .rough = 0.07f,
         .faceted = true, .copies = 11, .variety = 0.2f},
        {PEAK, {320, 38, 60}, {300, 110, 380}, 0x1c4468, 0x5c74b0, .sides = 11, .rough = 0.05f,
         .faceted = true, .copies = 13, .variety = 0.3f})},
    {0},
};
// clang-format on
