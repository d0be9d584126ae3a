#include "physics/lab.h"

static OrrEntity tied_ball(Lab *lab, vec3 position, OrrJoint joint) {
    OrrEntity ball = lab_ball(lab, position, 0.05f);
    orr_entity_set(lab->world, ball, SCENE_JOINT, &joint);
    return ball;
}

/// The mean time between the moments when a coordinate passes upward through a value.
static float period_of(Lab *lab, OrrEntity node, int axis, float middle) {
    int first = 0, last = 0, count = 0;
    for (int tick = 1; tick < 720; tick++) {
        float before = lab_position(lab, node).raw[axis];
        lab_run(lab, 1);
        if (tick > 1 && before < middle && lab_position(lab, node).raw[axis] >= middle) {
            first = count++ ? first : tick;
            last = tick;
        }
    }
    return (float)(last - first) * LAB_TICK / (float)(count - 1);
}

TEST(a_pendulum_has_the_period_of_its_length) {
    for (OrrJointType type = ORR_BALL_JOINT; type <= ORR_HINGE_JOINT; type++) {
        Lab lab = lab_create(1);
        float x = 2 * sinf(0.1f), y = -2 * cosf(0.1f);
        OrrEntity bob = tied_ball(&lab, (vec3){x, y, 0},
                                  (OrrJoint){type, .anchor = {-x, -y, 0}, .axis = {0, 0, 1}});
        assert_near(period_of(&lab, bob, 0, 0), 2 * GLM_PIf * sqrtf(2 / LAB_GRAVITY), 0.015f);
        lab_destroy(&lab);
    }
}

TEST(a_spring_has_the_period_of_its_stiffness) {
    Lab lab = lab_create(1);
    OrrEntity bob = tied_ball(&lab, (vec3){0, 0, 0}, (OrrJoint){ORR_SLIDER_JOINT, .stiffness = 10});
    assert_near(period_of(&lab, bob, 1, -LAB_GRAVITY / 10), 2 * GLM_PIf / sqrtf(10), 0.02f);
    lab_destroy(&lab);
}

TEST(motors_drive_forwards_to_the_upper_limit) {
    Lab lab = lab_create(1);
    OrrJoint joint = {ORR_SLIDER_JOINT, .limited = true,  .lower = -0.2f,
                      .upper = 1,       .motor_speed = 1, .motor_force = 100};
    OrrEntity piston = tied_ball(&lab, (vec3){5, 0, 0}, joint);
    joint.type = ORR_HINGE_JOINT;
    joint.anchor[0] = -1;
    OrrEntity door = tied_ball(&lab, (vec3){1, 0, 0}, joint);
    LAB_SET(&lab, door, SCENE_COLLIDER, OrrCollider, radius, 0.8f);
    lab_run(&lab, 30);
    assert_near(lab_position(&lab, piston).y, 0.5f, 0.02f);
    assert_near(lab_position(&lab, door).z, -sinf(0.5f), 0.02f);

    // As after loading a saved game, the limits still count from where the joints began.
    physics_destroy(lab.physics);
    lab.physics = physics_create(lab.world);
    lab_run(&lab, 90);
    assert_near(lab_position(&lab, piston).y, 1, 0.02f);
    assert_near(lab_position(&lab, door).z, -sinf(1), 0.02f);
    lab_destroy(&lab);
}

TEST(a_joint_breaks_under_too_much_weight_or_when_its_other_goes) {
    Lab lab = lab_create(1);
    OrrEntity strong = tied_ball(&lab, (vec3){0, 0, 0}, (OrrJoint){.break_force = 25});
    OrrEntity hung = tied_ball(&lab, (vec3){0, -0.2f, 0}, (OrrJoint){.other = strong});
    OrrEntity weak = tied_ball(&lab, (vec3){3, 0, 0}, (OrrJoint){.break_force = 8});
    lab_run(&lab, 60);
    assert_near(lab_position(&lab, hung).y, -0.2f, 0.005f);
    assert_true(lab_position(&lab, weak).y < -4);
    assert_int_equal(lab_count_events(&lab, "joint_broken", weak, ORR_NO_ENTITY), 1);
    orr_entity_destroy(lab.world, strong);
    lab_run(&lab, 60);
    assert_true(lab_position(&lab, hung).y < -4);
    assert_int_equal(lab_count_events(&lab, "joint_broken", hung, strong), 1);
    lab_destroy(&lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_the_period_of_its_length),
        cmocka_unit_test(a_spring_has_the_period_of_its_stiffness),
        cmocka_unit_test(motors_drive_forwards_to_the_upper_limit),
        cmocka_unit_test(a_joint_breaks_under_too_much_weight_or_when_its_other_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
