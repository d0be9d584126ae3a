#include "editor/inspector_support.h"
#include "editor/material/groups.h"
#include "editor/material/stage.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "world/watch.h"

static int set_up(void **state) {
    *state = harness_create(&(HarnessDesc){support_scene(), .panel = "Material", .alone = true,
                                           .width = 360, .height = 1200});
    harness_select(*state, "/room/crate");
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

/// How many GPU passes a frame takes when nothing happens.
static uint64_t passes_at_rest(Harness *harness) {
    uint64_t before = gpu_stats(editor_gpu(harness->editor)).passes;
    driver_step(harness->driver);
    return gpu_stats(editor_gpu(harness->editor)).passes - before;
}

TEST(it_edits_the_material_of_a_node_that_stays_selected) {
    Harness *harness = *state;
    assert_shows(harness, "Material/Showing", "Paint");
    driver_fill(harness->driver, "Metal and Roughness/Roughness", "0,25");
    assert_gets(harness, "material:Paint material.roughness", "0.25");
    assert_true(support_is_active(harness, "/room/crate"));

    harness_select(harness, "/room/sign");
    driver_click(harness->driver, "Material/Showing");
    driver_click(harness->driver, "Steel");
    driver_click(harness->driver, "Surface/Double Sided");
    assert_gets(harness, "material:Steel material.double_sided", "true");
    assert_gets(harness, "material:Paint material.double_sided", "false");
}

TEST(without_a_material_it_says_what_to_do) {
    Harness *harness = *state;
    harness_select(harness, "/room");
    assert_true(driver_shows(harness->driver, "No material selected"));
    harness_run(harness, "delete material:Paint");
    harness_select(harness, "/room/crate");
    driver_click(harness->driver, "New Material");
    harness_select(harness, "/room/crate");
    assert_true(driver_exists(harness->driver, "Base Color/Color"));
}

TEST(emission_is_on_exactly_when_its_weight_is_not_zero) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    assert_false(driver_is(driver, "Emission/On", UI_STATE_SELECTED));
    assert_false(driver_exists(driver, "Emission/Strength"));
    harness_run(harness, "set material:Paint material.emissive 0 0.5 0");
    assert_true(driver_is(driver, "Emission/On", UI_STATE_SELECTED));

    driver_fill(driver, "Emission/Strength", "0");
    assert_false(driver_is(driver, "Emission/On", UI_STATE_SELECTED));
    driver_click(driver, "Emission/On");
    assert_gets(harness, "material:Paint material.emissive", "[0,0.5,0]");
    assert_gets(harness, "material:Paint material.emissive_strength", "1");

    driver_click(driver, "Emission/On");
    assert_gets(harness, "material:Paint material.emissive", "[0,0,0]");
    harness_run(harness, "set material:Paint material.emissive_strength 0");
    size_t steps = support_step_count(harness);
    driver_click(driver, "Emission/On");
    assert_true(driver_is(driver, "Emission/On", UI_STATE_SELECTED));
    assert_int_equal(support_step_count(harness), steps + 1);
}

TEST(a_drag_through_zero_keeps_its_widget) {
    Harness *harness = *state;
    driver_click(harness->driver, "Emission/On");
    UiPoint from = driver_point(harness->driver, "Emission/Strength", 0.9f, 0.5f);
    driver_begin_drag(harness->driver, from, (UiPoint){1, from.y});
    assert_false(driver_is(harness->driver, "Emission/On", UI_STATE_SELECTED));
    driver_move(harness->driver, from);
    driver_mouse_up(harness->driver, MOUSE_LEFT);
    assert_true(driver_is(harness->driver, "Emission/On", UI_STATE_SELECTED));
}

TEST(a_black_colour_turns_emission_off_and_leaves_no_picker_behind) {
    Harness *harness = *state;
    driver_click(harness->driver, "Emission/On");
    driver_click(harness->driver, "Emission/Color");
    driver_fill(harness->driver, "Hex", "#000000");
    assert_false(driver_is(harness->driver, "Emission/On", UI_STATE_SELECTED));
    assert_false(ui_any_popup_open(editor_ui(harness->editor)));
}

TEST(a_packed_image_shows_what_each_channel_feeds) {
    Harness *harness = *state;
    harness_select(harness, "material:Steel");
    assert_shows(harness, "Metal and Roughness/R", "Occlusion");
    assert_shows(harness, "Metal and Roughness/G", "Roughness");
    assert_shows(harness, "Metal and Roughness/B", "Metallic");
    assert_shows(harness, "Metal and Roughness/A", "Unused");
    driver_hover(harness->driver, "Metal and Roughness/G");
    assert_shows(harness, "Metal and Roughness/Thumbnail", "G");
    harness_screenshot(harness, "material-packed");

    driver_click(harness->driver, "Occlusion/Texture/Clear");
    assert_shows(harness, "Metal and Roughness/R", "Unused");
    assert_false(driver_exists(harness->driver, "Occlusion/Strength"));
}

TEST(a_map_has_a_texture_transform_once_it_has_a_texture) {
    Harness *harness = *state;
    assert_false(driver_exists(harness->driver, "Base Color/Texture Transform"));
    driver_click(harness->driver, "Base Color/Texture");
    driver_click(harness->driver, "Choose/Finish");
    driver_click(harness->driver, "Base Color/Texture Transform");
    driver_fill(harness->driver, "Base Color/Scale/Y", "4");
    assert_gets(harness, "material:Paint material.base_color_map.scale", "[1,4]");
    driver_click(harness->driver, "Base Color/Texture/Edit");
    assert_shows(harness, "Inspector/Name", "Finish");
}

TEST(fields_that_do_nothing_are_left_out) {
    Harness *harness = *state;
    assert_false(driver_exists(harness->driver, "Alpha Cutoff"));
    driver_click(harness->driver, "Alpha Mode");
    driver_click(harness->driver, "Mask");
    assert_true(driver_exists(harness->driver, "Alpha Cutoff"));
    driver_click(harness->driver, "Surface/Unlit");
    assert_false(driver_exists(harness->driver, "Metallic"));
}

TEST(the_preview_is_drawn_only_when_it_changes) {
    Harness *harness = *state;
    Gpu *gpu = editor_gpu(harness->editor);
    uint64_t rest = passes_at_rest(harness);
    harness_run(harness, "set /room transform.translation 1 2 3");
    assert_int_equal(passes_at_rest(harness), rest);

    uint64_t draws = gpu_stats(gpu).dispatches;
    driver_hover(harness->driver, "Material/Preview");
    harness_run(harness, "set material:Steel material.metallic 0.5");
    assert_int_equal(gpu_stats(gpu).dispatches, draws);
    driver_drag_by(harness->driver, "Material/Preview", 30, 10);
    assert_true(gpu_stats(gpu).dispatches > draws);
    draws = gpu_stats(gpu).dispatches;
    driver_scroll(harness->driver, "Material/Preview", 1);
    assert_true(gpu_stats(gpu).dispatches > draws);
    draws = gpu_stats(gpu).dispatches;
    driver_click(harness->driver, "Material/Cube");
    assert_true(gpu_stats(gpu).dispatches > draws);
    draws = gpu_stats(gpu).dispatches;
    harness_run(harness, "set material:Paint material.metallic 0.5");
    assert_true(gpu_stats(gpu).dispatches > draws);
}

TEST(the_stage_holds_a_copy_of_just_what_it_shows) {
    Harness *harness = *state;
    MaterialStage *stage = material_stage_create(harness_world(harness));
    const OrrWorld *world = material_stage_world(stage);
    OrrEntity materials = scene_library(world, SCENE_MATERIALS);
    SceneBounds bounds = material_stage_show(stage, harness_entity(harness, "mesh:board"), 0);
    assert_true(bounds.max.y == 2);
    assert_int_equal(orr_entity_child_count(world, materials), 2);
    assert_int_equal(orr_entity_child_count(world, scene_library(world, SCENE_IMAGES)), 1);

    OrrEntity paint = harness_entity(harness, "material:Paint");
    material_stage_show(stage, paint, SCENE_SPHERE);
    assert_int_equal(orr_entity_child_count(world, materials), 1);
    uint64_t version = world_version(world);
    harness_run(harness, "set /room transform.translation 1 2 3");
    material_stage_show(stage, paint, SCENE_SPHERE);
    assert_int_equal(world_version(world), version);

    harness_run(harness, "set material:Paint material.roughness 0.5");
    material_stage_show(stage, paint, SCENE_SPHERE);
    const SceneMaterial *copy =
        orr_entity_get(world, orr_entity_first_child(world, materials), SCENE_MATERIAL);
    assert_true(copy->roughness == 0.5f);
    material_stage_destroy(stage);
}

TEST(every_field_of_every_layer_can_be_added_edited_and_removed) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    const OrrRegistry *registry = orr_world_registry(harness_world(harness));
    OrrEntity paint = support_object(harness, SCENE_MATERIAL, "Paint");
    OrrComponent layer = SCENE_FIRST_LAYER;
    for (const MaterialGroup *group = material_groups; group->title; group++) {
        if (group->component == SCENE_MATERIAL) {
            continue;
        }
        assert_int_equal(group->component, layer++);
        uint32_t fields = 0;
        for (size_t i = 0; i < ORR_COUNT(group->rows); i++) {
            fields += group->rows[i].field != NULL;
        }
        for (size_t i = 0; i < ORR_COUNT(group->maps); i++) {
            fields += (group->maps[i].member ? 5 : 0) + (group->maps[i].scale.field != NULL);
        }
        assert_true(group->component == SCENE_SHADER ||
                    fields == orr_registry_get(registry, group->component)->field_count);
        driver_click(driver, "Add Layer");
        driver_click(driver, base_arena_format(test_arena(), "Layers/%s", group->title));
        assert_non_null(orr_entity_get(harness_world(harness), paint, group->component));
        driver_click(driver, base_arena_format(test_arena(), "%s/Remove", group->title));
        assert_null(orr_entity_get(harness_world(harness), paint, group->component));
    }
    assert_int_equal(layer, SCENE_LAST_LAYER + 1);

    harness_run(harness, "add material:Paint volume");
    assert_true(driver_shows(driver, "This needs Transmission"));
    driver_fill(driver, "Volume/Thickness", "2");
    assert_gets(harness, "material:Paint volume.thickness", "2");
    assert_false(
        edit_can_add(harness_world(harness), harness_entity(harness, "/room"), SCENE_SHEEN, NULL));
}

TEST(choosing_a_variant_is_one_step_and_shows_the_material_that_is_worn) {
    Harness *harness = *state;
    OrrWorld *world = harness_world(harness);
    assert_false(driver_exists(harness->driver, "Variant"));
    OrrEntity steel = support_object(harness, SCENE_MATERIAL, "Steel");
    SceneVariants variants = {orr_blob_create(&(OrrName){orr_name("Armoured")}, sizeof(OrrName)),
                              orr_blob_create(&steel, sizeof steel)};
    OrrEntity box = orr_entity_first_child(world, support_object(harness, SCENE_MODEL, "box"));
    orr_entity_set(world, box, SCENE_VARIANTS, &variants);
    orr_blob_release(variants.names);
    orr_blob_release(variants.materials);
    driver_step(harness->driver);
    driver_click(harness->driver, "Variant");
    driver_click(harness->driver, "Armoured");
    assert_shows(harness, "Material/Showing", "Steel");
    driver_click(harness->driver, "Variant");
    driver_click(harness->driver, "Variant/None");
    assert_shows(harness, "Material/Showing", "Paint");
    harness_run(harness, "undo");
    assert_shows(harness, "Variant", "Armoured");
}

static void wait_for_shaders(Harness *harness) {
    OrrAssets *assets = asset_project_assets(editor_project(harness->editor));
    do {
        driver_settle(harness->driver);
    } while (asset_loader_progress(assets).total);
    driver_settle(harness->driver);
}

TEST(a_shaders_uniforms_are_fields_and_its_error_shows_in_their_place) {
    assert_true(asset_project_create(test_path("game"), NULL));
    Harness *harness = harness_create(
        &(HarnessDesc){test_path("game"), "create /ball sphere; add material:default shader",
                       "Material", .alone = true, .width = 360, .height = 1200});
    Driver *driver = harness->driver;
    harness_select(harness, "/ball");
    driver_click(driver, "New Shader");
    wait_for_shaders(harness);
    assert_gets(harness, "material:default shader.file", "\"shaders/default.glsl\"");
    assert_shows(harness, "Shader/Stripes", "8");
    size_t steps = support_step_count(harness);
    driver_drag_by(driver, "Shader/Stripes", 30, 0);
    assert_int_equal(support_step_count(harness), steps + 1);
    driver_fill(driver, "Shader/Stripes", "3");
    assert_contains(harness_run(harness, "get material:default shader.parameters"), ":3}");

    test_write("game/shaders/default.glsl", "uniform mat4 twist;");
    asset_catalog_refresh(asset_project_catalog(editor_project(harness->editor)), NULL);
    wait_for_shaders(harness);
    assert_true(driver_shows(driver, "default.glsl:1: a uniform is one"));
    assert_false(driver_exists(driver, "Shader/Stripes"));
    harness_destroy(harness);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(it_edits_the_material_of_a_node_that_stays_selected),
        CASE(without_a_material_it_says_what_to_do),
        CASE(emission_is_on_exactly_when_its_weight_is_not_zero),
        CASE(a_drag_through_zero_keeps_its_widget),
        CASE(a_black_colour_turns_emission_off_and_leaves_no_picker_behind),
        CASE(a_packed_image_shows_what_each_channel_feeds),
        CASE(a_map_has_a_texture_transform_once_it_has_a_texture),
        CASE(fields_that_do_nothing_are_left_out),
        CASE(the_preview_is_drawn_only_when_it_changes),
        CASE(the_stage_holds_a_copy_of_just_what_it_shows),
        CASE(every_field_of_every_layer_can_be_added_edited_and_removed),
        CASE(choosing_a_variant_is_one_step_and_shows_the_material_that_is_worn),
        cmocka_unit_test(a_shaders_uniforms_are_fields_and_its_error_shows_in_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
