#define _POSIX_C_SOURCE 200809L
#include "support/test.h"

#include "base/file.h"
#include "base/path.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t entry_count(const char *folder) {
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), test_path(folder), &listing, NULL));
    return listing.count;
}

TEST(a_file_is_the_old_version_until_the_commit) {
    const char *path = test_write("atomic/a.txt", "old");
    FileWriter *writer = base_file_begin(path, NULL);
    base_file_append(writer, "newer", 5);
    base_file_patch(writer, 0, "f", 1);
    assert_string_equal(test_read(path), "old");
    assert_true(base_file_commit(writer, NULL));
    assert_string_equal(test_read(path), "fewer");
    assert_int_equal(entry_count("atomic"), 1);
}

TEST(a_write_that_runs_out_of_room_keeps_the_old_file_and_says_why) {
    const char *path = test_write("full/a.txt", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    OrrError error;
    bool written = base_file_write(path, "much too long", 13, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_contains(error.message, "a.txt: can't write: File too large");
    assert_string_equal(test_read(path), "old");
    assert_int_equal(entry_count("full"), 1);
}

TEST(writing_keeps_a_link_and_the_permissions) {
    const char *target = test_write("link/target", "old"), *link = test_path("link/link");
    assert_int_equal(chmod(target, 0640) | symlink("target", link), 0);
    assert_true(base_file_write(link, "new", 3, NULL));
    assert_string_equal(test_read(target), "new");
    struct stat status;
    stat(target, &status);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(reading_refuses_what_is_not_a_file_without_blocking) {
    Buffer contents = {0};
    OrrError error;
    assert_int_equal(mkfifo(test_path("pipe"), 0600), 0);
    assert_false(base_file_read(test_path("pipe"), &contents, &error));
    assert_contains(error.message, "pipe: can't read: it is not a regular file");
    assert_false(base_file_read(test_path("absent"), &contents, &error));
    assert_contains(error.message, "absent: can't read: No such file");
}

TEST(paths_split_and_normalise) {
    Arena *arena = test_arena();
    assert_string_equal(base_path_absolute(arena, "/a//b/./../c/"), "/a/c");
    assert_string_equal(base_path_absolute(arena, "/../.."), "/");
    assert_string_equal(base_path_folder(arena, "/a"), "/");
    assert_string_equal(base_path_folder(arena, "a"), ".");
    assert_string_equal(base_path_extension("a.b/.hidden"), "");
    assert_true(base_path_has_extension("A.GLB", ".glb"));
    assert_false(base_path_has_extension("a.glbx", ".glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_the_old_version_until_the_commit),
        cmocka_unit_test(a_write_that_runs_out_of_room_keeps_the_old_file_and_says_why),
        cmocka_unit_test(writing_keeps_a_link_and_the_permissions),
        cmocka_unit_test(reading_refuses_what_is_not_a_file_without_blocking),
        cmocka_unit_test(paths_split_and_normalise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
