#include "support/test.h"

#include "base/array.h"
#include "base/bitset.h"
#include "base/blob.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"

#include <string.h>

TEST(arrays_insert_and_remove_in_order) {
    IndexArray array = {0};
    for (uint32_t i = 0; i < 100; i++) {
        base_array_push(&array, i);
    }
    base_array_insert(&array, 1, 500);
    base_array_remove(&array, 0);
    base_array_resize(&array, 102);
    assert_memory_equal(array.items, ((uint32_t[]){500, 1, 2}), 12);
    assert_memory_equal(array.items + 99, ((uint32_t[]){99, 0, 0}), 12);
    base_array_free(&array);
}

TEST(a_map_agrees_with_a_plain_table_through_random_use) {
    Map map = {0};
    uint64_t table[300] = {0}, random = 1;
    for (uint64_t step = 1; step < 50000; step++) {
        uint64_t key = 1 + base_random_below(&random, ORR_COUNT(table) - 1);
        const uint64_t *found = base_map_find(&map, key);
        assert_int_equal(found ? *found : 0, table[key]);
        if (base_random(&random) & 1) {
            base_map_put(&map, key, table[key] = step);
        } else {
            assert_int_equal(base_map_remove(&map, key), table[key] != 0);
            table[key] = 0;
        }
    }
    base_map_free(&map);
}

TEST(arena_memory_is_zeroed_and_aligned_even_after_a_reset) {
    Arena arena = {0};
    for (size_t size = 1; size < 100000; size *= 3) {
        assert_string_equal(base_arena_format(&arena, "%d%s", 1, "x"), "1x");
        char *bytes = base_arena_alloc(&arena, size);
        assert_int_equal((uintptr_t)bytes % 16, 0);
        assert_int_equal(bytes[0] | bytes[size - 1], 0);
        memset(bytes, 1, size);
        base_arena_reset(&arena);
    }
    base_arena_free(&arena);
}

TEST(memory_is_counted_by_tag_until_freed) {
    size_t before = base_memory_use(MEMORY_EDITOR).bytes;
    void *memory = base_realloc(MEMORY_EDITOR, base_alloc(MEMORY_EDITOR, 10), 1000);
    assert_int_equal(base_memory_use(MEMORY_EDITOR).bytes, before + 1000);
    base_free(memory);
    assert_int_equal(base_memory_use(MEMORY_EDITOR).bytes, before);
    assert_true(base_memory_use(MEMORY_EDITOR).peak_bytes >= 1000);
    assert_null(base_try_alloc(MEMORY_EDITOR, SIZE_MAX - 4));
}

TEST(a_buffer_reads_as_text_after_shrinking) {
    Buffer buffer = {0};
    assert_string_equal(base_buffer_text(&buffer), "");
    base_buffer_format(&buffer, "%s-%03d", "ab", 7);
    buffer.size--;
    assert_string_equal(base_buffer_text(&buffer), "ab-00");
    base_buffer_free(&buffer);
}

TEST(equal_text_has_one_name_however_the_table_grows) {
    OrrName first = orr_name("name 0");
    for (int i = 0; i < 100000; i++) {
        const char *text = base_arena_format(test_arena(), "name %d", i);
        assert_string_equal(orr_name_text(orr_name(text)), text);
    }
    assert_int_equal(orr_name("name 0"), first);
    assert_int_not_equal(orr_name(""), 0);
    assert_int_equal(orr_name_length(orr_name_sized("a\0b", 3)), 3);
}

TEST(blobs_compare_by_content_and_last_while_referenced) {
    OrrBlob *a = base_blob_from_text("abc"), *b = orr_blob_create("abc", 3);
    assert_true(base_blob_equal(a, b));
    assert_false(base_blob_equal(a, NULL));
    assert_int_equal(base_blob_hash(a), base_blob_hash(b));
    orr_blob_release(orr_blob_retain(a));
    assert_string_equal(orr_blob_data(a), "abc");
    orr_blob_release(a);
    orr_blob_release(b);
    assert_null(base_blob_from_text(""));
    assert_int_equal(base_memory_use(MEMORY_BLOBS).bytes, 0);
}

TEST(a_long_error_keeps_its_place_and_its_cause) {
    for (int shift = 0; shift < 3; shift++) {
        Buffer name = {0};
        base_buffer_format(&name, "%.*s", shift, "ab");
        for (int i = 0; i < 1000; i++) {
            base_buffer_append_text(&name, "箱");
        }
        OrrError error;
        orr_fail(&error, "%s can't be read", base_buffer_text(&name));
        base_error_prefix(&error, "line %d", 3);
        assert_memory_equal(error.message, "line 3: ", 8);
        assert_contains(error.message, "箱 can't be read");
        for (const char *text = error.message; *text;) {
            assert_int_not_equal(base_utf8_next(&text), UTF8_REPLACEMENT);
        }
        base_buffer_free(&name);
    }
}

TEST(a_bitset_lists_its_members_in_order_as_it_grows) {
    static const uint32_t members[] = {1, 63, 64, 4095, 4096, 300000};
    Bitset set = {0};
    IndexArray list = {0};
    for (size_t i = 0; i < 2 * ORR_COUNT(members); i++) {
        base_bitset_add(&set, members[i * 5 % ORR_COUNT(members)]);
    }
    base_bitset_list(&set, &list);
    assert_int_equal(list.count, ORR_COUNT(members));
    assert_memory_equal(list.items, members, sizeof members);
    assert_true(base_bitset_has(&set, 4096));
    assert_false(base_bitset_has(&set, 4097) || base_bitset_has(&set, UINT32_MAX));

    base_bitset_clear(&set);
    base_bitset_add_word(&set, 2, UINT64_MAX);
    list.count = 0;
    base_bitset_list(&set, &list);
    assert_true(list.count == 64 && list.items[0] == 128 && list.items[63] == 191);
    base_array_free(&list);
    base_bitset_free(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bitset_lists_its_members_in_order_as_it_grows),
        cmocka_unit_test(arrays_insert_and_remove_in_order),
        cmocka_unit_test(a_map_agrees_with_a_plain_table_through_random_use),
        cmocka_unit_test(arena_memory_is_zeroed_and_aligned_even_after_a_reset),
        cmocka_unit_test(memory_is_counted_by_tag_until_freed),
        cmocka_unit_test(a_buffer_reads_as_text_after_shrinking),
        cmocka_unit_test(equal_text_has_one_name_however_the_table_grows),
        cmocka_unit_test(blobs_compare_by_content_and_last_while_referenced),
        cmocka_unit_test(a_long_error_keeps_its_place_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
