#include "support/test.h"

#include "asset/sound.h"
#include "base/file.h"
#include "base/path.h"

#include <math.h>

static void assert_every_cut_fails(const void *bytes, size_t size, size_t step) {
    AssetSound sound;
    for (size_t length = 0; length < size; length += step) {
        assert_false(asset_sound_decode(bytes, length, &sound, NULL));
        assert_null(sound.samples);
    }
}

TEST(a_wav_comes_back_as_it_was_saved_unless_it_is_cut) {
    int16_t samples[] = {0, -32768, 32767, 1, -1, 12345};
    const char *path = test_path("beep.wav");
    assert_true(asset_sound_save_wav(&(AssetSound){NULL, 2, 8000, 3, samples}, path, NULL));
    AssetSound sound;
    assert_true(asset_sound_load(path, &sound, NULL));
    assert_true(sound.channels == 2 && sound.rate == 8000 && sound.frames == 3);
    assert_memory_equal(sound.samples, samples, sizeof samples);
    asset_sound_free(&sound);
    assert_every_cut_fails(test_read(path), base_file_info(path).size, 1);
}

TEST(qoa_adds_its_corrections_to_its_predictions) {
    // It predicts the last sample, which starts as 100. The corrections are 7, -3 and 1, and the
    // second makes it predict a little less.
    uint8_t file[] = {'q',  'o', 'a', 'f', 0,  0,          0,           3, 1,    0,    0x1f,
                      0x40, 0,   3,   0,   32, [23] = 100, [30] = 0x20, 0, 0x0c, 0xc0, [39] = 0};
    AssetSound sound;
    assert_true(asset_sound_decode(file, sizeof file, &sound, NULL));
    assert_true(sound.rate == 8000 && sound.frames == 3);
    assert_memory_equal(sound.samples, ((int16_t[]){107, 104, 104}), 6);
    asset_sound_free(&sound);
    assert_every_cut_fails(file, sizeof file, 1);

    file[12] = 0xff; // More frames than the block has room for.
    OrrError error;
    assert_false(asset_sound_decode(file, sizeof file, &sound, &error));
    assert_contains(error.message, "QOA sound: the block at byte 8 is damaged");
}

static const char *sample_path(const char *name) {
    const char *path = test_asset(base_path_join(test_arena(), "formats/audio", name));
    if (!path) {
        skip();
    }
    return path;
}

static AssetSound load_sample(const char *name) {
    AssetSound sound;
    OrrError error;
    assert_ok(asset_sound_load(sample_path(name), &sound, &error), &error);
    return sound;
}

TEST(one_sound_is_the_same_as_flac_ogg_and_qoa) {
    AssetSound exact = load_sample("target.flac");
    const char *const names[] = {"target.ogg", "target.qoa"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        AssetSound sound = load_sample(names[i]);
        assert_true(sound.channels == exact.channels && sound.rate == exact.rate);
        assert_int_equal(sound.frames, exact.frames);
        double signal = 0, noise = 0;
        for (size_t j = 0; j < sound.frames * sound.channels; j++) {
            signal += pow(exact.samples[j], 2);
            noise += pow(exact.samples[j] - sound.samples[j], 2);
        }
        assert_true(noise * 100 < signal);
        asset_sound_free(&sound);
    }
    asset_sound_free(&exact);
}

TEST(the_other_samples_load_and_cut_ones_fail) {
    const char *const names[] = {"country.mp3", "coin.wav", "spring.wav", "target.flac",
                                 "target.ogg"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        AssetSound sound = load_sample(names[i]);
        assert_true(sound.frames > sound.rate / 10);
        asset_sound_free(&sound);
        const char *path = sample_path(names[i]);
        assert_every_cut_fails(test_read(path), i ? base_file_info(path).size * 9 / 10 : 1, 1999);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wav_comes_back_as_it_was_saved_unless_it_is_cut),
        cmocka_unit_test(qoa_adds_its_corrections_to_its_predictions),
        cmocka_unit_test(one_sound_is_the_same_as_flac_ogg_and_qoa),
        cmocka_unit_test(the_other_samples_load_and_cut_ones_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
