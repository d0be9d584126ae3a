#include "support/test.h"

#include "asset/image.h"

#include <string.h>

static Buffer small_png(void) {
    uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 128, 1, 2, 3, 0};
    Buffer file = {0};
    asset_image_encode_png(&(AssetImage){3, 1, pixels}, &file);
    return file;
}

TEST(a_png_comes_back_with_its_straight_alpha) {
    Buffer file = small_png();
    AssetImage image;
    assert_true(asset_image_decode(file.data, file.size, &image, NULL));
    assert_int_equal(image.width * image.height, 3);
    assert_memory_equal(image.pixels + 4, ((uint8_t[]){0, 255, 0, 128, 1, 2, 3, 0}), 8);
    asset_image_free(&image);
    base_buffer_free(&file);
}

TEST(a_cut_png_is_an_error_that_names_the_format) {
    Buffer file = small_png();
    AssetImage image;
    OrrError error;
    assert_false(asset_image_decode(file.data, 45, &image, &error));
    assert_contains(error.message, "can't decode the PNG image");
    assert_null(image.pixels);
    base_buffer_free(&file);
}

TEST(radiance_decodes_above_one) {
    const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x83";
    AssetImage image;
    assert_true(asset_image_decode(file, sizeof file - 1, &image, NULL));
    assert_memory_equal(image.radiance, ((float[]){4, 2, 1, 1}), 16);
    asset_image_free(&image);
}

TEST(radiance_that_is_cut_inside_a_row_is_an_error) {
    const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\x02\x02\x00\x08\x82\x10";
    AssetImage image;
    assert_false(asset_image_decode(file, sizeof file - 1, &image, NULL));
}

TEST(an_absurd_size_is_refused_before_any_allocation) {
    const char *file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 900000 +X 900000\n";
    AssetImage image;
    OrrError error;
    assert_false(asset_image_load(test_write("huge.hdr", file), &image, &error));
    assert_contains(error.message, "huge.hdr: the image is 900000x900000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_comes_back_with_its_straight_alpha),
        cmocka_unit_test(a_cut_png_is_an_error_that_names_the_format),
        cmocka_unit_test(radiance_decodes_above_one),
        cmocka_unit_test(radiance_that_is_cut_inside_a_row_is_an_error),
        cmocka_unit_test(an_absurd_size_is_refused_before_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
