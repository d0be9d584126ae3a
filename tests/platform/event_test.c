#include "base/utf8.h"
#include "platform/event.h"
#include "support/test.h"

TEST(every_chord_reads_back_from_its_name) {
    for (Key key = KEY_SPACE; key <= KEY_F24; key = key == '~' ? KEY_ESCAPE : key + 1) {
        if (key < 'A' || key > 'Z') {
            ChordName plain = platform_chord_name(key);
            ChordName held = platform_chord_name(key | MOD_ALL);
            assert_int_equal(platform_chord_parse(plain.text), key);
            assert_int_equal(platform_chord_parse(held.text), key | MOD_ALL);
        }
    }
}

TEST(chords_parse_in_any_case_and_order_or_not_at_all) {
    ChordName name = platform_chord_name(platform_chord_parse("shift+CTRL+z"));
    assert_string_equal(name.text, "Ctrl+Shift+Z");
    assert_int_equal(platform_chord_parse("Alt+ö"), MOD_ALT | 0xf6);
    assert_int_equal(platform_chord_parse(""), 0);
    assert_int_equal(platform_chord_parse("Ctrl+"), 0);
    assert_int_equal(platform_chord_parse("Hyper+Q"), 0);
    assert_int_equal(platform_chord_parse("F25"), 0);
}

TEST(utf8_round_trips_and_steps_over_bad_bytes) {
    for (uint32_t code_point = 1; code_point < 0x110000;
         code_point += code_point == 0xd7ff ? 0x801 : 1) {
        char bytes[5] = {0};
        size_t length = base_utf8_encode(code_point, bytes);
        const char *text = bytes;
        assert_int_equal(base_utf8_next(&text), code_point);
        assert_ptr_equal(text, bytes + length);
    }
    // Overlong, a surrogate, and cut short.
    const char *text = "\xc0\x80\xed\xa0\x80\xe2\x82";
    for (int i = 0; i < 7; i++) {
        assert_int_equal(base_utf8_next(&text), UTF8_REPLACEMENT);
    }
    assert_int_equal(base_utf8_next(&text), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chord_reads_back_from_its_name),
        cmocka_unit_test(chords_parse_in_any_case_and_order_or_not_at_all),
        cmocka_unit_test(utf8_round_trips_and_steps_over_bad_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
