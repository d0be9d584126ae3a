#include "base/file.h"
#include "base/path.h"
#include "editor/harness.h"

#include <string.h>

static const char *write_scene(const char *name, const char *node) {
    return test_write(name, base_arena_format(test_arena(),
                                              "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{"
                                              "\"nodes\":[0]}],\"nodes\":[{\"name\":\"%s\"}]}",
                                              node));
}

static Harness *open_scene(const char *path, const char *script) {
    return harness_create(&(HarnessDesc){.path = path, .script = script});
}

static void drop(Harness *harness, const char *path) {
    driver_send(harness->driver, (Event){EVENT_DROP_FILE, .text = path});
}

static void type_line(Driver *driver, const char *text) {
    driver_type(driver, text);
    driver_press(driver, "Enter");
}

TEST(the_title_marks_unsaved_changes_until_they_are_undone_or_saved) {
    const char *path = write_scene("title/room.gltf", "a");
    Harness *harness = open_scene(path, NULL);
    assert_string_equal(editor_title(harness->editor), "room.gltf - Orrery");
    driver_click(harness->driver, "Toolbar/Cube");
    assert_string_equal(editor_title(harness->editor), "room.gltf* - Orrery");
    driver_press(harness->driver, "Ctrl+Z");
    assert_string_equal(editor_title(harness->editor), "room.gltf - Orrery");
    driver_press(harness->driver, "Ctrl+Y");
    driver_press(harness->driver, "Ctrl+S");
    assert_string_equal(editor_title(harness->editor), "room.gltf - Orrery");
    assert_string_equal(driver_value(harness->driver, "Notification/Message"), "Saved room.gltf");
    assert_contains(test_read(path), "Cube");
    harness_destroy(harness);
}

TEST(closing_asks_first_and_each_answer_is_obeyed) {
    const char *path = write_scene("close/room.gltf", "a");
    Harness *harness = open_scene(path, "create /kept");
    driver_send(harness->driver, (Event){EVENT_CLOSE});
    driver_send(harness->driver, (Event){EVENT_CLOSE});
    harness_screenshot(harness, "unsaved");
    driver_click(harness->driver, "Unsaved Changes/Cancel");
    assert_false(driver_exists(harness->driver, "Unsaved Changes"));
    driver_press(harness->driver, "Ctrl+Q");
    driver_press(harness->driver, "Escape");
    assert_false(editor_has_quit(harness->editor));
    driver_press(harness->driver, "Ctrl+Q");
    driver_click(harness->driver, "Unsaved Changes/Save");
    assert_true(editor_has_quit(harness->editor));
    assert_contains(test_read(path), "kept");
    harness_destroy(harness);

    harness = open_scene(path, "create /lost");
    driver_send(harness->driver, (Event){EVENT_CLOSE});
    driver_click(harness->driver, "Unsaved Changes/Don't Save");
    assert_true(editor_has_quit(harness->editor));
    assert_null(strstr(test_read(path), "lost"));
    harness_destroy(harness);
}

TEST(cancelling_the_save_of_an_untitled_scene_cancels_leaving_it) {
    Harness *harness = open_scene(NULL, "create /kept");
    Driver *driver = harness->driver;
    driver_press(driver, "Ctrl+N");
    driver_press(driver, "Enter");
    driver_click(driver, "Save Scene As/Cancel");
    driver_press(driver, "Ctrl+S");
    type_line(driver, test_path("untitled-one"));
    assert_string_equal(harness_run(harness, "tree"), "/kept");
    assert_contains(test_read(test_path("untitled-one.gltf")), "kept");
    driver_press(driver, "Ctrl+N");
    assert_string_equal(harness_run(harness, "tree"), "");
    harness_destroy(harness);
}

TEST(a_save_that_fails_says_so_and_does_not_quit) {
    const char *path = write_scene("gone/room.gltf", "a");
    Harness *harness = open_scene(path, "create /kept");
    assert_true(base_file_remove(path, NULL) && base_file_remove(test_path("gone"), NULL));
    test_write("gone", "a file where the folder was");
    driver_press(harness->driver, "Ctrl+Q");
    driver_click(harness->driver, "Unsaved Changes/Save");
    driver_click(harness->driver, "The Scene Wasn't Saved/OK");
    assert_false(editor_has_quit(harness->editor));
    assert_true(edit_document_modified(harness_document(harness)));
    harness_destroy(harness);
}

TEST(a_dropped_file_opens_and_joins_the_recent_files) {
    Harness *harness = open_scene(write_scene("drop/first.gltf", "a"), NULL);
    drop(harness, write_scene("drop/second.gltf", "b"));
    assert_string_equal(harness_run(harness, "tree"), "/b");
    driver_click(harness->driver, "File");
    driver_click(harness->driver, "Open Recent");
    harness_screenshot(harness, "file-menu");
    driver_click(harness->driver, "Open Recent/first.gltf");
    assert_string_equal(harness_run(harness, "tree"), "/a");
    harness_destroy(harness);
}

TEST(a_file_that_fails_to_open_leaves_the_scene_and_its_changes) {
    Harness *harness = open_scene(write_scene("fail/good.gltf", "a"), "create /kept");
    drop(harness, test_write("fail/bad.gltf", "{\"asset\": nonsense"));
    driver_click(harness->driver, "Don't Save");
    assert_true(driver_shows(harness->driver, "bad.gltf"));
    driver_click(harness->driver, "The Scene Can't Be Opened/OK");
    assert_string_equal(harness_run(harness, "tree"), "/a\n/kept");
    assert_string_equal(editor_title(harness->editor), "good.gltf* - Orrery");
    harness_destroy(harness);
}

TEST(warnings_from_opening_reach_the_user) {
    const char *path = test_write(
        "warn.gltf", "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"uri\":\"lost.png\"}]}");
    Harness *harness = open_scene(path, NULL);
    assert_contains(driver_value(harness->driver, "Notification/Message"), "lost.png");
    harness_destroy(harness);
}

TEST(a_long_open_shows_progress_and_can_be_cancelled) {
    Buffer text = {0};
    base_buffer_append_text(&text, test_read(write_scene("long.gltf", "big")));
    memset(base_buffer_extend(&text, 5 << 20), ' ', 5 << 20);
    const char *path = test_write("long.gltf", base_buffer_text(&text));
    base_buffer_free(&text);
    Jobs *jobs = base_jobs_create(2);
    Harness *harness = harness_create(&(HarnessDesc){.editor.jobs = jobs});
    EditDocument *before = harness_document(harness);

    editor_open(harness->editor, path);
    driver_step(harness->driver);
    driver_step(harness->driver);
    assert_true(driver_exists(harness->driver, "Opening/Progress"));
    harness_screenshot(harness, "opening");
    driver_press(harness->driver, "Escape");
    driver_wait(harness->driver, 1);
    assert_false(editor_is_loading(harness->editor));
    assert_ptr_equal(harness_document(harness), before);

    drop(harness, path);
    harness_finish_loading(harness);
    assert_string_equal(harness_run(harness, "tree"), "/big");
    harness_destroy(harness);
    base_jobs_destroy(jobs);
}

TEST(the_open_dialog_filters_completes_and_walks_folders_by_keyboard) {
    write_scene("walk/props/barrel10.gltf", "ten");
    write_scene("walk/props/barrel2.gltf", "two");
    test_write("walk/notes.txt", "");
    write_scene("walk/.hidden.gltf", "hidden");
    Harness *harness = open_scene(write_scene("walk/room.gltf", "a"), NULL);
    Driver *driver = harness->driver;
    driver_press(driver, "Ctrl+O");
    harness_screenshot(harness, "open-dialog");
    assert_true(driver_exists(driver, "Files/room.gltf"));
    assert_false(driver_exists(driver, "Files/notes.txt"));
    assert_false(driver_exists(driver, "Files/.hidden.gltf"));
    driver_type(driver, "prp");
    assert_false(driver_exists(driver, "Files/room.gltf"));
    driver_press(driver, "Tab");
    assert_string_equal(driver_value(driver, "Open Scene/Name"), "props/");
    driver_press(driver, "Alt+Up");
    assert_string_equal(driver_value(driver, "Open Scene/Folder"), test_path("walk"));
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    assert_string_equal(harness_run(harness, "tree"), "/two");
    harness_destroy(harness);
}

TEST(the_open_dialog_works_by_mouse_and_explains_a_bad_path) {
    write_scene("mouse/props/.barrel.gltf", "barrel");
    test_write("mouse/notes.txt", "");
    Harness *harness = open_scene(write_scene("mouse/room.gltf", "a"), NULL);
    Driver *driver = harness->driver;
    driver_click(driver, "Toolbar/Open…");
    type_line(driver, "nowhere/at-all.glb");
    assert_contains(driver_value(driver, "Open Scene/Problem"), "There is no file");
    driver_click(driver, "Places/Computer");
    assert_string_equal(driver_value(driver, "Open Scene/Folder"), "/");
    driver_click(driver, "Places/mouse");
    driver_click(driver, "Open Scene/Type");
    driver_click(driver, "All files");
    assert_true(driver_exists(driver, "Files/notes.txt"));
    driver_fill(driver, "Open Scene/Folder", test_path("mouse/props"));
    driver_click(driver, "Show Hidden Files");
    driver_double_click(driver, "Files/.barrel.gltf");
    assert_string_equal(harness_run(harness, "tree"), "/barrel");
    harness_destroy(harness);
}

TEST(save_as_asks_before_replacing_a_file) {
    const char *other = write_scene("replace/other.gltf", "theirs");
    Harness *harness = open_scene(write_scene("replace/room.gltf", "mine"), NULL);
    Driver *driver = harness->driver;
    driver_press(driver, "Ctrl+Shift+S");
    type_line(driver, "other");
    driver_click(driver, "Replace File/Cancel");
    assert_contains(test_read(other), "theirs");
    driver_double_click(driver, "Files/other.gltf");
    driver_click(driver, "Replace File/Replace");
    assert_contains(test_read(other), "mine");
    assert_string_equal(editor_title(harness->editor), "other.gltf - Orrery");
    harness_destroy(harness);
}

TEST(save_as_makes_folders_and_changes_the_format) {
    Harness *harness = open_scene(write_scene("format/room.gltf", "a"), NULL);
    Driver *driver = harness->driver;
    driver_press(driver, "Ctrl+Shift+S");
    driver_click(driver, "New Folder");
    type_line(driver, "out");
    driver_click(driver, "Save Scene As/Type");
    driver_click(driver, "glTF binary (.glb)");
    harness_screenshot(harness, "save-dialog");
    driver_click(driver, "Save Scene As/Save");
    assert_memory_equal(test_read(test_path("format/out/room.glb")), "glTF", 4);
    harness_destroy(harness);
}

static void note_path(Editor *editor, void *chosen, const char *path) {
    (void)editor;
    *(OrrName *)chosen = orr_name(base_path_name(path));
}

TEST(a_suggested_name_need_not_outlast_the_request) {
    Harness *harness = open_scene(write_scene("asking.gltf", "crate"), NULL);
    char name[] = "part.gltf";
    OrrName chosen = 0;
    editor_choose_path(harness->editor,
                       &(PathRequest){"Make", "Make", ".gltf .glb", .chosen = note_path,
                                      .user = &chosen, .new_name = name});
    memcpy(name, "gone.text", sizeof name);
    driver_settle(harness->driver);
    driver_press(harness->driver, "Enter");
    assert_string_equal(orr_name_text(chosen), "part.gltf");
    harness_destroy(harness);
}

TEST(importing_adds_a_model_as_one_step) {
    write_scene("import/barrel.gltf", "barrel");
    Harness *harness = open_scene(write_scene("import/room.gltf", "a"), NULL);
    driver_press(harness->driver, "Ctrl+I");
    type_line(harness->driver, "bar");
    assert_contains(harness_run(harness, "tree"), "/a\n/barrel");
    assert_string_equal(harness_run(harness, "undo; tree"), "/a");
    driver_press(harness->driver, "Ctrl+I");
    assert_true(driver_is(harness->driver, "Files/barrel.gltf", UI_STATE_SELECTED));
    harness_destroy(harness);
}

TEST(an_obj_can_be_imported_or_dropped_and_is_never_the_file_to_save) {
    const char *path = test_write("obj/ramp.obj", "o slope\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    Harness *harness = open_scene(write_scene("obj/room.gltf", "a"), NULL);
    driver_press(harness->driver, "Ctrl+I");
    type_line(harness->driver, "ram");
    assert_contains(harness_run(harness, "tree; undo"), "/ramp/slope");
    drop(harness, path);
    assert_string_equal(harness_run(harness, "tree"), "/slope");
    driver_press(harness->driver, "Ctrl+S");
    assert_true(driver_exists(harness->driver, "Files/room.gltf"));
    assert_false(driver_exists(harness->driver, "Files/ramp.obj"));
    harness_destroy(harness);
}

TEST(a_file_changed_on_disk_can_be_reloaded) {
    Harness *harness = open_scene(write_scene("reload.gltf", "old"), "create /mine");
    write_scene("reload.gltf", "newer");
    driver_send(harness->driver, (Event){EVENT_FOCUS_GAINED});
    assert_contains(driver_value(harness->driver, "Disk/Message"), "was changed");
    harness_screenshot(harness, "changed-on-disk");
    driver_click(harness->driver, "Disk/Reload");
    driver_click(harness->driver, "Discard and Reload");
    assert_string_equal(harness_run(harness, "tree"), "/newer");
    assert_false(driver_exists(harness->driver, "Disk/Message"));

    harness_run(harness, "var files.auto_reload on");
    write_scene("reload.gltf", "newest of all");
    driver_send(harness->driver, (Event){EVENT_FOCUS_GAINED});
    assert_string_equal(harness_run(harness, "tree"), "/newest of all");
    harness_destroy(harness);
}

TEST(keeping_mine_still_asks_before_overwriting_theirs) {
    const char *path = write_scene("keep.gltf", "old");
    Harness *harness = open_scene(path, "create /mine");
    Driver *driver = harness->driver;
    write_scene("keep.gltf", "theirs");
    driver_send(driver, (Event){EVENT_FOCUS_GAINED});
    driver_click(driver, "Disk/Keep Mine");
    assert_false(driver_exists(driver, "Disk/Message"));
    write_scene("keep.gltf", "theirs again");
    driver_press(driver, "Ctrl+S");
    assert_true(driver_exists(driver, "Disk/Message"));
    driver_click(driver, "Changed on Disk/Cancel");
    assert_contains(test_read(path), "theirs");
    driver_press(driver, "Ctrl+S");
    driver_click(driver, "Changed on Disk/Overwrite");
    assert_contains(test_read(path), "mine");
    assert_false(driver_exists(driver, "Disk/Message"));
    harness_destroy(harness);
}

TEST(a_deleted_file_can_be_saved_again) {
    const char *path = write_scene("deleted.gltf", "mine");
    Harness *harness = open_scene(path, NULL);
    assert_true(base_file_remove(path, NULL));
    driver_send(harness->driver, (Event){EVENT_FOCUS_GAINED});
    driver_click(harness->driver, "Disk/Save");
    assert_contains(test_read(path), "mine");
    harness_destroy(harness);
}

/// Leaves the journal that a crash after `script` would, by putting it back after a clean close.
static void crash_after(const HarnessDesc *desc, const char *script) {
    Harness *harness = harness_create(desc);
    harness_run(harness, script);
    const char *folder =
        base_path_join(test_arena(), base_path_user(test_arena(), USER_STATE), "journals");
    FolderListing listing;
    OrrError error;
    assert_ok(base_folder_list(test_arena(), folder, &listing, &error), &error);
    assert_int_equal(listing.count, 1);
    const char *journal = base_path_join(test_arena(), folder, listing.entries[0].name);
    Buffer bytes = {0};
    assert_ok(base_file_read(journal, &bytes, &error), &error);
    harness_destroy(harness);
    assert_ok(base_file_write(journal, bytes.data, bytes.size, &error), &error);
    base_buffer_free(&bytes);
}

TEST(work_is_offered_back_after_a_crash_until_it_is_recovered) {
    HarnessDesc desc = {.path = write_scene("crash.gltf", "a"), .journal = true};
    crash_after(&desc, "create /one; create /two");
    Harness *harness = harness_create(&desc);
    assert_true(driver_shows(harness->driver, "2 changes to crash.gltf"));
    harness_screenshot(harness, "recover");
    driver_click(harness->driver, "Recover Unsaved Work/Not Now");
    harness_destroy(harness);

    harness = harness_create(&desc);
    driver_click(harness->driver, "Recover Unsaved Work/Recover");
    assert_string_equal(harness_run(harness, "tree"), "/a\n/one\n/two");
    assert_string_equal(editor_title(harness->editor), "crash.gltf* - Orrery");
    harness_destroy(harness);
}

TEST(a_start_with_no_file_offers_back_untitled_and_recent_work) {
    HarnessDesc start = {.journal = true, .editor.config_folder = test_path("crash-config")};
    HarnessDesc crashed = start;
    for (int untitled = 0; untitled < 2; untitled++) {
        crashed.path = untitled ? NULL : write_scene("source.gltf", "a");
        crash_after(&crashed, "create /one");
        Harness *harness = harness_create(&start);
        driver_press(harness->driver, "Enter");
        assert_string_equal(harness_run(harness, "tree"), untitled ? "/one" : "/a\n/one");
        assert_string_equal(editor_title(harness->editor),
                            untitled ? "Untitled* - Orrery" : "source.gltf* - Orrery");
        harness_destroy(harness);
    }
}

TEST(work_that_no_longer_fits_its_file_is_explained_and_can_be_discarded) {
    HarnessDesc desc = {.path = write_scene("stale.gltf", "a"), .journal = true};
    crash_after(&desc, "create /one");
    write_scene("stale.gltf", "changed");
    Harness *harness = harness_create(&desc);
    assert_true(driver_shows(harness->driver, "The file has changed since"));
    driver_click(harness->driver, "Discard");
    harness_destroy(harness);
    harness = harness_create(&desc);
    assert_false(driver_exists(harness->driver, "Recover Unsaved Work"));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_marks_unsaved_changes_until_they_are_undone_or_saved),
        cmocka_unit_test(closing_asks_first_and_each_answer_is_obeyed),
        cmocka_unit_test(cancelling_the_save_of_an_untitled_scene_cancels_leaving_it),
        cmocka_unit_test(a_save_that_fails_says_so_and_does_not_quit),
        cmocka_unit_test(a_dropped_file_opens_and_joins_the_recent_files),
        cmocka_unit_test(a_file_that_fails_to_open_leaves_the_scene_and_its_changes),
        cmocka_unit_test(warnings_from_opening_reach_the_user),
        cmocka_unit_test(a_long_open_shows_progress_and_can_be_cancelled),
        cmocka_unit_test(the_open_dialog_filters_completes_and_walks_folders_by_keyboard),
        cmocka_unit_test(the_open_dialog_works_by_mouse_and_explains_a_bad_path),
        cmocka_unit_test(save_as_asks_before_replacing_a_file),
        cmocka_unit_test(save_as_makes_folders_and_changes_the_format),
        cmocka_unit_test(a_suggested_name_need_not_outlast_the_request),
        cmocka_unit_test(importing_adds_a_model_as_one_step),
        cmocka_unit_test(an_obj_can_be_imported_or_dropped_and_is_never_the_file_to_save),
        cmocka_unit_test(a_file_changed_on_disk_can_be_reloaded),
        cmocka_unit_test(keeping_mine_still_asks_before_overwriting_theirs),
        cmocka_unit_test(a_deleted_file_can_be_saved_again),
        cmocka_unit_test(work_is_offered_back_after_a_crash_until_it_is_recovered),
        cmocka_unit_test(a_start_with_no_file_offers_back_untitled_and_recent_work),
        cmocka_unit_test(work_that_no_longer_fits_its_file_is_explained_and_can_be_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
