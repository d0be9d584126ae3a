#include "frozen.h"

OrrComponent counter;
OrrArchetype counted;

static const OrrField counter_fields[] = {
    ORR_FIELD(Counter, count, ORR_I32),
    ORR_FIELD(Counter, step, ORR_I32, .min = 0, .max = 100, .help = "What a tick adds"),
    ORR_FIELD(Counter, label, ORR_NAME),
    ORR_FIELD(Counter, next, ORR_ENTITY),
};

static const Stop *const stops[] = {
    &values_stop,    &entities_stop, &deferring_stop, &assets_stop, &nodes_stop, &physics_stop,
    &animation_stop, &level_stop,    &audio_stop,     &hud_stop,    &text_stop,  &drawing_stop,
};

static void count(const OrrStep *step) {
    Counter *counters = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        counters[i].count += counters[i].step;
    }
}

static void begin(OrrGame *game) {
    for (size_t i = 0; i < ORR_COUNT(stops); i++) {
        stops[i]->act(game);
    }
    orr_event_send(game, &(OrrEvent){orr_name("hello"), .value = 7});
    orr_timer_start(game, &(OrrTimerDesc){"ring", 0.5f});
    EXPECT(is_near(orr_setting(game, "volume", 1), 0.5f));
    orr_setting_set(game, "volume", 0.25f);
    EXPECT(is_text(orr_action_bindings(game, "jump"), "J"));
    orr_action_bind(game, "jump", "K");
    orr_input_capture_mouse(game, false);
    orr_game_set_fullscreen(game, false);
    orr_game_pause(game, false);
}

/// The recorded input holds K from tick 2 to tick 4.
static void follow_input(OrrGame *game, uint32_t tick) {
    bool is_held = tick == 2 || tick == 3;
    EXPECT(orr_action_down(game, "jump") == is_held);
    EXPECT(is_near(orr_action_value(game, "jump"), is_held));
    EXPECT(orr_action_pressed(game, "jump") == (tick == 2));
    EXPECT(orr_action_released(game, "jump") == (tick == 4));
    EXPECT(is_text(orr_input_pressed_control(game), "K") == (tick == 2));
}

/// After the stops, it saves, loads that, and goes through two changes of scene.
static void tour(OrrGame *game) {
    uint32_t tick = orr_time_tick(game);
    if (orr_variable(game, "tour") == 0) {
        return;
    }
    if (tick == 0) {
        begin(game);
    }
    follow_input(game, tick);
    const OrrEvent *hello = orr_event_next(game, "hello", NULL);
    EXPECT(tick == 1 ? hello && hello->value == 7 : !hello);
    if (orr_event_next(game, "ring", NULL)) {
        EXPECT(is_near((float)orr_time_seconds(game), 30 * orr_time_step(game)));
        EXPECT(!orr_game_paused(game));
        for (size_t i = 0; i < ORR_COUNT(stops); i++) {
            if (stops[i]->check) {
                stops[i]->check(game);
            }
        }
        orr_save_write(game, "tour");
    } else if (orr_event_next(game, "saved", NULL)) {
        EXPECT(orr_save_exists(game, "tour") && !orr_save_exists(game, "none"));
        orr_save_read(game, "tour");
    } else if (orr_event_next(game, "loaded", NULL)) {
        orr_entity_set(orr_game_world(game), orr_game_entity(game), counter, NULL);
        orr_scene_open(game, "prefabs/lamp.gltf");
    }
}

static void arrive(OrrGame *game) {
    if (orr_entity_get(orr_game_world(game), orr_game_entity(game), counter)) {
        if (find(game, "land").index) {
            orr_log(ORR_WARNING, "the tour is over");
            orr_game_quit(game);
        } else {
            orr_level_travel(game, "scenes/land.gltf", NULL);
        }
    }
}

static bool use_slot(OrrGame *game, const char *const *words, size_t word_count, OrrError *error) {
    bool writes = is_text(words[0], "write");
    if (word_count != 2 || !(writes || is_text(words[0], "read"))) {
        return orr_fail(error, "a slot can be read or written");
    }
    (writes ? orr_save_write : orr_save_read)(game, words[1]);
    return true;
}

void orr_game_register(OrrGame *game) {
    counter = orr_game_add_component(
        game, &(OrrComponentDesc){"counter", ORR_FIELDS(Counter, counter_fields)});
    counted = orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Counted",
                                  {ORR_MEMBER(Counted, transform, ORR_TRANSFORM),
                                   ORR_MEMBER(Counted, counter, counter)}});
    orr_game_add_variable(game, &(OrrVariableDesc){"tour", 0, 0, 1, "Calls everything"});
    orr_game_add_command(game, &(OrrCommandDesc){"slot", "VERB NAME", "Reads or writes", use_slot});
    orr_game_add_action(game, "jump", "J");
    orr_game_add_system(game, ORR_START, "arrive", arrive);
    orr_game_add_system(game, ORR_UPDATE, "tour", tour);
    orr_game_add_parallel_system(game, ORR_LATE,
                                 &(OrrSystemDesc){"count", {{{counter, ORR_WRITE}}}, count});
}
