#include "platform/spill.h"
#include "support/test.h"

#include <string.h>

static const char *large_text(char letter) {
    size_t size = PLATFORM_CLIPBOARD_LIMIT + 1;
    return memset(base_arena_alloc(test_arena(), size + 1), letter, size);
}

static bool pastes_as(const char *clipboard, const char *expected) {
    Buffer text = {0};
    base_buffer_append_text(&text, clipboard);
    platform_unspill(&text);
    bool same = strcmp(base_buffer_text(&text), expected) == 0;
    base_buffer_free(&text);
    return same;
}

TEST(small_text_goes_on_the_clipboard_as_it_is) {
    assert_string_equal(platform_spill(test_arena(), "crate", NULL), "crate");
    assert_true(pastes_as("crate", "crate"));
}

TEST(large_text_comes_back_through_a_note_until_another_replaces_it) {
    test_path(""); // Moves the user's cache into the scratch folder.
    const char *text = large_text('a');
    const char *note = platform_spill(test_arena(), text, NULL);
    assert_contains(note, "clipboard.txt");
    assert_true(pastes_as(note, text));

    assert_non_null(platform_spill(test_arena(), large_text('b'), NULL));
    assert_true(pastes_as(note, note));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_text_goes_on_the_clipboard_as_it_is),
        cmocka_unit_test(large_text_comes_back_through_a_note_until_another_replaces_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
