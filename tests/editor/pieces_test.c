/// The palette and the Levels panel.
#include "asset/project.h"
#include "edit/level_list.h"
#include "editor/inspector_support.h"
#include "editor/viewer.h"
#include "scene/brush.h"
#include "scene/pieces.h"

static void click(Harness *harness, vec3s position) {
    driver_click_at(harness->driver, viewer_point(harness, position));
}

TEST(the_palette_places_sizes_and_links_pieces) {
    Harness *harness = viewer_open("", false);
    Driver *driver = harness->driver;
    driver_move(driver, viewer_point(harness, VEC(1, 0, 1)));
    driver_press(driver, "P");
    assert_true(driver_exists(driver, "Ghost"));
    click(harness, VEC(1, 0, 1));
    assert_near(viewer_position(harness, "/Player Start"), VEC(1, 0, 1), 0.02f);

    driver_click(driver, "Tool/Trigger");
    driver_begin_drag(driver, viewer_point(harness, VEC(-2, 0, -1)),
                      viewer_point(harness, VEC(0, 0, 0)));
    driver_mouse_up(driver, MOUSE_LEFT);
    OrrZone zone;
    scene_read(harness_world(harness), harness_entity(harness, "/Trigger"), SCENE_ZONE, &zone);
    assert_near(VEC(zone.size[0], zone.size[1], zone.size[2]), VEC(2, 3, 1), 0.03f);
    assert_near(viewer_position(harness, "/Trigger"), VEC(-1, 1.5f, -0.5f), 0.03f);
    assert_true(driver_exists(driver, "Zone"));

    driver_click(driver, "Tool/Pawn");
    click(harness, VEC(-1, 0, 1));
    driver_click(driver, "Tool/Path Node");
    const vec3s stops[] = {{{0, 0, 1}}, {{1, 0, -1}}, {{-1, 0, -1}}, {{0, 0, 1}}};
    for (size_t i = 0; i < ORR_COUNT(stops); i++) {
        click(harness, stops[i]);
    }
    const OrrWorld *world = harness_world(harness);
    OrrEntity nodes[] = {harness_entity(harness, "/Path Node"),
                         harness_entity(harness, "/Path Node.001"),
                         harness_entity(harness, "/Path Node.002")};
    for (size_t i = 0; i < 3; i++) {
        assert_true(scene_path_leads(world, nodes[i], nodes[(i + 1) % 3]));
    }
    const OrrPawnSpawner *pawn =
        orr_entity_get(world, harness_entity(harness, "/Pawn"), SCENE_PAWN_SPAWNER);
    assert_true(orr_entity_equal(pawn->path, nodes[0]));
    harness_run(harness, "unlink-path \"/Path Node.001\"");
    assert_false(scene_path_leads(world, nodes[0], nodes[1]) ||
                 scene_path_leads(world, nodes[1], nodes[2]));
    harness_run(harness, "undo; undo");
    assert_true(scene_path_leads(world, nodes[0], nodes[1]));
    assert_false(scene_path_leads(world, nodes[2], nodes[0]));
    harness_destroy(harness);
}

TEST(the_level_list_links_and_opens_levels) {
    OrrError error;
    assert_ok(asset_project_create(test_path("game"), &error), &error);
    AssetProject *project = asset_project_open(&(AssetProjectDesc){test_path("game")}, &error);
    assert_ok(edit_level_create(project, test_path("game/scenes/cave.glb"), &error), &error);
    asset_project_release(project);
    test_write("game/broken.gltf", "{");

    Harness *harness =
        harness_create(&(HarnessDesc){test_path("game"), "place /Way portal gone.gltf", "Levels"});
    Driver *driver = harness->driver;
    assert_false(driver_exists(driver, "Levels/broken.gltf"));
    assert_string_equal(driver_value(driver, "Levels/main.gltf/Way"), "to gone.gltf");
    driver_click(driver, "Levels/cave.glb/Send the Selected Portal Here");
    assert_string_equal(driver_value(driver, "Levels/main.gltf/Way"), "to cave.glb, Player Start");
    harness_run(harness, "save");
    driver_double_click(driver, "Levels/cave");
    harness_finish_loading(harness);
    assert_string_equal(driver_value(driver, "Levels/Level Settings/Title"), "cave");
    assert_non_null(
        orr_entity_get(harness_world(harness), harness_entity(harness, "/Floor"), SCENE_BRUSH));
    assert_string_equal(driver_value(driver, "Levels/main.gltf/Way"), "to cave.glb, Player Start");
    driver_click(driver, "Levels/cave.glb/Start the Game Here");
    assert_contains(asset_project_start_scene(editor_project(harness->editor), NULL), "cave.glb");
    harness_destroy(harness);
}

TEST(a_trigger_offers_its_doors_clips_and_stops_it_opening_by_itself) {
    Harness *harness = harness_create(
        &(HarnessDesc){.script = "create /door cube; create-clip Open /door; key Open 1 /door\n"
                                 "place /mat trigger; set /mat trigger_zone.target /door\n"
                                 "set /mat trigger_zone.exit_clip Typo",
                       .panel = "Inspector",
                       .alone = true});
    Driver *driver = harness->driver;
    assert_true(driver_exists(driver, "Missing Exit Clip"));
    assert_false(driver_exists(driver, "Occupants") ||
                 driver_exists(driver, "Wait for the Trigger"));
    driver_click(driver, "Choose Enter Clip");
    driver_click(driver, "Open");
    driver_click(driver, "Wait for the Trigger");
    assert_gets(harness, "/mat trigger_zone.enter_clip", "\"Open\"");
    assert_gets(harness, "/door animator.clip", "null");
    assert_false(driver_exists(driver, "Wait for the Trigger"));
    harness_destroy(harness);
}

TEST(the_settings_lead_to_a_node_that_has_the_sky) {
    Harness *harness = harness_create(&(HarnessDesc){
        .script = "place /dusk sky; create /noon sky; place /mist fog", .panel = "Levels"});
    assert_false(driver_exists(harness->driver, "Levels/Fog/Select"));
    driver_click(harness->driver, "Levels/Sky/Select");
    assert_string_equal(viewer_selected(harness), "noon");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_palette_places_sizes_and_links_pieces),
        cmocka_unit_test(the_level_list_links_and_opens_levels),
        cmocka_unit_test(a_trigger_offers_its_doors_clips_and_stops_it_opening_by_itself),
        cmocka_unit_test(the_settings_lead_to_a_node_that_has_the_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
