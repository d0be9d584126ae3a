// What is drawn over the game: hearts, counts, hints, passing notes and fades. See
// ui/status.script.
#include "courtyard.h"

#include <stdio.h>
#include <string.h>

#define NOTE_SECONDS 3

static OrrEntity part(OrrGame *game, const char *name) {
    return orr_node_find(game, screens_of(game).status, name);
}

static float opacity_of(OrrGame *game, const char *name) {
    const OrrHudElement *element =
        orr_entity_get(orr_game_world(game), part(game, name), ORR_HUD_ELEMENT);
    return element ? element->opacity : 0;
}

static void set_opacity(OrrGame *game, const char *name, float opacity) {
    OrrEntity node = part(game, name);
    const OrrHudElement *old = orr_entity_get(orr_game_world(game), node, ORR_HUD_ELEMENT);
    opacity = clamp(opacity, 0, 1);
    if (old && old->opacity != opacity) {
        OrrHudElement element = *old;
        element.opacity = opacity;
        orr_entity_set(orr_game_world(game), node, ORR_HUD_ELEMENT, &element);
    }
    set_visible(game, node, opacity > 0);
}

static void fade(OrrGame *game, const char *name, bool in, float seconds) {
    set_opacity(game, name, opacity_of(game, name) + (in ? 1 : -1) * orr_time_step(game) / seconds);
}

static void show_counts(OrrGame *game, const Session *session) {
    static const char *const hearts[FULL_HEALTH] = {"Heart1", "Heart2", "Heart3"};
    for (int i = 0; i < FULL_HEALTH; i++) {
        set_opacity(game, hearts[i], i < session->health ? 1 : 0.22f);
    }
    orr_hud_set_text(game, part(game, "Shards"), "%d / %d", orr_item_count(game, "shard"),
                     SHARD_COUNT);
    orr_hud_set_text(game, part(game, "Gems"), "%d", orr_item_count(game, "gem"));
    fade(game, "Counts", session->mode == PLAYING || session->mode == PAUSED, 0.5f);
}

/// A key of the string table, or NULL.
static const char *choose_hint(OrrGame *game, OrrEntity hero) {
    if (crate_in_reach(game, hero).index) {
        return "hint.drag";
    }
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &(OrrQuery){{{SIGN}}}, &rows);) {
        const Sign *signs = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            if (distance(position_of(game, rows.entities[i]), position_of(game, hero)) <
                signs[i].radius) {
                return orr_name_text(signs[i].text);
            }
        }
    }
    return NULL;
}

static void show_hint(OrrGame *game, const Screens *screens, bool playing) {
    OrrEntity hero = first_with(game, HERO);
    const char *key = playing && hero.index ? choose_hint(game, hero) : NULL;
    if (key) {
        char pad_key[64];
        snprintf(pad_key, sizeof pad_key, "%s.pad", key);
        bool has_pad_text = strcmp(orr_translate(game, pad_key), pad_key) != 0;
        orr_hud_set_text(game, part(game, "Hint"), "%s",
                         screens->gamepad && has_pad_text ? pad_key : key);
    }
    fade(game, "HintBox", key, 0.25f);
}

/// The key for what has just happened, or NULL.
static const char *choose_note(OrrGame *game) {
    static const char *const events[][2] = {
        {"saved", "note.saved"},
        {"save_failed", "note.save_failed"},
        {"load_failed", "note.load_failed"},
        {"unlocked", "note.unlocked"},
    };
    for (size_t i = 0; i < ORR_COUNT(events); i++) {
        if (orr_event_next(game, events[i][0], NULL)) {
            return events[i][1];
        }
    }
    return NULL;
}

static void show_note(OrrGame *game, Screens *screens) {
    const char *key = choose_note(game);
    screens->note_seconds =
        key ? NOTE_SECONDS : fmaxf(screens->note_seconds - orr_time_step(game), 0);
    if (key) {
        orr_hud_set_text(game, part(game, "Note"), "%s", key);
    }
    fade(game, "NoteBox", screens->note_seconds > 0, 0.25f);
}

static void show_fades(OrrGame *game, Screens *screens, bool playing) {
    screens->level_seconds += playing ? orr_time_step(game) : 0;
    fade(game, "Banner", playing && screens->level_seconds > 0.8f && screens->level_seconds < 4,
         0.6f);
    const Hero *hero = orr_entity_get(orr_game_world(game), first_with(game, HERO), HERO);
    HeroState state = hero && playing ? hero->state : HERO_FREE;
    fade(game, "Wound", state == HERO_HURT || state == HERO_FALLEN, 0.3f);
    fade(game, "Curtain", state == HERO_FALLEN, state == HERO_FALLEN ? 1.2f : 0.6f);
}

static void show_status(OrrGame *game) {
    Session session = session_of(game);
    Screens screens = screens_of(game);
    show_counts(game, &session);
    show_hint(game, &screens, session.mode == PLAYING);
    show_note(game, &screens);
    show_fades(game, &screens, session.mode == PLAYING);
    set_screens(game, &screens);
}

static void begin_status(OrrGame *game) {
    const OrrLevelSettings *level =
        orr_entity_get(orr_game_world(game), orr_scene_root(game), ORR_LEVEL_SETTINGS);
    orr_hud_set_text(game, part(game, "Level"), "%s", level ? orr_name_text(level->title) : "");
    // These are all in sight in the prefab, so that they can be seen in the editor.
    static const char *const hidden[] = {"Counts", "Banner", "HintBox", "NoteBox", "Wound"};
    for (size_t i = 0; i < ORR_COUNT(hidden); i++) {
        set_opacity(game, hidden[i], 0);
    }
    set_opacity(game, "Curtain", orr_time_tick(game) > 0);
}

void add_status(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "begin status", begin_status);
    orr_game_add_system(game, ORR_MENU, "show status", show_status);
}
