#include "base/blob.h"
#include "fixture.h"

typedef struct Old {
    float speed;
    int32_t lives;
    uint32_t mood;
    OrrBlob *motto, *dropped;
    float spot[2];
    OrrEntity rival;
} Old;

typedef struct New {
    OrrEntity rival;
    float armour;
    float spot[3];
    OrrBlob *motto;
    uint32_t mood;
    float lives;
    OrrName speed;
} New;

static OrrComponent hero;

static void gain_life(const OrrStep *step) {
    Old *heroes = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        heroes[i].lives++;
    }
}

static void register_old(OrrGame *game) {
    const OrrField fields[] = {
        ORR_FIELD(Old, speed, ORR_F32),
        ORR_FIELD(Old, lives, ORR_I32),
        ORR_FIELD(Old, mood, ORR_ENUM, .options = (const char *[]){"calm", "angry", NULL}),
        ORR_FIELD(Old, motto, ORR_TEXT),
        ORR_FIELD(Old, dropped, ORR_TEXT),
        ORR_FIELD(Old, spot, ORR_VEC2),
        ORR_FIELD(Old, rival, ORR_ENTITY),
    };
    hero = orr_game_add_component(game, &(OrrComponentDesc){"hero", ORR_FIELDS(Old, fields)});
    orr_game_add_parallel_system(game, ORR_UPDATE,
                                 &(OrrSystemDesc){"gain", {{{hero, ORR_WRITE}}}, gain_life});
    orr_game_add_variable(game, &(OrrVariableDesc){"tuned", 1});
    orr_game_add_variable(game, &(OrrVariableDesc){"untouched", 1});
}

static void register_new(OrrGame *game) {
    const OrrField fields[] = {
        ORR_FIELD(New, rival, ORR_ENTITY),
        ORR_FIELD(New, armour, ORR_F32),
        ORR_FIELD(New, spot, ORR_VEC3),
        ORR_FIELD(New, motto, ORR_TEXT),
        ORR_FIELD(New, mood, ORR_ENUM, .options = (const char *[]){"shy", "calm", "angry", NULL}),
        ORR_FIELD(New, lives, ORR_F32),
        ORR_FIELD(New, speed, ORR_NAME),
    };
    orr_game_add_component(game, &(OrrComponentDesc){"newcomer"});
    hero = orr_game_add_component(game, &(OrrComponentDesc){"hero", ORR_FIELDS(New, fields),
                                                            &(New){.armour = 7, .spot[2] = 9}});
    orr_game_add_variable(game, &(OrrVariableDesc){"tuned", 2});
    orr_game_add_variable(game, &(OrrVariableDesc){"untouched", 2});
}

static void register_faulty(OrrGame *game) {
    const OrrField sound[] = {ORR_FIELD(New, armour, ORR_F32)};
    const OrrField wrong[] = {ORR_FIELD(New, armour, ORR_VEC3)};
    orr_game_add_component(game, &(OrrComponentDesc){"hero", ORR_FIELDS(New, sound)});
    orr_game_add_component(game, &(OrrComponentDesc){"villain", ORR_FIELDS(New, wrong)});
}

static OrrEntity add_hero(OrrGame *game, int32_t lives, OrrEntity rival) {
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Hero");
    Old value = {3,      lives, 1, base_blob_from_text("Onward"), base_blob_from_text("x"),
                 {4, 5}, rival};
    orr_entity_set(orr_game_world(game), node, hero, &value);
    orr_blob_release(value.motto);
    orr_blob_release(value.dropped);
    return node;
}

TEST(values_follow_their_names_into_a_changed_struct) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_old});
    OrrEntity heroes[100] = {0};
    for (int32_t i = 1; i < 100; i++) {
        heroes[i] = add_hero(game, i, heroes[i - 1]);
    }
    fixture_run(game, 2);
    OrrError error;
    assert_ok(runtime_reload(game, (RuntimeCode){.entry = register_new}, &error), &error);
    fixture_run(game, 1);
    for (int32_t i = 1; i < 100; i++) {
        const New *value = orr_entity_get(orr_game_world(game), heroes[i], hero);
        assert_true(orr_entity_equal(value->rival, heroes[i - 1]));
        assert_float_equal(value->lives, (float)(i + 2), 0);
        assert_float_equal(value->armour, 7, 0);
        assert_memory_equal(value->spot, ((float[]){4, 5, 9}), sizeof value->spot);
        assert_string_equal(orr_blob_data(value->motto), "Onward");
        assert_int_equal(value->mood, 2);
        assert_int_equal(value->speed, 0);
        assert_string_equal(orr_node_name(game, heroes[i]), "Hero");
    }
    assert_int_equal(orr_time_tick(game), 3);
    runtime_destroy(game);
}

TEST(a_later_version_loads_an_earlier_save) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_old});
    add_hero(game, 1, ORR_NO_ENTITY);
    orr_save_write(game, "old");
    fixture_run(game, 1);
    runtime_destroy(game);
    game = fixture_start((RuntimeDesc){.code.entry = register_new});
    orr_save_read(game, "old");
    fixture_run(game, 1);
    const New *value =
        orr_entity_get(orr_game_world(game), orr_node_find(game, ORR_NO_ENTITY, "Hero"), hero);
    assert_non_null(value);
    assert_string_equal(orr_blob_data(value->motto), "Onward");
    assert_int_equal(value->mood, 2);
    assert_float_equal(value->armour, 7, 0);
    runtime_destroy(game);
}

TEST(reloading_the_same_code_or_none_loses_nothing) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_old});
    add_hero(game, 1, ORR_NO_ENTITY);
    uint64_t hash = fixture_hash(game);
    assert_true(runtime_reload(game, (RuntimeCode){0}, NULL));
    assert_true(runtime_reload(game, (RuntimeCode){.entry = register_old}, NULL));
    assert_int_equal(fixture_hash(game), hash);
    runtime_destroy(game);
}

TEST(code_that_fails_to_load_leaves_the_old_running) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_old});
    OrrEntity node = add_hero(game, 1, ORR_NO_ENTITY);
    OrrError error;
    assert_false(runtime_reload(game, (RuntimeCode){.entry = register_faulty}, &error));
    assert_contains(error.message, "orr_game_add_component: villain.armour");
    assert_false(runtime_reload(game, (RuntimeCode){test_write("game.so", "not code")}, &error));
    assert_contains(error.message, "game.so: ");
    fixture_run(game, 1);
    assert_int_equal(((const Old *)orr_entity_get(orr_game_world(game), node, hero))->lives, 2);
    runtime_destroy(game);
}

TEST(only_a_tuned_variable_keeps_its_value) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_old});
    assert_string_equal(fixture_execute(game, "tuned 5"), "");
    assert_true(runtime_reload(game, (RuntimeCode){.entry = register_new}, NULL));
    assert_string_equal(fixture_execute(game, "tuned; untouched"), "5\n2\n");
    runtime_destroy(game);
}

static int edition;

static void *load_user(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    (void)memory, (void)error;
    return source->user;
}

static void register_type(OrrGame *game) {
    static int editions[] = {1, 2};
    OrrAssetType type = {"line", ".line", load_user, .user = &editions[edition++]};
    OrrError error;
    assert_ok(orr_assets_register(orr_game_assets(game), &type, &error), &error);
    assert_false(orr_assets_register(orr_game_assets(game), &type, &error));
    type.name = ASSET_TYPE_IMAGE;
    assert_false(orr_assets_register(orr_game_assets(game), &type, &error));
}

TEST(new_code_registers_its_asset_types_again) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_type});
    OrrAssets *assets = orr_game_assets(game);
    OrrAssetId id = orr_assets_find(assets, test_write("hello.line", "Hello."));
    OrrAsset *before = orr_asset_acquire(assets, id, NULL);
    assert_true(runtime_reload(game, (RuntimeCode){.entry = register_type}, NULL));
    OrrAsset *after = orr_asset_acquire(assets, id, NULL);
    assert_true(orr_asset_wait(before) && orr_asset_wait(after));
    assert_int_equal(*(int *)orr_asset_data(before), 1);
    assert_int_equal(*(int *)orr_asset_data(after), 2);
    orr_asset_release(before);
    orr_asset_release(after);
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_their_names_into_a_changed_struct),
        cmocka_unit_test(a_later_version_loads_an_earlier_save),
        cmocka_unit_test(reloading_the_same_code_or_none_loses_nothing),
        cmocka_unit_test(code_that_fails_to_load_leaves_the_old_running),
        cmocka_unit_test(only_a_tuned_variable_keeps_its_value),
        cmocka_unit_test(new_code_registers_its_asset_types_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
