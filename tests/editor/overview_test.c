#include "edit/inspect.h"
#include "edit/schemas.h"
#include "editor/harness.h"
#include "editor/hierarchy/terms.h"
#include "link/schemas.h"
#include "ui/draw.h"
#include "world/registry.h"

#include <string.h>

static const char scene[] = "create /Coin1 sphere; create /Coin2 sphere; create /Door cube;"
                            "create /Door/latch; add /Door/latch collider; create /Sun light;"
                            "create /Hinge; add /Hinge joint; add /Door rigid_body;"
                            "set /Hinge joint.other /Door";

static Harness *open_overview(void) {
    return harness_create(&(HarnessDesc){.script = scene, .panel = "Overview", .height = 1000});
}

TEST(the_overview_counts_and_its_cards_filter) {
    Harness *h = open_overview();
    assert_string_equal(driver_value(h->driver, "Overview/Entities"), "6 entities");
    assert_string_equal(driver_value(h->driver, "Status Bar/Entities"), "6 entities (2 internal)");
    assert_string_equal(driver_value(h->driver, "Families/Rendering"), "4");
    assert_string_equal(driver_value(h->driver, "Archetypes/Coin"), "2");
    harness_run(h, "duplicate /Coin1");
    assert_string_equal(driver_value(h->driver, "Archetypes/Coin"), "3");

    driver_click(h->driver, "Archetypes/Coin");
    driver_click(h->driver, "Archetypes/Sun");
    assert_true(driver_is(h->driver, "Archetypes/Coin", UI_STATE_SELECTED));
    assert_int_equal(inspect_search_count(editor_filter(h->editor)), 4);
    driver_click(h->driver, "Archetypes/Coin");
    assert_int_equal(inspect_search_count(editor_filter(h->editor)), 1);
    harness_destroy(h);
}

TEST(singletons_and_relations_select) {
    Harness *h = open_overview();
    assert_false(driver_exists(h->driver, "Singletons/mesh"));
    driver_click(h->driver, "Singletons/joint");
    assert_string_equal(driver_value(h->driver, "Relations/Door"), "joint.other");
    driver_click(h->driver, "Relations/Door");
    assert_true(edit_selection_has(harness_selection(h), harness_entity(h, "/Door")));
    assert_string_equal(driver_value(h->driver, "Relations/Hinge"), "joint.other");
    assert_string_equal(driver_value(h->driver, "Relations/latch"), "child");
    harness_screenshot(h, "overview");
    harness_run(h, "create /Door/knob; select /Door");
    driver_wait(h->driver, 1);
    assert_true(driver_exists(h->driver, "Relations/knob"));
    harness_destroy(h);
}

TEST(the_internal_set_can_be_edited) {
    Harness *h = open_overview();
    driver_click(h->driver, "Overview/Internal Features");
    driver_click(h->driver, "Internal Features/light");
    driver_click(h->driver, "Internal Features/collider");
    assert_string_equal(harness_run(h, "find is:aux"), "/Sun\n/Hinge");
    harness_screenshot(h, "overview-internal");
    harness_destroy(h);
}

TEST(every_built_in_feature_has_a_group_and_an_icon_that_exists) {
    Harness *h = open_overview();
    size_t count;
    const InspectFeature *features =
        inspect_features(edit_document_model(harness_document(h)), &count);
    for (size_t i = 0; i < count; i++) {
        if (!ui_icon_exists(features[i].icon) || strcmp(features[i].group, "Game") == 0) {
            fail_msg("%s has the icon %s and the group %s", features[i].name, features[i].icon,
                     features[i].group);
        }
    }
    harness_destroy(h);
}

TEST(a_games_archetypes_arrive_with_its_schemas) {
    OrrRegistry *registry = world_registry_create();
    world_registry_add(registry, &(OrrComponentDesc){"loot", .icon = "no-such", .group = "Items"},
                       NULL);
    Harness *h = open_overview();
    const char *versions[] = {"[{\"name\":\"Prize\",\"features\":[\"loot\"]}]",
                              "[{\"name\":\"Treasure\",\"features\":[\"loot\"]}]"};
    for (size_t i = 0; i < ORR_COUNT(versions); i++) {
        Buffer schemas = {0};
        OrrError error;
        world_registry_set_archetypes(registry, orr_name(versions[i]));
        link_schemas_write(registry, 1, &schemas);
        assert_true(edit_schemas_differ(harness_document(h), base_buffer_text(&schemas)));
        assert_ok(edit_schemas_update(harness_document(h), base_buffer_text(&schemas), &error),
                  &error);
        assert_false(edit_schemas_differ(harness_document(h), base_buffer_text(&schemas)));
        base_buffer_free(&schemas);
    }
    harness_run(h, "add /Coin1 loot; select /Door");
    assert_string_equal(driver_value(h->driver, "Archetypes/Treasure"), "1");
    assert_string_equal(driver_value(h->driver, "Families/Items"), "1");
    harness_destroy(h);
    world_registry_destroy(registry);
}

TEST(activity_counts_what_is_unseen_until_it_is_shown) {
    Harness *h = open_overview();
    driver_click(h->driver, "Tabs/Activity");
    driver_click(h->driver, "Activity/Clear");
    assert_true(driver_shows(h->driver, "No activity yet"));
    driver_click(h->driver, "Tabs/Console");
    harness_run(h, "delete /Coin1 /Coin2; create /Bat");
    assert_string_equal(driver_value(h->driver, "Tabs/Activity"), "Activity (2)");
    assert_true(driver_rect(h->driver, "Tabs/Activity").width >
                driver_rect(h->driver, "Tabs/Console").width);
    driver_click(h->driver, "Tabs/Activity");
    assert_string_equal(driver_value(h->driver, "Tabs/Activity"), "Activity");
    assert_string_equal(driver_value(h->driver, "Activity/Coin ×2"), "destroyed");
    harness_select(h, "/Door");
    driver_click(h->driver, "Activity/Bat");
    assert_true(edit_selection_has(harness_selection(h), harness_entity(h, "/Bat")));
    harness_screenshot(h, "activity");
    driver_click(h->driver, "Activity/Show/Destroys");
    assert_false(driver_exists(h->driver, "Activity/Bat"));
    driver_fill(h->driver, "Activity/Search", "bat");
    assert_true(driver_shows(h->driver, "Nothing matches"));
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overview_counts_and_its_cards_filter),
        cmocka_unit_test(singletons_and_relations_select),
        cmocka_unit_test(the_internal_set_can_be_edited),
        cmocka_unit_test(every_built_in_feature_has_a_group_and_an_icon_that_exists),
        cmocka_unit_test(a_games_archetypes_arrive_with_its_schemas),
        cmocka_unit_test(activity_counts_what_is_unseen_until_it_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
