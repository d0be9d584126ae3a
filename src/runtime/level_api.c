/// The public face of zones and gameplay pieces, and their part in a tick.
#include "base/math.h"
#include "runtime/pieces.h"

const OrrComponent ORR_ZONE = SCENE_ZONE, ORR_TRIGGER_ZONE = SCENE_TRIGGER_ZONE,
                   ORR_WATER_ZONE = SCENE_WATER_ZONE, ORR_LADDER_ZONE = SCENE_LADDER_ZONE,
                   ORR_VISIBILITY_ZONE = SCENE_VISIBILITY_ZONE, ORR_WIND = SCENE_WIND,
                   ORR_WEATHER = SCENE_WEATHER, ORR_CHARACTER_MEDIUM = SCENE_CHARACTER_MEDIUM,
                   ORR_LEVEL_SETTINGS = SCENE_LEVEL_SETTINGS, ORR_PLAYER_START = SCENE_PLAYER_START,
                   ORR_PLAYER_CONTROL = SCENE_PLAYER_CONTROL, ORR_PAWN_SPAWNER = SCENE_PAWN_SPAWNER,
                   ORR_ITEM_PICKUP = SCENE_ITEM_PICKUP, ORR_PATH_NODE = SCENE_PATH_NODE,
                   ORR_PATH_FOLLOWER = SCENE_PATH_FOLLOWER, ORR_LEVEL_PORTAL = SCENE_LEVEL_PORTAL;

static const OrrField journey_fields[] = {
    ORR_FIELD(RuntimeJourney, start, ORR_NAME, .storage = ORR_RUNTIME),
    ORR_FIELD(RuntimeJourney, next_start, ORR_NAME, .storage = ORR_RUNTIME),
    ORR_FIELD(RuntimeJourney, items, ORR_NAME, .list = true, .storage = ORR_RUNTIME),
    ORR_FIELD(RuntimeJourney, counts, ORR_I32, .list = true, .storage = ORR_RUNTIME),
};

OrrComponent runtime_journey_register(OrrGame *game) {
    return runtime_add_own_component(
        game, &(OrrComponentDesc){"journey", ORR_FIELDS(RuntimeJourney, journey_fields),
                                  .flags = ORR_COMPONENT_FIXED, .icon = "briefcase",
                                  .group = "Gameplay"});
}

RuntimeJourney runtime_journey(const OrrGame *game) {
    RuntimeJourney journey;
    scene_read(game->world, scene_root(game->world), game->journey, &journey);
    return journey;
}

void runtime_set_journey(OrrGame *game, const RuntimeJourney *journey) {
    orr_entity_set(game->world, scene_root(game->world), game->journey, journey);
}

OrrLevelSettings runtime_level_settings(const OrrGame *game) {
    OrrLevelSettings settings;
    scene_read(game->world, scene_active(game->world), SCENE_LEVEL_SETTINGS, &settings);
    return settings;
}

void runtime_pieces_steer(OrrGame *game) {
    RuntimeJourney journey = runtime_journey(game);
    if (!runtime_state(game).started) {
        runtime_players_begin(game);
    } else if (journey.next_start) { // Its level didn't open.
        journey.next_start = 0;
        runtime_set_journey(game, &journey);
    }
    runtime_pawns_spawn(game);
    runtime_players_steer(game);
    runtime_followers_steer(game);
}

void runtime_pieces_react(OrrGame *game) {
    scene_transforms_update(game->transforms);
    runtime_triggers_step(game);
    runtime_pickups_step(game);
    runtime_portals_step(game);
    runtime_players_follow(game);
}

void runtime_pieces_surround(OrrGame *game) {
    scene_transforms_update(game->transforms);
    runtime_surroundings_step(game);
}

OrrEntity orr_level_player(OrrGame *game) {
    EntityArray players = {0};
    if (RUNTIME_MAY_CHANGE(game)) {
        scene_gather(game->world, SCENE_PLAYER_CONTROL, &players);
    }
    OrrEntity first = players.count ? players.items[0] : ORR_NO_ENTITY;
    base_array_free(&players);
    return first;
}

void orr_level_travel(OrrGame *game, const char *level, const char *start) {
    if (!RUNTIME_MAY_CHANGE(game)) {
        return;
    }
    OrrName name = start && *start ? orr_name(start) : 0;
    if (level && *level) {
        RuntimeJourney journey = runtime_journey(game);
        journey.next_start = name;
        runtime_set_journey(game, &journey);
        orr_scene_open(game, level);
    } else if (!runtime_player_put_at(game, orr_level_player(game), name).index) {
        RUNTIME_MISUSE(game, "the level has no player start");
    }
}

float orr_zone_weight(const OrrGame *game, OrrEntity zone, const float position[3]) {
    SceneZone placed;
    return RUNTIME_MAY_READ(game) && RUNTIME_HAS(game, zone, SCENE_ZONE) &&
                   RUNTIME_IS_FINITE(game, position, 3) && scene_zone_of(game->world, zone, &placed)
               ? scene_zone_weight(&placed, physics_vector(position))
               : 0;
}

OrrMediumKind orr_character_medium(const OrrGame *game, OrrEntity character) {
    OrrMedium medium = {0};
    if (RUNTIME_MAY_READ(game) && RUNTIME_HAS(game, character, SCENE_CHARACTER)) {
        scene_read(game->world, character, SCENE_CHARACTER_MEDIUM, &medium);
    }
    return medium.kind;
}

void orr_character_rise(OrrGame *game, OrrEntity character, float amount) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, character, SCENE_CHARACTER) ||
        !RUNTIME_IS_FINITE(game, &amount, 1)) {
        return;
    }
    OrrMedium medium;
    scene_read(game->world, character, SCENE_CHARACTER_MEDIUM, &medium);
    amount = glm_clamp(amount, -1, 1);
    if (amount != medium.rise) {
        orr_entity_set(game->world, character, SCENE_CHARACTER_MEDIUM,
                       &(OrrMedium){medium.kind, amount});
    }
}

static size_t item_total(const RuntimeJourney *journey) {
    return BASE_MIN(orr_blob_size(journey->items) / sizeof(OrrName),
                    orr_blob_size(journey->counts) / sizeof(int32_t));
}

/// Returns item_total for one that isn't there.
static size_t find_item(const RuntimeJourney *journey, OrrName item) {
    const OrrName *items = orr_blob_data(journey->items);
    size_t index = 0;
    while (index < item_total(journey) && items[index] != item) {
        index++;
    }
    return index;
}

int32_t orr_item_count(const OrrGame *game, const char *item) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_IS_TEXT(game, item)) {
        return 0;
    }
    RuntimeJourney journey = runtime_journey(game);
    size_t index = find_item(&journey, orr_name(item));
    const int32_t *counts = orr_blob_data(journey.counts);
    return index < item_total(&journey) ? counts[index] : 0;
}

/// A copy of the first `total` elements of a list, with one replaced or added.
static OrrBlob *with_element(const OrrBlob *list, size_t total, size_t index, uint32_t value) {
    IndexArray copy = {0};
    for (size_t i = 0; i < BASE_MAX(total, index + 1); i++) {
        base_array_push(&copy, i == index ? value : ((const uint32_t *)orr_blob_data(list))[i]);
    }
    OrrBlob *blob = orr_blob_create(copy.items, copy.count * sizeof *copy.items);
    base_array_free(&copy);
    return blob;
}

void orr_item_add(OrrGame *game, const char *item, int32_t amount) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_TEXT(game, item)) {
        return;
    }
    RuntimeJourney journey = runtime_journey(game);
    size_t total = item_total(&journey), index = find_item(&journey, orr_name(item));
    int64_t sum = (int64_t)orr_item_count(game, item) + amount;
    journey.items = with_element(journey.items, total, index, orr_name(item));
    journey.counts =
        with_element(journey.counts, total, index, (uint32_t)BASE_CLAMP(sum, INT32_MIN, INT32_MAX));
    runtime_set_journey(game, &journey);
    orr_blob_release(journey.items);
    orr_blob_release(journey.counts);
}
