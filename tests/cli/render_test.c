#define _POSIX_C_SOURCE 200809L // setenv

#include "asset/image.h"
#include "cli/commands.h"
#include "support/test.h"

#include <stdlib.h>

#define RENDER(error, ...) render(error, (const char *[]){__VA_ARGS__, NULL})

/// A red triangle that slides 9 metres along X in a second, and a camera that faces its start.
static const char *scene(void) {
    return test_write(
        "slide.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_materials_unlit\"],"
        "\"scenes\":[{\"nodes\":[0,1]}],"
        "\"nodes\":[{\"mesh\":0},{\"name\":\"front\",\"camera\":0,\"translation\":[0.25,0.25,2]}],"
        "\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":0.8,\"znear\":0.1}}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0,0,1]},"
        "\"extensions\":{\"KHR_materials_unlit\":{}}}],"
        "\"animations\":[{\"samplers\":[{\"input\":1,\"output\":2}],"
        "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
        "\"min\":[0,0,0],\"max\":[1,1,0]},"
        "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,\"count\":2,"
        "\"type\":\"SCALAR\",\"min\":[0],\"max\":[1]},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"}]"
        ","
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],"
        "\"buffers\":[{\"byteLength\":60,\"uri\":\"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAQQQAAAAAAAAAA\"}]}");
}

static CliStatus render(OrrError *error, const char **options) {
    const char *words[16] = {scene(), "-o", test_path("out.png"), "--size=33x33"};
    int count = 4;
    while (*options) {
        words[count++] = *options++;
    }
    CliArguments arguments = {0};
    assert_ok(cli_parse(&cli_render_command, (char **)words, count, &arguments, error), error);
    CliStatus status = cli_render_command.run(&arguments, error);
    cli_arguments_free(&arguments);
    return status;
}

/// As 0xAABBGGRR.
static uint32_t pixel_at(size_t x, size_t y) {
    AssetImage image;
    OrrError error;
    assert_ok(asset_image_load(test_path("out.png"), &image, &error), &error);
    assert_int_equal(image.width, 33);
    uint32_t color = ((const uint32_t *)image.pixels)[y * image.width + x];
    asset_image_free(&image);
    return color;
}

TEST(it_frames_the_scene_as_posed_against_the_sky) {
    OrrError error;
    assert_int_equal(RENDER(&error, "--time", "1"), CLI_DONE);
    assert_int_equal(pixel_at(13, 19), 0xff0000ff);
    assert_int_equal(pixel_at(0, 32) >> 24, 0xff);
    uint32_t sky = pixel_at(0, 32);
    assert_int_not_equal(sky, 0xff0000ff);

    assert_int_equal(RENDER(&error, "--time=1", "--tonemap=neutral", "--quality=low"), CLI_DONE);
    assert_int_equal(pixel_at(13, 19), 0xff0000ff);
    assert_int_not_equal(pixel_at(0, 32), sky);
}

TEST(it_looks_through_a_named_camera_or_from_an_eye) {
    OrrError error;
    assert_int_equal(RENDER(&error, "--camera=front", "--background=none"), CLI_DONE);
    assert_int_equal(pixel_at(16, 16), 0xff0000ff);
    assert_int_equal(RENDER(&error, "--camera=front", "--background=none", "--time=1"), CLI_DONE);
    assert_int_equal(pixel_at(16, 16), 0);
    assert_int_equal(RENDER(&error, "--eye=4.7,.2,2", "--target=4.7,.2,0", "--fov=2", "--time=.5"),
                     CLI_DONE);
    assert_int_equal(pixel_at(0, 0), 0xff0000ff);
}

TEST(mistakes_are_named) {
    OrrError error;
    assert_int_equal(RENDER(&error, "--tonemap=ace"), CLI_WRONG_USAGE);
    assert_contains(error.message, "aces|linear");
    assert_int_equal(RENDER(&error, "--size=0x10"), CLI_WRONG_USAGE);
    assert_int_equal(RENDER(&error, "--fov=180"), CLI_WRONG_USAGE);
    assert_int_equal(RENDER(&error, "--eye=1,2,3", "--target=1,2,3"), CLI_WRONG_USAGE);
    assert_int_equal(RENDER(&error, "--camera=back"), CLI_FAILED);
    assert_contains(error.message, "\"front\"");
    assert_int_equal(RENDER(&error, "--env", test_path("absent.hdr")), CLI_FAILED);
    assert_contains(error.message, "absent.hdr");
}

int main(void) {
    setenv("ORRERY_VALIDATE", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_frames_the_scene_as_posed_against_the_sky),
        cmocka_unit_test(it_looks_through_a_named_camera_or_from_an_eye),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
