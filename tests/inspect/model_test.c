#include "base/file.h"
#include "inspect/zoo.h"
#include "world/registry.h"

#include <math.h>

#define TOP ORR_NO_ENTITY

static const InspectArchetype *archetype_of(Zoo *zoo, OrrEntity entity) {
    inspect_model_update(zoo->model);
    return inspect_archetype(zoo->model, inspect_archetype_of(zoo->model, entity));
}

static const char *name_for(Zoo *zoo, const char *name, const char *components) {
    return archetype_of(zoo, zoo_add(zoo, TOP, name, components))->name;
}

TEST(an_internal_rolls_up_to_its_nearest_primary_ancestor_and_no_further) {
    Zoo *zoo = zoo_open(NULL);
    InspectModel *model = zoo->model;
    OrrEntity car = zoo_add(zoo, TOP, "Car", "mesh"), wheel = zoo_add(zoo, car, "Wheel", "");
    OrrEntity tyre = zoo_add(zoo, wheel, "Tyre", "collider");
    OrrEntity wear = zoo_add(zoo, tyre, "Wear", "timer"), stray = zoo_add(zoo, TOP, "T", "timer");
    zoo_add(zoo, wheel, "Rim", "collider");
    OrrEntity hub = zoo_add(zoo, wheel, "Hub", "collider mesh");
    inspect_model_update(model);
    assert_int_equal(inspect_role(model, wear), INSPECT_INTERNAL);
    assert_int_equal(inspect_role(model, hub), INSPECT_PRIMARY);
    assert_int_equal(inspect_role(model, zoo->scene), INSPECT_OUTSIDE);
    assert_true(orr_entity_equal(inspect_host(model, wear), wheel));
    assert_int_equal(inspect_host(model, stray).index, 0);
    assert_int_equal(inspect_rolled_count(model, wheel, SCENE_COLLIDER), 2);
    assert_int_equal(inspect_rolled_count(model, wheel, 0), 3);
    assert_int_equal(inspect_rolled(model, car)->feature_count, 0);
    assert_true(zoo->timer > 128 && inspect_set_has(inspect_rolled(model, wheel), zoo->timer));
    assert_int_equal(inspect_counts(model).internals, 4);

    orr_entity_set(zoo->world, tyre, SCENE_MESH, NULL);
    inspect_model_update(model);
    assert_true(orr_entity_equal(inspect_host(model, wear), tyre));
    assert_false(inspect_set_has(inspect_rolled(model, wheel), zoo->timer));
    zoo_close(zoo);
}

TEST(every_feature_has_an_icon_a_colour_and_a_group) {
    Zoo *zoo = zoo_open(NULL);
    size_t count;
    const InspectFeature *features = inspect_features(zoo->model, &count);
    assert_true(count > ZOO_TAGS);
    for (size_t i = 0; i < count; i++) {
        assert_true(*features[i].icon && *features[i].group && features[i].color);
        assert_true(features[i].component != SCENE_NAME && features[i].component != SCENE_MATERIAL);
    }
    assert_string_equal(inspect_feature(zoo->model, SCENE_COLLIDER)->group, "Physics");
    assert_string_equal(inspect_feature(zoo->model, zoo->health)->group, "Game");
    assert_int_equal(inspect_feature(zoo->model, zoo->coin)->color, 0xffcc00);
    zoo_close(zoo);
}

TEST(moving_things_about_is_no_work) {
    Zoo *zoo = zoo_open(NULL);
    OrrEntity node = zoo_add(zoo, TOP, "Ball", "health"), other = zoo_add(zoo, TOP, "Bat", "");
    inspect_model_update(zoo->model);
    WorldWatch *watch = inspect_watch_create(zoo->model);
    uint64_t revision = inspect_revision(zoo->model);
    orr_entity_set(zoo->world, node, zoo->health, &(Health){5});
    orr_entity_move(zoo->world, other, zoo->scene, node);
    inspect_model_update(zoo->model);
    assert_int_equal(inspect_revision(zoo->model), revision);
    assert_int_equal(world_watch_take(watch).count, 0);
    inspect_watch_destroy(zoo->model, watch);
    zoo_close(zoo);
}

TEST(ties_go_to_priority_then_most_features_then_order) {
    Zoo *zoo = zoo_open("{\"version\": 1, \"archetypes\": ["
                        "{\"name\": \"Thing\", \"features\": [\"mesh\"]},"
                        "{\"name\": \"Lamp\", \"features\": [\"light\", \"transform\"]},"
                        "{\"name\": \"Foe\", \"features\": [\"mesh\", \"health\"],"
                        " \"family\": \"Actors\", \"color\": \"#102030\", \"icon\": \"skull\"},"
                        "{\"name\": \"Boss\", \"features\": [\"health\"], \"pattern\": \"*b?ss\","
                        " \"priority\": 1},"
                        "{\"name\": \"Later\", \"features\": [\"unbuilt\"], \"priority\": 9}]}");
    assert_string_equal(name_for(zoo, "a", "light mesh"), "Thing");
    assert_string_equal(name_for(zoo, "a", "light"), "Lamp");
    assert_string_equal(name_for(zoo, "Big Bäss", "health mesh"), "Boss");
    const InspectArchetype *foe = archetype_of(zoo, zoo_add(zoo, TOP, "Bossy", "mesh health coin"));
    assert_true(foe->declared && foe->color == 0x102030);
    assert_string_equal(foe->icon, "skull");
    assert_string_equal(inspect_family(zoo->model, foe->family).name, "Actors");

    world_registry_set_archetypes(zoo->registry,
                                  orr_name("[{\"name\": \"Bulb\", \"features\": [\"light\"]},"
                                           "{\"name\": \"Thing\", \"features\": [\"coin\"]}]"));
    assert_string_equal(name_for(zoo, "a", "light"), "Bulb");
    assert_string_equal(name_for(zoo, "replaced", "coin"), "replaced");
    zoo_close(zoo);
}

TEST(others_are_inferred_from_base_name_and_features) {
    Zoo *zoo = zoo_open(NULL);
    const InspectArchetype *coin = archetype_of(zoo, zoo_add(zoo, TOP, "Coin", "mesh coin"));
    const char *names[] = {"Coin.012", "Coin_3_4", "Coin (2)", "Coin7"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        assert_ptr_equal(archetype_of(zoo, zoo_add(zoo, TOP, names[i], "coin mesh")), coin);
    }
    assert_true(coin->count == 5 && !coin->declared && coin->color == 0xffcc00);
    assert_string_equal(inspect_family(zoo->model, coin->family).name, "Loot");
    const InspectArchetype *plain = archetype_of(zoo, zoo_add(zoo, TOP, "Coin 9", "mesh"));
    assert_string_equal(zoo_find(zoo, plain->term), "Coin 9");
    assert_string_equal(name_for(zoo, "Door (left) 2", ""), "Door (left)");
    assert_string_equal(name_for(zoo, NULL, ""), "node");
    zoo_close(zoo);
}

TEST(the_internal_set_is_saved_and_a_faulty_file_loses_nothing) {
    Zoo *zoo = zoo_open("{\"version\": 1, \"mine\": 1.50, \"archetypes\": "
                        "[{\"name\": \"Cash\", \"features\": [\"coin\"]}]}");
    OrrEntity coin = zoo_add(zoo, TOP, "a", "coin");
    OrrError error;
    assert_ok(inspect_set_internal(zoo->model, zoo->coin, true, &error), &error);
    assert_contains(test_read(zoo->path), "1.50");
    inspect_model_update(zoo->model);
    assert_int_equal(inspect_role(zoo->model, coin), INSPECT_PRIMARY);
    inspect_file_refresh(zoo->model);
    inspect_model_update(zoo->model);
    assert_int_equal(inspect_role(zoo->model, coin), INSPECT_INTERNAL);
    InspectModel *reopened = inspect_model_create(zoo->world, zoo->path);
    assert_int_equal(inspect_role(reopened, coin), INSPECT_INTERNAL);
    inspect_model_destroy(reopened);

    const char *faults[][2] = {
        {"{\"version\": 1,", "line 1"},
        {"{\"version\": 2}", "version 2, from a newer Orrery"},
        {"[]", "\"version\": 1"},
        {"{\"version\": 1, \"internal\": [\"coin\"]}", "\"internal\" must"},
        {"{\"version\": 1, \"archetypes\": [{\"name\": \"A\"}]}", "[0]: A needs features"},
        {"{\"version\": 1, \"archetypes\": [{\"colour\": \"red\"}]}", "\"colour\" is none of"},
        {"{\"version\": 1, \"archetypes\": [{\"color\": \"red\"}]}", "#ffcc00"},
        {"{\"version\": 1, \"archetypes\": [{\"features\": [1]}]}", "a list of components"},
    };
    for (size_t i = 0; i < ORR_COUNT(faults); i++) {
        test_write(INSPECT_FILE, faults[i][0]);
        inspect_file_refresh(zoo->model);
        assert_contains(inspect_file_problem(zoo->model), zoo->path);
        assert_contains(inspect_file_problem(zoo->model), faults[i][1]);
        assert_string_equal(archetype_of(zoo, coin)->name, "Cash");
        assert_false(inspect_set_internal(zoo->model, zoo->coin, false, &error));
        assert_string_equal(test_read(zoo->path), faults[i][0]);
    }
    assert_true(base_file_remove(zoo->path, NULL));
    inspect_file_refresh(zoo->model);
    assert_null(inspect_file_problem(zoo->model));
    assert_string_equal(archetype_of(zoo, coin)->name, "a");
    zoo_close(zoo);
}

TEST(a_singleton_is_a_feature_that_one_entity_has) {
    Zoo *zoo = zoo_open(NULL);
    zoo_add(zoo, TOP, "a", "mesh");
    OrrEntity hero = zoo_add(zoo, TOP, "b", "mesh health");
    orr_entity_destroy(zoo->world, zoo_add(zoo, TOP, "c", "health"));
    orr_entity_set(zoo->world, zoo->scene, SCENE_GRAVITY, NULL);
    inspect_model_update(zoo->model);
    InspectSingletons found = {0};
    inspect_singletons(zoo->model, &found);
    assert_int_equal(found.count, 2);
    assert_true(found.items[0].feature == zoo->health && found.items[0].entity.index == hero.index);
    assert_true(orr_entity_equal(found.items[1].entity, zoo->scene));
    base_array_free(&found);
    zoo_close(zoo);
}

TEST(the_feed_is_bounded_and_gathers_like_events) {
    Zoo *zoo = zoo_open(NULL);
    InspectModel *model = zoo->model;
    OrrEntity first = zoo_add(zoo, TOP, "Coin1", "coin");
    zoo_add(zoo, TOP, "Rock", "");
    zoo_add(zoo, TOP, "Coin2", "coin");
    inspect_model_update(model);
    assert_int_equal(inspect_feed_unseen(model), 2);
    assert_true(inspect_feed_at(model, 1)->count == 2 && inspect_age(model, first) < 60);
    inspect_feed_mark_seen(model);

    orr_entity_set(zoo->world, first, SCENE_LOCKED, NULL);
    OrrEntity group = zoo_add(zoo, TOP, "Group", "");
    orr_entity_move(zoo->world, first, group, ORR_NO_ENTITY);
    inspect_model_update(model);
    assert_int_equal(inspect_feed_unseen(model), 1);
    OrrId id = orr_entity_id(zoo->world, first);
    orr_entity_destroy(zoo->world, first);
    inspect_model_update(model);
    const InspectEvent *gone = inspect_feed_at(model, 0);
    assert_true(!gone->spawned && gone->id == id && gone->label == orr_name("Coin1"));

    for (int i = 0; i < INSPECT_FEED_LIMIT; i++) {
        zoo_add(zoo, TOP, "Spark", "");
        inspect_model_update(model);
    }
    assert_int_equal(inspect_feed_count(model), INSPECT_FEED_LIMIT);
    assert_int_equal(inspect_feed_unseen(model), INSPECT_FEED_LIMIT);
    inspect_feed_clear(model);
    assert_int_equal(inspect_feed_count(model) + inspect_feed_unseen(model), 0);
    zoo_close(zoo);
}

TEST(series_and_feed_follow_the_games_time_both_ways) {
    Zoo *zoo = zoo_open(NULL);
    OrrEntity coins[100];
    for (uint32_t i = 0; i < ORR_COUNT(coins); i++) {
        zoo_set_tick(zoo, i * INSPECT_TICKS_PER_SAMPLE);
        coins[i] = zoo_add(zoo, TOP, "Coin", "");
        inspect_model_update(zoo->model);
    }
    uint32_t coin = inspect_archetype_of(zoo->model, coins[0]);
    InspectSeries series = inspect_series(zoo->model, coin);
    for (int i = 0; i < INSPECT_SAMPLES; i++) {
        assert_int_equal(series.values[i], 100 - INSPECT_SAMPLES + 1 + i);
    }
    zoo_set_tick(zoo, 89 * INSPECT_TICKS_PER_SAMPLE);
    for (size_t i = 90; i < ORR_COUNT(coins); i++) {
        orr_entity_destroy(zoo->world, coins[i]);
    }
    inspect_model_update(zoo->model);
    series = inspect_series(zoo->model, 0);
    assert_true(series.values[INSPECT_SAMPLES - 1] == 90 &&
                series.values[INSPECT_SAMPLES - 2] == 89);
    assert_int_equal(inspect_feed_count(zoo->model), 90);

    zoo_set_tick(zoo, 1000 * INSPECT_TICKS_PER_SAMPLE);
    inspect_model_update(zoo->model);
    assert_int_equal(inspect_series(zoo->model, coin).values[0], 90);
    InspectModel *late = inspect_model_create(zoo->world, NULL);
    assert_true(isinf(inspect_age(late, coins[0])) && inspect_feed_count(late) == 0);
    inspect_model_destroy(late);
    zoo_close(zoo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_internal_rolls_up_to_its_nearest_primary_ancestor_and_no_further),
        cmocka_unit_test(every_feature_has_an_icon_a_colour_and_a_group),
        cmocka_unit_test(moving_things_about_is_no_work),
        cmocka_unit_test(ties_go_to_priority_then_most_features_then_order),
        cmocka_unit_test(others_are_inferred_from_base_name_and_features),
        cmocka_unit_test(the_internal_set_is_saved_and_a_faulty_file_loses_nothing),
        cmocka_unit_test(a_singleton_is_a_feature_that_one_entity_has),
        cmocka_unit_test(the_feed_is_bounded_and_gathers_like_events),
        cmocka_unit_test(series_and_feed_follow_the_games_time_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
