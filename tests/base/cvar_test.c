#include "base/cvar.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static const char *const sides[] = {"Left", "Right", NULL};
static const CvarDesc descs[] = {
    {"speed", CVAR_NUMBER, .value = 5, .min = 0.1, .max = 10},
    {"count", CVAR_INTEGER, .value = 3},
    {"on", CVAR_BOOL},
    {"side", CVAR_CHOICE, .choices = sides},
    {"greeting", CVAR_TEXT, .text = "hello"},
};

static Cvars *create(void) {
    Cvars *cvars = base_cvars_create();
    base_cvars_add(cvars, descs, ORR_COUNT(descs));
    return cvars;
}

static JsonValue *parse(const char *text) {
    return base_json_parse(test_arena(), text, strlen(text), NULL);
}

TEST(setting_keeps_a_value_within_its_type_and_bounds) {
    Cvars *cvars = create();
    base_cvar_set(cvars, "speed", 50);
    base_cvar_set(cvars, "speed", NAN);
    base_cvar_set(cvars, "count", 6.7);
    base_cvar_set(cvars, "side", 9);
    assert_true(base_cvar_number(cvars, "speed") == 10);
    assert_int_equal(base_cvar_int(cvars, "count"), 7);
    assert_int_equal(base_cvar_int(cvars, "side"), 1);
    base_cvars_destroy(cvars);
}

TEST(only_a_change_raises_the_revision) {
    Cvars *cvars = create();
    base_cvar_set(cvars, "speed", 5);
    base_cvar_set_text(cvars, "greeting", "hello");
    base_cvar_reset(cvars, "on");
    assert_int_equal(base_cvars_revision(cvars), 0);
    base_cvar_set_text(cvars, "greeting", "");
    assert_int_equal(base_cvars_revision(cvars), 1);
    assert_false(base_cvar_is_default(cvars, "greeting"));
    base_cvars_destroy(cvars);
}

TEST(text_that_does_not_suit_is_refused_with_the_reason) {
    static const char *const cases[][3] = {
        {"speed", "fast", "takes a number"}, {"speed", "11", "from 0.1 to 10"},
        {"speed", "nan", "takes a number"},  {"count", "1.5", "whole number"},
        {"on", "maybe", "true or false"},    {"side", "Up", "Left, Right"},
        {"nothing", "1", "no variable"},
    };
    Cvars *cvars = create();
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        OrrError error;
        assert_false(base_cvar_parse(cvars, cases[i][0], cases[i][1], &error));
        assert_contains(error.message, cases[i][2]);
    }
    assert_int_equal(base_cvars_revision(cvars), 0);
    base_cvars_destroy(cvars);
}

TEST(json_holds_just_the_changes_and_keeps_what_it_does_not_know) {
    Cvars *cvars = create();
    base_cvar_set(cvars, "speed", 0);
    base_cvar_set(cvars, "on", true);
    base_cvar_set(cvars, "side", 1);
    JsonValue *object = parse("{\"future\":[1],\"count\":9}");
    base_cvars_write(cvars, test_arena(), object);
    assert_string_equal(base_json_format(test_arena(), object),
                        "{\"future\":[1],\"speed\":0.1,\"on\":true,\"side\":\"Right\"}");
    Cvars *other = create();
    base_cvar_set(other, "count", 1);
    OrrError error;
    assert_ok(base_cvars_read(other, object, &error), &error);
    assert_true(base_cvar_number(other, "speed") == 0.1);
    assert_int_equal(base_cvar_int(other, "side"), 1);
    assert_true(base_cvar_is_default(other, "count"));
    base_cvars_destroy(other);
    base_cvars_destroy(cvars);
}

TEST(one_bad_value_does_not_lose_the_others) {
    Cvars *cvars = create();
    OrrError error;
    assert_false(base_cvars_read(cvars, parse("{\"speed\":{},\"count\":4}"), &error));
    assert_contains(error.message, "speed");
    assert_int_equal(base_cvar_int(cvars, "count"), 4);
    base_cvars_destroy(cvars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_keeps_a_value_within_its_type_and_bounds),
        cmocka_unit_test(only_a_change_raises_the_revision),
        cmocka_unit_test(text_that_does_not_suit_is_refused_with_the_reason),
        cmocka_unit_test(json_holds_just_the_changes_and_keeps_what_it_does_not_know),
        cmocka_unit_test(one_bad_value_does_not_lose_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
