#include "level/terrain/terrain.h"
#include "physics/lab.h"

static OrrEntity add_land(Lab *lab, LevelTerrainDesc desc) {
    OrrEntity land = lab_node(lab, 0, 0, 0);
    OrrError error;
    desc.samples = 129;
    assert_ok(level_terrain_generate(lab->world, land, &desc, (OrrEntity[4]){0}, &error), &error);
    return land;
}

static SceneSpot spot_at(const Lab *lab, OrrEntity land, vec3s position) {
    SceneGround ground = scene_ground(lab->world, land);
    vec2s point = {{position.x, position.z}};
    return scene_tile_spot(scene_tile(lab->world, scene_ground_tile_at(&ground, point)), point);
}

static void dab(Lab *lab, OrrEntity land, LevelTerrainTool tool, float x, float amount) {
    level_stroke_apply(&(LevelStroke){tool, 3, amount, .point_count = 1, .points = {{{x, 0}}}},
                       lab->world, land);
}

TEST(a_character_walks_over_hills_and_seams_and_falls_down_a_hole) {
    Lab lab = lab_create(1);
    OrrEntity land = add_land(&lab, (LevelTerrainDesc){.size = 64, .height = 6});
    dab(&lab, land, LEVEL_TERRAIN_CUT, 16, 0);
    OrrEntity hero = lab_node(&lab, -12, spot_at(&lab, land, (vec3s){{-12}}).height + 0.2f, 0);
    orr_entity_set(lab.world, hero, SCENE_CHARACTER, NULL);
    lab_run(&lab, 30);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[0], 4);
    for (int tick = 0; tick < 350; tick++) {
        lab_run(&lab, 1);
        vec3s feet = lab_position(&lab, hero);
        assert_near(feet.y, spot_at(&lab, land, feet).height, 0.06f);
        assert_true(
            ((const OrrCharacter *)orr_entity_get(lab.world, hero, SCENE_CHARACTER))->grounded);
    }
    assert_near(lab_position(&lab, hero).x, 11, 1);
    assert_int_equal(lab_count_events(&lab, "contact", hero, land), 1);
    lab_run(&lab, 150);
    assert_true(lab_position(&lab, hero).y < -10);
    lab_destroy(&lab);
}

TEST(bodies_rest_on_it_until_the_ground_is_cut_away) {
    Lab lab = lab_create(1);
    OrrEntity land = add_land(&lab, (LevelTerrainDesc){.is_flat = true});
    OrrEntity ball = lab_ball(&lab, (vec3){0, 3, 0}, 0.5f);
    OrrEntity box =
        lab_make_body(&lab, lab_box(&lab, (vec3){10.3f, 2, 0}, (vec3){2, 1, 2}), (OrrRigidBody){0});
    lab_run(&lab, 240);
    assert_near(lab_position(&lab, ball).y, 0.5f, 0.02f);
    assert_near(lab_position(&lab, box).y, 0.5f, 0.02f);
    dab(&lab, land, LEVEL_TERRAIN_CUT, 0, 0);
    lab_run(&lab, 60);
    assert_true(lab_position(&lab, ball).y < -3);
    assert_near(lab_position(&lab, box).y, 0.5f, 0.02f);
    lab_destroy(&lab);
}

TEST(casts_follow_a_terrain_that_is_turned_and_scaled) {
    Lab lab = lab_create(1);
    OrrEntity land = add_land(&lab, (LevelTerrainDesc){.is_flat = true});
    dab(&lab, land, LEVEL_TERRAIN_RAISE, 10, 2);
    lab_turn(&lab, land, 90, GLM_ZUP); // Its up is now -X.
    LAB_SET(&lab, land, SCENE_TRANSFORM, SceneTransform, scale[0], 2);
    LAB_SET(&lab, land, SCENE_TRANSFORM, SceneTransform, scale[1], 3);
    lab_run(&lab, 1);
    OrrHit hit;
    assert_true(physics_cast(lab.physics, &(OrrCast){{-20, 20, 0}, {20, 20, 0}}, &hit));
    assert_true(orr_entity_equal(hit.entity, land));
    assert_near(hit.position[0], -6, 1e-3f);
    const OrrCollider ball = {ORR_SPHERE, .radius = 1};
    assert_true(physics_cast(lab.physics, &(OrrCast){{-20, 120, 5}, {20, 120, 5}, &ball}, &hit));
    assert_near(hit.fraction, 19.0f / 40, 1e-3f);
    assert_near(hit.normal[0], -1, 1e-3f);
    assert_false(physics_cast(lab.physics, &(OrrCast){{-20, 130, 5}, {20, 130, 5}}, &hit));
    lab_destroy(&lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_walks_over_hills_and_seams_and_falls_down_a_hole),
        cmocka_unit_test(bodies_rest_on_it_until_the_ground_is_cut_away),
        cmocka_unit_test(casts_follow_a_terrain_that_is_turned_and_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
