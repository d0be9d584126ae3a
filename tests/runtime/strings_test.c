#include "fixture.h"
#include "runtime/console.h"
#include "support/studio.h"

TEST(a_game_translates_and_its_console_switches_language) {
    Studio *studio = *state;
    studio_shell(studio, "printf 'key,en,de\\nfound,{0} of {1} gems,Von {1}: {0} Stück {2}\\n'"
                         " > strings.csv");
    studio_open(studio, false);
    OrrGame *game = fixture_start((RuntimeDesc){.project = studio->project});
    char text[32];
    assert_int_equal(orr_translate_with(game, text, sizeof text, "found", "3", "{0}", NULL), 13);
    assert_string_equal(text, "3 of {0} gems");

    assert_contains(fixture_execute(game, "language fr"), "no column for fr");
    assert_string_equal(fixture_execute(game, "language de; language"), "en\nde (in use)\n");
    orr_translate_with(game, text, sizeof text, "found", "3", "9", NULL);
    assert_string_equal(text, "Von 9: 3 Stück {2}");
    orr_translate_with(game, text, 13, "found", "3", "9", NULL);
    assert_string_equal(text, "Von 9: 3 St");
    assert_string_equal(orr_translate(game, "Lost"), "Lost");

    ScriptCompletions completions = {0};
    runtime_complete(game, "language d", &completions);
    assert_int_equal(completions.candidates.count, 1);
    script_completions_free(&completions);
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_game_translates_and_its_console_switches_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
