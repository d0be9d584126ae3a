#include "scene/effects.h"

#include "scene/schema.h"

#define CURVE .list = true, .min = 0, .max = 1, .hint = ORR_HINT_CURVE
#define METRES(least) .min = (least), .max = 1e5f, .unit = "m"

static const OrrField water_fields[] = {
    ORR_FIELD(SceneWater, size, ORR_VEC2, METRES(0.01f), .help = "Along the node's X and Z"),
    ORR_FIELD(SceneWater, color, ORR_VEC3, COLOR, .help = "Where it is too deep to see into"),
    ORR_FIELD(SceneWater, tint, ORR_VEC3, COLOR, .help = "Of what is seen through it"),
    ORR_FIELD(SceneWater, clarity, ORR_F32, METRES(0.01f),
              .help = "The depth at which the bottom is all but lost"),
    ORR_FIELD(SceneWater, wave_height, ORR_F32, .min = 0, .max = 100, .unit = "m",
              .help = "From trough to crest"),
    ORR_FIELD(SceneWater, wave_length, ORR_F32, .min = 0.05f, .max = 1000, .unit = "m",
              .help = "Of the longest waves. Shorter ones ride on them"),
    ORR_FIELD(SceneWater, wave_speed, ORR_F32, .min = 0, .max = 10,
              .help = "At 1 they travel as on deep water"),
    ORR_FIELD(SceneWater, wave_direction, ORR_F32, .hint = ORR_HINT_ANGLE,
              .help = "About the vertical, from +X"),
    ORR_FIELD(SceneWater, refraction, ORR_F32, FRACTION, .help = "How waves bend what is below"),
    ORR_FIELD(SceneWater, foam, ORR_F32, METRES(0), .help = "The depth to which a shore has foam"),
    ORR_FIELD(SceneWater, caustics, ORR_F32, FRACTION, .help = "Ripples of sunlight on the bottom"),
    ORR_FIELD(SceneWater, mirror, ORR_BOOL,
              .help = "Reflects the scene, by drawing it again. Otherwise only the sky and probes"),
};

#define LOOK_FIELDS(Struct)                                                                        \
    ORR_FIELD(Struct, lit, ORR_BOOL, .help = "Takes the scene's light. Otherwise it glows"),       \
        ORR_FIELD(Struct, brightness, ORR_F32, .min = 0, .max = 1e4f),                             \
        ORR_FIELD(Struct, additive, ORR_F32, FRACTION,                                             \
                  .help = "At 0 it hides what is behind it, and at 1 only adds light"),            \
        ORR_FIELD(Struct, softness, ORR_F32, METRES(0),                                            \
                  .help = "The distance over which it fades into a surface")
#define FRAME_FIELDS(Struct)                                                                       \
    ORR_FIELD(Struct, columns, ORR_U32, .min = 1, .max = 64, .help = "Of frames in the texture"),  \
        ORR_FIELD(Struct, rows, ORR_U32, .min = 1, .max = 64, .help = "Of frames in the texture")

static const OrrField billboard_fields[] = {
    ORR_FIELD(SceneBillboard, texture, ORR_ENTITY, .refers_to = "texture"),
    ORR_FIELD(SceneBillboard, color, ORR_VEC4, COLOR),
    ORR_FIELD(SceneBillboard, size, ORR_VEC2, METRES(0)),
    ORR_FIELD(SceneBillboard, pivot, ORR_VEC2,
              .help = "The part that is at the node: 0, 0 is the bottom left, 1, 1 the top right"),
    ORR_FIELD(SceneBillboard, facing, ORR_ENUM, OPTIONS("camera", "upright"),
              .help = "Upright turns only about the node's Y, as suits a tree"),
    LOOK_FIELDS(SceneBillboard),
    FRAME_FIELDS(SceneBillboard),
    ORR_FIELD(SceneBillboard, frame_rate, ORR_F32, .min = 0, .max = 1000, .unit = "/s"),
};

static const OrrField particles_fields[] = {
    ORR_FIELD(OrrParticles, emitting, ORR_BOOL, .help = "Off, those in the air live on"),
    ORR_FIELD(OrrParticles, rate, ORR_F32, .min = 0, .max = 1e6f, .unit = "/s"),
    ORR_FIELD(OrrParticles, burst, ORR_U32, .min = 0, .max = SCENE_MOST_PARTICLES,
              .help = "How many start at once when the node appears"),
    ORR_FIELD(OrrParticles, prewarm, ORR_BOOL, .help = "Appears as if it had always been emitting"),
    ORR_FIELD(OrrParticles, lifetime, ORR_F32, .min = 0.01f, .max = 120, .unit = "s"),
    ORR_FIELD(OrrParticles, variation, ORR_F32, FRACTION,
              .help = "The most by which one falls short of the lifetime, speed and size"),
    ORR_FIELD(OrrParticles, source, ORR_ENUM, OPTIONS("point", "sphere", "disc", "box")),
    ORR_FIELD(OrrParticles, radius, ORR_F32, METRES(0), .when = "source=sphere|disc"),
    ORR_FIELD(OrrParticles, box, ORR_VEC3, METRES(0), .when = "source=box"),
    ORR_FIELD(OrrParticles, space, ORR_ENUM, OPTIONS("world", "node"),
              .help = "Whether they are left behind when the node moves, or carried along"),
    ORR_FIELD(OrrParticles, direction, ORR_VEC3, .min = -1, .max = 1,
              .help = "In the node's space"),
    ORR_FIELD(OrrParticles, spread, ORR_F32, .min = 0, .max = GLM_PIf, .hint = ORR_HINT_ANGLE,
              .help = "The widest angle from the direction"),
    ORR_FIELD(OrrParticles, speed, ORR_F32, .min = 0, .max = 1e4f, .unit = "m/s"),
    ORR_FIELD(OrrParticles, gravity, ORR_F32, .min = -1e4f, .max = 1e4f, .unit = "m/s²",
              .help = "Below zero they rise"),
    ORR_FIELD(OrrParticles, drag, ORR_F32, .min = 0, .max = 100, .unit = "/s"),
    ORR_FIELD(OrrParticles, wind, ORR_VEC3, .min = -1e4f, .max = 1e4f, .unit = "m/s",
              .help = "Carries them along, in the world's axes"),
    ORR_FIELD(OrrParticles, turbulence, ORR_F32, METRES(0), .help = "How far eddies push them"),
    ORR_FIELD(OrrParticles, size, ORR_F32, METRES(0)),
    ORR_FIELD(OrrParticles, size_curve, ORR_VEC2, CURVE, .help = "Scales the size over a life"),
    ORR_FIELD(OrrParticles, spin, ORR_F32, .min = 0, .max = 100, .hint = ORR_HINT_ANGLE,
              .help =
                  "The most that one turns in a second. With any, each starts at its own angle"),
    ORR_FIELD(OrrParticles, stretch, ORR_F32, .min = 0, .max = 10, .unit = "s",
              .help = "Draws each as a streak of this much of its travel"),
    ORR_FIELD(OrrParticles, color, ORR_VEC4, COLOR),
    ORR_FIELD(OrrParticles, color_gradient, ORR_VEC4, .list = true, .min = 0, .max = 1,
              .hint = ORR_HINT_GRADIENT, .help = "Tints the colour over a life"),
    ORR_FIELD(OrrParticles, opacity_curve, ORR_VEC2, CURVE, .help = "Fades them over a life"),
    LOOK_FIELDS(OrrParticles),
    ORR_FIELD(OrrParticles, sprite, ORR_ENUM, OPTIONS("glow", "puff", "dot"),
              .help = "Their shape, if there is no texture"),
    ORR_FIELD(OrrParticles, texture, ORR_ENTITY, .refers_to = "texture"),
    FRAME_FIELDS(OrrParticles),
    ORR_FIELD(OrrParticles, bursts, ORR_VEC4, .list = true, .storage = ORR_RUNTIME,
              .hint = ORR_HINT_DATA),
};

static const SceneWater water_defaults = {
    .size = {10, 10},
    .color = {0.008f, 0.055f, 0.07f},
    .tint = {0.2f, 0.75f, 0.7f},
    .clarity = 2.5f,
    .wave_height = 0.04f,
    .wave_length = 2.5f,
    .wave_speed = 0.5f,
    .refraction = 0.5f,
    .foam = 0.05f,
    .caustics = 0.5f,
    .mirror = true,
};
static const SceneBillboard billboard_defaults = {
    .color = {1, 1, 1, 1},
    .size = {1, 1},
    .pivot = {0.5f, 0.5f},
    .lit = true,
    .brightness = 1,
    .columns = 1,
    .rows = 1,
    .frame_rate = 12,
};
static const OrrParticles particles_defaults = {
    .emitting = true,
    .rate = 30,
    .prewarm = true,
    .lifetime = 2,
    .variation = 0.4f,
    .radius = 0.25f,
    .box = {1, 1, 1},
    .direction = {0, 1, 0},
    .spread = 0.35f,
    .speed = 1.5f,
    .size = 0.2f,
    .color = {1, 1, 1, 1},
    .brightness = 1,
    .softness = 0.1f,
    .columns = 1,
    .rows = 1,
};

static const OrrComponentDesc components[] = {
    {"water", ORR_FIELDS(SceneWater, water_fields), .defaults = &water_defaults, .icon = "water",
     .group = "Effects", .help = "A surface with waves, which reflects and refracts"},
    {"water_stand_in", .flags = ORR_COMPONENT_HIDDEN, .icon = "water", .group = "Effects"},
    {"billboard", ORR_FIELDS(SceneBillboard, billboard_fields), .defaults = &billboard_defaults,
     .icon = "image-area", .group = "Effects", .help = "A picture that turns to the camera"},
    {"particles", ORR_FIELDS(OrrParticles, particles_fields), .defaults = &particles_defaults,
     .icon = "fire", .group = "Effects", .help = "Fire, smoke, sparks, weather and the like"},
};

void scene_effects_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_WATER, components, ORR_COUNT(components));
}
