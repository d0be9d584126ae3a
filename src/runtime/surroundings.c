/// What zones do to the picture. The fog and sky that they come to at the camera go on the world's
/// root, where the renderer takes them ahead of the scene's own.
#include "base/hash.h"
#include "base/math.h"
#include "runtime/pieces.h"
#include "scene/effects.h"
#include "world/field.h"

/// How far above the camera rain and snow begin.
#define CLOUD_HEIGHT 8.0f

/// The value outside every zone, as scene/lighting.h has it. Returns false for the defaults.
static bool read_setting(OrrWorld *world, OrrComponent component, void *value) {
    OrrEntity holder = scene_active(world);
    EntityArray nodes = {0};
    scene_gather(world, component, &nodes);
    BASE_EACH (node, &nodes) {
        const SceneShown *shown = orr_entity_get(world, *node, SCENE_SHOWN);
        if (!orr_entity_get(world, holder, component) && shown->shown &&
            !orr_entity_get(world, *node, SCENE_ZONE)) {
            holder = *node;
        }
    }
    base_array_free(&nodes);
    return scene_read(world, holder, component, value);
}

/// Writes only what differs, since each write has the picture drawn again. NULL removes it.
static void publish(OrrWorld *world, OrrEntity entity, OrrComponent component, const void *value) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const void *old = orr_entity_get(world, entity, component);
    bool same = !old == !value;
    for (uint32_t i = 0; same && value && i < desc->field_count; i++) {
        same = world_field_equal(&desc->fields[i], old, value);
    }
    if (!same && value) {
        orr_entity_set(world, entity, component, value);
    } else if (!same) {
        orr_entity_remove(world, entity, component);
    }
}

static void blend_fog(OrrWorld *world, SceneZones *zones, vec3s eye) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_FOG);
    SceneFog fog = {0};
    bool is_zoned = false;
    scene_zones_gather(world, SCENE_FOG, zones);
    if (zones->count && !read_setting(world, SCENE_FOG, &fog)) {
        fog.density = 0;
    }
    BASE_EACH (zone, zones) {
        const SceneFog *own = orr_entity_get(world, zone->node, SCENE_FOG);
        float weight = scene_zone_weight(zone, eye);
        if (weight > 0 && fog.density == 0) { // Clear air has no colour or height to blend from.
            fog = *own;
            fog.density = 0;
        }
        scene_value_blend(desc, &fog, own, weight);
        is_zoned |= weight > 0;
    }
    scene_zones_gather(world, SCENE_WATER_ZONE, zones);
    const SceneZone *pool = scene_zones_find(zones, eye, 0);
    if (pool) {
        const OrrWaterZone *water = orr_entity_get(world, pool->node, SCENE_WATER_ZONE);
        fog = (SceneFog){water->murk, .color = {water->color[0], water->color[1], water->color[2]},
                         .opacity = 1};
    }
    publish(world, scene_root(world), SCENE_FOG, is_zoned || pool ? &fog : NULL);
}

static void blend_sky(OrrWorld *world, SceneZones *zones, vec3s eye) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_SKY);
    SceneSky sky = {0};
    bool is_zoned = false;
    scene_zones_gather(world, SCENE_SKY, zones);
    if (zones->count && !read_setting(world, SCENE_SKY, &sky)) {
        sky.kind = SCENE_SKY_STUDIO;
    }
    BASE_EACH (zone, zones) {
        const SceneSky *own = orr_entity_get(world, zone->node, SCENE_SKY);
        float weight = scene_zone_weight(zone, eye);
        if (own->kind == sky.kind && (sky.kind != SCENE_SKY_IMAGE || own->file == sky.file)) {
            scene_value_blend(desc, &sky, own, weight);
        } else { // Only one kind is drawn at a time, so one fades out before the other fades in.
            sky = weight < 0.5f ? sky : *own;
            sky.brightness *= fabsf(2 * weight - 1);
        }
        is_zoned |= weight > 0;
    }
    publish(world, scene_root(world), SCENE_SKY, is_zoned ? &sky : NULL);
}

/// A node that several zones govern shows if any of them says so.
static void show_and_hide(OrrWorld *world, SceneZones *zones, vec3s eye) {
    Map verdicts = {0};
    scene_zones_gather(world, SCENE_VISIBILITY_ZONE, zones);
    for (int pass = 0; pass < 2; pass++) {
        BASE_EACH (zone, zones) {
            const OrrVisibilityZone *rule =
                orr_entity_get(world, zone->node, SCENE_VISIBILITY_ZONE);
            OrrEntity target = orr_entity_alive(world, rule->target) ? rule->target : zone->node;
            bool is_inside = scene_zone_weight(zone, eye) > 0;
            if (pass == 0 && is_inside == (rule->shown == ORR_SHOWN_INSIDE)) {
                base_map_put(&verdicts, target.index, true);
            } else if (pass == 1) {
                SceneVisibility visibility = {base_map_find(&verdicts, target.index) != NULL};
                publish(world, target, SCENE_VISIBILITY, &visibility);
            }
        }
    }
    base_map_free(&verdicts);
}

typedef struct Fall {
    const char *name;
    ScenePreset preset;
    float most_rate;
    float seconds; ///< From the cloud to the camera's height.
} Fall;

/// Keeps an emitter over the camera, upwind so that what it drops arrives there.
static void precipitate(OrrGame *game, const Fall *fall, float amount, vec3s eye, vec3s wind) {
    OrrWorld *world = game->world;
    OrrId id = base_hash_mix(fall->preset) | 1ull << 63;
    OrrEntity node = orr_entity_find(world, id);
    if (!node.index && amount > 0) {
        OrrValue values[] = {{SCENE_NAME, &(SceneName){orr_name(fall->name)}}, {SCENE_TRANSFORM}};
        node = orr_entity_create(world, &(OrrEntityDesc){id, scene_active(world), .values = values,
                                                         .value_count = ORR_COUNT(values)});
        scene_set_particles(world, node, fall->preset);
    }
    OrrParticles particles;
    if (!scene_read(world, node, SCENE_PARTICLES, &particles)) {
        return;
    }
    particles.emitting = amount > 0;
    if (particles.emitting) {
        particles.rate = fall->most_rate * fminf(amount, 1);
        glm_vec3_copy(wind.raw, particles.wind);
        SceneTransform transform = SCENE_IDENTITY;
        glm_vec3_copy(physics_advance(eye, wind, -fall->seconds).raw, transform.translation);
        transform.translation[1] = eye.y + CLOUD_HEIGHT;
        publish(world, node, SCENE_TRANSFORM, &transform);
    }
    publish(world, node, SCENE_PARTICLES, &particles);
}

/// Particles pass through everything, so under a roof or under water they are stopped.
static bool is_sheltered(OrrGame *game, SceneZones *zones, vec3s eye) {
    OrrCast cast = {{eye.x, eye.y, eye.z},
                    {eye.x, eye.y + 10 * CLOUD_HEIGHT, eye.z},
                    .ignore = orr_level_player(game)};
    scene_zones_gather(game->world, SCENE_WATER_ZONE, zones);
    return scene_zones_find(zones, eye, 0) || orr_physics_cast(game, &cast, NULL);
}

static void blend_weather(OrrGame *game, SceneZones *zones, vec3s eye) {
    static const Fall rain = {"Rain", SCENE_PRESET_RAIN, 10000, 0.7f};
    static const Fall snow = {"Snow", SCENE_PRESET_SNOW, 2000, 6};
    OrrWorld *world = game->world;
    const OrrWeather *everywhere = orr_entity_get(world, scene_active(world), SCENE_WEATHER);
    OrrWeather weather = everywhere ? *everywhere : (OrrWeather){0};
    scene_zones_gather(world, SCENE_WEATHER, zones);
    scene_zones_blend(world, zones, SCENE_WEATHER, eye, &weather);
    if ((weather.rain > 0 || weather.snow > 0) && is_sheltered(game, zones, eye)) {
        weather = (OrrWeather){0};
    }
    scene_zones_gather(world, SCENE_WIND, zones);
    vec3s wind = physics_vector(scene_wind_at(world, zones, eye).velocity);
    precipitate(game, &rain, weather.rain, eye, wind);
    precipitate(game, &snow, weather.snow, eye, wind);
}

void runtime_surroundings_step(OrrGame *game) {
    OrrWorld *world = game->world;
    OrrEntity camera = runtime_camera(game);
    if (!camera.index) {
        return;
    }
    vec3s eye = physics_vector(scene_world_matrix(world, camera).raw[3]);
    SceneZones zones = {0};
    blend_fog(world, &zones, eye);
    blend_sky(world, &zones, eye);
    blend_weather(game, &zones, eye);
    show_and_hide(world, &zones, eye);
    base_array_free(&zones);
}
