/// What a file dialog lists: one folder, filtered and in the order that people expect.
#pragma once

#include "base/array.h"
#include "base/file.h"

typedef struct BrowserFilter {
    const char *extensions; ///< Parted by spaces. With NULL every file passes.
    const char *search;     ///< Matched fuzzily against names, the best first.
    bool hidden;            ///< Lists names that start with a dot.
} BrowserFilter;

typedef struct BrowserRow {
    const FolderEntry *entry;
    int score;
} BrowserRow;

/// A zeroed one is ready to use.
typedef struct Browser {
    Arena arena;
    const char *folder; ///< Absolute.
    bool readable;
    OrrError error; ///< Why it isn't.
    FolderListing listing;
    BASE_ARRAY(BrowserRow) rows;
} Browser;

/// Leaves no rows until the next filtering.
void shell_browser_read(Browser *browser, const char *folder);
/// Puts folders first, and "wall2" before "Wall10".
void shell_browser_filter(Browser *browser, const BrowserFilter *filter);
void shell_browser_free(Browser *browser);

/// Orders names as people do: in either letter case, and with numbers by their value.
int shell_compare_names(const char *a, const char *b);

/// The absolute path that `typed` means in `folder`. It may start with "/" or "~".
char *shell_browser_resolve(Arena *arena, const char *folder, const char *typed);
