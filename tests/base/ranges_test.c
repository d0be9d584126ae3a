#include "base/ranges.h"

#include "base/hash.h"
#include "support/test.h"

TEST(random_ranges_are_aligned_never_overlap_and_all_come_back) {
    enum { LIMIT = 2048 };
    bool taken[LIMIT] = {0};
    Range held[64] = {0};
    Ranges ranges = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        Range *range = &held[base_random_below(&seed, ORR_COUNT(held))];
        for (size_t i = 0; i < range->size; i++) {
            taken[range->start + i] = false;
        }
        base_ranges_give(&ranges, *range);
        *range = (Range){0};
        size_t alignment = (size_t)1 << base_random_below(&seed, 5);
        base_ranges_take(&ranges, 1 + base_random_below(&seed, 60), alignment, LIMIT, range);
        assert_true(range->start % alignment == 0 && range->start + range->size <= LIMIT);
        for (size_t i = 0; i < range->size; i++) {
            assert_false(taken[range->start + i]);
            taken[range->start + i] = true;
        }
    }
    for (size_t i = 0; i < ORR_COUNT(held); i++) {
        base_ranges_give(&ranges, held[i]);
    }
    assert_true(base_ranges_take(&ranges, LIMIT, 1, LIMIT, &held[0]));
    assert_false(base_ranges_take(&ranges, 1, 1, LIMIT, &held[1]));
    base_ranges_free(&ranges);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_ranges_are_aligned_never_overlap_and_all_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
