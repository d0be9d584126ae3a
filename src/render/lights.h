/// What a renderer knows of its world's lights, sky, probes and shadow casters.
#pragma once

#include "render/changes.h"
#include "render/device.h"
#include "render/lighting_data.h"
#include "scene/lighting.h"
#include "world/watch.h"

// environment.c

/// The inverse of panorama_uv in common.glsl.
vec3s render_panorama_direction(float u, float v);
/// Fills each level of one layer, from sharp to the roughest. The panorama has mipmaps.
void render_panorama_blur(RenderDevice *device, GpuTexture panorama, GpuTexture result,
                          uint32_t layer);
/// For a smooth sky. Draw to the first level of its panorama, and then derive the rest.
RenderEnvironment *render_environment_create_blank(RenderDevice *device, uint32_t width);
void render_environment_derive(const RenderEnvironment *environment);

// sky.c

typedef struct RenderSky {
    RenderEnvironment *air, *white, *image; ///< Each is made when a sky first needs it.
    ShaderSky air_shown;
    uint64_t air_shader_version;
    AssetProject *project;
    OrrAsset *file;
    OrrName file_name;
    uint32_t file_version;
    uint64_t catalog_revision; ///< When the file was last looked for.
} RenderSky;

/// The light that comes from far away.
typedef struct RenderDaylight {
    const RenderEnvironment *environment;
    vec3s tint;
    float turn;    ///< Added to the panorama's horizontal coordinate.
    float ambient; ///< Scales its light on surfaces.
    bool has_sun, shows_sun;
    vec3s to_sun, sun_color;
} RenderDaylight;

/// Follows the sky's file. Returns whether its picture has changed.
bool render_sky_update(Renderer *renderer);
void render_sky_free(RenderSky *sky);
/// `environment` takes the place of the scene's sky, unless it is NULL. Outside passes.
RenderDaylight render_sky_daylight(Renderer *renderer, const RenderEnvironment *environment);

// sky_file.c

/// Starts loading a panorama or a cube map. The asset's data is an AssetImage of a panorama.
/// Returns NULL, and says why, if there is no such file.
OrrAsset *render_sky_file_acquire(AssetProject *project, const char *path, OrrError *error);

// lights.c

typedef struct RenderLight {
    OrrEntity node;
    ShaderLamp lamp; ///< Without its shadow.
    SceneLightShadow shadow;
    bool marked; ///< `shadow` is the node's own, and not the defaults.
} RenderLight;

typedef struct RenderProbe {
    OrrEntity node;
    SceneReflectionProbe settings;
    mat4s placement; ///< Unscaled.
    vec3s half_size;
    SceneBounds bounds; ///< With its blend.
} RenderProbe;

/// What a node was like at the last update.
typedef struct RenderCaster {
    SceneBounds bounds;
    uint16_t hash; ///< Of its matrix and its model.
    uint8_t highlight;
} RenderCaster;

/// The same for a model.
typedef struct RenderCasterShape {
    uint64_t key;
    float morph_reach; ///< The longest offset in any of its morph targets.
} RenderCasterShape;

/// The settings in force. Fog has no density, and occlusion no strength, in a scene without them.
typedef struct RenderSurroundings {
    SceneSky sky;
    SceneFog fog;
    SceneShadows shadows;
    SceneAmbientOcclusion occlusion;
} RenderSurroundings;

typedef struct RenderLights {
    WorldWatch *watch;
    BASE_ARRAY(RenderLight) all;
    Map by_node;
    OrrEntity sun; ///< The first directional light, or none.
    bool sun_stale;

    Map holders; ///< The indices of entities that have settings or a probe.
    bool holders_stale;
    RenderSurroundings surroundings;
    BASE_ARRAY(RenderProbe) probes;
    RenderSky sky;

    BASE_ARRAY(RenderCaster) casters;     ///< By entity index.
    BASE_ARRAY(RenderCasterShape) shapes; ///< By model slot.
    RenderChanges caster_changes, lamp_changes;
    uint64_t coverage_hash;   ///< Of the surfaces whose alpha shapes their shadows.
    uint64_t surface_version; ///< Grows when any surface may have changed.
    bool unfinished;          ///< A picture has left a probe for the next.
} RenderLights;

void render_lights_init(Renderer *renderer);
void render_lights_free(Renderer *renderer);
/// After the node's instances are up to date.
void render_lights_update_node(Renderer *renderer, OrrEntity node, uint32_t index);
/// Last in an update, with whether the batches were rebuilt, and whether they were resolved.
void render_lights_update(Renderer *renderer, bool geometry_changed, bool surfaces_changed);
/// Whether later updates have more to show.
bool render_lights_are_loading(const Renderer *renderer);
void render_lights_wait(Renderer *renderer);
/// NULL if there is no directional light.
const RenderLight *render_lights_sun(const RenderLights *lights);

// surroundings.c

/// Catches up with the settings and the probes.
void render_surroundings_update(Renderer *renderer);

// casters.c

void render_casters_update_node(Renderer *renderer, OrrEntity node, uint32_t index);
/// Notes a change everywhere, and measures again the nodes whose models have another shape.
void render_casters_update_geometry(Renderer *renderer);
/// Notes a change everywhere, if that of some surface can show in a shadow.
void render_casters_update_surfaces(Renderer *renderer);
