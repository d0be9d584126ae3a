#include "editor/shell/browser.h"

#include "base/fuzzy.h"
#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void shell_browser_read(Browser *browser, const char *folder) {
    Arena old = browser->arena; // `folder` may be in it.
    browser->arena = (Arena){.tag = MEMORY_EDITOR};
    browser->folder = base_path_absolute(&browser->arena, folder);
    base_arena_free(&old);
    browser->rows.count = 0;
    browser->readable =
        base_folder_list(&browser->arena, browser->folder, &browser->listing, &browser->error);
    if (!browser->readable) {
        browser->listing = (FolderListing){0};
    }
}

void shell_browser_free(Browser *browser) {
    base_arena_free(&browser->arena);
    base_array_free(&browser->rows);
}

static int compare_naturally(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a || *b) {
        size_t a_digits = strspn(a, digits);
        size_t b_digits = strspn(b, digits);
        if (a_digits && b_digits && a_digits != b_digits) {
            return a_digits < b_digits ? -1 : 1;
        }
        int difference = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
        if (difference) {
            return difference;
        }
    }
    return 0;
}

int shell_compare_names(const char *a, const char *b) {
    int order = compare_naturally(a, b);
    return order ? order : strcmp(a, b);
}

static int compare_rows(const void *first, const void *second) {
    const BrowserRow *a = first;
    const BrowserRow *b = second;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    if (a->entry->info.is_folder != b->entry->info.is_folder) {
        return a->entry->info.is_folder ? -1 : 1;
    }
    return shell_compare_names(a->entry->name, b->entry->name);
}

static bool passes(const FolderEntry *entry, const BrowserFilter *filter) {
    if (entry->name[0] == '.' && !filter->hidden && filter->search[0] != '.') {
        return false;
    }
    return entry->info.is_folder || !filter->extensions ||
           base_path_has_any_extension(entry->name, filter->extensions);
}

void shell_browser_filter(Browser *browser, const BrowserFilter *filter) {
    browser->rows.count = 0;
    for (size_t i = 0; i < browser->listing.count; i++) {
        const FolderEntry *entry = &browser->listing.entries[i];
        int score = passes(entry, filter) ? base_fuzzy_score(filter->search, entry->name) : 0;
        if (score) {
            base_array_push(&browser->rows, (BrowserRow){entry, score});
        }
    }
    if (browser->rows.count) {
        qsort(browser->rows.items, browser->rows.count, sizeof(BrowserRow), compare_rows);
    }
}

char *shell_browser_resolve(Arena *arena, const char *folder, const char *typed) {
    if (typed[0] == '~' && (!typed[1] || typed[1] == '/')) {
        typed = base_arena_format(arena, "%s%s", base_path_user(arena, USER_HOME), typed + 1);
    }
    return base_path_absolute(arena, base_path_join(arena, folder, typed));
}
