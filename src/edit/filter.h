/// Narrows a row model to the nodes whose names match what the user typed.
///
/// A new query has to read every name, so that is spread over as many updates as it takes, and
/// the rows stay as they were until it ends. After that an edit costs only what it changes.
#pragma once

#include "edit/rows.h"

typedef struct EditFilter EditFilter;

/// Destroy it before the rows and their world.
EditFilter *edit_filter_create(OrrWorld *world, EditRows *rows);
void edit_filter_destroy(EditFilter *filter);

/// Matches as base_fuzzy_score does. A blank query turns the filter off at once.
void edit_filter_set_query(EditFilter *filter, const char *query);
/// Updates the rows too. Reads names for about `seconds`, and always some. Returns true on the
/// update that ends the reading, which an edit to very many names also starts.
bool edit_filter_update(EditFilter *filter, double seconds);

/// Whether the rows don't show the query yet.
bool edit_filter_is_busy(const EditFilter *filter);
/// While busy, from 0 to 1.
float edit_filter_progress(const EditFilter *filter);
/// The closest match in the active scene as of when the query was read, or none.
OrrEntity edit_filter_best(const EditFilter *filter);
