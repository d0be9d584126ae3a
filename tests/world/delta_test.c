#include "support/test.h"

#include "base/hash.h"
#include "sample_world.h"
#include "world/delta.h"
#include "world/watch.h"

TEST(every_step_of_a_random_history_undoes_and_redoes_exactly) {
    enum { STEPS = 2000 };
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity root = orr_entity_create(world, NULL);
    WorldDelta *deltas[STEPS];
    uint64_t hashes[STEPS + 1] = {world_hash(world, root)}, random = 7;
    for (size_t step = 0; step < STEPS; step++) {
        world_record_begin(world, 0);
        sample_counter(world, root, 0);
        for (uint32_t left = base_random_below(&random, 5); left > 0; left--) {
            sample_random_change(world, root, &random);
        }
        deltas[step] = world_record_end(world);
        hashes[step + 1] = world_hash(world, root);
    }
    for (size_t step = STEPS; step-- > 0;) {
        world_delta_apply(world, deltas[step], WORLD_BACKWARDS);
        assert_int_equal(world_hash(world, root), hashes[step]);
    }
    for (size_t step = 0; step < STEPS; step++) {
        world_delta_apply(world, deltas[step], WORLD_FORWARDS);
        assert_int_equal(world_hash(world, root), hashes[step + 1]);
        world_delta_destroy(deltas[step]);
    }
    sample_world_destroy(world);
}

static WorldDelta *record_value(OrrWorld *world, OrrEntity entity, int32_t value) {
    world_record_begin(world, orr_name("set"));
    orr_entity_set(world, entity, COUNTER, &(Counter){value});
    return world_record_end(world);
}

TEST(the_frames_of_a_drag_merge_into_one_write) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity entity = sample_counter(world, ORR_NO_ENTITY, 0);
    WorldDelta *drag = record_value(world, entity, 1);
    for (int32_t value = 2; value <= 50; value++) {
        world_delta_merge(drag, record_value(world, entity, value));
    }
    assert_int_equal(world_delta_count(drag), 1);
    world_delta_apply(world, drag, WORLD_BACKWARDS);
    assert_int_equal(sample_value(world, entity), 0);
    world_delta_apply(world, drag, WORLD_FORWARDS);
    assert_int_equal(sample_value(world, entity), 50);
    world_delta_destroy(drag);
    sample_world_destroy(world);
}

TEST(a_query_records_only_the_rows_that_it_changed) {
    OrrWorld *world = sample_world_create(NULL);
    for (int i = 0; i < 100; i++) {
        sample_counter(world, ORR_NO_ENTITY, i);
    }
    world_record_begin(world, 0);
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{COUNTER, ORR_WRITE}}}, &rows);) {
        Counter *counters = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            counters[i].value = BASE_MIN(counters[i].value, 97);
        }
    }
    WorldDelta *delta = world_record_end(world);
    assert_int_equal(world_delta_count(delta), 2);
    const Counter *old = world_delta_change(delta, 1, WORLD_FORWARDS).old_value;
    assert_int_equal(old->value, 99);
    world_delta_destroy(delta);
    sample_world_destroy(world);
}

TEST(a_loop_is_still_recorded_and_watched_after_it_creates_or_destroys) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity root = orr_entity_create(world, NULL);
    for (int i = 0; i < 4; i++) {
        sample_counter(world, root, i);
    }
    WorldWatch *watch = world_watch_create(world, &(WorldWatchDesc){{COUNTER}});
    uint64_t before = world_hash(world, root);
    world_record_begin(world, 0);
    OrrQuery query = {{{COUNTER, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        Counter *counters = rows.columns[0];
        counters[0].value = 10;
        OrrEntity sound = orr_entity_create(world, &(OrrEntityDesc){.parent = root});
        counters[1] = (Counter){11, sound};
        orr_entity_set(world, sound, FLAG, NULL);
        orr_entity_set(world, sample_counter(world, root, 4), COUNTER, &(Counter){14});
        world_watch_take(watch);
        counters[2].value = 12;
        orr_entity_destroy(world, sound);
        counters[3].value = 13;
    }
    assert_int_equal(world_watch_take(watch).count, 2);
    WorldDelta *delta = world_record_end(world);
    uint64_t after = world_hash(world, root);
    world_delta_apply(world, delta, WORLD_BACKWARDS);
    assert_int_equal(world_hash(world, root), before);
    world_delta_apply(world, delta, WORLD_FORWARDS);
    assert_int_equal(world_hash(world, root), after);
    world_delta_destroy(delta);
    world_watch_destroy(watch);
    sample_world_destroy(world);
}

TEST(a_copy_kept_by_marks_alone_always_equals_the_world) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity root = sample_counter(world, ORR_NO_ENTITY, 5);
    WorldWatch *watch = world_watch_create(world, &(WorldWatchDesc){{COUNTER}});
    BASE_ARRAY(int32_t) copy = {0}; // Each value plus one, so that zero is none.
    uint64_t random = 3;
    for (int step = 0; step < 2000; step++) {
        for (int i = 0; i < 3; i++) {
            sample_random_change(world, root, &random);
        }
        base_array_resize(&copy, world_index_limit(world));
        WorldMarks marks = world_watch_take(watch);
        for (size_t i = 0; i < marks.count; i++) {
            uint32_t index = marks.indices[i];
            copy.items[index] = sample_value(world, world_entity_at(world, index)) + 1;
        }
        for (uint32_t index = 0; index < copy.count; index++) {
            assert_int_equal(copy.items[index],
                             sample_value(world, world_entity_at(world, index)) + 1);
        }
    }
    base_array_free(&copy);
    world_watch_destroy(watch);
    sample_world_destroy(world);
}

TEST(writing_the_same_value_is_no_change) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity entity = sample_counter(world, ORR_NO_ENTITY, 4);
    WorldWatch *watch = world_watch_create(world, &(WorldWatchDesc){{COUNTER}});
    assert_int_equal(world_watch_take(watch).count, 1);
    assert_null(record_value(world, entity, 4));
    assert_int_equal(world_watch_take(watch).count, 0);
    world_watch_destroy(watch);
    sample_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_of_a_random_history_undoes_and_redoes_exactly),
        cmocka_unit_test(the_frames_of_a_drag_merge_into_one_write),
        cmocka_unit_test(a_query_records_only_the_rows_that_it_changed),
        cmocka_unit_test(a_loop_is_still_recorded_and_watched_after_it_creates_or_destroys),
        cmocka_unit_test(a_copy_kept_by_marks_alone_always_equals_the_world),
        cmocka_unit_test(writing_the_same_value_is_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
