#include "base/math.h"
#include "physics/lab.h"
#include "scene/shapes.h"

/// On a floor, and walking along X.
static OrrEntity walker(Lab *lab, float speed) {
    lab_floor(lab);
    OrrEntity node = lab_node(lab, 0, 0, 0);
    orr_entity_set(lab->world, node, SCENE_CHARACTER, NULL);
    LAB_SET(lab, node, SCENE_CHARACTER, OrrCharacter, walk[0], speed);
    return node;
}

static const OrrCharacter *character_of(const Lab *lab, OrrEntity node) {
    return orr_entity_get(lab->world, node, SCENE_CHARACTER);
}

static void run_grounded(Lab *lab, OrrEntity hero, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        lab_run(lab, 1);
        assert_true(character_of(lab, hero)->grounded);
    }
}

/// Its top passes through the floor at an X of 1.
static void add_ramp(Lab *lab, float degrees) {
    OrrEntity ramp = lab_box(lab, (vec3){1, 0, 0}, (vec3){40, 1, 10});
    LAB_SET(lab, ramp, SCENE_COLLIDER, OrrCollider, center[1], -0.5f);
    lab_turn(lab, ramp, degrees, GLM_ZUP);
}

TEST(it_walks_at_its_speed_and_slides_along_a_wall) {
    Lab lab = lab_create(1);
    OrrEntity hero = walker(&lab, 3), wall = lab_box(&lab, (vec3){4.5f, 1, 0}, (vec3){1, 4, 50});
    run_grounded(&lab, hero, 60);
    assert_near(lab_position(&lab, hero).x, 3, 1e-3f);
    assert_near(lab_position(&lab, hero).y, 0, 3e-3f);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[2], 1);
    run_grounded(&lab, hero, 60);
    assert_near(lab_position(&lab, hero).x, 4 - 0.35f, 0.01f);
    assert_near(lab_position(&lab, hero).z, 1, 0.01f);
    assert_int_equal(lab_count_events(&lab, "contact", hero, wall), 1);
    lab_destroy(&lab);
}

TEST(a_jump_peaks_at_v_squared_over_two_g_or_at_the_ceiling) {
    Lab lab = lab_create(1);
    OrrEntity hero = walker(&lab, 0);
    const float peaks[] = {25 / (2 * LAB_GRAVITY), 0.7f};
    for (size_t i = 0; i < ORR_COUNT(peaks); i++) {
        LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, velocity[1], 5);
        float peak = 0;
        for (int tick = 0; tick < 70; tick++) {
            lab_run(&lab, 1);
            peak = fmaxf(peak, lab_position(&lab, hero).y);
        }
        assert_near(peak, peaks[i], 0.005f);
        assert_true(character_of(&lab, hero)->grounded);
        lab_box(&lab, (vec3){0, 3, 0}, (vec3){4, 1, 4});
    }
    lab_destroy(&lab);
}

TEST(it_climbs_a_step_up_to_its_limit_at_any_speed) {
    const float heights[] = {0.05f, 0.2f, 0.34f, 0.37f, 0.6f}, speeds[] = {0.5f, 3, 9};
    for (size_t i = 0; i < ORR_COUNT(heights) * ORR_COUNT(speeds) * 2; i++) {
        float height = heights[i % 5], speed = speeds[i / 5 % 3];
        Lab lab = lab_create(1);
        OrrEntity hero = walker(&lab, speed);
        OrrEntity step = lab_box(&lab, (vec3){21, height - 0.5f, 0}, (vec3){1, 1, 1});
        LAB_SET(&lab, step, SCENE_TRANSFORM, SceneTransform, scale[0], 40);
        if (i >= 15) {
            OrrEntity cube = scene_shape_create(lab.world, SCENE_CUBE, ORR_NO_ENTITY);
            orr_entity_set(lab.world, step, SCENE_COLLIDER, &(OrrCollider){ORR_MESH, cube});
        }
        run_grounded(&lab, hero, 180);
        assert_near(lab_position(&lab, hero).y, height < 0.35f ? height : 0, 0.006f);
        assert_near(lab_position(&lab, hero).x, height < 0.35f ? 3 * speed : 0.65f, 0.15f);
        lab_destroy(&lab);
    }
}

TEST(it_keeps_its_feet_up_and_down_stairs) {
    Lab lab = lab_create(1);
    OrrEntity hero = walker(&lab, 3);
    for (int i = 0; i < 8; i++) {
        lab_box(&lab, (vec3){6 + 0.28f * (float)i, 0.2f * (float)i + 0.1f, 0}, (vec3){10, 0.2f, 4});
    }
    run_grounded(&lab, hero, 90);
    assert_near(lab_position(&lab, hero).y, 1.6f, 0.006f);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[0], -3);
    run_grounded(&lab, hero, 90);
    assert_near(lab_position(&lab, hero).y, 0, 0.006f);
    lab_destroy(&lab);
}

TEST(it_climbs_and_stands_on_a_slope_within_its_limit) {
    Lab lab = lab_create(1);
    OrrEntity hero = walker(&lab, 3);
    add_ramp(&lab, 44);
    run_grounded(&lab, hero, 120);
    vec3s top = lab_position(&lab, hero);
    assert_near(top.x, 6, 0.05f);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[0], 0);
    run_grounded(&lab, hero, 120);
    assert_near(glms_vec3_distance(lab_position(&lab, hero), top), 0, 0.005f);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[0], -6);
    run_grounded(&lab, hero, 60);
    assert_near(lab_position(&lab, hero).y, 0, 0.006f);
    lab_destroy(&lab);
}

TEST(it_slides_off_a_steeper_slope_and_cannot_climb_back) {
    Lab lab = lab_create(1);
    OrrEntity hero = walker(&lab, 0);
    add_ramp(&lab, 48);
    LAB_SET(&lab, hero, SCENE_TRANSFORM, SceneTransform, translation[0], 3);
    LAB_SET(&lab, hero, SCENE_TRANSFORM, SceneTransform, translation[1], 3);
    lab_run(&lab, 90);
    assert_near(lab_position(&lab, hero).y, 0, 0.01f);
    LAB_SET(&lab, hero, SCENE_CHARACTER, OrrCharacter, walk[0], 5);
    run_grounded(&lab, hero, 120);
    assert_near(lab_position(&lab, hero).y, 0, 0.01f);
    lab_destroy(&lab);
}

TEST(it_rides_a_platform_that_turns_and_rises_or_sinks) {
    for (int way = -1; way <= 1; way += 2) {
        Lab lab = lab_create(1);
        OrrEntity hero = walker(&lab, 0),
                  deck = lab_box(&lab, (vec3){-2, 9.5f, 0}, (vec3){6, 1, 6});
        lab_make_body(&lab, deck, (OrrRigidBody){ORR_KINEMATIC});
        LAB_SET(&lab, hero, SCENE_TRANSFORM, SceneTransform, translation[1], 10);
        lab_run(&lab, 5);
        for (int tick = 1; tick <= 60; tick++) {
            LAB_SET(&lab, deck, SCENE_TRANSFORM, SceneTransform, translation[1],
                    9.5f + (float)(way * tick) / 10);
            lab_turn(&lab, deck, 1.5f * (float)tick, GLM_YUP);
            run_grounded(&lab, hero, 1);
        }
        vec3s expected = {{-2, 10 + 6 * (float)way, -2}};
        assert_near(glms_vec3_distance(lab_position(&lab, hero), expected), 0, 0.01f);
        lab_destroy(&lab);
    }
}

TEST(it_pushes_a_crate_that_is_not_too_heavy_and_sets_off_triggers) {
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        Lab lab = lab_create(1);
        OrrEntity hero = walker(&lab, 2),
                  crate = lab_box(&lab, (vec3){2, 0.5f, 0}, (vec3){1, 1, 1});
        lab_make_body(&lab, crate, (OrrRigidBody){.mass = is_heavy ? 500 : 20});
        OrrEntity zone = lab_box(&lab, (vec3){3, 1, 0}, (vec3){1, 1, 1});
        LAB_SET(&lab, zone, SCENE_COLLIDER, OrrCollider, trigger, true);
        run_grounded(&lab, hero, 180);
        assert_near(lab_position(&lab, crate).x, is_heavy ? 2 : 6.6f, 0.3f);
        assert_near(lab_position(&lab, crate).x - lab_position(&lab, hero).x, 0.85f, 0.05f);
        assert_int_equal(lab_count_events(&lab, "trigger_exit", zone, hero), !is_heavy);
        lab_destroy(&lab);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_at_its_speed_and_slides_along_a_wall),
        cmocka_unit_test(a_jump_peaks_at_v_squared_over_two_g_or_at_the_ceiling),
        cmocka_unit_test(it_climbs_a_step_up_to_its_limit_at_any_speed),
        cmocka_unit_test(it_keeps_its_feet_up_and_down_stairs),
        cmocka_unit_test(it_climbs_and_stands_on_a_slope_within_its_limit),
        cmocka_unit_test(it_slides_off_a_steeper_slope_and_cannot_climb_back),
        cmocka_unit_test(it_rides_a_platform_that_turns_and_rises_or_sinks),
        cmocka_unit_test(it_pushes_a_crate_that_is_not_too_heavy_and_sets_off_triggers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
