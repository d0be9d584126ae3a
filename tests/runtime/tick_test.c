#include "fixture.h"
#include "runtime/blend.h"
#include "scene/transform.h"
#include "world/watch.h"

#include <string.h>

static Buffer trace;
static OrrComponent spark;

static void note(OrrGame *game) {
    base_buffer_format(&trace, "%s@%u ", runtime_running_system(), orr_time_tick(game));
}

static void assert_trace(const char *expected) {
    assert_string_equal(base_buffer_text(&trace), expected);
    base_buffer_free(&trace);
}

static void register_phases(OrrGame *game) {
    orr_game_add_system(game, ORR_LATE, "late", note);
    orr_game_add_system(game, ORR_UPDATE, "first", note);
    orr_game_add_system(game, ORR_START, "start", note);
    orr_game_add_system(game, ORR_UPDATE, "second", note);
}

TEST(systems_run_by_phase_and_then_in_order) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_phases});
    fixture_run(game, 2);
    assert_trace("start@0 first@0 second@0 late@0 first@1 second@1 late@1 ");
    assert_null(runtime_running_system());
    runtime_destroy(game);
}

static void scatter(OrrGame *game) {
    for (int i = 0; i < 200; i++) {
        OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Spark");
        orr_node_set_position(game, node, (float[]){orr_random_between(game, 0, 1), 0, 0});
        orr_entity_set(orr_game_world(game), node, spark, NULL);
    }
}

static void drift(const OrrStep *step) {
    OrrTransform *transforms = step->rows.columns[1];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        transforms[i].translation[0] += 2 * step->seconds;
        if (transforms[i].translation[0] > 1) {
            orr_defer_destroy(step->deferred, step->rows.entities[i]);
            orr_defer_create(step->deferred,
                             &(OrrEntityDesc){.parent = orr_scene_root(step->user),
                                              .values = (OrrValue[]){{ORR_TRANSFORM}, {spark}},
                                              .value_count = 2});
        }
    }
}

static void register_sparks(OrrGame *game) {
    spark = orr_game_add_component(game, &(OrrComponentDesc){"spark"});
    orr_game_add_system(game, ORR_UPDATE, "scatter", scatter);
    orr_game_add_parallel_system(
        game, ORR_UPDATE,
        &(OrrSystemDesc){"drift", {{{spark}, {ORR_TRANSFORM, ORR_WRITE}}}, drift});
}

/// The hash, and the id of the newest node.
static uint64_t outcome(unsigned threads, uint64_t seed) {
    Jobs *jobs = base_jobs_create(threads);
    OrrGame *game =
        fixture_start((RuntimeDesc){.code.entry = register_sparks, .jobs = jobs, .seed = seed});
    fixture_run(game, 40);
    OrrWorld *world = orr_game_world(game);
    OrrId newest = orr_entity_id(world, orr_entity_last_child(world, orr_scene_root(game)));
    uint64_t hash = fixture_hash(game);
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
    base_jobs_destroy(jobs);
    return hash ^ newest;
}

TEST(the_seed_alone_decides_the_hash_and_the_ids) {
    uint64_t expected = outcome(1, 0);
    assert_int_equal(outcome(2, 0), expected);
    assert_int_equal(outcome(7, 0), expected);
    assert_int_not_equal(outcome(1, 1), expected);
}

static void listen(OrrGame *game) {
    for (const OrrEvent *ring = NULL; (ring = orr_event_next(game, "ring", ring));) {
        base_buffer_format(&trace, "%s:%s%g@%u ", runtime_running_system(),
                           orr_node_name(game, ring->entity), (double)ring->value,
                           orr_time_tick(game));
    }
}

static void ring_twice(OrrGame *game) {
    if (orr_time_tick(game) == 0) {
        orr_event_send(game, &(OrrEvent){orr_name("ring"), .value = 1});
        orr_event_send(game, &(OrrEvent){orr_name("knock")});
        orr_event_send(game, &(OrrEvent){orr_name("ring"), .value = 2});
    }
}

static void register_ringers(OrrGame *game) {
    orr_game_add_system(game, ORR_UPDATE, "before", listen);
    orr_game_add_system(game, ORR_UPDATE, "sender", ring_twice);
    orr_game_add_system(game, ORR_UPDATE, "after", listen);
}

TEST(every_system_sees_an_event_once_in_the_next_tick) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_ringers});
    fixture_run(game, 3);
    assert_trace("before:1@1 before:2@1 after:1@1 after:2@1 ");
    runtime_destroy(game);
}

static void register_listener(OrrGame *game) {
    orr_game_add_system(game, ORR_UPDATE, "ear", listen);
}

TEST(timers_fire_on_time_and_end_with_their_entity) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_listener});
    OrrEntity bell = orr_node_create(game, ORR_NO_ENTITY, "bell");
    OrrEntity once = orr_timer_start(game, &(OrrTimerDesc){"ring", 0.25f});
    orr_timer_start(game, &(OrrTimerDesc){"ring", 0.1f, .repeats = true, .entity = bell});
    fixture_run(game, 13);
    orr_entity_destroy(orr_game_world(game), bell);
    fixture_run(game, 30);
    assert_trace("ear:bell0@6 ear:bell0@12 ear:0@15 ");
    assert_false(orr_entity_alive(orr_game_world(game), once));
    runtime_destroy(game);
}

TEST(the_clock_carries_fractions_and_drops_a_stall) {
    RuntimeClock clock = {0};
    uint32_t ticks = 0;
    for (int frame = 0; frame < 145; frame++) {
        ticks += runtime_clock_advance(&clock, 1.0 / 144);
    }
    assert_int_equal(ticks, 60);
    assert_int_equal(runtime_clock_advance(&clock, 1000), 15);
    assert_int_equal(runtime_clock_advance(&clock, 0), 0);
}

TEST(drawing_between_ticks_leaves_no_trace_in_the_world) {
    OrrGame *game = fixture_start((RuntimeDesc){0});
    OrrWorld *world = orr_game_world(game);
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Mover");
    fixture_run(game, 1);
    RuntimeBlend *blend = runtime_blend_create(world);
    orr_node_set_position(game, node, (float[]){4, 0, 0});
    orr_node_rotate(game, node, (float[]){0, 1, 0}, 1);
    OrrEntity born = orr_node_create(game, node, "Born");
    fixture_run(game, 1);
    runtime_blend_note_tick(blend);
    uint64_t version = world_version(world);

    runtime_blend_begin(blend, NULL, 0.5f);
    assert_float_equal(scene_world_matrix(world, node).m30, 2, 1e-6f);
    assert_float_equal(scene_world_matrix(world, node).m00, cosf(0.5f), 1e-5f);
    assert_float_equal(scene_world_matrix(world, born).m30, 4, 0);
    runtime_blend_end(blend);
    assert_float_equal(scene_world_matrix(world, node).m30, 4, 0);
    assert_int_equal(world_version(world), version);
    runtime_blend_destroy(blend);
    runtime_destroy(game);
}

TEST(nodes_move_and_turn_in_world_space) {
    OrrGame *game = fixture_start((RuntimeDesc){0});
    OrrEntity arm = orr_node_create(game, ORR_NO_ENTITY, "Arm");
    OrrEntity hand = orr_node_create(game, arm, "Hand");
    orr_node_set_position(game, hand, (float[]){1, 0, 0});
    orr_node_rotate(game, arm, (float[]){0, 2, 0}, GLM_PI_2f);
    float position[3];
    orr_node_position(game, hand, position);
    assert_float_equal(position[2], -1, 1e-5f);

    orr_node_set_position(game, hand, (float[]){1, 2, 3});
    orr_node_look_at(game, hand, (float[]){3, 3, 5});
    fixture_run(game, 1);
    const OrrPlacement *placement = orr_entity_get(orr_game_world(game), hand, ORR_PLACEMENT);
    for (int i = 0; i < 3; i++) {
        assert_float_equal(placement->matrix[3][i], (float)(i + 1), 1e-5f);
        assert_float_equal(placement->matrix[2][i], (i == 1 ? -1.0f : -2.0f) / 3, 1e-5f);
    }
    assert_true(orr_entity_equal(orr_node_find(game, ORR_NO_ENTITY, "Hand"), hand));
    assert_true(orr_entity_equal(orr_node_find(game, ORR_NO_ENTITY, "/Arm/Hand"), hand));
    assert_int_equal(orr_node_find(game, ORR_NO_ENTITY, "/Hand").index, 0);
    assert_int_equal(orr_node_find(game, arm, "Arm").index, 0);
    runtime_destroy(game);
}

static void err_in_parallel(const OrrStep *step) {
    orr_random_below(step->user, 3);
}

static void err_alone(OrrGame *game) {
    orr_scene_set_camera(game, orr_node_find(game, ORR_NO_ENTITY, "Lamp"));
    orr_node_set_position(game, ORR_NO_ENTITY, (float[]){0, 0, 0});
    orr_draw_sphere(game, (float[]){NAN, 0, 0}, 1, 0);
    orr_variable(game, "nothing");
    orr_save_write(game, "../up");
    orr_game_add_system(game, ORR_UPDATE, "more", note);
}

static void register_mistakes(OrrGame *game) {
    orr_game_add_system(game, ORR_UPDATE, "clumsy", err_alone);
    orr_game_add_parallel_system(game, ORR_UPDATE,
                                 &(OrrSystemDesc){"hasty", {{{ORR_TRANSFORM}}}, err_in_parallel});
}

static void register_too_eagerly(OrrGame *game) {
    orr_node_create(game, ORR_NO_ENTITY, "Early");
}

TEST(a_wrong_call_is_named_once_with_its_system) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_mistakes});
    orr_node_create(game, ORR_NO_ENTITY, "Lamp");
    fixture_listen();
    fixture_run(game, 3);
    assert_string_equal(fixture_heard(),
                        "orr_scene_set_camera: \"Lamp\" has no camera (in clumsy)\n"
                        "orr_node_set_position: `node` is no entity (in clumsy)\n"
                        "orr_draw_sphere: `center` is not finite (in clumsy)\n"
                        "orr_variable: there is no variable nothing (in clumsy)\n"
                        "orr_save_write: a slot is a name, and \"../up\" is a path (in clumsy)\n"
                        "orr_game_add_system: it works only inside orr_game_register (in clumsy)\n"
                        "orr_random_below: a parallel system can't call this (in hasty)\n");
    runtime_destroy(game);
    OrrError error;
    assert_null(runtime_create(&(RuntimeDesc){.code.entry = register_too_eagerly}, &error));
    assert_contains(error.message, "orr_node_create: orr_game_register is too early");
}

static void register_nothing_at_all(OrrGame *game) {
    orr_game_add_component(game, NULL);
    orr_game_add_parallel_system(game, ORR_UPDATE, NULL);
    orr_game_add_variable(game, NULL);
    orr_game_add_command(game, NULL);
}

TEST(a_missing_description_is_a_wrong_call) {
    OrrError error;
    assert_null(runtime_create(&(RuntimeDesc){.code.entry = register_nothing_at_all}, &error));
    assert_contains(error.message, "orr_game_add_component: `desc` is NULL");
    OrrGame *game = fixture_start((RuntimeDesc){0});
    fixture_listen();
    orr_timer_start(game, NULL);
    orr_tween_start(game, NULL);
    orr_event_send(game, NULL);
    assert_float_equal(orr_random_between(game, NAN, 1), 0, 0);
    assert_string_equal(fixture_heard(), "orr_timer_start: `desc` is NULL\n"
                                         "orr_tween_start: `desc` is NULL\n"
                                         "orr_event_send: `event` is NULL\n"
                                         "orr_random_between: `low` is not finite\n");
    runtime_destroy(game);
}

static bool summon(OrrGame *game, const char *const *arguments, size_t count, OrrError *error) {
    assert_int_equal(count, 1);
    orr_draw_box(game, (float[]){0, 0, 0}, (float[]){2, 2, 2}, 0x102030);
    return strcmp(arguments[0], "dragon") != 0
               ? orr_node_create(game, ORR_NO_ENTITY, arguments[0]).index
               : orr_fail(error, "too big");
}

static void register_console(OrrGame *game) {
    orr_game_add_command(game, &(OrrCommandDesc){"summon", "NAME", "Makes one.", summon});
    orr_game_add_variable(game, &(OrrVariableDesc){"gravity", 10, .min = 0, .max = 20});
}

TEST(the_console_reaches_commands_and_variables) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_console});
    assert_string_equal(fixture_execute(game, "summon cat; gravity 3.5; gravity"), "3.5\n");
    assert_int_not_equal(orr_node_find(game, ORR_NO_ENTITY, "cat").index, 0);
    size_t count;
    assert_int_equal(runtime_lines(game, &count)->color, 0xff302010);
    assert_int_equal(count, 12);
    assert_contains(fixture_execute(game, "summon dragon"), "too big");
    assert_contains(fixture_execute(game, "summon"), "NAME");
    assert_contains(fixture_execute(game, "gravity heavy"), "heavy");
    assert_float_equal(orr_variable(game, "gravity"), 3.5f, 0);
    fixture_execute(game, "quit");
    assert_true(runtime_has_quit(game));
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_by_phase_and_then_in_order),
        cmocka_unit_test(the_seed_alone_decides_the_hash_and_the_ids),
        cmocka_unit_test(every_system_sees_an_event_once_in_the_next_tick),
        cmocka_unit_test(timers_fire_on_time_and_end_with_their_entity),
        cmocka_unit_test(the_clock_carries_fractions_and_drops_a_stall),
        cmocka_unit_test(drawing_between_ticks_leaves_no_trace_in_the_world),
        cmocka_unit_test(nodes_move_and_turn_in_world_space),
        cmocka_unit_test(a_wrong_call_is_named_once_with_its_system),
        cmocka_unit_test(a_missing_description_is_a_wrong_call),
        cmocka_unit_test(the_console_reaches_commands_and_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
