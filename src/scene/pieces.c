#include "scene/pieces.h"

#include "asset/sound.h"
#include "scene/audio.h"
#include "scene/library.h"
#include "scene/schema.h"

#include <stdlib.h>
#include <string.h>

#define SPEED .min = 0, .max = 1000, .unit = "m/s"
#define GAME_TYPES OPTIONS("first_person", "third_person", "custom")

static const OrrField zone_fields[] = {
    ORR_FIELD(OrrZone, shape, ORR_ENUM, OPTIONS("box", "sphere")),
    ORR_FIELD(OrrZone, size, ORR_VEC3, NOT_NEGATIVE, .unit = "m", .when = "shape=box"),
    ORR_FIELD(OrrZone, radius, ORR_F32, NOT_NEGATIVE, .unit = "m", .when = "shape=sphere"),
    ORR_FIELD(OrrZone, blend, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "How far outside it fades out"),
    ORR_FIELD(OrrZone, priority, ORR_I32,
              .help = "Where zones overlap the highest wins, and then the smallest"),
    ORR_FIELD(OrrZone, enabled, ORR_BOOL),
};

static const OrrField trigger_fields[] = {
    ORR_FIELD(OrrTriggerZone, senses, ORR_ENUM, OPTIONS("players", "characters", "bodies"),
              .help = "Each takes in those before it"),
    ORR_FIELD(OrrTriggerZone, once, ORR_BOOL, .help = "Disables the zone when something enters"),
    ORR_FIELD(OrrTriggerZone, event, ORR_NAME, .help = "Sent to the game when something enters"),
    ORR_FIELD(OrrTriggerZone, target, ORR_ENTITY, .refers_to = "transform",
              .help = "The node that plays the clips, such as a door"),
    ORR_FIELD(OrrTriggerZone, enter_clip, ORR_NAME, .help = "Played once as the first enters"),
    ORR_FIELD(OrrTriggerZone, exit_clip, ORR_NAME, .help = "Played once as the last leaves"),
    ORR_FIELD(OrrTriggerZone, occupants, ORR_ENTITY, LIVE, .list = true),
};

static const OrrField water_fields[] = {
    ORR_FIELD(OrrWaterZone, density, ORR_F32, .min = 0, .max = 1e5f, .unit = "kg/m³",
              .help = "Lighter bodies float"),
    ORR_FIELD(OrrWaterZone, drag, ORR_F32, .min = 0, .max = 20, .unit = "/s",
              .help = "How fast bodies take on the water's speed"),
    ORR_FIELD(OrrWaterZone, current, ORR_VEC3, .unit = "m/s"),
    ORR_FIELD(OrrWaterZone, color, ORR_VEC3, COLOR, .help = "Of the fog under water"),
    ORR_FIELD(OrrWaterZone, murk, ORR_F32, .min = 0, .max = 10, .unit = "/m",
              .help = "The density of that fog"),
};

static const OrrField ladder_fields[] = {ORR_FIELD(OrrLadderZone, speed, ORR_F32, SPEED)};

static const OrrField visibility_fields[] = {
    ORR_FIELD(OrrVisibilityZone, target, ORR_ENTITY, .refers_to = "transform",
              .help = "None is this node, and so all that is below it"),
    ORR_FIELD(OrrVisibilityZone, shown, ORR_ENUM, OPTIONS("inside", "outside"),
              .help = "Where the camera must be for the target to show"),
};

static const OrrField wind_fields[] = {
    ORR_FIELD(OrrWind, velocity, ORR_VEC3, .min = -500, .max = 500, .unit = "m/s"),
    ORR_FIELD(OrrWind, carry, ORR_F32, FRACTION,
              .help = "The share of its speed that it adds to characters"),
};

static const OrrField weather_fields[] = {
    ORR_FIELD(OrrWeather, rain, ORR_F32, FRACTION),
    ORR_FIELD(OrrWeather, snow, ORR_F32, FRACTION),
};

static const OrrField medium_fields[] = {
    ORR_FIELD(OrrMedium, kind, ORR_ENUM, LIVE, OPTIONS("air", "water", "ladder")),
    ORR_FIELD(OrrMedium, rise, ORR_F32, LIVE, .min = -1, .max = 1,
              .help = "How hard it swims or climbs, down or up"),
};

static const OrrField settings_fields[] = {
    ORR_FIELD(OrrLevelSettings, title, ORR_NAME),
    ORR_FIELD(OrrLevelSettings, game_type, ORR_ENUM, GAME_TYPES,
              .help = "How the default player is steered. A custom game brings its own"),
    ORR_FIELD(OrrLevelSettings, fall_limit, ORR_F32, .unit = "m",
              .help = "Players and pawns below this height respawn"),
};

static const OrrField start_fields[] = {
    ORR_FIELD(OrrPlayerStart, prefab, ORR_NAME, .refers_to = ".gltf .glb",
              .help = "None is the default player"),
};

static const OrrField player_fields[] = {
    ORR_FIELD(OrrPlayerControl, type, ORR_ENUM, GAME_TYPES,
              .help = "Custom leaves the steering and the camera to the game's code"),
    ORR_FIELD(OrrPlayerControl, speed, ORR_F32, SPEED, .when = "type=first_person|third_person"),
    ORR_FIELD(OrrPlayerControl, jump_speed, ORR_F32, SPEED,
              .when = "type=first_person|third_person"),
    ORR_FIELD(OrrPlayerControl, look_speed, ORR_F32, .min = 0, .max = 0.1f, .hint = ORR_HINT_ANGLE,
              .when = "type=first_person|third_person",
              .help = "The turn for each pixel that the mouse moves"),
    ORR_FIELD(OrrPlayerControl, yaw, ORR_F32, LIVE, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(OrrPlayerControl, pitch, ORR_F32, LIVE, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(OrrPlayerControl, camera, ORR_ENTITY, LIVE, .refers_to = "camera"),
};

static const OrrField spawner_fields[] = {
    ORR_FIELD(OrrPawnSpawner, path, ORR_ENTITY, .refers_to = "path_node",
              .help = "Where the pawn starts to patrol"),
    ORR_FIELD(OrrPawnSpawner, speed, ORR_F32, SPEED),
    ORR_FIELD(OrrPawnSpawner, respawn, ORR_F32, NOT_NEGATIVE, .unit = "s",
              .help = "After the pawn is destroyed. Zero is never"),
    ORR_FIELD(OrrPawnSpawner, pawn, ORR_ENTITY, LIVE),
    ORR_FIELD(OrrPawnSpawner, prefab, ORR_NAME, LIVE),
    ORR_FIELD(OrrPawnSpawner, wait, ORR_F32, LIVE, .unit = "s"),
    ORR_FIELD(OrrPawnSpawner, begun, ORR_BOOL, LIVE),
};

static const OrrField pickup_fields[] = {
    ORR_FIELD(OrrItemPickup, item, ORR_NAME, .help = "What it counts as. None is \"item\""),
    ORR_FIELD(OrrItemPickup, amount, ORR_I32),
    ORR_FIELD(OrrItemPickup, radius, ORR_F32, NOT_NEGATIVE, .unit = "m"),
    ORR_FIELD(OrrItemPickup, respawn, ORR_F32, NOT_NEGATIVE, .unit = "s", .help = "Zero is never"),
    ORR_FIELD(OrrItemPickup, spin, ORR_F32, .min = -100, .max = 100, .unit = "rad/s"),
    ORR_FIELD(OrrItemPickup, sound, ORR_NAME, .refers_to = ASSET_SOUND_EXTENSIONS,
              .help = "Played as it is taken"),
    ORR_FIELD(OrrItemPickup, taken, ORR_BOOL, LIVE),
    ORR_FIELD(OrrItemPickup, wait, ORR_F32, LIVE, .unit = "s"),
};

static const OrrField node_fields[] = {
    ORR_FIELD(OrrPathNode, links, ORR_ENTITY, .list = true, .refers_to = "path_node",
              .help = "The nodes that it leads to"),
    ORR_FIELD(OrrPathNode, wait, ORR_F32, NOT_NEGATIVE, .unit = "s",
              .help = "How long a follower rests here"),
};

static const OrrField follower_fields[] = {
    ORR_FIELD(OrrPathFollower, target, ORR_ENTITY, .refers_to = "path_node",
              .help = "Where it is going"),
    ORR_FIELD(OrrPathFollower, speed, ORR_F32, SPEED),
    ORR_FIELD(OrrPathFollower, turns_back, ORR_BOOL, .help = "At a dead end. Otherwise it stops"),
    ORR_FIELD(OrrPathFollower, faces, ORR_BOOL, .help = "Turns its +Z the way that it goes"),
    ORR_FIELD(OrrPathFollower, previous, ORR_ENTITY, LIVE),
    ORR_FIELD(OrrPathFollower, wait, ORR_F32, LIVE, .unit = "s"),
};

static const OrrField portal_fields[] = {
    ORR_FIELD(OrrLevelPortal, level, ORR_NAME, .refers_to = ".gltf .glb",
              .help = "None is this level"),
    ORR_FIELD(OrrLevelPortal, start, ORR_NAME,
              .help = "The name of a player start there. None is its first"),
    ORR_FIELD(OrrLevelPortal, armed, ORR_BOOL, LIVE),
};

static const OrrZone zone_defaults = {.size = {4, 3, 4}, .radius = 2, .blend = 1, .enabled = true};
static const OrrWaterZone water_defaults = {1000, 2, .color = {0.05f, 0.3f, 0.4f}, .murk = 0.25f};
static const OrrLadderZone ladder_defaults = {2.5f};
static const OrrWind wind_defaults = {{8, 0, 0}, 0.15f};
static const OrrWeather weather_defaults = {.rain = 0.6f};
static const OrrLevelSettings settings_defaults = {.fall_limit = -100};
static const OrrPlayerControl player_defaults = {.speed = 4.5f, 5, .look_speed = 0.0026f};
static const OrrPawnSpawner spawner_defaults = {.speed = 2, .respawn = 5};
static const OrrItemPickup pickup_defaults = {.amount = 1, .radius = 0.6f, .respawn = 10, 2};
static const OrrPathFollower follower_defaults = {.speed = 2, .turns_back = true, .faces = true};

static const OrrAction node_actions[] = {
    {"Link in Order", "link-path"}, {"Unlink", "unlink-path"}, {0}};

#define ZONE(name, rgb) .icon = (name), .group = "Zones", .color = (rgb)
#define PIECE(name, rgb) .icon = (name), .group = "Gameplay", .color = (rgb)

static const OrrComponentDesc components[] = {
    {"zone", ORR_FIELDS(OrrZone, zone_fields), &zone_defaults, ZONE("selection", 0xc8ccd4),
     .help = "Confines the node's fog, sky, gravity, wind, weather, reverb or sound to a volume"},
    {"trigger_zone", ORR_FIELDS(OrrTriggerZone, trigger_fields), ZONE("flash", 0xf080e8),
     .help = "Reports what enters and leaves its zone, and plays clips"},
    {"water_zone", ORR_FIELDS(OrrWaterZone, water_fields), &water_defaults, ZONE("swim", 0x48a8ff),
     .help = "In its zone, characters swim and bodies float"},
    {"ladder_zone", ORR_FIELDS(OrrLadderZone, ladder_fields), &ladder_defaults,
     ZONE("stairs", 0xe0a060), .help = "In its zone, characters climb"},
    {"visibility_zone", ORR_FIELDS(OrrVisibilityZone, visibility_fields), ZONE("eye", 0xe8e070),
     .help = "Shows a node only while the camera is inside its zone, or outside"},
    {"wind", ORR_FIELDS(OrrWind, wind_fields), &wind_defaults, ZONE("weather-windy", 0x90e8d8),
     .help = "On a zone or a scene: blows bodies, characters, rain and snow"},
    {"weather", ORR_FIELDS(OrrWeather, weather_fields), &weather_defaults,
     ZONE("weather-pouring", 0x98b0f0), .help = "On a zone or a scene: rain and snow"},
    {"character_medium", ORR_FIELDS(OrrMedium, medium_fields), .flags = ORR_COMPONENT_FIXED,
     ZONE("swim", 0), .help = "Whether a character is swimming or climbing"},
    {"level_settings", ORR_FIELDS(OrrLevelSettings, settings_fields), &settings_defaults,
     PIECE("map", 0), .help = "On a scene: its title, and how it is played"},
    {"player_start", ORR_FIELDS(OrrPlayerStart, start_fields), PIECE("flag", 0x70e080),
     .help = "Where the player appears, facing -Z"},
    {"player_control", ORR_FIELDS(OrrPlayerControl, player_fields), &player_defaults,
     PIECE("gamepad-variant", 0), .help = "Makes a character the player"},
    {"pawn_spawner", ORR_FIELDS(OrrPawnSpawner, spawner_fields), &spawner_defaults,
     PIECE("human", 0xff7868), .help = "Sets its child walking, and brings it back if destroyed"},
    {"item_pickup", ORR_FIELDS(OrrItemPickup, pickup_fields), &pickup_defaults,
     PIECE("gift", 0xffd040), .help = "The player collects it"},
    {"path_node", ORR_FIELDS(OrrPathNode, node_fields), PIECE("map-marker", 0xffa050),
     .help = "A stop on a path", .actions = node_actions},
    {"path_follower", ORR_FIELDS(OrrPathFollower, follower_fields), &follower_defaults,
     PIECE("routes", 0), .help = "Walks or carries its node along path nodes"},
    {"level_portal", ORR_FIELDS(OrrLevelPortal, portal_fields), PIECE("exit-to-app", 0xb888ff),
     .help = "Sends a player in its zone to a player start, here or in another level"},
};

void scene_pieces_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_ZONE, components, ORR_COUNT(components));
}

OrrComponent scene_piece_of(const OrrWorld *world, OrrEntity node) {
    static const OrrComponent pieces[] = {SCENE_PLAYER_START, SCENE_PAWN_SPAWNER, SCENE_ITEM_PICKUP,
                                          SCENE_PATH_NODE};
    static const OrrComponent zones[] = {
        SCENE_LEVEL_PORTAL, SCENE_TRIGGER_ZONE,    SCENE_WATER_ZONE,
        SCENE_LADDER_ZONE,  SCENE_VISIBILITY_ZONE, SCENE_WEATHER,
        SCENE_WIND,         SCENE_GRAVITY,         SCENE_SKY,
        SCENE_FOG,          SCENE_EMITTER,         SCENE_REVERB,
        SCENE_ZONE};
    bool is_zone = orr_entity_get(world, node, SCENE_ZONE);
    const OrrComponent *kinds = is_zone ? zones : pieces;
    for (size_t i = 0; i < (is_zone ? ORR_COUNT(zones) : ORR_COUNT(pieces)); i++) {
        if (orr_entity_get(world, node, kinds[i])) {
            return kinds[i];
        }
    }
    return 0;
}

uint32_t scene_piece_color(const OrrWorld *world, OrrComponent piece) {
    if (piece >= SCENE_ZONE) {
        return orr_registry_get(orr_world_registry(world), piece)->color;
    }
    bool is_heard = piece == SCENE_EMITTER || piece == SCENE_REVERB;
    return is_heard ? 0xb8e060 : piece == SCENE_GRAVITY ? 0xff90a8 : 0x8890e0;
}

bool scene_read(const OrrWorld *world, OrrEntity entity, OrrComponent component, void *value) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const void *own = orr_entity_get(world, entity, component);
    if (own || desc->defaults) {
        memcpy(value, own ? own : desc->defaults, desc->size);
    } else {
        memset(value, 0, desc->size);
    }
    return own;
}

typedef struct Ordered {
    const OrrWorld *world;
    OrrEntity node;
} Ordered;

static int compare_order(const void *left, const void *right) {
    const Ordered *a = left, *b = right;
    return world_compare_order(a->world, a->node, b->node);
}

void scene_gather(OrrWorld *world, OrrComponent component, EntityArray *nodes) {
    OrrEntity scene = scene_active(world);
    OrrQuery query = {{{component}, {SCENE_TRANSFORM}}};
    BASE_ARRAY(Ordered) found = {0};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            if (world_is_within(world, rows.entities[i], scene)) {
                base_array_push(&found, (Ordered){world, rows.entities[i]});
            }
        }
    }
    if (found.count > 1) {
        qsort(found.items, found.count, sizeof *found.items, compare_order);
    }
    nodes->count = 0;
    BASE_EACH (each, &found) {
        base_array_push(nodes, each->node);
    }
    base_array_free(&found);
}

const OrrEntity *scene_path_links(const OrrWorld *world, OrrEntity node, size_t *count) {
    const OrrPathNode *path = orr_entity_get(world, node, SCENE_PATH_NODE);
    *count = path ? orr_blob_size(path->links) / sizeof(OrrEntity) : 0;
    return path ? orr_blob_data(path->links) : NULL;
}

bool scene_path_leads(const OrrWorld *world, OrrEntity from, OrrEntity to) {
    size_t count;
    const OrrEntity *links = scene_path_links(world, from, &count);
    for (size_t i = 0; i < count; i++) {
        if (orr_entity_equal(links[i], to)) {
            return true;
        }
    }
    return false;
}
