/// What a box for queries needs: completion, help, and terms that buttons switch on and off.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "inspect/model.h"

typedef struct InspectOffer {
    const char *text;   ///< The whole term, or its start if this ends in one of ":.=<>".
    const char *detail; ///< A few words, or "".
    const char *icon;
} InspectOffer;

typedef struct InspectOffers {
    size_t start, end; ///< The bytes of the query that an offer replaces.
    const InspectOffer *items;
    size_t count;
} InspectOffers;

/// For the term at byte `cursor`. The result is in the arena.
InspectOffers inspect_complete(const InspectModel *model, const char *query, size_t cursor,
                               Arena *arena);

typedef struct InspectHelp {
    const char *example, *meaning;
} InspectHelp;

/// A row for each kind of term. The last has no example.
extern const InspectHelp inspect_help[];

/// Whether the query has that very term, in any case.
bool inspect_query_has_term(const char *query, const char *term);
/// Takes the term out of the query if it is there, and otherwise appends it.
void inspect_query_toggle_term(Buffer *query, const char *term);
