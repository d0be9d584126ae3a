#include "base/json.h"

#include "base/hash.h"
#include "base/json_text.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static JsonValue *parse(const char *text) {
    OrrError error;
    JsonValue *json = base_json_parse(test_arena(), text, strlen(text), &error);
    assert_ok(json, &error);
    return json;
}

static const char *format(const JsonValue *json) {
    return base_json_format(test_arena(), json);
}

static void assert_refused(const char *text, const char *message) {
    OrrError error;
    assert_null(base_json_parse(test_arena(), text, strlen(text), &error));
    assert_contains(error.message, message);
}

TEST(numbers_and_order_survive_a_round_trip) {
    const char *text = "{\"z\":[1.0,-0,1E3,12345678901234567890123],\"a\":{\"\":null,"
                       "\"k\\u0000\":\"\\\"\\n\\u0000é\"},\"t\":true,\"f\":false}";
    assert_string_equal(format(parse(text)), text);
    assert_string_equal(format(base_json_copy(test_arena(), parse(text))), text);
    assert_string_equal(format(parse("\xef\xbb\xbf [ 1 , true , { } ]\r\n")), "[1,true,{}]");
    assert_string_equal(format(parse("7")), "7");
}

TEST(readers_fall_back_on_missing_and_mistyped_values) {
    JsonValue *json = parse("{\"a\":{\"whole\":2.0,\"part\":2.5,\"v\":[1,2],\"big\":[1e39]}}");
    float floats[2] = {0};
    assert_int_equal(base_json_integer(base_json_find(json, "a/whole"), -1), 2);
    assert_int_equal(base_json_integer(base_json_find(json, "a/part"), -1), -1);
    assert_null(base_json_find(json, "a/v/x"));
    assert_string_equal(base_json_string(base_json_get(json, "a"), "none"), "none");
    assert_false(base_json_floats(base_json_find(json, "a/big"), floats, 1));
    assert_true(base_json_floats(base_json_find(json, "a/v"), floats, 2) && floats[1] == 2);
}

TEST(errors_give_line_column_and_cause) {
    assert_refused("{\n \"a\": 1,\n \"b\": tru\n}", "line 3, column 7: not valid JSON");
    assert_refused("{\"a\":1,5}", "line 1, column 8: a number has a decimal comma");
    assert_refused("{\"a\":1,\r\n}", "line 2, column 1: a comma follows the last item");
    assert_refused("\xef\xbb\xbf// note\n{}", "line 1, column 1: JSON has no comments");
    assert_refused("[1, NaN]", "line 1, column 5: JSON has no NaN");
    assert_refused("{\n<<<<<<< ours\n}", "line 2, column 1: this is the mark of a merge conflict");
    assert_refused("\xff\xfe{", "line 1, column 1: the text is UTF-16");
    assert_refused("[1,\n01]", "line 2, column 1: a number");
    assert_refused("[\"é\xff\"]", "line 1, column 4: the text is not UTF-8");
    assert_refused("[\"abc", "column 2: a string has no closing quote");
    assert_refused("[\"\\q\"]", "bad escape");
    assert_refused("{\"a\":[1,2", "ends too soon");
    assert_refused("", "there is no JSON");
    const char *others[] = {"1,2", "1],[2", "[1,]", "{\"a\"}", "{\"a\":1,}", "[1 2]", "]", "nul"};
    for (size_t i = 0; i < ORR_COUNT(others); i++) {
        assert_refused(others[i], "line 1");
    }
    char *deep = base_arena_alloc(test_arena(), 100001);
    assert_refused(memset(deep, '[', 100000), "nested too deeply");
}

TEST(no_cut_off_document_parses) {
    const char *text = "{\"a\":[1,[true,{\"b\":\"c\\\"\"}],[[]]],\"nodes\":[{},[2]],\"d\":{}}";
    for (size_t size = 0; size < strlen(text); size++) {
        JsonLongArray array;
        assert_null(base_json_parse(test_arena(), text, size, NULL));
        assert_null(base_json_parse_except(test_arena(), text, size, "nodes", &array, NULL));
        base_array_free(&array.cuts);
    }
}

TEST(a_long_array_is_parsed_a_piece_at_a_time) {
    const char *text = "{\"x\":{\"nodes\":[0]},\"nodes\":[ {\"a\":\"],\\\"\"} ,[1,2],\nx],\"y\":2}";
    JsonLongArray array;
    OrrError error;
    Arena *arena = test_arena();
    JsonValue *rest = base_json_parse_except(arena, text, strlen(text), "nodes", &array, &error);
    assert_string_equal(format(rest), "{\"x\":{\"nodes\":[0]},\"nodes\":[],\"y\":2}");
    assert_int_equal(array.count, 3);
    assert_string_equal(format(base_json_parse_items(arena, &array, 0, 2, &error)),
                        "[{\"a\":\"],\\\"\"},[1,2]]");
    assert_null(base_json_parse_items(arena, &array, 1, 2, &error));
    assert_contains(error.message, "line 2, column 1");
    base_array_free(&array.cuts);
}

TEST(trees_change_in_place) {
    Arena *arena = test_arena();
    JsonValue *json = parse("{\"a\":1,\"b\":{\"c\":{\"d\":2}}}");
    base_json_set(arena, json, "a", base_json_new_float(arena, 0.1f));
    JsonValue *list = base_json_ensure(arena, json, "e/f", JSON_ARRAY);
    base_json_push(arena, list, base_json_new_integer(arena, 100000));
    base_json_push(arena, list, base_json_new_string(arena, "\xff"));
    assert_true(base_json_remove(json, "b/c/d"));
    assert_false(base_json_remove(json, "e/g"));
    assert_string_equal(format(json), "{\"a\":0.1,\"e\":{\"f\":[100000,\"\\ufffd\"]}}");
}

TEST(a_repeated_key_never_takes_the_place_of_one_that_is_removed) {
    JsonValue *json = parse("{\"a\":1,\"b\":{\"c\":2},\"a\":3,\"b\":{\"c\":4}}");
    assert_true(base_json_remove(json, "a") && base_json_remove(json, "b/c"));
    assert_string_equal(format(json), "{\"b\":{},\"b\":{\"c\":4}}");
}

TEST(floats_read_back_bit_for_bit) {
    float values[2000] = {7.038531e-26f, -0.0f, 0x1p-149f, 0x1.fffffep127f};
    uint64_t seed = 1;
    for (size_t i = 4; i < ORR_COUNT(values); i++) {
        uint32_t bits = (uint32_t)base_random(&seed);
        memcpy(&values[i], &bits, sizeof bits);
        values[i] = isfinite(values[i]) ? values[i] : 1;
    }
    float read[ORR_COUNT(values)];
    const char *text = format(base_json_new_floats(test_arena(), values, ORR_COUNT(values)));
    assert_true(base_json_floats(parse(text), read, ORR_COUNT(read)));
    assert_memory_equal(values, read, sizeof values);
}

TEST(numbers_of_any_length_read_exactly) {
    static const char *const starts[] = {"0.", "-0.0", "0.00000", "-7.", "123456789012.", "9"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 3000; round++) {
        Buffer text = {0};
        base_buffer_append_text(&text, starts[round % ORR_COUNT(starts)]);
        for (uint32_t digits = 1 + base_random_below(&seed, 40); digits > 0; digits--) {
            base_buffer_format(&text, "%u", base_random_below(&seed, 10));
        }
        if (round % 5 == 0) {
            base_buffer_format(&text, "e%d", (int)base_random_below(&seed, 100) - 50);
        }
        if (parse(base_buffer_text(&text))->number != strtod(text.data, NULL)) {
            fail_msg("%s reads wrongly", text.data);
        }
        base_buffer_free(&text);
    }
}

TEST(base64_and_uris_go_both_ways) {
    for (size_t size = 0; size < 6; size++) {
        Buffer text = {0};
        Buffer data = {0};
        base_base64_encode(&text, "\xfb\xff\0abc", size);
        assert_true(base_base64_decode(&data, text.data, text.size));
        assert_int_equal(data.size, size);
        assert_memory_equal(data.data, "\xfb\xff\0abc", size);
        assert_false(base_base64_decode(&data, "ab*d", 4));
        base_buffer_free(&text);
        base_buffer_free(&data);
    }
    assert_string_equal(base_uri_encode(test_arena(), "a b/é#%.png"), "a%20b/é%23%25.png");
    assert_string_equal(base_uri_decode(test_arena(), "a%20b%2f100%%00"), "a b/100%%00");
    assert_true(base_uri_has_scheme("https://example.invalid/a"));
    assert_false(base_uri_has_scheme("C:\\a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_order_survive_a_round_trip),
        cmocka_unit_test(readers_fall_back_on_missing_and_mistyped_values),
        cmocka_unit_test(errors_give_line_column_and_cause),
        cmocka_unit_test(no_cut_off_document_parses),
        cmocka_unit_test(a_long_array_is_parsed_a_piece_at_a_time),
        cmocka_unit_test(trees_change_in_place),
        cmocka_unit_test(a_repeated_key_never_takes_the_place_of_one_that_is_removed),
        cmocka_unit_test(floats_read_back_bit_for_bit),
        cmocka_unit_test(numbers_of_any_length_read_exactly),
        cmocka_unit_test(base64_and_uris_go_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
