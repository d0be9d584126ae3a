#include "edit/pieces.h"

#include "base/math.h"
#include "base/path.h"
#include "edit/action.h"
#include "edit/check.h"
#include "scene/audio.h"
#include "scene/effects.h"
#include "scene/transform.h"

#include <string.h>

const EditPieceKind edit_piece_kinds[] = {
    {"player-start", "Player Start", "flag", "Where the player appears.", SCENE_PLAYER_START},
    {"pawn", "Pawn", "human", "A character that patrols a path, and respawns.", SCENE_PAWN_SPAWNER},
    {"pickup", "Pickup", "gift", "Something for the player to collect.", SCENE_ITEM_PICKUP},
    {"path-node", "Path Node", "map-marker", "A stop on a path.", SCENE_PATH_NODE},
    {"portal",
     "Portal",
     "exit-to-app",
     "Sends the player to a start, in any level.",
     SCENE_LEVEL_PORTAL,
     {{2, 3, 0.5f}}},
    {"trigger",
     "Trigger",
     "flash",
     "Reports what enters, and plays clips.",
     SCENE_TRIGGER_ZONE,
     {{3, 3, 3}}},
    {"water",
     "Water Zone",
     "swim",
     "Characters swim in it, and bodies float.",
     SCENE_WATER_ZONE,
     {{6, 2, 6}}},
    {"ladder", "Ladder", "stairs", "Characters climb in it.", SCENE_LADDER_ZONE, {{1, 4, 0.4f}}},
    {"wind", "Wind Zone", "weather-windy", "Blows bodies and characters.", SCENE_WIND, {{6, 4, 6}}},
    {"gravity",
     "Gravity Zone",
     "arrow-down-bold",
     "Has gravity of its own.",
     SCENE_GRAVITY,
     {{6, 4, 6}}},
    {"reverb", "Reverb Zone", "surround-sound", "Sounds echo in it.", SCENE_REVERB, {{8, 4, 8}}},
    {"ambience",
     "Ambient Sound",
     "music-note",
     "A sound that fills it.",
     SCENE_EMITTER,
     {{8, 4, 8}}},
    {"visibility",
     "Visibility Zone",
     "eye",
     "Its children show only from inside it.",
     SCENE_VISIBILITY_ZONE,
     {{8, 4, 8}}},
    {"fog", "Fog Zone", "weather-fog", "Has fog of its own.", SCENE_FOG, {{8, 4, 8}}},
    {"sky", "Sky Zone", "weather-partlycloudy", "Has a sky of its own.", SCENE_SKY, {{8, 4, 8}}},
    {"weather",
     "Weather Zone",
     "weather-pouring",
     "It rains or snows there.",
     SCENE_WEATHER,
     {{8, 4, 8}}},
};

const size_t edit_piece_kind_count = ORR_COUNT(edit_piece_kinds);

uint32_t edit_piece_kind_of(OrrComponent component) {
    uint32_t kind = 0;
    while (edit_piece_kinds[kind].component != component) {
        kind++;
        BASE_ASSERT(kind < edit_piece_kind_count);
    }
    return kind;
}

// Links

bool edit_can_lead(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_PATH_NODE) ||
           orr_entity_get(world, node, SCENE_PAWN_SPAWNER) ||
           orr_entity_get(world, node, SCENE_PATH_FOLLOWER);
}

/// Also drops the links that have died.
static void set_link(OrrWorld *world, OrrEntity from, OrrEntity to, bool is_linked) {
    OrrPathNode node;
    if (!scene_read(world, from, SCENE_PATH_NODE, &node) ||
        scene_path_leads(world, from, to) == is_linked) {
        return;
    }
    size_t count;
    const OrrEntity *old = scene_path_links(world, from, &count);
    EntityArray links = {0};
    for (size_t i = 0; i < count; i++) {
        if (orr_entity_alive(world, old[i]) && !orr_entity_equal(old[i], to)) {
            base_array_push(&links, old[i]);
        }
    }
    if (is_linked) {
        base_array_push(&links, to);
    }
    node.links = orr_blob_create(links.items, links.count * sizeof *links.items);
    orr_entity_set(world, from, SCENE_PATH_NODE, &node);
    orr_blob_release(node.links);
    base_array_free(&links);
}

static void lead(OrrWorld *world, OrrEntity from, OrrEntity to) {
    OrrPawnSpawner spawner;
    OrrPathFollower follower;
    if (scene_read(world, from, SCENE_PAWN_SPAWNER, &spawner)) {
        spawner.path = to;
        orr_entity_set(world, from, SCENE_PAWN_SPAWNER, &spawner);
    } else if (scene_read(world, from, SCENE_PATH_FOLLOWER, &follower)) {
        follower.target = to;
        orr_entity_set(world, from, SCENE_PATH_FOLLOWER, &follower);
    } else if (!orr_entity_equal(from, to)) {
        set_link(world, from, to, true);
    }
}

static bool link_path(EditAction *action) {
    const EntityArray *nodes = &action->targets;
    for (size_t i = 1; i < nodes->count; i++) {
        OrrEntity from = nodes->items[i - 1], to = nodes->items[i];
        bool leads = edit_can_lead(action->world, from);
        if (!leads || !orr_entity_get(action->world, to, SCENE_PATH_NODE)) {
            return edit_refuse(action->world, leads ? to : from, action->error,
                               "is not a path node");
        }
        lead(action->world, from, to);
    }
    return nodes->count > 1 ||
           orr_fail(action->error, "select two or more path nodes, in the order to walk them");
}

static bool unlink_path(EditAction *action) {
    EntityArray all = {0};
    scene_gather(action->world, SCENE_PATH_NODE, &all);
    const EntityArray *others = action->targets.count > 1 ? &action->targets : &all;
    BASE_EACH (node, &action->targets) {
        BASE_EACH (other, others) {
            set_link(action->world, *node, *other, false);
            set_link(action->world, *other, *node, false);
        }
    }
    base_array_free(&all);
    return true;
}

static bool aim_portals(EditAction *action) {
    const EditPiece *piece = action->command->value;
    BASE_EACH (node, &action->targets) {
        if (orr_entity_get(action->world, *node, SCENE_LEVEL_PORTAL)) {
            orr_entity_set(action->world, *node, SCENE_LEVEL_PORTAL,
                           &(OrrLevelPortal){piece->file, piece->start});
        }
    }
    return true;
}

const EditOperation edit_link_path = {"Link", link_path, .needs_targets = true};
const EditOperation edit_unlink_path = {"Unlink", unlink_path, .needs_targets = true};
const EditOperation edit_aim_portals = {"Link", aim_portals, .needs_targets = true};

// Placing

/// As in a game, paths start at the project's root or else at the scene's folder.
static const char *whole_path(Arena *arena, const EditDocument *document, OrrName file) {
    const char *root = asset_project_root(document->project), *scene = edit_document_path(document);
    const char *folder = root ? root : scene ? base_path_folder(arena, scene) : ".";
    return base_path_absolute(arena, base_path_join(arena, folder, orr_name_text(file)));
}

static bool add_instance(EditAction *action, OrrEntity parent, OrrName file) {
    Arena arena = {0};
    const char *path = whole_path(&arena, action->document, file);
    OrrName name = edit_name_after_file(action->document->names, path);
    PrefabHost host = edit_prefab_host(action->document);
    bool added = prefab_instantiate(
        &host, scene_create_node(action->world, parent, orr_name_text(name)), path, action->error);
    base_arena_free(&arena);
    return added;
}

/// A zone that is the same as outside would seem to do nothing, so each starts as something else.
static void furnish_zone(OrrWorld *world, OrrEntity node, OrrComponent component, OrrName file) {
    if (component == SCENE_GRAVITY) {
        orr_entity_set(world, node, component, &(OrrGravity){{0, -1.62f, 0}});
    } else if (component == SCENE_EMITTER) {
        OrrEmitter emitter = SCENE_DEFAULT_EMITTER;
        emitter.sound = file;
        emitter.loop = true;
        emitter.positional = false;
        orr_entity_set(world, node, component, &emitter);
    } else if (component == SCENE_FOG) {
        SceneFog fog;
        scene_read(world, node, component, &fog);
        fog.density = 0.2f;
        fog.falloff = 0;
        orr_entity_set(world, node, component, &fog);
    } else if (component == SCENE_SKY) {
        SceneSky sky;
        scene_read(world, node, component, &sky);
        sky.time = 18;
        orr_entity_set(world, node, component, &sky);
    }
}

static void add_surface(OrrWorld *world, OrrEntity node, const OrrZone *zone) {
    OrrEntity surface = scene_create_node(world, node, "Surface");
    SceneTransform transform = SCENE_IDENTITY;
    transform.translation[1] = zone->size[1] / 2;
    orr_entity_set(world, surface, SCENE_TRANSFORM, &transform);
    SceneWater water;
    scene_read(world, surface, SCENE_WATER, &water);
    water.size[0] = zone->size[0];
    water.size[1] = zone->size[2];
    orr_entity_set(world, surface, SCENE_WATER, &water);
}

static void add_zone(OrrWorld *world, OrrEntity node, const EditPiece *piece) {
    const EditPieceKind *kind = &edit_piece_kinds[piece->kind];
    OrrComponent component = kind->component;
    OrrZone zone;
    scene_read(world, node, SCENE_ZONE, &zone);
    memcpy(zone.size, piece->size.x > 0 ? piece->size.raw : kind->size.raw, sizeof zone.size);
    bool is_sharp = component == SCENE_LEVEL_PORTAL || component == SCENE_TRIGGER_ZONE ||
                    component == SCENE_WATER_ZONE || component == SCENE_LADDER_ZONE;
    zone.blend = is_sharp ? 0 : 2;
    orr_entity_set(world, node, SCENE_ZONE, &zone);
    furnish_zone(world, node, component, piece->file);
    if (component == SCENE_WATER_ZONE) {
        add_surface(world, node, &zone);
    }
}

static bool place_piece(EditAction *action) {
    OrrWorld *world = action->world;
    const EditCommand *command = action->command;
    const EditPiece *piece = command->value;
    const EditPieceKind *kind = &edit_piece_kinds[piece->kind];
    OrrName name = command->name ? orr_name(command->name)
                                 : edit_names_unique(action->document->names, kind->title);
    OrrEntity node =
        edit_check_name(name, action->error) ? edit_place_node(action, name) : ORR_NO_ENTITY;
    SceneTransform transform;
    if (!scene_read(world, node, SCENE_TRANSFORM, &transform)) {
        return false;
    }
    transform.rotation[1] = sinf(piece->yaw / 2);
    transform.rotation[3] = cosf(piece->yaw / 2);
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    orr_entity_set(world, node, kind->component, NULL);
    if (kind->size.x > 0) {
        add_zone(world, node, piece);
    }
    OrrEntity last = action->targets.count ? base_array_last(&action->targets) : ORR_NO_ENTITY;
    if (kind->component == SCENE_PATH_NODE) {
        lead(world, last, node);
    } else if (kind->component == SCENE_PAWN_SPAWNER &&
               orr_entity_get(world, last, SCENE_PATH_NODE)) {
        lead(world, node, last);
    } else if (kind->component == SCENE_PLAYER_START) {
        orr_entity_set(world, node, kind->component, &(OrrPlayerStart){piece->file});
    } else if (kind->component == SCENE_LEVEL_PORTAL) {
        orr_entity_set(world, node, kind->component, &(OrrLevelPortal){piece->file, piece->start});
    }
    bool holds = kind->component == SCENE_PAWN_SPAWNER || kind->component == SCENE_ITEM_PICKUP;
    return !holds || !piece->file || add_instance(action, node, piece->file);
}

const EditOperation edit_place_piece = {"Place", place_piece};
