#define _POSIX_C_SOURCE 200809L
#include "base/disk.h"
#include "base/file.h"
#include "base/path.h"
#include "edit/desk.h"
#include "edit/journal.h"
#include "edit/recovery.h"
#include "support/studio.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Desk *open_journalled(const char *path) {
    return desk_open(&(EditDocumentDesc){path, .journal = true});
}

/// Runs the script in an editor that is then killed.
static void crash_in(const EditDocumentDesc *desc, const char *script) {
    test_path("");
    pid_t child = fork();
    if (child == 0) {
        desk_run(desk_open(desc), "%s", script);
        raise(SIGKILL);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void crash_after(const char *path, const char *script) {
    crash_in(&(EditDocumentDesc){path, .journal = true}, script);
}

static size_t count_recoveries(const char *path) {
    EditRecovery *found;
    return edit_recovery_find(test_arena(), path, &found);
}

static EditRecovery *only_recovery(const char *path) {
    EditRecovery *found;
    assert_int_equal(edit_recovery_find(test_arena(), path, &found), 1);
    return found;
}

static Desk *recover(const char *path) {
    Desk *desk = open_journalled(path);
    assert_ok(edit_recovery_apply(desk->document, only_recovery(path), &desk->error), &desk->error);
    return desk;
}

static const char *copy_of_rig(const char *name) {
    Desk *desk = desk_open(&(EditDocumentDesc){desk_rig_file()});
    desk_run(desk, "save \"%s\"", test_path(name));
    desk_close(desk);
    return test_path(name);
}

TEST(an_untitled_document_comes_back_up_to_its_last_completed_edit) {
    crash_after(NULL,
                "create /a cube; create /b; create /c; undo; undo; redo; begin Open; create /d");
    assert_int_equal(only_recovery(NULL)->step_count, 6);
    Desk *desk = recover(NULL);
    assert_string_equal(desk_run(desk, "tree"), "/a\n/b\n");
    assert_true(edit_document_modified(desk->document));
    assert_string_equal(desk_run(desk, "undo; tree"), "");
    desk_close(desk);
    assert_int_equal(count_recoveries(NULL), 0);
}

TEST(undoing_past_a_save_is_recovered_with_its_references) {
    const char *path = copy_of_rig("past.glb");
    Desk *desk = open_journalled(path);
    uint64_t hash = desk_hash(desk);
    desk_close(desk);
    crash_after(
        path,
        "delete texture:cloth; delete /rig/hip/knee; duplicate /anchor; save; undo; undo; undo");
    desk = recover(path);
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
}

TEST(an_untitled_copy_names_the_file_to_start_from) {
    const char *source = desk_rig_file();
    EditDocumentDesc desc = {source, .untitled = true, .journal = true};
    crash_in(&desc, "delete /rig");
    assert_int_equal(count_recoveries(source), 0);
    assert_string_equal(only_recovery(NULL)->source, source);
    Desk *empty = desk_open(NULL), *desk = desk_open(&desc);
    assert_false(edit_recovery_apply(empty->document, only_recovery(NULL), NULL));
    assert_true(edit_recovery_apply(desk->document, only_recovery(NULL), NULL));
    assert_string_equal(desk_run(desk, "tree"), "/anchor\n");
    assert_null(edit_document_path(desk->document));
    desk_close(empty);
    desk_close(desk);
}

TEST(a_live_editors_journal_is_never_offered) {
    const char *path = copy_of_rig("live.glb");
    Desk *desk = open_journalled(path);
    desk_run(desk, "create /a");
    assert_int_equal(count_recoveries(path), 0);
    desk_close(desk);
    assert_int_equal(count_recoveries(path), 0);
    crash_after(path, "create /a; save");
    assert_int_equal(count_recoveries(path), 0);
}

TEST(a_journal_cut_anywhere_gives_the_steps_ahead_of_the_cut) {
    static const char *const trees[] = {"", "/a\n", "/b\n", "/b\n/c\n"};
    crash_after(NULL, "create /a; rename /a b; create /c");
    const char *journal = only_recovery(NULL)->journal;
    Buffer whole = {0};
    assert_true(base_file_read(journal, &whole, NULL));
    size_t steps = 3;
    for (size_t cut = 0; steps > 0; cut += 7) {
        assert_true(base_file_write(journal, whole.data, whole.size - cut, NULL));
        size_t left = count_recoveries(NULL) ? only_recovery(NULL)->step_count : 0;
        assert_true(left == steps || (cut > 0 && left == steps - 1));
        steps = left;
        if (steps) {
            Desk *desk = recover(NULL);
            assert_string_equal(desk_run(desk, "tree"), trees[steps]);
            desk_close(desk);
        }
    }
    base_buffer_free(&whole);
}

TEST(a_journal_is_not_replayed_onto_a_file_that_has_changed) {
    const char *path = copy_of_rig("changed.gltf");
    crash_after(path, "delete /anchor");
    assert_false(only_recovery(path)->base_changed);
    Desk *desk = desk_open(&(EditDocumentDesc){path});
    desk_run(desk, "rename /anchor other; save");
    assert_true(only_recovery(path)->base_changed);
    assert_false(edit_recovery_apply(desk->document, only_recovery(path), &desk->error));
    assert_contains(desk->error.message, "has changed since");
    assert_true(edit_recovery_discard(only_recovery(path), NULL));
    assert_int_equal(count_recoveries(path), 0);
    desk_close(desk);
}

TEST(a_journal_of_a_newer_version_is_left_alone) {
    crash_after(NULL, "create /a");
    EditRecovery *recovery = only_recovery(NULL);
    Buffer contents = {0};
    assert_true(base_file_read(recovery->journal, &contents, NULL));
    contents.data[8] = 9;
    assert_true(base_file_write(recovery->journal, contents.data, contents.size, NULL));
    assert_int_equal(count_recoveries(NULL), 0);
    Desk *desk = desk_open(NULL);
    assert_false(edit_recovery_apply(desk->document, recovery, &desk->error));
    assert_contains(desk->error.message, "version 9");
    assert_true(edit_recovery_discard(recovery, NULL));
    desk_close(desk);
    base_buffer_free(&contents);
}

TEST(a_crash_just_after_a_save_is_no_loss_however_large_the_scene) {
    Buffer text = {0};
    base_buffer_append_text(&text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}");
    for (int i = 0; i < 50000; i++) {
        base_buffer_append_text(&text, ",{}");
    }
    base_buffer_append_text(&text, "]}");
    const char *path = test_write("large.gltf", base_buffer_text(&text));
    base_buffer_free(&text);

    // A second name keeps the journal as it was when the save was about to remove it.
    Desk *desk = open_journalled(path);
    desk_run(desk, "create /a");
    const char *folder = edit_journal_folder(test_arena());
    const char *prefix = edit_journal_prefix(test_arena(), path), *journal = NULL;
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), folder, &listing, NULL));
    for (size_t i = 0; i < listing.count; i++) {
        if (strncmp(listing.entries[i].name, prefix, strlen(prefix)) == 0) {
            journal = base_path_join(test_arena(), folder, listing.entries[i].name);
        }
    }
    const char *kept = base_path_join(test_arena(), folder, "kept");
    assert_true(journal && link(journal, kept) == 0);
    desk_run(desk, "save");
    desk_close(desk);
    assert_true(base_file_move(kept, journal, NULL));

    desk = desk_open(&(EditDocumentDesc){path});
    assert_true(edit_recovery_was_saved(desk->document, only_recovery(path)));
    desk_run(desk, "delete /a; save");
    assert_false(edit_recovery_was_saved(desk->document, only_recovery(path)));
    desk_close(desk);
}

static const char *get_text(void *path) {
    return test_read(path);
}

static void set_text(void *path, const char *text) {
    assert_true(base_file_write(path, text, strlen(text), NULL));
}

/// Closes the desk.
static bool saves_reference(Desk *desk, const char *name) {
    desk_run(desk, "save \"%s\"", test_path(name));
    desk_close(desk);
    return strstr(test_read(test_path(name)), "\"../private/sign.png\"");
}

TEST(an_image_from_outside_is_not_copied_after_a_paste_or_a_recovery) {
    Studio studio = {test_path("")};
    studio_write_sign(&studio, "gift");
    studio_shell(&studio, "mkdir private out && mv gift/sign.png private && "
                          "sed -i 's|sign.png|../private/sign.png|' gift/sign.gltf");
    EditHost host = {base_arena_format(test_arena(), "%s", test_path("clip.txt")), get_text,
                     set_text};
    const char *script =
        base_arena_format(test_arena(), "import \"%s\"; copy /sign", test_path("gift/sign.gltf"));
    crash_in(&(EditDocumentDesc){.journal = true, .host = host}, script);
    assert_true(saves_reference(recover(NULL), "out/recovered.gltf"));

    Desk *desk = desk_open(&(EditDocumentDesc){.host = host});
    desk_run(desk, "paste");
    assert_true(saves_reference(desk, "out/pasted.gltf"));

    // A scene that lies beside the image may have it.
    desk = desk_open(&(EditDocumentDesc){copy_of_rig("private/own.glb"), .host = host});
    desk_run(desk, "paste");
    assert_false(saves_reference(desk, "out/own.gltf"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untitled_document_comes_back_up_to_its_last_completed_edit),
        cmocka_unit_test(undoing_past_a_save_is_recovered_with_its_references),
        cmocka_unit_test(an_untitled_copy_names_the_file_to_start_from),
        cmocka_unit_test(a_live_editors_journal_is_never_offered),
        cmocka_unit_test(a_journal_cut_anywhere_gives_the_steps_ahead_of_the_cut),
        cmocka_unit_test(a_journal_is_not_replayed_onto_a_file_that_has_changed),
        cmocka_unit_test(a_journal_of_a_newer_version_is_left_alone),
        cmocka_unit_test(a_crash_just_after_a_save_is_no_loss_however_large_the_scene),
        cmocka_unit_test(an_image_from_outside_is_not_copied_after_a_paste_or_a_recovery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
