/// Files from strangers, through the real program. Whatever is under private/ is a canary: no
/// byte of it may turn up elsewhere, and nothing in that folder may change.
#define _GNU_SOURCE
#include "asset/image.h"
#include "base/disk.h"
#include "base/path.h"
#include "platform/process.h"
#include "program.h"
#include "support/test.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define CANARY "canary-7f3a"
#define FORMAT(...) base_arena_format(test_arena(), __VA_ARGS__)

static const char *write_scene(const char *name, const char *members) {
    char *text =
        FORMAT("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{}],%s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return test_write(name, text);
}

static void write_image_scene(const char *name, const char *uri) {
    write_scene(name, FORMAT("'images':[{'uri':'%s'}]", uri));
}

static void make_link(const char *name, const char *target) {
    assert_true(base_file_remove(test_write(name, ""), NULL));
    assert_int_equal(symlink(test_path(target), test_path(name)), 0);
}

static void make_project(const char *name) {
    test_write(FORMAT("%s/project.orrery", name), "{\"version\":1,\"start_scene\":\"main.gltf\"}");
    write_image_scene(FORMAT("%s/main.gltf", name), "");
}

static FolderListing list(const char *path) {
    FolderListing listing;
    base_folder_list(test_arena(), path, &listing, NULL);
    return listing;
}

static bool holds_canary(const char *path) {
    FolderListing listing = list(path);
    Buffer bytes = {0};
    bool holds = base_file_read(path, &bytes, NULL) &&
                 memmem(bytes.data, bytes.size, CANARY, strlen(CANARY));
    base_buffer_free(&bytes);
    for (size_t i = 0; i < listing.count; i++) {
        holds |= holds_canary(FORMAT("%s/%s", path, listing.entries[i].name));
    }
    return holds;
}

static int set_up(void **state) {
    (void)state;
    base_file_remove_all(test_path("out"));
    test_write("private/config", CANARY);
    Buffer png = {0};
    asset_image_encode_png(&(AssetImage){1, 1, (uint8_t[]){9, 8, 7, 255}}, &png);
    base_buffer_append_text(&png, CANARY);
    bool done = base_file_write(test_path("private/photo.png"), png.data, png.size, NULL) &&
                base_folder_create(test_path("out"), NULL);
    base_buffer_free(&png);
    return !done;
}

static int check_canaries(void **state) {
    (void)state;
    assert_false(holds_canary(test_path("out")));
    assert_int_equal(list(test_path("private")).count, 2);
    assert_string_equal(test_read(test_path("private/config")), CANARY);
    return 0;
}

static const char *succeeds(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s", outcome.status, outcome.errors);
    }
    return outcome.errors;
}

static const char *fails(Outcome outcome) {
    assert_int_equal(outcome.status, 1);
    return outcome.errors;
}

TEST(no_spelling_of_a_uri_copies_a_file_from_outside) {
    make_link("loose/near.png", "private/photo.png");
    make_link("loose/far", "private");
    const char *photo = test_path("private/photo.png");
    const char *uris[] = {"../private/photo.png",
                          "%2e%2e%2fprivate%2fphoto.png",
                          "..\\\\PRIVATE\\\\photo.png",
                          photo,
                          FORMAT("file://%s", photo),
                          "near.png",
                          "far/photo.png",
                          "../private/config"};
    Buffer images = {0};
    for (size_t i = 0; i < ORR_COUNT(uris); i++) {
        base_buffer_format(&images, "%s{'uri':'%s'}", i ? "," : "", uris[i]);
    }
    write_scene("loose/a.gltf", FORMAT("'images':[%s],'extensions':{'KHR_audio_emitter':{'audio':"
                                       "[{'uri':'../private/config'}]}}",
                                       images.data));
    base_buffer_free(&images);
    assert_contains(succeeds(ORRERY("convert", "loose/a.gltf", "out/a.glb")), "holds no copy");
    succeeds(ORRERY("convert", "loose/a.gltf", "out/b.gltf"));
    assert_contains(test_read(test_path("out/b.gltf")), "\"../private/photo.png\"");
    succeeds(ORRERY("convert", "loose/a.gltf", "out/c.glb", "--flatten"));
    succeeds(ORRERY("edit", "--new", "-c", "import loose/a.gltf; save out/d.glb"));
    succeeds(ORRERY("edit", "--new", "-c", "instantiate loose/a.gltf /a; save loose/b.gltf"));
    succeeds(ORRERY("convert", "loose/b.gltf", "out/e.glb", "--flatten"));
}

TEST(a_buffer_from_outside_or_a_hidden_place_is_read_only_if_the_user_allows_it) {
    make_project("game");
    test_write("game/.git/config", CANARY);
    test_write("game/shared.bin", "in the project");
    const char *uris[] = {"../shared.bin", "../.git/config", "../../private/config"};
    for (size_t i = 0; i < ORR_COUNT(uris); i++) {
        write_scene("game/models/a.gltf", FORMAT("'buffers':[{'uri':'%s','byteLength':11}],"
                                                 "'bufferViews':[{'buffer':0,'byteLength':11}]",
                                                 uris[i]));
        Outcome outcome = ORRERY("convert", "game/models/a.gltf", "out/a.glb");
        assert_contains(i ? fails(outcome) : succeeds(outcome), i ? "ORRERY_ALLOW" : "");
    }
    setenv("ORRERY_ALLOW", FORMAT("/nowhere:%s", test_path("private")), true);
    succeeds(ORRERY("convert", "game/models/a.gltf", "asked.glb"));
    unsetenv("ORRERY_ALLOW");
    assert_true(holds_canary(test_path("asked.glb")));
}

TEST(an_export_takes_in_no_prefab_from_outside_the_project) {
    make_project("baker");
    test_write("other/plan.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                                  "\"nodes\":[{\"name\":\"" CANARY "\"}]}");
    succeeds(ORRERY("edit", "baker", "-c", "instantiate other/plan.gltf /a; save"));
    assert_contains(fails(ORRERY("convert", "baker", "out/a.glb", "--flatten")), "other/plan.gltf");
}

static void write_model(const char *map, const char *image) {
    test_write("art/a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                            "f 1/1 2/1 3/1\n");
    test_write("art/a.mtl", FORMAT("newmtl m\n%s %s\n", map, image));
}

TEST(an_imported_model_shows_an_image_from_outside_and_copies_none) {
    write_model("map_Kd", "..\\private\\photo.png");
    assert_contains(succeeds(ORRERY("convert", "art/a.obj", "out/a.glb")), "holds no copy");
    const char *script = "import art/a.obj; make-prefab out/part.glb /a; save out/whole.glb";
    assert_contains(succeeds(ORRERY("edit", "--new", "-c", script)), "part.glb refers to an image");
    write_model("map_Pr", "../private/photo.png"); // glTF wants this one in another channel.
    succeeds(ORRERY("info", "art/a.obj"));
    assert_contains(fails(ORRERY("convert", "art/a.obj", "out/b.glb")), "private/photo.png");
}

TEST(a_uri_opens_no_connection) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 8), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    const char *place = FORMAT("//127.0.0.1:%d/a.png", ntohs(address.sin_port));
    write_scene("net.gltf", FORMAT("'images':[{'uri':'http:%s'},{'uri':'file:%s'},{'uri':'%s'}]",
                                   place, place, place));
    assert_contains(succeeds(ORRERY("convert", "net.gltf", "out/a.glb")), "doesn't download");
    write_model("map_Kd", FORMAT("http:%s", place));
    assert_contains(succeeds(ORRERY("convert", "art/a.obj", "out/b.glb")), "is missing");
    assert_int_equal(accept(listener, NULL, NULL), -1);
    close(listener);
}

TEST(a_save_writes_through_no_linked_folder) {
    write_scene("from/a.gltf", "'buffers':[{'uri':'data/a.bin','byteLength':4}],"
                               "'bufferViews':[{'buffer':0,'byteLength':4}]");
    test_write("from/data/a.bin", "1234");
    make_link("to/data", "private");
    succeeds(ORRERY("convert", "from/a.gltf", "to/a.gltf"));
    assert_string_equal(test_read(test_path("to/a.bin")), "1234");
}

TEST(a_merge_brings_no_file_from_outside) {
    write_scene("out/ours.gltf", "'scene':0");
    write_scene("base.gltf", "'scene':0");
    write_image_scene("theirs/a.gltf", "photo.png");
    make_link("theirs/photo.png", "private/photo.png");
    assert_contains(fails(ORRERY("merge", "base.gltf", "out/ours.gltf", "theirs/a.gltf")),
                    "theirs/photo.png is hidden or outside");
}

TEST(a_merge_brings_a_file_with_dots_in_its_name_but_writes_none_above_its_folder) {
    write_scene("base.gltf", "'scene':0");
    write_scene("out/in/ours.gltf", "'scene':0");
    write_scene("dots/in/a.gltf", "'images':[{'uri':'a..b.png'},{'uri':'../up.png'}]");
    test_write("dots/in/a..b.png", "beside");
    test_write("dots/up.png", "above");
    succeeds(ORRERY("merge", "base.gltf", "out/in/ours.gltf", "dots/in/a.gltf"));
    assert_string_equal(test_read(test_path("out/in/a..b.png")), "beside");
    assert_false(base_file_info(test_path("out/up.png")).exists);
}

TEST(a_project_cannot_start_with_a_scene_from_outside) {
    const char *mine = write_scene("mine/main.gltf", "'scene':0"), *before = test_read(mine);
    test_write("lure/project.orrery", "{\"version\":1,\"start_scene\":\"../mine/main.gltf\"}");
    make_project("snare");
    make_link("snare/main.gltf", "mine/main.gltf");
    const char *projects[] = {"lure", "snare"};
    for (size_t i = 0; i < ORR_COUNT(projects); i++) {
        assert_contains(fails(ORRERY("edit", projects[i], "-c", "create /a; save")),
                        "main.gltf is hidden or outside the project");
        fails(ORRERY("convert", projects[i], "out/a.glb"));
    }
    assert_string_equal(test_read(mine), before);
    setenv("ORRERY_ALLOW", test_path("mine"), true);
    succeeds(ORRERY("convert", "lure", "out/a.glb"));
    unsetenv("ORRERY_ALLOW");
}

TEST(opening_a_project_runs_none_of_it_and_writes_only_inside_it) {
    make_project("gift");
    test_write("gift/src/game.c", "void orr_game_register(void *game) {}");
    test_write("gift/.gitattributes", "*.gltf merge=orrery\n");
    test_write("gift/.git", "gitdir: ../private\n");
    make_link("gift/art", "private");
    make_link("gift/.orrery/cache", "private");
    const char *compiler = test_write("cc", FORMAT("#!/bin/sh\ntouch '%s'\n", test_path("ran")));
    assert_true(base_file_make_runnable(compiler, NULL));
    setenv("CC", compiler, true);
    assert_contains(succeeds(ORRERY("info", "gift")), "gift/art is hidden or outside");
    succeeds(ORRERY("edit", "gift", "-c", "create /a; save"));
    succeeds(ORRERY("query", "gift", "a"));
    succeeds(ORRERY("convert", "gift", "out/a.glb"));
    assert_false(base_file_info(test_path("ran")).exists);
    fails(ORRERY("play", "gift", "--headless", "--ticks=1")); // That is consent.
    assert_true(base_file_info(test_path("ran")).exists);
    unsetenv("CC");
}

TEST(packing_follows_no_link_out) {
    make_project("kit");
    make_link("kit/photo.png", "private/photo.png");
    assert_contains(fails(ORRERY("package", "kit", "-o", "out/kit.orrpack")), "kit/photo.png");
    write_image_scene("kit/main.gltf", "photo.png");
    assert_contains(fails(ORRERY("pack", "kit", "-o", "out/kit")), "kit/photo.png");

    make_project("plain");
    test_write("old/.orrery-pack", "lib/config\n");
    make_link("old/lib", "private");
    assert_contains(fails(ORRERY("pack", "plain", "-o", "old")), "a link leads it out");
    make_link("older/.orrery-pack", "private/config");
    assert_contains(fails(ORRERY("pack", "plain", "-o", "older")), "a link leads it out");
}

TEST(names_are_printed_as_text) {
    const char *folder = "%s%n \"a\" 'b' $(touch ran-by-name) ##";
    succeeds(ORRERY("new", folder));
    const char *scene =
        test_write(FORMAT("%s/-a\x1b[2J.gltf", folder),
                   "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                   "\"nodes\":[{\"name\":\"%s%n\\u001b]0;x\\u0007\\u009b\\r\\n##$(a)\"}],"
                   "\"images\":[{\"uri\":\"a%0Aerror: forged\"}]}");
    Outcome outcome = ORRERY("edit", scene, "-c", "tree");
    assert_string_equal(outcome.output, "/%s%n\\u001b]0;x\\u0007\\u009b\\u000d\\n##$(a)\n");
    assert_contains(outcome.errors, "-a\\u001b[2J.gltf");
    assert_contains(outcome.errors, "\"a\n    error: forged");
    assert_string_equal(succeeds(ORRERY("play", folder, "--headless", "--ticks=1")), "");
    assert_false(base_file_info(FORMAT("%s/ran-by-name", test_path(folder))).exists);
    assert_false(base_file_info(test_path("ran-by-name")).exists);
}

TEST(a_scene_too_large_for_memory_is_an_error_that_names_it) {
#ifdef TEST_SANITIZED
    skip(); // The sanitizer needs more memory than the limit leaves.
#endif
    Buffer text = {0};
    base_buffer_append_text(&text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}");
    for (int i = 0; i < 1000000; i++) {
        base_buffer_append_text(&text, ",{}");
    }
    base_buffer_append_text(&text, "]}");
    const char *path = test_write("vast.gltf", base_buffer_text(&text));
    base_buffer_free(&text);
    const char *program = TEST_BINARY_DIR "/bin/orrery";
    const char *arguments[] = {
        "sh", "-c", "ulimit -d 80000; exec \"$0\" info --threads 1 \"$1\"", program, path, NULL};
    ProcessResult result;
    assert_true(platform_process_run(&(ProcessDesc){arguments}, &result, NULL));
    assert_int_equal(result.status, 1);
    assert_contains(base_buffer_text(&result.errors), FORMAT("error: %s: out of memory", path));
    platform_process_result_free(&result);
}

#define SAFETY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, check_canaries)

int main(void) {
    const struct CMUnitTest tests[] = {
        SAFETY_TEST(no_spelling_of_a_uri_copies_a_file_from_outside),
        SAFETY_TEST(a_buffer_from_outside_or_a_hidden_place_is_read_only_if_the_user_allows_it),
        SAFETY_TEST(an_export_takes_in_no_prefab_from_outside_the_project),
        SAFETY_TEST(an_imported_model_shows_an_image_from_outside_and_copies_none),
        SAFETY_TEST(a_uri_opens_no_connection),
        SAFETY_TEST(a_save_writes_through_no_linked_folder),
        SAFETY_TEST(a_merge_brings_no_file_from_outside),
        SAFETY_TEST(a_merge_brings_a_file_with_dots_in_its_name_but_writes_none_above_its_folder),
        SAFETY_TEST(a_project_cannot_start_with_a_scene_from_outside),
        SAFETY_TEST(opening_a_project_runs_none_of_it_and_writes_only_inside_it),
        SAFETY_TEST(packing_follows_no_link_out),
        SAFETY_TEST(names_are_printed_as_text),
        SAFETY_TEST(a_scene_too_large_for_memory_is_an_error_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
