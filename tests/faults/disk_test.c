/// Disks that are full or read-only, files that vanish, and a second editor. The user is told, and
/// loses nothing.
#define _GNU_SOURCE
#include "base/disk.h"
#include "base/held_file.h"
#include "base/log.h"
#include "base/path.h"
#include "edit/journal.h"
#include "faults/soak.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const char recover_button[] = "Recover Unsaved Work/Recover";

static Harness *open_editor(const char *path) {
    return harness_create(
        &(HarnessDesc){path, .journal = true, .editor.config_folder = test_path("settings")});
}

/// Makes a project with a scene that has buffers and a prefab, and returns the scene's path.
static const char *make_scene(const char *project) {
    Arena *arena = test_arena();
    test_write(base_path_join(arena, project, "project.orrery"), "{\"version\": 1}");
    const char *folder = test_path(project), *path = base_path_join(arena, folder, "scene.gltf");
    EditDocument *document = soak_open(NULL);
    OrrError error;
    assert_ok(edit_document_save(document, path, false, &error), &error);
    edit_document_close(document);
    document = soak_open(path);
    const char *script =
        base_arena_format(arena,
                          "brush /wall box add; create /lamp; create /lamp/bulb light; "
                          "make-prefab \"%s/lamp.gltf\" /lamp; create /crate cube; save",
                          folder);
    assert_ok(soak_try(document, script, &error), &error);
    edit_document_close(document);
    return path;
}

static uint64_t hash_on_disk(const char *path) {
    EditDocument *document = soak_open(path);
    uint64_t hash = soak_hash(document);
    edit_document_close(document);
    return hash;
}

static size_t count_files(const char *folder) {
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), folder, &listing, NULL));
    return listing.count;
}

/// Crashes the editor. The next must offer just what it held, and be able to save that.
static void assert_survives_a_crash(Harness *harness, const char *path) {
    uint64_t hash = play_document_hash(harness);
    soak_crash(harness);
    harness = open_editor(path);
    driver_click(harness->driver, recover_button);
    assert_int_equal(play_document_hash(harness), hash);
    driver_press(harness->driver, "Ctrl+S");
    harness_destroy(harness);
    assert_int_equal(hash_on_disk(path), hash);
    assert_int_equal(count_files(edit_journal_folder(test_arena())), 0);
}

/// As on a full disk, a write stops part of the way and the next one fails.
static void limit_files(rlim_t bytes) {
    signal(SIGXFSZ, SIG_IGN);
    base_log_set_echo_level(LOG_ERROR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}), 0);
}

/// Makes permissions apply to root as well.
static void heed_permissions(bool heeds) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];
    assert_int_equal(syscall(SYS_capget, &header, sets), 0);
    sets[0].effective = sets[0].permitted & ~(heeds ? CAP_TO_MASK(CAP_DAC_OVERRIDE) : 0u);
    assert_int_equal(syscall(SYS_capset, &header, sets), 0);
}

static int put_things_right(void **state) {
    (void)state;
    limit_files(RLIM_INFINITY);
    heed_permissions(false);
    base_file_remove_all(edit_journal_folder(test_arena()));
    return 0;
}

TEST(a_save_that_fills_the_disk_at_any_point_leaves_the_old_files_alone) {
    const char *path = make_scene("filling"), *folder = test_path("filling");
    const char *targets[] = {path, test_path("filling/scene.glb")};
    for (size_t i = 0; i < ORR_COUNT(targets); i++) {
        EditDocument *document = soak_open(path);
        assert_true(edit_document_save(document, targets[i], false, NULL));
        uint64_t old = soak_hash(document);
        assert_true(soak_try(document, "push-face /wall top 1; create /ball sphere", NULL));
        size_t files = count_files(folder), failures = 0;
        for (rlim_t room = 0;; room += room / 2 + 50, failures++) {
            OrrError error;
            limit_files(room);
            bool saved = edit_document_save(document, NULL, false, &error);
            limit_files(RLIM_INFINITY);
            if (saved) {
                break;
            }
            assert_contains(error.message, "can't write: File too large");
            assert_true(edit_document_modified(document));
            assert_int_equal(count_files(folder), files);
            assert_int_equal(hash_on_disk(targets[i]), old);
        }
        assert_true(failures > 5);
        assert_int_equal(hash_on_disk(targets[i]), soak_hash(document));
        edit_document_close(document);
    }
}

TEST(a_full_disk_is_told_of_and_the_journal_catches_up_once_there_is_room) {
    const char *path = make_scene("full");
    Harness *harness = open_editor(path);
    harness_run(harness, "delete /crate");
    limit_files(base_file_info(soak_journal(test_arena(), path)).size + 20);
    harness_run(harness, "create /ball sphere; push-face /wall top 1");
    driver_press(harness->driver, "Ctrl+S");
    limit_files(RLIM_INFINITY);
    assert_contains(driver_value(harness->driver, "Journal/Message"), "File too large");
    assert_true(driver_shows(harness->driver, "Your changes are still here"));
    driver_click(harness->driver, "The Scene Wasn't Saved/OK");
    PLAY_AWAIT(harness, !driver_exists(harness->driver, "Journal/Message"));
    harness_run(harness, "undo; undo; undo; create /last");
    assert_survives_a_crash(harness, path);
}

TEST(a_scene_in_a_read_only_folder_is_edited_recovered_and_saved_elsewhere) {
    const char *path = make_scene("locked");
    uint64_t old = hash_on_disk(path);
    base_file_remove_all(test_path("locked/.orrery"));
    assert_int_equal(chmod(test_path("locked"), 0555), 0);
    heed_permissions(true);
    Harness *harness = open_editor(path);
    harness_run(harness, "push-face /wall top 1");
    uint64_t hash = play_document_hash(harness);
    soak_crash(harness);

    harness = open_editor(path);
    driver_click(harness->driver, recover_button);
    driver_press(harness->driver, "Ctrl+S");
    assert_true(driver_shows(harness->driver, "Permission denied"));
    driver_click(harness->driver, "The Scene Wasn't Saved/Save As…");
    driver_press(harness->driver, "Ctrl+A");
    driver_type(harness->driver, test_path("elsewhere.gltf"));
    driver_press(harness->driver, "Enter");
    harness_destroy(harness);
    assert_int_equal(hash_on_disk(test_path("elsewhere.gltf")), hash);
    assert_int_equal(hash_on_disk(path), old);
    assert_int_equal(chmod(test_path("locked"), 0755), 0);
}

TEST(a_journal_that_cant_be_made_or_is_deleted_is_written_again) {
    const char *path = make_scene("homeless"), *journals = edit_journal_folder(test_arena());
    assert_true(base_folder_create(journals, NULL));
    assert_int_equal(chmod(journals, 0555), 0);
    heed_permissions(true);
    Harness *harness = open_editor(path);
    assert_false(driver_exists(harness->driver, "Journal/Message"));
    harness_run(harness, "set /lamp/lamp/bulb light.intensity 7");
    assert_contains(driver_value(harness->driver, "Journal/Message"), "Permission denied");
    assert_int_equal(chmod(journals, 0755), 0);
    PLAY_AWAIT(harness, !driver_exists(harness->driver, "Journal/Message"));
    base_file_remove_all(journals);
    harness_run(harness, "duplicate /lamp");
    assert_survives_a_crash(harness, path);
}

TEST(a_journal_torn_at_any_byte_gives_the_steps_ahead_of_the_tear) {
    static const char *const steps[] = {"create /a", "rename /a b", "undo", "create /a/c light"};
    EditDocument *document = edit_document_open(&(EditDocumentDesc){.journal = true}, NULL);
    const char *journal = soak_journal(test_arena(), NULL);
    uint64_t hashes[ORR_COUNT(steps)], ends[ORR_COUNT(steps)];
    for (size_t i = 0; i < ORR_COUNT(steps); i++) {
        assert_true(soak_try(document, steps[i], NULL));
        hashes[i] = soak_hash(document);
        ends[i] = base_file_info(journal).size;
    }
    Buffer whole = {0};
    assert_true(base_file_read(journal, &whole, NULL));
    edit_document_close(document);

    document = soak_open(NULL);
    Arena arena = {0};
    // A power cut may leave the file at its full length, with zeros for what never arrived.
    char *padded = base_alloc(MEMORY_GENERAL, whole.size);
    for (size_t size = 0, count = 0; size <= whole.size; size++) {
        memcpy(padded, whole.data, size);
        bool pads =
            size % 2 && size > sizeof(JournalStart) && size < whole.size && whole.data[size];
        assert_true(base_file_write_unsynced(journal, padded, pads ? whole.size : size, NULL));
        count += size == ends[count];
        EditRecovery *found;
        assert_int_equal(edit_recovery_find(&arena, NULL, &found), count > 0);
        if (count) {
            assert_int_equal(found->step_count, count);
            assert_true(edit_recovery_apply(document, found, NULL));
            assert_int_equal(soak_hash(document), hashes[count - 1]);
            assert_true(soak_try(document, "undo", NULL));
        }
        base_arena_reset(&arena);
    }
    base_free(padded);
    base_arena_free(&arena);
    base_buffer_free(&whole);
    edit_document_close(document);
}

TEST(deleting_the_cache_loses_nothing_while_editing_or_after_a_crash) {
    const char *project = play_make_project("cached"), *cache = test_path("cached/.orrery");
    Harness *harness = open_editor(project);
    harness_run(harness, "duplicate /crate"); // Its mover is only text as yet.
    driver_click(harness->driver, "Banner/Trust and Build");
    PLAY_AWAIT(harness, orr_registry_find(orr_world_registry(harness_world(harness)), "mover"));
    harness_run(harness,
                "set /crate mover.speed 5; add /group mover; set /crate.001 mover.speed 3");
    base_file_remove_all(cache);
    play_begin(harness, true);
    play_step(harness);
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[5,0,0]");
    play_stop(harness);
    uint64_t hash = play_document_hash(harness);
    soak_crash(harness);
    base_file_remove_all(cache);

    // With no build to wait for, the journal is kept.
    const char *path = test_path("cached/main.gltf");
    EditDocument *document = soak_open(path);
    EditRecovery *found;
    assert_int_equal(edit_recovery_find(test_arena(), path, &found), 1);
    assert_string_equal(edit_recovery_lack(test_arena(), document, found), "mover");
    assert_true(edit_recovery_apply(document, found, NULL));
    edit_document_close(document);

    harness = open_editor(project);
    driver_click(harness->driver, recover_button);
    PLAY_AWAIT(harness, edit_document_modified(harness_document(harness)));
    assert_int_equal(play_document_hash(harness), hash);
    assert_int_equal(edit_recovery_find(test_arena(), path, &found), 0);
    harness_destroy(harness);
}

TEST(work_survives_a_crash_after_another_editor_has_saved_over_its_file) {
    const char *path = make_scene("shared");
    Harness *mine = open_editor(path);
    harness_run(mine, "push-face /wall top 1; delete /crate");
    Harness *theirs = open_editor(path);
    assert_false(driver_exists(theirs->driver, "Recover Unsaved Work"));
    harness_run(theirs, "push-face /wall left 2; delete /lamp; create /theirs cone; save");
    uint64_t their_hash = play_document_hash(theirs);
    harness_destroy(theirs);

    driver_press(mine->driver, "Ctrl+S");
    assert_contains(driver_value(mine->driver, "Disk/Message"), "changed by another program");
    driver_click(mine->driver, "Changed on Disk/Cancel");
    assert_int_equal(hash_on_disk(path), their_hash);
    harness_run(mine, "undo; create /mine");
    assert_survives_a_crash(mine, path);
}

/// Each saves over the other, and sweeps away buffers that the other's version named.
TEST(editors_that_save_at_once_leave_a_whole_scene) {
    const char *path = make_scene("raced");
    pid_t editors[2];
    for (size_t i = 0; i < ORR_COUNT(editors); i++) {
        editors[i] = soak_fork();
        if (!editors[i]) {
            base_log_set_echo_level(LOG_ERROR);
            EditDocument *document = soak_open(test_path("raced/lamp.gltf"));
            assert_true(soak_try(document, "brush /own box add", NULL));
            for (int round = 0; round < 12; round++) {
                assert_true(
                    soak_try(document, i ? "push-face /own top 1" : "push-face /own left 1", NULL));
                assert_true(edit_document_save(document, path, true, NULL));
                HeldFile *turn = base_held_folder(test_path("raced"));
                hash_on_disk(path);
                base_held_release(turn);
            }
            _exit(0);
        }
    }
    for (size_t i = 0; i < ORR_COUNT(editors); i++) {
        int status;
        assert_true(waitpid(editors[i], &status, 0) == editors[i] && status == 0);
    }
}

TEST(work_survives_a_crash_after_its_prefab_has_changed) {
    const char *path = make_scene("applied");
    Harness *harness = open_editor(path);
    harness_run(harness,
                "create /lamp/shade cone; delete /lamp/lamp/bulb; apply /lamp; create /last");
    assert_survives_a_crash(harness, path);
}

TEST(a_recovered_scene_takes_up_a_newer_prefab_as_a_step_of_its_own) {
    const char *path = make_scene("stale");
    Harness *harness = open_editor(path);
    harness_run(harness, "create /lamp/shade cone; apply /lamp; create /last");
    uint64_t hash = play_document_hash(harness);
    soak_crash(harness);
    EditDocument *lamp = soak_open(test_path("stale/lamp.gltf"));
    assert_true(soak_try(lamp, "set /lamp/bulb transform.scale 3 3 3; save", NULL));
    edit_document_close(lamp);

    harness = open_editor(path);
    driver_click(harness->driver, recover_button);
    assert_string_equal(harness_run(harness, "get /lamp/lamp/bulb transform.scale"), "[3,3,3]");
    assert_true(soak_try(harness_document(harness), "undo", NULL));
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(work_survives_a_crash_after_its_file_was_moved_or_deleted) {
    const char *path = make_scene("moved"), *moved = test_path("moved/level.gltf");
    Harness *harness = open_editor(path);
    harness_run(harness, "delete /crate");
    assert_true(base_file_move(path, moved, NULL));
    PLAY_AWAIT(harness, strcmp(edit_document_path(harness_document(harness)), moved) == 0);
    assert_survives_a_crash(harness, moved);

    harness = open_editor(moved);
    assert_true(base_file_remove(moved, NULL));
    harness_run(harness, "push-face /wall top 1");
    uint64_t hash = play_document_hash(harness);
    soak_crash(harness);
    harness = open_editor(NULL);
    driver_click(harness->driver, recover_button);
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(a_save_clears_away_what_a_killed_one_left_long_ago) {
    const char *path = make_scene("littered");
    const char *old = test_write("littered/.orrery-0123456789abcdef.tmp", "");
    const char *fresh = test_write("littered/.orrery-fedcba9876543210.tmp", "");
    assert_int_equal(utimensat(AT_FDCWD, old, (struct timespec[]){{1}, {1}}, 0), 0);
    EditDocument *document = soak_open(path);
    assert_true(edit_document_save(document, NULL, false, NULL));
    edit_document_close(document);
    assert_false(base_file_info(old).exists);
    assert_true(base_file_info(fresh).exists);
}

#define DISK_TEST(name) cmocka_unit_test_teardown(name, put_things_right)

int main(void) {
    test_path("");
    const struct CMUnitTest tests[] = {
        DISK_TEST(editors_that_save_at_once_leave_a_whole_scene),
        DISK_TEST(a_save_that_fills_the_disk_at_any_point_leaves_the_old_files_alone),
        DISK_TEST(a_full_disk_is_told_of_and_the_journal_catches_up_once_there_is_room),
        DISK_TEST(a_scene_in_a_read_only_folder_is_edited_recovered_and_saved_elsewhere),
        DISK_TEST(a_journal_that_cant_be_made_or_is_deleted_is_written_again),
        DISK_TEST(a_journal_torn_at_any_byte_gives_the_steps_ahead_of_the_tear),
        DISK_TEST(deleting_the_cache_loses_nothing_while_editing_or_after_a_crash),
        DISK_TEST(work_survives_a_crash_after_another_editor_has_saved_over_its_file),
        DISK_TEST(work_survives_a_crash_after_its_prefab_has_changed),
        DISK_TEST(a_recovered_scene_takes_up_a_newer_prefab_as_a_step_of_its_own),
        DISK_TEST(work_survives_a_crash_after_its_file_was_moved_or_deleted),
        DISK_TEST(a_save_clears_away_what_a_killed_one_left_long_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
