#include "asset/project.h"
#include "editor/harness.h"
#include "prefab/prefab.h"

#include <stdio.h>

/// A level beside its own cart.gltf, with two instances of that.
static Harness *open_level(const char *folder) {
    assert_true(base_folder_create(test_path(folder), NULL));
    const char *cart = base_arena_format(test_arena(), "%s/cart.gltf", test_path(folder));
    Harness *harness = harness_create(&(HarnessDesc){.height = 900});
    harness_run(harness, base_arena_format(
                             test_arena(),
                             "create /body cube; create /body/lid cone; create /body/wheel sphere;"
                             "set /body/lid transform.translation 0 1 0; set /body/wheel "
                             "transform.translation 1 0 0;"
                             "make-prefab %s /body; rename /body a; instantiate %s /b;"
                             "set /b transform.translation -3 0 0; save %s/level.gltf",
                             cart, cart, test_path(folder)));
    return harness;
}

static void choose(Harness *harness, const char *menu, const char *item) {
    driver_click(harness->driver, menu);
    driver_click(harness->driver, item);
}

static void choose_for_prefab(Harness *harness, const char *item) {
    choose(harness, "Edit", "Edit/Prefab");
    driver_click(harness->driver, item);
}

static void type_line(Harness *harness, const char *text) {
    driver_type(harness->driver, text);
    driver_press(harness->driver, "Enter");
}

static void notice_changes(Harness *harness) {
    asset_catalog_refresh(asset_project_catalog(editor_project(harness->editor)), NULL);
    driver_step(harness->driver);
    driver_settle(harness->driver);
}

TEST(an_overridden_field_is_marked_and_can_be_reverted_or_applied) {
    Harness *harness = open_level("fields");
    Driver *driver = harness->driver;
    harness_select(harness, "/a/body/lid");
    assert_string_equal(driver_value(driver, "Prefab/Source"), "cart.gltf");
    assert_false(driver_exists(driver, "Transform/Overridden"));
    driver_fill(driver, "Transform/Scale/X", "2");
    driver_fill(driver, "Transform/Translation/Y", "3");
    assert_string_equal(driver_value(driver, "Scale/Overridden"), "scale");
    assert_false(driver_exists(driver, "Rotation/Overridden"));

    driver_right_click(driver, "Transform/Translation");
    harness_screenshot(harness, "prefab-part");
    driver_click(driver, "Revert to Prefab");
    assert_string_equal(harness_run(harness, "get /a/body/lid transform.translation"), "[0,1,0]");
    driver_click(driver, "Transform/Options");
    driver_click(driver, "Apply to Prefab");
    assert_string_equal(harness_run(harness, "get /b/body/lid transform.scale"), "[2,1,1]");
    assert_false(driver_exists(driver, "Transform/Overridden"));
    harness_destroy(harness);
}

TEST(an_instance_lists_its_overrides_each_with_a_way_back) {
    Harness *harness = open_level("list");
    Driver *driver = harness->driver;
    harness_run(harness, "delete /a/body/wheel; create /a/body/flag light; add /a/body/lid camera;"
                         "delete material:default;"
                         "set material:default material.roughness 1; select /a/body/flag");
    harness_select(harness, "/a");
    harness_screenshot(harness, "prefab-instance");
    assert_string_equal(driver_value(driver, "Overrides/lid"), "Camera added");
    assert_string_equal(driver_value(driver, "Overrides/default"), "Roughness");
    driver_click(driver, "Overrides/wheel/Revert This");
    driver_click(driver, "Overrides/flag/Revert This");
    driver_click(driver, "Overrides/default/Revert This");
    assert_string_equal(harness_run(harness, "tree /a"), "/a/body\n/a/body/lid\n/a/body/wheel");
    driver_click(driver, "Prefab/Revert All");
    assert_true(driver_is(driver, "Prefab/Apply All", UI_STATE_DISABLED));
    driver_click(driver, "Prefab/Unpack");
    assert_false(driver_exists(driver, "Prefab/Source"));
    harness_destroy(harness);
}

TEST(an_override_whose_target_has_gone_is_shown_and_can_be_discarded) {
    Harness *harness = open_level("lost");
    harness_run(harness, "set /a/body/lid transform.scale 2 2 2; select /a");
    test_write("lost/cart.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"body\"}]}");
    notice_changes(harness);
    assert_string_equal(harness_run(harness, "tree /b"), "/b/body");
    harness_screenshot(harness, "prefab-lost");
    driver_click(harness->driver, "Prefab/Discard Override");
    assert_false(driver_exists(harness->driver, "Prefab/Discard Override"));
    const ScenePrefabInstance *instance = orr_entity_get(
        harness_world(harness), harness_entity(harness, "/a"), SCENE_PREFAB_INSTANCE);
    assert_null(instance->lost);
    harness_destroy(harness);
}

TEST(the_menus_make_place_export_and_open_prefabs) {
    Harness *harness = open_level("menus");
    harness_run(harness, "create /post cube");
    choose_for_prefab(harness, "Make Prefab…");
    type_line(harness, "cart");
    assert_contains(driver_value(harness->driver, "Problem"), "already exists");
    driver_press(harness->driver, "Escape");
    driver_press(harness->driver, "Escape");
    harness_select(harness, "/post");
    choose_for_prefab(harness, "Make Prefab…");
    driver_press(harness->driver, "Enter");
    choose(harness, "Create", "Prefab Instance…");
    type_line(harness, "post.gltf");
    assert_contains(harness_run(harness, "save; tree"),
                    "/post\n/post/post\n/post.001\n/post.001/post");

    choose(harness, "File", "Export…");
    driver_press(harness->driver, "Enter");
    assert_true(base_file_info(test_path("menus/level-export.glb")).exists);
    assert_false(edit_document_modified(harness_document(harness)));

    choose_for_prefab(harness, "Open Prefab");
    harness_finish_loading(harness);
    assert_string_equal(harness_run(harness, "tree"), "/post");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overridden_field_is_marked_and_can_be_reverted_or_applied),
        cmocka_unit_test(an_instance_lists_its_overrides_each_with_a_way_back),
        cmocka_unit_test(an_override_whose_target_has_gone_is_shown_and_can_be_discarded),
        cmocka_unit_test(the_menus_make_place_export_and_open_prefabs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
