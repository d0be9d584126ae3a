#include "base/fuzzy.h"
#include "support/test.h"

static void assert_prefers(const char *pattern, const char *better, const char *worse) {
    assert_true(base_fuzzy_score(pattern, worse) > 0);
    assert_true(base_fuzzy_score(pattern, better) > base_fuzzy_score(pattern, worse));
}

TEST(characters_must_come_in_order) {
    assert_true(base_fuzzy_score("SVas", "Save As") > 0);
    assert_true(base_fuzzy_score(" save  as ", "Save As") > 0);
    assert_int_equal(base_fuzzy_score("evas", "Save"), 0);
    assert_int_equal(base_fuzzy_score("saves", "Save"), 0);
    assert_int_equal(base_fuzzy_score("a", ""), 0);
    assert_int_equal(base_fuzzy_score("  ", "anything"), 1);
}

TEST(word_starts_runs_and_short_texts_rank_first) {
    assert_prefers("pl", "Point Light", "Duplicate");
    assert_prefers("fh", "FlightHelmet", "flight");
    assert_prefers("cube", "Cube", "Cut the ube");
    assert_prefers("save", "Save", "Save As");
    assert_prefers("lamp", "Wall lamp", "Wall clamp");
}

TEST(a_later_word_start_is_not_taken_if_the_rest_would_not_fit) {
    assert_true(base_fuzzy_score("abc", "axbc b") > 0);
}

TEST(a_character_of_several_bytes_matches_whole) {
    assert_true(base_fuzzy_score("éa", "café au lait") > 0);
    // The two bytes of "é" are both here, but in different characters.
    assert_int_equal(base_fuzzy_score("é", "à©"), 0);
}

TEST(words_match_unbroken_and_in_any_order) {
    assert_true(base_fuzzy_has_words("STEP snap", "Snapping step"));
    assert_true(base_fuzzy_has_words("", ""));
    assert_false(base_fuzzy_has_words("snp", "Snapping step"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_must_come_in_order),
        cmocka_unit_test(word_starts_runs_and_short_texts_rank_first),
        cmocka_unit_test(a_later_word_start_is_not_taken_if_the_rest_would_not_fit),
        cmocka_unit_test(a_character_of_several_bytes_matches_whole),
        cmocka_unit_test(words_match_unbroken_and_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
