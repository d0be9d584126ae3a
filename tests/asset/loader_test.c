#include "asset/image.h"
#include "base/disk.h"
#include "support/studio.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/// The state of a game's own type, whose files are a line of text that ends in a full stop.
typedef struct Lines {
    atomic_int alive;
    atomic_bool held_back;
} Lines;

static void *load_line(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    Lines *lines = source->user;
    while (lines->held_back) {
        base_time_sleep(0.001);
    }
    const char *text = orr_blob_data(source->contents);
    if (!strchr(text, '.')) {
        orr_fail(error, "it has no full stop");
        return NULL;
    }
    lines->alive++;
    *memory = strlen(text) + 1;
    return base_string_copy(text);
}

static void unload_line(void *text, void *lines) {
    ((Lines *)lines)->alive--;
    base_free(text);
}

static OrrAssets *open_with_lines(Studio *studio, Lines *lines, bool watch) {
    studio_shell(studio, "printf Hello. > a.line; printf Bye. > b.LINE; printf broken > c.line");
    studio_open(studio, watch);
    OrrAssets *assets = asset_project_assets(studio->project);
    OrrAssetType type = {"line", ".txt .line", load_line, unload_line, lines};
    assert_true(orr_assets_register(assets, &type, NULL));
    assert_false(orr_assets_register(assets, &type, NULL));
    return assets;
}

static OrrAsset *acquire(OrrAssets *assets, const char *name) {
    return orr_asset_acquire(assets, orr_assets_find(assets, name), NULL);
}

TEST(assets_load_in_the_background_are_shared_and_go_with_their_last_user) {
    Studio *studio = *state;
    Lines lines = {.held_back = true};
    OrrAssets *assets = open_with_lines(studio, &lines, false);
    OrrAsset *a = acquire(assets, "a.line"), *b = acquire(assets, "b.LINE");
    assert_ptr_equal(acquire(assets, "a.line"), a);
    asset_project_update(studio->project);
    assert_int_equal(orr_asset_state(a), ORR_ASSET_LOADING);
    assert_null(orr_asset_data(a));
    assert_int_equal(asset_loader_progress(assets).total, 2);

    orr_asset_release(b);
    lines.held_back = false;
    STUDIO_AWAIT(asset_loader_progress(assets).total == 0, asset_project_update(studio->project));
    assert_string_equal(orr_asset_data(a), "Hello.");
    AssetResources resources = asset_loader_resources(assets, test_arena());
    assert_int_equal(resources.count, 1);
    assert_int_equal(resources.items[0].references, 2);
    assert_int_equal(resources.items[0].memory, sizeof "Hello.");
    assert_int_equal(resources.items[0].state, ORR_ASSET_READY);
    orr_asset_release(a);
    assert_int_equal(lines.alive, 1);
    orr_asset_release(a);
    assert_int_equal(lines.alive, 0);
}

TEST(a_failure_names_the_file_and_the_cause) {
    Studio *studio = *state;
    Lines lines = {0};
    OrrAssets *assets = open_with_lines(studio, &lines, false);
    OrrAsset *failed[] = {acquire(assets, "c.line"), acquire(assets, "scenes/main.gltf"),
                          orr_asset_acquire(assets, 0x123, "line")};
    const char *const causes[] = {"c.line: it has no full stop", "main.gltf: there is no such type",
                                  "no asset 0000000000000123"};
    for (size_t i = 0; i < ORR_COUNT(failed); i++) {
        assert_false(orr_asset_wait(failed[i]));
        assert_int_equal(orr_asset_state(failed[i]), ORR_ASSET_FAILED);
        assert_contains(orr_asset_error(failed[i]), causes[i]);
        orr_asset_release(failed[i]);
    }
}

TEST(a_changed_file_reloads_and_a_broken_one_keeps_the_last_version) {
    Studio *studio = *state;
    Lines lines = {0};
    OrrAsset *asset = acquire(open_with_lines(studio, &lines, true), "a.line");
    assert_true(orr_asset_wait(asset));
    studio_shell(studio, "printf Again. > a.line");
    STUDIO_AWAIT(orr_asset_version(asset) == 2, asset_project_update(studio->project));
    assert_string_equal(orr_asset_data(asset), "Again.");

    studio_shell(studio, "printf cut > a.line");
    STUDIO_AWAIT(orr_asset_error(asset), asset_project_update(studio->project));
    assert_contains(studio_warnings(), "a.line: it has no full stop. The last version stays.");
    studio_shell(studio, "rm a.line");
    STUDIO_AWAIT(strstr(studio_warnings(), "has gone"), asset_project_update(studio->project));
    assert_int_equal(orr_asset_state(asset), ORR_ASSET_READY);
    assert_string_equal(orr_asset_data(asset), "Again.");

    studio_shell(studio, "printf Mended. > a.tmp; mv a.tmp a.line");
    STUDIO_AWAIT(orr_asset_version(asset) == 3, asset_project_update(studio->project));
    assert_null(orr_asset_error(asset));
    assert_int_equal(lines.alive, 1);
    orr_asset_release(asset);
}

TEST(a_file_is_not_taken_while_it_is_being_written) {
    Studio *studio = *state;
    Lines lines = {0};
    OrrAssets *assets = open_with_lines(studio, &lines, true);
    OrrAsset *slow = acquire(assets, "a.line"), *quick = acquire(assets, "b.LINE");
    assert_true(orr_asset_wait(slow) && orr_asset_wait(quick));
    FILE *file = fopen(studio_path(studio, "a.line"), "we");
    fputs("Half.", file);
    fflush(file);
    assert_true(base_file_write_unsynced(studio_path(studio, "b.LINE"), "New.", 4, NULL));
    STUDIO_AWAIT(orr_asset_version(quick) == 2, asset_project_update(studio->project));
    fputs(" Whole.", file);
    fclose(file);
    STUDIO_AWAIT(orr_asset_version(slow) > 1, asset_project_update(studio->project));
    assert_string_equal(orr_asset_data(slow), "Half. Whole.");
    assert_int_equal(orr_asset_version(slow), 2);
    orr_asset_release(slow);
    orr_asset_release(quick);
}

TEST(a_load_that_a_move_got_ahead_of_is_tried_again) {
    Studio *studio = *state;
    Lines lines = {0};
    OrrAssets *assets = open_with_lines(studio, &lines, false);
    OrrAssetId id = studio_id(studio, "a.line");
    studio_shell(studio, "mv a.line moved.line");
    OrrAsset *asset = orr_asset_acquire(assets, id, NULL);
    assert_false(orr_asset_wait(asset));
    asset_catalog_refresh(studio->catalog, NULL);
    asset_project_update(studio->project);
    assert_true(orr_asset_wait(asset));
    orr_asset_release(asset);
}

static void count_wake(void *wakes) {
    ++*(atomic_int *)wakes;
}

TEST(a_change_wakes_the_program_and_a_move_reloads_nothing) {
    Studio *studio = *state;
    studio_write_png(studio, "a.png", 0xff0000);
    atomic_int wakes = 0;
    AssetProjectDesc desc = {studio->root, .watch = true, .wake = count_wake, .user = &wakes};
    studio->project = asset_project_open(&desc, NULL);
    studio->catalog = asset_project_catalog(studio->project);
    OrrAsset *asset = acquire(asset_project_assets(studio->project), "a.png");
    assert_true(orr_asset_wait(asset));
    assert_int_equal(((const AssetImage *)orr_asset_data(asset))->pixels[0], 255);
    wakes = 0;
    studio_shell(studio, "mv a.png scenes/b.png");
    STUDIO_AWAIT(wakes && studio_id(studio, "scenes/b.png"), (void)0);
    asset_project_update(studio->project);
    assert_int_equal(orr_asset_version(asset), 1);
    orr_asset_release(asset);
    studio_close(studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(assets_load_in_the_background_are_shared_and_go_with_their_last_user),
        STUDIO_TEST(a_failure_names_the_file_and_the_cause),
        STUDIO_TEST(a_changed_file_reloads_and_a_broken_one_keeps_the_last_version),
        STUDIO_TEST(a_file_is_not_taken_while_it_is_being_written),
        STUDIO_TEST(a_load_that_a_move_got_ahead_of_is_tried_again),
        STUDIO_TEST(a_change_wakes_the_program_and_a_move_reloads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
