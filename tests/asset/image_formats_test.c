#include "support/test.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static AssetImage decode(const void *bytes, size_t size, uint32_t layer) {
    AssetImage image;
    OrrError error;
    assert_ok(asset_image_decode_layer(bytes, size, layer, &image, &error), &error);
    return image;
}

static void assert_first_pixel(const void *bytes, size_t size, uint32_t layer, uint32_t rgba) {
    AssetImage image = decode(bytes, size, layer);
    assert_memory_equal(image.pixels, &(uint32_t){__builtin_bswap32(rgba)}, 4);
    asset_image_free(&image);
}

/// Each byte of it matters, so any shorter part of the file must fail. Other damage may not crash.
static void assert_safe(const void *bytes, size_t size) {
    AssetImage image;
    uint64_t random = 1;
    for (size_t length = 0; length < size; length++) {
        char *copy = base_alloc(MEMORY_FILES, length);
        memcpy(copy, bytes, length);
        assert_false(asset_image_decode(copy, length, &image, NULL));
        base_free(copy);

        copy = base_alloc(MEMORY_FILES, size);
        memcpy(copy, bytes, size);
        copy[length] = (char)base_random(&random);
        asset_image_decode(copy, size, &image, NULL);
        asset_image_free(&image);
        base_free(copy);
    }
}

static Buffer make_dds(uint32_t dxgi, uint32_t side, const void *texels, size_t size) {
    uint32_t header[37] = {0x20534444, 124, 0, side, side, [20] = 4, 0x30315844, [32] = dxgi};
    Buffer file = {0};
    base_buffer_append(&file, header, sizeof header);
    base_buffer_append(&file, texels, size);
    return file;
}

TEST(a_16_bit_png_keeps_its_precision) {
    Buffer file = {0};
    uint16_t values[] = {0x1234, 0x1235, 0xffff, 0x8000};
    asset_image_encode_png(&(AssetImage){1, 1, .precise = values}, &file);
    AssetImage image = decode(file.data, file.size, 0);
    assert_memory_equal(image.precise, values, sizeof values);
    assert_first_pixel(file.data, file.size, 0, 0x1212ff80);
    asset_image_free(&image);
    base_buffer_free(&file);
}

TEST(tga_bmp_and_psd_decode_and_notice_damage) {
    const uint8_t tga[] = {0, 0, 10, [12] = 2, [14] = 1, [16] = 32, 8, 0x81, 3, 2, 1, 4};
    const uint8_t bmp[] = {'B', 'M', [10] = 54, [14] = 40, [18] = 1, [22] = 255, 255,
                           255, 255, 1,         [28] = 24, [54] = 3, 2,          1};
    const uint8_t psd[] = {
        '8', 'B', 'P', 'S', 0, 1, [13] = 3, [17] = 1, [21] = 1, 0, 8, 0, 3, [40] = 1, 2, 3};
    assert_first_pixel(tga, sizeof tga, 0, 0x01020304);
    assert_first_pixel(bmp, sizeof bmp, 0, 0x010203ff);
    assert_first_pixel(psd, sizeof psd, 0, 0x010203ff);
    assert_safe(tga, sizeof tga);
    assert_safe(bmp, sizeof bmp);
    assert_safe(psd, sizeof psd);
}

TEST(a_dds_block_is_cut_to_the_size_of_the_image) {
    const uint8_t red_and_blue[] = {0, 0xf8, 0x1f, 0, 0xaa, 0xaa, 0xaa, 0xaa};
    Buffer file = make_dds(71, 3, red_and_blue, sizeof red_and_blue);
    assert_first_pixel(file.data, file.size, 0, 0xaa0055ff);
    assert_safe(file.data, file.size);
    base_buffer_free(&file);
}

/// Random blocks reach every mode and partition. The hashes are of results that were compared
/// with those of Pillow.
TEST(every_kind_of_block_decodes_as_it_did) {
    const struct {
        uint32_t dxgi;
        uint64_t hash;
    } cases[] = {
        {71, 0x009303979347e941}, {74, 0x4017da79c0fd5059}, {77, 0xe3aceaff552567a1},
        {80, 0x95e2efb0574f2799}, {83, 0xfecc4621085f7dfc}, {95, 0x591ddd355bd67b3c},
        {98, 0xe1da0bcf7b81c899},
    };
    uint64_t blocks[2 * 64 * 64], random = 7;
    for (size_t i = 0; i < ORR_COUNT(blocks); i++) {
        blocks[i] = base_random(&random);
    }
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        Buffer file = make_dds(cases[i].dxgi, 256, blocks, sizeof blocks);
        AssetImage image = decode(file.data, file.size, 0);
        const void *values = image.pixels ? (void *)image.pixels : image.radiance;
        assert_int_equal(base_hash(values, asset_image_memory(&image), 0), cases[i].hash);
        asset_image_free(&image);
        base_buffer_free(&file);
    }
}

TEST(a_ktx2_is_read_raw_or_through_zstd_and_basis_is_refused) {
    // One RGBA8 pixel in each of two layers. The zstd frame holds them as one raw block.
    uint32_t file[32] = {0x58544bab, 0xbb303220, 0x0a1a0a0d, 37, 1,          1, 1,
                         0,          2,          1,          1,  [20] = 104, 0, 8};
    memcpy(file + 26, "\1\2\3\4\5\6\7\x08", 8);
    assert_first_pixel(file, 112, 1, 0x05060708);
    assert_safe(file, 112);

    file[11] = 2;
    file[22] = 17;
    memcpy(file + 26, "\x28\xb5\x2f\xfd\x20\x08\x41\0\0\1\2\3\4\5\6\7\x08", 17);
    assert_first_pixel(file, 121, 1, 0x05060708);
    assert_safe(file, 121);

    file[3] = 0;
    AssetImage image;
    OrrError error;
    assert_false(asset_image_decode(file, sizeof file, &image, &error));
    assert_contains(error.message, "no decoder for Basis Universal");
}

static AssetImage load_sample(const char *name) {
    AssetImage image;
    OrrError error;
    const char *path = test_asset(base_path_join(test_arena(), "formats", name));
    if (!path) {
        skip();
    }
    assert_ok(asset_image_load(path, &image, &error), &error);
    return image;
}

static void compare_samples(const char *name, const char *expected_name, int tolerance) {
    AssetImage image = load_sample(name), expected = load_sample(expected_name);
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    for (size_t i = 0; i < asset_image_memory(&image); i++) {
        if (abs(image.pixels[i] - expected.pixels[i]) > tolerance) {
            fail_msg("%s: byte %zu is %d, not %d", name, i, image.pixels[i], expected.pixels[i]);
        }
    }
    asset_image_free(&image);
    asset_image_free(&expected);
}

TEST(the_samples_agree_with_their_expected_decodes) {
    const char *const dds[] = {"argb-32bpp_MipMaps-1", "bc5_unorm", "bc7-argb-8bpp_MipMaps-1",
                               "dxt1-rgb-4bbp-noalpha_MipMaps-1",
                               "dxt5-argb-8bbp-interpolatedalpha_MipMaps-1"};
    Arena *arena = test_arena();
    for (size_t i = 0; i < ORR_COUNT(dds); i++) {
        compare_samples(base_arena_format(arena, "images/dds/%s.dds", dds[i]),
                        base_arena_format(arena, "images/dds/%s.png", dds[i]), 0);
    }
    for (int i = 0; i < 8; i++) {
        const char *stem = base_arena_format(arena, "images/tga/200x32_%s", i & 1 ? "rgba" : "rgb");
        compare_samples(base_arena_format(arena, "%s_%s_%s.tga", stem, i & 2 ? "tl" : "bl",
                                          i & 4 ? "rle" : "raw"),
                        base_arena_format(arena, "%s.png", stem), 0);
    }
    compare_samples("images/psd/hopper.psd", "images/bmp/hopper.bmp", 45);
    compare_samples("images/bmp/rgb32.bmp", "images/bmp/rgb24.bmp", 0);
    compare_samples("images/bmp/pal8.bmp", "images/bmp/rgb24.bmp", 52);
}

TEST(the_other_samples_load) {
    const char *const names[] = {"images/psd/rgba.psd", "ktx2/Ryfjallet_cubemap_bc7.ktx2",
                                 "bmfont/Aileron-Semibold.png", "heightmap/new_zealand.png"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        AssetImage image = load_sample(names[i]);
        assert_int_equal(image.precise != NULL, strstr(names[i], "heightmap") != NULL);
        asset_image_free(&image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_16_bit_png_keeps_its_precision),
        cmocka_unit_test(tga_bmp_and_psd_decode_and_notice_damage),
        cmocka_unit_test(a_dds_block_is_cut_to_the_size_of_the_image),
        cmocka_unit_test(every_kind_of_block_decodes_as_it_did),
        cmocka_unit_test(a_ktx2_is_read_raw_or_through_zstd_and_basis_is_refused),
        cmocka_unit_test(the_samples_agree_with_their_expected_decodes),
        cmocka_unit_test(the_other_samples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
