#include "base/disk.h"
#include "support/studio.h"

static const char *resolve(Studio *studio, const char *user, const char *uri) {
    const char *path = asset_catalog_resolve(studio->catalog, studio_path(studio, user), uri, 0);
    return path ? asset_project_short_path(studio->project, path) : "missing";
}

TEST(reopening_an_unchanged_project_reads_and_writes_nothing) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, false);
    assert_int_equal(asset_catalog_counts(studio->catalog).hashed, 3);
    OrrAssetId id = studio_id(studio, "art/sign.gltf");
    uint64_t digest = asset_catalog_digest(studio->catalog, id);
    studio_shell(studio, "cd ..; mv 'my game' moved");
    studio->root = studio_path(studio, "../moved");
    studio_open(studio, false);
    AssetCatalogCounts counts = asset_catalog_counts(studio->catalog);
    assert_int_equal(counts.hashed + counts.sidecars_read + counts.sidecars_written, 0);
    assert_int_equal(asset_cache_counts(asset_project_cache(studio->project)).writes, 0);
    assert_int_equal(asset_catalog_digest(studio->catalog, id), digest);

    studio_shell(studio, "truncate -s 100 .orrery/cache/index/*");
    studio_open(studio, false);
    assert_int_equal(asset_catalog_digest(studio->catalog, id), digest);
    assert_int_equal(asset_catalog_counts(studio->catalog).sidecars_written, 0);
}

/// Each leaves the image at b/new.png and the model at c/model.gltf.
static const char *const moves[] = {
    "for m in '' .meta; do mv a/sign.png$m b/new.png$m; mv a/sign.gltf$m c/model.gltf$m; done",
    "mv a/sign.png b/new.png; mv a/sign.gltf c/model.gltf",
    "mv a/sign.png b/new.png; mv a/sign.gltf c/model.gltf; rm -r .orrery",
    "rmdir c; mv a c; mv c/sign.png b/new.png; mv c/sign.gltf c/model.gltf",
};

static void check_moves(Studio *studio, bool watch) {
    for (size_t i = 0; i < ORR_COUNT(moves); i++) {
        studio_close(studio);
        studio_shell(studio, "rm -rf a b c .orrery; mkdir b c");
        studio_write_sign(studio, "a");
        studio_open(studio, watch);
        OrrAssetId image = studio_id(studio, "a/sign.png"),
                   model = studio_id(studio, "a/sign.gltf");
        uint64_t digest = asset_catalog_digest(studio->catalog, model);
        studio_shell(studio, moves[i]);
        if (watch) {
            STUDIO_AWAIT(studio_id(studio, "b/new.png") && studio_id(studio, "c/model.gltf"),
                         (void)0);
            assert_string_equal(studio_where(studio, image), "b/new.png");
        }
        studio_open(studio, false);
        assert_string_equal(studio_where(studio, image), "b/new.png");
        assert_string_equal(studio_where(studio, model), "c/model.gltf");
        assert_string_equal(resolve(studio, "c/model.gltf", "sign.png"), "b/new.png");
        assert_int_equal(asset_catalog_digest(studio->catalog, model), digest);
        assert_true(studio_has(studio, "b/new.png.meta"));
        assert_string_equal(studio_shell(studio, "find . -name sign.png.meta"), "");
    }
    assert_string_equal(studio_warnings(), "");
}

TEST(moves_made_while_it_is_closed_break_no_reference) {
    check_moves(*state, false);
}

TEST(moves_made_while_it_is_open_break_no_reference) {
    check_moves(*state, true);
}

TEST(a_sidecar_may_be_moved_before_its_file) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, true);
    OrrAssetId id = studio_id(studio, "a/sign.png");
    studio_shell(studio, "mv a/sign.png.meta new.png.meta");
    studio_shell(studio, "mkdir -p deep/er; echo x > deep/er/x.txt");
    STUDIO_AWAIT(studio_id(studio, "deep/er/x.txt"), (void)0);
    studio_shell(studio, "mv a/sign.png new.png");
    STUDIO_AWAIT(studio_id(studio, "new.png") == id, (void)0);
    STUDIO_AWAIT(studio_has(studio, "deep/er/x.txt.meta"), (void)0);
}

TEST(a_file_that_is_moved_and_edited_keeps_its_id) {
    Studio *studio = *state;
    studio_shell(studio, "mkdir a b; echo 1 > a/one.txt; echo 2 > a/gone.txt");
    studio_open(studio, false);
    OrrAssetId one = studio_id(studio, "a/one.txt"), gone = studio_id(studio, "a/gone.txt");
    studio_shell(studio, "echo edited > b/one.txt; rm a/*.txt; echo unrelated > a/other.txt");
    studio_open(studio, false);
    assert_string_equal(studio_where(studio, one), "b/one.txt");
    assert_string_equal(studio_where(studio, gone), "missing");
    studio_shell(studio, "echo 2 > b/back.txt");
    studio_open(studio, false);
    assert_string_equal(studio_where(studio, gone), "b/back.txt");
    if (base_file_identity(studio_path(studio, "b/one.txt"))) {
        studio_shell(studio, "mv b/one.txt renamed.txt; echo more >> renamed.txt");
        studio_open(studio, false);
        assert_string_equal(studio_where(studio, one), "renamed.txt");
    }
}

TEST(a_copy_gets_new_ids_and_uses_its_own_files) {
    Studio *studio = *state;
    studio_write_sign(studio, "m");
    studio_open(studio, false);
    OrrAssetId id = studio_id(studio, "m/sign.png");
    studio_shell(studio, "cp -a m a");
    studio_open(studio, false);
    studio_shell(studio, "cp -a m b; rm -r .orrery");
    for (int i = 0; i < 2; i++) {
        studio_open(studio, false);
        assert_string_equal(studio_where(studio, id), "m/sign.png");
        assert_int_not_equal(studio_id(studio, "a/sign.png"), studio_id(studio, "b/sign.png"));
        assert_string_equal(resolve(studio, "a/sign.gltf", "sign.png"), "a/sign.png");
        assert_string_equal(resolve(studio, "b/sign.gltf", "sign.png"), "b/sign.png");
        assert_string_equal(resolve(studio, "m/sign.gltf", "sign.png"), "m/sign.png");
    }
    assert_string_equal(studio_shell(studio, "grep -h '\"id' ?/*.meta | sort | uniq -d"), "");
}

TEST(identical_files_keep_their_own_ids) {
    Studio *studio = *state;
    studio_shell(studio, "mkdir in out; for n in a b c d; do echo same > in/$n.txt; done");
    studio_open(studio, false);
    OrrAssetId a = studio_id(studio, "in/a.txt"), b = studio_id(studio, "in/b.txt");
    OrrAssetId c = studio_id(studio, "in/c.txt");
    studio_shell(studio, "mv in/a.txt out/z.txt; mv in/b.txt out/y.txt; rm in/c.txt");
    studio_open(studio, false);
    assert_string_equal(studio_where(studio, a), "out/z.txt");
    assert_string_equal(studio_where(studio, b), "out/y.txt");
    assert_string_equal(studio_where(studio, c), "missing");
    studio_shell(studio, "mv out/*.txt .; rm -r .orrery");
    studio_open(studio, false);
    assert_string_equal(studio_where(studio, a), "z.txt");
    assert_string_equal(studio_where(studio, b), "y.txt");
}

TEST(a_uri_keeps_its_meaning_until_its_file_is_exported_again) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, false);
    studio_shell(studio, "mv a/sign.png old.png; mv a/sign.png.meta old.png.meta");
    studio_write_png(studio, "a/sign.png", 0x0000ff);
    studio_open(studio, false);
    assert_string_equal(resolve(studio, "a/sign.gltf", "sign.png"), "old.png");
    studio_shell(studio, "echo >> a/sign.gltf");
    assert_string_equal(resolve(studio, "a/sign.gltf", "sign.png"), "a/sign.png");
}

TEST(a_move_that_has_not_been_scanned_is_still_no_copy) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, false);
    OrrAssetId id = studio_id(studio, "a/sign.png");
    studio_shell(studio, "mv a/sign.png* scenes; mv a/sign.bin .");
    assert_int_equal(asset_catalog_find(studio->catalog, studio_path(studio, "scenes/sign.png")).id,
                     id);
    assert_string_equal(resolve(studio, "a/sign.gltf", "sign.bin"), "sign.bin");
}

TEST(a_sidecar_that_cannot_be_understood_is_reported_and_never_overwritten) {
    Studio *studio = *state;
    studio_shell(studio, "echo a > a.txt; echo b > b.txt; echo c > c.txt");
    studio_open(studio, false);
    OrrAssetId a = studio_id(studio, "a.txt"), c = studio_id(studio, "c.txt");
    studio_shell(studio, "echo '<<<<<<< ours' >> a.txt.meta; sed -i 's/:1$/:9/' b.txt.meta;"
                         ": > c.txt.meta; rm -r .orrery");
    const char *before = studio_shell(studio, "cat a.txt.meta b.txt.meta");
    studio_open(studio, false);
    const char *warnings = studio_warnings();
    assert_contains(warnings, "a.txt.meta: line");
    assert_contains(warnings, "b.txt.meta: is of version 9, from a newer Orrery");
    assert_string_equal(studio_where(studio, a), "a.txt");
    assert_false(asset_catalog_set_settings(studio->catalog, a, NULL, NULL));
    assert_string_equal(studio_shell(studio, "cat a.txt.meta b.txt.meta"), before);
    assert_contains(studio_shell(studio, "cat c.txt.meta"), asset_id_format(test_arena(), c));
}

TEST(settings_and_unknown_members_last_through_moves_and_change_the_digest) {
    Studio *studio = *state;
    studio_write_sign(studio, "a");
    studio_open(studio, false);
    OrrAssetId image = studio_id(studio, "a/sign.png"), model = studio_id(studio, "a/sign.gltf");
    uint64_t digest = asset_catalog_digest(studio->catalog, model);
    studio_shell(studio, "sed -i 's/^{/{\"credit\":\"us\",/' a/sign.png.meta");
    JsonValue *settings = asset_catalog_settings(studio->catalog, test_arena(), image);
    base_json_set(test_arena(), settings, "mips", base_json_new_bool(test_arena(), true));
    assert_true(asset_catalog_set_settings(studio->catalog, image, settings, NULL));
    assert_int_not_equal(asset_catalog_digest(studio->catalog, model), digest);
    studio_shell(studio, "mv a/sign.png b.png");
    studio_open(studio, false);
    settings = asset_catalog_settings(studio->catalog, test_arena(), image);
    assert_string_equal(base_json_format(test_arena(), settings), "{\"mips\":true}");
    assert_contains(studio_shell(studio, "cat b.png.meta"), "\"credit\":\"us\"");
}

TEST(code_temporary_files_builds_and_looping_links_get_no_ids) {
    Studio *studio = *state;
    studio_shell(studio,
                 "mkdir build raw; touch main.c README.md .hidden.png a.blend1 a.png~ a.tmp;"
                 "touch build/CMakeCache.txt raw/.orreryignore raw/a.png empty.png;"
                 "ln -s .. scenes/up; ln -s nowhere broken.png; mkfifo pipe.png");
    studio_open(studio, false);
    assert_string_equal(studio_shell(studio, "find . -name '*.meta' ! -name 'pipe*' | sort"),
                        "./empty.png.meta\n./scenes/main.gltf.meta\n");
    assert_contains(studio_warnings(), "pipe.png: can't read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(reopening_an_unchanged_project_reads_and_writes_nothing),
        STUDIO_TEST(moves_made_while_it_is_closed_break_no_reference),
        STUDIO_TEST(moves_made_while_it_is_open_break_no_reference),
        STUDIO_TEST(a_sidecar_may_be_moved_before_its_file),
        STUDIO_TEST(a_file_that_is_moved_and_edited_keeps_its_id),
        STUDIO_TEST(a_copy_gets_new_ids_and_uses_its_own_files),
        STUDIO_TEST(identical_files_keep_their_own_ids),
        STUDIO_TEST(a_uri_keeps_its_meaning_until_its_file_is_exported_again),
        STUDIO_TEST(a_move_that_has_not_been_scanned_is_still_no_copy),
        STUDIO_TEST(a_sidecar_that_cannot_be_understood_is_reported_and_never_overwritten),
        STUDIO_TEST(settings_and_unknown_members_last_through_moves_and_change_the_digest),
        STUDIO_TEST(code_temporary_files_builds_and_looping_links_get_no_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
