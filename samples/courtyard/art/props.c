/// What was built or dropped here: columns, roofs, pickups, machines and the great orrery.
#include "model.h"

enum {
    STONE = 0xc4a070,
    PALE = 0xeed8ac,
    BRASS = 0xe8b04a,
    IRON = 0x3d4048,
    WOOD = 0xb07c44,
    DARK_WOOD = 0x6c4426,
    ROOF = 0x23706e,
    ROOF_LIGHT = 0x5cb8a4,
    CLOTH = 0xb82c28,
};

// clang-format off
#define PLINTH                                                                                     \
    {BOX, {0, 0.15f, 0}, {1.05f, 0.3f, 1.05f}, STONE, PALE},                                       \
    {RING, {0, 0.38f, 0}, {0.96f, 0.18f, 0.96f}, STONE, PALE, .sides = 12}

#define PLANET(name, height, reach, width, dark, light)                                            \
    {name, NULL, {0, height, 0}, SHAPES(                                                           \
        {RING, {0}, {0.7f, 0.16f, 0.7f}, BRASS, .finish = METAL},                                  \
        {BOX, {(reach) / 2, 0, 0}, {reach, 0.07f, 0.12f}, BRASS, .finish = METAL},                 \
        {ROD, {reach, (5 - (height)) / 2, 0}, {0.08f, 5 - (height), 0.08f}, BRASS, .finish = METAL, .sides = 6}, \
        {BALL, {reach, 5 - (height), 0}, {width, width, width}, dark, light, .sides = 14})}

#define HOOP(name, width, pitch, roll)                                                             \
    {name, NULL, {0, 5, 0}, SHAPES(                                                                \
        {RING, {0}, {width, 0.24f, width}, BRASS, 0, {pitch, 0, roll}, METAL, 40})}

#define TURNS(name, start, turns)                                                                  \
    {name, .yaw = {start, (start) + 90 * (turns), (start) + 180 * (turns), (start) + 270 * (turns), \
                   (start) + 360 * (turns)}}
#define RESTS(name, start) TURNS(name, start, 0)

const Model prop_models[] = {
    {"column", ONE_PART("Column", PLINTH,
        {ROD, {0, 2.05f, 0}, {0.74f, 3.2f, 0.74f}, STONE, PALE, .sides = 12, .taper = 0.16f, .faceted = true},
        {ROD, {0, 3.66f, 0}, {0.62f, 0.24f, 0.62f}, STONE, PALE, .sides = 12, .taper = -0.5f},
        {BOX, {0, 3.89f, 0}, {1, 0.22f, 1}, STONE, PALE})},
    {"stump", ONE_PART("Column", PLINTH,
        {ROD, {0, 1.1f, 0}, {0.74f, 1.4f, 0.74f}, STONE, PALE, .sides = 12, .taper = 0.06f, .faceted = true},
        {BALL, {0.03f, 1.8f, 0}, {0.66f, 0.6f, 0.66f}, PALE, .sides = 6, .rough = 0.3f, .faceted = true})},
    {"rubble", ONE_PART("Rubble",
        {BOX, {0.9f, 0.12f, 0}, {0.75f, 0.45f, 0.5f}, STONE, PALE, {10, 30, 8}, .rough = 0.12f, .copies = 4, .variety = 0.8f})},
    {"dome", ONE_PART("Dome",
        {ROD, {0, 0.15f, 0}, {4.3f, 0.3f, 4.3f}, STONE, PALE, .sides = 16, .taper = -0.08f, .faceted = true},
        {DOME, {0, 0.3f, 0}, {5.1f, 4.9f, 5.1f}, ROOF, ROOF_LIGHT, .sides = 16, .taper = 0.3f, .faceted = true},
        {BALL, {0, 2.85f, 0}, {0.45f, 0.45f, 0.45f}, BRASS, .finish = METAL, .sides = 8},
        {ROD, {0, 3.5f, 0}, {0.16f, 1.2f, 0.16f}, BRASS, .finish = METAL, .sides = 6, .taper = 1})},
    {"banner", LIST(Part,
        {"Pole", .shapes = SHAPES({ROD, {0}, {0.08f, 1.5f, 0.08f}, BRASS, 0, {0, 0, 90}, METAL, 6})},
        {"Cloth", .shapes = SHAPES(
            {BOX, {0, -1.3f, 0}, {1.15f, 2.6f, 0.03f}, 0x8c1c24, CLOTH},
            {BOX, {0, -2.6f, 0}, {0.81f, 0.81f, 0.028f}, 0x8c1c24, 0, {0, 0, 45}},
            {BOX, {0.5f, -1.3f, 0}, {0.05f, 2.6f, 0.04f}, BRASS, .mirrored = true},
            {RING, {0, -1.3f, 0}, {0.74f, 0.06f, 0.74f}, BRASS, 0, {90}, .sides = 14},
            {BALL, {0, -1.3f, 0}, {0.34f, 0.34f, 0.07f}, BRASS})}),
     LIST(Clip, {"Sway", 4, LIST(Move, {"Cloth", {-2, -4, -2, -0.5f, -2}})})},
    {"emblem", ONE_PART("Sun",
        {BALL, {0}, {1.5f, 0.6f, 1.5f}, 0xd09820, .finish = GLOW, .sides = 16},
        {ROD, {1.25f, 0, 0}, {0.42f, 0.9f, 0.42f}, BRASS, 0, {0, 0, -90}, METAL, 4, 1, .faceted = true, .copies = 10}),
     .glow = 0xa86010},
    {"mosaic", ONE_PART("Sun",
        {ROD, {0}, {7.2f, 0.03f, 7.2f}, STONE, .sides = 32},
        {ROD, {0}, {6.6f, 0.04f, 6.6f}, 0xa86448, .sides = 32},
        {RING, {0}, {6.75f, 0.07f, 6.75f}, PALE, .sides = 32},
        {ROD, {2.1f, 0.022f, 0}, {0.03f, 2.1f, 0.9f}, 0xe8c478, 0, {0, 0, -90}, .sides = 4, .taper = 1, .grassy = true, .copies = 12},
        {BOX, {2.8f, 0, 0.75f}, {0.22f, 0.05f, 0.22f}, PALE, 0, {0, 30}, .copies = 12},
        {ROD, {0}, {2.5f, 0.07f, 2.5f}, 0xe8c478, .sides = 24})},
    {"urn", ONE_PART("Urn",
        {BALL, {0, 0.42f, 0}, {0.55f, 0.86f, 0.55f}, 0x8c4428, 0xd07c48, .taper = -0.4f},
        {ROD, {0, 0.88f, 0}, {0.28f, 0.2f, 0.28f}, 0xb86438, 0xd07c48, .taper = -0.4f},
        {RING, {0, 0.56f, 0}, {0.69f, 0.06f, 0.69f}, ROOF})},
    {"crate", ONE_PART("Boards",
        {BOX, {0}, {0.9f, 0.94f, 0.9f}, 0x94632f, 0xc89858},
        {BOX, {0.44f, 0, 0.44f}, {0.13f, 1, 0.13f}, DARK_WOOD, .copies = 4},
        {BOX, {0, 0.43f, 0.44f}, {0.8f, 0.13f, 0.12f}, DARK_WOOD, .copies = 4},
        {BOX, {0, -0.43f, 0.44f}, {0.8f, 0.13f, 0.12f}, DARK_WOOD, .copies = 4},
        {BOX, {0, 0, 0.45f}, {1.1f, 0.12f, 0.06f}, WOOD, 0, {0, 0, 45}, .copies = 4})},
    {"plate", LIST(Part,
        {"Rim", .shapes = SHAPES({RING, {0}, {2.2f, 0.16f, 2.2f}, BRASS, .finish = METAL, .sides = 20})},
        {"Top", .shapes = SHAPES(
            {ROD, {0, 0.02f, 0}, {1.85f, 0.1f, 1.85f}, ROOF, .sides = 20},
            {BOX, {0, 0.07f, 0.55f}, {0.2f, 0.012f, 0.2f}, BRASS, 0, {0, 45}, .copies = 8})},
        {"Glow", .shapes = SHAPES({RING, {0, 0.05f, 0}, {1.98f, 0.08f, 1.98f}, 0x80fff0, .finish = GLOW, .sides = 20})}),
     .glow = 0x50f0e0},
    {"gate", ONE_PART("Bars",
        {BOX, {0, 2, 0}, {0.09f, 4, 0.09f}, IRON},
        {BOX, {0.48f, 2, 0}, {0.09f, 4, 0.09f}, IRON, .mirrored = true},
        {BOX, {0.96f, 2, 0}, {0.09f, 4, 0.09f}, IRON, .mirrored = true},
        {BOX, {1.42f, 2, 0}, {0.09f, 4, 0.09f}, IRON, .mirrored = true},
        {BOX, {0, 0.6f, 0}, {3, 0.13f, 0.13f}, IRON},
        {BOX, {0, 2.8f, 0}, {3, 0.13f, 0.13f}, IRON},
        {RING, {0, 1.7f, 0}, {1.2f, 0.15f, 1.2f}, BRASS, 0, {90}, METAL, 16},
        {BALL, {0, 1.7f, 0}, {0.5f, 0.5f, 0.22f}, BRASS, .finish = METAL})},
    {"lift", ONE_PART("Piston",
        {BOX, {0, -0.15f, 0}, {2.5f, 0.3f, 2.5f}, ROOF, ROOF_LIGHT},
        {RING, {0}, {2, 0.08f, 2}, 0x80fff0, .finish = GLOW, .sides = 20},
        {BOX, {0, -2.85f, 0}, {2.3f, 5.1f, 2.3f}, STONE, PALE},
        {BOX, {1.12f, -2.85f, 1.12f}, {0.22f, 5.1f, 0.22f}, BRASS, .finish = METAL, .copies = 4}),
     .glow = 0x30a098},
    {"brazier", ONE_PART("Bowl",
        {BOX, {0, 0.1f, 0}, {0.95f, 0.2f, 0.95f}, STONE, PALE},
        {ROD, {0, 0.45f, 0}, {0.6f, 0.55f, 0.6f}, STONE, PALE, .sides = 8, .taper = 0.35f, .faceted = true},
        {ROD, {0, 0.86f, 0}, {0.45f, 0.32f, 0.45f}, IRON, .taper = -1.2f},
        {RING, {0, 1.03f, 0}, {1.08f, 0.1f, 1.08f}, BRASS, .finish = METAL},
        {BALL, {0.26f, 1.04f, 0}, {0.3f, 0.2f, 0.3f}, 0x282020, .sides = 5, .faceted = true, .copies = 6, .variety = 0.6f})},
    {"torch", ONE_PART("Post",
        {BOX, {0, 0.15f, 0}, {0.45f, 0.3f, 0.45f}, STONE, PALE, .taper = 0.2f},
        {ROD, {0, 1.1f, 0}, {0.11f, 1.7f, 0.11f}, IRON, .sides = 6},
        {ROD, {0, 2, 0}, {0.13f, 0.24f, 0.13f}, BRASS, .finish = METAL, .sides = 8, .taper = -2},
        {BALL, {0, 2.24f, 0}, {0.3f, 0.42f, 0.3f}, 0xffb050, .finish = GLOW, .sides = 6, .taper = 0.7f}),
     .glow = 0xffa040},
    {"shard", LIST(Part, {"Crystal", .shapes = SHAPES(
        {BALL, {0}, {0.5f, 0.95f, 0.5f}, 0xa04800, 0xd09820, .finish = GLOW, .sides = 4, .faceted = true},
        {RING, {0}, {1, 0.05f, 1}, BRASS, 0, {20}, METAL, 16},
        {BALL, {0.62f, 0, 0}, {0.08f, 0.2f, 0.08f}, 0xffe890, .finish = GLOW, .sides = 4, .copies = 3})}),
     .glow = 0xc87810},
    {"gem", ONE_PART("Gem",
        {BALL, {0}, {0.34f, 0.5f, 0.34f}, 0x0860b0, 0x60f0f0, .finish = GLOW, .sides = 4, .faceted = true}),
     .glow = 0x085c80},
    {"heart", ONE_PART("Heart",
        {BALL, {0.085f, 0, 0}, {0.2f, 0.46f, 0.15f}, 0xd01030, 0xff5060, {0, 0, -34}, GLOW, .taper = -0.7f, .mirrored = true}),
     .glow = 0xa01428},
    {"portal", LIST(Part,
        {"Frame", .shapes = SHAPES(
            {RING, {0, 1.9f, 0}, {4.2f, 0.45f, 4.2f}, PALE, 0, {90}, .sides = 16, .faceted = true},
            {RING, {0, 1.9f, 0}, {3.5f, 0.16f, 3.5f}, 0x80fff0, 0, {90}, GLOW, 24},
            {BALL, {0, 1.9f, 0}, {3.4f, 3.4f, 0.05f}, 0x30a0b0, 0x5840c0, .sides = 16})}),
     .glow = 0x50e0f0},
    {"orrery", LIST(Part,
        {"Stand", .shapes = SHAPES(
            {ROD, {0, 0.25f, 0}, {3.2f, 0.5f, 3.2f}, STONE, PALE, .sides = 12, .taper = 0.1f, .faceted = true},
            {ROD, {0, 0.62f, 0}, {2.2f, 0.2f, 2.2f}, BRASS, .finish = METAL, .sides = 18},
            {BOX, {1.15f, 0.62f, 0}, {0.24f, 0.18f, 0.2f}, BRASS, .finish = METAL, .copies = 18},
            {ROD, {0, 1.3f, 0}, {1.3f, 1.3f, 1.3f}, ROOF, ROOF_LIGHT, .taper = 0.75f},
            {ROD, {0, 3, 0}, {0.26f, 3, 0.26f}, BRASS, .finish = METAL},
            {BALL, {0, 5, 0}, {1.6f, 1.6f, 1.6f}, 0xe89030, 0xffd070, .finish = GLOW, .sides = 18})},
        PLANET("Mercury", 3.6f, 1.4f, 0.4f, 0x887868, 0xd8c8b0),
        PLANET("Venus", 3.3f, 2.1f, 0.62f, 0xd08848, 0xffe0a8),
        PLANET("Earth", 3.0f, 2.9f, 0.7f, 0x2060b0, 0x70d0b0),
        PLANET("Mars", 2.7f, 3.7f, 0.55f, 0x982c18, 0xf08050),
        HOOP("Inner", 8.6f, 24, 0), HOOP("Middle", 9.1f, 0, 58), HOOP("Outer", 9.6f, 90, 0)),
     LIST(Clip,
        {"Rest", 1, LIST(Move, RESTS("Mercury", 40), RESTS("Venus", 200), RESTS("Earth", 330),
                         RESTS("Mars", 160), RESTS("Middle", 30))},
        {"Turn", 16, LIST(Move, TURNS("Mercury", 40, 4), TURNS("Venus", 200, 3), TURNS("Earth", 330, 2),
                          TURNS("Mars", 160, 1), TURNS("Inner", 0, -1), TURNS("Middle", 30, 1))}),
     0xb87830},
    {0},
};
// clang-format on
