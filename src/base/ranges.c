#include "base/ranges.h"

static size_t end_of(Range range) {
    return range.start + range.size;
}

static void carve(Ranges *ranges, size_t index, Range taken) {
    Range hole = ranges->holes.items[index];
    Range before = {hole.start, taken.start - hole.start};
    Range after = {end_of(taken), end_of(hole) - end_of(taken)};
    if (before.size && after.size) {
        ranges->holes.items[index] = after;
        base_array_insert(&ranges->holes, index, before);
    } else if (before.size || after.size) {
        ranges->holes.items[index] = before.size ? before : after;
    } else {
        base_array_remove(&ranges->holes, index);
    }
}

bool base_ranges_take(Ranges *ranges, size_t size, size_t alignment, size_t limit, Range *range) {
    for (size_t i = 0; i < ranges->holes.count; i++) {
        Range wanted = {base_align(ranges->holes.items[i].start, alignment), size};
        if (end_of(wanted) <= end_of(ranges->holes.items[i])) {
            carve(ranges, i, wanted);
            *range = wanted;
            return true;
        }
    }
    size_t start = base_align(ranges->end, alignment);
    if (start > limit || size > limit - start) {
        return false;
    }
    if (start > ranges->end) {
        base_array_push(&ranges->holes, (Range){ranges->end, start - ranges->end});
    }
    *range = (Range){start, size};
    ranges->end = start + size;
    return true;
}

static size_t first_hole_after(const Ranges *ranges, size_t start) {
    size_t low = 0;
    size_t high = ranges->holes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges->holes.items[middle].start < start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void base_ranges_give(Ranges *ranges, Range range) {
    if (!range.size) {
        return;
    }
    size_t index = first_hole_after(ranges, range.start);
    if (index < ranges->holes.count && ranges->holes.items[index].start == end_of(range)) {
        range.size += ranges->holes.items[index].size;
        base_array_remove(&ranges->holes, index);
    }
    if (index > 0 && end_of(ranges->holes.items[index - 1]) == range.start) {
        ranges->holes.items[--index].size += range.size;
    } else {
        base_array_insert(&ranges->holes, index, range);
    }
    if (end_of(ranges->holes.items[index]) == ranges->end) {
        ranges->end = base_array_pop(&ranges->holes).start;
    }
}

void base_ranges_free(Ranges *ranges) {
    base_array_free(&ranges->holes);
    ranges->end = 0;
}
