#include "support/test.h"

#include "sample_world.h"

static void triple(const OrrStep *step) {
    Counter *counters = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        counters[i].value = (counters[i].value * 3 + 1) % 1009;
    }
}

static void spawn_and_kill(const OrrStep *step) {
    const Counter *counters = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        if (counters[i].value % 11 == 0) {
            OrrValue value = {COUNTER, &counters[i]};
            OrrEntityDesc desc = {
                .parent = *(OrrEntity *)step->user, .values = &value, .value_count = 1};
            orr_defer_create(step->deferred, &desc);
        } else if (counters[i].value % 13 == 0) {
            orr_defer_destroy(step->deferred, step->rows.entities[i]);
        }
    }
}

static void label_odd(const OrrStep *step) {
    const Counter *counters = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        if (counters[i].value % 2) {
            Label label = {orr_blob_create("odd", 3)};
            orr_defer_set(step->deferred, step->rows.entities[i], LABEL, &label);
            orr_blob_release(label.text);
        } else {
            orr_defer_remove(step->deferred, step->rows.entities[i], LABEL);
        }
    }
}

static uint64_t simulate(unsigned threads, int ticks) {
    Jobs *jobs = base_jobs_create(threads);
    OrrWorld *world = sample_world_create(jobs);
    OrrEntity root = orr_entity_create(world, NULL);
    for (int i = 0; i < 10000; i++) {
        sample_counter(world, root, i);
    }
    world_system_add(world, &(OrrSystemDesc){"triple", {{{COUNTER, ORR_WRITE}}}, triple});
    world_system_add(world,
                     &(OrrSystemDesc){"spawn", {{{COUNTER, ORR_READ}}}, spawn_and_kill, &root});
    world_system_add(world, &(OrrSystemDesc){"label", {{{COUNTER, ORR_READ}}}, label_odd});
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world, 0.1f);
    }
    uint64_t hash = world_hash(world, root);
    sample_world_destroy(world);
    base_jobs_destroy(jobs);
    return hash;
}

TEST(the_number_of_threads_never_changes_a_result) {
    uint64_t alone = simulate(1, 10);
    assert_int_not_equal(alone, simulate(1, 9));
    assert_int_equal(simulate(2, 10), alone);
    assert_int_equal(simulate(7, 10), alone);
}

TEST(a_reader_sees_what_an_earlier_writer_wrote) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity entity = sample_counter(world, ORR_NO_ENTITY, 2);
    world_system_add(world, &(OrrSystemDesc){"triple", {{{COUNTER, ORR_WRITE}}}, triple});
    world_system_add(world, &(OrrSystemDesc){"label", {{{COUNTER, ORR_READ}}}, label_odd});
    world_step(world, 0.1f);
    assert_int_equal(sample_value(world, entity), 7);
    assert_non_null(orr_entity_get(world, entity, LABEL));
    sample_world_destroy(world);
}

TEST(a_query_passes_over_entities_with_an_excluded_component) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity plain = sample_counter(world, ORR_NO_ENTITY, 1);
    OrrEntity flagged = sample_counter(world, ORR_NO_ENTITY, 1);
    orr_entity_set(world, flagged, FLAG, NULL);
    world_system_add(
        world, &(OrrSystemDesc){"triple", {{{COUNTER, ORR_WRITE}, {FLAG, ORR_WITHOUT}}}, triple});
    world_step(world, 0.1f);
    assert_int_equal(sample_value(world, plain), 4);
    assert_int_equal(sample_value(world, flagged), 1);
    sample_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_threads_never_changes_a_result),
        cmocka_unit_test(a_reader_sees_what_an_earlier_writer_wrote),
        cmocka_unit_test(a_query_passes_over_entities_with_an_excluded_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
