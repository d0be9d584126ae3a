#include "base/path.h"
#include "base/system.h"
#include "editor/project_support.h"

#include <time.h>

static const char *root_of(const Harness *harness) {
    const char *root = asset_project_root(editor_project(harness->editor));
    return root ? root : "";
}

static Harness *launch(const char *config) {
    return harness_create(
        &(HarnessDesc){.editor = {.launcher = true, .config_folder = test_path(config)}});
}

TEST(a_new_project_opens_and_is_listed_from_then_on) {
    Harness *harness = launch("new");
    Driver *driver = harness->driver;
    test_write("work/taken/notes.txt", "mine");
    assert_true(driver_shows(driver, "No projects yet"));
    driver_click(driver, "Projects/New Project…");
    driver_click(driver, "New Project/Browse…");
    driver_fill(driver, "Choose a Location/Name", test_path("work"));
    driver_click(driver, "Choose a Location/Choose");
    driver_fill(driver, "New Project/Name", "taken");
    assert_false(base_file_info(test_path("work/taken/" ASSET_PROJECT_FILE)).exists);
    driver_click(driver, "Template/Courtyard");
    assert_true(driver_shows(driver, "third-person game"));
    driver_click(driver, "Template/Empty");
    driver_fill(driver, "New Project/Name", "castle");
    assert_string_equal(root_of(harness), test_path("work/castle"));
    assert_true(driver_exists(driver, "Folders/castle"));
    assert_contains(test_read(test_path("new/trusted.json")), "work/castle");
    assert_false(driver_exists(driver, "Projects/New Project…"));
    harness_destroy(harness);

    harness = launch("new");
    assert_shows(harness, "Projects/castle", "Just now");
    driver_press(harness->driver, "Enter");
    assert_contains(editor_title(harness->editor), "main.gltf");
    harness_destroy(harness);
}

TEST(recent_projects_show_their_age_or_their_absence_and_can_be_removed) {
    const char *root = support_project();
    test_write("broken/" ASSET_PROJECT_FILE, "{");
    test_write("recent/projects.json",
               base_arena_format(test_arena(),
                                 "{\"version\":1,\"projects\":[{\"path\":\"%s\",\"opened\":%lld},"
                                 "{\"path\":\"%s\"},{\"path\":\"%s\"},7]}",
                                 root, (long long)time(NULL) - 3LL * 86400 - 60, test_path("gone"),
                                 test_path("broken")));
    Harness *harness = launch("recent");
    Driver *driver = harness->driver;
    assert_shows(harness, "Projects/game", "3 days ago");
    assert_shows(harness, "Projects/gone", "Missing");
    assert_shows(harness, "Projects/broken", "Damaged");
    driver_click(driver, "Projects/gone");
    assert_true(driver_shows(driver, "has been moved or deleted"));
    driver_click(driver, "OK");
    driver_click(driver, "Projects/game/Remove from the List");
    assert_false(driver_exists(driver, "Projects/game"));
    assert_null(strstr(test_read(test_path("recent/projects.json")), root));
    assert_true(asset_project_check(root, NULL));
    harness_destroy(harness);
}

TEST(a_lone_scene_offers_projects_and_one_is_found_by_browsing) {
    const char *root = support_project();
    Harness *harness = harness_create(&(HarnessDesc){support_scene(), .panel = "Project"});
    Driver *driver = harness->driver;
    driver_click(driver, "Project/Make or Open a Project…");
    driver_click(driver, "Projects/Open Project…");
    driver_fill(driver, "Open Project/Name", base_path_folder(test_arena(), root));
    driver_click(driver, "Open Project/game");
    driver_click(driver, "Open Project/Open");
    assert_string_equal(root_of(harness), root);
    assert_true(driver_exists(driver, "Files/beep.wav"));
    harness_destroy(harness);
}

TEST(the_sample_opens_as_a_copy_after_asking_about_unsaved_work) {
    const char *sample = support_project();
    Harness *harness =
        harness_create(&(HarnessDesc){.script = "create /mine", .editor.sample = sample});
    Driver *driver = harness->driver;
    driver_click(driver, "Menu Bar/File");
    driver_click(driver, "File/Projects…");
    driver_click(driver, "Projects/Open the Sample");
    driver_click(driver, "Unsaved Changes/Don't Save");
    assert_contains(root_of(harness), test_path("state"));
    assert_true(support_project_has(harness, "art/props/lamp.glb"));
    assert_false(driver_exists(driver, "Projects/Open the Sample"));
    harness_destroy(harness);
}

/// Opens the sample, and returns the path of the copy of its notes.
static const char *open_notes(const char *sample) {
    base_time_sleep(0.02); // Files' times are coarse.
    Harness *harness =
        harness_create(&(HarnessDesc){.editor = {.sample = sample, .opens_sample = true}});
    support_finish_work(harness);
    const char *path = base_path_join(test_arena(), root_of(harness), "notes.txt");
    harness_destroy(harness);
    base_time_sleep(0.02);
    return path;
}

TEST(a_newer_sample_replaces_only_a_copy_that_is_untouched) {
    const char *sample = test_path("shipped");
    assert_true(asset_project_create(sample, NULL));
    test_write("shipped/notes.txt", "first");
    assert_string_equal(test_read(open_notes(sample)), "first");
    test_write("shipped/notes.txt", "second");
    const char *notes = open_notes(sample);
    assert_string_equal(test_read(notes), "second");
    assert_true(base_file_write(notes, "mine", 4, NULL));
    test_write("shipped/notes.txt", "third");
    assert_string_equal(test_read(open_notes(sample)), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_project_opens_and_is_listed_from_then_on),
        cmocka_unit_test(recent_projects_show_their_age_or_their_absence_and_can_be_removed),
        cmocka_unit_test(a_lone_scene_offers_projects_and_one_is_found_by_browsing),
        cmocka_unit_test(a_newer_sample_replaces_only_a_copy_that_is_untouched),
        cmocka_unit_test(the_sample_opens_as_a_copy_after_asking_about_unsaved_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
