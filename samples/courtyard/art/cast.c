/// The lamplighter and the sentries, with their clips. Both face +Z, so a limb that hangs down
/// swings forwards with a negative pitch.
#include "model.h"

enum {
    COAT = 0x1f5f86,
    COAT_LIGHT = 0x3a8fb0,
    SCARF = 0xd8432e,
    SKIN = 0xf5c9a0,
    LEATHER = 0x5c3a24,
    BRASS = 0xe8b04a,
    IRON = 0x3d4552,
    PATINA = 0x5f9c8c,
};

// clang-format off
static const Part hero_parts[] = {
    {"Body", NULL, {0, 0.5f, 0}, SHAPES(
        {ROD, {0, 0.16f, 0}, {0.58f, 0.54f, 0.5f}, COAT, COAT_LIGHT, .taper = 0.48f, .sides = 12},
        {RING, {0, -0.1f, 0}, {0.61f, 0.05f, 0.53f}, 0xf0dcb0, .sides = 12},
        {RING, {0, 0.13f, 0}, {0.49f, 0.06f, 0.43f}, LEATHER, .sides = 12},
        {BOX, {0, 0.13f, 0.21f}, {0.09f, 0.08f, 0.03f}, BRASS, .finish = METAL},
        {RING, {0, 0.44f, 0}, {0.42f, 0.13f, 0.4f}, SCARF},
        {BALL, {0.25f, 0.03f, -0.06f}, {0.13f, 0.2f, 0.22f}, LEATHER, 0x8a5a34, .sides = 6})},
    {"Scarf", "Body", {0.05f, 0.45f, -0.19f}, SHAPES(
        {BOX, {0, -0.19f, -0.03f}, {0.15f, 0.4f, 0.025f}, 0xf07038, SCARF, {12}, .taper = 0.35f})},
    {"Head", "Body", {0, 0.47f, 0}, SHAPES(
        {BALL, {0, 0.18f, 0.01f}, {0.42f, 0.38f, 0.4f}, SKIN, .sides = 12},
        {BALL, {0, 0.2f, -0.05f}, {0.45f, 0.38f, 0.4f}, 0x7a3d1c},
        {BALL, {0.08f, 0.19f, 0.19f}, {0.045f, 0.075f, 0.03f}, 0x201820, .sides = 6, .mirrored = true},
        {BALL, {0, 0.14f, 0.21f}, {0.06f, 0.05f, 0.05f}, 0xeea684, .sides = 6},
        {ROD, {0, 0.35f, -0.02f}, {0.76f, 0.07f, 0.76f}, COAT, COAT_LIGHT, {-10}, .taper = 0.5f, .sides = 14},
        {ROD, {0, 0.49f, -0.05f}, {0.4f, 0.26f, 0.4f}, COAT, COAT_LIGHT, {-12}, .taper = 0.55f},
        {ROD, {0, 0.68f, -0.15f}, {0.19f, 0.26f, 0.19f}, COAT_LIGHT, 0, {-38}, .taper = 1},
        {RING, {0, 0.4f, -0.03f}, {0.43f, 0.06f, 0.43f}, BRASS, 0, {-11}})},
    {"LeftArm", "Body", {0.19f, 0.36f, 0}, SHAPES(
        {ROD, {0.06f, -0.13f, 0}, {0.17f, 0.3f, 0.17f}, COAT, COAT_LIGHT, {0, 0, 22}, .taper = 0.35f, .sides = 8},
        {BALL, {0.13f, -0.3f, 0}, {0.12f, 0.12f, 0.12f}, SKIN, .sides = 6})},
    {"RightArm", "Body", {-0.19f, 0.36f, 0}, SHAPES(
        {ROD, {-0.08f, -0.11f, 0.04f}, {0.17f, 0.3f, 0.17f}, COAT, COAT_LIGHT, {-20, 0, -35}, .taper = 0.35f, .sides = 8},
        {BALL, {-0.2f, -0.24f, 0.1f}, {0.12f, 0.12f, 0.12f}, SKIN, .sides = 6})},
    {"Staff", "RightArm", {-0.21f, -0.24f, 0.11f}, SHAPES(
        {ROD, {0, 0.15f, 0}, {0.04f, 1.3f, 0.04f}, LEATHER, 0x9a6a3c, .sides = 6},
        {ROD, {0, 0.81f, 0}, {0.15f, 0.04f, 0.15f}, BRASS, .finish = METAL, .sides = 6},
        {BALL, {0, 0.91f, 0}, {0.15f, 0.19f, 0.15f}, 0xffd890, .finish = GLOW, .sides = 6},
        {ROD, {0, 1.04f, 0}, {0.21f, 0.11f, 0.21f}, BRASS, .finish = METAL, .taper = 1, .sides = 6})},
    {"LeftLeg", "Body", {0.11f, -0.04f, 0}, SHAPES(
        {ROD, {0, -0.2f, 0}, {0.13f, 0.4f, 0.13f}, LEATHER, 0x38304a, .sides = 6},
        {BALL, {0, -0.4f, 0.04f}, {0.16f, 0.14f, 0.26f}, LEATHER, 0x8a5a34, .sides = 8})},
    {"RightLeg", "Body", {-0.11f, -0.04f, 0}, SHAPES(
        {ROD, {0, -0.2f, 0}, {0.13f, 0.4f, 0.13f}, LEATHER, 0x38304a, .sides = 6},
        {BALL, {0, -0.4f, 0.04f}, {0.16f, 0.14f, 0.26f}, LEATHER, 0x8a5a34, .sides = 8})},
    {0},
};

#define HOLD(value) {value, value, value, value, value}
/// Out, back the other way, and home.
#define SWAY(middle, reach) {middle, (middle) + (reach), middle, (middle) - (reach), middle}
/// Twice in a clip: once for each foot.
#define BOB(first, second) {first, second, first, second, first}

static const Clip hero_clips[] = {
    {"Idle", 2.6f, LIST(Move,
        {"Body", .lift = BOB(0, -0.012f)}, {"Head", .yaw = SWAY(0, 12)},
        {"Scarf", SWAY(10, 7)}, {"LeftArm", SWAY(0, 4)})},
    {"Walk", 0.7f, LIST(Move,
        {"Body", HOLD(3), SWAY(0, 5), .lift = BOB(0.01f, -0.025f)}, {"Scarf", BOB(18, 30)},
        {"LeftLeg", SWAY(0, 34)}, {"RightLeg", SWAY(0, -34)},
        {"LeftArm", SWAY(0, -28)}, {"RightArm", SWAY(-8, 12)}, {"Staff", HOLD(14)})},
    {"Run", 0.5f, LIST(Move,
        {"Body", HOLD(14), SWAY(0, 9), .lift = BOB(-0.02f, 0.05f)}, {"Head", BOB(-7, -11)},
        {"Scarf", BOB(52, 76), SWAY(0, 14)},
        {"LeftLeg", SWAY(-8, 58)}, {"RightLeg", SWAY(-8, -58)},
        {"LeftArm", SWAY(0, -60)}, {"RightArm", SWAY(-12, 22)}, {"Staff", SWAY(28, -12)})},
    {"Jump", 0.35f, LIST(Move,
        {"Body", {10, 4, 0, -2, -3}}, {"Scarf", HOLD(8)},
        {"LeftLeg", {0, -35, -50, -55, -56}}, {"RightLeg", {0, 20, 30, 34, 35}},
        {"LeftArm", .roll = {10, 60, 85, 92, 93}}, {"RightArm", HOLD(-35)}, {"Staff", HOLD(35)})},
    {"Fall", 0.5f, LIST(Move,
        {"Body", HOLD(6)}, {"Head", HOLD(10)}, {"Scarf", BOB(110, 135)},
        {"LeftLeg", SWAY(-18, 12)}, {"RightLeg", SWAY(10, -12)},
        {"LeftArm", .roll = SWAY(100, 14)}, {"RightArm", .roll = SWAY(-40, 6)}, {"Staff", .roll = HOLD(50)})},
    {"Swim", 0.9f, LIST(Move,
        {"Body", HOLD(48), .roll = SWAY(0, 7), .lift = BOB(0.3f, 0.34f)}, {"Head", HOLD(-42)},
        {"LeftLeg", BOB(-5, 40)}, {"RightLeg", BOB(40, -5)},
        {"LeftArm", SWAY(-80, 55), .roll = HOLD(30)}, {"RightArm", HOLD(-80)}, {"Staff", HOLD(40)})},
    {"Swing", 0.4f, LIST(Move,
        {"Body", {0, 8, 16, 12, 2}, {-40, -35, 55, 60, 10}}, {"Head", .yaw = {25, 20, -35, -35, -5}},
        {"RightArm", {-50, -75, -75, -60, -15}, {-40, -40, 40, 45, 5}}, {"Staff", {70, 150, 155, 130, 25}},
        {"LeftArm", .roll = HOLD(40)}, {"LeftLeg", HOLD(-25)}, {"RightLeg", HOLD(15)}, {"Scarf", HOLD(50)})},
    {"Hurt", 0.45f, LIST(Move,
        {"Body", {-10, -32, -28, -14, 0}}, {"Head", {0, -22, -12, 10, 1}},
        {"LeftArm", {0, -80, -70, -40, -5}}, {"LeftLeg", {0, -25, -15, -5, 1}})},
    {"Cheer", 0.9f, LIST(Move,
        {"Body", .roll = SWAY(0, 5), .lift = BOB(0, 0.2f)}, {"Head", HOLD(-14)}, {"Scarf", BOB(60, 15)},
        {"LeftArm", .roll = BOB(105, 135)}, {"RightArm", .roll = BOB(-70, -90)}, {"Staff", .roll = BOB(78, 98)},
        {"LeftLeg", BOB(0, 25)}, {"RightLeg", BOB(0, -20)})},
    {0},
};

static const Part sentry_parts[] = {
    {"Body", NULL, {0, 0.5f, 0}, SHAPES(
        {BALL, {0, 0.3f, 0}, {0.9f, 0.8f, 0.8f}, IRON, PATINA, .taper = -0.2f, .faceted = true, .sides = 8},
        {RING, {0, 0.12f, 0}, {0.88f, 0.1f, 0.8f}, BRASS, .finish = METAL, .sides = 8},
        {RING, {0, 0.4f, 0.39f}, {0.28f, 0.05f, 0.28f}, BRASS, 0, {80}, METAL})},
    {"Key", "Body", {0, 0.38f, -0.42f}, SHAPES(
        {ROD, {0, 0, -0.08f}, {0.06f, 0.24f, 0.06f}, BRASS, 0, {90}, METAL, .sides = 6},
        {RING, {0.12f, 0, -0.26f}, {0.26f, 0.06f, 0.24f}, BRASS, .finish = METAL, .mirrored = true, .sides = 8})},
    {"Head", "Body", {0, 0.68f, 0}, SHAPES(
        {BALL, {0, 0.12f, 0}, {0.56f, 0.5f, 0.56f}, IRON, PATINA, .faceted = true, .sides = 8},
        {RING, {0, 0.14f, 0.25f}, {0.29f, 0.07f, 0.29f}, BRASS, 0, {90}, METAL},
        {ROD, {0.29f, 0.36f, 0}, {0.13f, 0.36f, 0.13f}, BRASS, 0, {0, 0, -35}, METAL, 6, 1, .mirrored = true})},
    {"Lens", "Head", {0, 0.14f, 0.25f}, SHAPES(
        {BALL, {0}, {0.19f, 0.19f, 0.12f}, 0x802010, .finish = GLOW, .sides = 8})},
    {"LeftArm", "Body", {0.5f, 0.5f, 0}, SHAPES(
        {BALL, {0}, {0.34f, 0.3f, 0.36f}, BRASS, .finish = METAL, .sides = 8},
        {ROD, {0.08f, -0.36f, 0}, {0.32f, 0.52f, 0.32f}, PATINA, IRON, {0, 0, 8}, .taper = 0.55f, .faceted = true, .sides = 6})},
    {"RightArm", "Body", {-0.5f, 0.5f, 0}, SHAPES(
        {BALL, {0}, {0.34f, 0.3f, 0.36f}, BRASS, .finish = METAL, .sides = 8},
        {ROD, {-0.08f, -0.36f, 0}, {0.32f, 0.52f, 0.32f}, PATINA, IRON, {0, 0, -8}, .taper = 0.55f, .faceted = true, .sides = 6})},
    {"LeftLeg", "Body", {0.21f, 0, 0}, SHAPES(
        {BOX, {0, -0.26f, 0.02f}, {0.26f, 0.48f, 0.36f}, PATINA, IRON, .taper = 0.55f})},
    {"RightLeg", "Body", {-0.21f, 0, 0}, SHAPES(
        {BOX, {0, -0.26f, 0.02f}, {0.26f, 0.48f, 0.36f}, PATINA, IRON, .taper = 0.55f})},
    {0},
};

#define WHOLE_TURN {0, 90, 180, 270, 360}

static const Clip sentry_clips[] = {
    {"Idle", 3, LIST(Move,
        {"Body", .lift = BOB(0, -0.02f)}, {"Head", .yaw = SWAY(0, 45)}, {"Key", .roll = WHOLE_TURN})},
    {"Walk", 0.8f, LIST(Move,
        {"Body", HOLD(4), .roll = SWAY(0, 6), .lift = BOB(0.02f, -0.02f)}, {"Key", .roll = WHOLE_TURN},
        {"LeftLeg", SWAY(0, 32)}, {"RightLeg", SWAY(0, -32)},
        {"LeftArm", SWAY(0, -22)}, {"RightArm", SWAY(0, 22)})},
    {"Alert", 0.5f, LIST(Move,
        {"Body", .lift = {0, 0.26f, 0.3f, 0.1f, 0.01f}}, {"Head", .lift = {0, 0.1f, 0.2f, 0.12f, 0.01f}},
        {"LeftArm", .roll = {0, 60, 75, 55, 25}}, {"RightArm", .roll = {0, -60, -75, -55, -25}})},
    {"Windup", 0.5f, LIST(Move,
        {"Body", {0, -10, -18, -22, -24}, .lift = {0, -0.03f, -0.05f, -0.06f, -0.07f}},
        {"LeftArm", {0, -80, -140, -165, -170}}, {"RightArm", {0, -80, -140, -165, -170}},
        {"Key", .roll = WHOLE_TURN})},
    {"Lunge", 0.35f, LIST(Move,
        {"Body", {-20, 20, 34, 36, 34}}, {"LeftLeg", HOLD(-50)}, {"RightLeg", HOLD(20)},
        {"LeftArm", {-170, -135, -105, -98, -95}}, {"RightArm", {-170, -135, -105, -98, -95}})},
    {"Stunned", 0.8f, LIST(Move,
        {"Body", {16, 8, 0, 8, 16}, .roll = SWAY(0, 10), .lift = HOLD(-0.05f)},
        {"Head", HOLD(14), WHOLE_TURN}, {"LeftArm", SWAY(-10, 14)}, {"RightArm", SWAY(-10, -14)})},
    {0},
};
// clang-format on

const Model cast_models[] = {
    {"hero", hero_parts, hero_clips, 0xffc060},
    {"sentry", sentry_parts, sentry_clips, 0xff6a30},
    {0},
};
