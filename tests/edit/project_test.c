/// A document among the files of a project, which move and change under it.
#include "asset/package.h"
#include "desk.h"
#include "gltf/gltf.h"
#include "support/studio.h"

#include <string.h>

static Desk *open_scene(Studio *studio, const char *name) {
    return desk_open(&(EditDocumentDesc){studio_path(studio, name), .project = studio->project});
}

static void refresh(Desk *desk) {
    asset_project_update(edit_document_project(desk->document));
    edit_document_refresh(desk->document);
}

static bool shows(Desk *desk, Studio *studio, const char *name) {
    const SceneImage *image =
        orr_entity_get(desk->world, desk_find(desk, "image:paint"), SCENE_IMAGE);
    const char *path = studio_path(studio, name);
    size_t size = base_file_info(path).size;
    return orr_blob_size(image->bytes) == size &&
           memcmp(orr_blob_data(image->bytes), test_read(path), size) == 0;
}

TEST(a_model_opens_whole_after_its_files_move_and_saving_writes_where_they_are) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    desk_close(open_scene(studio, "a/sign.gltf"));
    studio_shell(studio, "mkdir b; mv a/sign.png 'b/new paint.png'; mv a/sign.bin shape.bin;"
                         "mv a/sign.gltf scenes/");
    Desk *desk = open_scene(studio, "scenes/sign.gltf");
    assert_int_equal(gltf_warnings(edit_document_file(desk->document)).count, 0);
    assert_true(shows(desk, studio, "b/new paint.png"));
    const char *files = studio_shell(studio, "ls -R");
    desk_run(desk, "save");
    assert_contains(studio_shell(studio, "cat scenes/sign.gltf"), "\"../b/new%20paint.png\"");
    assert_contains(studio_shell(studio, "cat scenes/sign.gltf"), "\"../shape.bin\"");
    assert_string_equal(studio_shell(studio, "ls -R"), files);
    desk_close(desk);
}

TEST(an_open_document_follows_its_own_file_and_the_ones_that_it_uses) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, true);
    Desk *desk = open_scene(studio, "a/sign.gltf");
    desk_run(desk, "rename /sign post");
    studio_shell(studio, "mv a b; mv b/sign.png c.png");
    const char *moved = studio_path(studio, "b/sign.gltf");
    STUDIO_AWAIT(strcmp(edit_document_path(desk->document), moved) == 0, refresh(desk));
    assert_int_equal(edit_document_disk_state(desk->document), EDIT_DISK_SAME);
    studio_shell(studio, "mv b/sign.gltf last.gltf");
    desk_run(desk, "save");
    assert_contains(studio_shell(studio, "cat last.gltf"), "\"post\"");
    assert_contains(studio_shell(studio, "cat last.gltf"), "\"c.png\"");
    assert_contains(studio_shell(studio, "cat last.gltf"), "\"b/sign.bin\"");
    desk_close(desk);
}

static const char *paths_in(Desk *desk) {
    return desk_run(desk, "get /Bell emitter.sound; get /Bell sky.file");
}

static Desk *make_bell(Studio *studio) {
    studio_shell(studio, "mkdir a; echo ding > a/bell.wav; echo blue > a/sky.hdr");
    Desk *desk = open_scene(studio, "scenes/main.gltf");
    desk_run(desk, "create /Bell; add /Bell emitter; add /Bell sky;"
                   "set /Bell emitter.sound a/bell.wav; set /Bell sky.file a/sky.hdr");
    return desk;
}

TEST(paths_in_fields_follow_files_that_moved_while_the_project_was_closed) {
    Studio *studio = *state;
    Desk *desk = make_bell(studio);
    desk_run(desk, "save");
    desk_close(desk);
    studio_shell(studio,
                 "rm -r .orrery; mv a 'b c'; mv b*/bell.wav gong.wav; mv scenes/main.gltf .");
    desk = open_scene(studio, "main.gltf");
    assert_contains(paths_in(desk), "gong.wav");
    assert_contains(paths_in(desk), "b c/sky.hdr");
    assert_false(edit_document_modified(desk->document));
    AssetList users =
        asset_catalog_users(asset_project_catalog(edit_document_project(desk->document)),
                            test_arena(), studio_path(studio, "gong.wav"));
    assert_int_equal(users.count, 1);
    desk_run(desk, "remove /Bell sky; save");
    assert_contains(studio_shell(studio, "cat main.gltf"), "\"gong.wav\"");
    assert_string_equal(studio_shell(studio, "grep -o 'project:[^\"]*' main.gltf.meta"),
                        "project:gong.wav\n");
    desk_close(desk);
}

TEST(an_unsaved_path_follows_its_file_and_so_does_one_that_undo_brings_back) {
    Studio *studio = *state;
    studio_open(studio, true);
    Desk *desk = make_bell(studio);
    desk_run(desk, "set /Bell emitter.volume 0.5");
    STUDIO_AWAIT(studio_id(studio, "a/bell.wav") && studio_id(studio, "a/sky.hdr"), refresh(desk));
    studio_shell(studio, "mv a b");
    STUDIO_AWAIT(strstr(paths_in(desk), "b/bell.wav"), refresh(desk));
    desk_run(desk, "undo");
    refresh(desk);
    assert_contains(paths_in(desk), "b/bell.wav");
    desk_close(desk);
}

static void check_reloading(Studio *studio) {
    studio_write_sign(studio, ".");
    studio_open(studio, true);
    Desk *desk = open_scene(studio, "sign.gltf");
    desk_run(desk, "save");
    const char *saved = studio_shell(studio, "cat sign.gltf; ls");
    refresh(desk);
    studio_write_png(studio, "sign.png", 0xff0000);
    STUDIO_AWAIT(shows(desk, studio, "sign.png"), refresh(desk));
    assert_false(edit_document_modified(desk->document));
    assert_int_equal(edit_history_count(desk->history), 0);

    studio_shell(studio, "cp sign.png ../red.png; truncate -s 50 sign.png");
    STUDIO_AWAIT(strstr(studio_warnings(), "sign.png: "), refresh(desk));
    assert_true(shows(desk, studio, "../red.png"));
    desk_run(desk, "save");
    assert_string_equal(studio_shell(studio, "cat sign.gltf; ls"), saved);
    assert_int_equal(base_file_info(studio_path(studio, "sign.png")).size, 50);
    desk_close(desk);
}

TEST(an_image_reloads_without_an_edit_and_saving_leaves_its_file_alone) {
    check_reloading(*state);
}

TEST(images_reload_outside_a_project_too) {
    Studio *studio = *state;
    studio->root = studio_path(studio, "../lone");
    check_reloading(studio);
    assert_string_equal(studio_shell(studio, "ls -A"), "sign.bin\nsign.gltf\nsign.png\n");
}

TEST(undoing_brings_an_image_back_in_its_latest_version) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, false);
    Desk *desk = open_scene(studio, "a/sign.gltf");
    const char *files = studio_shell(studio, "ls -R");
    refresh(desk);
    desk_run(desk, "delete image:paint");
    studio_write_png(studio, "a/sign.png", 0xff0000);
    asset_catalog_refresh(studio->catalog, NULL);
    STUDIO_AWAIT(!asset_loader_progress(asset_project_assets(studio->project)).total,
                 refresh(desk));
    desk_run(desk, "undo; save");
    assert_true(shows(desk, studio, "a/sign.png"));
    assert_string_equal(studio_shell(studio, "ls -R"), files);
    desk_close(desk);
}

TEST(a_missing_image_shows_once_its_file_arrives) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_shell(studio, "mv a/sign.png ..");
    studio_open(studio, true);
    Desk *desk = open_scene(studio, "a/sign.gltf");
    assert_int_equal(gltf_warnings(edit_document_file(desk->document)).count, 1);
    refresh(desk);
    studio_shell(studio, "mv ../sign.png a");
    STUDIO_AWAIT(shows(desk, studio, "a/sign.png"), refresh(desk));
    desk_close(desk);
}

TEST(an_image_that_a_save_gave_a_file_is_followed_too) {
    Studio *studio = *state;
    studio_write_sign(studio, "../lone");
    studio_open(studio, true);
    Desk *desk = open_scene(studio, "scenes/main.gltf");
    desk_run(desk, "import \"%s\"; save", studio_path(studio, "../lone/sign.gltf"));
    refresh(desk);
    studio_shell(studio, "mv scenes/main-*.png paint.png");
    STUDIO_AWAIT(studio_id(studio, "paint.png"), refresh(desk));
    studio_write_png(studio, "paint.png", 0xff0000);
    STUDIO_AWAIT(shows(desk, studio, "paint.png"), refresh(desk));
    desk_run(desk, "create /crate cube; save");
    assert_contains(studio_shell(studio, "cat scenes/main.gltf"), "\"../paint.png\"");
    // The buffer that this save outgrew has gone, and its sidecar with it.
    assert_string_equal(studio_shell(studio, "ls scenes | cut -d. -f2-"),
                        "bin\nbin.meta\ngltf\ngltf.meta\n");
    desk_close(desk);
}

TEST(a_model_opens_from_a_package_as_a_copy_that_can_go_on_using_it) {
    Studio *studio = *state;
    studio_write_sign(studio, "../kit/signs");
    studio_open(studio, false);
    const char *package = studio_path(studio, "kit.orrpack");
    assert_true(
        asset_package_write(studio_path(studio, "../kit"), package, NULL, NULL, NULL, NULL));
    assert_true(asset_project_mount(studio->project, package, NULL));
    studio_close(studio);
    Desk *desk = open_scene(studio, "kit.orrpack/signs/sign.gltf");
    assert_null(edit_document_path(desk->document));
    desk_run(desk, "save \"%s\"", studio_path(studio, "scenes/mine.gltf"));
    assert_contains(studio_shell(studio, "cat scenes/mine.gltf"), "../kit.orrpack/signs/sign.bin");
    desk_run(desk, "save \"%s\"", studio_path(studio, "../out.gltf"));
    studio_shell(studio, "cmp ../sign.png ../kit/signs/sign.png");
    desk_close(desk);
    desk = open_scene(studio, "scenes/mine.gltf");
    assert_true(shows(desk, studio, "../kit/signs/sign.png"));
    desk_close(desk);
}

TEST(outside_a_project_a_missing_prefab_or_image_shows_once_its_file_arrives) {
    Studio *studio = *state;
    studio->root = studio_path(studio, "../apart");
    studio_write_sign(studio, "a");
    studio_write_sign(studio, "a/b");
    Desk *desk = desk_open(&(EditDocumentDesc){studio_path(studio, "a/sign.gltf")});
    desk_run(desk, "instantiate \"%s\" /part; save", studio_path(studio, "a/b/sign.gltf"));
    desk_close(desk);
    studio_shell(studio, "mv a/sign.png a/b/sign.gltf .");

    studio_open(studio, true);
    desk = open_scene(studio, "a/sign.gltf");
    refresh(desk);
    OrrEntity part = desk_find(desk, "/part");
    assert_int_equal(orr_entity_child_count(desk->world, part), 0);
    studio_shell(studio, "mv sign.png a");
    STUDIO_AWAIT(shows(desk, studio, "a/sign.png"), refresh(desk));
    studio_shell(studio, "mv sign.gltf a/b");
    STUDIO_AWAIT(orr_entity_child_count(desk->world, part), refresh(desk));
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_model_opens_whole_after_its_files_move_and_saving_writes_where_they_are),
        STUDIO_TEST(an_open_document_follows_its_own_file_and_the_ones_that_it_uses),
        STUDIO_TEST(paths_in_fields_follow_files_that_moved_while_the_project_was_closed),
        STUDIO_TEST(an_unsaved_path_follows_its_file_and_so_does_one_that_undo_brings_back),
        STUDIO_TEST(an_image_reloads_without_an_edit_and_saving_leaves_its_file_alone),
        STUDIO_TEST(images_reload_outside_a_project_too),
        STUDIO_TEST(undoing_brings_an_image_back_in_its_latest_version),
        STUDIO_TEST(a_missing_image_shows_once_its_file_arrives),
        STUDIO_TEST(an_image_that_a_save_gave_a_file_is_followed_too),
        STUDIO_TEST(a_model_opens_from_a_package_as_a_copy_that_can_go_on_using_it),
        STUDIO_TEST(outside_a_project_a_missing_prefab_or_image_shows_once_its_file_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
