#include "support/test.h"

#include "base/hash.h"
#include "sample_world.h"
#include "world/delta.h"
#include "world/watch.h"

TEST(a_stale_handle_never_reaches_the_next_user_of_its_slot) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity old = sample_counter(world, ORR_NO_ENTITY, 1);
    OrrId id = orr_entity_id(world, old);
    orr_entity_destroy(world, old);
    OrrEntity fresh = sample_counter(world, ORR_NO_ENTITY, 2);
    assert_int_equal(fresh.index, old.index);

    orr_entity_set(world, old, COUNTER, &(Counter){3});
    orr_entity_destroy(world, old);
    assert_null(orr_entity_get(world, old, COUNTER));
    assert_int_equal(orr_entity_find(world, id).index, 0);
    assert_int_equal(sample_value(world, fresh), 2);
    sample_world_destroy(world);
}

TEST(values_and_ids_hold_as_rows_move_between_tables) {
    OrrWorld *world = sample_world_create(NULL);
    EntityArray entities = {0};
    for (int32_t i = 0; i < 20000; i++) {
        base_array_push(&entities, sample_counter(world, ORR_NO_ENTITY, i));
    }
    for (size_t i = 0; i + 1 < entities.count; i += 3) {
        orr_entity_set(world, entities.items[i], FLAG, NULL);
        orr_entity_destroy(world, entities.items[i + 1]);
    }
    for (size_t i = 0; i < entities.count; i++) {
        OrrEntity entity = entities.items[i];
        assert_int_equal(sample_value(world, entity), i % 3 == 1 ? -1 : (int32_t)i);
        assert_int_equal(orr_entity_find(world, orr_entity_id(world, entity)).index,
                         i % 3 == 1 ? 0 : entity.index);
    }
    base_array_free(&entities);
    sample_world_destroy(world);
}

TEST(a_derived_component_comes_and_goes_with_its_source) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity entity = sample_counter(world, ORR_NO_ENTITY, 1);
    assert_non_null(orr_entity_get(world, entity, DOUBLED));
    orr_entity_remove(world, entity, COUNTER);
    assert_null(orr_entity_get(world, entity, DOUBLED));
    sample_world_destroy(world);
}

TEST(a_schema_that_misdescribes_its_struct_is_refused_by_name) {
    OrrRegistry *registry = world_registry_create();
    OrrField fields[] = {ORR_FIELD(Counter, value, ORR_VEC3)};
    OrrError error;
    assert_int_equal(world_registry_add(
                         registry, &(OrrComponentDesc){"bad", sizeof(Counter), fields, 1}, &error),
                     0);
    assert_string_equal(error.message, "bad.value: the member is 4 bytes, but its type needs 12");
    world_registry_destroy(registry);
}

TEST(an_entity_cannot_become_its_own_ancestor) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity top = sample_counter(world, ORR_NO_ENTITY, 0), child = sample_counter(world, top, 1);
    assert_false(orr_entity_move(world, top, child, ORR_NO_ENTITY));
    assert_false(orr_entity_move(world, child, child, ORR_NO_ENTITY));
    assert_false(orr_entity_move(world, child, top, top));
    assert_true(orr_entity_move(world, child, top, child));
    assert_int_equal(orr_entity_child_count(world, top), 1);
    sample_world_destroy(world);
}

TEST(siblings_compare_in_order_after_many_insertions_in_one_spot) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity parent = sample_counter(world, ORR_NO_ENTITY, 0), spot = ORR_NO_ENTITY;
    uint64_t random = 1;
    for (int i = 0; i < 30000; i++) {
        OrrEntity made =
            orr_entity_create(world, &(OrrEntityDesc){.parent = parent, .before = spot});
        spot = base_random(&random) & 1 ? made : spot;
    }
    for (OrrEntity a = orr_entity_first_child(world, parent), b;
         (b = orr_entity_next_sibling(world, a)).index; a = b) {
        assert_true(world_compare_order(world, a, b) < 0);
    }
    sample_world_destroy(world);
}

TEST(keeping_the_topmost_drops_descendants_and_sorts_the_rest) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity root = sample_counter(world, ORR_NO_ENTITY, 0);
    OrrEntity a = sample_counter(world, root, 1), b = sample_counter(world, root, 2);
    OrrEntity in_a = sample_counter(world, a, 3);
    OrrEntity in_b = sample_counter(world, sample_counter(world, b, 4), 5);
    OrrEntity items[] = {in_b, b, ORR_NO_ENTITY, in_a, b};
    EntityArray array = {items, ORR_COUNT(items)};
    world_keep_topmost(world, &array);
    assert_int_equal(array.count, 2);
    assert_memory_equal(items, ((OrrEntity[]){in_a, b}), 2 * sizeof(OrrEntity));
    sample_world_destroy(world);
}

TEST(a_very_deep_chain_is_hashed_and_destroyed_without_recursion) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity top = sample_counter(world, ORR_NO_ENTITY, 0), last = top;
    for (int i = 0; i < 200000; i++) {
        last = sample_counter(world, last, i);
    }
    uint64_t before = world_hash(world, top);
    orr_entity_set(world, last, FLAG, NULL);
    assert_int_not_equal(world_hash(world, top), before);
    orr_entity_destroy(world, top);
    assert_int_equal(orr_world_entity_count(world), 0);
    sample_world_destroy(world);
}

static uint64_t hash_of_pair(int wasted_slots, bool refers_to_first) {
    OrrWorld *world = sample_world_create(NULL);
    for (int i = 0; i < wasted_slots; i++) {
        orr_entity_create(world, NULL);
    }
    OrrEntity root = sample_counter(world, ORR_NO_ENTITY, 0);
    OrrEntity first = sample_counter(world, root, 1), second = sample_counter(world, root, 1);
    orr_entity_set(world, root, COUNTER, &(Counter){0, refers_to_first ? first : second});
    uint64_t hash = world_hash(world, root);
    sample_world_destroy(world);
    return hash;
}

TEST(the_hash_sees_what_a_reference_means_and_not_its_handle) {
    assert_int_equal(hash_of_pair(0, true), hash_of_pair(5, true));
    assert_int_not_equal(hash_of_pair(0, true), hash_of_pair(0, false));
}

TEST(a_batch_is_created_marked_and_undone_as_its_entities_would_be) {
    enum { COUNT = 5000 };
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity parent = sample_counter(world, ORR_NO_ENTITY, -1);
    orr_entity_destroy(world, sample_counter(world, ORR_NO_ENTITY, -1));
    WorldWatch *watch = world_watch_create(world, &(WorldWatchDesc){{FLAG}});
    Counter *counters = base_alloc(MEMORY_GENERAL, COUNT * sizeof(Counter));
    for (int32_t i = 0; i < COUNT; i++) {
        counters[i].value = i;
    }
    OrrValue columns[] = {{FLAG}, {COUNTER, counters}};
    world_record_begin(world, 0);
    orr_entity_create_many(world, &(OrrBatchDesc){COUNT, parent, columns, 2}, NULL);
    WorldDelta *delta = world_record_end(world);
    assert_int_equal(world_watch_take(watch).count, COUNT);

    for (int round = 0; round < 2; round++) {
        OrrEntity child = orr_entity_first_child(world, parent);
        for (int32_t i = 0; i < COUNT; i++, child = orr_entity_next_sibling(world, child)) {
            assert_int_equal(sample_value(world, child), i);
            assert_true(
                orr_entity_equal(orr_entity_find(world, orr_entity_id(world, child)), child));
        }
        world_delta_apply(world, delta, WORLD_BACKWARDS);
        assert_int_equal(orr_world_entity_count(world), 1);
        world_delta_apply(world, delta, WORLD_FORWARDS);
    }
    world_delta_destroy(delta);
    world_watch_destroy(watch);
    base_free(counters);
    sample_world_destroy(world);
}

TEST(ids_are_unique_and_found_however_given_and_new_ones_mix) {
    for (uint64_t random = 1, round = 0; round < 2; round++) {
        OrrWorld *world = sample_world_create(NULL);
        EntityArray entities = {0};
        base_array_resize(&entities, round ? 6000 : 600);
        orr_entity_create_many(world, &(OrrBatchDesc){entities.count}, entities.items);
        OrrId first = orr_entity_id(world, entities.items[0]);
        for (int i = 0; i < 6000; i++) {
            OrrEntity *entity = &entities.items[base_random_below(&random, entities.count)];
            OrrId old = orr_entity_id(world, *entity);
            orr_entity_destroy(world, *entity);
            assert_int_equal(orr_entity_find(world, old).index, 0);
            OrrId wanted = i % 3 ? first + base_random_below(&random, 3 * entities.count) : old;
            bool gives = i % 2 && !orr_entity_find(world, wanted).index;
            *entity = orr_entity_create(world, &(OrrEntityDesc){.id = gives ? wanted : 0});
        }
        world_reserve(world, 4 * entities.count);
        BASE_EACH (entity, &entities) {
            OrrEntity found = orr_entity_find(world, orr_entity_id(world, *entity));
            assert_true(orr_entity_equal(found, *entity));
        }
        base_array_free(&entities);
        sample_world_destroy(world);
    }
}

TEST(a_move_is_refused_just_when_it_would_make_a_cycle) {
    OrrWorld *world = sample_world_create(NULL);
    OrrEntity entities[40];
    orr_entity_create_many(world, &(OrrBatchDesc){ORR_COUNT(entities)}, entities);
    uint64_t random = 7;
    for (int i = 0; i < 4000; i++) {
        OrrEntity entity = entities[base_random_below(&random, ORR_COUNT(entities))];
        OrrEntity parent = entities[base_random_below(&random, ORR_COUNT(entities))];
        OrrEntity above = parent;
        while (above.index && above.index != entity.index) {
            above = orr_entity_parent(world, above);
        }
        assert_int_equal(orr_entity_move(world, entity, parent, ORR_NO_ENTITY), !above.index);
    }
    sample_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_is_created_marked_and_undone_as_its_entities_would_be),
        cmocka_unit_test(ids_are_unique_and_found_however_given_and_new_ones_mix),
        cmocka_unit_test(a_move_is_refused_just_when_it_would_make_a_cycle),
        cmocka_unit_test(a_stale_handle_never_reaches_the_next_user_of_its_slot),
        cmocka_unit_test(values_and_ids_hold_as_rows_move_between_tables),
        cmocka_unit_test(a_derived_component_comes_and_goes_with_its_source),
        cmocka_unit_test(a_schema_that_misdescribes_its_struct_is_refused_by_name),
        cmocka_unit_test(an_entity_cannot_become_its_own_ancestor),
        cmocka_unit_test(siblings_compare_in_order_after_many_insertions_in_one_spot),
        cmocka_unit_test(keeping_the_topmost_drops_descendants_and_sorts_the_rest),
        cmocka_unit_test(a_very_deep_chain_is_hashed_and_destroyed_without_recursion),
        cmocka_unit_test(the_hash_sees_what_a_reference_means_and_not_its_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
