// The course of a game, from the title to the ending.
#include "courtyard.h"

#include <stdlib.h>

#define SLOT "courtyard"

Session session_of(OrrGame *game) {
    const Session *session = orr_entity_get(orr_game_world(game), orr_game_entity(game), SESSION);
    return session ? *session : (Session){.health = FULL_HEALTH};
}

void set_session(OrrGame *game, const Session *session) {
    orr_entity_set(orr_game_world(game), orr_game_entity(game), SESSION, session);
}

void set_mode(OrrGame *game, Mode mode) {
    Session session = session_of(game);
    session.mode = mode;
    session.mode_seconds = 0;
    set_session(game, &session);
    orr_game_pause(game, mode == PAUSED);
    orr_input_capture_mouse(game, mode == PLAYING);
}

void add_health(OrrGame *game, int32_t amount) {
    Session session = session_of(game);
    session.health = (int32_t)clamp((float)(session.health + amount), 0, FULL_HEALTH);
    set_session(game, &session);
}

void return_to_title(OrrGame *game) {
    static const char *const items[] = {"shard", "gem", "heart"};
    for (size_t i = 0; i < ORR_COUNT(items); i++) {
        orr_item_add(game, items[i], -orr_item_count(game, items[i]));
    }
    add_health(game, FULL_HEALTH);
    Session session = session_of(game);
    session.seconds = 0;
    session.sentries_broken = 0;
    set_session(game, &session);
    set_mode(game, AT_TITLE);
    orr_level_travel(game, FIRST_LEVEL, NULL);
}

void save_game(OrrGame *game) {
    orr_save_write(game, SLOT);
}

void load_game(OrrGame *game) {
    orr_save_read(game, SLOT);
}

bool has_saved_game(const OrrGame *game) {
    return orr_save_exists(game, SLOT);
}

static void begin_level(OrrGame *game) {
    Session session = session_of(game);
    session.effects = orr_prefab_spawn(game, "prefabs/effects.glb", ORR_NO_ENTITY, NULL);
    set_session(game, &session);
    if (session.mode == PLAYING) { // The hero has come through a portal.
        orr_sound_play(game, &(OrrSoundDesc){"sounds/portal.wav"});
    }
    // A level with no title starts at once, so that Play in the editor tries it out.
    bool has_title = first_with(game, TITLE_VIEW).index;
    set_mode(game, session.mode == AT_TITLE && has_title ? AT_TITLE : PLAYING);
}

static void end_game(OrrGame *game, const Finale *finale) {
    set_mode(game, ENDED);
    camera_fly_to(game, finale->view);
    orr_animator_play(game, finale->machine, "Turn", 2);
    set_visible(game, orr_node_find(game, finale->machine, "Radiance"), true);
    orr_sound_play(game, &(OrrSoundDesc){"sounds/victory.wav"});
}

static void watch_for_finale(OrrGame *game) {
    OrrEntity node = first_with(game, FINALE), hero = first_with(game, HERO);
    if (node.index && hero.index && session_of(game).mode == PLAYING) {
        Finale finale = *(const Finale *)orr_entity_get(orr_game_world(game), node, FINALE);
        if (distance(position_of(game, node), position_of(game, hero)) < finale.radius) {
            end_game(game, &finale);
        }
    }
}

static void keep_time(OrrGame *game) {
    Session session = session_of(game);
    session.mode_seconds += orr_time_step(game);
    session.seconds += session.mode == PLAYING ? orr_time_step(game) : 0;
    set_session(game, &session);
}

static bool give(OrrGame *game, const char *const *arguments, size_t count, OrrError *error) {
    char *end;
    long amount = strtol(count > 1 ? arguments[1] : "1", &end, 10);
    if (*end || amount < 1 || amount > 99) {
        return orr_fail(error, "the count must be from 1 to 99, not \"%s\"", arguments[1]);
    }
    orr_item_add(game, arguments[0], (int32_t)amount);
    return true;
}

void add_session(OrrGame *game) {
    orr_game_add_command(game,
                         &(OrrCommandDesc){"give", "ITEM [COUNT]", "Adds shards or gems", give});
    orr_game_add_system(game, ORR_START, "begin level", begin_level);
    orr_game_add_system(game, ORR_UPDATE, "keep time", keep_time);
    orr_game_add_system(game, ORR_LATE, "watch for finale", watch_for_finale);
}
