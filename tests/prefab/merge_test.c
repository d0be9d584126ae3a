/// Two branches that each change a prefab, and a scene that uses it.
#include "base/file.h"
#include "gltf/merge.h"
#include "prefab/yard.h"

#include <string.h>

static void copy(const char *from, const char *to) {
    const char *text = test_read(from);
    assert_true(base_file_write(to, text, strlen(text), NULL));
}

static void refuse_conflict(void *user, const char *message) {
    (void)user;
    fail_msg("%s", message);
}

static void merge(const char *base, const char *ours, const char *theirs) {
    OrrError error;
    assert_ok(gltf_merge(&(GltfMergeDesc){base, ours, theirs, refuse_conflict}, &error), &error);
}

/// Leaves level.gltf and kit.gltf as our branch has them, to be merged with theirs.
static void start(const char *their_kit, const char *their_level) {
    yard_enter();
    yard_edit(NULL, "create /body; create /body/lid; save kit.gltf");
    yard_edit(NULL, "instantiate kit.gltf /a; instantiate kit.gltf /b; save level.gltf");
    copy("kit.gltf", "kit.base");
    copy("level.gltf", "level.base");
    yard_edit("kit.gltf", their_kit);
    yard_edit("level.gltf", their_level);
    copy("kit.gltf", "kit.theirs");
    copy("level.gltf", "level.theirs");
    copy("kit.base", "kit.gltf");
    copy("level.base", "level.gltf");
}

static void finish(void) {
    merge("kit.base", "kit.gltf", "kit.theirs");
    merge("level.base", "level.gltf", "level.theirs");
}

TEST(parts_that_each_side_added_keep_their_own_overrides) {
    start("create /horn; save",
          "set /a/horn transform.scale 5 5 5; create /a/horn/tag; delete /b/horn; save");
    yard_edit("kit.gltf", "create /bell; set /body/lid transform.translation 0 1 0; save");
    yard_edit("level.gltf", "set /a/bell transform.scale 6 6 6; save");
    finish();
    assert_string_equal(yard_edit("level.gltf", "get /a/horn transform.scale; tree /a/horn;"
                                                "get /a/bell transform.scale; tree /b"),
                        "[5,5,5]\n/a/horn/tag\n[6,6,6]\n/b/body\n/b/body/lid\n/b/bell\n");
    assert_string_equal(yard_warnings("level.gltf"), "");
}

TEST(an_override_of_a_deleted_part_does_not_pass_to_one_that_took_its_key) {
    start("delete /body/lid; save", "save");
    copy("kit.theirs", "kit.gltf");
    copy("level.theirs", "level.gltf");
    yard_edit("kit.gltf", "create /horn; save");
    yard_edit("level.gltf", "set /b/horn transform.scale 5 5 5; save");
    copy("kit.gltf", "kit.theirs");
    copy("level.gltf", "level.theirs");
    copy("kit.base", "kit.gltf");
    copy("level.base", "level.gltf");
    yard_edit("level.gltf", "set /a/body/lid transform.scale 2 2 2; save");
    finish();
    assert_string_equal(
        yard_edit("level.gltf", "get /a/horn transform.scale; get /b/horn transform.scale"),
        "[1,1,1]\n[5,5,5]\n");
    assert_contains(yard_warnings("level.gltf"), "lid");
}

TEST(a_source_that_one_side_only_kept_up_with_goes_with_its_last_instance) {
    start("create /horn; save", "create /post; save");
    yard_edit("level.gltf", "delete /a /b; save");
    finish();
    assert_string_equal(yard_edit("level.gltf", "tree"), "/post\n");
    assert_null(strstr(test_read("level.gltf"), "kit.gltf"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_that_each_side_added_keep_their_own_overrides),
        cmocka_unit_test(an_override_of_a_deleted_part_does_not_pass_to_one_that_took_its_key),
        cmocka_unit_test(a_source_that_one_side_only_kept_up_with_goes_with_its_last_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
