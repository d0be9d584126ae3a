/// The nodes that match a query, kept current at the cost of what changes. docs/queries.md has
/// the language.
#pragma once

#include "inspect/model.h"

typedef struct InspectSearch InspectSearch;

/// Starts with an empty query. Destroy it before its model.
InspectSearch *inspect_search_create(InspectModel *model);
/// Accepts NULL.
void inspect_search_destroy(InspectSearch *search);

/// It shows after the next update. Giving the same text again costs nothing.
void inspect_search_set_query(InspectSearch *search, const char *text);

typedef struct InspectChanges {
    /// The query or the epoch is new, so any entity may have changed. The rest is then empty.
    bool all;
    WorldMarks flipped; ///< Where a match began, ended or passed to another entity.
    OrrEntity entered;  ///< The first that began to match, or none.
} InspectChanges;

/// Updates the model too. The result lasts until the next update.
InspectChanges inspect_search_update(InspectSearch *search);

/// False while the query has no whole term. Every node matches then.
bool inspect_search_is_active(const InspectSearch *search);
/// Why a term can match nothing, such as a misspelt feature, or NULL.
const char *inspect_search_problem(const InspectSearch *search);

bool inspect_search_matches(const InspectSearch *search, OrrEntity entity);
/// The same by entity index, for every index below `*count`.
const bool *inspect_search_flags(const InspectSearch *search, size_t *count);
size_t inspect_search_count(const InspectSearch *search);
/// The match whose name fits the query's text best, or with no text the first in the tree. Where
/// the text is too vague to single one out, only the first 20,000 matches are weighed.
OrrEntity inspect_search_best(const InspectSearch *search);
