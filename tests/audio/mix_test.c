/// What is heard, measured on the samples that OpenAL mixes.
#define _POSIX_C_SOURCE 200809L

#include "asset/sound.h"
#include "audio/audio.h"
#include "base/log.h"
#include "scene/library.h"
#include "scene/pieces.h"
#include "scene/transform.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { RATE = 48000, TICK_FRAMES = RATE / 60, LEFT = 0, RIGHT = 1 };

typedef struct Stage {
    OrrRegistry *registry;
    OrrWorld *world;
    SceneTransforms *transforms;
    Audio *audio;
    AudioVolumes volumes;
    OrrEntity camera;
    OrrEntity mover; ///< Goes along Z at `speed`.
    float speed;
    size_t endings;
    BASE_ARRAY(float) samples; ///< Of the last run.
} Stage;

static OrrEntity add_node(Stage *stage, float x, float z) {
    SceneTransform transform = SCENE_IDENTITY;
    transform.translation[0] = x;
    transform.translation[2] = z;
    OrrValue values[] = {{SCENE_TRANSFORM, &transform},
                         {SCENE_NAME, &(SceneName){orr_name("Bell")}}};
    return orr_entity_create(
        stage->world,
        &(OrrEntityDesc){.parent = scene_root(stage->world), .values = values, .value_count = 2});
}

static Stage open_stage(AudioOutput output, uint32_t voice_count) {
    Stage stage = {world_registry_create()};
    scene_register(stage.registry);
    stage.world = world_create(&(WorldDesc){stage.registry, .seed = 1});
    scene_create_root(stage.world);
    stage.transforms = scene_transforms_create(stage.world);
    stage.audio = audio_create(&(AudioDesc){stage.world, .folder = test_path(""), .output = output,
                                            .voice_count = voice_count});
    stage.camera = add_node(&stage, 0, 0);
    return stage;
}

static void close_stage(Stage *stage) {
    audio_destroy(stage->audio);
    scene_transforms_destroy(stage->transforms);
    world_destroy(stage->world);
    world_registry_destroy(stage->registry);
    orr_blob_release(stage->volumes.categories);
    orr_blob_release(stage->volumes.volumes);
    base_array_free(&stage->samples);
}

/// An emitter of a new file, which changes from one frequency to another half way.
static OrrEmitter two_tones(double first, double second, double seconds, uint32_t channels) {
    AssetSound sound = {.channels = channels, .rate = RATE, .frames = (size_t)(seconds * RATE)};
    sound.samples = base_alloc(MEMORY_FILES, sound.frames * channels * sizeof(int16_t));
    for (size_t i = 0; i < sound.frames * channels; i++) {
        size_t frame = i / channels;
        double hertz = frame < sound.frames / 2 ? first : second;
        sound.samples[i] = (int16_t)(6000 * sin(2 * GLM_PI * hertz * (double)frame / RATE));
    }
    const char *name =
        base_arena_format(test_arena(), "%g-%g-%g-%u.wav", first, second, seconds, channels);
    OrrError error;
    assert_ok(asset_sound_save_wav(&sound, test_path(name), &error), &error);
    asset_sound_free(&sound);
    OrrEmitter emitter = SCENE_DEFAULT_EMITTER;
    emitter.sound = orr_name(name);
    return emitter;
}

static OrrEmitter tone(double hertz) {
    OrrEmitter emitter = two_tones(hertz, hertz, 0.5, 1);
    emitter.loop = true;
    return emitter;
}

static OrrEntity add_emitter(Stage *stage, OrrEmitter emitter, float x, float z) {
    OrrEntity node = add_node(stage, x, z);
    orr_entity_set(stage->world, node, SCENE_EMITTER, &emitter);
    return node;
}

static OrrEmitter emitter_at(const Stage *stage, OrrEntity node) {
    return *(const OrrEmitter *)orr_entity_get(stage->world, node, SCENE_EMITTER);
}

static void step(Stage *stage) {
    if (stage->mover.index) {
        SceneTransform transform =
            *(const SceneTransform *)orr_entity_get(stage->world, stage->mover, SCENE_TRANSFORM);
        transform.translation[2] += stage->speed / 60;
        orr_entity_set(stage->world, stage->mover, SCENE_TRANSFORM, &transform);
    }
    scene_transforms_update(stage->transforms);
    stage->endings += audio_step(stage->audio, stage->camera, stage->volumes, 1.0f / 60)->count;
}

static void run(Stage *stage, size_t ticks) {
    base_array_resize(&stage->samples, ticks * TICK_FRAMES * 2);
    for (size_t i = 0; i < ticks; i++) {
        step(stage);
        audio_render(stage->audio, stage->samples.items + i * TICK_FRAMES * 2, TICK_FRAMES);
    }
}

/// Lets gains and filters settle, and keeps the tenth of a second after that.
static void listen(Stage *stage) {
    run(stage, 3);
    run(stage, 6);
}

/// The amplitude of one frequency in one ear.
static double level(const Stage *stage, size_t ear, double hertz) {
    double real = 0, imaginary = 0;
    size_t frames = stage->samples.count / 2;
    for (size_t i = 0; i < frames; i++) {
        double phase = 2 * GLM_PI * hertz * (double)i / RATE;
        real += (double)stage->samples.items[2 * i + ear] * cos(phase);
        imaginary += (double)stage->samples.items[2 * i + ear] * sin(phase);
    }
    return 2 * hypot(real, imaginary) / (double)frames;
}

static double peak(const Stage *stage) {
    float most = 0;
    BASE_EACH (sample, &stage->samples) {
        most = fmaxf(most, fabsf(*sample));
    }
    return (double)most;
}

static double frequency(const Stage *stage) {
    const float *samples = stage->samples.items;
    size_t cycles = 0;
    for (size_t i = 2; i < stage->samples.count; i += 2) {
        cycles += samples[i - 2] < 0 && samples[i] >= 0;
    }
    return (double)cycles * 2 * RATE / (double)stage->samples.count;
}

static double level_alone(OrrEmitter emitter, float x, float z, size_t ear, double hertz) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    add_emitter(&stage, emitter, x, z);
    listen(&stage);
    double heard = level(&stage, ear, hertz);
    close_stage(&stage);
    return heard;
}

#define assert_near(value, expected, margin)                                                       \
    assert_float_equal((float)(value), (float)(expected), (float)(margin))

TEST(a_sound_comes_from_its_side) {
    for (uint32_t channels = 1; channels <= 2; channels++) {
        OrrEmitter emitter = two_tones(1000, 1000, 0.5, channels);
        assert_true(level_alone(emitter, -1, 0, LEFT, 1000) >
                    3 * level_alone(emitter, -1, 0, RIGHT, 1000));
        assert_true(level_alone(emitter, 1, 0, RIGHT, 1000) >
                    3 * level_alone(emitter, 1, 0, LEFT, 1000));
        emitter.positional = false;
        double left = level_alone(emitter, 50, 0, LEFT, 1000);
        assert_true(left > 0.05);
        assert_near(level_alone(emitter, 50, 0, RIGHT, 1000) / left, 1, 0.02);
    }
}

TEST(a_listener_hears_in_place_of_the_camera_and_turns) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    add_emitter(&stage, tone(1000), 1, 0);
    OrrEntity ear = add_node(&stage, 2, 0);
    orr_entity_set(stage.world, ear, SCENE_LISTENER, NULL);
    listen(&stage);
    assert_true(level(&stage, LEFT, 1000) > 3 * level(&stage, RIGHT, 1000));
    orr_entity_set(stage.world, ear, SCENE_TRANSFORM,
                   &(SceneTransform){{2, 0, 0}, {0, 1, 0, 0}, {3, 3, 3}});
    listen(&stage);
    assert_true(level(&stage, RIGHT, 1000) > 3 * level(&stage, LEFT, 1000));
    close_stage(&stage);
}

TEST(distance_and_cones_fade_a_sound) {
    OrrEmitter emitter = tone(1000);
    double full = level_alone(emitter, 0, -1, LEFT, 1000);
    assert_near(level_alone(emitter, 0, -0.5f, LEFT, 1000) / full, 1, 0.01);
    assert_near(level_alone(emitter, 0, -4, LEFT, 1000) / full, 0.25, 0.01);
    emitter.falloff = ORR_EXPONENTIAL_FALLOFF;
    emitter.rolloff = 2;
    assert_near(level_alone(emitter, 0, -4, LEFT, 1000) / full, 0.0625, 0.01);
    emitter.falloff = ORR_LINEAR_FALLOFF;
    emitter.rolloff = 1;
    emitter.far = 11;
    assert_near(level_alone(emitter, 0, -4, LEFT, 1000) / full, 0.7, 0.01);
    assert_near(level_alone(emitter, 0, -12, LEFT, 1000), 0, 1e-6);

    double behind = level_alone(emitter, 0, 1, LEFT, 1000);
    emitter.inner_angle = 1;
    emitter.outer_angle = 2;
    emitter.outer_volume = 0.2f;
    assert_near(level_alone(emitter, 0, -1, LEFT, 1000) / full, 0.2, 0.01);
    assert_near(level_alone(emitter, 0, 1, LEFT, 1000) / behind, 1, 0.01);
}

TEST(motion_bends_the_pitch_and_a_teleport_does_not) {
    const struct {
        bool listener_moves;
        float speed;
        double hertz;
    } cases[] = {{false, 34.33f, 2000 / 0.9},
                 {false, -34.33f, 2000 / 1.1},
                 {true, -34.33f, 2200},
                 {false, -600, 2000}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        Stage stage = open_stage(AUDIO_LOOPBACK, 0);
        OrrEntity node = add_emitter(&stage, tone(2000), 0, -40);
        stage.mover = cases[i].listener_moves ? stage.camera : node;
        stage.speed = cases[i].speed;
        run(&stage, 3);
        run(&stage, 30);
        assert_near(frequency(&stage), cases[i].hertz, 6);
        close_stage(&stage);
    }
}

TEST(filters_cut_treble_and_bass) {
    OrrEmitter bass = tone(50), treble = tone(10000);
    double low = level_alone(bass, 0, -1, LEFT, 50), high = level_alone(treble, 0, -1, LEFT, 10000);
    bass.low_pass = treble.low_pass = 1;
    assert_true(level_alone(bass, 0, -1, LEFT, 50) > 0.9 * low);
    assert_true(level_alone(treble, 0, -1, LEFT, 10000) < 0.1 * high);
    bass.low_pass = treble.low_pass = 0;
    bass.high_pass = treble.high_pass = 1;
    assert_true(level_alone(bass, 0, -1, LEFT, 50) < 0.1 * low);
    assert_true(level_alone(treble, 0, -1, LEFT, 10000) > 0.9 * high);
}

/// What is left half a second after a beep.
static double tail(OrrReverb room, float room_x, float send) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    orr_entity_set(stage.world, add_node(&stage, room_x, 0), SCENE_REVERB, &room);
    OrrEmitter beep = two_tones(700, 1000, 0.1, 1);
    beep.reverb = send;
    add_emitter(&stage, beep, 0, -1);
    run(&stage, 36);
    run(&stage, 12);
    double left = peak(&stage);
    close_stage(&stage);
    return left;
}

TEST(a_room_leaves_a_tail_for_a_listener_inside_it) {
    OrrReverb hall = {.radius = 10, .volume = 0.5f, .decay = 4}, booth = {0, 0.5f, 0.5f};
    double long_tail = tail(hall, 0, 1);
    assert_true(long_tail > 0.002);
    assert_true(tail(booth, 0, 1) < long_tail / 10);
    assert_near(tail(hall, 9, 1) / long_tail, 0.5, 0.05);
    assert_near(tail(hall, 11, 1), 0, 1e-6);
    assert_near(tail(hall, 0, 0), 0, 1e-6);
}

/// With the listener that far outside a zone whose blend is 2 m: a tone's level, or its echo's.
static double heard_by_zone(OrrComponent kind, float outside) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    OrrEntity zone = add_node(&stage, 5 + outside, 0);
    orr_entity_move(stage.world, zone, scene_create_scene(stage.world, "Level"), ORR_NO_ENTITY);
    orr_entity_set(stage.world, zone, SCENE_ZONE,
                   &(OrrZone){.size = {10, 10, 10}, .blend = 2, .enabled = true});
    OrrEmitter sound = kind == SCENE_REVERB ? two_tones(700, 1000, 0.1, 1) : tone(8000);
    orr_entity_set(stage.world, zone, kind, kind == SCENE_EMITTER ? &sound : NULL);
    if (kind != SCENE_EMITTER) {
        sound.reverb = 1;
        add_emitter(&stage, sound, 0, -1);
    }
    run(&stage, 24);
    run(&stage, 12);
    double heard = peak(&stage);
    close_stage(&stage);
    return heard;
}

TEST(zones_hold_sounds_and_echoes_and_water_muffles) {
    const OrrComponent kinds[] = {SCENE_EMITTER, SCENE_REVERB};
    for (size_t i = 0; i < ORR_COUNT(kinds); i++) {
        double inside = heard_by_zone(kinds[i], -1);
        assert_true(inside > 1e-4);
        assert_near(heard_by_zone(kinds[i], 1) / inside, 0.5, 0.05);
        assert_near(heard_by_zone(kinds[i], 2.1f), 0, 1e-6);
    }
    assert_true(heard_by_zone(SCENE_WATER_ZONE, -1) < heard_by_zone(SCENE_WATER_ZONE, 1) / 4);
}

static void set_volume(Stage *stage, const char *category, float volume) {
    AudioVolumes old = stage->volumes;
    stage->volumes = audio_volumes_with(old, orr_name(category), volume);
    orr_blob_release(old.categories);
    orr_blob_release(old.volumes);
}

TEST(a_category_scales_only_its_own_sounds) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    OrrEmitter speech = tone(500);
    speech.category = orr_name("speech");
    add_emitter(&stage, speech, 0, -1);
    add_emitter(&stage, tone(1000), 0, -1);
    listen(&stage);
    double full = level(&stage, LEFT, 1000);
    set_volume(&stage, "effects", 0);
    set_volume(&stage, "master", 0.5f);
    set_volume(&stage, "effects", 0.2f);
    listen(&stage);
    assert_near(level(&stage, LEFT, 500) / full, 0.5, 0.01);
    assert_near(level(&stage, LEFT, 1000) / full, 0.1, 0.01);
    close_stage(&stage);
}

TEST(the_least_sound_loses_its_voice_and_comes_back_in_time) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 2);
    OrrEmitter important = tone(500);
    important.priority = 1;
    add_emitter(&stage, important, 0, -10);
    add_emitter(&stage, two_tones(1000, 1500, 1.2, 1), 0, -4);
    listen(&stage);
    assert_true(level(&stage, LEFT, 1000) > 0.01);
    OrrEntity loud = add_emitter(&stage, tone(2000), 0, -1);
    listen(&stage);
    assert_true(level(&stage, LEFT, 2000) > 0.05 && level(&stage, LEFT, 500) > 0.005);
    assert_near(level(&stage, LEFT, 1000), 0, 1e-4);
    run(&stage, 20);
    orr_entity_destroy(stage.world, loud);
    listen(&stage);
    assert_true(level(&stage, LEFT, 1500) > 0.01);
    assert_near(level(&stage, LEFT, 1000) + level(&stage, LEFT, 2000), 0, 1e-4);
    close_stage(&stage);
}

TEST(a_long_sound_is_streamed_and_seeks_and_loops_without_a_gap) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    OrrEmitter music = two_tones(500, 1000, 12, 2);
    music.positional = false;
    music.loop = true;
    OrrEntity node = add_emitter(&stage, music, 0, 0);
    size_t before = base_memory_use(MEMORY_FILES).bytes;
    listen(&stage);
    assert_true(base_memory_use(MEMORY_FILES).bytes - before < 100000);
    double full = level(&stage, LEFT, 500);
    assert_true(full > 0.05);

    music.time = 9;
    orr_entity_set(stage.world, node, SCENE_EMITTER, &music);
    run(&stage, 3);
    for (size_t tick = 3; tick < 300; tick++) {
        run(&stage, 1);
        assert_near(frequency(&stage), tick < 180 ? 1000 : 500, 100);
    }
    assert_near(emitter_at(&stage, node).time, 2, 1e-4);

    for (int i = 0; i < 200; i++) { // A stall, in which it runs dry.
        audio_render(stage.audio, stage.samples.items, TICK_FRAMES);
    }
    assert_near(peak(&stage), 0, 1e-6);
    listen(&stage);
    assert_near(level(&stage, LEFT, 500) / full, 1, 0.02);
    close_stage(&stage);
}

TEST(compressed_files_play_from_the_middle) {
    const char *path = test_asset("worlds/omi-boombox/kevin_macleod_bassa_island_loop.mp3");
    if (!path) {
        skip();
    }
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    OrrEmitter music = SCENE_DEFAULT_EMITTER;
    music.sound = orr_name(path);
    music.time = 5;
    add_emitter(&stage, music, 0, -1);
    run(&stage, 150);
    run(&stage, 30);
    assert_true(peak(&stage) > 0.02);
    close_stage(&stage);
}

TEST(a_paused_sound_goes_on_where_it_was_and_then_ends) {
    Stage stage = open_stage(AUDIO_LOOPBACK, 0);
    OrrEntity node = add_emitter(&stage, two_tones(500, 1000, 0.5, 1), 0, -1);
    run(&stage, 15);
    OrrEmitter emitter = emitter_at(&stage, node);
    emitter.playing = false;
    orr_entity_set(stage.world, node, SCENE_EMITTER, &emitter);
    listen(&stage);
    assert_near(peak(&stage), 0, 1e-4);
    emitter.playing = true;
    orr_entity_set(stage.world, node, SCENE_EMITTER, &emitter);
    listen(&stage);
    assert_near(frequency(&stage), 1000, 20);
    assert_int_equal(stage.endings, 0);
    run(&stage, 6);
    assert_int_equal(stage.endings, 1);
    assert_false(emitter_at(&stage, node).playing);
    listen(&stage);
    assert_near(peak(&stage), 0, 1e-4);
    close_stage(&stage);
}

TEST(the_world_is_the_same_whatever_is_heard) {
    uint64_t hashes[3];
    for (AudioOutput output = AUDIO_SILENT; output <= AUDIO_LOOPBACK; output++) {
        Stage stage = open_stage(output, 2);
        for (int i = 1; i <= 8; i++) {
            OrrEmitter emitter = two_tones(500, 500, 0.1 * i, 1);
            emitter.one_shot = i % 2;
            add_emitter(&stage, emitter, (float)(9 - i), 0);
        }
        for (int i = 0; i < 33; i++) {
            step(&stage);
        }
        assert_int_equal(stage.endings, 5);
        hashes[output] = world_hash(stage.world, scene_root(stage.world));
        close_stage(&stage);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
}

static void collect(void *user, LogLevel level, const char *message) {
    if (level >= LOG_WARNING) {
        base_buffer_format(user, "%s\n", message);
    }
}

TEST(a_missing_or_broken_sound_is_one_warning) {
    test_write("broken.ogg", "OggS and no more");
    const char *cases[][2] = {{"missing.wav", "missing.wav"},
                              {"broken.ogg", "broken.ogg: can't decode the Ogg sound"},
                              {orr_name_text(two_tones(1, 1, 0.1, 6).sound), "6 channels"}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        Buffer log = {0};
        base_log_add_sink(collect, &log);
        Stage stage = open_stage(AUDIO_LOOPBACK, 0);
        OrrEmitter emitter = tone(500);
        emitter.sound = orr_name(cases[i][0]);
        add_emitter(&stage, emitter, 0, 0);
        add_emitter(&stage, emitter, 1, 0);
        listen(&stage);
        base_log_remove_sink(collect, &log);
        const char *text = base_buffer_text(&log);
        assert_contains(text, "\"Bell\"");
        assert_contains(text, cases[i][1]);
        assert_ptr_equal(strchr(text, '\n'), strrchr(text, '\n'));
        assert_int_equal(stage.endings, 2);
        base_buffer_free(&log);
        close_stage(&stage);
    }
}

int main(void) {
    setenv("ALSOFT_DRIVERS", "none", 1); // Leaves only the loopback device.
    base_log_set_echo_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_comes_from_its_side),
        cmocka_unit_test(a_listener_hears_in_place_of_the_camera_and_turns),
        cmocka_unit_test(distance_and_cones_fade_a_sound),
        cmocka_unit_test(motion_bends_the_pitch_and_a_teleport_does_not),
        cmocka_unit_test(filters_cut_treble_and_bass),
        cmocka_unit_test(a_room_leaves_a_tail_for_a_listener_inside_it),
        cmocka_unit_test(zones_hold_sounds_and_echoes_and_water_muffles),
        cmocka_unit_test(a_category_scales_only_its_own_sounds),
        cmocka_unit_test(the_least_sound_loses_its_voice_and_comes_back_in_time),
        cmocka_unit_test(a_long_sound_is_streamed_and_seeks_and_loops_without_a_gap),
        cmocka_unit_test(compressed_files_play_from_the_middle),
        cmocka_unit_test(a_paused_sound_goes_on_where_it_was_and_then_ends),
        cmocka_unit_test(the_world_is_the_same_whatever_is_heard),
        cmocka_unit_test(a_missing_or_broken_sound_is_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
