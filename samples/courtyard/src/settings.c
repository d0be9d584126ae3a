// The player's settings, which the engine keeps from run to run, apart from saved games.
#include "courtyard.h"

/// Each has a widget of the same name in ui/settings.gltf.
static const struct {
    const char *name;
    float fallback;
} settings[SETTING_COUNT] = {
    [MUSIC_VOLUME] = {"Music", 0.7f}, [EFFECTS_VOLUME] = {"Effects", 1},
    [LOOK_SPEED] = {"LookSpeed", 1},  [INVERT_LOOK] = {"InvertLook"},
    [FULL_SCREEN] = {"FullScreen"},   [PLAIN_GRAPHICS] = {"PlainGraphics"},
    [SPANISH] = {"Spanish"},
};

float setting(OrrGame *game, Setting which) {
    return orr_setting(game, settings[which].name, settings[which].fallback);
}

bool is_on(OrrGame *game, Setting which) {
    return setting(game, which) != 0;
}

static OrrEntity widget(OrrGame *game, const char *name) {
    return orr_node_find(game, screens_of(game).settings, name);
}

static void set_quality(OrrGame *game, OrrQuality quality) {
    OrrWorld *world = orr_game_world(game);
    if (!orr_entity_get(world, orr_scene_root(game), ORR_POST)) {
        orr_entity_set(world, orr_scene_root(game), ORR_POST, NULL);
    }
    OrrPost post = *(const OrrPost *)orr_entity_get(world, orr_scene_root(game), ORR_POST);
    post.quality = quality;
    orr_entity_set(world, orr_scene_root(game), ORR_POST, &post);
}

static void apply_settings(OrrGame *game) {
    orr_audio_set_volume(game, "music", setting(game, MUSIC_VOLUME));
    orr_audio_set_volume(game, "effects", setting(game, EFFECTS_VOLUME));
    orr_game_set_fullscreen(game, is_on(game, FULL_SCREEN));
    set_quality(game, is_on(game, PLAIN_GRAPHICS) ? ORR_QUALITY_LOW : ORR_QUALITY_AUTO);
    orr_language_set(game, is_on(game, SPANISH) ? "es" : "en");

    orr_hud_set_value(game, widget(game, "English"), !is_on(game, SPANISH));
    for (Setting each = 0; each < SETTING_COUNT; each++) {
        orr_hud_set_value(game, widget(game, settings[each].name), setting(game, each));
    }
}

static void keep_settings(OrrGame *game) {
    if (orr_event_next(game, "changed", NULL)) {
        for (Setting each = 0; each < SETTING_COUNT; each++) {
            const char *name = settings[each].name;
            orr_setting_set(game, name, orr_hud_value(game, widget(game, name)));
        }
        apply_settings(game);
    } else if (orr_event_next(game, "loaded", NULL)) { // It brings back the widgets as they were.
        apply_settings(game);
    }
}

void add_settings(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "apply settings", apply_settings);
    orr_game_add_system(game, ORR_MENU, "keep settings", keep_settings);
}
