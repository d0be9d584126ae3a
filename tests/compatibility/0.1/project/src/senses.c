/// Sound, the interface, text and what is drawn.
#include "frozen.h"

static void play_sounds(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    OrrEntity once = orr_sound_play(game, &(OrrSoundDesc){"beep.wav", .volume = 0.5f});
    EXPECT(((const OrrEmitter *)orr_entity_get(world, once, ORR_EMITTER))->one_shot);
    OrrEntity music = orr_music_play(game, "beep.wav", 0);
    orr_emitter_stop(game, music, 0);
    orr_emitter_play(game, music);
    EXPECT(((const OrrEmitter *)orr_entity_get(world, music, ORR_EMITTER))->playing);
    orr_audio_set_volume(game, "music", 0.5f);
    EXPECT(orr_audio_volume(game, "music") == 0.5f);
}

const Stop audio_stop = {play_sounds};

static void make_menu(OrrGame *game) {
    OrrEntity canvas = orr_hud_create(game, ORR_NO_ENTITY, ORR_NEW_CANVAS, "canvas", NULL);
    OrrEntity box = orr_hud_create(game, canvas, ORR_NEW_CHECKBOX, "box", "Sound");
    orr_hud_show(game, canvas, true);
    orr_hud_set_text(game, box, "%d gems", 3);
    orr_hud_set_value(game, box, 1);
    orr_hud_set_focus(game, box);
}

static void check_menu(OrrGame *game) {
    OrrEntity box = find(game, "box");
    EXPECT(is_text(orr_hud_text(game, box), "3 gems") && orr_hud_value(game, box) == 1);
    EXPECT(orr_entity_equal(orr_hud_focus(game), box) && !orr_hud_hovered(game).index);
}

const Stop hud_stop = {make_menu, check_menu};

static void translate(OrrGame *game) {
    EXPECT(is_text(orr_language_at(game, 1), "de") && orr_language_set(game, "de"));
    EXPECT(is_text(orr_language(game), "de") && is_text(orr_translate(game, "play"), "Spielen"));
    char line[32];
    orr_translate_with(game, line, sizeof line, "gems", "3", "12", NULL);
    EXPECT(is_text(line, "3 von 12"));
}

const Stop text_stop = {translate};

static void draw(OrrGame *game) {
    const float origin[3] = {0}, one[3] = {1, 1, 1};
    orr_draw_line(game, origin, one, 0xff0000);
    orr_draw_box(game, origin, one, 0x00ff00);
    orr_draw_sphere(game, origin, 1, 0x0000ff);
    OrrWorld *world = orr_game_world(game);
    OrrEntity sparks = orr_node_create(game, ORR_NO_ENTITY, "sparks");
    orr_entity_set(world, sparks, ORR_PARTICLES, NULL);
    orr_particles_burst(game, sparks, 40, origin, NULL);
    EXPECT(((const OrrParticles *)orr_entity_get(world, sparks, ORR_PARTICLES))->bursts);
}

const Stop drawing_stop = {draw};
