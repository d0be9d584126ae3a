#include "asset/image.h"
#include "base/file.h"
#include "cli/commands.h"
#include "support/test.h"

#define RUN_COMMAND(command, error, ...) run(command, error, (const char *[]){__VA_ARGS__, NULL})

static const char triangles[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\no first\nf 1 2 3\no second\nf 3 2 1\n";

static CliStatus run(const CliCommand *command, OrrError *error, const char **words) {
    int count = 0;
    while (words[count]) {
        count++;
    }
    CliArguments arguments = {0};
    assert_ok(cli_parse(command, (char **)words, count, &arguments, error), error);
    CliStatus status = command->run(&arguments, error);
    cli_arguments_free(&arguments);
    return status;
}

TEST(convert_takes_a_model_and_can_combine_its_meshes) {
    OrrError error;
    const char *in = test_write("pair.obj", triangles), *out = test_path("pair.gltf");
    assert_int_equal(RUN_COMMAND(&cli_convert_command, &error, in, out), CLI_DONE);
    assert_contains(test_read(out), "\"second\"");
    assert_int_equal(RUN_COMMAND(&cli_convert_command, &error, in, out, "--combine-meshes"),
                     CLI_DONE);
    assert_contains(test_read(out), "\"Combined\"");
}

TEST(convert_turns_an_image_into_a_png_and_nothing_else) {
    OrrError error;
    const char *in =
        test_write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x80");
    assert_int_equal(RUN_COMMAND(&cli_convert_command, &error, in, test_path("sky.png")), CLI_DONE);
    AssetImage image;
    assert_true(asset_image_load(test_path("sky.png"), &image, NULL));
    assert_memory_equal(image.pixels, ((uint8_t[]){188, 137, 99, 255}), 4);
    asset_image_free(&image);
    assert_int_equal(RUN_COMMAND(&cli_convert_command, &error, in, test_path("sky.wav")),
                     CLI_FAILED);
    assert_contains(error.message, "an image is saved as .png");
}

TEST(an_imported_model_is_never_saved_over) {
    OrrError error;
    const char *path = test_write("kept.obj", triangles);
    const char *save_over = base_arena_format(test_arena(), "save \"%s\"", path);
    assert_int_equal(RUN_COMMAND(&cli_edit_command, &error, path, "-c", "delete /first; save"),
                     CLI_FAILED);
    assert_contains(error.message, "no file yet");
    assert_int_equal(RUN_COMMAND(&cli_edit_command, &error, path, "-c", save_over), CLI_FAILED);
    assert_string_equal(test_read(path), triangles);

    const char *script =
        base_arena_format(test_arena(), "import \"%s\"; delete /kept/second", path);
    assert_int_equal(RUN_COMMAND(&cli_edit_command, &error, "--new", "-c", script), CLI_DONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convert_takes_a_model_and_can_combine_its_meshes),
        cmocka_unit_test(convert_turns_an_image_into_a_png_and_nothing_else),
        cmocka_unit_test(an_imported_model_is_never_saved_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
