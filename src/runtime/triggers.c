/// The zones that notice who is in them: triggers and portals.
#include "base/math.h"
#include "runtime/pieces.h"

#include <orrery/animation.h>

vec3s runtime_nearest_point(const OrrGame *game, OrrEntity node, vec3s to, float *radius) {
    const OrrCharacter *character = orr_entity_get(game->world, node, SCENE_CHARACTER);
    vec3s point = glms_vec3(scene_world_matrix(game->world, node).col[3]);
    *radius = character ? character->radius : 0;
    if (character) {
        point.y += fmaxf(fminf(to.y - point.y, character->height - *radius), *radius);
    }
    return point;
}

static bool holds(const OrrGame *game, const SceneZone *zone, OrrEntity node) {
    float radius;
    vec3s point = runtime_nearest_point(game, node, zone->center, &radius);
    return zone->settings.enabled && scene_zone_distance(zone, point) <= radius;
}

static bool is_among(const OrrEntity *entities, size_t count, OrrEntity entity) {
    for (size_t i = 0; i < count; i++) {
        if (orr_entity_equal(entities[i], entity)) {
            return true;
        }
    }
    return false;
}

/// Those that each OrrSensed adds to the one before. They are gathered when first wanted.
typedef struct Visitors {
    EntityArray nodes[ORR_SENSE_BODIES + 1];
    uint32_t gathered;
} Visitors;

static void find_occupants(OrrGame *game, Visitors *visitors, OrrEntity node, OrrSensed senses,
                           EntityArray *inside) {
    static const OrrComponent kinds[] = {SCENE_PLAYER_CONTROL, SCENE_CHARACTER, SCENE_RIGID_BODY};
    SceneZone zone;
    bool is_zone = scene_zone_of(game->world, node, &zone);
    for (uint32_t kind = 0; is_zone && kind <= senses && kind < ORR_COUNT(kinds); kind++) {
        if (kind == visitors->gathered) {
            scene_gather(game->world, kinds[kind], &visitors->nodes[visitors->gathered++]);
        }
        BASE_EACH (visitor, &visitors->nodes[kind]) {
            if (holds(game, &zone, *visitor) && !world_is_within(game->world, node, *visitor) &&
                !is_among(inside->items, inside->count, *visitor)) {
                base_array_push(inside, *visitor);
            }
        }
    }
}

static void play(OrrGame *game, OrrEntity node, OrrEntity target, OrrName clip) {
    if (orr_name_length(clip)) {
        orr_animator_play_once(game, orr_entity_alive(game->world, target) ? target : node,
                               orr_name_text(clip), 0.15f);
    }
}

/// Returns whether anything came or went.
static bool announce(OrrGame *game, OrrEntity node, const OrrTriggerZone *trigger,
                     const EntityArray *inside) {
    const OrrEntity *before = orr_blob_data(trigger->occupants);
    size_t count = orr_blob_size(trigger->occupants) / sizeof *before, sent = game->sent.count;
    for (size_t i = 0; i < count; i++) {
        if (!is_among(inside->items, inside->count, before[i])) {
            orr_event_send(game, &(OrrEvent){orr_name("zone_exit"), node, before[i]});
        }
    }
    BASE_EACH (visitor, inside) {
        if (!is_among(before, count, *visitor)) {
            orr_event_send(game, &(OrrEvent){orr_name("zone_enter"), node, *visitor});
            if (orr_name_length(trigger->event)) {
                orr_event_send(game, &(OrrEvent){trigger->event, node, *visitor});
            }
        }
    }
    if (!count != !inside->count) {
        play(game, node, trigger->target, count ? trigger->exit_clip : trigger->enter_clip);
    }
    return game->sent.count != sent;
}

void runtime_triggers_step(OrrGame *game) {
    OrrWorld *world = game->world;
    EntityArray nodes = {0}, inside = {0};
    Visitors visitors = {0};
    scene_gather(world, SCENE_TRIGGER_ZONE, &nodes);
    BASE_EACH (node, &nodes) {
        OrrTriggerZone trigger;
        scene_read(world, *node, SCENE_TRIGGER_ZONE, &trigger);
        inside.count = 0;
        find_occupants(game, &visitors, *node, trigger.senses, &inside);
        if (!announce(game, *node, &trigger, &inside)) {
            continue;
        }
        if (trigger.once && inside.count) {
            OrrZone zone;
            scene_read(world, *node, SCENE_ZONE, &zone);
            zone.enabled = false;
            orr_entity_set(world, *node, SCENE_ZONE, &zone);
            inside.count = 0; // Or they would be seen to leave, and a door would shut on them.
        }
        trigger.occupants = orr_blob_create(inside.items, inside.count * sizeof *inside.items);
        orr_entity_set(world, *node, SCENE_TRIGGER_ZONE, &trigger);
        orr_blob_release(trigger.occupants);
    }
    for (size_t i = 0; i < ORR_COUNT(visitors.nodes); i++) {
        base_array_free(&visitors.nodes[i]);
    }
    base_array_free(&nodes);
    base_array_free(&inside);
}

/// Arms those that the player is outside, disarms the rest, and returns one that was armed.
static OrrEntity rearm(OrrGame *game, const SceneZones *zones, OrrEntity player) {
    OrrEntity entered = ORR_NO_ENTITY;
    BASE_EACH (zone, zones) {
        OrrLevelPortal portal;
        scene_read(game->world, zone->node, SCENE_LEVEL_PORTAL, &portal);
        if (portal.armed == holds(game, zone, player)) {
            entered = portal.armed ? zone->node : entered;
            portal.armed = !portal.armed;
            orr_entity_set(game->world, zone->node, SCENE_LEVEL_PORTAL, &portal);
        }
    }
    return entered;
}

void runtime_portals_step(OrrGame *game) {
    SceneZones zones = {0};
    scene_zones_gather(game->world, SCENE_LEVEL_PORTAL, &zones);
    OrrEntity player = zones.count ? orr_level_player(game) : ORR_NO_ENTITY;
    OrrEntity entered = player.index ? rearm(game, &zones, player) : ORR_NO_ENTITY;
    OrrLevelPortal portal;
    if (scene_read(game->world, entered, SCENE_LEVEL_PORTAL, &portal)) {
        orr_event_send(game, &(OrrEvent){orr_name("portal"), entered, player});
        orr_level_travel(game, orr_name_text(portal.level), orr_name_text(portal.start));
        scene_transforms_update(game->transforms);
        rearm(game, &zones, player);
    }
    base_array_free(&zones);
}
