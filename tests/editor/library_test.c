#include "editor/inspector/labels.h"
#include "editor/inspector_support.h"
#include "editor/node_icon.h"
#include "scene/library.h"
#include "ui/popup.h"

static Harness *create(const char *path) {
    Harness *harness = harness_create(
        &(HarnessDesc){path, .panel = "Library", .alone = true, .width = 720, .height = 1000});
    ui_dock_place(editor_dock(harness->editor), "Inspector", "Library", DOCK_RIGHT, 0.5f);
    driver_settle(harness->driver);
    return harness;
}

static int set_up(void **state) {
    *state = create(support_scene());
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

TEST(objects_are_listed_by_kind_and_groups_fold) {
    Harness *harness = *state;
    assert_shows(harness, "Library/Materials", "2");
    assert_shows(harness, "Library/board", "2 tris");
    assert_shows(harness, "Library/packed.png", "8 × 4");
    assert_false(driver_exists(harness->driver, "Library/Clips"));
    driver_click(harness->driver, "Library/Models");
    assert_false(driver_exists(harness->driver, "Library/board"));
    harness_select(harness, "mesh:board");
    assert_true(driver_is(harness->driver, "Library/board", UI_STATE_SELECTED));
}

TEST(search_narrows_the_list_and_follows_renames) {
    Harness *harness = *state;
    driver_click(harness->driver, "Library/Search");
    driver_type(harness->driver, "STE");
    assert_true(driver_exists(harness->driver, "Library/Steel"));
    assert_false(driver_exists(harness->driver, "Library/Paint"));
    harness_run(harness, "rename material:Steel Iron");
    assert_true(driver_shows(harness->driver, "Nothing matches"));
    driver_press(harness->driver, "Escape");
    assert_true(driver_exists(harness->driver, "Library/Iron"));
}

TEST(clicks_and_keys_select_for_the_inspector) {
    Harness *harness = *state;
    driver_click(harness->driver, "Library/Paint");
    assert_shows(harness, "Inspector/Name", "Paint");
    driver_press(harness->driver, "Down");
    assert_shows(harness, "Inspector/Name", "Steel");
    driver_click_with(harness->driver, "Library/Paint", MOD_CTRL);
    assert_true(driver_is(harness->driver, "Inspector/Metallic", UI_STATE_MIXED));
    driver_fill(harness->driver, "Inspector/Roughness", "0.5");
    assert_gets(harness, "material:Steel material.roughness", "0.5");
    assert_gets(harness, "material:Steel material.metallic", "1");
    driver_click_with(harness->driver, "Library/board", MOD_SHIFT);
    assert_shows(harness, "Inspector/Selection", "4 selected");
}

TEST(a_long_name_keeps_its_end_and_has_a_tooltip) {
    Harness *harness = *state;
    const char *name = "Überlanger_Name_für_das_Material_einer_Kiste_im_Keller_Rost";
    harness_run(harness, base_arena_format(test_arena(), "rename material:Paint %s", name));
    assert_true(driver_shows(harness->driver, "Keller_Rost"));
    assert_false(driver_shows(harness->driver, name));
    harness_select(harness, "/room/crate");
    assert_contains(driver_value(harness->driver, "Mesh/Material"), "_Rost");
    driver_hover(harness->driver, "Mesh/Material");
    driver_wait(harness->driver, 2);
    assert_true(driver_shows(harness->driver, name));
}

TEST(one_kind_can_be_shown_alone) {
    Harness *harness = *state;
    driver_click(harness->driver, "Kind/Only Textures");
    assert_true(driver_exists(harness->driver, "Library/Shade"));
    assert_false(driver_exists(harness->driver, "Library/Paint"));
    driver_click(harness->driver, "Kind/Only Clips");
    assert_true(driver_shows(harness->driver, "none of these"));
    driver_click(harness->driver, "Library/New Material");
    assert_true(driver_exists(harness->driver, "Library/Paint"));
}

TEST(a_wide_panel_has_columns_that_the_arrow_keys_cross) {
    Harness *harness = *state;
    driver_resize(harness->driver, 1400, 600, 1);
    float line = driver_rect(harness->driver, "Library/Paint").y;
    assert_true(driver_rect(harness->driver, "Library/Steel").y == line);
    driver_click(harness->driver, "Library/box");
    driver_press(harness->driver, "Right");
    assert_true(support_is_active(harness, "mesh:board"));
    driver_press(harness->driver, "Up");
    driver_press(harness->driver, "Left");
    assert_false(driver_exists(harness->driver, "Library/box"));
    driver_press(harness->driver, "Up");
    assert_true(support_is_active(harness, "material:Paint"));
}

TEST(a_material_is_created_duplicated_and_deleted) {
    Harness *harness = *state;
    driver_click(harness->driver, "Library/New Material");
    assert_shows(harness, "Library/Materials", "3");
    driver_fill(harness->driver, "Inspector/Name", "Moss");
    driver_right_click(harness->driver, "Library/Moss");
    driver_click(harness->driver, "Object/Duplicate");
    assert_shows(harness, "Library/Materials", "4");
    driver_right_click(harness->driver, "Library/Moss");
    driver_click(harness->driver, "Object/Delete");
    assert_false(driver_exists(harness->driver, "Library/Moss"));
    harness_run(harness, "undo");
    assert_true(driver_exists(harness->driver, "Library/Moss"));
}

TEST(a_slot_takes_a_drop_of_its_type_and_refuses_others) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    harness_select(harness, "/room/crate");
    driver_drag(driver, "Library/Steel", "Inspector/Mesh/Material");
    assert_shows(harness, "Inspector/Mesh/Material", "Steel");
    assert_true(support_is_active(harness, "/room/crate"));

    driver_begin_drag(driver, driver_point(driver, "Library/Paint", 0.5f, 0.5f),
                      driver_point(driver, "Inspector/Mesh/Model", 0.5f, 0.5f));
    assert_contains(driver_value(driver, "Drag/Refused"), "model");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_shows(harness, "Inspector/Mesh/Model", "box");
    assert_int_equal(support_step_count(harness), 1);
}

TEST(a_model_shows_its_counts_and_leads_to_its_users) {
    Harness *harness = *state;
    driver_click(harness->driver, "Library/board");
    assert_shows(harness, "Model/Primitives", "2");
    assert_shows(harness, "Model/Vertices", "6");
    assert_shows(harness, "Model/Triangles", "2");
    assert_shows(harness, "Model/Morph Targets", "0");
    assert_shows(harness, "Model/Attributes", "Positions");
    assert_shows(harness, "Model/Size", "1 × 2 × 0 m");
    assert_true(driver_exists(harness->driver, "Inspector/Preview"));
    harness_screenshot(harness, "library-model");

    driver_click(harness->driver, "Library/box");
    assert_shows(harness, "Model/Users", "2");
    harness_run(harness, "set /room/barrel mesh.model none");
    assert_shows(harness, "Model/Users", "1");
    harness_run(harness,
                "undo; add /room/barrel collider; set /room/barrel collider.model mesh:box");
    assert_shows(harness, "Model/Users", "2");
    driver_click(harness->driver, "Select Users");
    assert_int_equal(edit_selection_count(harness_selection(harness)), 2);
    assert_true(
        edit_selection_has(harness_selection(harness), harness_entity(harness, "/room/barrel")));
}

TEST(a_texture_shows_its_image_and_edits_its_sampler) {
    Harness *harness = *state;
    driver_click(harness->driver, "Library/Finish");
    driver_wait(harness->driver, 1);
    assert_shows(harness, "Texture/Format", "PNG");
    assert_shows(harness, "Texture/Size", "8 × 4");
    assert_shows(harness, "Texture/Mip Levels", "4");
    assert_shows(harness, "Texture/Memory", "172 B");
    driver_click(harness->driver, "Channel/G");
    assert_shows(harness, "Inspector/Preview", "G");
    driver_click(harness->driver, "Wrap U");
    driver_click(harness->driver, "Mirror");
    driver_click(harness->driver, "Texture/Mips");
    driver_click(harness->driver, "Off");
    const SceneTexture *texture = orr_entity_get(
        harness_world(harness), support_object(harness, SCENE_TEXTURE, "Finish"), SCENE_TEXTURE);
    assert_int_equal(texture->wrap_u, SCENE_MIRROR);
    assert_int_equal(texture->mips, SCENE_MIPS_OFF);
    harness_screenshot(harness, "library-texture");

    driver_click(harness->driver, "Texture/Image/Edit");
    assert_shows(harness, "Image/Users", "2");
}

TEST(an_image_that_cannot_be_shown_says_why) {
    Harness *harness = create(
        test_write("lost.gltf", "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"name\":\"lost\","
                                "\"uri\":\"lost.png\"}],\"textures\":[{\"name\":\"blank\"}]}"));
    driver_click(harness->driver, "Library/lost");
    assert_true(driver_shows(harness->driver, "its file is missing"));
    driver_click(harness->driver, "Library/blank");
    assert_true(driver_shows(harness->driver, "it has no image"));
    harness_destroy(harness);
}

TEST(an_empty_library_says_what_to_do) {
    Harness *harness = create(NULL);
    assert_true(driver_shows(harness->driver, "The library is empty"));
    driver_click(harness->driver, "Library/Import…");
    assert_true(ui_any_dialog_open(editor_ui(harness->editor)));
    driver_click(harness->driver, "Cancel");
    driver_click(harness->driver, "Library/New Material");
    assert_shows(harness, "Library/Materials", "1");
    harness_destroy(harness);
}

TEST(only_the_rows_that_show_are_built) {
    Buffer json = {0};
    base_buffer_append_text(&json, "{\"asset\":{\"version\":\"2.0\"},\"materials\":[");
    for (int i = 0; i < 5000; i++) {
        base_buffer_append_text(&json, "{\"name\":\"twin\"},");
    }
    base_buffer_append_text(&json, "{\"name\":\"last\"}]}");
    Harness *harness = create(test_write("many.gltf", base_buffer_text(&json)));
    base_buffer_free(&json);
    assert_shows(harness, "Library/Materials", "5,001");
    assert_in_range(driver_count(harness->driver, "Library/twin"), 20, 50);
    harness_select(harness, "material:last");
    assert_true(driver_is(harness->driver, "Library/last", UI_STATE_SELECTED));
    harness_destroy(harness);
}

TEST(skins_and_clips_lead_to_their_nodes) {
    Harness *harness = create(test_write(
        "rig.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"name\":\"hip\",\"children\":[1]},{\"name\":\"knee\"}],"
        "\"skins\":[{\"name\":\"leg\",\"joints\":[0,1]}],"
        "\"animations\":[{\"name\":\"kick\",\"samplers\":[{\"input\":0,\"output\":1}],"
        "\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"SCALAR\","
        "\"min\":[2],\"max\":[2]},{\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":4}],\"buffers\":[{\"byteLength\":4,"
        "\"uri\":\"data:application/octet-stream;base64,AAAAQA==\"}]}"));
    assert_shows(harness, "Library/leg", "2 joints");
    driver_click(harness->driver, "Library/leg");
    assert_shows(harness, "Joints/1", "knee");
    driver_click(harness->driver, "Select Joints");
    assert_int_equal(edit_selection_count(harness_selection(harness)), 2);
    driver_click(harness->driver, "Library/kick");
    assert_shows(harness, "Clip/Duration", "2.00 s");
    driver_click(harness->driver, "Select Animated Nodes");
    assert_true(support_is_active(harness, "/hip/knee"));
    harness_destroy(harness);
}

TEST(the_inspector_gives_a_node_the_icon_that_the_hierarchy_does) {
    Harness *harness = *state;
    harness_run(harness, "create /spot spot-light; create /sun directional-light");
    const OrrWorld *world = harness_world(harness);
    const char *paths[] = {"/spot", "/sun", "/room", "/room/crate"};
    for (size_t i = 0; i < ORR_COUNT(paths); i++) {
        OrrEntity node = harness_entity(harness, paths[i]);
        assert_string_equal(inspector_entity_icon(world, node),
                            editor_node_icon(world, node, false).name);
    }
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(objects_are_listed_by_kind_and_groups_fold),
        CASE(search_narrows_the_list_and_follows_renames),
        CASE(clicks_and_keys_select_for_the_inspector),
        CASE(a_long_name_keeps_its_end_and_has_a_tooltip),
        CASE(one_kind_can_be_shown_alone),
        CASE(a_wide_panel_has_columns_that_the_arrow_keys_cross),
        CASE(a_material_is_created_duplicated_and_deleted),
        CASE(a_slot_takes_a_drop_of_its_type_and_refuses_others),
        CASE(a_model_shows_its_counts_and_leads_to_its_users),
        CASE(a_texture_shows_its_image_and_edits_its_sampler),
        CASE(the_inspector_gives_a_node_the_icon_that_the_hierarchy_does),
        cmocka_unit_test(an_image_that_cannot_be_shown_says_why),
        cmocka_unit_test(an_empty_library_says_what_to_do),
        cmocka_unit_test(only_the_rows_that_show_are_built),
        cmocka_unit_test(skins_and_clips_lead_to_their_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
