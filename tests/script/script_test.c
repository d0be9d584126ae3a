#include "script/script.h"
#include "support/test.h"

#include <string.h>

static bool echo(const ScriptCall *call) {
    for (size_t i = 0; i < call->argument_count; i++) {
        base_buffer_format(call->output, "<%s>", call->arguments[i]);
    }
    base_buffer_append_text(call->output, "\n");
    return true;
}

static bool refuse(const ScriptCall *call) {
    return orr_fail(call->error, "no");
}

static bool count_up(const ScriptCall *call) {
    *(int *)call->row->user += call->interactive ? 1 : 100;
    return true;
}

static bool is_below_two(const ScriptCall *call) {
    return *(int *)call->row->user < 2;
}

static void offer_fruit(const ScriptCall *call, ScriptCompletions *completions) {
    script_offer(completions, call->argument_count ? "second" : "red apple");
    script_offer(completions, "raisin");
}

static ScriptTable *make_table(void) {
    static const ScriptRow rows[] = {
        {"echo", .usage = "[WORD...]", .help = "Prints.", .run = echo, .complete = offer_fruit},
        {"pair", .usage = "A B [C]", .help = "Prints.", .run = echo},
        {"fail", .help = "Fails.", .run = refuse},
    };
    ScriptTable *table = script_table_create();
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
    return table;
}

static void collect(void *output, const char *text, size_t size) {
    base_buffer_append(output, text, size);
}

/// What the script prints, and then its error.
static const char *run(const char *text) {
    ScriptTable *table = make_table();
    Buffer output = {0};
    OrrError error = {""};
    script_run(&(ScriptDesc){table, NULL, "a.txt", collect, &output}, text, strlen(text), &error);
    const char *result =
        base_arena_format(test_arena(), "%s%s", base_buffer_text(&output), error.message);
    base_buffer_free(&output);
    script_table_destroy(table);
    return result;
}

TEST(commands_are_parted_by_lines_and_semicolons) {
    assert_string_equal(run("echo a  b;echo c\n\n ; echo\td"), "<a><b>\n<c>\n<d>\n");
    assert_string_equal(run(""), "");
}

TEST(quotes_keep_spaces_and_semicolons) {
    assert_string_equal(run("echo \"a b;c\" /\"d e\"/f \"\" \"\\\"\\\\\\/\""),
                        "<a b;c></d e/f><><\"\\\\/>\n");
    assert_string_equal(run("echo \"a\necho b"),
                        "a.txt:1: a quote is not closed, in the word at column 6");
}

TEST(a_hash_starts_a_comment_only_where_a_command_would) {
    assert_string_equal(run("# it's; \"fine\necho #12 ; # echo b"), "<#12>\n");
}

TEST(a_byte_order_mark_and_carriage_returns_are_passed_over) {
    assert_string_equal(run("\xef\xbb\xbf"
                            "echo a\r\necho \"b\"\r\n"),
                        "<a>\n<b>\n");
}

TEST(a_script_stops_at_its_first_error_and_names_the_line) {
    assert_string_equal(run("echo a; echo b\r\n\r\nfail; echo c"), "<a>\n<b>\na.txt:3: fail: no");
    assert_contains(run("\nech"), "a.txt:2: there is no command \"ech\"");
}

TEST(the_usage_decides_how_many_arguments_fit) {
    assert_string_equal(run("pair 1"), "a.txt:1: usage: pair A B [C]");
    assert_string_equal(run("pair 1 2; pair 1 2 3"), "<1><2>\n<1><2><3>\n");
    assert_contains(run("pair 1 2 3 4"), "usage");
    assert_contains(run("fail now"), "fail takes no arguments");
    assert_string_equal(run("help pair"), "pair A B [C]: Prints.\n");
}

static const char *complete(const char *text) {
    ScriptTable *table = make_table();
    ScriptCompletions completions = {0};
    script_complete(table, NULL, text, &completions);
    const char *result = base_arena_format(test_arena(), "%zu", completions.start);
    BASE_EACH (candidate, &completions.candidates) {
        result = base_arena_format(test_arena(), "%s|%s", result, *candidate);
    }
    script_completions_free(&completions);
    script_table_destroy(table);
    return result;
}

TEST(completion_finishes_the_last_word) {
    assert_string_equal(complete(""), "0|echo|fail|help|pair");
    assert_string_equal(complete("fail; e"), "6|echo");
    assert_string_equal(complete("echo a;"), "7|echo|fail|help|pair");
    assert_string_equal(complete("echo r"), "5|\"red apple\"|raisin");
    assert_string_equal(complete("echo \"red a"), "5|\"red apple\"");
    assert_string_equal(complete("echo x "), "7|raisin|second");
    assert_string_equal(complete("nothing x"), "8");
}

static size_t shared_length(const char *first, const char *second) {
    ScriptCompletions completions = {.prefix = ""};
    script_offer(&completions, first);
    script_offer(&completions, second);
    size_t length = script_completions_shared(&completions);
    script_completions_free(&completions);
    return length;
}

TEST(candidates_share_whole_characters_or_nothing) {
    assert_int_equal(shared_length("raisin", "rain"), 3);
    assert_int_equal(shared_length("Zo\xc3\xab", "Zo\xc3\xa9"), 2);
    assert_int_equal(shared_length("\xa9.png", "\xb0.png"), 0); // Latin-1 file names.
}

TEST(a_menu_runs_a_row_only_while_it_is_enabled) {
    int count = 0;
    ScriptTable *table = make_table();
    ScriptRow row = {"fail", "Count", .help = "Counts.", .run = count_up, .enabled = is_below_two};
    script_table_add(table, &row, 1, &count);
    assert_int_equal(script_table_count(table), 4);
    for (int i = 0; i < 3; i++) {
        assert_true(script_row_invoke(table, script_table_find(table, "fail"), NULL, NULL));
    }
    assert_int_equal(count, 2);
    script_table_destroy(table);
}

TEST(the_check_finds_a_row_without_a_handler_and_a_shared_shortcut) {
    OrrError error;
    ScriptTable *table = make_table();
    assert_ok(script_table_check(table, &error), &error);
    script_table_add(table, &(ScriptRow){"a", .help = "A."}, 1, NULL);
    assert_false(script_table_check(table, &error));
    assert_string_equal(error.message, "a has no handler");
    script_table_add(table, &(ScriptRow){"a", .shortcut = "K", .help = "A.", .run = echo}, 1, NULL);
    script_table_add(table, &(ScriptRow){"b", .shortcut = "K", .help = "B.", .run = echo}, 1, NULL);
    assert_false(script_table_check(table, &error));
    assert_contains(error.message, "both have the shortcut K");
    script_table_destroy(table);
}

TEST(a_lone_carriage_return_ends_a_line_unless_it_is_quoted) {
    assert_string_equal(run("# note\recho a\recho \"b\rc\"\rfail\r"),
                        "<a>\n<b\rc>\na.txt:4: fail: no");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_parted_by_lines_and_semicolons),
        cmocka_unit_test(quotes_keep_spaces_and_semicolons),
        cmocka_unit_test(a_hash_starts_a_comment_only_where_a_command_would),
        cmocka_unit_test(a_byte_order_mark_and_carriage_returns_are_passed_over),
        cmocka_unit_test(a_script_stops_at_its_first_error_and_names_the_line),
        cmocka_unit_test(the_usage_decides_how_many_arguments_fit),
        cmocka_unit_test(completion_finishes_the_last_word),
        cmocka_unit_test(candidates_share_whole_characters_or_nothing),
        cmocka_unit_test(a_menu_runs_a_row_only_while_it_is_enabled),
        cmocka_unit_test(the_check_finds_a_row_without_a_handler_and_a_shared_shortcut),
        cmocka_unit_test(a_lone_carriage_return_ends_a_line_unless_it_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
