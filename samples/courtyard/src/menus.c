// The menus are prefabs under ui/, whose buttons send events. This shows one, and answers those.
#include "courtyard.h"

#include <string.h>

/// How long the orrery turns before the ending's menu covers it.
#define FINALE_SECONDS 4

Screens screens_of(OrrGame *game) {
    const Screens *screens = orr_entity_get(orr_game_world(game), orr_game_entity(game), SCREENS);
    return screens ? *screens : (Screens){0};
}

void set_screens(OrrGame *game, const Screens *screens) {
    orr_entity_set(orr_game_world(game), orr_game_entity(game), SCREENS, screens);
}

static void play(OrrGame *game) {
    set_mode(game, PLAYING);
}

static void toggle_settings(OrrGame *game) {
    Screens screens = screens_of(game);
    screens.in_settings = !screens.in_settings;
    set_screens(game, &screens);
}

static void answer_buttons(OrrGame *game) {
    static const struct {
        const char *event;
        void (*answer)(OrrGame *game);
    } buttons[] = {
        {"play", play},      {"settings", toggle_settings}, {"save", save_game},
        {"load", load_game}, {"title", return_to_title},    {"quit", orr_game_quit},
    };
    for (size_t i = 0; i < ORR_COUNT(buttons); i++) {
        if (orr_event_next(game, buttons[i].event, NULL)) {
            orr_sound_play(game, &(OrrSoundDesc){"sounds/click.wav"});
            buttons[i].answer(game);
        }
    }
    if (orr_event_next(game, "loaded", NULL)) { // It may have been saved from the pause menu.
        play(game);
    }
}

static void answer_keys(OrrGame *game) {
    Screens screens = screens_of(game);
    const char *control = orr_input_pressed_control(game);
    if (control) {
        screens.gamepad = strstr(control, "Gamepad") || strstr(control, "Stick");
        set_screens(game, &screens);
    }
    Mode mode = session_of(game).mode;
    bool pauses = orr_action_pressed(game, "pause");
    bool backs = pauses || orr_action_pressed(game, "back");
    if (screens.in_settings && backs) {
        toggle_settings(game);
    } else if (mode == PAUSED && backs) {
        play(game);
    } else if (mode == PLAYING && pauses) {
        set_mode(game, PAUSED);
    }
}

static OrrEntity choose_menu(OrrGame *game, const Screens *screens) {
    Session session = session_of(game);
    switch (session.mode) {
    case AT_TITLE:
        return screens->in_settings ? screens->settings : screens->title;
    case PAUSED:
        return screens->in_settings ? screens->settings : screens->pause;
    case ENDED:
        return session.mode_seconds > FINALE_SECONDS ? screens->ending : ORR_NO_ENTITY;
    case PLAYING:
        break;
    }
    return ORR_NO_ENTITY;
}

static void enable_loading(OrrGame *game, OrrEntity menu) {
    OrrEntity button = orr_node_find(game, menu, "Load");
    const OrrHudElement *old = orr_entity_get(orr_game_world(game), button, ORR_HUD_ELEMENT);
    if (old) {
        OrrHudElement element = *old;
        element.disabled = !has_saved_game(game);
        orr_entity_set(orr_game_world(game), button, ORR_HUD_ELEMENT, &element);
    }
}

static void show_score(OrrGame *game, OrrEntity ending) {
    Session session = session_of(game);
    int seconds = (int)session.seconds;
    orr_hud_set_text(game, orr_node_find(game, ending, "Minutes"), "%d:%02d", seconds / 60,
                     seconds % 60);
    orr_hud_set_text(game, orr_node_find(game, ending, "Gems"), "%d", orr_item_count(game, "gem"));
    orr_hud_set_text(game, orr_node_find(game, ending, "Sentries"), "%u", session.sentries_broken);
}

static void run_menus(OrrGame *game) {
    answer_buttons(game);
    answer_keys(game);
    Screens screens = screens_of(game);
    OrrEntity menu = choose_menu(game, &screens);
    if (!orr_entity_equal(menu, screens.shown)) {
        set_visible(game, screens.shown, false);
        screens.shown = menu;
        set_screens(game, &screens);
        set_visible(game, menu, true);
        orr_hud_set_focus(game, part_with(game, menu, ORR_HUD_WIDGET));
        enable_loading(game, screens.title);
        enable_loading(game, screens.pause);
        show_score(game, screens.ending);
    } else if (orr_event_next(game, "saved", NULL)) {
        enable_loading(game, screens.pause);
    }
}

static OrrEntity spawn_hidden(OrrGame *game, const char *path) {
    OrrEntity screen = orr_prefab_spawn(game, path, ORR_NO_ENTITY, NULL);
    set_visible(game, screen, false);
    return screen;
}

static void begin_menus(OrrGame *game) {
    Screens screens = {.gamepad = screens_of(game).gamepad};
    screens.status = orr_prefab_spawn(game, "ui/status.gltf", ORR_NO_ENTITY, NULL);
    screens.title = spawn_hidden(game, "ui/title.gltf");
    screens.pause = spawn_hidden(game, "ui/pause.gltf");
    screens.settings = spawn_hidden(game, "ui/settings.gltf");
    screens.ending = spawn_hidden(game, "ui/ending.gltf");
    set_screens(game, &screens);
}

void add_menus(OrrGame *game) {
    orr_game_add_action(game, "pause", "Escape, P, GamepadStart");
    orr_game_add_action(game, "back", "GamepadB");
    orr_game_add_system(game, ORR_START, "begin menus", begin_menus);
    orr_game_add_system(game, ORR_MENU, "run menus", run_menus);
}
