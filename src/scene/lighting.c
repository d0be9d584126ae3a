#include "scene/lighting.h"

#include "asset/image.h"
#include "scene/schema.h"

#define PHYSICAL .when = "kind=physical"

static const OrrField sky_fields[] = {
    ORR_FIELD(SceneSky, kind, ORR_ENUM, OPTIONS("physical", "image", "color", "studio")),
    ORR_FIELD(SceneSky, file, ORR_NAME, .refers_to = ASSET_IMAGE_EXTENSIONS, .when = "kind=image",
              .help = "A panorama or a cube map, by its path from the project's root"),
    ORR_FIELD(SceneSky, color, ORR_VEC3, COLOR, .when = "kind=color"),
    ORR_FIELD(SceneSky, sun, ORR_ENUM, OPTIONS("time", "light"), PHYSICAL,
              .help = "What places the sun: the time of day, or the first directional light"),
    ORR_FIELD(SceneSky, time, ORR_F32, .min = 0, .max = 24, .hint = ORR_HINT_SLIDER, .unit = "h",
              PHYSICAL, .help = "The sun is highest at 12"),
    ORR_FIELD(SceneSky, latitude, ORR_F32, .min = -GLM_PI_2f, .max = GLM_PI_2f,
              .hint = ORR_HINT_ANGLE, PHYSICAL, .help = "North is -Z"),
    ORR_FIELD(SceneSky, day, ORR_U32, .min = 1, .max = 366, PHYSICAL, .help = "Of the year"),
    ORR_FIELD(SceneSky, haze, ORR_F32, FRACTION, PHYSICAL, .help = "Dust and mist in the air"),
    ORR_FIELD(SceneSky, ground, ORR_VEC3, COLOR, PHYSICAL, .help = "The land below the horizon"),
    ORR_FIELD(SceneSky, rotation, ORR_F32, .hint = ORR_HINT_ANGLE, .when = "kind=physical|image",
              .help = "About the vertical"),
    ORR_FIELD(SceneSky, brightness, ORR_F32, .min = 0, .max = 1e6f,
              .help = "Of the sky, and of the sun that it brings"),
    ORR_FIELD(SceneSky, ambient, ORR_F32, .min = 0, .max = 100,
              .help = "Scales the light that it gives to surfaces, but not how it looks"),
};

static const OrrField fog_fields[] = {
    ORR_FIELD(SceneFog, density, ORR_F32, .min = 0, .max = 100, .unit = "/m",
              .help = "At its height. 0.01 hides two thirds of what is 100 m away"),
    ORR_FIELD(SceneFog, height, ORR_F32, .unit = "m", .help = "In the world, not from its node"),
    ORR_FIELD(SceneFog, falloff, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "The rise over which it thins to about a third. Zero is even fog"),
    ORR_FIELD(SceneFog, start, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "The air is clear this far from the camera"),
    ORR_FIELD(SceneFog, color, ORR_VEC3, COLOR, .help = "What it scatters of the sky and the sun"),
    ORR_FIELD(SceneFog, glow, ORR_VEC3, COLOR, .help = "Light of its own, for scenes with no sky"),
    ORR_FIELD(SceneFog, sun_scatter, ORR_F32, FRACTION, .help = "How it brightens towards the sun"),
    ORR_FIELD(SceneFog, opacity, ORR_F32, FRACTION, .help = "The most that it hides"),
};

static const OrrField shadows_fields[] = {
    ORR_FIELD(SceneShadows, filter, ORR_ENUM, OPTIONS("hard", "pcf", "pcss"),
              .help =
                  "pcf softens edges evenly, and pcss more as they get farther from the caster"),
    ORR_FIELD(SceneShadows, sun_size, ORR_F32, .min = 0, .max = 0.35f, .hint = ORR_HINT_ANGLE,
              .when = "filter=pcss", .help = "The angle that the sun spans. Ours is half a degree"),
    ORR_FIELD(SceneShadows, distance, ORR_F32, .min = 0, .max = 1e7f, .unit = "m",
              .help = "How far the sun's shadows reach. Zero is 14 times the camera's focus"),
    ORR_FIELD(SceneShadows, fade, ORR_F32, FRACTION,
              .help = "The share of the distance over which they fade out"),
    ORR_FIELD(SceneShadows, cascades, ORR_U32, .min = 1, .max = SCENE_MOST_CASCADES,
              .help = "More are sharper, and cost more"),
    ORR_FIELD(SceneShadows, splits, ORR_VEC3, .min = 0.001f, .max = 1,
              .help = "Where each cascade but the last ends, as a share of the distance"),
    ORR_FIELD(SceneShadows, bias, ORR_F32, .min = 0, .max = 8,
              .help = "Raise it if surfaces shade themselves, and lower it if shadows float"),
    ORR_FIELD(SceneShadows, lamps, ORR_ENUM, OPTIONS("marked", "all"),
              .help = "The point and spot lights that cast: those with a Light Shadow, or all"),
    ORR_FIELD(SceneShadows, lamp_budget, ORR_U32, .min = 0, .max = SCENE_MOST_SHADOWED_LAMPS,
              .help = "How many of them do at once. The nearest and widest come first"),
};

static const OrrField occlusion_fields[] = {
    ORR_FIELD(SceneAmbientOcclusion, radius, ORR_F32, .min = 0.001f, .max = 1000, .unit = "m",
              .help = "How far a surface shades its neighbours"),
    ORR_FIELD(SceneAmbientOcclusion, strength, ORR_F32, .min = 0, .max = 4, .hint = ORR_HINT_SLIDER,
              .help = "How dark it gets"),
};

static const OrrField light_shadow_fields[] = {
    ORR_FIELD(SceneLightShadow, enabled, ORR_BOOL),
    ORR_FIELD(SceneLightShadow, importance, ORR_F32, .min = 0.001f, .max = 1000,
              .help = "At 2 it competes for the budget as if it were half as far away"),
    ORR_FIELD(SceneLightShadow, clearance, ORR_F32, .min = 0.001f, .max = 1000, .unit = "m",
              .help = "What is this near the light casts no shadow, such as its bulb or flame"),
};

static const OrrField probe_fields[] = {
    ORR_FIELD(SceneReflectionProbe, size, ORR_VEC3, .min = 0.01f, .max = 1e6f, .unit = "m",
              .help = "Of its box, round the node. Fit it to the room's walls"),
    ORR_FIELD(SceneReflectionProbe, blend, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "How far outside the box it fades out"),
    ORR_FIELD(SceneReflectionProbe, brightness, ORR_F32, .min = 0, .max = 100),
    ORR_FIELD(SceneReflectionProbe, parallax, ORR_BOOL,
              .help = "Takes what it sees to lie on the box, so that walls reflect in place"),
    ORR_FIELD(SceneReflectionProbe, interior, ORR_BOOL,
              .help = "Keeps the sky's light out, and lights matte surfaces from the room instead"),
    ORR_FIELD(SceneReflectionProbe, update, ORR_ENUM, OPTIONS("on_change", "once"),
              .help = "Whether it looks again when a mesh or a light in its box changes"),
};

static const SceneSky sky_defaults = {
    .color = {0.05f, 0.05f, 0.06f},
    .time = 10,
    .latitude = 0.7f,
    .day = 110,
    .haze = 0.15f,
    .ground = {0.1f, 0.095f, 0.085f},
    .brightness = 1,
    .ambient = 1,
};
static const SceneFog fog_defaults = {
    .density = 0.015f, .falloff = 20, .color = {1, 1, 1}, .sun_scatter = 0.3f, .opacity = 1};
static const SceneShadows shadows_defaults = {
    .filter = SCENE_SHADOWS_PCF,
    .sun_size = 0.035f,
    .fade = 0.3f,
    .cascades = 3,
    .splits = {0.1f, 0.3f, 0.6f},
    .bias = 1,
    .lamp_budget = 16,
};
static const SceneAmbientOcclusion occlusion_defaults = {.radius = 1, .strength = 1};
static const SceneLightShadow light_shadow_defaults = {true, .importance = 1, .clearance = 0.1f};
static const SceneReflectionProbe probe_defaults = {
    .size = {10, 10, 10}, .blend = 0.5f, .brightness = 1, .parallax = true};

static const OrrComponentDesc components[] = {
    {"sky", ORR_FIELDS(SceneSky, sky_fields), .defaults = &sky_defaults,
     .icon = "weather-partlycloudy", .group = "Rendering",
     .help = "The background, which also lights the scene"},
    {"fog", ORR_FIELDS(SceneFog, fog_fields), .defaults = &fog_defaults, .icon = "weather-fog",
     .group = "Rendering", .help = "Haze that thins with height"},
    {"shadows", ORR_FIELDS(SceneShadows, shadows_fields), .defaults = &shadows_defaults,
     .icon = "box-shadow", .group = "Rendering", .help = "How the scene's shadows are drawn"},
    {"ambient_occlusion", ORR_FIELDS(SceneAmbientOcclusion, occlusion_fields),
     .defaults = &occlusion_defaults, .icon = "contrast", .group = "Rendering",
     .help = "Keeps the sky's light out of creases and corners"},
    {"light_shadow", ORR_FIELDS(SceneLightShadow, light_shadow_fields),
     .defaults = &light_shadow_defaults, .icon = "box-shadow", .group = "Rendering",
     .help = "Has a point or spot light cast shadows, or the sun cast none"},
    {"reflection_probe", ORR_FIELDS(SceneReflectionProbe, probe_fields),
     .defaults = &probe_defaults, .icon = "google-circles-group", .group = "Rendering",
     .help = "Surfaces in its box reflect what its node sees"},
};

void scene_lighting_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_SKY, components, ORR_COUNT(components));
}
