/// The Library panel's rows: a heading for each kind of object, and the objects under it.
///
/// In a wide panel several objects share a line. A heading always has its own.
#pragma once

#include "base/map.h"
#include "editor/library/catalog.h"
#include "world/watch.h"

#define LIBRARY_GROUP_COUNT 6

typedef struct LibraryGroup {
    OrrComponent kind;
    LibraryCatalog catalog;
    bool folded;
} LibraryGroup;

typedef struct LibraryRows {
    OrrWorld *world;
    WorldWatch *watch;
    Map listed; ///< The keys of the entities in the catalogs.
    LibraryGroup groups[LIBRARY_GROUP_COUNT];
    bool searching;     ///< Shows what matches, even in folded groups.
    LibraryGroup *only; ///< The one group to show, with no heading. NULL shows all.
    size_t columns;     ///< At least one.
} LibraryRows;

typedef struct LibraryRow {
    LibraryGroup *group;
    OrrEntity entity; ///< None for the heading.
} LibraryRow;

void library_rows_open(LibraryRows *rows, OrrWorld *world);
void library_rows_close(LibraryRows *rows);
/// Without a search, this costs only the marks unless an object was added or removed.
void library_rows_update(LibraryRows *rows, const char *search);

/// A kind that has nothing to list has no heading.
size_t library_rows_count(const LibraryRows *rows);
LibraryRow library_rows_at(LibraryRows *rows, size_t row);
/// Unfolds the entity's group and returns its row, or SIZE_MAX if it isn't listed.
size_t library_rows_expose(LibraryRows *rows, OrrEntity entity);

/// The rows on a line.
typedef struct LibraryLine {
    size_t first, count;
} LibraryLine;

size_t library_rows_line_count(const LibraryRows *rows);
LibraryLine library_rows_line(const LibraryRows *rows, size_t line);
/// Returns SIZE_MAX for a row past the end.
size_t library_rows_line_of(const LibraryRows *rows, size_t row);
