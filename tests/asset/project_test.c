#include "asset/files.h"
#include "support/studio.h"

#include <string.h>

TEST(a_new_project_has_a_start_scene_and_is_found_from_anything_inside_it) {
    Studio *studio = *state;
    const char *const inside[] = {"", "project.orrery", "scenes", "scenes/main.gltf",
                                  "not/yet.glb"};
    for (size_t i = 0; i < ORR_COUNT(inside); i++) {
        assert_string_equal(asset_project_find_root(test_arena(), studio_path(studio, inside[i])),
                            studio->root);
    }
    assert_null(asset_project_find_root(test_arena(), studio_path(studio, "..")));
    studio_open(studio, false);
    assert_string_equal(asset_project_name(studio->project), "my game");
    assert_string_equal(asset_project_start_scene(studio->project, NULL),
                        studio_path(studio, "scenes/main.gltf"));
}

TEST(a_folder_that_is_not_empty_is_refused_and_left_alone) {
    Studio *studio = *state;
    studio_shell(studio, "mkdir ../full; echo mine > ../full/notes; echo file > ../file");
    assert_false(asset_project_create(studio_path(studio, "../full"), &studio->error));
    assert_contains(studio->error.message, "full: is not empty: it has notes");
    assert_string_equal(studio_shell(studio, "ls -A ../full"), "notes\n");
    assert_false(asset_project_create(studio_path(studio, "../file"), &studio->error));
    assert_contains(studio->error.message, "file: can't make the folder");
}

TEST(a_project_file_that_cannot_be_used_is_refused_by_name) {
    Studio *studio = *state;
    static const char *const cases[][2] = {
        {"{\"version\":2}", "project.orrery: is of version 2, from a newer Orrery"},
        {"{\"version\":1,", "project.orrery: line 1"},
        {"[]", "project.orrery: is not a project file"},
        {"{\"version\":1,\"packages\":[3]}", "\"packages\" should be an array of paths"},
        {"{\"version\":1,\"start_scene\":3}", "\"start_scene\" should be a path"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_true(base_file_write(studio_path(studio, "project.orrery"), cases[i][0],
                                    strlen(cases[i][0]), NULL));
        assert_null(asset_project_open(&(AssetProjectDesc){studio->root}, &studio->error));
        assert_contains(studio->error.message, cases[i][1]);
    }
}

TEST(changing_the_project_file_keeps_what_others_put_in_it) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, false);
    studio_shell(studio, "sed -i 's/^{/{\"studio\":{\"gravity\":9.810},/' project.orrery");
    assert_true(
        asset_project_set_start_scene(studio->project, studio_path(studio, "art/sign.gltf"), NULL));
    const char *text = test_read(studio_path(studio, "project.orrery"));
    assert_contains(text, "\"gravity\":9.810");
    assert_contains(text, "\"start_scene\":\"art/sign.gltf\"");
    assert_false(
        asset_project_set_start_scene(studio->project, studio_path(studio, "no.gltf"), NULL));
}

TEST(the_start_scene_is_followed_when_it_moves_and_named_when_it_goes) {
    Studio *studio = *state;
    studio_shell(studio, "mv scenes/main.gltf first.gltf");
    studio_open(studio, false);
    assert_string_equal(asset_project_start_scene(studio->project, NULL),
                        studio_path(studio, "first.gltf"));
    studio_shell(studio, "rm first.gltf");
    assert_null(asset_project_start_scene(studio->project, &studio->error));
    assert_contains(studio->error.message, "the start scene is missing: scenes/main.gltf");
}

static void start_repository(Studio *studio) {
    if (!studio_shell(studio, "command -v git || true")[0]) {
        skip();
    }
    studio_shell(studio,
                 "git init -q -b main; git config user.name a; git config user.email a@b.c");
}

TEST(git_learns_the_merge_driver_once_the_project_is_a_repository) {
    Studio *studio = *state;
    start_repository(studio);
    studio_open(studio, false);
    studio_open(studio, false);
    const char *driver = studio_shell(studio, "git config --get-all merge.orrery.driver");
    assert_string_equal(driver, "'orrery' merge %O %A %B\n");
    assert_contains(studio_shell(studio, "git check-attr merge scenes/main.gltf"), "merge: orrery");
    assert_string_equal(studio_shell(studio, "git add -A; git ls-files"),
                        ".gitattributes\n.gitignore\nproject.orrery\n"
                        "scenes/main.gltf\nscenes/main.gltf.meta\n");

    studio_shell(studio, "git commit -qm a; git worktree add -q ../other;"
                         "git config --remove-section merge.orrery");
    asset_project_release(
        asset_project_open(&(AssetProjectDesc){studio_path(studio, "../other")}, NULL));
    assert_string_equal(studio_shell(studio, "git config merge.orrery.driver"), driver);

    studio_shell(studio, "git config merge.orrery.driver mine");
    studio_open(studio, false);
    assert_string_equal(studio_shell(studio, "git config merge.orrery.driver"), "mine\n");
}

TEST(sidecars_do_not_churn_in_git) {
    Studio *studio = *state;
    start_repository(studio);
    studio_write_sign(studio, "art");
    studio_shell(studio, "git add -A; git commit -qm art; git clone -q . ../clone");
    studio_open(studio, false);
    asset_project_release(
        asset_project_open(&(AssetProjectDesc){studio_path(studio, "../clone")}, NULL));
    studio_shell(studio, "diff -r art ../clone/art; git add -A; git commit -qm sidecars");

    studio_write_png(studio, "art/sign.png", 0xff0000);
    studio_shell(studio, "echo >> art/sign.gltf; touch art/sign.bin; rm -r .orrery");
    studio_open(studio, false);
    assert_string_equal(studio_shell(studio, "git status -s"),
                        " M art/sign.gltf\n M art/sign.png\n");
    studio_shell(studio, "git commit -qam edits; mv art/sign.bin shape.bin");
    studio_open(studio, false);
    assert_string_equal(studio_shell(studio, "git add -A; git diff --cached --name-status -M"),
                        "R100\tart/sign.bin\tshape.bin\nR100\tart/sign.bin.meta\tshape.bin.meta\n");
}

static void link_on_branch(Studio *studio, const char *branch, const char *target) {
    studio_shell(studio, base_arena_format(test_arena(), "git checkout -q -b %s main", branch));
    studio_open(studio, false);
    assert_true(asset_catalog_link(studio->catalog, studio_path(studio, "a.obj"), branch,
                                   studio_path(studio, target), NULL));
    studio_shell(studio, "git commit -qam link");
}

TEST(two_branches_that_change_one_sidecar_merge_cleanly) {
    Studio *studio = *state;
    start_repository(studio);
    studio_shell(studio, "echo a > a.obj; echo b > b.mtl; echo c > c.mtl");
    studio_open(studio, false);
    studio_shell(studio, "git add -A; git commit -qm start");
    link_on_branch(studio, "left", "b.mtl");
    link_on_branch(studio, "right", "c.mtl");
    studio_shell(studio, "git merge -q --no-edit left");
    studio_open(studio, false);
    assert_int_equal(
        asset_catalog_uses(studio->catalog, test_arena(), studio_id(studio, "a.obj")).count, 2);
    assert_string_equal(studio_warnings(), "");
}

TEST(outside_a_project_files_are_followed_and_nothing_is_written) {
    Studio *studio = *state;
    studio_write_sign(studio, "../lone");
    const char *path = studio_path(studio, "../lone/sign.gltf");
    AssetProject *project = asset_project_open(&(AssetProjectDesc){path, .watch = true}, NULL);
    AssetCatalog *catalog = asset_project_catalog(project);
    assert_null(asset_project_root(project));
    AssetInfo info = asset_catalog_find(catalog, path);
    assert_true(info.id && info.outside);
    uint64_t digest = asset_catalog_digest(catalog, info.id);
    studio_write_png(studio, "../lone/sign.png", 0xff0000);
    STUDIO_AWAIT(asset_catalog_digest(catalog, info.id) != digest, (void)0);
    assert_false(asset_files_create_folder(project, studio_path(studio, "../lone/a"), NULL));
    asset_project_release(project);
    assert_string_equal(studio_shell(studio, "ls -A ../lone"), "sign.bin\nsign.gltf\nsign.png\n");
}

TEST(renaming_and_moving_take_the_sidecar_and_keep_the_id) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, true);
    AssetProject *project = studio->project;
    OrrAssetId id = studio_id(studio, "art/sign.png");
    assert_true(asset_files_rename(project, studio_path(studio, "art/sign.png"), "é 1.png", NULL));
    assert_true(
        asset_files_move(project, studio_path(studio, "art"), studio_path(studio, "a/b"), NULL));
    assert_string_equal(studio_where(studio, id), "a/b/é 1.png");
    assert_true(studio_has(studio, "a/b/é 1.png.meta"));
    assert_false(studio_has(studio, "a/b/sign.png.meta"));
    assert_true(asset_files_rename(project, studio_path(studio, "scenes"), "levels", NULL));
    assert_contains(test_read(studio_path(studio, "project.orrery")), "levels/main.gltf");
}

TEST(file_operations_refuse_to_replace_anything_or_to_leave_the_project) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, false);
    static const char *const moves[][3] = {
        {"art/sign.png", "art/sign.bin", "already exists"},
        {"art", "art/in/side", "can't move into itself"},
        {"art", "../out", "is not in the project"},
        {"none.png", "a.png", "there is no such file"},
        {"project.orrery", "a.json", "is the project itself"},
        {"art/sign.png", "art/sign.meta", "passes over names like this"},
    };
    const char *before = studio_shell(studio, "ls -R");
    for (size_t i = 0; i < ORR_COUNT(moves); i++) {
        assert_false(asset_files_move(studio->project, studio_path(studio, moves[i][0]),
                                      studio_path(studio, moves[i][1]), &studio->error));
        assert_contains(studio->error.message, moves[i][2]);
    }
    assert_false(asset_files_rename(studio->project, studio_path(studio, "art"), "a/b", NULL));
    assert_false(asset_files_rename(studio->project, studio_path(studio, "art"), "", NULL));
    const char *taken = studio_path(studio, "art/sign.gltf");
    assert_false(asset_files_create_scene(studio->project, taken, NULL));
    assert_string_equal(studio_shell(studio, "ls -R"), before);
    assert_true(asset_files_create_scene(
        studio->project, asset_files_free_path(studio->project, test_arena(), taken), NULL));
    assert_true(studio_id(studio, "art/sign 2.gltf"));
}

TEST(what_is_deleted_names_its_users_and_comes_back_with_its_id) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, false);
    const char *png = studio_path(studio, "art/sign.png"), *art = studio_path(studio, "art");
    OrrAssetId id = studio_id(studio, "art/sign.png");
    AssetList users = asset_catalog_users(studio->catalog, test_arena(), png);
    assert_int_equal(users.count, 1);
    assert_string_equal(users.items[0].path, studio_path(studio, "art/sign.gltf"));
    assert_int_equal(asset_catalog_users(studio->catalog, test_arena(), art).count, 0);

    AssetTrashed file, folder;
    assert_true(asset_files_trash(studio->project, png, &file, NULL));
    assert_false(studio_has(studio, "art/sign.png.meta"));
    assert_string_equal(studio_where(studio, id), "missing");
    assert_true(asset_files_trash(studio->project, art, &folder, NULL));
    studio_shell(studio, "mkdir art");
    assert_false(asset_files_restore(studio->project, &folder, &studio->error));
    assert_contains(studio->error.message, "already exists");
    studio_shell(studio, "rmdir art");
    assert_true(asset_files_restore(studio->project, &folder, NULL));
    assert_true(asset_files_restore(studio->project, &file, NULL));
    assert_string_equal(studio_where(studio, id), "art/sign.png");
    assert_int_equal(asset_catalog_users(studio->catalog, test_arena(), png).count, 1);
    assert_false(asset_files_restore(studio->project, &file, &studio->error));
    assert_contains(studio->error.message, "is no longer in the trash");
}

TEST(the_cache_misses_what_is_damaged_deleted_or_of_another_version) {
    Studio *studio = *state;
    studio_open(studio, false);
    AssetCache *cache = asset_project_cache(studio->project);
    AssetCacheKey key = {"mips", 1, 42};
    static const char *const mishaps[] = {
        "truncate -s 10 .orrery/cache/mips/*",
        "truncate -s 0 .orrery/cache/mips/*",
        "sed -i s/derived/damaged/ .orrery/cache/mips/*",
        "rm -r .orrery",
    };
    Buffer data = {0};
    for (size_t i = 0; i < ORR_COUNT(mishaps); i++) {
        assert_false(asset_cache_get(cache, key, &data));
        asset_cache_put(cache, key, "derived", 7);
        assert_false(asset_cache_get(cache, (AssetCacheKey){"mips", 2, 42}, &data));
        assert_true(asset_cache_get(cache, key, &data));
        assert_string_equal(data.data, "derived");
        studio_shell(studio, mishaps[i]);
    }
    assert_false(asset_cache_get(cache, key, &data));
    studio_shell(studio, "touch .orrery");
    asset_cache_put(cache, key, "derived", 7);
    assert_contains(studio_warnings(), "Derived data will be made again");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_new_project_has_a_start_scene_and_is_found_from_anything_inside_it),
        STUDIO_TEST(a_folder_that_is_not_empty_is_refused_and_left_alone),
        STUDIO_TEST(a_project_file_that_cannot_be_used_is_refused_by_name),
        STUDIO_TEST(changing_the_project_file_keeps_what_others_put_in_it),
        STUDIO_TEST(the_start_scene_is_followed_when_it_moves_and_named_when_it_goes),
        STUDIO_TEST(git_learns_the_merge_driver_once_the_project_is_a_repository),
        STUDIO_TEST(sidecars_do_not_churn_in_git),
        STUDIO_TEST(two_branches_that_change_one_sidecar_merge_cleanly),
        STUDIO_TEST(outside_a_project_files_are_followed_and_nothing_is_written),
        STUDIO_TEST(renaming_and_moving_take_the_sidecar_and_keep_the_id),
        STUDIO_TEST(file_operations_refuse_to_replace_anything_or_to_leave_the_project),
        STUDIO_TEST(what_is_deleted_names_its_users_and_comes_back_with_its_id),
        STUDIO_TEST(the_cache_misses_what_is_damaged_deleted_or_of_another_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
