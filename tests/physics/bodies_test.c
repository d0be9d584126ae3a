#include "base/math.h"
#include "physics/lab.h"
#include "scene/shapes.h"
#include "world/watch.h"

static OrrEntity crate(Lab *lab, float x, float y, float z) {
    return lab_make_body(lab, lab_box(lab, (vec3){x, y, z}, (vec3){1, 1, 1}), (OrrRigidBody){0});
}

static void scale(Lab *lab, OrrEntity node, vec3 factors) {
    for (int i = 0; i < 3; i++) {
        LAB_SET(lab, node, SCENE_TRANSFORM, SceneTransform, scale[i], factors[i]);
    }
}

TEST(a_body_falls_half_g_t_squared) {
    Lab lab = lab_create(1);
    OrrEntity ball = lab_ball(&lab, (vec3){0, 0, 0}, 0.5f);
    lab_run(&lab, 120);
    assert_near(lab_body(&lab, ball)->velocity[1], -2 * LAB_GRAVITY, 1e-3f);
    assert_near(lab_position(&lab, ball).y, -2 * LAB_GRAVITY, 0.1f);
    orr_entity_set(lab.world, lab.scene, SCENE_GRAVITY, &(OrrGravity){{1, 0, 0}});
    lab_run(&lab, 60);
    assert_near(lab_body(&lab, ball)->velocity[0], 1, 1e-3f);
    lab_destroy(&lab);
}

TEST(every_shape_rests_on_a_box_and_on_a_mesh_and_then_writes_nothing) {
    static const float heights[] = {0.5f, 0.5f, 0.5f, 0.5f, 1, 1};
    for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
        Lab lab = lab_create(1);
        OrrEntity cube = scene_shape_create(lab.world, SCENE_CUBE, ORR_NO_ENTITY);
        OrrEntity floor = lab_floor(&lab), bodies[ORR_COUNT(heights)];
        if (on_mesh) {
            orr_entity_set(lab.world, floor, SCENE_MESH, &(SceneMesh){cube});
            orr_entity_set(lab.world, floor, SCENE_COLLIDER, NULL);
            scale(&lab, floor, (vec3){100, 1, 100});
        }
        for (OrrShape shape = ORR_MESH; shape <= ORR_CYLINDER; shape++) {
            OrrCollider collider = SCENE_DEFAULT_COLLIDER;
            collider.shape = shape;
            collider.model = cube;
            bodies[shape] = crate(&lab, 3 * (float)shape + 5, heights[shape] + 0.05f, 0);
            orr_entity_set(lab.world, bodies[shape], SCENE_COLLIDER, &collider);
        }
        lab_run(&lab, 30);
        for (size_t i = 0; i < ORR_COUNT(bodies); i++) {
            assert_near(lab_position(&lab, bodies[i]).y, heights[i], 0.006f);
        }
        orr_entity_destroy(lab.world, bodies[ORR_CAPSULE]); // It balances on a point.
        lab_run(&lab, 400);
        uint64_t version = world_version(lab.world);
        lab_run(&lab, 10);
        assert_int_equal(world_version(lab.world), version);

        orr_entity_destroy(lab.world, floor);
        lab_run(&lab, 60);
        assert_true(lab_position(&lab, bodies[ORR_BOX]).y < -4);
        lab_destroy(&lab);
    }
}

TEST(a_bounce_keeps_restitution_squared_of_the_height) {
    Lab lab = lab_create(1);
    OrrEntity floor = lab_floor(&lab), ball = lab_ball(&lab, (vec3){0, 4.5f, 0}, 0.5f);
    LAB_SET(&lab, ball, SCENE_COLLIDER, OrrCollider, restitution, 0.7f);
    lab_run(&lab, 60);
    float peak = 0;
    for (int i = 0; i < 60; i++) {
        lab_run(&lab, 1);
        peak = fmaxf(peak, lab_position(&lab, ball).y - 0.5f);
    }
    assert_near(peak, 4 * 0.7f * 0.7f, 0.08f);
    assert_int_equal(lab_count_events(&lab, "contact", ball, floor), 1);
    assert_int_equal(lab_count_events(&lab, "contact_end", floor, ball), 1);
    const OrrEvent *hit = &lab.events.items[0];
    assert_near(hit->value, sqrtf(2 * LAB_GRAVITY * 4), 0.2f);
    assert_near(hit->normal[1], orr_entity_equal(hit->entity, ball) ? 1 : -1, 1e-3f);
    lab_destroy(&lab);
}

TEST(friction_stops_a_slide_in_v_squared_over_two_mu_g) {
    Lab lab = lab_create(1);
    OrrEntity floor = lab_floor(&lab), box = crate(&lab, 0, 0.5f, 0);
    lab_run(&lab, 200);
    LAB_SET(&lab, box, SCENE_RIGID_BODY, OrrRigidBody, velocity[0], 5);
    lab_run(&lab, 120);
    assert_near(lab_position(&lab, box).x, 25 / LAB_GRAVITY, 0.08f);
    assert_int_equal(lab_count_events(&lab, "contact", box, floor), 1);
    lab_destroy(&lab);
}

TEST(pushes_obey_newton) {
    Lab lab = lab_create(1);
    OrrEntity box =
        lab_make_body(&lab, crate(&lab, 0, 0, 0), (OrrRigidBody){.mass = 6, .weightless = true});
    lab_run(&lab, 0);
    assert_true(physics_push(lab.physics, box,
                             &(PhysicsPush){.impulse = {{0, 0, 6}}, .point = (vec3){0.5f, 0, 0}}));
    assert_near(lab_body(&lab, box)->velocity[2], 1, 1e-4f);
    assert_near(lab_body(&lab, box)->angular_velocity[1], -3, 1e-3f); // Its inertia is m / 6.
    physics_push(lab.physics, box, &(PhysicsPush){.force = {{360, 0, 0}}});
    lab_run(&lab, 10);
    assert_near(lab_body(&lab, box)->velocity[0], 1, 1e-4f);
    assert_false(physics_push(lab.physics, lab.scene, &(PhysicsPush){0}));
    lab_destroy(&lab);
}

TEST(a_compound_turns_about_the_centre_of_its_volume) {
    Lab lab = lab_create(1);
    OrrEntity body = lab_node(&lab, 0, 0, 0), ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = lab_box(&lab, (vec3){1 + 2 * (float)i, 0, 0}, (vec3){1, 1, 1});
        orr_entity_move(lab.world, ends[i], body, ORR_NO_ENTITY);
    }
    lab_run(&lab, 1);
    lab_make_body(&lab, body,
                  (OrrRigidBody){.weightless = true, .angular_velocity = {0, GLM_PIf, 0}});
    lab_run(&lab, 60);
    assert_near(lab_position(&lab, ends[0]).x, 3, 0.01f);
    assert_near(lab_position(&lab, ends[1]).x, 1, 0.01f);
    lab_destroy(&lab);
}

TEST(a_body_has_its_parents_scale_and_not_its_motion) {
    static vec3 scales[] = {{2, 2, 2}, {-2, 2, 2}, {1, 2, 3}};
    for (size_t i = 0; i < ORR_COUNT(scales); i++) {
        Lab lab = lab_create(1);
        lab_floor(&lab);
        OrrEntity parent = lab_node(&lab, 5, 1, 0), box = crate(&lab, 0, 1, 0);
        scale(&lab, parent, scales[i]);
        lab_turn(&lab, parent, 30, GLM_YUP);
        orr_entity_move(lab.world, box, parent, ORR_NO_ENTITY);
        for (int tick = 1; tick < 240; tick++) {
            lab_run(&lab, 1);
            LAB_SET(&lab, parent, SCENE_TRANSFORM, SceneTransform, translation[2],
                    (float)tick / 50);
        }
        lab_run(&lab, 1);
        assert_near(glms_vec3_distance(lab_position(&lab, box), (vec3s){{5, 1, 0}}), 0, 0.02f);
        const SceneTransform *local = orr_entity_get(lab.world, box, SCENE_TRANSFORM);
        assert_near(fabsf(local->rotation[3]), 1, 1e-3f);

        LAB_SET(&lab, box, SCENE_TRANSFORM, SceneTransform, translation[1], 10);
        lab_run(&lab, 1);
        assert_near(lab_position(&lab, box).y, 21, 0.01f);
        lab_destroy(&lab);
    }
}

TEST(a_collider_under_a_moving_parent_carries_what_lies_on_it) {
    Lab lab = lab_create(1);
    OrrEntity lift = lab_node(&lab, 0, 0, 0), box = crate(&lab, 0, 0.5f, 0);
    orr_entity_move(lab.world, lab_box(&lab, (vec3){0, -0.5f, 0}, (vec3){4, 1, 4}), lift,
                    ORR_NO_ENTITY);
    lab_run(&lab, 200);
    for (int tick = 1; tick <= 120; tick++) {
        LAB_SET(&lab, lift, SCENE_TRANSFORM, SceneTransform, translation[0], (float)tick / 60);
        LAB_SET(&lab, lift, SCENE_TRANSFORM, SceneTransform, translation[1], (float)tick / 60);
        lab_run(&lab, 1);
    }
    assert_near(lab_position(&lab, box).x, 1.95f, 0.07f);
    assert_near(lab_position(&lab, box).y, 2.5f, 0.01f);
    lab_destroy(&lab);
}

TEST(triggers_report_and_layers_let_through) {
    Lab lab = lab_create(1);
    OrrEntity floor = lab_floor(&lab), zone = lab_box(&lab, (vec3){0, 1, 0}, (vec3){9, 3, 9});
    LAB_SET(&lab, zone, SCENE_COLLIDER, OrrCollider, trigger, true);
    LAB_SET(&lab, floor, SCENE_COLLIDER, OrrCollider, layer, 3);
    OrrEntity stays = lab_ball(&lab, (vec3){0, 4, 0}, 0.5f),
              goes = lab_ball(&lab, (vec3){2, 4, 0}, 0.5f);
    LAB_SET(&lab, goes, SCENE_COLLIDER, OrrCollider, ignores, 1u << 3);
    lab_run(&lab, 300);
    assert_int_equal(lab_count_events(&lab, "trigger_enter", zone, stays), 1);
    assert_int_equal(lab_count_events(&lab, "trigger_exit", zone, stays), 0);
    assert_int_equal(lab_count_events(&lab, "trigger_exit", zone, goes), 1);
    assert_int_equal(lab_count_events(&lab, "trigger_enter", zone, floor), 0);
    orr_entity_destroy(lab.world, stays);
    lab_run(&lab, 1);
    assert_int_equal(lab_count_events(&lab, "trigger_exit", zone, stays), 1);
    lab_destroy(&lab);
}

TEST(a_fast_body_stops_at_a_thin_wall) {
    Lab lab = lab_create(1);
    lab_box(&lab, (vec3){10.3f, 0, 0}, (vec3){0.02f, 9, 9});
    OrrEntity shot = lab_make_body(&lab, lab_ball(&lab, (vec3){0, 0, 0}, 0.05f),
                                   (OrrRigidBody){.fast = true, .velocity = {300}});
    lab_run(&lab, 10);
    assert_true(lab_position(&lab, shot).x < 10.3f);
    lab_destroy(&lab);
}

TEST(casts_find_the_first_surface_in_the_active_scene) {
    Lab lab = lab_create(1);
    OrrEntity floor = lab_floor(&lab), ball = lab_ball(&lab, (vec3){0, 3, 0}, 1);
    orr_entity_move(lab.world, crate(&lab, 0, 8, 0), scene_create_scene(lab.world, "Other"),
                    ORR_NO_ENTITY);
    lab_run(&lab, 0);
    OrrHit hit;
    OrrCast cast = {.from = {0, 10, 0}, .to = {0, -10, 0}};
    assert_true(physics_cast(lab.physics, &cast, &hit));
    assert_true(orr_entity_equal(hit.entity, ball));
    assert_near(hit.position[1], 4, 1e-3f);
    assert_near(hit.normal[1], 1, 1e-3f);
    cast.ignore = ball;
    cast.shape = &(OrrCollider){ORR_CAPSULE, .radius = 0.5f, .height = 4};
    assert_true(physics_cast(lab.physics, &cast, &hit));
    assert_true(orr_entity_equal(hit.entity, floor));
    assert_near(hit.fraction, 0.4f, 1e-3f);
    cast.rotation[0] = cast.rotation[3] = 1;
    assert_true(physics_cast(lab.physics, &cast, &hit));
    assert_near(hit.fraction, 0.475f, 1e-3f);
    cast.ignores = 1;
    assert_false(physics_cast(lab.physics, &cast, &hit));
    lab_destroy(&lab);
}

TEST(nonsense_leaves_the_world_finite) {
    Lab lab = lab_create(1);
    lab_floor(&lab);
    OrrEntity nodes[] = {crate(&lab, 0, 1, 0), crate(&lab, 2, 1, 0), crate(&lab, 4, 1, 0),
                         crate(&lab, 6, 1, 0)};
    lab_make_body(&lab, nodes[0], (OrrRigidBody){.mass = NAN, .velocity = {NAN, INFINITY, 0}});
    orr_entity_set(lab.world, nodes[1], SCENE_COLLIDER,
                   &(OrrCollider){99, .radius = -1, .height = NAN});
    scale(&lab, nodes[2], GLM_VEC3_ZERO);
    orr_entity_set(lab.world, nodes[3], SCENE_CHARACTER, &(OrrCharacter){.walk = {NAN}});
    lab_run(&lab, 60);
    for (size_t i = 0; i < ORR_COUNT(nodes); i++) {
        assert_true(glms_vec3_isvalid(lab_position(&lab, nodes[i])));
    }
    lab_destroy(&lab);
}

static uint64_t hash_of_a_collapse(unsigned threads) {
    Lab lab = lab_create(threads);
    lab_floor(&lab);
    for (int i = 0; i < 3000; i++) {
        lab_node(&lab, 0, 0, 0); // Enough for the transforms to be shared between threads.
    }
    for (int i = 0; i < 40; i++) {
        lab_turn(&lab, crate(&lab, (float)(i % 3) * 0.7f, 1 + (float)i * 0.9f, 0), (float)i * 20,
                 (vec3){1, 2, 3});
    }
    lab_run(&lab, 180);
    uint64_t hash = world_hash(lab.world, lab.scene) + lab.events.count;
    lab_destroy(&lab);
    return hash;
}

TEST(a_pile_falls_the_same_way_on_every_run) {
    assert_int_equal(hash_of_a_collapse(1), hash_of_a_collapse(4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_half_g_t_squared),
        cmocka_unit_test(every_shape_rests_on_a_box_and_on_a_mesh_and_then_writes_nothing),
        cmocka_unit_test(a_bounce_keeps_restitution_squared_of_the_height),
        cmocka_unit_test(friction_stops_a_slide_in_v_squared_over_two_mu_g),
        cmocka_unit_test(pushes_obey_newton),
        cmocka_unit_test(a_compound_turns_about_the_centre_of_its_volume),
        cmocka_unit_test(a_body_has_its_parents_scale_and_not_its_motion),
        cmocka_unit_test(a_collider_under_a_moving_parent_carries_what_lies_on_it),
        cmocka_unit_test(triggers_report_and_layers_let_through),
        cmocka_unit_test(a_fast_body_stops_at_a_thin_wall),
        cmocka_unit_test(casts_find_the_first_surface_in_the_active_scene),
        cmocka_unit_test(nonsense_leaves_the_world_finite),
        cmocka_unit_test(a_pile_falls_the_same_way_on_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
