#include "scene/post.h"

#include "scene/library.h"
#include "scene/schema.h"

#define SLIDER(least, most) .min = (least), .max = (most), .hint = ORR_HINT_SLIDER

static const char *const qualities[] = {"auto", "low", "medium", "high", NULL};
static const char *const antialiasings[] = {"auto", "off", "fxaa", "msaa", "both", NULL};
static const char *const switches[] = {"auto", "off", "on", NULL};
static const char *const tone_maps[] = {"aces", "linear",  "reinhard", "uncharted2",
                                        "agx",  "neutral", NULL};

static const OrrField fields[] = {
    ORR_FIELD(ScenePost, quality, ORR_ENUM, .options = qualities,
              .help = "Auto is low on a software driver, and high on a GPU"),
    ORR_FIELD(ScenePost, antialiasing, ORR_ENUM, .options = antialiasings,
              .help = "MSAA samples edges four times, and FXAA smooths the finished picture. Auto "
                      "is FXAA at low quality"),
    ORR_FIELD(ScenePost, render_scale, ORR_F32,
              SLIDER(SCENE_LEAST_RENDER_SCALE, SCENE_MOST_RENDER_SCALE),
              .help = "Draws at this multiple of the view's width and height"),
    ORR_FIELD(ScenePost, occlusion_culling, ORR_ENUM, .options = switches,
              .help = "Skips what is hidden behind other meshes. Auto is on in large scenes"),
    ORR_FIELD(ScenePost, tone_map, ORR_ENUM, .options = tone_maps,
              .help = "How bright light is fitted to the display"),
    ORR_FIELD(ScenePost, exposure, ORR_F32, SLIDER(-16, 16), .unit = "EV",
              .help = "Each stop doubles the light"),
    ORR_FIELD(ScenePost, bloom, ORR_F32, SLIDER(0, 1), .help = "How much bright light glows"),
    ORR_FIELD(ScenePost, bloom_threshold, ORR_F32, SLIDER(0, 8),
              .help = "Light glows from about this brightness, after exposure. White is 1"),
    ORR_FIELD(ScenePost, bloom_spread, ORR_F32, SLIDER(0, 1), .help = "How far the glow reaches"),
    ORR_FIELD(ScenePost, contrast, ORR_F32, SLIDER(0.5f, 2), .help = "About middle grey"),
    ORR_FIELD(ScenePost, saturation, ORR_F32, SLIDER(0, 2), .help = "Zero is black and white"),
    ORR_FIELD(ScenePost, vignette, ORR_F32, SLIDER(0, 1), .help = "Darkens the corners"),
    ORR_FIELD(ScenePost, grain, ORR_F32, SLIDER(0, 1), .help = "Noise, as of film"),
    ORR_FIELD(ScenePost, aberration, ORR_F32, SLIDER(0, 1),
              .help = "Chromatic aberration: parts red from blue towards the corners"),
    ORR_FIELD(ScenePost, dither, ORR_BOOL, .help = "Hides the bands of slow gradients"),
};

static const ScenePost defaults = {
    .render_scale = 1,
    .bloom_threshold = 1,
    .bloom_spread = 0.6f,
    .contrast = 1,
    .saturation = 1,
    .dither = true,
};

static const OrrComponentDesc component = {
    "post",
    ORR_FIELDS(ScenePost, fields),
    .defaults = &defaults,
    .icon = "image-filter-center-focus",
    .group = "Rendering",
    .help = "On a scene: its quality, tone mapping and effects",
};

void scene_post_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_POST, &component, 1);
}

const ScenePost *scene_post(const OrrWorld *world) {
    const ScenePost *post = orr_entity_get(world, scene_active(world), SCENE_POST);
    return post ? post : &defaults;
}
