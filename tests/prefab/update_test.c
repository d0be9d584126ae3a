#include "asset/project.h"
#include "base/log.h"
#include "prefab/prefab.h"
#include "prefab/yard.h"

#include <stdio.h>
#include <stdlib.h>

#define OVERRIDES                                                                                  \
    "instantiate cart.gltf /a; instantiate cart.gltf /b; set /a/body/lid transform.scale 2 2 2;"   \
    "create /a/body/lid/flag; delete /a/body/wheel; save level.gltf"

/// What the editor does in a frame, once the project has seen the disk change.
static void notice_changes(Desk *desk) {
    asset_catalog_refresh(asset_project_catalog(edit_document_project(desk->document)), NULL);
    edit_document_refresh(desk->document);
}

/// Checks a script's output in a document that was open as the source changed, and on reopening.
static void check_both(Desk *desk, const char *script, const char *expected) {
    notice_changes(desk);
    assert_string_equal(desk_run(desk, "%s", script), expected);
    assert_string_equal(yard_edit("level.gltf", script), expected);
    yard_check_reopens(desk, "level.gltf");
}

static Desk *overridden_cart(void) {
    yard_enter();
    Desk *desk = yard_open(NULL);
    desk_run(desk, OVERRIDES);
    return desk;
}

TEST(a_change_to_the_source_reaches_every_instance_as_one_step) {
    Desk *desk = overridden_cart();
    OrrEntity lid = desk_find(desk, "/a/body/lid");
    yard_edit("cart.gltf", "set /body/lid transform.translation 0 1 0; rename /body/lid cover;"
                           "reparent /body/cover /; create /bell; save");
    notice_changes(desk);
    assert_false(edit_document_modified(desk->document));
    check_both(desk, "get /a/cover transform.scale; get /b/cover transform.translation; tree /a",
               "[2,2,2]\n[0,1,0]\n/a/body\n/a/cover\n/a/cover/lamp\n/a/cover/flag\n/a/bell\n");
    assert_true(orr_entity_equal(desk_find(desk, "/a/cover"), lid));

    desk_run(desk, "undo");
    edit_document_refresh(desk->document);
    assert_true(orr_entity_equal(desk_find(desk, "/a/body/lid"), lid));
    desk_run(desk, "create /post");
    edit_document_refresh(desk->document);
    assert_true(orr_entity_equal(desk_find(desk, "/a/cover"), lid));
    desk_close(desk);
}

TEST(overrides_follow_names_when_another_tool_reorders_and_reparents) {
    Desk *desk = overridden_cart();
    yard_export("cart.gltf", "3,0",
                "{'name':'lid','children':[2]},{'name':'wheel'},{'name':'lamp'},"
                "{'name':'body','children':[1]}");
    check_both(desk, "get /a/lid transform.scale; tree /a",
               "[2,2,2]\n/a/body\n/a/lid\n/a/lid/lamp\n/a/lid/flag\n");
    assert_string_equal(yard_warnings("level.gltf"), "");
    desk_close(desk);
}

TEST(twins_are_told_apart_by_path_and_place_or_else_reported) {
    yard_enter();
    const char *left = "{'name':'nut','translation':[-1,0,0]}",
               *right = "{'name':'nut','translation':[1,0,0]}";
    yard_export("cart.gltf", "0,1", base_arena_format(test_arena(), "%s,%s", left, right));
    Desk *desk = yard_open(NULL);
    desk_run(desk,
             "instantiate cart.gltf /a; set /a/nut[1] transform.scale 2 2 2; save level.gltf");
    yard_export("cart.gltf", "0,1", base_arena_format(test_arena(), "%s,%s", right, left));
    const char *scales = "get /a/nut transform.scale; get /a/nut[1] transform.scale";
    check_both(desk, scales, "[2,2,2]\n[1,1,1]\n");
    yard_export("cart.gltf", "0,1", "{'name':'nut'},{'name':'nut'}");
    check_both(desk, scales, "[1,1,1]\n[1,1,1]\n");
    assert_contains(yard_warnings("level.gltf"), "\"nut\" could be any of several");
    desk_close(desk);
}

TEST(an_override_whose_target_is_gone_is_kept_and_reported_until_that_returns) {
    Desk *desk = overridden_cart();
    const char *whole = test_read("cart.gltf");
    yard_export("cart.gltf", "0", "{'name':'body','children':[1]},{'name':'axle'}");
    check_both(desk, "tree /a", "/a/body\n/a/body/axle\n/a/flag\n");
    desk_close(desk);
    yard_edit("level.gltf", "set /a transform.translation 1 0 0; save");
    assert_contains(yard_warnings("level.gltf"),
                    "\"lid\" is no longer in the prefab: transform.scale");

    desk = yard_open("level.gltf");
    assert_true(base_file_write("cart.gltf", whole, strlen(whole), NULL));
    check_both(desk, "get /a/body/lid transform.scale; tree /a",
               "[2,2,2]\n/a/body\n/a/body/lid\n/a/body/lid/lamp\n/a/body/lid/flag\n");
    assert_string_equal(yard_warnings("level.gltf"), "");
    desk_close(desk);
}

TEST(a_missing_or_broken_source_loses_nothing) {
    Desk *desk = overridden_cart();
    desk_run(desk,
             "set material:default material.metallic 1; reorder /b/body/wheel /b/body/lid; save");
    uint64_t hash = prefab_hash(desk->world);
    const char *saved = test_read("level.gltf");
    assert_int_equal(rename("cart.gltf", "away"), 0);
    assert_contains(yard_warnings("level.gltf"), "cart.gltf");
    assert_string_equal(yard_edit("level.gltf", "save; tree"), "/a\n/a/flag\n/b\n");
    assert_true(base_file_write("cart.gltf", "{", 1, NULL));
    assert_contains(yard_warnings("level.gltf"), "cart.gltf: line 1");
    yard_edit("level.gltf", "save");
    assert_string_equal(test_read("level.gltf"), saved);
    notice_changes(desk);
    assert_int_equal(prefab_hash(desk->world), hash);
    desk_close(desk);

    desk = yard_open("level.gltf");
    assert_contains(desk_refuse(desk, "export flat.glb"), "cart.gltf");
    assert_int_equal(rename("away", "cart.gltf"), 0);
    notice_changes(desk);
    assert_int_equal(prefab_hash(desk->world), hash);
    desk_close(desk);
}

TEST(a_source_is_found_in_another_letter_case_and_saved_as_it_is_named) {
    desk_close(overridden_cart());
    const char *tree = yard_edit("level.gltf", "tree");
    assert_int_equal(rename("cart.gltf", "Cart.GLTF"), 0);
    assert_contains(yard_warnings("level.gltf"),
                    "\"cart.gltf\" is not quite how its file is named");
    assert_string_equal(yard_edit("level.gltf", "save; tree"), tree);
    assert_contains(test_read("level.gltf"), "\"uri\":\"Cart.GLTF\"");
    assert_string_equal(yard_warnings("level.gltf"), "");
}

static void count_warning(void *count, LogLevel level, const char *message) {
    *(int *)count += level == LOG_WARNING && strstr(message, "cart.gltf");
}

TEST(what_opening_said_of_a_source_is_not_logged_again) {
    desk_close(overridden_cart());
    assert_int_equal(remove("cart.gltf"), 0);
    Desk *desk = yard_open("level.gltf");
    int warnings = 0;
    base_log_add_sink(count_warning, &warnings);
    assert_contains(desk_refuse(desk, "instantiate cart.gltf /c"), "cart.gltf");
    desk_close(desk);
    assert_true(base_file_write("cart.gltf", "{", 1, NULL));
    desk = yard_open("level.gltf");
    notice_changes(desk);
    int repeats = warnings;

    assert_true(base_file_write("cart.gltf", "{oops", 5, NULL));
    notice_changes(desk);
    base_log_remove_sink(count_warning, &warnings);
    assert_int_equal(repeats, 0);
    assert_int_equal(warnings, 1);
    desk_close(desk);
}

TEST(a_change_deep_in_nested_prefabs_reaches_the_top) {
    yard_enter();
    yard_edit(NULL, "instantiate cart.gltf /one; instantiate cart.gltf /two;"
                    "set /two/body/lid transform.scale 3 3 3; save train.gltf");
    Desk *desk = yard_open(NULL);
    desk_run(
        desk,
        "instantiate train.gltf /t; set /t/one/body/lid transform.scale 2 2 2; save level.gltf");
    yard_export("cart.gltf", "1,0", "{'name':'lid'},{'name':'body'}");
    check_both(desk, "get /t/one/lid transform.scale; get /t/two/lid transform.scale",
               "[2,2,2]\n[3,3,3]\n");
    const char *cart = test_read("cart.gltf");
    desk_run(desk, "apply /t");
    assert_string_equal(yard_edit("train.gltf", "get /one/lid transform.scale"), "[2,2,2]\n");
    assert_string_equal(test_read("cart.gltf"), cart);
    desk_close(desk);
}

TEST(overrides_survive_a_trip_through_blender) {
    if (system("command -v blender >/dev/null") != 0) {
        skip();
    }
    yard_enter();
    yard_edit(
        NULL,
        "create /body cube; create /body/lid cone; create /body/wheel sphere; save cart.gltf");
    Desk *desk = yard_open(NULL);
    desk_run(desk, OVERRIDES "; set material:default material.roughness 0.25; save");
    const char *script = test_write(
        "rework.py", "import bpy, numpy, os\n"
                     "numpy.bool = bool # Blender 3.4's importer still uses the old alias.\n"
                     "bpy.ops.wm.read_factory_settings(use_empty=True)\n"
                     "bpy.ops.import_scene.gltf(filepath=os.path.abspath('cart.gltf'))\n"
                     "axle = bpy.data.objects.new('axle', None)\n"
                     "bpy.context.scene.collection.objects.link(axle)\n"
                     "bpy.data.objects['lid'].parent = axle\n"
                     "bpy.ops.export_scene.gltf(filepath=os.path.abspath('cart.gltf'), "
                     "export_format='GLTF_SEPARATE')\n");
    assert_int_equal(
        system(base_arena_format(
            test_arena(), "blender --background --python-exit-code 1 --python '%s' >/dev/null",
            script)),
        0);
    assert_null(strstr(test_read("cart.gltf"), "ORRERY"));
    check_both(desk,
               "get /a/axle/lid transform.scale; get material:default material.roughness;"
               "tree /a/axle; tree /a/body",
               "[2,2,2]\n0.25\n/a/axle/lid\n/a/axle/lid/flag\n");
    assert_string_equal(yard_warnings("level.gltf"), "");
    desk_close(desk);
}

TEST(a_broken_prefab_inside_a_source_loses_nothing) {
    yard_enter();
    yard_edit(NULL, "instantiate cart.gltf /one; save train.gltf");
    yard_edit(NULL, "instantiate train.gltf /t; save station.gltf");
    Desk *desk = yard_open(NULL);
    desk_run(desk, "instantiate station.gltf /s; save level.gltf");
    uint64_t hash = prefab_hash(desk->world);
    const char *cart = test_read("cart.gltf");
    assert_true(base_file_write("cart.gltf", "{", 1, NULL));
    notice_changes(desk);
    assert_int_equal(prefab_hash(desk->world), hash);
    desk_close(desk);

    desk = yard_open("level.gltf");
    assert_contains(desk_refuse(desk, "export flat.glb"), "cart.gltf");
    assert_contains(desk_refuse(desk, "unpack /s"), "cart.gltf");
    assert_true(base_file_write("cart.gltf", cart, strlen(cart), NULL));
    notice_changes(desk);
    assert_int_equal(prefab_hash(desk->world), hash);
    desk_run(desk, "export flat.glb; unpack /s");
    desk_close(desk);
}

static void write_text(const char *path, const char *text) {
    assert_true(base_file_write(path, text, strlen(text), NULL));
}

TEST(an_edited_material_outlasts_a_new_import) {
    yard_enter();
    write_text("sign.obj", "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl paint\nf 1 2 3\n");
    write_text("sign.mtl", "newmtl paint\nKd 1 0 0\n");
    Desk *desk = yard_open(NULL);
    desk_run(desk, "instantiate sign.obj /sign; set material:paint material.base_color 0 0 1 1;"
                   "save level.gltf");
    write_text("sign.obj", "mtllib sign.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
                           "usemtl wood\nf 1 3 4\nusemtl paint\nf 1 2 3\n");
    write_text("sign.mtl", "newmtl wood\nKd 1 1 0\nnewmtl paint\nKd 0 1 0\n");
    check_both(desk,
               "get material:paint material.base_color; get material:wood material.base_color",
               "[0,0,1,1]\n[1,1,0,1]\n");
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_to_the_source_reaches_every_instance_as_one_step),
        cmocka_unit_test(overrides_follow_names_when_another_tool_reorders_and_reparents),
        cmocka_unit_test(twins_are_told_apart_by_path_and_place_or_else_reported),
        cmocka_unit_test(an_override_whose_target_is_gone_is_kept_and_reported_until_that_returns),
        cmocka_unit_test(a_missing_or_broken_source_loses_nothing),
        cmocka_unit_test(a_source_is_found_in_another_letter_case_and_saved_as_it_is_named),
        cmocka_unit_test(what_opening_said_of_a_source_is_not_logged_again),
        cmocka_unit_test(a_change_deep_in_nested_prefabs_reaches_the_top),
        cmocka_unit_test(overrides_survive_a_trip_through_blender),
        cmocka_unit_test(a_broken_prefab_inside_a_source_loses_nothing),
        cmocka_unit_test(an_edited_material_outlasts_a_new_import),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
