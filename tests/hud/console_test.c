#include "base/log.h"
#include "hud/console_state.h"
#include "support/test.h"

#include <string.h>

static bool run_echo(const ScriptCall *call) {
    base_buffer_format(call->output, "%s\n", call->arguments[0]);
    return true;
}

static void collect(void *output, const char *text, size_t size) {
    base_buffer_append(output, text, size);
}

static bool run(void *table, const char *line, Buffer *output, OrrError *error) {
    ScriptDesc script = {table, .print = collect, .user = output};
    return script_run(&script, line, strlen(line), error);
}

static void complete(void *table, const char *line, ScriptCompletions *completions) {
    script_complete(table, NULL, line, completions);
}

static int set_up(void **state) {
    static const ScriptRow rows[] = {{"echo", .usage = "WORD", .help = "Says it.", .run = run_echo},
                                     {"echelon", .usage = "WORD", .help = "Too.", .run = run_echo}};
    ScriptTable *table = script_table_create();
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
    *state = hud_console_create(
        &(HudConsoleDesc){table, run, complete, .history_file = test_path("state/history")});
    return 0;
}

static int tear_down(void **state) {
    script_table_destroy(((HudConsole *)*state)->desc.user);
    hud_console_destroy(*state);
    return 0;
}

static bool press(HudConsole *console, Chord chord) {
    return hud_console_take(console, &(Event){EVENT_KEY_DOWN, chord & MOD_ALL, chord & ~MOD_ALL});
}

static bool type(HudConsole *console, const char *text) {
    press(console, (Key)text[0]);
    return hud_console_take(console, &(Event){EVENT_TEXT, .text = text});
}

static void enter(HudConsole *console, const char *line) {
    type(console, line);
    press(console, KEY_ENTER);
}

static const char *input(const HudConsole *console) {
    return base_buffer_text(&console->input);
}

static const ConsoleLine *last_line(const HudConsole *console) {
    return &base_array_last(&console->lines);
}

TEST(the_backquote_opens_it_and_only_then_does_it_take_keys) {
    HudConsole *console = *state;
    assert_false(type(console, "w"));
    assert_true(type(console, "`"));
    assert_true(type(console, "w"));
    assert_string_equal(input(console), "w");
    assert_false(hud_console_take(console, &(Event){EVENT_KEY_UP, .key = 'w'}));
    assert_true(type(console, "`"));
    assert_false(hud_console_is_open(console));
    type(console, "`");
    assert_true(press(console, KEY_ESCAPE));
    assert_false(press(console, KEY_ESCAPE));
}

TEST(a_line_is_edited_completed_and_run) {
    HudConsole *console = *state;
    type(console, "`");
    type(console, "e");
    press(console, KEY_TAB);
    assert_string_equal(input(console), "ech");
    assert_contains(last_line(console)->text, "echelon  echo");
    type(console, "o");
    press(console, KEY_TAB);
    type(console, "cafés wrong");
    Chord keys[] = {MOD_CTRL | KEY_BACKSPACE, KEY_LEFT, KEY_LEFT, KEY_BACKSPACE, KEY_DELETE};
    for (size_t i = 0; i < ORR_COUNT(keys); i++) {
        press(console, keys[i]);
    }
    enter(console, "e");
    assert_string_equal(last_line(console)->text, "cafe");
    enter(console, "nonsense");
    assert_int_equal(last_line(console)->tone, CONSOLE_ERROR);
    assert_contains(last_line(console)->text, "nonsense");
}

TEST(history_lasts_to_the_next_run_and_keeps_what_was_being_typed) {
    type(*state, "`");
    enter(*state, "echo one");
    enter(*state, "echo two");
    enter(*state, "echo two");
    tear_down(state);
    set_up(state);
    HudConsole *console = *state;
    type(console, "`");
    type(console, "draft");
    press(console, KEY_UP);
    press(console, KEY_UP);
    assert_string_equal(input(console), "echo one");
    for (int i = 0; i < 3; i++) {
        press(console, KEY_DOWN);
    }
    assert_string_equal(input(console), "draft");
}

TEST(a_flood_of_log_is_bounded_and_only_what_shows_is_drawn) {
    HudConsole *console = *state;
    for (int i = 0; i < 3000; i++) {
        base_log(LOG_INFO, "line %d", BASE_MIN(i, 2990));
    }
    assert_int_equal(console->lines.count, 2000);
    assert_int_equal(last_line(console)->repeats, 9);

    HudConsoleView view = {hud_text_create(NULL), 800, 600, .seconds = 1};
    assert_null(hud_console_draw(console, &view));
    type(console, "`");
    press(console, KEY_PAGE_UP);
    base_log(LOG_INFO, "a later line");
    assert_int_equal(console->scroll, 11);
    view.seconds++;
    assert_in_range(hud_console_draw(console, &view)->count, 100, 250);
    type(console, "`");
    view.seconds++;
    assert_null(hud_console_draw(console, &view));
    hud_text_destroy(view.text);
}

#define CONSOLE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(the_backquote_opens_it_and_only_then_does_it_take_keys),
        CONSOLE_TEST(a_line_is_edited_completed_and_run),
        CONSOLE_TEST(history_lasts_to_the_next_run_and_keeps_what_was_being_typed),
        CONSOLE_TEST(a_flood_of_log_is_bounded_and_only_what_shows_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
