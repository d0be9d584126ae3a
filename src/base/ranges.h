/// Hands out ranges of a space that lives elsewhere, such as a GPU buffer.
#pragma once

#include "base/array.h"

typedef struct Range {
    size_t start, size;
} Range;

/// Zeroed, it is empty and ready to use.
typedef struct Ranges {
    size_t end;              ///< Nothing at or past this is taken.
    BASE_ARRAY(Range) holes; ///< Ascending, and touching neither each other nor the end.
} Ranges;

/// Takes the first place that fits and ends by `limit`, or returns false. `size` isn't zero, and
/// `alignment` is a power of two.
bool base_ranges_take(Ranges *ranges, size_t size, size_t alignment, size_t limit, Range *range);
/// Accepts an empty range.
void base_ranges_give(Ranges *ranges, Range range);
void base_ranges_free(Ranges *ranges);
