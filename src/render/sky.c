/// The light from far away: one of four kinds of sky, and the sun that goes with it.
#include "render/renderer.h"

#include "base/log.h"
#include "base/math.h"

GPU_DECLARE_SHADER(sky_frag);

#define STUDIO_SIDE 256
#define AIR_WIDTH 512

/// A clear day over dark ground, on which a grid shows well. `height` is the sine of the angle
/// above the horizon.
static vec3s studio_color(float height) {
    const vec3s zenith = {{0.21f, 0.32f, 0.56f}};
    const vec3s horizon = {{0.58f, 0.62f, 0.68f}};
    const vec3s haze = {{0.17f, 0.18f, 0.20f}};
    const vec3s ground = {{0.078f, 0.075f, 0.073f}};
    vec3s above = glms_vec3_lerp(zenith, horizon, expf(-4.5f * fmaxf(height, 0)));
    vec3s below = glms_vec3_lerp(ground, haze, expf(9 * fminf(height, 0)));
    return glms_vec3_lerp(below, above, glm_smoothstep(-0.045f, 0.015f, height));
}

static const RenderEnvironment *studio_environment(RenderDevice *device) {
    if (!device->sky) {
        vec4s *pixels = base_alloc(MEMORY_RENDER, sizeof(vec4s) * STUDIO_SIDE * STUDIO_SIDE);
        for (size_t y = 0; y < STUDIO_SIDE; y++) {
            vec3s color = studio_color(cosf(((float)y + 0.5f) * GLM_PIf / STUDIO_SIDE));
            for (size_t x = 0; x < STUDIO_SIDE; x++) {
                pixels[y * STUDIO_SIDE + x] = glms_vec4(color, 1);
            }
        }
        AssetImage panorama = {STUDIO_SIDE, STUDIO_SIDE, .radiance = (float *)pixels};
        device->sky = render_environment_create(device, &panorama);
        base_free(pixels);
    }
    return device->sky;
}

static const RenderEnvironment *white_environment(Renderer *renderer) {
    RenderSky *sky = &renderer->lights.sky;
    if (!sky->white) {
        float white[] = {1, 1, 1, 1};
        sky->white =
            render_environment_create(renderer->device, &(AssetImage){1, 1, .radiance = white});
    }
    return sky->white;
}

// The physical sky.

static vec3s sun_by_time(const SceneSky *sky) {
    const float tilt = glm_rad(23.44f), days_from_solstice = (float)sky->day + 10;
    float declination = -tilt * cosf(2 * GLM_PIf * days_from_solstice / 365.25f);
    float hour = (sky->time - 12) * GLM_PIf / 12;
    // Towards the noon point of the equator, and along the axis.
    float noon = cosf(declination) * cosf(hour), pole = sinf(declination);
    float cosine = cosf(sky->latitude), sine = sinf(sky->latitude);
    vec3s to_sun = {{-cosf(declination) * sinf(hour), noon * cosine + pole * sine,
                     noon * sine - pole * cosine}};
    return glms_vec3_rotate(to_sun, sky->rotation, (vec3s){{0, 1, 0}});
}

/// Kilometres at the ground's density, from there to space. sky.frag has the general case.
static float air_mass(float layer_height, float sine) {
    float horizon = sqrtf(GLM_PI_2f * AIR_GROUND_RADIUS / layer_height);
    return layer_height * horizon / ((horizon - 1) * fmaxf(sine, 0) + 1);
}

static vec3s sunlight_through(const ShaderSky *air) {
    vec3s light = {{AIR_EXTINCTION}};
    for (size_t i = 0; i < 3; i++) {
        light.raw[i] = expf(-light.raw[i] * air_mass(AIR_HEIGHT, air->sun_height) -
                            air->haze * air_mass(HAZE_HEIGHT, air->sun_height));
    }
    return glms_vec3_scale(light, SUN_LUX * glm_smoothstep(-0.02f, 0.01f, air->sun_height));
}

static const RenderEnvironment *air_environment(Renderer *renderer, const ShaderSky *air) {
    RenderSky *sky = &renderer->lights.sky;
    RenderDevice *device = renderer->device;
    if (sky->air && sky->air_shader_version == device->shader_version &&
        glms_vec4_eqv(air->ground, sky->air_shown.ground) && air->haze == sky->air_shown.haze &&
        air->sun_height == sky->air_shown.sun_height) {
        return sky->air;
    }
    sky->air = sky->air ? sky->air : render_environment_create_blank(device, AIR_WIDTH);
    sky->air_shown = *air;
    sky->air_shader_version = device->shader_version;
    gpu_pass_begin(device->gpu, &(GpuPassDesc){"sky", sky->air->panorama});
    render_set_pipeline(device, &(GpuPipelineDesc){.vertex = GPU_SHADER(screen_vert),
                                                   .fragment = GPU_SHADER(sky_frag),
                                                   .color_format = GPU_RGBA16F});
    gpu_set_constants(device->gpu, air, sizeof *air);
    gpu_draw(device->gpu, 3);
    gpu_pass_end(device->gpu);
    render_environment_derive(sky->air);
    return sky->air;
}

/// The scene's directional light, if it has one, is already in `daylight`.
static void light_by_air(Renderer *renderer, const SceneSky *sky, RenderDaylight *daylight) {
    bool follows = daylight->has_sun && sky->sun == SCENE_SUN_BY_LIGHT;
    vec3s to_sun = follows ? daylight->to_sun : sun_by_time(sky);
    const ShaderSky air = {
        .ground = {{sky->ground[0], sky->ground[1], sky->ground[2]}},
        .sun_height = glm_clamp(to_sun.y, -1, 1),
        .haze = 0.004f + 0.3f * sky->haze * sky->haze,
    };
    daylight->environment = air_environment(renderer, &air);
    daylight->turn = -atan2f(to_sun.z, to_sun.x) / (2 * GLM_PIf);
    daylight->has_sun = daylight->shows_sun = true;
    if (follows) {
        return;
    }
    // A full moon takes over, far brighter than the real one, since no eye adapts to the picture.
    const vec3s moonlight = {{0.12f, 0.16f, 0.24f}};
    float night = glm_smoothstep(0.02f, 0.15f, -to_sun.y);
    daylight->to_sun = night > 0 ? glms_vec3_negate(to_sun) : to_sun;
    daylight->sun_color = glms_vec3_scale(
        night > 0 ? glms_vec3_scale(moonlight, night) : sunlight_through(&air), sky->brightness);
}

static void light_by_studio(Renderer *renderer, const SceneSky *sky, RenderDaylight *daylight) {
    daylight->environment = studio_environment(renderer->device);
    if (!daylight->has_sun) {
        daylight->to_sun = glms_vec3_normalize((vec3s){{-0.35f, 0.75f, 0.56f}});
        daylight->sun_color = glms_vec3_scale((vec3s){{2.3f, 2.1f, 1.8f}}, sky->brightness);
    }
    daylight->has_sun = daylight->shows_sun = true;
}

RenderDaylight render_sky_daylight(Renderer *renderer, const RenderEnvironment *environment) {
    RenderDaylight daylight = {environment, glms_vec3_one(), .ambient = 1, .to_sun.y = 1};
    const RenderLight *sun = render_lights_sun(&renderer->lights);
    if (sun) {
        daylight.has_sun = true;
        daylight.to_sun = glms_vec3_negate(glms_vec3(sun->lamp.direction));
        daylight.sun_color = glms_vec3(sun->lamp.color);
    }
    if (environment) {
        return daylight;
    }
    const SceneSky *sky = &renderer->lights.surroundings.sky;
    const RenderEnvironment *image = renderer->lights.sky.image;
    daylight.tint = glms_vec3_fill(sky->brightness);
    daylight.ambient = sky->ambient;
    switch (sky->kind) {
    case SCENE_SKY_PHYSICAL:
        light_by_air(renderer, sky, &daylight);
        break;
    case SCENE_SKY_IMAGE:
        daylight.environment = image ? image : studio_environment(renderer->device);
        daylight.turn = sky->rotation / (2 * GLM_PIf);
        break;
    case SCENE_SKY_COLOR:
        daylight.environment = white_environment(renderer);
        daylight.tint = glms_vec3_scale((vec3s){{sky->color[0], sky->color[1], sky->color[2]}},
                                        sky->brightness);
        break;
    case SCENE_SKY_STUDIO:
        light_by_studio(renderer, sky, &daylight);
        break;
    }
    return daylight;
}

// The image's file.

static void release_file(RenderSky *sky) {
    orr_asset_release(sky->file);
    asset_project_release(sky->project);
    render_environment_destroy(sky->image);
    *sky = (RenderSky){sky->air, sky->white, .air_shown = sky->air_shown,
                       .air_shader_version = sky->air_shader_version};
}

/// A file that is missing is warned of once, and looked for whenever the project's files change.
static void find_file(RenderSky *sky, bool is_new) {
    AssetCatalog *catalog = sky->project ? asset_project_catalog(sky->project) : NULL;
    if (!is_new && (!catalog || asset_catalog_revision(catalog) == sky->catalog_revision)) {
        return;
    }
    OrrError error;
    sky->file = render_sky_file_acquire(sky->project, orr_name_text(sky->file_name), &error);
    sky->catalog_revision = catalog ? asset_catalog_revision(catalog) : 0;
    if (!sky->file && is_new) {
        base_log(LOG_WARNING, "the sky can't be shown: %s", error.message);
    }
}

bool render_sky_update(Renderer *renderer) {
    RenderSky *sky = &renderer->lights.sky;
    const SceneSky *settings = &renderer->lights.surroundings.sky;
    OrrName name =
        settings->kind == SCENE_SKY_IMAGE && orr_name_length(settings->file) ? settings->file : 0;
    bool changed = name != sky->file_name || (name && sky->project != renderer->device->project);
    if (changed) {
        release_file(sky);
        sky->file_name = name;
        sky->project = name ? render_device_retain_project(renderer->device) : NULL;
    }
    if (name && !sky->file) {
        find_file(sky, changed);
    }
    if (!sky->file || orr_asset_version(sky->file) == sky->file_version) {
        return changed;
    }
    sky->file_version = orr_asset_version(sky->file);
    render_environment_destroy(sky->image);
    sky->image = render_environment_create(renderer->device, orr_asset_data(sky->file));
    return true;
}

void render_sky_free(RenderSky *sky) {
    release_file(sky);
    render_environment_destroy(sky->air);
    render_environment_destroy(sky->white);
}
