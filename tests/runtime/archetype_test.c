#include "fixture.h"
#include "inspect/model.h"

typedef struct Health {
    float points;
} Health;

typedef struct Enemy {
    const OrrTransform *transform;
    const Health *health;
} Enemy;

static const OrrField health_fields[] = {ORR_FIELD(Health, points, ORR_F32)};
static OrrComponent health, hostile;
static OrrArchetype enemy;

static void add_components(OrrGame *game) {
    health = orr_game_add_component(
        game, &(OrrComponentDesc){"health", ORR_FIELDS(Health, health_fields)});
    hostile = orr_game_add_component(game, &(OrrComponentDesc){"hostile"});
}

static void register_enemy(OrrGame *game) {
    add_components(game);
    OrrArchetypeDesc desc = {
        "Enemy",
        {ORR_MEMBER(Enemy, transform, ORR_TRANSFORM), ORR_MEMBER(Enemy, health, health), {hostile}},
        .family = "Actors",
        .color = 0xff0000,
    };
    enemy = orr_game_add_archetype(game, &desc);
}

static void register_wrong_type(OrrGame *game) {
    add_components(game);
    orr_game_add_archetype(game,
                           &(OrrArchetypeDesc){"Enemy", {ORR_MEMBER(Enemy, transform, health)}});
}

static void register_too_early(OrrGame *game) {
    orr_game_add_archetype(game, &(OrrArchetypeDesc){"Enemy", {ORR_MEMBER(Enemy, health, 0)}});
}

static void register_twice(OrrGame *game) {
    register_enemy(game);
    orr_game_add_archetype(game, &(OrrArchetypeDesc){"Enemy", .pattern = "orc*"});
}

TEST(a_view_has_all_of_its_components_or_none) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_enemy});
    OrrWorld *world = orr_game_world(game);
    OrrEntity orc = orr_node_create(game, ORR_NO_ENTITY, "Orc");
    orr_entity_set(world, orc, health, &(Health){7});
    orr_entity_set(world, orc, hostile, NULL);
    Enemy view;
    assert_true(orr_archetype_view(game, enemy, orc, &view, sizeof view));
    assert_true(view.health->points == 7 && view.transform->scale[0] == 1);
    orr_entity_remove(world, orc, hostile);
    assert_false(orr_archetype_view(game, enemy, orc, &view, sizeof view));
    assert_true(!view.health && !view.transform);

    fixture_listen();
    assert_false(orr_archetype_view(game, enemy, orc, &view, sizeof(void *)));
    assert_false(orr_archetype_view(game, enemy + 1, orc, &view, sizeof view));
    const char *heard = fixture_heard();
    assert_contains(heard, "too small to be one of Enemy");
    assert_contains(heard, "there is no archetype 2");
    runtime_destroy(game);
}

TEST(the_model_follows_reloads_and_a_faulty_one_changes_nothing) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_enemy});
    OrrEntity orc = orr_node_create(game, ORR_NO_ENTITY, "Orc");
    orr_entity_set(orr_game_world(game), orc, health, NULL);
    orr_entity_set(orr_game_world(game), orc, hostile, NULL);
    InspectModel *model = inspect_model_create(orr_game_world(game), NULL);

    OrrError error;
    assert_false(runtime_reload(game, (RuntimeCode){.entry = register_wrong_type}, &error));
    assert_contains(error.message, "points to 40 bytes, but health has 4");
    assert_false(runtime_reload(game, (RuntimeCode){.entry = register_too_early}, &error));
    assert_contains(error.message, "Add components first");
    assert_false(runtime_reload(game, (RuntimeCode){.entry = register_twice}, &error));
    assert_contains(error.message, "already an archetype named Enemy");
    inspect_model_update(model);
    const InspectArchetype *archetype = inspect_archetype(model, inspect_archetype_of(model, orc));
    assert_string_equal(archetype->name, "Enemy");
    assert_int_equal(archetype->color, 0xff0000);

    assert_ok(runtime_reload(game, (RuntimeCode){.entry = add_components}, &error), &error);
    inspect_model_update(model);
    assert_string_equal(inspect_archetype(model, inspect_archetype_of(model, orc))->name, "Orc");
    inspect_model_destroy(model);
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_has_all_of_its_components_or_none),
        cmocka_unit_test(the_model_follows_reloads_and_a_faulty_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
