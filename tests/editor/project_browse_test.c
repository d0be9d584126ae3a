// The Project panel on its own: looking at files, and arranging them.

#define _POSIX_C_SOURCE 200809L

#include "asset/package.h"
#include "base/path.h"
#include "editor/project/studio.h"
#include "editor/project_support.h"

#include <stdlib.h>

static int set_up(void **state) {
    *state = support_open_project((HarnessDesc){.alone = true});
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

static void go_to_props(Harness *harness) {
    driver_click(harness->driver, "Folders/game");
    driver_double_click(harness->driver, "Files/art");
    driver_double_click(harness->driver, "Files/props");
    support_finish_work(harness);
}

static void drop_file(Harness *harness, const char *path) {
    UiPoint point = driver_point(harness->driver, "Panels/Project", 0.5f, 0.5f);
    driver_send(harness->driver,
                (Event){EVENT_DROP_FILE, .x = point.x, .y = point.y, .text = path});
    support_finish_work(harness);
}

static size_t cached_thumbnails(const Harness *harness) {
    FolderListing listing = {0};
    base_folder_list(test_arena(), support_project_path(harness, ".orrery/cache/thumbnail"),
                     &listing, NULL);
    return listing.count;
}

TEST(folders_are_reached_by_tile_tree_path_and_key) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    assert_true(driver_exists(driver, "Files/beep.wav"));
    assert_false(driver_shows(driver, ".meta") || driver_shows(driver, ASSET_PROJECT_FILE));
    go_to_props(harness);
    assert_true(driver_exists(driver, "Files/crate.glb"));
    assert_true(driver_is(driver, "Folders/props", UI_STATE_SELECTED));
    driver_press(driver, "Backspace");
    assert_true(driver_is(driver, "Files/props", UI_STATE_SELECTED));
    driver_press(driver, "Right");
    assert_true(driver_is(driver, "Files/red.png", UI_STATE_SELECTED));
    driver_click(driver, "Path/game");
    driver_click(driver, "Folders/art/Expand");
    assert_false(driver_exists(driver, "Folders/props"));
    driver_click(driver, "Folders/scenes");
    assert_true(driver_exists(driver, "Files/main.gltf"));
}

TEST(search_and_filters_reach_every_folder_below) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    driver_click(driver, "Project/Search");
    driver_type(driver, "props CRA");
    assert_true(driver_exists(driver, "Files/crate.glb"));
    assert_false(driver_exists(driver, "Files/lamp.glb"));
    driver_press(driver, "Escape");

    driver_click(driver, "Project/Filter");
    driver_click(driver, "Filter/Images");
    driver_click(driver, "Filter/Scenes");
    driver_press(driver, "Escape");
    assert_true(driver_exists(driver, "Files/red.png") && driver_exists(driver, "Files/main.gltf"));
    assert_false(driver_exists(driver, "Files/beep.wav") || driver_exists(driver, "Files/art"));
    driver_right_click(driver, "Files/red.png");
    driver_click(driver, "Asset/Show in Folder");
    assert_true(driver_exists(driver, "Files/props"));

    driver_fill(driver, "Project/Search", "beep");
    driver_click(driver, "Search the Whole Project");
    driver_click(driver, "Project/Layout");
    driver_click(driver, "Layout/List");
    assert_shows(harness, "Files/beep.wav", "156 KiB");
}

TEST(a_thumbnail_is_made_once_and_follows_its_file) {
    Harness *harness = *state;
    size_t cached = cached_thumbnails(harness);
    driver_click(harness->driver, "Folders/art");
    support_finish_work(harness);
    assert_shows(harness, "Files/red.png", "picture");
    assert_int_equal(cached_thumbnails(harness), cached + 1);

    support_write_image(support_project_path(harness, "art/twin.png"), 0xff0000);
    support_catch_up(harness);
    assert_shows(harness, "Files/twin.png", "picture");
    assert_int_equal(cached_thumbnails(harness), cached + 1);

    assert_true(base_file_write(support_project_path(harness, "art/red.png"), "junk", 4, NULL));
    support_catch_up(harness);
    assert_shows(harness, "Files/red.png", "broken");
}

TEST(only_what_shows_gets_a_thumbnail) {
    const char *root = support_project();
    for (uint32_t i = 0; i < 120; i++) {
        support_write_image(base_arena_format(test_arena(), "%s/many/tile%u.png", root, i), i);
    }
    Jobs *jobs = base_jobs_create(2);
    Harness *harness = support_open_project(
        (HarnessDesc){root, .alone = true, .width = 640, .height = 400, .editor.jobs = jobs});
    driver_click(harness->driver, "Folders/many");
    support_finish_work(harness);
    assert_shows(harness, "Files/tile2.png", "picture");
    assert_in_range(cached_thumbnails(harness), 12, 40);
    driver_press(harness->driver, "End");
    support_finish_work(harness);
    assert_shows(harness, "Files/tile119.png", "picture");
    assert_in_range(cached_thumbnails(harness), 24, 80);
    harness_destroy(harness);
    base_jobs_destroy(jobs);
}

TEST(pictures_look_like_their_files) {
    const char *root = support_project();
    OrrError error;
    AssetImage picture;
    atomic_bool cancel = false;
    ProjectStudio studio = {asset_project_open(&(AssetProjectDesc){root}, &error)};
    const char *names[] = {"art/red.png", "beep.wav", "art/props/crate.glb"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        const char *path = base_path_join(test_arena(), root, names[i]);
        assert_ok(project_studio_picture(&studio, path, &cancel, &picture, &error), &error);
        const uint8_t *row = picture.pixels + (size_t)picture.width * (picture.height / 3) * 4;
        const uint8_t *left = row + (size_t)picture.width * 2 / 5 * 4;
        const uint8_t *right_edge = row + (size_t)(picture.width - 1) * 4;
        assert_int_equal(left[3], 255);
        assert_in_range(left[0], 64, 255);
        assert_int_equal(right_edge[3], i == 0 ? 255 : 0); // The sound ends in silence.
        asset_image_free(&picture);
    }
    project_studio_free(&studio);
    asset_project_release(studio.project);
}

TEST(folders_and_scenes_are_created_and_a_scene_opens) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    driver_click(driver, "Project/Add");
    driver_click(driver, "Add/New Folder…");
    driver_fill(driver, "New Folder/Name", "art");
    assert_true(driver_exists(driver, "New Folder/Name"));
    driver_fill(driver, "New Folder/Name", "../out");
    assert_true(driver_shows(driver, "slash"));
    driver_fill(driver, "New Folder/Name", "levels");
    assert_true(driver_is(driver, "Files/levels", UI_STATE_SELECTED));
    driver_press(driver, "Enter");
    driver_right_click(driver, "Files/Background");
    driver_click(driver, "Asset/New Scene…");
    driver_fill(driver, "New Scene/Name", "cave");
    driver_right_click(driver, "Files/cave.gltf");
    driver_click(driver, "Asset/Set as Start Scene");
    const char *path = support_project_path(harness, "levels/cave.gltf");
    assert_string_equal(asset_project_start_scene(editor_project(harness->editor), NULL), path);
    driver_double_click(driver, "Files/cave.gltf");
    assert_string_equal(edit_document_path(harness_document(harness)), path);
    assert_true(driver_exists(driver, "Files/cave.gltf"));
}

TEST(renaming_keeps_the_id_and_the_open_scene_follows) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    driver_click(driver, "Folders/scenes");
    driver_click(driver, "Files/main.gltf");
    const char *id = base_arena_format(test_arena(), "%s", driver_value(driver, "Details/Id"));
    driver_press(driver, "F2");
    driver_fill(driver, "Rename Scene/Name", "town");
    assert_true(driver_is(driver, "Files/town.gltf", UI_STATE_SELECTED));
    assert_shows(harness, "Details/Id", id);
    assert_contains(editor_title(harness->editor), "town.gltf");
    driver_click(driver, "Project/Undo Rename");
    assert_true(support_project_has(harness, "scenes/main.gltf"));
}

TEST(a_drag_moves_the_selection_and_bad_moves_are_refused) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    go_to_props(harness);
    driver_click(driver, "Files/crate.glb");
    driver_click_with(driver, "Files/lamp.glb", MOD_SHIFT);
    driver_drag(driver, "Files/crate.glb", "Folders/scenes");
    assert_true(support_project_has(harness, "scenes/crate.glb.meta"));
    assert_true(support_project_has(harness, "scenes/lamp.glb"));
    assert_true(driver_shows(driver, "This folder is empty"));
    driver_press(driver, "Ctrl+Z");
    assert_true(driver_exists(driver, "Files/crate.glb") &&
                driver_exists(driver, "Files/lamp.glb"));

    driver_begin_drag(driver, driver_point(driver, "Folders/art", 0.5f, 0.5f),
                      driver_point(driver, "Folders/props", 0.7f, 0.5f));
    assert_shows(harness, "Drag/Refused", "A folder can't go into itself");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_true(support_project_has(harness, "art/props"));
}

TEST(moving_several_files_keeps_their_ids_and_the_start_scene) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    AssetProject *project = editor_project(harness->editor);
    AssetCatalog *catalog = asset_project_catalog(project);
    OrrAssetId id = asset_catalog_find(catalog, support_project_path(harness, "beep.wav")).id;
    driver_click(driver, "Files/scenes");
    driver_click_with(driver, "Files/beep.wav", MOD_CTRL);
    driver_drag(driver, "Files/scenes", "Files/art");
    assert_string_equal(asset_catalog_get(catalog, id).path,
                        support_project_path(harness, "art/beep.wav"));
    const char *scene = support_project_path(harness, "art/scenes/main.gltf");
    assert_string_equal(asset_project_start_scene(project, NULL), scene);
    assert_string_equal(edit_document_path(harness_document(harness)), scene);
}

TEST(a_deletion_whose_place_is_taken_can_be_undone_later) {
    Harness *harness = *state;
    const char *path = support_project_path(harness, "beep.wav");
    driver_click(harness->driver, "Files/beep.wav");
    driver_press(harness->driver, "Delete");
    assert_true(base_file_write(path, "other", 5, NULL));
    driver_click(harness->driver, "Project/Undo Delete");
    assert_string_equal(test_read(path), "other");
    assert_true(base_file_remove(path, NULL));
    driver_click(harness->driver, "Project/Undo Delete");
    assert_memory_equal(test_read(path), "RIFF", 4);
}

TEST(deleting_can_be_undone_and_undo_takes_the_latest_change) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    harness_run(harness, "create /first");
    driver_click(driver, "Files/art");
    driver_press(driver, "Delete");
    assert_false(support_project_has(harness, "art") || driver_exists(driver, "Files/art"));
    harness_run(harness, "create /second");
    driver_press(driver, "Ctrl+Z");
    assert_string_equal(harness_run(harness, "tree"), "/first");
    assert_false(support_project_has(harness, "art"));
    driver_press(driver, "Ctrl+Z");
    assert_true(support_project_has(harness, "art/props/crate.glb"));
    assert_string_equal(harness_run(harness, "tree"), "/first");
}

TEST(dropped_files_are_copied_in_and_replace_nothing) {
    Harness *harness = *state;
    const char *model = test_path("outside/statue.gltf");
    test_write("outside/statue.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"uri\":\"maps/a%20b.png\"}]}");
    support_write_image(test_path("outside/maps/a b.png"), 0x00ff00);
    drop_file(harness, model);
    assert_true(driver_is(harness->driver, "Files/statue.gltf", UI_STATE_SELECTED));
    assert_true(support_project_has(harness, "maps/a b.png") && base_file_info(model).exists);
    assert_contains(editor_title(harness->editor), "main.gltf");

    drop_file(harness, test_path("outside/maps"));
    assert_true(support_project_has(harness, "maps 2/a b.png"));
    driver_click(harness->driver, "Project/Undo Copy");
    assert_false(support_project_has(harness, "maps 2"));
}

TEST(a_package_is_mounted_browsed_and_unmounted) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    OrrError error;
    const char *package = test_path("trees.orrpack");
    support_write_image(test_path("trees/oak/bark.png"), 0x804000);
    assert_ok(asset_package_write(test_path("trees"), package, NULL, NULL, NULL, &error), &error);
    driver_click(driver, "Project/Add");
    driver_click(driver, "Add/Mount Package…");
    driver_fill(driver, "Mount Package/Name", package);
    driver_double_click(driver, "Files/oak");
    support_finish_work(harness);
    assert_shows(harness, "Files/bark.png", "picture");
    driver_right_click(driver, "Files/bark.png");
    assert_true(driver_is(driver, "Asset/Delete", UI_STATE_DISABLED));
    driver_press(driver, "Escape");

    driver_click(driver, "Folders/game");
    driver_begin_drag(driver, driver_point(driver, "Files/beep.wav", 0.5f, 0.2f),
                      driver_point(driver, "Folders/trees.orrpack", 0.5f, 0.5f));
    assert_shows(harness, "Drag/Refused", "Packages are read-only");
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_fill(driver, "Project/Search", "bark");
    assert_true(driver_exists(driver, "Files/bark.png"));
    driver_right_click(driver, "Folders/trees.orrpack");
    driver_click(driver, "Asset/Unmount");
    assert_false(driver_exists(driver, "Folders/trees.orrpack"));
}

TEST(a_sound_plays_and_stops_and_a_lack_of_devices_is_no_error) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    setenv("SDL_AUDIODRIVER", "dummy", true);
    driver_click(driver, "Files/beep.wav");
    support_finish_work(harness);
    assert_true(driver_exists(driver, "Details/Waveform"));
    assert_contains(driver_value(driver, "Details/Format"), "10.00 s");
    driver_click(driver, "Details/Play");
    assert_true(driver_exists(driver, "Files/beep.wav/Stop"));
    driver_press(driver, "Space");
    assert_true(driver_exists(driver, "Details/Play"));

    setenv("SDL_AUDIODRIVER", "none-such", true);
    driver_click(driver, "Files/beep.wav/Play");
    assert_true(driver_shows(driver, "no sound device") && driver_exists(driver, "Details/Play"));
    assert_shows(harness, "Status Bar/Errors", "0");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(folders_are_reached_by_tile_tree_path_and_key),
        CASE(search_and_filters_reach_every_folder_below),
        CASE(a_thumbnail_is_made_once_and_follows_its_file),
        cmocka_unit_test(only_what_shows_gets_a_thumbnail),
        cmocka_unit_test(pictures_look_like_their_files),
        CASE(folders_and_scenes_are_created_and_a_scene_opens),
        CASE(renaming_keeps_the_id_and_the_open_scene_follows),
        CASE(a_drag_moves_the_selection_and_bad_moves_are_refused),
        CASE(moving_several_files_keeps_their_ids_and_the_start_scene),
        CASE(a_deletion_whose_place_is_taken_can_be_undone_later),
        CASE(deleting_can_be_undone_and_undo_takes_the_latest_change),
        CASE(dropped_files_are_copied_in_and_replace_nothing),
        CASE(a_package_is_mounted_browsed_and_unmounted),
        CASE(a_sound_plays_and_stops_and_a_lack_of_devices_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
