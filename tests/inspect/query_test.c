#include "inspect/typing.h"
#include "inspect/zoo.h"

#include <inttypes.h>
#include <string.h>

#define TOP ORR_NO_ENTITY
#define EVERYTHING "Red Door,Latch,Light.001,Orc 1,Orc 2,node_12"

static OrrEntity door, orc;

static int open_zoo(void **state) {
    Zoo *zoo = *state = zoo_open(NULL);
    door = zoo_add(zoo, TOP, "Red Door", "mesh");
    zoo_add(zoo, door, "Latch", "collider");
    OrrEntity lamp = zoo_add(zoo, TOP, "Light.001", "light");
    orr_entity_set(zoo->world, lamp, SCENE_LIGHT, &(SceneLight){SCENE_SPOT, {1, 0.5f, 0}, 0.1f});
    orc = zoo_add(zoo, TOP, "Orc 1", "mesh collider");
    orr_entity_set(zoo->world, orc, zoo->health,
                   &(Health){10, 2, true, orr_name("Red Team"), door});
    orr_entity_set(zoo->world, zoo_add(zoo, TOP, "Orc 2", "locked"), zoo->health, &(Health){-3});
    orr_entity_set(zoo->world, zoo_add(zoo, TOP, NULL, "tag1"), SCENE_ORIGIN, &(SceneOrigin){12});
    scene_create_node(zoo->world, scene_library(zoo->world, SCENE_LOOSE_NODES), "Orc unused");
    inspect_model_update(zoo->model);
    return 0;
}

static int close_zoo(void **state) {
    zoo_close(*state);
    return 0;
}

static void check(Zoo *zoo, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *found = zoo_find(zoo, cases[i][0]);
        if (strcmp(found, cases[i][1]) != 0) {
            fail_msg("%s found \"%s\", not \"%s\"", cases[i][0], found, cases[i][1]);
        }
    }
}

TEST(terms_match_features_roles_archetypes_and_names) {
    const char *const cases[][2] = {
        {"", EVERYTHING},
        {"has:collider", "Red Door,Latch,Orc 1"},
        {"is:collider", "Latch,Orc 1"},
        {"HAS:COL is:Mesh", "Red Door,Orc 1"},
        {"is:l", "Light.001,Orc 2"},
        {"is:tag1", "node_12"},
        {"is:transform", EVERYTHING},
        {"is:aux", "Latch"},
        {"is:primary has:coll", "Red Door,Orc 1"},
        {"-has:collider -is:light", "Orc 2,node_12"},
        {"arch:orc arch:DOOR", "Red Door,Orc 1,Orc 2"},
        {"arch:orc arch:door -arch:red", "Orc 1,Orc 2"},
        {"arch:\"red d\"", "Red Door"},
        {"arch:=Orc(locked,health)", "Orc 2"},
        {"rdr", "Red Door"},
        {"door red", "Red Door"},
        {"\"door red\"", ""},
        {"orc -\"c 2\"", "Orc 1"},
        {"\"has:mesh\"", ""},
        {"light.001", "Light.001"},
        {"node_12", "node_12"},
    };
    check(*state, cases, ORR_COUNT(cases));
    OrrId id = orr_entity_id(((Zoo *)*state)->world, orc);
    const char *const ids[][2] = {
        {base_arena_format(test_arena(), "id:%" PRIx64, id), "Orc 1"},
        {base_arena_format(test_arena(), "id:#%" PRIX64, id), "Orc 1"},
        {base_arena_format(test_arena(), "id:%" PRIu64, id), "Orc 1"},
        {"id:0", ""},
    };
    check(*state, ids, ORR_COUNT(ids));
}

TEST(fields_compare_by_their_type) {
    const char *const cases[][2] = {
        {"health.points>0", "Orc 1"},
        {"health.points<-2.5", "Orc 2"},
        {"health.points!=10", "Orc 2"},
        {"Heal.Points>=-3 health.points<=1e1", "Orc 1,Orc 2"},
        {"-health.points=10 orc", "Orc 2"},
        {"light.intensity=0.1", "Light.001"},
        {"light.intensity==0.1", "Light.001"},
        {"light.type=spot", "Light.001"},
        {"health.state=hun", "Orc 1"},
        {"health.state<hurt", "Orc 2"},
        {"health.armed=true", "Orc 1"},
        {"health.team=\"red team\"", "Orc 1"},
        {"health.team=\"\"", "Orc 2"},
        {"health.target=none", "Orc 2"},
        {"health.target=\"Red Door\"", "Orc 1"},
        {"light.color=1,0.5,0", "Light.001"},
        {"light.color=1", ""},
        {"light.color.g<0.6 light.color>0.9", "Light.001"},
        {"transform.scale=1", EVERYTHING},
        {"transform.translation.y!=0", ""},
        {"mesh.weights=0", "Red Door,Orc 1"},
    };
    check(*state, cases, ORR_COUNT(cases));
}

TEST(a_half_typed_term_is_ignored_and_a_faulty_one_is_named) {
    Zoo *zoo = *state;
    const char *halves[] = {"-",
                            "has:",
                            "is:",
                            "-is:",
                            "is:prim",
                            "id:",
                            "id:#",
                            "arch:",
                            "\"\"",
                            "\"red d",
                            "light.",
                            "light.inte",
                            "light.range",
                            "light.range<",
                            "light.range!",
                            "light.range!=",
                            "light.range>-",
                            "light.range>1e-",
                            "light.color=1,",
                            "light.color=1,2",
                            "light.color.",
                            "light.type=",
                            "health.team="};
    InspectSearch *search = inspect_search_create(zoo->model);
    for (size_t i = 0; i < ORR_COUNT(halves); i++) {
        inspect_search_set_query(search, halves[i]);
        inspect_search_update(search);
        if (inspect_search_is_active(search) || inspect_search_problem(search)) {
            fail_msg("%s is not ignored", halves[i]);
        }
        assert_string_equal(zoo_find(zoo, base_arena_format(test_arena(), "orc %s", halves[i])),
                            "Orc 1,Orc 2");
    }
    const char *faults[][2] = {
        {"has:zebra", "no feature's name starts with \"zebra\""},
        {"zebra.legs>1", "no component \"zebra\""},
        {"light.legs>1", "light has no field \"legs\""},
        {"light.range>far", "\"far\" is not a value of light.range"},
        {"light.range>1,2", "not a value"},
        {"id:xyz", "not an id"},
        {"light.range > 1", "with no spaces"},
        {"light.range !=1", "with no spaces"},
    };
    for (size_t i = 0; i < ORR_COUNT(faults); i++) {
        inspect_search_set_query(search, faults[i][0]);
        inspect_search_update(search);
        assert_int_equal(inspect_search_count(search), 0);
        assert_contains(inspect_search_problem(search), faults[i][1]);
    }
    for (const InspectHelp *help = inspect_help; help->example; help++) {
        inspect_search_set_query(search, help->example);
        inspect_search_update(search);
        assert_true(inspect_search_is_active(search) && !inspect_search_problem(search));
    }
    inspect_search_set_query(search, "or");
    inspect_search_update(search);
    assert_true(orr_entity_equal(inspect_search_best(search), orc));
    inspect_search_destroy(search);
}

static const char *offers(Zoo *zoo, const char *query, size_t cursor) {
    InspectOffers found = inspect_complete(zoo->model, query, cursor, test_arena());
    const char *text = base_arena_format(test_arena(), "%zu-%zu", found.start, found.end);
    for (size_t i = 0; i < found.count; i++) {
        text = base_arena_format(test_arena(), "%s %s", text, found.items[i].text);
    }
    return text;
}

TEST(completion_offers_what_can_follow) {
    assert_string_equal(offers(*state, "orc -has:hea x", 12), "4-12 -has:health");
    assert_string_equal(offers(*state, "is:primxx", 7), "0-9 is:primary");
    assert_string_equal(offers(*state, "hea", 3), "0-3 has:health health.");
    assert_string_equal(offers(*state, "health.t", 8), "0-8 health.team= health.target=");
    assert_string_equal(offers(*state, "health.state!=hu", 16),
                        "0-16 health.state!=hurt health.state!=hunting");
    assert_string_equal(offers(*state, "arch:\"red ", 10), "0-10 arch:\"Red Door\"");
    assert_string_equal(offers(*state, "arch:orc", 8), "0-8 arch:Orc");
    assert_contains(offers(*state, "orc ", 4), "4-4 has: is: arch: id: transform.");
}

TEST(toggling_a_term_leaves_the_others) {
    Buffer query = {0};
    base_buffer_set_text(&query, "-has:mesh \"has:mesh\" \"open");
    assert_false(inspect_query_has_term(base_buffer_text(&query), "has:mesh"));
    inspect_query_toggle_term(&query, "has:mesh");
    assert_string_equal(base_buffer_text(&query), "-has:mesh \"has:mesh\" has:mesh \"open");
    base_buffer_set_text(&query, "a  arch:\"Red Door\" b");
    inspect_query_toggle_term(&query, "arch:\"red door\"");
    assert_string_equal(base_buffer_text(&query), "a b");
    base_buffer_free(&query);
}

TEST(a_search_says_when_something_starts_to_match) {
    Zoo *zoo = zoo_open(NULL);
    OrrEntity hero = zoo_add(zoo, TOP, "Hero", "health");
    InspectSearch *search = inspect_search_create(zoo->model);
    inspect_search_set_query(search, "health.points<0");
    assert_true(inspect_search_update(search).all);
    orr_entity_set(zoo->world, hero, zoo->health, &(Health){1});
    assert_int_equal(inspect_search_update(search).flipped.count, 0);
    for (OrrRows rows = {0};
         orr_query_next(zoo->world, &(OrrQuery){{{zoo->health, ORR_WRITE}}}, &rows);) {
        ((Health *)rows.columns[0])->points = -1;
    }
    assert_true(orr_entity_equal(inspect_search_update(search).entered, hero));
    orr_entity_set(zoo->world, hero, zoo->health, &(Health){-2});
    assert_int_equal(inspect_search_update(search).entered.index, 0);

    orr_entity_destroy(zoo->world, hero);
    OrrEntity heir = zoo_add(zoo, TOP, "Hero", "");
    orr_entity_set(zoo->world, heir, zoo->health, &(Health){-2});
    assert_int_equal(heir.index, hero.index);
    assert_true(orr_entity_equal(inspect_search_update(search).entered, heir));
    assert_false(inspect_search_matches(search, hero));
    inspect_search_destroy(search);
    zoo_close(zoo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_match_features_roles_archetypes_and_names),
        cmocka_unit_test(fields_compare_by_their_type),
        cmocka_unit_test(a_half_typed_term_is_ignored_and_a_faulty_one_is_named),
        cmocka_unit_test(completion_offers_what_can_follow),
        cmocka_unit_test(toggling_a_term_leaves_the_others),
        cmocka_unit_test(a_search_says_when_something_starts_to_match),
    };
    return cmocka_run_group_tests(tests, open_zoo, close_zoo);
}
